// What the parts of the C library share.
#pragma once

#include "core/c/vm/call.h"

namespace diorama::c::library {

void addBitNatives(Natives& natives);
void addCharacterNatives(Natives& natives);
void addConversionNatives(Natives& natives);
void addHeapNatives(Natives& natives);
void addMathNatives(Natives& natives);
void addOutputNatives(Natives& natives);
void addScanNatives(Natives& natives);
void addSortNatives(Natives& natives);
void addStringNatives(Natives& natives);
void addUtilityNatives(Natives& natives);

/// The guest's `size_t`, in every data model.
using Size = std::uint32_t;

/// Starts as zeros.
struct LibraryState {
    std::array<std::uint32_t, 31> randomTable;
    std::uint32_t randomPosition;
    std::uint32_t randomIsSeeded;
    Address nextToken;
    std::array<Address, 32> exitHandlers;
    std::uint32_t exitHandlerCount;
};

LibraryState& stateOf(Machine& machine);

/// As in <errno.h>.
enum class ErrorNumber : std::uint8_t { NoMemory = 12, Invalid = 22, Domain = 33, Range = 34 };

void setErrno(Call& call, ErrorNumber error);

/// Writes the low `bytes` bytes of `value`.
void writeInteger(Call& call, Address address, std::uint64_t value, std::uint32_t bytes);

/// With a terminator.
void writeString(Call& call, Address address, std::string_view text);

/// `malloc`.
Address allocate(Call& call, Size size);

} // namespace diorama::c::library
