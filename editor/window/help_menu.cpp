#include "editor/window/main_window.h"

#include "editor/help/manual_window.h"
#include "editor/model/qt_text.h"

#include <QApplication>
#include <QMenuBar>

namespace diorama::editor {
namespace {

/// That of the panel that has the focus.
QString pageFor(const QWidget* focus, const OpenLevel* open) {
    while (focus && !qobject_cast<const QDockWidget*>(focus))
        focus = focus->parentWidget();
    const auto panel = focus ? focus->objectName() : QString();
    const QMap<QString, QString> pages{
        {"Scripts", "scripts"},  {"States", "scripts"},  {"Debug", "debugging"},
        {"Timeline", "play"},    {"Events", "play"},     {"Tests", "behaviour-tests"},
        {"Outliner", "placing"}, {"Palette", "placing"}, {"Tiles", "placing"}};
    if (open && (panel == "Inspector" || panel == "Problems" || panel == "Tables"))
        return toQt(open->description().id);
    return pages.value(panel, open && open->preview().mode() != PlayMode::Stopped ? "play" : "editor");
}

} // namespace

void MainWindow::addHelpMenu() {
    auto* menu = menuBar()->addMenu("&Help");
    menu->addAction(commands_.add({"help", "&Help on This", "F1"}, [this] {
        ManualWindow::showPage(this, pageFor(QApplication::focusWidget(), level_));
    }));
    menu->addAction(
        commands_.add({"tutorial", "&Tutorial"}, [this] { ManualWindow::showPage(this, "tutorial"); }));
    menu->addAction(commands_.add({"manual", "The &Editor's Manual"},
                                  [this] { ManualWindow::showPage(this, "editor"); }));
    menu->addAction(commands_.add({"engineManual", "This Engine's Manual", "", needsLevel()},
                                  [this] { ManualWindow::showPage(this, toQt(level_->description().id)); }));
}

} // namespace diorama::editor
