#pragma once

#include "editor/model/open_level.h"
#include "editor/viewport/camera.h"
#include "editor/viewport/view_options.h"

#include <QSet>

namespace diorama::editor {

/// Moves the camera for the mouse and the fly keys.
class Navigator {
public:
    enum class Motion : std::uint8_t { Pan, Orbit, Look };

    Navigator(const OpenLevel& open, Camera& camera, const ViewOptions& options)
        : open_(open), camera_(camera), options_(options) {}

    /// What this press would start, if anything.
    std::optional<Motion> motionFor(Qt::MouseButton button, Qt::KeyboardModifiers modifiers,
                                    bool isSpaceHeld) const;
    void begin(Motion motion, const QPointF& point, std::optional<Vec3> pivot = std::nullopt);
    void move(const QPointF& point);
    /// True if it was no more than a click.
    bool end();
    std::optional<Motion> motion() const { return motion_; }

    void panBy(const QPointF& pixels, double zoom);
    /// While looking, it sets the speed of flight.
    void wheel(int steps, const QPointF& point);
    /// False if the key is not one of W, A, S, D, Q, E and Shift.
    bool holdFlyKey(const QString& key, bool isDown);
    void fly(double seconds);
    bool isFlying() const { return !flyKeys_.isEmpty(); }
    QString hint() const;

private:
    Vec3 pointUnder(const QPointF& point) const;

    const OpenLevel& open_;
    Camera& camera_;
    const ViewOptions& options_;
    std::optional<Motion> motion_;
    QPointF last_;
    Vec3 pivot_{};
    double travel_ = 0;
    QSet<QString> flyKeys_;
    /// In a person's heights each second.
    double speed_ = 10;
};

} // namespace diorama::editor
