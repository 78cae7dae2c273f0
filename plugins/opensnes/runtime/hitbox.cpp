#include "plugins/opensnes/runtime/hitbox.h"

#include "core/c/debug/fields.h"
#include "core/level/number_text.h"

namespace diorama::opensnes {
namespace {

enum Part : std::uint8_t { OffsetX, OffsetY, Width, Height };

/// Whether the field holds the written number (1), its negative (-1), or something that a cast changed (0).
double factorOf(std::string_view written, Word field) {
    const auto number = readNumberText(written);
    if (!number || *number < INT16_MIN || *number > UINT16_MAX)
        return 0;
    const int whole = static_cast<int>(*number);
    return word(whole) == field ? 1 : word(-whole) == field ? -1 : 0;
}

Origin literalOrigin(const Build& build, const c::Literal& literal, Word field) {
    const auto& span = literal.spelling;
    const auto text = build.textOf(span.file);
    const auto factor =
        span.end() <= text.size() ? factorOf(text.substr(span.offset, span.length), field) : 0;
    if (factor == 0)
        return {Origin::Kind::Computed, literal.site};
    return draggableOrigin(*build.program, literal, factor);
}

Origin originOf(const Build& build, const c::MemoryView& memory, c::Address field, Span init) {
    const auto origin = memory.originAt(field, c::Storage::Int16);
    switch (origin.kind) {
    case c::Origin::Kind::Literal:
        return literalOrigin(build, build.program->literals[origin.literal - 1], memory.peek<Word>(field));
    case c::Origin::Kind::Unset: return memory.tracksOrigins() ? Origin{Origin::Kind::Unset, init} : Origin{};
    default: return {Origin::Kind::Computed, origin.span};
    }
}

} // namespace

Shape hitboxOf(const Build& build, const World& world, const c::MemoryView& memory, Slot slot) {
    const auto record = recordOf(world, slot);
    const auto* init = build.functionAt(world.types[world.pool.slots[slot].list].init);
    const auto dimension = [&](const char* name, std::uint32_t offset, double minimum) {
        const auto field = record.address + offset;
        return Dimension{.name = name,
                         .value = static_cast<double>(memory.peek<std::int16_t>(field)),
                         .minimum = minimum,
                         .maximum = INT16_MAX,
                         .origin = originOf(build, memory, field, init ? init->span : Span())};
    };
    Shape box{.name = "Hitbox",
              .dimensions = {dimension("xofs", offsetof(Record, xofs), INT16_MIN),
                             dimension("yofs", offsetof(Record, yofs), INT16_MIN),
                             dimension("width", offsetof(Record, width), 1),
                             dimension("height", offsetof(Record, height), 1)},
              .handles = {{0, false, {{OffsetX, 1}, {Width, -1}}},
                          {0, true, {{Width, 1}}},
                          {1, false, {{OffsetY, 1}, {Height, -1}}},
                          {1, true, {{Height, 1}}}}};
    const auto& parts = box.dimensions;
    box.bounds.low = {parts[OffsetX].value, parts[OffsetY].value, 0};
    box.bounds.high = box.bounds.low + Vec3(parts[Width].value, parts[Height].value, 0);
    return box;
}

} // namespace diorama::opensnes
