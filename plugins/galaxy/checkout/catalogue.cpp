#include "plugins/galaxy/checkout/catalogue.h"

#include "core/base/characters.h"
#include "core/base/text.h"
#include "core/base/text_file.h"
#include "core/c/preprocess/blank_out.h"
#include "plugins/galaxy/checkout/root.h"
#include "plugins/galaxy/geometry/gravity.h"

#include <algorithm>

namespace diorama::galaxy {
namespace {

constexpr auto npos = std::string_view::npos;
constexpr std::string_view sceneSource = "src/Game/Scene/SceneObjHolder.cpp";

/// A source, and the same with blanks for its comments and strings.
struct Source {
    FileId file;
    std::string text, code;

    Source(FileId root, std::string_view path, const FileReader& files)
        : file(fmt::format("{}/{}", root.path(), path)) {
        if (const auto bytes = files.read(file))
            text = *bytes;
        code = c::blankOutCommentsAndStrings(text);
    }

    /// With its `::`, after any blanks.
    std::string nameAt(std::size_t offset) const {
        const auto rest = trim(std::string_view(code).substr(std::min(offset, code.size())));
        const auto isPart = [&](std::size_t at) {
            return isNamePart(rest[at]) || rest.substr(at).starts_with("::") ||
                   (at > 0 && rest.substr(at - 1).starts_with("::"));
        };
        std::size_t length = 0;
        while (length < rest.size() && isPart(length))
            ++length;
        return std::string(rest.substr(0, length));
    }

    std::string includes() const {
        std::string lines;
        for (const auto line : lineSpans(file, text))
            if (trim(std::string_view(code).substr(line.offset, line.length)).starts_with("#include"))
                lines += text.substr(line.offset, line.length) + '\n';
        return lines;
    }
};

/// A row is `{"Name", createNameObj<Class>, ...}` or `{"Name", function, ...}`.
void readCreators(const Source& source, Catalogue& catalogue) {
    const auto& code = source.code;
    const auto start = code.find('{', code.find("cCreateTable"));
    const auto end = code.find(';', start);
    std::map<std::string, Creator> creators;
    std::set<std::string> objects;
    for (auto row = start; start != npos && (row = code.find('{', row + 1)) < end;) {
        const auto comma = code.find(',', row);
        const auto close = source.text.rfind('"', comma);
        const auto open = source.text.rfind('"', close - 1);
        if (comma == npos || close == npos || open == npos || open < row)
            continue;
        const auto object = source.text.substr(open + 1, close - open - 1);
        const auto function = source.nameAt(comma + 1);
        const auto next = code.find_first_of("<,}", comma + 1);
        const bool isTemplate = next != npos && code[next] == '<';
        const auto name = isTemplate ? source.nameAt(next + 1) : function;
        if (!objects.insert(object).second || name.empty() || name == "nullptr" || name == "NULL" ||
            name == "0" || (isTemplate && function != "createNameObj") || gravityShapeNamed(object))
            continue;
        const Span span{source.file, static_cast<std::uint32_t>(open),
                        static_cast<std::uint32_t>(close + 1 - open)};
        creators.try_emplace(name, Creator{name, isTemplate, {}, span})
            .first->second.objects.push_back(object);
    }
    for (auto& [name, creator] : creators) {
        for (const auto& object : creator.objects)
            catalogue.byObject.emplace(object, catalogue.creators.size());
        catalogue.creators.push_back(std::move(creator));
    }
}

/// Each is `case SceneObj_Name: return new Class(...);`.
void readSceneObjects(const Source& source, Catalogue& catalogue) {
    constexpr std::string_view label = "case ", construction = "new ";
    const auto& code = source.code;
    for (auto at = code.find(label); at != npos; at = code.find(label, at + 1)) {
        const auto end = code.find(';', at);
        const auto made = code.find(construction, at);
        if (end != npos && made < end)
            catalogue.sceneObjects.push_back({source.nameAt(at + label.size()),
                                              source.nameAt(made + construction.size()),
                                              source.text.substr(made, end - made)});
    }
}

} // namespace

const Creator* Catalogue::creatorOf(std::string_view object) const {
    const auto found = byObject.find(object);
    return found == byObject.end() ? nullptr : &creators[found->second];
}

Catalogue readCatalogue(FileId root, const FileReader& files) {
    const Source factory(root, factorySource, files), scene(root, sceneSource, files);
    Catalogue catalogue{.creatorIncludes = factory.includes(), .sceneIncludes = scene.includes()};
    readCreators(factory, catalogue);
    readSceneObjects(scene, catalogue);
    constexpr std::string_view keyword = "namespace ";
    for (auto at = factory.code.find(keyword); at != npos; at = factory.code.find(keyword, at + 1))
        if (auto name = factory.nameAt(at + keyword.size()); name.starts_with("Nrv"))
            catalogue.nerveSpaces.insert(std::move(name));
    return catalogue;
}

} // namespace diorama::galaxy
