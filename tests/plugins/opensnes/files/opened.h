#pragma once

#include "core/document/workspace.h"
#include "plugins/opensnes/engine.h"

namespace diorama::test {

inline std::unique_ptr<Workspace> openLevel(std::vector<std::string> paths, Diagnostics& diagnostics,
                                            Reach reach = Reach::Named) {
    const auto* engine = &opensnes::engine();
    return Workspace::open({std::move(paths)}, Engines(&engine, 1), reach, diagnostics);
}

} // namespace diorama::test
