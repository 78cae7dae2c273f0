#pragma once

#include "core/play/debugger_pause.h"

#include <QTreeWidget>

#include <map>
#include <set>

namespace diorama::editor {

/// Variables under headings. What was open stays open from one stop to the next, and a value that differs
/// from the last stop's is marked.
class VariableTree : public QTreeWidget {
public:
    struct Group {
        QString title;
        std::vector<Variable> variables;
    };

    VariableTree();

    /// `isNewStop` is false when the same stop is only shown anew.
    void setGroups(const std::vector<Group>& groups, bool isNewStop);
    /// Of the heading that it is under, if it is directly under one.
    static QString groupOf(const QTreeWidgetItem* item);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void add(QTreeWidgetItem* parent, const Variable& variable);
    void fill(QTreeWidgetItem* item);

    std::map<const QTreeWidgetItem*, std::function<std::vector<Variable>()>> unopened_;
    /// By path.
    std::set<QString> open_;
    std::map<QString, std::string> values_, formerValues_;
};

} // namespace diorama::editor
