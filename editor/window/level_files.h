#pragma once

#include "editor/model/open_level.h"

#include <QFileSystemWatcher>
#include <QTimer>

class QMessageBox;
class QWidget;

namespace diorama::editor {

void showFailure(QWidget* parent, const QString& headline, const Diagnostics& diagnostics,
                 const FileReader& files);

/// The same look for a question.
void fillBox(QMessageBox& box, const QString& headline, const QString& detail,
             Severity severity = Severity::Warning);

/// Saving, and following the disk, with the questions that they raise.
class LevelFiles : public QObject {
public:
    LevelFiles(OpenLevel& open, QWidget* window, std::function<void()> beforeSaving);

    bool save();
    /// Gives its path, or nothing if it or any other file was not saved.
    QString saveManifest();
    /// Offers to save. False if the user would rather stay.
    bool mayClose();
    /// Of the manifest, or else of the first file.
    QString folder() const;
    void followDisk();

private:
    void watchKnownFiles();
    /// False if the user put the choice off.
    bool settleConflicts();

    OpenLevel& open_;
    QWidget* window_;
    std::function<void()> beforeSaving_;
    QFileSystemWatcher watcher_;
    QTimer settling_;
    bool isAsking_ = false;
};

} // namespace diorama::editor
