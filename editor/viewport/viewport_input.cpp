// The viewport's mouse, keys and drops.
#include "editor/model/object_edits.h"
#include "editor/viewport/pad.h"
#include "editor/viewport/viewport.h"

#include <QMimeData>
#include <QMouseEvent>

namespace diorama::editor {
namespace {

/// A right button that travels less asks for the menu.
constexpr double shortestPan = 4;
constexpr int wheelNotch = 120;
constexpr double pinchPerStep = 0.25;

} // namespace

bool Viewport::event(QEvent* event) {
    switch (event->type()) {
    case QEvent::ShortcutOverride: {
        const auto* key = static_cast<QKeyEvent*>(event);
        // Nothing else may edit while a drag is half done.
        if (gameButton(*key) != 0 || (pointer_.isDragging() && key->key() != Qt::Key_Escape)) {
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
    case QEvent::FocusOut: releaseKeys(); break;
    case QEvent::DragLeave: pointer_.cancel(); [[fallthrough]];
    case QEvent::Leave:
        pointer_.leave();
        afterPointerChange();
        break;
    default: break;
    }
    return QOpenGLWidget::event(event);
}

void Viewport::afterPointerChange() {
    if (!pointer_.isDragging())
        setCursor(pan_ ? Qt::ClosedHandCursor : isSpaceHeld_ ? Qt::OpenHandCursor : pointer_.cursor());
    hasLooked_ = hasLooked_ || pointer_.point();
    update();
    Q_EMIT pointerChanged();
}

void Viewport::panBy(const QPointF& pixels) {
    camera_.centre -= Vec2(pixels.x(), pixels.y()) / camera_.zoom;
    hasLooked_ = true;
}

void Viewport::mousePressEvent(QMouseEvent* event) {
    if (open_.preview().mode() != PlayMode::Stopped)
        takeKeysForGame();
    if (event->button() == Qt::LeftButton && !isSpaceHeld_)
        pointer_.press(event->position(), event->modifiers());
    else if (event->button() != Qt::RightButton || !pointer_.cancel())
        pan_ = Pan{event->position()};
    afterPointerChange();
}

void Viewport::mouseMoveEvent(QMouseEvent* event) {
    if (pan_) {
        const auto step = event->position() - std::exchange(pan_->last, event->position());
        pan_->travel += step.manhattanLength();
        panBy(step);
    }
    pointer_.move(event->position(), event->modifiers());
    afterPointerChange();
}

void Viewport::mouseReleaseEvent(QMouseEvent* event) {
    const auto pan = std::exchange(pan_, std::nullopt);
    if (event->button() == Qt::LeftButton)
        pointer_.release(event->modifiers());
    afterPointerChange();
    if (pan && pan->travel < shortestPan && event->button() == Qt::RightButton)
        Q_EMIT menuRequested(event->globalPosition().toPoint(), pointer_.selectUnder(event->position()));
}

void Viewport::mouseDoubleClickEvent(QMouseEvent* event) {
    const bool opens = event->button() == Qt::LeftButton && !event->modifiers() && !pointer_.isPlacing();
    mousePressEvent(event);
    if (opens)
        pointer_.doubleClick(event->position());
}

void Viewport::wheelEvent(QWheelEvent* event) {
    if (pointer_.isDragging())
        return;
    pointer_.move(event->position(), event->modifiers());
    // Two fingers on a pad pan; a wheel has no phases.
    if (event->phase() != Qt::NoScrollPhase && !(event->modifiers() & Qt::ControlModifier)) {
        panBy(event->pixelDelta());
        return afterPointerChange();
    }
    wheelAngle_ += event->angleDelta().y();
    zoomBy(wheelAngle_ / wheelNotch);
    wheelAngle_ %= wheelNotch;
}

std::uint32_t Viewport::gameButton(const QKeyEvent& event) const {
    const bool isCommand = event.modifiers() & (Qt::ControlModifier | Qt::AltModifier | Qt::MetaModifier);
    return gameHasKeys_ && !isCommand ? buttonFor(event, open_.description().buttons) : 0;
}

void Viewport::holdButtons(std::uint32_t buttons) {
    open_.preview().setButtons(buttons_ = buttons);
}

void Viewport::takeKeysForGame() {
    setFocus();
    gameHasKeys_ = true;
    update();
}

void Viewport::releaseKeys() {
    gameHasKeys_ = isSpaceHeld_ = false;
    holdButtons(0);
    update();
}

bool Viewport::escape() {
    const bool ended = pointer_.cancel();
    afterPointerChange();
    if (ended || !gameHasKeys_)
        return ended;
    releaseKeys();
    return true;
}

bool Viewport::nudge(const QKeyEvent& event) {
    const int key = event.key();
    const Vec3 direction((key == Qt::Key_Right) - (key == Qt::Key_Left),
                         (key == Qt::Key_Down) - (key == Qt::Key_Up), 0);
    if (direction == Vec3() || open_.selection().empty() || pointer_.isDragging())
        return false;
    nudgeSelection(open_, direction * (event.modifiers() & Qt::ShiftModifier ? options_.gridSize : 1));
    return true;
}

void Viewport::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    if (pointer_.isDragging() && (key == Qt::Key_X || key == Qt::Key_Y))
        pointer_.toggleAxis(key == Qt::Key_X ? 0 : 1);
    else if (const auto button = gameButton(*event))
        return holdButtons(buttons_ | button);
    else if (key == Qt::Key_Space)
        isSpaceHeld_ = true;
    else if (!nudge(*event))
        return event->ignore();
    afterPointerChange();
}

void Viewport::keyReleaseEvent(QKeyEvent* event) {
    if (event->isAutoRepeat())
        return;
    holdButtons(buttons_ & ~buttonFor(*event, open_.description().buttons));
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
