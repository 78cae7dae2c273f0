#include "plugins/papermario/npc/encounters.h"

#include "plugins/papermario/evt/state.h"
#include "plugins/papermario/player/state.h"

#include <algorithm>
#include <cmath>

namespace diorama::papermario {
namespace {

using namespace enemy_flag;

constexpr float playerRadius = 14, playerHeight = 37, hammerReach = 24, hammerHeight = 18;
constexpr std::int8_t framesStunnedByFlight = 45;

void enter(Host& host, Phase phase) {
    encounterState(host).phase = phase;
    encounterState(host).stage = 0;
}

Enemy& metEnemy(Host& host) {
    return host.ram.enemies[encounterState(host).met];
}

/// Those of its group that are drawn into the battle, without those that have a flag of `excluded`.
std::vector<Enemy*> fighters(Host& host, std::uint32_t excluded) {
    auto enemies = liveEnemies(host);
    const auto& met = metEnemy(host);
    std::erase_if(enemies, [&](Enemy* enemy) {
        return enemy->encounterIndex != met.encounterIndex || enemy->flags & excluded ||
               (enemy->flags & enableHitScript && enemy != &met);
    });
    return enemies;
}

void pauseAi(Host& host, const Enemy& enemy, bool paused) {
    pauseScript(host, enemy.aiScriptID, paused);
    pauseScript(host, enemy.auxScriptID, paused);
}

void pauseEveryone(Host& host, bool paused) {
    pauseGroup(host, groupBattle, paused);
    for (const auto* enemy : liveEnemies(host))
        if (!(enemy->flags & disableAi))
            pauseAi(host, *enemy, paused);
}

void suspend(Host& host, std::int32_t id, bool on) {
    if (auto* script = findScript(host, id))
        script->stateFlags =
            on ? script->stateFlags | evt_flag::suspended : script->stateFlags & ~evt_flag::suspended;
}

/// One that the player fled from blinks, and stands still.
void recover(Host& host, Enemy& enemy, Npc& npc) {
    const bool isStunned = enemy.aiSuspendTime != 0, isUnseen = isStunned && --enemy.aiSuspendTime & 1;
    setBits(npc.flags, npc_flag::suspended, isUnseen);
    setBits(enemy.flags, suspended, isUnseen);
    for (const auto id : {enemy.aiScriptID, enemy.auxScriptID})
        suspend(host, id, isStunned && !(enemy.flags & dontSuspendScripts));
}

void faceVisitor(Host& host, Enemy& enemy, Npc& npc) {
    const bool turns = !(enemy.flags & doNotAutoFacePlayer);
    const bool isVisited = turns && host.ram.player.encounteredNPC == host.pointerTo(npc);
    suspend(host, enemy.aiScriptID, isVisited);
    if (isVisited) {
        enemy.savedNpcYaw = static_cast<std::int16_t>(truncate(npc.yaw));
        npc.yaw = yawTowards(npc.pos, host.ram.player.pos);
    } else if (turns && enemy.savedNpcYaw != noSavedYaw) {
        npc.yaw = std::exchange(enemy.savedNpcYaw, noSavedYaw);
    }
}

bool meetsWall(Host& host, std::uint32_t channel, const Vec3f& from, const Vec3f& to, float height,
               float diameter) {
    return std::ranges::any_of(std::array{height - 1, 10.01f}, [&](float rise) {
        auto feet = from;
        return moveAgainstWall(host, channel, feet, levelDistance(from, to), yawTowards(from, to), diameter,
                               rise)
            .has_value();
    });
}

Contact contactWith(Host& host, const Enemy& enemy, const Npc& npc) {
    const auto& player = host.ram.player;
    const int radius = npc.collisionDiameter / 2;
    const float reach = playerRadius + radius, distance = levelDistance(player.pos, npc.pos);
    const float top = npc.pos.y + npc.collisionHeight;
    if (player.pos.y > top || npc.pos.y > player.pos.y + playerHeight)
        return Contact::None;
    auto hammer = player.pos;
    advance(hammer, hammerReach, player.targetYaw);
    const bool isFalling = player.actionState == action::falling || player.actionState == action::land ||
                           player.actionState == action::spinJump || player.actionState == action::spinPound;
    auto contact = Contact::None;
    if (playerState(host).isHammerDown() && !(enemy.flags & ignoreHammer) &&
        levelDistance(hammer, npc.pos) < reach && npc.pos.y <= player.pos.y + hammerHeight)
        contact = Contact::Hammer;
    else if (isFalling && !(enemy.flags & ignoreJump) && distance < reach &&
             top < player.pos.y + playerHeight / 2)
        contact = Contact::Jump;
    else if (!(enemy.flags & ignoreTouch) && distance < reach * 0.8)
        contact = Contact::Touch;
    const auto isWalled = [&](const Vec3f& from, const Vec3f& to) {
        return meetsWall(host, collider_flag::ignorePlayer, from, to, npc.collisionHeight, radius * 2.0f);
    };
    return contact == Contact::None || (isWalled(npc.pos, player.pos) && isWalled(player.pos, npc.pos))
               ? Contact::None
               : contact;
}

void startConversation(Host& host) {
    auto& enemy = metEnemy(host);
    host.blame = enemy.interactBytecode;
    if (const auto* npc = findNpc(host, enemy.npcID))
        host.tell(Event::Kind::Message, "the player talks to it", 0, slotOf(host, *npc).object);
    pauseGroup(host, groupInteract, true);
    pauseScript(host, enemy.aiScriptID, true);
    startRole(host, enemy, role::interact);
    disablePlayerInput(host, true);
    host.ram.player.actionState = action::talk;
    enter(host, Phase::Conversation);
}

void updateNeutral(Host& host) {
    auto& state = encounterState(host);
    if (std::exchange(state.wantsToTalk, false))
        return startConversation(host);
    state.cooldown -= state.cooldown > 0;
    for (auto* enemy : liveEnemies(host)) {
        if (enemy->flags & disableAi)
            continue;
        host.blame = enemy->npcSettings.address;
        auto& npc = requireNpc(host, enemy->npcID);
        recover(host, *enemy, npc);
        if (enemy->flags & suspended)
            continue;
        if (enemy->flags & passive)
            faceVisitor(host, *enemy, npc);
        else if (const auto contact = state.cooldown ? Contact::None : contactWith(host, *enemy, npc);
                 contact != Contact::None) {
            host.noteTouch(slotOf(host, npc).object);
            return startBattle(host, *enemy, contact);
        }
    }
}

void updateConversation(Host& host) {
    auto& state = encounterState(host);
    const auto& enemy = metEnemy(host);
    if (state.stage == 0) {
        state.stage = !findScript(host, enemy.interactScriptID) && !findScript(host, enemy.hitScriptID);
        return;
    }
    pauseGroup(host, groupInteract, false);
    pauseScript(host, enemy.aiScriptID, false);
    pauseGroup(host, groupBattle, false);
    disablePlayerInput(host, false);
    host.ram.player.actionState = action::idle;
    enter(host, Phase::Neutral);
}

bool isAnyRunning(Host& host, const Role& role) {
    return std::ranges::any_of(fighters(host, disableAi),
                               [&](Enemy* enemy) { return findScript(host, enemy->*role.id); });
}

void returnToPlay(Host& host, int cooldown) {
    pauseEveryone(host, false);
    disablePlayerInput(host, false);
    encounterState(host).cooldown = cooldown;
    enter(host, Phase::Neutral);
}

void settle(Host& host, Outcome outcome) {
    encounterState(host).outcome = outcome;
    host.log(outcome == Outcome::Won ? "the battle was won" : "the player fled from the battle");
    for (auto* enemy : fighters(host, disableAi))
        if (outcome == Outcome::Fled) {
            if (startRole(host, *enemy, role::defeat))
                enemy->aiFlags |= ai_flag::bit1;
        } else if (auto* script =
                       startRole(host, *enemy, role::defeat,
                                 enemy->defeatBytecode ? 0 : libraryAddress(host, "EVS_NpcDefeat"))) {
            script->groupFlags = 0;
        }
    enter(host, Phase::PostBattle);
}

void updatePreBattle(Host& host) {
    auto& state = encounterState(host);
    const auto pressed = playerState(host).pressed();
    if (state.stage == 0) {
        pauseEveryone(host, true);
        state.stage = 1;
    } else if (state.stage == 1) {
        if (isAnyRunning(host, role::hit))
            return;
        state.stage = 2;
        if (metEnemy(host).flags & skipBattle)
            returnToPlay(host, 15);
    } else if (pressed & (bitOf(Key::Won) | bitOf(Key::Fled))) {
        settle(host, pressed & bitOf(Key::Won) ? Outcome::Won : Outcome::Fled);
    }
}

void updatePostBattle(Host& host) {
    if (isAnyRunning(host, role::defeat))
        return;
    if (encounterState(host).outcome == Outcome::Won) {
        for (auto* enemy : fighters(host, doNotKill))
            removeEnemy(host, *enemy);
        return returnToPlay(host, 15);
    }
    if (!(metEnemy(host).flags & noDelayAfterFlee))
        for (auto* enemy : fighters(host, disableAi))
            enemy->aiSuspendTime = framesStunnedByFlight;
    returnToPlay(host, framesStunnedByFlight);
}

} // namespace

void startBattle(Host& host, Enemy& enemy, Contact contact) {
    auto& state = encounterState(host);
    // A conversation that turns into a battle has taken the buttons already.
    if (state.phase != Phase::Conversation)
        disablePlayerInput(host, true);
    state.met = static_cast<std::int32_t>(
        std::clamp<std::ptrdiff_t>(&enemy - host.ram.enemies.data(), 0, std::ssize(host.ram.enemies) - 1));
    enemy.encountered = static_cast<std::int8_t>(contact);
    const auto* npc = findNpc(host, enemy.npcID);
    const auto foe = npc ? slotOf(host, *npc).object : 0;
    const bool strikesFirst = contact == Contact::Jump || contact == Contact::Hammer;
    host.tell(Event::Kind::Hit,
              fmt::format("an encounter with NPC {}, by {}", enemy.npcID,
                          contact == Contact::Jump     ? "a jump"
                          : contact == Contact::Hammer ? "the hammer"
                                                       : "touch"),
              strikesFirst ? 0 : foe, strikesFirst ? foe : 0);
    pauseAi(host, enemy, true);
    for (auto* fighter : fighters(host, disableAi))
        if ((fighter == &enemy || !(enemy.flags & projectile)) && startRole(host, *fighter, role::hit))
            fighter->encountered = enemy.encountered;
    if (contact == Contact::Jump)
        launchPlayer(host, 25);
    enter(host, Phase::PreBattle);
}

void updateEncounters(Host& host) {
    host.blame = metEnemy(host).npcSettings.address;
    switch (encounterState(host).phase) {
    case Phase::None: return;
    case Phase::Create: return createEnemies(host);
    case Phase::Neutral: return updateNeutral(host);
    case Phase::PreBattle: return updatePreBattle(host);
    case Phase::Conversation: return updateConversation(host);
    case Phase::PostBattle: return updatePostBattle(host);
    }
}

bool lookForConversation(Host& host) {
    auto& player = host.ram.player;
    player.encounteredNPC = {};
    Enemy* nearest = nullptr;
    float least = 65535;
    for (auto* enemy : liveEnemies(host)) {
        if ((enemy->flags & (passive | suspended | disableAi | cantInteract)) != passive ||
            !enemy->interactBytecode)
            continue;
        host.blame = enemy->npcSettings.address;
        const auto& npc = requireNpc(host, enemy->npcID);
        const float distance = levelDistance(player.pos, npc.pos),
                    gaze = player.spriteFacingAngle < 180 ? 240 : 120;
        const int reach = player.colliderDiameter / 2 + npc.collisionDiameter;
        if (distance >= reach || distance >= least || npc.pos.y + npc.collisionHeight < player.pos.y ||
            player.pos.y + player.colliderHeight < npc.pos.y ||
            std::abs(angleBetween(gaze, yawTowards(player.pos, npc.pos))) > 90)
            continue;
        if (!(enemy->flags & raycastToInteract) && npc.flags & npc_flag::raycastToInteract &&
            meetsWall(host, 0, npc.pos, player.pos, npc.collisionHeight, 2.0f * npc.collisionDiameter))
            continue;
        least = distance;
        nearest = enemy;
        player.encounteredNPC = host.pointerTo(npc);
    }
    if (auto& state = encounterState(host); nearest && player.pressedButtons & button::a) {
        state.wantsToTalk = true;
        state.met = static_cast<std::int32_t>(nearest - host.ram.enemies.data());
        nearest->encountered = static_cast<std::int8_t>(Contact::Conversation);
    }
    return nearest != nullptr;
}

} // namespace diorama::papermario
