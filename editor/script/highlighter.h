#pragma once

#include "editor/script/language.h"

#include <QSyntaxHighlighter>

namespace diorama::editor {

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
