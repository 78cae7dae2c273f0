#include "plugins/srb2/runtime/view.h"

#include "plugins/srb2/art/markers.h"
#include "plugins/srb2/player/player.h"
#include "plugins/srb2/runtime/gaps.h"
#include "plugins/srb2/runtime/spawn_pose.h"
#include "plugins/srb2/types/object_types.h"

#include <algorithm>
#include <set>

namespace diorama::srb2 {
namespace {

struct Subject {
    const Definitions& definitions;
    const Arena& arena;
    const World& world;
    const Mobj& object;
};

template <auto Member>
Value own(const Subject& at) {
    return std::int64_t{at.object.*Member};
}
template <Point Mobj::* Vector, Fixed Point::* Axis>
Value part(const Subject& at) {
    return std::int64_t{at.object.*Vector.*Axis};
}
template <Ref Mobj::* Member>
Value linked(const Subject& at) {
    const auto* other = follow(at.arena, at.object.*Member);
    return other ? std::int64_t{other->self.id} : -1;
}
template <std::int32_t Player::* Member, std::int32_t Otherwise = 0>
Value ofPlayer(const Subject& at) {
    return std::int64_t{at.object.isPlayer ? at.world.player.*Member : Otherwise};
}

constexpr std::pair<std::string_view, Value (*)(const Subject&)> traceFields[] = {
    {"type", [](const Subject& at) -> Value { return at.definitions.typeNames.name(at.object.type); }},
    {"state", [](const Subject& at) -> Value { return at.definitions.stateNames.name(at.object.state); }},
    {"tics", own<&Mobj::tics>},
    {"spriteframe", own<&Mobj::frame>},
    {"x", part<&Mobj::pos, &Point::x>},
    {"y", part<&Mobj::pos, &Point::y>},
    {"z", part<&Mobj::pos, &Point::z>},
    {"momx", part<&Mobj::mom, &Point::x>},
    {"momy", part<&Mobj::mom, &Point::y>},
    {"momz", part<&Mobj::mom, &Point::z>},
    {"angle", own<&Mobj::angle>},
    {"radius", own<&Mobj::radius>},
    {"height", own<&Mobj::height>},
    {"scale", own<&Mobj::scale>},
    {"floorz", own<&Mobj::floorz>},
    {"ceilingz", own<&Mobj::ceilingz>},
    {"flags", own<&Mobj::flags>},
    {"flags2", own<&Mobj::flags2>},
    {"eflags", own<&Mobj::eflags>},
    {"health", own<&Mobj::health>},
    {"fuse", own<&Mobj::fuse>},
    {"reactiontime", own<&Mobj::reactiontime>},
    {"threshold", own<&Mobj::threshold>},
    {"movedir", own<&Mobj::movedir>},
    {"movecount", own<&Mobj::movecount>},
    {"extravalue1", own<&Mobj::extravalue1>},
    {"extravalue2", own<&Mobj::extravalue2>},
    {"cusval", own<&Mobj::cusval>},
    {"cvmem", own<&Mobj::cvmem>},
    {"lastlook", own<&Mobj::lastlook>},
    {"color", own<&Mobj::color>},
    {"spriteroll", own<&Mobj::spriteroll>},
    {"shadowscale", own<&Mobj::shadowscale>},
    {"translation", own<&Mobj::translation>},
    {"executor", own<&Mobj::executor>},
    {"target", linked<&Mobj::target>},
    {"tracer", linked<&Mobj::tracer>},
    {"sound",
     [](const Subject& at) -> Value {
         return std::int64_t{at.object.soundFrame == at.world.frame ? at.object.sound : 0};
     }},
    {"rng", [](const Subject& at) -> Value { return std::int64_t{at.world.random}; }},
    {"hurt", ofPlayer<&Player::hurt, -1>},
    {"rings", ofPlayer<&Player::rings>},
    {"score", ofPlayer<&Player::score>},
    {"exiting", ofPlayer<&Player::exiting>},
    {"lives", ofPlayer<&Player::lives>},
};

Vec3 inUnits(const Point& point) {
    return {toUnits(point.x), toUnits(point.y), toUnits(point.z)};
}

std::vector<Billboard> billboardsOf(const Build& build, const Mobj& object) {
    auto billboard = billboardOf(*build.reading.art, build.definitions(),
                                 {object.type, object.sprite, object.frame, object.flags, object.color});
    if (!billboard)
        return {};
    billboard->scale *= toUnits(object.scale);
    billboard->scale *=
        Vec2(toUnits(object.spritexscale) * (object.mirrored ? -1 : 1), toUnits(object.spriteyscale));
    if (object.flipped()) {
        billboard->scale.y = -billboard->scale.y;
        billboard->offset.z = toUnits(object.height) - billboard->offset.z;
    }
    if (object.has2(mf2::shadow))
        billboard->opacity = 0.2F;
    billboard->opacity *= static_cast<float>(toUnits(object.alpha));
    const auto light =
        static_cast<float>(std::clamp(build.ground->traits(object.sector).light, 0, 255)) / 255;
    if (const auto brightness = object.frame & ff::brightMask; brightness != ff::fullBright)
        billboard->light *= brightness == ff::brightMask ? (1 + light) / 2 : light;
    return {std::move(*billboard)};
}

/// Empty if it looks like its type.
std::optional<Look> lookOfThing(const Build& build, std::size_t index) {
    const auto& definitions = build.definitions();
    const auto& map = *build.reading.map;
    const auto& thing = build.things[index];
    Look look;
    for (const auto& item : patternItems(definitions, map.format, map.things[index]))
        look.parts.push_back({typeKey(definitions, item.type), inUnits(item.offset)});
    if (!look.parts.empty())
        return look;
    const bool isFlipped = thing.flags & Thing::Flip;
    if (!isFlipped && thing.scale == fracUnit && thing.spriteScaleX == fracUnit &&
        thing.spriteScaleY == fracUnit)
        return {};
    Mobj object{.type = spawnedType(definitions, thing),
                .scale = thing.scale,
                .spritexscale = thing.spriteScaleX,
                .spriteyscale = thing.spriteScaleY,
                .sector = none};
    if (object.type == 0)
        return {};
    const auto& info = definitions.type(object.type);
    object.sprite = definitions.state(info.spawnstate).sprite;
    object.frame = static_cast<std::uint32_t>(definitions.state(info.spawnstate).frame);
    object.flags = static_cast<std::uint32_t>(info.flags);
    object.height = object.scaled(info.height);
    object.setFlipped(isFlipped);
    look.shapes = {collisionBox(definitions, object.type, toUnits(thing.scale))};
    look.billboards = billboardsOf(build, object);
    return look;
}

} // namespace

std::vector<std::string> traceFieldNames() {
    std::vector<std::string> names;
    for (const auto& field : traceFields)
        names.emplace_back(field.first);
    return names;
}

std::vector<std::string> watchedFieldNames() {
    return {"x",           "y",           "z",      "momx",  "momy",         "momz",
            "angle",       "tics",        "health", "fuse",  "reactiontime", "movecount",
            "extravalue1", "extravalue2", "cusval", "target"};
}

Value asWatched(std::string_view name, const Value& traced) {
    const auto* number = std::get_if<std::int64_t>(&traced);
    if (number && name == "angle")
        return toDegrees(static_cast<Angle>(*number));
    const bool isLength = name.size() == 1 || name.starts_with("mom");
    return number && isLength ? toUnits(static_cast<Fixed>(*number)) : traced;
}

Value traceField(const Build& build, const Arena& arena, ObjectId id, std::string_view name) {
    const auto offsets = objectOffsets(arena);
    const auto found = std::ranges::lower_bound(offsets, id, {},
                                                [&](auto offset) { return arena.at<Mobj>(offset).self.id; });
    const auto* object = found == offsets.end() ? nullptr : follow(arena, {*found, id});
    for (const auto& [key, read] : traceFields)
        if (object && key == name)
            return read({build.definitions(), arena, arena.at<World>(0), *object});
    return {};
}

Frame frameOf(const Build& build, const Arena& arena) {
    const auto& definitions = build.definitions();
    struct Kind {
        std::string key;
        Shape box;
    };
    std::map<std::pair<std::int32_t, Fixed>, Kind> kinds;
    Frame frame;
    frame.objects.reserve(objectOffsets(arena).size());
    for (const auto offset : objectOffsets(arena)) {
        const auto& object = arena.at<Mobj>(offset);
        if (object.removed)
            continue;
        auto& kind = kinds[{object.type, object.scale}];
        if (kind.key.empty())
            kind = {typeKey(definitions, object.type),
                    collisionBox(definitions, object.type, toUnits(object.scale))};
        const auto* thing =
            object.origin < 0 ? nullptr : &build.things[static_cast<std::size_t>(object.origin)];
        auto& live = frame.objects.emplace_back();
        live.id = object.self.id;
        if (thing)
            live.placement = thing->id;
        live.type = kind.key;
        live.position = inUnits(object.pos);
        live.rotation.z = toDegrees(object.angle);
        live.active = object.thinks && !object.has(mf::noThink);
        live.visible = !object.has2(mf2::dontDraw) && !object.has(mf::noSector);
        live.state = definitions.stateNames.name(object.state);
        live.list = object.thinks ? "thinkers" : "no thinker";
        if (object.spawner != 0)
            live.spawner = object.spawner - 1;
        live.shapes = {kind.box};
        live.shapes[0].bounds = {inUnits({-object.radius, -object.radius, 0}),
                                 inUnits({object.radius, object.radius, object.height})};
        if (live.visible)
            live.billboards = billboardsOf(build, object);
    }
    describePlayer(build, arena.at<World>(0), frame);
    return frame;
}

Survey surveyOf(const Build& build) {
    Survey survey{objectTypes(build.reading), true};
    std::set<std::string> approximate;
    for (std::int32_t type = 1; type < build.definitions().typeNames.size(); ++type)
        if (type == mt::player || !runsFully(build, type))
            approximate.insert(typeKey(build.definitions(), type));
    for (auto& type : survey.types)
        if (approximate.contains(type.key))
            type.trust = Trust::Approximate;
    for (std::size_t index = 0; index < build.things.size(); ++index)
        if (auto look = lookOfThing(build, index))
            survey.looks.emplace(build.things[index].id, std::move(*look));
    return survey;
}

} // namespace diorama::srb2
