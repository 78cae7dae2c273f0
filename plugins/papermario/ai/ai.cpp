#include "plugins/papermario/ai/ai.h"

#include "plugins/papermario/npc/encounters.h"
#include "plugins/papermario/types/states.h"

#include <algorithm>
#include <cmath>

namespace diorama::papermario {
namespace {

enum class Kind : std::uint8_t { Wanderer, Patrol, Guard };

/// As `functionTemp[0]` holds them.
enum State : std::int32_t {
    BeginRound = 0,
    Round = 1,
    BeginLoiter = 2,
    Loiter = 3,
    NextPoint = 4,
    BeginHop = 10,
    Hop = 11,
    BeginChase = 12,
    Chase = 13,
    Lost = 14,
    BeginReturn = 15,
    Return = 16,
    Stunned = 99
};
enum Animation : std::uint8_t { Idle = 0, Walk = 1, Charge = 3, Jump = 4 };

constexpr std::int16_t hopsOnSight = 0x01, givesUpAtWalls = 0x04, keepsFacing = 0x10;
constexpr std::uint8_t needsSight = 1, noticesMotion = 2;
constexpr float sightHeight = 65;

struct Area {
    Vec3f centre;
    VecXZi size;
    std::int32_t shape;

    bool hasSize() const { return size.x || size.z; }
    bool excludes(const Vec3f& point) const {
        if (shape == 0)
            return levelDistance(centre, point) > size.x;
        return shape == 1 && (std::abs(point.x - centre.x) > size.x || std::abs(point.z - centre.z) > size.z);
    }
};

MobileAISettings readSettings(Args& args, Kind kind) {
    if (kind != Kind::Guard)
        return args.host.memory.peek<MobileAISettings>(args.required(0));
    const auto guard = args.host.memory.peek<GuardAISettings>(args.required(0));
    return {.playerSearchInterval = guard.playerSearchInterval,
            .chaseSpeed = guard.chaseSpeed,
            .chaseTurnRate = guard.chaseTurnRate,
            .chaseUpdateInterval = guard.chaseUpdateInterval,
            .chaseRadius = guard.chaseRadius,
            .chaseOffsetDist = guard.chaseOffsetDist};
}

/// One frame of one enemy's thinking.
class Mind {
public:
    Mind(Args& args, Kind kind)
        : host_(args.host), kind_(kind), enemy_(ownerOf(args)), npc_(requireNpc(host_, enemy_.npcID)),
          player_(host_.ram.player), settings_(readSettings(args, kind)),
          home_(host_.memory.peek<EnemyTerritoryWander>(enemy_.territory.address)),
          route_(host_.memory.peek<EnemyTerritoryPatrol>(enemy_.territory.address)),
          habits_(host_.memory.view(enemy_.npcSettings).actionFlags), state_(args.script.functionTemp[0]),
          counter_(args.script.functionTemp[1]), point_(args.script.functionTemp[2]) {
        if (is(Kind::Patrol) && route_.numPoints > std::ssize(route_.points))
            host_.fail("NPC {} has {} patrol points, but a route holds 10", enemy_.npcID, route_.numPoints);
        if (args.isFirst || enemy_.aiFlags & ai_flag::suspend)
            wake();
    }

    void think() {
        begin();
        switch (state_) {
        case Round: return is(Kind::Wanderer) ? wander() : is(Kind::Patrol) ? patrol() : void(watch());
        case Loiter: return loiter();
        case NextPoint:
            point_ = point_ + 1 < route_.numPoints ? point_ + 1 : 0;
            return startWalking(settings_.moveSpeed, Round);
        case Hop: return hop();
        case Chase: return chase();
        case Lost: return waitToGiveUp();
        case Return: return goHome();
        case Stunned: state_ = enemy_.aiSuspendTime == 0 ? counter_ : Stunned; return;
        default: return;
        }
    }

private:
    bool is(Kind kind) const { return kind_ == kind; }
    bool isFlipping() const { return npc_.turnAroundYawAdjustment != 0; }
    Vec3f centre() const { return toFloats(home_.centerPos); }
    float yawToPlayer() const { return yawTowards(npc_.pos, player_.pos); }
    void animate(Animation index) {
        npc_.curAnim = host_.memory.peek<std::uint32_t>(enemy_.animList + 4 * index);
    }
    void step() { advance(npc_.pos, npc_.moveSpeed, npc_.yaw); }
    void drawTime(std::int32_t most) {
        npc_.duration = static_cast<std::int16_t>(most / 2 + host_.random(most / 2 + 1));
    }
    void veer(std::int32_t most) { npc_.yaw = wrapAngle(npc_.yaw + host_.random(2 * most) - most); }

    void wake() {
        npc_.duration = 0;
        animate(Idle);
        const bool flies = is(Kind::Patrol) ? route_.isFlying : home_.isFlying;
        npc_.flags &= ~(npc_flag::jumping | npc_flag::gravity | npc_flag::flying);
        npc_.flags |= flies ? npc_flag::flying : npc_flag::gravity;
        state_ = enemy_.flags & enemy_flag::beginWithChasing ? BeginChase : BeginRound;
        if (enemy_.aiFlags & ai_flag::suspend) {
            state_ = Stunned;
            counter_ = is(Kind::Guard) ? BeginReturn : BeginRound;
        }
        enemy_.aiFlags &= ~ai_flag::suspend;
        enemy_.flags &= ~enemy_flag::beginWithChasing;
        if (is(Kind::Guard))
            enemy_.varTable[0] = truncate(npc_.yaw);
        if (is(Kind::Patrol))
            if (const auto floor =
                    findFloor(host_, npc_, {npc_.pos.x, npc_.pos.y + npc_.collisionHeight, npc_.pos.z}, 100))
                npc_.pos.y = floor->point.y;
    }

    /// The states that only set up the next, which then runs in the same frame.
    void begin() {
        if (state_ == BeginRound) {
            beginRound();
        } else if (state_ == BeginLoiter) {
            drawTime(settings_.waitTime);
            veer(90);
            animate(Idle);
            state_ = Loiter;
        } else if (state_ == BeginHop) {
            if (!is(Kind::Guard))
                animate(Jump);
            npc_.jumpVel = 10;
            npc_.jumpScale = is(Kind::Wanderer) ? 2.5f : 2;
            npc_.moveToPos.y = npc_.pos.y;
            npc_.flags |= npc_flag::jumping;
            state_ = Hop;
        } else if (state_ == BeginChase) {
            aim();
        } else if (state_ == BeginReturn) {
            counter_ = 0;
            startWalking(static_cast<float>(settings_.chaseSpeed * 0.3), Return);
        }
    }

    void startWalking(float usualSpeed, State next) {
        const auto speed = is(Kind::Patrol) ? route_.moveSpeedOverride : home_.moveSpeedOverride;
        npc_.moveSpeed = speed < 0 ? usualSpeed : static_cast<float>(speed / 32767.0);
        animate(Walk);
        state_ = next;
    }

    void beginRound() {
        if (is(Kind::Guard)) {
            startWalking(settings_.chaseSpeed, Round);
            if (home_.moveSpeedOverride == 0)
                npc_.moveSpeed = settings_.chaseSpeed;
            if (enemy_.flags & enemy_flag::skipBattle)
                npc_.yaw = static_cast<float>(enemy_.varTable[0]);
            return animate(Idle);
        }
        counter_ = 0;
        startWalking(settings_.moveSpeed, Round);
        if (is(Kind::Wanderer)) {
            drawTime(settings_.moveTime);
            veer(30);
            enemy_.aiFlags &= ~(ai_flag::outsideTerritory | ai_flag::needsHeading);
            return;
        }
        const auto points = std::span(route_.points).first(std::max(route_.numPoints, 1));
        const auto distance = [&](const Vec3i& point) { return levelDistance(npc_.pos, toFloats(point)); };
        point_ = static_cast<std::int32_t>(std::ranges::min_element(points, {}, distance) - points.begin());
    }

    bool sees(float radius, float offset, float yaw) {
        const auto area = is(Kind::Patrol)
                              ? Area{toFloats(route_.detectPos), route_.detectSize, route_.detectShape}
                              : Area{toFloats(home_.detectPos), home_.detectSize, home_.detectShape};
        if (enemy_.aiFlags & ai_flag::cantDetectPlayer ||
            std::abs(npc_.pos.y - player_.pos.y) >= sightHeight ||
            (area.hasSize() && area.excludes(player_.pos)))
            return false;
        Vec3f eye{npc_.pos.x, npc_.pos.y + npc_.collisionHeight * 0.5f, npc_.pos.z};
        if (enemy_.aiDetectFlags & needsSight &&
            moveAgainstWall(host_, collider_flag::ignorePlayer | collider_flag::ignoreEntities, eye,
                            levelDistance(npc_.pos, player_.pos), yawToPlayer(), 0.1f))
            return false;
        if (enemy_.aiDetectFlags & noticesMotion)
            radius = static_cast<float>(radius * (player_.actionState == action::walk  ? 1.15
                                                  : player_.actionState == action::run ? 1.3
                                                                                       : 1));
        auto focus = npc_.pos;
        advance(focus, offset, yaw);
        return levelDistance(focus, player_.pos) <= radius;
    }

    /// Looks the way that its sprite faces, and gives chase.
    bool spot(float radius, float offset) {
        if (settings_.playerSearchInterval < 0 || !sees(radius, offset, 270 - npc_.renderYaw) ||
            (is(Kind::Wanderer) && isBlocked(host_, npc_, settings_.chaseSpeed, yawToPlayer())))
            return false;
        if (!is(Kind::Patrol) || state_ != Round)
            npc_.yaw = yawToPlayer();
        host_.log(fmt::format("NPC {} spots the player", enemy_.npcID));
        state_ = habits_ & hopsOnSight ? BeginHop : BeginChase;
        return true;
    }

    bool watch() { return spot(settings_.chaseRadius, settings_.chaseOffsetDist); }

    bool glance(float radius, float offset) {
        if (settings_.playerSearchInterval < 0)
            return false;
        if (counter_ <= 0) {
            counter_ = settings_.playerSearchInterval;
            if (spot(radius, offset))
                return true;
        }
        --counter_;
        return false;
    }

    void drawPauses(State otherwise) {
        counter_ = host_.random(1000) % 3 + 2;
        state_ = settings_.loiters > 0 && settings_.waitTime > 0 && settings_.moveTime > 0 ? BeginLoiter
                                                                                           : otherwise;
    }

    /// Of three ways home, turns to the side where it would get furthest before a wall. A way with no wall
    /// counts as the shortest, and any tie leaves it heading straight home.
    void steerRoundWall() {
        const float home = wrapAngle(yawTowards(npc_.pos, centre()));
        constexpr std::array turns{0.0f, 35.0f, -35.0f};
        std::array<float, 3> room{};
        for (std::size_t way = 0; way < turns.size(); ++way) {
            auto feet = npc_.pos;
            const auto wall = moveAgainstWall(host_, npc_.collisionChannel, feet, npc_.moveSpeed * 5,
                                              wrapAngle(home + turns[way]), npc_.collisionDiameter);
            room[way] = wall ? levelDistance(npc_.pos, feet) : -1;
        }
        const bool goesStraight =
            room[0] < 0 || room[0] == room[1] || room[0] == room[2] || room[1] == room[2];
        npc_.yaw =
            goesStraight ? home : wrapAngle(npc_.yaw + turns[std::ranges::max_element(room) - room.begin()]);
    }

    void wander() {
        if (glance(settings_.alertRadius, settings_.alertOffsetDist))
            return;
        const Area area{centre(), home_.wanderSize, home_.wanderShape};
        const bool hasStrayed = area.excludes(npc_.pos) && levelDistance(centre(), npc_.pos) > npc_.moveSpeed;
        if (hasStrayed && !(enemy_.aiFlags & ai_flag::outsideTerritory))
            npc_.yaw = wrapAngle(yawTowards(npc_.pos, centre()));
        setBits(enemy_.aiFlags, ai_flag::outsideTerritory, hasStrayed);
        if (hasStrayed && isBlocked(host_, npc_, 2 * npc_.moveSpeed, npc_.yaw))
            steerRoundWall();
        if (area.hasSize() || hasStrayed) {
            if (isFlipping())
                return;
            step();
        }
        if (settings_.moveTime > 0 && --npc_.duration <= 0)
            drawPauses(BeginRound);
    }

    void patrol() {
        if (glance(settings_.alertRadius, settings_.alertOffsetDist) || isFlipping())
            return;
        const auto goal = toFloats(route_.points[std::clamp(point_, 0, 9)]);
        npc_.yaw = yawTowards(npc_.pos, goal);
        step();
        if (levelDistance(npc_.pos, goal) > npc_.moveSpeed)
            return;
        drawPauses(NextPoint);
        if (host_.random(10000) % 100 < settings_.moveTime)
            state_ = NextPoint;
    }

    void loiter() {
        if (watch() || isFlipping() || --npc_.duration > 0 || (is(Kind::Patrol) && npc_.duration < 0))
            return;
        if (--counter_ == 0) {
            state_ = is(Kind::Patrol) ? NextPoint : BeginRound;
            return;
        }
        if (!(habits_ & keepsFacing))
            npc_.yaw = wrapAngle(npc_.yaw + 180);
        drawTime(settings_.waitTime);
    }

    /// A wanderer finds that it has landed a frame later than the others.
    void hop() {
        const auto hasLanded = [&] { return npc_.jumpVel <= 0 && npc_.pos.y <= npc_.moveToPos.y; };
        if (!is(Kind::Wanderer) || !hasLanded()) {
            npc_.pos.y += std::exchange(npc_.jumpVel, npc_.jumpVel - npc_.jumpScale);
            if (is(Kind::Wanderer) || !hasLanded())
                return;
        }
        npc_.pos.y = npc_.moveToPos.y;
        npc_.jumpVel = 0;
        npc_.flags &= ~npc_flag::jumping;
        state_ = BeginChase;
    }

    void aim() {
        animate(Charge);
        npc_.moveSpeed = settings_.chaseSpeed;
        state_ = Chase;
        npc_.duration = 0;
        if (is(Kind::Wanderer) && player_.flags & playerAirborne &&
            levelDistance(npc_.pos, player_.pos) < npc_.collisionDiameter)
            return;
        const float way = angleBetween(npc_.yaw, yawToPlayer()),
                    most = static_cast<float>(settings_.chaseTurnRate);
        npc_.yaw = wrapAngle(std::abs(way) > most ? npc_.yaw + (way < 0 ? -most : most) : yawToPlayer());
        drawTime(settings_.chaseUpdateInterval);
    }

    void lose(std::int16_t frames) {
        host_.log(fmt::format("NPC {} loses the player", enemy_.npcID));
        animate(Idle);
        npc_.duration = frames;
        state_ = Lost;
        if (is(Kind::Wanderer))
            waitToGiveUp();
    }

    void chase() {
        if (!sees(settings_.chaseRadius, settings_.chaseOffsetDist, npc_.yaw))
            return lose(is(Kind::Wanderer) ? 20 : 25);
        if (is(Kind::Wanderer) && habits_ & givesUpAtWalls &&
            levelDistance(npc_.pos, player_.pos) > npc_.moveSpeed * 5.0 &&
            isBlocked(host_, npc_, 1, npc_.yaw))
            return lose(15);
        step();
        if (is(Kind::Guard) ? --npc_.duration == 0 : npc_.duration <= 0)
            state_ = BeginChase;
        else if (!is(Kind::Guard))
            --npc_.duration;
    }

    void waitToGiveUp() {
        if (--npc_.duration != 0)
            return;
        if (is(Kind::Wanderer))
            npc_.yaw = wrapAngle(yawTowards(npc_.pos, centre()));
        state_ = is(Kind::Guard) ? BeginReturn : BeginRound;
    }

    void goHome() {
        if (glance(settings_.chaseRadius, settings_.chaseOffsetDist))
            return;
        if (levelDistance(npc_.pos, centre()) < npc_.moveSpeed) {
            npc_.pos = {centre().x, npc_.pos.y, centre().z};
            npc_.yaw = static_cast<float>(home_.wanderSize.x);
            state_ = BeginRound;
        }
        if (!isFlipping()) {
            npc_.yaw = yawTowards(npc_.pos, centre());
            step();
        }
    }

    Host& host_;
    Kind kind_;
    Enemy& enemy_;
    Npc& npc_;
    const PlayerStatus& player_;
    MobileAISettings settings_;
    /// The two readings of its territory.
    EnemyTerritoryWander home_;
    EnemyTerritoryPatrol route_;
    std::int16_t habits_;
    std::int32_t& state_;
    /// Frames to the next look, pauses left, or the state after being stunned.
    std::int32_t& counter_;
    std::int32_t& point_;
};

} // namespace

void addAiCalls(Registry& registry) {
    for (const auto& [name, kind] : {std::pair("BasicAI_Main", Kind::Wanderer),
                                     {"DioramaPatrolAI", Kind::Patrol},
                                     {"DioramaGuardAI", Kind::Guard}})
        registry.callable(name, [kind = kind](Args& args) {
            Mind(args, kind).think();
            return Status::Block;
        });
}

std::string aiStateName(const View& view, const Evt& script) {
    const auto function = view.build.program().functionAt(script.callFunction);
    if (!function || static_cast<Op>(script.curOpcode) != Op::Call)
        return "";
    const auto& name = view.build.program().functions[*function].name;
    const auto state = script.functionTemp[0];
    if (const auto own = view.build.aiStates.find(name); own != view.build.aiStates.end())
        return own->second.nameOf(state);
    std::string round(stockAiRound(name));
    if (round.empty() || state <= Round || state == NextPoint)
        return round;
    for (const auto& [last, label] :
         {std::pair(Loiter, "loiter"), {Hop, "alert"}, {Chase, "chase"}, {Lost, "lost"}, {Return, "return"}})
        if (state <= last)
            return label;
    return "stunned";
}

} // namespace diorama::papermario
