#include "plugins/sm64/files/placements.h"

#include "core/level/values.h"
#include "plugins/sm64/files/warps.h"

#include <algorithm>
#include <cmath>

namespace diorama::sm64 {
namespace {

constexpr double lowest = -32768;
constexpr double highest = 32767;

/// Many models share a number, so the names that this level uses come first.
std::vector<NamedValue> modelNames(const Layout& layout) {
    std::vector<NamedValue> names;
    std::set<std::string> known;
    const auto add = [&](const NamedValue& model) {
        if (model.name.starts_with("MODEL_") && known.insert(model.name).second)
            names.push_back(model);
    };
    add({"MODEL_NONE", 0});
    for (const auto* array : layout.arrays)
        for (const auto& command : array->commands)
            if (command.name.starts_with("LOAD_MODEL_FROM_") || command.name.starts_with("OBJECT")) {
                const auto& model = command.arguments[0];
                if (model.value)
                    add({model.alias.empty() ? model.name : model.alias, *model.value});
            }
    std::ranges::for_each(layout.facts->constantsFrom("MODEL_"), add);
    return names;
}

FieldSchema half(std::string name, std::string unit, std::string help, Value fallback = {}) {
    return {std::move(name), FieldKind::Integer, lowest, highest,
            std::move(unit), std::move(help),    {},     std::move(fallback)};
}

FieldSchema byte(std::string_view name, std::string help, Value fallback = std::int64_t{0}) {
    return {
        .name = std::string(name), .maximum = 255, .help = std::move(help), .fallback = std::move(fallback)};
}

FieldSchema choice(FieldSchema schema, std::vector<NamedValue> names) {
    schema.kind = FieldKind::Choice;
    schema.names = std::move(names);
    return schema;
}

FieldSchema farEdge(std::string name, int axis) {
    auto schema = half(std::move(name), "units", "The far edge of a water box.");
    schema.travelsAlong = axis;
    schema.initialOffset = 1000;
    return schema;
}

class Reader {
public:
    Reader(const Entry& entry, const Layout& layout, bool isHacker, Diagnostics& diagnostics)
        : entry_(entry), layout_(layout), isHacker_(isHacker), diagnostics_(diagnostics),
          placement_{.id = entry.id, .span = entry.command->span} {}

    Placement read() {
        readType();
        for (int axis = 0; axis < 3; ++axis)
            placement_.position[axis] = addHalf(axisFields[axis]);
        placement_.presence = {entry_.areas == 0 ? ~0U : entry_.areas, everyAct};
        switch (entry_.kind) {
        case EntryKind::Object: readObject(); break;
        case EntryKind::Macro: readMacroObject(); break;
        case EntryKind::Special: readSpecialObject(); break;
        case EntryKind::Water: readWater(); break;
        case EntryKind::Start: placement_.rotation.y = addHalf("angleY"); break;
        }
        if (const auto* area = layout_.areaOf(entry_); area || entry_.kind == EntryKind::Start)
            add("area", area ? area->number : written("area"));
        if (entry_.kind == EntryKind::Macro || entry_.kind == EntryKind::Special)
            placement_.fields.push_back({"preset", presetName(), spanOf("preset")});
        if (const auto* warp = warpOf(entry_, layout_)) {
            for (std::size_t at = 0; at < warpFields.size(); ++at) {
                const auto& argument = warp->arguments[at + 1];
                placement_.fields.push_back(
                    {std::string(warpFields[at]), argument.value.value_or(0) & 0xFF, argument.span});
            }
        } else if (isWarp(placement_)) {
            placement_.fields.push_back({std::string(warpFields[2])});
        }
        return std::move(placement_);
    }

private:
    Span spanOf(std::string_view field) const {
        const auto* argument = argumentFor(entry_, field);
        return argument ? argument->span : Span();
    }

    std::int64_t written(std::string_view field) {
        const auto* argument = argumentFor(entry_, field);
        if (argument && !argument->value) {
            auto& warning = diagnostics_.warning(
                argument->span, "the value of {} is shown as 0, because {}", field,
                argument->name.empty() ? "it cannot be worked out"
                                       : fmt::format("'{}' is not a known constant", argument->name));
            warning.placement = entry_.id;
            warning.field = field;
        }
        return argument ? argument->value.value_or(0) : 0;
    }

    void add(std::string_view field, std::int64_t value) {
        placement_.fields.push_back({std::string(field), value, spanOf(field)});
    }

    std::int16_t addHalf(std::string_view field) {
        const auto value = static_cast<std::int16_t>(written(field));
        add(field, value);
        return value;
    }

    void addParameter(std::uint32_t parameter) {
        add("bhvParam", parameter);
        for (int shift = 32; const auto field : byteFields)
            placement_.fields.push_back(
                {std::string(field), std::int64_t{parameter >> (shift -= 8) & 0xFF}, spanOf("bhvParam")});
    }

    std::string presetName() const {
        const auto& name = entry_.command->arguments[0].name;
        const auto* preset = entry_.preset;
        return name.empty() && preset ? preset->name : name;
    }

    void readType() {
        auto& type = placement_.type;
        const auto* preset = entry_.preset;
        if (const auto* argument = argumentFor(entry_, typeField))
            type = argument->name.empty() ? fmt::format("0x{:08X}", argument->value.value_or(0))
                                          : argument->name;
        else if (argumentFor(entry_, "preset"))
            type = preset && !preset->behavior.empty() ? preset->behavior : presetName();
        else
            type = entry_.kind == EntryKind::Start ? startType : waterType;
        placement_.fields.push_back({std::string(typeField), type, spanOf(typeField)});
    }

    void readObject() {
        placement_.rotation = Vec3{addHalf("angleX"), addHalf("angleY"), addHalf("angleZ")};
        add("model", written("model") & (isHacker_ ? 0xFFFF : 0xFF));
        addParameter(static_cast<std::uint32_t>(written("bhvParam")));
        const auto acts = argumentFor(entry_, "acts") ? written("acts") & 0xFF
                          : isHacker_                 ? everyAct
                                                      : firstFiveActs;
        add("acts", acts);
        placement_.presence[1] =
            acts == firstFiveActs && !isHacker_ ? everyAct : static_cast<std::uint32_t>(acts);
    }

    void readMacroObject() {
        const int steps = addHalf("angleY") * 16 / 45;
        placement_.rotation.y = steps * 45.0 / 16;
        const auto* preset = entry_.preset;
        add("model", preset ? preset->model : 0);
        const auto parameter = static_cast<std::uint32_t>(written("bhvParam"));
        const auto low = (preset && preset->param != 0 ? preset->param : parameter) & 0xFF;
        addParameter(low << 16 | (parameter & 0xFF00));
    }

    void readSpecialObject() {
        if (argumentFor(entry_, "angleY")) {
            const auto steps = written("angleY") & 0xFF;
            placement_.rotation.y = static_cast<double>(steps % 64 == 63 ? steps + 1 : steps) * 360 / 256;
            add("angleY", std::lround(placement_.rotation.y));
        }
        const auto* preset = entry_.preset;
        add("model", preset ? preset->model : 0);
        if (argumentFor(entry_, "bhvParam"))
            addParameter(static_cast<std::uint32_t>(written("bhvParam") & 0xFF) << 16);
    }

    void readWater() {
        Shape shape{.name = "water", .role = ShapeRole::Area};
        for (const auto& [field, axis] : {std::pair{"x2", 0}, {"z2", 2}}) {
            const double edge = addHalf(field);
            shape.bounds.high[axis] = std::max(edge - placement_.position[axis], 0.0);
            shape.handles.push_back({axis, true, {{shape.dimensions.size()}}});
            shape.dimensions.push_back(
                {field, edge, placement_.position[axis], highest, 1, {Origin::Kind::Field, spanOf(field)}});
        }
        placement_.shapes.push_back(std::move(shape));
    }

    const Entry& entry_;
    const Layout& layout_;
    bool isHacker_;
    Diagnostics& diagnostics_;
    Placement placement_;
};

} // namespace

const std::vector<std::string_view>& argumentFields(EntryKind kind) {
    static const std::map<EntryKind, std::vector<std::string_view>> fields{
        {EntryKind::Object,
         {"model", "x", "y", "z", "angleX", "angleY", "angleZ", "bhvParam", "type", "acts"}},
        {EntryKind::Macro, {"preset", "angleY", "x", "y", "z", "bhvParam"}},
        {EntryKind::Special, {"preset", "x", "y", "z", "angleY", "bhvParam"}},
        {EntryKind::Water, {"id", "x", "z", "x2", "z2", "y"}},
        {EntryKind::Start, {"area", "angleY", "x", "y", "z"}}};
    return fields.at(kind);
}

const Argument* argumentFor(const Entry& entry, std::string_view field) {
    const auto& fields = argumentFields(entry.kind);
    const auto index = static_cast<std::size_t>(std::ranges::find(fields, field) - fields.begin());
    return index < entry.command->arguments.size() ? &entry.command->arguments[index] : nullptr;
}

const Command* warpOf(const Entry& entry, const Layout& layout) {
    const auto* parameter = argumentFor(entry, "bhvParam");
    const auto* area = layout.areaOf(entry);
    const auto* preset = entry.preset;
    const auto* type = argumentFor(entry, typeField);
    if (!parameter || !parameter->value || !area || (!type && !preset))
        return nullptr;
    if ((type ? type->name : preset->behavior).find("Warp") == std::string::npos)
        return nullptr;
    const auto node = *parameter->value >> (type ? 16 : 0) & 0xFF;
    const auto found = std::ranges::find_if(area->warps, [&](const Command* warp) {
        return warp->name == "WARP_NODE" && warp->arguments[0].value == node;
    });
    return found == area->warps.end() ? nullptr : *found;
}

std::vector<FieldSchema> schemaOf(const Layout& layout, bool isHacker) {
    const Value zero = std::int64_t{0};
    auto model = choice(byte("model", "The level script must load it."), modelNames(layout));
    model.maximum = isHacker ? 0xFFFF : 0xFF;
    FieldSchema acts = byte(
        "acts",
        isHacker ? "The acts that it appears in."
                 : "The acts that it appears in. With exactly the first five, it appears in the sixth too.",
        std::int64_t{isHacker ? everyAct : firstFiveActs});
    acts.kind = FieldKind::Flags;
    if (!isHacker)
        acts.readAs[firstFiveActs] = everyAct;
    for (int act = 0; act < 6; ++act)
        acts.names.push_back({fmt::format("ACT_{}", act + 1), 1 << act});
    auto node = byte(warpFields[2], "The node that its WARP_NODE leads to.", {});
    node.isLink = true;
    auto levels = layout.facts->constantsFrom("LEVEL_");
    std::erase_if(levels, [](const NamedValue& level) {
        return level.value > 255 || level.name.starts_with("LEVEL_CMD_") ||
               level.name.starts_with("LEVEL_SCRIPT_");
    });
    return {
        {.name = std::string(typeField), .kind = FieldKind::Type, .help = "The behaviour script."},
        half("x", "units", "From the middle of the area; Mario is 160 tall."),
        half("y", "units", "Up."),
        half("z", "units", "From the middle of the area; a yaw of 0 faces this way."),
        half("angleX", "°", "Pitch.", zero),
        half("angleY", "°", "Yaw: 0 faces +z, and 90 faces +x.", zero),
        half("angleZ", "°", "Roll.", zero),
        std::move(model),
        {.name = "bhvParam",
         .maximum = 0xFFFFFFFF,
         .help = "All four bytes of oBhvParams.",
         .fallback = zero,
         .showsHex = true},
        byte(byteFields[0], "The top byte. For a star, its number."),
        byte(byteFields[1], "oBhvParams2ndByte. For a warp, its node."),
        byte(byteFields[2], "The respawn byte: with 255 the object is not created."),
        byte(byteFields[3], "The lowest byte."),
        std::move(acts),
        farEdge("x2", 0),
        farEdge("z2", 2),
        byte("area", "The area that has it.",
             std::int64_t{layout.areas.empty() ? 1 : layout.areas[layout.startArea].number}),
        {.name = "preset",
         .kind = FieldKind::Text,
         .help = "Chooses the behaviour and the model of a macro object or a special object.",
         .fallback = std::string()},
        choice(byte(warpFields[0], "The level that its WARP_NODE leads to.", {}), levels),
        byte(warpFields[1], "The area that its WARP_NODE leads to.", {}),
        std::move(node),
    };
}

Placement placementOf(const Entry& entry, const Layout& layout, bool isHacker, Diagnostics& diagnostics) {
    return Reader(entry, layout, isHacker, diagnostics).read();
}

} // namespace diorama::sm64
