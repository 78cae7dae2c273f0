#pragma once

#include "core/c/preprocess/unit.h"

namespace diorama::c::pp {

constexpr bool isLineEnd(char character) {
    return character == '\n' || character == '\r';
}

/// A file made ready for the lexer, with the way back to its bytes.
class SourceFile {
public:
    /// From `at` on, `text()` lacks `total` of the file's bytes.
    struct Gap {
        std::uint32_t at;
        std::uint32_t total;
    };

    SourceFile(FileId id, Bytes bytes, Unit& unit);

    FileId id() const { return id_; }
    /// Without the byte order mark and line splices. Empty if the file is not text that we can read.
    std::string_view text() const { return text_; }
    std::span<const Gap> gaps() const { return gaps_; }
    std::uint32_t lineAt(std::uint32_t fileOffset);

    /// While this name is a macro, including the file again would add nothing.
    std::optional<std::uint32_t> guard;
    bool isIncludedOnce = false;

private:
    void removeSplices(TextStore& texts);

    FileId id_;
    std::string_view bytes_;
    std::string_view text_;
    std::vector<Gap> gaps_;
    std::vector<std::uint32_t> lineStarts_;
};

} // namespace diorama::c::pp
