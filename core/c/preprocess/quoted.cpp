// Reads string literals and character constants.
#include "core/c/preprocess/backslashes.h"
#include "core/c/preprocess/literals.h"
#include "core/c/preprocess/number_parts.h"
#include "core/c/preprocess/unicode.h"

#include <algorithm>
#include <utility>

namespace diorama::c {
namespace {

class QuotedReader {
public:
    QuotedReader(const Token& token, unsigned unitBytes, Diagnostics& diagnostics)
        : site_(token.site), unitBytes_(unitBytes), diagnostics_(diagnostics) {
        const auto open = token.text.find_first_of("\"'");
        rest_ = token.text.substr(open + 1, token.text.size() - open - 2);
    }

    std::vector<std::uint32_t> read() {
        if (hasShiftJisBackslash(rest_))
            report(Severity::Warning,
                   fmt::format("{}, which starts an escape; save the file as UTF-8", shiftJisBackslash));
        units_.reserve(rest_.size());
        while (!rest_.empty()) {
            if (rest_[0] == '\\' && rest_.size() > 1)
                readEscape();
            else
                readPlain();
        }
        return std::move(units_);
    }

private:
    struct Digits {
        std::uint64_t value = 0;
        std::size_t count = 0;
        bool overflows = false;
    };

    /// One of each kind is enough for one token.
    void report(Severity severity, std::string message) {
        if (!std::exchange(severity == Severity::Error ? hasError_ : hasWarning_, true))
            diagnostics_.add({severity, site_, std::move(message)});
    }

    // Narrow text keeps the file's bytes, whatever its encoding. In wide text, what is not UTF-8 is Latin-1.
    void readPlain() {
        const auto character = unitBytes_ == 1 ? pp::CodePoint() : pp::decodeUtf8(rest_);
        if (character.length == 0)
            units_.push_back(static_cast<unsigned char>(rest_[0]));
        else
            pp::appendEncoded(units_, character.value, unitBytes_);
        rest_.remove_prefix(std::max(character.length, 1U));
    }

    void readEscape() {
        constexpr std::string_view letters = "abefnrtvE\\'\"?";
        constexpr std::string_view meanings = "\a\b\x1B\f\n\r\t\v\x1B\\'\"?";
        rest_.remove_prefix(1);
        const char letter = rest_[0];
        if (pp::digitValue(letter) < 8) {
            appendNumeric(readDigits(8, 3), "octal");
        } else if (letter == 'x') {
            rest_.remove_prefix(1);
            appendNumeric(readDigits(16, rest_.size()), "hex");
        } else if (letter == 'u' || letter == 'U') {
            readUniversal(letter == 'u' ? 4 : 8);
        } else if (const auto index = letters.find(letter); index != std::string_view::npos) {
            rest_.remove_prefix(1);
            units_.push_back(static_cast<unsigned char>(meanings[index]));
        } else {
            report(Severity::Warning, fmt::format("unknown escape sequence '\\{}'",
                                                  rest_.substr(0, pp::decodeUtf8(rest_).length)));
            readPlain();
        }
    }

    Digits readDigits(int base, std::size_t most) {
        Digits digits;
        for (; digits.count < most && !rest_.empty() && pp::digitValue(rest_[0]) < base; ++digits.count) {
            digits.value = digits.value * base + pp::digitValue(rest_[0]);
            digits.overflows |= digits.value > unitMask();
            rest_.remove_prefix(1);
        }
        return digits;
    }

    void appendNumeric(Digits digits, std::string_view baseName) {
        if (digits.count == 0)
            report(Severity::Error, "\\x used with no following hex digits");
        if (digits.overflows)
            report(Severity::Warning, fmt::format("{} escape sequence out of range", baseName));
        units_.push_back(static_cast<std::uint32_t>(digits.value & unitMask()));
    }

    void readUniversal(std::size_t length) {
        const auto written = rest_;
        rest_.remove_prefix(1);
        const auto digits = readDigits(16, length);
        const auto value = static_cast<std::uint32_t>(digits.value);
        if (digits.count < length)
            report(Severity::Error, fmt::format("incomplete universal character name \\{}",
                                                written.substr(0, digits.count + 1)));
        else if (!pp::isScalarValue(value))
            report(Severity::Error,
                   fmt::format("\\{} is not a valid universal character", written.substr(0, length + 1)));
        else
            pp::appendEncoded(units_, value, unitBytes_);
    }

    std::uint64_t unitMask() const { return (std::uint64_t(1) << unitBytes_ * 8) - 1; }

    std::string_view rest_;
    Span site_;
    unsigned unitBytes_;
    Diagnostics& diagnostics_;
    std::vector<std::uint32_t> units_;
    bool hasError_ = false;
    bool hasWarning_ = false;
};

std::int64_t signExtend(std::uint64_t value, unsigned bytes) {
    const auto spare = 64 - bytes * 8;
    return static_cast<std::int64_t>(value << spare) >> spare;
}

} // namespace

std::vector<std::uint32_t> readCodeUnits(const Token& token, unsigned unitBytes, Diagnostics& diagnostics) {
    return QuotedReader(token, unitBytes, diagnostics).read();
}

unsigned codeUnitBytes(const Token& token) {
    if (token.text.starts_with('L') || token.text.starts_with('U'))
        return 4;
    return token.text.starts_with('u') && !token.text.starts_with("u8") ? 2 : 1;
}

std::int64_t readCharacter(const Token& token, const DataModel& model, Diagnostics& diagnostics) {
    const auto unitBytes = codeUnitBytes(token);
    const auto units = readCodeUnits(token, unitBytes, diagnostics);
    if (units.empty()) {
        diagnostics.error(token.site, "empty character constant");
        return 0;
    }
    if (units.size() > (unitBytes == 1 ? model.intBytes : 1U))
        diagnostics.warning(token.site, "character constant too long for its type");
    if (unitBytes > 1)
        return token.text[0] == 'L' ? signExtend(units.back(), 4) : units.back();
    if (units.size() == 1)
        return model.charIsSigned ? signExtend(units[0], 1) : units[0];
    // As in gcc, the first of several characters is the most significant.
    std::uint64_t packed = 0;
    for (const auto unit : units)
        packed = packed << 8 | unit;
    return signExtend(packed, model.intBytes);
}

} // namespace diorama::c
