#include "editor/viewport/drags.h"

#include "core/geometry/floor.h"
#include "core/level/edit_builders.h"
#include "core/level/turn_edits.h"
#include "editor/model/drafter.h"
#include "editor/model/ground.h"
#include "editor/model/object_edits.h"
#include "editor/model/qt_text.h"
#include "editor/viewport/frustum.h"

#include <QStringList>

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

namespace diorama::editor {
namespace {

constexpr QPointF abovePointer(0, -24);

double snapped(double value, double grid) {
    return grid == 0 ? std::round(value) : std::round(value / grid) * grid;
}

/// An axis that was hardly dragged keeps its exact value, on the grid or not.
double snappedOffset(double start, double offset, double grid) {
    if (grid == 0)
        return std::round(offset);
    return std::abs(offset) < grid / 2 ? 0 : snapped(start + offset, grid) - start;
}

QString change(const std::string& name, double value, double by) {
    return QString("%1 %2 (%3%4)").arg(toQt(name)).arg(value).arg(by < 0 ? "" : "+").arg(by);
}

/// One undo step, however many updates it takes.
class Gesture : public Drag {
public:
    Gesture(OpenLevel& open, const QString& name) : open_(open), drafter_(open, name) {}
    void finish() override { open_.commitGesture(); }
    void cancel() override { open_.cancelGesture(); }

protected:
    OpenLevel& open() const { return open_; }
    Drafter& drafter() { return drafter_; }

private:
    OpenLevel& open_;
    Drafter drafter_;
};

class Move : public Gesture {
public:
    Move(OpenLevel& open, const Placement& leader, std::optional<GizmoPart> part)
        : Gesture(open, "Move " + selectionName(open)), start_(leader.position), part_(std::move(part)),
          floor_(groundBelow(open, start_, Footing::ButSelection)) {
        const auto& description = open.description();
        const auto turn = rotationOf(leader.rotation, description.rotationOrder);
        const auto footing = groundUnder(open, start_, turn, Footing::ButSelection);
        standsAslant_ = turn[description.verticalAxis][description.verticalAxis] < 0.9 && footing &&
                        glm::distance(*footing, start_) < description.personHeight;
        floor_ = standsAslant_ ? footing : floor_;
    }
    /// A point floats, so it keeps its height.
    Move(OpenLevel& open, const PointGrip& grip)
        : Gesture(open, "Move " + toQt(grip.point.name)), start_(grip.point.position), point_(grip) {}

    void update(const DragState& state) override {
        const auto offset = offsetFor(state);
        if (offset != offset_ && drafter().update([&](const Level& level) { return editFor(level, offset); }))
            offset_ = offset;
    }
    void paint(ScenePainter& painter, const DragState& state) const override {
        QStringList changes;
        for (int axis = 0; axis < open().description().dimensions; ++axis)
            changes << change(std::string(1, static_cast<char>('x' + axis)), start_[axis] + offset_[axis],
                              offset_[axis]);
        painter.label(changes.join("   "), state.now + abovePointer);
    }
    QString hint() const override {
        return QString("Ctrl inverts snapping · %1 holds to that axis · Esc cancels")
            .arg(open().description().dimensions == 2 ? "X or Y" : "X, Y or Z");
    }

private:
    Edit editFor(const Level& level, const Vec3& offset) const {
        if (!point_)
            return moveEdit(level, open().selection(), offset);
        const auto* owner = level.find(point_->owner);
        return owner ? gripEdit(level, *owner, point_->point, start_ + offset) : Edit();
    }

    Vec3 onGrid(Vec3 offset, double grid) const {
        for (int axis = 0; axis < 3; ++axis)
            offset[axis] = snappedOffset(start_[axis], offset[axis], grid);
        return offset;
    }

    Vec3 offsetFor(const DragState& state) const {
        const auto& camera = state.camera;
        if (state.onlyAxis || (part_ && part_->kind == GizmoPart::Kind::Arrow)) {
            const auto line = state.onlyAxis ? Ray{start_, unitAxis(*state.onlyAxis)} : part_->line;
            const double travel = state.travelAlong(line);
            const bool isAlongGrid = std::abs(line.direction.x + line.direction.y + line.direction.z) == 1;
            return isAlongGrid ? onGrid(line.direction * travel, state.grid)
                               : onGrid(line.direction * snapped(travel, state.grid), 0);
        }
        if (part_)
            return onGrid(state.travelAcross(part_->line.origin, part_->line.direction), state.grid);
        const auto up = unitAxis(camera.verticalAxis);
        if (camera.projection != Projection::Perspective && std::abs(glm::dot(camera.forward(), up)) < 0.2)
            return onGrid(state.travelAcross(start_, camera.forward()), state.grid);
        if (const auto offset = slide(state))
            return *offset;
        return onGrid(state.travelAcross(start_, up), state.grid);
    }

    /// It is the spot beneath the object that follows the pointer, so a floating one keeps its height.
    std::optional<Vec3> slide(const DragState& state) const {
        if (!floor_)
            return std::nullopt;
        const auto ray = state.camera.rayAt(state.camera.toView(*floor_) + state.now - state.start);
        const auto hit = distanceToGround(open(), ray, Footing::ButSelection);
        if (!hit)
            return std::nullopt;
        // No grid fits the side of a planet.
        if (standsAslant_)
            return onGrid(ray.at(*hit) - *floor_, 0);
        const int vertical = state.camera.verticalAxis;
        auto offset = onGrid(ray.at(*hit) - *floor_, state.grid);
        offset[vertical] = ray.at(*hit)[vertical] - (*floor_)[vertical];
        const auto landed =
            groundBelow(open(), *floor_ + offset, Footing::ButSelection).value_or(*floor_ + offset);
        offset[vertical] = std::round(landed[vertical] - (*floor_)[vertical]);
        return offset;
    }

    Vec3 start_;
    std::optional<GizmoPart> part_;
    std::optional<PointGrip> point_;
    std::optional<Vec3> floor_;
    bool standsAslant_ = false;
    Vec3 offset_{};
};

class Turn : public Gesture {
public:
    Turn(OpenLevel& open, GizmoPart ring)
        : Gesture(open, "Rotate " + selectionName(open)), ring_(std::move(ring)) {}

    void update(const DragState& state) override {
        constexpr double snapDegrees = 15;
        const double degrees = snapped(degreesFor(state), state.grid == 0 ? 0 : snapDegrees);
        const auto editOf = [&](const Level& level) {
            return turnEdit(open().description(), level, open().selection(), ring_.axis, degrees);
        };
        if (degrees != degrees_ && drafter().update(editOf))
            degrees_ = degrees;
    }
    void paint(ScenePainter& painter, const DragState& state) const override {
        const auto* first = open().find(open().selection().front());
        painter.label(
            change(open().description().rotationFields[ring_.axis], first->rotation[ring_.axis], degrees_) +
                "°",
            state.now + abovePointer);
    }
    QString hint() const override { return "Ctrl inverts snapping · Esc cancels"; }

private:
    double degreesFor(const DragState& state) const {
        const auto& camera = state.camera;
        const auto& axis = ring_.line.direction;
        const double facing = glm::dot(axis, camera.forward());
        const auto spoke = [&](const QPointF& point) {
            const auto offset = point - camera.toView(ring_.line.origin);
            return camera.right() * offset.x() - camera.up() * offset.y();
        };
        // A ring seen edge on turns like a wheel pushed along its near side, a degree for each pixel.
        if (std::abs(facing) < 0.15)
            return glm::dot(spoke(state.now) - spoke(state.start), glm::cross(camera.forward(), axis));
        const auto onRing = [&](const Vec3& seen) {
            return seen - camera.forward() * glm::dot(seen, axis) / facing;
        };
        const auto from = onRing(spoke(state.start));
        const auto to = onRing(spoke(state.now));
        return glm::degrees(std::atan2(glm::dot(glm::cross(from, to), axis), glm::dot(from, to)));
    }

    GizmoPart ring_;
    double degrees_ = 0;
};

class Stretch : public Gesture {
public:
    Stretch(OpenLevel& open, GizmoPart part)
        : Gesture(open, "Scale " + selectionName(open)), part_(std::move(part)) {}

    void update(const DragState& state) override {
        constexpr double pixelsToDouble = 72;
        const double pixels = state.travelAlong(part_.line) * state.camera.zoomAt(part_.line.origin);
        const double step = state.grid == 0 ? 0.01 : 0.25;
        const double factor = std::max(snapped(1 + pixels / pixelsToDouble, step), step);
        const auto factors =
            1.0 + (part_.kind == GizmoPart::Kind::Grow ? Vec3(1) : unitAxis(part_.axis)) * (factor - 1);
        const auto editOf = [&](const Level& level) {
            return scaleEdit(open().description(), level, open().selection(), factors);
        };
        if (factor != factor_ && drafter().update(editOf))
            factor_ = factor;
    }
    void paint(ScenePainter& painter, const DragState& state) const override {
        painter.label(QString("× %1").arg(factor_), state.now + abovePointer);
    }
    QString hint() const override { return "Ctrl inverts snapping · Esc cancels"; }

private:
    GizmoPart part_;
    double factor_ = 1;
};

class Resize : public Gesture {
public:
    Resize(OpenLevel& open, ShapeGrip grip)
        : Gesture(
              open,
              QString("Resize %1 %2").arg(open.titleOf(grip.owner.type), toQt(grip.shape.name).toLower())),
          grip_(std::move(grip)) {}

    void update(const DragState& state) override {
        const int axis = grip_.handle().axis;
        // A hitbox is a matter of single units, whatever the grid.
        const bool isFine = grip_.shape.role == ShapeRole::Hitbox || grip_.shape.role == ShapeRole::Hurtbox;
        const double grid = isFine ? 0 : state.grid;
        // In three dimensions it is the size that should come out round, wherever the object stands.
        const auto& own = grip_.shape.bounds;
        const double start =
            state.camera.isFlat() ? grip_.position()[axis] : (grip_.handle().high ? own.high : own.low)[axis];
        const double distance = allowedDistance(
            grip_.shape, grip_.handle(),
            snappedOffset(start, state.travelAlong({grip_.position(), grip_.direction()}), grid));
        if (distance != distance_ && drafter().resize(grip_.owner, grip_.shape, grip_.handle(), distance))
            distance_ = distance;
    }
    void paint(ScenePainter& painter, const DragState& state) const override {
        QStringList changes;
        for (const auto& [index, perUnit] : grip_.handle().changes) {
            const auto& dimension = grip_.shape.dimensions[index];
            changes << change(dimension.name, dimension.value + distance_ * perUnit, distance_ * perUnit);
        }
        painter.label(changes.join("   "), state.now + abovePointer);
    }
    QString hint() const override { return "Esc cancels"; }

private:
    ShapeGrip grip_;
    double distance_ = 0;
};

class BoxSelection : public Drag {
public:
    BoxSelection(OpenLevel& open, Qt::KeyboardModifiers modifiers)
        : open_(open), modifiers_(modifiers), before_(open.selection()) {}

    void update(const DragState& state) override {
        const auto box = QRectF(state.start, state.now).normalized().adjusted(0, 0, 1, 1);
        std::set<PlacementId> inside;
        for (const auto& item : sceneItems(open_, showsIn(state.camera, box)))
            if (item.placement && !item.isLocked &&
                (state.camera.isFlat() ? box.intersects(state.camera.toView(item.worldBody()))
                                       : box.contains(state.camera.toView(item.worldBody().centre()))))
                inside.insert(*item.placement);
        Selection selection;
        if (modifiers_ & (Qt::ShiftModifier | Qt::ControlModifier))
            for (const auto id : before_)
                if (inside.erase(id) == 0 || !(modifiers_ & Qt::ControlModifier))
                    selection.push_back(id);
        selection.insert(selection.end(), inside.begin(), inside.end());
        open_.select(std::move(selection));
    }
    void finish() override {}
    void cancel() override { open_.select(before_); }
    void paint(ScenePainter& painter, const DragState& state) const override {
        painter.box(QRectF(state.start, state.now).normalized());
    }
    QString hint() const override { return "Release to select · Esc cancels"; }

private:
    OpenLevel& open_;
    Qt::KeyboardModifiers modifiers_;
    Selection before_;
};

} // namespace

double DragState::travelAlong(const Ray& line) const {
    const auto from = camera.rayAt(start).closestAlong(line);
    const auto to = camera.rayAt(now).closestAlong(line);
    return from && to ? *to - *from : 0;
}

Vec3 DragState::travelAcross(const Vec3& point, const Vec3& normal) const {
    const auto from = camera.rayAt(start).toPlane(point, normal);
    const auto to = camera.rayAt(now).toPlane(point, normal);
    return from && to ? camera.rayAt(now).at(*to) - camera.rayAt(start).at(*from) : Vec3();
}

std::unique_ptr<Drag> startTransform(OpenLevel& open, PlacementId leader,
                                     const std::optional<GizmoPart>& part) {
    using Kind = GizmoPart::Kind;
    const auto* placement = open.find(leader);
    if (!placement)
        return nullptr;
    if (part && part->kind == Kind::Ring)
        return std::make_unique<Turn>(open, *part);
    if (part && (part->kind == Kind::Stretch || part->kind == Kind::Grow))
        return std::make_unique<Stretch>(open, *part);
    return std::make_unique<Move>(open, *placement, part);
}

std::unique_ptr<Drag> startResize(OpenLevel& open, ShapeGrip grip) {
    return std::make_unique<Resize>(open, std::move(grip));
}

std::unique_ptr<Drag> startPointMove(OpenLevel& open, const PointGrip& grip) {
    return std::make_unique<Move>(open, grip);
}

std::unique_ptr<Drag> startBoxSelection(OpenLevel& open, Qt::KeyboardModifiers modifiers) {
    return std::make_unique<BoxSelection>(open, modifiers);
}

Vec3 pointedAt(const OpenLevel& open, const Camera& camera, const QPointF& point) {
    const auto ray = camera.rayAt(point);
    if (const auto hit = distanceToGround(open, ray))
        return ray.at(*hit);
    const auto plane = ray.toPlane({}, unitAxis(camera.verticalAxis));
    const bool isNear = plane && glm::distance(ray.at(*plane), camera.centre) < 4 * camera.distance();
    return isNear ? ray.at(*plane) : camera.toLevel(point);
}

Vec3 landingPlace(const OpenLevel& open, const std::string& type, const Vec3& pointer, double grid) {
    if (open.description().dimensions == 3) {
        const int vertical = open.description().verticalAxis;
        Vec3 place(snapped(pointer.x, grid), snapped(pointer.y, grid), snapped(pointer.z, grid));
        place[vertical] = pointer[vertical];
        const auto floor = groundBelow(open, place);
        const auto isNear = [&](const Vec3& point) {
            return glm::distance(point, pointer) < grid + open.description().personHeight;
        };
        // On the side of a planet there is no floor to put a point of the grid on.
        if (!(floor && isNear(*floor)) && isOnGroundObject(open, pointer))
            return glm::round(pointer);
        place[vertical] = std::round(floor.value_or(place)[vertical]);
        return place;
    }
    const auto body = bodyOf(open.lookOf(type), open.description());
    const auto corner = pointer - body.centre();
    Vec3 place(snapped(corner.x, grid), snapped(corner.y, grid), 0);
    if (const auto& terrain = open.terrain(); terrain && grid != 0) {
        const double reach = terrain->collision.grid.cellSize;
        const auto floor =
            floorBelow(terrain->collision, place.x + body.low.x, place.x + body.high.x, pointer.y - reach);
        if (floor && *floor - (corner.y + body.high.y) <= reach)
            place.y = *floor - body.high.y;
    }
    return place;
}

} // namespace diorama::editor
