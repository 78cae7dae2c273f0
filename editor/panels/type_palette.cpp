#include "editor/panels/type_palette.h"

#include "editor/look/icons.h"
#include "editor/look/widgets.h"
#include "editor/model/qt_text.h"
#include "editor/viewport/viewport.h"

#include <QDrag>
#include <QListWidget>
#include <QMimeData>
#include <QScrollBar>
#include <QStyledItemDelegate>

namespace diorama::editor {
namespace {

constexpr int keyRole = Qt::UserRole;
constexpr int helpRole = Qt::UserRole + 1;
constexpr int pictureSide = 32;

/// A picture, a title and a line of help; or, for a row with no key, a category.
class TypeDelegate : public QStyledItemDelegate {
public:
    TypeDelegate(const OpenLevel& open, QObject* parent) : QStyledItemDelegate(parent), open_(open) {}

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        return {0, index.data(keyRole).isValid() ? std::max(pictureSide, 2 * option.fontMetrics.height()) + 8
                                                 : 24};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        const auto write = [&](const QRect& rect, int role, const QColor& colour) {
            painter->setPen(colour);
            painter->drawText(
                rect, Qt::AlignVCenter,
                option.fontMetrics.elidedText(index.data(role).toString(), Qt::ElideRight, rect.width()));
        };
        auto rect = option.rect.adjusted(8, 4, -4, -4);
        if (!index.data(keyRole).isValid())
            return write(rect, Qt::DisplayRole, theme().faintText);
        if (option.state & (QStyle::State_Selected | QStyle::State_MouseOver))
            painter->fillRect(option.rect, theme().selected);
        const auto key = index.data(keyRole).toString().toStdString();
        painter->drawPixmap(rect.topLeft(), thumbnail(open_.lookOf(key), key, pictureSide,
                                                      index.data().toString().toStdString()));
        rect.setLeft(rect.left() + pictureSide + 8);
        const int helpHeight = index.data(helpRole).toString().isEmpty() ? 0 : rect.height() / 2;
        write(rect.adjusted(0, 0, 0, -helpHeight), Qt::DisplayRole, theme().text);
        write(rect.adjusted(0, helpHeight, 0, 0), helpRole, theme().faintText);
    }

private:
    const OpenLevel& open_;
};

class TypeList : public QListWidget {
protected:
    void startDrag(Qt::DropActions) override {
        auto* content = new QMimeData;
        content->setData(typeMimeType, currentItem()->data(keyRole).toString().toUtf8());
        auto* drag = new QDrag(this);
        drag->setMimeData(content);
        drag->exec(Qt::CopyAction);
        clearSelection();
    }
};

} // namespace

TypePalette::TypePalette(OpenLevel& open)
    : open_(open), search_(makeSearchField("Search types")), list_(new TypeList),
      placeholder_(makePlaceholder("No type matches.")) {
    setStyleProperty(this, "role", "panel");
    list_->setObjectName("palette");
    list_->setAccessibleName("Object types");
    list_->setItemDelegate(new TypeDelegate(open, this));
    list_->setDragEnabled(true);
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list_->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    auto* column = makeColumn(this);
    column->addLayout(withMargin(search_, 4));
    column->addWidget(list_, 1);
    column->addWidget(placeholder_, 1);

    for (const auto choice : {&QListWidget::itemClicked, &QListWidget::itemActivated})
        connect(list_, choice, this, [this](const QListWidgetItem* item) {
            if (!item->data(keyRole).isValid())
                return;
            if (open_.selection().empty())
                open_.inspectType(item->data(keyRole).toString().toStdString());
            Q_EMIT open_.placingRequested(item->data(keyRole).toString());
        });
    connect(search_, &QLineEdit::textChanged, this, &TypePalette::refresh);
    connect(&open.preview(), &Preview::analysisChanged, this, &TypePalette::refresh);
    refresh();
}

void TypePalette::refresh() {
    auto types = open_.types();
    std::erase_if(types, [this](const TypeEntry& type) {
        return !toQt(type.title + ' ' + type.key + ' ' + type.help)
                    .contains(search_->text().trimmed(), Qt::CaseInsensitive);
    });
    list_->viewport()->update();
    if (shown_ == types)
        return;
    shown_ = types;
    std::vector<std::string> categories;
    for (const auto& type : types)
        if (std::ranges::count(categories, type.category) == 0)
            categories.push_back(type.category);

    const int scroll = list_->verticalScrollBar()->value();
    list_->clear();
    for (const auto& category : categories) {
        if (categories.size() > 1)
            (new QListWidgetItem(toQt(category), list_))->setFlags(Qt::NoItemFlags);
        for (const auto& type : types) {
            if (type.category != category)
                continue;
            auto* item = new QListWidgetItem(toQt(type.title), list_);
            item->setData(keyRole, toQt(type.key));
            item->setData(helpRole, toQt(type.help));
            item->setToolTip(QString("<b>%1</b>, type %2<br>%3")
                                 .arg(item->text().toHtmlEscaped(), toQt(type.key).toHtmlEscaped(),
                                      toQt(type.help).toHtmlEscaped()));
        }
    }
    list_->doItemsLayout();
    list_->verticalScrollBar()->setValue(scroll);
    list_->setVisible(!types.empty());
    placeholder_->setVisible(types.empty());
}

} // namespace diorama::editor
