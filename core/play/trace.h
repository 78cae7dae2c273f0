#pragma once

#include "core/play/session.h"

namespace diorama {

/// "frame,id," and the fields, as a line of CSV.
std::string traceHeader(std::span<const std::string> fields);
/// A line for each live object.
std::string traceRows(const Session& session, std::uint32_t frame, std::span<const std::string> fields);

/// The runtime's own, and `type`, `x`, `y` and `z`.
std::vector<std::string> traceableFields(const Runtime& runtime);
bool isTraceable(const Runtime& runtime, std::string_view field);

} // namespace diorama
