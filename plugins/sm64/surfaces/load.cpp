// Reads collision data into the pool of surfaces, and files each one under the cells that it touches.
#include "core/base/words.h"
#include "plugins/sm64/calls/access.h"
#include "plugins/sm64/calls/objects.h"
#include "plugins/sm64/runtime/build.h"
#include "plugins/sm64/surfaces/grid.h"
#include "plugins/sm64/surfaces/surfaces.h"

#include <algorithm>

namespace diorama::sm64 {
namespace {

enum Section : std::int16_t { Vertices = 0x40, EndOfTriangles, End, SpecialObjects, WaterBoxes };

bool isSurfaceType(int word) {
    return word < Vertices || word >= 0x65;
}

bool carriesForce(int type) {
    constexpr std::array types{0x04, 0x0E, 0x24, 0x25, 0x27, 0x2C, 0x2D};
    return std::ranges::find(types, type) != types.end();
}

bool letsCameraThrough(int type) {
    return type == 0x76 || type == 0x77 || type == 0x78 || type == 0x7A;
}

/// False for a triangle with no area, which the game drops.
bool findPlane(Surface& surface) {
    const auto& [a, b, c] = surface.vertices;
    for (int axis = 0; axis < 3; ++axis) {
        const auto u = (axis + 1) % 3, v = (axis + 2) % 3;
        surface.normal[axis] = static_cast<float>(
            wrapped(std::int64_t{b[u] - a[u]} * (c[v] - b[v]) - std::int64_t{b[v] - a[v]} * (c[u] - b[u])));
    }
    const auto size = length(surface.normal);
    if (size < 0.0001)
        return false;
    for (auto& part : surface.normal)
        part *= static_cast<float>(1.0 / size);
    surface.originOffset = -dot(surface.normal, toFloats(a));
    surface.lowerY = narrowed(std::min({a[1], b[1], c[1]}) - 5);
    surface.upperY = narrowed(std::max({a[1], b[1], c[1]}) + 5);
    return true;
}

/// The first and last cell along an axis. A triangle near a cell's edge joins the neighbour too.
std::pair<int, int> cellsSpanned(const Surface& surface, int axis) {
    const auto& [a, b, c] = surface.vertices;
    const auto fromEdge = [](int coordinate) {
        return std::max<int>(narrowed(coordinate + levelBoundary), 0);
    };
    return {std::max(fromEdge(std::min({a[axis], b[axis], c[axis]})) - 50, 0) / cellSize,
            std::min((fromEdge(std::max({a[axis], b[axis], c[axis]})) + 49) / cellSize, cellsPerSide - 1)};
}

class CollisionReader {
public:
    /// Without an owner, the triangles are the level's.
    CollisionReader(Host& host, c::Address data, GuestPtr<Object> owner, c::Address rooms)
        : host_(host), grid_(host.world.surfaces), start_(data), at_(data), owner_(owner), rooms_(rooms) {}

    c::Address& position() { return at_; }

    template <class T = std::int16_t>
    T next() {
        return host_.memory.read<T>(std::exchange(at_, at_ + sizeof(T)));
    }

    int count(std::string_view things, int limit = INT16_MAX) {
        const int number = next();
        if (number < 0 || number > limit)
            fail(fmt::format("has {} {}, but the game has room for 0 to {}", number, things, limit));
        return number;
    }

    std::vector<Vec3s>& readVertices(int limit) {
        vertices_.resize(count("vertices", limit));
        std::ranges::generate(vertices_, [&] { return next<Vec3s>(); });
        return vertices_;
    }

    void readTriangles(std::int16_t type) {
        Surface surface{.type = type, .object = owner_};
        for (auto left = count("triangles in a group"); left > 0; --left) {
            std::ranges::generate(surface.vertices, [&] { return vertex(next()); });
            surface.force =
                carriesForce(type) || host_.build.facts->everyTriangleHasForce ? next() : std::int16_t{0};
            surface.room = rooms_ != 0 ? host_.memory.read<std::int8_t>(rooms_++) : std::int8_t{0};
            surface.flags = owner_ ? surface_bit::dynamic : 0;
            setBits(surface.flags, surface_bit::noCameraCollision, letsCameraThrough(type));
            if (findPlane(surface))
                add(surface);
        }
    }

    void addBlocks(std::span<const Triangle> triangles) {
        for (const auto& corners : triangles) {
            Surface surface{};
            std::ranges::transform(corners, surface.vertices.begin(), [](const Vec3& corner) {
                return Vec3s{truncated16(corner.x), truncated16(corner.y), truncated16(corner.z)};
            });
            if (findPlane(surface))
                add(surface);
        }
    }

    [[noreturn]] void fail(const std::string& problem) const {
        const auto* global = host_.program.globalAt(start_);
        throw c::Fault(fmt::format("the collision{} {}", global ? " '" + global->name + "'" : "", problem));
    }

private:
    Vec3s vertex(int index) const {
        if (index < 0 || index >= std::ssize(vertices_))
            fail(fmt::format("uses vertex {}, but has only {}", index,
                             counted(std::ssize(vertices_), "vertex", "vertices")));
        return vertices_[index];
    }

    void add(const Surface& shape) {
        if (grid_.surfaceCount == surfaceLimit)
            fail(fmt::format(
                "overflows the game's pool of {} triangles, which the level and its objects share",
                surfaceLimit));
        const auto index = grid_.surfaceCount++;
        auto& surface = host_.ram.surfaces.pool[index] = shape;
        const auto facing = surface.normal[1] > 0.01 ? Floors : surface.normal[1] < -0.01 ? Ceilings : Walls;
        setBits(surface.flags, surface_bit::xProjection,
                facing == Walls && std::abs(surface.normal[0]) > 0.707);
        const auto [firstX, lastX] = cellsSpanned(surface, 0);
        const auto [firstZ, lastZ] = cellsSpanned(surface, 2);
        for (auto z = firstZ; z <= lastZ; ++z)
            for (auto x = firstX; x <= lastX; ++x)
                insert((owner_ ? grid_.objects : grid_.level)[z * cellsPerSide + x][facing], index, facing);
    }

    /// The game sorts by the first vertex alone, which is why a floor can hide a higher one.
    void insert(SurfaceGrid::Link& head, std::uint16_t index, Facing facing) {
        if (grid_.entryCount == cellEntryLimit)
            fail(fmt::format("overflows the game's {} cell entries; a triangle takes one for each cell of {} "
                             "units that it touches",
                             cellEntryLimit, cellSize));
        const auto direction = facing == Floors ? 1 : facing == Ceilings ? -1 : 0;
        const auto rank = [&](std::uint16_t surface) {
            return narrowed(host_.ram.surfaces.pool[surface].vertices[0][1] * direction);
        };
        auto* link = &head;
        while (*link != 0 && rank(grid_.entries[*link - 1].surface) >= rank(index))
            link = &grid_.entries[*link - 1].next;
        grid_.entries[grid_.entryCount] = {index, *link};
        *link = ++grid_.entryCount;
    }

    Host& host_;
    SurfaceGrid& grid_;
    c::Address start_, at_;
    GuestPtr<Object> owner_;
    c::Address rooms_;
    std::vector<Vec3s> vertices_;
};

void readWaterBoxes(Host& host, CollisionReader& reader) {
    auto& ram = host.ram.surfaces;
    ram.waterBoxCount = narrowed(reader.count("water boxes", waterBoxLimit));
    host.ram.environmentRegions = host.pointerTo(ram.waterBoxCount).address;
    for (int box = 0; box < ram.waterBoxCount; ++box) {
        ram.waterBoxes[box] = reader.next<WaterBox>();
        host.ram.environmentLevels[box] = ram.waterBoxes[box].height;
    }
}

void addObjectTriangles(Host& host, Object& object) {
    if (object.collisionData == 0)
        throw c::Fault("this object has no collision model to load; give its script a LOAD_COLLISION_DATA");
    auto& gfx = object.header.gfx;
    if (!gfx.throwMatrix) {
        gfx.throwMatrix = host.pointerTo(object.transform);
        object.transform = rotationAndTranslation(narrowed(faceAngles(object)), placeOf(object));
    }
    const auto matrix = scaled(object.transform, gfx.scale);
    CollisionReader reader(host, object.collisionData, host.pointerTo(object), 0);
    reader.next();
    for (auto& vertex : reader.readVertices(modelVertexLimit))
        std::ranges::transform(transformed(matrix, toFloats(vertex)), vertex.begin(), truncated16);
    for (auto type = reader.next(); type != EndOfTriangles; type = reader.next())
        reader.readTriangles(type);
}

} // namespace

void loadLevelCollision(Host& host, c::Address collision, c::Address rooms, std::span<const Triangle> blocks,
                        const SpecialObjectLoader& loadSpecialObjects) {
    auto& grid = host.world.surfaces;
    grid = {.hasRooms = rooms != 0};
    host.ram.environmentRegions = 0;
    CollisionReader reader(host, collision, {}, rooms);
    for (auto word = collision != 0 ? reader.next() : std::int16_t{End};; word = reader.next()) {
        if (word == End || word == SpecialObjects || word == WaterBoxes)
            reader.addBlocks(std::exchange(blocks, {}));
        if (word == End)
            break;
        if (isSurfaceType(word))
            reader.readTriangles(word);
        else if (word == Vertices)
            reader.readVertices(INT16_MAX);
        else if (word == SpecialObjects)
            reader.position() = loadSpecialObjects(reader.position());
        else if (word == WaterBoxes)
            readWaterBoxes(host, reader);
        else if (word != EndOfTriangles)
            reader.fail(fmt::format("has {:#x} where a surface type or a command belongs", word));
    }
    grid.levelSurfaceCount = grid.surfaceCount;
    grid.levelEntryCount = grid.entryCount;
}

void clearObjectSurfaces(Host& host) {
    if (host.ram.timeStopState & stop_bit::active)
        return;
    auto& grid = host.world.surfaces;
    grid.objects = {};
    grid.surfaceCount = grid.levelSurfaceCount;
    grid.entryCount = grid.levelEntryCount;
}

void loadObjectCollision(Host& host, Object& object) {
    constexpr float neverMeasured = 19000;
    const auto distance = object.oDistanceToMario == neverMeasured ? distanceBetween(object, marioOf(host))
                                                                   : object.oDistanceToMario;
    if (object.oCollisionDistance > 4000)
        object.oDrawingDistance = object.oCollisionDistance;
    const auto isSkipped =
        (host.ram.timeStopState & stop_bit::active) || (object.activeFlags & active_bit::inDifferentRoom);
    if (!isSkipped && distance < object.oCollisionDistance)
        addObjectTriangles(host, object);
    setRendered(object, distance < object.oDrawingDistance);
}

void loadKeptCollision(Host& host) {
    for (Slot slot = 0; slot < poolSize && !(host.ram.timeStopState & stop_bit::active); ++slot)
        if (const auto& state = host.world.pool.slots[slot]; state.live && state.keepsCollision != 0)
            addObjectTriangles(host, host.object(slot));
}

SharedMesh objectSurfaceMesh(const SurfaceRam& ram, const SurfaceGrid& grid) {
    if (grid.surfaceCount == grid.levelSurfaceCount)
        return {};
    auto mesh = std::make_shared<Mesh>();
    const Material material{"object collision", 0xFFE0A040};
    for (auto index = grid.levelSurfaceCount; index < grid.surfaceCount; ++index) {
        Triangle corners;
        std::ranges::transform(ram.pool[index].vertices, corners.begin(),
                               [](const Vec3s& v) { return Vec3{v[0], v[1], v[2]}; });
        addTriangle(*mesh, corners, material);
    }
    return mesh;
}

} // namespace diorama::sm64
