// The arithmetic of SOC and Lua. A number remembers the names that made it: the numbers of free slots depend
// on what else is loaded, so only names can be written into another file.
#pragma once

#include "plugins/srb2/definitions/keys.h"
#include "plugins/srb2/lua/tree.h"

#include <functional>
#include <tl/expected.hpp>

namespace diorama::srb2 {

struct Formula {
    static constexpr int whole = 100;

    std::int32_t value = 0;
    std::string text = "0";
    /// Of its loosest operator outside brackets.
    int precedence = whole;
};

Formula plainNumber(std::int32_t value);
Formula bracketed(Formula inside);
/// Whether it takes numbers and gives one.
bool isArithmetic(lua::Operator op);
Formula applyUnary(lua::Operator op, const Formula& operand);
/// Empty for a division by zero.
std::optional<Formula> applyBinary(lua::Operator op, const Formula& left, const Formula& right);

/// `resolve` is asked first about each name and `$`, and may be empty.
using Resolve = std::function<std::optional<Formula>(const lua::Expression&)>;
tl::expected<Formula, Note> evaluate(const Definitions& definitions, const lua::Expression& expression,
                                     const Resolve& resolve = {});
/// An expression as SOC reads one, which lies at `start`.
tl::expected<Formula, Note> evaluateSoc(const Definitions& definitions, std::string_view text, Span start);

/// As a person would write it: a name, "24*FRACUNIT", "MF_SOLID|MF_ENEMY".
std::string spell(const Definitions& definitions, Meaning meaning, std::int32_t value);
/// The formula that set it, or else its spelling.
std::string spellingOf(const Definitions& definitions, Entry entry, std::size_t key);

/// Where a text such as "24*FRACUNIT" or "FU * 24" has its number; empty for any other text.
struct UnitCount {
    std::size_t offset = 0;
    std::size_t length = 0;
};
std::optional<UnitCount> findUnitCount(std::string_view text);

} // namespace diorama::srb2
