#pragma once

#include <QAction>

#include <functional>

namespace diorama::editor {

/// Every action of the window, so that each can be found by name, given other keys, and say why it is off.
class Commands {
public:
    /// Gives why a command cannot run now, or nothing.
    using Obstacle = std::function<QString()>;
    struct Spec {
        /// Names it in the settings, and is its object name.
        QString id;
        QString text;
        /// Separated by "; ".
        QString keys;
        Obstacle obstacle;
        QString icon;
    };
    struct Entry {
        Spec spec;
        QAction* action = nullptr;

        QString title() const { return QString(spec.text).remove('&'); }
    };

    explicit Commands(QObject* owner) : owner_(owner) {}

    QAction* add(Spec spec, const std::function<void()>& run);
    QAction* operator[](const QString& id) const;
    const std::vector<Entry>& all() const { return entries_; }

    void refresh();
    /// Takes the keys from any other command that has them, and remembers both.
    void rebind(const Entry& entry, const QKeySequence& keys);
    void restoreKeys();

private:
    QObject* owner_;
    std::vector<Entry> entries_;
};

/// For an obstacle.
inline QString unless(bool holds, const char* reason) {
    return holds ? "" : reason;
}

void editShortcuts(Commands& commands, QWidget* parent);

} // namespace diorama::editor
