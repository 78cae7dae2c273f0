#include "core/base/words.h"
#include "core/c/vm/step_meter.h"
#include "plugins/papermario/checkout/play.h"
#include "plugins/papermario/evt/state.h"

#include <algorithm>

namespace diorama::papermario {
namespace {

/// For all the scripts of one frame. The console manages a small part of this.
constexpr std::int32_t commandsInFrame = 1'000'000;

void collectLabels(Host& host, Evt& script) {
    script.labelIndices.fill(-1);
    script.labelPositions.fill(0);
    const auto* global = host.build.program().globalAt(script.ptrFirstLine);
    std::size_t count = 0;
    for (auto command = commandAt(host, script.ptrFirstLine); command.op != Op::End;
         command = commandAt(host, command.next)) {
        if (global && command.next >= global->address + global->size) {
            // One of the game's own has none, and relies on the script after it.
            if (host.build.arrival)
                return;
            host.blame = command.start;
            host.fail("the script '{}' has no End", global->name);
        }
        if (command.op != Op::Label)
            continue;
        if (count + 1 == script.labelIndices.size()) {
            host.blame = command.start;
            host.fail("the game hangs here: a script can have at most {} labels", count);
        }
        script.labelIndices[count] = host.memory.peek<std::int8_t>(command.arguments);
        script.labelPositions[count++] = command.next;
    }
}

void addTurn(Host& host, const Evt& script) {
    auto& state = scriptState(host);
    if (state.turnCount == state.turns.size())
        host.fail("the game hangs here: scripts keep starting each other, and none waits");
    state.turns[state.turnCount++] = {static_cast<std::int32_t>(&script - host.ram.scripts.data()),
                                      script.id};
}

/// A child is always the younger, which keeps stray pointers from making a ring.
bool isChild(const Evt& script, GuestPtr<Evt> link, Host& host, const Evt& parent) {
    return script.stateFlags && script.id > parent.id && link == host.pointerTo(parent);
}

/// Resuming a script pauses its child threads: the game's own slip.
void pauseFamily(Host& host, Evt& script, std::uint8_t group, bool paused) {
    c::StepMeter::count(maxScripts);
    for (auto& other : host.ram.scripts)
        if (isChild(other, other.blockingParent, host, script))
            pauseFamily(host, other, group, paused);
        else if (isChild(other, other.parentScript, host, script))
            pauseFamily(host, other, group, true);
    if (script.groupFlags & group)
        script.stateFlags =
            paused ? script.stateFlags | evt_flag::paused : script.stateFlags & ~evt_flag::paused;
}

} // namespace

Command commandAt(Host& host, Address address) {
    c::StepMeter::count(2);
    const auto [op, count] = host.memory.peek<std::array<std::uint32_t, 2>>(address);
    if (op == 0 || op > static_cast<std::uint32_t>(Op::Hang) || count > 255)
        host.fail("this leads to something that is not a command of a script: opcode {}, with {}",
                  static_cast<std::int32_t>(op), counted(static_cast<std::int32_t>(count), "argument"));
    return {static_cast<Op>(op), address, address + 8, address + 8 + 4 * count};
}

void restartScript(Host& host, Evt& script, Address code) {
    script.ptrFirstLine = script.ptrCurLine = script.ptrNextLine = code;
    script.curOpcode = 0;
    script.loopDepth = script.switchDepth = -1;
    script.frameCounter = 0;
    script.timeScale = 1;
    collectLabels(host, script);
}

Evt& startScript(Host& host, Address code, std::uint8_t priority, std::uint8_t group, std::uint8_t flags) {
    const auto free = std::ranges::find(host.ram.scripts, 0, &Evt::stateFlags);
    if (free == host.ram.scripts.end())
        host.fail("the game hangs here: all {} scripts are in use", maxScripts);
    auto& state = scriptState(host);
    auto& script = *free = {
        .priority = priority, .groupFlags = group, .id = ++state.lastId, .enemy = {~0U}, .owner = -1};
    restartScript(host, script, code);
    script.stateFlags = flags | evt_flag::active;
    if (state.isUpdating && flags & evt_flag::runImmediately)
        addTurn(host, script);
    return script;
}

Evt& startFrom(Host& host, const Evt& parent, Address code, std::uint8_t priority, std::uint8_t flags) {
    // A parent that has killed itself may lose its slot to the child.
    const auto source = parent;
    auto& script = startScript(host, code, priority, source.groupFlags, flags);
    script.varTable = source.varTable;
    script.varFlags = source.varFlags;
    script.enemy = source.enemy;
    script.owner = source.owner;
    script.array = source.array;
    script.flagArray = source.flagArray;
    return script;
}

Evt* findScript(Host& host, std::int32_t id) {
    for (auto& script : host.ram.scripts)
        if (script.id == id && script.stateFlags)
            return &script;
    return nullptr;
}

void killScript(Host& host, Evt& script) {
    if (!script.stateFlags)
        return;
    for (auto& other : host.ram.scripts)
        if (isChild(other, other.blockingParent, host, script) ||
            isChild(other, other.parentScript, host, script))
            killScript(host, other);
    if (script.blockingParent) {
        auto& parent = host.at(script.blockingParent);
        parent.childScript = {};
        parent.stateFlags &= ~evt_flag::blockedByChild;
        parent.varTable = script.varTable;
        parent.varFlags = script.varFlags;
    }
    if (script.userData)
        host.machine.heap().release(std::exchange(script.userData, 0));
    script.stateFlags = 0;
}

void killScript(Host& host, std::int32_t id) {
    if (auto* script = findScript(host, id))
        killScript(host, *script);
}

void pauseScript(Host& host, std::int32_t id, bool paused, std::uint8_t group) {
    if (auto* script = findScript(host, id))
        pauseFamily(host, *script, group, paused);
}

void pauseGroup(Host& host, std::uint8_t group, bool paused, const Evt* except) {
    for (auto& script : host.ram.scripts)
        if (script.stateFlags && &script != except)
            pauseFamily(host, script, group, paused);
}

void updateScripts(Host& host) {
    auto& state = scriptState(host);
    auto& scripts = host.ram.scripts;
    state.turnCount = 0;
    for (const auto& script : scripts)
        if (script.stateFlags)
            addTurn(host, script);
    // Not a stable sort, and scripts of one priority depend on the order that it leaves.
    for (auto first = state.turns.begin(), end = first + state.turnCount; first != end; ++first)
        for (auto later = first + 1; later != end; ++later)
            if (scripts[first->slot].priority > scripts[later->slot].priority)
                std::swap(*first, *later);

    state.isUpdating = true;
    auto budget = commandsInFrame;
    for (std::uint32_t turn = 0; turn < state.turnCount; ++turn) {
        const auto [slot, id] = state.turns[turn];
        auto& script = scripts[slot];
        if (script.id != id || !script.stateFlags ||
            script.stateFlags & (evt_flag::suspended | evt_flag::blockedByChild | evt_flag::paused))
            continue;
        for (script.frameCounter += script.timeScale; script.frameCounter >= 1 && script.stateFlags;) {
            script.frameCounter -= 1;
            host.runningEnemy = script.enemy;
            const auto status = (host.build.arrival ? stepPastSlips : stepScript)(host, script, budget);
            if (status < Status::Block)
                state.turnCount = 0;
            if (status == Status::Finish || status < Status::Block)
                break;
        }
    }
    state.isUpdating = false;
}

} // namespace diorama::papermario
