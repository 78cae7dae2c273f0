// What can be going on between a press and its release.
#pragma once

#include "editor/viewport/scene_painter.h"
#include "editor/viewport/view_options.h"

namespace diorama::editor {

struct DragState {
    QPointF start;
    QPointF now;
    /// From the pointer's travel alone, so a camera that follows the game adds nothing.
    Vec3 offset{};
    /// 0 for no snapping.
    double grid = 0;
    std::optional<int> onlyAxis;
};

class Drag {
public:
    virtual ~Drag() = default;

    virtual void update(const DragState& state) = 0;
    virtual void finish() = 0;
    virtual void cancel() = 0;
    virtual void paint(ScenePainter& painter, const DragState& state) const = 0;
    /// For the status bar.
    virtual QString hint() const = 0;
};

/// Moves the selection, so that `leader` lands on the grid.
std::unique_ptr<Drag> startMove(OpenLevel& open, PlacementId leader);
std::unique_ptr<Drag> startResize(OpenLevel& open, Grip grip);
/// Shift adds to the selection, and Ctrl toggles.
std::unique_ptr<Drag> startBoxSelection(OpenLevel& open, const Camera& camera,
                                        Qt::KeyboardModifiers modifiers);

/// Where a new object goes for this pointer: around it, on the grid, and on a floor that is near.
Vec3 landingPlace(const OpenLevel& open, const std::string& type, const Vec3& pointer, double grid);

} // namespace diorama::editor
