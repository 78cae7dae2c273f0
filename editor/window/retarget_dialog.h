#pragma once

#include "core/engine.h"

#include <QString>

class QWidget;

namespace diorama::editor {

class OpenLevel;
class OutputPanel;

/// Asks what becomes what, and exports the level's objects for another of `engines`. Gives the new level if
/// the user wants it opened, and otherwise no file.
FileId exportToOtherEngine(OpenLevel& open, const QString& levelFolder, Engines engines, OutputPanel& output,
                           QWidget* parent);

} // namespace diorama::editor
