#pragma once

#include "editor/model/open_level.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QTableView;

namespace diorama::editor {

class TableModel;

/// Any of the level's tables as rows and columns, which can be edited like a spreadsheet's.
class TablePanel : public QWidget {
public:
    explicit TablePanel(OpenLevel& open);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void refresh();
    void listTables();
    void followSelection();
    std::vector<std::size_t> selectedRows() const;

    OpenLevel& open_;
    std::vector<FileId> files_;
    QComboBox* chooser_;
    TableModel* model_;
    QTableView* view_;
    QWidget* bar_;
    QLabel* placeholder_;
};

} // namespace diorama::editor
