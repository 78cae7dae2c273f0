#include "core/play/player.h"

#include <algorithm>

namespace diorama {

bool PlayerSign::fits(const LiveObject& object) const {
    return object.type == type || std::ranges::count(starts, object.placement) != 0;
}

const LiveObject* PlayerSign::in(const Frame& frame) const {
    const auto found =
        std::ranges::find_if(frame.objects, [this](const LiveObject& one) { return fits(one); });
    return found == frame.objects.end() ? nullptr : &*found;
}

PlayerSign playerSignOf(const Level& level, const Description& description) {
    PlayerSign sign{description.playerType};
    for (const auto& placement : level.placements)
        if (placement.type == sign.type)
            sign.starts.push_back(placement.id);
    return sign;
}

Vec3 hopToward(const Vec3& goal, const Session& session, const PlayerSign& player) {
    constexpr int mostHalvings = 8;
    const auto& runtime = *session.runtime();
    const auto present = runtime.frame(session.arena());
    const auto* now = player.in(present);
    if (!now || !now->active || session.state() != Stop::EndOfFrame)
        return goal;
    const auto world = session.arena().snapshot();
    Arena trial;
    auto hop = goal;
    for (int halvings = 0; halvings < mostHalvings; ++halvings, hop = (now->position + hop) / 2.0) {
        trial.restore(world);
        Observer quiet;
        runtime.step(trial, {.puppet = hop}, quiet);
        const auto next = runtime.frame(trial);
        if (const auto* then = player.in(next); !then || then->active)
            return hop;
    }
    return goal;
}

} // namespace diorama
