#include "plugins/sm64/files/spelling.h"

#include "core/base/characters.h"
#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/base/text_file.h"
#include "core/level/number_text.h"
#include "plugins/sm64/files/placements.h"

#include <algorithm>

namespace diorama::sm64 {
namespace {

bool isOneBracket(std::string_view text) {
    return text.starts_with('(') && text.find_first_of("()", 1) == text.size() - 1;
}

/// Which byte, from the top, a term of a parameter fills. Empty if that is not plain from its text.
std::optional<std::size_t> byteOf(std::string_view term) {
    for (std::size_t byte = 0; byte < 4; ++byte) {
        const auto macro = fmt::format("BPARAM{}", byte + 1);
        if (term.starts_with(macro) && isOneBracket(term.substr(macro.size())))
            return byte;
        const auto shift = term.find("<<");
        if (shift != term.npos && isOneBracket(term) &&
            parseInteger(term.substr(shift + 2, term.size() - shift - 3)) ==
                static_cast<std::int64_t>(24 - 8 * byte) &&
            parseInteger(term.substr(1, shift - 1)).value_or(0) >> 8 == 0)
            return byte;
    }
    const auto last = parseInteger(isOneBracket(term) ? term.substr(1, term.size() - 2) : term);
    return last && *last >> 8 == 0 ? std::optional<std::size_t>(3) : std::nullopt;
}

} // namespace

std::string spellNumber(std::string_view old, std::int64_t value) {
    return readNumberText(old) ? rewriteNumberText(old, static_cast<double>(value)) : std::to_string(value);
}

std::string spellCoordinate(const Argument& argument, std::string_view old, std::int64_t value) {
    const bool isNamed = std::ranges::any_of(splitList(old, ' '), [](const std::string& word) {
        const auto first = word.find_first_not_of("(-+");
        return first != word.npos && isNameStart(word[first]);
    });
    if (!isNamed || !argument.value || !argument.isSum)
        return spellNumber(old, value);
    auto difference = value - *argument.value;
    // An earlier move left such an ending, and the two become one.
    const auto sign = old.find_last_of("+-");
    const auto base = trim(old.substr(0, sign));
    if (sign != old.npos && !base.empty() && base.find_last_of("*/%(+-~") != base.size() - 1)
        if (const auto added =
                old.substr(sign + 1).starts_with(" 0") ? std::nullopt : parseInteger(old.substr(sign + 1))) {
            difference += old[sign] == '+' ? *added : -*added;
            old = base;
        }
    return difference == 0 ? std::string(old)
                           : fmt::format("{} {} {}", old, difference < 0 ? '-' : '+', std::abs(difference));
}

std::string spellParameter(const Argument& argument, std::string_view old, std::uint32_t value) {
    auto whole = fmt::format("0x{:08X}", value);
    if (readNumberText(old) || !argument.value)
        return whole;
    std::array<std::string, 4> terms;
    for (const auto& term : splitList(old, '|')) {
        const auto byte = byteOf(term);
        if (!byte || !terms[*byte].empty())
            return whole;
        terms[*byte] = term;
    }
    const bool usesMacros = old.find("BPARAM") != old.npos;
    std::vector<std::string> kept;
    for (std::size_t byte = 0; byte < 4; ++byte) {
        const auto shift = 24 - 8 * byte;
        const auto now = value >> shift & 0xFF;
        if (now != (*argument.value >> shift & 0xFF))
            terms[byte] = now == 0     ? ""
                          : usesMacros ? fmt::format("BPARAM{}(0x{:02X})", byte + 1, now)
                          : shift == 0 ? fmt::format("({})", now)
                                       : fmt::format("({} << {})", now, shift);
        if (!terms[byte].empty())
            kept.push_back(terms[byte]);
    }
    return kept.empty() ? "0" : joinList(kept, " | ");
}

std::string spellActs(std::int64_t acts) {
    if (acts == everyAct)
        return "ALL_ACTS";
    if (acts == 0 || acts > everyAct)
        return fmt::format("0x{:02X}", acts);
    std::vector<std::string> names;
    for (int act = 0; act < 6; ++act)
        if ((acts >> act & 1) != 0)
            names.push_back(fmt::format("ACT_{}", act + 1));
    return joinList(names, " | ");
}

} // namespace diorama::sm64
