// The commands that first ask the user for a file, a type or a place.
#include "editor/window/main_window.h"

#include "core/base/readers.h"
#include "core/document/manifest.h"
#include "core/document/starter.h"
#include "editor/look/icons.h"
#include "editor/look/picker.h"
#include "editor/model/object_edits.h"
#include "editor/model/qt_text.h"
#include "editor/viewport/viewport.h"
#include "editor/window/level_tab.h"
#include "editor/window/mesh_dialog.h"
#include "editor/window/remembered.h"

#include <QFileDialog>
#include <QMenu>

namespace diorama::editor {

bool MainWindow::saveAsProject() {
    const auto manifest = tab_->files.saveManifest();
    if (manifest.isEmpty())
        return false;
    openPaths({manifest});
    return level_->workspace().project().manifest == FileId(manifest.toStdString());
}

void MainWindow::addMesh(const QString& path) {
    // Only a manifest can say what a mesh is for.
    if (!path.isEmpty() && (level_->workspace().project().manifest || saveAsProject()))
        importMesh(*level_, path, this);
}

void MainWindow::openPaths(const QStringList& paths) {
    if (paths.size() == 1 && needsSpace()().isEmpty() &&
        QDir::match(meshPatterns(), QFileInfo(paths.front()).fileName()))
        return addMesh(paths.front());
    OpenRequest request;
    for (const auto& path : paths)
        if (!path.isEmpty())
            request.paths.push_back(path.toStdString());
    if (!request.paths.empty())
        open(request);
}

void MainWindow::chooseFiles() {
    QStringList patterns{'*' + toQt(manifestExtension)};
    for (const auto* engine : engines_)
        for (const auto& extension : engine->describe().extensions)
            patterns << (extension.starts_with('.') ? '*' + toQt(extension) : sentence(extension));
    openPaths(QFileDialog::getOpenFileNames(this, "Open", {},
                                            "Levels (" + patterns.join(' ') + ");;All files (*)"));
}

void MainWindow::chooseGameFolder() {
    const auto folder = QFileDialog::getExistingDirectory(this, "Locate the Game Folder");
    if (folder.isEmpty())
        return;
    setGameFolder(level_->description(), folder);
    auto request = tab_->request;
    request.root = folder.toStdString();
    request.map = level_->level().map;
    open(request);
}

void MainWindow::chooseHeaderFolder() {
    const auto folder =
        QFileDialog::getExistingDirectory(this, "Locate a Folder of Headers", tab_->files.folder());
    if (folder.isEmpty())
        return;
    addHeaderFolder(level_->level(), folder);
    auto request = tab_->request;
    request.map = level_->level().map;
    open(request);
}

void MainWindow::openStarter(const Engine& engine, const QString& folder, bool isEmpty) {
    const auto manifest = folder + "/level" + toQt(manifestExtension);
    Diagnostics diagnostics;
    if (QFileInfo::exists(manifest) ||
        (isEmpty ? writeEmptyLevel(engine, folder.toStdString(), diagnostics)
                 : writeStarter(engine.describe(), folder.toStdString(), diagnostics)))
        openPaths({manifest});
    else
        showFailure(this, "The starter level could not be written.", diagnostics, DiskReader());
}

QPoint MainWindow::pickerTop() const {
    return mapToGlobal(QPoint(width() / 2, 72));
}

void MainWindow::chooseStarter() {
    std::vector<Pick> picks;
    for (const auto* engine : engines_)
        for (const bool isEmpty : {false, true})
            picks.push_back({.title = toQt(engine->describe().title),
                             .detail = isEmpty ? "Empty level" : "Starter level",
                             .run = [=, this] {
                                 const auto folder =
                                     QFileDialog::getExistingDirectory(this, "Choose an Empty Folder");
                                 if (!folder.isEmpty())
                                     openStarter(*engine, folder, isEmpty);
                             }});
    showPicker(this, pickerTop(), "Start a level for…", std::move(picks));
}

void MainWindow::chooseType() {
    const auto point = viewport()->pointerInLevel();
    std::vector<Pick> picks;
    for (const auto& type : level_->types())
        picks.push_back({toQt(type.title), toQt(type.key),
                         thumbnail(level_->lookOf(type.key), type.key, 16, type.title),
                         [=, this, key = type.key] {
                             addObject(*level_, key, viewport()->landingPlaceFor(key, point));
                         }});
    showPicker(this, viewport()->mapToGlobal(viewport()->camera().toView(point).toPoint()), "Add…",
               std::move(picks));
}

void MainWindow::chooseTypeToInspect() {
    std::vector<Pick> picks;
    for (const auto& type : level_->survey().types)
        picks.push_back({toQt(type.title), toQt(type.key), thumbnail(type.look, type.key, 16, type.title),
                         [this, key = type.key] {
                             level_->inspectType(key);
                             docks_.reveal("Inspector");
                         }});
    showPicker(this, pickerTop(), "Inspect a type", std::move(picks));
}

void MainWindow::chooseCommand() {
    std::vector<Pick> picks;
    for (const auto& entry : commands_.all())
        if (auto* action = entry.action; action->isEnabled())
            picks.push_back(
                {entry.title(), action->shortcut().toString(QKeySequence::NativeText), {}, [action] {
                     action->trigger();
                 }});
    showPicker(this, pickerTop(), "Find a command", std::move(picks));
}

void MainWindow::showViewportMenu(const QPoint& globalPoint, bool isOnObject) {
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    // The pointer leaves the viewport for the menu, so these keep where it was.
    const auto point = viewport()->pointerInLevel();
    constexpr std::size_t longestMenu = 30;
    auto* add = menu->addMenu("Add Here");
    const auto types = level_->types();
    std::map<std::string, QMenu*> categories;
    for (const auto& type : types) {
        auto& category = categories[type.category];
        if (!category)
            category =
                types.size() > longestMenu ? add->addMenu(toQt(type.category).replace('&', "&&")) : add;
        category->addAction(thumbnail(level_->lookOf(type.key), type.key, 16, type.title),
                            toQt(type.title).replace('&', "&&"), this, [=, this, key = type.key] {
                                addObject(*level_, key, viewport()->landingPlaceFor(key, point));
                            });
    }
    menu->addAction("Play from Here", this, [=, this] { play(point); })
        ->setEnabled(commands_["play"]->isEnabled());
    if (commands_["expect"]->isEnabled())
        menu->addAction(commands_["expect"]);
    menu->addSeparator();
    if (isOnObject)
        for (const auto* id :
             {"behaviour", "selectSame", "group", "moveToLayer", "duplicate", "drop", "hide", "delete"})
            menu->addAction(commands_[id]);
    for (const QString panel : {"Hitbox", "States"})
        if (isOnObject)
            menu->addAction("Show Its " + panel, this, [=, this] { docks_.reveal(panel); });
    menu->popup(globalPoint);
}

} // namespace diorama::editor
