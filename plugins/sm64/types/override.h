#pragma once

#include "core/engine.h"

namespace diorama::sm64 {

/// Writes the command that sizes with `Origin::Kind::Unset` lack. It takes all of an edit's overrides at
/// once, since one command holds several sizes.
Patches patchOverride(std::span<const Edit::Override> overrides, const FileReader& files,
                      Diagnostics& diagnostics);

} // namespace diorama::sm64
