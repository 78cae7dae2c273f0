// Declarations are told by their shape alone: a name or two, any stars, and another name.
#include "editor/script/local_names.h"

#include <algorithm>
#include <array>
#include <cctype>

namespace diorama::editor {
namespace {

using Word = std::string_view;

constexpr std::array<Word, 12> qualifiers{"const", "static",   "volatile", "register", "struct",    "enum",
                                          "union", "unsigned", "signed",   "long",     "constexpr", "local"};
constexpr std::array<Word, 9> statementWords{"return", "else", "goto",  "case",   "do",
                                             "delete", "new",  "using", "typedef"};

bool isName(Word word) {
    return !word.empty() && isNameLetter(word[0]) && std::isdigit(static_cast<unsigned char>(word[0])) == 0;
}

/// Names, numbers and single marks, without the preprocessor's lines.
std::vector<Word> wordsOf(Word code) {
    std::vector<Word> words;
    for (std::size_t at = 0; at < code.size();) {
        auto end = at + 1;
        while (isNameLetter(code[at]) && end < code.size() && isNameLetter(code[end]))
            ++end;
        while (code[at] == '#' && end < code.size() && (code[end] != '\n' || code[end - 1] == '\\'))
            ++end;
        if (code[at] != '#' && std::isspace(static_cast<unsigned char>(code[at])) == 0)
            words.push_back(code.substr(at, end - at));
        at = end;
    }
    return words;
}

class LocalFinder {
public:
    explicit LocalFinder(Word code) : code_(code), words_(wordsOf(code)) {}

    void readC(CodeContext& context) {
        for (std::size_t at = 0; at < words_.size(); ++at) {
            const auto word = words_[at];
            const auto before = at == 0 ? ";" : words_[at - 1];
            const bool startsStatement = before == ";" || before == "{" || before == "}";
            const bool startsParameter =
                !blocks_.back().isBody && parentheses_ == 1 && (before == "(" || before == ",");
            if (startsStatement)
                beginStatement(at);
            if ((startsStatement && blocks_.back().isBody) || startsParameter ||
                (before == "(" && wordAt(at - 2) == "for"))
                readDeclaration(at);
            else if (before == "," && !type_.empty() && parentheses_ == typeParentheses_)
                readDeclarator(at, at);
            parentheses_ = std::max(parentheses_ + (word == "(") - (word == ")"), 0);
            if (word == "{")
                open(at);
            else if (word == "}" && blocks_.size() > 1)
                close();
        }
        context.locals = std::move(found_);
        context.owner = blocks_.back().owner;
    }

    /// Lua's blocks are not followed, so its names last to the end.
    void readLua(CodeContext& context) {
        bool isListing = false;
        for (std::size_t at = 1; at < words_.size(); ++at) {
            const auto before = words_[at - 1];
            const bool startsParameters =
                before == "(" && (wordAt(at - 2) == "function" || wordAt(at - 3) == "function");
            const bool startsList =
                before == "local" || before == "for" || before == "function" || startsParameters;
            isListing = startsList || (isListing && (before == "," || words_[at] == ","));
            if (isListing && isName(words_[at]) && words_[at] != "function")
                add(words_[at], "local " + std::string(words_[at]));
        }
        context.locals = std::move(found_);
    }

private:
    struct Block {
        std::size_t outerNames = 0;
        bool isBody = false;
        std::string owner;
    };

    Word wordAt(std::size_t at) const { return at < words_.size() ? words_[at] : Word(); }
    bool isQualifier(std::size_t at) const { return std::ranges::count(qualifiers, wordAt(at)) != 0; }

    void add(Word name, std::string declaration) {
        found_.push_back({.name = std::string(name),
                          .kind = Symbol::Kind::Variable,
                          .declaration = std::move(declaration),
                          .span = {{},
                                   static_cast<std::uint32_t>(name.data() - code_.data()),
                                   static_cast<std::uint32_t>(name.size())},
                          .type = std::string(type_)});
    }

    void beginStatement(std::size_t at) {
        type_ = {};
        // The parts of a `for` are one statement.
        if (parentheses_ > 0 && wordAt(statement_) == "for")
            return;
        if (!blocks_.back().isBody)
            found_.clear();
        statement_ = at;
        namesBeforeStatement_ = found_.size();
        parentheses_ = 0;
    }

    void readDeclaration(std::size_t start) {
        auto at = start;
        while (isQualifier(at))
            ++at;
        type_ = {};
        if (!isName(wordAt(at)) || std::ranges::count(statementWords, wordAt(at)) != 0)
            return;
        while (wordAt(at + 1) == ":" && wordAt(at + 2) == ":")
            at += 3;
        // In `unsigned count`, the qualifier is the type.
        const bool isBare = at > start && !isName(wordAt(at + 1)) && wordAt(at + 1).find_first_of("*&<") != 0;
        at -= isBare ? 1 : 0;
        type_ = wordAt(at++);
        typeParentheses_ = parentheses_;
        if (wordAt(at) == "<")
            while (at < words_.size() && wordAt(at) != ";" && wordAt(at++) != ">") {
            }
        if (!readDeclarator(start, at))
            type_ = {};
    }

    bool readDeclarator(std::size_t start, std::size_t at) {
        const auto first = at;
        while (wordAt(at) == "*" || wordAt(at) == "&" || wordAt(at) == "const")
            ++at;
        const auto name = wordAt(at);
        if (!isName(name) || wordAt(at + 1).find_first_of("=;,)[({") != 0)
            return false;
        const std::string written(words_[start].data(), name.data() + name.size());
        add(name, start == first ? std::string(type_) + ' ' + written : written);
        return true;
    }

    void open(std::size_t brace) {
        auto block = blocks_.back();
        block.outerNames = namesBeforeStatement_;
        for (auto at = statement_; at < brace && !block.isBody; ++at) {
            const bool namesClass = words_[at] == "class" || words_[at] == "struct";
            if (namesClass && (wordAt(at + 2) == "{" || wordAt(at + 2) == ":"))
                block.owner = wordAt(at + 1);
            block.isBody = words_[at] == "(";
            const auto mark = at - (wordAt(at - 2) == "~" ? 3 : 2);
            if (block.isBody && wordAt(mark) == ":" && wordAt(mark - 1) == ":")
                block.owner = wordAt(mark - 2);
        }
        // The braces of an initial value do not end what is being declared.
        if (wordAt(brace - 1) == "=")
            block.outerNames = found_.size();
        blocks_.push_back(std::move(block));
    }

    void close() {
        found_.resize(std::min(found_.size(), blocks_.back().outerNames));
        blocks_.pop_back();
    }

    Word code_;
    std::vector<Word> words_;
    std::vector<Block> blocks_{1};
    Symbols found_;
    std::size_t statement_ = 0;
    std::size_t namesBeforeStatement_ = 0;
    int parentheses_ = 0;
    /// Of the declaration that a comma may go on with.
    Word type_;
    int typeParentheses_ = 0;
};

} // namespace

void findLocalNames(std::string_view code, CodeContext& context) {
    LocalFinder finder(code);
    context.language == Language::Lua ? finder.readLua(context) : finder.readC(context);
}

} // namespace diorama::editor
