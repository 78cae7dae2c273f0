#include "editor/window/main_window.h"

#include "editor/look/widgets.h"
#include "editor/model/qt_text.h"

#include <QApplication>
#include <QFile>
#include <QMenuBar>
#include <QTextBrowser>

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

void showManual(QWidget* window, const QString& page) {
    auto* browser = window->findChild<QTextBrowser*>("manual");
    if (!browser) {
        browser = new QTextBrowser(window);
        browser->setObjectName("manual");
        browser->setWindowFlag(Qt::Window);
        browser->setWindowTitle("Diorama Manual");
        browser->setOpenExternalLinks(true);
        browser->document()->setDocumentMargin(24);
        browser->resize(840, 640);
    }
    const auto path = "/manual/" + page + ".md";
    browser->setSource(QUrl("qrc:" + (QFile::exists(':' + path) ? path : "/manual/editor.md")));
    browser->show();
    browser->raise();
}

} // namespace

void MainWindow::addHelpMenu() {
    auto* menu = menuBar()->addMenu("&Help");
    menu->addAction(commands_.add({"help", "&Help on This", "F1"}, [this] {
        showManual(this, pageFor(QApplication::focusWidget(), level_));
    }));
    menu->addAction(
        commands_.add({"manual", "The &Editor's Manual"}, [this] { showManual(this, "editor"); }));
    menu->addAction(commands_.add({"engineManual", "This Engine's Manual", "", needsLevel()},
                                  [this] { showManual(this, toQt(level_->description().id)); }));
}

} // namespace diorama::editor
