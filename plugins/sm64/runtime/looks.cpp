#include "plugins/sm64/runtime/looks.h"

#include "core/geometry/figure.h"
#include "plugins/sm64/models/model_library.h"
#include "plugins/sm64/runtime/cylinders.h"
#include "plugins/sm64/runtime/flags.h"
#include "plugins/sm64/runtime/pool.h"

#include <algorithm>
#include <numbers>

namespace diorama::sm64 {
namespace {

Vec3 widened(const Vec3f& v) {
    const auto finite = [](float value) { return std::isfinite(value) ? value : 0.0; };
    return {finite(v[0]), finite(v[1]), finite(v[2])};
}

SharedMesh meshOf(const DataArray& collision) {
    static const Material material{"Collision", 0xFFC8A878};
    auto mesh = std::make_shared<Mesh>();
    std::vector<Vec3> vertices;
    for (const auto& command : collision.commands) {
        if (command.arguments.size() < 3)
            continue;
        const auto value = [&](int index) { return narrowed(command.arguments[index].value.value_or(0)); };
        const auto vertex = [&](int index) { return static_cast<std::size_t>(value(index)); };
        if (command.name == "COL_VERTEX")
            vertices.emplace_back(value(0), value(1), value(2));
        else if (command.name.starts_with("COL_TRI") &&
                 std::max({vertex(0), vertex(1), vertex(2)}) < vertices.size())
            addTriangle(*mesh, {vertices[vertex(0)], vertices[vertex(1)], vertices[vertex(2)]}, material);
        if (vertices.size() > modelVertexLimit)
            return nullptr;
    }
    return mesh->parts.empty() ? nullptr : mesh;
}

/// That of the script that it was made with, or else of the one that it now calls itself.
SharedMesh modelMesh(const Build& build, const SlotState& state, const Object& object) {
    for (const auto address : {state.script, object.behavior})
        if (const auto* script = build.scripts.at(address))
            if (const auto model = build.models.find(script->source->name); model != build.models.end())
                return model->second;
    return nullptr;
}

/// Its current one; or, before it has begun any, the first of its table.
std::optional<AnimationFrame> animationOf(const c::MemoryView& memory, const Object& object) {
    const auto& info = object.header.gfx.animInfo;
    auto address = info.curAnim.address;
    if (address == 0 && memory.canRead(object.oAnimations.address, 4))
        address = memory.peek<c::Address>(object.oAnimations.address);
    if (!memory.canRead(address, sizeof(Animation)))
        return std::nullopt;
    const auto animation = memory.peek<Animation>(address);
    const auto elementsAt = [&memory](c::Address array) {
        return [&memory, array](std::size_t index) {
            const auto element = static_cast<c::Address>(array + 2 * index);
            return memory.canRead(element, 2) ? memory.peek<std::uint16_t>(element) : 0;
        };
    };
    return AnimationFrame{animation.flags, info.curAnim ? info.animFrame : 0,
                          animation.animYTransDivisor == 0
                              ? 1
                              : static_cast<float>(info.animYTrans) /
                                    static_cast<float>(animation.animYTransDivisor),
                          elementsAt(animation.index), elementsAt(animation.values)};
}

/// What the game would draw, at the object's own origin and size.
std::vector<Model> gameModels(const Build& build, const c::MemoryView& memory, const Object& object) {
    const auto loaded = build.loadedModels.find(modelOf(object));
    if (loaded == build.loadedModels.end() || loaded->second.source.empty())
        return {};
    // The player has no animations of his own here, so he keeps the first frame of standing idle.
    if (&object == &memory.view(memory.view(engineRam).marioObject))
        return build.library->atRest(loaded->second, "anim_C5", 0);
    const auto animation = animationOf(memory, object);
    auto models = build.library->posed(loaded->second, animation ? &*animation : nullptr, object.oAnimState);
    for (auto& model : models)
        model.facesCamera = model.facesCamera || (object.header.gfx.node.flags & bits::billboard);
    return models;
}

/// The manifest's mesh, or else the game's model.
std::vector<Model> drawnModels(const Build& build, const c::MemoryView& memory, const SlotState& state,
                               const Object& object) {
    auto mesh = modelMesh(build, state, object);
    return mesh ? std::vector<Model>{{std::move(mesh)}} : gameModels(build, memory, object);
}

std::vector<Model> collisionModels(const Build& build, const Object& object) {
    const auto collision = build.collisionLooks.find(object.collisionData);
    return collision == build.collisionLooks.end() ? std::vector<Model>()
                                                   : std::vector<Model>{{collision->second}};
}

std::vector<Model> placed(std::vector<Model> models, const Vec3& offset, const Vec3& scale) {
    for (auto& model : models) {
        model.offset = model.offset * scale + offset;
        model.scale = scale;
    }
    return models;
}

/// Stands in for a model of the game's that a script of the user's asks for, at the size of the hitbox.
std::vector<Model> figureOf(const Build& build, const SlotState& state, const Object& object) {
    constexpr std::uint32_t coin = 0x10;
    constexpr std::uint32_t barrier = 0x40000000;
    const auto* script = build.scripts.at(state.script);
    if (!script || script->isBuiltIn || modelOf(object) == 0 ||
        std::ranges::count(script->source->commands, "SET_MODEL", &Command::name) == 0)
        return {};
    const auto figure = object.oInteractType == coin                                   ? Figure::Gem
                        : object.oInteractType == barrier || object.oInteractType == 0 ? Figure::Pot
                                                                                       : Figure::Creature;
    return {{diorama::meshOf(figure), widened({0, -object.hitboxDownOffset, 0}),
             widened({2 * object.hitboxRadius, object.hitboxHeight, 2 * object.hitboxRadius})}};
}

constexpr std::array<std::string_view, listCount> listNames{
    "PLAYER",   "UNUSED_1", "DESTRUCTIVE", "UNUSED_3", "GENACTOR", "PUSHABLE",   "LEVEL",
    "UNUSED_7", "DEFAULT",  "SURFACE",     "POLELIKE", "SPAWNER",  "UNIMPORTANT"};

struct Pose {
    Vec3f position{};
    Vec3s angles{};
    Vec3f scale{};
};

Angle angleOf(double sine, double cosine) {
    return truncated16(std::round(std::atan2(sine, cosine) / std::numbers::pi * 0x8000));
}

Pose poseOf(const Mat4& matrix) {
    Pose pose{.position = {matrix[3][0], matrix[3][1], matrix[3][2]}};
    std::array<Vec3f, 3> axes{};
    for (std::size_t axis = 0; axis < axes.size(); ++axis) {
        const Vec3f row{matrix[axis][0], matrix[axis][1], matrix[axis][2]};
        pose.scale[axis] = length(row);
        axes[axis] = normalised(row);
    }
    const auto& [left, up, forward] = axes;
    const auto level = lateralLength(forward);
    // Facing straight up or down, yaw and roll are the same turn.
    const bool isUpright = level < 1e-4F;
    pose.angles = {angleOf(-forward[1], level),
                   isUpright ? angleOf(-left[2], left[0]) : angleOf(forward[0], forward[2]),
                   isUpright ? Angle{0} : angleOf(left[1], up[1])};
    return pose;
}

/// A model is where the game draws it, which is not where the object is unless its flags keep the two
/// together.
Pose poseOf(const SlotState& state, const Object& object, bool hasModel) {
    const auto& graphics = object.header.gfx;
    if (state.isDrawnByMatrix) {
        auto pose = poseOf(object.transform);
        // A collision model's matrix has no scale in it.
        for (std::size_t axis = 0; axis < pose.scale.size(); ++axis)
            pose.scale[axis] *= graphics.scale[axis];
        return pose;
    }
    if (hasModel && state.wasUpdated)
        return {graphics.pos, graphics.angle, graphics.scale};
    return {{object.oPosX, object.oPosY, object.oPosZ},
            narrowed(Vec3i{object.oFaceAnglePitch, object.oFaceAngleYaw, object.oFaceAngleRoll}),
            graphics.scale};
}

} // namespace

std::map<c::Address, SharedMesh> makeCollisionLooks(const Compiled& compiled) {
    std::map<c::Address, SharedMesh> looks;
    for (const auto& array : compiled.arrays)
        if (array.source->kind == ArrayKind::Collision)
            if (auto mesh = meshOf(*array.source))
                looks[array.address] = std::move(mesh);
    return looks;
}

LiveObject liveObject(const Build& build, const World& world, const c::MemoryView& memory, Slot slot) {
    const auto& state = world.pool.slots[slot];
    const auto& object = memory.view(objectPool + slot);
    const auto graphicsFlags = object.header.gfx.node.flags;
    // The game hides a held object, and draws it as a part of Mario.
    const bool isHeld = memory.view(engineRam).mario.heldObj == objectPool + slot;
    const Vec3f position{object.oPosX, object.oPosY, object.oPosZ};
    auto models = drawnModels(build, memory, state, object);
    const auto pose = poseOf(state, object, !isHeld && !models.empty());
    const auto offset =
        rotatedBack(rotationAndTranslation(pose.angles, {}), difference(pose.position, position));
    const auto* placement = build.placementAt(state.placedBy);

    LiveObject live{.id = state.id,
                    .placement = placement ? std::optional(placement->id) : std::nullopt,
                    .type = build.scripts.nameAt(state.script),
                    .position = widened(position),
                    .active =
                        (graphicsFlags & bits::animated) && std::ranges::count(updateOrder, state.list) != 0,
                    .shapes = cylindersOf(build, world, memory, slot),
                    .rotation = Vec3(pose.angles[0], pose.angles[1], pose.angles[2]) * (180.0 / 0x8000),
                    .models = placed(models.empty() ? collisionModels(build, object) : std::move(models),
                                     widened(offset), widened(pose.scale)),
                    .visible = isHeld || (graphicsFlags & (bits::drawn | bits::invisible)) == bits::drawn};
    if (live.models.empty())
        live.models = figureOf(build, state, object);
    if (const auto actions = build.actions.find(live.type); actions != build.actions.end())
        live.state = actions->second.nameOf(object.oAction);
    live.list = listNames[static_cast<std::size_t>(state.list)];
    if (state.spawner != 0)
        live.spawner = state.spawner - 1;
    return live;
}

Look lookOf(const Build& build, const World& world, const c::MemoryView& memory, Slot slot) {
    const auto& state = world.pool.slots[slot];
    const auto& object = memory.view(objectPool + slot);
    const auto scale = widened(object.header.gfx.scale);
    auto models =
        placed(drawnModels(build, memory, state, object), widened({0, object.oGraphYOffset, 0}), scale);
    if (models.empty())
        models = placed(collisionModels(build, object), {}, scale);
    return {.shapes = cylindersOf(build, world, memory, slot),
            .models = models.empty() ? figureOf(build, state, object) : std::move(models)};
}

} // namespace diorama::sm64
