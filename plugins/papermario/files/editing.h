// What the parts of one edit share.
#pragma once

#include "core/level/validate.h"
#include "plugins/papermario/files/placements.h"
#include "plugins/papermario/files/writer.h"

namespace diorama::papermario {

/// Why a change cannot be made, as a message can end with it.
struct Refusal {
    std::string reason;
    Span span;
};

/// New values, by field.
using Changes = std::map<std::string, Value, std::less<>>;

class Editing {
public:
    explicit Editing(const Level& edited);

    const Level& level;
    const Contents& contents;
    Patches patches;

    /// These two are indexed, since an edit may name every object. The second is null for an NPC.
    const Placement& placement(PlacementId id) const { return *placements_.find(id); }
    const EntityCall* findEntity(PlacementId id) const;

    /// Takes a patch once, however many changes need it.
    void addOnce(Patch patch);
    /// Puts lines before a variable's declaration and the comment on it.
    void addBefore(const Part& variable, std::string_view lines);
    /// The symbol as `user` must write it, declared before it if it was not. It may be given without `N()`'s
    /// part.
    std::string nameFor(std::string_view symbol, std::string_view typeName, const Part& user);

private:
    PlacementIndex placements_;
    std::unordered_map<PlacementId, const EntityCall*> entities_;
    /// Indices into `patches`, as far as `addOnce` has seen them.
    std::multimap<Span, std::size_t> bySpan_;
};

/// These give what changes inside the record or the call, and add to `editing` what changes outside it.
Patches changeNpc(Editing& editing, const NpcRecord& npc, const Changes& changes, const Part& user);
Patches changeEntity(Editing& editing, const EntityCall& entity, const Changes& changes, const Part& user);

/// An argument of `MakeEntity` that replaces the text `former`.
std::string spellWord(std::string_view type, const std::string& field, const Value& value,
                      std::string_view former = {}, double formerValue = 0);
/// The braces of `NpcData::territory`. What `values` lack is made up around `position`.
std::string spellTerritory(Territory territory, const Changes& values, const Vec3& position, AiKind ai);
/// `NPC_GROUP(...)` with the battle and stage of `group`, if any, unless `values` have others.
/// Empty `records` keeps the group's own.
std::string spellGroup(std::string records, const Group* group, const Changes& values);

void addObjects(Editing& editing, const std::vector<Edit::Add>& adds, Diagnostics& diagnostics);

} // namespace diorama::papermario
