#pragma once

#include "core/retarget/source.h"

namespace diorama::retarget {

/// The candidate whose title is most like this type's; null if none is like it.
const KnownType* likeliestType(const KnownType& type, std::span<const KnownType> candidates);

} // namespace diorama::retarget
