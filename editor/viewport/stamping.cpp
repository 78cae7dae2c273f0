#include "editor/viewport/stamping.h"

#include "core/level/arrange.h"
#include "editor/model/ground.h"
#include "editor/model/object_edits.h"
#include "editor/model/qt_text.h"
#include "editor/viewport/guides.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace diorama::editor {
namespace {

class Stamping : public Drag {
public:
    Stamping(OpenLevel& open, std::string type) : open_(open), type_(std::move(type)) {}

    void update(const DragState& state) override {
        const auto& [pattern, count, rows] = open_.toolbox().stamp;
        const auto& camera = state.camera;
        const auto landing = [&](const QPointF& point, double grid) {
            return landingPlace(open_, type_, pointedAt(open_, camera, point), grid);
        };
        const auto from = landing(state.start, state.grid);
        const auto to = landing(state.now, state.grid);
        if (trail_.empty() || (state.now - trailEnd_).manhattanLength() >= 4) {
            trail_.push_back(landing(state.now, 0));
            trailEnd_ = state.now;
        }
        const auto* path =
            pattern == Pattern::Path && trail_.size() == 1 ? pathAt(open_, camera, state.start) : nullptr;
        if (path) {
            points_ = pointsAlong(path->points, count);
        } else {
            points_ = pattern == Pattern::Path  ? pointsAlong(trail_, count)
                      : pattern == Pattern::Row ? pointsAlong(std::array{from, to}, count)
                      : pattern == Pattern::Circle
                          ? pointsAround(from, to, camera.isFlat() ? 2 : camera.verticalAxis, count)
                          : pointsAcross(from, to, 0, count, rows);
            for (auto& point : points_)
                point = onGround(point, camera, glm::distance(from, to));
        }
        std::vector<Vec3> distinct;
        for (const auto& point : points_)
            if (std::ranges::count(distinct, glm::round(point)) == 0)
                distinct.push_back(glm::round(point));
        points_ = std::move(distinct);
    }
    void finish() override { addObjects(open_, type_, points_); }
    void cancel() override {}
    std::vector<Item> ghosts() const override {
        std::vector<Item> items;
        for (const auto& point : points_)
            items.push_back(ghostItem(open_, type_, point));
        return items;
    }
    void paint(ScenePainter& painter, const DragState& state) const override {
        const auto apart = points_.size() > 1
                               ? QString(", %1 apart").arg(std::round(glm::distance(points_[0], points_[1])))
                               : "";
        painter.label(QString("%1 × %2%3").arg(points_.size()).arg(open_.titleOf(type_), apart),
                      state.now - QPointF(0, 24));
    }
    QString hint() const override { return "The wheel sets how many · Ctrl inverts snapping · Esc cancels"; }

private:
    /// The floor above or below it; or as on the side of a planet, the ground that it is seen against.
    Vec3 onGround(const Vec3& point, const Camera& camera, double size) const {
        if (camera.isFlat())
            return point;
        const double person = open_.description().personHeight;
        for (const double lift : {0.0, person, 3 * person})
            if (const auto floor = groundBelow(open_, point + unitAxis(camera.verticalAxis) * lift);
                floor && glm::distance(*floor, point) < 3 * person)
                return *floor;
        const auto seen = pointedAt(open_, camera, camera.toView(point));
        return glm::distance(seen, point) < size && isOnGroundObject(open_, seen) ? seen : point;
    }

    OpenLevel& open_;
    std::string type_;
    std::vector<Vec3> trail_;
    QPointF trailEnd_;
    std::vector<Vec3> points_;
};

} // namespace

std::unique_ptr<Drag> startStamping(OpenLevel& open, std::string type) {
    return std::make_unique<Stamping>(open, std::move(type));
}

QString stampHint(Pattern pattern, const QString& title) {
    constexpr std::array gestures{"Click to place %1", "Drag out a row of %1",
                                  "Drag from the middle of a circle of %1", "Drag across a grid of %1",
                                  "Draw a line of %1, or click a path"};
    return QString(gestures[static_cast<std::size_t>(pattern)]).arg(title) +
           " · Shift keeps placing · Esc ends";
}

} // namespace diorama::editor
