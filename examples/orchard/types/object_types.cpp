#include "examples/orchard/types/object_types.h"

#include "core/base/words.h"
#include "core/c/debug/fields.h"
#include "core/c/preprocess/blank_out.h"
#include "core/c/syntax/type.h"
#include "core/c/vm/machine.h"
#include "examples/orchard/files/console.h"

namespace diorama::orchard {
namespace {

/// As `Type` in orchard.h.
struct GuestType {
    std::int32_t width, height;
    c::Address update, touch;
    std::uint32_t colour;
    std::array<std::uint8_t, spriteSide> picture;
};

Sprite spriteOf(const GuestType& type) {
    Image image{spriteSide, spriteSide};
    for (const auto row : type.picture)
        for (int bit = spriteSide; bit-- > 0;)
            image.pixels.push_back((row >> bit & 1) != 0 ? 0xFF000000 | type.colour : 0);
    return {
        .image = std::make_shared<const Image>(std::move(image)), .width = spriteSide, .height = spriteSide};
}

Dimension dimensionAt(const char* name, c::Address field, const c::Machine& machine,
                      const FileReader& files) {
    const double value = machine.memory().peek<std::int32_t>(field);
    Dimension dimension{.name = name, .value = value, .minimum = 1, .maximum = screenHeight};
    const auto source = machine.memory().originAt(field, c::Storage::Int32);
    if (source.kind == c::Origin::Kind::Literal) {
        const auto& literal = machine.program().literals[source.literal - 1];
        const auto written = files.read(source.span.file)->substr(source.span.offset, source.span.length);
        dimension.origin = originIfUnchanged(machine.program(), literal, written, value);
    }
    return dimension;
}

Shape hitboxOf(c::Address type, const c::Machine& machine, const FileReader& files) {
    const auto width = dimensionAt("width", type + offsetof(GuestType, width), machine, files);
    const auto height = dimensionAt("height", type + offsetof(GuestType, height), machine, files);
    return {
        .name = "Hitbox",
        .bounds = {{}, {width.value, height.value, 0}},
        .dimensions = {width, height},
        .handles = {{.axis = 0, .changes = {{.dimension = 0}}}, {.axis = 1, .changes = {{.dimension = 1}}}}};
}

} // namespace

std::vector<Kind> findKinds(const c::Program& program, const FileReader& files) {
    Arena arena;
    const c::Machine machine(program, arena, c::Machine::create(program, arena, {.trackOrigins = true}));
    std::vector<Kind> kinds;
    for (const auto& global : program.globals) {
        if (!global.type || !global.type->record || global.type->record->tag != "Type" ||
            global.size != sizeof(GuestType))
            continue;
        const auto type = machine.memory().peek<GuestType>(global.address);
        kinds.push_back({{.key = global.name,
                          .title = capitalised(global.name),
                          .help = c::commentAbove(*files.read(global.span.file), global.span.offset),
                          .span = global.span,
                          .fields = {{"name", global.name, global.span}},
                          .look = {{hitboxOf(global.address, machine, files)}, {spriteOf(type)}}},
                         type.update,
                         type.touch});
    }
    return kinds;
}

} // namespace diorama::orchard
