// The parts of the dialog that exports to another engine.
#pragma once

#include "core/retarget/retarget.h"

#include <QTreeWidget>

class QComboBox;
class QDoubleSpinBox;
class QLabel;

namespace diorama::editor {

/// Each type that the source places, and what it becomes.
class TypeRulesView : public QTreeWidget {
public:
    /// It edits `map`, and then calls `onChange`.
    TypeRulesView(const retarget::Source& source, retarget::TypeMap& map, std::function<void()> onChange);

    void showRules(std::vector<retarget::KnownType> targetTypes);

private:
    retarget::TypeRule& ruleOf(const QTreeWidgetItem* row);
    void showRule(QTreeWidgetItem* row);
    void editCell(QTreeWidgetItem* row, int column);
    void pickType(QTreeWidgetItem* row);

    const retarget::Source& source_;
    retarget::TypeMap& map_;
    std::function<void()> onChange_;
    std::vector<retarget::KnownType> targetTypes_;
};

/// Scale, view, turn and offset, in one row.
class ConversionRow : public QWidget {
public:
    ConversionRow(retarget::TypeMap& map, const std::function<void()>& onChange);

    void showSettings(int targetDimensions);

private:
    retarget::TypeMap& map_;
    QDoubleSpinBox* scale_;
    QLabel* viewLabel_;
    QComboBox* view_;
    QDoubleSpinBox* turn_;
    std::array<QLineEdit*, 3> offset_{};
};

/// What will not carry over.
class LossesView : public QTreeWidget {
public:
    LossesView();

    void showReport(const retarget::Report& report);
};

} // namespace diorama::editor
