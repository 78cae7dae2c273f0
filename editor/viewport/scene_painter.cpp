#include "editor/viewport/scene_painter.h"

#include "editor/look/icons.h"
#include "editor/model/qt_text.h"

namespace diorama::editor {
namespace {

QColor faded(QColor colour, int alpha) {
    colour.setAlpha(alpha);
    return colour;
}

QRectF grown(const QRectF& rect, double margin) {
    return rect.adjusted(-margin, -margin, margin, margin);
}

QRectF onPixels(const QRectF& rect) {
    return QRectF(QPointF(rect.topLeft().toPoint()), QPointF(rect.bottomRight().toPoint())).normalized();
}

} // namespace

bool ScenePainter::sees(const Bounds& bounds) const {
    constexpr double roomForSprites = 64;
    return grown(camera_.toView(bounds).normalized(), camera_.isFlat() ? roomForSprites * camera_.zoom : 1)
        .intersects({{}, camera_.size});
}

void ScenePainter::outline(const QRectF& rect, const QColor& colour, double width) {
    const double inner = std::max(rect.height() - 2 * width, 0.0);
    for (const double y : {rect.top(), rect.bottom() - width})
        painter_.fillRect(QRectF(rect.left(), y, rect.width(), width), colour);
    for (const double x : {rect.left(), rect.right() - width})
        painter_.fillRect(QRectF(x, rect.top() + width, width, inner), colour);
}

void ScenePainter::dashedOutline(const QRectF& rect, const QColor& colour, double dash) {
    QPen pen(colour, 1);
    pen.setDashPattern({dash, 4});
    painter_.setPen(pen);
    painter_.setBrush(Qt::NoBrush);
    painter_.drawRect(rect.translated(0.5, 0.5));
}

void ScenePainter::sprites(std::span<const Sprite> sprites, const Vec3& origin, double opacity) {
    painter_.setTransform(camera_.transform());
    painter_.setOpacity(opacity);
    for (const auto& sprite : sprites)
        drawSprite(painter_, sprite, {origin.x, origin.y});
    painter_.setOpacity(1);
    painter_.resetTransform();
}

void ScenePainter::body(const Item& item, double opacity) {
    if (!item.sprites.empty())
        return sprites(item.sprites, item.position, opacity);
    const auto rect = onPixels(camera_.toView(item.worldBody()));
    painter_.fillRect(rect, faded(ink::ofType(item.type), static_cast<int>(220 * opacity)));
    if (rect.height() < 14 || rect.width() < 14)
        return;
    outline(rect, faded(Qt::black, static_cast<int>(160 * opacity)), 1);
    painter_.setPen(faded(Qt::black, static_cast<int>(255 * opacity)));
    painter_.drawText(rect, Qt::AlignCenter, toQt(item.type).left(2));
}

void ScenePainter::shape(const Shape& shape, const Bounds& bounds, bool isStressed) {
    const auto rect = onPixels(camera_.toView(bounds));
    const auto colour = faded(ink::of(shape.role), isStressed ? 255 : 230);
    const double width = isStressed ? 2 : 1;
    if (shape.role == ShapeRole::Screen || shape.role == ShapeRole::Activation) {
        cameraBox(shape, rect);
    } else if (shape.kind == ShapeKind::Interval) {
        const QRectF line(rect.left(), rect.top() - 1, rect.width(), 2);
        painter_.fillRect(grown(line, 1), faded(Qt::black, isStressed ? 160 : 70));
        painter_.fillRect(line, colour);
        for (const double x : {rect.left(), rect.right()})
            painter_.fillRect(QRectF(x - 1, rect.top() - 6, 2, 12), colour);
    } else if (!rect.isEmpty()) {
        painter_.fillRect(rect, faded(colour, isStressed ? 45 : 16));
        outline(grown(rect, 1), faded(Qt::black, isStressed ? 170 : 110), 1);
        outline(rect, colour, width);
    }
}

void ScenePainter::cameraBox(const Shape& shape, const QRectF& rect) {
    const auto colour = ink::of(shape.role);
    outline(grown(rect, 1), faded(Qt::black, 120), 3);
    if (shape.role == ShapeRole::Screen)
        outline(rect, colour, 1);
    else
        dashedOutline(rect.adjusted(0, 0, -1, -1), colour, 6);
    const auto shown = rect & QRectF({}, camera_.size);
    const auto text = toQt(shape.name);
    const double half = painter_.fontMetrics().horizontalAdvance(text) / 2.0;
    if (rect.top() >= 0 && shown.width() > 2 * half + 16)
        label(text, {shown.right() - half - 10, rect.top() + painter_.fontMetrics().height() + 8}, colour);
}

void ScenePainter::corners(const Bounds& bounds, bool isStressed) {
    const auto rect = grown(onPixels(camera_.toView(bounds)), 5);
    const double arm = std::min({8.0, rect.width() / 3, rect.height() / 3});
    const double width = isStressed ? 2 : 1;
    for (const auto& [colour, margin] : {std::pair(faded(Qt::black, 140), 1), std::pair(ink::selection, 0)})
        for (const bool right : {false, true})
            for (const bool bottom : {false, true})
                for (const auto size : {QSizeF(arm, width), QSizeF(width, arm)}) {
                    const QPointF corner(right ? rect.right() - size.width() : rect.left(),
                                         bottom ? rect.bottom() - size.height() : rect.top());
                    painter_.fillRect(grown({corner, size}, margin), colour);
                }
}

void ScenePainter::grip(const ShapeGrip& grip, bool isHovered) {
    const auto rect = grown({grip.pointIn(camera_), QSizeF(0, 0)}, isHovered ? 4 : 3);
    painter_.fillRect(grown(rect, 1), Qt::black);
    // A locked one is hollow.
    if (lockedDimension(grip.shape, grip.handle()))
        outline(rect, QColor(200, 200, 200), 1);
    else
        painter_.fillRect(rect, isHovered ? ink::selection : ink::of(grip.shape.role));
}

void ScenePainter::point(const PointGrip& grip, bool isHovered) {
    if (grip.point.tethered)
        polyline(std::array{grip.ownerPosition, grip.point.position}, faded(ink::selection, 150));
    const QPointF middle = camera_.toView(grip.point.position).toPoint();
    const double reach = isHovered ? 7 : 6;
    painter_.setPen(QPen(Qt::black, 1));
    painter_.setBrush(isHovered ? ink::selection : ink::path);
    painter_.drawConvexPolygon(QPolygonF({middle + QPointF(reach, 0), middle + QPointF(0, reach),
                                          middle - QPointF(reach, 0), middle - QPointF(0, reach)}));
}

void ScenePainter::polyline(std::span<const Vec3> points, const QColor& colour) {
    QList<QLineF> lines;
    for (std::size_t at = 1; at < points.size(); ++at)
        if (camera_.zoomAt(points[at - 1]) != 0 && camera_.zoomAt(points[at]) != 0)
            lines << QLineF(camera_.toView(points[at - 1]), camera_.toView(points[at]));
    painter_.setPen(QPen(colour, 2));
    painter_.drawLines(lines);
}

void ScenePainter::arrow(const Vec3& from, const Vec3& to, const QColor& colour) {
    if (camera_.zoomAt(from) == 0 || camera_.zoomAt(to) == 0)
        return;
    const QLineF back(camera_.toView(to), camera_.toView(from));
    painter_.setPen(QPen(colour, 2));
    painter_.drawLine(back);
    for (const double side : {-25, 25})
        painter_.drawLine(
            QLineF::fromPolar(std::min(back.length() / 3, 14.0), back.angle() + side).translated(back.p1()));
}

void ScenePainter::speech(const QString& text, const QPointF& anchor) {
    constexpr int flags = Qt::AlignCenter | Qt::TextWordWrap;
    constexpr int widest = 280;
    auto rect = grown(painter_.fontMetrics().boundingRect({0, 0, widest, 0}, flags, text), 8);
    rect.moveTo(std::round(std::max(
                    std::min(anchor.x() - rect.width() / 2, camera_.size.width() - rect.width() - 4), 4.0)),
                std::round(std::max(anchor.y() - rect.height() - 8, 4.0)));
    labels_.push_back(rect);
    painter_.fillRect(grown(rect, 1), ink::shade);
    painter_.fillRect(rect, ink::selection);
    painter_.setPen(Qt::NoPen);
    painter_.setBrush(ink::selection);
    const QPointF root(std::clamp(anchor.x(), rect.left() + 8, rect.right() - 8), rect.bottom());
    painter_.drawConvexPolygon(QPolygonF({root - QPointF(6, 0), root + QPointF(6, 0), root + QPointF(0, 8)}));
    painter_.setPen(Qt::black);
    painter_.drawText(grown(rect, -7), flags | Qt::TextDontClip, text);
}

void ScenePainter::plumbLine(const Vec3& from, const Vec3& to) {
    const QLineF line(camera_.toView(from), camera_.toView(to));
    if (line.length() < 6 || camera_.zoomAt(from) == 0 || camera_.zoomAt(to) == 0)
        return;
    painter_.setPen(QPen(ink::selection, 1, Qt::DotLine));
    painter_.drawLine(line);
    painter_.fillRect(grown({line.p2(), QSizeF(0, 0)}, 2), ink::selection);
}

void ScenePainter::box(const QRectF& rect) {
    painter_.fillRect(rect, faded(darkTheme().accent, 50));
    outline(rect, darkTheme().accent, 1);
}

void ScenePainter::border(const QColor& colour) {
    outline({{}, camera_.size}, colour, 3);
}

void ScenePainter::screenFrame() {
    QRectF frame({}, QSizeF(4, 3).scaled(camera_.size, Qt::KeepAspectRatio));
    frame.moveCenter(QRectF({}, camera_.size).center());
    cameraBox({.name = "A 4:3 screen, approximately", .role = ShapeRole::Screen}, onPixels(frame));
}

void ScenePainter::label(const QString& text, const QPointF& anchor, const QColor& colour) {
    constexpr int flags = Qt::AlignLeft | Qt::TextWordWrap;
    const int widest = static_cast<int>(camera_.size.width()) - 24;
    auto rect =
        QRectF(painter_.fontMetrics().boundingRect({0, 0, widest, 0}, flags, text)).adjusted(0, 0, 12, 4);
    rect.moveTo(std::round(std::max(
                    std::min(anchor.x() - rect.width() / 2, camera_.size.width() - rect.width() - 4), 4.0)),
                std::round(std::max(anchor.y() - rect.height(), 4.0)));
    if (std::ranges::any_of(labels_, [&](const QRectF& earlier) { return earlier.intersects(rect); }))
        return;
    labels_.push_back(rect);
    painter_.fillRect(rect, ink::shade);
    painter_.setPen(colour);
    painter_.drawText(rect.adjusted(6, 2, 0, 0), flags | Qt::TextDontClip, text);
}

} // namespace diorama::editor
