#pragma once

#include <QPointer>
#include <QWidget>

#include <vector>

class QLabel;
class QLineEdit;
class QToolButton;

namespace diorama::editor {

class CodeView;

/// Finds and replaces plain text in the script that is showing.
class FindBar : public QWidget {
public:
    FindBar();

    /// May be null.
    void setView(CodeView* view);
    /// With the selection, or the word at the cursor, as what to find.
    void open(bool replaces);
    void findNext(bool backward = false);

protected:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void putAway();
    void search();
    void select(qsizetype from, bool backward);
    void showCount();
    /// The match that is selected, or -1.
    qsizetype selectedMatch() const;
    void replaceOne();
    void replaceAll();

    QPointer<CodeView> view_;
    QLineEdit* wanted_;
    QLineEdit* replacement_;
    QToolButton* matchesCase_;
    QToolButton* wholeWords_;
    QLabel* count_;
    QWidget* replacing_;
    /// Where each starts.
    std::vector<qsizetype> matches_;
};

} // namespace diorama::editor
