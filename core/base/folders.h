#pragma once

#include "core/base/span.h"

#include <vector>

namespace diorama {

bool isFolder(FileId path);
/// Its name without the extension.
std::string stemOf(FileId file);
/// Files and folders on the disk, by name. None if it cannot be read.
std::vector<FileId> entriesOf(std::string_view folder);

} // namespace diorama
