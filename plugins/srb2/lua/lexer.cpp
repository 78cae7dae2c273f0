#include "plugins/srb2/lua/lexer.h"

#include "core/base/characters.h"
#include "core/c/preprocess/backslashes.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <limits>
#include <optional>

namespace diorama::srb2::lua {
namespace {

constexpr std::array<std::string_view, 22> keywords = {
    "and", "break", "continue", "do",  "else", "elseif", "end",    "false", "for",  "function", "if",
    "in",  "local", "nil",      "not", "or",   "repeat", "return", "then",  "true", "until",    "while"};
/// Longest first.
constexpr std::array<std::string_view, 10> longSymbols = {
    "...", "..", "==", "~=", "!=", "<=", ">=", "<<", ">>", "^^"};
constexpr std::string_view shortSymbols = "+-*/%^#&|~!<>=(){}[];:,.";

/// Each use of a name keeps a copy of it.
constexpr std::size_t longestName = 250;

bool isHexDigit(int c) {
    return digitValue(c) < 16;
}

bool isLineEnd(char c) {
    return c == '\n' || c == '\r';
}

/// One too large for 64 bits is all ones, as the game's C library leaves it.
std::optional<std::uint32_t> lowBitsOf(std::string_view digits, int base) {
    std::uint64_t value = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value, base);
    if (digits.empty() || end != digits.data() + digits.size())
        return std::nullopt;
    return error == std::errc() ? static_cast<std::uint32_t>(value)
                                : std::numeric_limits<std::uint32_t>::max();
}

void appendUtf8(std::string& text, std::uint32_t code) {
    const int following = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    constexpr std::array<std::uint32_t, 4> leads = {0, 0xC0, 0xE0, 0xF0};
    text += static_cast<char>(leads[following] | code >> 6 * following);
    for (int index = following; index-- > 0;)
        text += static_cast<char>(0x80 | (code >> 6 * index & 0x3F));
}

class Lexer {
public:
    Lexer(std::string_view text, Span start) : text_(text), origin_(start) {}

    std::vector<Token> run() {
        for (skipBlanks(); at_ < text_.size(); skipBlanks())
            readToken();
        add(Token::Kind::End, "");
        return std::move(tokens_);
    }

private:
    char peek() const { return at_ < text_.size() ? text_[at_] : '\0'; }

    bool take(std::string_view word) {
        const bool found = text_.substr(at_).starts_with(word);
        at_ += found ? word.size() : 0;
        return found;
    }

    std::string_view takeWhile(bool (*fits)(int), std::size_t most = std::string_view::npos) {
        const auto from = at_;
        while (at_ - from < most && fits(peek()))
            ++at_;
        return text_.substr(from, at_ - from);
    }

    Span spanSoFar() const {
        return {origin_.file, origin_.offset + static_cast<std::uint32_t>(start_),
                static_cast<std::uint32_t>(at_ - start_)};
    }

    [[noreturn]] void fail(std::string message) const { throw SyntaxError{spanSoFar(), std::move(message)}; }

    void add(Token::Kind kind, std::string_view text, std::uint32_t number = 0) {
        const auto gap = text_.substr(formerEnd_, start_ - formerEnd_);
        tokens_.push_back({kind, std::string(text), static_cast<std::int32_t>(number), spanSoFar(),
                           std::ranges::any_of(gap, isLineEnd)});
        start_ = formerEnd_ = at_;
    }

    std::string_view takeThrough(std::string_view closer, std::string_view what) {
        const auto end = text_.find(closer, at_);
        if (end == std::string_view::npos)
            fail(fmt::format("this {} is never closed with '{}'", what, closer));
        const auto inside = text_.substr(at_, end - at_);
        at_ = end + closer.size();
        return inside;
    }

    /// What lies between `[==[` and `]==]`, if such a bracket opens here.
    std::optional<std::string_view> takeLongBracket(std::string_view what) {
        const auto second = peek() == '[' ? text_.find_first_not_of('=', at_ + 1) : std::string_view::npos;
        if (second == std::string_view::npos || text_[second] != '[')
            return std::nullopt;
        const auto closer = ']' + std::string(second - at_ - 1, '=') + ']';
        at_ = second + 1;
        return takeThrough(closer, what);
    }

    void skipLine() { at_ = std::min(text_.find_first_of("\r\n", at_), text_.size()); }

    void skipBlanks() {
        while (true) {
            start_ = at_ = std::min(text_.find_first_not_of(" \t\r\n\v\f", at_), text_.size());
            if (take("/*"))
                takeThrough("*/", "comment");
            else if (take("//"))
                skipLine();
            else if (!take("--"))
                return;
            else if (!takeLongBracket("comment"))
                skipLine();
        }
    }

    void readToken() {
        const char first = peek();
        if (isDigit(first) || (first == '.' && at_ + 1 < text_.size() && isDigit(text_[at_ + 1]))) {
            readNumber();
        } else if (isNamePart(first)) {
            const auto word = takeWhile(isNamePart);
            if (word.size() > longestName)
                fail(fmt::format("this name is longer than {} letters", longestName));
            add(std::ranges::binary_search(keywords, word) ? Token::Kind::Symbol : Token::Kind::Name, word);
        } else if (take("\"") || take("'")) {
            readString(first);
        } else if (const auto inside = takeLongBracket("string")) {
            addLongString(*inside);
        } else if (take("$")) {
            add(Token::Kind::Symbol, "$", lowBitsOf(takeWhile(isDigit), 10).value_or(0));
        } else if (openInsertions_ > 0 && take("\\")) {
            --openInsertions_;
            add(Token::Kind::Symbol, "..");
            readString('"');
        } else {
            readSymbol();
        }
    }

    void readSymbol() {
        for (const auto symbol : longSymbols)
            if (take(symbol))
                return add(Token::Kind::Symbol, symbol == "!=" ? "~=" : symbol);
        const auto symbol = text_.substr(at_++, 1);
        const auto byte = static_cast<std::uint8_t>(symbol.front());
        if (shortSymbols.find(symbol) == std::string_view::npos)
            fail(byte > ' ' && byte < 0x7F ? fmt::format("'{}' means nothing here", symbol)
                                           : fmt::format("the byte {:#04x} means nothing here", byte));
        add(Token::Kind::Symbol, symbol == "!" ? "~" : symbol);
    }

    void readNumber() {
        takeWhile([](int c) { return isDigit(c) || c == '.'; });
        takeWhile(isNamePart);
        const auto written = text_.substr(start_, at_ - start_);
        const bool isHex = written.starts_with("0x") || written.starts_with("0X");
        const auto value = isHex ? lowBitsOf(written.substr(2), 16) : lowBitsOf(written, 10);
        if (!value)
            fail(fmt::format("'{}' is not a whole number; for a fraction write FRACUNIT/2", written));
        add(Token::Kind::Number, written, *value);
    }

    void addLongString(std::string_view inside) {
        std::string value;
        for (std::size_t index = 0; index < inside.size(); ++index) {
            const char c = inside[index];
            if (!isLineEnd(c))
                value += c;
            else if (index > 0)
                value += '\n';
            if (isLineEnd(c) && index + 1 < inside.size() && isLineEnd(inside[index + 1]) &&
                inside[index + 1] != c)
                ++index;
        }
        add(Token::Kind::String, value);
    }

    void readString(char quote) {
        std::string value;
        while (peek() != quote) {
            if (at_ >= text_.size() || isLineEnd(peek()))
                fail(fmt::format("this string is not closed on its line{}",
                                 c::hasShiftJisBackslash(text_.substr(start_, at_ - start_))
                                     ? fmt::format(": {}", c::shiftJisBackslash)
                                     : ""));
            if (quote == '"' && take("\\$")) {
                ++openInsertions_;
                add(Token::Kind::String, value);
                return add(Token::Kind::Symbol, "..");
            }
            if (take("\\"))
                readEscape(value);
            else
                value += text_[at_++];
        }
        ++at_;
        add(Token::Kind::String, value);
    }

    void readEscape(std::string& value) {
        constexpr std::string_view letters = "abfnrtv";
        constexpr std::string_view meanings = "\a\b\f\n\r\t\v";
        if (take("x")) {
            const auto digits = takeWhile(isHexDigit, 5);
            if (digits.size() != 2 && digits.size() != 4)
                fail("\\x takes 2 or 4 hex digits");
            for (std::size_t index = 0; index < digits.size(); index += 2)
                value += static_cast<char>(*lowBitsOf(digits.substr(index, 2), 16));
        } else if (take("u")) {
            const auto digits = takeWhile(isHexDigit, 7);
            if ((digits.size() != 4 && digits.size() != 6) || *lowBitsOf(digits, 16) >= 1 << 21)
                fail("\\u takes 4 or 6 hex digits, up to 1FFFFF");
            appendUtf8(value, *lowBitsOf(digits, 16));
        } else if (const auto code = lowBitsOf(takeWhile(isDigit, 3), 10)) {
            if (*code > 255)
                fail("a decimal escape is at most \\255");
            value += static_cast<char>(*code);
        } else if (take("\r\n") || take("\n\r") || take("\r")) {
            value += '\n';
        } else if (at_ < text_.size()) {
            const auto letter = letters.find(peek());
            value += letter == std::string_view::npos ? peek() : meanings[letter];
            ++at_;
        }
    }

    std::string_view text_;
    Span origin_;
    std::size_t at_ = 0;
    std::size_t start_ = 0;
    std::size_t formerEnd_ = 0;
    int openInsertions_ = 0;
    std::vector<Token> tokens_;
};

} // namespace

std::vector<Token> tokenize(std::string_view text, Span start) {
    return Lexer(text, start).run();
}

} // namespace diorama::srb2::lua
