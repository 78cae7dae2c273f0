#include "editor/help/page_view.h"

#include "editor/help/manual.h"
#include "editor/look/theme.h"

#include <QScrollBar>
#include <QTextBlock>
#include <QTextTable>

namespace diorama::editor {
namespace {

bool isCode(const QTextBlock& block) {
    return block.isValid() && block.blockFormat().hasProperty(QTextFormat::BlockCodeLanguage);
}

bool holdsPicture(const QTextBlock& block) {
    return block.text().contains(QChar::ObjectReplacementCharacter);
}

void styleBlock(const QTextBlock& block) {
    QTextCursor cursor(block);
    auto format = block.blockFormat();
    if (isCode(block)) {
        auto tint = theme().line;
        tint.setAlpha(96);
        format.setBackground(tint);
        format.setNonBreakableLines(false);
        format.setTopMargin(isCode(block.previous()) ? 0 : 8);
        format.setBottomMargin(isCode(block.next()) ? 0 : 12);
    } else if (format.headingLevel() > 0) {
        format.setTopMargin(block.previous().isValid() ? 24 : 0);
        format.setBottomMargin(8);
    } else if (!cursor.currentTable()) {
        format.setTopMargin(block.textList() ? 0 : 8);
        format.setBottomMargin(block.textList() ? 4 : 8);
        format.setLineHeight(holdsPicture(block) ? 100 : 125, QTextBlockFormat::ProportionalHeight);
    }
    cursor.setBlockFormat(format);
}

void styleText(const QTextBlock& block) {
    for (const auto& run : block.textFormats()) {
        QTextCharFormat format;
        if (isCode(block) || run.format.fontFixedPitch()) {
            format.setFontFamilies(codeFont().families());
            format.setFontPointSize(codeFont().pointSizeF());
        }
        if (run.format.isAnchor())
            format.setForeground(theme().accent);
        if (block.blockFormat().headingLevel() > 0 && run.start == 0) {
            format.setAnchor(true);
            format.setAnchorNames({anchorOf(block.text())});
        }
        QTextCursor cursor(block);
        cursor.setPosition(block.position() + run.start);
        cursor.setPosition(block.position() + run.start + run.length, QTextCursor::KeepAnchor);
        cursor.mergeCharFormat(format);
    }
}

void styleTable(QTextTable& table) {
    bool hasTitles = false;
    for (int column = 0; column < table.columns(); ++column)
        hasTitles |= !table.cellAt(0, column).firstCursorPosition().block().text().isEmpty();
    // Markdown has no table without them.
    if (!hasTitles)
        table.removeRows(0, 1);
    auto format = table.format();
    format.setBorder(0);
    format.setBorderCollapse(true);
    format.setCellSpacing(0);
    format.setCellPadding(4);
    format.setTopMargin(8);
    format.setBottomMargin(12);
    format.setWidth(QTextLength(QTextLength::PercentageLength, 100));
    table.setFormat(format);
    for (int row = 0; row < table.rows(); ++row)
        for (int column = 0; column < table.columns(); ++column) {
            auto cell = table.cellAt(row, column);
            auto look = cell.format().toTableCellFormat();
            look.setBottomBorder(1);
            look.setBottomBorderStyle(QTextFrameFormat::BorderStyle_Solid);
            look.setBottomBorderBrush(theme().line);
            look.setRightPadding(16);
            cell.setFormat(look);
        }
}

} // namespace

PageView::PageView() {
    setFrameShape(QFrame::NoFrame);
    setOpenLinks(false);
    setUndoRedoEnabled(false);
}

void PageView::showPage(const QString& path, const QString& anchor, const QStringList& words) {
    path_ = path;
    words_ = words;
    fill();
    verticalScrollBar()->setValue(0);
    scrollToAnchor(anchor);
}

void PageView::fill() {
    auto* page = document();
    auto larger = font();
    larger.setPointSizeF(larger.pointSizeF() * 1.1);
    page->setDefaultFont(larger);
    page->setDocumentMargin(margin);
    // Otherwise it is laid out again for every word.
    page->setLayoutEnabled(false);
    const auto text = manualText(path_);
    if (path_.endsWith(".md"))
        page->setMarkdown(text);
    else
        page->setPlainText(text);
    for (auto* frame : page->rootFrame()->childFrames())
        if (auto* table = qobject_cast<QTextTable*>(frame))
            styleTable(*table);
    for (auto block = page->begin(); block.isValid(); block = block.next()) {
        styleBlock(block);
        styleText(block);
    }
    page->setLayoutEnabled(true);
    mark();
}

void PageView::mark() {
    QList<ExtraSelection> marks;
    QTextCharFormat format;
    format.setBackground(theme().selected);
    for (const auto& word : words_)
        for (auto found = document()->find(word); !found.isNull(); found = document()->find(word, found))
            marks.append({found, format});
    setExtraSelections(marks);
}

QVariant PageView::loadResource(int type, const QUrl& name) {
    if (type != QTextDocument::ImageResource)
        return {};
    QImage picture(":/manual/" + QUrl(path_).resolved(name).path());
    if (picture.width() <= textWidth)
        return picture;
    // The document would scale it without smoothing.
    picture = picture.scaledToWidth(qRound(textWidth * devicePixelRatioF()), Qt::SmoothTransformation);
    picture.setDevicePixelRatio(devicePixelRatioF());
    return picture;
}

void PageView::changeEvent(QEvent* event) {
    QTextBrowser::changeEvent(event);
    if (event->type() != QEvent::PaletteChange || path_.isEmpty())
        return;
    const auto scrolled = verticalScrollBar()->value();
    fill();
    verticalScrollBar()->setValue(scrolled);
}

void PageView::resizeEvent(QResizeEvent* event) {
    // Longer lines would be hard to follow.
    const int wrapAt = std::min(viewport()->width(), textWidth + 2 * margin);
    if (lineWrapColumnOrWidth() != wrapAt) {
        setLineWrapMode(FixedPixelWidth);
        setLineWrapColumnOrWidth(wrapAt);
    }
    QTextBrowser::resizeEvent(event);
}

} // namespace diorama::editor
