#pragma once

#include "editor/model/open_level.h"
#include "editor/script/source_text.h"

#include <QPlainTextEdit>

namespace diorama::editor {

class Debugging;
class Highlighter;

/// One open file. Typing patches the level's documents, whose history is the only undo.
class CodeView : public QPlainTextEdit {
    Q_OBJECT

public:
    CodeView(OpenLevel& open, FileId file);

    FileId file() const { return file_; }
    void reveal(Span span);
    /// The messages shown beside a line, counted from 1.
    QString problemsOn(int line) const;
    Span spanAt(qsizetype position) const { return {file_, source_.offsetOf(position)}; }
    /// Marks the runs of this length that start at these positions, which are in order.
    void showMatches(std::vector<qsizetype> starts, qsizetype length);
    /// One undo step, which leaves every byte between them alone.
    void replace(const std::vector<qsizetype>& starts, qsizetype length, const QString& text);
    /// Where the debugger has stopped, counted from 1; 0 if not in this file.
    int stoppedLine() const { return stopped_.isNull() ? 0 : stopped_.blockNumber() + 1; }

Q_SIGNALS:
    /// After a key has typed this letter, or has done anything else.
    void keyUsed(QChar letter);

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
    void followDebugger();
    void updateMarks();
    void decorate();
    void layOutMargin();
    void paintMargin();
    void paintDebugMarks(QPainter& painter, int line, const QRectF& box) const;
    void paintMatches(QPainter& painter, const QTextBlock& block, const QRect& line) const;
    void forVisibleLines(const std::function<void(const QTextBlock&, const QRect&)>& visit) const;
    const Mark* markOn(const QTextBlock& block) const;
    QTextCursor cursorOver(Span span) const;
    QString indentUnit() const;
    void shiftLines(bool outward);

    OpenLevel& open_;
    Debugging& debugging_;
    FileId file_;
    SourceText source_;
    QWidget* margin_ = new QWidget(this);
    Highlighter* highlighter_ = nullptr;
    std::vector<Mark> marks_;
    std::vector<qsizetype> matches_;
    qsizetype matchLength_ = 0;
    QTextCursor stopped_;
    bool isFollowing_ = false;
    /// Typing that goes on from here joins the same undo step.
    qsizetype typingEnd_ = -1;
    int typingRun_ = 0;
};

} // namespace diorama::editor
