#include "editor/panels/table_panel.h"

#include "core/level/values.h"
#include "editor/look/widgets.h"
#include "editor/model/qt_text.h"

#include <QComboBox>
#include <QHeaderView>
#include <QTableView>

namespace diorama::editor {

class TableModel : public QAbstractTableModel {
public:
    TableModel(OpenLevel& open, QObject* parent) : QAbstractTableModel(parent), open_(open) {}

    /// Gives why it cannot be read, or nothing.
    QString show(FileId file) {
        const auto bytes = open_.files()->read(file);
        if (file == file_ && bytes == bytes_)
            return problem_;
        Diagnostics diagnostics;
        auto table = open_.workspace().engine().readTable(file, *open_.files(), diagnostics);
        problem_ = table ? "" : errorText(diagnostics, *open_.files());
        const bool keepsShape = table && file == file_ && table->rows.size() == table_.rows.size() &&
                                table->columns.size() == table_.columns.size();
        if (!keepsShape)
            beginResetModel();
        file_ = file;
        bytes_ = bytes;
        table_ = std::move(table).value_or(Table());
        if (!keepsShape)
            endResetModel();
        else if (!table_.rows.empty())
            Q_EMIT dataChanged(index(0, 0), index(rowCount({}) - 1, columnCount({}) - 1));
        return problem_;
    }

    bool apply(const QString& name, const TableEdit& edit) {
        Diagnostics diagnostics;
        const auto patches = open_.workspace().engine().patchTable(file_, edit, *open_.files(), diagnostics);
        return open_.report(diagnostics) && open_.apply(name, patches);
    }

    int rowCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : static_cast<int>(table_.rows.size());
    }
    int columnCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : static_cast<int>(table_.columns.size());
    }
    Qt::ItemFlags flags(const QModelIndex& index) const override {
        return QAbstractTableModel::flags(index) | Qt::ItemIsEditable;
    }

    QVariant headerData(int section, Qt::Orientation orientation, int role) const override {
        if (orientation == Qt::Vertical)
            return role == Qt::DisplayRole ? QVariant(section) : QVariant();
        const auto& column = table_.columns[section];
        return role == Qt::DisplayRole   ? QVariant(toQt(column.name))
               : role == Qt::ToolTipRole ? QVariant(plainTip(toQt(column.help)))
                                         : QVariant();
    }

    QVariant data(const QModelIndex& index, int role) const override {
        const auto& value = table_.rows[index.row()][index.column()];
        if (role == Qt::TextAlignmentRole)
            return static_cast<int>(Qt::AlignVCenter | (numberOf(value) ? Qt::AlignRight : Qt::AlignLeft));
        return role == Qt::DisplayRole || role == Qt::EditRole ? toQt(typedText(value)) : QVariant();
    }

    bool setData(const QModelIndex& index, const QVariant& typed, int role) override {
        if (role != Qt::EditRole || typed == data(index, role))
            return false;
        const auto row = static_cast<std::size_t>(index.row());
        const auto column = static_cast<std::size_t>(index.column());
        const auto name = toQt(table_.columns[column].name);
        const auto value =
            parseValue(typed.toString().toStdString(), table_.columns[column], table_.rows[row][column]);
        if (!value)
            Q_EMIT open_.noted(
                QString("Cannot set %1 of row %2: %3").arg(name, QString::number(row), toQt(value.error())),
                true);
        return value && apply("Set " + name, {.sets = {{row, column, *value}}});
    }

private:
    OpenLevel& open_;
    FileId file_;
    Bytes bytes_;
    Table table_;
    QString problem_;
};

TablePanel::TablePanel(OpenLevel& open)
    : open_(open), chooser_(new QComboBox), model_(new TableModel(open, this)), view_(new QTableView),
      bar_(new QWidget), placeholder_(makePlaceholder("")) {
    setStyleProperty(this, "role", "panel");
    chooser_->setObjectName("tables");
    chooser_->setAccessibleName("Table");
    chooser_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    chooser_->setMaxVisibleItems(24);
    view_->setObjectName("table");
    view_->setAccessibleName("Rows");
    view_->setModel(model_);
    view_->setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
    view_->setWordWrap(false);
    view_->setCornerButtonEnabled(false);
    view_->verticalHeader()->setDefaultSectionSize(24);
    view_->horizontalHeader()->setResizeContentsPrecision(32);

    auto* line = new QHBoxLayout(bar_);
    line->setContentsMargins(4, 4, 4, 4);
    line->addWidget(chooser_);
    const auto addButton = [&](const QString& icon, const QString& purpose,
                               const std::function<void()>& run) {
        auto* button = makeIconButton(icon, purpose);
        button->setObjectName(purpose);
        connect(button, &QToolButton::clicked, this, run);
        line->addWidget(button);
    };
    addButton("plus-lg", "Add a row, or copies of the selected ones", [this] {
        const auto rows = selectedRows();
        TableEdit edit{.adds = {rows.begin(), rows.end()}};
        edit.adds.resize(std::max<std::size_t>(rows.size(), 1));
        if (model_->apply("Add " + counted(edit.adds.size(), "row"), edit))
            view_->scrollToBottom();
    });
    addButton("trash", "Delete the selected rows", [this] {
        if (const auto rows = selectedRows(); rows.empty())
            Q_EMIT open_.noted("Select a row first");
        else
            model_->apply("Delete " + counted(rows.size(), "row"), {.removes = rows});
    });
    line->addStretch();
    auto* column = makeColumn(this);
    column->addWidget(bar_);
    column->addWidget(view_, 1);
    column->addWidget(placeholder_, 1);

    connect(model_, &QAbstractItemModel::modelReset, view_, &QTableView::resizeColumnsToContents);
    connect(chooser_, &QComboBox::activated, this, &TablePanel::refresh);
    connect(&open, &OpenLevel::filesChanged, this, &TablePanel::refresh);
    connect(&open, &OpenLevel::selectionChanged, this, &TablePanel::followSelection);
}

void TablePanel::showEvent(QShowEvent* event) {
    QWidget::showEvent(event);
    refresh();
    followSelection();
}

void TablePanel::followSelection() {
    const auto* placement =
        isVisible() && !open_.selection().empty() ? open_.find(open_.selection().front()) : nullptr;
    const auto own = std::ranges::find(files_, placement ? placement->span.file : FileId());
    if (own == files_.end())
        return;
    chooser_->setCurrentIndex(static_cast<int>(own - files_.begin()));
    refresh();
}

std::vector<std::size_t> TablePanel::selectedRows() const {
    std::set<std::size_t> rows;
    for (const auto& index : view_->selectionModel()->selectedIndexes())
        rows.insert(index.row());
    return {rows.begin(), rows.end()};
}

void TablePanel::listTables() {
    if (files_ == open_.level().tables)
        return;
    const auto shown = chooser_->currentText();
    files_ = open_.level().tables;
    chooser_->clear();
    for (const auto file : files_)
        chooser_->addItem(file.archive() ? toQt(file.archive().name()) + " › " + toQt(file.memberName())
                                         : toQt(file.path()).section('/', -2));
    chooser_->setCurrentIndex(std::max(chooser_->findText(shown), 0));
}

void TablePanel::refresh() {
    if (!isVisible())
        return;
    listTables();
    const auto problem =
        files_.empty() ? "This level has no tables." : model_->show(files_[chooser_->currentIndex()]);
    placeholder_->setText(problem);
    placeholder_->setHidden(problem.isEmpty());
    view_->setVisible(problem.isEmpty());
    bar_->setHidden(files_.empty());
}

} // namespace diorama::editor
