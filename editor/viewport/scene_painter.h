#pragma once

#include "editor/viewport/gizmo.h"

#include <QPainter>

namespace diorama::editor {

/// Draws objects and the marks around them. Lines and handles keep their size at any zoom.
class ScenePainter {
public:
    ScenePainter(QPainter& painter, const Camera& camera) : painter_(painter), camera_(camera) {}

    const Camera& camera() const { return camera_; }
    bool sees(const Bounds& bounds) const;

    void sprites(std::span<const Sprite> sprites, const Vec3& origin, double opacity = 1);
    /// Its sprites, or a marker if it has none.
    void body(const Item& item, double opacity);
    void shape(const Shape& shape, const Bounds& bounds, bool isStressed);
    void corners(const Bounds& bounds, bool isStressed);
    void grip(const ShapeGrip& grip, bool isHovered);
    void point(const PointGrip& grip, bool isHovered);
    void polyline(std::span<const Vec3> points, const QColor& colour);
    void arrow(const Vec3& from, const Vec3& to, const QColor& colour);
    /// What a character says, above `anchor`.
    void speech(const QString& text, const QPointF& anchor);
    void gizmo(std::span<const GizmoPart> parts, const std::optional<GizmoPart>& hovered) {
        paintGizmo(painter_, parts, hovered);
    }
    /// From an object down to the floor, which tells where it is in depth.
    void plumbLine(const Vec3& from, const Vec3& to);
    void box(const QRectF& rect);
    void border(const QColor& colour);
    /// The part of the view that has the shape of a television.
    void screenFrame();
    /// Centred above `anchor`, and inside the view. It is left out if it would cover an earlier one.
    void label(const QString& text, const QPointF& anchor, const QColor& colour = Qt::white);

private:
    void outline(const QRectF& rect, const QColor& colour, double width);
    void dashedOutline(const QRectF& rect, const QColor& colour, double dash);
    void cameraBox(const Shape& shape, const QRectF& rect);

    QPainter& painter_;
    const Camera& camera_;
    std::vector<QRectF> labels_;
};

} // namespace diorama::editor
