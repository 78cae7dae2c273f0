// A field in guest memory, as the editor sees it.
#pragma once

#include "core/c/program.h"
#include "core/level/shape.h"
#include "core/play/pokes.h"

namespace diorama {

/// Of an arithmetic type.
StoredNumber storedAs(const c::Type& type);

/// A handle may rewrite the literal. The field holds it times `factor`.
Origin draggableOrigin(const c::Program& program, const c::Literal& literal, double factor = 1);

/// The same if the field holds the number that is `written` there. Locked if a cast or a sign has changed it.
Origin originIfUnchanged(const c::Program& program, const c::Literal& literal, std::string_view written,
                         double held);

} // namespace diorama
