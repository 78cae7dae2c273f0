#include "editor/debug/variable_tree.h"

#include "editor/look/theme.h"
#include "editor/model/qt_text.h"

#include <QHeaderView>
#include <QScrollBar>

#include <utility>

namespace diorama::editor {
namespace {

QString pathOf(const QTreeWidgetItem* item) {
    return item ? pathOf(item->parent()) + '\n' + item->text(0) : QString();
}

} // namespace

VariableTree::VariableTree() {
    setHeaderLabels({"Name", "Value", "Type"});
    setUniformRowHeights(true);
    setIndentation(14);
    header()->resizeSection(0, 170);
    header()->resizeSection(1, 190);
    connect(this, &QTreeWidget::itemExpanded, this, [this](QTreeWidgetItem* item) {
        open_.insert(pathOf(item));
        fill(item);
    });
    connect(this, &QTreeWidget::itemCollapsed, this,
            [this](QTreeWidgetItem* item) { open_.erase(pathOf(item)); });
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
    for (int column = 0; column < columnCount(); ++column)
        item->setToolTip(column, Qt::convertFromPlainText(item->text(column), Qt::WhiteSpaceNormal));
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
