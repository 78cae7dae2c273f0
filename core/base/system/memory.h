#pragma once

#include <cstddef>
#include <string_view>

namespace diorama {

/// For a program that compiles again and again: memory comes from the system in large steps, and some that is
/// freed is kept. Call it first, before any thread starts.
void keepFreedMemory();

/// Only a hint, and only for a block of several megabytes.
void preferLargePages(void* block, std::size_t bytes);

/// Addresses for pages of zeros, which cost nothing yet. Null if they cannot be had.
std::byte* reservePages(std::size_t bytes);
/// Reserved pages must be committed before they are touched. False if there is no memory for them.
bool commitPages(std::byte* start, std::size_t bytes);
/// Takes what `reservePages` gave.
void releasePages(void* pages);

/// As `whole.find(part)`, but it never takes the product of the two lengths.
std::size_t findBytes(std::string_view whole, std::string_view part);

} // namespace diorama
