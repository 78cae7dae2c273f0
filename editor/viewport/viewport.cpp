// Where the viewport looks, and what it paints. Its events are in viewport_input.cpp.
#include "editor/viewport/viewport.h"

#include "editor/look/theme.h"
#include "editor/viewport/frustum.h"
#include "editor/viewport/open_gl.h"
#include "editor/viewport/space_scene.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

namespace diorama::editor {
namespace {

constexpr double closestFraming = 4;
/// Of the level that a first view takes in: in grid steps, or in three dimensions about half a person each.
constexpr Vec3 firstViewSize(28, 28, 0);

std::optional<Bounds> boundsOf(const std::vector<Item>& items) {
    std::optional<Bounds> all;
    for (const auto& item : items) {
        const auto body = item.worldBody();
        all = all ? Bounds{glm::min(all->low, body.low), glm::max(all->high, body.high)} : body;
    }
    return all;
}

} // namespace

Viewport::Viewport(OpenLevel& open, const ViewOptions& options) : open_(open), options_(options) {
    const auto& description = open.description();
    if (description.dimensions == 3)
        camera_ = {.projection = Projection::Perspective,
                   .yaw = 25,
                   .pitch = 24,
                   .verticalAxis = description.verticalAxis};
    setAttribute(Qt::WA_OpaquePaintEvent);
    if (description.dimensions == 3 && useOpenGl())
        meshes_ = std::make_unique<MeshRenderer>();
    settling_.setSingleShot(true);
    settling_.setInterval(400);
    connect(&settling_, &QTimer::timeout, this, qOverload<>(&QWidget::update));
    flight_.setInterval(16);
    connect(&flight_, &QTimer::timeout, this, [this] {
        navigator_.fly(static_cast<double>(flightClock_.restart()) / 1000);
        if (!navigator_.isFlying())
            flight_.stop();
        redraw();
    });
    setAccessibleName("Viewport");
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setAcceptDrops(true);
    setContextMenuPolicy(Qt::PreventContextMenu);
    setMinimumSize(240, 160);
    for (const auto change : {&OpenLevel::filesChanged, &OpenLevel::draftChanged,
                              &OpenLevel::visibilityChanged, &OpenLevel::problemsChanged})
        connect(&open, change, this, &Viewport::redraw);
    connect(&open, &OpenLevel::selectionChanged, this, &Viewport::revealSelection);
    connect(&open, &OpenLevel::framingRequested, this, &Viewport::frameSelection);
    connect(&open, &OpenLevel::mapChanged, this, [this] {
        hasLooked_ = false;
        redraw();
    });
    connect(&open, &OpenLevel::placingRequested, this, [this](const QString& type) {
        pointer_.startPlacing(type.toStdString());
        afterPointerChange();
    });
    connect(&open, &OpenLevel::linkingRequested, this, [this](const QString& field) {
        pointer_.startLinking(field.toStdString());
        setFocus();
        afterPointerChange();
    });
    connect(&open, &OpenLevel::boxRequested, this, [this] {
        pointer_.startBox();
        setFocus();
        afterPointerChange();
    });
    connect(&open, &OpenLevel::toolboxChanged, this, &Viewport::pointerChanged);
    connect(&open.preview(), &Preview::momentChanged, this, &Viewport::onMoment);
    connect(&open.preview(), &Preview::modeChanged, this, &Viewport::redraw);
    connect(&open.preview(), &Preview::started, this, [this] {
        followed_.reset();
        followsViewpoint_ = true;
    });
    connect(&trails_, &Trails::changed, this, &Viewport::redraw);
}

void Viewport::redraw() {
    if (std::exchange(wasPlan_, camera_.isPlan()) != camera_.isPlan())
        Q_EMIT planChanged(wasPlan_);
    if (meshes_ && meshes_->isSoftware())
        settling_.start();
    update();
}

void Viewport::setCamera(const Camera& camera) {
    const auto size = camera_.size;
    camera_ = camera;
    camera_.size = size;
    stopFollowing();
}

void Viewport::stopFollowing() {
    hasLooked_ = true;
    followsViewpoint_ = false;
    redraw();
}

void Viewport::lookAlong(int axis) {
    camera_.projection = Projection::Orthographic;
    camera_.pitch = axis == camera_.verticalAxis ? 90 : 0;
    camera_.yaw = axis == (camera_.verticalAxis + 2) % 3 ? 90 : 0;
    camera_.tilt = Matrix3(1);
    // From above, x runs to the right, as on a map.
    if (camera_.isPlan() && camera_.right().x < 0.5)
        camera_.yaw = -90;
    stopFollowing();
}

void Viewport::togglePlan() {
    if (!camera_.isPlan()) {
        cameraBeforePlan_ = camera_;
        return lookAlong(camera_.verticalAxis);
    }
    const auto before = cameraBeforePlan_.value_or(Camera{.yaw = camera_.yaw, .pitch = 35});
    camera_.projection = Projection::Perspective;
    camera_.yaw = before.yaw;
    camera_.pitch = before.pitch;
    stopFollowing();
}

void Viewport::togglePerspective() {
    camera_.projection =
        camera_.projection == Projection::Perspective ? Projection::Orthographic : Projection::Perspective;
    stopFollowing();
}

double Viewport::closestZoom() const {
    constexpr double peopleHigh = 6;
    return camera_.isFlat() ? closestFraming : height() / (peopleHigh * open_.description().personHeight);
}

void Viewport::lookAtPlayer() {
    const auto& level = open_.level();
    const auto player = std::ranges::find(level.placements, open_.description().playerType, &Placement::type);
    const auto centre = player != level.placements.end() ? player->position
                        : !level.placements.empty()      ? level.placements.front().position
                                                         : Vec3();
    const auto half = firstViewSize * (camera_.isFlat() ? open_.description().gridSize / 2
                                                        : open_.description().personHeight / 3.84);
    camera_.frame({centre - half, centre + half}, closestZoom());
    if (camera_.isFlat() && open_.terrain())
        camera_.keepInside(open_.terrain()->bounds);
    // From behind the player, who faces what there is to see.
    if (camera_.projection == Projection::Perspective && player != level.placements.end()) {
        const auto& description = open_.description();
        const auto facing = rotationOf(player->rotation, description.rotationOrder) * description.forward;
        const int vertical = camera_.verticalAxis;
        camera_.yaw = glm::degrees(std::atan2(facing[(vertical + 2) % 3], facing[(vertical + 1) % 3])) + 200;
        camera_.centre += glm::cross(unitAxis(camera_.verticalAxis), camera_.right()) * half.x * 1.4;
    }
}

void Viewport::frameSelection() {
    auto items = selectedItems(open_);
    if (std::ranges::any_of(items, [](const Item& item) { return item.live.has_value(); }))
        std::erase_if(items, [](const Item& item) { return !item.live; });
    const Vec3 margin(camera_.isFlat() ? 4 * open_.description().gridSize : 0);
    if (const auto bounds = boundsOf(items))
        camera_.frame({bounds->low - margin, bounds->high + margin}, std::max(camera_.zoom, closestZoom()));
    stopFollowing();
}

void Viewport::frameLevel() {
    const auto& terrain = open_.terrain();
    const bool hasGround = terrain && terrain->bounds.size() != Vec3();
    if (const auto bounds = hasGround ? terrain->bounds : boundsOf(sceneItems(open_)))
        camera_.frame(*bounds, closestZoom());
    stopFollowing();
}

void Viewport::revealSelection() {
    redraw();
    // A selection made here is in view already, a run leads the camera itself, and undo leaves it alone.
    if (open_.selection().size() != 1 || open_.isRestoring() || pointer_.isDragging() ||
        open_.preview().mode() != PlayMode::Stopped)
        return;
    const auto bounds = boundsOf(selectedItems(open_));
    if (bounds && !camera_.toView(*bounds).intersects(rect()))
        camera_.centre = bounds->centre();
}

void Viewport::zoomBy(int steps) {
    navigator_.wheel(steps, pointer_.point().value_or(QRectF(rect()).center()));
    stopFollowing();
    afterPointerChange();
}

Vec3 Viewport::pointerInLevel() const {
    return pointedAt(open_, camera_, pointer_.point().value_or(QRectF(rect()).center()));
}

QString Viewport::hint() const {
    return navigator_.hint().isEmpty() ? pointer_.hint() : navigator_.hint();
}

Vec3 Viewport::landingPlaceFor(const std::string& type, const Vec3& point) const {
    return landingPlace(open_, type, point, options_.snaps ? options_.gridSize : 0);
}

void Viewport::follow(const Bounds& screen) {
    // Losing a sliver of the screen is better than halving the zoom.
    const auto sliver = screen.size() / 16.0;
    if (!followed_)
        camera_.frame({screen.low + sliver, screen.high - sliver}, closestFraming);
    auto ideal = camera_;
    ideal.centre = screen.centre();
    if (const auto& terrain = open_.terrain())
        ideal.keepInside(
            {glm::min(terrain->bounds.low, screen.low), glm::max(terrain->bounds.high, screen.high)});
    camera_.centre += ideal.centre - followed_.value_or(camera_.centre);
    followed_ = ideal.centre;
}

void Viewport::onMoment() {
    redraw();
    const auto& moment = open_.preview().moment();
    if (!moment) {
        if (const auto before = std::exchange(cameraBeforePlay_, std::nullopt))
            setCamera(*before);
        releaseKeys();
        return;
    }
    if (!cameraBeforePlay_)
        cameraBeforePlay_ = camera_;
    const auto& frame = moment->frame;
    const auto screen = std::ranges::find(frame.cameraShapes, ShapeRole::Screen, &Shape::role);
    if (camera_.isFlat() && screen != frame.cameraShapes.end() && !pointer_.isDragging())
        follow(screen->bounds);
    // A handle could not be dragged from a camera that swings.
    if (frame.viewpoint && followsViewpoint_ && !pointer_.isDragging())
        camera_.lookFrom(frame.viewpoint->eye, frame.viewpoint->target, frame.viewpoint->up);
}

void Viewport::resizeEvent(QResizeEvent*) {
    camera_.size = size();
}

void Viewport::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    Renderer render;
    if (meshes_)
        render = std::bind_front(&Viewport::renderMeshes, this, std::ref(painter));
    paint(painter, render);
}

void Viewport::paint(QPainter& painter, const Renderer& render) {
    camera_.size = size();
    // Not sooner, because the docks take a few layouts to settle.
    if (!hasLooked_ && !cameraBeforePlay_)
        lookAtPlayer();
    painter.setFont(font());
    ScenePainter scene(painter, camera_);
    auto items = sceneItems(open_, showsInView(camera_));
    const auto ghosts = pointer_.ghosts();
    if (camera_.isFlat()) {
        painter.fillRect(rect(), theme().canvas);
        terrain_.paint(painter, camera_, open_.terrain(), options_);
        paintObjects(scene, items);
        for (const auto& ghost : ghosts)
            scene.body(ghost, 0.7);
    } else {
        items.insert(items.end(), ghosts.begin(), ghosts.end());
        render ? render(drawListOf(open_, items, camera_, options_)) : paintMarkers(painter, items);
        items.resize(items.size() - ghosts.size());
        if (options_.showsScreen && camera_.projection == Projection::Perspective)
            scene.screenFrame();
    }
    trails_.paint(painter, scene);
    pointer_.paint(scene, items);
    const auto axes = cornerAxes(camera_);
    scene.gizmo(axes, pointer_.point() ? partAt(axes, *pointer_.point()) : std::nullopt);
    if (open_.preview().moment())
        paintRun(painter, scene);
}

void Viewport::paintMarkers(QPainter& painter, std::span<const Item> items) {
    constexpr QRectF marker(-4, -4, 8, 8);
    painter.fillRect(rect(), darkTheme().canvas);
    for (const auto& item : items)
        if (!item.isSpawnPoint())
            painter.fillRect(marker.translated(camera_.toView(item.worldBody().centre())),
                             ink::ofType(item.type));
}

void Viewport::renderMeshes(QPainter& painter, DrawList list) {
    painter.drawImage(rect(), meshes_->render(std::move(list), camera_, size() * devicePixelRatioF(),
                                              camera_.isPlan() ? darkTheme().canvas : theme().sky,
                                              !settling_.isActive()));
}

void Viewport::paintObjects(ScenePainter& painter, std::span<const Item> items) {
    const auto& moment = open_.preview().moment();
    for (const auto& item : items) {
        // What the game draws itself needs no marker.
        const bool isDrawnByGame = item.live && !open_.lookOf(item.type).sprites.empty();
        if (!isDrawnByGame && painter.sees(item.worldBody()))
            painter.body(item, item.isFaint ? 0.25 : 1);
    }
    if (moment)
        painter.sprites(moment->frame.sprites, {});
    for (const auto& item : items)
        if (options_.showsShapes || (item.isSelected && options_.tool == Tool::Shapes))
            for (const auto shapes : {item.fieldShapes, item.typeShapes})
                for (const auto& shape : shapes)
                    if (const auto bounds = item.boundsOf(shape); painter.sees(bounds))
                        painter.shape(shape, bounds, item.isSelected);
    for (const auto& shape : moment ? moment->frame.cameraShapes : open_.survey().cameraShapes)
        if (options_.showsScreen || (moment && shape.role == ShapeRole::Screen))
            painter.shape(shape, shape.bounds, false);
}

void Viewport::paintRun(QPainter& painter, ScenePainter& scene) {
    const auto& preview = open_.preview();
    scene.border(preview.moment()->state == Stop::Fault ? darkTheme().error
                 : preview.mode() == PlayMode::Playing  ? darkTheme().playing
                                                        : darkTheme().warning);
    if (!overlay_)
        overlay_ = std::make_unique<Overlay>(open_, *this);
    overlay_->draw(painter, gameHasKeys_);
}

} // namespace diorama::editor
