#pragma once

#include "core/base/diagnostics.h"

namespace diorama::rarc {

bool isYaz0(std::string_view bytes);
/// The most that `unpackYaz0` could give; for any other bytes, their own size.
std::size_t unpackedSize(std::string_view bytes);
/// Empty after an error.
std::optional<std::string> unpackYaz0(FileId file, std::string_view packed, Diagnostics& diagnostics);
std::string packYaz0(std::string_view bytes);

} // namespace diorama::rarc
