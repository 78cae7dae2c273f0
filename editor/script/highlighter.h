#pragma once

#include <QSyntaxHighlighter>

namespace diorama::editor {

/// Colours C.
class Highlighter : public QSyntaxHighlighter {
public:
    using QSyntaxHighlighter::QSyntaxHighlighter;

protected:
    void highlightBlock(const QString& line) override;

private:
    /// Gives the position after it.
    int colourComment(const QString& line, int start, int searchFrom);
};

} // namespace diorama::editor
