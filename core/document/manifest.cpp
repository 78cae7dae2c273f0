#include "core/document/manifest.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/base/text_file.h"
#include "core/document/manifest_words.h"

#include <tinyxml2.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <utility>

namespace diorama {
namespace {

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

std::optional<int> parseArea(std::string_view text) {
    const auto area = parseInteger(text);
    return area && std::in_range<int>(*area) ? std::optional(static_cast<int>(*area)) : std::nullopt;
}

const char* causeOf(tinyxml2::XMLError error) {
    switch (error) {
    case tinyxml2::XML_ERROR_EMPTY_DOCUMENT: return "it is empty";
    case tinyxml2::XML_ERROR_MISMATCHED_ELEMENT: return "this element is closed by a tag of another name";
    case tinyxml2::XML_ERROR_PARSING_ATTRIBUTE: return "an attribute is repeated, or is not name=\"value\"";
    case tinyxml2::XML_ERROR_PARSING_TEXT: return "there is text outside any element";
    case tinyxml2::XML_ELEMENT_DEPTH_EXCEEDED: return "its elements are nested too deeply";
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
        for (const auto* name : {"block", "mesh", "run"})
            checkPatchable(root, name);
    }

    /// tinyxml2 takes some tags that XML does not, such as `</a b="c"/>`, and a patch would miss those.
    void checkPatchable(const tinyxml2::XMLElement& root, std::string_view name) {
        std::size_t count = 0;
        for (const auto* child = root.FirstChildElement(); child; child = child->NextSiblingElement())
            count += equalsIgnoringCase(child->Name(), name) ? 1 : 0;
        if (findElements(project_.manifest, text_, name).first.size() != count)
            diagnostics_.error(line(root.GetLineNum()),
                               "this is not well-formed XML: a tag at or before a <{}> is malformed", name);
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
        const auto area = parseArea(text("area", ""));
        MeshUse mesh{.file = file,
                     .role = static_cast<MeshRole>(role - roleNames.begin()),
                     .scale = parseReal(text("scale", "1")).value_or(0),
                     .zIsUp = text("up", "y") == "z",
                     .area = area};
        require(role != roleNames.end(), "role", "scenery, collision or model");
        require(mesh.scale > 0, "scale", "a number above 0");
        require(mesh.zIsUp || text("up", "y") == "y", "up", "y or z");
        require(area || !element.Attribute("area"), "area", "a whole number that fits in 32 bits");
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
        const auto area = parseArea(text("area"));
        require(kind != blockNames.end(), "shape", "box, ramp or sphere");
        require(position.has_value(), "at", "three numbers");
        require(std::min({size.x, size.y, size.z}) > 0, "size", "three numbers above 0");
        require(yaw && std::isfinite(*yaw), "yaw", "a number of degrees");
        require(area || !element.Attribute("area"), "area", "a whole number that fits in 32 bits");
        project_.blocks.push_back({static_cast<BlockKind>(kind - blockNames.begin()),
                                   position.value_or(Vec3()), size, yaw.value_or(0), area});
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

bool checkExists(FileId path, Span namedAt, const FileReader& files, Diagnostics& diagnostics) {
    std::error_code ignored;
    if (std::filesystem::is_directory(path.path(), ignored) || files.read(path))
        return true;
    reportUnreadable(path, namedAt, diagnostics);
    return false;
}

} // namespace diorama
