// The two forms of a table, for table.cpp to choose between.
#pragma once

#include "exporters/jmap/table.h"

namespace diorama::jmap {

/// Of one table. A value takes about ten times its bytes in a file.
constexpr std::size_t mostColumns = 1000;
constexpr std::size_t mostValues = 4'000'000;

/// Why a table of this size is refused.
std::optional<std::string> whyTooLarge(std::uint64_t rows, std::uint64_t columns);
/// Why a table of this byte order has no bytes for the text, as the end of a sentence.
std::optional<std::string> whyUnwritable(const std::string& text, std::endian order);

/// Each fills in a table that has only its file and bytes. False after an error.
bool readBinary(Table& table, const Names& names, Diagnostics& diagnostics);
bool readCsv(Table& table, const Names& names, Diagnostics& diagnostics);

Patches patchBinary(const Table& table, const Changes& changes);
Patches patchCsv(const Table& table, const Changes& changes);

/// Wraps to the type's width, and reads that as signed.
std::int64_t wrapped(std::int64_t number, Type type);
std::string nameFor(std::uint32_t hash, const Names& names);

} // namespace diorama::jmap
