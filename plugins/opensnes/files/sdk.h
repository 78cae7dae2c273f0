#pragma once

#include <cstdint>

namespace diorama::opensnes {

/// OpenSNES took its object engine from PVSnesLib, so one runtime serves both.
enum class Sdk : std::uint8_t { OpenSnes, PvSnesLib };

} // namespace diorama::opensnes
