#include "plugins/papermario/checkout/play.h"
#include "plugins/papermario/evt/state.h"
#include "plugins/papermario/npc/encounters.h"

#include <algorithm>

namespace diorama::papermario {
namespace {

constexpr std::pair<std::uint32_t, std::uint32_t> inheritedFlags[]{
    {enemy_flag::ignoreWorldCollision, npc_flag::ignoreWorldCollision},
    {enemy_flag::ignorePlayerCollision, npc_flag::ignorePlayerCollision},
    {enemy_flag::ignoreEntityCollision, npc_flag::ignoreEntityCollision},
    {enemy_flag::flying, npc_flag::flying},
    {enemy_flag::gravity, npc_flag::gravity},
    {enemy_flag::hasNoSprite, npc_flag::hasNoSprite},
    {enemy_flag::noShadowRaycast, npc_flag::noShadowRaycast},
    {enemy_flag::useInspectIcon, npc_flag::useInspectIcon},
    {enemy_flag::raycastToInteract, npc_flag::raycastToInteract},
    {enemy_flag::dontUpdateShadowY, npc_flag::dontUpdateShadowY},
    {enemy_flag::usePlayerSprite, npc_flag::noAnimsLoaded}};

/// Outside a checkout, an address that nothing defines is stored as null, which would pass for "no script".
void requireDefined(Host& host, Address start, std::initializer_list<std::size_t> offsets) {
    for (const auto offset : offsets)
        if (const auto* written = host.build.compiled.pointerAt(start + offset);
            written && !written->isDefined && !host.build.arrival)
            throw Halt{Diagnostic{
                Severity::Error, written->span,
                fmt::format("'{}' is not defined in any source file, and the preview does not have it",
                            written->target)}};
}

void createBody(Host& host, Enemy& enemy, GuestPtr<NpcData> record) {
    const auto& data = host.memory.view(record);
    const auto animation = host.memory.view(enemy.npcSettings).defaultAnim;
    auto& npc = createNpc(
        host, {.initialAnim = animation ? static_cast<std::int32_t>(animation) : data.animations[0]});
    slotOf(host, npc).record = record;
    slotOf(host, npc).enemy = host.pointerTo(enemy);
    npc.npcID = static_cast<std::int8_t>(data.id);
    // Copied with their origins, so that an edit of the settings reaches the living NPC.
    host.memory.copy(host.pointerTo(npc.collisionDiameter).address,
                     enemy.npcSettings.address + offsetof(NpcSettings, radius), 2);
    host.memory.copy(host.pointerTo(npc.collisionHeight).address,
                     enemy.npcSettings.address + offsetof(NpcSettings, height), 2);
    npc.pos = data.pos;
    enemy.spawnPos = {static_cast<std::int16_t>(truncate(data.pos.x)),
                      static_cast<std::int16_t>(truncate(data.pos.y)),
                      static_cast<std::int16_t>(truncate(data.pos.z))};
    npc.homePos = {enemy.spawnPos[0], enemy.spawnPos[1], enemy.spawnPos[2]};
    npc.shadowScale = std::max(npc.collisionDiameter / 24.0f, 1.0f);
    npc.extraAnimList = data.extraAnimations;
    setYaw(npc, static_cast<float>(data.yaw));
    for (const auto& [enemyFlag, npcFlag] : inheritedFlags)
        npc.flags |= enemy.flags & enemyFlag ? npcFlag : 0;
    if (!(enemy.flags & enemy_flag::passive))
        npc.flags |= npc_flag::ignorePlayerCollision;
}

void createEnemy(Host& host, int group, int member, GuestPtr<NpcData> record) {
    host.blame = record.address;
    const auto& data = host.memory.view(record);
    requireDefined(host, record.address, {offsetof(NpcData, settings), offsetof(NpcData, init)});
    if (!data.settings)
        host.fail("NPC {} has no settings", data.id);
    if (data.initVarCount > 16)
        host.fail("NPC {} has {} initial variables, but an NPC holds 16", data.id, data.initVarCount);
    requireDefined(host, data.settings.address, {0x08, 0x0C, 0x10, 0x14, 0x18, 0x1C});
    const auto source = leavesOut(host, data.settings.address, record)
                            ? GuestPtr<NpcSettings>{libraryAddress(host, "DioramaPlainNpc")}
                            : data.settings;
    const auto& settings = host.memory.view(source);
    const auto index = group * maxGroupSize + member;
    auto& enemy = host.ram.enemies[index] = {};
    enemy.flags = settings.flags | data.flags;
    enemy.encounterIndex = static_cast<std::int8_t>(group);
    enemy.scriptGroup = enemy.flags & enemy_flag::passive ? 0x0A : 0x0B;
    enemy.npcID = static_cast<std::int16_t>(data.id);
    enemy.npcSettings = source;
    enemy.initBytecode = static_cast<std::int32_t>(data.init) < addressLimit ? data.init : 0;
    enemy.interactBytecode = settings.onInteract;
    enemy.aiBytecode = settings.ai;
    enemy.hitBytecode = settings.onHit;
    enemy.auxBytecode = settings.aux;
    enemy.defeatBytecode = settings.onDefeat;
    enemy.aiDetectFlags = data.aiDetectFlags;
    enemy.aiFlags = data.aiFlags;
    enemy.animList = host.pointerTo(data.animations).address;
    enemy.territory = host.pointerTo(data.territory);
    enemy.drops = {data.drops.dropFlags == 0x80 ? host.pointerTo(data.drops).address
                                                : libraryAddress(host, "DefaultEnemyDrops")};
    enemy.tattleMsg = data.tattle;
    enemy.savedNpcYaw = noSavedYaw;
    for (int variable = 0; variable < data.initVarCount; ++variable)
        enemy.varTable[variable] = data.initVarCount == 1
                                       ? data.initVar
                                       : host.memory.peek<std::int32_t>(data.initVar + 4U * variable);
    createBody(host, enemy, record);
    auto& state = encounterState(host);
    if (state.enemyCount == maxNpcs)
        host.fail("more than {} enemies are alive", maxNpcs);
    state.enemies[state.enemyCount++] = static_cast<std::int16_t>(index);
    if (settings.otherAI)
        startRole(host, enemy, role::ai, settings.otherAI);
}

void createGroups(Host& host) {
    auto& state = encounterState(host);
    state.enemyCount = 0;
    for (int index = 0; host.memory.view(state.groups + index).npcCount != 0; ++index) {
        const auto& group = host.memory.view(state.groups + index);
        host.blame = (state.groups + index).address;
        if (index == maxGroups || group.npcCount > maxGroupSize)
            host.fail("a map can have at most {} groups, of {} NPCs each", maxGroups, maxGroupSize);
        const auto count = leavesOut(host, group.npcs.address, {}) ? 0 : group.npcCount;
        for (int member = 0; member < count; ++member)
            createEnemy(host, index, member, group.npcs + member);
        const auto* list = host.build.program().globalAt(state.groups.address);
        host.blame = (state.groups + index).address;
        if (list && (state.groups + (index + 1)).address >= list->address + list->size)
            host.fail("the list '{}' must end with {{}}", list->name);
    }
}

} // namespace

std::vector<Enemy*> liveEnemies(Host& host) {
    const auto& state = encounterState(host);
    std::vector<Enemy*> enemies;
    for (const auto index : std::span(state.enemies).first(state.enemyCount))
        enemies.push_back(&host.ram.enemies[index]);
    return enemies;
}

Enemy* findEnemy(Host& host, std::int32_t id) {
    const auto enemies = liveEnemies(host);
    const auto found = std::ranges::find(enemies, id, &Enemy::npcID);
    return found == enemies.end() ? nullptr : *found;
}

Enemy& requireEnemy(Host& host, std::int32_t id) {
    auto* enemy = findEnemy(host, id);
    if (!enemy)
        host.fail("the game hangs here: MakeNpcs has made no NPC with the id {}", id);
    return *enemy;
}

Enemy& ownerOf(Args& args) {
    if (args.script.enemy.address == ~0U)
        args.host.fail("this acts on the script's own NPC, but the script belongs to none");
    return args.host.at(args.script.enemy);
}

void removeEnemy(Host& host, Enemy& enemy) {
    for (const auto& each : {role::init, role::interact, role::ai, role::hit, role::aux, role::defeat})
        killScript(host, enemy.*each.id);
    freeNpc(host, requireNpc(host, enemy.npcID));
    auto& state = encounterState(host);
    const auto first = state.enemies.begin();
    state.enemyCount = static_cast<std::int32_t>(
        std::remove(first, first + state.enemyCount, &enemy - host.ram.enemies.data()) - first);
}

Evt* startRole(Host& host, Enemy& enemy, const Role& role, Address code) {
    if ((!code && !(code = enemy.*role.code)) || leavesOut(host, code, recordOf(host, host.pointerTo(enemy))))
        return nullptr;
    auto& script = startScript(host, code, 10, enemy.scriptGroup);
    script.enemy = host.pointerTo(enemy);
    script.owner = enemy.npcID;
    enemy.*role.script = host.pointerTo(script);
    enemy.*role.id = script.id;
    if (role.code == &Enemy::aiBytecode && code == enemy.aiBytecode)
        enemy.unk_C8 = 100;
    return &script;
}

Address libraryAddress(const Host& host, std::string_view name) {
    return host.build.program().findGlobal(name)->address;
}

void createEnemies(Host& host) {
    auto& state = encounterState(host);
    const auto enemies = liveEnemies(host);
    const auto startAll = [&](const Role& each, std::uint32_t excluded) {
        for (auto* enemy : enemies) {
            host.blame = enemy->npcSettings.address;
            if (!(enemy->flags & excluded))
                startRole(host, *enemy, each);
        }
    };
    const auto& awaited = state.stage == 1 ? role::ai : role::init;
    if (state.stage == 0) {
        createGroups(host);
    } else if (std::ranges::any_of(enemies,
                                   [&](Enemy* enemy) { return findScript(host, enemy->*awaited.id); })) {
        return;
    } else if (state.stage == 1) {
        startAll(role::init, 0);
    } else {
        startAll(role::ai, enemy_flag::disableAi);
        startAll(role::aux, enemy_flag::disableAi);
        pauseGroup(host, groupBattle, false);
        state.phase = Phase::Neutral;
    }
    ++state.stage;
}

void addEnemy(Host& host, GuestPtr<NpcData> record) {
    auto& state = encounterState(host);
    if (state.phase == Phase::Create)
        host.fail("the map is still making its own NPCs");
    const auto enemies = liveEnemies(host);
    int group = 0;
    while (std::ranges::count(enemies, group, &Enemy::encounterIndex) != 0)
        ++group;
    if (group >= maxGroups)
        host.fail("all {} groups are in use", maxGroups);
    createEnemy(host, group, 0, record);
    for (const auto& each : {role::ai, role::aux})
        startRole(host, host.ram.enemies[static_cast<std::size_t>(group) * maxGroupSize], each);
    if (state.phase == Phase::None)
        state.phase = Phase::Neutral;
}

} // namespace diorama::papermario
