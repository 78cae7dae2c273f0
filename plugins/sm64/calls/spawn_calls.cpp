#include "plugins/sm64/calls/call_table.h"
#include "plugins/sm64/calls/helpers.h"
#include "plugins/sm64/runtime/pool.h"
#include "plugins/sm64/surfaces/surfaces.h"

namespace diorama::sm64 {
namespace {

using Short = std::int16_t;

struct WaterDropletParams {
    struct Range {
        float least, spread;
    };
    Short flags, model;
    c::Address behavior;
    Short moveAngleRange, moveRange;
    Range forwardVel, yVel, size;
};

enum DropletFlag : std::uint8_t {
    AnyYaw = 0x02,
    ScatterSideways = 0x04,
    Scatter = 0x08,
    AtWaterLevel = 0x20,
    VaryYawBackwards = 0x40,
    VaryYaw = 0x80,
};

void setRelativePlace(Object& o, Short x, Short y, Short z) {
    o.oParentRelativePosX = x;
    o.oParentRelativePosY = y;
    o.oParentRelativePosZ = z;
}

void setAngles(Object& o, Short pitch, Short yaw, Short roll) {
    setMoveAngles(o, {pitch, yaw, roll});
    setFaceAngles(o, {pitch, yaw, roll});
}

void copyAngles(Object& o, const Object& from) {
    setMoveAngles(o, moveAngles(from));
    setFaceAngles(o, faceAngles(from));
}

void copyPlaceAndAngles(Object& o, const Object& from) {
    moveTo(o, placeOf(from));
    copyAngles(o, from);
}

Object& withScale(Object& o, float scale) {
    scaleEvenly(o, scale);
    return o;
}

Object* tryToSpawn(Host& host, Short offsetY, float scale, Object& parent, int model, c::Address script) {
    if (!hasFreeSlot(host.world))
        return nullptr;
    auto& child = withScale(spawn(host, parent, model, script), scale);
    child.oPosY += offsetY;
    return &child;
}

Object& spawnAt(Host& host, Object& parent, Short, int model, c::Address script, Short x, Short y, Short z,
                Short pitch, Short yaw, Short roll) {
    auto& child = spawnAtOrigin(host, parent, model, script);
    moveTo(child, toFloats({x, y, z}));
    setAngles(child, pitch, yaw, roll);
    return child;
}

Object& spawnAttached(Host& host, Object& parent, int model, c::Address script, Short x, Short y, Short z,
                      Short pitch, Short yaw) {
    auto& child = spawnAtOrigin(host, parent, model, script);
    child.oFlags |= object_bit::relativeToParent;
    setRelativePlace(child, x, y, z);
    // The game takes the Z offset for the roll.
    setAngles(child, pitch, yaw, z);
    return child;
}

} // namespace

c::Address stockScript(const Host& host, std::string_view name) {
    const auto* script = host.program.findGlobal(name);
    if (!script)
        throw c::Fault(fmt::format("this needs the behaviour script '{}', which no file defines", name));
    return script->address;
}

Object& spawnAtOrigin(Host& host, Object& parent, std::int32_t model, c::Address behavior) {
    return spawnObject(host, host.pointerTo(parent), model, behavior);
}

Object& spawn(Host& host, Object& parent, std::int32_t model, c::Address behavior) {
    auto& child = spawnAtOrigin(host, parent, model, behavior);
    copyPlaceAndAngles(child, parent);
    return child;
}

Object& spawnStock(Host& host, Object& parent, std::int32_t model, std::string_view script) {
    return spawn(host, parent, model, stockScript(host, script));
}

Object& spawnRelative(Host& host, Short parameter, Short x, Short y, Short z, Object& parent,
                      std::int32_t model, c::Address script) {
    auto& child = spawn(host, parent, model, script);
    const auto offset = toFloats({x, y, z});
    setRelativePlace(child, x, y, z);
    child.transform = rotationAndTranslation(narrowed(faceAngles(child)), offset);
    moveTo(child, sum(placeOf(child), rotated(child.transform, offset)));
    child.oBhvParams2ndByte = parameter;
    child.oBhvParams = (parameter & 0xFF) << 16;
    return child;
}

void scatterSideways(Host& host, Object& o, float range) {
    for (auto* coordinate : {&o.oPosX, &o.oPosZ})
        *coordinate += host.world.calls.random.aroundZero(range);
}

void scatter(Host& host, Object& o, float range) {
    for (auto* coordinate : {&o.oPosX, &o.oPosY, &o.oPosZ})
        *coordinate += host.world.calls.random.aroundZero(range);
}

Object& spawnWaterDroplet(Host& host, Object& parent, c::Address parameters) {
    const auto kind = host.memory.read<WaterDropletParams>(parameters);
    auto& random = host.world.calls.random;
    auto& drop = spawn(host, parent, kind.model, kind.behavior);
    if (kind.flags & AnyYaw)
        drop.oMoveAngleYaw = random.next();
    for (const auto& [flag, turn] : {std::pair{VaryYawBackwards, 0x8000}, std::pair{VaryYaw, 0}})
        if (kind.flags & flag)
            drop.oMoveAngleYaw = narrowed(std::int64_t{drop.oMoveAngleYaw} + turn) +
                                 truncated16(random.aroundZero(kind.moveAngleRange));
    if (kind.flags & AtWaterLevel)
        drop.oPosY = findWaterLevel(host, drop.oPosX, drop.oPosZ);
    if (kind.flags & ScatterSideways)
        scatterSideways(host, drop, kind.moveRange);
    if (kind.flags & Scatter)
        scatter(host, drop, kind.moveRange);
    drop.oForwardVel = random.within(kind.forwardVel.least, kind.forwardVel.spread);
    drop.oVelY = random.within(kind.yVel.least, kind.yVel.spread);
    return withScale(drop, random.within(kind.size.least, kind.size.spread));
}

void setRespawnBits(Host& host, const Object& object, std::uint8_t bits) {
    // The parameter has 32 bits in a level script and 16 in a macro object. Either way this is its second
    // byte.
    if (object.respawnInfoType != 1 && object.respawnInfoType != 2)
        return;
    const auto address = object.respawnInfo + 1;
    const auto before = host.memory.peek<std::uint8_t>(address);
    if ((before | bits) != before)
        host.memory.write<std::uint8_t>(address, before | bits);
}

void addSpawnCalls(CallTable& table) {
    table.add("spawn_object", spawn);
    table.add("spawn_object_at_origin", [](Host& host, Object& parent, int, int model, c::Address script) {
        return &spawnAtOrigin(host, parent, model, script);
    });
    table.add("spawn_object_with_scale",
              [](Host& host, Object& parent, int model, c::Address script, float scale) {
                  return &withScale(spawn(host, parent, model, script), scale);
              });
    table.add("spawn_object_relative", spawnRelative);
    table.add("spawn_object_relative_with_scale",
              [](Host& host, Short parameter, Short x, Short y, Short z, float scale, Object& parent,
                 int model, c::Address script) {
                  return &withScale(spawnRelative(host, parameter, x, y, z, parent, model, script), scale);
              });
    table.add("spawn_object_abs_with_rot", spawnAt);
    table.add("spawn_object_rel_with_rot", spawnAttached);
    table.add("spawn_obj_with_transform_flags", [](Host& host, Object& parent, int model, c::Address script) {
        auto& child = spawn(host, parent, model, script);
        child.oFlags |= object_bit::rebuildsTransform | object_bit::throwMatrixFromTransform;
        return &child;
    });
    table.add("try_to_spawn_object", tryToSpawn);
    table.add("spawn_water_droplet", spawnWaterDroplet);
    table.add("obj_mark_for_deletion", markForDeletion);
    table.add("mark_obj_for_deletion", markForDeletion);
    table.add("set_object_respawn_info_bits", setRespawnBits);

    table.add("obj_set_pos", [](Object& o, Short x, Short y, Short z) { moveTo(o, toFloats({x, y, z})); });
    table.add("obj_set_parent_relative_pos", setRelativePlace);
    table.add("obj_set_angle", setAngles);
    table.add("obj_copy_pos", [](Object& o, const Object& from) { moveTo(o, placeOf(from)); });
    table.add("obj_copy_angle", copyAngles);
    table.add("obj_copy_pos_and_angle", copyPlaceAndAngles);
    table.add("obj_copy_scale",
              [](Object& o, const Object& from) { o.header.gfx.scale = from.header.gfx.scale; });
    table.add("obj_copy_graph_y_offset",
              [](Object& o, const Object& from) { o.oGraphYOffset = from.oGraphYOffset; });
    table.add("obj_copy_behavior_params", [](Object& o, const Object& from) {
        o.oBhvParams = from.oBhvParams;
        o.oBhvParams2ndByte = from.oBhvParams2ndByte;
    });
    table.add("obj_translate_xz_random", scatterSideways);
    table.add("obj_translate_xyz_random", scatter);
    table.add("obj_scale_random", [](Host& host, Object& o, float spread, float least) {
        scaleEvenly(o, host.world.calls.random.within(least, spread));
    });
}

} // namespace diorama::sm64
