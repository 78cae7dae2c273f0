#include "plugins/srb2/types/object_types.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/base/text_file.h"
#include "core/level/number_text.h"
#include "plugins/srb2/art/markers.h"
#include "plugins/srb2/definitions/formula.h"
#include "plugins/srb2/definitions/stock_table.h"
#include "plugins/srb2/runtime/spawn_pose.h"
#include "plugins/srb2/runtime/stock.h"
#include "plugins/srb2/types/attributes.h"

#include <algorithm>

namespace diorama::srb2 {
namespace {

constexpr std::int32_t lastStart = 35;
constexpr std::int32_t slopeVertex = 750;

struct Label {
    std::string title;
    std::string category;
};

const std::map<std::int32_t, Label>& stockLabels() {
    static const auto labels = [] {
        std::map<std::int32_t, Label> made;
        for (const auto& row : stockTable("things"))
            made[numberIn(row[0])] = {row[1].text, row[2].text};
        return made;
    }();
    return labels;
}

Span builtIn() {
    static const FileId table(":/srb2/tables/mobjinfo.csv");
    return {table};
}

/// "MT_CAVE_BAT" gives "Cave bat".
std::string titleFrom(std::string_view name) {
    name.remove_prefix(name.find('_') + 1);
    auto title = std::string(name.substr(0, 1)) + toLower(name.substr(std::min<std::size_t>(1, name.size())));
    std::ranges::replace(title, '_', ' ');
    return title;
}

Label labelOf(const Definitions& definitions, std::int32_t type, const Source* source) {
    const bool isStock = type < definitions.typeNames.stockCount();
    const auto stock = stockLabels().find(stockDefinitions().type(type).doomednum);
    auto label = stock != stockLabels().end() ? stock->second
                                              : Label{titleFrom(nameOf(definitions, {EntryKind::Type, type})),
                                                      isStock ? "Other" : "This add-on"};
    if (source && !source->title.empty())
        label.title = source->title;
    if (source && !source->category.empty())
        label.category = source->category;
    return label;
}

/// Follows a path such as "spawnstate.nextstate.tics".
std::optional<Value> stateMember(const Definitions& definitions, std::int32_t type, std::string_view path) {
    Entry entry{EntryKind::Type, type};
    const auto parts = splitList(path, '.');
    for (const auto& part : parts) {
        const bool isLast = &part == &parts.back();
        if (isLast && (part == "name" || part == "number"))
            return part == "name" ? Value(nameOf(definitions, entry)) : Value(std::int64_t{entry.number});
        const auto key = findLuaKey(entry.kind, part);
        const auto meaning = key ? keysOf(entry.kind)[*key].meaning : Meaning::Number;
        if (!key || (!isLast && meaning != Meaning::State))
            return std::nullopt;
        const auto value = valueOf(definitions, entry, *key);
        const auto& sprite = definitions.spriteNames.name(value);
        if (isLast)
            return meaning == Meaning::Sprite   ? Value(sprite.substr(sprite.find('_') + 1))
                   : meaning == Meaning::Action ? Value(toUpper(definitions.actionNames.name(value)))
                                                : Value(std::int64_t{value});
        entry = {EntryKind::State, value};
    }
    return std::nullopt;
}

/// A literal where there is one; otherwise an override, which rewrites the value or adds it.
Origin originOf(const Definitions& definitions, std::int32_t type, std::size_t key) {
    const Entry entry{EntryKind::Type, type};
    const auto* setting = findSetting(definitions, entry, key);
    if (!setting) {
        const auto* source = findSource(definitions, entry);
        // With no script, the engine starts one, so any file of the user's unlocks the handle.
        static const FileId newScript("objects.soc");
        return {Origin::Kind::Unset,
                source ? source->span : Span{definitions.openEnd ? definitions.openEnd : newScript}};
    }
    if (const auto count = findUnitCount(setting->text))
        if (readNumberText(setting->text.substr(count->offset, count->length)) ==
            static_cast<double>(valueOf(definitions, entry, key)) / fracunit)
            return {Origin::Kind::Literal,
                    {setting->span.file, setting->span.offset + static_cast<std::uint32_t>(count->offset),
                     static_cast<std::uint32_t>(count->length)}};
    return {Origin::Kind::Unset, setting->span};
}

ObjectType describeType(const Reading& reading, std::int32_t number, AttributeMaker& attributes) {
    const auto& definitions = *reading.definitions;
    const Entry entry{EntryKind::Type, number};
    const auto* source = findSource(definitions, entry);
    const auto name = nameOf(definitions, entry);
    auto label = labelOf(definitions, number, source);
    ObjectType type{.key = typeKey(definitions, number),
                    .title = std::move(label.title),
                    .category = std::move(label.category),
                    .span = source ? source->span : builtIn(),
                    .attributes = attributes.attributesOf(number)};
    type.placeable = parseInteger(type.key).has_value();
    type.help =
        type.placeable ? fmt::format("{}, Thing {}", name, type.key) : name + ", which no Thing places";
    type.fields.reserve(keysOf(entry.kind).size() + 2);
    type.fields.push_back({"name", name, source ? source->span : Span()});
    type.fields.push_back({"number", std::int64_t{number}});
    for (std::size_t key = 0; const auto& own : keysOf(entry.kind)) {
        const auto value = valueOf(definitions, entry, key++);
        const auto* state =
            own.meaning == Meaning::State ? findSource(definitions, {EntryKind::State, value}) : nullptr;
        type.fields.push_back({std::string(own.lua), std::int64_t{value}, state ? state->span : Span()});
    }
    type.member = [all = reading.definitions, number](std::string_view path) {
        return stateMember(*all, number, path);
    };
    type.look.shapes.push_back(collisionBox(definitions, number));
    if (auto picture = billboardOf(*reading.art, definitions, appearanceOf(definitions, number)))
        type.look.billboards.push_back(std::move(*picture));
    return type;
}

std::vector<FieldSchema> argumentsOf(std::int32_t thingNumber) {
    std::vector<FieldSchema> meanings;
    const auto add = [&](const char* name, const char* label) {
        const bool isText = std::string_view(name).starts_with("string");
        meanings.push_back({.name = name,
                            .kind = isText ? FieldKind::Text : FieldKind::Integer,
                            .fallback = isText ? Value(std::string()) : Value(std::int64_t{0}),
                            .label = label});
    };
    if (thingNumber == 610 || thingNumber == 611) {
        add("arg0", "items");
        add("arg1", thingNumber == 610 ? "step along" : "radius");
        add("stringarg0", "types");
    }
    if (thingNumber == 610)
        add("arg2", "step up");
    if (thingNumber == hoopThing)
        add("arg0", "radius");
    return meanings;
}

ObjectType describeSpecial(const Reading& reading, std::int32_t number, const Label& label) {
    const auto& definitions = *reading.definitions;
    ObjectType type{.key = std::to_string(number),
                    .title = label.title,
                    .category = label.category,
                    .help = fmt::format("Thing {}", number),
                    .span = builtIn(),
                    .fieldMeanings = argumentsOf(number)};
    for (const auto& item : patternItems(definitions, reading.map->format, {.type = number}))
        type.look.parts.push_back({typeKey(definitions, item.type),
                                   {toUnits(item.offset.x), toUnits(item.offset.y), toUnits(item.offset.z)}});
    if (number <= lastStart) {
        auto& box = type.look.shapes.emplace_back(collisionBox(definitions, mt::player));
        type.look.billboards = {
            *billboardOf(*reading.art, definitions, appearanceOf(definitions, mt::player))};
        box.handles.clear();
        box.dimensions.clear();
    }
    return type;
}

} // namespace

bool isSpecialThing(std::int32_t thingNumber) {
    return (thingNumber >= 0 && thingNumber <= lastStart) || thingNumber == slopeVertex ||
           isPattern(thingNumber);
}

std::string typeKey(const Definitions& definitions, std::int32_t type) {
    const auto number = definitions.type(type).doomednum;
    if (definitions.typeOfThing(number) == type && !isSpecialThing(number))
        return std::to_string(number);
    const auto& name = definitions.typeNames.name(type);
    return definitions.typeNames.find(name) == type ? name : fmt::format("#{}", type);
}

std::optional<std::int32_t> typeWithKey(const Definitions& definitions, std::string_view key) {
    if (const auto number = parseInteger(key); number && !isSpecialThing(static_cast<std::int32_t>(*number)))
        return definitions.typeOfThing(static_cast<std::int32_t>(*number));
    if (const auto slot = key.starts_with('#') ? parseInteger(key.substr(1)) : std::nullopt;
        slot && *slot >= 0 && *slot < std::ssize(definitions.types))
        return static_cast<std::int32_t>(*slot);
    return definitions.typeNames.find(key);
}

std::vector<ObjectType> objectTypes(const Reading& reading) {
    const auto& definitions = *reading.definitions;
    AttributeMaker attributes(definitions);
    std::vector<ObjectType> types;
    for (std::int32_t number = 0; number < std::ssize(definitions.types); ++number)
        if (number < definitions.typeNames.size() || definitions.typeSources.contains(number))
            types.push_back(describeType(reading, number, attributes));
    auto labels = stockLabels();
    for (const auto& pattern : patterns())
        labels.emplace(pattern.thingNumber, Label{std::string(pattern.title), labels.at(hoopThing).category});
    for (const auto& [number, label] : labels)
        if (isSpecialThing(number))
            types.push_back(describeSpecial(reading, number, label));
    std::map<std::string, int> uses;
    for (const auto& type : types)
        ++uses[type.title];
    for (auto& type : types)
        if (uses[type.title] > 1)
            type.title += fmt::format(" ({})", type.key);
    return types;
}

Shape collisionBox(const Definitions& definitions, std::int32_t type, double scale) {
    Shape box{.name = "collision box"};
    for (const auto* name : {"radius", "height"}) {
        const auto key = *findLuaKey(EntryKind::Type, name);
        box.dimensions.push_back(
            {.name = name,
             .value = static_cast<double>(valueOf(definitions, {EntryKind::Type, type}, key)) / fracunit,
             .minimum = 1,
             .maximum = 32767,
             .origin = originOf(definitions, type, key)});
    }
    const double radius = box.dimensions[0].value * scale;
    box.bounds = {{-radius, -radius, 0}, {radius, radius, box.dimensions[1].value * scale}};
    if (scale <= 0)
        return box;
    for (const int axis : {0, 1})
        for (const bool high : {true, false})
            box.handles.push_back({axis, high, {{0, (high ? 1 : -1) / scale}}});
    box.handles.push_back({2, true, {{1, 1 / scale}}});
    return box;
}

} // namespace diorama::srb2
