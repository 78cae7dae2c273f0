#pragma once

#include "exporters/png/png.h"

namespace diorama {

/// An indexed Windows bitmap of 1, 4 or 8 bits, plain or with 8-bit runs. It gives the size, the palette and
/// the indices, but no pixels; nothing for any other file.
std::optional<Png> decodeIndexedBmp(std::string_view bytes);

} // namespace diorama
