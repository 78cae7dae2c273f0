// For a target whose input is several files.
#pragma once

#include "fuzz/target.h"

namespace diorama::fuzz {

inline const std::string nextPart = "\n~~\n";

/// Gives each name the next part of the input, while there are any. Returns the first file.
inline FileId putParts(Files& files, std::string_view input, std::initializer_list<std::string> names) {
    FileId first;
    for (const auto& name : names) {
        const auto end = input.find(nextPart);
        const auto file = files.put(name, input.substr(0, end));
        first = first ? first : file;
        if (end == std::string_view::npos)
            break;
        input.remove_prefix(end + nextPart.size());
    }
    return first;
}

} // namespace diorama::fuzz
