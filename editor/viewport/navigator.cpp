#include "editor/viewport/navigator.h"

#include "core/geometry/rotation.h"
#include "editor/model/ground.h"
#include "editor/model/qt_text.h"

#include <QStringList>

#include <glm/geometric.hpp>

namespace diorama::editor {
namespace {

constexpr double longestClick = 4;
constexpr double degreesPerPixel = 0.3;
constexpr double wheelFactor = 1.25;

} // namespace

std::optional<Navigator::Motion> Navigator::motionFor(Qt::MouseButton button, Qt::KeyboardModifiers modifiers,
                                                      bool isSpaceHeld) const {
    const bool isFlat = camera_.isFlat();
    if (button == Qt::RightButton)
        return camera_.projection == Projection::Perspective ? Motion::Look : Motion::Pan;
    if (button == Qt::MiddleButton)
        return !isFlat && options_.middleOrbits && !(modifiers & Qt::ShiftModifier) ? Motion::Orbit
                                                                                    : Motion::Pan;
    if (isSpaceHeld)
        return Motion::Pan;
    return !isFlat && modifiers & Qt::AltModifier ? std::optional(Motion::Orbit) : std::nullopt;
}

Vec3 Navigator::pointUnder(const QPointF& point) const {
    const auto ray = camera_.rayAt(point);
    const auto hit = distanceToGround(open_, ray);
    return hit ? ray.at(*hit) : camera_.toLevel(point);
}

void Navigator::begin(Motion motion, const QPointF& point, std::optional<Vec3> pivot) {
    motion_ = motion;
    last_ = point;
    travel_ = 0;
    pivot_ = pivot.value_or(pointUnder(point));
}

void Navigator::move(const QPointF& point) {
    const auto step = point - std::exchange(last_, point);
    travel_ += step.manhattanLength();
    if (motion_ == Motion::Pan)
        panBy(step, camera_.zoomAt(pivot_));
    else if (motion_)
        camera_.turn(-step.x() * degreesPerPixel, step.y() * degreesPerPixel,
                     motion_ == Motion::Look ? camera_.eye() : pivot_);
}

bool Navigator::end() {
    flyKeys_.clear();
    return std::exchange(motion_, std::nullopt) && travel_ < longestClick;
}

void Navigator::panBy(const QPointF& pixels, double zoom) {
    if (zoom > 0)
        camera_.centre += (camera_.up() * pixels.y() - camera_.right() * pixels.x()) / zoom;
}

void Navigator::wheel(int steps, const QPointF& point) {
    const double factor = std::pow(wheelFactor, steps);
    if (camera_.isFlat()) {
        camera_.zoomBy(steps, point);
    } else if (motion_ == Motion::Look) {
        speed_ = std::clamp(speed_ * factor, 0.5, 200.0);
        travel_ = longestClick;
    } else if (camera_.projection == Projection::Orthographic) {
        const auto before = camera_.toLevel(point);
        camera_.setDistance(camera_.distance() / factor);
        camera_.centre += before - camera_.toLevel(point);
    } else {
        // A part of the way there, so it slows near a surface and never passes through.
        const auto target = pointUnder(point);
        const double nearest = open_.description().personHeight / 4;
        if (steps > 0 && glm::distance(target, camera_.eye()) < nearest)
            return;
        const auto eye = target + (camera_.eye() - target) / factor;
        camera_.setDistance(glm::dot(target - eye, camera_.forward()));
        camera_.centre = eye + camera_.forward() * camera_.distance();
    }
}

bool Navigator::holdFlyKey(const QString& key, bool isDown) {
    if (motion_ != Motion::Look || !QStringList{"W", "A", "S", "D", "Q", "E", "Shift"}.contains(key))
        return false;
    travel_ = longestClick;
    if (isDown)
        flyKeys_.insert(key);
    else
        flyKeys_.remove(key);
    return true;
}

void Navigator::fly(double seconds) {
    const auto push = [this](const char* ahead, const char* back) {
        return static_cast<double>(flyKeys_.contains(ahead) - flyKeys_.contains(back));
    };
    const auto direction = camera_.forward() * push("W", "S") + camera_.right() * push("D", "A") +
                           unitAxis(camera_.verticalAxis) * push("E", "Q");
    camera_.centre += direction * speed_ * open_.description().personHeight * seconds *
                      (flyKeys_.contains("Shift") ? 3.0 : 1.0);
}

QString Navigator::hint() const {
    if (motion_ != Motion::Look)
        return {};
    return QString(
               "WASD flies · Q and E sink and rise · Shift hurries · Wheel sets the speed: %1 %2 a second")
        .arg(std::round(speed_ * open_.description().personHeight))
        .arg(toQt(open_.description().unit));
}

} // namespace diorama::editor
