// What the game's own entities are for, and what their extra arguments mean.
#pragma once

#include "core/level/level.h"

namespace diorama::papermario {

/// Its category, help, trust and the meanings of its fields, by its key.
void describeStockEntity(ObjectType& type);
/// The extra arguments that it reads, each with the value that a new one gets as its fallback.
std::vector<FieldSchema> stockParameters(std::string_view type);

} // namespace diorama::papermario
