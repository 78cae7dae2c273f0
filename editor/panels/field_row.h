#pragma once

#include "core/level/schema.h"
#include "editor/look/widgets.h"

#include <functional>
#include <optional>

class QComboBox;

namespace diorama::editor {

/// One line of the inspector: a label that scrubs, a value, and the reason if the value is refused.
class FieldRow : public QWidget {
public:
    static constexpr int labelWidth = 96;

    struct Choice {
        QString title;
        /// What `commit` gets.
        QString value;
    };
    /// Only `commit` is required.
    struct Actions {
        /// Gives why the text was refused, or nothing.
        std::function<QString(const QString& text)> commit;
        std::function<bool()> beginScrub;
        std::function<void(int steps)> scrub;
        std::function<void()> endScrub;
        /// The small button at the end.
        std::function<void()> button;
        /// For more names than a list can show: they are searched, and made only then.
        std::function<std::vector<NamedValue>()> names;
        /// For a link: lets the user click its target.
        std::function<void()> pickTarget;
        /// Sets the value in play, for this run alone. Gives why not, or nothing.
        std::function<QString(const QString& text)> commitLive;
    };
    struct State {
        /// Empty where the selected objects differ.
        std::optional<QString> text;
        QString help;
        QString live;
        bool isReadOnly = false;
        bool isStressed = false;
        bool showsButton = false;
    };

    FieldRow(const FieldSchema& schema, Actions actions, QToolButton* button,
             const std::vector<Choice>& choices = {});

    /// Leaves text that is being typed, or was refused, as it is.
    void setState(const State& state);
    void focusValue();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QWidget* makeEditor(const std::vector<Choice>& choices);
    void commit(const QString& text);
    void pickName(const QString& prompt);
    void showReason(const QString& reason);
    void scrubWith(const QMouseEvent& event);

    Actions actions_;
    State state_;
    QLabel* label_;
    QString caption_;
    QLineEdit* value_ = nullptr;
    QComboBox* choices_ = nullptr;
    QLineEdit* live_ = new QLineEdit;
    QToolButton* button_;
    QLabel* reason_ = makeParagraph("", "error");
    std::optional<double> scrubStart_;
};

/// As the row of this field shows it.
QString fieldText(const Value& value, const FieldSchema& schema);
/// With its range and its unit.
QString helpOf(const FieldSchema& schema);

} // namespace diorama::editor
