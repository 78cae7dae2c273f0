#include "plugins/papermario/files/ranges.h"

#include "core/c/preprocess/literals.h"
#include "core/level/validate.h"
#include "core/level/values.h"
#include "plugins/papermario/files/parts.h"

#include <cmath>
#include <limits>

namespace diorama::papermario {
namespace {

/// The game holds 64 NPCs and 30 entities at a time.
constexpr std::size_t mostRecords = 2'000, mostCalls = 20'000, mostVariables = 10'000;

struct PlainNumber {
    const c::Token* token = nullptr;
    bool isNegative = false;
};

/// No token unless the value is one number, with signs, brackets and a script's cast.
PlainNumber plainNumberIn(const ScannedFile& file, const c::WrittenValue& leaf) {
    PlainNumber number;
    for (auto index = leaf.first; index < leaf.end; ++index) {
        const auto& token = file.token(index);
        if (token.kind == c::Tok::Number && !number.token)
            number.token = &token;
        else if (token.kind == c::Tok::Minus && !number.token)
            number.isNegative = !number.isNegative;
        else if (token.kind != c::Tok::LeftParen && token.kind != c::Tok::RightParen &&
                 token.text != "Bytecode")
            return {};
    }
    return number;
}

bool fits(const PlainNumber& number, const c::WrittenValue& leaf) {
    Diagnostics unheard;
    const auto literal = c::readNumber(*number.token, unheard);
    const double size = literal.isFloating ? literal.floating : static_cast<double>(literal.integer);
    if (leaf.type->isFloating())
        return leaf.type->size() > 4 || size <= std::numeric_limits<float>::max();
    const double values =
        std::ldexp(1, static_cast<int>(leaf.bitField ? *leaf.bitField->bitWidth : 8 * leaf.type->size()));
    // Hexadecimal stands for bits, whatever the sign of its member.
    const bool needsSign = leaf.type->isSigned && literal.isDecimal;
    return number.isNegative ? size <= values / 2 : size < (needsSign ? values / 2 : values);
}

} // namespace

void warnOfUnfitNumbers(const ScannedFile& file, Diagnostics& diagnostics) {
    for (const auto& variable : file.written->variables)
        for (const auto* leaf : variable.leaves) {
            const auto number = leaf->type->isInteger() || leaf->type->isFloating()
                                    ? plainNumberIn(file, *leaf)
                                    : PlainNumber();
            if (number.token && number.token->text.size() > 2 && !number.token->site.file.isBuiltIn() &&
                !fits(number, *leaf))
                diagnostics.warning(
                    number.token->site, "{}{} does not fit in this {} of {}, so the game gets {}",
                    number.isNegative ? "-" : "", number.token->text, c::describe(*leaf->type), variable.name,
                    formatValue(valueOf({&file, &variable, leaf->offset, leaf->type})));
        }
}

void warnOfUnfitFields(const Level& level, Diagnostics& diagnostics) {
    for (const auto& placement : level.placements)
        for (const auto& field : placement.fields) {
            const auto number = field.span.file ? numberOf(field.value) : std::nullopt;
            const auto* schema = number && *number != 0 ? level.findSchema(field.name) : nullptr;
            if (!schema || schema->minimum == schema->maximum ||
                (*number >= schema->minimum && *number <= schema->maximum))
                continue;
            auto& warning = diagnostics.warning(field.span, "{} of {} is {}, but it must be from {} to {}",
                                                field.name, objectName(level, placement),
                                                formatValue(field.value), schema->minimum, schema->maximum);
            warning.placement = placement.id;
            warning.field = field.name;
        }
}

bool fitsEditor(const Sources& sources, Diagnostics& diagnostics) {
    std::size_t variables = 0, records = 0, calls = 0;
    const auto fits = [&](Span at) {
        if (variables > mostVariables)
            diagnostics.error(at, "the map has more than {} variables", mostVariables);
        else if (records > mostRecords)
            diagnostics.error(at, "the map has more than {} NPCs and groups", mostRecords);
        else if (calls > mostCalls)
            diagnostics.error(at, "the map has more than {} entities", mostCalls);
        else
            return true;
        return false;
    };
    for (const auto& file : sources.files) {
        for (const auto& variable : file->written->variables) {
            ++variables;
            if (variable.isWhole &&
                (variable.typeName == "NpcData" || variable.typeName.starts_with("NpcGroup")))
                records += variable.type->is(c::TypeKind::Array) ? variable.type->count.value_or(0) : 1;
            if (!fits(variable.span))
                return false;
        }
        for (const auto& script : file->scripts)
            for (const auto& instruction : script.instructions)
                if (calls += instruction.callee() == "MakeEntity" ? 1 : 0; !fits(instruction.site))
                    return false;
    }
    return true;
}

} // namespace diorama::papermario
