#include "core/document/manifest.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/base/text_file.h"

#include <tinyxml2.h>

#include <algorithm>
#include <cmath>
#include <filesystem>

namespace diorama {
namespace {

constexpr int manifestVersion = 1;

constexpr std::array<std::string_view, 3> roleNames{"scenery", "collision", "model"};
constexpr std::array<std::string_view, 3> blockNames{"box", "ramp", "sphere"};

void printBlock(tinyxml2::XMLPrinter& printer, const Block& block) {
    const auto triple = [](const Vec3& of) { return fmt::format("{} {} {}", of.x, of.y, of.z); };
    printer.OpenElement("block");
    printer.PushAttribute("shape", blockNames[static_cast<std::size_t>(block.kind)].data());
    printer.PushAttribute("at", triple(block.position).c_str());
    printer.PushAttribute("size", triple(block.size).c_str());
    if (block.yaw != 0)
        printer.PushAttribute("yaw", fmt::format("{}", block.yaw).c_str());
    if (block.area)
        printer.PushAttribute("area", *block.area);
    printer.CloseElement();
}

/// Three numbers, parted by spaces or commas.
std::optional<Vec3> parseTriple(std::string_view text) {
    Vec3 triple{};
    for (int axis = 0; axis < 3; ++axis) {
        text.remove_prefix(std::min(text.find_first_not_of(" \t,"), text.size()));
        const auto word = text.substr(0, text.find_first_of(" \t,"));
        const auto number = parseReal(word);
        if (!number || !(std::abs(*number) < 1e9))
            return std::nullopt;
        triple[axis] = *number;
        text.remove_prefix(word.size());
    }
    return trim(text).empty() ? std::optional(triple) : std::nullopt;
}

void printMesh(tinyxml2::XMLPrinter& printer, const MeshUse& mesh, FileId manifest) {
    printer.OpenElement("mesh");
    printer.PushAttribute("path", relativePath(mesh.file.path(), manifest.folder()).c_str());
    printer.PushAttribute("role", roleNames[static_cast<std::size_t>(mesh.role)].data());
    if (mesh.role == MeshRole::Model)
        printer.PushAttribute("type", mesh.type.c_str());
    printer.PushAttribute("scale", fmt::format("{}", mesh.scale).c_str());
    if (mesh.zIsUp)
        printer.PushAttribute("up", "z");
    if (mesh.area)
        printer.PushAttribute("area", *mesh.area);
    printer.CloseElement();
}

/// The offsets of the root's elements of one name, and of its closing tag. tinyxml2 tells only lines.
std::pair<std::vector<Span>, std::size_t> findElements(FileId manifest, std::string_view text,
                                                       std::string_view wanted) {
    std::vector<Span> found;
    int depth = 0;
    for (auto start = text.find('<'), end = start; start < text.size(); start = text.find('<', end)) {
        const auto rest = text.substr(start);
        const bool isComment = rest.starts_with("<!--");
        end = isComment ? std::min(text.find("-->", start), text.size()) : start;
        for (; end < text.size() && text[end] != '>'; ++end)
            if (!isComment && (text[end] == '"' || text[end] == '\''))
                end = std::min(text.find(text[end], end + 1), text.size() - 1);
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

/// Adds, replaces and removes a manifest's elements of one name, and leaves the rest of it as it is.
class ElementEditor {
public:
    ElementEditor(FileId manifest, const FileReader& files, std::string_view name)
        : manifest_(manifest), bytes_(files.read(manifest)), text_(bytes_ ? *bytes_ : std::string_view()) {
        std::tie(elements_, close_) = findElements(manifest, text_, name);
    }

    std::size_t count() const { return elements_.size(); }
    Patch replacement(std::size_t index, const tinyxml2::XMLPrinter& element) const {
        return {elements_[index], std::string(trim(element.CStr()))};
    }
    Patch removal(std::size_t index) const {
        const auto start = endBefore(elements_[index].offset);
        return {{manifest_, start, elements_[index].end() - start}, ""};
    }
    Patch addition(const tinyxml2::XMLPrinter& element) const {
        const auto lastLine = text_.substr(text_.rfind('\n', endBefore(close_) - 1) + 1);
        return {{manifest_, endBefore(close_)},
                fmt::format("{}{}{}", text_.find('\r') == text_.npos ? "\n" : "\r\n",
                            lastLine.substr(0, lastLine.find_first_not_of(" \t")), trim(element.CStr()))};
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

const char* causeOf(tinyxml2::XMLError error) {
    switch (error) {
    case tinyxml2::XML_ERROR_EMPTY_DOCUMENT: return "it is empty";
    case tinyxml2::XML_ERROR_MISMATCHED_ELEMENT: return "this element is closed by a tag of another name";
    case tinyxml2::XML_ERROR_PARSING_ATTRIBUTE: return "an attribute is repeated, or is not name=\"value\"";
    case tinyxml2::XML_ERROR_PARSING_TEXT: return "there is text outside any element";
    default: return "something that starts here is malformed or never closed";
    }
}

class ManifestReader {
public:
    ManifestReader(FileId manifest, std::string_view text, const FileReader& files, Diagnostics& diagnostics)
        : text_(text), lines_(lineSpans(manifest, text)), files_(files), diagnostics_(diagnostics),
          project_{.manifest = manifest} {}

    Project read() {
        tinyxml2::XMLDocument document;
        if (document.Parse(text_.data(), text_.size()) != tinyxml2::XML_SUCCESS)
            diagnostics_.error(line(document.ErrorLineNum()), "this is not well-formed XML: {}",
                               causeOf(document.ErrorID()));
        else if (const auto* root = document.RootElement(); checkRoot(root))
            readRoot(*root);
        return project_;
    }

private:
    Span line(int number) const {
        if (lines_.empty())
            return {project_.manifest};
        auto span = lines_[std::min<std::size_t>(std::max(number, 1), lines_.size()) - 1];
        for (; span.length > 0 && trim(text_.substr(span.offset, 1)).empty(); --span.length)
            ++span.offset;
        return span;
    }

    const char* attribute(const tinyxml2::XMLElement& element, const char* name) {
        const auto* value = element.Attribute(name);
        if (value && *value)
            return value;
        diagnostics_.error(line(element.GetLineNum()), "<{}> needs {}=\"...\"", element.Name(), name);
        return nullptr;
    }

    bool checkRoot(const tinyxml2::XMLElement* root) {
        const auto span = line(root ? root->GetLineNum() : 1);
        if (!root || !equalsIgnoringCase(root->Name(), "diorama")) {
            diagnostics_.error(span, "this is not a Diorama level: it has no <diorama> element");
            return false;
        }
        const auto* written = attribute(*root, "version");
        if (!written)
            return false;
        const auto version = parseInteger(written).value_or(0);
        if (version < 1)
            diagnostics_.error(span, "the version is '{}', but must be a whole number from 1", written);
        else if (version > manifestVersion)
            diagnostics_.error(
                span, "this level is of version {}, and this Diorama reads up to version {}; update Diorama",
                version, manifestVersion);
        return version >= 1 && version <= manifestVersion;
    }

    void readRoot(const tinyxml2::XMLElement& root) {
        if (const auto* engine = attribute(root, "engine"))
            project_.engine = engine;
        for (const auto* child = root.FirstChildElement(); child; child = child->NextSiblingElement())
            readEntry(*child);
    }

    void readEntry(const tinyxml2::XMLElement& element) {
        const auto name = toLower(element.Name());
        const auto span = line(element.GetLineNum());
        const auto path = [&] {
            const auto* written = attribute(element, "path");
            return written ? files_.find(project_.manifest.folder(), written) : FileId();
        };
        if (name == "file") {
            if (const auto file = path(); file && checkExists(file, span, files_, diagnostics_))
                project_.files.push_back(file);
        } else if (name == "include") {
            project_.includePaths.push_back(path().path());
        } else if (name == "define") {
            if (const auto* value = attribute(element, "value"))
                project_.defines.emplace_back(value);
        } else if (name == "map") {
            if (const auto* value = attribute(element, "name"))
                project_.map = value;
        } else if (name == "root") {
            project_.root = path().path();
        } else if (name == "export") {
            project_.exportFolder = path().path();
        } else if (name == "mesh") {
            readMesh(element, path());
        } else if (name == "block") {
            readBlock(element);
        } else if (name == "run") {
            if (const auto* value = attribute(element, "command"))
                project_.runCommand = value;
        } else {
            diagnostics_.warning(
                span,
                "<{}> is ignored; a level has file, map, mesh, block, include, define, root, export and run",
                element.Name());
        }
    }

    /// A file that is missing is left for the engine to report, so that the level still opens.
    void readMesh(const tinyxml2::XMLElement& element, FileId file) {
        const auto text = [&](const char* name, const char* usual) {
            return toLower(element.Attribute(name) ? element.Attribute(name) : usual);
        };
        const auto require = [&](bool holds, const char* name, const char* allowed) {
            if (!holds)
                diagnostics_.error(line(element.GetLineNum()), "the mesh's {} is '{}', but must be {}", name,
                                   text(name, ""), allowed);
        };
        const auto* role = std::ranges::find(roleNames, text("role", "scenery"));
        const auto area = parseInteger(text("area", ""));
        MeshUse mesh{.file = file,
                     .role = static_cast<MeshRole>(role - roleNames.begin()),
                     .scale = parseReal(text("scale", "1")).value_or(0),
                     .zIsUp = text("up", "y") == "z",
                     .area = area ? std::optional(static_cast<int>(*area)) : std::nullopt};
        require(role != roleNames.end(), "role", "scenery, collision or model");
        require(mesh.scale > 0, "scale", "a number above 0");
        require(mesh.zIsUp || text("up", "y") == "y", "up", "y or z");
        require(area || !element.Attribute("area"), "area", "a whole number");
        if (const auto* type = mesh.role == MeshRole::Model ? attribute(element, "type") : nullptr)
            mesh.type = type;
        project_.meshes.push_back(std::move(mesh));
    }

    void readBlock(const tinyxml2::XMLElement& element) {
        const auto text = [&](const char* name, const char* usual = "") {
            return toLower(element.Attribute(name) ? element.Attribute(name) : usual);
        };
        const auto require = [&](bool holds, const char* name, const char* allowed) {
            if (!holds)
                diagnostics_.error(line(element.GetLineNum()), "the block's {} is '{}', but must be {}", name,
                                   text(name), allowed);
        };
        const auto* kind = std::ranges::find(blockNames, text("shape", "box"));
        const auto position = parseTriple(text("at"));
        const auto size = parseTriple(text("size")).value_or(Vec3());
        const auto yaw = parseReal(text("yaw", "0"));
        const auto area = parseInteger(text("area"));
        require(kind != blockNames.end(), "shape", "box, ramp or sphere");
        require(position.has_value(), "at", "three numbers");
        require(std::min({size.x, size.y, size.z}) > 0, "size", "three numbers above 0");
        require(yaw && std::isfinite(*yaw), "yaw", "a number of degrees");
        require(area || !element.Attribute("area"), "area", "a whole number");
        project_.blocks.push_back({static_cast<BlockKind>(kind - blockNames.begin()),
                                   position.value_or(Vec3()), size, yaw.value_or(0),
                                   area ? std::optional(static_cast<int>(*area)) : std::nullopt});
    }

    std::string_view text_;
    std::vector<Span> lines_;
    const FileReader& files_;
    Diagnostics& diagnostics_;
    Project project_;
};

} // namespace

std::optional<Project> readManifest(FileId manifest, const FileReader& files, Diagnostics& diagnostics) {
    const auto text = readTextFile(manifest, files, diagnostics);
    if (!text)
        return std::nullopt;
    const auto errorsBefore = diagnostics.errorCount();
    auto project = ManifestReader(manifest, *text, files, diagnostics).read();
    return diagnostics.errorCount() == errorsBefore ? std::optional(std::move(project)) : std::nullopt;
}

std::string manifestText(const Project& project, FileId manifest) {
    tinyxml2::XMLPrinter printer;
    const auto entry = [&](const char* element, const char* attribute, const std::string& value) {
        printer.OpenElement(element);
        printer.PushAttribute(attribute, value.c_str());
        printer.CloseElement();
    };
    const auto pathEntry = [&](const char* element, const std::string& path) {
        if (!path.empty())
            entry(element, "path", relativePath(path, manifest.folder()));
    };
    printer.PushDeclaration(R"(xml version="1.0" encoding="UTF-8")");
    printer.OpenElement("diorama");
    printer.PushAttribute("version", manifestVersion);
    printer.PushAttribute("engine", project.engine.c_str());
    for (const auto file : project.files)
        pathEntry("file", file.path());
    if (!project.map.empty())
        entry("map", "name", project.map);
    for (const auto& mesh : project.meshes)
        printMesh(printer, mesh, manifest);
    for (const auto& block : project.blocks)
        printBlock(printer, block);
    for (const auto& folder : project.includePaths)
        pathEntry("include", folder);
    for (const auto& define : project.defines)
        entry("define", "value", define);
    pathEntry("root", project.root);
    pathEntry("export", project.exportFolder);
    if (!project.runCommand.empty())
        entry("run", "command", project.runCommand);
    printer.CloseElement();
    return printer.CStr();
}

Patches patchMeshes(const Project& project, const std::vector<MeshUse>& meshes, const FileReader& files) {
    const ElementEditor elements(project.manifest, files, "mesh");
    Patches patches;
    for (std::size_t index = 0; index < std::min(elements.count(), project.meshes.size()); ++index)
        if (std::ranges::count(meshes, project.meshes[index]) == 0)
            patches.push_back(elements.removal(index));
    for (const auto& mesh : meshes) {
        if (std::ranges::count(project.meshes, mesh) != 0)
            continue;
        tinyxml2::XMLPrinter printer(nullptr, true);
        printMesh(printer, mesh, project.manifest);
        patches.push_back(elements.addition(printer));
    }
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
        tinyxml2::XMLPrinter printer(nullptr, true);
        printBlock(printer, *blocks[index]);
        patches.push_back(exists ? elements.replacement(index, printer) : elements.addition(printer));
    }
    return patches;
}

Patches patchRunCommand(const Project& project, const std::string& command, const FileReader& files) {
    const ElementEditor elements(project.manifest, files, "run");
    tinyxml2::XMLPrinter printer(nullptr, true);
    printer.OpenElement("run");
    printer.PushAttribute("command", command.c_str());
    printer.CloseElement();
    if (command == project.runCommand)
        return {};
    if (elements.count() == 0)
        return {elements.addition(printer)};
    const auto last = elements.count() - 1;
    return {command.empty() ? elements.removal(last) : elements.replacement(last, printer)};
}

bool checkExists(FileId path, Span namedAt, const FileReader& files, Diagnostics& diagnostics) {
    std::error_code ignored;
    if (std::filesystem::is_directory(path.path(), ignored) || files.read(path))
        return true;
    reportUnreadable(path, namedAt, diagnostics);
    return false;
}

} // namespace diorama
