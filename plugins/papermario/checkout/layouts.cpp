#include "plugins/papermario/checkout/layouts.h"

#include "core/c/syntax/semantics.h"
#include "plugins/papermario/files/contents.h"
#include "plugins/papermario/files/placements.h"

#include <algorithm>
#include <set>

namespace diorama::papermario {
namespace {

const c::Record* recordNamed(const ScannedFile& file, std::string_view name) {
    for (const auto& [own, type] : file.written->unit.namedTypes)
        if (own == name && type->record && type->record->isComplete && !type->record->members.empty())
            return type->record;
    return nullptr;
}

/// Members that are not known by the same name are left to the size.
void compare(std::string_view name, const c::Record& theirs, const c::Record& ours,
             Diagnostics& diagnostics) {
    constexpr std::string_view advice = "so the map can be edited but not played";
    for (const auto& member : theirs.members) {
        const auto same = std::ranges::find(ours.members, member.name, &c::Member::name);
        if (!member.name.empty() && !member.name.starts_with("unk") && same != ours.members.end() &&
            same->offset != member.offset) {
            diagnostics.error(member.span, "{}.{} is at 0x{:X} here, but the preview has it at 0x{:X}, {}",
                              name, member.name, member.offset, same->offset, advice);
            return;
        }
    }
    if (theirs.size != ours.size)
        diagnostics.error(theirs.members.back().span,
                          "{} takes 0x{:X} bytes here, but 0x{:X} in the preview, {}", name, theirs.size,
                          ours.size, advice);
}

std::vector<std::string> editedMembersOf(std::string_view type) {
    if (type == "NpcSettings")
        return {"radius", "height"};
    if (type == "EntityBlueprint")
        return {"aabbSize[2]"};
    if (type == "MobileAISettings")
        return {"alertRadius", "chaseRadius"};
    if (type == "GuardAISettings")
        return {"chaseRadius"};
    if (type == "NpcGroupList" || type == "NpcGroup")
        return {"npcs", "battle", "stage"};
    if (type != "NpcData")
        return {};
    std::vector<std::string> paths;
    for (const auto& field : placementSchema())
        if (const auto member = memberFor(field.name); !member.empty())
            paths.emplace_back(member);
    return paths;
}

} // namespace

bool checkMembers(const Sources& sources, Diagnostics& diagnostics) {
    std::set<const c::Record*> seen;
    for (const auto& file : sources.files)
        for (const auto& variable : file->written->variables) {
            const auto* type = variable.type->is(c::TypeKind::Array) ? variable.type->base : variable.type;
            if (!variable.isWhole || !type->record || !seen.insert(type->record).second)
                continue;
            for (const auto& path : editedMembersOf(variable.typeName))
                if (!findPart({}, {file.get(), &variable, 0, type}, path)) {
                    diagnostics.error(variable.span,
                                      "this checkout's {} has no member '{}', which Diorama edits",
                                      variable.typeName, path);
                    return false;
                }
        }
    return true;
}

bool checkLayouts(const Sources& sources, Diagnostics& diagnostics) {
    constexpr std::array shared{"Evt",
                                "Trigger",
                                "Npc",
                                "NpcBlueprint",
                                "NpcSettings",
                                "NpcData",
                                "NpcGroup",
                                "Enemy",
                                "EnemyDrops",
                                "Entity",
                                "MapSettings",
                                "PlayerStatus",
                                "CollisionStatus",
                                "EntityBlueprint"};
    Diagnostics found;
    for (const auto* name : shared)
        for (const auto& file : sources.files)
            if (const auto* theirs = recordNamed(*file, name)) {
                compare(name, *theirs, *recordNamed(*stockEntities().files.front(), name), found);
                break;
            }
    diagnostics.append(found);
    return !found.hasErrors();
}

} // namespace diorama::papermario
