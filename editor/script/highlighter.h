#pragma once

#include "core/base/span.h"

#include <QSyntaxHighlighter>

namespace diorama::editor {

enum class Language : std::uint8_t {
    C, ///< and C++
    Lua,
    Blocks, ///< headers with "Key = Value" lines under them, and # comments
};

/// By its extension, or for a member of an archive that has none, by its name and folder.
Language languageOf(FileId file);

class Highlighter : public QSyntaxHighlighter {
public:
    Highlighter(QTextDocument* document, Language language)
        : QSyntaxHighlighter(document), language_(language) {}

protected:
    void highlightBlock(const QString& line) override;

private:
    /// Of a comment or a string that may go on over lines. Gives the position after it.
    int colourLongToken(const QString& line, int kind, int start, int searchFrom);
    QColor colourOfWord(const QString& word, QChar next, bool isFirst) const;

    Language language_;
};

} // namespace diorama::editor
