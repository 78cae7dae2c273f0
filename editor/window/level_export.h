// Exporting a level, and starting the user's build or emulator on what was written.
#pragma once

#include "editor/model/open_level.h"

class QWidget;

namespace diorama::editor {

class LevelFiles;
class OutputPanel;

class LevelExport {
public:
    LevelExport(OpenLevel& open, LevelFiles& files, OutputPanel& output, QWidget* window)
        : open_(open), files_(files), output_(output), window_(window) {}

    /// To where it went last time, unless `asksWhere` or there is no such place.
    bool exportTables(bool asksWhere);
    /// Saves first, because a build reads the disk.
    void exportAndRun();
    bool editSettings();

private:
    QString folder() const;
    /// The user's own, or else the level file's.
    QString command() const;
    bool isApproved(const QString& line);
    bool write(const QString& target);

    OpenLevel& open_;
    LevelFiles& files_;
    OutputPanel& output_;
    QWidget* window_;
};

} // namespace diorama::editor
