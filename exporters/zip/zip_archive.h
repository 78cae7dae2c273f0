#pragma once

#include "core/base/archive.h"

#include <span>

namespace diorama::zip {

/// An `ArchiveOpener`. Folders are members too, whose names end in a slash. Of two members with one name,
/// the second is "NAME#2". Members that do not change keep their compressed bytes. A few bytes of zip can ask
/// for gigabytes, so there are limits on the number of members, and on what one and all of them unpack to.
std::shared_ptr<const Archive> open(FileId file, std::string_view bytes, Diagnostics& diagnostics);

struct Member {
    std::string name;
    Bytes bytes;
};

/// In this order, and with a fixed date, so that the same members give the same bytes. It needs at least one.
std::optional<std::string> write(std::span<const Member> members, Diagnostics& diagnostics);

} // namespace diorama::zip
