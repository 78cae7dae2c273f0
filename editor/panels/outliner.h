#pragma once

#include "editor/model/open_level.h"

#include <QAbstractTableModel>
#include <QWidget>

class QLabel;
class QLineEdit;
class QTreeView;

namespace diorama::editor {

/// The placements that pass a filter, in file order.
class PlacementList : public QAbstractTableModel {
public:
    enum Column : std::uint8_t { Name, Place, Eye, Lock, ColumnCount };

    explicit PlacementList(const OpenLevel& open) : open_(open) {}

    /// By name, type or `field=value`. True if the rows are now others.
    bool update(const QString& filter);
    /// After a new survey: pictures and problem badges.
    void updateMarks();
    PlacementId idAt(int row) const { return rows_[row].id; }

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;

private:
    struct Row {
        PlacementId id = 0;
        std::size_t index = 0;
        bool operator==(const Row&) const = default;
    };

    QString nameOf(const Placement& placement) const;
    bool passes(const Placement& placement, const QString& filter) const;

    const OpenLevel& open_;
    /// What the rows' indices refer to.
    std::shared_ptr<const Level> level_;
    std::vector<Row> rows_;
    std::map<PlacementId, Diagnostic> problems_;
    mutable std::map<std::string, QPixmap> pictures_;
};

class Outliner : public QWidget {
public:
    explicit Outliner(OpenLevel& open);
    void focusFilter();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void refresh();
    void showSelection();
    void takeSelection();

    OpenLevel& open_;
    PlacementList list_{open_};
    QLineEdit* filter_;
    QTreeView* view_;
    QLabel* placeholder_;
    bool isSyncing_ = false;
};

} // namespace diorama::editor
