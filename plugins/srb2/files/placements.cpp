#include "plugins/srb2/files/placements.h"

#include "plugins/srb2/map/thing_fields.h"
#include "plugins/srb2/runtime/spawn_pose.h"

#include <algorithm>
#include <cmath>

namespace diorama::srb2 {
namespace {

/// The word of a binary record that holds each field.
constexpr std::array<std::uint32_t, field::Parameter + 1> binaryOffsets = {6, 0, 2, 8, 4, 8, 6};

Thing thingOf(const Map& map, const Placement& placement) {
    if (placement.id >= 1 && placement.id <= map.things.size())
        return map.things[placement.id - 1];
    Thing thing;
    setThingValue(thing, field::Type, placement.type);
    for (const auto& own : placement.fields)
        if (const auto index = findThingField(own.name))
            setThingValue(thing, *index, own.value);
    return thing;
}

Pose storedPoseOf(const Reading& reading, const Placement& placement, Pose pose) {
    const auto& map = *reading.map;
    auto thing = thingOf(map, placement);
    const auto coordinate = [](double value) {
        return static_cast<std::int32_t>(std::clamp(std::round(value), -32768.0, 32767.0));
    };
    // Sliding along keeps the height above the floor, wherever the floor goes.
    if (!placement.fields.empty() && pose.position.z == placement.position.z) {
        pose.position.z = thing.z;
        return pose;
    }
    thing.x = coordinate(pose.position.x);
    thing.y = coordinate(pose.position.y);
    pose.position.z = storedHeight(*reading.definitions, map, thing, pose.position.z);
    // A new ring that is dropped on the floor floats over it, and a binary map has no heights below it.
    if (placement.fields.empty() || map.format == MapFormat::Binary)
        pose.position.z = std::max(pose.position.z, std::min<double>(thing.z, 0));
    return pose;
}

} // namespace

void addPlacements(Level& level, const Reading& reading) {
    const auto& map = *reading.map;
    level.schema = thingSchema(map.format);
    std::vector<std::uint32_t> indices;
    std::vector<Field> blank;
    for (const auto& schema : level.schema) {
        indices.push_back(*findThingField(schema.name));
        blank.push_back({schema.name});
    }
    level.placements.reserve(map.things.size());
    for (const auto& thing : map.things) {
        auto& placement = level.placements.emplace_back();
        const auto at = spawnPosition(*reading.definitions, map, thing);
        placement.id = thing.id;
        placement.type = std::to_string(thing.type);
        placement.position = {thing.x, thing.y, toUnits(at.z)};
        placement.span = thing.span;
        placement.rotation.z = thing.angle;
        placement.fields = blank;
        for (std::size_t place = 0; place < indices.size(); ++place) {
            placement.fields[place].value = thingValue(thing, indices[place]);
            if (map.format == MapFormat::Binary)
                placement.fields[place].span = {thing.span.file, thing.span.offset + binaryOffsets[place], 2};
        }
    }
    for (const auto& written : map.writtenFields) {
        const auto place = written.field - (written.field > field::Parameter ? 1 : 0);
        level.placements[written.thing].fields[place].span = {map.thingsFile, written.offset, written.length};
    }
    level.storedPose = [reading](const Placement& placement, const Pose& pose) {
        return storedPoseOf(reading, placement, pose);
    };
    level.member = [reading](const Placement& placement, std::string_view path) -> std::optional<Value> {
        const auto thing = thingOf(*reading.map, placement);
        if (const auto index = findThingField(path))
            return thingValue(thing, *index);
        if (path != "object")
            return std::nullopt;
        const auto type = reading.definitions->typeOfThing(thing.type);
        return type ? reading.definitions->typeNames.name(*type) : "MT_UNKNOWN";
    };
}

} // namespace diorama::srb2
