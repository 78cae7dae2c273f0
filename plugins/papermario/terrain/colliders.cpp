#include "plugins/papermario/terrain/colliders.h"

#include "plugins/papermario/entities/entities.h"
#include "plugins/papermario/terrain/scenery.h"

#include <algorithm>

namespace diorama::papermario {
namespace {

struct Face {
    std::array<glm::vec3, 3> corners;
    glm::vec3 normal;
    std::int32_t isOneSided;
};

struct Body {
    std::uint32_t flags;
    Arena::Offset faces;
    glm::vec3 low, high;
    std::int32_t model;
    std::int32_t hasModel;
};

struct TerrainState {
    Arena::Offset bodies;
};

TerrainState& stateOf(Host& host) {
    return host.arena.at<TerrainState>(host.world.terrain);
}

/// Null if the map has no such collider.
Body* findBody(Host& host, std::int32_t id) {
    if (static_cast<std::size_t>(id) >= host.build.reading->colliders->size())
        return nullptr;
    return &host.arena.at<Body>(stateOf(host).bodies + id * sizeof(Body));
}

void place(Host& host, std::int32_t id, const glm::mat4& matrix) {
    auto& body = *findBody(host, id);
    body.high = -(body.low = glm::vec3(1e30f));
    auto offset = body.faces;
    for (const auto& source : (*host.build.reading->colliders)[id].faces) {
        auto& face = host.arena.at<Face>(std::exchange(offset, offset + sizeof(Face)));
        for (std::size_t corner = 0; corner < 3; ++corner) {
            face.corners[corner] = matrix * glm::vec4(source.corners[corner], 1);
            body.low = glm::min(body.low, face.corners[corner] - 1.0f);
            body.high = glm::max(body.high, face.corners[corner] + 1.0f);
        }
        const auto normal = glm::cross(face.corners[2] - face.corners[0], face.corners[0] - face.corners[1]);
        const float squared = glm::dot(normal, normal);
        face.normal = normal * (squared == 0 ? 0 : 1 / std::sqrt(squared));
        face.isOneSided = source.isOneSided;
    }
}

std::optional<float> depthAt(const Face& face, const glm::vec3& from, const glm::vec3& direction) {
    const float height = glm::dot(face.normal, from - face.corners[0]);
    const float approach = glm::dot(face.normal, direction);
    const float side = face.isOneSided ? 1 : height;
    if (approach * side >= 0 || (face.isOneSided && height < 0))
        return std::nullopt;
    for (std::size_t corner = 0; corner < 3; ++corner) {
        const auto edge = face.corners[(corner + 2) % 3] - face.corners[corner];
        if (glm::dot(from - face.corners[corner], glm::cross(direction, edge)) * side < 0)
            return std::nullopt;
    }
    return -height / approach;
}

Status modifyFlags(Args& args) {
    const std::uint32_t mode = args.integer(0), bits = args.integer(2);
    auto* body = findBody(args.host, args.integer(1));
    if (!body)
        args.host.log(fmt::format("ModifyColliderFlags: the map has no collider {}", args.integer(1)));
    else if (mode < 4)
        body->flags = std::array{body->flags | bits, body->flags & ~bits, bits,
                                 (body->flags & ~0xFFU) | (bits & 0xFF)}[mode];
    return Status::Done;
}

} // namespace

void startTerrain(Host& host) {
    const auto& colliders = *host.build.reading->colliders;
    host.world.terrain = host.arena.create<TerrainState>();
    stateOf(host).bodies = host.arena.allocate(colliders.size() * sizeof(Body));
    for (std::int32_t id = 0; id < std::ssize(colliders); ++id) {
        *findBody(host, id) = {colliders[id].flags,
                               host.arena.allocate(colliders[id].faces.size() * sizeof(Face))};
        place(host, id, glm::mat4(1));
    }
}

std::uint32_t colliderFlags(Host& host, std::int32_t collider) {
    const auto* body = findBody(host, collider);
    return body ? body->flags : 0;
}

std::optional<Hit> castAtColliders(Host& host, std::uint32_t channel, const Ray& ray) {
    const glm::vec3 from(ray.from.x, ray.from.y, ray.from.z),
        direction(ray.direction.x, ray.direction.y, ray.direction.z);
    const auto low = glm::min(from, from + direction * ray.length),
               high = glm::max(from, from + direction * ray.length);
    const auto& colliders = *host.build.reading->colliders;
    std::optional<Hit> hit;
    for (std::int32_t id = 0; id < std::ssize(colliders); ++id) {
        const auto& body = *findBody(host, id);
        if (body.flags & channel || glm::any(glm::lessThan(high, body.low)) ||
            glm::any(glm::lessThan(body.high, low)))
            continue;
        for (const auto& face : std::span(&host.arena.at<Face>(body.faces), colliders[id].faces.size()))
            if (const auto depth = depthAt(face, from, direction);
                depth && *depth < (hit ? hit->depth : ray.length)) {
                const auto point = from + direction * *depth;
                hit = {
                    id, *depth, {point.x, point.y, point.z}, {face.normal.x, face.normal.y, face.normal.z}};
            }
    }
    return hit;
}

std::optional<Hit> castRay(Host& host, std::uint32_t channel, const Ray& ray) {
    const auto hit =
        channel & collider_flag::onlyEntities ? std::nullopt : castAtColliders(host, channel, ray);
    if (channel & collider_flag::ignoreEntities)
        return hit;
    const auto nearer = castAtEntities(host, {ray.from, ray.direction, hit ? hit->depth : ray.length});
    return nearer ? nearer : hit;
}

SharedMesh movedColliders(const View& view) {
    const auto& colliders = *view.build.reading->colliders;
    Mesh mesh;
    for (std::size_t id = 0; id < colliders.size(); ++id)
        if (const auto& body = view.arena.at<Body>(view.arena.at<TerrainState>(view.world.terrain).bodies +
                                                   id * sizeof(Body));
            body.hasModel)
            for (const auto& face : std::span(&view.arena.at<Face>(body.faces), colliders[id].faces.size()))
                addTriangle(mesh, {Vec3(face.corners[0]), Vec3(face.corners[1]), Vec3(face.corners[2])},
                            {.name = "moving"});
    return mesh.parts.empty() ? nullptr : std::make_shared<Mesh>(std::move(mesh));
}

void addTerrainCalls(Registry& registry) {
    registry.callable("ModifyColliderFlags", modifyFlags);
    registry.callable("ParentColliderToModel", [](Args& args) {
        if (auto* body = findBody(args.host, args.integer(0))) {
            body->model = args.integer(1);
            body->hasModel = true;
        }
        return Status::Done;
    });
    registry.callable("UpdateColliderTransform", [](Args& args) {
        if (const auto* body = findBody(args.host, args.integer(0)); body && body->hasModel)
            place(args.host, args.integer(0), modelMatrix(args.host, body->model));
        return Status::Done;
    });
}

} // namespace diorama::papermario
