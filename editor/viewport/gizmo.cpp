#include "editor/viewport/gizmo.h"

#include "editor/look/theme.h"

#include <QPainter>

#include <glm/geometric.hpp>

namespace diorama::editor {
namespace {

using Kind = GizmoPart::Kind;

constexpr double armPixels = 72;
constexpr double cornerArmPixels = 28;
constexpr double grabRadius = 7;
constexpr int ringSteps = 48;

QPointF cornerOf(const Camera& camera) {
    return {camera.size.width() - 48, 48};
}

/// Without perspective, so that a gizmo keeps its size and its shape.
QPointF onScreen(const Camera& camera, const Vec3& direction, double pixels = armPixels) {
    return QPointF(glm::dot(direction, camera.right()), -glm::dot(direction, camera.up())) * pixels;
}

double lengthOf(const QPointF& offset) {
    return std::hypot(offset.x(), offset.y());
}

double distanceTo(const QPolygonF& path, const QPointF& point) {
    double least = INFINITY;
    for (qsizetype at = 0; at + 1 < path.size(); ++at) {
        const auto step = path[at + 1] - path[at];
        const double along =
            QPointF::dotProduct(point - path[at], step) / std::max(QPointF::dotProduct(step, step), 1e-9);
        least = std::min(least, lengthOf(path[at] + step * std::clamp(along, 0.0, 1.0) - point));
    }
    return least;
}

QPolygonF ringAbout(const Camera& camera, const QPointF& middle, const Vec3& axis) {
    const auto spoke = glm::normalize(glm::cross(axis, unitAxis(std::abs(axis.x) < 0.9 ? 0 : 1)));
    QPolygonF ring;
    for (int step = 0; step <= ringSteps; ++step)
        ring << middle + onScreen(camera, turnAbout(axis, 360.0 * step / ringSteps) * spoke);
    return ring;
}

void paintTip(QPainter& painter, const GizmoPart& part, const QColor& colour) {
    const auto tip = part.outline.back();
    const auto along = (tip - part.outline.front()) / std::max(lengthOf(tip - part.outline.front()), 1.0);
    const QPointF across(-along.y(), along.x());
    painter.setPen(QPen(QColor(0, 0, 0, 170), 1));
    painter.setBrush(colour);
    if (part.kind == Kind::Arrow)
        painter.drawPolygon(
            QPolygonF({tip + along * 4, tip - along * 10 + across * 5, tip - along * 10 - across * 5}));
    else if (part.kind == Kind::Stretch)
        painter.drawRect(QRectF(tip - QPointF(5, 5), QSizeF(10, 10)));
    const auto letter = part.kind == Kind::Ring   ? part.outline[ringSteps / 8]
                        : part.kind == Kind::View ? tip
                                                  : tip + along * 15;
    painter.drawEllipse(letter, 8, 8);
    painter.setPen(Qt::black);
    painter.drawText(QRectF(letter - QPointF(8, 8), QSizeF(16, 16)), Qt::AlignCenter, QChar('X' + part.axis));
}

void paintPart(QPainter& painter, const GizmoPart& part, bool isHovered) {
    auto colour = part.kind == Kind::Grow ? ink::selection : ink::axes[part.axis];
    colour = colour.lighter(isHovered ? 130 : 100);
    for (const auto& pen : {QPen(QColor(0, 0, 0, 140), 4), QPen(colour, isHovered ? 3 : 2)}) {
        painter.setPen(pen);
        painter.drawPolyline(part.outline);
    }
    if (part.kind != Kind::Plane && part.kind != Kind::Grow)
        return paintTip(painter, part, colour);
    colour.setAlpha(isHovered ? 220 : 110);
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawPolygon(part.outline);
}

} // namespace

std::vector<GizmoPart> gizmoParts(const OpenLevel& open, std::span<const Item> items, const Camera& camera,
                                  const ViewOptions& options) {
    std::vector<const Item*> selected;
    for (const auto& item : items)
        if (item.isSelected && !item.live && !item.isLocked)
            selected.push_back(&item);
    Vec3 origin{};
    for (const auto* item : selected)
        origin += (camera.isFlat() ? item->worldBody().centre() : item->position) /
                  static_cast<double>(selected.size());
    if (selected.empty() || camera.zoomAt(origin) == 0)
        return {};

    const auto& description = open.description();
    const QPointF middle = camera.toView(origin).toPoint();
    const auto angles = selected.size() == 1 ? selected[0]->rotation : Vec3();
    const auto axes = options.isLocal || options.tool == Tool::Scale
                          ? rotationOf(angles, description.rotationOrder)
                          : Matrix3(1);
    std::vector<GizmoPart> parts;
    for (int axis = 0; axis < 3; ++axis) {
        const auto arm = onScreen(camera, axes[axis]);
        const bool stretches = options.tool == Tool::Scale && !description.scaleFields[axis].empty();
        if ((options.tool == Tool::Move || stretches) && lengthOf(arm) > armPixels / 4)
            parts.push_back({stretches ? Kind::Stretch : Kind::Arrow,
                             axis,
                             {origin, axes[axis]},
                             QPolygonF({middle + arm / 6, middle + arm})});
        if (options.tool == Tool::Move && !camera.isFlat() &&
            std::abs(glm::dot(axes[axis], camera.forward())) > 0.2) {
            auto& plane = parts.emplace_back(GizmoPart{Kind::Plane, axis, {origin, axes[axis]}});
            for (const auto& [u, v] :
                 {std::pair(0.3, 0.3), {0.55, 0.3}, {0.55, 0.55}, {0.3, 0.55}, {0.3, 0.3}})
                plane.outline << middle +
                                     onScreen(camera, axes[(axis + 1) % 3] * u + axes[(axis + 2) % 3] * v);
        }
        if (options.tool == Tool::Rotate && !description.rotationFields[axis].empty()) {
            const auto about = gimbalAxis(angles, description.rotationOrder, axis);
            parts.push_back({Kind::Ring, axis, {origin, about}, ringAbout(camera, middle, about)});
        }
    }
    if (options.tool == Tool::Scale && !parts.empty())
        parts.push_back(
            {Kind::Grow, 0, {origin, camera.right()}, QRectF(middle - QPointF(6, 6), QSizeF(12, 12))});
    return parts;
}

std::vector<GizmoPart> cornerAxes(const Camera& camera) {
    std::vector<GizmoPart> parts;
    for (int axis = 0; axis < 3 && !camera.isFlat(); ++axis)
        parts.push_back({Kind::View,
                         axis,
                         {{}, unitAxis(axis)},
                         QPolygonF({cornerOf(camera),
                                    cornerOf(camera) + onScreen(camera, unitAxis(axis), cornerArmPixels)})});
    std::ranges::sort(parts, {}, [&](const GizmoPart& part) { return -camera.forward()[part.axis]; });
    return parts;
}

bool isOnCornerAxes(const Camera& camera, const QPointF& point) {
    return !camera.isFlat() && lengthOf(point - cornerOf(camera)) <= cornerArmPixels + 10;
}

std::optional<GizmoPart> partAt(std::span<const GizmoPart> parts, const QPointF& point) {
    std::optional<GizmoPart> nearest;
    double least = grabRadius;
    for (const auto& part : parts) {
        const bool isFilled = part.kind == Kind::Plane || part.kind == Kind::Grow;
        const double distance = !isFilled ? distanceTo(part.outline, point)
                                : part.outline.containsPoint(point, Qt::OddEvenFill) ? 0
                                                                                     : INFINITY;
        if (distance <= least) {
            least = distance;
            nearest = part;
        }
    }
    return nearest;
}

void paintGizmo(QPainter& painter, std::span<const GizmoPart> parts,
                const std::optional<GizmoPart>& hovered) {
    QRect area;
    for (const auto& part : parts)
        area |= part.outline.boundingRect().toAlignedRect().adjusted(-28, -28, 28, 28);
    if (area.isEmpty())
        return;
    // A painter on OpenGL would leave the curves jagged.
    const double ratio = painter.device()->devicePixelRatioF();
    QImage image(area.size() * ratio, QImage::Format_ARGB32_Premultiplied);
    image.setDevicePixelRatio(ratio);
    image.fill(Qt::transparent);
    QPainter smooth(&image);
    smooth.setRenderHint(QPainter::Antialiasing);
    smooth.setFont(painter.font());
    smooth.translate(-area.topLeft());
    for (const auto& part : parts)
        paintPart(smooth, part, hovered && hovered->isSame(part));
    smooth.end();
    painter.drawImage(area.topLeft(), image);
}

} // namespace diorama::editor
