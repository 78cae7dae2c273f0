// The most that any reader takes. docs/safety.md lists these, and each language's own.
#pragma once

#include <cstddef>

namespace diorama::limits {

constexpr std::size_t megabyte = std::size_t{1} << 20;

constexpr std::size_t fileBytes = 512 * megabyte;
constexpr std::size_t textBytes = 64 * megabyte;
constexpr std::size_t textLines = 8'000'000;
constexpr std::size_t csvColumns = 4096;
constexpr std::size_t csvCells = 8'000'000;
/// Errors that are listed, and as many warnings.
constexpr std::size_t messages = 10'000;
/// Of one member of an archive, one picture's pixels or one compressed layer, once it is unpacked.
constexpr std::size_t unpackedBytes = 256 * megabyte;
/// In one level.
constexpr std::size_t placements = 250'000;

} // namespace diorama::limits
