#include "plugins/srb2/runtime/pokes.h"

#include "core/base/numbers.h"
#include "core/level/values.h"
#include "core/play/pokes.h"
#include "plugins/srb2/runtime/objects.h"
#include "plugins/srb2/runtime/things.h"
#include "plugins/srb2/types/object_types.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace diorama::srb2 {
namespace {

constexpr double farthest = 32767;

template <class Owner, class Number>
using Named = std::pair<std::string_view, Number Owner::*>;

constexpr Named<Mobj, std::int32_t> signedFields[] = {{"tics", &Mobj::tics},
                                                      {"floorz", &Mobj::floorz},
                                                      {"ceilingz", &Mobj::ceilingz},
                                                      {"health", &Mobj::health},
                                                      {"fuse", &Mobj::fuse},
                                                      {"reactiontime", &Mobj::reactiontime},
                                                      {"threshold", &Mobj::threshold},
                                                      {"movedir", &Mobj::movedir},
                                                      {"movecount", &Mobj::movecount},
                                                      {"extravalue1", &Mobj::extravalue1},
                                                      {"extravalue2", &Mobj::extravalue2},
                                                      {"cusval", &Mobj::cusval},
                                                      {"cvmem", &Mobj::cvmem},
                                                      {"lastlook", &Mobj::lastlook},
                                                      {"color", &Mobj::color},
                                                      {"shadowscale", &Mobj::shadowscale},
                                                      {"translation", &Mobj::translation}};
constexpr Named<Mobj, std::uint32_t> unsignedFields[] = {{"spriteframe", &Mobj::frame},
                                                         {"angle", &Mobj::angle},
                                                         {"flags2", &Mobj::flags2},
                                                         {"eflags", &Mobj::eflags},
                                                         {"spriteroll", &Mobj::spriteroll}};
constexpr Named<Player, std::int32_t> playerFields[] = {{"rings", &Player::rings},
                                                        {"score", &Player::score},
                                                        {"lives", &Player::lives},
                                                        {"exiting", &Player::exiting}};
constexpr Named<Point, Fixed> axes[] = {{"x", &Point::x}, {"y", &Point::y}, {"z", &Point::z}};

/// False if none of the fields has this name.
template <class Owner, class Number, std::size_t Count>
bool setAmong(const Named<Owner, Number> (&fields)[Count], Owner& owner, std::string_view name,
              const Value& value) {
    const auto* found = std::ranges::find(fields, name, &Named<Owner, Number>::first);
    if (found != std::end(fields))
        owner.*found->second = static_cast<Number>(
            wholeWithin(value, std::numeric_limits<Number>::min(), std::numeric_limits<Number>::max()));
    return found != std::end(fields);
}

Fixed fixedOf(double units) {
    return static_cast<Fixed>(std::lround(units * fracUnit));
}

Point pointOf(const Vec3& position) {
    requireWithin(position, -farthest, farthest);
    return {fixedOf(position.x), fixedOf(position.y), fixedOf(position.z)};
}

Mobj& liveObjectWith(Game& game, std::int64_t id) {
    for (const auto offset : objectOffsets(game.arena))
        if (auto& object = game.arena.at<Mobj>(offset); object.self.id == id && !object.removed)
            return object;
    refuseGoneObject();
}

/// Without meeting what is there, which its next move will.
void put(Game& game, Mobj& object, const Point& position) {
    game.place(object, position);
    const auto heights = game.ground.heights(object.sector, position.x, position.y);
    object.floorz = heights.floor;
    object.ceilingz = heights.ceiling;
    object.eflags &= ~mfe::onGround;
    object.slope = none;
}

/// The game's own number, where a designer is shown units or degrees.
Value asStored(std::string_view name, const Value& watched) {
    if (name == "angle")
        return std::int64_t{static_cast<Angle>(std::llround(realWithin(watched, -360, 360) / 360 * 0x1p32))};
    return name.size() == 1 || name.starts_with("mom")
               ? std::int64_t{fixedOf(realWithin(watched, -farthest, farthest))}
               : watched;
}

void set(Game& game, Mobj& object, std::string_view name, const Value& value) {
    if (setAmong(signedFields, object, name, value) || setAmong(unsignedFields, object, name, value) ||
        (name.starts_with("mom") && setAmong(axes, object.mom, name.substr(3), value)) ||
        (object.isPlayer && setAmong(playerFields, game.world.player, name, value)))
        return;
    if (auto position = object.pos; setAmong(axes, position, name, value)) {
        put(game, object, position);
    } else if (name == "radius" || name == "height") {
        (name == "radius" ? object.radius : object.height) =
            static_cast<Fixed>(wholeWithin(value, 0, 4096 * fracUnit));
        game.relist(object);
    } else if (name == "scale") {
        setScale(object, static_cast<Fixed>(wholeWithin(value, fracUnit / 256, 64 * fracUnit)));
        game.relist(object);
    } else if (name == "flags") {
        setFlags(game, object, static_cast<std::uint32_t>(wholeWithin(value, 0, UINT32_MAX)));
    } else if (name == "target" || name == "tracer") {
        const auto id = wholeWithin(value, -1, UINT32_MAX);
        (name == "target" ? object.target : object.tracer) = id < 0 ? Ref() : liveObjectWith(game, id).self;
    } else if (name == "state" && !object.isPlayer) {
        const auto state = game.definitions.stateNames.find(formatValue(value));
        if (!state)
            throw PokeRefusal{"there is no such state"};
        game.thinker = &object;
        enterState(game, object, *state);
    } else {
        refuseUnstoredField();
    }
}

void drop(Game& game, std::string_view key, const Point& position) {
    const auto first = game.world.nextId;
    if (const auto number = parseInteger(key); number && *number >= 0 && *number <= UINT16_MAX)
        dropThing(game, static_cast<std::int32_t>(*number), position);
    else if (const auto type = typeWithKey(game.definitions, key))
        spawn(game, position, *type);
    if (game.world.nextId == first)
        throw PokeRefusal{"it makes no object in a single-player game"};
}

} // namespace

void applyPoke(Game& game, const Poke& poke) {
    if (poke.kind == Poke::Kind::Spawn)
        return drop(game, poke.name, pointOf(poke.position));
    auto& object = liveObjectWith(game, poke.object);
    if (poke.kind == Poke::Kind::Set)
        return set(game, object, poke.name,
                   game.build.isWatched ? asStored(poke.name, poke.value) : poke.value);
    put(game, object, pointOf(poke.position));
    object.mom = {};
}

} // namespace diorama::srb2
