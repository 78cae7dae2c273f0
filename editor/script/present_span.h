#pragma once

#include "core/base/span.h"

namespace diorama::editor {

/// Where a span of `older` stands in `present`, following its line through the edits between them.
Span presentSpan(Span span, const FileReader& older, const FileReader& present);

} // namespace diorama::editor
