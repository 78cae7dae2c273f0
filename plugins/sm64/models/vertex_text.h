// Vertices are most of a model's source, and nearly always bare numbers. Made into one string, they cost the
// preprocessor one token and not thirty each, and are read only if they are drawn.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace diorama::sm64 {

/// Puts quotes round the contents of each `Vtx` array that holds only integers, braces and commas.
std::string withVerticesQuoted(std::string source);

bool areQuotedVertices(std::string_view token);
std::vector<std::int64_t> quotedNumbers(std::string_view token);

} // namespace diorama::sm64
