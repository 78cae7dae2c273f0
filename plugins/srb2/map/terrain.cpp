#include "plugins/srb2/map/terrain.h"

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

class TerrainBuilder {
public:
    TerrainBuilder(const Geometry& geometry, const Art& art) : geometry_(geometry), art_(art) {}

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
        }
        for (std::size_t index = 0; index < edges.size(); ++index)
            for (const auto& corners : triangulate(edges[index])) {
                const auto& sector = geometry_.sectors[index];
                addPlane(sector, sector.floor, corners);
                addPlane(sector, sector.ceiling, {corners[0], corners[2], corners[1]});
            }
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

    void addPlanLine(const Line& line, const Edge& edge) {
        const auto& front = geometry_.sectors[line.front];
        const auto& back = geometry_.sectors[line.back == none ? line.front : line.back];
        const bool isLevel =
            front.floor.height == back.floor.height && front.ceiling.height == back.ceiling.height;
        const double z = units(std::max(front.floor.height, back.floor.height));
        terrain_.plan.push_back({{edge.from, z},
                                 {edge.to, z},
                                 line.special != 0                                  ? PlanLineKind::Special
                                 : line.back == none || line.flags & Line::Blocking ? PlanLineKind::Wall
                                 : isLevel                                          ? PlanLineKind::Boundary
                                                                                    : PlanLineKind::Step});
    }

    Mesh::Part& partFor(const std::string& name, bool flat) {
        const auto [known, isNew] = parts_.try_emplace({name, flat}, scenery_.parts.size());
        if (isNew) {
            const auto image = art_.texture(name, flat);
            scenery_.parts.push_back({{.name = name,
                                       .colour = image ? 0xFFFFFFFF : colourFor(name),
                                       .texture = image ? image : chequers(),
                                       .unlit = true}});
        }
        return scenery_.parts[known->second];
    }

    void draw(Mesh::Part& part, const std::array<Corner, 3>& corners, Vec3 normal, double light) {
        const auto& image = part.material.texture;
        const Vec2 size(image->width, image->height);
        for (const auto& corner : corners) {
            part.indices.push_back(static_cast<std::uint32_t>(scenery_.vertices.size()));
            scenery_.vertices.push_back({corner.position, normal, corner.texel / size, grey(light)});
        }
    }

    void collide(const std::array<Corner, 3>& corners, const char* kind, std::uint32_t colour) {
        addTriangle(collision_, {corners[0].position, corners[1].position, corners[2].position},
                    {.name = kind, .colour = colour});
    }

    void addPlane(const Sector& sector, const Plane& plane, const std::array<Vec2, 3>& points) {
        const bool isFloor = &plane == &sector.floor;
        const double turn = plane.degrees * std::numbers::pi / 180;
        std::array<Corner, 3> corners;
        std::ranges::transform(points, corners.begin(), [&](const Vec2& point) {
            const Vec2 turned(point.x * std::cos(turn) - point.y * std::sin(turn),
                              point.x * std::sin(turn) + point.y * std::cos(turn));
            return Corner{{point, units(plane.height)}, {turned.x + plane.panX, plane.panY - turned.y}};
        });
        if (isFloor || plane.texture != skyName)
            collide(corners, isFloor ? "floor" : "ceiling", isFloor ? 0xFF6C9BD2 : 0xFFD2796C);
        if (plane.texture == skyName)
            terrain_.backdrop = skyColour;
        else
            draw(partFor(plane.texture, true), corners, {0, 0, isFloor ? 1 : -1}, sector.light);
    }

    struct Wall {
        std::string texture;
        double bottom = 0, top = 0;
        /// The height of the texture's top edge, and the column at the wall's start.
        double anchor = 0, column = 0;
        bool isSolid = true;
    };

    void addWall(const Edge& edge, const Wall& wall, double light) {
        const double length = glm::distance(edge.from, edge.to);
        if (wall.top <= wall.bottom || length == 0)
            return;
        const auto corner = [&](bool atEnd, double z) {
            return Corner{{atEnd ? edge.to : edge.from, z},
                          {wall.column + (atEnd ? length : 0), wall.anchor - z}};
        };
        const auto along = (edge.to - edge.from) / length;
        for (const auto& corners :
             {std::array{corner(false, wall.bottom), corner(true, wall.bottom), corner(true, wall.top)},
              std::array{corner(false, wall.bottom), corner(true, wall.top), corner(false, wall.top)}}) {
            if (wall.isSolid)
                collide(corners, "wall", 0xFF7DBE7A);
            if (wall.texture.empty())
                continue;
            auto& part = partFor(wall.texture, false);
            // Plain walls need more contrast than textured ones for their corners to show.
            const double shade =
                part.material.texture ? 16 * std::abs(along.x) : 56 + 36 * std::abs(along.x) + 14 * along.y;
            draw(part, corners, {along.y, -along.x, 0}, light - shade);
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
        const auto add = [&](int part, Wall wall) {
            wall.column = units(side.offsetX) + units(side.partOffsets[part][0]);
            wall.anchor += units(side.offsetY) + units(side.partOffsets[part][1]);
            addWall(edge, wall, near.light);
        };
        if (beyond == none)
            return add(
                1, {side.middle, floor, ceiling, lowerUnpegged ? floor + heightOf(side.middle) : ceiling});
        const auto& far = geometry_.sectors[beyond];
        const double step = std::min(units(far.floor.height), ceiling);
        const double lintel = std::max(units(far.ceiling.height), floor);
        add(2, {side.lower, floor, step, lowerUnpegged ? floor : units(far.floor.height)});
        if (near.ceiling.texture != skyName || far.ceiling.texture != skyName)
            add(0, {side.upper, lintel, ceiling,
                    line.flags & Line::UpperUnpegged ? ceiling
                                                     : units(far.ceiling.height) + heightOf(side.upper)});
        // A fence is drawn once, and only its picture tells how tall it is.
        if (const double height = heightOf(side.middle); height > 0) {
            const double low = std::max(floor, step);
            const double high = std::min(ceiling, lintel);
            const double anchor = line.flags & Line::PegMiddle ? low + height : high;
            const double top = anchor + units(side.offsetY) + units(side.partOffsets[1][1]);
            const bool wraps = line.flags & Line::WrapMiddle;
            add(1, {.texture = side.middle,
                    .bottom = wraps ? low : std::max(low, top - height),
                    .top = wraps ? high : std::min(high, top),
                    .anchor = anchor,
                    .isSolid = false});
        }
    }

    const Geometry& geometry_;
    const Art& art_;
    Terrain terrain_;
    Mesh scenery_;
    Mesh collision_;
    std::map<std::pair<std::string, bool>, std::size_t> parts_;
};

} // namespace

std::shared_ptr<const Terrain> buildTerrain(const Geometry& geometry, const Art& art) {
    return std::make_shared<const Terrain>(TerrainBuilder(geometry, art).build());
}

} // namespace diorama::srb2
