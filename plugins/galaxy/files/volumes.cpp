#include "plugins/galaxy/files/volumes.h"

#include "plugins/galaxy/files/table_kinds.h"

#include <glm/common.hpp>

#include <algorithm>

namespace diorama::galaxy {
namespace {

/// How far a volume of scale 1 reaches from its middle.
constexpr double unit = 500;
constexpr int circleSteps = 32;
constexpr std::array<const char*, 3> scaleColumns{"scale_x", "scale_y", "scale_z"};

enum class AreaForm : std::uint8_t { StandingBox, CentredBox, Sphere, Cylinder, Bowl };

class Volume {
public:
    Volume(const RowOf& row, std::string name, ShapeKind kind, ShapeRole role, const Bounds& bounds)
        : shape{.name = std::move(name), .kind = kind, .role = role, .bounds = bounds, .turns = true},
          row_(row) {}

    Shape shape;

    /// The face moves by `unitsEach` for each 1 in the column.
    Volume& handle(int axis, bool high, const std::string& column, double value, double unitsEach) {
        constexpr double largest = 1e6;
        auto& dimensions = shape.dimensions;
        auto own = std::ranges::find(dimensions, column, &Dimension::name);
        if (own == dimensions.end())
            own = dimensions.insert(
                own, {column, value, 0, largest, unitsEach == 1 ? 1 : 0.01, {Origin::Kind::Field}});
        shape.handles.push_back(
            {axis,
             high,
             {{static_cast<std::size_t>(own - dimensions.begin()), (high ? 1 : -1) / unitsEach}}});
        return *this;
    }

    Volume& sides(std::initializer_list<int> axes, const std::string& column, double unitsEach) {
        for (const int axis : axes)
            for (const bool high : {false, true})
                handle(axis, high, column, row_.number(column, 1), unitsEach);
        return *this;
    }

    Volume& top(double unitsEach) { return handle(1, true, "scale_y", row_.number("scale_y", 1), unitsEach); }

    Volume& line(const Vec3& from, const Vec3& to) {
        shape.lines.insert(shape.lines.end(), {from, to});
        return *this;
    }

    /// A rectangle with round corners, across `axis`: all that is `radius` from `core` in that plane.
    Volume& loop(int axis, const Bounds& core, double radius) {
        const int first = (axis + 1) % 3;
        const int second = (axis + 2) % 3;
        std::vector<Vec3> points;
        for (int corner = 0; corner < 4; ++corner) {
            auto centre = core.centre();
            centre[first] = (corner == 0 || corner == 3 ? core.high : core.low)[first];
            centre[second] = (corner < 2 ? core.high : core.low)[second];
            for (int step = 0; step <= circleSteps / 4; ++step)
                points.push_back(centre +
                                 turnAbout(unitAxis(axis), 90.0 * corner + 360.0 * step / circleSteps) *
                                     unitAxis(first) * radius);
        }
        for (std::size_t at = 0; at < points.size(); ++at)
            line(points[at], points[(at + 1) % points.size()]);
        return *this;
    }

    Volume& circle(double radius) { return loop(1, {}, radius); }

private:
    const RowOf& row_;
};

Bounds around(const Vec3& half) {
    return {-half, half};
}

Bounds standing(double halfX, double height, double halfZ) {
    return {{-halfX, 0, -halfZ}, {halfX, height, halfZ}};
}

Volume box(const RowOf& row, const std::string& name, bool isCentred) {
    const auto half = row.vector("scale", 1) * unit;
    Volume volume(row, name, ShapeKind::Box, ShapeRole::Area,
                  isCentred ? around(half) : standing(half.x, 2 * half.y, half.z));
    volume.sides({0}, "scale_x", unit).sides({2}, "scale_z", unit);
    return isCentred ? volume.sides({1}, "scale_y", unit) : volume.top(2 * unit);
}

/// One radius, `scale_x`, and a height.
Volume upright(const RowOf& row, const std::string& name, ShapeKind kind) {
    const auto size = row.vector("scale", 1) * unit;
    return Volume(row, name, kind, ShapeRole::Area, standing(size.x, size.y, size.x))
        .sides({0, 2}, "scale_x", unit)
        .top(unit);
}

Volume cone(const RowOf& row) {
    const auto size = row.vector("scale", 1) * unit;
    auto volume = upright(row, "Cone", ShapeKind::Outline).circle(size.x);
    for (int spoke = 0; spoke < 8; ++spoke)
        volume.line(turnAbout(unitAxis(1), 45.0 * spoke) * Vec3(size.x, 0, 0), {0, size.y, 0});
    return volume;
}

Volume disk(const RowOf& row, bool isRing) {
    const auto scale = row.vector("scale", 1);
    const int largest = scale.x >= scale.y && scale.x >= scale.z ? 0 : scale.y >= scale.z ? 1 : 2;
    const double radius = scale[largest] * unit;
    Volume volume(row, isRing ? "Ring" : "Disk", ShapeKind::Outline, ShapeRole::Area,
                  around({radius, 0, radius}));
    volume.circle(radius).sides({0, 2}, scaleColumns[largest], unit);
    return isRing ? volume.circle(radius - std::max(row.number("Obj_arg2", 0), 0.0)) : volume;
}

/// What the field pulls toward, or for a plane's, where it acts. Empty for a field that is only its range.
std::optional<Volume> gravitySource(const RowOf& row, std::string_view name, double distant) {
    const double length = row.number("scale_y", 1) * 2 * unit;
    if (name == "GlobalPointGravity") {
        Volume surface(row, "Surface", ShapeKind::Sphere, ShapeRole::Area, around(Vec3(distant)));
        return row.number("Distant", -1) < 0 ? surface.sides({0, 1, 2}, "scale_x", unit)
                                             : surface.sides({0, 1, 2}, "Distant", 1);
    }
    if (name == "GlobalPlaneGravityInBox" || name == "GlobalCubeGravity")
        return box(row, "Box", false);
    if (name == "GlobalPlaneGravityInCylinder")
        return upright(row, "Cylinder", ShapeKind::Cylinder);
    if (name == "GlobalConeGravity")
        return cone(row);
    if (name == "GlobalDiskGravity" || name == "GlobalDiskTorusGravity")
        return disk(row, name != "GlobalDiskGravity");
    if (name == "GlobalSegmentGravity")
        return Volume(row, "Segment", ShapeKind::Outline, ShapeRole::Area, standing(0, length, 0))
            .line({}, {0, length, 0})
            .top(2 * unit);
    return std::nullopt;
}

/// A wire's range is shown round the points of its rail, with the handles at the first.
std::vector<Bounds> wireCores(const RowOf& row) {
    std::vector<Bounds> cores;
    const auto rail = row.zone->findRail(row.number("CommonPath_ID", -1));
    const auto* points = rail ? &row.zone->railPoints[*rail] : nullptr;
    const auto turn = rotationOf(row.vector("dir", 0), rotationOrder);
    constexpr std::size_t mostShown = 256;
    const auto count = points && points->table ? points->table->rows.size() : 0;
    for (std::size_t point = 0; point < count; point += 1 + count / mostShown) {
        const auto place = (RowOf{row.zone, points, point}.vector("pnt0", 0) - row.vector("pos", 0)) * turn;
        cores.push_back({place, place});
    }
    return cores;
}

Shape rangeOf(const RowOf& row, std::span<const Bounds> cores, double reach, bool isRound) {
    const auto& first = cores.front();
    const bool isSphere = cores.size() == 1 && first.size() == Vec3();
    Volume range(row, "Range", isSphere ? ShapeKind::Sphere : ShapeKind::Outline, ShapeRole::Range,
                 {first.low - reach, first.high + reach});
    for (const auto& core : isSphere ? std::span<const Bounds>() : cores) {
        range.loop(0, core, reach).loop(2, core, reach);
        if (isRound)
            range.circle(core.high.x + reach);
        else
            range.loop(1, core, reach);
    }
    return range.sides({0, 1, 2}, "Range", 1).shape;
}

std::vector<Shape> gravityVolumes(const RowOf& row) {
    const auto name = row.text("name");
    const double written = row.number("Distant", -1);
    const double distant = name == "GlobalPlaneGravity"   ? 0
                           : written >= 0                 ? written
                           : name == "GlobalPointGravity" ? row.number("scale_x", 1) * unit
                                                          : 0;
    std::vector<Shape> shapes;
    const auto source = gravitySource(row, name, distant);
    if (source)
        shapes.push_back(source->shape);
    const auto cores = name == "GlobalWireGravity"              ? wireCores(row)
                       : source && name != "GlobalPointGravity" ? std::vector{source->shape.bounds}
                                                                : std::vector{Bounds()};
    const bool isRound = name.starts_with("GlobalDisk") || name == "GlobalConeGravity";
    if (const double range = row.number("Range", -1);
        range >= 0 && !cores.empty() && !name.starts_with("GlobalPlaneGravityIn"))
        shapes.push_back(rangeOf(row, cores, range + distant, isRound));
    return shapes;
}

/// The second game has a column for it. The first goes by the name, mostly by its end.
AreaForm formOf(const RowOf& row) {
    using enum AreaForm;
    static const std::map<std::string_view, AreaForm> exceptions{
        {"BindEndCube", CentredBox},         {"BloomCube", CentredBox},
        {"SimpleBloomCube", CentredBox},     {"ScreenBlurCube", CentredBox},
        {"DepthOfFieldCube", CentredBox},    {"OnimasuCube", CentredBox},
        {"CollisionArea", CentredBox},       {"SunLightAreaBox", StandingBox},
        {"BigBubbleSwitchBox", StandingBox}, {"BigBubbleGoalAreaBox", StandingBox},
        {"BgmProhibitArea", Sphere},         {"TripodBossStepStartArea", Sphere}};
    const auto name = row.text("name");
    if (const double number = row.number("AreaShapeNo", -1); number >= 0 && number <= static_cast<int>(Bowl))
        return static_cast<AreaForm>(number);
    if (exceptions.contains(name))
        return exceptions.at(name);
    return name.ends_with("Box")        ? CentredBox
           : name.ends_with("Sphere")   ? Sphere
           : name.ends_with("Cylinder") ? Cylinder
           : name.ends_with("Bowl")     ? Bowl
                                        : StandingBox;
}

Shape areaVolume(const RowOf& row) {
    const auto form = formOf(row);
    const double radius = row.number("scale_x", 1) * unit;
    if (form == AreaForm::StandingBox || form == AreaForm::CentredBox)
        return box(row, "Area", form == AreaForm::CentredBox).shape;
    if (form == AreaForm::Cylinder)
        return upright(row, "Area", ShapeKind::Cylinder).shape;
    Volume ball(row, "Area", form == AreaForm::Sphere ? ShapeKind::Sphere : ShapeKind::Outline,
                ShapeRole::Area, around(Vec3(radius)));
    if (form == AreaForm::Sphere)
        return ball.sides({0, 1, 2}, "scale_x", unit).shape;
    // A bowl is a sphere's lower half: the upper one is folded onto its rim.
    for (auto& end : ball.circle(radius).loop(0, {}, radius).loop(2, {}, radius).shape.lines)
        end.y = std::min(end.y, 0.0);
    return ball.sides({0, 2}, "scale_x", unit).shape;
}

} // namespace

bool areaHolds(const RowOf& row, const Vec3& point) {
    const auto form = formOf(row);
    const auto bounds = areaVolume(row).bounds;
    for (int axis = 0; axis < 3; ++axis)
        if (point[axis] < bounds.low[axis] || point[axis] >= bounds.high[axis])
            return false;
    if (form == AreaForm::Cylinder)
        return std::hypot(point.x, point.z) < bounds.high.x;
    const bool isRound = form == AreaForm::Sphere || form == AreaForm::Bowl;
    return !isRound || (glm::length(point) < bounds.high.x && (form == AreaForm::Sphere || point.y < 0));
}

std::vector<Shape> volumesOf(const RowOf& row) {
    const auto& table = row.table->name;
    if (table == gravityTable)
        return gravityVolumes(row);
    if (table == "AreaObjInfo" || table == "CameraCubeInfo")
        return {areaVolume(row)};
    return {};
}

} // namespace diorama::galaxy
