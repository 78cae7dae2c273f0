#pragma once

#include "core/base/csv.h"

namespace diorama::srb2 {

/// The rows of `resources/srb2/tables/NAME.csv`.
std::vector<CsvRow> stockTable(std::string_view name);
std::int32_t numberIn(const CsvCell& cell);

} // namespace diorama::srb2
