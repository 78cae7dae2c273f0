// What can be going on between a press and its release.
#pragma once

#include "editor/viewport/gizmo.h"
#include "editor/viewport/scene_painter.h"

namespace diorama::editor {

struct DragState {
    QPointF start;
    QPointF now;
    /// As it was at the press, so that one which follows the game adds nothing to the drag.
    Camera camera;
    /// 0 for no snapping.
    double grid = 0;
    std::optional<int> onlyAxis;

    double travelAlong(const Ray& line) const;
    Vec3 travelAcross(const Vec3& point, const Vec3& normal) const;
};

class Drag {
public:
    virtual ~Drag() = default;

    virtual void update(const DragState& state) = 0;
    virtual void finish() = 0;
    virtual void cancel() = 0;
    virtual void paint(ScenePainter& painter, const DragState& state) const = 0;
    /// What it would add.
    virtual std::vector<Item> ghosts() const { return {}; }
    /// For the status bar.
    virtual QString hint() const = 0;
};

/// Moves, turns or scales the selection, as the part says; with none, slides it over the ground.
/// `leader` is the one that lands on the grid.
std::unique_ptr<Drag> startTransform(OpenLevel& open, PlacementId leader,
                                     const std::optional<GizmoPart>& part);
std::unique_ptr<Drag> startResize(OpenLevel& open, ShapeGrip grip);
std::unique_ptr<Drag> startPointMove(OpenLevel& open, const PointGrip& grip);
/// Shift adds to the selection, and Ctrl toggles.
std::unique_ptr<Drag> startBoxSelection(OpenLevel& open, Qt::KeyboardModifiers modifiers);

/// What the pointer is over: the ground, or else the plane of height 0, or else the middle of the air.
Vec3 pointedAt(const OpenLevel& open, const Camera& camera, const QPointF& point);
/// Where a new object goes for that point: around it, on the grid, and on a floor that is near.
Vec3 landingPlace(const OpenLevel& open, const std::string& type, const Vec3& pointer, double grid);

} // namespace diorama::editor
