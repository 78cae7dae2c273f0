#include "editor/window/level_files.h"

#include "core/base/write_files.h"
#include "core/document/manifest.h"
#include "editor/look/icons.h"
#include "editor/model/qt_text.h"
#include "editor/window/remembered.h"

#include <QApplication>
#include <QFileDialog>
#include <QMessageBox>
#include <QPushButton>
#include <QScopedValueRollback>

namespace diorama::editor {
namespace {

/// An outside editor may write a file in several goes.
constexpr int settlingMilliseconds = 120;

QString namesOf(const std::vector<FileId>& files) {
    QStringList names;
    for (const auto file : files)
        names << toQt(file.name());
    return names.join(", ");
}

} // namespace

void fillBox(QMessageBox& box, const QString& headline, const QString& detail, Severity severity) {
    box.setWindowTitle("Diorama");
    box.setIconPixmap(severityIcon(severity).pixmap(32));
    box.setTextFormat(Qt::PlainText);
    box.setText(headline + "\n\n" + detail);
}

void showFailure(QWidget* parent, const QString& headline, const Diagnostics& diagnostics,
                 const FileReader& files) {
    QMessageBox box(parent);
    fillBox(box, headline, errorText(diagnostics, files), Severity::Error);
    box.exec();
}

LevelFiles::LevelFiles(OpenLevel& open, QWidget* window, std::function<void()> beforeSaving)
    : open_(open), window_(window), beforeSaving_(std::move(beforeSaving)) {
    settling_.setSingleShot(true);
    settling_.setInterval(settlingMilliseconds);
    connect(&settling_, &QTimer::timeout, this, &LevelFiles::followDisk);
    connect(&watcher_, &QFileSystemWatcher::fileChanged, &settling_, qOverload<>(&QTimer::start));
    connect(&watcher_, &QFileSystemWatcher::directoryChanged, &settling_, qOverload<>(&QTimer::start));
    // The system runs out of watches, has none on a network's disk, and drops those of a folder that goes.
    connect(qApp, &QGuiApplication::applicationStateChanged, this, [this](Qt::ApplicationState state) {
        if (state == Qt::ApplicationActive)
            settling_.start();
    });
    connect(&open.preview(), &Preview::analysisChanged, this, &LevelFiles::watchKnownFiles);
    watchKnownFiles();
}

QString LevelFiles::folder() const {
    const auto& project = open_.workspace().project();
    return toQt(
        (project.manifest || project.files.empty() ? project.manifest : project.files.front()).folder());
}

void LevelFiles::watchKnownFiles() {
    const auto watched = watcher_.files() + watcher_.directories();
    QSet<QString> seen(watched.begin(), watched.end());
    // Folders too, for a file that is yet to exist or that is replaced by a rename.
    for (const auto file : open_.workspace().documents().known()) {
        for (const auto& path : {toQt(file.path()), toQt(file.folder())}) {
            if (!seen.contains(path) && QFileInfo::exists(path))
                watcher_.addPath(path);
            seen.insert(path);
        }
    }
}

void LevelFiles::followDisk() {
    // A reload would cancel a drag.
    if (isAsking_ || open_.workspace().history().inGesture() || QApplication::activeModalWidget())
        return settling_.start();
    settleConflicts();
    watchKnownFiles();
}

bool LevelFiles::settleConflicts() {
    const QScopedValueRollback asking(isAsking_, true);
    for (const auto file : open_.reloadChanged()) {
        QMessageBox box(window_);
        fillBox(
            box, toQt(file.name()) + " was changed by another program, and you have unsaved edits to it.",
            "If you load theirs, Undo brings yours back. If you keep yours, the next save replaces theirs.");
        auto* theirs = box.addButton("Load Theirs", QMessageBox::AcceptRole);
        const auto* ours = box.addButton("Keep Mine", QMessageBox::DestructiveRole);
        box.addButton("Decide Later", QMessageBox::RejectRole);
        box.setDefaultButton(theirs);
        box.exec();
        if (box.clickedButton() != theirs && box.clickedButton() != ours)
            return false;
        open_.settleConflict(file, box.clickedButton() == ours);
    }
    return true;
}

bool LevelFiles::save() {
    open_.commitGesture();
    if (!settleConflicts())
        return false;
    const auto unsaved = open_.workspace().documents().unsaved();
    beforeSaving_();
    Diagnostics diagnostics;
    if (!open_.save(diagnostics)) {
        showFailure(window_, "Nothing was saved. Your files are as they were, and your edits are still here.",
                    diagnostics, *open_.files());
        return false;
    }
    Q_EMIT open_.noted(unsaved.empty() ? "Everything is saved" : "Saved " + namesOf(unsaved));
    return true;
}

QString LevelFiles::saveManifest() {
    const auto extension = toQt(manifestExtension);
    QFileDialog dialog(window_, "Save Project As", folder(), "Diorama project (*" + extension + ")");
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(extension);
    dialog.selectFile(toQt(open_.level().name) + extension);
    if (dialog.exec() != QDialog::Accepted)
        return {};
    const FileId manifest(dialog.selectedFiles().front().toStdString());
    const auto text = manifestText(open_.workspace().project(), manifest);
    Diagnostics diagnostics;
    if (manifest.extension() != manifestExtension)
        diagnostics.error({manifest}, "a project's name must end in {}", manifestExtension);
    if (diagnostics.hasErrors() || !writeFiles(std::vector<FileWrite>{{manifest, text}}, diagnostics))
        showFailure(window_, "The project was not saved.", diagnostics, *open_.files());
    else if (save())
        return toQt(manifest.path());
    return {};
}

bool LevelFiles::mayClose() {
    if (!open_.workspace().isUnsaved())
        return true;
    QMessageBox box(window_);
    fillBox(box, "Save your changes to " + toQt(open_.level().name) + "?",
            "Unsaved: " + namesOf(open_.workspace().documents().unsaved()));
    box.setStandardButtons(QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel);
    box.setDefaultButton(QMessageBox::Save);
    const int answer = box.exec();
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save());
}

} // namespace diorama::editor
