// Which animation an object plays, and its frame. No skeleton moves in the preview.
#include "plugins/sm64/calls/call_table.h"
#include "plugins/sm64/calls/helpers.h"

namespace diorama::sm64 {
namespace {

enum AnimationFlag : std::uint8_t { NoLoop = 1, Backward = 2, Frozen = 4 };

/// Frames and speeds have 16 bits of fraction.
constexpr std::int64_t oneFrame = 0x10000;

AnimInfo& stateOf(Object& o) {
    return o.header.gfx.animInfo;
}

const Animation& playing(Host& host, Object& o) {
    if (!stateOf(o).curAnim)
        throw c::Fault(
            "this object is playing no animation; start one with ANIMATE or cur_obj_init_animation");
    return host.memory.view(stateOf(o).curAnim);
}

/// Puts a new animation one step before its start, since drawing advances it first. False if it was playing.
bool select(Host& host, Object& o, std::int32_t index, std::int64_t step) {
    if (!o.oAnimations)
        throw c::Fault("this object has no animations; give its script a LOAD_ANIMATIONS");
    const auto entry = o.oAnimations + index;
    const auto chosen = host.memory.read(entry);
    if (stateOf(o).curAnim == chosen && chosen)
        return false;
    const auto* list = host.program.globalAt(o.oAnimations.address);
    if (!chosen || (list && entry.address - list->address >= list->size))
        throw c::Fault(fmt::format("this object's list of animations has no number {}", index));
    const auto animation = host.memory.read(chosen);
    const auto start = animation.startFrame * oneFrame + (animation.flags & Backward ? step : -step);
    auto& state = stateOf(o);
    state.curAnim = chosen;
    state.animYTrans = 0;
    state.animFrame = narrowed(start >> 16);
    state.animFrameAccelAssist = wrapped(start);
    return true;
}

void startWithSound(Host& host, Object& o, std::int32_t index) {
    startAnimation(host, o, index);
    o.oSoundStateID = index;
}

void startAtSpeed(Host& host, Object& o, std::int32_t index, float speed) {
    const auto step = truncated(speed * oneFrame);
    select(host, o, index, step);
    stateOf(o).animAccel = step;
    o.oSoundStateID = index;
}

int framesLeft(Host& host, Object& o) {
    return playing(host, o).loopEnd - 1 - stateOf(o).animFrame;
}

bool isNearEnd(Host& host, Object& o) {
    return framesLeft(host, o) == 1 || (framesLeft(host, o) == 0 && (playing(host, o).flags & NoLoop));
}

bool isInRange(Object& o, int first, int count) {
    return stateOf(o).animFrame >= first && stateOf(o).animFrame < std::int64_t{first} + count;
}

bool soundAtFrames(Host& host, Object& o, int first, int second, std::int32_t sound, int count) {
    const auto isDue = isInRange(o, first, count) || isInRange(o, second, count);
    if (isDue)
        playSound(host, o, sound);
    return isDue;
}

struct SoundState {
    std::int16_t playSound;
    std::array<std::int8_t, 2> frames;
    std::int32_t sound;
};

void playSoundOfState(Host& host, Object& o, GuestPtr<SoundState> states) {
    const auto state = host.memory.read(states + o.oSoundStateID);
    if (state.playSound == 1 && stateOf(o).animFrame >= 0)
        soundAtFrames(host, o, state.frames[0], state.frames[1], state.sound, 1);
}

void addStartingCalls(CallTable& table) {
    table.current("cur_obj_init_animation", startAnimation);
    table.current("cur_obj_init_animation_with_sound", startWithSound);
    table.current("cur_obj_init_animation_with_accel_and_sound", startAtSpeed);
    table.add("obj_init_animation_with_sound", [](Host& host, Object& o, c::Address animations, int index) {
        o.oAnimations = {animations};
        startWithSound(host, o, index);
    });
    table.current("cur_obj_init_animation_and_anim_frame", [](Host& host, Object& o, int index, int frame) {
        startWithSound(host, o, index);
        stateOf(o).animFrame = narrowed(frame);
    });
    for (const auto* name :
         {"cur_obj_init_animation_and_check_if_near_end", "cur_obj_init_anim_and_check_if_end"})
        table.current(name, [](Host& host, Object& o, int index) {
            startWithSound(host, o, index);
            return isNearEnd(host, o);
        });
    for (const auto* name : {"cur_obj_init_animation_and_extend_if_at_end", "cur_obj_init_anim_extend"})
        table.current(name, [](Host& host, Object& o, int index) {
            startWithSound(host, o, index);
            holdLastAnimationFrame(host, o);
        });
    table.current("cur_obj_init_anim_check_frame", [](Host& host, Object& o, int index, int frame) {
        startWithSound(host, o, index);
        return isInRange(o, frame, 1);
    });
    table.current("cur_obj_set_anim_if_at_end", [](Host& host, Object& o, int index) {
        const auto hasEnded = framesLeft(host, o) == 0;
        if (hasEnded)
            startWithSound(host, o, index);
        return hasEnded;
    });
    table.current("cur_obj_set_y_vel_and_animation", [](Host& host, Object& o, float speed, int index) {
        o.oVelY = speed;
        startWithSound(host, o, index);
    });
    table.current("cur_obj_unrender_set_action_and_anim", [](Host& host, Object& o, int index, int action) {
        o.oAction = action;
        setRendered(o, false);
        setTangible(o, false);
        if (index >= 0)
            startWithSound(host, o, index);
    });
}

} // namespace

void startAnimation(Host& host, Object& object, std::int32_t index) {
    // Only an animation with a speed of its own sets the fraction.
    const auto fraction = stateOf(object).animFrameAccelAssist;
    if (select(host, object, index, oneFrame))
        stateOf(object).animAccel = 0;
    stateOf(object).animFrameAccelAssist = fraction;
}

void advanceAnimation(Host& host, Object& object) {
    auto& state = stateOf(object);
    const auto& animation = playing(host, object);
    const auto isDue =
        std::exchange(state.animTimer, host.ram.areaUpdateCounter) != host.ram.areaUpdateCounter;
    if (!isDue || (animation.flags & Frozen) || !(object.header.gfx.node.flags & render_bit::hasAnimation))
        return;
    const bool goesBack = animation.flags & Backward;
    const auto from = state.animAccel != 0 ? state.animFrameAccelAssist : state.animFrame * oneFrame;
    const auto step = state.animAccel != 0 ? state.animAccel : oneFrame;
    const auto to = goesBack ? from - step : from + step;
    state.animFrame = narrowed(to >> 16);
    if (goesBack ? state.animFrame < animation.loopStart : state.animFrame >= animation.loopEnd) {
        const bool stops = animation.flags & NoLoop;
        state.animFrame = stops == goesBack ? animation.loopStart : narrowed(animation.loopEnd - 1);
    }
    state.animFrameAccelAssist = wrapped(state.animFrame * oneFrame + (to & 0xFFFF));
}

void holdLastAnimationFrame(Host& host, Object& o) {
    if (framesLeft(host, o) == 1)
        --stateOf(o).animFrame;
}

void addAnimationCalls(CallTable& table) {
    addStartingCalls(table);
    table.current("cur_obj_extend_animation_if_at_end", holdLastAnimationFrame);
    table.current("cur_obj_reverse_animation", [](Object& o) {
        if (stateOf(o).animFrame >= 0)
            --stateOf(o).animFrame;
    });
    table.current("cur_obj_check_if_near_animation_end", isNearEnd);
    table.current("cur_obj_check_if_at_animation_end",
                  [](Host& host, Object& o) { return framesLeft(host, o) == 0; });
    table.current("cur_obj_check_anim_frame", [](Object& o, int frame) { return isInRange(o, frame, 1); });
    table.current("cur_obj_check_anim_frame_in_range", isInRange);
    table.current(
        "cur_obj_play_sound_at_anim_range", [](Host& host, Object& o, int first, int second, int sound) {
            return soundAtFrames(host, o, first, second, sound, std::max(stateOf(o).animAccel >> 16, 1));
        });
    table.current(
        "set_obj_anim_with_accel_and_sound", [](Host& host, Object& o, int first, int second, int sound) {
            const auto speed = stateOf(o).animAccel;
            return soundAtFrames(host, o, first, second, sound, speed == 0 ? 1 : wrapped(speed / oneFrame));
        });
    table.current("exec_anim_sound_state", playSoundOfState);
}

} // namespace diorama::sm64
