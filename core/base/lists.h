#pragma once

#include <algorithm>
#include <vector>

namespace diorama {

/// For a short list whose order matters.
template <class Item>
void addOnce(std::vector<Item>& items, const auto& item) {
    if (std::ranges::find(items, item) == items.end())
        items.emplace_back(item);
}

} // namespace diorama
