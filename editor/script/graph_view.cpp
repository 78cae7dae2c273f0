#include "editor/script/graph_view.h"

#include "editor/look/theme.h"
#include "editor/model/qt_text.h"

#include <QApplication>
#include <QMouseEvent>
#include <QPainter>
#include <QTextDocument>
#include <QToolTip>

#include <algorithm>
#include <cmath>
#include <utility>

namespace diorama::editor {
namespace {

constexpr double margin = 16, padding = 9, widestText = 210, reach = 5;
/// A graph that would be smaller than this opens on its first state instead.
constexpr double readableZoom = 0.7;
constexpr double leastZoom = 0.05, mostZoom = 3;

QFont detailFont(QFont font) {
    if (font.pixelSize() > 0)
        font.setPixelSize(font.pixelSize() - 2);
    else
        font.setPointSizeF(font.pointSizeF() * 0.85);
    return font;
}

QSizeF sizeOf(const StateGraph::State& state, const QFont& font) {
    const QFontMetricsF name(font), detail(detailFont(font));
    const double width =
        std::max(name.horizontalAdvance(toQt(state.name)), detail.horizontalAdvance(toQt(state.detail)));
    return {std::clamp(width + 2, 36.0, widestText) + 2 * padding,
            name.height() + (state.detail.empty() ? 0 : detail.height()) + padding + 2};
}

} // namespace

GraphView::GraphView(std::function<void(Span)> onChosen) : onChosen_(std::move(onChosen)) {
    setAccessibleName("State graph");
    setMouseTracking(true);
    setMinimumSize(120, 60);
}

void GraphView::setGraph(StateGraph graph) {
    std::erase_if(graph.transitions,
                  [&](const auto& way) { return std::max(way.from, way.to) >= graph.states.size(); });
    const bool isSame = std::ranges::equal(graph.states, graph_.states, {}, &StateGraph::State::name,
                                           &StateGraph::State::name);
    const bool wentRight = layout_.boxes == layouts_[0].boxes;
    graph_ = std::move(graph);
    std::vector<QSizeF> sizes;
    for (const auto& state : graph_.states)
        sizes.push_back(sizeOf(state, font()));
    std::vector<GraphArrow> arrows;
    for (const auto& transition : graph_.transitions)
        arrows.push_back({transition.from, transition.to});
    layouts_ = {layOutGraph(sizes, arrows, true), layOutGraph(sizes, arrows, false)};
    layout_ = layouts_[wentRight ? 0 : 1];
    hovered_ = {};
    showsAll_ = showsAll_ && isSame;
    if (!isSame || !isMoved_)
        frame();
    update();
}

void GraphView::setLit(std::set<std::string> states) {
    if (states == lit_)
        return;
    lit_ = std::move(states);
    const auto lit = lit_.size() == 1
                         ? std::ranges::find(graph_.states, *lit_.begin(), &StateGraph::State::name)
                         : graph_.states.end();
    const auto index = static_cast<std::size_t>(lit - graph_.states.begin());
    if (!isMoved_ && lit != graph_.states.end() && !QRectF(rect()).contains(boxOf(index)))
        centre_ = layout_.boxes[index].center();
    update();
}

double GraphView::zoomToFit(const GraphLayout& layout) const {
    return std::clamp(std::min((width() - 2 * margin) / std::max(layout.bounds.width(), 1.0),
                               (height() - 2 * margin) / std::max(layout.bounds.height(), 1.0)),
                      leastZoom, 1.0);
}

void GraphView::frame() {
    isMoved_ = false;
    layout_ = layouts_[zoomToFit(layouts_[0]) >= zoomToFit(layouts_[1]) ? 0 : 1];
    zoom_ = std::max(zoomToFit(layout_), showsAll_ ? leastZoom : readableZoom);
    centre_ = layout_.bounds.center();
    if (!layout_.boxes.empty()) {
        const auto first = layout_.boxes.front();
        const QPointF half(std::max(width() / 2.0 - margin, 0.0) / zoom_,
                           std::max(height() / 2.0 - margin, 0.0) / zoom_);
        centre_ = {std::min(std::max(centre_.x(), first.right() - half.x()), first.left() + half.x()),
                   std::min(std::max(centre_.y(), first.bottom() - half.y()), first.top() + half.y())};
    }
    update();
}

void GraphView::fit() {
    showsAll_ = true;
    frame();
}

void GraphView::resizeEvent(QResizeEvent*) {
    if (!isMoved_)
        frame();
}

QTransform GraphView::toWidget() const {
    return QTransform()
        .translate(width() / 2.0, height() / 2.0)
        .scale(zoom_, zoom_)
        .translate(-centre_.x(), -centre_.y());
}

void GraphView::paintArrow(QPainter& painter, std::size_t transition, const QColor& colour,
                           double width) const {
    const auto& path = layout_.arrows[transition];
    painter.strokePath(path, QPen(colour, width));
    const auto tip = path.currentPosition();
    auto back = QLineF(tip, path.elementAt(path.elementCount() - 2));
    back.setLength(8);
    const QPointF side(-back.dy() * 0.45, back.dx() * 0.45);
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawPolygon(QPolygonF({tip, back.p2() + side, back.p2() - side}));
}

void GraphView::paintState(QPainter& painter, std::size_t index) const {
    const auto& state = graph_.states[index];
    const auto box = layout_.boxes[index];
    const bool isLit = lit_.contains(state.name);
    const auto outline = hovered_.state == index ? theme().accent
                         : isLit                 ? theme().playing
                         : index == 0            ? theme().text
                                                 : theme().quietIcon;
    painter.setPen(QPen(outline, index == 0 || isLit ? 2 : 1));
    painter.setBrush(isLit ? theme().playing : theme().raised);
    painter.drawRoundedRect(box, 6, 6);
    auto line = box.adjusted(padding, padding / 2 + 1, -padding, 0);
    for (const auto* text : {&state.name, &state.detail}) {
        painter.setFont(text == &state.name ? font() : detailFont(font()));
        painter.setPen(isLit ? theme().field : text == &state.name ? theme().text : theme().faintText);
        const QFontMetricsF metrics(painter.font());
        painter.drawText(line, Qt::AlignHCenter | Qt::AlignTop,
                         metrics.elidedText(toQt(*text), Qt::ElideMiddle, line.width()));
        line.setTop(line.top() + metrics.height());
    }
}

void GraphView::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.fillRect(rect(), theme().field);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setTransform(toWidget());
    const auto& ways = graph_.transitions;
    for (std::size_t way = 0; way < ways.size(); ++way)
        paintArrow(painter, way, theme().faintText, 1.2);
    for (std::size_t way = 0; way < ways.size(); ++way)
        if (hovered_.transition == way || hovered_.state == ways[way].from)
            paintArrow(painter, way, theme().accent, 2);
        else if (lit_.contains(graph_.states[ways[way].from].name))
            paintArrow(painter, way, theme().playing, 1.6);
    for (std::size_t state = 0; state < graph_.states.size(); ++state)
        paintState(painter, state);
}

GraphView::Hit GraphView::hitAt(const QPointF& point) const {
    const auto inGraph = toWidget().inverted().map(point);
    for (std::size_t state = 0; state < layout_.boxes.size(); ++state)
        if (layout_.boxes[state].contains(inGraph))
            return {.state = state};
    // Narrowly first, so that of two arrows side by side the nearer wins.
    for (const double distance : {1.5, reach}) {
        QPainterPathStroker stroker;
        stroker.setWidth(2 * distance / zoom_);
        const QMarginsF around(stroker.width(), stroker.width(), stroker.width(), stroker.width());
        for (std::size_t way = 0; way < layout_.arrows.size(); ++way)
            if (const auto& path = layout_.arrows[way];
                (path.controlPointRect() + around).contains(inGraph) &&
                stroker.createStroke(path).contains(inGraph))
                return {.transition = way};
    }
    return {};
}

void GraphView::hover(const Hit& hit) {
    setCursor(hit == Hit() ? Qt::ArrowCursor : Qt::PointingHandCursor);
    if (std::exchange(hovered_, hit) != hit)
        update();
}

void GraphView::mousePressEvent(QMouseEvent* event) {
    pressed_ = event->position();
    isPanning_ = false;
}

void GraphView::mouseMoveEvent(QMouseEvent* event) {
    if (event->buttons() == Qt::NoButton)
        return hover(hitAt(event->position()));
    const auto moved = event->position() - pressed_;
    isPanning_ = isPanning_ || moved.manhattanLength() >= QApplication::startDragDistance();
    if (!isPanning_)
        return;
    centre_ -= moved / zoom_;
    pressed_ = event->position();
    isMoved_ = true;
    update();
}

void GraphView::mouseReleaseEvent(QMouseEvent* event) {
    const auto hit = isPanning_ || event->button() != Qt::LeftButton ? Hit() : hitAt(event->position());
    if (hit != Hit())
        onChosen_(hit.state ? graph_.states[*hit.state].span : graph_.transitions[*hit.transition].span);
}

void GraphView::wheelEvent(QWheelEvent* event) {
    const auto under = toWidget().inverted().map(event->position());
    const double zoom =
        std::clamp(zoom_ * std::pow(1.2, event->angleDelta().y() / 120.0), leastZoom, mostZoom);
    centre_ = under + (centre_ - under) * zoom_ / zoom;
    zoom_ = zoom;
    isMoved_ = true;
    update();
}

bool GraphView::event(QEvent* event) {
    if (event->type() == QEvent::Leave)
        hover({});
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    std::string text;
    if (const auto state = hovered_.state)
        text = fmt::format("{}{}\n{}", graph_.states[*state].name, *state == 0 ? " (the first)" : "",
                           graph_.states[*state].detail);
    else if (const auto way = hovered_.transition)
        text = fmt::format("{} to {}", graph_.states[graph_.transitions[*way].from].name,
                           graph_.states[graph_.transitions[*way].to].name);
    QToolTip::showText(static_cast<QHelpEvent*>(event)->globalPos(),
                       text.empty() ? "" : Qt::convertFromPlainText(toQt(text).trimmed()), this);
    return true;
}

} // namespace diorama::editor
