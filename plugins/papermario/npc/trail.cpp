#include "plugins/papermario/npc/trail.h"

#include <algorithm>
#include <cmath>

namespace diorama::papermario {
namespace {

enum FollowState : std::int32_t { Running = 0, TakingOff = 1, InAir = 2, Resting = 10 };

class Follower {
public:
    Follower(Host& host, GuestPtr<Npc> pointer)
        : host_(host), npc_(host.at(pointer)), data_(host.at(GuestPtr<NpcFollowData>{npc_.blur})),
          trail_(host, data_), animations_(host.memory.view(data_.anims)) {
        const auto* leader = data_.targetNpcID == npcSelf ? nullptr : &requireNpc(host, data_.targetNpcID);
        leader_ = leader ? leader->pos : host.ram.player.pos;
        isLeaderAirborne_ =
            leader ? leader->flags & npc_flag::jumping : host.ram.player.flags & playerAirborne;
    }

    void track() {
        if (isLeaderAirborne_ || trail_.newest().isAirborne || gap() > data_.idleRadius)
            trail_.record(leader_, isLeaderAirborne_);
    }

    void follow() {
        if (data_.followState == Running)
            run();
        else if (data_.followState == TakingOff && !trail_.isAtEnd())
            takeOff();
        else if (data_.followState == InAir)
            fall();
        else if (data_.followState == Resting && gap() > data_.idleRadius)
            data_.followState = trail_.rejoin(npc_.pos, leader_) ? TakingOff : Running;
    }

private:
    float gap() const { return levelDistance(npc_.pos, leader_); }
    bool isGrounded() const { return npc_.flags & npc_flag::grounded; }

    /// The yaw to go by; it also sets the speed.
    float chooseWay() {
        for (;;) {
            const float yaw = yawTowards(npc_.pos, trail_.goal().pos), slack = gap() - data_.idleRadius;
            if (levelDistance(npc_.pos, trail_.goal().pos) > npc_.moveSpeed &&
                (gap() > data_.walkRadius || slack > 0)) {
                if (gap() <= data_.walkRadius)
                    npc_.moveSpeed = slack > data_.walkSpeed ? data_.walkSpeed : slack + 1;
                return yaw;
            }
            if (trail_.isAtEnd() || slack <= 0) {
                data_.followState = trail_.isAtEnd() ? Running : Resting;
                npc_.moveSpeed = 0;
                npc_.curAnim = animations_.idle;
                return npc_.yaw;
            }
            trail_.next();
            if (isGrounded() && trail_.goal().isAirborne) {
                data_.followState = TakingOff;
                return yaw;
            }
        }
    }

    void run() {
        npc_.moveSpeed = gap() >= data_.walkRadius ? data_.runSpeed : data_.walkSpeed;
        npc_.curAnim = isGrounded() ? animations_.run : animations_.fall;
        npc_.yaw = chooseWay();
        npc_.moveSpeed *= isGrounded() ? 1 : 0.5f;
        advance(npc_.pos, npc_.moveSpeed, npc_.yaw);
        if (isGrounded() && npc_.flags & npc_flag::collidingForwardWithWorld)
            data_.followState = TakingOff;
    }

    void resume() {
        npc_.jumpVel = 0;
        npc_.flags |= npc_flag::gravity;
        npc_.yaw = yawTowards(npc_.pos, leader_);
        data_.followState = Running;
    }

    void takeOff() {
        trail_.next();
        npc_.moveToPos = trail_.goal().pos;
        npc_.duration = 0;
        npc_.jumpScale = 2;
        npc_.moveSpeed = data_.runSpeed;
        npc_.planarFlyDist = levelDistance(npc_.pos, npc_.moveToPos);
        const float rise = npc_.moveToPos.y - npc_.pos.y, size = std::max(npc_.planarFlyDist, rise);
        if (size < data_.idleRadius)
            return resume();
        npc_.yaw = yawTowards(npc_.pos, npc_.moveToPos);
        planJump(npc_, rise, size);
        npc_.curAnim = animations_.jump;
        npc_.flags &= ~npc_flag::gravity;
        data_.followState = InAir;
    }

    void fall() {
        npc_.pos.y += npc_.jumpVel -= npc_.jumpScale;
        advance(npc_.pos, npc_.moveSpeed, npc_.yaw);
        if (npc_.jumpVel > 0)
            return;
        const float depth = 8 - npc_.jumpVel;
        const auto floor = findFloor(host_, npc_, {npc_.pos.x, npc_.pos.y + depth, npc_.pos.z}, depth);
        npc_.curAnim = floor ? animations_.land : animations_.fall;
        if (floor) {
            npc_.pos.y = floor->point.y;
            resume();
        }
    }

    Host& host_;
    Npc& npc_;
    NpcFollowData& data_;
    Trail trail_;
    const FollowAnims& animations_;
    Vec3f leader_;
    bool isLeaderAirborne_;
};

void startFollowing(Host& host, GuestPtr<Npc> pointer, std::int32_t leader, GuestPtr<FollowAnims> animations,
                    float walkSpeed, float runSpeed, std::int32_t idleRadius, std::int32_t walkRadius) {
    auto& npc = host.at(pointer);
    npc.blur = host.allocate(sizeof(NpcFollowData));
    auto& data = host.at(GuestPtr<NpcFollowData>{npc.blur}) = {.targetNpcID = leader,
                                                               .anims = animations,
                                                               .walkSpeed = walkSpeed,
                                                               .runSpeed = runSpeed,
                                                               .idleRadius = static_cast<float>(idleRadius),
                                                               .walkRadius = static_cast<float>(walkRadius)};
    Trail(host, data).fill(host.ram.player.pos);
    npc.curAnim = host.memory.view(animations).idle;
    npc.jumpVel = 0;
    npc.flags = (npc.flags | npc_flag::gravity) & ~npc_flag::ignorePlayerCollision;
    npc.collisionChannel = collider_flag::ignorePlayer;
}

} // namespace

Trail::Trail(Host& host, NpcFollowData& data) : data_(data) {
    if (std::min(data.lastPointIdx, data.targetPointIdx) < 0 ||
        std::max(data.lastPointIdx, data.targetPointIdx) >= size)
        host.fail("this NPC has no trail to follow: call npc_follow_init first");
}

void Trail::fill(const Vec3f& position) {
    data_.moveHistory.fill({.pos = position});
    data_.lastPointIdx = data_.targetPointIdx = 0;
}

void Trail::record(const Vec3f& position, bool isAirborne) {
    // The game's test for a full ring does not wrap.
    if ((isAirborne && newest().isAirborne) || newest().pos == position ||
        data_.targetPointIdx == data_.lastPointIdx + 1)
        return;
    data_.lastPointIdx = (data_.lastPointIdx + 1) % size;
    data_.moveHistory[data_.lastPointIdx] = {.isAirborne = isAirborne, .pos = position};
}

bool Trail::rejoin(const Vec3f& follower, const Vec3f& leader) {
    const auto skipWhile = [&](bool isAirborne) {
        while ((goal().isAirborne != 0) == isAirborne && !isAtEnd() &&
               std::abs(angleBetween(yawTowards(follower, goal().pos), yawTowards(follower, leader))) >= 90)
            next();
    };
    skipWhile(false);
    const bool metJump = goal().isAirborne;
    skipWhile(true);
    return metJump;
}

void planJump(Npc& npc, float rise, float pacedDistance) {
    npc.duration =
        std::max<std::int16_t>(static_cast<std::int16_t>(truncate(pacedDistance / npc.moveSpeed)), 10);
    npc.moveSpeed = npc.planarFlyDist / npc.duration;
    npc.jumpVel = (rise + npc.jumpScale * npc.duration * npc.duration / 2) / npc.duration;
}

void addFollowCalls(Registry& registry) {
    registry.function("npc_follow_init", startFollowing);
    registry.function("npc_update_npc_tracking",
                      [](Host& host, GuestPtr<Npc> npc) { Follower(host, npc).track(); });
    registry.function("npc_follow_npc", [](Host& host, GuestPtr<Npc> npc) { Follower(host, npc).follow(); });
}

} // namespace diorama::papermario
