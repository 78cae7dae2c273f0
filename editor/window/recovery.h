// A copy of unsaved work, kept beside the settings and never among the user's files.
#pragma once

#include "editor/model/open_level.h"

#include <QDateTime>
#include <QLockFile>
#include <QThreadPool>
#include <QTimer>

namespace diorama::editor {

/// Keeps a level's copy half a second behind its edits, and deletes it when the level is saved or closed.
class Recovery : public QObject {
public:
    Recovery(OpenLevel& open, OpenRequest request);
    ~Recovery() override;

    /// Returns once the copy is on the disk.
    void writeNow();

private:
    void write();

    OpenLevel& open_;
    OpenRequest request_;
    QString path_;
    /// Tells a copy that is in use from one that a crash left.
    QLockFile lock_;
    QTimer due_;
    /// One thread, so that writes land in order.
    QThreadPool writer_;
    bool hasFailed_ = false;
};

struct AbandonedWork {
    /// Of the copy.
    QString path;
    QString levelName;
    QDateTime time;
    OpenRequest request;
    /// Whole files, by path.
    QMap<QString, QByteArray> files;
};

/// The copies of editors that are no longer running, but for those that the files already match.
std::vector<AbandonedWork> abandonedWork();
/// The names of its files that were written after the copy was.
QStringList changedSince(const AbandonedWork& work);
/// One undo step, which leaves the disk as it is.
bool recover(OpenLevel& open, const AbandonedWork& work);

} // namespace diorama::editor
