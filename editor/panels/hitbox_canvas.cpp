#include "editor/panels/hitbox_canvas.h"

#include "editor/look/icons.h"
#include "editor/look/model_picture.h"
#include "editor/model/object_edits.h"
#include "editor/model/qt_text.h"

#include <QMouseEvent>

#include <glm/common.hpp>
#include <glm/matrix.hpp>

#include <utility>

namespace diorama::editor {
namespace {

bool isBodily(const Shape& shape) {
    return shape.role == ShapeRole::Hitbox || shape.role == ShapeRole::Hurtbox;
}

Bounds joined(const Bounds& one, const Bounds& other) {
    return {glm::min(one.low, other.low), glm::max(one.high, other.high)};
}

} // namespace

HitboxCanvas::HitboxCanvas(OpenLevel& open) : open_(open) {
    setObjectName("hitbox canvas");
    setAccessibleName("Hitbox");
    setMouseTracking(true);
    setFocusPolicy(Qt::ClickFocus);
    setFixedHeight(224);
    if (const auto& description = open.description(); description.dimensions == 3)
        camera_ = {.projection = Projection::Orthographic,
                   // So that x runs to the right.
                   .yaw = description.verticalAxis == 2 ? -90.0 : 0.0,
                   .verticalAxis = description.verticalAxis};
}

void HitboxCanvas::setSubject(const std::string& type, const Look& look) {
    type_ = type;
    look_ = look;
    // A range would make a speck of the body.
    const bool hasBody = std::ranges::any_of(look_.shapes, isBodily);
    std::erase_if(look_.shapes,
                  [&](const Shape& shape) { return !isBodily(shape) && (hasBody || shape.handles.empty()); });
    if (!drag_)
        frameBoth();
    update();
}

Look HitboxCanvas::playerLook() const {
    const auto& description = open_.description();
    auto look = open_.survey().player;
    const auto& placed = open_.lookOf(description.playerType);
    if (look.sprites.empty() && look.models.empty() && look.billboards.empty())
        look = {look.shapes.empty() ? placed.shapes : look.shapes, placed.sprites, placed.models,
                placed.billboards};
    std::erase_if(look.shapes, std::not_fn(isBodily));
    if (look.shapes.empty()) {
        Bounds body{Vec3(-description.personHeight / 4), Vec3(description.personHeight / 4)};
        body.low[description.verticalAxis] = 0;
        body.high[description.verticalAxis] = description.personHeight;
        look.shapes.push_back({.name = "about", .bounds = body});
    }
    return look;
}

Bounds HitboxCanvas::extentOf(const Look& look) const {
    auto extent = itemOf(look, open_.description()).body;
    for (const auto& shape : look.shapes)
        extent = joined(extent, shape.bounds);
    for (const auto& sprite : look.sprites)
        extent = joined(extent,
                        {Vec3(sprite.corner, 0), Vec3(sprite.corner + Vec2(sprite.width, sprite.height), 0)});
    return extent;
}

void HitboxCanvas::frameBoth() {
    const auto player = playerLook();
    const auto own = extentOf(look_);
    const auto beside = extentOf(player);
    playerPosition_ = {
        own.low.x - beside.high.x - std::round(std::max(beside.size().x, own.size().x / 2) / 2), 0, 0};
    if (camera_.isFlat())
        playerPosition_.y =
            bodyOf(look_, open_.description()).high.y - bodyOf(player, open_.description()).high.y;
    const auto both = joined(own, beside.movedBy(playerPosition_));
    const double fit = std::min((width() - 64) / std::max(both.size().x, 1.0),
                                (height() - 88) / std::max(both.size()[camera_.verticalAxis], 1.0));
    camera_.size = size();
    camera_.centre = both.centre();
    camera_.zoom = camera_.isFlat() && fit >= 1 ? std::floor(std::min(fit, 12.0)) : std::max(fit, 1e-4);
}

std::vector<ShapeGrip> HitboxCanvas::grips() const {
    std::vector<ShapeGrip> all;
    for (const auto& shape : look_.shapes) {
        const bool isStale = std::ranges::any_of(shape.dimensions, [this](const Dimension& dimension) {
            return !open_.isCurrent(dimension.origin.span, open_.preview().analysis().surveyFiles);
        });
        for (std::size_t handle = 0; handle < shape.handles.size(); ++handle)
            if (std::abs(camera_.forward()[shape.handles[handle].axis]) < 0.5)
                all.push_back({{type_}, shape, handle, shape.bounds, isStale});
    }
    return all;
}

void HitboxCanvas::paintLook(QPainter& painter, const Look& look, const Vec3& position,
                             bool isSubject) const {
    painter.save();
    painter.setOpacity(isSubject ? 1 : 0.6);
    painter.translate(camera_.toView(position));
    painter.scale(camera_.zoom, camera_.zoom);
    for (const auto& sprite : look.sprites)
        drawSprite(painter, sprite, {});
    for (const auto& billboard : look.billboards) {
        const auto& [image, anchor, flipX] = billboard.views->front();
        if (!image)
            continue;
        painter.save();
        painter.translate(billboard.offset.x, -billboard.offset[camera_.verticalAxis]);
        painter.scale(billboard.scale.x, billboard.scale.y);
        drawSprite(painter, {image, 0, 0, image->width, image->height, -anchor, flipX}, {});
        painter.restore();
    }
    drawModelsFrom(painter, look.models,
                   glm::transpose(Matrix3(camera_.right(), camera_.up(), -camera_.forward())));
    painter.restore();
    painter.save();
    for (const auto& shape : look.shapes) {
        auto colour = isSubject ? ink::of(shape.role) : darkTheme().faintText;
        const auto rect = camera_.toView(shape.bounds.movedBy(position));
        painter.setRenderHint(QPainter::Antialiasing, shape.kind == ShapeKind::Sphere);
        painter.setPen(
            QPen(colour, isSubject ? 2 : 1, shape.role == ShapeRole::Hitbox ? Qt::SolidLine : Qt::DashLine));
        colour.setAlpha(isSubject ? 36 : 0);
        painter.setBrush(colour);
        shape.kind == ShapeKind::Sphere ? painter.drawEllipse(rect) : painter.drawRect(rect);
    }
    painter.restore();
}

void HitboxCanvas::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    ScenePainter scene(painter, camera_);
    painter.fillRect(rect(), darkTheme().sky);
    const auto floor =
        camera_.toView(Vec3(0, camera_.isFlat() ? bodyOf(look_, open_.description()).high.y : 0, 0));
    painter.fillRect(QRectF(0, floor.y(), width(), height()), darkTheme().panel);
    const auto player = playerLook();
    paintLook(painter, player, playerPosition_, false);
    paintLook(painter, look_, {}, true);
    const auto all = grips();
    const auto* hovered = point_ && !drag_ ? gripAt(all, camera_, *point_) : nullptr;
    for (const auto& grip : all)
        scene.grip(grip, &grip == hovered);
    if (drag_)
        drag_->paint(scene, state_);
    else if (hovered)
        scene.label(describe(*hovered, open_), {width() / 2.0, 0});
    const auto& body = player.shapes.front();
    scene.label(open_.titleOf(type_), {1.0 * width(), height() - 4.0});
    const auto text = QString("Player, %1%2 high")
                          .arg(body.name == "about" ? "about " : "")
                          .arg(body.bounds.size()[camera_.verticalAxis]);
    scene.label(text, {0, height() - 4.0}, darkTheme().faintText);
}

void HitboxCanvas::resizeEvent(QResizeEvent*) {
    frameBoth();
}

bool HitboxCanvas::event(QEvent* event) {
    const auto* key = dynamic_cast<QKeyEvent*>(event);
    if (drag_ && key) {
        // Nothing else may edit while a drag is half done.
        event->accept();
        if (event->type() == QEvent::KeyPress && key->key() == Qt::Key_Escape)
            std::exchange(drag_, nullptr)->cancel();
        return true;
    }
    if (event->type() == QEvent::Leave) {
        point_.reset();
        update();
    }
    return QWidget::event(event);
}

void HitboxCanvas::mousePressEvent(QMouseEvent* event) {
    const auto all = grips();
    const auto* grip = event->button() == Qt::LeftButton ? gripAt(all, camera_, event->position()) : nullptr;
    if (!grip)
        return;
    state_ = {.start = event->position(), .now = event->position(), .camera = camera_};
    if (!grip->isLocked())
        drag_ = startResize(open_, *grip);
    else if (const auto* locked = lockedDimension(grip->shape, grip->handle());
             locked && locked->origin.span.file && !grip->isStale)
        Q_EMIT open_.sourceRequested(locked->origin.span);
}

void HitboxCanvas::mouseMoveEvent(QMouseEvent* event) {
    point_ = state_.now = event->position();
    update();
    if (drag_)
        return drag_->update(state_);
    const auto all = grips();
    const auto* grip = gripAt(all, camera_, *point_);
    setCursor(!grip                      ? Qt::ArrowCursor
              : grip->isLocked()         ? Qt::PointingHandCursor
              : grip->handle().axis == 0 ? Qt::SizeHorCursor
                                         : Qt::SizeVerCursor);
}

void HitboxCanvas::mouseReleaseEvent(QMouseEvent*) {
    if (const auto drag = std::exchange(drag_, nullptr))
        drag->finish();
    frameBoth();
    update();
}

} // namespace diorama::editor
