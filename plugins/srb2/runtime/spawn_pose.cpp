#include "plugins/srb2/runtime/spawn_pose.h"

#include "core/base/numbers.h"
#include "plugins/srb2/runtime/flags.h"
#include "plugins/srb2/runtime/ground.h"
#include "plugins/srb2/runtime/stock.h"

#include <algorithm>
#include <sstream>

namespace diorama::srb2 {
namespace {

constexpr std::int32_t mostPatternItems = 8192;
constexpr std::int32_t lastStart = 35;

constexpr Pattern allPatterns[] = {
    {600, "Column of 5 rings"},
    {601, "Tall column of 5 rings"},
    {602, "Diagonal of 5 rings"},
    {603, "Diagonal of 10 rings"},
    {604, "Circle of rings"},
    {605, "Big circle of rings"},
    {606, "Circle of blue spheres"},
    {607, "Big circle of blue spheres"},
    {608, "Circle of rings and spheres"},
    {609, "Big circle of rings and spheres"},
    {610, "Row of any items"},
    {611, "Circle of any items"},
    {1705, "Hoop of the old kind"},
    {hoopThing, "Hoop"},
};

bool isRow(std::int32_t number) {
    return (600 <= number && number <= 603) || number == 610;
}

bool isWeapon(std::int32_t type) {
    return mt::bounceRing <= type && type <= mt::grenadePickup;
}

/// What a single-player game has in place of a type; 0 for nothing.
std::int32_t forSinglePlayer(std::int32_t type) {
    if (type == mt::redTeamRing || type == mt::blueTeamRing)
        return mt::ring;
    if (type == mt::ringRedBox || type == mt::ringBlueBox)
        return mt::ringBox;
    const bool isLeftOut =
        isWeapon(type) || type == mt::redFlag || type == mt::blueFlag || type == mt::emeraldSpawn;
    return isLeftOut ? 0 : type;
}

/// The types that a pattern takes in turn; never empty.
std::vector<std::int32_t> typesOfPattern(const Definitions& definitions, const Thing& thing) {
    if (thing.type == 606 || thing.type == 607)
        return {mt::blueSphere};
    if (thing.type == 608 || thing.type == 609)
        return {mt::ring, mt::blueSphere};
    std::vector<std::int32_t> types;
    std::istringstream words(thing.type >= 610 ? thing.stringArgs[0] : "");
    for (std::string word; types.size() < 128 && words >> word;) {
        const auto type = definitions.constant(word).value_or(wrapped(parseInteger(word).value_or(0)));
        types.push_back(type > 0 && type < definitions.typeNames.size() ? forSinglePlayer(type) : 0);
    }
    return types.empty() ? std::vector{mt::ring} : types;
}

/// How a Thing's height becomes a z.
struct HeightRule {
    /// The z of a height of 0, and of each further unit: 1 or -1.
    Fixed base = 0;
    int direction = 1;
    /// The height that 0 stands for.
    std::int32_t fallback = 0;
    /// Whether a height of 0 leaves it exactly on its surface.
    bool canRest = false;
};

std::int32_t fallbackHeight(std::int32_t type) {
    switch (type) {
    case mt::crawlaCommander:
    case mt::deton:
    case mt::jettBomber:
    case mt::jettGunner:
    case mt::eggMobile2: return 33;
    case mt::eggMobile: return 128;
    case mt::goldBuzz:
    case mt::redBuzz: return 288;
    default: return 0;
    }
}

/// How far it floats, in map units.
std::int32_t hover(std::int32_t type, const Thing& thing) {
    constexpr std::int32_t floaters[] = {mt::spikeBall,  mt::emerHunt,    mt::emeraldSpawn, mt::token,
                                         mt::ring,       mt::redTeamRing, mt::blueTeamRing, mt::coin,
                                         mt::blueSphere, mt::bombSphere,  mt::nightsChip,   mt::nightsStar,
                                         mt::emblem};
    if (thing.args[type == mt::emblem ? 1 : 0] != 0)
        return 0;
    if (type == mt::yellowHoriz || type == mt::redHoriz || type == mt::blueHoriz)
        return 16;
    return isWeapon(type) || std::ranges::count(floaters, type) ? 24 : 0;
}

HeightRule heightRule(const Definitions& definitions, const Map& map, const Thing& thing) {
    const auto x = toFixed(thing.x);
    const auto y = toFixed(thing.y);
    const auto& geometry = *map.geometry;
    const auto heights =
        sectorHeights(*map.relief, geometry.lines.empty() ? none : geometry.sectorNear(x, y), x, y);
    bool hangs = thing.flags & Thing::Flip;
    if (thing.type >= 1 && thing.type <= lastStart)
        return hangs != (thing.args[0] != 0)
                   ? HeightRule{heights.ceiling - definitions.type(mt::player).height, -1}
                   : HeightRule{heights.floor};
    const bool isSingle = !isPattern(thing.type);
    const auto type = isSingle ? definitions.typeOfThing(thing.type).value_or(mt::unknown)
                               : typesOfPattern(definitions, thing).front();
    const auto& info = definitions.type(type);
    hangs = isSingle ? hangs != bool(static_cast<std::uint32_t>(info.flags) & mf::spawnCeiling)
                     : hangs && isRow(thing.type);
    const auto lift = isSingle ? toFixed(hover(type, thing)) : 0;
    const auto shift = hangs ? -fixedMul(thing.scale, lift + info.height) : fixedMul(thing.scale, lift);
    const auto fallback = isSingle ? fallbackHeight(type) : 0;
    if (thing.flags & Thing::AbsoluteZ)
        return {shift, 1, fallback};
    return {(hangs ? heights.ceiling : heights.floor) + shift, hangs ? -1 : 1, fallback,
            isSingle && lift == 0 && fallback == 0};
}

Point positionBy(const HeightRule& rule, const Thing& thing) {
    return {toFixed(thing.x), toFixed(thing.y),
            rule.base + toFixed(rule.direction * (thing.z ? thing.z : rule.fallback))};
}

std::vector<PatternItem> rowItems(const Definitions& definitions, const Thing& thing) {
    const bool isCustom = thing.type == 610;
    const auto count = isCustom ? std::min(thing.args[0], mostPatternItems) : thing.type == 603 ? 10 : 5;
    auto step = along(degreesToAngle(thing.angle), toFixed(isCustom            ? thing.args[1]
                                                           : thing.type >= 602 ? 64
                                                                               : 0));
    step.z = toFixed(isCustom            ? thing.args[2]
                     : thing.type == 601 ? 128
                                         : 64) *
             (thing.flags & Thing::Flip ? -1 : 1);
    const auto types = typesOfPattern(definitions, thing);
    std::vector<PatternItem> items;
    Point offset;
    for (std::int32_t index = 0; index < count; ++index)
        if (const auto type = types[static_cast<std::size_t>(index) % types.size()]) {
            offset = offset + step;
            items.push_back({type, offset});
        }
    return items;
}

std::vector<PatternItem> circleItems(const Definitions& definitions, const Thing& thing) {
    const bool isCustom = thing.type == 611;
    const auto size = thing.type % 2 + 1;
    const auto count = isCustom ? std::min(thing.args[0], mostPatternItems) : 8 * size;
    const auto radius = toFixed(isCustom ? thing.args[1] : 96 * size);
    const auto types = typesOfPattern(definitions, thing);
    std::vector<PatternItem> items;
    for (std::int32_t index = 0; index < count; ++index)
        if (const auto type = types[static_cast<std::size_t>(index) % types.size()]) {
            auto offset =
                circlePoint(fineAngle(index * 8192 / count), radius, 0, degreesToAngle(thing.angle));
            offset.z -= fixedMul(definitions.type(type).height, thing.scale) / 2;
            items.push_back({type, offset});
        }
    return items;
}

std::vector<PatternItem> hoopItems(const Definitions& definitions, const Thing& thing) {
    const auto radius = toFixed(thing.args[0]);
    const auto count = radius / (4 * fracUnit);
    std::vector<PatternItem> items;
    for (std::int32_t index = 0; index < count; ++index) {
        auto offset = circlePoint(fineAngle(index * (8192 / count)), radius, degreesToAngle(thing.pitch),
                                  degreesToAngle(thing.angle));
        offset.z -= definitions.type(mt::hoop).height / 2;
        items.push_back({mt::hoop, offset});
    }
    return items;
}

} // namespace

std::int32_t spawnedType(const Definitions& definitions, const Thing& loaded) {
    constexpr std::int32_t slopeVertex = 750, editorCamera = 3328;
    const auto number = loaded.type;
    if (number <= lastStart || number == slopeVertex || number == editorCamera || isPattern(number))
        return 0;
    const auto type = definitions.typeOfThing(number).value_or(mt::unknown);
    return type == mt::emerHunt ? 0 : forSinglePlayer(type);
}

Point spawnRequest(const Definitions& definitions, const Map& map, const Thing& loaded) {
    const auto rule = heightRule(definitions, map, loaded);
    auto position = positionBy(rule, loaded);
    if (rule.canRest && loaded.z == 0)
        position.z = rule.direction > 0 ? onFloor : onCeiling;
    return position;
}

Point spawnPosition(const Definitions& definitions, const Map& map, const Thing& stored) {
    const auto thing = loadedThing(definitions, map.format, stored);
    return positionBy(heightRule(definitions, map, thing), thing);
}

double storedHeight(const Definitions& definitions, const Map& map, const Thing& stored, double z) {
    const auto rule = heightRule(definitions, map, loadedThing(definitions, map.format, stored));
    const auto height = (z - toUnits(rule.base)) * rule.direction;
    // Dragging a Buzz along the floor must not write out the height that its 0 stood for.
    return stored.z == 0 && height == rule.fallback ? 0 : height;
}

std::span<const Pattern> patterns() {
    return allPatterns;
}

bool isPattern(std::int32_t thingNumber) {
    return std::ranges::count(allPatterns, thingNumber, &Pattern::thingNumber) != 0;
}

std::vector<PatternItem> patternItems(const Definitions& definitions, MapFormat format, const Thing& stored) {
    if (!isPattern(stored.type))
        return {};
    const auto thing = loadedThing(definitions, format, stored);
    if (thing.type == hoopThing)
        return hoopItems(definitions, thing);
    if (thing.type > 611 || (thing.type >= 610 && format == MapFormat::Binary))
        return {};
    return isRow(thing.type) ? rowItems(definitions, thing) : circleItems(definitions, thing);
}

} // namespace diorama::srb2
