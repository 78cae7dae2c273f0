#pragma once

#include "core/base/diagnostics.h"

#include <span>

namespace diorama {

/// Null, with an error that says which, if the file is missing, is UTF-16 or is not text at all.
Bytes readTextFile(FileId file, const FileReader& files, Diagnostics& diagnostics);

/// Says why `file` cannot be read, at the place that named it.
void reportUnreadable(FileId file, Span namedAt, Diagnostics& diagnostics);

/// 3 if the text begins with a UTF-8 byte order mark, otherwise 0.
std::size_t byteOrderMarkLength(std::string_view text);

/// Without their ends (LF, CRLF or CR) or a byte order mark.
std::vector<Span> lineSpans(FileId file, std::string_view text);

/// The parts between the separators, trimmed. Blank text has none.
std::vector<std::string> splitList(std::string_view text, char separator);
std::string joinList(std::span<const std::string> parts, std::string_view separator = ", ");

/// `path` as a file in `folder` would write it, with forward slashes. Both are absolute.
std::string relativePath(std::string_view path, std::string_view folder);

} // namespace diorama
