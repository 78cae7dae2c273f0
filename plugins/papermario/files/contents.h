// What a map's sources place: NPC records, their groups, and calls of `MakeEntity`.
#pragma once

#include "core/level/level.h"
#include "plugins/papermario/files/parts.h"

namespace diorama::papermario {

enum class AiKind : std::uint8_t { None, Wander, Guard, Patrol };

/// The settings that an NPC's ai script hands to its callable.
struct Ai {
    AiKind kind = AiKind::None;
    /// Set unless `kind` is `None`.
    Part settings;
};

/// The arm of `NpcData::territory` that is written.
enum class Territory : std::uint8_t { None, Wander, Patrol };

struct Group {
    /// An element of an `NpcGroupList`.
    Part entry;
    /// Indices into `Contents::npcs`.
    std::vector<std::size_t> members;
};

struct NpcRecord {
    PlacementId id = 0;
    Part data;
    Territory territory = Territory::None;
    AiKind ai = AiKind::None;
    /// Indices into `Contents::groups`.
    std::vector<std::size_t> groups;
};

struct EntityCall {
    /// The arguments of `Call`.
    enum Argument : std::uint8_t { Blueprint = 1, X, Y, Z, Yaw, FirstExtra };

    PlacementId id = 0;
    const Script* script = nullptr;
    const Instruction* call = nullptr;

    /// How many come between the yaw and `MAKE_ENTITY_END`.
    std::size_t extraCount() const;
    /// The calls after it that act on the entity made last.
    std::span<const Instruction> followers() const;
};

struct Contents {
    Sources sources;
    std::vector<NpcRecord> npcs;
    std::vector<Group> groups;
    std::vector<EntityCall> entities;

    const NpcRecord* findNpc(PlacementId id) const;
    /// The script that the `MapSettings` starts, or null.
    const Script* mainScript() const;
    /// Whether this names an `NpcSettings`, and not a blueprint.
    bool isNpcType(std::string_view type) const;
};

Contents findContents(Sources sources);
const Contents& contentsOf(const Level& level);

Ai aiOf(const Sources& sources, const Part& npcSettings);
/// "dio_01_NpcSettings_Beetle" is "Beetle", and "Entity_Chest" is "Chest".
std::string_view shortName(std::string_view type);
/// The enumerators of our own headers that start so.
std::vector<NamedValue> gameConstants(std::string_view prefix);
/// The game's own entities, as the preview defines them.
const Sources& stockEntities();

} // namespace diorama::papermario
