#include "exporters/tiled/json_cursor.h"

#include "core/base/characters.h"
#include "exporters/tiled/utf8.h"

#include <charconv>

namespace diorama::tiled {
namespace {

bool endsWord(char letter) {
    return letter == ',' || letter == ']' || letter == '}' || letter == '"' || isBlank(letter);
}

bool isNumber(std::string_view word) {
    double number = 0;
    const auto* end = word.data() + word.size();
    return !word.empty() && isDigit(word.back()) && std::from_chars(word.data(), end, number).ptr == end;
}

} // namespace

void JsonCursor::fail(std::string_view wanted) const {
    if (at_ >= text_.size())
        throw ParseError{spanBetween(file_, text_.size(), text_.size()),
                         fmt::format("the file ends where {} should follow; it has been cut short", wanted)};
    throw ParseError{spanBetween(file_, at_, at_ + 1), fmt::format("this is not JSON: expected {}", wanted)};
}

char32_t JsonCursor::hexDigits() {
    const auto digits = text_.substr(at_, 4);
    unsigned code = 0;
    const auto taken = std::from_chars(digits.data(), digits.data() + digits.size(), code, 16).ptr;
    at_ += static_cast<std::size_t>(taken - digits.data());
    if (taken - digits.data() != 4)
        fail("a hex digit");
    return code;
}

void JsonCursor::appendEscape(std::string& to) {
    constexpr std::string_view letters = "\"\\/bfnrt";
    constexpr std::string_view meanings = "\"\\/\b\f\n\r\t";
    const char letter = at_ < text_.size() ? text_[at_] : '\0';
    const auto known = letters.find(letter);
    if (known == std::string_view::npos && letter != 'u')
        fail("an escape such as \\\\ or \\n");
    ++at_;
    if (letter != 'u') {
        to += meanings[known];
        return;
    }
    auto code = hexDigits();
    if (code >= 0xD800 && code < 0xDC00 && text_.substr(at_).starts_with("\\u")) {
        at_ += 2;
        code = 0x10000 + ((code & 0x3FF) << 10) + (hexDigits() & 0x3FF);
    }
    appendUtf8(to, code);
}

std::string_view JsonCursor::string(std::string& unescaped, Span& span) {
    if (peek() != '"')
        fail("a name in double quotes");
    const auto start = ++at_;
    auto plainFrom = start;
    unescaped.clear();
    while (true) {
        while (at_ < text_.size() && text_[at_] != '"' && text_[at_] != '\\' && text_[at_] != '\n')
            ++at_;
        if (at_ >= text_.size() || text_[at_] == '\n')
            fail("a closing quote");
        if (text_[at_] == '"')
            break;
        unescaped += text_.substr(plainFrom, at_++ - plainFrom);
        appendEscape(unescaped);
        plainFrom = at_;
    }
    span = spanBetween(file_, start, at_);
    const auto rest = text_.substr(plainFrom, at_++ - plainFrom);
    return plainFrom == start ? rest : std::string_view(unescaped.append(rest));
}

Member JsonCursor::scalar(std::string_view key) {
    Member member{key};
    if (peek() == '"') {
        member.text = string(unescaped_, member.span);
        return member;
    }
    const auto start = at_;
    bool onlyDigits = true;
    for (; at_ < text_.size() && !endsWord(text_[at_]); ++at_)
        onlyDigits = onlyDigits && isDigit(text_[at_]);
    const auto word = text_.substr(start, at_ - start);
    if (word.empty() ||
        !(onlyDigits || word == "true" || word == "false" || word == "null" || isNumber(word))) {
        if (at_ < text_.size())
            at_ = start;
        fail("a number, text in double quotes, true or false");
    }
    member.text = word == "null" ? "" : word;
    member.span = spanBetween(file_, start, at_);
    return member;
}

Span JsonCursor::skip() {
    if (peek() == '{')
        return object([&](std::string_view, Span) { skip(); });
    if (peek() == '[')
        return array([&] { skip(); });
    const auto start = at_;
    scalar({});
    return spanBetween(file_, start, at_);
}

void JsonCursor::expectEnd() {
    if (peek() != '\0')
        fail("the end of the file");
}

} // namespace diorama::tiled
