// The two forms of a table, for table.cpp to choose between.
#pragma once

#include "exporters/jmap/table.h"

namespace diorama::jmap {

/// Each fills in a table that has only its file and bytes. False after an error.
bool readBinary(Table& table, const Names& names, Diagnostics& diagnostics);
bool readCsv(Table& table, const Names& names, Diagnostics& diagnostics);

Patches patchBinary(const Table& table, const Changes& changes);
Patches patchCsv(const Table& table, const Changes& changes);

/// Wraps to the type's width, and reads that as signed.
std::int64_t wrapped(std::int64_t number, Type type);
std::string nameFor(std::uint32_t hash, const Names& names);

} // namespace diorama::jmap
