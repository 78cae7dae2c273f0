// The fields of a placement that an edit is about to add, for an engine that must change some of them.
#pragma once

#include "core/level/edit.h"

namespace diorama {

/// The addition's own, or else its original's. No value if neither has the field.
Value addedValue(const Level& level, const Edit::Add& add, std::string_view field);
std::int64_t addedInteger(const Level& level, const Edit::Add& add, std::string_view field,
                          std::int64_t otherwise);
void setAddedValue(Edit::Add& add, std::string_view field, Value value);

std::int64_t integerField(const Placement& placement, std::string_view field, std::int64_t otherwise);

} // namespace diorama
