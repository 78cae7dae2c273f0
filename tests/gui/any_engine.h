// The driver, for tests that hold in every engine and so know none of its types.
#pragma once

#include "core/document/blocking.h"
#include "editor/model/object_edits.h"
#include "gui/driver.h"

#include <QAction>
#include <QDirIterator>
#include <QDockWidget>
#include <QToolButton>

namespace diorama::test {

inline void addEngineRows(const QStringList& only = {}) {
    QTest::addColumn<QString>("engine");
    for (const auto* engine : builtInEngines())
        if (const auto id = QString::fromStdString(engine->describe().id);
            only.isEmpty() || only.contains(id))
            QTest::newRow(qPrintable(id)) << id;
}

/// Every file below the folder.
inline QMap<QString, QByteArray> filesIn(const QString& folder) {
    QMap<QString, QByteArray> files;
    for (QDirIterator entry(folder, QDir::Files | QDir::Hidden, QDirIterator::Subdirectories);
         entry.hasNext();)
        if (const auto path = entry.next(); !path.isEmpty())
            files[path] = QByteArray::fromStdString(contents(path.toStdString()));
    return files;
}

class AnyEngine : public Driver {
public:
    explicit AnyEngine(const QString& engine, const QSize& size = {1280, 720})
        : Driver(size, engine.toStdString()) {}

    bool start() { return open("game/level.diorama"); }
    const Description& description() const { return level().description(); }
    QAction& action(const QString& id) const { return *window->findChild<QAction*>(id); }
    /// False if it is disabled.
    bool command(const QString& id) const {
        const bool isEnabled = action(id).isEnabled();
        action(id).trigger();
        return isEnabled;
    }
    void reveal(const QString& panel) const {
        Q_EMIT level().panelRequested(panel);
        QTest::qWait(20);
    }
    template <class Widget>
    Widget* shown(const QString& name = {}) const {
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        for (auto* widget : window->findChildren<QWidget*>(name))
            if (auto* found = dynamic_cast<Widget*>(widget); found && found->isVisible())
                return found;
        return nullptr;
    }
    /// All that the visible labels in a widget say.
    static std::string wordsIn(const QWidget* widget) {
        QStringList words;
        for (const auto* label : widget->findChildren<QLabel*>())
            if (label->isVisible())
                words << label->text();
        return words.join('\n').toStdString();
    }
    std::string note() const {
        return shown<QLabel>("note") ? shown<QLabel>("note")->text().toStdString() : "";
    }

    /// The first placement, other than the player's, whose hitbox its own script sets.
    std::size_t actor() const {
        for (std::size_t index = 0; index < count(); ++index) {
            const auto& each = placement(index);
            for (const auto& shape : level().lookOf(each).shapes)
                if (each.type != description().playerType && level().isPresent(each) &&
                    shape.role == ShapeRole::Hitbox && !shape.handles.empty() &&
                    shape.dimensions.front().origin.kind == Origin::Kind::Literal &&
                    !lockedDimension(shape, shape.handles.front()))
                    return index;
        }
        return count();
    }
    /// Selects it, and looks at it from close by.
    void goTo(std::size_t index) const {
        level().select({placement(index).id});
        viewport().setFocus();
        key(Qt::Key_F);
    }
    /// From 0 to 1 across the viewport and down it.
    QPoint inView(double across, double down) const {
        return at(QPointF(viewport().width() * across, viewport().height() * down));
    }
    std::vector<Vec3> selectedPositions() const {
        std::vector<Vec3> positions;
        for (const auto& each : level().level().placements)
            if (level().isSelected(each.id))
                positions.push_back(each.position);
        return positions;
    }
    /// Clicks it in the palette.
    void pickType(const std::string& type) const {
        reveal("Palette");
        auto* palette = find<QListWidget>("palette");
        for (int row = 0; row < palette->count(); ++row) {
            if (palette->item(row)->data(Qt::UserRole).toString().toStdString() != type)
                continue;
            palette->scrollToItem(palette->item(row), QAbstractItemView::PositionAtCenter);
            click(rowOf(palette, row));
        }
    }
    /// Types into the list that has just popped up, and takes its first row.
    static bool pick(const QString& words) {
        if (!waitFor([] { return QApplication::activePopupWidget() != nullptr; }))
            return false;
        auto* search = QApplication::activePopupWidget()->findChild<QLineEdit*>();
        QTest::keyClicks(search, words);
        QTest::keyClick(search, Qt::Key_Return);
        const bool wasFound = !QApplication::activePopupWidget();
        QTest::qWait(20);
        return wasFound;
    }
    void onDialog(const std::function<void(QDialog&)>& fill) const {
        auto* timer = new QTimer(window.get());
        QObject::connect(timer, &QTimer::timeout, timer, [=] {
            if (auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget())) {
                timer->stop();
                fill(*dialog);
            }
        });
        timer->start(20);
    }
};

} // namespace diorama::test
