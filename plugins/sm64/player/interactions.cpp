// What happens when the stand-in touches an object, by the object's `oInteractType`.
#include "plugins/sm64/calls/helpers.h"
#include "plugins/sm64/player/stand_in.h"

#include <algorithm>
#include <glm/geometric.hpp>

namespace diorama::sm64 {
namespace {

using Stance = Walker::Stance;

/// `INTERACT_`.
namespace kind {
constexpr std::uint32_t grabbable = 0x2, damage = 0x8, cap = 0x20, koopa = 0x80, breakable = 0x200;
constexpr std::uint32_t star = 0x1000, bounceTop = 0x8000, waterRing = 0x10000, bully = 0x20000;
constexpr std::uint32_t flame = 0x40000, bounceTop2 = 0x100000, mrBlizzard = 0x200000;
constexpr std::uint32_t hitFromBelow = 0x400000, text = 0x800000, clam = 0x4000000, bullet = 0x10000000;
constexpr std::uint32_t shock = 0x20000000, barrier = 0x40000000;

constexpr std::uint32_t enemies = bounceTop | bounceTop2 | koopa | hitFromBelow | bully;
constexpr std::uint32_t hazards = damage | flame | mrBlizzard | clam | bullet | shock;
} // namespace kind

constexpr int stunFrames = 14;
constexpr int safeFrames = 45;

/// Level, and of unit length.
Vec3 awayFrom(const Walker& walker, const Object& o) {
    const auto gap = flattened(walker.position - toWorld(placeOf(o)), walker.up);
    return glm::length(gap) > 0.01 ? glm::normalize(gap) : -walker.facing;
}

Attack attackOn(const PlayerState& player, const Object& o) {
    const auto& walker = player.walker;
    if (walker.stance == Stance::Stunned)
        return Attack::None;
    if ((walker.stance == Stance::Pounding && walker.rise() < 0) || player.poundLanding > 0)
        return Attack::GroundPound;
    // A blow reaches 60 degrees to either side.
    if (player.punch > 0 && glm::dot(awayFrom(walker, o), walker.facing) <= -0.5)
        return walker.isOnGround() ? Attack::Punch : Attack::Kick;
    if (walker.isOnGround())
        return Attack::None;
    if (walker.rise() < 0)
        return walker.position.y > o.oPosY ? Attack::FromAbove : Attack::None;
    return walker.position.y < o.oPosY ? Attack::FromBelow : Attack::None;
}

void tellOfHit(Host& host, const Object& from, const Object& to, std::string_view how) {
    const auto idOf = [&](const Object& object) {
        const auto slot = slotAt(host.pointerTo(object));
        return slot == noSlot ? std::nullopt : std::optional(host.world.pool.slots[slot].id);
    };
    if (host.observer.onEvent)
        host.observer.onEvent({std::string(how), {}, Event::Kind::Hit, idOf(from), idOf(to)});
}

void strike(Host& host, Object& o, Attack attack) {
    auto& walker = host.world.player.walker;
    tellOfHit(host, marioOf(host), o,
              attack == Attack::FromAbove     ? "a stomp"
              : attack == Attack::GroundPound ? "a ground pound"
              : attack == Attack::FromBelow   ? "a hit from below"
              : attack == Attack::Kick        ? "a kick"
                                              : "a punch");
    o.oInteractStatus = static_cast<int>(attack) | status_bit::interacted | status_bit::wasAttacked;
    if (attack == Attack::FromAbove) {
        walker.position.y = std::max<double>(walker.position.y, o.oPosY + o.hitboxHeight);
        walker.bounce(o.oInteractionSubtype & subtype_bit::twirlBounce ? 80 : 30);
    } else if (attack == Attack::FromBelow) {
        walker.bounce(0);
    } else if (attack != Attack::GroundPound) {
        walker.velocity += walker.facing * -16.0 - flattened(walker.velocity, walker.up);
    }
}

void getHit(Host& host, Object& o) {
    if (host.ram.mario.invincTimer != 0 || (o.oInteractionSubtype & subtype_bit::missedHurtbox))
        return;
    const auto isAttack = !(o.oInteractType & (kind::flame | kind::bully));
    o.oInteractStatus = status_bit::interacted | (isAttack ? status_bit::attackedMario : 0);
    host.ram.mario.interactObj = host.pointerTo(o);
    const auto wedges = isAttack ? o.oDamageOrCoinValue : o.oInteractType == kind::flame ? 3 : 0;
    tellOfHit(host, o, marioOf(host), wedges > 0 ? "Mario is hurt" : "Mario is knocked back");
    hurt(host, wedges, awayFrom(host.world.player.walker, o) * 24.0 + Vec3{0, 22, 0});
}

void keepOutside(Host& host, const Object& o, float margin) {
    auto& walker = host.world.player.walker;
    const auto distance = glm::length(flattened(walker.position - toWorld(placeOf(o)), walker.up));
    const auto overlap = o.hitboxRadius + marioOf(host).hitboxRadius + margin - distance;
    if (overlap <= 0)
        return;
    const auto away = awayFrom(walker, o);
    // No faster than a wall can stop him.
    walker.position += away * std::min(overlap, 45.0);
    walker.velocity -= away * std::min(glm::dot(walker.velocity, away), 0.0);
}

void meetEnemy(Host& host, Object& o, Attack attack) {
    if (attack == Attack::None || (attack == Attack::FromBelow && o.oInteractType != kind::hitFromBelow))
        return getHit(host, o);
    if (o.oInteractType == kind::bully) {
        o.oMoveAngleYaw = host.ram.mario.faceAngle[1];
        o.oForwardVel = 3392 / o.hitboxRadius;
    }
    strike(host, o, attack);
}

void meetGrabbable(Host& host, Object& o, Attack attack) {
    auto& player = host.world.player;
    auto& mario = host.ram.mario;
    const auto slot = slotAt(host.pointerTo(o));
    if (attack == Attack::Kick && (o.oInteractionSubtype & subtype_bit::kickable))
        return strike(host, o, attack);
    // He stays just inside its hitbox, so that a punch finds it.
    if (attack != Attack::Punch || slot == noSlot || (o.oInteractionSubtype & subtype_bit::notGrabbable))
        return keepOutside(host, o, -5);
    mario.heldObj = mario.usedObj = mario.interactObj = host.pointerTo(o);
    player.heldId = host.world.pool.slots[slot].id;
    player.punch = 0;
    setHeldState(host, o, held_state::held);
}

void heal(MarioState& mario, std::int64_t wedges) {
    mario.health = narrowed(std::clamp<std::int64_t>(mario.health + wedges * healthPerWedge, 0, fullHealth));
}

void meet(Host& host, Object& o) {
    auto& player = host.world.player;
    const auto type = o.oInteractType;
    const auto attack = attackOn(player, o);
    if (type == coinInteraction) {
        collectCoin(host, o);
        heal(host.ram.mario, std::max(o.oDamageOrCoinValue, 0));
    } else if (type & (kind::star | kind::cap | kind::waterRing)) {
        o.oInteractStatus = status_bit::interacted;
        host.ram.mario.numStars += type == kind::star ? 1 : 0;
    } else if (type & kind::enemies) {
        meetEnemy(host, o, attack);
    } else if (type & kind::hazards) {
        getHit(host, o);
    } else if (type == kind::grabbable) {
        meetGrabbable(host, o, attack);
    } else if (type == kind::breakable) {
        if (attack != Attack::None && attack != Attack::FromAbove)
            strike(host, o, attack);
    } else if (type & (kind::text | kind::barrier)) {
        if (type == kind::text && attack == Attack::Punch) {
            o.oInteractStatus = status_bit::interacted;
            player.punch = 0;
        }
        keepOutside(host, o, -10);
    } else if (type != 0) {
        tell(host, fmt::format("the stand-in ignores interaction type {:#x}", type));
    }
}

/// Null if his hands are empty, or if what he held has been unloaded.
Object* heldObject(Host& host) {
    auto& held = host.ram.mario.heldObj;
    const auto slot = slotAt(held);
    if (slot == noSlot || !host.world.pool.slots[slot].live ||
        host.world.pool.slots[slot].id != host.world.player.heldId)
        held = {};
    return held ? &host.object(slot) : nullptr;
}

void putInFront(Host& host, Object& o, double ahead, double up) {
    const auto& walker = host.world.player.walker;
    moveTo(o, toGame(walker.position + walker.facing * ahead + walker.up * up));
    o.oMoveAngleYaw = host.ram.mario.faceAngle[1];
}

} // namespace

void interact(Host& host) {
    constexpr int stunned = 0x1, knockedBack = 0x2, dropsObject = 0x8;
    auto& object = marioOf(host);
    const auto orders = std::exchange(object.oInteractStatus, 0);
    if (orders & dropsObject)
        release(host, held_state::dropped);
    if (orders & (stunned | knockedBack))
        hurt(host, 0, host.world.player.walker.facing * -20.0);
    for (int contact = 0; contact < std::min<int>(object.numCollidedObjs, 4); ++contact) {
        auto& other = host.object(object.collidedObjs[contact]);
        if (!(other.oInteractStatus & status_bit::interacted) && &other != heldObject(host))
            meet(host, other);
    }
    if (host.ram.mario.invincTimer > 0)
        --host.ram.mario.invincTimer;
}

void collectCoin(Host& host, Object& coin) {
    coin.oInteractStatus = status_bit::interacted;
    host.ram.mario.numCoins = narrowed(std::int64_t{host.ram.mario.numCoins} + coin.oDamageOrCoinValue);
}

void hurt(Host& host, int wedges, const Vec3& push) {
    release(host, held_state::dropped);
    heal(host.ram.mario, -std::max(wedges, 0));
    host.ram.mario.invincTimer = wedges > 0 ? safeFrames : stunFrames;
    host.world.player.walker.knockBack(push, stunFrames);
}

void release(Host& host, std::uint32_t state) {
    auto* held = heldObject(host);
    if (!held)
        return;
    setHeldState(host, *held, state);
    putInFront(host, *held, 90, state == held_state::thrown ? 70 : 0);
    host.ram.mario.heldObj = {};
}

void carry(Host& host) {
    auto* held = heldObject(host);
    if (!held)
        return;
    putInFront(host, *held, 60, 70);
    host.ram.bodyState.heldObjLastPosition = placeOf(*held);
    if (held->oInteractionSubtype & subtype_bit::dropImmediately)
        release(host, held_state::dropped);
}

} // namespace diorama::sm64
