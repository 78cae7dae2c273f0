#include "editor/window/commands.h"

#include "editor/look/icons.h"
#include "editor/look/widgets.h"
#include "editor/model/qt_text.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QKeySequenceEdit>
#include <QPushButton>
#include <QScrollArea>
#include <QSettings>

namespace diorama::editor {
namespace {

QList<QKeySequence> parseKeys(const QString& text) {
    return text.isEmpty() ? QList<QKeySequence>() : QKeySequence::listFromString(text);
}

} // namespace

QAction* Commands::add(Spec spec, const std::function<void()>& run) {
    auto* action = new QAction(spec.text, owner_);
    action->setObjectName(spec.id);
    action->setShortcuts(parseKeys(QSettings().value("keys/" + spec.id, spec.keys).toString()));
    if (!spec.icon.isEmpty())
        action->setIcon(icon(spec.icon));
    action->setIconVisibleInMenu(false);
    QObject::connect(action, &QAction::triggered, owner_, run);
    entries_.push_back({std::move(spec), action});
    return action;
}

QAction* Commands::operator[](const QString& id) const {
    const auto found =
        std::ranges::find_if(entries_, [&](const Entry& entry) { return entry.spec.id == id; });
    return found == entries_.end() ? nullptr : found->action;
}

void Commands::refresh() {
    for (const auto& [spec, action] : entries_) {
        const auto obstacle = spec.obstacle ? spec.obstacle() : QString();
        const auto keys = action->shortcut().toString(QKeySequence::NativeText);
        action->setEnabled(obstacle.isEmpty());
        action->setToolTip(plainTip(action->text().remove('&') + (keys.isEmpty() ? "" : " (" + keys + ")") +
                                    (obstacle.isEmpty() ? "" : '\n' + obstacle)));
    }
}

void Commands::rebind(const Entry& entry, const QKeySequence& keys) {
    for (const auto& [spec, action] : entries_) {
        auto bound = action->shortcuts();
        if (action == entry.action)
            bound = keys.isEmpty() ? QList<QKeySequence>() : QList{keys};
        else if (bound.removeAll(keys) == 0)
            continue;
        action->setShortcuts(bound);
        QSettings().setValue("keys/" + spec.id, QKeySequence::listToString(bound));
    }
    refresh();
}

void Commands::restoreKeys() {
    QSettings().remove("keys");
    for (const auto& [spec, action] : entries_)
        action->setShortcuts(parseKeys(spec.keys));
    refresh();
}

void editShortcuts(Commands& commands, QWidget* parent) {
    QDialog dialog(parent);
    dialog.setWindowTitle("Keyboard Shortcuts");
    auto* page = new QWidget;
    auto* form = new QFormLayout(page);
    for (const auto& entry : commands.all()) {
        auto* keys = new QKeySequenceEdit(entry.action->shortcut());
        keys->setObjectName("keys " + entry.spec.id);
        keys->setClearButtonEnabled(true);
        form->addRow(entry.title(), keys);
        QObject::connect(keys, &QKeySequenceEdit::keySequenceChanged, &dialog,
                         [&](const QKeySequence& typed) {
                             commands.rebind(entry, typed.isEmpty() ? typed : QKeySequence(typed[0]));
                         });
        QObject::connect(entry.action, &QAction::changed, keys, [keys, &entry] {
            const QSignalBlocker quiet(keys);
            keys->setKeySequence(entry.action->shortcut());
        });
    }
    auto* scroll = new QScrollArea;
    scroll->setWidgetResizable(true);
    scroll->setWidget(page);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::RestoreDefaults | QDialogButtonBox::Close);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::accept);
    QObject::connect(buttons->button(QDialogButtonBox::RestoreDefaults), &QPushButton::clicked, &dialog,
                     [&] { commands.restoreKeys(); });
    auto* search = makeSearchField("Search commands");
    QObject::connect(search, &QLineEdit::textChanged, page, [&](const QString& words) {
        for (int row = 0; const auto& entry : commands.all())
            form->setRowVisible(row++, entry.title().contains(words, Qt::CaseInsensitive));
    });
    auto* column = makeColumn(&dialog, 8, 8);
    column->addWidget(search);
    column->addWidget(scroll);
    column->addWidget(buttons);
    search->setFocus();
    dialog.resize(520, 560);
    dialog.exec();
}

} // namespace diorama::editor
