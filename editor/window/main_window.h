#pragma once

#include "editor/model/open_level.h"
#include "editor/viewport/view_options.h"
#include "editor/window/commands.h"
#include "editor/window/docks.h"

#include <QMainWindow>

class QStackedWidget;

namespace diorama::editor {

class LevelFiles;
class Outliner;
class ProblemsPanel;
class ScriptPanel;
class Stage;
class StatusLine;
class Viewport;

/// Call it before the QApplication is made.
void prepareApplication();

class MainWindow : public QMainWindow {
public:
    explicit MainWindow(Engines engines);
    ~MainWindow() override;

    /// Replaces the open level, saved or not. On failure nothing changes.
    bool load(const OpenRequest& request, Diagnostics& diagnostics);
    /// The same, with its questions and its failure shown to the user.
    void open(const OpenRequest& request);

    /// Both are null until a level is open.
    OpenLevel* level() const { return level_.get(); }
    Viewport* viewport() const;

protected:
    void resizeEvent(QResizeEvent* event) override;
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void showLevel(std::unique_ptr<Workspace> workspace);
    void connectLevel();
    void dropLevel();
    void refresh();
    void revealSource(Span span);
    void onRunEnded();
    void commitTyping();

    // In main_window_commands.cpp.
    void addFileMenu();
    void addEditMenu();
    void addViewMenu();
    void addPlayMenu();
    void addToolBar();
    void addOption(QMenu* menu, Commands::Spec spec, bool ViewOptions::* option);
    void afterOptionChange();
    Commands::Obstacle needsLevel(const Commands::Obstacle& further = {}) const;
    Commands::Obstacle needsSelection() const;
    Commands::Obstacle needsSpace() const;

    // In main_window_choices.cpp.
    void openPaths(const QStringList& paths);
    void chooseFiles();
    void chooseGameFolder();
    bool saveAsProject();
    void addMesh(const QString& path);
    void openStarter(const Engine& engine, const QString& folder);
    void chooseStarter();
    void chooseType();
    void chooseTypeToInspect();
    void chooseCommand();
    void showViewportMenu(const QPoint& globalPoint, bool isOnObject);
    void play(std::optional<Vec3> pointer);
    QPoint pickerTop() const;

    Engines engines_;
    Commands commands_{this};
    Docks docks_{*this};
    ViewOptions options_;
    QStackedWidget* pages_;
    QToolBar* toolBar_ = nullptr;

    std::unique_ptr<OpenLevel> level_;
    /// What `level_` was opened with.
    OpenRequest request_;
    std::unique_ptr<LevelFiles> files_;
    Stage* stage_ = nullptr;
    StatusLine* status_ = nullptr;
    Outliner* outliner_ = nullptr;
    ScriptPanel* scripts_ = nullptr;
    ProblemsPanel* problems_ = nullptr;
};

} // namespace diorama::editor
