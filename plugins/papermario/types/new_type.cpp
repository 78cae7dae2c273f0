#include "plugins/papermario/types/new_type.h"

#include "core/document/new_type.h"
#include "plugins/papermario/files/contents.h"

namespace diorama::papermario {
namespace {

/// Null if the map has no script to make objects in.
const ScannedFile* homeOf(const Contents& contents, bool isNpc) {
    if (const auto lists = contents.sources.allOf("NpcGroupList"); isNpc && !lists.empty())
        return lists.front().file;
    if (!isNpc && !contents.entities.empty())
        return contents.entities.back().script->whole.file;
    return contents.mainScript() ? contents.mainScript()->whole.file : nullptr;
}

/// For a map that has no NAMESPACE.
std::string withoutNamespace(std::string text) {
    for (auto at = text.find("N("); at != std::string::npos; at = text.find("N(", at)) {
        text.erase(text.find(')', at), 1);
        text.erase(at, 2);
    }
    return text;
}

} // namespace

std::optional<NewType> writeNewType(const Level& level, const Survey& survey, TypeTemplate kind,
                                    std::string_view typed, const FileReader& files,
                                    Diagnostics& diagnostics) {
    const auto name = typeNameFrom(typed, diagnostics);
    if (!name)
        return std::nullopt;
    const auto& pascal = name->pascal;
    const std::array taken{"NpcSettings_" + pascal, "Entity_" + pascal,    "Entity_" + pascal + "Shot",
                           "EVS_NpcAI_" + pascal,   pascal + "AI_Main",    pascal + "_Script",
                           pascal + "Shot_Script",  name->upper + "_WALK", name->upper + "_REST"};
    if (!isFree(*name, taken, level, survey, files, diagnostics))
        return std::nullopt;
    const bool isNpc = kind == TypeTemplate::Walker;
    const auto* file = homeOf(contentsOf(level), isNpc);
    if (!file) {
        diagnostics.error({}, "the map has no script to make a new type in; open it with the files of its "
                              "MapSettings and main script");
        return std::nullopt;
    }
    auto lines = fillTemplate("papermario", fmt::format("{}.c", templateName(kind)), *name);
    if (file->namePrefix.empty())
        lines = withoutNamespace(std::move(lines));
    if (!isNpc && file->texts.at(file->file)->find("\"entity.h\"") == std::string::npos)
        lines.insert(0, "#include \"entity.h\"\n\n");
    return NewType{{appendLines(file->file, lines, files)}, file->namePrefix + taken[isNpc ? 0 : 1]};
}

} // namespace diorama::papermario
