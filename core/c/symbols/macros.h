#pragma once

#include "core/level/symbols.h"

#include <span>

namespace diorama::c {

/// Every `#define` in these files, whatever conditions stand around it. One that stands for a variable of
/// `declared` has its type, and one that stands for a member is a member too.
Symbols findMacros(std::span<const FileId> files, const FileReader& reader, const Symbols& declared);

} // namespace diorama::c
