// Here x runs from layer to layer and y along a layer; a downward layout is transposed at the end.
#include "editor/script/graph_layout.h"

#include <QTransform>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <numeric>
#include <set>

namespace diorama::editor {
namespace {

constexpr double layerGap = 44, boxGap = 20, bendGap = 11, loopHeight = 16, portGap = 12, headLength = 8;
constexpr int orderingSweeps = 8, spacingSweeps = 100;

/// A box, or a bend.
struct Node {
    QSizeF size{0, 0};
    std::size_t layer = 0;
    /// Kept clear above it, for an arrow to itself.
    double headroom = 0;
    /// In the layer before, and in the layer after.
    std::array<std::vector<std::size_t>, 2> neighbours;
    QPointF centre;
};

class Layers {
public:
    Layers(std::span<const QSizeF> sizes, std::span<const GraphArrow> arrows)
        : boxCount_(sizes.size()), arrows_(arrows) {
        for (const auto& size : sizes)
            nodes_.push_back({size});
        rank();
        for (const auto& arrow : arrows)
            routes_.push_back(route(arrow));
        for (int sweep = 0; sweep < orderingSweeps; ++sweep)
            order(sweep % 2);
        for (int sweep = 0; sweep < spacingSweeps; ++sweep)
            for (const auto& layer : layers_)
                space(layer);
        placeLayers();
    }

    QRectF boxOf(std::size_t node) const {
        const auto size = nodes_[node].size;
        return {nodes_[node].centre - QPointF(size.width(), size.height()) / 2, size};
    }

    QPainterPath pathOf(std::size_t arrow) const {
        const auto& route = routes_[arrow];
        if (route.size() == 1)
            return loopOf(boxOf(route[0]));
        const bool goesBack = nodes_[route[0]].layer > nodes_[route[1]].layer;
        const double way = goesBack ? -1 : 1;
        QPainterPath path(port(route[0], route[1], goesBack));
        for (std::size_t at = 1; at < route.size(); ++at) {
            const bool isLast = at + 1 == route.size();
            const auto end = isLast ? port(route[at], route[at - 1], goesBack) : nodes_[route[at]].centre;
            // It bends only between two layers, where there are no boxes.
            const QPointF from(edgeOf(route[at - 1], way), path.currentPosition().y());
            const QPointF to(edgeOf(route[at], -way) - (isLast ? way * headLength : 0), end.y());
            const double middle = (from.x() + to.x()) / 2;
            path.lineTo(from);
            path.cubicTo(middle, from.y(), middle, to.y(), to.x(), to.y());
            path.lineTo(end);
        }
        return path;
    }

private:
    static QPainterPath loopOf(const QRectF& box) {
        const double x = box.center().x(), top = box.top() - loopHeight * 4 / 3;
        QPainterPath path({x + 9, box.top()});
        path.cubicTo(x + 14, top, x - 9, top, x - 9, box.top() - headLength / 2);
        path.lineTo(x - 9, box.top());
        return path;
    }

    /// An arrow that goes against the order in which a depth-first walk finishes closes a cycle.
    void rank() {
        std::vector<std::vector<std::size_t>> next(boxCount_);
        for (const auto& [from, to] : arrows_)
            next[from].push_back(to);
        std::vector<bool> isSeen(boxCount_);
        std::vector<std::size_t> sorted;
        for (std::size_t root = 0; root < boxCount_; ++root) {
            std::vector<std::size_t> finished;
            std::vector<std::pair<std::size_t, std::size_t>> walk{{root, 0}};
            if (isSeen[root])
                continue;
            for (isSeen[root] = true; !walk.empty();) {
                auto& [node, tried] = walk.back();
                if (tried == next[node].size()) {
                    finished.push_back(node);
                    walk.pop_back();
                } else if (const auto to = next[node][tried++]; !isSeen[to]) {
                    isSeen[to] = true;
                    walk.emplace_back(to, 0);
                }
            }
            sorted.insert(sorted.end(), finished.rbegin(), finished.rend());
        }
        std::vector<bool> isRanked(boxCount_);
        for (const auto node : sorted) {
            for (const auto& [from, to] : arrows_)
                if (const auto other = from == node ? to : from;
                    (from == node || to == node) && isRanked[other])
                    nodes_[node].layer = std::max(nodes_[node].layer, nodes_[other].layer + 1);
            isRanked[node] = true;
            join(node);
        }
    }

    void join(std::size_t node) {
        layers_.resize(std::max(layers_.size(), nodes_[node].layer + 1));
        auto& layer = layers_[nodes_[node].layer];
        nodes_[node].centre.setY(static_cast<double>(layer.size()));
        layer.push_back(node);
    }

    /// Arrows to one state share their bends, so that many of them make one line.
    std::vector<std::size_t> route(const GraphArrow& arrow) {
        std::vector<std::size_t> route{arrow.from};
        if (arrow.from == arrow.to)
            nodes_[arrow.from].headroom = loopHeight;
        while (route.back() != arrow.to) {
            const auto last = route.back();
            const bool goesOn = nodes_[last].layer < nodes_[arrow.to].layer;
            const auto layer = goesOn ? nodes_[last].layer + 1 : nodes_[last].layer - 1;
            const auto bend = bends_
                                  .try_emplace({arrow.to, layer},
                                               layer == nodes_[arrow.to].layer ? arrow.to : nodes_.size())
                                  .first;
            const auto node = route.emplace_back(bend->second);
            if (node == nodes_.size()) {
                nodes_.push_back({.layer = layer});
                join(node);
            }
            if (links_.emplace(last, node).second) {
                nodes_[last].neighbours[goesOn].push_back(node);
                nodes_[node].neighbours[!goesOn].push_back(last);
            }
        }
        return route;
    }

    double meanOf(const std::vector<std::size_t>& nodes, double otherwise) const {
        const auto add = [&](double sum, std::size_t node) { return sum + nodes_[node].centre.y(); };
        return nodes.empty() ? otherwise
                             : std::accumulate(nodes.begin(), nodes.end(), 0.0, add) /
                                   static_cast<double>(nodes.size());
    }

    void order(int side) {
        for (std::size_t step = 0; step < layers_.size(); ++step) {
            auto& layer = layers_[side == 0 ? step : layers_.size() - 1 - step];
            for (const auto node : layer)
                nodes_[node].centre.setY(meanOf(nodes_[node].neighbours[side], nodes_[node].centre.y()));
            std::ranges::stable_sort(layer, {}, [&](std::size_t node) { return nodes_[node].centre.y(); });
            for (std::size_t at = 0; at < layer.size(); ++at)
                nodes_[layer[at]].centre.setY(static_cast<double>(at) -
                                              static_cast<double>(layer.size()) / 2);
        }
    }

    /// Each wants to be level with its neighbours. Those that would overlap move as one block.
    void space(const std::vector<std::size_t>& layer) {
        struct Block {
            double sum = 0;
            /// Each arrow pulls alike, or the whole drawing would lean.
            double weight = 0;
            std::size_t count = 1;

            double mean() const { return sum / weight; }
            void absorb(const Block& next) {
                sum += next.sum;
                weight += next.weight;
                count += next.count;
            }
        };
        std::vector<Block> blocks;
        std::vector<double> offsets;
        for (std::size_t at = 0; at < layer.size(); ++at) {
            const auto& node = nodes_[layer[at]];
            const bool areBoxes = at > 0 && layer[at] < boxCount_ && layer[at - 1] < boxCount_;
            offsets.push_back(at == 0 ? 0
                                      : offsets.back() +
                                            (nodes_[layer[at - 1]].size.height() + node.size.height()) / 2 +
                                            node.headroom + (areBoxes ? boxGap : bendGap));
            auto neighbours = node.neighbours[0];
            neighbours.insert(neighbours.end(), node.neighbours[1].begin(), node.neighbours[1].end());
            const double weight = std::max(static_cast<double>(neighbours.size()), 0.01);
            blocks.push_back({(meanOf(neighbours, 0) - offsets.back()) * weight, weight});
            for (; blocks.size() > 1 && blocks.rbegin()[1].mean() > blocks.back().mean(); blocks.pop_back())
                blocks.rbegin()[1].absorb(blocks.back());
        }
        std::size_t at = 0;
        for (const auto& block : blocks)
            for (const auto end = at + block.count; at < end; ++at)
                nodes_[layer[at]].centre.setY(block.mean() + offsets[at]);
    }

    void placeLayers() {
        double left = 0;
        for (const auto& layer : layers_) {
            double width = 0, climb = 0;
            for (const auto node : layer) {
                width = std::max(width, nodes_[node].size.width());
                for (const auto other : nodes_[node].neighbours[1])
                    climb = std::max(climb, std::abs(nodes_[other].centre.y() - nodes_[node].centre.y()));
            }
            for (const auto node : layer)
                nodes_[node].centre.setX(left + width / 2);
            widths_.push_back(width);
            // Steep arrows need more room to be told apart.
            left += width + layerGap + std::min(climb / 8, 2 * layerGap);
        }
    }

    double edgeOf(std::size_t node, double way) const {
        return nodes_[node].centre.x() + way * widths_[nodes_[node].layer] / 2;
    }

    /// Arrows meet a side of a box in the order of where they come from, and each way has its own place.
    QPointF port(std::size_t box, std::size_t other, bool goesBack) const {
        const auto& node = nodes_[box];
        const bool isAfter = nodes_[other].layer > node.layer;
        std::set<std::pair<double, bool>> ports;
        for (const auto neighbour : node.neighbours[isAfter]) {
            if (links_.contains({box, neighbour}))
                ports.emplace(nodes_[neighbour].centre.y(), !isAfter);
            if (links_.contains({neighbour, box}))
                ports.emplace(nodes_[neighbour].centre.y(), isAfter);
        }
        const auto index = static_cast<double>(
            std::distance(ports.begin(), ports.find({nodes_[other].centre.y(), goesBack})));
        const auto count = static_cast<double>(ports.size());
        const double gap = std::min(portGap, (node.size.height() - 6) / count);
        return node.centre +
               QPointF((isAfter ? 0.5 : -0.5) * node.size.width(), (index - (count - 1) / 2) * gap);
    }

    std::size_t boxCount_;
    std::span<const GraphArrow> arrows_;
    /// The boxes first.
    std::vector<Node> nodes_;
    std::vector<std::vector<std::size_t>> layers_;
    std::vector<double> widths_;
    /// By the state that they lead to, and their layer.
    std::map<std::pair<std::size_t, std::size_t>, std::size_t> bends_;
    std::set<std::pair<std::size_t, std::size_t>> links_;
    /// The nodes that each arrow passes, its ends included.
    std::vector<std::vector<std::size_t>> routes_;
};

} // namespace

GraphLayout layOutGraph(std::span<const QSizeF> sizes, std::span<const GraphArrow> arrows, bool goesRight) {
    std::vector<QSizeF> turned;
    for (const auto& size : sizes)
        turned.push_back(goesRight ? size : size.transposed());
    const Layers layers(turned, arrows);
    const auto back = goesRight ? QTransform() : QTransform(0, 1, 1, 0, 0, 0);
    GraphLayout layout;
    for (std::size_t box = 0; box < sizes.size(); ++box)
        layout.bounds |= layout.boxes.emplace_back(back.mapRect(layers.boxOf(box)));
    for (std::size_t arrow = 0; arrow < arrows.size(); ++arrow)
        layout.bounds |= layout.arrows.emplace_back(back.map(layers.pathOf(arrow))).boundingRect();
    return layout;
}

} // namespace diorama::editor
