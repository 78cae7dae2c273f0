// Every partner moves as the first walking one does.
#include "plugins/papermario/evt/scripts.h"
#include "plugins/papermario/npc/encounters.h"
#include "plugins/papermario/npc/trail.h"
#include "plugins/papermario/player/state.h"

#include <algorithm>
#include <cmath>

namespace diorama::papermario {
namespace {

constexpr float usualTether = 40, runningGap = 50;

enum class Gait : std::int32_t { Walking, TakingOff, InAir, Resting, Held };

struct PartnerState {
    std::int32_t current, wanted;
    std::int32_t scriptId;
    std::int32_t isEntering;
    /// Whether it should take its place behind the player once it rests.
    std::int32_t seeksPlace;
    std::int32_t framesBlocked;
    float tether;
    Gait gait;
    NpcFollowData trail;
};

PartnerState& stateOf(Host& host) {
    return host.arena.at<PartnerState>(host.world.partner);
}

class Partner {
public:
    explicit Partner(Host& host)
        : host_(host), state_(stateOf(host)), npc_(requireNpc(host, npcPartner)), player_(host.ram.player),
          trail_(host, state_.trail) {}

    /// Hops out of the player, growing as it goes.
    Status enter(bool isFirst) {
        if (isFirst) {
            leap();
        } else if (state_.gait != Gait::InAir) {
            npc_.pos.y = npc_.moveToPos.y;
            npc_.jumpVel = 0;
            npc_.scale = {1, 1, 1};
            npc_.moveToPos = npc_.pos;
            return Status::DoneAndYield;
        } else if (npc_.jumpVel < 0 && snapToFloor(host_, npc_, npc_.jumpVel)) {
            state_.gait = Gait::Walking;
        } else {
            npc_.pos.y += npc_.jumpVel -= npc_.jumpScale;
            step();
            collideWithWalls(host_, npc_);
            const float size = (10 - std::min<float>(npc_.duration, 10)) / 10;
            npc_.scale = {size, size, size};
            if (--npc_.duration < 0)
                state_.gait = Gait::Walking;
        }
        return Status::Block;
    }

    Status follow(bool isFirst) {
        if (isFirst) {
            trail_.fill(player_.pos);
            state_.seeksPlace = true;
            npc_.flags &= ~(npc_flag::grounded | npc_flag::jumping | npc_flag::collidingForwardWithWorld);
            npc_.flags |= npc_flag::gravity;
            npc_.jumpScale = 1.8f;
        }
        trail_.record(player_.pos, player_.flags & playerAirborne);
        switch (state_.gait) {
        case Gait::Walking: walk(); break;
        case Gait::TakingOff: takeOff(); break;
        case Gait::InAir: fall(); break;
        case Gait::Resting: rest(); break;
        case Gait::Held: break;
        }
        if (state_.gait != Gait::Held && std::abs(npc_.pos.y - player_.pos.y) > 1000) {
            npc_.pos = player_.pos;
            npc_.jumpVel = npc_.jumpScale = 0;
            npc_.flags &= ~npc_flag::jumping;
        }
        stepOutOfView();
        return Status::Block;
    }

private:
    float gap() const { return levelDistance(npc_.pos, player_.pos); }
    float yawToPlayer() const { return yawTowards(npc_.pos, player_.pos); }
    float behindPlayer() const { return player_.spriteFacingAngle < 180 ? 90 : 270; }
    bool isGrounded() const { return npc_.flags & npc_flag::grounded; }
    void step() { advance(npc_.pos, npc_.moveSpeed, npc_.yaw); }
    void stop() { npc_.moveSpeed = npc_.jumpScale = 0; }

    void leap() {
        npc_.collisionChannel = collider_flag::ignorePlayer;
        npc_.yaw = behindPlayer();
        npc_.moveToPos = player_.pos;
        advance(npc_.moveToPos, player_.colliderDiameter, npc_.yaw);
        Vec3f above{npc_.moveToPos.x, npc_.moveToPos.y + npc_.collisionHeight, npc_.moveToPos.z};
        advance(above, 2, 0);
        const auto goal = findFloor(host_, npc_, above, 100) ? npc_.moveToPos : player_.pos;
        const int waist = player_.colliderHeight / 2;
        npc_.pos = {player_.pos.x, player_.pos.y + waist, player_.pos.z};
        npc_.jumpScale = 1.2f;
        npc_.planarFlyDist = levelDistance(npc_.pos, goal);
        npc_.yaw = yawTowards(npc_.pos, goal);
        planJump(npc_, goal.y - npc_.pos.y, npc_.planarFlyDist);
        state_.gait = Gait::InAir;
    }

    /// The yaw to go by; it also sets the speed.
    float chooseWay() {
        for (;;) {
            const float yaw = yawTowards(npc_.pos, trail_.goal().pos), slack = gap() - state_.tether;
            if (levelDistance(npc_.pos, trail_.goal().pos) > npc_.moveSpeed) {
                if (gap() < runningGap)
                    npc_.moveSpeed = slack > 3 ? 3 : slack > 0 ? slack + 1 : 0;
                if (slack > 0)
                    return yaw;
                npc_.yaw = yawToPlayer();
            }
            if (trail_.isAtEnd()) {
                stop();
                state_.gait = Gait::Resting;
                return npc_.yaw;
            }
            trail_.next();
            if (std::abs(angleBetween(npc_.yaw, yawTowards(npc_.pos, trail_.goal().pos))) > 90)
                state_.gait = Gait::Resting;
            else if (isGrounded() && trail_.goal().isAirborne)
                state_.gait = Gait::TakingOff;
            if (state_.gait != Gait::Walking)
                return yaw;
        }
    }

    void walk() {
        npc_.moveSpeed = gap() >= runningGap ? 5 : 3;
        npc_.yaw = chooseWay();
        npc_.moveSpeed *= isGrounded() ? 1 : 0.5f;
        step();
        if (isGrounded() && npc_.flags & npc_flag::collidingForwardWithWorld)
            state_.gait = Gait::TakingOff;
    }

    void resume() {
        npc_.jumpVel = 0;
        npc_.yaw = yawToPlayer();
        npc_.flags &= ~npc_flag::jumping;
        state_.gait = Gait::Walking;
    }

    void takeOff() {
        if (trail_.isAtEnd())
            return;
        trail_.next();
        const auto goal = npc_.moveToPos = trail_.goal().pos;
        npc_.jumpScale = 3;
        npc_.moveSpeed = 6;
        npc_.planarFlyDist = std::min(levelDistance(npc_.pos, goal), 50.0f);
        if (npc_.planarFlyDist < state_.tether)
            return resume();
        npc_.yaw = yawTowards(npc_.pos, goal);
        planJump(npc_, goal.y - npc_.pos.y, npc_.planarFlyDist);
        npc_.jumpVel = std::clamp(npc_.jumpVel, 0.0f, 20.0f);
        npc_.moveToPos = npc_.pos;
        npc_.flags |= npc_flag::jumping;
        state_.gait = Gait::InAir;
        fall();
    }

    void fall() {
        npc_.pos.y += npc_.jumpVel -= npc_.jumpScale;
        const float depth = 11 - npc_.jumpVel;
        const auto floor = npc_.jumpVel > 0
                               ? std::nullopt
                               : findFloor(host_, npc_, {npc_.pos.x, npc_.pos.y + depth, npc_.pos.z}, depth);
        if (!floor)
            return step();
        npc_.pos.y = floor->point.y;
        resume();
        // A jump that got nowhere ends beside the player.
        if (levelDistance(npc_.pos, npc_.moveToPos) < 5) {
            npc_.pos = player_.pos;
            advance(npc_.pos, 5, behindPlayer());
            state_.gait = Gait::Resting;
        }
    }

    void rest() {
        if (gap() > state_.tether) {
            state_.gait = trail_.rejoin(npc_.pos, player_.pos) ? Gait::TakingOff : Gait::Walking;
            return;
        }
        if (!state_.seeksPlace)
            return stop();
        npc_.moveToPos = player_.pos;
        advance(npc_.moveToPos, state_.tether - 10, behindPlayer());
        const bool hasArrived = levelDistance(npc_.pos, npc_.moveToPos) <= 2;
        if (!hasArrived)
            state_.framesBlocked =
                npc_.flags & npc_flag::collidingForwardWithWorld ? state_.framesBlocked + 1 : 0;
        if (hasArrived || state_.framesBlocked > 10) {
            npc_.yaw = hasArrived ? yawToPlayer() : player_.targetYaw;
            state_.seeksPlace = false;
            return stop();
        }
        npc_.yaw = yawTowards(npc_.pos, npc_.moveToPos);
        npc_.moveSpeed = 2;
        step();
    }

    /// So that the two sprites do not cover each other.
    void stepOutOfView() {
        if (std::abs(player_.pos.x - npc_.pos.x) <=
                (npc_.collisionDiameter + player_.colliderDiameter) * 0.9f &&
            std::abs(player_.pos.y - npc_.pos.y) <= npc_.collisionHeight + player_.colliderHeight &&
            std::abs(player_.pos.z - npc_.pos.z) <= 4) {
            advance(npc_.pos, 1, yawTowards(player_.pos, npc_.pos));
            advance(npc_.pos, 2, 0);
        }
    }

    Host& host_;
    PartnerState& state_;
    Npc& npc_;
    const PlayerStatus& player_;
    Trail trail_;
};

void run(Host& host, std::string_view script) {
    stateOf(host).scriptId = startScript(host, libraryAddress(host, script), 20, 0x0A).id;
}

Npc& createPartner(Host& host) {
    auto& npc = createNpc(host, {.flags = npc_flag::partner | npc_flag::ignorePlayerCollision});
    npc.npcID = npcPartner;
    npc.collisionHeight = 24;
    npc.collisionDiameter = 20;
    return npc;
}

/// It is there at once, as when a map is loaded.
void placePartner(Host& host, std::int32_t id) {
    stateOf(host).current = stateOf(host).wanted = id;
    auto& npc = createPartner(host);
    npc.collisionChannel = collider_flag::ignorePlayer;
    npc.pos = host.ram.player.pos;
    run(host, "DioramaPartnerFollows");
}

void holdPartner(Host& host) {
    stateOf(host).gait = Gait::Held;
    if (auto* npc = findNpc(host, npcPartner))
        npc->flags &= ~npc_flag::jumping;
}

void forgetTrail(Host& host) {
    Trail(host, stateOf(host).trail).fill(host.ram.player.pos);
}

void releasePartner(Host& host) {
    stateOf(host).gait = Gait::Walking;
    forgetTrail(host);
}

} // namespace

void startPartner(Host& host) {
    host.world.partner = host.arena.create<PartnerState>();
    stateOf(host).tether = usualTether;
}

void updatePartner(Host& host) {
    auto& state = stateOf(host);
    if (state.isEntering) {
        if (findScript(host, state.scriptId))
            return;
        state.isEntering = false;
        disablePlayerInput(host, false);
        run(host, "DioramaPartnerFollows");
    } else if (state.wanted != state.current) {
        killScript(host, state.scriptId);
        if (auto* former = findNpc(host, npcPartner))
            freeNpc(host, *former);
        if ((state.current = state.wanted) == 0)
            return;
        createPartner(host).scale = {};
        state.isEntering = true;
        disablePlayerInput(host, true);
        run(host, "DioramaPartnerEnters");
    }
}

void addPartnerCalls(Registry& registry) {
    registry.callable("DioramaEnterPartner",
                      [](Args& args) { return Partner(args.host).enter(args.isFirst); });
    registry.callable("DioramaFollowPlayer",
                      [](Args& args) { return Partner(args.host).follow(args.isFirst); });
    registry.function("switch_to_partner", [](Host& host, std::int32_t id) { stateOf(host).wanted = id; });
    registry.action("GetCurrentPartnerID", [](Args& args) { args.set(0, stateOf(args.host).current); });
    registry.action("DisablePartnerAI", [](Args& args) { holdPartner(args.host); });
    registry.action("EnablePartnerAI", [](Args& args) { releasePartner(args.host); });
    for (const auto* name : {"func_800EF300", "func_800EF314"})
        registry.function(name, [](Host& host) { holdPartner(host); });
    registry.function("enable_partner_ai", [](Host& host) { releasePartner(host); });
    registry.function("partner_clear_player_tracking", [](Host& host) { forgetTrail(host); });
    registry.function("partner_set_tether_distance",
                      [](Host& host, float length) { stateOf(host).tether = length; });
    registry.function("partner_reset_tether_distance",
                      [](Host& host) { stateOf(host).tether = usualTether; });
    registry.function("diorama_place_partner", [](Host& host, std::int32_t id) { placePartner(host, id); });
    registry.function("diorama_current_partner", [](Host& host) { return stateOf(host).current; });
}

} // namespace diorama::papermario
