// What the editor keeps between runs. None of it is in a level's own files.
#pragma once

#include "editor/model/open_level.h"

#include <QStringList>
#include <QVariant>

namespace diorama::editor {

class Viewport;

/// The paths that each was opened with, newest first.
QList<QStringList> recentLevels();
QString recentTitle(const QStringList& paths);
void addRecentLevel(const QStringList& paths);

/// For the levels of this engine that are in no game folder and name none. Empty if it is gone.
QString gameFolder(const Description& engine);
void setGameFolder(const Description& engine, const QString& folder);

/// Where the user has said that a level's headers are.
QStringList headerFolders(const Level& level);
void addHeaderFolder(const Level& level, const QString& folder);

QVariant levelSetting(const OpenLevel& open, const QString& name);
void setLevelSetting(const OpenLevel& open, const QString& name, const QVariant& value);

void rememberView(const OpenLevel& open, const Viewport& viewport);
void restoreView(const OpenLevel& open, Viewport& viewport);
/// Layers, groups, labels, and what is hidden or locked.
void rememberMarks(const OpenLevel& open);
void restoreMarks(OpenLevel& open);

} // namespace diorama::editor
