// A binary Thing has no arguments, so the game reads them out of its options, its angle and its parameter.
#include "plugins/srb2/runtime/flags.h"
#include "plugins/srb2/runtime/spawn_pose.h"
#include "plugins/srb2/runtime/stock.h"

#include <algorithm>

namespace diorama::srb2 {
namespace {

/// Where an argument comes from.
enum class From : std::uint8_t { Ambush, NoAmbush, Special, Extra, Angle, Parameter };

struct Conversion {
    std::int32_t first, last;
    From from;
    std::size_t argument = 0;
};

constexpr Conversion conversions[] = {
    {1, 35, From::Ambush},        {102, 102, From::Angle},
    {103, 106, From::Ambush},     {111, 111, From::Angle},
    {117, 117, From::Ambush},     {119, 119, From::Ambush, 1},
    {126, 126, From::Ambush},     {127, 127, From::Parameter},
    {128, 128, From::Ambush},     {132, 132, From::Ambush},
    {136, 136, From::Ambush},     {138, 138, From::Ambush},
    {300, 309, From::NoAmbush},   {312, 312, From::NoAmbush},
    {320, 321, From::NoAmbush},   {322, 322, From::NoAmbush, 1},
    {330, 335, From::NoAmbush},   {500, 500, From::Ambush},
    {502, 502, From::Special, 1}, {520, 521, From::NoAmbush},
    {540, 540, From::Angle},      {541, 541, From::Ambush},
    {543, 543, From::Ambush},     {558, 560, From::NoAmbush},
    {750, 750, From::Parameter},  {1002, 1002, From::Angle},
    {1007, 1008, From::Special},  {1011, 1011, From::Special},
    {1101, 1101, From::Extra},    {1102, 1102, From::Extra, 1},
    {1119, 1120, From::Extra},    {1200, 1201, From::Ambush},
    {1602, 1602, From::Ambush},   {1706, 1706, From::NoAmbush},
    {1800, 1800, From::NoAmbush}, {1805, 1805, From::Angle},
    {2000, 2000, From::Angle},    {2006, 2008, From::Extra},
    {2200, 2217, From::Angle},    {2207, 2207, From::Parameter, 2},
};

struct Options {
    bool extra, special, ambush;
};

std::int32_t valueOf(From from, const Thing& thing, Options options) {
    switch (from) {
    case From::Ambush: return options.ambush;
    case From::NoAmbush: return !options.ambush;
    case From::Special: return options.special;
    case From::Extra: return options.extra;
    case From::Angle: return thing.angle;
    case From::Parameter: return thing.parameter;
    }
    return 0;
}

void convertByFlags(Thing& thing, const TypeInfo& info, Options options) {
    auto& args = thing.args;
    const auto flags = static_cast<std::uint32_t>(info.flags);
    if (flags & mf::boss) {
        args[0] = thing.parameter;
        args[1] = options.special;
    }
    if (flags & mf::nightsItem)
        args[0] |= options.special + 2 * options.ambush;
    if (flags & mf::pushable)
        args[0] = options.special + 2 * options.ambush;
    if (flags & mf::spring && info.painchance == 3)
        args[0] = options.ambush;
    if (flags & mf::monitor && options.extra && thing.angle & 0x4000)
        args[0] = thing.angle & 0x3FFF;
    if (flags & mf::monitor && info.speed != 0)
        args[1] = options.special ? 2 : options.ambush;
}

void convertSpike(Thing& thing, std::int32_t period, Options options) {
    if (options.special) {
        thing.args[0] = period;
        thing.args[1] = (16 - thing.parameter) * period / 16;
    }
    thing.args[2] = (options.special && options.extra) + 2 * options.ambush;
}

void convertHoop(Thing& thing) {
    const auto word = static_cast<std::uint16_t>(thing.angle);
    const bool inDegrees = thing.parameter == 1;
    thing.angle = static_cast<std::int16_t>(inDegrees ? word - 90 : (word >> 8) * 360 / 256);
    thing.pitch = inDegrees ? word / 360 : (word & 255) * 360 / 256;
    thing.args[0] = thing.type == hoopThing ? 32 + 16 * static_cast<std::int32_t>(thing.flags & 15) : 96;
    thing.flags = 0;
    thing.type = hoopThing;
}

/// Things 700 to 710 are all one type of object.
void convertAmbience(Thing& thing, const Definitions& definitions) {
    constexpr std::pair<std::int32_t, std::int32_t> others[] = {
        {sfx::ambint, 512}, {sfx::ambin2, 220}, {sfx::ambmac, 24}};
    const auto index = thing.type - 700;
    const auto [sound, period] = index < 8 ? std::pair(sfx::amwtr1 + index, ticRate) : others[index - 8];
    thing.stringArgs[0] = definitions.soundNames.name(sound);
    thing.args[0] = period;
    thing.type = 700;
}

} // namespace

Thing loadedThing(const Definitions& definitions, MapFormat format, const Thing& stored) {
    auto thing = stored;
    if (format != MapFormat::Binary)
        return thing;
    const Options options{bool(thing.flags & Thing::Extra), bool(thing.flags & Thing::Special),
                          bool(thing.flags & Thing::Ambush)};
    // Of two types with one number, this step takes the last although spawning takes the first.
    const auto& types = definitions.types;
    if (const auto info = std::ranges::find(types.rbegin(), types.rend(), thing.type, &TypeInfo::doomednum);
        info != types.rend())
        convertByFlags(thing, *info, options);
    const auto isIn = [&](std::int32_t first, std::int32_t last) {
        return first <= stored.type && stored.type <= last;
    };
    auto& args = thing.args;
    for (const auto& conversion : conversions)
        if (isIn(conversion.first, conversion.last))
            args[conversion.argument] = valueOf(conversion.from, thing, options);

    if (thing.type == 119)
        args[0] = options.extra == options.special ? 0 : options.extra ? 1 : 2;
    else if (thing.type == 502)
        args[0] = thing.parameter ? thing.parameter + thing.angle / 360 * 15 : thing.angle / 360;
    else if (thing.type == 522)
        convertSpike(thing, definitions.type(mt::wallSpike).speed + thing.angle / 360, options);
    else if (thing.type == 523)
        convertSpike(thing, definitions.type(mt::spike).speed + thing.angle, options);
    else if (thing.type == 540)
        args[1] = options.special + 2 * options.ambush;
    else if (thing.type == 543 && thing.angle > 0)
        thing.stringArgs[0] = definitions.colourNames.name(
            (thing.angle - 1) % std::max(definitions.colourNames.size() - 1, 1) + 1);
    else if (isIn(555, 557))
        args[0] |= options.special + 2 * options.ambush;
    else if (isIn(700, 710))
        convertAmbience(thing, definitions);
    else if (thing.type == 1121)
        args[0] = options.special + 2 * options.extra;
    else if (isIn(1500, 1503) && thing.angle >= 360)
        args[1] = 7 * (thing.angle / 360) + 1;
    else if (thing.type == 1705 || thing.type == hoopThing)
        convertHoop(thing);
    else if (isIn(2200, 2217))
        args[1] = options.extra + 2 * options.special + 4 * options.ambush;
    return thing;
}

} // namespace diorama::srb2
