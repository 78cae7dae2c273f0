#include "core/play/pokes.h"

#include "core/c/debug/fields.h"
#include "core/c/syntax/type.h"
#include "core/c/vm/objects.h"
#include "core/level/values.h"
#include "plugins/galaxy/player/player.h"
#include "plugins/galaxy/runtime/game.h"
#include "plugins/galaxy/runtime/scene.h"

#include <algorithm>

namespace diorama::galaxy {
namespace {

/// Beyond this a float has no fraction left.
constexpr double farthest = 8e6;

GuestPtr<guest::Actor> livingActor(Host& host, ObjectId id) {
    if (id >= firstBodyId && std::ranges::count(host.world.stoppedSpawns, id - firstBodyId + 1) != 0)
        throw PokeRefusal{"it does not run; change its placement instead"};
    if (id >= firstBodyId)
        throw PokeRefusal{"it is ground, which stands still; change its placement instead"};
    const auto& actors = host.world.actors;
    if (id + unnumberedActors >= actors.count ||
        host.memory.view(actors.items[id + unnumberedActors].address).isDead)
        refuseGoneObject();
    return actors.items[id + unnumberedActors].address;
}

void move(Host& host, ObjectId id, const Vec3& position) {
    requireWithin(position, -farthest, farthest);
    if (id == playerId)
        return placePlayer(host, position);
    const auto address = livingActor(host, id);
    auto& actor = host.memory.edit(address);
    actor.position = position;
    actor.velocity = {};
    host.callNamed("previewMoved", {c::Value::of(address)});
}

void spawn(Host& host, std::string_view name, const Vec3& position) {
    requireWithin(position, -farthest, farthest);
    const auto& build = host.build;
    auto& world = host.world;
    const auto type = std::ranges::find(build.classes, name, &c::Record::tag);
    if (const auto creator =
            type != build.classes.end() ? c::findFactory(*build.program, **type) : build.findCreator(name)) {
        const auto first = world.objects.count;
        world.dropPosition = position;
        host.machine.beginSetup();
        createObject(host, *creator, name, build.dropRow);
        for (auto at = first; at < world.objects.count; ++at)
            host.callVirtual(world.objects.items[at].address, build.slots.initAfterPlacement);
        host.machine.endSetup();
    } else if (const auto body = build.findBody(name); body && build.bodies[*body].body.collision) {
        world.droppedGround.add(world.solids.count, "pieces of ground dropped in");
        addStillGround(host, *body, Transform::of(Turn(1), position));
    } else {
        throw PokeRefusal{"only the level's own classes and ground can be dropped in; place it instead"};
    }
}

/// Of several of one name, the one in the file of the actor's class.
Address nerveNamed(const Host& host, std::string_view name, const c::Record& actor) {
    const c::Global* found = nullptr;
    for (const auto& global : host.build.program->globals)
        if (const auto* type = global.type ? global.type->record : nullptr;
            type && type->tag == name && c::derivesFrom(*type, "Nerve") &&
            (!found || global.span.file == actor.span.file))
            found = &global;
    if (!found)
        throw PokeRefusal{"there is no such nerve"};
    return found->address;
}

void set(Host& host, ObjectId id, std::string_view name, const Value& value) {
    if (id == playerId)
        refuseUnstoredField();
    const auto address = livingActor(host, id);
    const auto* type = c::dynamicClassOf(*host.build.program, host.memory, address.address);
    const auto spine = host.memory.view(address).spine;
    if (type && spine && name == "nerve") {
        host.memory.edit(spine).nextNerve = nerveNamed(host, formatValue(value), *type);
        host.memory.edit(spine).step = -1;
        return;
    }
    if (spine && name == "step") {
        host.memory.edit(spine).step = static_cast<std::int32_t>(wholeWithin(value, 0, INT32_MAX));
        return;
    }
    const auto path =
        std::ranges::count(axisFields, name) != 0 ? fmt::format("mPosition.{}", name) : std::string(name);
    const auto member = type ? c::findDataMember(*type, path) : std::nullopt;
    if (!member || member->bits || !member->type->isScalar() || member->type->isPointer())
        refuseUnstoredField();
    const auto& stored = *member->type;
    if (stored.isBool())
        wholeWithin(value, 0, 1);
    host.memory.writeBytes(address.address + member->offset, bytesFor(value, storedAs(stored)));
}

} // namespace

void Game::poke(Arena& arena, const Poke& poke, Observer& observer) const {
    attemptPoke(arena, poke, observer, [&](Observer& inner) {
        change(arena, inner, [&](Host& host) {
            switch (poke.kind) {
            case Poke::Kind::Move: return move(host, poke.object, poke.position);
            case Poke::Kind::Spawn: return spawn(host, poke.name, poke.position);
            case Poke::Kind::Set: return set(host, poke.object, poke.name, poke.value);
            }
        });
    });
}

} // namespace diorama::galaxy
