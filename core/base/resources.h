#pragma once

#include <span>
#include <string_view>

namespace diorama {

/// A file of `resources/`, built into the program. Readers see it under the path ":/<name>".
struct Resource {
    std::string_view name;
    std::string_view bytes;
};

std::span<const Resource> resources();

/// For an engine that keeps its files outside `resources/`. Call it before another thread may read any.
void addResources(std::span<const Resource> more);

} // namespace diorama
