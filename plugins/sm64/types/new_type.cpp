#include "plugins/sm64/types/new_type.h"

#include "core/document/new_type.h"
#include "plugins/sm64/files/read.h"
#include "plugins/sm64/source/tables.h"

#include <algorithm>

namespace diorama::sm64 {
namespace {

/// The game links scripts, code and data into different segments, so each needs a file of its own kind.
enum class Part : std::uint8_t { Script, Code, Collision };

bool suits(const ScannedFile& file, Part part) {
    if (file.has(ArrayKind::LevelScript))
        return false;
    if (file.has(ArrayKind::BehaviorScript))
        return part == Part::Script;
    return file.hasFunctions ? part == Part::Code : part == Part::Collision && file.has(ArrayKind::Collision);
}

FileId homeOf(Part part, const Level& level, const FileReader& files, Patches& patches,
              Diagnostics& diagnostics) {
    const auto& scanned = readingOf(level).scanned;
    const auto last =
        std::find_if(scanned.rbegin(), scanned.rend(), [&](const auto& file) { return suits(*file, part); });
    if (last != scanned.rend())
        return (*last)->file;
    constexpr std::array stems{"behavior_data", "behaviors", "object_collision"};
    return addSourceFile(level.project, stems[static_cast<std::size_t>(part)], ".inc.c", files, patches,
                         diagnostics);
}

} // namespace

std::optional<NewType> writeNewType(const Level& level, const Survey& survey, TypeTemplate kind,
                                    std::string_view typed, const FileReader& files,
                                    Diagnostics& diagnostics) {
    const auto name = typeNameFrom(typed, diagnostics);
    if (!name)
        return std::nullopt;
    NewType type{.key = "bhv" + name->pascal};
    if (isStockBehavior(type.key)) {
        diagnostics.error({}, "the name '{}' is taken by the game's own {}; choose another", name->title,
                          type.key);
        return std::nullopt;
    }
    std::vector<std::string> taken{type.key, type.key + "Shot", fmt::format("bhv_{}_loop", name->snake),
                                   name->snake + "_collision"};
    for (const auto* suffix : {"_ACT_WALK", "_ACT_TURN", "_SPEED", "_REACH", "_INTERVAL"})
        taken.push_back(name->upper + suffix);
    if (!isFree(*name, taken, level, survey, files, diagnostics))
        return std::nullopt;
    for (const auto& [part, suffix] :
         {std::pair{Part::Script, "script"}, {Part::Code, "code"}, {Part::Collision, "collision"}}) {
        if (part == Part::Collision && kind != TypeTemplate::Platform)
            continue;
        const auto file = homeOf(part, level, files, type.patches, diagnostics);
        if (!file)
            return std::nullopt;
        type.patches.push_back(appendLines(
            file, fillTemplate("sm64", fmt::format("{}_{}.c", templateName(kind), suffix), *name), files));
    }
    return type;
}

} // namespace diorama::sm64
