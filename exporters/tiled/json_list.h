// Adds to and removes from a JSON array or object, keeping its commas right and its layout as it is.
#pragma once

#include "core/document/patch.h"

#include <span>

namespace diorama::tiled {

/// What stands after the opening bracket, between two items, and before the closing bracket.
struct JsonLayout {
    std::string lead;
    std::string separator = ",";
    std::string tail;

    /// The layout of `container`, if it has items; whatever it does not show is as in `usual`.
    static JsonLayout of(std::string_view text, Span container, std::span<const Span> items,
                         JsonLayout usual);

    bool breaksLines() const { return separator.find('\n') != std::string::npos; }
    /// What an item's line begins with.
    std::string_view indent() const;
    JsonLayout indentedBy(std::string_view step, int times) const;
    std::string enclose(char open, std::span<const std::string> items, char close) const;
};

struct JsonListEdit {
    /// Both ascend. An insertion goes before the item with its index, which may be one past the last.
    std::vector<std::size_t> removals;
    std::vector<std::pair<std::size_t, std::string>> insertions;

    bool empty() const { return removals.empty() && insertions.empty(); }
    bool empties(std::size_t count) const {
        return count != 0 && removals.size() == count && insertions.empty();
    }
};

void editJsonList(Span container, std::span<const Span> items, const JsonLayout& layout,
                  const JsonListEdit& edit, Patches& out);

} // namespace diorama::tiled
