#include "editor/panels/outliner.h"

#include "core/base/text.h"
#include "core/level/values.h"
#include "editor/look/icons.h"
#include "editor/look/widgets.h"
#include "editor/model/qt_text.h"

#include <QHeaderView>
#include <QMouseEvent>
#include <QScopedValueRollback>
#include <QTreeView>

namespace diorama::editor {

QString PlacementList::nameOf(const Placement& placement) const {
    const auto name = formatValue(fieldValue(placement, "name"));
    return name.empty() ? open_.titleOf(placement.type) : toQt(name);
}

bool PlacementList::passes(const Placement& placement, const QString& filter) const {
    if (!filter.contains('='))
        return filter.isEmpty() || nameOf(placement).contains(filter, Qt::CaseInsensitive) ||
               open_.titleOf(placement.type).contains(filter, Qt::CaseInsensitive) ||
               toQt(placement.group).contains(filter, Qt::CaseInsensitive) || toQt(placement.type) == filter;
    const auto value = fieldValue(placement, filter.section('=', 0, 0).trimmed().toStdString());
    return equalsIgnoringCase(formatValue(value), filter.section('=', 1).trimmed().toStdString());
}

bool PlacementList::update(const QString& filter) {
    const auto& level = open_.workspace().level();
    std::vector<Row> rows;
    for (std::size_t at = 0; at < level->placements.size(); ++at)
        if (open_.isPresent(level->placements[at]) && passes(level->placements[at], filter))
            rows.push_back({level->placements[at].id, at});
    const bool differs = rows != rows_;
    if (differs)
        beginResetModel();
    level_ = level;
    rows_ = std::move(rows);
    if (differs)
        endResetModel();
    else if (!rows_.empty())
        Q_EMIT dataChanged(index(0, 0), index(rowCount() - 1, ColumnCount - 1));
    return differs;
}

void PlacementList::updateMarks() {
    pictures_.clear();
    problems_.clear();
    for (const auto& problem : open_.problems())
        if (problem.diagnostic.placement)
            problems_.try_emplace(*problem.diagnostic.placement, problem.diagnostic);
}

int PlacementList::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(rows_.size());
}

int PlacementList::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : ColumnCount;
}

QVariant PlacementList::data(const QModelIndex& index, int role) const {
    const auto& row = rows_[index.row()];
    const auto& placement = level_->placements[row.index];
    const int dimensions = open_.description().dimensions;
    const auto cell = [role](const QIcon& picture, const QString& tip) {
        return role == Qt::DecorationRole                                  ? QVariant(picture)
               : role == Qt::ToolTipRole || role == Qt::AccessibleTextRole ? QVariant(tip)
                                                                           : QVariant();
    };
    switch (index.column()) {
    case Place:
        if (role == Qt::TextAlignmentRole)
            return static_cast<int>(Qt::AlignRight | Qt::AlignVCenter);
        if (role == Qt::ForegroundRole)
            return theme().faintText;
        if (const auto problem = problems_.find(row.id); problem != problems_.end())
            return cell(severityIcon(problem->second.severity), sentence(problem->second.message));
        // Three coordinates would crowd out the name.
        return role == Qt::DisplayRole && dimensions == 2 ? positionText(placement.position, 2) : QVariant();
    case Eye:
        return open_.isHidden(row.id) ? cell(icon("eye-slash", &Theme::accent), "Show")
                                      : cell(icon("eye", &Theme::quietIcon), "Hide in the editor");
    case Lock:
        return open_.isLocked(row.id) ? cell(icon("lock", &Theme::accent), "Unlock")
                                      : cell(icon("unlock", &Theme::quietIcon), "Lock");
    default: break;
    }
    if (role == Qt::DisplayRole)
        return nameOf(placement);
    if (role == Qt::ForegroundRole && open_.isHidden(row.id))
        return theme().faintText;
    if (role == Qt::ToolTipRole)
        return QString("%1 at %2")
                   .arg(open_.titleOf(placement.type), positionText(placement.position, dimensions)) +
               (placement.group.empty() ? "" : '\n' + toQt(placement.group));
    if (role != Qt::DecorationRole)
        return {};
    auto& picture = pictures_[placement.type];
    if (picture.isNull())
        picture = thumbnail(open_.lookOf(placement.type), placement.type, 16,
                            open_.titleOf(placement.type).toStdString());
    return picture;
}

Outliner::Outliner(OpenLevel& open)
    : open_(open), filter_(makeSearchField("Name, type or x=16")), view_(new QTreeView),
      placeholder_(makePlaceholder("")) {
    setStyleProperty(this, "role", "panel");
    view_->setObjectName("outliner");
    view_->setAccessibleName("Objects");
    view_->setModel(&list_);
    view_->setHeaderHidden(true);
    view_->setRootIsDecorated(false);
    view_->setUniformRowHeights(true);
    view_->setIconSize({16, 16});
    view_->setSelectionMode(QAbstractItemView::ExtendedSelection);
    view_->header()->setStretchLastSection(false);
    view_->header()->setMinimumSectionSize(24);
    view_->header()->setDefaultSectionSize(24);
    view_->header()->setSectionResizeMode(PlacementList::Name, QHeaderView::Stretch);
    view_->header()->resizeSection(
        PlacementList::Place,
        open.description().dimensions == 2 ? fontMetrics().horizontalAdvance("0000, 000") + 8 : 24);
    view_->viewport()->installEventFilter(this);
    auto* column = makeColumn(this);
    column->addLayout(withMargin(filter_, 4));
    column->addWidget(view_, 1);
    column->addWidget(placeholder_, 1);

    connect(filter_, &QLineEdit::textChanged, this, &Outliner::refresh);
    connect(&open, &OpenLevel::filesChanged, this, &Outliner::refresh);
    connect(&open, &OpenLevel::visibilityChanged, this, &Outliner::refresh);
    connect(&open, &OpenLevel::problemsChanged, this, [this] {
        list_.updateMarks();
        refresh();
    });
    connect(&open, &OpenLevel::selectionChanged, this, &Outliner::showSelection);
    connect(view_->selectionModel(), &QItemSelectionModel::selectionChanged, this, &Outliner::takeSelection);
    connect(view_, &QTreeView::doubleClicked, &open, &OpenLevel::framingRequested);
    refresh();
}

void Outliner::focusFilter() {
    filter_->setFocus();
    filter_->selectAll();
}

void Outliner::refresh() {
    if (list_.update(filter_->text().trimmed()))
        showSelection();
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
    for (int row = 0; row < list_.rowCount(); ++row) {
        const int first = row;
        while (row < list_.rowCount() && open_.isSelected(list_.idAt(row)))
            ++row;
        if (row > first)
            rows.select(list_.index(first, 0), list_.index(row - 1, PlacementList::ColumnCount - 1));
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
    for (const auto& range : view_->selectionModel()->selection())
        for (int row = range.top(); row <= range.bottom(); ++row)
            selection.push_back(list_.idAt(row));
    open_.select(std::move(selection));
}

bool Outliner::eventFilter(QObject*, QEvent* event) {
    if (event->type() != QEvent::MouseButtonPress && event->type() != QEvent::MouseButtonDblClick)
        return false;
    // The eye and the lock leave the selection alone.
    const auto index = view_->indexAt(static_cast<QMouseEvent*>(event)->pos());
    if (index.column() < PlacementList::Eye)
        return false;
    const auto id = list_.idAt(index.row());
    if (index.column() == PlacementList::Eye)
        open_.setHidden({id}, !open_.isHidden(id));
    else
        open_.setLocked({id}, !open_.isLocked(id));
    return true;
}

} // namespace diorama::editor
