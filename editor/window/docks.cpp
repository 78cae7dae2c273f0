#include "editor/window/docks.h"

#include "editor/look/widgets.h"

#include <QMainWindow>
#include <QSettings>
#include <QTimer>

#include <algorithm>
#include <utility>

namespace diorama::editor {
namespace {

constexpr int leftWidth = 224;
constexpr int inspectorWidth = 280;
constexpr int narrowestScripts = 408;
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

std::size_t indexOf(const QString& title) {
    return std::ranges::find(allPanels(), title, &Panel::title) - allPanels().begin();
}

} // namespace

Docks::Docks(QMainWindow& window) : window_(window) {
    for (const auto& panel : allPanels()) {
        auto* dock = docks_.emplace_back(new Dock(panel.title, window));
        dock->setObjectName(panel.title);
        dock->setTitleBarWidget(makeTitleBar(dock));
        dock->hide();
    }
    window.setDockNestingEnabled(true);
    window.setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    window.setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
}

QDockWidget& Docks::operator[](const QString& title) const {
    return *docks_.at(indexOf(title));
}

bool Docks::isInFront(const QString& title) const {
    // A dock behind another's tab is moved out of sight, not hidden.
    return (*this)[title].isVisible() && !(*this)[title].visibleRegion().isEmpty();
}

void Docks::reveal(const QString& title) {
    const auto& panel = allPanels()[indexOf(title)];
    auto* dock = &(*this)[title];
    const bool wasHidden = dock->isHidden();
    dock->show();
    dock->raise();
    if (panel.place == DockPlace::Middle && dock->width() < narrowestScripts)
        window_.resizeDocks({dock}, {narrowestScripts}, Qt::Horizontal);
    if (wasHidden && window_.dockWidgetArea(dock) == Qt::BottomDockWidgetArea)
        window_.resizeDocks({dock}, {panel.height}, Qt::Vertical);
}

void Docks::hold(const OpenLevel& open, std::span<QWidget* const> widgets) {
    for (std::size_t index = 0; index < docks_.size(); ++index) {
        auto* dock = docks_[index];
        if (dock->widget() != widgets[index]) {
            dock->setWidget(widgets[index]);
            widgets[index]->show();
        }
        const auto& obstacle = allPanels()[index].obstacle;
        if (!obstacle || obstacle(open).isEmpty()) {
            if (unused_.erase(dock) != 0)
                dock->show();
        } else if (!dock->isHidden()) {
            unused_.insert(dock);
            dock->hide();
        }
    }
}

void Docks::release() {
    for (auto* dock : docks_)
        if (auto* widget = dock->widget())
            widget->setParent(nullptr);
}

std::vector<QDockWidget*> Docks::docksAt(DockPlace place) const {
    std::vector<QDockWidget*> found;
    for (std::size_t index = 0; index < docks_.size(); ++index)
        if (allPanels()[index].place == place)
            found.push_back(docks_[index]);
    return found;
}

void Docks::stackOn(QDockWidget* front, DockPlace place) {
    for (auto* dock : docksAt(place))
        if (dock != front)
            window_.tabifyDockWidget(front, dock);
}

void Docks::resetLayout() {
    using enum DockPlace;
    unused_.clear();
    for (auto* dock : docks_) {
        dock->setFloating(false);
        window_.removeDockWidget(dock);
    }
    for (const auto& [area, upper, lower] : {std::tuple(Qt::LeftDockWidgetArea, UpperLeft, LowerLeft),
                                             {Qt::BottomDockWidgetArea, Bottom, Strip}}) {
        window_.addDockWidget(area, docksAt(upper).front());
        if (!docksAt(lower).empty()) {
            window_.splitDockWidget(docksAt(upper).front(), docksAt(lower).front(), Qt::Vertical);
            stackOn(docksAt(lower).front(), lower);
        }
        stackOn(docksAt(upper).front(), upper);
    }
    for (const auto& panel : allPanels())
        (*this)[panel.title].setVisible(panel.startsOpen);
    arrangeRightSide();
    auto* upper = docksAt(UpperLeft).front();
    auto* lower = docksAt(LowerLeft).front();
    upper->raise();
    lower->raise();
    window_.resizeDocks({upper}, {leftWidth}, Qt::Horizontal);
    window_.resizeDocks({upper, lower}, {900, 1100}, Qt::Vertical);
}

int Docks::scriptsWidth() const {
    return (window_.width() - leftWidth - inspectorWidth) * 2 / 5;
}

void Docks::arrangeRightSide() {
    using enum DockPlace;
    // In a small window the two share a place, so that the viewport keeps half the width.
    isWide_ = scriptsWidth() >= narrowestScripts;
    auto* middle = docksAt(Middle).front();
    auto* right = docksAt(Right).front();
    std::vector<QDockWidget*> open;
    for (const auto place : {Middle, Right}) {
        for (auto* dock : docksAt(place)) {
            if (!dock->isHidden())
                open.push_back(dock);
            window_.removeDockWidget(dock);
        }
    }
    window_.addDockWidget(Qt::RightDockWidgetArea, isWide_ ? middle : right);
    if (isWide_)
        window_.splitDockWidget(middle, right, Qt::Horizontal);
    stackOn(isWide_ ? middle : right, Middle);
    stackOn(right, Right);
    for (auto* dock : open)
        dock->show();
    middle->raise();
    right->raise();
    window_.resizeDocks({middle, right},
                        isWide_ ? QList{scriptsWidth(), inspectorWidth}
                                : QList{narrowestScripts, narrowestScripts},
                        Qt::Horizontal);
}

void Docks::adaptToWidth() {
    const auto isOnTheRight = [this](DockPlace place) {
        auto* dock = docksAt(place).front();
        return !dock->isHidden() && !dock->isFloating() &&
               window_.dockWidgetArea(dock) == Qt::RightDockWidgetArea;
    };
    const bool isWide = scriptsWidth() >= narrowestScripts;
    if (std::exchange(isWide_, isWide) != isWide && isOnTheRight(DockPlace::Middle) &&
        isOnTheRight(DockPlace::Right))
        arrangeRightSide();
}

void Docks::saveLayout() {
    for (auto* dock : unused_)
        dock->show();
    QSettings().setValue("layout", window_.saveState(layoutVersion));
    for (auto* dock : unused_)
        dock->hide();
}

void Docks::putAway() {
    saveLayout();
    unused_.clear();
    for (auto* dock : docks_)
        dock->hide();
}

void Docks::restoreLayout() {
    resetLayout();
    window_.restoreState(QSettings().value("layout").toByteArray(), layoutVersion);
}

} // namespace diorama::editor
