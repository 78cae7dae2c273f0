#pragma once

#include "editor/model/open_level.h"

#include <QAbstractTableModel>
#include <QPixmap>

namespace diorama::editor {

/// The placements that pass a filter, under their layers and groups. It is flat, with indented rows, because
/// a view of many thousands is then quick.
class PlacementList : public QAbstractTableModel {
public:
    enum Column : std::uint8_t { Name, Place, Eye, Lock, ColumnCount };
    static constexpr int depthRole = Qt::UserRole;
    static constexpr int indent = 12;

    struct Row {
        PlacementId id = 0;
        /// Into the level's placements.
        std::size_t index = 0;
        /// Set for a heading: a key of `Marks::folders`.
        std::optional<int> folder;
        int depth = 0;

        bool operator==(const Row&) const = default;
    };

    explicit PlacementList(OpenLevel& open) : open_(open) {}

    /// By name, type or `field=value`; otherwise in file order. True if the rows are now others.
    bool update(const QString& filter, bool sortsByName);
    /// After a new survey: pictures and problem badges.
    void updateMarks();
    const Row& at(int row) const { return rows_[row]; }
    /// Of those that are listed, ascending.
    std::vector<int> rowsOf(const Selection& ids) const;
    /// Takes effect at the next update.
    void toggleFolded(int folder);

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;

private:
    bool passes(const Placement& placement, const QString& filter) const;
    std::vector<Row> inFolders(const std::vector<Row>& objects, bool isFiltered) const;
    QVariant folderData(const Row& row, int column, int role) const;
    QVariant objectData(const Row& row, int column, int role) const;

    OpenLevel& open_;
    /// What the rows' indices refer to.
    std::shared_ptr<const Level> level_;
    std::vector<Row> rows_;
    std::unordered_map<PlacementId, int> rowOfId_;
    std::set<int> folded_;
    std::map<PlacementId, Diagnostic> problems_;
    mutable std::map<std::string, QPixmap> pictures_;
};

} // namespace diorama::editor
