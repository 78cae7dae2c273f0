#pragma once

#include "core/engine.h"

namespace diorama::opensnes {

/// Writes the assignment that a hitbox's `Origin::Kind::Unset` lacks.
Patch patchOverride(const Dimension& dimension, const FileReader& files);

} // namespace diorama::opensnes
