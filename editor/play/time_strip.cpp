#include "editor/play/time_strip.h"

#include "editor/look/theme.h"
#include "editor/play/captions.h"

#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>

#include <algorithm>
#include <cmath>

namespace diorama::editor {
namespace {

using Kind = TimeMark::Kind;

constexpr int rulerHeight = 20;
constexpr int laneHeight = 16;
constexpr int titleWidth = 64;
constexpr int endMargin = 12;
/// How near a mark the pointer has to be, and how far it moves before a click is a drag.
constexpr int reach = 4;
constexpr double shortestSpan = 30;

struct Lane {
    Kind kind;
    const char* title;
    QColor Theme::* colour;
};

/// In the order of their kinds.
constexpr std::array<Lane, 4> allLanes{{{Kind::Spawn, "Spawns", &Theme::playing},
                                        {Kind::Death, "Deaths", &Theme::error},
                                        {Kind::Hit, "Hits", &Theme::warning},
                                        {Kind::State, "States", &Theme::accent}}};

bool concerns(const TimeMark& mark, const Watch& watch) {
    return mark.subject.isWatchedBy(watch) || (mark.cause && mark.cause->isWatchedBy(watch));
}

/// The indices of the marks from one frame to another.
auto marksBetween(const SharedLog<TimeMark>& marks, double first, double last) {
    const auto countUpTo = [&](double frame) {
        return marks.countUpTo(static_cast<std::size_t>(std::max(frame, 0.0)));
    };
    return std::views::iota(countUpTo(std::ceil(first) - 1), countUpTo(std::max(first, last)));
}

} // namespace

TimeStrip::TimeStrip(OpenLevel& open) : open_(open) {
    setObjectName("timeStrip");
    setAccessibleName("Timeline");
    setFocusPolicy(Qt::ClickFocus);
    setMinimumHeight(rulerHeight + laneHeight * allLanes.size() + 4);
    connect(&open.preview(), &Preview::momentChanged, this, &TimeStrip::followPlayhead);
    connect(&open.preview(), &Preview::started, this, &TimeStrip::showAll);
}

TimeStrip::Range TimeStrip::whole() const {
    const auto& moment = open_.preview().moment();
    // It grows in jumps, so that marks do not crawl while the run is played.
    double span = 10 * open_.description().framesPerSecond;
    while (moment && span < moment->length)
        span *= 1.5;
    return {0, span};
}

void TimeStrip::show(Range range) {
    range.first = std::clamp(range.first, 0.0, std::max(whole().span - range.span, 0.0));
    zoomed_ = range.span < whole().span ? std::optional(range) : std::nullopt;
    update();
}

void TimeStrip::showAll() {
    show(whole());
}

void TimeStrip::zoomBy(double factor) {
    zoomAbout(playhead(), factor);
    followPlayhead();
}

void TimeStrip::zoomAbout(double frame, double factor) {
    const auto range = shown();
    const double span = std::max(range.span / factor, shortestSpan);
    show({frame - (frame - range.first) * span / range.span, span});
}

void TimeStrip::followPlayhead() {
    if (const auto range = shown(); playhead() < range.first || playhead() > range.first + range.span)
        show({playhead() - range.span * (playhead() < range.first ? 0.9 : 0.1), range.span});
    update();
}

std::uint32_t TimeStrip::playhead() const {
    const auto& moment = open_.preview().moment();
    return scrubbed_.value_or(moment ? moment->number : 0);
}

QRectF TimeStrip::lanes() const {
    return QRectF(rect()).adjusted(titleWidth, rulerHeight, -endMargin, -4);
}

QRectF TimeStrip::laneOf(Kind kind) const {
    const auto all = lanes();
    const double height = std::floor(all.height() / allLanes.size());
    return {all.left(), all.top() + height * static_cast<int>(kind), all.width(), height};
}

double TimeStrip::xOf(double frame) const {
    const auto range = shown();
    return lanes().left() + (frame - range.first) / range.span * lanes().width();
}

double TimeStrip::frameAt(double x) const {
    const auto range = shown();
    return range.first + (x - lanes().left()) / std::max(lanes().width(), 1.0) * range.span;
}

QPoint TimeStrip::pointOf(std::uint32_t frame, Kind kind) const {
    return QPointF(xOf(frame), laneOf(kind).center().y()).toPoint();
}

std::vector<const TimeMark*> TimeStrip::marksAt(const QPoint& point) const {
    const auto& moment = open_.preview().moment();
    if (!moment)
        return {};
    const auto& hindsight = *moment->hindsight;
    std::vector<const TimeMark*> found;
    for (const auto index :
         marksBetween(hindsight.marks, frameAt(point.x() - reach), frameAt(point.x() + reach)))
        if (const auto& mark = hindsight.marks[index];
            laneOf(mark.kind).adjusted(-reach, 0, reach, -1).contains(point))
            found.push_back(&mark);
    const double frame = frameAt(point.x());
    std::ranges::stable_sort(found, {}, [&](const TimeMark* mark) {
        return std::pair(!concerns(*mark, hindsight.watch), std::abs(mark->frame - frame));
    });
    return found;
}

QString TimeStrip::captionsAt(const QPoint& point) const {
    constexpr std::size_t mostLines = 8;
    const auto marks = marksAt(point);
    QStringList lines;
    for (const auto* mark : std::span(marks).first(std::min(marks.size(), mostLines)))
        lines << "Frame " + QString::number(mark->frame) + ": " + captionOf(open_, *mark);
    if (marks.size() > mostLines)
        lines << QString("And %1 more").arg(marks.size() - mostLines);
    return lines.join('\n');
}

bool TimeStrip::event(QEvent* event) {
    if (event->type() == QEvent::ToolTip) {
        const auto* help = static_cast<QHelpEvent*>(event);
        const auto captions = captionsAt(help->pos());
        QToolTip::showText(help->globalPos(),
                           captions.isEmpty() ? "Drag to scrub. The wheel zooms, and a middle drag pans."
                                              : "<p style='white-space:pre'>" + captions.toHtmlEscaped(),
                           this, {help->pos() - QPoint(2, 2), QSize(5, 5)});
        return true;
    }
    if (event->type() == QEvent::ShortcutOverride) {
        const auto* key = static_cast<QKeyEvent*>(event);
        // Home to PageDown takes in the arrows.
        event->setAccepted(key->key() >= Qt::Key_Home && key->key() <= Qt::Key_PageDown);
        return true;
    }
    return QWidget::event(event);
}

void TimeStrip::scrubTo(double frame) {
    const auto& moment = open_.preview().moment();
    if (!moment)
        return;
    scrubbed_ =
        static_cast<std::uint32_t>(std::clamp<double>(std::round(frame), 1, std::max(moment->length, 1U)));
    open_.preview().seek(*scrubbed_);
    update();
}

void TimeStrip::mousePressEvent(QMouseEvent* event) {
    pressPoint_ = event->pos();
    hasMoved_ = false;
    if (event->button() != Qt::LeftButton) {
        grabbed_ = frameAt(event->position().x());
    } else if (event->position().x() >= titleWidth - reach) {
        const auto marks = marksAt(event->pos());
        scrubTo(marks.empty() ? frameAt(event->position().x()) : marks.front()->frame);
    }
}

void TimeStrip::mouseMoveEvent(QMouseEvent* event) {
    hasMoved_ = hasMoved_ || std::abs(event->pos().x() - pressPoint_.x()) >= reach;
    if (grabbed_)
        show({shown().first + *grabbed_ - frameAt(event->position().x()), shown().span});
    else if (scrubbed_ && hasMoved_)
        scrubTo(frameAt(event->position().x()));
}

void TimeStrip::mouseReleaseEvent(QMouseEvent*) {
    scrubbed_.reset();
    grabbed_.reset();
    update();
}

void TimeStrip::wheelEvent(QWheelEvent* event) {
    const QPointF notches = QPointF(event->angleDelta()) / 120;
    if (std::abs(notches.x()) > std::abs(notches.y()) || event->modifiers() & Qt::ShiftModifier)
        show({shown().first - (notches.x() + notches.y()) * shown().span / 8, shown().span});
    else
        zoomAbout(frameAt(event->position().x()), std::pow(1.5, notches.y()));
}

void TimeStrip::goToMark(int direction) {
    const auto moment = open_.preview().moment();
    const auto& marks = moment->hindsight->marks;
    const auto& watch = moment->hindsight->watch;
    // Going down, the index wraps round to past the end.
    for (auto index = direction > 0 ? marks.countUpTo(moment->number)
                                    : marks.countUpTo(moment->number - 1) - 1;
         index < marks.size(); index += direction)
        if (watch == Watch() || concerns(marks[index], watch))
            return open_.preview().seek(marks[index].frame);
}

void TimeStrip::keyPressEvent(QKeyEvent* event) {
    auto& preview = open_.preview();
    if (!preview.moment())
        return event->ignore();
    const int stride = event->modifiers() & Qt::ShiftModifier ? 10 : 1;
    switch (event->key()) {
    case Qt::Key_Left: return preview.step(-stride);
    case Qt::Key_Right: return preview.step(stride);
    case Qt::Key_Home: return preview.seek(1);
    case Qt::Key_End: return preview.seek(preview.moment()->length);
    case Qt::Key_PageUp: return goToMark(-1);
    case Qt::Key_PageDown: return goToMark(1);
    default: event->ignore();
    }
}

void TimeStrip::paintRuler(QPainter& painter) const {
    const double rate = open_.description().framesPerSecond;
    const auto range = shown();
    const double leastSeconds = 64 * range.span / std::max(lanes().width(), 1.0) / rate;
    static constexpr std::array steps{0.1, 0.2, 0.5, 1.0, 2.0, 5.0, 10.0, 15.0, 30.0, 60.0, 120.0, 300.0};
    const auto fitting = std::ranges::lower_bound(steps, leastSeconds);
    const double step = fitting != steps.end() ? *fitting : 600 * std::ceil(leastSeconds / 600);
    for (auto tick = std::lround(std::ceil(range.first / rate / step));; ++tick) {
        const double seconds = static_cast<double>(tick) * step;
        const double x = std::round(xOf(seconds * rate));
        if (x > lanes().right())
            break;
        painter.fillRect(QRectF(x, 4, 1, lanes().bottom() - 4), theme().line);
        const auto text = clockText(seconds, step < 1);
        if (x + 4 + fontMetrics().horizontalAdvance(text) < width())
            painter.drawText(QRectF(x + 4, 0, 80, rulerHeight), Qt::AlignVCenter, text);
    }
}

void TimeStrip::paintMarks(QPainter& painter, const Hindsight& hindsight) const {
    enum Weight : std::uint8_t { None, Plain, Stressed };
    const auto range = shown();
    const auto area = lanes();
    const auto columns = static_cast<std::size_t>(std::max(area.width(), 0.0)) + 1;
    // Thousands may share a column of pixels.
    std::vector<std::array<Weight, allLanes.size()>> weights(columns);
    for (const auto index : marksBetween(hindsight.marks, range.first, range.first + range.span)) {
        const auto& mark = hindsight.marks[index];
        const auto column = static_cast<std::size_t>((mark.frame - range.first) / range.span * area.width());
        auto& weight = weights[std::min(column, columns - 1)][static_cast<std::size_t>(mark.kind)];
        weight = std::max(weight, concerns(mark, hindsight.watch) ? Stressed : Plain);
    }
    for (const auto weight : {Plain, Stressed}) {
        for (const auto& lane : allLanes) {
            auto colour = theme().*lane.colour;
            colour.setAlphaF(weight == Plain && hindsight.watch != Watch() ? 0.45F : 1);
            const auto rect = laneOf(lane.kind);
            for (std::size_t column = 0; column < columns; ++column) {
                if (weights[column][static_cast<std::size_t>(lane.kind)] != weight)
                    continue;
                const double x = rect.left() + static_cast<double>(column);
                painter.fillRect(weight == Plain ? QRectF(x, rect.center().y() - 4, 2, 8)
                                                 : QRectF(x - 1, rect.top() + 1, 4, rect.height() - 2),
                                 colour);
            }
        }
    }
}

void TimeStrip::paintEvent(QPaintEvent*) {
    const auto& moment = open_.preview().moment();
    if (!moment)
        return;
    const auto& hindsight = *moment->hindsight;
    QPainter painter(this);
    const auto between = [&](double first, double last) {
        return QRectF(QPointF(xOf(first), lanes().top()), QPointF(xOf(last), lanes().bottom())) & lanes();
    };
    auto past = theme().selected;
    past.setAlphaF(0.5F);
    painter.fillRect(between(0, moment->length), theme().field);
    painter.fillRect(between(0, playhead()), past);
    painter.fillRect(between(hindsight.known, moment->length), QBrush(theme().quietIcon, Qt::BDiagPattern));
    painter.setPen(theme().faintText);
    for (const auto& lane : allLanes) {
        const auto rect = laneOf(lane.kind);
        painter.drawText(QRectF(8, rect.top(), titleWidth - 8, rect.height()),
                         Qt::AlignVCenter | Qt::TextDontClip, lane.title);
    }
    paintRuler(painter);
    paintMarks(painter, hindsight);

    painter.setClipRect(rect().adjusted(titleWidth - 6, 0, 0, 0));
    if (hindsight.ending != Stop::EndOfFrame)
        painter.fillRect(QRectF(xOf(hindsight.known) - 1, lanes().top(), 3, lanes().height()),
                         hindsight.ending == Stop::Fault ? theme().error : theme().warning);
    const double x = std::round(xOf(playhead()));
    painter.fillRect(QRectF(x, rulerHeight - 4, 1, lanes().height() + 4), theme().text);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme().text);
    painter.drawConvexPolygon(
        QPolygonF({{x - 4.5, rulerHeight - 6}, {x + 5.5, rulerHeight - 6}, {x + 0.5, rulerHeight + 1}}));
}

} // namespace diorama::editor
