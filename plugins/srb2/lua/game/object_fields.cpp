// `mobj_t`.
#include "plugins/srb2/lua/game/bridge.h"
#include "plugins/srb2/runtime/objects.h"
#include "plugins/srb2/runtime/physics.h"
#include "plugins/srb2/runtime/stock.h"

#include <algorithm>

namespace diorama::srb2::lua {
namespace {

using Setter = void (*)(Bridge&, Value, Value);

template <std::size_t Place>
std::int32_t& numberAt(Bridge& bridge, Value owner) {
    return *reinterpret_cast<std::int32_t*>(reinterpret_cast<std::byte*>(&bridge.object(owner)) + Place);
}

/// One that is read from its place, and written by `set` if at all.
template <std::size_t Place>
Field guarded(std::string_view name, std::string_view help, Setter set = nullptr) {
    return {.name = name,
            .help = help,
            .get = [](Bridge& bridge, Value owner) { return number(numberAt<Place>(bridge, owner)); },
            .set = set,
            .access = {Place}};
}

template <std::size_t Place>
Field plain(std::string_view name, std::string_view help) {
    auto field = guarded<Place>(name, help, [](Bridge& bridge, Value owner, Value value) {
        numberAt<Place>(bridge, owner) = bridge.number(value);
    });
    field.access.writeAt = Place;
    return field;
}

template <Ref Mobj::* Member>
Field link(std::string_view name, std::string_view help) {
    return {name, help,
            [](Bridge& bridge, Value owner) {
                return Bridge::valueOf(bridge.game().find(bridge.object(owner).*Member));
            },
            [](Bridge& bridge, Value owner, Value value) {
                if (!value.isNil() && value.tag() != Tag::Record)
                    bridge.vm.fail(
                        fmt::format("this field takes an object or nil, not {}", describeType(value)));
                bridge.object(owner).*Member = value.isNil() ? Ref() : Bridge::refOf(value);
            },
            "mobj_t"};
}

template <bool Mobj::* Member>
Field toggle(std::string_view name, std::string_view help) {
    return {name, help, [](Bridge& bridge, Value owner) { return boolean(bridge.object(owner).*Member); },
            [](Bridge& bridge, Value owner, Value value) {
                if (value.tag() != Tag::Boolean)
                    bridge.vm.fail(
                        fmt::format("this field takes true or false, not {}", describeType(value)));
                bridge.object(owner).*Member = value.isTrue();
            }};
}

template <std::size_t Place, Fixed Least>
void setAndCheck(Bridge& bridge, Value owner, Value value) {
    numberAt<Place>(bridge, owner) = std::max(bridge.number(value), Least);
    keepingMover(bridge.game(), [&] { refreshHeights(bridge.game(), bridge.object(owner)); });
}

void setState(Bridge& bridge, Value owner, Value value) {
    auto& object = bridge.object(owner);
    enterState(bridge.game(), object,
               bridge.numberBelow(value, bridge.definitions.stateNames.capacity(), "a state"));
}

void setType(Bridge& bridge, Value owner, Value value) {
    auto& object = bridge.object(owner);
    const auto type = bridge.numberBelow(value, bridge.definitions.typeNames.capacity(), "an object type");
    bridge.game().world.overlayCount += (type == mt::overlay) - (object.type == mt::overlay);
    object.type = type;
    resize(object, object.scale);
}

void setSpawnPoint(Bridge& bridge, Value owner, Value value) {
    if (!value.isNil() && !isA(value, Kind::Thing))
        bridge.vm.fail(fmt::format("spawnpoint takes a Thing or nil, not {}", describeType(value)));
    bridge.object(owner).spawnpoint = static_cast<std::int32_t>(value.index());
}

Value textKey(Bridge& bridge, Value key) {
    if (!key.isString() && !key.isNumber())
        bridge.vm.fail(fmt::format("the name of an object's field cannot be {}", describeType(key)));
    return key;
}

} // namespace

Class objectClass() {
    Class object{
        Kind::Object,
        "mobj_t",
        {
            {"valid", "False once it has been removed, when no other field can be used.",
             [](Bridge& bridge, Value owner) { return boolean(bridge.game().find(Bridge::refOf(owner))); }},
            guarded<offsetof(Mobj, pos.x)>("x", "Read only; P_MoveOrigin and P_TryMove change it."),
            guarded<offsetof(Mobj, pos.y)>("y", "Read only; P_MoveOrigin and P_TryMove change it."),
            guarded<offsetof(Mobj, pos.z)>("z", "Its feet. Setting it checks its position.",
                                           setAndCheck<offsetof(Mobj, pos.z), fixedMin>),
            guarded<offsetof(Mobj, radius)>("radius", "Setting it checks its position.",
                                            setAndCheck<offsetof(Mobj, radius), 0>),
            guarded<offsetof(Mobj, height)>("height", "Setting it checks its position.",
                                            setAndCheck<offsetof(Mobj, height), 0>),
            guarded<offsetof(Mobj, floorz)>("floorz", "The highest floor under its box. Read only."),
            guarded<offsetof(Mobj, ceilingz)>("ceilingz", "The lowest ceiling over its box. Read only."),
            plain<offsetof(Mobj, mom.x)>("momx", "How far it moves in a tic."),
            plain<offsetof(Mobj, mom.y)>("momy", "How far it moves in a tic."),
            plain<offsetof(Mobj, mom.z)>("momz", "How far it rises in a tic."),
            plain<offsetof(Mobj, angle)>("angle", "The way it faces; 0 is east."),
            plain<offsetof(Mobj, friction)>("friction",
                                            "The part of its speed that it keeps, for the next tic."),
            guarded<offsetof(Mobj, type)>("type", "An MT_ number.", setType),
            guarded<offsetof(Mobj, state)>("state", "An S_ number. Setting it runs the state's action.",
                                           setState),
            plain<offsetof(Mobj, tics)>("tics", "Until the next state; -1 for ever."),
            plain<offsetof(Mobj, sprite)>("sprite", "An SPR_ number."),
            plain<offsetof(Mobj, frame)>("frame", "A letter, with any FF_ flags."),
            plain<offsetof(Mobj, animationTics)>("anim_duration", "Until the next picture of FF_ANIMATE."),
            guarded<offsetof(Mobj, flags)>("flags", "MF_ flags.",
                                           [](Bridge& bridge, Value owner, Value value) {
                                               setFlags(bridge.game(), bridge.object(owner),
                                                        static_cast<std::uint32_t>(bridge.number(value)));
                                           }),
            plain<offsetof(Mobj, flags2)>("flags2", "MF2_ flags."),
            guarded<offsetof(Mobj, eflags)>("eflags", "MFE_ flags, which the game mostly sets.",
                                            [](Bridge& bridge, Value owner, Value value) {
                                                bridge.object(owner).eflags =
                                                    static_cast<std::uint16_t>(bridge.number(value));
                                            }),
            plain<offsetof(Mobj, health)>("health", "It is dead at 0."),
            plain<offsetof(Mobj, fuse)>("fuse", "Counts down, and at 0 runs MobjFuse or ends the object."),
            plain<offsetof(Mobj, reactiontime)>("reactiontime", "A timer that actions use."),
            plain<offsetof(Mobj, threshold)>("threshold", "A number that actions use."),
            plain<offsetof(Mobj, movedir)>("movedir", "One of A_Chase's eight directions."),
            plain<offsetof(Mobj, movecount)>("movecount", "Steps until A_Chase turns."),
            plain<offsetof(Mobj, lastlook)>("lastlook", "The player's slot that it looked at last."),
            plain<offsetof(Mobj, extravalue1)>("extravalue1",
                                               "Free for your use, unless its actions use it."),
            plain<offsetof(Mobj, extravalue2)>("extravalue2", "Free for your use, but for A_Repeat."),
            plain<offsetof(Mobj, cusval)>("cusval", "The custom value of SOC's actions."),
            plain<offsetof(Mobj, cvmem)>("cvmem", "The custom value's memory."),
            guarded<offsetof(Mobj, scale)>("scale", "FRACUNIT is full size. Setting it resizes at once.",
                                           [](Bridge& bridge, Value owner, Value value) {
                                               setScale(bridge.object(owner),
                                                        std::max(bridge.number(value), leastScale));
                                           }),
            guarded<offsetof(Mobj, destscale)>("destscale", "The scale that it grows to.",
                                               [](Bridge& bridge, Value owner, Value value) {
                                                   bridge.object(owner).destscale =
                                                       std::max(bridge.number(value), leastScale);
                                               }),
            plain<offsetof(Mobj, scalespeed)>("scalespeed", "How much it grows in a tic."),
            plain<offsetof(Mobj, watertop)>("watertop", "The surface of the water that it is in."),
            plain<offsetof(Mobj, waterbottom)>("waterbottom", "The bottom of the water that it is in."),
            link<&Mobj::target>("target", "What it chases, or a missile's shooter."),
            link<&Mobj::tracer>("tracer", "A second object that it keeps track of."),
            link<&Mobj::hnext>("hnext", "The next of a chain."),
            link<&Mobj::hprev>("hprev", "The one before it in a chain."),
            {"info", "Its type's entry in mobjinfo.",
             [](Bridge& bridge, Value owner) { return handle(Kind::Type, bridge.object(owner).type); },
             nullptr, "mobjinfo"},
            {"player", "Nil for any object but the player's.",
             [](Bridge& bridge, Value owner) {
                 return bridge.object(owner).isPlayer ? handle(Kind::Player) : Value();
             },
             nullptr, "player_t"},
            {"spawnpoint", "The Thing that made it, or nil.",
             [](Bridge& bridge, Value owner) { return handle(Kind::Thing, bridge.object(owner).spawnpoint); },
             setSpawnPoint, "mapthing_t"},
            {"subsector", "Leads to its sector.",
             [](Bridge& bridge, Value owner) { return handle(Kind::Subsector, bridge.object(owner).sector); },
             nullptr, "subsector_t"},
            {"standingslope", "Nil on flat ground and in the air.",
             [](Bridge& bridge, Value owner) { return handle(Kind::Slope, bridge.object(owner).slope); },
             nullptr, "pslope_t"},
            guarded<offsetof(Mobj, color)>("color", "A SKINCOLOR_ number.",
                                           [](Bridge& bridge, Value owner, Value value) {
                                               bridge.object(owner).color = bridge.numberBelow(
                                                   value, bridge.definitions.colourNames.size(), "a colour");
                                           }),
            toggle<&Mobj::colorized>("colorized", "Whether its colour tints all of its picture."),
            toggle<&Mobj::mirrored>("mirrored", "Whether its picture is turned left to right."),
            guarded<offsetof(Mobj, alpha)>("alpha", "FRACUNIT is opaque.",
                                           [](Bridge& bridge, Value owner, Value value) {
                                               bridge.object(owner).alpha =
                                                   std::clamp(bridge.number(value), 0, fracUnit);
                                           }),
            plain<offsetof(Mobj, spritexscale)>("spritexscale", "Stretches its picture across."),
            plain<offsetof(Mobj, spriteyscale)>("spriteyscale", "Stretches its picture upward."),
            plain<offsetof(Mobj, spriteroll)>("spriteroll", "Turns its picture in the game."),
            plain<offsetof(Mobj, spriteroll)>("rollangle", "The older name of spriteroll."),
            plain<offsetof(Mobj, shadowscale)>("shadowscale", "The size of its shadow in the game."),
        }};
    addKept(object, "pitch roll pmomz sprite2 spritexoffset spriteyoffset renderflags dispoffset", number(0));
    addKept(object, "blendmode", number(1));
    addKept(object, "movefactor", number(fracUnit));
    addKept(object, "skin translation drawonlyforplayer dontdrawforviewmobj", {});
    object.item = [](Bridge& bridge, Value owner, Value key) {
        return bridge.customField(owner, textKey(bridge, key));
    };
    object.setItem = [](Bridge& bridge, Value owner, Value key, Value value) {
        bridge.setCustomField(owner, textKey(bridge, key), value);
    };
    return object;
}

} // namespace diorama::srb2::lua
