#pragma once

#include "core/geometry/vector.h"

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

namespace diorama::editor {

/// What passes for a box must pass for any box around it, as "meets this ray" and "is in view" do.
using BoxTest = std::function<bool(const Bounds&)>;

/// Finds the few of many boxes that pass a test, without trying the rest.
class BoxTree {
public:
    explicit BoxTree(std::span<const Bounds> boxes);

    /// Their indices, ascending. A box that is not finite always passes.
    std::vector<std::size_t> passing(const BoxTest& test) const;

private:
    struct Entry {
        Bounds box;
        std::size_t index = 0;
    };

    /// A node has its halves at 2n and 2n + 1.
    void build(std::size_t node, std::span<Entry> entries);
    void collect(std::size_t node, std::span<const Entry> entries, const BoxTest& test,
                 std::vector<std::size_t>& found) const;

    std::vector<Entry> entries_;
    std::vector<Bounds> nodes_;
    std::vector<std::size_t> unbounded_;
};

} // namespace diorama::editor
