// Finding the player in a run, and putting it somewhere.
#pragma once

#include "core/engine.h"
#include "core/play/session.h"

namespace diorama {

/// How the player is known. In some engines what its start spawns is of another type than the start.
struct PlayerSign {
    std::string type;
    std::vector<PlacementId> starts;

    bool fits(const LiveObject& object) const;
    /// The first that fits, or null.
    const LiveObject* in(const Frame& frame) const;
};

PlayerSign playerSignOf(const Level& level, const Description& description);

/// The next frame's `Input::puppet` for a player on its way to `goal`. That is the goal itself, unless the
/// engine would skip the player there, as one does whose camera moves only when the player updates: then it
/// is as far as the player stays awake.
Vec3 hopToward(const Vec3& goal, const Session& session, const PlayerSign& player);

} // namespace diorama
