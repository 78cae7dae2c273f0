// The helpers for directions and velocity that a walking actor calls in every frame. Each rounds as the
// guest's TVec3f would.
#include "plugins/galaxy/calls/calls.h"

#include "plugins/galaxy/runtime/world.h"

#include <cmath>

namespace diorama::galaxy {
namespace {

using c::Call;
using VectorPtr = GuestPtr<Vec3f>;
using ActorPtr = GuestPtr<guest::Actor>;

Vec3f withoutPartAlong(const Vec3f& v, const Vec3f& unit) {
    return v - unit * glm::dot(v, unit);
}

bool hasNoDirection(const Vec3f& v) {
    return std::abs(v.x) <= 0.001F && std::abs(v.y) <= 0.001F && std::abs(v.z) <= 0.001F;
}

std::optional<Vec3f> directionOf(const Vec3f& v) {
    if (hasNoDirection(v))
        return std::nullopt;
    return v * (1 / glm::length(v));
}

Vec3f normalised(const Vec3f& v) {
    const auto length = glm::length(v);
    return length > 0 ? v * (1 / length) : v;
}

bool findDirection(Call& call, VectorPtr v, VectorPtr out) {
    const auto direction = directionOf(call.memory().read(v));
    call.memory().write(out, direction.value_or(Vec3f(0)));
    return !direction;
}

bool turnOnPlane(Call& call, VectorPtr v, VectorPtr goal, VectorPtr normalAddress, float cosine) {
    auto& memory = call.memory();
    const auto normal = memory.read(normalAddress);
    const auto to = directionOf(withoutPartAlong(memory.read(goal), normal));
    if (!to)
        return false;
    const auto from = directionOf(withoutPartAlong(memory.read(v), normal));
    if (!from || glm::dot(*from, *to) > cosine) {
        memory.write(v, *to);
        return true;
    }
    const auto side = glm::cross(normal, *from);
    const auto sine = std::sqrt(1 - cosine * cosine) * (glm::dot(side, *to) < 0 ? -1.0F : 1.0F);
    memory.write(v, *from * cosine + side * sine);
    return false;
}

/// It leaves the position alone.
void writeTurn(c::Memory& memory, Address out, const Vec3f& up, const Vec3f& front) {
    const auto y = normalised(up);
    const auto x = normalised(glm::cross(y, front));
    const auto z = glm::cross(x, y);
    for (int row = 0; row < 3; ++row)
        memory.write(out + row * Address{sizeof(Transform::rows[0])}, Vec3f(x[row], y[row], z[row]));
}

void makeUpFront(Call& call, Address out, VectorPtr up, VectorPtr front) {
    writeTurn(call.memory(), out, call.memory().read(up), call.memory().read(front));
}

/// The former matrix gives whichever direction the vectors cannot.
void standUpright(Call& call, Address out, GuestPtr<Transform> formerAddress, VectorPtr gravityAddress,
                  VectorPtr frontAddress, VectorPtr positionAddress) {
    auto& memory = call.memory();
    const auto former = memory.read(formerAddress);
    const auto gravity = memory.read(gravityAddress), front = memory.read(frontAddress);
    const auto up = hasNoDirection(gravity) ? former.column(1) : -gravity;
    const auto ahead = hasNoDirection(front) ? former.column(2) : front;
    writeTurn(memory, out, up,
              hasNoDirection(glm::cross(ahead, up)) ? glm::cross(former.column(0), up) : ahead);
    const auto position = memory.read(positionAddress);
    for (int row = 0; row < 3; ++row)
        memory.write(out + row * Address{sizeof(Transform::rows[0])} + Address{sizeof(Vec3f)}, position[row]);
}

/// An actor's velocity, and what acts on it.
struct Motion {
    Motion(c::Memory& memory, ActorPtr actor)
        : address{actor.address + Address{offsetof(guest::Actor, velocity)}}, velocity(memory.read(address)),
          gravity(memory.read<Vec3f>(actor.address + offsetof(guest::Actor, gravity))) {
        if (const auto binder = memory.view(actor).binder;
            binder && memory.view(binder).ground.face.solid >= 0)
            ground = memory.view(binder).ground.face.normal;
    }

    bool isOnGround() const { return ground && glm::dot(velocity, *ground) <= 0; }

    VectorPtr address;
    Vec3f velocity, gravity;
    /// The normal of the ground that its binder touches.
    std::optional<Vec3f> ground;
};

void pushLevel(Call& call, ActorPtr actor, VectorPtr direction, float amount) {
    const Motion motion(call.memory(), actor);
    const auto level = directionOf(withoutPartAlong(call.memory().read(direction), motion.gravity));
    const auto push = level.value_or(Vec3f(0)) * amount;
    call.memory().write(motion.address,
                        motion.velocity +
                            (motion.isOnGround() ? withoutPartAlong(push, *motion.ground) : push));
}

bool rebound(Call& call, VectorPtr address, VectorPtr push, float bounce, float least, float keep) {
    auto& memory = call.memory();
    const auto away = directionOf(memory.read(push));
    if (!away)
        return false;
    const auto velocity = memory.read(address);
    const auto into = glm::dot(*away, velocity);
    const bool bounces = into < -least;
    if (bounces)
        memory.write(address, (velocity - *away * into) * keep - *away * into * bounce);
    else if (into < 0)
        memory.write(address, velocity - *away * into);
    return bounces;
}

void dampAndFall(Call& call, ActorPtr actor, float gravity, float keepOnGround, float keepInAir,
                 float keepRising, float slowest) {
    Motion motion(call.memory(), actor);
    auto& velocity = motion.velocity;
    if (!motion.ground)
        velocity += motion.gravity * gravity;
    const auto fall = glm::dot(velocity, motion.gravity);
    velocity = withoutPartAlong(velocity, motion.gravity) * (motion.isOnGround() ? keepOnGround : keepInAir) +
               motion.gravity * fall * (fall < 0 ? keepRising : 1.0F);
    if (motion.isOnGround())
        if (const auto slide = withoutPartAlong(velocity, *motion.ground); squared(slide) < slowest * slowest)
            velocity -= slide;
    call.memory().write(motion.address, velocity);
}

} // namespace

void addVectorCalls(c::Natives& natives) {
    natives["Preview::findDirection"] = c::bind(findDirection);
    natives["Preview::turnOnPlane"] = c::bind(turnOnPlane);
    natives["Preview::makeUpFront"] = c::bind(makeUpFront);
    natives["Preview::standUpright"] = c::bind(standUpright);
    natives["Preview::pushLevel"] = c::bind(pushLevel);
    natives["Preview::rebound"] = c::bind(rebound);
    natives["Preview::dampAndFall"] = c::bind(dampAndFall);
}

} // namespace diorama::galaxy
