#pragma once

#include "core/c/checkout/gaps.h"
#include "plugins/opensnes/runtime/build.h"
#include "plugins/opensnes/runtime/world.h"

namespace diorama::opensnes {

/// By number, without their looks: those that `world` has registered, and those that the sources register
/// with constant arguments, whether it got that far or not.
std::vector<ObjectType> describeTypes(const Build& build, const World& world);

/// Whether the sources alone tell every type's number.
bool registersOnlyConstants(const Build& build);
/// The first callback that does not compile, or null.
const c::Gap* gapIn(const Build& build, const TypeCallbacks& callbacks);

} // namespace diorama::opensnes
