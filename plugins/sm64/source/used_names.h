#pragma once

#include "plugins/sm64/source/scan.h"

namespace diorama::sm64 {

/// Our headers of constants and fields, with blanks for each definition that no source mentions. Every source
/// reads these thousands of lines, which would otherwise be most of a compile. Empty if a source pastes
/// tokens, and so might mean any name.
std::map<FileId, Bytes> headersOfUsedNames(const ScannedFiles& scanned, const Project& project);

/// A header for what the sources mention of a checkout: its constants where ours are missing or differ, its
/// behaviour scripts, and those of our fields that it calls otherwise.
std::string checkoutNames(const ScannedFiles& scanned, const Facts& facts,
                          const ScannedFiles& checkoutScripts);

} // namespace diorama::sm64
