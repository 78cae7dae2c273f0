#pragma once

#include "editor/model/open_level.h"

#include <QListWidget>

namespace diorama::editor {

/// The undo steps. A click goes back or forward to one.
class HistoryPanel : public QListWidget {
public:
    explicit HistoryPanel(OpenLevel& open);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void refresh();

    OpenLevel& open_;
};

} // namespace diorama::editor
