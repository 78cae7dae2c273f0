#pragma once

#include "core/base/diagnostics.h"

#include <map>

namespace diorama {

using SymbolAddresses = std::map<std::string, std::uint32_t, std::less<>>;

/// Lines of `name = 0x1300472C;`, as in a linker script. No file has none.
SymbolAddresses readSymbols(FileId file, const FileReader& files, Diagnostics& diagnostics);

} // namespace diorama
