#include "core/c/preprocess/lexer.h"

#include "core/base/characters.h"
#include "core/c/allowance.h"
#include "core/c/preprocess/spellings.h"
#include "core/c/preprocess/unicode.h"

#include <algorithm>
#include <array>

namespace diorama::c::pp {
namespace {

constexpr std::size_t mostTokensInDirective = 1'000'000;

constexpr auto wordBytes = [] {
    std::array<bool, 256> table{};
    for (int byte = 0; byte < 128; ++byte)
        table[byte] =
            isDigit(byte) || byte == '_' || byte == '$' || ((byte | 32) >= 'a' && (byte | 32) <= 'z');
    return table;
}();

bool isWordByte(char character) {
    return wordBytes[static_cast<unsigned char>(character)];
}

// Spaces, quotes and dashes pasted from a web page are worth an error of their own.
bool isLetterBeyondAscii(std::uint32_t value) {
    const bool isPunctuation = (value >= 0x2000 && value <= 0x206F) || value == 0xD7 || value == 0xF7 ||
                               value == 0x2212 || value == 0x3000 || value == 0xFEFF;
    return value >= 0xAA && !isPunctuation;
}

} // namespace

Lexer::Lexer(const SourceFile& file, Unit& unit)
    : unit_(&unit), file_(file.id()), text_(file.text()), gaps_(file.gaps()) {}

Lexer::Lexer(std::string_view text, Unit& unit) : unit_(&unit), text_(text) {}

PpToken Lexer::next() {
    skipBlanks(true);
    const auto start = position_;
    return tokenFrom(start, atLineEnd() ? Tok::End : scan());
}

PpToken Lexer::nextInLine() {
    skipBlanks(false);
    const auto start = position_;
    return tokenFrom(start, atLineEnd() ? Tok::End : scan());
}

void Lexer::readLine(std::vector<PpToken>& tokens) {
    tokens.clear();
    for (auto token = nextInLine(); token.kind != Tok::End; token = nextInLine()) {
        if (tokens.size() == mostTokensInDirective)
            unit_->abandon(token.site,
                           fmt::format("this directive has more than {} tokens", mostTokensInDirective));
        tokens.push_back(token);
    }
}

void Lexer::skipLine() {
    for (skipBlanks(false); !atLineEnd(); skipBlanks(false))
        scan();
}

PpToken Lexer::nextDirective() {
    for (;;) {
        skipLine();
        if (atEnd())
            return next();
        if (const auto start = position_; scan() == Tok::Hash)
            return tokenFrom(start, Tok::Hash);
    }
}

std::optional<PpToken> Lexer::headerName() {
    skipBlanks(false);
    const auto start = position_;
    if (at(start) != '<' && at(start) != '"')
        return std::nullopt;
    const auto end = text_.find_first_of(at(start) == '<' ? ">\r\n" : "\"\r\n", start + 1);
    if (isLineEnd(at(end)))
        return std::nullopt;
    position_ = end + 1;
    return tokenFrom(start, Tok::String);
}

bool Lexer::atLeftParen() {
    return !atEnd() && text_[position_] == '(';
}

bool Lexer::atEnd() {
    skipBlanks(true);
    return position_ == text_.size();
}

// This and the other steps of every token are `inline`, or position-independent code would call each.
inline void Lexer::skipBlanks(bool crossesLines) {
    const auto start = position_;
    auto here = start;
    while (here < text_.size()) {
        const char character = text_[here];
        if (character == ' ') {
            // Engines blank whole pages of their headers out.
            for (++here; text_.substr(here).starts_with("        ");)
                here += 8;
        } else if (character > ' ' && character != '/') {
            break;
        } else if (character == '\t' || character == '\f' || character == '\v') {
            ++here;
        } else if (crossesLines && isLineEnd(character)) {
            ++here;
            startsLine_ = true;
        } else if (character == '/' && at(here + 1) == '/') {
            while (!isLineEnd(at(here)))
                ++here;
        } else if (character == '/' && at(here + 1) == '*') {
            position_ = here;
            skipBlockComment();
            here = position_;
        } else {
            break;
        }
    }
    followsSpace_ |= here != start;
    position_ = here;
}

void Lexer::skipBlockComment() {
    const auto end = text_.find("*/", position_ + 2);
    if (end == std::string_view::npos)
        unit_->diagnostics.error(spanOf(position_, position_ + 2), "unterminated comment");
    position_ = end == std::string_view::npos ? text_.size() : end + 2;
}

inline Tok Lexer::scan() {
    const char first = text_[position_];
    if (isDigit(first) || (first == '.' && isDigit(at(position_ + 1))))
        return scanNumber();
    if (first == '"' || first == '\'')
        return scanQuoted();
    if (letterLength() != 0)
        return scanWord();
    const auto rest = text_.substr(position_);
    const auto punctuator = punctuatorAt(rest);
    position_ +=
        punctuator.kind == Tok::Stray ? std::max(decodeUtf8(rest).length, 1U) : punctuator.text.size();
    return punctuator.kind;
}

inline Tok Lexer::scanNumber() {
    for (++position_;; ++position_) {
        const char character = at(position_);
        const auto previous = text_[position_ - 1] | 32;
        const bool signsExponent =
            (character == '+' || character == '-') && (previous == 'e' || previous == 'p');
        if (!isWordByte(character) && character != '.' && !signsExponent)
            return Tok::Number;
    }
}

Tok Lexer::scanQuoted() {
    const char quote = text_[position_++];
    while (!atLineEnd()) {
        const char character = text_[position_++];
        if (character == quote)
            return quote == '"' ? Tok::String : Tok::Character;
        if (character == '\\' && !atLineEnd())
            ++position_;
    }
    return Tok::Stray;
}

inline Tok Lexer::scanWord() {
    const auto start = position_;
    auto end = start;
    while (isWordByte(at(end)))
        ++end;
    position_ = end;
    while (const auto length = letterLength())
        position_ += length;
    const char after = at(position_);
    if (after != '"' && after != '\'')
        return Tok::Identifier;
    const auto word = text_.substr(start, position_ - start);
    const bool isPrefix = word == "L" || word == "u" || word == "U" || (word == "u8" && after == '"');
    return isPrefix ? scanQuoted() : Tok::Identifier;
}

inline std::size_t Lexer::letterLength() const {
    const char first = at(position_);
    if ((first & 0x80) == 0)
        return isWordByte(first) ? 1 : 0;
    const auto character = decodeUtf8(text_.substr(position_));
    return isLetterBeyondAscii(character.value) ? character.length : 0;
}

inline PpToken Lexer::tokenFrom(std::size_t start, Tok kind) {
    PpToken token;
    token.kind = kind;
    token.text = text_.substr(start, position_ - start);
    if (kind == Tok::Identifier)
        token.name = unit_->names.intern(token.text);
    token.site = token.spelling = spanOf(start, position_);
    Allowance::reach(token.site);
    token.followsSpace = followsSpace_;
    token.startsLine = startsLine_;
    followsSpace_ = startsLine_ = false;
    return token;
}

// A splice belongs to a token only if it lies strictly inside.
inline Span Lexer::spanOf(std::size_t start, std::size_t end) {
    if (!file_)
        return {};
    const auto passGapsBefore = [this](std::size_t limit) {
        for (; !gaps_.empty() && gaps_.front().at < limit; gaps_ = gaps_.subspan(1))
            missingBytes_ = gaps_.front().total;
    };
    passGapsBefore(start + 1);
    const auto offset = static_cast<std::uint32_t>(start + missingBytes_);
    passGapsBefore(end);
    return {file_, offset, static_cast<std::uint32_t>(end + missingBytes_ - offset)};
}

} // namespace diorama::c::pp
