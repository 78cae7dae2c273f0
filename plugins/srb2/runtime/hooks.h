// Where the game's rules let scripts have a say.
#pragma once

#include "core/base/span.h"
#include "plugins/srb2/runtime/world.h"

#include <optional>

namespace diorama::srb2 {

enum class Hook : std::uint8_t {
    MobjSpawn,
    MapThingSpawn,
    MobjThinker,
    BossThinker,
    MobjFuse,
    MobjCollide,
    MobjMoveCollide,
    MobjLineCollide,
    MobjMoveBlocked,
    TouchSpecial,
    ShouldDamage,
    MobjDamage,
    MobjDeath,
    BossDeath,
    MobjRemoved,
    /// From here on they are not about one type.
    MapChange,
    MapLoad,
    PlayerSpawn,
    PlayerThink,
    PreThinkFrame,
    ThinkFrame,
    PostThinkFrame,
};
constexpr std::size_t hookCount = static_cast<std::size_t>(Hook::PostThinkFrame) + 1;

/// Each hook takes those that it needs.
struct HookArguments {
    /// The other object in a meeting, or what has hit.
    Mobj* other = nullptr;
    Mobj* source = nullptr;
    std::int32_t damage = 0, damageType = 0;
    /// Its place in the map, or -1.
    std::int32_t line = -1;
};

struct HookResult {
    /// Whether any of the functions gave a true value.
    bool isTrue = false;
    /// The last answer that was not nil.
    std::optional<bool> verdict;
};

class Scripting {
public:
    virtual ~Scripting() = default;
    /// `subject` is null for a hook that is not about an object.
    virtual HookResult run(Hook hook, Mobj* subject, const HookArguments& arguments) = 0;
    /// These two give false if no script has this action, and the game's own is to run.
    virtual bool actForState(Mobj& actor, std::int32_t state, std::int32_t var1, std::int32_t var2) = 0;
    virtual bool actInstead(std::string_view action, Mobj& actor, std::int32_t var1, std::int32_t var2) = 0;
    /// With no file if no script is running.
    virtual Span place() const = 0;
};

} // namespace diorama::srb2
