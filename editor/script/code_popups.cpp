#include "editor/script/code_popups.h"

#include "editor/look/theme.h"
#include "editor/look/widgets.h"
#include "editor/model/qt_text.h"
#include "editor/script/symbol_index.h"

#include <QListWidget>
#include <QPainter>
#include <QStyledItemDelegate>

#include <algorithm>
#include <array>

namespace diorama::editor {
namespace {

constexpr int listWidth = 420, widestTip = 620, mostRows = 8;
constexpr int kindRole = Qt::UserRole, detailRole = Qt::UserRole + 1;

/// Each row says, faintly, what kind of name it is.
class KindDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        QStyledItemDelegate::paint(painter, option, index);
        const auto kind = index.data(kindRole).toString();
        if (option.fontMetrics.horizontalAdvance(index.data().toString() + kind) + 32 > option.rect.width())
            return;
        painter->setPen(theme().faintText);
        painter->drawText(option.rect.adjusted(0, 0, -8, 0), Qt::AlignRight | Qt::AlignVCenter, kind);
    }
    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex&) const override {
        return {0, option.fontMetrics.height() + 6};
    }
};

QString kindOf(const Symbol& symbol) {
    static constexpr std::array names{"function", "macro",  "constant", "variable",
                                      "type",     "member", "keyword"};
    return names[static_cast<std::size_t>(symbol.kind)];
}

/// Makes it a child of the owner's window, in the colours of the moment.
void adopt(QWidget& popup, QWidget& owner) {
    if (popup.parentWidget() != owner.window())
        popup.setParent(owner.window());
    const auto style = QString("#%1 { background: %2; border: 1px solid %3; border-radius: 4px; }"
                               "QListWidget { background: transparent; border: none; }")
                           .arg(popup.objectName(), theme().raised.name(), theme().quietIcon.name());
    if (popup.styleSheet() != style)
        popup.setStyleSheet(style);
    popup.ensurePolished();
}

void showBeside(QWidget& popup, QWidget& owner, const QRect& line, bool prefersAbove) {
    const auto room = owner.window()->rect();
    const QRect anchor(owner.mapTo(owner.window(), line.topLeft()), line.size());
    const int above = anchor.top() - popup.height() - 2, below = anchor.bottom() + 3;
    const bool goesAbove = above >= 0 && (prefersAbove || below + popup.height() > room.height());
    popup.move(std::max(std::min(anchor.left() - 8, room.width() - popup.width() - 4), 0),
               goesAbove ? above : below);
    popup.show();
    popup.raise();
}

} // namespace

QString symbolMarkup(const Symbol& symbol, std::optional<std::size_t> argument) {
    const std::string_view text = symbol.declaration;
    const auto escaped = [](std::string_view part) { return toQt(part).toHtmlEscaped(); };
    auto code = escaped(text);
    const auto parameters = parametersOf(symbol);
    if (argument && !parameters.empty() &&
        (*argument < parameters.size() || parameters.back().ends_with("..."))) {
        const auto marked = parameters[std::min(*argument, parameters.size() - 1)];
        const auto start = static_cast<std::size_t>(marked.data() - text.data());
        code = QString("%1<b style='color: %2'>%3</b>%4")
                   .arg(escaped(text.substr(0, start)), theme().accent.name(), escaped(marked),
                        escaped(text.substr(start + marked.size())));
    }
    code = QString("<span style=\"font-family: '%1'\">%2</span>").arg(codeFont().family(), code);
    return symbol.help.empty() ? code
                               : QString("%1<br><span style='color: %2'>%3</span>")
                                     .arg(code, theme().faintText.name(), escaped(symbol.help));
}

CodeTip::CodeTip() {
    setObjectName("codeTip");
    setTextFormat(Qt::RichText);
    setMargin(6);
    setAttribute(Qt::WA_TransparentForMouseEvents);
}

void CodeTip::showAt(const QString& markup, QWidget& owner, const QRect& line) {
    adopt(*this, owner);
    setText(markup);
    setWordWrap(false);
    const int width = std::min(sizeHint().width() + 2, widestTip);
    setWordWrap(true);
    resize(width, heightForWidth(width));
    showBeside(*this, owner, line, true);
}

CompletionList::CompletionList(const std::function<void()>& onChosen)
    : list_(new QListWidget), detail_(new QLabel) {
    setObjectName("completion");
    list_->setObjectName("completions");
    list_->setAccessibleName("Completions");
    list_->setFont(codeFont());
    list_->setFocusPolicy(Qt::NoFocus);
    list_->setUniformItemSizes(true);
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list_->setItemDelegate(new KindDelegate(list_));
    detail_->setObjectName("completionDetail");
    detail_->setTextFormat(Qt::RichText);
    detail_->setWordWrap(true);
    detail_->setMargin(6);
    detail_->setAlignment(Qt::AlignTop);
    // A fixed height keeps the list still while the choice moves.
    detail_->setFixedHeight(detail_->fontMetrics().height() * 3 + 12);
    auto* column = makeColumn(this, 2);
    column->addWidget(list_);
    column->addWidget(detail_);
    connect(list_, &QListWidget::itemClicked, this, onChosen);
    connect(list_, &QListWidget::currentItemChanged, this, [this](const QListWidgetItem* item) {
        detail_->setText(item ? item->data(detailRole).toString() : "");
    });
}

void CompletionList::showAt(std::span<const Symbol* const> symbols, QWidget& owner, const QRect& line) {
    adopt(*this, owner);
    list_->clear();
    for (const auto* symbol : symbols) {
        auto* item = new QListWidgetItem(toQt(symbol->name), list_);
        item->setData(kindRole, kindOf(*symbol));
        item->setData(detailRole, symbolMarkup(*symbol));
    }
    list_->setCurrentRow(0);
    list_->setFixedHeight(std::min(list_->count(), mostRows) * list_->sizeHintForRow(0) +
                          2 * list_->frameWidth());
    setFixedSize(listWidth, list_->height() + detail_->height() + 6);
    showBeside(*this, owner, line, false);
}

void CompletionList::moveBy(int rows) {
    list_->setCurrentRow(std::clamp(list_->currentRow() + rows, 0, list_->count() - 1));
}

QString CompletionList::chosen() const {
    return list_->currentItem() ? list_->currentItem()->text() : QString();
}

} // namespace diorama::editor
