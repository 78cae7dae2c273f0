#include "plugins/sm64/models/geo_layout.h"

#include <algorithm>
#include <glm/gtc/matrix_transform.hpp>
#include <numbers>
#include <utility>

namespace diorama::sm64 {
namespace {

using Kind = GeoNode::Kind;

/// Both are the game's own limits.
constexpr std::size_t deepestNode = 32;
constexpr int deepestBranch = 16;
constexpr std::size_t mostNodes = 20'000;
/// From the camera, for choosing a level of detail.
constexpr int viewingDistance = 500;

/// About each axis in `order`, the first one first.
glm::mat4 turnBy(const glm::vec3& radians, std::array<int, 3> order) {
    glm::mat4 turn(1);
    for (const int axis : order) {
        glm::vec3 along(0);
        along[axis] = 1;
        turn = glm::rotate(glm::mat4(1), radians[axis], along) * turn;
    }
    return turn;
}

class GeoReader {
public:
    GeoReader(ModelFiles& files, DisplayLists& lists) : files_(files), lists_(lists) {}

    GeoLayout read(std::string_view name, FileId from) && {
        follow(name, from, 0);
        return std::move(layout_);
    }

private:
    void follow(std::string_view name, FileId from, int depth) {
        const auto* array = depth < deepestBranch ? files_.find(name, from) : nullptr;
        if (!array)
            return;
        const auto [items, isNew] = items_.try_emplace(array);
        if (isNew)
            items->second = itemsOf(array->value);
        for (const auto& item : items->second) {
            if (!item.name.starts_with("GEO_") || commandsRead_++ > mostNodes)
                return;
            const auto command = item.name.substr(4);
            if (command.starts_with("BRANCH") && !item.arguments.empty())
                follow(firstNameIn(item.arguments.back()), array->file, depth + 1);
            else if (command == "OPEN_NODE")
                parents_.push_back(parents_.size() < deepestNode ? last_ : parents_.back());
            else if (command == "CLOSE_NODE" && parents_.size() > 1)
                closeNode();
            else if (command == "END" || command == "RETURN")
                return;
            else if (command != "CLOSE_NODE")
                addNode(command, item.arguments, array->file);
            if (command == "BRANCH" && !item.arguments.empty() && numberIn(item.arguments[0]) == 0)
                return;
        }
    }

    void closeNode() {
        last_ = parents_.back();
        parents_.pop_back();
    }

    void addNode(std::string_view command, const std::vector<Tokens>& arguments, FileId file) {
        const auto number = [&](std::size_t index) {
            return static_cast<float>(index < arguments.size() ? numberIn(arguments[index]) : 0);
        };
        const auto vector = [&](std::size_t first) {
            return glm::vec3(number(first), number(first + 1), number(first + 2));
        };
        const auto turn = [](const glm::vec3& degrees) { return turnBy(glm::radians(degrees), {2, 0, 1}); };
        GeoNode node{kindOf(command, arguments)};
        // The game hides them unless he has the Wing Cap.
        if (command == "ASM" && arguments.size() == 2 &&
            firstNameIn(arguments[1]) == "geo_mario_rotate_wing_cap_wings")
            layout_.nodes[parents_.back()].kind = Kind::Hidden;
        if (command.starts_with("TRANSLATE") || node.kind == Kind::Joint || node.kind == Kind::Billboard)
            node.offset = vector(1);
        if (command.starts_with("TRANSLATE_ROTATE"))
            node.turnAndScale = turn(vector(4));
        else if (command.starts_with("ROTATE_Y"))
            node.turnAndScale = turn({0, number(1), 0});
        else if (command.starts_with("ROTAT"))
            node.turnAndScale = turn(vector(1));
        else if (command.starts_with("SCALE"))
            node.turnAndScale = glm::scale(glm::mat4(1), glm::vec3(number(1) / 0x10000));
        const bool draws = command.ends_with("_DL") || command == "DISPLAY_LIST" || node.kind == Kind::Joint;
        if (draws && arguments.size() > 1 && !arguments[0].empty()) {
            node.list = lists_.find(firstNameIn(arguments.back()), file);
            node.layer = layerNamed(arguments[0][0].text);
        }
        layout_.jointCount += node.kind == Kind::Joint ? 1 : 0;
        layout_.hasStates = layout_.hasStates || node.kind == Kind::StateSwitch;
        last_ = layout_.nodes.size();
        layout_.nodes[parents_.back()].children.push_back(last_);
        layout_.nodes.push_back(std::move(node));
    }

    static Kind kindOf(std::string_view command, const std::vector<Tokens>& arguments) {
        if (command == "ANIMATED_PART")
            return Kind::Joint;
        if (command.starts_with("BILLBOARD"))
            return Kind::Billboard;
        if (command == "SWITCH_CASE" && arguments.size() == 2) {
            const auto function = firstNameIn(arguments[1]);
            // The editor shows every room at once.
            return function == "geo_switch_area"         ? Kind::Group
                   : function == "geo_switch_anim_state" ? Kind::StateSwitch
                                                         : Kind::Switch;
        }
        const bool isOutOfRange =
            command == "RENDER_RANGE" && arguments.size() == 2 &&
            (numberIn(arguments[0]) > viewingDistance || numberIn(arguments[1]) <= viewingDistance);
        return isOutOfRange || command == "NODE_ORTHO" ? Kind::Hidden : Kind::Group;
    }

    ModelFiles& files_;
    DisplayLists& lists_;
    GeoLayout layout_;
    std::map<const ModelArray*, std::vector<ListItem>> items_;
    std::vector<std::size_t> parents_{0};
    std::size_t last_ = 0;
    std::size_t commandsRead_ = 0;
};

class Poser {
public:
    Poser(const GeoLayout& layout, const Stance& stance) : layout_(layout), stance_(stance) {}

    std::vector<Model> build(Textures& textures) {
        visit(layout_.nodes[0], glm::mat4(1), 0);
        std::ranges::stable_sort(draws_, {}, &Draw::layer);
        std::vector<Mesh> meshes(origins_.size());
        MeshBuilder builder(textures);
        for (const auto& draw : draws_)
            builder.draw(*draw.list, draw.layer, draw.transform, meshes[draw.mesh]);
        std::vector<Model> models;
        for (std::size_t index = 0; index < meshes.size(); ++index)
            if (!meshes[index].vertices.empty())
                models.push_back({.mesh = std::make_shared<const Mesh>(std::move(meshes[index])),
                                  .offset = origins_[index],
                                  .facesCamera = index != 0});
        return models;
    }

private:
    struct Draw {
        const DisplayList* list = nullptr;
        Layer layer;
        glm::mat4 transform;
        std::size_t mesh = 0;

        bool operator==(const Draw&) const = default;
    };

    glm::vec3 nextChannels() {
        glm::vec3 values(0);
        for (int axis = 0; axis < 3; ++axis, ++channel_)
            values[axis] = channel_ < stance_.channels.size() ? stance_.channels[channel_] : 0;
        return values;
    }

    void visit(const GeoNode& node, glm::mat4 transform, std::size_t mesh) {
        if (node.kind == Kind::Hidden)
            return;
        const bool isJoint = node.kind == Kind::Joint;
        transform = glm::translate(transform,
                                   node.offset + (isJoint && channel_ == 0 ? nextChannels() : glm::vec3(0)));
        transform *= isJoint ? turnBy(nextChannels() * std::numbers::pi_v<float> / 32768.0F, {0, 1, 2})
                             : node.turnAndScale;
        // Scales that pile up would leave the range of a float.
        constexpr float largest = 1e12F;
        for (int column = 0; column < 4; ++column)
            if (!glm::all(glm::lessThan(glm::abs(transform[column]), glm::vec4(largest))))
                return;
        if (node.kind == Kind::Billboard && mesh == 0) {
            // The game keeps its place, and forgets how the parts above it turn and scale.
            mesh = origins_.size();
            origins_.emplace_back(std::exchange(transform, glm::mat4(1))[3]);
        }
        // Rooms draw their neighbours too.
        if (const Draw draw{node.list, node.layer, transform, mesh};
            node.list && std::ranges::count(draws_, draw) == 0)
            draws_.push_back(draw);
        auto children = std::span(node.children);
        if (!children.empty() && (node.kind == Kind::Switch || node.kind == Kind::StateSwitch))
            children = children.subspan(
                node.kind == Kind::Switch ? 0 : std::max(stance_.state, 0) % children.size(), 1);
        for (const auto child : children)
            visit(layout_.nodes[child], transform, mesh);
    }

    const GeoLayout& layout_;
    const Stance& stance_;
    std::size_t channel_ = 0;
    std::vector<Draw> draws_;
    /// Of each mesh.
    std::vector<Vec3> origins_{Vec3(0)};
};

} // namespace

GeoLayout readGeoLayout(std::string_view name, FileId from, ModelFiles& files, DisplayLists& lists) {
    return GeoReader(files, lists).read(name, from);
}

std::vector<Model> modelsOf(const GeoLayout& layout, const Stance& stance, Textures& textures) {
    return Poser(layout, stance).build(textures);
}

} // namespace diorama::sm64
