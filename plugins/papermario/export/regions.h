// Finding the scripts and records in bytes, which carry no types.
#pragma once

#include "core/c/syntax/type.h"
#include "exporters/symbols/symbols.h"

namespace diorama::papermario {

struct Region {
    std::uint32_t size = 0;
    /// The typedef of a script or a record; empty for plain words.
    std::string_view typeName;
    std::string name;
};

struct Command {
    std::string_view macro;
    /// -1 for any number.
    int argumentCount = 0;
};

/// Null for a word that is no opcode. An instruction with no macro has an empty one.
const Command* evtCommand(std::uint32_t opcode);
const Command* entityCommand(std::uint32_t opcode);
/// Of our own headers.
const c::Type& gameType(std::string_view name);

struct Image32 {
    std::string_view bytes;
    std::uint32_t base = 0;

    /// 0 past the end.
    std::uint32_t word(std::uint32_t offset) const;
    /// Where an address lies, if that is a whole word of these bytes.
    std::optional<std::uint32_t> offsetOf(std::uint32_t address) const;
};

/// By offset, with no gaps between them.
std::map<std::uint32_t, Region> findRegions(const Image32& image,
                                            const std::map<std::uint32_t, std::string>& names);

} // namespace diorama::papermario
