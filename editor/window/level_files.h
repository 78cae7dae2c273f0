#pragma once

#include "editor/model/open_level.h"

#include <QFileSystemWatcher>
#include <QTimer>

class QWidget;

namespace diorama::editor {

void showFailure(QWidget* parent, const QString& headline, const Diagnostics& diagnostics,
                 const FileReader& files);

/// Saving, exporting and following the disk, with the questions that they raise.
class LevelFiles : public QObject {
public:
    LevelFiles(OpenLevel& open, QWidget* window);

    bool save();
    /// Gives its path, or nothing if it or any other file was not saved.
    QString saveManifest();
    /// To where it went last time, unless `asksWhere` or there is no such place.
    void exportTables(bool asksWhere);
    /// Offers to save. False if the user would rather stay.
    bool mayClose();

private:
    QString folder() const;
    void watchKnownFiles();
    void followDisk();
    /// False if the user put the choice off.
    bool settleConflicts();

    OpenLevel& open_;
    QWidget* window_;
    QFileSystemWatcher watcher_;
    QTimer settling_;
    bool isAsking_ = false;
};

} // namespace diorama::editor
