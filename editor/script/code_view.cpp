#include "editor/script/code_view.h"

#include "core/base/follow_lines.h"
#include "editor/debug/debugging.h"
#include "editor/look/icons.h"
#include "editor/model/qt_text.h"
#include "editor/script/highlighter.h"

#include <QPainter>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QTextBlock>
#include <QToolTip>

#include <algorithm>

namespace diorama::editor {
namespace {

constexpr int markerWidth = 20;
constexpr int tabColumns = 4;

QColor colourOf(Severity severity) {
    return severity == Severity::Error ? theme().error : theme().warning;
}

QColor faded(QColor colour) {
    colour.setAlpha(56);
    return colour;
}

QString indentOf(const QString& line) {
    return line.left(std::ranges::find_if_not(line, [](QChar letter) { return letter.isSpace(); }) -
                     line.begin());
}

} // namespace

CodeView::CodeView(OpenLevel& open, FileId file) : open_(open), debugging_(Debugging::of(open)), file_(file) {
    setAccessibleName(toQt(file.name()));
    setFont(codeFont());
    setTabStopDistance(QFontMetricsF(font()).horizontalAdvance(' ') * tabColumns);
    setLineWrapMode(NoWrap);
    setUndoRedoEnabled(false);
    setReadOnly(file.isBuiltIn());
    highlighter_ = new Highlighter(document(), languageOf(file));
    margin_->setObjectName("margin");
    margin_->setCursor(Qt::PointingHandCursor);
    margin_->setToolTip("Click to set or remove a breakpoint");
    margin_->installEventFilter(this);
    connect(this, &QPlainTextEdit::textChanged, this, &CodeView::onTyped);
    connect(this, &QPlainTextEdit::blockCountChanged, this, &CodeView::layOutMargin);
    connect(this, &QPlainTextEdit::updateRequest, margin_, qOverload<>(&QWidget::update));
    connect(this, &QPlainTextEdit::cursorPositionChanged, this, &CodeView::decorate);
    connect(&open, &OpenLevel::filesChanged, this, &CodeView::followDocument);
    connect(&open, &OpenLevel::problemsChanged, this, &CodeView::updateMarks);
    connect(&debugging_, &Debugging::breakpointsChanged, margin_, qOverload<>(&QWidget::update));
    connect(&debugging_, &Debugging::pauseChanged, this, &CodeView::followDebugger);
    followDocument();
    moveCursor(QTextCursor::Start);
    followDebugger();
    updateMarks();
}

void CodeView::onTyped() {
    const auto change = isFollowing_
                            ? std::nullopt
                            : changeBetween(source_.text(), document()->toRawText(), textCursor().position());
    if (!change)
        return;
    const bool goesOn =
        typingEnd_ >= change->position - 1 && typingEnd_ <= change->position + change->removed + 1;
    if (!goesOn || change->added.contains(QChar::ParagraphSeparator))
        ++typingRun_;
    typingEnd_ = change->position + change->added.size();
    open_.apply("Edit " + toQt(file_.name()), {source_.patchFor(*change)},
                fmt::format("typing {} {}", file_.index(), typingRun_));
}

void CodeView::followDocument() {
    const auto bytes = open_.files()->read(file_);
    const auto former = source_.bytes();
    if (bytes == former)
        return;
    source_ = SourceText(file_, bytes);
    const auto change = changeBetween(document()->toRawText(), source_.text());
    if (!change)
        return;
    const QScopedValueRollback following(isFollowing_, true);
    const auto lineNow = [&](int line) {
        return former && bytes
                   ? static_cast<int>(followLine(*former, static_cast<std::uint32_t>(line + 1), *bytes)) - 1
                   : 0;
    };
    const int position = textCursor().position(), column = textCursor().positionInBlock();
    const int line = textCursor().blockNumber();
    const QPoint scrolled(horizontalScrollBar()->value(), verticalScrollBar()->value());
    QTextCursor cursor(document());
    cursor.setPosition(static_cast<int>(change->position));
    cursor.setPosition(static_cast<int>(change->position + change->removed), QTextCursor::KeepAnchor);
    cursor.insertText(change->added);
    // Changes on both sides of the cursor come as one, which would sweep it to their end.
    if (change->position < position && position < change->position + change->removed) {
        const auto block = document()->findBlockByNumber(lineNow(line));
        cursor.setPosition(block.position() + std::min(column, block.length() - 1));
        setTextCursor(cursor);
    }
    horizontalScrollBar()->setValue(scrolled.x());
    verticalScrollBar()->setValue(scrolled.y() == 0 ? 0 : lineNow(scrolled.y()));
}

void CodeView::followDebugger() {
    const auto place = debugging_.place();
    stopped_ = place.file == file_ ? cursorOver({file_, place.offset}) : QTextCursor();
    decorate();
    margin_->update();
}

void CodeView::showMatches(std::vector<qsizetype> starts, qsizetype length) {
    matches_ = std::move(starts);
    matchLength_ = length;
    viewport()->update();
}

void CodeView::replace(const std::vector<qsizetype>& starts, qsizetype length, const QString& text) {
    Patches patches;
    for (const auto start : starts)
        patches.push_back(source_.patchFor({start, length, text}));
    // The edit makes a search start again, which may change `starts`.
    const qsizetype end = starts.size() == 1 ? starts[0] + text.size() : -1;
    if (!open_.apply("Replace in " + toQt(file_.name()), patches) || end < 0)
        return;
    auto cursor = textCursor();
    cursor.setPosition(static_cast<int>(end));
    setTextCursor(cursor);
}

QTextCursor CodeView::cursorOver(Span span) const {
    QTextCursor cursor(document());
    cursor.setPosition(static_cast<int>(source_.positionOf(span.offset)));
    cursor.setPosition(static_cast<int>(source_.positionOf(span.end())), QTextCursor::KeepAnchor);
    return cursor;
}

void CodeView::reveal(Span span) {
    auto cursor = cursorOver(span);
    // With the keys here, a selection would be lost to the next letter.
    if (hasFocus() || cursor.selectedText().contains(QChar::ParagraphSeparator))
        cursor.setPosition(cursor.selectionEnd());
    const bool wasInView = viewport()->rect().contains(cursorRect(cursor));
    setTextCursor(cursor);
    if (!wasInView)
        centerCursor();
    // A view that is not laid out yet is narrow, and would have scrolled sideways for nothing.
    if (constexpr int surelyShown = 40; textCursor().positionInBlock() < surelyShown)
        horizontalScrollBar()->setValue(0);
}

void CodeView::updateMarks() {
    std::vector<Mark> marks;
    for (const auto& [diagnostic, files] : open_.problems()) {
        if (diagnostic.span.file != file_)
            continue;
        // The old marks have moved with the text, and newer ones are on their way.
        if (!open_.isCurrent(diagnostic.span, files) && !open_.preview().isUpToDate())
            return;
        if (!open_.isCurrent(diagnostic.span, files))
            continue;
        auto range = cursorOver(diagnostic.span);
        if (!range.hasSelection())
            range.movePosition(range.atBlockEnd() ? QTextCursor::Left : QTextCursor::Right,
                               QTextCursor::KeepAnchor);
        marks.push_back({range, diagnostic.severity, sentence(diagnostic.message)});
    }
    marks_ = std::move(marks);
    decorate();
    viewport()->update();
}

void CodeView::decorate() {
    QList<QTextEdit::ExtraSelection> decorations{{textCursor(), {}}};
    decorations[0].cursor.clearSelection();
    decorations[0].format.setBackground(theme().window);
    decorations[0].format.setProperty(QTextFormat::FullWidthSelection, true);
    if (!stopped_.isNull()) {
        auto& format =
            decorations.emplace_back(QTextEdit::ExtraSelection{stopped_, decorations[0].format}).format;
        const bool isTrap = debugging_.pause() && debugging_.pause()->reason == Pause::Reason::Trap;
        format.setBackground(faded(isTrap ? theme().error : theme().warning));
    }
    for (const auto& mark : marks_) {
        auto& format = decorations.emplace_back(QTextEdit::ExtraSelection{mark.range, {}}).format;
        format.setUnderlineStyle(QTextCharFormat::WaveUnderline);
        format.setUnderlineColor(colourOf(mark.severity));
    }
    setExtraSelections(decorations);
}

const CodeView::Mark* CodeView::markOn(const QTextBlock& block) const {
    const auto found = std::ranges::find_if(
        marks_, [&](const Mark& mark) { return block.contains(mark.range.selectionStart()); });
    return found == marks_.end() ? nullptr : &*found;
}

QString CodeView::problemsOn(int line) const {
    QStringList messages;
    for (const auto& mark : marks_)
        if (document()->findBlockByNumber(line - 1).contains(mark.range.selectionStart()))
            messages << mark.message;
    return messages.join('\n');
}

void CodeView::forVisibleLines(const std::function<void(const QTextBlock&, const QRect&)>& visit) const {
    for (auto block = firstVisibleBlock(); block.isValid(); block = block.next()) {
        const auto rect = blockBoundingGeometry(block).translated(contentOffset()).toRect();
        if (rect.top() > height())
            return;
        visit(block, {rect.topLeft(), QSize(rect.width(), fontMetrics().height())});
    }
}

void CodeView::layOutMargin() {
    const auto digits = std::max<qsizetype>(QString::number(blockCount()).size(), 2);
    const int width = markerWidth + fontMetrics().horizontalAdvance(QString(digits, '0')) + 8;
    setViewportMargins(width, 0, 0, 0);
    margin_->setGeometry(0, viewport()->y(), width, viewport()->height());
}

void CodeView::resizeEvent(QResizeEvent* event) {
    QPlainTextEdit::resizeEvent(event);
    layOutMargin();
}

void CodeView::paintDebugMarks(QPainter& painter, int line, const QRectF& box) const {
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme().error);
    if (debugging_.hasBreakpoint(file_, static_cast<std::uint32_t>(line)))
        painter.drawEllipse(box);
    painter.setPen(theme().field);
    painter.setBrush(theme().warning);
    if (line == stoppedLine())
        painter.drawPolygon(
            QPolygonF({box.topLeft() + QPointF(3, 0), QPointF(box.right() + 3, box.center().y()),
                       box.bottomLeft() + QPointF(3, 0)}));
}

void CodeView::paintMargin() {
    QPainter painter(margin_);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setFont(font());
    forVisibleLines([&](const QTextBlock& block, const QRect& line) {
        const auto* mark = markOn(block);
        const QRect box(4, line.center().y() - 5, 12, 12);
        if (mark)
            severityIcon(mark->severity).paint(&painter, box);
        paintDebugMarks(painter, block.blockNumber() + 1, box);
        painter.setPen(mark                            ? colourOf(mark->severity)
                       : block == textCursor().block() ? theme().text
                                                       : theme().comment);
        painter.drawText(QRect(0, line.top(), margin_->width() - 8, line.height()), Qt::AlignRight,
                         QString::number(block.blockNumber() + 1));
    });
}

void CodeView::paintMatches(QPainter& painter, const QTextBlock& block, const QRect& line) const {
    const auto xOf = [&](qsizetype at) {
        return line.left() + block.layout()->lineAt(0).cursorToX(static_cast<int>(at - block.position()));
    };
    for (auto match = std::ranges::lower_bound(matches_, block.position());
         match != matches_.end() && block.contains(static_cast<int>(*match)); ++match)
        painter.fillRect(
            QRectF(QPointF(xOf(*match), line.top()), QPointF(xOf(*match + matchLength_), line.bottom() + 1)),
            faded(theme().accent));
}

void CodeView::paintEvent(QPaintEvent* event) {
    QPlainTextEdit::paintEvent(event);
    QPainter painter(viewport());
    forVisibleLines([&](const QTextBlock& block, const QRect& line) {
        if (block.layout()->lineCount() == 0)
            return;
        paintMatches(painter, block, line);
        const auto* mark = markOn(block);
        if (!mark)
            return;
        const int left = line.left() + static_cast<int>(block.layout()->lineAt(0).naturalTextWidth()) + 24;
        painter.setPen(colourOf(mark->severity));
        painter.drawText(left, line.top() + fontMetrics().ascent(),
                         fontMetrics().elidedText(mark->message, Qt::ElideRight, viewport()->width() - left));
    });
}

bool CodeView::eventFilter(QObject* watched, QEvent* event) {
    if (watched == margin_ && event->type() == QEvent::Paint)
        paintMargin();
    const bool isPress =
        event->type() == QEvent::MouseButtonPress || event->type() == QEvent::MouseButtonDblClick;
    if (watched == margin_ && isPress && static_cast<QMouseEvent*>(event)->button() == Qt::LeftButton) {
        const int y = static_cast<QMouseEvent*>(event)->pos().y();
        const auto cursor = cursorForPosition({0, y});
        if (y <= cursorRect(cursor).bottom() + 2)
            debugging_.toggleBreakpoint(file_, static_cast<std::uint32_t>(cursor.blockNumber() + 1));
        return true;
    }
    return QPlainTextEdit::eventFilter(watched, event);
}

bool CodeView::event(QEvent* event) {
    if (event->type() == QEvent::ShortcutOverride) {
        const auto* key = static_cast<QKeyEvent*>(event);
        // On X11 a text widget would also take Ctrl+E, which exports.
        if (key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo) ||
            key->keyCombination() == (Qt::CTRL | Qt::Key_E))
            return false;
    } else if (event->type() == QEvent::ToolTip) {
        const auto* help = static_cast<QHelpEvent*>(event);
        const auto text = problemsOn(cursorForPosition(help->pos()).blockNumber() + 1);
        QToolTip::showText(help->globalPos(), text.isEmpty() ? "" : Qt::convertFromPlainText(text), this);
        return true;
    } else if (event->type() == QEvent::StyleChange && highlighter_) {
        highlighter_->rehighlight();
        decorate();
    }
    return QPlainTextEdit::event(event);
}

QString CodeView::indentUnit() const {
    return source_.text().contains(QString(QChar::ParagraphSeparator) + '\t') ? "\t"
                                                                              : QString(tabColumns, ' ');
}

void CodeView::shiftLines(bool outward) {
    auto cursor = textCursor();
    const auto unit = indentUnit();
    const auto end = document()->findBlock(cursor.selectionEnd() - (cursor.hasSelection() ? 1 : 0)).next();
    cursor.beginEditBlock();
    for (auto block = document()->findBlock(cursor.selectionStart()); block != end; block = block.next()) {
        QTextCursor start(block);
        const auto removed = outward ? std::min(indentOf(block.text()).size(), unit.size()) : 0;
        start.movePosition(QTextCursor::Right, QTextCursor::KeepAnchor, static_cast<int>(removed));
        start.insertText(outward || block.text().isEmpty() ? "" : unit);
    }
    cursor.endEditBlock();
}

void CodeView::keyPressEvent(QKeyEvent* event) {
    const int key = isReadOnly() ? 0 : event->key();
    if (key == Qt::Key_Return || key == Qt::Key_Enter) {
        const auto before = textCursor().block().text().left(textCursor().positionInBlock());
        insertPlainText('\n' + indentOf(before) + (before.trimmed().endsWith('{') ? indentUnit() : ""));
        ensureCursorVisible();
    } else if (key == Qt::Key_Backtab || (key == Qt::Key_Tab && textCursor().hasSelection())) {
        shiftLines(key == Qt::Key_Backtab);
    } else if (key == Qt::Key_Tab) {
        insertPlainText(indentUnit());
    } else {
        QPlainTextEdit::keyPressEvent(event);
    }
    const bool isModifier = key >= Qt::Key_Shift && key <= Qt::Key_CapsLock;
    if (key != 0 && key != Qt::Key_AltGr && !isModifier)
        Q_EMIT keyUsed(key == Qt::Key_Backspace  ? QChar('\b')
                       : event->text().isEmpty() ? QChar()
                                                 : event->text()[0]);
}

} // namespace diorama::editor
