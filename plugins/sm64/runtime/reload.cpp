#include "plugins/sm64/runtime/reload.h"

#include "core/c/syntax/type.h"
#include "core/c/vm/reload.h"
#include "plugins/sm64/runtime/opcodes.h"
#include "plugins/sm64/runtime/sizes.h"

#include <algorithm>
#include <unordered_map>

namespace diorama::sm64 {
namespace {

std::string bytesOf(const c::Global& global) {
    auto bytes = global.initial;
    bytes.resize(global.size);
    return bytes;
}

std::string scriptWithoutSizes(const c::Global& script) {
    auto bytes = bytesOf(script);
    for (std::size_t at = 0; at + 4 <= bytes.size();) {
        const auto opcode = static_cast<Opcode>(bytes[at + 3]);
        const auto end = std::min<std::size_t>(at + std::size_t{4} * wordsIn(opcode), bytes.size());
        if (opcode == Opcode::SetHitbox || opcode == Opcode::SetHurtbox ||
            opcode == Opcode::SetHitboxWithOffset)
            std::fill_n(bytes.data() + at + 4, end - at - 4, '\0');
        at = end;
    }
    return bytes;
}

bool holdsHitboxes(const c::Type* type) {
    while (type && type->is(c::TypeKind::Array))
        type = type->base;
    return type && type->record && type->record->tag == "ObjectHitbox";
}

/// What `obj_set_hitbox` reads only once.
std::string hitboxesWithoutSizes(const c::Global& hitboxes) {
    auto bytes = bytesOf(hitboxes);
    for (std::size_t at = 0; at < bytes.size(); ++at) {
        const auto member = at % sizeof(ObjectHitbox);
        if (member == offsetof(ObjectHitbox, downOffset) || member >= offsetof(ObjectHitbox, radius))
            bytes[at] = 0;
    }
    return bytes;
}

/// The scripts whose sizes changed, by index in the running program. Empty if any other change to a script or
/// a table needs a replay.
std::optional<std::map<std::size_t, const c::Global*>> findResizedScripts(const Build& running,
                                                                          const Build& next) {
    std::unordered_map<std::string_view, const c::Global*> byKey;
    for (const auto& global : next.program().globals)
        byKey.emplace(global.key, &global);
    std::map<std::size_t, const c::Global*> resized;
    const auto& globals = running.program().globals;
    for (std::size_t index = 0; index < globals.size(); ++index) {
        const auto& old = globals[index];
        const auto found = byKey.find(old.key);
        const auto* now = found == byKey.end() ? nullptr : found->second;
        if (now && now->initial == old.initial)
            continue;
        if (running.scripts.at(old.address)) {
            if (!now || scriptWithoutSizes(old) != scriptWithoutSizes(*now))
                return std::nullopt;
            resized[index] = now;
        } else if (running.compiled.arrayAt(old.address) ||
                   (holdsHitboxes(old.type) && now &&
                    hitboxesWithoutSizes(old) != hitboxesWithoutSizes(*now))) {
            return std::nullopt;
        }
    }
    return resized;
}

std::size_t levelScriptCount(const Build& build) {
    return std::ranges::count(build.compiled.arrays, ArrayKind::LevelScript,
                              [](const LinkedArray& array) { return array.source->kind; });
}

} // namespace

bool moveWorld(const Build& running, const Build& next, Arena& arena) {
    if (running.settings != next.settings || running.blocks != next.blocks ||
        levelScriptCount(running) != levelScriptCount(next))
        return false;
    const auto resized = findResizedScripts(running, next);
    if (!resized)
        return false;
    // The C engine would refuse the new operands, so it is shown a program that had them all along.
    auto excused = running.program();
    for (const auto& [index, script] : *resized)
        excused.globals[index].initial = script->initial;
    auto& world = arena.at<World>(0);
    if (c::reload(excused, next.program(), arena, world.machine).replayNeeded)
        return false;

    c::Memory memory(next.program(), arena, world.machine);
    for (const auto& [index, script] : *resized)
        memory.initialise(*script);
    refreshSizes(world, memory);
    return true;
}

} // namespace diorama::sm64
