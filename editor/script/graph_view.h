#pragma once

#include "core/level/state_graph.h"
#include "editor/script/graph_layout.h"

#include <QWidget>

#include <array>
#include <functional>
#include <optional>
#include <set>

namespace diorama::editor {

/// Draws a state graph. Drag pans, the wheel zooms, and a click chooses a state or an arrow.
class GraphView : public QWidget {
public:
    explicit GraphView(std::function<void(Span)> onChosen);

    /// The view stays where it is if the states are the same.
    void setGraph(StateGraph graph);
    const StateGraph& graph() const { return graph_; }
    void setLit(std::set<std::string> states);
    const std::set<std::string>& lit() const { return lit_; }
    /// Shows all of it.
    void fit();

    // In the widget's coordinates.
    QRectF boxOf(std::size_t state) const { return toWidget().mapRect(layout_.boxes[state]); }
    QPainterPath arrowOf(std::size_t transition) const { return toWidget().map(layout_.arrows[transition]); }

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    /// At most one is set.
    struct Hit {
        std::optional<std::size_t> state, transition;

        bool operator==(const Hit&) const = default;
    };

    QTransform toWidget() const;
    double zoomToFit(const GraphLayout& layout) const;
    void frame();
    Hit hitAt(const QPointF& point) const;
    void hover(const Hit& hit);
    void paintArrow(QPainter& painter, std::size_t transition, const QColor& colour, double width) const;
    void paintState(QPainter& painter, std::size_t state) const;

    std::function<void(Span)> onChosen_;
    StateGraph graph_;
    /// Rightward and downward; the one that fits better is in use.
    std::array<GraphLayout, 2> layouts_;
    GraphLayout layout_;
    std::set<std::string> lit_;
    Hit hovered_;
    QPointF centre_;
    double zoom_ = 1;
    /// Until the user moves the view, it follows the widget's size.
    bool isMoved_ = false;
    /// Even where that makes it too small to read.
    bool showsAll_ = false;
    QPointF pressed_;
    bool isPanning_ = false;
};

} // namespace diorama::editor
