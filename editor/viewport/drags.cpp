#include "editor/viewport/drags.h"

#include "core/geometry/floor.h"
#include "core/level/edit_builders.h"
#include "editor/model/object_edits.h"
#include "editor/model/qt_text.h"

#include <QStringList>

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
    Gesture(OpenLevel& open, const QString& name) : open_(open) { open.beginGesture(name); }
    void finish() override { open_.commitGesture(); }
    void cancel() override { open_.cancelGesture(); }

protected:
    OpenLevel& open() const { return open_; }

private:
    OpenLevel& open_;
};

class Move : public Gesture {
public:
    Move(OpenLevel& open, const Vec3& start) : Gesture(open, "Move " + selectionName(open)), start_(start) {}

    void update(const DragState& state) override {
        Vec3 offset{};
        for (int axis = 0; axis < 2; ++axis)
            if (state.onlyAxis.value_or(axis) == axis)
                offset[axis] = snappedOffset(start_[axis], state.offset[axis], state.grid);
        if (offset != offset_ &&
            open().updateGesture(moveEdit(open().gestureLevel(), open().selection(), offset)))
            offset_ = offset;
    }
    void paint(ScenePainter& painter, const DragState& state) const override {
        painter.label(change("x", start_.x + offset_.x, offset_.x) + "   " +
                          change("y", start_.y + offset_.y, offset_.y),
                      state.now + abovePointer);
    }
    QString hint() const override {
        return "Ctrl inverts snapping · X or Y holds to that axis · Esc cancels";
    }

private:
    Vec3 start_;
    Vec3 offset_{};
};

class Resize : public Gesture {
public:
    Resize(OpenLevel& open, Grip grip)
        : Gesture(
              open,
              QString("Resize %1 %2").arg(open.titleOf(grip.owner.type), toQt(grip.shape.name).toLower())),
          grip_(std::move(grip)) {}

    void update(const DragState& state) override {
        const int axis = grip_.handle().axis;
        // A hitbox is a matter of single units, whatever the grid.
        const double grid = grip_.shape.role == ShapeRole::Hitbox ? 0 : state.grid;
        const double distance = allowedDistance(
            grip_.shape, grip_.handle(), snappedOffset(grip_.position()[axis], state.offset[axis], grid));
        if (distance != distance_ &&
            open().updateGesture(grip_.owner, movedDimensions(grip_.shape, grip_.handle(), distance)))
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
    Grip grip_;
    double distance_ = 0;
};

class BoxSelection : public Drag {
public:
    BoxSelection(OpenLevel& open, const Camera& camera, Qt::KeyboardModifiers modifiers)
        : open_(open), camera_(camera), modifiers_(modifiers), before_(open.selection()) {}

    void update(const DragState& state) override {
        const auto box = QRectF(state.start, state.now).normalized().adjusted(0, 0, 1, 1);
        std::set<PlacementId> inside;
        for (const auto& item : sceneItems(open_))
            if (item.placement && !item.isLocked && box.intersects(camera_.toView(item.worldBody())))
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
    const Camera& camera_;
    Qt::KeyboardModifiers modifiers_;
    Selection before_;
};

} // namespace

std::unique_ptr<Drag> startMove(OpenLevel& open, PlacementId leader) {
    const auto* placement = open.level().find(leader);
    return placement ? std::make_unique<Move>(open, placement->position) : nullptr;
}

std::unique_ptr<Drag> startResize(OpenLevel& open, Grip grip) {
    return std::make_unique<Resize>(open, std::move(grip));
}

std::unique_ptr<Drag> startBoxSelection(OpenLevel& open, const Camera& camera,
                                        Qt::KeyboardModifiers modifiers) {
    return std::make_unique<BoxSelection>(open, camera, modifiers);
}

Vec3 landingPlace(const OpenLevel& open, const std::string& type, const Vec3& pointer, double grid) {
    const auto body = bodyOf(open.lookOf(type), open.description());
    const auto corner = pointer - body.centre();
    Vec3 place(snapped(corner.x, grid), snapped(corner.y, grid), 0);
    if (const auto& terrain = open.level().terrain; terrain && grid != 0) {
        const double reach = terrain->collision.grid.cellSize;
        const auto floor =
            floorBelow(terrain->collision, place.x + body.low.x, place.x + body.high.x, pointer.y - reach);
        if (floor && *floor - (corner.y + body.high.y) <= reach)
            place.y = *floor - body.high.y;
    }
    return place;
}

} // namespace diorama::editor
