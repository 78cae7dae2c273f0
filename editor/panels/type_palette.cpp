#include "editor/panels/type_palette.h"

#include "editor/look/icons.h"
#include "editor/look/widgets.h"
#include "editor/model/qt_text.h"
#include "editor/panels/not_running.h"
#include "editor/viewport/viewport.h"
#include "editor/window/commands.h"

#include <QButtonGroup>
#include <QDrag>
#include <QListWidget>
#include <QMimeData>
#include <QScrollBar>
#include <QSettings>
#include <QSpinBox>
#include <QStyledItemDelegate>

namespace diorama::editor {
namespace {

constexpr int keyRole = Qt::UserRole;
constexpr int helpRole = Qt::UserRole + 1;
constexpr int pictureSide = 32;
constexpr int mostRecent = 6;

QString recentSetting(const OpenLevel& open) {
    return "recentTypes/" + toQt(open.description().id);
}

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

TypePalette::TypePalette(OpenLevel& open, Commands& commands)
    : open_(open), search_(makeSearchField("Search types")), list_(new TypeList),
      placeholder_(makePlaceholder("No type matches.")), recent_(new QWidget) {
    setStyleProperty(this, "role", "panel");
    list_->setObjectName("palette");
    list_->setAccessibleName("Object types");
    list_->setItemDelegate(new TypeDelegate(open, this));
    list_->setDragEnabled(true);
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list_->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    search_->setObjectName("palette search");
    auto* top = new QHBoxLayout;
    top->setContentsMargins(4, 4, 4, 4);
    top->addWidget(search_, 1);
    top->addSpacing(4);
    top->addWidget(makeActionButton(commands["newType"]));
    auto* recent = new QHBoxLayout(recent_);
    recent->setContentsMargins(8, 0, 4, 4);
    recent->setSpacing(0);
    recent->addWidget(makeLabel("Recent ", "faint"));
    recent->addStretch();
    auto* column = makeColumn(this);
    column->addLayout(top);
    column->addWidget(list_, 1);
    column->addWidget(placeholder_, 1);
    column->addLayout(makePatterns());
    column->addWidget(recent_);

    for (const auto choice : {&QListWidget::itemClicked, &QListWidget::itemActivated})
        connect(list_, choice, this, [this](const QListWidgetItem* item) {
            if (item->data(keyRole).isValid())
                pick(item->data(keyRole).toString());
        });
    connect(search_, &QLineEdit::returnPressed, this, [this] {
        if (!shown_->empty())
            pick(toQt(shown_->front().key));
    });
    connect(&open, &OpenLevel::placed, this, [this](const QString& key) {
        auto keys = QSettings().value(recentSetting(open_)).toStringList();
        keys.removeAll(key);
        QSettings().setValue(recentSetting(open_), QStringList{key} + keys.mid(0, 4 * mostRecent));
        showRecent();
    });
    connect(search_, &QLineEdit::textChanged, this, &TypePalette::refresh);
    connect(&open.preview(), &Preview::analysisChanged, this, &TypePalette::refresh);
    refresh();
}

void TypePalette::pick(const QString& key) {
    if (open_.selection().empty())
        open_.inspectType(key.toStdString());
    Q_EMIT open_.placingRequested(key);
}

QLayout* TypePalette::makePatterns() {
    constexpr std::array<std::pair<const char*, const char*>, 5> patterns{{{"dot", "One at a time"},
                                                                           {"three-dots", "A row"},
                                                                           {"circle", "A circle"},
                                                                           {"grid-3x3-gap", "A grid"},
                                                                           {"bezier2", "Along a path"}}};
    auto* line = new QHBoxLayout;
    line->setContentsMargins(4, 4, 4, 4);
    line->setSpacing(0);
    auto* buttons = new QButtonGroup(this);
    for (const auto& [picture, title] : patterns) {
        auto* button = makeIconButton(picture, title);
        button->setObjectName(title);
        button->setIconSize({16, 16});
        button->setFixedSize(24, 24);
        button->setCheckable(true);
        buttons->addButton(button, line->count());
        line->addWidget(button);
    }
    line->addStretch();
    const auto change = [this](auto Stamp::* part, auto value) {
        auto toolbox = open_.toolbox();
        toolbox.stamp.*part = value;
        open_.setToolbox(std::move(toolbox));
    };
    connect(buttons, &QButtonGroup::idClicked, this,
            [=](int id) { change(&Stamp::pattern, static_cast<Pattern>(id)); });
    const auto addCount = [&](int Stamp::* part, const QString& title, const char* prefix) {
        auto* box = new QSpinBox;
        box->setObjectName(title);
        box->setToolTip(title);
        box->setAccessibleName(title);
        box->setRange(1, Stamp::most);
        box->setPrefix(prefix);
        box->setButtonSymbols(QAbstractSpinBox::NoButtons);
        box->setFixedSize(44, 24);
        box->setValue(open_.toolbox().stamp.*part);
        connect(box, &QSpinBox::valueChanged, this, [=](int value) { change(part, value); });
        line->addWidget(box);
        return box;
    };
    const auto follow = [this, buttons, count = addCount(&Stamp::count, "How many", ""),
                         rows = addCount(&Stamp::rows, "How many rows", "× ")] {
        const auto stamp = open_.toolbox().stamp;
        buttons->button(static_cast<int>(stamp.pattern))->setChecked(true);
        count->setVisible(stamp.pattern != Pattern::Single);
        rows->setVisible(stamp.pattern == Pattern::Grid);
        count->setValue(stamp.count);
        rows->setValue(stamp.rows);
    };
    connect(&open_, &OpenLevel::toolboxChanged, this, follow);
    follow();
    return line;
}

void TypePalette::showRecent() {
    auto* line = static_cast<QHBoxLayout*>(recent_->layout());
    qDeleteAll(recent_->findChildren<QToolButton*>());
    for (const auto& key : QSettings().value(recentSetting(open_)).toStringList()) {
        const auto* type = open_.findType(key.toStdString());
        if (!type || line->count() == mostRecent + 2)
            continue;
        auto* button = makeIconButton("dot", toQt(type->title));
        button->setObjectName("recent " + key);
        button->setIcon(thumbnail(type->look, type->key, 20, type->title));
        button->setIconSize({20, 20});
        button->setFixedSize(24, 24);
        connect(button, &QToolButton::clicked, this, [=, this] { pick(key); });
        line->insertWidget(line->count() - 1, button);
    }
    recent_->setVisible(line->count() > 2);
}

void TypePalette::refresh() {
    auto types = open_.types();
    std::erase_if(types, [this](const TypeEntry& type) {
        return !toQt(type.title + ' ' + type.key + ' ' + type.category + ' ' + type.help)
                    .contains(search_->text().trimmed(), Qt::CaseInsensitive);
    });
    // What the project defines itself comes before an engine's hundreds.
    std::ranges::stable_partition(types, [this](const TypeEntry& entry) {
        const auto* type = open_.findType(entry.key);
        return type && type->span.file && !type->span.file.isBuiltIn();
    });
    list_->viewport()->update();
    if (shown_ == types)
        return;
    shown_ = types;
    showRecent();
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
            const auto* known = open_.findType(type.key);
            const auto help =
                known && !known->whyNotRunning.empty() ? notRunningText(*known) : toQt(type.help);
            item->setData(helpRole, help);
            item->setToolTip(
                QString("<b>%1</b>, type %2<br>%3")
                    .arg(item->text().toHtmlEscaped(), toQt(type.key).toHtmlEscaped(), help.toHtmlEscaped()));
        }
    }
    list_->doItemsLayout();
    list_->verticalScrollBar()->setValue(scroll);
    list_->setVisible(!types.empty());
    placeholder_->setVisible(types.empty());
}

} // namespace diorama::editor
