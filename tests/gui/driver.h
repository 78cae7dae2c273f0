// The real window on a copy of the starter level, driven through the mouse and the keys.
#pragma once

#include "app/engines.h"
#include "core/document/starter.h"
#include "editor/script/script_panel.h"
#include "editor/viewport/viewport.h"
#include "editor/window/main_window.h"
#include "support/testing.h"

#include <QAbstractButton>
#include <QApplication>
#include <QClipboard>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QMessageBox>
#include <QSettings>
#include <QTimer>
#include <QTreeWidget>

namespace diorama::test {

class Driver {
public:
    static constexpr int patience = 30000;

    explicit Driver(const QSize& size = {1680, 960}, std::string_view engine = "opensnes",
                    Engines engines = builtInEngines()) {
        QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, QDir("settings").absolutePath());
        Diagnostics diagnostics;
        writeStarter(findEngine(engines, engine)->describe(), "game", diagnostics);
        window = std::make_unique<editor::MainWindow>(engines);
        window->resize(size);
        window->show();
        activate();
    }

    std::unique_ptr<editor::MainWindow> window;
    /// The text of each dialog that was answered.
    QStringList asked;

    /// Xvfb has no window manager to do this.
    bool activate() const {
        window->activateWindow();
        return QTest::qWaitForWindowActive(window.get());
    }
    bool open(const std::string& path = "game/res/level.tmj") {
        window->open({{path}});
        return activate() && window->level() && settle();
    }
    bool settle() const {
        return waitFor([this] { return preview().isUpToDate() && !viewport().camera().size.isEmpty(); });
    }
    static bool waitFor(const std::function<bool()>& isDone) { return QTest::qWaitFor(isDone, patience); }

    editor::OpenLevel& level() const { return *window->level(); }
    editor::Preview& preview() const { return level().preview(); }
    editor::Viewport& viewport() const { return *window->viewport(); }
    const Placement& placement(std::size_t index) const { return level().level().placements.at(index); }
    std::size_t firstOf(std::string_view type) const {
        const auto& all = level().level().placements;
        return std::ranges::find(all, type, &Placement::type) - all.begin();
    }
    std::size_t count() const { return level().level().placements.size(); }
    std::string text(const std::string& path) const { return *level().files()->read(FileId(path)); }
    std::uint32_t frame() const { return preview().moment() ? preview().moment()->number : 0; }
    /// An empty one if the placement has none.
    LiveObject live(std::size_t index) const {
        if (const auto& moment = preview().moment())
            for (const auto& object : moment->frame.objects)
                if (object.placement == placement(index).id)
                    return object;
        return {.shapes = {{}}};
    }

    template <class Widget>
    Widget* find(const QString& name = {}) const {
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        for (auto* widget : window->findChildren<QWidget*>(name))
            if (auto* found = dynamic_cast<Widget*>(widget))
                return found;
        return nullptr;
    }
    editor::CodeView& script() const { return *find<editor::ScriptPanel>()->current(); }
    QString problems() const {
        QStringList lines;
        for (QTreeWidgetItemIterator row(find<QTreeWidget>("problems")); *row; ++row)
            lines << (*row)->text(2).trimmed() + ": " + (*row)->text(0);
        return lines.join('\n');
    }

    // Points are the window's.
    QPoint at(const QPointF& inViewport) const {
        return viewport().mapTo(window.get(), inViewport.toPoint());
    }
    QPoint at(const Vec3& point) const { return at(viewport().camera().toView(point)); }
    QPoint at(double x, double y) const { return at(Vec3(x, y, 0)); }
    QPoint middleOf(const QWidget* widget) const {
        return widget->mapTo(window.get(), widget->rect().center());
    }
    QPoint rowOf(const QAbstractItemView* view, int row, int column = 0) const {
        return view->viewport()->mapTo(window.get(),
                                       view->visualRect(view->model()->index(row, column)).center());
    }
    QPoint objectAt(std::size_t index) const {
        const auto items = sceneItems(level());
        const auto item = std::ranges::find(items, placement(index).id, &editor::Item::placement);
        return item == items.end() ? QPoint() : at(item->worldBody().centre());
    }
    QPoint handle(ShapeRole role, int axis, bool high) const {
        for (const auto& grip : sceneGrips(level(), sceneItems(level()), viewport().camera(), true))
            if (grip.shape.role == role && grip.handle().axis == axis && grip.handle().high == high)
                return at(grip.pointIn(viewport().camera()));
        return {};
    }
    QPoint units(double x, double y) const { return (QPointF(x, y) * viewport().camera().zoom).toPoint(); }

    void mouse(QTest::MouseAction action, const QPoint& point, Qt::KeyboardModifiers modifiers = {},
               Qt::MouseButton button = Qt::LeftButton) const {
        QTest::mouseEvent(action, window->windowHandle(), action == QTest::MouseMove ? Qt::NoButton : button,
                          modifiers, point);
    }
    void click(const QPoint& point, Qt::KeyboardModifiers modifiers = {}) const {
        mouse(QTest::MouseMove, point);
        mouse(QTest::MouseClick, point, modifiers);
    }
    void drag(const QPoint& from, const QPoint& by, Qt::KeyboardModifiers modifiers = {},
              Qt::MouseButton button = Qt::LeftButton) const {
        mouse(QTest::MouseMove, from);
        mouse(QTest::MousePress, from, {}, button);
        for (const double part : {0.5, 1.0})
            mouse(QTest::MouseMove, from + by * part, modifiers);
        mouse(QTest::MouseRelease, from + by, modifiers, button);
    }
    void key(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) const {
        QTest::keyClick(window->windowHandle(), key, modifiers);
    }
    void type(std::string_view letters) const {
        for (const char letter : letters)
            QTest::keyClick(window->windowHandle(), letter);
    }
    void setField(const QString& name, std::string_view value) const {
        QTest::qWait(10);
        click(middleOf(find<QLineEdit>("field " + name)));
        key(Qt::Key_A, Qt::ControlModifier);
        type(value);
        key(Qt::Key_Return);
    }
    /// Picks the palette's first type that has this in its title, and clicks.
    bool place(const QString& title, const QPoint& point) const {
        auto* palette = find<QListWidget>("palette");
        const int row = palette->row(palette->findItems(title, Qt::MatchContains).value(0));
        if (row < 0)
            return false;
        // A layout that is still due would move the row from under the pointer.
        QCoreApplication::processEvents();
        palette->scrollToItem(palette->item(row));
        QCoreApplication::processEvents();
        click(rowOf(palette, row));
        click(point);
        return settle();
    }
    /// Pastes at the end of a script.
    void append(const std::string& file, std::string_view text) const {
        Q_EMIT level().sourceRequested({FileId(file)});
        key(Qt::Key_End, Qt::ControlModifier);
        QGuiApplication::clipboard()->setText(QString::fromUtf8(text.data(), std::ssize(text)));
        key(Qt::Key_V, Qt::ControlModifier);
    }
    /// Holds the key until it is so.
    bool hold(Qt::Key held, const std::function<bool()>& isDone) const {
        QTest::keyPress(window->windowHandle(), held);
        const bool happened = waitFor(isDone);
        QTest::keyRelease(window->windowHandle(), held);
        return happened;
    }
    /// Types over the first `old` in the script that is showing.
    bool retype(const QString& old, std::string_view text) const {
        click(middleOf(&script()));
        key(Qt::Key_Home, Qt::ControlModifier);
        if (!script().find(old, QTextDocument::FindCaseSensitively))
            return false;
        type(text);
        return true;
    }

    /// Answers the next dialog: with the button that has this word, or for a file dialog with this path.
    /// The dialogs after it get `later`.
    void answer(const QString& reply, const QStringList& later = {}) {
        auto* timer = new QTimer(window.get());
        QObject::connect(timer, &QTimer::timeout, timer, [=, this] {
            auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget());
            if (!dialog)
                return;
            timer->stop();
            if (!later.isEmpty())
                answer(later.front(), later.mid(1));
            if (auto* files = qobject_cast<QFileDialog*>(dialog)) {
                files->findChild<QLineEdit*>()->setText(QDir(reply).absolutePath());
                return dialog->accept();
            }
            if (const auto* box = qobject_cast<QMessageBox*>(dialog))
                asked << box->text();
            for (auto* button : dialog->findChildren<QAbstractButton*>())
                if (button->text().remove('&').contains(reply))
                    return button->click();
            dialog->reject();
        });
        timer->start(20);
    }

    /// Into the folder that DIORAMA_PICTURES names: for the manual, or to be looked at.
    static bool takesPictures() { return qEnvironmentVariableIsSet("DIORAMA_PICTURES"); }
    void picture(QString name, QWidget* widget = nullptr) const {
        if (!takesPictures())
            return;
        if (const QString row = QTest::currentDataTag(); !row.isEmpty())
            name += '-' + row;
        // The viewport smooths its edges once it is still.
        QTest::qWait(600);
        (widget ? widget : window.get())
            ->grab()
            .save(qEnvironmentVariable("DIORAMA_PICTURES") + '/' + name + ".png");
    }

    ~Driver() { window.reset(); }

private:
    Scratch scratch_;
};

} // namespace diorama::test
