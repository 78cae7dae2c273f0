// Paths are UTF-8, with forward slashes.
#pragma once

#include <string>
#include <string_view>

namespace diorama {

/// Of the "/" or the "C:/" that it starts with; 0 if it is not absolute.
std::size_t rootLength(std::string_view path);
/// With no "." or "..". It need not exist, and links are not followed.
std::string absolutePath(std::string_view written);
/// A source file may name a path in any bytes, where the system may take only Unicode.
std::string legalPath(std::string_view written);
/// Whether names that differ only in letter case are one file.
bool namesIgnoreCase();

/// Where this user's Diorama keeps what it can work out again. It may not exist yet. Empty if there is no
/// such place.
std::string cacheFolder();

} // namespace diorama
