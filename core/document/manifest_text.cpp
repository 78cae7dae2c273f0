// Writes and patches what manifest.cpp reads.
#include "core/document/manifest.h"

#include "core/base/text.h"
#include "core/base/text_file.h"
#include "core/document/manifest_words.h"

#include <algorithm>

namespace diorama {
namespace {

/// tinyxml2's printer leaves line ends as they are, and they would not be read back so.
std::string attribute(std::string_view name, std::string_view value) {
    constexpr std::array<std::pair<char, std::string_view>, 5> entities{
        {{'&', "&amp;"}, {'<', "&lt;"}, {'>', "&gt;"}, {'"', "&quot;"}, {'\'', "&apos;"}}};
    auto text = fmt::format(" {}=\"", name);
    for (const char letter : value) {
        if (const auto* entity =
                std::ranges::find(entities, letter, &std::pair<char, std::string_view>::first);
            entity != entities.end())
            text += entity->second;
        else if (static_cast<unsigned char>(letter) < ' ')
            text += fmt::format("&#{};", int{letter});
        else
            text += letter;
    }
    return text + '"';
}

std::string areaAttribute(std::optional<int> area) {
    return area ? attribute("area", std::to_string(*area)) : "";
}

std::string blockElement(const Block& block) {
    const auto triple = [](const Vec3& of) { return fmt::format("{} {} {}", of.x, of.y, of.z); };
    return fmt::format(
        "<block{}{}{}{}{}/>", attribute("shape", blockNames[static_cast<std::size_t>(block.kind)]),
        attribute("at", triple(block.position)), attribute("size", triple(block.size)),
        block.yaw != 0 ? attribute("yaw", fmt::format("{}", block.yaw)) : "", areaAttribute(block.area));
}

std::string pathAttribute(const std::string& path, FileId manifest) {
    return attribute("path", relativePath(path, manifest.folder()));
}

std::string meshElement(const MeshUse& mesh, FileId manifest) {
    return fmt::format("<mesh{}{}{}{}{}{}/>", pathAttribute(mesh.file.path(), manifest),
                       attribute("role", roleNames[static_cast<std::size_t>(mesh.role)]),
                       mesh.role == MeshRole::Model ? attribute("type", mesh.type) : "",
                       attribute("scale", fmt::format("{}", mesh.scale)),
                       mesh.zIsUp ? attribute("up", "z") : "", areaAttribute(mesh.area));
}

std::string runElement(std::string_view command) {
    return fmt::format("<run{}/>", attribute("command", command));
}

/// The offset of the `>` that ends what begins at `start`, by tinyxml2's rules.
std::size_t endOfMarkup(std::string_view text, std::size_t start) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 4> asides{
        {{"<?", "?>"}, {"<!--", "-->"}, {"<![CDATA[", "]]>"}, {"<!", ">"}}};
    for (const auto& [opening, closing] : asides)
        if (text.substr(start).starts_with(opening))
            return std::min(text.find(closing, start + opening.size()), text.size()) + closing.size() - 1;
    auto end = start;
    for (; end < text.size() && text[end] != '>'; ++end)
        if (text[end] == '"' || text[end] == '\'')
            end = std::min(text.find(text[end], end + 1), text.size() - 1);
    return end;
}

/// Adds, replaces and removes a manifest's elements of one name, and leaves the rest of it as it is.
class ElementEditor {
public:
    ElementEditor(FileId manifest, const FileReader& files, std::string_view name)
        : manifest_(manifest), bytes_(files.read(manifest)), text_(bytes_ ? *bytes_ : std::string_view()) {
        std::tie(elements_, close_) = findElements(manifest, text_, name);
    }

    std::size_t count() const { return elements_.size(); }
    Patch replacement(std::size_t index, const std::string& element) const {
        return {elements_[index], element};
    }
    Patch removal(std::size_t index) const {
        const auto start = endBefore(elements_[index].offset);
        return {{manifest_, start, elements_[index].end() - start}, ""};
    }
    Patch addition(const std::string& element) const {
        const auto lastLine = text_.substr(text_.rfind('\n', endBefore(close_) - 1) + 1);
        return {{manifest_, endBefore(close_)},
                fmt::format("{}{}{}", text_.find('\r') == text_.npos ? "\n" : "\r\n",
                            lastLine.substr(0, lastLine.find_first_not_of(" \t")), element)};
    }

private:
    /// Just past the last thing that is not white space.
    std::uint32_t endBefore(std::size_t offset) const {
        return static_cast<std::uint32_t>(text_.substr(0, offset).find_last_not_of(" \t\r\n") + 1);
    }

    FileId manifest_;
    Bytes bytes_;
    std::string_view text_;
    std::vector<Span> elements_;
    std::size_t close_ = 0;
};

} // namespace

std::pair<std::vector<Span>, std::size_t> findElements(FileId manifest, std::string_view text,
                                                       std::string_view wanted) {
    std::vector<Span> found;
    int depth = 0;
    for (auto start = text.find('<'), end = start; start < text.size(); start = text.find('<', end)) {
        const auto rest = text.substr(start);
        end = endOfMarkup(text, start);
        if (rest.starts_with("<!") || rest.starts_with("<?"))
            continue;
        if (rest.starts_with("</") && --depth == 0)
            return {found, start};
        const auto name = rest.substr(1, rest.find_first_of(" \t\r\n/>", 1) - 1);
        if (depth == 1 && equalsIgnoringCase(name, wanted))
            found.push_back({manifest, static_cast<std::uint32_t>(start)});
        if (!rest.starts_with("</") && text[end - 1] != '/')
            ++depth;
        if (depth == 1 && !found.empty() && found.back().length == 0)
            found.back().length = static_cast<std::uint32_t>(end + 1 - found.back().offset);
    }
    return {found, text.size()};
}

std::string manifestText(const Project& project, FileId manifest) {
    auto text = fmt::format("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<diorama version=\"{}\"{}>\n",
                            manifestVersion, attribute("engine", project.engine));
    const auto add = [&](const std::string& element) { text += fmt::format("    {}\n", element); };
    const auto addPath = [&](std::string_view name, const std::string& path) {
        if (!path.empty())
            add(fmt::format("<{}{}/>", name, pathAttribute(path, manifest)));
    };
    for (const auto file : project.files)
        addPath("file", file.path());
    if (!project.map.empty())
        add(fmt::format("<map{}/>", attribute("name", project.map)));
    for (const auto& mesh : project.meshes)
        add(meshElement(mesh, manifest));
    for (const auto& block : project.blocks)
        add(blockElement(block));
    for (const auto& folder : project.includePaths)
        addPath("include", folder);
    for (const auto& define : project.defines)
        add(fmt::format("<define{}/>", attribute("value", define)));
    addPath("root", project.root);
    addPath("export", project.exportFolder);
    if (!project.runCommand.empty())
        add(runElement(project.runCommand));
    return text + "</diorama>\n";
}

Patches patchMeshes(const Project& project, const std::vector<MeshUse>& meshes, const FileReader& files) {
    const ElementEditor elements(project.manifest, files, "mesh");
    Patches patches;
    for (std::size_t index = 0; index < std::min(elements.count(), project.meshes.size()); ++index)
        if (std::ranges::count(meshes, project.meshes[index]) == 0)
            patches.push_back(elements.removal(index));
    for (const auto& mesh : meshes)
        if (std::ranges::count(project.meshes, mesh) == 0)
            patches.push_back(elements.addition(meshElement(mesh, project.manifest)));
    return patches;
}

std::vector<Span> blockSpans(const Project& project, const FileReader& files) {
    const auto bytes = project.manifest ? files.read(project.manifest) : nullptr;
    return bytes ? findElements(project.manifest, *bytes, "block").first : std::vector<Span>();
}

Patches patchBlocks(const Project& project, std::span<const std::optional<Block>> blocks,
                    const FileReader& files) {
    const ElementEditor elements(project.manifest, files, "block");
    Patches patches;
    for (std::size_t index = 0; index < blocks.size(); ++index) {
        const bool exists = index < std::min(elements.count(), project.blocks.size());
        if (exists && !blocks[index])
            patches.push_back(elements.removal(index));
        if (!blocks[index] || (exists && *blocks[index] == project.blocks[index]))
            continue;
        const auto element = blockElement(*blocks[index]);
        patches.push_back(exists ? elements.replacement(index, element) : elements.addition(element));
    }
    return patches;
}

Patches patchRunCommand(const Project& project, const std::string& command, const FileReader& files) {
    const ElementEditor elements(project.manifest, files, "run");
    if (command == project.runCommand)
        return {};
    if (elements.count() == 0)
        return {elements.addition(runElement(command))};
    const auto last = elements.count() - 1;
    return {command.empty() ? elements.removal(last) : elements.replacement(last, runElement(command))};
}

} // namespace diorama
