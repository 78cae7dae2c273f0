// The words of a `.replay` file, for its reader and its writer.
#pragma once

#include "core/base/diagnostics.h"
#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/geometry/vector.h"

#include <algorithm>
#include <array>
#include <utility>

namespace diorama {

/// By `Expectation::Test`.
inline constexpr std::array<std::string_view, 9> testWords = {"==", "!=",    "<",    "<=",    ">",
                                                              ">=", "alive", "dead", "inside"};

/// The words of one line. It reports only its first mistake, since the others would follow from that.
class ReplayLine {
public:
    ReplayLine(Span span, std::string_view text, Diagnostics& diagnostics)
        : span_(span), last_(span), rest_(text.substr(span.offset, span.length)), diagnostics_(diagnostics) {}

    Span span() const { return span_; }
    Span lastWord() const { return last_; }
    bool failed() const { return failed_; }

    bool atEnd() {
        rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t"), rest_.size()));
        return failed_ || rest_.empty() || rest_.front() == '#';
    }

    /// Points at the last word.
    void fail(std::string_view message) {
        if (!std::exchange(failed_, true))
            diagnostics_.error(last_, "{}", message);
    }

    std::string word(std::string_view what) {
        const bool missing = atEnd();
        last_ = {span_.file, here()};
        if (missing)
            fail(fmt::format("expected {}", what));
        auto text = missing ? "" : rest_.front() == '"' ? quoted() : plain();
        last_.length = here() - last_.offset;
        return text;
    }

    bool take(std::string_view keyword) {
        const bool found =
            !atEnd() && equalsIgnoringCase(rest_.substr(0, rest_.find_first_of(" \t")), keyword);
        if (found)
            word(keyword);
        return found;
    }

    std::uint32_t integer(std::string_view what, std::uint32_t minimum, std::uint32_t maximum) {
        const auto text = word(what);
        const auto number = parseInteger(text).value_or(-1);
        if (number < minimum || number > maximum)
            fail(fmt::format("expected {} from {} to {}, not '{}'", what, minimum, maximum, text));
        return failed_ ? 0 : static_cast<std::uint32_t>(number);
    }

    double real() {
        const auto text = word("a coordinate");
        const auto number = parseReal(text);
        if (!number)
            fail(fmt::format("expected a coordinate, not '{}'", text));
        return number.value_or(0);
    }

    /// The z may be left out at the end of the line.
    Vec3 point() { return {real(), real(), atEnd() ? 0 : real()}; }

private:
    std::uint32_t here() const { return span_.end() - static_cast<std::uint32_t>(rest_.size()); }

    std::string plain() {
        const auto text = rest_.substr(0, rest_.find_first_of(" \t"));
        rest_.remove_prefix(text.size());
        return std::string(text);
    }

    std::string quoted() {
        std::string text;
        std::size_t at = 1;
        for (; at < rest_.size() && rest_[at] != '"'; ++at) {
            const bool escaped = rest_[at] == '\\' && rest_.find_first_of("\\\"nr", at + 1) == at + 1;
            const char letter = rest_[escaped ? ++at : at];
            text += escaped && letter == 'n' ? '\n' : escaped && letter == 'r' ? '\r' : letter;
        }
        if (at == rest_.size())
            fail("this quote is never closed");
        rest_.remove_prefix(std::min(at + 1, rest_.size()));
        return text;
    }

    Span span_;
    Span last_;
    std::string_view rest_;
    Diagnostics& diagnostics_;
    bool failed_ = false;
};

} // namespace diorama
