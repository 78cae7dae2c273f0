// Walks JSON text without building a tree. Debian's JSON libraries do not say where a value lies, and an
// edit needs that.
#pragma once

#include "exporters/tiled/parse.h"

namespace diorama::tiled {

/// Throws `ParseError` at the first byte that is not JSON.
class JsonCursor {
public:
    JsonCursor(FileId file, std::string_view text, std::size_t offset)
        : file_(file), text_(text), at_(offset) {}

    /// The first character of the next value, or 0 at the end of the text.
    char peek() {
        while (at_ < text_.size() && isBlank(text_[at_]))
            ++at_;
        return at_ < text_.size() ? text_[at_] : '\0';
    }
    bool atContainer() { return peek() == '{' || peek() == '['; }
    std::size_t offset() const { return at_; }

    /// Calls `visit(key, keySpan)`, which must take the value, for each member. Returns the object's span.
    template <class Visit>
    Span object(Visit&& visit) {
        return container('{', '}', [&] {
            std::string unescapedKey;
            Span keySpan;
            const auto key = string(unescapedKey, keySpan);
            expect(':');
            visit(key, keySpan);
        });
    }

    /// Calls `visit()`, which must take the value, for each element.
    template <class Visit>
    Span array(Visit&& visit) {
        return container('[', ']', visit);
    }

    /// Its text lasts until the next call. `null` reads as empty text.
    Member scalar(std::string_view key);
    /// Any value; the span includes its quotes.
    Span skip();
    void expectEnd();

private:
    template <class Visit>
    Span container(char open, char close, Visit&& visit) {
        expect(open);
        const auto start = at_ - 1;
        if (++depth_ > deepestNesting)
            throw ParseError{spanBetween(file_, start, at_), "this is nested too deeply"};
        for (bool more = peek() != close; more; at_ += more) {
            visit();
            more = peek() == ',';
        }
        if (peek() != close)
            fail(fmt::format("',' or '{}'", close));
        --depth_;
        return spanBetween(file_, start, ++at_);
    }

    void expect(char wanted) {
        if (peek() != wanted)
            fail(fmt::format("'{}'", wanted));
        ++at_;
    }

    [[noreturn]] void fail(std::string_view wanted) const;
    std::string_view string(std::string& unescaped, Span& span);
    void appendEscape(std::string& to);
    char32_t hexDigits();

    FileId file_;
    std::string_view text_;
    std::size_t at_;
    int depth_ = 0;
    std::string unescaped_;
};

} // namespace diorama::tiled
