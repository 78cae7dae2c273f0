#pragma once

#include "core/c/checkout/definition_index.h"

namespace diorama::sm64 {

/// Of the game's code and data. The sound engine and the console's library are left out, because the preview
/// never runs them. Null if it was stopped.
std::shared_ptr<const c::DefinitionIndex> indexOfCheckout(const std::string& root,
                                                          const Progress& progress = {});
/// For what follows a compilation, which has just looked for changes.
std::shared_ptr<const c::DefinitionIndex> lastIndexOfCheckout(const std::string& root);

/// Whether only drawing reads a variable of this type.
bool isOnlyDrawn(const c::WrittenDefinition& definition);

} // namespace diorama::sm64
