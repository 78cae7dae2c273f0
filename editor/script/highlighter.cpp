#include "editor/script/highlighter.h"

#include "editor/look/theme.h"

#include <QRegularExpression>
#include <QSet>

namespace diorama::editor {
namespace {

constexpr int insideComment = 1;

QColor colourOfWord(const QString& word, QChar next) {
    static const auto keywordList =
        QString(
            "auto break case const continue default do else enum extern false for goto if inline register "
            "restrict return sizeof static struct switch true typedef union volatile while")
            .split(' ');
    static const QSet<QString> keywords(keywordList.begin(), keywordList.end());
    static const QRegularExpression typeName(
        R"(^(void|bool|char|short|int|long|float|double|signed|unsigned|v?[usf](8|16|32|64)|\w+_t|[A-Z]\w*[a-z]\w*)$)");
    if (keywords.contains(word))
        return theme().keyword;
    if (next == '(')
        return theme().accent;
    if (typeName.match(word).hasMatch())
        return theme().typeName;
    return word.size() > 1 && word == word.toUpper() ? theme().number : theme().text;
}

} // namespace

int Highlighter::colourComment(const QString& line, int start, int searchFrom) {
    const auto close = static_cast<int>(line.indexOf("*/", searchFrom));
    const int end = close < 0 ? static_cast<int>(line.size()) : close + 2;
    setFormat(start, end - start, theme().comment);
    setCurrentBlockState(close < 0 ? insideComment : 0);
    return end;
}

void Highlighter::highlightBlock(const QString& line) {
    enum Group : std::uint8_t { Opening = 1, Comment, Quoted, Directive, Number };
    static const QRegularExpression token(
        R"re((/\*)|(//.*)|("(?:\\.|[^"\\])*+"?|'(?:\\.|[^'\\])*+'?|(?<=include )<[^>]*>)|(^\s*#\s*\w+)|(\d[\w.]*)|\w+)re");
    setCurrentBlockState(0);
    int at = previousBlockState() == insideComment ? colourComment(line, 0, 0) : 0;
    for (auto match = token.match(line, at); match.hasMatch(); match = token.match(line, at)) {
        const auto start = static_cast<int>(match.capturedStart());
        at = static_cast<int>(match.capturedEnd());
        const int group = match.lastCapturedIndex();
        if (group == Opening)
            at = colourComment(line, start, at);
        else
            setFormat(start, at - start,
                      group == Comment     ? theme().comment
                      : group == Quoted    ? theme().quoted
                      : group == Directive ? theme().directive
                      : group == Number
                          ? theme().number
                          : colourOfWord(match.captured(), at < line.size() ? line[at] : QChar()));
    }
}

} // namespace diorama::editor
