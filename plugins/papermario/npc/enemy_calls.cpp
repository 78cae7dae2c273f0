#include "core/base/words.h"
#include "plugins/papermario/evt/state.h"
#include "plugins/papermario/npc/encounters.h"
#include "plugins/papermario/player/player.h"

#include <algorithm>

namespace diorama::papermario {
namespace {

constexpr std::int32_t mostCoins = 20;

Enemy& targetOf(Args& args) {
    return args.integer(0) == npcSelf ? ownerOf(args) : requireEnemy(args.host, args.integer(0));
}

std::int32_t& variableOf(Args& args, Enemy& enemy, int argument) {
    const auto index = args.integer(argument);
    if (index < 0 || index >= std::ssize(enemy.varTable))
        args.host.fail("an NPC has no variable {}; they count from 0 to 15", index);
    return enemy.varTable[index];
}

std::int32_t animationOf(Host& host, const Enemy& enemy, std::int32_t index) {
    return host.memory.peek<std::int32_t>(enemy.animList + 4U * index);
}

std::int32_t rollItem(Host& host, const EnemyDrops& drops) {
    if (drops.itemDropChance <= host.random(100))
        return 0;
    const std::span items(drops.itemDrops.begin(), std::ranges::find(drops.itemDrops, 0, &ItemDrop::item));
    std::int32_t total = 0;
    for (const auto& item : items)
        total += item.weight;
    auto roll = host.random(total);
    for (const auto& item : items)
        if ((roll -= item.weight) <= 0)
            return item.item;
    return 0;
}

/// The stand-in is never hurt, so only the rows for full health apply.
std::int32_t rollPoints(Host& host, std::span<const StatDrop> rows) {
    const auto passes = [&](std::int16_t chance) { return host.random(100) <= chance / 32767.0f * 100; };
    std::int32_t count = 0;
    for (const auto& row : rows)
        if (row.cutoff == INT16_MAX && passes(row.generalChance)) {
            for (int attempt = 0; attempt < row.attempts; ++attempt)
                count += passes(row.chancePerAttempt);
            break;
        }
    return count;
}

/// It blinks for 20 frames, and drops what it has half way.
Status vanish(Args& args) {
    const auto& enemy = ownerOf(args);
    auto& left = args.script.functionTemp[1];
    left = args.isFirst ? 20 : left - 1;
    setBits(requireNpc(args.host, enemy.npcID).flags, npc_flag::invisible, left % 2 == 0 || left == 1);
    if (left == 10)
        rollDrops(args.host, enemy);
    return left <= 1 ? Status::DoneAndYield : Status::Block;
}

Status restart(Args& args, Enemy& enemy, const Role& role) {
    killScript(args.host, enemy.*role.id);
    const bool endedItself = !args.script.stateFlags;
    startRole(args.host, enemy, role);
    return endedItself ? Status::Finish : Status::Done;
}

Status remove(Args& args, bool withGroup) {
    const auto* target = &targetOf(args);
    const bool isSelf = args.integer(0) == npcSelf;
    for (auto* enemy : liveEnemies(args.host))
        if (enemy == target || (withGroup && enemy->encounterIndex == target->encounterIndex))
            removeEnemy(args.host, *enemy);
    return isSelf || !args.script.stateFlags ? Status::Finish : Status::DoneAndYield;
}

Status makeNpcs(Args& args) {
    auto& state = encounterState(args.host);
    if (!args.isFirst)
        return state.phase == Phase::Create ? Status::Block : Status::Done;
    state.groups = {args.required(1)};
    state.phase = Phase::Create;
    state.stage = 0;
    return Status::Block;
}

void addBattleCalls(Registry& registry) {
    for (const auto* name : {"StartBattle", "StartBattleWith", "StartBossBattle"})
        registry.callable(name, [](Args& args) {
            pauseGroup(args.host, groupInteract, false);
            startBattle(args.host, ownerOf(args), Contact::Touch);
            return Status::DoneAndYield;
        });
    registry.callable("OnDefeatEnemy", vanish);
    registry.callable("DoNpcDefeat", [](Args& args) {
        auto& enemy = ownerOf(args);
        requireNpc(args.host, enemy.npcID).curAnim = animationOf(args.host, enemy, 6);
        killScript(args.host, args.script);
        startRole(args.host, enemy, role::defeat, libraryAddress(args.host, "EVS_NpcDefeat"));
        return Status::Finish;
    });
    registry.action("OnPlayerFled", [](Args& args) { ownerOf(args).aiFlags |= ai_flag::suspend; });
    registry.action("GetBattleOutcome", [](Args& args) {
        args.set(0, static_cast<std::int32_t>(encounterState(args.host).outcome));
    });
    registry.action("GetOwnerEncounterTrigger", [](Args& args) { args.set(0, ownerOf(args).encountered); });
}

void addBindingCalls(Registry& registry) {
    const auto binder = [&](const char* name, Role role, bool endsRunning) {
        registry.action(name, [=](Args& args) {
            auto& enemy = targetOf(args);
            enemy.*role.code = args.word(1) || args.host.build.compiled.pointerAt(args.script.ptrReadPos + 4)
                                   ? args.required(1)
                                   : 0;
            if (endsRunning)
                killScript(args.host, enemy.*role.id);
        });
    };
    binder("BindNpcIdle", role::ai, false);
    binder("BindNpcAux", role::aux, false);
    binder("BindNpcDefeat", role::defeat, false);
    binder("BindNpcInteract", role::interact, true);
    binder("BindNpcHit", role::hit, true);
    registry.callable("BindNpcAI", [](Args& args) {
        targetOf(args).aiBytecode = args.required(1);
        return restart(args, targetOf(args), role::ai);
    });
    registry.callable("RestartNpcAI", [](Args& args) { return restart(args, targetOf(args), role::ai); });
    registry.action("EnableNpcAI",
                    [](Args& args) { pauseScript(args.host, targetOf(args).aiScriptID, !args.integer(1)); });
}

} // namespace

void rollDrops(Host& host, const Enemy& enemy) {
    const auto& drops = host.memory.view(enemy.drops);
    const auto item = rollItem(host, drops), hearts = rollPoints(host, drops.heartDrops),
               flowers = rollPoints(host, drops.flowerDrops);
    const auto [fewest, most] = std::minmax(drops.minCoinBonus, drops.maxCoinBonus);
    const auto coins = std::min(fewest + host.random(most - fewest), mostCoins);
    auto position = requireNpc(host, enemy.npcID).pos;
    const auto drop = [&](const std::string& what) {
        showMarker(host, "drops " + what, position);
        position.y += 14;
    };
    if (item)
        drop(itemName(item));
    for (const auto& [count, name] : {std::pair(hearts, "heart"), {flowers, "flower point"}, {coins, "coin"}})
        if (count > 0 && !(enemy.flags & enemy_flag::noDrops))
            drop(counted(count, name));
}

void addEnemyCalls(Registry& registry) {
    addBattleCalls(registry);
    addBindingCalls(registry);
    registry.callable("MakeNpcs", makeNpcs);
    registry.callable("RemoveNpc", [](Args& args) { return remove(args, false); });
    registry.callable("RemoveEncounter", [](Args& args) { return remove(args, true); });
    registry.action("SetSelfVar", [](Args& args) { variableOf(args, ownerOf(args), 0) = args.integer(1); });
    registry.action("GetSelfVar", [](Args& args) { args.set(1, variableOf(args, ownerOf(args), 0)); });
    registry.action("SetNpcVar", [](Args& args) { variableOf(args, targetOf(args), 1) = args.integer(2); });
    registry.action("GetNpcVar", [](Args& args) { args.set(2, variableOf(args, targetOf(args), 1)); });
    registry.action("GetSelfNpcID", [](Args& args) { args.set(0, args.script.owner); });
    registry.action("SetEnemyFlagBits",
                    [](Args& args) { setBits(targetOf(args).flags, args.word(1), args.integer(2)); });
    registry.action("SetSelfEnemyFlagBits",
                    [](Args& args) { setBits(ownerOf(args).flags, args.word(0), args.integer(1)); });
    registry.action("GetSelfAnimationFromTable",
                    [](Args& args) { args.set(1, animationOf(args.host, ownerOf(args), args.integer(0))); });
    registry.function("kill_enemy",
                      [](Host& host, GuestPtr<Enemy> enemy) { removeEnemy(host, host.at(enemy)); });
    registry.function("get_enemy",
                      [](Host& host, std::int32_t id) { return host.pointerTo(requireEnemy(host, id)); });
    registry.function("get_enemy_safe", [](Host& host, std::int32_t id) {
        const auto* enemy = findEnemy(host, id);
        return enemy ? host.pointerTo(*enemy) : GuestPtr<Enemy>{};
    });
}

} // namespace diorama::papermario
