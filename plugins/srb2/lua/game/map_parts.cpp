// Things, sectors, lines, slopes and 3D floors, which scripts can read.
#include "plugins/srb2/lua/game/bridge.h"

#include <algorithm>

namespace diorama::srb2::lua {
namespace {

const Geometry& geometryOf(Bridge& bridge) {
    return bridge.game().ground.geometry();
}
const Relief& relief(Bridge& bridge) {
    return bridge.game().ground.relief();
}
const Thing& thingOf(Bridge& bridge, Value owner) {
    return bridge.game().build.things[owner.index()];
}
const Sector& sectorOf(Bridge& bridge, Value owner) {
    return geometryOf(bridge).sectors[owner.index()];
}
const Relief::Room& roomOf(Bridge& bridge, Value owner) {
    return relief(bridge).room(static_cast<std::int32_t>(owner.index()));
}
const Line& lineOf(Bridge& bridge, Value owner) {
    return geometryOf(bridge).lines[owner.index()];
}
const Wall& wallOf(Bridge& bridge, Value owner) {
    return bridge.game().ground.wall(static_cast<std::int32_t>(owner.index()));
}
const MapVertex& vertexOf(Bridge& bridge, Value owner) {
    return geometryOf(bridge).vertices[owner.index()];
}
const Slope& slopeOf(Bridge& bridge, Value owner) {
    return relief(bridge).slopes[owner.index()];
}

/// A 3D floor's index is its sector's, times this, plus its place there.
constexpr std::uint32_t slabsInSector = 1024;
const Slab& slabOf(Bridge& bridge, Value owner) {
    return relief(bridge)
        .room(static_cast<std::int32_t>(owner.index() / slabsInSector))
        .slabs[owner.index() % slabsInSector];
}

template <auto Find, auto Member>
Value member(Bridge& bridge, Value owner) {
    return number(Find(bridge, owner).*Member);
}
template <auto Find, auto Member, Kind Result>
Value linked(Bridge& bridge, Value owner) {
    return handle(Result, Find(bridge, owner).*Member);
}
template <auto Find, auto Part>
Value heightOf(Bridge& bridge, Value owner) {
    return number((Find(bridge, owner).*Part).height);
}
template <auto Find, auto Part>
Value slopeIn(Bridge& bridge, Value owner) {
    return handle(Kind::Slope, (Find(bridge, owner).*Part).slope);
}
template <auto Find>
Value tagOf(Bridge& bridge, Value owner) {
    return number(firstTag(Find(bridge, owner).tags));
}
template <Kind Result>
Value sameAs(Bridge&, Value owner) {
    return handle(Result, owner.index());
}
template <auto Find>
Value argument(Bridge& bridge, Value owner, Value key) {
    const auto& all = Find(bridge, owner).args;
    return number(
        all[static_cast<std::size_t>(bridge.numberBelow(key, std::ssize(all), "an argument's place"))]);
}
template <Point Slope::* Member>
Value vector(Bridge& bridge, Value owner) {
    auto& vm = bridge.vm;
    auto& made = vm.newTable(0, 3);
    const auto point = slopeOf(bridge, owner).*Member;
    for (const auto& [name, part] : {std::pair("x", point.x), {"y", point.y}, {"z", point.z}})
        vm.set(made, vm.string(name), number(part));
    return vm.valueOf(made);
}

const Field valid{"valid", "Always true.", [](Bridge&, Value) { return boolean(true); }};

template <Kind Item>
std::size_t countOf(Bridge& bridge) {
    return Item == Kind::Thing    ? bridge.game().build.things.size()
           : Item == Kind::Sector ? geometryOf(bridge).sectors.size()
                                  : geometryOf(bridge).lines.size();
}

/// It serves as `sectors.iterate` and as `sectors.iterate()`.
template <Kind Item>
Value nextOf(Call& call) {
    if (call.count < 2)
        return call.arguments[-1];
    const auto next = isA(call[1], Item) ? call[1].payload() : 0;
    return next < countOf<Item>(bridgeOf(call)) ? handle(Item, next) : Value();
}

template <Kind Item>
bool hasTag(Bridge& bridge, Value item, std::int32_t tag) {
    if (Item == Kind::Thing)
        return thingOf(bridge, item).tag == tag;
    const auto& tags = Item == Kind::Sector ? sectorOf(bridge, item).tags : lineOf(bridge, item).tags;
    return tags.empty() ? tag == 0 : std::ranges::count(tags, tag) != 0;
}

template <Kind Item>
Value nextTagged(Call& call) {
    auto& bridge = bridgeOf(call);
    for (auto next = isA(call[1], Item) ? call[1].payload() : 0; next < countOf<Item>(bridge);
         ++next, call.vm.spend(2))
        if (hasTag<Item>(bridge, handle(Item, next), call.number(0)))
            return handle(Item, next);
    return {};
}

template <Kind Item>
Value eachTagged(Call& call) {
    call.vm.push(call.vm.native(nextTagged<Item>));
    return number(call.number(0));
}

template <Kind Item>
Class listOf(Kind kind, std::string_view name) {
    return {.kind = kind,
            .name = name,
            .fields = {{"iterate", "For a loop over them all.",
                        [](Bridge& bridge, Value) { return bridge.vm.native(nextOf<Item>); }},
                       {"tagged", "tagged(tag): for a loop over those of one tag.",
                        [](Bridge& bridge, Value) { return bridge.vm.native(eachTagged<Item>); }}},
            .item =
                [](Bridge& bridge, Value, Value key) {
                    return key.isNumber() && key.payload() < countOf<Item>(bridge)
                               ? handle(Item, key.payload())
                               : Value();
                },
            .length = countOf<Item>};
}

/// Its state holds the sector.
Value nextSlab(Call& call) {
    const auto sector = call.vm.get(call.state(), number(1));
    const auto place = isA(call[1], Kind::Slab) ? call[1].index() % slabsInSector + 1 : 0;
    return place < std::min<std::size_t>(roomOf(bridgeOf(call), sector).slabs.size(), slabsInSector)
               ? handle(Kind::Slab, sector.index() * slabsInSector + place)
               : Value();
}

Value eachSlab(Call& call) {
    return call.vm.native(nextSlab, &call.state());
}

Value slabsOf(Bridge& bridge, Value sector) {
    auto& state = bridge.vm.newTable();
    bridge.vm.append(state, sector);
    return bridge.vm.native(eachSlab, &state);
}

Value objectOfThing(Bridge& bridge, Value owner) {
    auto& game = bridge.game();
    bridge.vm.spend(game.world.count);
    for (const auto offset : objectOffsets(game.arena))
        if (const auto& object = game.arena.at<Mobj>(offset);
            !object.removed && object.spawnpoint == static_cast<std::int32_t>(owner.index()))
            return Bridge::valueOf(&object);
    return {};
}

Value thingString(Bridge& bridge, Value owner, Value key) {
    const auto& all = thingOf(bridge, owner).stringArgs;
    const auto& text =
        all[static_cast<std::size_t>(bridge.numberBelow(key, std::ssize(all), "an argument's place"))];
    return text.empty() ? Value() : bridge.vm.string(text);
}

Class thingClass() {
    return {
        Kind::Thing,
        "mapthing_t",
        {
            valid,
            {"x", "In map units.", member<thingOf, &Thing::x>},
            {"y", "In map units.", member<thingOf, &Thing::y>},
            {"z", "Its stored height, in map units.", member<thingOf, &Thing::z>},
            {"angle", "In degrees.", member<thingOf, &Thing::angle>},
            {"pitch", "In degrees.", member<thingOf, &Thing::pitch>},
            {"roll", "In degrees.", member<thingOf, &Thing::roll>},
            {"type", "Its Thing number.", member<thingOf, &Thing::type>},
            {"tag", "Its tag.", member<thingOf, &Thing::tag>},
            {"scale", "FRACUNIT is full size.", member<thingOf, &Thing::scale>},
            {"spritexscale", "Of its picture.", member<thingOf, &Thing::spriteScaleX>},
            {"spriteyscale", "Of its picture.", member<thingOf, &Thing::spriteScaleY>},
            {"extrainfo", "A binary Thing's parameter.", member<thingOf, &Thing::parameter>},
            {"options", "MTF_ flags.",
             [](Bridge& bridge, Value owner) {
                 const auto& thing = thingOf(bridge, owner);
                 return number(thing.flags | (thing.options & ~15u));
             }},
            {"args", "args[0] to args[9].", sameAs<Kind::ThingArguments>},
            {"stringargs", "stringargs[0] and stringargs[1]; nil if not set.", sameAs<Kind::ThingStrings>},
            {"mobj", "The object that it made, or nil.", objectOfThing, nullptr, "mobj_t"},
        }};
}

Class sectorClass() {
    return {Kind::Sector,
            "sector_t",
            {
                valid,
                {"floorheight", "Without its slope.", heightOf<roomOf, &Relief::Room::floor>},
                {"ceilingheight", "Without its slope.", heightOf<roomOf, &Relief::Room::ceiling>},
                {"f_slope", "Its floor's slope, or nil.", slopeIn<roomOf, &Relief::Room::floor>, nullptr,
                 "pslope_t"},
                {"c_slope", "Its ceiling's slope, or nil.", slopeIn<roomOf, &Relief::Room::ceiling>, nullptr,
                 "pslope_t"},
                {"floorpic", "Its floor's flat.",
                 [](Bridge& bridge, Value owner) {
                     return bridge.vm.string(sectorOf(bridge, owner).floor.texture);
                 }},
                {"ceilingpic", "Its ceiling's flat.",
                 [](Bridge& bridge, Value owner) {
                     return bridge.vm.string(sectorOf(bridge, owner).ceiling.texture);
                 }},
                {"lightlevel", "From 0 to 255.", member<sectorOf, &Sector::light>},
                {"special", "A binary map's.", member<sectorOf, &Sector::special>},
                {"gravity", "FRACUNIT is the usual.", member<sectorOf, &Sector::gravity>},
                {"friction", "As the map gives it.", member<sectorOf, &Sector::friction>},
                {"tag", "Its first tag.", tagOf<sectorOf>},
                {"ffloors", "ffloors(): for a loop over its 3D floors.", slabsOf},
            }};
}

Class lineClass() {
    return {Kind::Line,
            "line_t",
            {
                valid,
                {"v1", "Where it starts.", linked<lineOf, &Line::from, Kind::Vertex>, nullptr, "vertex_t"},
                {"v2", "Where it ends.", linked<lineOf, &Line::to, Kind::Vertex>, nullptr, "vertex_t"},
                {"dx", "From v1 to v2.", member<wallOf, &Wall::dx>},
                {"dy", "From v1 to v2.", member<wallOf, &Wall::dy>},
                {"angle", "From v1 to v2.", member<wallOf, &Wall::angle>},
                {"flags", "ML_ flags.", member<lineOf, &Line::flags>},
                {"special", "As the map stores it.", member<lineOf, &Line::special>},
                {"tag", "Its first tag.", tagOf<lineOf>},
                {"args", "args[0] to args[9], in UDMF.", sameAs<Kind::LineArguments>},
                {"frontsector", "The sector on its right.", linked<lineOf, &Line::front, Kind::Sector>,
                 nullptr, "sector_t"},
                {"backsector", "The sector on its left, or nil.", linked<lineOf, &Line::back, Kind::Sector>,
                 nullptr, "sector_t"},
            }};
}

Class slopeClass() {
    return {Kind::Slope,
            "pslope_t",
            {
                valid,
                {"o", "A point on it.", vector<&Slope::origin>},
                {"d", "The level direction that zdelta is along.", vector<&Slope::uphill>},
                {"normal", "The direction out of it.", vector<&Slope::normal>},
                {"zdelta", "What it rises for each unit.", member<slopeOf, &Slope::rise>},
                {"zangle", "How steep it is.", member<slopeOf, &Slope::pitch>},
                {"xydirection", "The way it faces.", member<slopeOf, &Slope::direction>},
                {"flags", "SL_NOPHYSICS, or 0.",
                 [](Bridge& bridge, Value owner) { return number(!slopeOf(bridge, owner).hasPhysics); }},
            }};
}

Class slabClass() {
    constexpr std::string_view flagsHelp = "The FOF_ flags of what it blocks and shows, and of water.";
    return {
        Kind::Slab,
        "ffloor_t",
        {
            valid,
            {"topheight", "Without its slope.", heightOf<slabOf, &Slab::top>},
            {"bottomheight", "Without its slope.", heightOf<slabOf, &Slab::bottom>},
            {"t_slope", "Its top's slope, or nil.", slopeIn<slabOf, &Slab::top>, nullptr, "pslope_t"},
            {"b_slope", "Its bottom's slope, or nil.", slopeIn<slabOf, &Slab::bottom>, nullptr, "pslope_t"},
            {"fofflags", flagsHelp, member<slabOf, &Slab::flags>},
            {"flags", flagsHelp, member<slabOf, &Slab::flags>},
            {"alpha", "255 is opaque.", member<slabOf, &Slab::opacity>},
            {"sector", "Its control sector.", linked<slabOf, &Slab::control, Kind::Sector>, nullptr,
             "sector_t"},
            {"master", "The line that makes it.", linked<slabOf, &Slab::line, Kind::Line>, nullptr, "line_t"},
        }};
}

Value subsectorAt(Call& call) {
    return handle(Kind::Subsector, gameOf(call).ground.sectorAt(call.number(0), call.number(1)));
}

constexpr Native functions[] = {
    {"mapthings.iterate", "", nextOf<Kind::Thing>},
    {"mapthings.tagged", "", eachTagged<Kind::Thing>},
    {"mapthings.tagged", "", nextTagged<Kind::Thing>},
    {"sectors.iterate", "", nextOf<Kind::Sector>},
    {"sectors.tagged", "", eachTagged<Kind::Sector>},
    {"sectors.tagged", "", nextTagged<Kind::Sector>},
    {"lines.iterate", "", nextOf<Kind::Line>},
    {"lines.tagged", "", eachTagged<Kind::Line>},
    {"lines.tagged", "", nextTagged<Kind::Line>},
    {"ffloors", "", eachSlab},
    {"ffloors", "", nextSlab},
    {"R_PointInSubsector(x, y)", "What leads to the sector here, or the nearest.", subsectorAt},
    {"R_PointInSubsectorOrNil(x, y)", "The same, but nil in the void.",
     [](Call& call) {
         return handle(Kind::Subsector,
                       gameOf(call).ground.geometry().sectorAt(call.number(0), call.number(1)));
     }},
    {"P_GetZAt(slope, x, y, z)", "The slope's height here; with no slope, z.",
     [](Call& call) {
         if (!call[0].isNil() && !isA(call[0], Kind::Slope))
             call.refuse(0, "a slope or nil");
         return number(call[0].isNil()
                           ? call.number(3)
                           : slopeOf(bridgeOf(call), call[0]).heightAt(call.number(1), call.number(2)));
     }},
    {"P_FloorzAtPos(x, y, z, height)", "The floor, or 3D floor, under something here.",
     [](Call& call) {
         return number(floorUnder(gameOf(call).ground, {call.number(0), call.number(1), call.number(2)},
                                  call.number(3)));
     }},
    {"P_PointOnLineSide(x, y, line)", "0 in front of it, and 1 behind.",
     [](Call& call) {
         if (!isA(call[2], Kind::Line))
             call.refuse(2, "a line");
         return number(wallOf(bridgeOf(call), call[2]).isBehind(call.number(0), call.number(1)));
     }},
};

} // namespace

std::span<const Native> mapFunctions() {
    return functions;
}

std::vector<Class> mapClasses() {
    const auto ten = [](Bridge&) { return std::size_t{10}; };
    return {
        thingClass(),
        sectorClass(),
        lineClass(),
        slopeClass(),
        slabClass(),
        {.kind = Kind::ThingArguments, .name = "args", .item = argument<thingOf>, .length = ten},
        {.kind = Kind::LineArguments, .name = "args", .item = argument<lineOf>, .length = ten},
        {.kind = Kind::ThingStrings,
         .name = "stringargs",
         .item = thingString,
         .length = [](Bridge&) { return std::size_t{2}; }},
        {Kind::Subsector,
         "subsector_t",
         {valid, {"sector", "The sector that it is part of.", sameAs<Kind::Sector>, nullptr, "sector_t"}}},
        {Kind::Vertex,
         "vertex_t",
         {valid,
          {"x", "In fixed point.", member<vertexOf, &MapVertex::x>},
          {"y", "In fixed point.", member<vertexOf, &MapVertex::y>}}},
        listOf<Kind::Thing>(Kind::Things, "mapthings"),
        listOf<Kind::Sector>(Kind::Sectors, "sectors"),
        listOf<Kind::Line>(Kind::Lines, "lines")};
}

} // namespace diorama::srb2::lua
