#include "core/document/manifest.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/base/text_file.h"

#include <tinyxml2.h>

#include <algorithm>
#include <filesystem>

namespace diorama {
namespace {

constexpr int manifestVersion = 1;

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
        } else if (name == "root") {
            project_.root = path().path();
        } else if (name == "export") {
            project_.exportFolder = path().path();
        } else {
            diagnostics_.warning(span, "<{}> is ignored; a level has file, include, define, root and export",
                                 element.Name());
        }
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
    for (const auto& folder : project.includePaths)
        pathEntry("include", folder);
    for (const auto& define : project.defines)
        entry("define", "value", define);
    pathEntry("root", project.root);
    pathEntry("export", project.exportFolder);
    printer.CloseElement();
    return printer.CStr();
}

bool checkExists(FileId path, Span namedAt, const FileReader& files, Diagnostics& diagnostics) {
    std::error_code ignored;
    if (std::filesystem::is_directory(path.path(), ignored) || files.read(path))
        return true;
    reportUnreadable(path, namedAt, diagnostics);
    return false;
}

} // namespace diorama
