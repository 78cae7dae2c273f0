#pragma once

#include "plugins/sm64/source/scan.h"

namespace diorama::sm64 {

/// Our headers of constants and fields, with blanks for each definition that no source mentions. Every source
/// reads these thousands of lines, which would otherwise be most of a compile. Empty if a source pastes
/// tokens, and so might mean any name.
std::map<FileId, Bytes> headersOfUsedNames(const ScannedFiles& scanned, const Project& project);

/// A header that gives a checkout's value to each constant that the sources mention and ours lack or differ
/// on.
std::string checkoutConstants(const ScannedFiles& scanned, const Facts& facts);

} // namespace diorama::sm64
