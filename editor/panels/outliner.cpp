#include "editor/panels/outliner.h"

#include "editor/look/widgets.h"
#include "editor/model/layers.h"
#include "editor/window/commands.h"

#include <QHeaderView>
#include <QMenu>
#include <QMouseEvent>
#include <QScopedValueRollback>
#include <QStyledItemDelegate>
#include <QTreeView>

namespace diorama::editor {
namespace {

constexpr int switchWidth = 24;

class Indenter : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    /// The list is refreshed as the checks come in, which must not undo what is being typed.
    void setEditorData(QWidget* editor, const QModelIndex& index) const override {
        if (!static_cast<QLineEdit*>(editor)->isModified())
            QStyledItemDelegate::setEditorData(editor, index);
    }

protected:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override {
        QStyledItemDelegate::initStyleOption(option, index);
        option->decorationSize.rwidth() =
            16 + index.data(PlacementList::depthRole).toInt() * PlacementList::indent;
        option->decorationAlignment = Qt::AlignRight | Qt::AlignVCenter;
    }
};

} // namespace

Outliner::Outliner(OpenLevel& open, Commands& commands)
    : open_(open), commands_(commands), filter_(makeSearchField("Name, type, x=16")),
      sorts_(
          makeIconButton("sort-alpha-down", "Sort by name. The file keeps its order, which is spawn order")),
      view_(new QTreeView), placeholder_(makePlaceholder("")) {
    setStyleProperty(this, "role", "panel");
    filter_->setObjectName("outliner filter");
    sorts_->setObjectName("sort");
    sorts_->setCheckable(true);
    sorts_->setIconSize({16, 16});
    sorts_->setFixedSize(24, 24);
    view_->setObjectName("outliner");
    view_->setAccessibleName("Objects");
    view_->setModel(&list_);
    view_->setItemDelegateForColumn(PlacementList::Name, new Indenter(this));
    view_->setHeaderHidden(true);
    view_->setRootIsDecorated(false);
    view_->setUniformRowHeights(true);
    view_->setIconSize({16, 16});
    view_->setSelectionMode(QAbstractItemView::ExtendedSelection);
    view_->setEditTriggers(QAbstractItemView::NoEditTriggers);
    view_->setContextMenuPolicy(Qt::CustomContextMenu);
    view_->header()->setStretchLastSection(false);
    view_->header()->setMinimumSectionSize(switchWidth);
    view_->header()->setDefaultSectionSize(switchWidth);
    view_->header()->setSectionResizeMode(PlacementList::Name, QHeaderView::Stretch);
    view_->viewport()->installEventFilter(this);
    auto* line = new QHBoxLayout;
    line->setContentsMargins(4, 4, 4, 4);
    line->addWidget(filter_, 1);
    line->addSpacing(4);
    line->addWidget(sorts_);
    line->addWidget(makeActionButton(commands["newLayer"]));
    auto* column = makeColumn(this);
    column->addLayout(line);
    column->addWidget(view_, 1);
    column->addWidget(placeholder_, 1);

    connect(filter_, &QLineEdit::textChanged, this, &Outliner::refresh);
    connect(sorts_, &QToolButton::toggled, this, &Outliner::refresh);
    connect(&open, &OpenLevel::filesChanged, this, &Outliner::refresh);
    connect(&open, &OpenLevel::draftChanged, view_->viewport(), qOverload<>(&QWidget::update));
    connect(&open, &OpenLevel::visibilityChanged, this, &Outliner::refresh);
    connect(&open, &OpenLevel::problemsChanged, this, [this] {
        list_.updateMarks();
        refresh();
    });
    connect(&open, &OpenLevel::selectionChanged, this, &Outliner::showSelection);
    connect(view_->selectionModel(), &QItemSelectionModel::selectionChanged, this, &Outliner::takeSelection);
    connect(view_, &QTreeView::doubleClicked, &open, &OpenLevel::framingRequested);
    connect(view_, &QWidget::customContextMenuRequested, this, &Outliner::showMenu);
    refresh();
}

void Outliner::focusFilter() {
    filter_->setFocus();
    filter_->selectAll();
}

void Outliner::rename() {
    if (const auto current = view_->currentIndex(); current.isValid())
        view_->edit(current.siblingAtColumn(PlacementList::Name));
}

void Outliner::refresh() {
    if (list_.update(filter_->text().trimmed(), sorts_->isChecked()))
        showSelection();
    const bool showsPlaces = open_.description().dimensions == 2 && open_.marks().folders.size() == 1;
    view_->header()->resizeSection(
        PlacementList::Place, showsPlaces ? fontMetrics().horizontalAdvance("0000, 000") + 8 : switchWidth);
    placeholder_->setText(open_.level().placements.empty() ? "No objects yet. Drag one from the Palette."
                                                           : "No object matches.");
    placeholder_->setVisible(list_.rowCount() == 0);
    view_->setVisible(list_.rowCount() != 0);
}

void Outliner::showSelection() {
    if (isSyncing_)
        return;
    const QScopedValueRollback syncing(isSyncing_, true);
    QItemSelection rows;
    const auto chosen = list_.rowsOf(open_.selection());
    for (auto first = chosen.begin(); first != chosen.end();) {
        const auto gap =
            std::adjacent_find(first, chosen.end(), [](int row, int next) { return next > row + 1; });
        const auto last = gap == chosen.end() ? gap - 1 : gap;
        rows.select(list_.index(*first, 0), list_.index(*last, PlacementList::ColumnCount - 1));
        first = last + 1;
    }
    view_->selectionModel()->select(rows, QItemSelectionModel::ClearAndSelect);
    if (!rows.isEmpty())
        view_->selectionModel()->setCurrentIndex(rows.first().topLeft(), QItemSelectionModel::NoUpdate);
}

void Outliner::takeSelection() {
    if (isSyncing_)
        return;
    const QScopedValueRollback syncing(isSyncing_, true);
    Selection selection;
    std::set<PlacementId> taken;
    for (const auto& range : view_->selectionModel()->selection()) {
        for (int row = range.top(); row <= range.bottom(); ++row) {
            const auto& folder = list_.at(row).folder;
            for (const auto id :
                 folder ? open_.marks().membersOf(*folder, open_.level()) : Selection{list_.at(row).id})
                if ((!folder || (!open_.isHidden(id) && !open_.isLocked(id))) && taken.insert(id).second)
                    selection.push_back(id);
        }
    }
    open_.select(std::move(selection));
}

bool Outliner::pressSwitch(const QPoint& point) {
    const auto index = view_->indexAt(point);
    if (!index.isValid())
        return false;
    const auto row = list_.at(index.row());
    const bool isEye = index.column() == PlacementList::Eye;
    if (index.column() >= PlacementList::Eye) {
        open_.changeMarks([&](Marks& marks) {
            auto& isOn = row.folder ? (isEye ? marks.folders.at(*row.folder).isHidden
                                             : marks.folders.at(*row.folder).isLocked)
                                    : (isEye ? marks.at(row.id).isHidden : marks.at(row.id).isLocked);
            isOn = !isOn;
        });
    } else if (row.folder && index.column() == PlacementList::Place &&
               !open_.marks().folders.at(*row.folder).isGroup) {
        open_.changeMarks([&](Marks& marks) { marks.activeLayer = *row.folder; });
    } else if (row.folder && point.x() < switchWidth + row.depth * PlacementList::indent) {
        list_.toggleFolded(*row.folder);
        refresh();
    } else {
        return false;
    }
    return true;
}

bool Outliner::eventFilter(QObject*, QEvent* event) {
    if (event->type() != QEvent::MouseButtonPress && event->type() != QEvent::MouseButtonDblClick)
        return false;
    const auto* mouse = static_cast<QMouseEvent*>(event);
    return mouse->button() == Qt::LeftButton && pressSwitch(mouse->pos());
}

void Outliner::showMenu(const QPoint& point) {
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    const auto index = view_->indexAt(point);
    const auto folder = index.isValid() ? list_.at(index.row()).folder : std::nullopt;
    for (const auto* id : {"rename", "selectSame", "group", "ungroup", "moveToLayer", "newLayer"})
        menu->addAction(commands_[id]);
    if (folder && *folder != 0 && !open_.marks().folders.at(*folder).isGroup)
        menu->addAction("Remove Layer, Keeping Its Objects", this,
                        [=, this] { removeFolder(open_, *folder); });
    menu->popup(view_->viewport()->mapToGlobal(point));
}

} // namespace diorama::editor
