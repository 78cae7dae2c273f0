#include "core/base/text.h"
#include "core/base/text_file.h"
#include "core/level/values.h"
#include "plugins/papermario/files/editing.h"
#include "plugins/papermario/types/stock.h"

#include <algorithm>
#include <cmath>

namespace diorama::papermario {
namespace {

const FieldSchema& schemaOf(std::string_view field) {
    return *std::ranges::find(placementSchema(), field, &FieldSchema::name);
}

void requireUnlocked(const Spot& spot, std::string_view field) {
    if (spot.isLocked())
        throw Refusal{fmt::format("{} is locked: {}", field, spot.reason()), spot.span};
}

/// A new point lies a little past the one before, and not at the origin.
void addPatrolPoints(RecordWriter& writer, const Part& data, std::size_t count, const Changes& changes) {
    const auto pathOf = [](std::size_t point) { return fmt::format("territory.patrol.points[{}]", point); };
    auto first = std::size_t{0};
    while (first < count && partAt(data, pathOf(first)).leaf())
        ++first;
    for (auto point = first; point < count; ++point)
        for (const auto axis : axisFields) {
            const auto path = fmt::format("{}.{}", pathOf(point), axis);
            const auto from = numberAt(data, fmt::format("{}.{}", first ? pathOf(first - 1) : "pos", axis));
            requireUnlocked(spotOf(partAt(data, path)), path);
            if (!changes.contains(path))
                writer.set(
                    data, path,
                    fmt::format("{}", std::lround(from) + (axis == "x" ? 40 * (point - first + 1.0) : 0)));
        }
}

} // namespace

Editing::Editing(const Level& edited) : level(edited), contents(contentsOf(edited)), placements_(edited) {
    for (const auto& entity : contents.entities)
        entities_.emplace(entity.id, &entity);
}

const EntityCall* Editing::findEntity(PlacementId id) const {
    const auto found = entities_.find(id);
    return found == entities_.end() ? nullptr : found->second;
}

void Editing::addOnce(Patch patch) {
    for (auto index = bySpan_.size(); index < patches.size(); ++index)
        bySpan_.emplace(patches[index].span, index);
    const auto [first, last] = bySpan_.equal_range(patch.span);
    if (std::none_of(first, last, [&](const auto& old) { return patches[old.second].text == patch.text; }))
        patches.push_back(std::move(patch));
}

void Editing::addBefore(const Part& variable, std::string_view lines) {
    const auto site = variable.file->token(variable.variable->first).site;
    const auto text = variable.file->textOf(site.file);
    addOnce(text.linesBefore(text.commentStart(site.offset), lines));
}

std::string Editing::nameFor(std::string_view symbol, std::string_view typeName, const Part& user) {
    const auto& file = *user.file;
    if (symbol.starts_with("N(") && symbol.ends_with(')'))
        symbol = symbol.substr(2, symbol.size() - 3);
    const bool isBlueprint = typeName == "EntityBlueprint";
    for (const auto& name : {std::string(symbol), file.namePrefix + std::string(symbol)}) {
        const auto part = contents.sources.find(name, &file);
        const auto declared = file.written->declared.find(name);
        const bool isStock = !part && isBlueprint && name.starts_with("Entity_") &&
                             (declared != file.written->declared.end() || stockEntities().find(name));
        if (isStock && std::ranges::none_of(file.texts, [](const auto& text) {
                return text.second->find("\"entity.h\"") != std::string::npos;
            }))
            addBefore(user, "#include \"entity.h\"\n\n");
        if (!isStock && (!part || part->variable->typeName != typeName))
            continue;
        if (part && (declared == file.written->declared.end() || declared->second > user.variable->first))
            addBefore(user, fmt::format("extern {} {};\n\n", typeName, file.spell(name)));
        return file.spell(name);
    }
    throw Refusal{
        fmt::format("the map has no {} named '{}'; `diorama-cli types` lists its types", typeName, symbol)};
}

namespace {

/// Takes the changes of position out of `changes`, if a macro gives that position.
Patches writePositionOut(const Placement& placement, Span macro, Changes& changes, const c::Type& type) {
    std::vector<std::string> numbers;
    bool moves = false;
    for (int axis = 0; macro.file && axis < 3; ++axis) {
        auto number = placement.position[axis];
        if (const auto change = changes.find(axisFields[axis]); change != changes.end()) {
            number = numberOf(change->second).value_or(0);
            changes.erase(change);
            moves = true;
        }
        if (!type.isFloating() && number != std::floor(number))
            throw Refusal{fmt::format("an entity's {} is a whole number, not {}", axisFields[axis], number)};
        numbers.push_back(spellNumber("", 0, number, type));
    }
    return moves ? Patches{{macro, joinList(numbers)}} : Patches();
}

} // namespace

Patches changeNpc(Editing& editing, const NpcRecord& npc, const Changes& asked, const Part& user) {
    RecordWriter writer;
    const auto& placement = editing.placement(npc.id);
    auto changes = asked;
    auto patches =
        writePositionOut(placement, positionMacroOf(npc), changes, *partAt(npc.data, "pos.x").type);
    for (const auto& [field, value] : changes) {
        const bool isTerritory = field == "territory";
        if (field == "battle" || field == "stage" ||
            (changes.contains("territory") && field.starts_with("territory.")))
            continue;
        if (!placement.find(field) || (memberFor(field).empty() && !isTerritory))
            throw Refusal{fmt::format("this NPC has no {} to set", field)};
        const auto path = isTerritory ? "territory" : memberFor(field);
        const auto part = partAt(npc.data, path);
        const auto spot = spotOf(part);
        requireUnlocked(spot, field);
        const auto number = numberOf(value);
        std::string text;
        if (isTerritory && number.value_or(0) != 0)
            text = spellTerritory(static_cast<Territory>(*number), changes, placement.position, npc.ai);
        else if (part.type->isPointer() && (field == "type" || !formatValue(value).empty()))
            text = "&" +
                   editing.nameFor(formatValue(value), field == "type" ? "NpcSettings" : "EvtScript", user);
        else if (number && !isTerritory)
            text = spellNumber(part.file->textOf(spot.span.file).at(spot.span), numberOf(valueOf(part)),
                               *number, *part.type, schemaOf(field));
        writer.set(npc.data, path, std::move(text));
        if (field.ends_with("numPoints") && number)
            addPatrolPoints(writer, npc.data, static_cast<std::size_t>(*number), changes);
    }
    std::ranges::move(writer.patches(), std::back_inserter(patches));
    return patches;
}

std::string spellWord(std::string_view type, const std::string& field, const Value& value,
                      std::string_view former, double formerValue) {
    const auto number = numberOf(value).value_or(0);
    if (number != std::floor(number))
        throw Refusal{fmt::format("an entity's {} is a whole number, not {}", field, formatValue(value))};
    const auto meanings = stockParameters(type);
    const auto meaning = std::ranges::find(meanings, field, &FieldSchema::name);
    return spellNumber(former, formerValue, number, {.kind = c::TypeKind::Integer},
                       meaning == meanings.end() ? schemaOf(field) : *meaning);
}

Patches changeEntity(Editing& editing, const EntityCall& entity, const Changes& asked, const Part& user) {
    const auto& placement = editing.placement(entity.id);
    auto changes = asked;
    auto patches =
        writePositionOut(placement, positionMacroOf(entity), changes, {.kind = c::TypeKind::Integer});
    const auto type = changes.contains("type") ? formatValue(changes.at("type")) : placement.type;
    constexpr std::array<std::string_view, 8> fields{"type", "x", "y", "z", "yaw", "arg0", "arg1", "arg2"};
    for (const auto& [field, value] : changes)
        if (std::ranges::find(fields, field) == fields.end())
            throw Refusal{fmt::format("an entity has no {} to set", field)};
    const auto written = std::min(EntityCall::Yaw + entity.extraCount(), fields.size());
    // The extra arguments end at the last one that has a value.
    auto kept = fields.size();
    while (kept > EntityCall::Yaw) {
        const auto change = changes.find(fields[kept - 1]);
        if (change == changes.end() ? kept <= written : change->second != Value())
            break;
        --kept;
    }
    for (std::size_t index = 0; index < std::max(kept, written); ++index) {
        const std::string field(fields[index]);
        const auto change = changes.find(field);
        const auto value = change == changes.end() ? Value() : change->second;
        if (change == changes.end() && index < written)
            continue;
        const auto spot = spotOf(entity, std::min(index + 1, written));
        requireUnlocked(spot, field);
        const auto former = entity.script->whole.file->textOf(spot.span.file).at(spot.span);
        if (index == 0) {
            patches.push_back(
                {spot.span, fmt::format("Ref({})", editing.nameFor(type, "EntityBlueprint", user))});
        } else if (index >= written) {
            patches.push_back({{spot.span.file, spot.span.end()}, ", " + spellWord(type, field, value)});
        } else if (index >= kept) {
            const auto before = spotOf(entity, index).span.end();
            patches.push_back({{spot.span.file, before, spot.span.end() - before}});
        } else {
            const auto old = numberOf(fieldValue(placement, field));
            patches.push_back({spot.span, spellWord(type, field, value, old ? former : "", old.value_or(0))});
        }
    }
    return patches;
}

std::string spellTerritory(Territory territory, const Changes& values, const Vec3& position, AiKind ai) {
    const auto arm = territoryPrefix(territory);
    const auto number = [&](const std::string& path, double usual) {
        const auto found = values.find(arm + path);
        return std::lround(found == values.end() ? usual : numberOf(found->second).value_or(usual));
    };
    const auto point = [&](const std::string& path, const Vec3& usual) {
        return fmt::format("{{ {}, {}, {} }}", number(path + ".x", usual.x), number(path + ".y", usual.y),
                           number(path + ".z", usual.z));
    };
    const auto area = [&](const std::string& word, const std::string& centre, double usual) {
        const bool isBox = number(word + "Shape", 0) == 1;
        return fmt::format(
            "        .{0}Shape = {1},\n        .{2} = {3},\n        .{0}Size = {{ {4}{5} }},\n", word,
            isBox ? "SHAPE_RECT" : "SHAPE_CYLINDER", centre, point(centre, position),
            number(word + "Size.x", usual), isBox ? fmt::format(", {}", number(word + "Size.z", usual)) : "");
    };
    auto text = fmt::format("{{\n    .{} = {{\n        .isFlying = {},\n"
                            "        .moveSpeedOverride = NO_OVERRIDE_MOVEMENT_SPEED,\n",
                            territory == Territory::Patrol ? "patrol" : "wander", number("isFlying", 0) != 0);
    if (territory == Territory::Patrol) {
        const auto count = number("numPoints", 2);
        if (count > static_cast<long>(maxPatrolPoints))
            throw Refusal{
                fmt::format("its route has {} points, but a territory holds {}", count, maxPatrolPoints)};
        text += fmt::format("        .numPoints = {},\n        .points = {{\n", count);
        for (long index = 0; index < count; ++index)
            text += fmt::format("            {},\n",
                                point(fmt::format("points[{}]", index),
                                      position + Vec3{80.0 * static_cast<double>(index), 0, 0}));
        text += "        },\n";
    } else {
        // A guard's wander size is the yaw that it takes at its post.
        text += area("wander", "centerPos", ai == AiKind::Guard ? 270 : 40);
    }
    return text + area("detect", "detectPos", 200) + "    }\n}";
}

} // namespace diorama::papermario
