#include "editor/viewport/trails.h"

#include "core/play/forecast.h"
#include "editor/look/theme.h"
#include "editor/model/level_index.h"
#include "editor/viewport/scene_painter.h"

#include <QPainterPath>

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace diorama::editor {
namespace {

constexpr std::size_t mostSubjects = 6;
/// A step of more than so many people is a jump from one place to another, and gets no line.
constexpr double peopleInALeap = 3;
constexpr QColor newInk = Trails::presentInk;
constexpr QColor oldInk = Trails::formerInk;

bool moves(const Trail& trail) {
    const auto first = std::ranges::find_if(trail.route, [](const auto& point) { return point.has_value(); });
    return std::any_of(first, trail.route.end(), [&](const auto& point) { return point && point != *first; });
}

class RoutePainter {
public:
    RoutePainter(QPainter& painter, const Camera& camera, const Description& description)
        : painter_(painter), camera_(camera), leap_(peopleInALeap * description.personHeight) {
        painter_.save();
        painter_.setRenderHint(QPainter::Antialiasing);
    }
    ~RoutePainter() { painter_.restore(); }
    RoutePainter(const RoutePainter&) = delete;
    RoutePainter& operator=(const RoutePainter&) = delete;

    /// Points from `first` to `last`, as far as the route has them.
    void line(const Route& route, std::size_t first, std::size_t last, const QPen& pen) {
        QPainterPath path;
        bool isDrawing = false;
        for (auto index = first; index <= last && index < route.size(); ++index) {
            const auto point = pointOf(route, index);
            if (point && (!isDrawing || glm::distance(*route[index - 1], *route[index]) > leap_))
                path.moveTo(*point);
            else if (point && (index == last || (*point - path.currentPosition()).manhattanLength() >= 2))
                path.lineTo(*point);
            isDrawing = point.has_value();
        }
        // A dark edge keeps it readable over any art.
        auto edge = ink::shade;
        edge.setAlpha(pen.color().alpha() * 3 / 4);
        painter_.strokePath(path, QPen(edge, pen.widthF() + 2, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        painter_.strokePath(path, pen);
    }
    void dot(const Route& route, std::size_t index, const QColor& colour, double radius) {
        painter_.setPen(QPen(ink::shade, 1));
        painter_.setBrush(colour);
        if (const auto point = pointOf(route, index))
            painter_.drawEllipse(*point, radius, radius);
    }
    void ring(const Route& route, std::size_t index, const QColor& colour) {
        const auto point = pointOf(route, index);
        painter_.setBrush(Qt::NoBrush);
        for (const auto& pen : {QPen(ink::shade, 4), QPen(colour, 2)}) {
            painter_.setPen(pen);
            if (point)
                painter_.drawEllipse(*point, 7, 7);
        }
    }
    /// Where the object ceases to be.
    void crosses(const Route& route, const QColor& colour) {
        for (std::size_t index = 0; index + 1 < route.size(); ++index) {
            const auto point = route[index + 1] ? std::nullopt : pointOf(route, index);
            if (!point)
                continue;
            for (const auto& pen : {QPen(ink::shade, 4), QPen(colour, 2)}) {
                painter_.setPen(pen);
                for (const auto& arm : {QPointF(4, 4), QPointF(4, -4)})
                    painter_.drawLine(*point - arm, *point + arm);
            }
        }
    }

private:
    std::optional<QPointF> pointOf(const Route& route, std::size_t index) const {
        if (index >= route.size() || !route[index] || camera_.zoomAt(*route[index]) == 0)
            return std::nullopt;
        // Dashing a line that reaches far outside the view would take seconds.
        const auto point = camera_.toView(*route[index]);
        constexpr double margin = 1000;
        const auto near = QRectF({}, camera_.size).adjusted(-margin, -margin, margin, margin);
        return near.contains(point) ? std::optional(point) : std::nullopt;
    }

    QPainter& painter_;
    const Camera& camera_;
    double leap_;
};

QPen penOf(QColor colour, double width, float opacity = 1, Qt::PenStyle style = Qt::SolidLine) {
    colour.setAlphaF(opacity);
    return {colour, width, style, style == Qt::SolidLine ? Qt::RoundCap : Qt::FlatCap, Qt::RoundJoin};
}

void paintRun(RoutePainter& painter, const Moment& moment) {
    for (const auto& trail : moment.hindsight->trails) {
        const std::size_t present = moment.number - std::min(trail.firstFrame, moment.number);
        const bool differs = !trail.former.empty();
        painter.line(trail.former, 0, trail.former.size(), penOf(oldInk, 2, 1, Qt::DashLine));
        painter.line(trail.route, 0, present, penOf(newInk, 2, differs ? 1 : 0.7F));
        painter.line(trail.route, present, trail.route.size(),
                     penOf(newInk, differs ? 2 : 1, differs ? 1 : 0.6F));
        if (!differs)
            continue;

        painter.crosses(trail.former, oldInk);
        painter.crosses(trail.route, newInk);
        painter.ring(trail.former, present, oldInk);
        painter.dot(trail.route, present, newInk, 4);
    }
}

void paintForecast(RoutePainter& painter, const Forecast& forecast, double framesPerSecond) {
    for (const auto& trail : forecast.trails) {
        if (!moves(trail))
            continue;
        painter.line(trail.route, 0, trail.route.size(),
                     trail.isWatched ? penOf(newInk, 2) : penOf(newInk, 1, 0.7F));
        for (int second = 1; trail.isWatched && second < forecastSeconds; ++second)
            painter.dot(trail.route, std::lround(second * framesPerSecond) - trail.firstFrame, newInk, 3);
        painter.dot(trail.route, trail.route.size() - 1, newInk, trail.isWatched ? 4.5 : 2);
    }
}

bool showsAnything(const Forecast& forecast) {
    return std::ranges::any_of(forecast.trails, moves);
}

} // namespace

Trails::Trails(OpenLevel& open, QObject* parent) : QObject(parent), open_(open) {
    const auto onForecasts = [this](std::uint32_t request, std::vector<Forecast> made) {
        QMetaObject::invokeMethod(
            this,
            [this, request, made = std::move(made)] {
                if (request < firstRequest_ || (made.empty() && forecasts_.empty()))
                    return;
                forecasts_ = made;
                Q_EMIT changed();
            },
            Qt::QueuedConnection);
    };
    forecaster_ = std::make_unique<Forecaster>(open.description(), onForecasts);
    connect(&open, &OpenLevel::selectionChanged, this, &Trails::askAgain);
    for (const auto change : {&Preview::analysisChanged, &Preview::modeChanged})
        connect(&open.preview(), change, this, &Trails::askAgain);
}

Trails::~Trails() = default;

void Trails::askAgain() {
    const auto& preview = open_.preview();
    const auto& runtime = preview.analysis().runtime;
    const bool isWanted =
        runtime && preview.mode() == PlayMode::Stopped && open_.selection().size() <= mostSubjects;
    std::vector<Placement> placements;
    Selection subjects;
    for (const auto id : isWanted ? open_.selection() : Selection()) {
        if (const auto* placement = open_.find(id); placement && !placement->isDetail) {
            placements.push_back(*placement);
            subjects.push_back(id);
        }
    }
    const bool keepsSubjects = std::exchange(subjects_, subjects) == subjects;
    const bool keepsRuntime = std::exchange(runtime_, runtime) == runtime;
    if (keepsSubjects && (keepsRuntime || subjects.empty()))
        return;
    const auto request =
        forecaster_->request({.runtime = runtime, .player = open_.index().player()}, std::move(placements));
    if (keepsSubjects)
        return;
    firstRequest_ = request;
    if (!std::exchange(forecasts_, {}).empty())
        Q_EMIT changed();
}

QString Trails::caption() const {
    const auto any = [this](auto holds) { return std::ranges::any_of(forecasts_, holds); };
    if (!any(showsAnything))
        return any([](const Forecast& forecast) { return forecast.sleeps; })
                   ? "No path to show: the engine skips this object as play begins"
                   : "";
    auto text = QString("The first %1 seconds, ").arg(forecastSeconds);
    text += any([](const Forecast& forecast) { return forecast.playerAt && showsAnything(forecast); })
                ? "with the player near enough to wake it"
                : "if the player stands still";
    if (any([](const Forecast& forecast) { return forecast.faults; }))
        text += ", up to a fault";
    return open_.preview().analysis().scriptsFailed ? text + " (stale)" : text;
}

void Trails::paint(QPainter& painter, ScenePainter& scene) const {
    const auto& camera = scene.camera();
    if (const auto& moment = open_.preview().moment()) {
        RoutePainter routes(painter, camera, open_.description());
        return paintRun(routes, *moment);
    }
    if (const auto text = caption(); !text.isEmpty())
        scene.label(text, {camera.size.width() / 2, camera.size.height() - 8}, newInk);
    for (const auto& forecast : forecasts_) {
        const bool bringsPlayer = forecast.playerAt && showsAnything(forecast);
        if (bringsPlayer && QRectF({}, camera.size).contains(camera.toView(*forecast.playerAt)))
            scene.label("Player", camera.toView(*forecast.playerAt) - QPointF(0, 12), newInk);
        RoutePainter routes(painter, camera, open_.description());
        paintForecast(routes, forecast, open_.description().framesPerSecond);
        if (bringsPlayer)
            routes.ring({forecast.playerAt}, 0, newInk);
    }
}

} // namespace diorama::editor
