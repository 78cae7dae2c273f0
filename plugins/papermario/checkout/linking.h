// How a map of a checkout gets what it does not define itself.
#pragma once

#include "core/base/progress.h"
#include "core/c/compiler.h"
#include "core/document/project.h"

namespace diorama::c {
class DefinitionIndex;
}

namespace diorama::papermario {

using SharedIndex = std::shared_ptr<const c::DefinitionIndex>;

/// Null if it was stopped.
SharedIndex indexOf(FileId root, const Progress& progress);

/// A name comes from the natives in `options`, or else from our sources in `resources/papermario/checkout`,
/// or else from the checkout's engine. An error costs only the definition that holds it.
void linkWithCheckout(const Project& project, const SharedIndex& index, c::CompileOptions& options);

} // namespace diorama::papermario
