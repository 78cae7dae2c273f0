#include "plugins/srb2/map/terrain.h"

#include "plugins/srb2/map/relief.h"
#include "plugins/srb2/map/sector_shape.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace diorama::srb2 {
namespace {

constexpr std::string_view skyName = "F_SKY1";
constexpr std::uint32_t skyColour = 0xFF8FBFE8;
constexpr std::size_t stepsPerFace = 16;

double units(std::int32_t fixed) {
    return fixed / 65536.0;
}

/// Stands in for a texture: by what its name says it is made of, or else by the name's letters.
std::uint32_t colourFor(std::string_view name) {
    constexpr std::pair<std::string_view, std::uint32_t> stuffs[] = {
        {"GRAS", 0x6DB85A}, {"GRS", 0x6DB85A},   {"GFZFLR02", 0x74BF5E}, {"GFZFLR", 0xD9B26F},
        {"ROCK", 0xB9824F}, {"WATER", 0x4F94D4}, {"LAVA", 0xE2603A},     {"SAND", 0xE3CC8C},
        {"SNOW", 0xE8EEF4}, {"WOOD", 0x9C7048},  {"BRIK", 0xB8A48C}};
    constexpr std::array<std::uint32_t, 10> others = {0xC9A66B, 0x8FB573, 0x7FA6B8, 0xB98A78, 0xA49BC0,
                                                      0xC2BA96, 0x76AC9E, 0xC49AA6, 0x9AA3AD, 0xD0B48C};
    std::uint32_t hash = 0;
    for (const char c : name)
        hash = hash * 31 + static_cast<std::uint8_t>(c);
    for (const auto& [part, colour] : stuffs)
        if (name.find(part) != std::string_view::npos)
            return 0xFF000000 | (colour - hash % 5 * 0x070707);
    return 0xFF000000 | others[hash % others.size()];
}

/// Faint squares of 32 units, which give a plain colour its scale and its depth.
const SharedImage& chequers() {
    static const auto image = [] {
        constexpr int side = 64;
        Image made{side, side};
        for (int at = 0; at < side * side; ++at)
            made.pixels.push_back((at % side < side / 2) == (at / side < side / 2) ? 0xFFFFFFFF : 0xFFEFEFEF);
        return std::make_shared<const Image>(std::move(made));
    }();
    return image;
}

std::uint32_t grey(double light) {
    // The game's dark sectors brighten near the camera, so none is drawn black.
    constexpr double darkest = 64;
    return 0xFF000000 |
           static_cast<std::uint32_t>(darkest + std::clamp(light, 0.0, 255.0) * (255 - darkest) / 255) *
               0x010101;
}

struct Corner {
    Vec3 position{};
    /// In pixels.
    Vec2 texel{};
};

/// At the start of an edge, and at its end.
using Ends = Vec2;

/// How a face is drawn, and whether Things land on it.
struct Finish {
    double light = 255;
    bool isSolid = true;
    bool isShown = true;
    std::int32_t opacity = 255;
    /// Stands in for a texture that has no picture.
    std::string_view stuff;
};

class TerrainBuilder {
public:
    TerrainBuilder(const Map& map, const Art& art)
        : geometry_(*map.geometry), relief_(*map.relief), art_(art),
          effort_(map.thingsFile, "building its floors and walls") {}

    Terrain build() {
        std::vector<std::vector<Edge>> edges(geometry_.sectors.size());
        for (const auto& line : geometry_.lines) {
            const Edge edge{pointOf(line.from), pointOf(line.to)};
            if (line.front != line.back) {
                edges[line.front].push_back(edge);
                if (line.back != none)
                    edges[line.back].push_back({edge.to, edge.from});
            }
            addPlanLine(line, edge);
            addSide(line, edge, line.frontSide, line.back);
            if (line.back != none)
                addSide(line, {edge.to, edge.from}, line.backSide, line.front);
            if (line.back != none) {
                addSlabSides(edge, line.front, line.back);
                addSlabSides({edge.to, edge.from}, line.back, line.front);
            }
        }
        for (std::int32_t index = 0; index < std::ssize(edges); ++index)
            for (const auto& corners : triangulate(edges[index], effort_))
                addPlanes(index, corners);
        if (collision_.vertices.empty())
            return std::move(terrain_);
        terrain_.bounds = scenery_.bounds = collision_.bounds;
        terrain_.scenery.push_back(std::make_shared<const Mesh>(std::move(scenery_)));
        terrain_.collisionMesh = std::make_shared<const Mesh>(std::move(collision_));
        return std::move(terrain_);
    }

private:
    Vec2 pointOf(std::int32_t vertex) const {
        return {units(geometry_.vertices[vertex].x), units(geometry_.vertices[vertex].y)};
    }

    double heightAt(const Surface& surface, const Vec2& point) const {
        return units(relief_.heightAt(surface, static_cast<Fixed>(point.x * fracUnit),
                                      static_cast<Fixed>(point.y * fracUnit)));
    }
    Ends heightsAlong(const Surface& surface, const Edge& edge) const {
        return {heightAt(surface, edge.from), heightAt(surface, edge.to)};
    }

    void addPlanLine(const Line& line, const Edge& edge) {
        const auto& front = relief_.room(line.front);
        const auto& back = relief_.room(line.back == none ? line.front : line.back);
        const auto isFlush = [&](const Surface& one, const Surface& other) {
            return glm::distance(heightsAlong(one, edge), heightsAlong(other, edge)) < 1;
        };
        const bool isLevel = isFlush(front.floor, back.floor) && isFlush(front.ceiling, back.ceiling) &&
                             front.slabs.size() == back.slabs.size();
        const auto z = glm::max(heightsAlong(front.floor, edge), heightsAlong(back.floor, edge));
        terrain_.plan.push_back({{edge.from, z[0]},
                                 {edge.to, z[1]},
                                 line.special != 0                                  ? PlanLineKind::Special
                                 : line.back == none || line.flags & Line::Blocking ? PlanLineKind::Wall
                                 : isLevel                                          ? PlanLineKind::Boundary
                                                                                    : PlanLineKind::Step});
    }

    Mesh::Part& partFor(const std::string& name, bool flat, const Finish& finish) {
        const auto [known, isNew] =
            parts_.try_emplace({name, flat, finish.opacity, finish.stuff}, scenery_.parts.size());
        if (isNew) {
            const auto image = art_.texture(name, flat);
            const auto colour =
                image ? 0xFFFFFF : colourFor(finish.stuff.empty() ? name : finish.stuff) & 0xFFFFFF;
            scenery_.parts.push_back({{.name = name,
                                       .colour = static_cast<std::uint32_t>(finish.opacity) << 24 | colour,
                                       .texture = image ? image : chequers(),
                                       .unlit = true,
                                       .isTranslucent = finish.opacity < 255}});
        }
        return scenery_.parts[known->second];
    }

    void requireRoomIn(const Mesh& mesh) const {
        requireAtMost(mesh.vertices.size() / 3 + 1, mostTriangles, "triangles", {effort_.map()});
    }

    void draw(Mesh::Part& part, const std::array<Corner, 3>& corners, Vec3 normal, double light) {
        requireRoomIn(scenery_);
        const auto& image = part.material.texture;
        const Vec2 size(image->width, image->height);
        for (const auto& corner : corners) {
            part.indices.push_back(static_cast<std::uint32_t>(scenery_.vertices.size()));
            scenery_.vertices.push_back({corner.position, normal, corner.texel / size, grey(light)});
        }
    }

    void collide(const std::array<Corner, 3>& corners, const char* kind, std::uint32_t colour) {
        requireRoomIn(collision_);
        addTriangle(collision_, {corners[0].position, corners[1].position, corners[2].position},
                    {.name = kind, .colour = colour});
    }

    void addPlane(const Plane& plane, const Surface& surface, std::array<Vec2, 3> points, bool isFloor,
                  const Finish& finish) {
        if (!isFloor)
            std::swap(points[1], points[2]);
        const double turn = plane.degrees * std::numbers::pi / 180;
        std::array<Corner, 3> corners;
        std::ranges::transform(points, corners.begin(), [&](const Vec2& point) {
            const Vec2 turned(point.x * std::cos(turn) - point.y * std::sin(turn),
                              point.x * std::sin(turn) + point.y * std::cos(turn));
            return Corner{{point, heightAt(surface, point)}, {turned.x + plane.panX, plane.panY - turned.y}};
        });
        const bool isSky = plane.texture == skyName;
        if (finish.isSolid && (isFloor || !isSky))
            collide(corners, isFloor ? "floor" : "ceiling", isFloor ? 0xFF6C9BD2 : 0xFFD2796C);
        if (isSky)
            terrain_.backdrop = skyColour;
        if (isSky || !finish.isShown)
            return;
        const auto* slope = relief_.slope(surface.slope);
        const auto normal = slope
                                ? Vec3(units(slope->normal.x), units(slope->normal.y), units(slope->normal.z))
                                : Vec3(0, 0, 1);
        // A slope is shaded, or it could not be told from the level ground beside it.
        const double shade = 70 * std::hypot(normal.x, normal.y) + 20 * normal.x;
        draw(partFor(plane.texture, true, finish), corners, isFloor ? normal : -normal, finish.light - shade);
    }

    Finish finishOf(const Slab& slab, std::int32_t sector, std::uint32_t part) const {
        // What is in water must show, for it to be picked.
        constexpr std::int32_t murkiestWater = 170;
        const bool isWater = slab.has(Slab::Water);
        return {static_cast<double>(geometry_.sectors[sector].light), slab.has(Slab::Solid),
                slab.has(part) && slab.opacity > 0,
                isWater ? std::min(slab.opacity, murkiestWater) : slab.opacity, isWater ? "WATER" : ""};
    }

    void addPlanes(std::int32_t index, const std::array<Vec2, 3>& points) {
        const auto& sector = geometry_.sectors[index];
        const auto& room = relief_.room(index);
        const Finish plain{static_cast<double>(sector.light)};
        addPlane(sector.floor, room.floor, points, true, plain);
        addPlane(sector.ceiling, room.ceiling, points, false, plain);
        const auto middle = (points[0] + points[1] + points[2]) / 3.0;
        const auto isInRoom = [&](const Surface& surface) {
            const auto height = heightAt(surface, middle);
            return surface.slope != none ||
                   (height > heightAt(room.floor, middle) && height < heightAt(room.ceiling, middle)) ||
                   room.floor.slope != none;
        };
        effort_.spend(stepsPerFace * room.slabs.size());
        for (const auto& slab : room.slabs) {
            const auto& control = geometry_.sectors[slab.control];
            auto finish = finishOf(slab, index, Slab::ShowsPlanes);
            if (isInRoom(slab.bottom))
                addPlane(control.floor, slab.bottom, points, false, finish);
            if (!isInRoom(slab.top))
                continue;
            if (slab.has(Slab::Water))
                addPlane(control.ceiling, slab.top, points, false, finish);
            finish.isSolid = finish.isSolid && !slab.has(Slab::OpenAbove);
            addPlane(control.ceiling, slab.top, points, true, finish);
        }
    }

    struct Wall {
        std::string texture;
        Ends bottom{}, top{};
        /// The height of the texture's top edge, and the column at the wall's start.
        double anchor = 0, column = 0;
    };

    void addWall(Edge edge, Wall wall, const Finish& finish) {
        const auto heights = wall.top - wall.bottom;
        if ((heights[0] <= 0 && heights[1] <= 0) || edge.from == edge.to)
            return;
        // Where two slopes cross, the wall between them is a triangle that ends there.
        if (heights[0] < 0 || heights[1] < 0) {
            const auto part = heights[0] / (heights[0] - heights[1]);
            const int end = heights[1] < 0;
            const auto crossing = glm::mix(edge.from, edge.to, part);
            wall.column += end == 0 ? glm::distance(edge.from, crossing) : 0;
            (end == 0 ? edge.from : edge.to) = crossing;
            wall.bottom[end] = wall.top[end] = glm::mix(wall.bottom[0], wall.bottom[1], part);
        }
        const double length = glm::distance(edge.from, edge.to);
        if (length == 0)
            return;
        const auto corner = [&](bool atEnd, const Ends& height) {
            const auto z = height[atEnd];
            return Corner{{atEnd ? edge.to : edge.from, z},
                          {wall.column + (atEnd ? length : 0), wall.anchor - z}};
        };
        const auto along = (edge.to - edge.from) / length;
        for (const auto& corners :
             {std::array{corner(false, wall.bottom), corner(true, wall.bottom), corner(true, wall.top)},
              std::array{corner(false, wall.bottom), corner(true, wall.top), corner(false, wall.top)}}) {
            if (corners[0].position == corners[2].position || corners[1].position == corners[2].position)
                continue;
            if (finish.isSolid)
                collide(corners, "wall", 0xFF7DBE7A);
            if (wall.texture.empty() || !finish.isShown)
                continue;
            auto& part = partFor(wall.texture, false, finish);
            // Plain walls need more contrast than textured ones for their corners to show.
            const double shade =
                part.material.texture ? 16 * std::abs(along.x) : 56 + 36 * std::abs(along.x) + 14 * along.y;
            draw(part, corners, {along.y, -along.x, 0}, finish.light - shade);
        }
    }

    double heightOf(const std::string& texture) const {
        const auto image = texture.empty() ? nullptr : art_.texture(texture, false);
        return image ? image->height : 0;
    }

    void addSide(const Line& line, const Edge& edge, std::int32_t sideIndex, std::int32_t beyond) {
        const auto& side = geometry_.sides[sideIndex];
        const auto& near = geometry_.sectors[side.sector];
        const double floor = units(near.floor.height);
        const double ceiling = units(near.ceiling.height);
        const bool lowerUnpegged = line.flags & Line::LowerUnpegged;
        const auto floors = heightsAlong(relief_.room(side.sector).floor, edge);
        const auto ceilings = heightsAlong(relief_.room(side.sector).ceiling, edge);
        const auto add = [&](int part, Wall wall, bool isSolid = true) {
            wall.column = units(side.offsetX) + units(side.partOffsets[part][0]);
            wall.anchor += units(side.offsetY) + units(side.partOffsets[part][1]);
            addWall(edge, wall, {static_cast<double>(near.light), isSolid});
        };
        if (beyond == none)
            return add(
                1, {side.middle, floors, ceilings, lowerUnpegged ? floor + heightOf(side.middle) : ceiling});
        const auto& far = geometry_.sectors[beyond];
        const auto step = glm::min(heightsAlong(relief_.room(beyond).floor, edge), ceilings);
        const auto lintel = glm::max(heightsAlong(relief_.room(beyond).ceiling, edge), floors);
        add(2, {side.lower, floors, step, lowerUnpegged ? floor : units(far.floor.height)});
        if (near.ceiling.texture != skyName || far.ceiling.texture != skyName)
            add(0, {side.upper, lintel, ceilings,
                    line.flags & Line::UpperUnpegged ? ceiling
                                                     : units(far.ceiling.height) + heightOf(side.upper)});
        // A fence is drawn once, and only its picture tells how tall it is.
        if (const double height = heightOf(side.middle); height > 0) {
            const auto low = glm::max(floors, step);
            const auto high = glm::min(ceilings, lintel);
            const auto anchor = line.flags & Line::PegMiddle ? low + height : high;
            const auto top = anchor + units(side.offsetY) + units(side.partOffsets[1][1]);
            const bool wraps = line.flags & Line::WrapMiddle;
            add(1,
                {.texture = side.middle,
                 .bottom = wraps ? low : glm::max(low, top - height),
                 .top = wraps ? high : glm::min(high, top),
                 .anchor = anchor[0]},
                false);
        }
    }

    /// The 3D floors beyond an edge, as they show from the near side.
    void addSlabSides(const Edge& edge, std::int32_t near, std::int32_t beyond) {
        const auto& here = relief_.room(near);
        const auto& there = relief_.room(beyond);
        const auto low = glm::max(heightsAlong(here.floor, edge), heightsAlong(there.floor, edge));
        const auto high = glm::min(heightsAlong(here.ceiling, edge), heightsAlong(there.ceiling, edge));
        effort_.spend(there.slabs.size() * (stepsPerFace + here.slabs.size() / 4));
        for (const auto& slab : there.slabs) {
            if (std::ranges::count(here.slabs, slab.control, &Slab::control) != 0)
                continue;
            const auto& texture = geometry_.sides[geometry_.lines[slab.line].frontSide].middle;
            addWall(edge,
                    {texture.empty() ? geometry_.sectors[slab.control].ceiling.texture + " side" : texture,
                     glm::max(low, heightsAlong(slab.bottom, edge)),
                     glm::min(high, heightsAlong(slab.top, edge)), units(slab.top.height)},
                    finishOf(slab, near, Slab::ShowsSides));
        }
    }

    const Geometry& geometry_;
    const Relief& relief_;
    const Art& art_;
    Effort effort_;
    Terrain terrain_;
    Mesh scenery_;
    Mesh collision_;
    std::map<std::tuple<std::string, bool, std::int32_t, std::string_view>, std::size_t> parts_;
};

} // namespace

std::shared_ptr<const Terrain> buildTerrain(const Map& map, const Art& art) {
    return std::make_shared<const Terrain>(TerrainBuilder(map, art).build());
}

} // namespace diorama::srb2
