#include "plugins/sm64/runtime/sizes.h"

#include "plugins/sm64/runtime/flags.h"
#include "plugins/sm64/runtime/pool.h"

namespace diorama::sm64 {

int numberAt(const c::MemoryView& memory, const SizeSource& source) {
    return source.isByte ? memory.peek<std::uint8_t>(source.address)
                         : memory.peek<std::int16_t>(source.address);
}

void setSize(World& world, c::Memory& memory, GuestPtr<Object> object, Size size, SizeSource source) {
    source.value = source.factor * static_cast<float>(numberAt(memory, source));
    const auto field = addressOf(object, size);
    // Leaves the field with no origin, so any later store by C shows.
    if (memory.tracksOrigins())
        memory.clear(field.address, sizeof(float));
    memory.edit(field) = source.value;
    if (const auto slot = slotAt(object); slot != noSlot)
        world.pool.slots[slot].sizes[static_cast<std::size_t>(size)] = source;
}

const SizeSource* sourceOf(const World& world, const c::MemoryView& memory, Slot slot, Size size) {
    const auto& source = world.pool.slots[slot].sizes[static_cast<std::size_t>(size)];
    const auto field = addressOf(objectPool + slot, size);
    const bool holds = source.address != 0 && memory.view(field) == source.value &&
                       memory.originAt(field.address, c::Storage::Float32).kind == c::Origin::Kind::Unset;
    return holds ? &source : nullptr;
}

void refreshSizes(World& world, c::Memory& memory) {
    for (const auto slot : liveSlots(world)) {
        for (std::size_t index = 0; index < sizeCount; ++index) {
            const auto size = static_cast<Size>(index);
            const auto* source = sourceOf(world, memory, slot, size);
            if (source && source->isLasting)
                setSize(world, memory, objectPool + slot, size, *source);
        }
    }
}

void setHitbox(Host& host, Object& object, GuestPtr<ObjectHitbox> hitbox) {
    const auto values = host.memory.peek<ObjectHitbox>(hitbox.address);
    if (!(object.oFlags & bits::hitboxWasSet)) {
        object.oFlags |= bits::hitboxWasSet;
        object.oInteractType = values.interactType;
        object.oDamageOrCoinValue = values.damageOrCoinValue; // NOLINT(bugprone-signed-char-misuse)
        object.oHealth = values.health;                       // NOLINT(bugprone-signed-char-misuse)
        object.oNumLootCoins = values.numLootCoins;           // NOLINT(bugprone-signed-char-misuse)
        host.current().oIntangibleTimer = 0;
    }
    const auto& map = host.program.memory;
    const bool isLasting = hitbox.address < map.heapStart() || hitbox.address >= map.romStart();
    if (!isLasting)
        host.memory.consume(hitbox.address, sizeof(ObjectHitbox));
    const auto take = [&](Size size, std::uint32_t member, int axis) {
        setSize(host.world, host.memory, host.pointerTo(object), size,
                {.address = hitbox.address + member,
                 .isByte = size == Size::DownOffset,
                 .isLasting = isLasting,
                 .factor = object.header.gfx.scale[axis]});
    };
    take(Size::HitboxRadius, offsetof(ObjectHitbox, radius), 0);
    take(Size::HitboxHeight, offsetof(ObjectHitbox, height), 1);
    take(Size::HurtboxRadius, offsetof(ObjectHitbox, hurtboxRadius), 0);
    take(Size::HurtboxHeight, offsetof(ObjectHitbox, hurtboxHeight), 1);
    take(Size::DownOffset, offsetof(ObjectHitbox, downOffset), 1);
}

} // namespace diorama::sm64
