// The most that any reader takes. docs/safety.md lists these, and each language's own.
#pragma once

#include <cstddef>

namespace diorama::limits {

constexpr std::size_t megabyte = std::size_t{1} << 20;

constexpr std::size_t fileBytes = 512 * megabyte;
constexpr std::size_t textBytes = 64 * megabyte;
/// Of one member of an archive, one picture's pixels or one compressed layer, once it is unpacked.
constexpr std::size_t unpackedBytes = 256 * megabyte;
/// In one level.
constexpr std::size_t placements = 250'000;

} // namespace diorama::limits
