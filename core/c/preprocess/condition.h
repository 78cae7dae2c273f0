#pragma once

#include "core/c/data_model.h"
#include "core/c/preprocess/expander.h"
#include "core/c/preprocess/headers.h"

namespace diorama::c::pp {

struct ConditionContext {
    Unit& unit;
    Expander& expander;
    Headers& headers;
    const Header& currentFile;
    const DataModel& model;
};

/// The truth of the `tokens` that follow an `#if` or `#elif`; false after an error.
bool evaluateCondition(const PpToken& directive, std::span<const PpToken> tokens,
                       const ConditionContext& context);

} // namespace diorama::c::pp
