#include "plugins/sm64/runtime/cylinders.h"

#include "core/c/debug/fields.h"
#include "plugins/sm64/runtime/contacts.h"
#include "plugins/sm64/runtime/sizes.h"

#include <algorithm>

namespace diorama::sm64 {
namespace {

enum Part : std::uint8_t { Radius, Height, DownOffset };

/// Beyond this a size is a mistake, and would only swamp the view.
constexpr double largestShown = 1e6;

class Tracer {
public:
    Tracer(const Build& build, const World& world, const c::MemoryView& memory, Slot slot)
        : build_(build), world_(world), memory_(memory), slot_(slot) {}

    Shape cylinder(const char* name, ShapeRole role, Size radius, Size height) const {
        Shape shape{.name = name,
                    .kind = ShapeKind::Cylinder,
                    .role = role,
                    .dimensions = {dimension(radius), dimension(height), dimension(Size::DownOffset)},
                    .handles = {{0, true, {{Radius, 1}}},
                                {0, false, {{Radius, -1}}},
                                {2, true, {{Radius, 1}}},
                                {2, false, {{Radius, -1}}},
                                {1, true, {{Height, 1}}}}};
        // The two cylinders share their base, which only the hitbox moves.
        if (role == ShapeRole::Hitbox)
            shape.handles.push_back({1, false, {{DownOffset, -1}, {Height, -1}}});
        const auto size = [&](Part part) {
            const auto value = shape.dimensions[part].value;
            return std::isnan(value) ? 0 : std::clamp(value, -largestShown, largestShown);
        };
        const auto reach = std::max(size(Radius), 0.0);
        shape.bounds = {{-reach, -size(DownOffset), -reach},
                        {reach, std::max(size(Height), 0.0) - size(DownOffset), reach}};
        return shape;
    }

private:
    Dimension dimension(Size size) const {
        const auto field = addressOf(objectPool + slot_, size);
        Dimension dimension{.name = std::string(sizeNames[static_cast<std::size_t>(size)]),
                            .value = memory_.view(field),
                            .minimum = size == Size::DownOffset ? INT16_MIN : 1.0,
                            .maximum = INT16_MAX};
        if (const auto* source = sourceOf(world_, memory_, slot_, size))
            traceSource(dimension, *source, size);
        else if (isUnset(size))
            dimension.origin = {Origin::Kind::Unset, placeForCommand()};
        else
            dimension.origin = originAt(field.address, c::Storage::Float32, dimension.value);
        return dimension;
    }

    bool isUnset(Size size) const {
        const auto index = static_cast<std::size_t>(size);
        const auto field = addressOf(objectPool + slot_, size);
        return memory_.tracksOrigins() && state().sizes[index].address == 0 &&
               memory_.view(field) == defaultSizes[index] &&
               memory_.originAt(field.address, c::Storage::Float32).kind == c::Origin::Kind::Unset;
    }

    /// The `SET_HITBOX` that has run, or else the script's first command. No file if it cannot be edited.
    Span placeForCommand() const {
        const auto& radius = state().sizes[static_cast<std::size_t>(Size::HitboxRadius)];
        const bool hasCommand = radius.isOperand;
        // A new command would also set these two, to no avail.
        if (!hasCommand && !(isUnset(Size::HitboxRadius) && isUnset(Size::HitboxHeight)))
            return {};
        const auto* command = build_.commandAround(hasCommand ? radius.address : state().script);
        return command && command->isInPlace && !command->name.empty() && state().wasUpdated ? command->span
                                                                                             : Span();
    }

    void traceSource(Dimension& dimension, const SizeSource& source, Size size) const {
        const auto number = numberAt(memory_, source);
        if (source.isOperand)
            dimension.origin = operandOrigin(source.address, size, number);
        else if (source.isLasting)
            dimension.origin =
                originAt(source.address, source.isByte ? c::Storage::Int8 : c::Storage::Int16, number);
        // A member that the initialiser leaves out, or works out.
        if (!dimension.origin.span.file)
            dimension.origin.span = build_.spanAt(source.address);
        if (!(source.factor > 0) || !std::isfinite(source.factor)) {
            dimension.origin.kind = Origin::Kind::Computed;
            return;
        }
        dimension.step = dimension.origin.factor = source.factor;
        dimension.minimum = source.isByte ? 0 : dimension.minimum * source.factor;
        dimension.maximum = (source.isByte ? UINT8_MAX : dimension.maximum) * source.factor;
    }

    Origin operandOrigin(c::Address address, Size size, int number) const {
        const auto* command = build_.commandAround(address);
        const std::size_t index = size == Size::DownOffset                                    ? 2
                                  : size == Size::HitboxHeight || size == Size::HurtboxHeight ? 1
                                                                                              : 0;
        if (!command || index >= command->arguments.size() || command->name.empty())
            return {};
        const auto& argument = command->arguments[index];
        return literalOrigin({argument.literal, argument.span, argument.constant}, number);
    }

    Origin originAt(c::Address address, c::Storage storage, double number) const {
        const auto origin = memory_.originAt(address, storage);
        if (origin.kind != c::Origin::Kind::Literal)
            return {Origin::Kind::Computed, origin.span};
        return literalOrigin(build_.program().literals[origin.literal - 1], number);
    }

    Origin literalOrigin(const c::Literal& literal, double number) const {
        return originIfUnchanged(build_.program(), literal, build_.textOf(literal.spelling), number);
    }

    const SlotState& state() const { return world_.pool.slots[slot_]; }

    const Build& build_;
    const World& world_;
    const c::MemoryView& memory_;
    Slot slot_;
};

/// The default hitbox is left out where it can touch nothing, and where a collision model does the job.
bool showsHitbox(const SlotState& state, const Object& object) {
    const bool isDefault = state.sizes[0].address == 0 && object.hitboxRadius == defaultSizes[0] &&
                           object.hitboxHeight == defaultSizes[1];
    const bool canTouch = std::ranges::count(contactLists, state.list) != 0;
    return !isDefault || (canTouch && (object.collisionData == 0 || object.oIntangibleTimer >= 0));
}

} // namespace

std::vector<Shape> cylindersOf(const Build& build, const World& world, const c::MemoryView& memory,
                               Slot slot) {
    const auto& object = memory.view(objectPool + slot);
    const Tracer tracer(build, world, memory, slot);
    std::vector<Shape> shapes;
    if (showsHitbox(world.pool.slots[slot], object))
        shapes.push_back(
            tracer.cylinder("Hitbox", ShapeRole::Hitbox, Size::HitboxRadius, Size::HitboxHeight));
    if (object.hurtboxRadius != 0)
        shapes.push_back(
            tracer.cylinder("Hurtbox", ShapeRole::Hurtbox, Size::HurtboxRadius, Size::HurtboxHeight));
    return shapes;
}

} // namespace diorama::sm64
