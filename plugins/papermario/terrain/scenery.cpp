#include "plugins/papermario/terrain/scenery.h"

#include "core/geometry/rotation.h"
#include "plugins/papermario/checkout/flat_floor.h"
#include "plugins/papermario/engine.h"
#include "plugins/papermario/player/state.h"

#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>

namespace diorama::papermario {
namespace {

struct ModelPose {
    std::int32_t model = 0;
    /// A frame's first transform replaces the matrix, and the later ones add to it.
    std::uint32_t frame = 0;
    std::int32_t isHidden = false;
    glm::mat4 matrix{1};
};

struct SceneryState {
    std::uint32_t poseCount = 0;
    std::array<ModelPose, 512> poses;
};

using Transform = glm::mat4 (*)(const glm::mat4&, Args&);

ModelPose& poseOf(Host& host, std::int32_t model) {
    auto& state = host.arena.at<SceneryState>(host.world.scenery);
    for (auto& pose : std::span(state.poses).first(state.poseCount))
        if (pose.model == model)
            return pose;
    if (state.poseCount == state.poses.size())
        host.fail("the preview can move or hide at most {} models", state.poses.size());
    return state.poses[state.poseCount++] = {model};
}

const MapModel* findModel(const Reading& reading, std::int32_t id) {
    const auto found = std::ranges::find(*reading.scenery, id, &MapModel::id);
    return found == reading.scenery->end() ? nullptr : &*found;
}

bool isWithin(const MapModel& model, std::int32_t group) {
    return model.id == group || std::ranges::count(model.groups, group) > 0;
}

/// The id counts even if the map has no such model, since colliders may follow it.
std::vector<std::int32_t> targetsOf(Args& args, bool isGroup) {
    std::vector targets{args.integer(0)};
    for (const auto& model : *args.host.build.reading->scenery)
        if (isGroup && model.mesh && model.id != targets[0] && isWithin(model, targets[0]))
            targets.push_back(model.id);
    return targets;
}

glm::vec3 vectorAt(Args& args, int first) {
    return {args.real(first), args.real(first + 1), args.real(first + 2)};
}

glm::mat4 translated(const glm::mat4& matrix, Args& args) {
    return glm::translate(matrix, vectorAt(args, 1));
}

glm::mat4 scaled(const glm::mat4& matrix, Args& args) {
    return glm::scale(matrix, vectorAt(args, 1));
}

glm::mat4 rotated(const glm::mat4& matrix, Args& args) {
    const auto axis = vectorAt(args, 2);
    return axis == glm::vec3(0) ? matrix : glm::rotate(matrix, glm::radians(args.real(1)), axis);
}

void transform(Args& args, bool isGroup, Transform apply) {
    const auto frame = args.host.world.frame;
    for (const auto id : targetsOf(args, isGroup)) {
        auto& pose = poseOf(args.host, id);
        pose.matrix = apply(std::exchange(pose.frame, frame) == frame ? pose.matrix : glm::mat4(1), args);
    }
}

/// The modes hide the group, show it, hide all else, and show all else.
void setGroupVisibility(Args& args) {
    logCall(args, "SetGroupVisibility");
    const auto group = args.integer(0), mode = args.integer(1);
    for (const auto& model : *args.host.build.reading->scenery)
        if (model.mesh && mode >= 0 && mode < 4 && isWithin(model, group) == (mode < 2))
            poseOf(args.host, model.id).isHidden = mode % 2 == 0;
}

LiveObject describe(const MapModel& model, const ModelPose& pose) {
    // The mesh has its place in the map applied already, and the script's matrix comes before that.
    const auto matrix = model.place * glm::dmat4(pose.matrix) * glm::inverse(model.place);
    Matrix3 turn(matrix);
    Vec3 scale(glm::length(turn[0]), glm::length(turn[1]), glm::length(turn[2]));
    const double volume = glm::determinant(turn);
    const bool isFlat = !std::isnormal(volume);
    scale.x *= volume < 0 ? -1 : 1;
    for (int axis = 0; axis < 3; ++axis)
        turn[axis] /= scale[axis];
    LiveObject object{.type = model.name, .models = {{.mesh = model.mesh}}, .visible = false};
    if (!isFlat && !pose.isHidden) {
        object.visible = true;
        object.position = matrix[3];
        object.rotation = anglesOf(turn, engine().describe().rotationOrder, {});
        object.models[0].scale = scale;
    }
    return object;
}

} // namespace

void startScenery(Host& host) {
    host.world.scenery = host.arena.create<SceneryState>();
}

glm::mat4 modelMatrix(Host& host, std::int32_t model) {
    const auto* known = findModel(*host.build.reading, model);
    return (known ? glm::mat4(known->place) : glm::mat4(1)) * poseOf(host, model).matrix;
}

std::vector<LiveObject> changedScenery(const View& view) {
    const auto& state = view.arena.at<SceneryState>(view.world.scenery);
    std::vector<LiveObject> objects;
    if (const auto* floor = findModel(*view.build.reading, standInModel))
        objects.push_back(describe(*floor, {}));
    for (const auto& pose : std::span(state.poses).first(state.poseCount))
        if (const auto* model = findModel(*view.build.reading, pose.model);
            model && model->mesh && (pose.isHidden || pose.matrix != glm::mat4(1)))
            objects.push_back(describe(*model, pose));
    return objects;
}

void addSceneryCalls(Registry& registry) {
    constexpr std::pair<const char*, Transform> transforms[]{
        {"Translate", translated}, {"Scale", scaled}, {"Rotate", rotated}};
    for (const bool isGroup : {false, true}) {
        const std::string part = isGroup ? "Group" : "Model";
        for (const auto& [verb, how] : transforms)
            registry.action(verb + part,
                            [isGroup, apply = how](Args& args) { transform(args, isGroup, apply); });
        registry.action("Enable" + part, [isGroup, part](Args& args) {
            logCall(args, "Enable" + part);
            for (const auto id : targetsOf(args, isGroup))
                poseOf(args.host, id).isHidden = args.integer(1) == 0;
        });
    }
    registry.action("SetGroupVisibility", setGroupVisibility);
    registry.function("diorama_pose_model", [](Host& host, std::int32_t id, Address matrix) {
        poseOf(host, id).matrix = glm::make_mat4(host.memory.peek<std::array<float, 16>>(matrix).data());
    });
    registry.function("diorama_model_box",
                      [](Host& host, std::int32_t id, GuestPtr<Vec3f> centre, GuestPtr<Vec3f> size) {
                          const auto* model = findModel(*host.build.reading, id);
                          const auto box = model && model->mesh ? model->mesh->bounds : Bounds{};
                          const glm::vec3 middle(box.centre()), sides(box.size());
                          host.at(centre) = {middle.x, middle.y, middle.z};
                          host.at(size) = {sides.x, sides.y, sides.z};
                      });
}

} // namespace diorama::papermario
