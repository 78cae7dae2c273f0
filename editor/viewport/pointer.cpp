#include "editor/viewport/pointer.h"

#include "editor/look/theme.h"
#include "editor/model/ground.h"
#include "editor/model/layers.h"
#include "editor/model/object_edits.h"
#include "editor/model/qt_text.h"
#include "editor/viewport/frustum.h"
#include "editor/viewport/painting.h"
#include "editor/viewport/run_drags.h"
#include "editor/viewport/stamping.h"

#include <algorithm>
#include <utility>

namespace diorama::editor {
namespace {

constexpr double dragThreshold = 4;

bool changesSelection(Qt::KeyboardModifiers modifiers) {
    return modifiers & (Qt::ShiftModifier | Qt::ControlModifier);
}

QString labelOf(const OpenLevel& open, const Item& item) {
    const auto& own = open.marks().of(item.placement.value_or(0)).label;
    return item.placement && !own.empty() ? toQt(own) : open.titleOf(item.type);
}

std::vector<Item> itemsNear(const OpenLevel& open, const Camera& camera, const QPointF& point) {
    return sceneItems(open, showsAt(camera, point));
}

QPointF above(const QRectF& rect) {
    return {rect.center().x(), rect.top() - 12};
}

} // namespace

std::vector<ShapeGrip> Pointer::grips(std::span<const Item> items) const {
    const bool showsAll = options_.tool == Tool::Shapes;
    if (touchesRun() || (!showsAll && (options_.tool != Tool::Select || !options_.showsShapes)))
        return {};
    return sceneGrips(open_, items, camera_, showsAll);
}

std::vector<PointGrip> Pointer::points(std::span<const Item> items) const {
    auto points = touchesRun() ? std::vector<PointGrip>() : scenePoints(open_, items);
    // One that lies on its owner would keep the owner from being dragged, so only the shape tool offers it.
    std::erase_if(points, [this](const PointGrip& grip) {
        return options_.tool != Tool::Shapes &&
               (camera_.toView(grip.point.position) - camera_.toView(grip.ownerPosition)).manhattanLength() <
                   12;
    });
    return points;
}

Pointer::Target Pointer::targetAt(const QPointF& point, std::span<const Item> items) const {
    if (const auto grip = pointAt(points(items), camera_, point))
        return {.point = grip};
    const auto all = grips(items);
    if (const auto* grip = gripAt(all, camera_, point))
        return {.grip = *grip};
    if (const auto part = partAt(gizmoParts(open_, items, camera_, options_), point); part && !touchesRun())
        return {.part = part, .placement = open_.selection().front(), .wasSelected = true};
    auto found = itemsAt(open_, items, camera_, point);
    // An object that has not left its spawn point comes before it.
    std::erase_if(found, [&](const Item* item) { return touchesRun() && !item->live; });
    if (!found.empty() && !found.front()->live)
        if (const auto own = std::ranges::find_if(
                found,
                [&](const Item* item) { return item->live && item->placement == found.front()->placement; });
            own != found.end())
            std::iter_swap(found.begin(), own);
    // A line over a planet or a block is the smaller thing.
    const bool isOnGround = found.empty() || std::ranges::any_of(found.front()->models, &Model::isGround);
    if (auto guide = isOnGround && options_.showsShapes ? guideAt(open_, camera_, point) : std::nullopt;
        guide || found.empty())
        return {.guide = std::move(guide)};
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
    state_ = {.start = point, .now = point, .camera = camera_, .grid = gridFor(modifiers)};
    if (linking_)
        return link();
    if (std::exchange(isAskedForBox_, false))
        return beginAtOnce(startDrawingBox(open_));
    if (placing_ && !touchesRun() && open_.toolbox().stamp.pattern != Pattern::Single)
        return beginAtOnce(startStamping(open_, *placing_));
    if (placing_)
        return place(modifiers);
    if (paintsTiles(options_.tool))
        return beginAtOnce(startPainting(open_, options_.tool, modifiers & Qt::AltModifier));
    pressed_ = targetAt(point, itemsNear(open_, camera_, point));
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
    state_.grid = gridFor(modifiers);
    drag_->update(state_);
}

bool Pointer::carries(const Target& target) const {
    const auto* placement = target.placement ? open_.find(*target.placement) : nullptr;
    return target.live && open_.preview().moment() &&
           (touchesRun() || !placement ||
            (open_.preview().isSimulating() && placement->type == open_.description().playerType));
}

void Pointer::beginDrag() {
    const auto target = *std::exchange(pressed_, std::nullopt);
    if (target.grip && target.grip->isLocked())
        Q_EMIT open_.noted(describe(*target.grip, open_).section('\n', 0, 0), true);
    else if (target.grip)
        drag_ = startResize(open_, *target.grip);
    else if (target.point)
        drag_ = startPointMove(open_, *target.point);
    else if (carries(target))
        drag_ = startCarrying(open_, *target.live);
    else if (target.placement && options_.tool != Tool::Shapes)
        drag_ = startTransform(open_, *target.placement, target.part);
    else if (!target.isObject())
        drag_ = startBoxSelection(open_, pressModifiers_);
}

void Pointer::beginAtOnce(std::unique_ptr<Drag> drag) {
    drag_ = std::move(drag);
    if (drag_)
        drag_->update(state_);
}

void Pointer::wheel(int steps) {
    if (!drag_ || !placing_)
        return;
    auto toolbox = open_.toolbox();
    auto& count = modifiers_ & Qt::ShiftModifier && toolbox.stamp.pattern == Pattern::Grid
                      ? toolbox.stamp.rows
                      : toolbox.stamp.count;
    count = std::clamp(count + steps, 1, Stamp::most);
    open_.setToolbox(std::move(toolbox));
    drag_->update(state_);
}

const Placement* Pointer::linkTarget(std::span<const Item> items) const {
    const auto& level = open_.level();
    std::vector<const Placement*> beneath;
    for (const auto* item : itemsAt(open_, items, camera_, *point_))
        beneath.push_back(item->placement && !item->isSelected ? open_.find(*item->placement) : nullptr);
    // A path stands for its points.
    const auto* path = pathAt(open_, camera_, *point_);
    for (const auto id : path ? path->users : Selection())
        beneath.push_back(open_.find(id) && open_.find(id)->isDetail ? open_.find(id) : nullptr);
    std::erase(beneath, nullptr);
    const auto* source = open_.selection().empty() ? nullptr : open_.find(open_.selection().front());
    const auto fit = std::ranges::find_if(beneath, [&](const Placement* target) {
        Diagnostics ignored;
        return source && open_.workspace().engine().linkEdit(level, *source, *linking_, *target, ignored);
    });
    return fit != beneath.end() ? *fit : beneath.empty() ? nullptr : beneath.front();
}

void Pointer::link() {
    if (const auto* target = linkTarget(itemsNear(open_, camera_, *point_)))
        linkSelection(open_, *std::exchange(linking_, std::nullopt), target->id);
}

void Pointer::release(Qt::KeyboardModifiers modifiers) {
    modifiers_ = modifiers;
    if (const auto drag = std::exchange(drag_, nullptr)) {
        drag->finish();
        if (!(modifiers & Qt::ShiftModifier))
            placing_.reset();
    } else if (const auto target = std::exchange(pressed_, std::nullopt)) {
        click(*target);
    }
}

void Pointer::click(const Target& target) {
    if (target.grip) {
        const auto* locked = lockedDimension(target.grip->shape, target.grip->handle());
        if (locked && locked->origin.span.file && !target.grip->isStale)
            Q_EMIT open_.sourceRequested(locked->origin.span);
    } else if (target.guide) {
        open_.select(target.guide->selection);
        if (!target.guide->field.empty())
            Q_EMIT open_.fieldRequested(toQt(target.guide->field));
    } else if (!target.isObject()) {
        if (!changesSelection(pressModifiers_) && !target.point)
            open_.inspectType({});
    } else if (target.wasSelected && !target.part) {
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
    // The first click takes a whole group, and the next one object of it.
    for (const auto id :
         target.placement && !target.wasSelected ? withGroup(open_, *target.placement) : Selection())
        if (std::ranges::count(selection, id) == 0)
            selection.push_back(id);
    open_.select(std::move(selection), target.live);
}

void Pointer::selectNextBeneath() {
    const auto items = itemsNear(open_, camera_, state_.start);
    auto found = itemsAt(open_, items, camera_, state_.start);
    std::ranges::rotate(found, std::ranges::find_if(found, &Item::isSelected));
    if (const auto next = std::ranges::find_if_not(found, &Item::isSelected); next != found.end())
        selectTarget({.placement = (*next)->placement, .live = (*next)->live});
}

bool Pointer::selectUnder(const QPointF& point) {
    const auto target = targetAt(point, itemsNear(open_, camera_, point));
    pressModifiers_ = {};
    if (target.isObject() && !target.wasSelected)
        selectTarget(target);
    return target.isObject() || target.grip || target.point;
}

void Pointer::doubleClick(const QPointF& point) {
    const auto items = itemsNear(open_, camera_, point);
    const auto found = itemsAt(open_, items, camera_, point);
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
    return drag || std::exchange(isAskedForBox_, false) || std::exchange(linking_, std::nullopt) ||
           std::exchange(placing_, std::nullopt);
}

void Pointer::place(Qt::KeyboardModifiers modifiers) {
    if (!placing_ || !point_)
        return;
    const auto type = *placing_;
    if (!(modifiers & Qt::ShiftModifier))
        placing_.reset();
    const auto position = landingPlace(open_, type, pointedAt(open_, camera_, *point_), gridFor(modifiers));
    if (touchesRun())
        open_.preview().poke({.kind = Poke::Kind::Spawn, .position = position, .name = type});
    else
        addObject(open_, type, position);
}

Qt::CursorShape Pointer::cursor() const {
    if (isPlacing() || !point_)
        return isPlacing() ? Qt::CrossCursor : Qt::ArrowCursor;
    const auto target = targetAt(*point_, itemsNear(open_, camera_, *point_));
    const auto& grip = target.grip;
    if (!grip)
        return target.point ? Qt::SizeAllCursor : Qt::ArrowCursor;
    return grip->isLocked()           ? Qt::PointingHandCursor
           : !camera_.isFlat()        ? Qt::SizeAllCursor
           : grip->handle().axis == 0 ? Qt::SizeHorCursor
                                      : Qt::SizeVerCursor;
}

QString Pointer::hint() const {
    if (drag_)
        return drag_->hint();
    if (isAskedForBox_)
        return "Drag out the box · Esc cancels";
    if (touchesRun())
        return "Dragging and placing change this run only";
    if (placing_)
        return stampHint(open_.toolbox().stamp.pattern, open_.titleOf(*placing_));
    if (linking_)
        return QString("Click the object that %1 should lead to · Esc cancels").arg(toQt(*linking_));
    if (paintsTiles(options_.tool))
        return "Drag paints · Alt drag takes tiles as the brush · Right drag pans · Esc leaves the tool";
    if (options_.tool == Tool::Shapes)
        return "Select an object, then drag the handles of its hitbox or range";
    if (!camera_.isFlat())
        return "Click selects · Drag slides · Alt drag orbits · Middle drag pans · Right drag looks and "
               "flies";
    return "Click selects · Shift adds · Drag moves · Right drag pans · Wheel zooms";
}

std::vector<Item> Pointer::ghosts() const {
    if (drag_)
        return drag_->ghosts();
    if (!placing_ || !point_)
        return {};
    return {
        ghostItem(open_, *placing_,
                  landingPlace(open_, *placing_, pointedAt(open_, camera_, *point_), gridFor(modifiers_)))};
}

void Pointer::paintLinking(ScenePainter& painter, std::span<const Item> items) const {
    const auto* target = linkTarget(items);
    const auto end = target ? target->position : pointedAt(open_, camera_, *point_);
    for (const auto& item : items)
        if (item.isSelected && !item.live)
            painter.arrow(item.position, end, ink::link);
    if (target)
        painter.label(toQt(*linking_) + " → " + open_.titleOf(target->type), above({*point_, QSizeF()}),
                      ink::link);
}

void Pointer::paintLabels(ScenePainter& painter, std::span<const Item* const> marked,
                          std::span<const Item> items) const {
    constexpr std::size_t mostLabels = 24;
    const auto label = [&](const Item& item, const QColor& colour) {
        const auto rect = camera_.toView(item.worldBody());
        if (rect.intersects({{}, camera_.size}))
            painter.label(labelOf(open_, item) + (item.isFaint && !item.live ? " starts here" : ""),
                          above(rect), colour);
    };
    for (const auto* item : marked.first(std::min(marked.size(), mostLabels)))
        label(*item, Qt::white);
    // In three dimensions a marker has nothing else to say what it is. The nearest come first.
    std::multimap<double, const Item*> markers;
    for (const auto& item : camera_.isFlat() ? std::span<const Item>() : items)
        if (item.isMarker() && !item.isDetail && !item.isFaint && !(item.live && item.typeShapes.empty()) &&
            camera_.toView(item.worldBody()).height() > 12 && painter.sees(item.worldBody()))
            markers.emplace(-camera_.zoomAt(item.position), &item);
    // A type has one colour, so one label does for a row of them.
    std::set<std::string_view> named;
    for (std::size_t tries = 0; const auto& [nearness, item] : markers) {
        if (named.contains(item->type) || ++tries > 2 * mostLabels || isCovered(open_, *item, camera_))
            continue;
        named.insert(item->type);
        label(*item, ink::ofType(item->type));
    }
}

void Pointer::paint(ScenePainter& painter, std::span<const Item> items) const {
    const auto hover = point_ && !drag_ && !isPlacing() ? targetAt(*point_, items) : Target();
    const auto isHovered = [&](const Item& item) {
        return hover.isObject() && !hover.part && item.placement == hover.placement &&
               item.live == hover.live;
    };
    for (const auto& item : items)
        if (!item.speech.empty() && painter.sees(item.worldBody()))
            painter.speech(toQt(item.speech), above(camera_.toView(item.worldBody())));
    paintGuides(painter, open_, options_);
    if (hover.guide) {
        painter.polyline(hover.guide->points, ink::selection);
        painter.label(hover.guide->title, above({*point_, QSizeF()}));
    }
    if (linking_ && point_)
        paintLinking(painter, items);
    if (paintsTiles(options_.tool) && point_ && !placing_ && !drag_)
        paintBrush(painter, open_, *point_, options_.tool);
    std::vector<const Item*> marked;
    for (const auto& item : items)
        if ((item.isSelected || isHovered(item)) && painter.sees(item.worldBody()))
            marked.insert(isHovered(item) ? marked.begin() : marked.end(), &item);
    for (const auto* item : marked) {
        painter.corners(item->worldBody(), item->isSelected && !item->isFaint);
        if (const auto floor =
                marked.size() <= 8 ? groundBelow(open_, item->position, Footing::ButSelection) : std::nullopt)
            painter.plumbLine(item->position, *floor);
    }
    for (const auto& grip : grips(items))
        painter.grip(grip, hover.grip && hover.grip->pointIn(camera_) == grip.pointIn(camera_));
    for (const auto& grip : points(items))
        painter.point(grip, hover.point && hover.point->point.position == grip.point.position);
    const auto parts = touchesRun() ? std::vector<GizmoPart>() : gizmoParts(open_, items, camera_, options_);
    painter.gizmo(parts, hover.part);

    if (drag_)
        return drag_->paint(painter, state_);
    for (const auto& placed : ghosts()) {
        painter.corners(placed.worldBody(), false);
        painter.label(open_.titleOf(placed.type) + "   " +
                          positionText(placed.position, open_.description().dimensions),
                      above(camera_.toView(placed.worldBody())));
    }
    if (hover.grip)
        painter.label(
            describe(*hover.grip, open_),
            above(camera_.isFlat() ? camera_.toView(hover.grip->bounds) : QRectF(*point_, QSizeF())));
    if (hover.point)
        painter.label(sentence(hover.point->point.name), above({*point_, QSizeF()}));
    std::erase_if(marked, [&](const Item* item) {
        return (item->isSelected && !parts.empty()) || (item->isFaint && !item->live && !isHovered(*item));
    });
    paintLabels(painter, marked, items);
}

} // namespace diorama::editor
