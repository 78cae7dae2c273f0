#include "core/c/debug/debug_info.h"

#include <algorithm>

namespace diorama::c {

const DebugInfo::Statement* DebugInfo::statementAt(std::uint32_t instruction) const {
    const auto after = std::ranges::upper_bound(statements, instruction, {}, &Statement::instruction);
    return after == statements.begin() ? nullptr : &*std::prev(after);
}

} // namespace diorama::c
