#include "core/c/checkout/gaps.h"
#include "plugins/opensnes/runtime/calls.h"
#include "plugins/opensnes/runtime/camera.h"
#include "plugins/opensnes/runtime/pool.h"
#include "plugins/opensnes/runtime/rom_data.h"

#include <utility>

namespace diorama::opensnes {
namespace {

constexpr Word endOfTable = 0xFFFF;

/// One that does not compile is passed over, so that the other types still play.
c::Address ifRuns(c::Call& call, c::Address callback) {
    return c::gapAt(call.host<Host>().program, callback) ? 0 : callback;
}

void refuseReentry(c::Call& call, bool active, std::string_view function) {
    if (active)
        call.fail("{} was called from one of its own callbacks, and the console would lose its place",
                  function);
}

void beginPass(c::Call& call, Pass& pass, std::string_view function) {
    refuseReentry(call, pass.active, function);
    Pool(call).requireInitialised();
    pass = {.active = true, .list = -1};
}

/// Notes the object after it, before any callback can change that. `noSlot` ends the pass.
Slot advance(Pass& pass, const PoolState& pool) {
    while (pass.next == noSlot && pass.list + 1 < typeCount)
        pass.next = pool.heads[++pass.list];
    const auto slot = pass.next;
    if (slot == noSlot) {
        pass = {};
        return noSlot;
    }
    if (!pool.slots[slot].live)
        throw c::Fault(fmt::format("a callback emptied slot {}, which its pass visits next, so the console "
                                   "would go on into the free list",
                                   slot));
    pass.next = pool.slots[slot].next;
    return slot;
}

void enter(Pass& pass, Pool& pool, Slot slot) {
    pass.current = slot;
    pass.currentHandle = pool.handleOf(slot);
    pool.load(slot);
    pool.ram().callbackArguments[0] = slot;
}

void refreshSpritesOnce(Pass& pass, EngineRam& ram) {
    if (!std::exchange(pass.refreshedSprites, true))
        for (auto& sprite : ram.oambuffer)
            sprite.refresh = 1;
}

c::Address nextUpdate(c::Call& call) {
    auto& world = call.host<Host>().world;
    auto& pass = world.update;
    Pool pool(world, call.memory());
    auto& ram = pool.ram();
    if (pass.current != noSlot && ram.killFlag != 0) {
        pool.kill(pass.currentHandle);
        refreshSpritesOnce(pass, ram);
    }
    for (auto slot = advance(pass, world.pool); slot != noSlot; slot = advance(pass, world.pool)) {
        auto& record = pool.at(slot);
        if (!updateWindow.contains(record, ram))
            continue;
        const std::uint8_t onScreen = onScreenWindow.contains(record, ram) ? 1 : 0;
        if (std::exchange(record.onscreen, onScreen) != onScreen)
            refreshSpritesOnce(pass, ram);
        if (const auto update = ifRuns(call, world.types[checkedType(record.type)].update)) {
            ram.killFlag = 0;
            world.pool.slots[slot].wasUpdated = true;
            ++world.updates;
            enter(pass, pool, slot);
            return update;
        }
    }
    return 0;
}

c::Address firstUpdate(c::Call& call) {
    auto& world = call.host<Host>().world;
    beginPass(call, world.update, "objUpdateAll");
    if (std::exchange(world.isSettingUp, false))
        call.machine().endSetup();
    return nextUpdate(call);
}

c::Address nextRefresh(c::Call& call) {
    auto& world = call.host<Host>().world;
    auto& pass = world.refresh;
    Pool pool(world, call.memory());
    for (auto slot = advance(pass, world.pool); slot != noSlot; slot = advance(pass, world.pool)) {
        const auto& record = pool.at(slot);
        if (const auto refresh =
                record.onscreen != 0 ? ifRuns(call, world.types[checkedType(record.type)].refresh) : 0) {
            enter(pass, pool, slot);
            return refresh;
        }
    }
    return 0;
}

c::Address firstRefresh(c::Call& call) {
    beginPass(call, call.host<Host>().world.refresh, "objRefreshAll");
    return nextRefresh(call);
}

void noteRestingPlaces(World& world, Pool& pool) {
    const auto& entry = world.load.entries[world.load.row];
    for (Slot slot = 0; slot < poolSize; ++slot) {
        auto& state = world.pool.slots[slot];
        if (!state.live || state.id < world.load.firstId)
            continue;
        state.restX = static_cast<std::int16_t>(pool.at(slot).xpos.pixel() - entry[0]);
        state.restY = static_cast<std::int16_t>(pool.at(slot).ypos.pixel() - entry[1]);
    }
}

c::Address nextInit(c::Call& call) {
    auto& world = call.host<Host>().world;
    auto& load = world.load;
    if (!load.active)
        call.fail("no object table is being loaded: only objLoadObjects may call this");

    Pool pool(world, call.memory());
    if (load.row >= 0)
        noteRestingPlaces(world, pool);
    while (++load.row < load.count) {
        const auto& entry = load.entries[load.row];
        if (entry[2] >= typeCount)
            call.fail("entry {} of the object table has type {}, and types run from 0 to {}", load.row,
                      entry[2], typeCount - 1);
        if (const auto init = ifRuns(call, world.types[entry[2]].init)) {
            // An init that finds the pool full must not write over the object before it.
            pool.releaseWorkspace();
            load.firstId = world.pool.created;
            pool.ram().callbackArguments = entry;
            return init;
        }
    }
    load.active = false;
    call.machine().endSetup();
    return 0;
}

c::Address firstInit(c::Call& call, c::GuestPtr<TableEntry> table) {
    const auto& host = call.host<Host>();
    auto& load = host.world.load;
    refuseReentry(call, load.active, "objLoadObjects");
    call.machine().beginSetup();
    load = {.active = true, .isLevelTable = host.rom.isLevelTable(host.program, table.address)};
    for (; call.memory().read<Word>(table.address) != endOfTable; table = table + 1) {
        if (load.count == poolSize)
            call.fail("the object table has more than {} entries, or lacks the 0xFFFF that ends it",
                      poolSize);
        load.entries[load.count++] = call.memory().read(table);
    }
    return nextInit(call);
}

} // namespace

void addPassCalls(c::CompileOptions& options) {
    options.librarySources.emplace_back(":/opensnes/library/passes.c");
    options.fixedSymbols["__objArguments"] = engineRam.address + offsetof(EngineRam, callbackArguments);
    options.natives.insert({{"__objFirstInit", c::bind(firstInit)},
                            {"__objNextInit", c::bind(nextInit)},
                            {"__objFirstUpdate", c::bind(firstUpdate)},
                            {"__objNextUpdate", c::bind(nextUpdate)},
                            {"__objFirstRefresh", c::bind(firstRefresh)},
                            {"__objNextRefresh", c::bind(nextRefresh)}});
}

} // namespace diorama::opensnes
