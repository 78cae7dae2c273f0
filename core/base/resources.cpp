#include "core/base/resources.h"

#include <vector>

namespace diorama {

/// The build writes this from `resources/`.
std::span<const Resource> commonResources();

namespace {

std::vector<Resource>& table() {
    static std::vector<Resource> all(commonResources().begin(), commonResources().end());
    return all;
}

} // namespace

std::span<const Resource> resources() {
    return table();
}

void addResources(std::span<const Resource> more) {
    table().insert(table().end(), more.begin(), more.end());
}

} // namespace diorama
