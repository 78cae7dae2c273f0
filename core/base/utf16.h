// Windows tools save UTF-16 unasked. Tables, XML and our own formats may be in it: they are UTF-8 in memory,
// with a byte order mark, and UTF-16 again on the disk. A game's sources may not, as its tools would refuse
// them.
#pragma once

#include "core/base/span.h"

#include <optional>

namespace diorama {

/// By its byte order mark, or else by a zero beside each of its first letters.
bool looksLikeUtf16(std::string_view bytes);

/// The file's bytes as the parsers see them.
std::string decodedFile(FileId file, std::string bytes);

/// What to write for `text`, where `file` is UTF-16 on the disk now. Empty if it is not, or if `text` is not
/// UTF-8; then `text` is written as it is.
std::optional<std::string> encodedLikeFile(FileId file, std::string_view text);

} // namespace diorama
