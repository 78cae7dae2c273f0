#pragma once

#include "editor/model/open_level.h"

#include <QWidget>

class QLabel;

namespace diorama::editor {

class GraphView;

/// The state graph of the selected object's type, or of the inspected type.
class StatePanel : public QWidget {
public:
    explicit StatePanel(OpenLevel& open);

protected:
    void showEvent(QShowEvent* event) override;

private:
    std::string chosenType() const;
    void refresh();
    void present(const std::string& type, StateGraph graph, SharedFiles files);
    void lightUp();

    OpenLevel& open_;
    QWidget* header_;
    QLabel* title_;
    GraphView* view_;
    QLabel* note_;
    QLabel* placeholder_;
    /// What the graph is of, and what its spans refer to.
    std::string type_;
    SharedFiles files_;
    bool isComputing_ = false;
};

} // namespace diorama::editor
