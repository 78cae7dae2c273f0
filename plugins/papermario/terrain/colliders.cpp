#include "plugins/papermario/terrain/colliders.h"

#include "plugins/papermario/entities/entities.h"
#include "plugins/papermario/terrain/scenery.h"

#include <algorithm>

namespace diorama::papermario {
namespace {

using Real = GuestPtr<float>;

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
    /// No collider before this one has a face.
    std::int32_t firstSolid;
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

void store(Host& host, const glm::vec3& vector, Real x, Real y, Real z) {
    host.at(x) = vector.x;
    host.at(y) = vector.y;
    host.at(z) = vector.z;
}

void followModel(Host& host, std::int32_t id) {
    if (const auto* body = findBody(host, id); body && body->hasModel)
        place(host, id, modelMatrix(host, body->model));
}

/// After a channel, which entities have none of, come a start and a direction, and then the addresses of the
/// point, the depth and the normal. The depth starts as the ray's length.
void testRay(c::Call& call, bool isAtEntities) {
    auto& host = call.host<Host>();
    const std::size_t first = isAtEntities ? 0 : 1;
    const auto vector = [&](std::size_t at) {
        return Vec3f{call.arg<float>(first + at), call.arg<float>(first + at + 1),
                     call.arg<float>(first + at + 2)};
    };
    const auto result = [&](std::size_t at) { return call.arg<Real>(first + 6 + at); };
    const Ray ray{vector(0), vector(3), host.memory.read(result(3))};
    const auto hit =
        isAtEntities ? castAtEntities(host, ray) : castAtColliders(host, call.arg<std::uint32_t>(0), ray);
    call.setResult<std::int32_t>(hit ? hit->collider & ~entityColliderBit : noCollider);
    if (!hit)
        return;
    const auto& [collider, depth, point, normal] = *hit;
    for (std::size_t at = 0;
         const float value : {point.x, point.y, point.z, depth, normal.x, normal.y, normal.z})
        host.memory.write(result(at++), value);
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
        stateOf(host).firstSolid += stateOf(host).firstSolid == id && colliders[id].faces.empty();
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
    for (auto id = stateOf(host).firstSolid; id < std::ssize(colliders); ++id) {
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
            body.hasModel || colliders[id].isStandIn)
            for (const auto& face : std::span(&view.arena.at<Face>(body.faces), colliders[id].faces.size()))
                addTriangle(mesh, {Vec3(face.corners[0]), Vec3(face.corners[1]), Vec3(face.corners[2])},
                            colliders[id].isStandIn ? Material{"floor", 0xFF9CC47A}
                                                    : Material{.name = "moving"});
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
    registry.action("UpdateColliderTransform", [](Args& args) { followModel(args.host, args.integer(0)); });
    registry.function("diorama_follow_model", [](Host& host, std::int32_t id) { followModel(host, id); });
    registry.function("get_collider_flags",
                      [](Host& host, std::int32_t id) { return colliderFlags(host, id); });
    registry.function("get_collider_center", [](Host& host, std::int32_t id, Real x, Real y, Real z) {
        const auto* body = findBody(host, id);
        const bool hasFace = body && body->low.x <= body->high.x;
        store(host, hasFace ? (body->low + body->high) / 2.0f : glm::vec3(0), x, y, z);
    });
    registry.function("get_flat_collider_normal", [](Host& host, std::int32_t id, Real x, Real y, Real z) {
        const auto* body = findBody(host, id);
        const bool hasFace = body && !(*host.build.reading->colliders)[id].faces.empty();
        store(host, hasFace ? host.arena.at<Face>(body->faces).normal : glm::vec3(0, 0, 1), x, y, z);
    });
    registry.options.natives["test_ray_colliders"] = [](c::Call& call) { testRay(call, false); };
    registry.options.natives["test_ray_entities"] = [](c::Call& call) { testRay(call, true); };
}

} // namespace diorama::papermario
