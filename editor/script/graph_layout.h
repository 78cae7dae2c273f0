// A layered drawing of a directed graph: cycles are broken, nodes are ranked, long arrows get a bend in
// each layer that they cross, and each layer is ordered and spaced to suit its neighbours.
#pragma once

#include <QPainterPath>

#include <span>
#include <vector>

namespace diorama::editor {

struct GraphArrow {
    std::size_t from = 0;
    std::size_t to = 0;
};

struct GraphLayout {
    std::vector<QRectF> boxes;
    /// Each runs from the edge of one box to the edge of the other, and through none.
    std::vector<QPainterPath> arrows;
    QRectF bounds;
};

/// The first box is in the first layer. Layers go rightward, or else downward.
GraphLayout layOutGraph(std::span<const QSizeF> sizes, std::span<const GraphArrow> arrows, bool goesRight);

} // namespace diorama::editor
