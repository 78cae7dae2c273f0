#include "editor/window/docks.h"

#include "editor/look/widgets.h"

#include <QAction>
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

/// Its title among those of the panels that share its place. Qt's own tabs would take a second row.
class TitleBar : public QWidget {
public:
    TitleBar(QDockWidget& dock, QMainWindow& window)
        : dock_(dock), window_(window), line_(new QHBoxLayout(this)) {
        setStyleProperty(this, "role", "bar");
        auto* close = makeIconButton("x-lg", "Close " + dock.windowTitle());
        connect(close, &QToolButton::clicked, &dock, &QWidget::close);
        line_->setContentsMargins(0, 0, 4, 1);
        line_->setSpacing(0);
        line_->addWidget(title_ = makeLabel(dock.windowTitle(), "dockTitle"));
        line_->addStretch();
        line_->addWidget(close);
    }

    void followStack() {
        QStringList titles;
        for (const auto* other : window_.tabifiedDockWidgets(&dock_))
            if (!other->isHidden())
                titles << other->windowTitle();
        // A tab is made when it is first needed: most panels never share a place.
        int position = 0;
        for (const auto& panel : allPanels()) {
            if (titles.contains(panel.title) && !tabs_.contains(panel.title))
                line_->insertWidget(position, tabs_[panel.title] = makeTab(panel.title));
            if (auto* tab = tabs_.value(panel.title))
                tab->setVisible(titles.contains(panel.title));
            position += tabs_.contains(panel.title) || panel.title == dock_.windowTitle() ? 1 : 0;
        }
        setStyleProperty(title_, "stacked", !titles.isEmpty());
    }

private:
    QToolButton* makeTab(const QString& title) {
        auto* tab = new QToolButton;
        tab->setText(title);
        tab->setProperty("role", "dockTab");
        tab->setFocusPolicy(Qt::TabFocus);
        connect(tab, &QToolButton::clicked, this,
                [=, this] { window_.findChild<QDockWidget*>(title)->raise(); });
        return tab;
    }

    QDockWidget& dock_;
    QMainWindow& window_;
    QHBoxLayout* line_;
    QLabel* title_ = nullptr;
    QHash<QString, QToolButton*> tabs_;
};

std::size_t indexOf(const QString& title) {
    return std::ranges::find(allPanels(), title, &Panel::title) - allPanels().begin();
}

} // namespace

Docks::Docks(QMainWindow& window) : window_(window) {
    auto* restacked = new QTimer(&window);
    restacked->setSingleShot(true);
    for (const auto& panel : allPanels()) {
        auto* dock = docks_.emplace_back(new Dock(panel.title, window));
        dock->setObjectName(panel.title);
        dock->setTitleBarWidget(new TitleBar(*dock, window));
        QObject::connect(dock, &QDockWidget::visibilityChanged, restacked, qOverload<>(&QTimer::start));
        QObject::connect(dock, &QDockWidget::dockLocationChanged, restacked, qOverload<>(&QTimer::start));
        QObject::connect(dock->toggleViewAction(), &QAction::toggled, restacked, qOverload<>(&QTimer::start));
        QObject::connect(restacked, &QTimer::timeout, dock,
                         [dock] { static_cast<TitleBar*>(dock->titleBarWidget())->followStack(); });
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
