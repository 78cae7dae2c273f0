#pragma once

#include "core/document/patch.h"

#include <QString>

#include <optional>

namespace diorama::editor {

/// What turns one text into another, without their common start and end.
struct TextChange {
    qsizetype position = 0;
    qsizetype removed = 0;
    QString added;
};

/// Where it could lie in several places, as a new line beside an old one can, it is the one that ends at
/// `caret`.
std::optional<TextChange> changeBetween(const QString& before, const QString& after,
                                        std::optional<qsizetype> caret = std::nullopt);

/// A file as a text widget holds it, with the way back to its bytes. Edits leave every other byte alone:
/// line ends of any kind, a byte order mark, and text that is not UTF-8, which shows as Latin-1.
class SourceText {
public:
    SourceText() = default;
    SourceText(FileId file, Bytes bytes);

    const Bytes& bytes() const { return bytes_; }
    /// As `QTextDocument::toRawText` would give it.
    const QString& text() const { return text_; }
    qsizetype positionOf(std::uint32_t offset) const;
    std::uint32_t offsetOf(qsizetype position) const { return offsets_[position]; }
    Patch patchFor(const TextChange& change) const;

private:
    FileId file_;
    Bytes bytes_;
    QString text_;
    /// Of each position, and of the end.
    std::vector<std::uint32_t> offsets_{0};
    std::string lineEnd_;
    bool isUtf8_ = true;
};

} // namespace diorama::editor
