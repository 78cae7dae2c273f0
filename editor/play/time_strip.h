#pragma once

#include "core/play/hindsight.h"
#include "editor/model/open_level.h"

#include <QWidget>

namespace diorama::editor {

/// A ruler over a lane for each kind of mark, with a playhead to drag.
class TimeStrip : public QWidget {
public:
    explicit TimeStrip(OpenLevel& open);

    /// About the playhead. Zooming out ends at the whole run.
    void zoomBy(double factor);
    void showAll();
    /// Where a mark of this frame is drawn.
    QPoint pointOf(std::uint32_t frame, TimeMark::Kind kind) const;
    /// The marks that are there, a line each.
    QString captionsAt(const QPoint& point) const;

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    /// In frames.
    struct Range {
        double first = 0;
        double span = 1;
    };

    Range whole() const;
    Range shown() const { return zoomed_.value_or(whole()); }
    void show(Range range);
    void zoomAbout(double frame, double factor);
    void followPlayhead();
    std::uint32_t playhead() const;
    QRectF lanes() const;
    QRectF laneOf(TimeMark::Kind kind) const;
    double xOf(double frame) const;
    double frameAt(double x) const;
    /// The nearest first.
    std::vector<const TimeMark*> marksAt(const QPoint& point) const;
    void scrubTo(double frame);
    void goToMark(int direction);
    void paintRuler(QPainter& painter) const;
    void paintMarks(QPainter& painter, const Hindsight& hindsight) const;

    OpenLevel& open_;
    /// Empty while the whole run shows.
    std::optional<Range> zoomed_;
    /// Where the user drags the playhead, which the run may not have reached yet.
    std::optional<std::uint32_t> scrubbed_;
    QPoint pressPoint_;
    bool hasMoved_ = false;
    /// While the view is dragged: the frame that was taken hold of.
    std::optional<double> grabbed_;
};

} // namespace diorama::editor
