// Doom's archive format.
//
// Lumps share names, so as members they are told apart: a map's lumps are "MAP01/THINGS", and the second
// lump with a name is "NAME#2".
#pragma once

#include "core/base/archive.h"

#include <span>

namespace diorama::wad {

/// An `ArchiveOpener`. A new member becomes the last lump.
std::shared_ptr<const Archive> open(FileId file, std::string_view bytes, Diagnostics& diagnostics);

/// The name that the directory has for a member.
std::string_view lumpName(std::string_view member);
/// The member that marks the map that this one is part of; empty if it is part of none.
std::string_view mapOf(std::string_view member);

struct Lump {
    /// At most 8 characters.
    std::string name;
    std::string bytes;
};

std::string write(std::span<const Lump> lumps);

} // namespace diorama::wad
