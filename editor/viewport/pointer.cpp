#include "editor/viewport/pointer.h"

#include "editor/model/object_edits.h"

namespace diorama::editor {
namespace {

constexpr double dragThreshold = 4;

bool changesSelection(Qt::KeyboardModifiers modifiers) {
    return modifiers & (Qt::ShiftModifier | Qt::ControlModifier);
}

std::optional<int> arrowAt(const QPointF& offset) {
    for (const int axis : {0, 1}) {
        const auto turned = axis == 0 ? offset : offset.transposed();
        if (turned.x() > 10 && turned.x() <= ScenePainter::arrowLength && std::abs(turned.y()) <= 6)
            return axis;
    }
    return std::nullopt;
}

QPointF above(const QRectF& rect) {
    return {rect.center().x(), rect.top() - 12};
}

} // namespace

std::vector<Grip> Pointer::grips(std::span<const Item> items) const {
    const bool showsAll = options_.tool == Tool::Shapes;
    if (!showsAll && (options_.tool == Tool::Move || !options_.showsShapes))
        return {};
    return sceneGrips(open_, items, camera_, showsAll);
}

std::optional<QPointF> Pointer::arrowsStart(std::span<const Item> items) const {
    Vec3 sum{};
    double count = 0;
    for (const auto& item : options_.tool == Tool::Move ? items : std::span<const Item>()) {
        if (item.isSelected && !item.live && !item.isLocked) {
            sum += item.worldBody().centre();
            ++count;
        }
    }
    return count == 0 ? std::nullopt : std::optional<QPointF>(camera_.toView(sum / count).toPoint());
}

Pointer::Target Pointer::targetAt(const QPointF& point, std::span<const Item> items) const {
    const auto all = grips(items);
    if (const auto* grip = gripAt(all, camera_, point))
        return {.grip = *grip};
    if (const auto start = arrowsStart(items); start && arrowAt(point - *start))
        return {
            .arrow = arrowAt(point - *start), .placement = open_.selection().front(), .wasSelected = true};
    const auto found = itemsAt(items, camera_, point);
    if (found.empty())
        return {};
    // One that was picked from beneath another can then be dragged.
    const auto selected = std::ranges::find_if(found, &Item::isSelected);
    const auto* item = selected != found.end() ? *selected : found.front();
    return {.placement = item->placement, .live = item->live, .wasSelected = item->isSelected};
}

double Pointer::gridFor(Qt::KeyboardModifiers modifiers) const {
    return options_.snaps != modifiers.testFlag(Qt::ControlModifier) ? options_.gridSize : 0;
}

void Pointer::press(const QPointF& point, Qt::KeyboardModifiers modifiers) {
    point_ = point;
    pressModifiers_ = modifiers;
    if (placing_)
        return place(modifiers);
    pressed_ = targetAt(point, sceneItems(open_));
    state_ = {.start = point, .now = point, .onlyAxis = pressed_->arrow};
    if (pressed_->isObject() && !pressed_->wasSelected)
        selectTarget(*pressed_);
}

void Pointer::move(const QPointF& point, Qt::KeyboardModifiers modifiers) {
    point_ = point;
    modifiers_ = modifiers;
    const auto travel = point - state_.start;
    if (pressed_ && std::hypot(travel.x(), travel.y()) >= dragThreshold)
        beginDrag();
    if (!drag_)
        return;
    state_.now = point;
    state_.offset = Vec3(travel.x(), travel.y(), 0) / camera_.zoom;
    state_.grid = gridFor(modifiers);
    drag_->update(state_);
}

void Pointer::beginDrag() {
    const auto target = *std::exchange(pressed_, std::nullopt);
    if (target.grip && target.grip->isLocked())
        Q_EMIT open_.noted(describe(*target.grip, open_).section('\n', 0, 0), true);
    else if (target.grip)
        drag_ = startResize(open_, *target.grip);
    else if (target.placement && options_.tool != Tool::Shapes)
        drag_ = startMove(open_, *target.placement);
    else if (!target.isObject())
        drag_ = startBoxSelection(open_, camera_, pressModifiers_);
}

void Pointer::release(Qt::KeyboardModifiers modifiers) {
    modifiers_ = modifiers;
    if (const auto drag = std::exchange(drag_, nullptr))
        drag->finish();
    else if (const auto target = std::exchange(pressed_, std::nullopt))
        click(*target);
}

void Pointer::click(const Target& target) {
    if (target.grip) {
        const auto* locked = lockedDimension(target.grip->shape, target.grip->handle());
        if (locked && locked->origin.span.file && !target.grip->isStale)
            Q_EMIT open_.sourceRequested(locked->origin.span);
    } else if (!target.isObject()) {
        if (!changesSelection(pressModifiers_))
            open_.select({});
    } else if (target.wasSelected && !target.arrow) {
        if (changesSelection(pressModifiers_) || open_.selection().size() > 1)
            selectTarget(target);
        else
            selectNextBeneath();
    }
}

void Pointer::selectTarget(const Target& target) {
    auto selection = changesSelection(pressModifiers_) ? open_.selection() : Selection();
    if (target.placement &&
        (std::erase(selection, *target.placement) == 0 || !(pressModifiers_ & Qt::ControlModifier)))
        selection.push_back(*target.placement);
    open_.select(std::move(selection), target.live);
}

void Pointer::selectNextBeneath() {
    const auto items = sceneItems(open_);
    auto found = itemsAt(items, camera_, state_.start);
    std::ranges::rotate(found, std::ranges::find_if(found, &Item::isSelected));
    if (const auto next = std::ranges::find_if_not(found, &Item::isSelected); next != found.end())
        selectTarget({.placement = (*next)->placement, .live = (*next)->live});
}

bool Pointer::selectUnder(const QPointF& point) {
    const auto target = targetAt(point, sceneItems(open_));
    pressModifiers_ = {};
    if (target.isObject() && !target.wasSelected)
        selectTarget(target);
    return target.isObject() || target.grip;
}

void Pointer::doubleClick(const QPointF& point) {
    const auto items = sceneItems(open_);
    const auto found = itemsAt(items, camera_, point);
    if (found.size() == 1 || (!found.empty() && found.front()->live))
        goToBehaviour(open_, std::string(found.front()->type));
}

void Pointer::toggleAxis(int axis) {
    state_.onlyAxis = state_.onlyAxis == axis ? std::nullopt : std::optional(axis);
    if (drag_)
        drag_->update(state_);
}

bool Pointer::cancel() {
    pressed_.reset();
    const auto drag = std::exchange(drag_, nullptr);
    if (drag)
        drag->cancel();
    return drag || std::exchange(placing_, std::nullopt);
}

void Pointer::place(Qt::KeyboardModifiers modifiers) {
    if (!placing_ || !point_)
        return;
    const auto type = *placing_;
    if (!(modifiers & Qt::ShiftModifier))
        placing_.reset();
    addObject(open_, type, landingPlace(open_, type, camera_.toLevel(*point_), gridFor(modifiers)));
}

Qt::CursorShape Pointer::cursor() const {
    if (placing_ || !point_)
        return placing_ ? Qt::CrossCursor : Qt::ArrowCursor;
    const auto grip = targetAt(*point_, sceneItems(open_)).grip;
    if (!grip)
        return Qt::ArrowCursor;
    return grip->isLocked()           ? Qt::PointingHandCursor
           : grip->handle().axis == 0 ? Qt::SizeHorCursor
                                      : Qt::SizeVerCursor;
}

QString Pointer::hint() const {
    if (drag_)
        return drag_->hint();
    if (placing_)
        return QString("Click to place %1 · Shift keeps placing · Esc ends").arg(open_.titleOf(*placing_));
    if (options_.tool == Tool::Shapes)
        return "Select an object, then drag the handles of its hitbox or range";
    return "Click selects · Shift adds · Drag moves · Right drag pans · Wheel zooms";
}

void Pointer::paintGhost(ScenePainter& painter) const {
    const auto& look = open_.lookOf(*placing_);
    const Item ghost{.type = *placing_,
                     .position =
                         landingPlace(open_, *placing_, camera_.toLevel(*point_), gridFor(modifiers_)),
                     .body = bodyOf(look, open_.description()),
                     .sprites = look.sprites};
    painter.body(ghost, 0.7);
    painter.corners(ghost.worldBody(), false);
    painter.label(
        QString("%1   %2, %3").arg(open_.titleOf(ghost.type)).arg(ghost.position.x).arg(ghost.position.y),
        above(camera_.toView(ghost.worldBody())));
}

void Pointer::paint(ScenePainter& painter, std::span<const Item> items) const {
    const auto hover = point_ && !drag_ && !placing_ ? targetAt(*point_, items) : Target();
    const auto isHovered = [&](const Item& item) {
        return hover.isObject() && !hover.arrow && item.placement == hover.placement &&
               item.live == hover.live;
    };
    std::vector<const Item*> marked;
    for (const auto& item : items)
        if ((item.isSelected || isHovered(item)) && painter.sees(item.worldBody()))
            marked.insert(isHovered(item) ? marked.begin() : marked.end(), &item);
    for (const auto* item : marked)
        painter.corners(item->worldBody(), item->isSelected && !item->isFaint);
    for (const auto& grip : grips(items))
        painter.grip(grip, hover.grip && hover.grip->pointIn(camera_) == grip.pointIn(camera_));
    if (const auto start = arrowsStart(items))
        for (const int axis : {0, 1})
            painter.arrow(*start, axis, hover.arrow == axis);

    if (drag_)
        return drag_->paint(painter, state_);
    if (placing_ && point_)
        paintGhost(painter);
    if (hover.grip)
        painter.label(describe(*hover.grip, open_), above(camera_.toView(hover.grip->bounds)));
    constexpr std::size_t mostLabels = 24;
    for (const auto* item : std::span(marked).first(std::min(marked.size(), mostLabels))) {
        const auto rect = camera_.toView(item->worldBody());
        const bool isSpawnPoint = item->isFaint && !item->live;
        if ((!isSpawnPoint || isHovered(*item)) && rect.intersects({{}, camera_.size}))
            painter.label(open_.titleOf(item->type) + (isSpawnPoint ? " starts here" : ""), above(rect));
    }
}

} // namespace diorama::editor
