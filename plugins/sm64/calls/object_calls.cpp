// An object's state: its look, its transform, its action, and the other objects.
#include "plugins/sm64/calls/call_table.h"
#include "plugins/sm64/calls/helpers.h"
#include "plugins/sm64/runtime/pool.h"

namespace diorama::sm64 {
namespace {

using Short = std::int16_t;

struct Nearest {
    Object* object = nullptr;
    float distance = 0x20000;
};

Nearest nearestWith(Host& host, const Object& o, c::Address script) {
    Nearest nearest;
    for (const auto slot : ListView(host.world, listOf(host.memory, script))) {
        auto& other = host.object(slot);
        if (other.behavior != script || other.activeFlags == 0 || &other == &o)
            continue;
        if (const auto distance = distanceBetween(o, other); distance < nearest.distance)
            nearest = {&other, distance};
    }
    return nearest;
}

int countIn(const Host& host, List list, std::optional<c::Address> script) {
    int count = 0;
    for (const auto slot : ListView(host.world, list))
        count += !script || host.object(slot).behavior == *script ? 1 : 0;
    return count;
}

Object* nearbyHeldActor(Host& host, const Object& o, c::Address script, float range) {
    for (const auto slot : ListView(host.world, List::GeneralActor)) {
        auto& other = host.object(slot);
        if (other.behavior == script && other.activeFlags != 0 && other.oHeldState != held_state::free &&
            distanceBetween(o, other) < range)
            return &other;
    }
    return nullptr;
}

void addSearchCalls(CallTable& table) {
    table.current("cur_obj_nearest_object_with_behavior", [](Host& host, const Object& o, c::Address script) {
        return nearestWith(host, o, script).object;
    });
    table.current("cur_obj_find_nearest_object_with_behavior",
                  [](Host& host, const Object& o, c::Address script, float& distance) {
                      const auto nearest = nearestWith(host, o, script);
                      distance = nearest.distance;
                      return nearest.object;
                  });
    table.current("cur_obj_dist_to_nearest_object_with_behavior",
                  [](Host& host, const Object& o, c::Address script) {
                      const auto nearest = nearestWith(host, o, script);
                      return nearest.object ? nearest.distance : 15000;
                  });
    table.current("cur_obj_find_nearby_held_actor", nearbyHeldActor);
    table.add("count_objects_with_behavior", [](Host& host, c::Address script) {
        return countIn(host, listOf(host.memory, script), script);
    });
    table.add("count_unimportant_objects", [](Host& host) { return countIn(host, List::Unimportant, {}); });
    table.add("find_unimportant_object", [](Host& host) {
        const auto slot = *ListView(host.world, List::Unimportant).begin();
        return slot != noSlot ? &host.object(slot) : nullptr;
    });
    table.add("get_object_list_from_behavior",
              [](Host& host, c::Address script) { return listOf(host.memory, script); });
    table.both("set_behavior", [](Object& o, c::Address script) { o.behavior = script; });
    table.both("has_behavior", [](const Object& o, c::Address script) { return o.behavior == script; });
    table.add("obj_check_if_collided_with_object", [](const Object& o, GuestPtr<Object> other) {
        for (int contact = 0; contact < std::min<int>(o.numCollidedObjs, 4); ++contact)
            if (o.collidedObjs[contact] == other)
                return true;
        return false;
    });
}

void setPresent(Object& o, bool on) {
    setRendered(o, on);
    setTangible(o, on);
}

void scaleOverTime(Object& o, int axes, int frames, float from, float to) {
    const auto progress = static_cast<float>(o.oTimer) / static_cast<float>(frames);
    for (int axis = 0; axis < 3; ++axis)
        if (axes >> axis & 1)
            o.header.gfx.scale[axis] = (to - from) * progress + from;
}

/// 1 at the moment to shoot, and -1 when it is back to size.
int growThenShrink(Object& o, float& speed, float shootingScale, float endScale) {
    auto& scale = o.header.gfx.scale[0];
    if (o.oTimer < 2) {
        scale += std::exchange(speed, speed - 0.01F);
        o.oTimer = speed > -0.03F ? 0 : o.oTimer;
    }
    if (o.oTimer <= 10)
        return 0;
    if (approachInPlace(scale, endScale, 0.05F))
        return -1;
    return scale < shootingScale && std::exchange(speed, 0.0F) != 0 ? 1 : 0;
}

void updateBlinking(Host& host, Object& o, std::int32_t& timer, Short cycle, Short spread,
                    Short closedFrames) {
    timer =
        timer != 0 ? wrapped(std::int64_t{timer} - 1) : host.world.calls.random.linearOffset(cycle, spread);
    o.oAnimState = timer <= closedFrames ? 1 : 0;
}

void addLookCalls(CallTable& table) {
    table.both("scale", scaleEvenly);
    table.add("obj_scale_xyz", [](Object& o, float x, float y, float z) { o.header.gfx.scale = {x, y, z}; });
    table.current("cur_obj_scale_over_time", scaleOverTime);
    table.current("obj_grow_then_shrink", growThenShrink);
    table.current("cur_obj_set_model", [](Host& host, Object& o, int model) {
        o.header.gfx.sharedChild = modelNode(host, model);
    });
    table.current("cur_obj_has_model", [](Host& host, Object& o, int model) {
        return o.header.gfx.sharedChild == modelNode(host, model);
    });
    table.current("cur_obj_hide", [](Object& o) { setHidden(o, true); });
    table.current("cur_obj_unhide", [](Object& o) { setHidden(o, false); });
    table.add("obj_is_hidden",
              [](const Object& o) { return (o.header.gfx.node.flags & render_bit::invisible) != 0; });
    for (const auto* name : {"cur_obj_enable_rendering", "cur_obj_enable_rendering_2"})
        table.current(name, [](Object& o) { setRendered(o, true); });
    table.current("cur_obj_disable_rendering", [](Object& o) { setRendered(o, false); });
    table.current("obj_is_rendering_enabled",
                  [](const Object& o) { return (o.header.gfx.node.flags & render_bit::active) != 0; });
    table.add("cur_obj_enable_rendering_and_become_tangible", [](Object& o) { setPresent(o, true); });
    table.add("cur_obj_disable_rendering_and_become_intangible", [](Object& o) { setPresent(o, false); });
    table.current("cur_obj_disable", [](Object& o) {
        setPresent(o, false);
        setHidden(o, true);
    });
    table.add("obj_set_billboard",
              [](Object& o) { setBits(o.header.gfx.node.flags, render_bit::billboard); });
    table.current("cur_obj_wait_then_blink", waitThenBlink);
    table.add("obj_flicker_and_disappear", flickerAndDisappear);
    table.current("obj_update_blinking", updateBlinking);
}

void addTransformCalls(CallTable& table) {
    table.add("obj_set_gfx_pos_from_pos", [](Object& o) { o.header.gfx.pos = placeOf(o); });
    table.add("obj_set_gfx_pos_at_obj_pos", [](Object& o, const Object& at) {
        o.header.gfx.pos = {at.oPosX, at.oPosY + at.oGraphYOffset, at.oPosZ};
        o.header.gfx.angle = narrowed(moveAngles(at));
    });
    table.add("obj_build_transform_from_pos_and_angle", [](Object& o, Short place, Short angles) {
        o.transform =
            rotationAndTranslation(narrowed(RawField<Vec3i>{angles}.of(o)), RawField<Vec3f>{place}.of(o));
    });
    table.add("obj_translate_local", [](Object& o, Short place, Short offset) {
        const RawField<Vec3f> field{place};
        field.set(o, sum(field.of(o), rotated(o.transform, RawField<Vec3f>{offset}.of(o))));
    });
    table.add("obj_build_transform_relative_to_parent", buildTransformRelativeToParent);
    table.add("obj_set_throw_matrix_from_transform", setThrowMatrixFromTransform);
    table.add("obj_create_transform_from_self", [](Object& o) {
        o.oFlags = (o.oFlags & ~object_bit::relativeToParent) | object_bit::throwMatrixFromTransform;
        o.transform[3] = {o.oPosX, o.oPosY, o.oPosZ, o.transform[3][3]};
    });
    table.add("obj_apply_scale_to_transform",
              [](Object& o) { o.transform = scaled(o.transform, o.header.gfx.scale); });
    table.add("obj_apply_scale_to_matrix", [](const Object& o, Mat4& result, const Mat4& matrix) {
        result = scaled(matrix, o.header.gfx.scale);
    });
    table.add("obj_update_pos_from_parent_transformation",
              [](const Mat4& matrix, Object& o) { moveTo(o, transformed(matrix, relativePlaceOf(o))); });
    table.add("object_pos_to_vec3f", [](Vec3f& result, const Object& o) { result = placeOf(o); });
    table.add("vec3f_to_object_pos", moveTo);
}

void callActionFunction(c::Call& call, Host& host, const Object& o, GuestPtr<c::Address> functions) {
    const auto entry = functions + o.oAction;
    // Finding the array is slow, so its length is checked only when the action is new.
    const auto isNew = o.oTimer <= 1 || o.oAction != o.oPrevAction;
    const auto* array = isNew ? host.program.globalAt(functions.address) : nullptr;
    if (array && entry.address - array->address >= array->size)
        call.fail("oAction is {}, but '{}' has functions for 0 to {} only", o.oAction, array->name,
                  (array->address + array->size - functions.address) / 4 - 1);
    call.invokeAddress(host.memory.read(entry));
}

constexpr RawField<c::Address> actionTable{0x49};
constexpr RawField<std::uint32_t> actionStep{0x4A};

int actionAtStep(Host& host, Object& o, std::uint32_t step) {
    actionStep.set(o, step);
    return host.memory.read<std::int8_t>(actionTable.of(o) + step);
}

void stopTimeAround(Host& host, Object& o, bool on) {
    setBits(host.ram.timeStopState, stop_bit::enabled | stop_bit::marioAndDoors, on);
    setBits(o.activeFlags, active_bit::initiatedTimeStop, on);
}

void addActionCalls(CallTable& table) {
    table.current("cur_obj_call_action_function", callActionFunction);
    table.current("cur_obj_change_action", [](Object& o, int action) {
        o.oAction = o.oPrevAction = action;
        o.oTimer = o.oSubAction = 0;
    });
    table.current("cur_obj_set_action_table", [](Host& host, Object& o, c::Address actions) {
        actionTable.set(o, actions);
        return actionAtStep(host, o, 0);
    });
    table.current("cur_obj_progress_action_table", [](Host& host, Object& o) {
        const auto action = actionAtStep(host, o, actionStep.of(o) + 1);
        return action != -1 ? action : actionAtStep(host, o, 0);
    });
    table.add("enable_time_stop", [](Host& host) { setBits(host.ram.timeStopState, stop_bit::enabled); });
    table.add("disable_time_stop", [](Host& host) { clearBits(host.ram.timeStopState, stop_bit::enabled); });
    table.add("set_time_stop_flags",
              [](Host& host, std::uint32_t bits) { setBits(host.ram.timeStopState, bits); });
    table.add("clear_time_stop_flags",
              [](Host& host, std::uint32_t bits) { clearBits(host.ram.timeStopState, bits); });
    table.current("enable_time_stop_including_mario",
                  [](Host& host, Object& o) { stopTimeAround(host, o, true); });
    table.current("disable_time_stop_including_mario",
                  [](Host& host, Object& o) { stopTimeAround(host, o, false); });
}

} // namespace

float distanceBetween(const Object& a, const Object& b) {
    return length(difference(placeOf(a), placeOf(b)));
}

Angle angleTo(const Object& from, const Object& to) {
    return yawOf(difference(placeOf(to), placeOf(from)));
}

void setThrowMatrixFromTransform(Host& host, Object& object) {
    if (object.oFlags & object_bit::rebuildsTransform)
        object.transform = scaled(rotationAndTranslation(narrowed(faceAngles(object)), placeOf(object)),
                                  object.header.gfx.scale);
    object.header.gfx.throwMatrix = host.pointerTo(object.transform);
    scaleEvenly(host.current(), 1);
}

void buildTransformRelativeToParent(Host& host, Object& object) {
    auto& matrix = object.transform;
    // In two steps, since an object may be its own parent.
    matrix = scaled(rotationAndTranslation(narrowed(faceAngles(object)), relativePlaceOf(object)),
                    object.header.gfx.scale);
    matrix = product(matrix, host.object(object.parentObj).transform);
    moveTo(object, {matrix[3][0], matrix[3][1], matrix[3][2]});
    object.header.gfx.throwMatrix = host.pointerTo(matrix);
    scaleEvenly(host.current(), 1);
}

bool waitThenBlink(Object& o, std::int32_t delay, std::int32_t blinks) {
    const auto elapsed = std::int64_t{o.oTimer} - delay;
    if (elapsed >= 0)
        setHidden(o, elapsed % 2 == 1);
    return elapsed % 2 == 1 && elapsed / 2 > blinks;
}

bool flickerAndDisappear(Object& o, std::int16_t lifeSpan) {
    const auto isOver = o.oTimer >= lifeSpan + 40;
    if (isOver)
        markForDeletion(o);
    else if (o.oTimer >= lifeSpan)
        setHidden(o, o.oTimer % 2 != 0);
    return isOver;
}

void addObjectCalls(CallTable& table) {
    addSearchCalls(table);
    addLookCalls(table);
    addTransformCalls(table);
    addActionCalls(table);
}

} // namespace diorama::sm64
