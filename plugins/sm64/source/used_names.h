#pragma once

#include "plugins/sm64/source/scan.h"

namespace diorama::sm64 {

/// Our headers of constants and fields, with blanks for each definition that no source mentions. Every source
/// reads these thousands of lines, which would otherwise be most of a compile. Empty if a source pastes
/// tokens, and so might mean any name.
std::map<FileId, Bytes> headersOfUsedNames(const ScannedFiles& scanned, const Project& project);

} // namespace diorama::sm64
