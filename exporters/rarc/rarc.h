// RARC archives in either byte order, with or without Yaz0. A member's name starts with the root folder's,
// and is found in any letter case.
#pragma once

#include "core/base/archive.h"

#include <bit>

namespace diorama::rarc {

/// By its first four bytes.
bool isArchive(std::string_view bytes);
/// An `ArchiveOpener`.
std::shared_ptr<const Archive> open(FileId file, std::string_view bytes, Diagnostics& diagnostics);
/// A new archive, not compressed. The members' names all start with the same root folder.
std::string create(const std::vector<std::pair<std::string, Bytes>>& members, std::endian order);

} // namespace diorama::rarc
