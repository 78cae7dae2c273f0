#pragma once

#include "editor/script/code_view.h"

class QLabel;
class QMenu;
class QTabWidget;

namespace diorama::editor {

/// The open scripts, a tab for each.
class ScriptPanel : public QWidget {
public:
    explicit ScriptPanel(OpenLevel& open);

    /// False if the span is not in a text file.
    bool reveal(Span span, bool takesFocus);
    /// Null if no file is open.
    CodeView* current() const;

private:
    /// The sources and the user's headers.
    std::vector<FileId> scriptFiles() const;
    CodeView* viewOf(FileId file);
    void fillMenu(QMenu& menu);
    void followSelection();
    void refresh();

    OpenLevel& open_;
    QTabWidget* tabs_;
    QLabel* banner_;
    QLabel* placeholder_;
    /// The tab that only follows the selection, until it is edited.
    CodeView* passing_ = nullptr;
    std::string followedType_;
};

} // namespace diorama::editor
