#include "editor/play/bindings_dialog.h"

#include "editor/look/widgets.h"
#include "editor/model/qt_text.h"
#include "editor/play/bindings.h"
#include "editor/play/gamepad.h"
#include "editor/viewport/pad.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QKeyEvent>
#include <QPushButton>

#include <utility>

namespace diorama::editor {
namespace {

class BindingsDialog : public QDialog {
public:
    BindingsDialog(const Description& description, QWidget* parent);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    struct Cell {
        QPushButton* widget = nullptr;
        std::size_t button = 0;
        QString Binding::* part = nullptr;
    };

    void addCell(QGridLayout& grid, int row, std::size_t button, QString Binding::* part);
    void takeKey(const QKeyEvent& event);
    void pollGamepads();
    void choose(const QString& value);
    void refresh();

    const Description& description_;
    std::vector<Cell> cells_;
    /// The one that waits for a press.
    std::optional<Cell> listening_;
    QLabel* help_ = makeParagraph("");
    Gamepads gamepads_;
    Gamepads::State pad_ = gamepads_.poll();
};

BindingsDialog::BindingsDialog(const Description& description, QWidget* parent)
    : QDialog(parent), description_(description) {
    setObjectName("bindings");
    setWindowTitle("Controls for " + toQt(description.title));
    setAttribute(Qt::WA_DeleteOnClose);
    auto* grid = new QGridLayout;
    grid->setHorizontalSpacing(12);
    grid->setVerticalSpacing(4);
    for (int column = 0; const auto* heading : {"Button", "Keyboard", "Gamepad"})
        grid->addWidget(makeLabel(heading, "heading"), 0, column++);
    for (int row = 1; const auto button : readingOrder(description)) {
        grid->addWidget(makeLabel(titleOf(description.buttons[button])), row, 0);
        addCell(*grid, row, button, &Binding::key);
        addCell(*grid, row++, button, &Binding::control);
    }
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::RestoreDefaults | QDialogButtonBox::Close);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(buttons->button(QDialogButtonBox::RestoreDefaults), &QPushButton::clicked, this, [this] {
        restoreBindings(description_);
        listening_.reset();
        refresh();
    });
    help_->setMinimumHeight(3 * help_->fontMetrics().lineSpacing());
    auto* column = makeColumn(this, 16, 8);
    column->addLayout(grid);
    column->addWidget(help_, 1);
    column->addWidget(buttons);

    auto* timer = new QTimer(this);
    connect(timer, &QTimer::timeout, this, &BindingsDialog::pollGamepads);
    timer->start(20);
    refresh();
}

void BindingsDialog::addCell(QGridLayout& grid, int row, std::size_t button, QString Binding::* part) {
    const bool isKey = part == &Binding::key;
    const Cell cell{new QPushButton, button, part};
    cell.widget->setObjectName((isKey ? "key for " : "control for ") + titleOf(description_.buttons[button]));
    cell.widget->setAccessibleName(cell.widget->objectName());
    cell.widget->setAutoDefault(false);
    cell.widget->setCheckable(true);
    cell.widget->setMinimumWidth(160);
    cell.widget->installEventFilter(this);
    connect(cell.widget, &QPushButton::clicked, this, [=, this](bool isChecked) {
        listening_ = isChecked ? std::optional(cell) : std::nullopt;
        cell.widget->setFocus();
        refresh();
    });
    grid.addWidget(cell.widget, row, isKey ? 1 : 2);
    cells_.push_back(cell);
}

bool BindingsDialog::eventFilter(QObject* watched, QEvent* event) {
    if (!listening_ || watched != listening_->widget)
        return false;
    if (event->type() == QEvent::FocusOut) {
        listening_.reset();
        refresh();
    }
    if (event->type() != QEvent::KeyPress)
        return false;
    takeKey(*static_cast<QKeyEvent*>(event));
    return true;
}

void BindingsDialog::takeKey(const QKeyEvent& event) {
    const int key = event.key();
    const bool isEditors = (key >= Qt::Key_F1 && key <= Qt::Key_F35) || key == Qt::Key_Tab ||
                           key == Qt::Key_Control || key == Qt::Key_Alt || key == Qt::Key_Meta ||
                           (event.modifiers() & (Qt::ControlModifier | Qt::AltModifier | Qt::MetaModifier));
    if (key == Qt::Key_Escape) {
        listening_.reset();
        refresh();
    } else if (key == Qt::Key_Delete) {
        choose({});
    } else if (listening_->part == &Binding::key && isEditors) {
        help_->setText("Tab, Ctrl, Alt and the function keys stay the editor's. Press another key.");
    } else if (listening_->part == &Binding::key) {
        choose(nameOf(event));
    }
}

void BindingsDialog::pollGamepads() {
    const auto before = std::exchange(pad_, gamepads_.poll());
    if (before.name != pad_.name)
        refresh();
    for (const auto& control : std::as_const(pad_.held))
        if (listening_ && listening_->part == &Binding::control && !before.held.contains(control))
            choose(control);
}

void BindingsDialog::choose(const QString& value) {
    rebind(description_, listening_->button, listening_->part, value);
    listening_.reset();
    refresh();
}

void BindingsDialog::refresh() {
    const auto bindings = bindingsOf(description_);
    for (const auto& [widget, button, part] : cells_) {
        const bool listens = listening_ && listening_->widget == widget;
        const bool isKey = part == &Binding::key;
        const auto& value = bindings[button].*part;
        widget->setChecked(listens);
        widget->setText(listens           ? (isKey ? "Press a key…" : "Press a button…")
                        : value.isEmpty() ? "None"
                        : isKey           ? QString(value).replace('&', "&&")
                                          : titleOfControl(value));
    }
    const auto gamepad = pad_.name.isEmpty()
                             ? "No gamepad is plugged in."
                             : pad_.name + " is plugged in; its left stick works as the D-pad.";
    help_->setText((listening_ ? "Esc keeps it as it is, and Delete clears it. "
                               : "Click one to change it. Keys go by their place on a US keyboard. ") +
                   gamepad);
}

} // namespace

void editBindings(const Description& description, QWidget* parent) {
    (new BindingsDialog(description, parent))->open();
}

} // namespace diorama::editor
