// Enemies, which are the NPCs that `MakeNpcs` makes, and the player's meetings with them.
#pragma once

#include "plugins/papermario/npc/npcs.h"

namespace diorama::papermario {

/// These three have the game's numbers.
enum class Phase : std::int32_t { None, Create, Neutral, PreBattle, Conversation, PostBattle };
enum class Contact : std::int8_t { None, Touch, Jump, Spin, Hammer, Conversation };
enum class Outcome : std::int32_t { Won = 0, Fled = 2 };

struct EncounterState {
    Phase phase;
    /// Within the phase, from 0.
    std::int32_t stage;
    GuestPtr<NpcGroup> groups;
    /// The one that was met, as an index into `Ram::enemies`, where each group has a row.
    std::int32_t met;
    std::int32_t wantsToTalk;
    /// Frames until another battle can start.
    std::int32_t cooldown;
    Outcome outcome;
    /// In `Ram::enemies`, in order.
    std::int32_t enemyCount;
    std::array<std::int16_t, maxNpcs> enemies;

    bool awaitsOutcome() const { return phase == Phase::PreBattle && stage == 2; }
};

/// One of an enemy's scripts.
struct Role {
    Address Enemy::* code;
    GuestPtr<Evt> Enemy::* script;
    std::int32_t Enemy::* id;
};
namespace role {
constexpr Role init{&Enemy::initBytecode, &Enemy::initScript, &Enemy::initScriptID};
constexpr Role interact{&Enemy::interactBytecode, &Enemy::interactScript, &Enemy::interactScriptID};
constexpr Role ai{&Enemy::aiBytecode, &Enemy::aiScript, &Enemy::aiScriptID};
constexpr Role hit{&Enemy::hitBytecode, &Enemy::hitScript, &Enemy::hitScriptID};
constexpr Role aux{&Enemy::auxBytecode, &Enemy::auxScript, &Enemy::auxScriptID};
constexpr Role defeat{&Enemy::defeatBytecode, &Enemy::defeatScript, &Enemy::defeatScriptID};
} // namespace role

/// `Enemy::savedNpcYaw` while it does not face the player.
constexpr std::int16_t noSavedYaw = 12345;

inline EncounterState& encounterState(Host& host) {
    return host.arena.at<EncounterState>(host.world.encounters);
}

std::vector<Enemy*> liveEnemies(Host& host);
Enemy* findEnemy(Host& host, std::int32_t id);
/// These two fault if there is none.
Enemy& requireEnemy(Host& host, std::int32_t id);
Enemy& ownerOf(Args& args);
/// With its NPC and its scripts.
void removeEnemy(Host& host, Enemy& enemy);
/// Starts `code`, or else the enemy's own script for the role. Null if there is neither.
Evt* startRole(Host& host, Enemy& enemy, const Role& role, Address code = 0);
/// One of the variables of `resources/papermario/library/scripts.c`.
Address libraryAddress(const Host& host, std::string_view name);

/// One stage of `MakeNpcs`.
void createEnemies(Host& host);
/// In a group of its own, with its scripts started, once `MakeNpcs` is done.
void addEnemy(Host& host, GuestPtr<NpcData> record);
void startBattle(Host& host, Enemy& enemy, Contact contact);
void updateEncounters(Host& host);
/// Picks the NPC that the player could talk to. True if there is one.
bool lookForConversation(Host& host);
void rollDrops(Host& host, const Enemy& enemy);

void addEnemyCalls(Registry& registry);

} // namespace diorama::papermario
