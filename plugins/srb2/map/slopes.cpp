// The four ways in which a map slopes a floor or a ceiling.
#include "plugins/srb2/map/limits.h"
#include "plugins/srb2/map/relief.h"
#include "plugins/srb2/map/tag_index.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace diorama::srb2 {
namespace {

constexpr std::int32_t byLine = 700, byThings = 704, byCopy = 720;
/// The options of the first two.
constexpr std::int32_t noPhysics = 1, moves = 2, copiesAcross = 4;

struct Special {
    std::int32_t number = 0;
    std::array<std::int32_t, 10> args{};
};

/// A binary line's, in the form that UDMF has.
Special specialOf(const Map& map, const Line& line) {
    if (map.format == MapFormat::Udmf)
        return {line.special, line.args};
    const auto tag = firstTag(line.tags);
    const auto options = static_cast<std::int32_t>(line.flags >> 11 & (noPhysics | moves));
    const auto variant = line.special % 10;
    const std::int32_t side = line.special >= 710 ? 2 : 1;
    if (line.special < 720 && variant < 4)
        return {byLine,
                {variant == 1 ? 0 : side,
                 variant == 0   ? 0
                 : variant == 3 ? 3 - side
                                : side,
                 options | (line.flags & Line::Transfer ? copiesAcross : 0)}};
    if (line.special < 720) {
        const auto own = side == 2 ? line.backSide : line.frontSide;
        const auto* offsets = line.flags & Line::Effect6 && own != none ? &map.geometry->sides[own] : nullptr;
        return {byThings,
                {2 * (side - 1) + variant - 4, tag, offsets ? offsets->offsetX >> 16 : tag,
                 offsets ? offsets->offsetY >> 16 : tag, options}};
    }
    // Each three are the floor, the ceiling and both: of the front, then of the back.
    Special copy{byCopy};
    const auto back = variant / 3;
    for (const int ceiling : {0, 1})
        if (variant % 3 != 1 - ceiling)
            line.special < 730 ? copy.args[2 * back + ceiling] = tag
                               : copy.args[4] |= 1 << (2 * ceiling + back);
    return copy;
}

Point dividedBy(const Point& vector, Fixed divisor) {
    return {fixedDiv(vector.x, divisor), fixedDiv(vector.y, divisor), fixedDiv(vector.z, divisor)};
}

Slope slopeWithNormal(const Point& origin, const Point& normal) {
    const auto lean = hypotenuse(normal.x, normal.y);
    Slope slope{
        origin, {-fixedDiv(normal.x, lean), -fixedDiv(normal.y, lean)}, fixedDiv(lean, normal.z), normal};
    slope.direction = angleOf(slope.uphill.x, slope.uphill.y) + angle180;
    slope.pitch = 0 - angleOf(fracUnit, slope.rise);
    return slope;
}

Slope slopeThrough(const std::array<Point, 3>& points) {
    auto a = points[1] - points[0];
    auto b = points[2] - points[0];
    if (a.z == 0 && b.z == 0)
        return {.origin = points[0], .normal = {0, 0, fracUnit}};
    // They are shrunk, so that their product fits.
    const auto size = std::max({magnitude(a.x), magnitude(a.y), magnitude(a.z), magnitude(b.x),
                                magnitude(b.y), magnitude(b.z)}) >>
                      5;
    a = dividedBy(a, size);
    b = dividedBy(b, size);
    const Point across{fixedMul(a.y, b.z) - fixedMul(a.z, b.y), fixedMul(a.z, b.x) - fixedMul(a.x, b.z),
                       fixedMul(a.x, b.y) - fixedMul(a.y, b.x)};
    const auto length = tableDistance(tableDistance(across.x, across.y), across.z);
    return slopeWithNormal(points[0], dividedBy(across, across.z < 0 ? -length : length));
}

Slope slopeOfEquation(const std::array<double, 4>& terms) {
    const auto term = [&](std::size_t index) {
        return std::abs(terms[index]) < 32768 ? static_cast<Fixed>(terms[index] * fracUnit) : fixedMin;
    };
    const Point across{term(0), term(1), term(2)};
    const auto depth = across.z == 0                     ? 0
                       : magnitude(across.z) <= fracUnit ? fixedMul(term(3), fixedDiv(fracUnit, across.z))
                                                         : fixedDiv(term(3), across.z);
    const auto normal =
        dividedBy(across, fixedSqrt(fixedMul(across.x, across.x) + fixedMul(across.y, across.y) +
                                    fixedMul(across.z, across.z)));
    return slopeWithNormal({0, 0, -depth}, normal.z < 0 ? Point{} - normal : normal);
}

class SlopeMaker {
public:
    SlopeMaker(const Map& map, Relief& relief)
        : map_(map), geometry_(*map.geometry), relief_(relief), tags_(geometry_),
          effort_(map.thingsFile, "working out its slopes") {
        for (std::size_t index = 0; index < relief.vertexThings.size(); ++index)
            verticesByTag_[relief.vertexThings[index][3]].push_back(index);
    }

    void run() {
        for (std::int32_t sector = 0; sector < std::ssize(geometry_.sectors); ++sector)
            for (const bool ceiling : {false, true}) {
                const auto& plane =
                    ceiling ? geometry_.sectors[sector].ceiling : geometry_.sectors[sector].floor;
                if (plane.equation)
                    give(sector, ceiling, slopeOfEquation(*plane.equation), plane.hasPhysics ? 0 : noPhysics);
                byVertices(sector, ceiling);
            }
        for (const bool copies : {false, true})
            for (const auto& line : geometry_.lines) {
                const auto special =
                    makesSlope(map_.format, line.special) ? specialOf(map_, line) : Special();
                if (special.number == byCopy && copies)
                    copy(line, special);
                else if (special.number == byLine && !copies)
                    fromLine(line, special);
                else if (special.number == byThings && !copies)
                    fromThings(line, special);
            }
    }

private:
    Surface& surfaceOf(std::int32_t sector, bool ceiling) const {
        auto& room = relief_.rooms[sector + 1];
        return ceiling ? room.ceiling : room.floor;
    }
    Point pointOf(std::int32_t vertex) const {
        return {geometry_.vertices[vertex].x, geometry_.vertices[vertex].y};
    }

    void give(std::int32_t sector, bool ceiling, Slope slope, std::int32_t options, Span line = {}) {
        slope.hasPhysics = !(options & noPhysics);
        surfaceOf(sector, ceiling).slope = static_cast<std::int32_t>(relief_.slopes.size());
        relief_.slopes.push_back(slope);
        if (options & moves)
            relief_.omissions.push_back({line, "slopes' movement"});
    }

    void share(std::int32_t from, std::int32_t to, bool ceiling) const {
        if (auto& slope = surfaceOf(to, ceiling).slope; slope == none)
            slope = surfaceOf(from, ceiling).slope;
    }

    void byVertices(std::int32_t sector, bool ceiling) {
        const auto& lines = relief_.room(sector).lines;
        if (lines.size() != 3)
            return;
        const auto& first = geometry_.lines[lines[0]];
        const auto& second = geometry_.lines[lines[1]];
        const auto third = second.from == first.from || second.from == first.to ? second.to : second.from;
        std::array<Point, 3> points;
        bool isSloped = false;
        for (std::size_t index = 0; const auto corner : {first.from, first.to, third}) {
            const auto& vertex = geometry_.vertices[corner];
            const auto& height = ceiling ? vertex.zCeiling : vertex.zFloor;
            points[index++] = {vertex.x, vertex.y, height.value_or(surfaceOf(sector, ceiling).height)};
            isSloped = isSloped || height;
        }
        if (isSloped)
            give(sector, ceiling, slopeThrough(points), 0);
    }

    /// How far the sector's farthest vertex is from the line, whose direction is `along`.
    Fixed depthOf(std::int32_t sector, const Line& line, const Point& along) {
        effort_.spend(4 * relief_.room(sector).lines.size());
        Fixed depth = -1;
        for (const auto index : relief_.room(sector).lines)
            if (const auto& other = geometry_.lines[index]; &other != &line)
                for (const auto corner : {other.from, other.to}) {
                    const auto offset = pointOf(corner) - pointOf(line.from);
                    const auto ahead = fixedMul(along.x, offset.x) + fixedMul(along.y, offset.y);
                    depth = std::max(depth, tableDistance(offset.x - fixedMul(along.x, ahead),
                                                          offset.y - fixedMul(along.y, ahead)));
                }
        return depth;
    }

    void fromLine(const Line& line, const Special& special) {
        if (line.back == none) {
            relief_.problems.push_back(
                {line.span, "this slope's line has only one side, so the game ignores it"});
            return;
        }
        const auto run = pointOf(line.to) - pointOf(line.from);
        const auto along = dividedBy(run, tableDistance(run.x, run.y));
        const auto middle = pointOf(line.from) + Point{run.x / 2, run.y / 2};
        for (const bool ceiling : {false, true}) {
            const auto side = special.args[ceiling];
            const auto own = side == 1 ? line.front : line.back;
            const auto other = side == 1 ? line.back : line.front;
            const auto depth = side == 1 || side == 2 ? depthOf(own, line, along) : -1;
            if (depth < 0)
                continue;
            const auto inward = side == 1 ? Point{along.y, -along.x} : Point{-along.y, along.x};
            const Point offset{fixedMul(inward.x, depth), fixedMul(inward.y, depth),
                               surfaceOf(own, ceiling).height};
            const auto climb = surfaceOf(other, ceiling).height - offset.z;
            Slope slope{middle + offset, Point{} - inward, fixedDiv(climb, depth)};
            slope.pitch = angleOf(depth, -climb);
            slope.direction = angleOf(offset.x, offset.y);
            slope.normal = {alongY(slope.pitch, slope.uphill.x), alongY(slope.pitch, slope.uphill.y),
                            cosine(slope.pitch)};
            give(own, ceiling, slope, special.args[2], line.span);
            if (special.args[2] & copiesAcross)
                share(own, other, ceiling);
        }
    }

    void fromThings(const Line& line, const Special& special) {
        const auto sector = special.args[0] < 2 ? line.front : line.back;
        if (special.args[0] < 0 || special.args[0] > 3 || sector == none)
            return;
        std::array<Point, 3> points;
        // A tag that is named again means its next Thing.
        std::unordered_map<std::int32_t, std::size_t> used;
        for (std::size_t index = 0; index < points.size(); ++index) {
            const auto wanted = static_cast<std::int16_t>(special.args[index + 1]);
            const auto& tagged = verticesByTag_[wanted];
            if (used[wanted] == tagged.size()) {
                relief_.problems.push_back(
                    {line.span,
                     fmt::format("this slope lacks a slope vertex (Thing 750) of tag {}, so the game "
                                 "would quit; here it stays flat",
                                 special.args[index + 1])});
                return;
            }
            const auto& [x, y, z, tag, isAbsolute] = relief_.vertexThings[tagged[used[wanted]++]];
            const auto below = geometry_.sectorNear(toFixed(x), toFixed(y));
            points[index] = {toFixed(x), toFixed(y),
                             toFixed(z) + (isAbsolute ? 0 : surfaceOf(below, false).height)};
        }
        give(sector, special.args[0] % 2 == 1, slopeThrough(points), special.args[4], line.span);
    }

    void copy(const Line& line, const Special& special) {
        for (int index = 0; index < (line.back == none ? 2 : 4); ++index)
            if (special.args[index] != 0)
                for (const auto from : tags_.sectors(special.args[index])) {
                    effort_.spend(4);
                    share(from, index < 2 ? line.front : line.back, index % 2 == 1);
                }
        for (int bit = 0; bit < 4 && line.back != none; ++bit)
            if (special.args[4] >> bit & 1)
                bit % 2 == 0 ? share(line.front, line.back, bit >= 2)
                             : share(line.back, line.front, bit >= 2);
    }

    const Map& map_;
    const Geometry& geometry_;
    Relief& relief_;
    TagIndex tags_;
    Effort effort_;
    /// Indices of `Relief::vertexThings`.
    std::unordered_map<std::int32_t, std::vector<std::size_t>> verticesByTag_;
};

} // namespace

bool makesSlope(MapFormat format, std::int32_t special) {
    return format == MapFormat::Udmf ? special == byLine || special == byThings || special == byCopy
                                     : special >= 700 && special < 740 && special % 10 <= 5;
}

void addSlopes(const Map& map, Relief& relief) {
    SlopeMaker(map, relief).run();
}

} // namespace diorama::srb2
