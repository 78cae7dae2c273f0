#pragma once

#include "core/play/runtime.h"

namespace diorama::test {

/// Runs the rules that toy_engine.h describes. Null if a script has a line that is not a rule.
std::shared_ptr<const Runtime> loadToyRuntime(const Level& level, const FileReader& files, std::uint32_t seed,
                                              Diagnostics& diagnostics);

} // namespace diorama::test
