#pragma once

#include "core/base/system/memory.h"

namespace diorama {

/// For a string or a vector that is about to be filled. The first touch of each small page can cost more than
/// all that is done with its bytes.
template <class Container>
void reserveLarge(Container& container, std::size_t count) {
    container.reserve(count);
    preferLargePages(container.data(), count * sizeof(*container.data()));
}

} // namespace diorama
