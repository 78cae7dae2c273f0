// The arrows, rings and stalks of the move, rotate and scale tools, and the axes in the view's corner.
#pragma once

#include "editor/viewport/scene.h"
#include "editor/viewport/view_options.h"

#include <QPolygonF>

class QPainter;

namespace diorama::editor {

struct GizmoPart {
    enum class Kind : std::uint8_t { Arrow, Plane, Ring, Stretch, Grow, View };

    Kind kind = Kind::Arrow;
    /// For a plane, the one that it does not move along.
    int axis = 0;
    /// Through the selection, along that axis.
    Ray line;
    /// In the view.
    QPolygonF outline;

    bool isSame(const GizmoPart& other) const { return kind == other.kind && axis == other.axis; }
};

/// Only those that the engine can store, and that are not seen end on.
std::vector<GizmoPart> gizmoParts(const OpenLevel& open, std::span<const Item> items, const Camera& camera,
                                  const ViewOptions& options);
std::vector<GizmoPart> cornerAxes(const Camera& camera);
bool isOnCornerAxes(const Camera& camera, const QPointF& point);
std::optional<GizmoPart> partAt(std::span<const GizmoPart> parts, const QPointF& point);
void paintGizmo(QPainter& painter, std::span<const GizmoPart> parts, const std::optional<GizmoPart>& hovered);

} // namespace diorama::editor
