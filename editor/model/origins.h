// Where the number behind a hitbox comes from, and what else it sizes.
#pragma once

#include "editor/model/open_level.h"

#include <QStringList>

namespace diorama::editor {

/// The titles of the other types whose shapes take this very number.
QStringList typesSharing(const OpenLevel& open, const std::string& type, const Origin& origin);
/// "SIZE is used 3 times: a.c line 4, ...", or nothing for a number with one use.
QString otherUses(const Origin& origin, const FileReader& files);
/// The line that a span starts on, trimmed.
QString sourceLine(Span span, const FileReader& files);

} // namespace diorama::editor
