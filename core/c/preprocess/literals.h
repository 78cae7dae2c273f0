#pragma once

#include "core/base/diagnostics.h"
#include "core/c/data_model.h"
#include "core/c/preprocess/token.h"

namespace diorama::c {

struct NumberLiteral {
    bool isFloating = false;
    std::uint64_t integer = 0;
    /// With an `f` suffix, already rounded to float directly from the text.
    double floating = 0;
    bool isDecimal = true;
    bool hasUnsignedSuffix = false;
    bool hasFloatSuffix = false;
    /// The number of `l`s in the suffix.
    std::uint8_t longs = 0;
};

/// Reports a malformed number and gives 0 for it.
NumberLiteral readNumber(const Token& token, Diagnostics& diagnostics);

/// The code units of a string or character token, without the final 0: bytes where `unitBytes` is 1.
std::vector<std::uint32_t> readCodeUnits(const Token& token, unsigned unitBytes, Diagnostics& diagnostics);

/// 1 with no prefix or `u8`, 2 for `u`, 4 for `U` and `L`.
unsigned codeUnitBytes(const Token& token);

std::int64_t readCharacter(const Token& token, const DataModel& model, Diagnostics& diagnostics);

} // namespace diorama::c
