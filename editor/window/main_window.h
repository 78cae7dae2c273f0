#pragma once

#include "core/document/blocking.h"
#include "editor/model/open_level.h"
#include "editor/viewport/view_options.h"
#include "editor/window/commands.h"
#include "editor/window/docks.h"

#include <QMainWindow>

class QStackedWidget;
class QTabBar;

namespace diorama::editor {

class LevelTab;
class Viewport;

/// Call it before the QApplication is made.
void prepareApplication();

class MainWindow : public QMainWindow {
public:
    explicit MainWindow(Engines engines);
    ~MainWindow() override;

    /// In a new tab, at once and with no questions. On failure nothing changes.
    bool load(const OpenRequest& request, Diagnostics& diagnostics);
    /// With progress, questions and failure shown to the user. A level that is open already comes to the
    /// front.
    bool open(const OpenRequest& request);
    /// Asks about the unsaved work of each editor that crashed.
    void offerRecovery();

    /// Of the current tab. Both are null on the start page.
    OpenLevel* level() const { return level_; }
    Viewport* viewport() const;

protected:
    void resizeEvent(QResizeEvent* event) override;
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void connectLevel(LevelTab& tab);
    void refresh();
    void revealSource(Span span);
    void onRunEnded();
    void commitTyping();

    // In main_window_tabs.cpp.
    void addTab(std::unique_ptr<Workspace> workspace, const OpenRequest& request);
    /// Null for the start page.
    void showTab(LevelTab* tab);
    void showStartPage();
    bool closeTab(LevelTab& tab);
    void refreshTabs();

    // In a file for each menu, and tool_bar.cpp.
    void addFileMenu();
    void addEditMenu();
    void addToolCommands(QMenu* menu);
    void addObjectMenu();
    void addNudgeCommands(QMenu* menu);
    void addViewMenu();
    void addPlayMenu();
    void addTestMenu();
    void addScriptMenu();
    void addHelpMenu();
    void addToolBar();
    void addOption(QMenu* menu, Commands::Spec spec, bool ViewOptions::* option);
    void afterOptionChange();
    Commands::Obstacle needsLevel(const Commands::Obstacle& further = {}) const;
    Commands::Obstacle needsSelection(std::size_t atLeast = 1) const;
    Commands::Obstacle needsSpace() const;

    // In main_window_choices.cpp.
    void openPaths(const QStringList& paths);
    void chooseFiles();
    void chooseGameFolder();
    void chooseHeaderFolder();
    bool saveAsProject();
    void addMesh(const QString& path);
    void openStarter(const Engine& engine, const QString& folder, bool isEmpty = false);
    void chooseStarter();
    void chooseType();
    void chooseTypeToInspect();
    void chooseCommand();
    void showViewportMenu(const QPoint& globalPoint, bool isOnObject);
    QPoint pickerTop() const;

    // In play_menu.cpp.
    void play(std::optional<Vec3> pointer);

    BlockingEngines blockingEngines_;
    Engines engines_ = blockingEngines_.all();
    Commands commands_{this};
    Docks docks_{*this};
    ViewOptions options_;
    QTabBar* tabBar_;
    QStackedWidget* pages_;
    QStackedWidget* statusLines_;
    QWidget* startPage_ = nullptr;
    QToolBar* toolBar_ = nullptr;
    /// Their keys work only while a viewport has the focus.
    QList<QAction*> viewportActions_;

    /// In the order of `tabBar_`.
    std::vector<std::unique_ptr<LevelTab>> tabs_;
    LevelTab* tab_ = nullptr;
    OpenLevel* level_ = nullptr;
};

} // namespace diorama::editor
