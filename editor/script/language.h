#pragma once

#include "core/base/span.h"

namespace diorama::editor {

enum class Language : std::uint8_t {
    C, ///< and C++
    Lua,
    Blocks, ///< headers with "Key = Value" lines under them, and # comments
};

/// By its extension, or for a member of an archive that has none, by its name and folder.
Language languageOf(FileId file);
/// Separated by spaces.
std::string_view keywordsOf(Language language);

} // namespace diorama::editor
