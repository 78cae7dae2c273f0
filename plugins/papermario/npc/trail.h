// The ring of places where a leader has been, which followers and the partner walk along.
#pragma once

#include "plugins/papermario/npc/npcs.h"

namespace diorama::papermario {

class Trail {
public:
    Trail(Host& host, NpcFollowData& data);

    const NpcHistoryPoint& goal() const { return data_.moveHistory[data_.targetPointIdx]; }
    const NpcHistoryPoint& newest() const { return data_.moveHistory[data_.lastPointIdx]; }
    bool isAtEnd() const { return data_.targetPointIdx == data_.lastPointIdx; }
    void next() { data_.targetPointIdx = (data_.targetPointIdx + 1) % size; }

    void fill(const Vec3f& position);
    /// Of a jump it keeps only the first point.
    void record(const Vec3f& position, bool isAirborne);
    /// Passes over the points that lead away from the leader. True if it met a jump.
    bool rejoin(const Vec3f& follower, const Vec3f& leader);

private:
    static constexpr std::int32_t size = 40;

    NpcFollowData& data_;
};

/// Gives a jump that has its `jumpScale` the speeds that bring it down this far off and this much higher.
void planJump(Npc& npc, float rise, float pacedDistance);

} // namespace diorama::papermario
