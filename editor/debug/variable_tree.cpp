#include "editor/debug/variable_tree.h"

#include "editor/look/theme.h"
#include "editor/model/qt_text.h"

#include <QScrollBar>
#include <QTextDocument>

#include <utility>

namespace diorama::editor {
namespace {

constexpr int widthForTypes = 480;

QString pathOf(const QTreeWidgetItem* item) {
    return item ? pathOf(item->parent()) + '\n' + item->text(0) : QString();
}

} // namespace

VariableTree::VariableTree() {
    setColumnCount(3);
    setUniformRowHeights(true);
    setIndentation(14);
    setHeaderHidden(true);
    connect(this, &QTreeWidget::itemExpanded, this, [this](QTreeWidgetItem* item) {
        open_.insert(pathOf(item));
        fill(item);
    });
    connect(this, &QTreeWidget::itemCollapsed, this,
            [this](QTreeWidgetItem* item) { open_.erase(pathOf(item)); });
}

void VariableTree::resizeEvent(QResizeEvent* event) {
    QTreeWidget::resizeEvent(event);
    const bool showsTypes = width() >= widthForTypes;
    setColumnHidden(2, !showsTypes);
    setColumnWidth(0, viewport()->width() * (showsTypes ? 35 : 48) / 100);
    setColumnWidth(1, viewport()->width() * 40 / 100);
}

QString VariableTree::groupOf(const QTreeWidgetItem* item) {
    return item && item->parent() && !item->parent()->parent() ? item->parent()->text(0) : QString();
}

void VariableTree::setGroups(const std::vector<Group>& groups, bool isNewStop) {
    if (isNewStop)
        formerValues_ = std::exchange(values_, {});
    const int scrolled = verticalScrollBar()->value();
    unopened_.clear();
    clear();
    for (const auto& [title, variables] : groups) {
        if (variables.empty())
            continue;
        auto* heading = new QTreeWidgetItem(this, {title});
        heading->setForeground(0, theme().faintText);
        heading->setFirstColumnSpanned(true);
        for (const auto& variable : variables)
            add(heading, variable);
        heading->setExpanded(true);
    }
    doItemsLayout();
    verticalScrollBar()->setValue(scrolled);
}

void VariableTree::add(QTreeWidgetItem* parent, const Variable& variable) {
    auto* item =
        new QTreeWidgetItem(parent, {toQt(variable.name), toQt(variable.value), toQt(variable.type)});
    const auto path = pathOf(item);
    const auto former = formerValues_.find(path);
    values_[path] = variable.value;
    const auto whole =
        toQt(fmt::format("{} {} = {}", variable.type, variable.name, variable.value)).trimmed();
    for (int column = 0; column < columnCount(); ++column)
        item->setToolTip(column, Qt::convertFromPlainText(whole, Qt::WhiteSpaceNormal));
    item->setForeground(2, theme().faintText);
    if (variable.isError)
        item->setForeground(1, theme().faintText);
    else if (former != formerValues_.end() && former->second != variable.value)
        item->setForeground(1, theme().warning);
    if (!variable.parts)
        return;
    unopened_[item] = variable.parts;
    item->setChildIndicatorPolicy(QTreeWidgetItem::ShowIndicator);
    if (open_.contains(path)) {
        fill(item);
        item->setExpanded(true);
    }
}

void VariableTree::fill(QTreeWidgetItem* item) {
    if (const auto entry = unopened_.extract(item))
        for (const auto& part : entry.mapped()())
            add(item, part);
}

} // namespace diorama::editor
