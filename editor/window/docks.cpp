#include "editor/window/docks.h"

#include "editor/look/widgets.h"

#include <QMainWindow>
#include <QSettings>
#include <QTimer>

namespace diorama::editor {
namespace {

constexpr int leftWidth = 224;
constexpr int inspectorWidth = 280;
constexpr int narrowestScripts = 408;
constexpr int bottomHeight = 160;
constexpr int layoutVersion = 1;

/// Gives its room to the viewport as it closes. Qt would give it to the panel beside it.
class Dock : public QDockWidget {
public:
    Dock(const QString& title, QMainWindow& window) : QDockWidget(title, &window), window_(window) {}

protected:
    void closeEvent(QCloseEvent* event) override {
        QDockWidget::closeEvent(event);
        const auto area = window_.dockWidgetArea(this);
        if (isFloating() || area == Qt::BottomDockWidgetArea)
            return;
        for (auto* other : window_.findChildren<QDockWidget*>())
            if (other != this && !other->visibleRegion().isEmpty() && window_.dockWidgetArea(other) == area)
                QTimer::singleShot(0, other, [this, other, width = other->width()] {
                    window_.resizeDocks({other}, {width}, Qt::Horizontal);
                });
    }

private:
    QMainWindow& window_;
};

QWidget* makeTitleBar(QDockWidget* dock) {
    auto* bar = new QWidget;
    setStyleProperty(bar, "role", "bar");
    auto* close = makeIconButton("x-lg", "Close " + dock->windowTitle());
    QObject::connect(close, &QToolButton::clicked, dock, &QWidget::close);
    auto* line = new QHBoxLayout(bar);
    line->setContentsMargins(8, 2, 4, 3);
    line->addWidget(makeLabel(dock->windowTitle(), "heading"), 1);
    line->addWidget(close);
    return bar;
}

} // namespace

Docks::Docks(QMainWindow& window) : window_(window) {
    const std::array<const char*, Count> titles{"Outliner", "Palette", "Scripts", "Inspector",
                                                "Problems", "Events",  "Tables"};
    for (int name = 0; name < Count; ++name) {
        auto* dock = docks_[name] = new Dock(titles[name], window);
        dock->setObjectName(titles[name]);
        dock->setTitleBarWidget(makeTitleBar(dock));
        dock->hide();
    }
    window.setDockNestingEnabled(true);
    window.setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
}

bool Docks::isInFront(Name name) const {
    // A dock behind another's tab is moved out of sight, not hidden.
    return docks_[name]->isVisible() && !docks_[name]->visibleRegion().isEmpty();
}

void Docks::reveal(Name name) {
    auto* dock = docks_[name];
    const bool wasHidden = dock->isHidden();
    dock->show();
    dock->raise();
    if (name == Scripts && dock->width() < narrowestScripts)
        window_.resizeDocks({dock}, {narrowestScripts}, Qt::Horizontal);
    if (wasHidden && window_.dockWidgetArea(dock) == Qt::BottomDockWidgetArea)
        window_.resizeDocks({dock}, {name == Tables ? 2 * bottomHeight : bottomHeight}, Qt::Vertical);
}

void Docks::resetLayout() {
    for (auto* dock : docks_) {
        dock->setFloating(false);
        window_.removeDockWidget(dock);
    }
    window_.addDockWidget(Qt::LeftDockWidgetArea, docks_[Outliner]);
    window_.splitDockWidget(docks_[Outliner], docks_[Palette], Qt::Vertical);
    window_.addDockWidget(Qt::BottomDockWidgetArea, docks_[Problems]);
    window_.splitDockWidget(docks_[Problems], docks_[Events], Qt::Horizontal);
    window_.splitDockWidget(docks_[Events], docks_[Tables], Qt::Horizontal);
    docks_[Outliner]->show();
    docks_[Palette]->show();
    arrangeRightSide();
    window_.resizeDocks({docks_[Outliner]}, {leftWidth}, Qt::Horizontal);
    window_.resizeDocks({docks_[Outliner], docks_[Palette]}, {1000, 1000}, Qt::Vertical);
}

int Docks::scriptsWidth() const {
    return (window_.width() - leftWidth - inspectorWidth) * 2 / 5;
}

void Docks::arrangeRightSide() {
    // In a small window the two share a place, so that the viewport keeps half the width.
    isWide_ = scriptsWidth() >= narrowestScripts;
    window_.removeDockWidget(docks_[Inspector]);
    window_.removeDockWidget(docks_[Scripts]);
    window_.addDockWidget(Qt::RightDockWidgetArea, docks_[Scripts]);
    if (isWide_)
        window_.splitDockWidget(docks_[Scripts], docks_[Inspector], Qt::Horizontal);
    else
        window_.tabifyDockWidget(docks_[Scripts], docks_[Inspector]);
    docks_[Scripts]->show();
    docks_[Inspector]->show();
    docks_[Inspector]->raise();
    window_.resizeDocks({docks_[Scripts], docks_[Inspector]},
                        isWide_ ? QList{scriptsWidth(), inspectorWidth}
                                : QList{narrowestScripts, narrowestScripts},
                        Qt::Horizontal);
}

void Docks::adaptToWidth() {
    const auto isOnTheRight = [this](Name name) {
        return !docks_[name]->isHidden() && !docks_[name]->isFloating() &&
               window_.dockWidgetArea(docks_[name]) == Qt::RightDockWidgetArea;
    };
    const bool isWide = scriptsWidth() >= narrowestScripts;
    if (std::exchange(isWide_, isWide) != isWide && isOnTheRight(Scripts) && isOnTheRight(Inspector))
        arrangeRightSide();
}

void Docks::saveLayout() const {
    QSettings().setValue("layout", window_.saveState(layoutVersion));
}

void Docks::restoreLayout() {
    resetLayout();
    window_.restoreState(QSettings().value("layout").toByteArray(), layoutVersion);
}

} // namespace diorama::editor
