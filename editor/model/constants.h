// The project's own constants in number fields.
#pragma once

#include "editor/model/open_level.h"

namespace diorama::editor {

/// Where a source file spells the field with a name, such as "GATE_X + 16": that text. Otherwise nothing.
QString constantIn(const OpenLevel& open, const Field& field);

/// Sets a number field from text that has names in it. A source file gets the text itself, so that a constant
/// stays one; any other file gets the number. Gives why it was refused, or nothing.
QString setFromConstants(OpenLevel& open, const Selection& owners, const FieldSchema& schema,
                         const QString& text);

} // namespace diorama::editor
