#pragma once

#include "editor/model/open_level.h"
#include "editor/script/source_text.h"

#include <QPlainTextEdit>

namespace diorama::editor {

class Highlighter;

/// One open file. Typing patches the level's documents, whose history is the only undo.
class CodeView : public QPlainTextEdit {
public:
    CodeView(OpenLevel& open, FileId file);

    FileId file() const { return file_; }
    void reveal(Span span);
    /// The messages shown beside a line, counted from 1.
    QString problemsOn(int line) const;

protected:
    bool event(QEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    struct Mark {
        QTextCursor range;
        Severity severity = Severity::Error;
        QString message;
    };

    void onTyped();
    void followDocument();
    void updateMarks();
    void decorate();
    void layOutMargin();
    void paintMargin();
    void forVisibleLines(const std::function<void(const QTextBlock&, const QRect&)>& visit) const;
    const Mark* markOn(const QTextBlock& block) const;
    QTextCursor cursorOver(Span span) const;
    QString indentUnit() const;
    void shiftLines(bool outward);

    OpenLevel& open_;
    FileId file_;
    SourceText source_;
    QWidget* margin_ = new QWidget(this);
    Highlighter* highlighter_ = nullptr;
    std::vector<Mark> marks_;
    bool isFollowing_ = false;
    /// Typing that goes on from here joins the same undo step.
    qsizetype typingEnd_ = -1;
    int typingRun_ = 0;
};

} // namespace diorama::editor
