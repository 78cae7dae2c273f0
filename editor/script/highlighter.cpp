#include "editor/script/highlighter.h"

#include "editor/look/theme.h"
#include "editor/model/qt_text.h"

#include <QRegularExpression>
#include <QSet>

namespace diorama::editor {
namespace {

/// The groups of each language's pattern. A block's state is the long token that it ends inside.
enum Group : std::uint8_t {
    Word,
    SlashComment,
    BracketComment,
    BracketString,
    Comment,
    Quoted,
    Directive,
    Number
};

struct Grammar {
    QRegularExpression token;
    QSet<QString> keywords;
};

Grammar grammar(std::array<QString, Number> groups, Language language) {
    for (auto& group : groups)
        group = '(' + (group.isEmpty() ? "(?!)" : group) + ')';
    const auto words = toQt(keywordsOf(language)).split(' ');
    return {QRegularExpression(QStringList(groups.begin(), groups.end()).join('|') + R"(|\w+)"),
            {words.begin(), words.end()}};
}

const Grammar& grammarOf(Language language) {
    static const QString quoted = R"re("(?:\\.|[^"\\])*+"?|'(?:\\.|[^'\\])*+'?)re";
    static const QString number = R"(\d[\w.]*)";
    static const std::array grammars{
        grammar({R"(/\*)", "", "", "//.*", quoted + "|(?<=include )<[^>]*>", R"(^\s*#\s*\w+)", number},
                Language::C),
        grammar({R"(/\*)", R"(--\[\[)", R"(\[\[)", "--.*|//.*", quoted, R"(\$\d*)", number}, Language::Lua),
        grammar({"", "", "", "#.*", "", "", number}, Language::Blocks)};
    return grammars[static_cast<std::size_t>(language)];
}

} // namespace

QColor Highlighter::colourOfWord(const QString& word, QChar next, bool isFirst) const {
    static const QRegularExpression typeName(
        R"(^(void|bool|char|short|int|long|float|double|signed|unsigned|v?[usf](8|16|32|64)|\w+_t|[A-Z]\w*[a-z]\w*)$)");
    const bool isConstant = word.size() > 1 && word == word.toUpper();
    if (language_ == Language::Blocks && isFirst && !word.contains('_'))
        return currentBlock().text().contains('=') ? theme().typeName : theme().keyword;
    if (grammarOf(language_).keywords.contains(word))
        return theme().keyword;
    if (next == '(' || (language_ != Language::C && word.startsWith("A_")))
        return theme().accent;
    if (language_ == Language::C && typeName.match(word).hasMatch())
        return theme().typeName;
    return isConstant ? theme().number : theme().text;
}

int Highlighter::colourLongToken(const QString& line, int kind, int start, int searchFrom) {
    const auto close = static_cast<int>(line.indexOf(kind == SlashComment ? "*/" : "]]", searchFrom));
    const int end = close < 0 ? static_cast<int>(line.size()) : close + 2;
    setFormat(start, end - start, kind == BracketString ? theme().quoted : theme().comment);
    setCurrentBlockState(close < 0 ? kind : Word);
    return end;
}

void Highlighter::highlightBlock(const QString& line) {
    const auto& token = grammarOf(language_).token;
    setCurrentBlockState(Word);
    int at = previousBlockState() > Word ? colourLongToken(line, previousBlockState(), 0, 0) : 0;
    for (auto match = token.match(line, at); match.hasMatch(); match = token.match(line, at)) {
        const bool isFirst = at == 0;
        const auto start = static_cast<int>(match.capturedStart());
        at = static_cast<int>(match.capturedEnd());
        const int group = match.lastCapturedIndex();
        if (group > Word && group < Comment)
            at = colourLongToken(line, group, start, at);
        else
            setFormat(start, at - start,
                      group == Comment     ? theme().comment
                      : group == Quoted    ? theme().quoted
                      : group == Directive ? theme().directive
                      : group == Number
                          ? theme().number
                          : colourOfWord(match.captured(), at < line.size() ? line[at] : QChar(), isFirst));
    }
}

} // namespace diorama::editor
