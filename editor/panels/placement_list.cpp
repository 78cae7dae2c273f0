#include "editor/panels/placement_list.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/level/values.h"
#include "editor/look/icons.h"
#include "editor/model/layers.h"
#include "editor/model/qt_text.h"
#include "editor/panels/not_running.h"

#include <algorithm>

namespace diorama::editor {
namespace {

QVariant iconCell(int role, const QIcon& picture, const QString& tip) {
    return role == Qt::DecorationRole       ? QVariant(picture)
           : role == Qt::ToolTipRole        ? QVariant(plainTip(tip))
           : role == Qt::AccessibleTextRole ? QVariant(tip)
                                            : QVariant();
}

/// `isInherited` where it is so because of a layer or a group.
QVariant switchCell(int column, int role, bool isOn, bool isInherited) {
    const bool isEye = column == PlacementList::Eye;
    if (isOn)
        return iconCell(role, icon(isEye ? "eye-slash" : "lock", &Theme::accent), isEye ? "Show" : "Unlock");
    if (isInherited)
        return iconCell(role, icon(isEye ? "eye-slash" : "lock", &Theme::quietIcon),
                        isEye ? "Its layer or group is hidden" : "Its layer or group is locked");
    return iconCell(role, icon(isEye ? "eye" : "unlock", &Theme::quietIcon),
                    isEye ? "Hide in the editor" : "Lock");
}

} // namespace

bool PlacementList::passes(const Placement& placement, const QString& filter) const {
    if (!filter.contains('='))
        return filter.isEmpty() || nameOf(open_, placement).contains(filter, Qt::CaseInsensitive) ||
               open_.titleOf(placement.type).contains(filter, Qt::CaseInsensitive) ||
               toQt(placement.group).contains(filter, Qt::CaseInsensitive) || toQt(placement.type) == filter;
    const auto name = filter.section('=', 0, 0).trimmed().toStdString();
    const auto wanted = filter.section('=', 1).trimmed().toStdString();
    const auto field = std::ranges::find_if(
        placement.fields, [&](const Field& own) { return equalsIgnoringCase(own.name, name); });
    if (field == placement.fields.end())
        return false;
    const auto* schema = level_->findSchema(field->name);
    const auto number =
        parseInteger(wanted) ? std::optional<double>(*parseInteger(wanted)) : parseReal(wanted);
    return (number && number == numberOf(field->value)) ||
           equalsIgnoringCase(typedText(field->value), wanted) ||
           (schema && equalsIgnoringCase(formatValue(field->value, *schema), wanted)) ||
           (field->name == typeField &&
            equalsIgnoringCase(open_.titleOf(placement.type).toStdString(), wanted));
}

std::vector<PlacementList::Row> PlacementList::inFolders(const std::vector<Row>& objects,
                                                         bool isFiltered) const {
    const auto& marks = open_.marks();
    const bool hasLayers = std::ranges::any_of(
        marks.folders, [](const auto& entry) { return entry.first != 0 && !entry.second.isGroup; });
    const auto isOpen = [&](int folder) { return isFiltered || !folded_.contains(folder); };
    std::vector<Row> rows;
    for (const auto& [layer, folder] : marks.folders) {
        if (folder.isGroup)
            continue;
        // A group stands where its first object would.
        std::vector<std::vector<Row>> runs(1);
        std::map<int, std::size_t> runOfGroup;
        const int depth = hasLayers ? 1 : 0;
        for (auto row : objects) {
            const auto& mark = marks.of(row.id);
            if (mark.layer != layer)
                continue;
            if (mark.group != 0 && runOfGroup.emplace(mark.group, runs.size()).second)
                runs.insert(runs.end(), {{Row{.folder = mark.group, .depth = depth}}, {}});
            row.depth = depth + (mark.group != 0 ? 1 : 0);
            if (mark.group == 0 || isOpen(mark.group))
                (mark.group == 0 ? runs.back() : runs[runOfGroup[mark.group]]).push_back(row);
        }
        if (hasLayers && (!isFiltered || runs.size() > 1 || !runs[0].empty()))
            rows.push_back({.folder = layer});
        if (!hasLayers || isOpen(layer))
            for (const auto& run : runs)
                rows.insert(rows.end(), run.begin(), run.end());
    }
    return rows;
}

bool PlacementList::update(const QString& filter, bool sortsByName) {
    level_ = open_.workspace().level();
    const auto& placements = level_->placements;
    std::vector<Row> objects;
    for (std::size_t index = 0; index < placements.size(); ++index)
        if (open_.isPresent(placements[index]) && passes(placements[index], filter))
            objects.push_back({placements[index].id, index});
    if (sortsByName) {
        QStringList names;
        for (const auto& placement : placements)
            names << nameOf(open_, placement).toLower();
        std::ranges::stable_sort(
            objects, [&](const Row& one, const Row& other) { return names[one.index] < names[other.index]; });
    }
    auto rows = inFolders(objects, !filter.isEmpty());
    if (rows == rows_) {
        if (!rows_.empty())
            Q_EMIT dataChanged(index(0, 0), index(rowCount() - 1, ColumnCount - 1));
        return false;
    }
    beginResetModel();
    rows_ = std::move(rows);
    rowOfId_.clear();
    for (int row = 0; row < rowCount(); ++row)
        if (!rows_[row].folder)
            rowOfId_.emplace(rows_[row].id, row);
    endResetModel();
    return true;
}

std::vector<int> PlacementList::rowsOf(const Selection& ids) const {
    std::vector<int> rows;
    for (const auto id : ids)
        if (const auto row = rowOfId_.find(id); row != rowOfId_.end())
            rows.push_back(row->second);
    std::ranges::sort(rows);
    return rows;
}

void PlacementList::updateMarks() {
    pictures_.clear();
    problems_.clear();
    for (const auto& problem : open_.problems())
        if (problem.diagnostic.placement)
            problems_.try_emplace(*problem.diagnostic.placement, problem.diagnostic);
}

void PlacementList::toggleFolded(int folder) {
    if (folded_.erase(folder) == 0)
        folded_.insert(folder);
}

int PlacementList::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(rows_.size());
}

int PlacementList::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : ColumnCount;
}

Qt::ItemFlags PlacementList::flags(const QModelIndex& index) const {
    return Qt::ItemIsEnabled | Qt::ItemIsSelectable |
           (index.column() == Name ? Qt::ItemIsEditable : Qt::NoItemFlags);
}

bool PlacementList::setData(const QModelIndex& index, const QVariant& value, int) {
    // Later, because new rows would take the editor away from under its caller.
    const auto rename = [this, row = rows_[index.row()], name = value.toString().trimmed()] {
        row.folder ? renameFolder(open_, *row.folder, name) : renameObject(open_, row.id, name);
    };
    return QMetaObject::invokeMethod(this, rename, Qt::QueuedConnection);
}

QVariant PlacementList::data(const QModelIndex& index, int role) const {
    const auto& row = rows_[index.row()];
    if (role == depthRole)
        return row.depth;
    if (row.folder)
        return open_.marks().folders.contains(*row.folder) ? folderData(row, index.column(), role)
                                                           : QVariant();
    return row.index < level_->placements.size() ? objectData(row, index.column(), role) : QVariant();
}

QVariant PlacementList::folderData(const Row& row, int column, int role) const {
    const auto& folder = open_.marks().folders.at(*row.folder);
    const bool isActive = !folder.isGroup && *row.folder == open_.marks().activeLayer;
    if (column >= Eye)
        return switchCell(column, role, column == Eye ? folder.isHidden : folder.isLocked, false);
    if (column == Place)
        return folder.isGroup
                   ? iconCell(role, icon("collection", &Theme::faintText), "A group: a click takes all of it")
               : isActive
                   ? iconCell(role, icon("layers", &Theme::accent), "New objects go into this layer")
                   : iconCell(role, icon("layers", &Theme::quietIcon), "Click to put new objects here");
    if (role == Qt::DecorationRole)
        return icon(folded_.contains(*row.folder) ? "chevron-right" : "chevron-down", &Theme::faintText)
            .pixmap(12);
    if (role == Qt::FontRole) {
        QFont font;
        font.setBold(isActive);
        return font;
    }
    return role == Qt::DisplayRole || role == Qt::EditRole ? toQt(folder.name) : QVariant();
}

QVariant PlacementList::objectData(const Row& row, int column, int role) const {
    const auto& drafts = open_.draft().placements;
    const auto& placement = drafts.contains(row.id) ? drafts.at(row.id) : level_->placements[row.index];
    const auto& mark = open_.marks().of(row.id);
    const int dimensions = open_.description().dimensions;
    if (column == Eye)
        return switchCell(column, role, mark.isHidden, open_.isHidden(row.id));
    if (column == Lock)
        return switchCell(column, role, mark.isLocked, open_.isLocked(row.id));
    if (column == Place) {
        if (role == Qt::TextAlignmentRole)
            return static_cast<int>(Qt::AlignRight | Qt::AlignVCenter);
        if (role == Qt::ForegroundRole)
            return theme().faintText;
        if (const auto problem = problems_.find(row.id); problem != problems_.end())
            return iconCell(role, severityIcon(problem->second.severity), sentence(problem->second.message));
        if (const auto* type = open_.findType(placement.type); type && !type->whyNotRunning.empty())
            return iconCell(role, icon("pause-circle", &Theme::faintText), notRunningText(*type));
        // Three coordinates would crowd out the name, and so would two beside an indent.
        return role == Qt::DisplayRole && dimensions == 2 && open_.marks().folders.size() == 1
                   ? positionText(placement.position, 2)
                   : QVariant();
    }
    if (role == Qt::DisplayRole || role == Qt::EditRole)
        return nameOf(open_, placement);
    if (role == Qt::ForegroundRole && open_.isHidden(row.id))
        return theme().faintText;
    if (role == Qt::ToolTipRole)
        return plainTip(
            QString("%1 at %2")
                .arg(open_.titleOf(placement.type), positionText(placement.position, dimensions)) +
            (placement.group.empty() ? "" : '\n' + toQt(placement.group)));
    if (role != Qt::DecorationRole)
        return {};
    auto& picture = pictures_[placement.type];
    if (picture.isNull())
        picture = thumbnail(open_.lookOf(placement.type), placement.type, 16,
                            open_.titleOf(placement.type).toStdString());
    return picture;
}

} // namespace diorama::editor
