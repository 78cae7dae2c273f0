// The text in which a `DefinitionIndex` is kept between runs.
#pragma once

#include "core/c/checkout/definition_index.h"

namespace diorama::c {

std::string indexCacheText(const std::vector<DefinitionIndex::File>& files);
/// Nothing, if it is of another version or has been damaged.
std::vector<DefinitionIndex::File> readIndexCache(std::string_view text);

/// The last line for these others.
std::string indexCacheChecksum(std::string_view lines);

} // namespace diorama::c
