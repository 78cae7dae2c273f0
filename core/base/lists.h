#pragma once

#include <algorithm>
#include <type_traits>
#include <vector>

namespace diorama {

/// For a short list whose order matters.
template <class Item>
void addOnce(std::vector<Item>& items, const std::type_identity_t<Item>& item) {
    if (std::ranges::find(items, item) == items.end())
        items.push_back(item);
}

} // namespace diorama
