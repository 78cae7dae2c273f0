#include "editor/model/box_tree.h"

#include <glm/common.hpp>

#include <algorithm>
#include <bit>
#include <cmath>

namespace diorama::editor {
namespace {

constexpr std::size_t mostInLeaf = 4;

bool isFinite(const Bounds& box) {
    const auto sum = glm::abs(box.low) + glm::abs(box.high);
    return std::isfinite(sum.x + sum.y + sum.z);
}

} // namespace

BoxTree::BoxTree(std::span<const Bounds> boxes) {
    entries_.reserve(boxes.size());
    for (std::size_t index = 0; index < boxes.size(); ++index) {
        if (isFinite(boxes[index]))
            entries_.push_back({boxes[index], index});
        else
            unbounded_.push_back(index);
    }
    nodes_.resize(2 * std::bit_ceil(entries_.size() / mostInLeaf + 1));
    if (!entries_.empty())
        build(1, entries_);
}

void BoxTree::build(std::size_t node, std::span<Entry> entries) {
    auto all = entries.front().box;
    Bounds middles{all.centre(), all.centre()};
    for (const auto& [box, index] : entries) {
        all = {glm::min(all.low, box.low), glm::max(all.high, box.high)};
        middles = {glm::min(middles.low, box.centre()), glm::max(middles.high, box.centre())};
    }
    nodes_[node] = all;
    if (entries.size() <= mostInLeaf)
        return;
    const auto spread = middles.size();
    const int axis = spread.x >= spread.y && spread.x >= spread.z ? 0 : spread.y >= spread.z ? 1 : 2;
    const auto half = entries.size() / 2;
    std::ranges::nth_element(
        entries, entries.begin() + static_cast<std::ptrdiff_t>(half), {},
        [axis](const Entry& entry) { return entry.box.low[axis] + entry.box.high[axis]; });
    build(2 * node, entries.first(half));
    build(2 * node + 1, entries.subspan(half));
}

void BoxTree::collect(std::size_t node, std::span<const Entry> entries, const BoxTest& test,
                      std::vector<std::size_t>& found) const {
    if (entries.empty() || !test(nodes_[node]))
        return;
    if (entries.size() > mostInLeaf) {
        collect(2 * node, entries.first(entries.size() / 2), test, found);
        return collect(2 * node + 1, entries.subspan(entries.size() / 2), test, found);
    }
    for (const auto& entry : entries)
        if (test(entry.box))
            found.push_back(entry.index);
}

std::vector<std::size_t> BoxTree::passing(const BoxTest& test) const {
    auto found = unbounded_;
    collect(1, entries_, test, found);
    std::ranges::sort(found);
    return found;
}

} // namespace diorama::editor
