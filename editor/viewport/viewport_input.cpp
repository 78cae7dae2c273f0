// The viewport's mouse, keys and drops.
#include "editor/model/object_edits.h"
#include "editor/viewport/pad.h"
#include "editor/viewport/viewport.h"

#include <QAction>
#include <QMimeData>
#include <QMouseEvent>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace diorama::editor {
namespace {

constexpr int wheelNotch = 120;
constexpr double pinchPerStep = 0.25;

} // namespace

bool Viewport::event(QEvent* event) {
    switch (event->type()) {
    case QEvent::ShortcutOverride: {
        const auto* key = static_cast<QKeyEvent*>(event);
        // Nothing else may edit while a drag is half done.
        if (gameButton(*key) != 0 || navigator_.motion() ||
            (pointer_.isDragging() && key->key() != Qt::Key_Escape)) {
            event->accept();
            return true;
        }
        break;
    }
    case QEvent::NativeGesture:
        if (const auto* gesture = static_cast<QNativeGestureEvent*>(event);
            gesture->gestureType() == Qt::ZoomNativeGesture) {
            pinch_ += gesture->value();
            const int steps = static_cast<int>(pinch_ / pinchPerStep);
            pinch_ -= steps * pinchPerStep;
            zoomBy(steps);
            return true;
        }
        break;
    case QEvent::FocusOut:
        navigator_.end();
        releaseKeys();
        break;
    case QEvent::DragLeave: pointer_.cancel(); [[fallthrough]];
    case QEvent::Leave:
        pointer_.leave();
        afterPointerChange();
        break;
    default: break;
    }
    return QWidget::event(event);
}

void Viewport::afterPointerChange() {
    if (!pointer_.isDragging())
        setCursor(navigator_.motion() ? Qt::ClosedHandCursor
                  : isSpaceHeld_      ? Qt::OpenHandCursor
                                      : pointer_.cursor());
    hasLooked_ = hasLooked_ || pointer_.point();
    redraw();
    Q_EMIT pointerChanged();
}

void Viewport::mousePressEvent(QMouseEvent* event) {
    if (open_.preview().mode() != PlayMode::Stopped)
        takeKeysForGame();
    const auto point = event->position();
    const auto motion = navigator_.motionFor(event->button(), event->modifiers(), isSpaceHeld_);
    if (event->button() == Qt::LeftButton && isOnCornerAxes(camera_, point)) {
        const auto part = partAt(cornerAxes(camera_), point);
        pressedAxis_ = part ? std::optional(part->axis) : std::nullopt;
        navigator_.begin(Navigator::Motion::Orbit, point, camera_.centre);
    } else if (!motion) {
        pointer_.press(point, event->modifiers());
    } else if (!(event->button() == Qt::RightButton && pointer_.cancel()) && !pointer_.isDragging()) {
        navigator_.begin(*motion, point);
    }
    afterPointerChange();
}

void Viewport::mouseMoveEvent(QMouseEvent* event) {
    if (navigator_.motion()) {
        navigator_.move(event->position());
        stopFollowing();
    }
    pointer_.move(event->position(), event->modifiers());
    afterPointerChange();
}

void Viewport::mouseReleaseEvent(QMouseEvent* event) {
    const bool wasClick = navigator_.end();
    if (const auto axis = std::exchange(pressedAxis_, std::nullopt); axis && wasClick)
        lookAlong(*axis);
    if (event->button() == Qt::LeftButton)
        pointer_.release(event->modifiers());
    afterPointerChange();
    if (wasClick && event->button() == Qt::RightButton)
        Q_EMIT menuRequested(event->globalPosition().toPoint(), pointer_.selectUnder(event->position()));
}

void Viewport::mouseDoubleClickEvent(QMouseEvent* event) {
    const bool opens = event->button() == Qt::LeftButton && !event->modifiers() && !pointer_.isPlacing();
    mousePressEvent(event);
    if (opens)
        pointer_.doubleClick(event->position());
}

void Viewport::wheelEvent(QWheelEvent* event) {
    pointer_.move(event->position(), event->modifiers());
    if (pointer_.isDragging()) {
        wheelAngle_ += event->angleDelta().x() + event->angleDelta().y();
        pointer_.wheel(wheelAngle_ / wheelNotch);
        wheelAngle_ %= wheelNotch;
        return redraw();
    }
    // Two fingers on a pad pan; a wheel has no phases.
    if (event->phase() != Qt::NoScrollPhase && !(event->modifiers() & Qt::ControlModifier)) {
        navigator_.panBy(event->pixelDelta(), camera_.zoom);
        stopFollowing();
        return afterPointerChange();
    }
    wheelAngle_ += event->angleDelta().y();
    zoomBy(wheelAngle_ / wheelNotch);
    wheelAngle_ %= wheelNotch;
}

std::uint32_t Viewport::gameButton(const QKeyEvent& event) const {
    const bool isCommand = event.modifiers() & (Qt::ControlModifier | Qt::AltModifier | Qt::MetaModifier);
    return gameHasKeys_ && !isCommand ? buttonFor(event, open_.description()) : 0;
}

void Viewport::holdButtons(std::uint32_t buttons) {
    open_.preview().setButtons(buttons_ = buttons);
}

void Viewport::takeKeysForGame() {
    setFocus();
    gameHasKeys_ = true;
    redraw();
}

void Viewport::releaseKeys() {
    gameHasKeys_ = isSpaceHeld_ = false;
    holdButtons(0);
    redraw();
}

bool Viewport::escape() {
    const bool ended = pointer_.cancel();
    afterPointerChange();
    if (ended || !gameHasKeys_)
        return ended;
    releaseKeys();
    return true;
}

void Viewport::holdToAxis(int axis) {
    if (!pointer_.isDragging())
        return Q_EMIT open_.noted("Press it during a drag, to hold the drag to that axis");
    pointer_.toggleAxis(axis);
    afterPointerChange();
}

void Viewport::nudge(const Vec3& inView) {
    const auto nearestAxis = [](const Vec3& direction) {
        const auto size = glm::abs(direction);
        const int axis = size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
        return unitAxis(axis) * glm::sign(direction);
    };
    const auto vertical = unitAxis(camera_.verticalAxis);
    const auto right = nearestAxis(camera_.right());
    const bool isSideOn = camera_.projection != Projection::Perspective && camera_.pitch == 0;
    const auto away = isSideOn ? nearestAxis(camera_.up()) : glm::cross(vertical, right);
    nudgeSelection(open_, right * inView.x + away * inView.y + glm::cross(right, away) * inView.z);
    afterPointerChange();
}

bool Viewport::flyWith(const QKeyEvent& event) {
    if (!navigator_.holdFlyKey(nameOf(event), event.type() == QEvent::KeyPress))
        return false;
    if (!flight_.isActive()) {
        flightClock_.start();
        flight_.start();
    }
    stopFollowing();
    return true;
}

void Viewport::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    if (flyWith(*event))
        return;
    if (pointer_.isDragging()) {
        // Whatever else is down, such as Ctrl to invert the snapping.
        for (auto* action : actions())
            if (action->property(steersDrags).toBool() && action->shortcut()[0].key() == key)
                return action->trigger();
    }
    if (const auto button = gameButton(*event)) {
        followsViewpoint_ = true;
        return holdButtons(buttons_ | button);
    } else if (key == Qt::Key_Space) {
        isSpaceHeld_ = true;
    } else {
        return event->ignore();
    }
    afterPointerChange();
}

void Viewport::keyReleaseEvent(QKeyEvent* event) {
    if (event->isAutoRepeat())
        return;
    flyWith(*event);
    holdButtons(buttons_ & ~buttonFor(*event, open_.description()));
    if (event->key() == Qt::Key_Space) {
        isSpaceHeld_ = false;
        afterPointerChange();
    }
}

void Viewport::dragEnterEvent(QDragEnterEvent* event) {
    if (!event->mimeData()->hasFormat(typeMimeType))
        return;
    pointer_.startPlacing(event->mimeData()->data(typeMimeType).toStdString());
    dragMoveEvent(event);
}

void Viewport::dragMoveEvent(QDragMoveEvent* event) {
    event->acceptProposedAction();
    pointer_.move(event->position(), event->modifiers());
    afterPointerChange();
}

void Viewport::dropEvent(QDropEvent* event) {
    event->acceptProposedAction();
    pointer_.move(event->position(), event->modifiers());
    pointer_.place(event->modifiers() & ~Qt::ShiftModifier);
    setFocus();
    afterPointerChange();
}

} // namespace diorama::editor
