#pragma once

#include "core/document/project.h"

namespace diorama {

/// Whether what was read from the one's files holds for the other, as it does while a block is dragged.
inline bool haveSameSources(const Project& one, const Project& other) {
    return one.files == other.files && one.includePaths == other.includePaths &&
           one.defines == other.defines && one.root == other.root;
}

} // namespace diorama
