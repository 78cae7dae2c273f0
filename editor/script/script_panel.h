#pragma once

#include "editor/script/code_view.h"

#include <array>
#include <utility>

class QLabel;
class QMenu;
class QTabWidget;

namespace diorama::editor {

class Assistant;
class Commands;
class FindBar;

/// The open scripts, a tab for each.
class ScriptPanel : public QWidget {
public:
    /// While the focus is here, the keys of a command of the window's do this one's work instead.
    static constexpr std::array<std::pair<const char*, const char*>, 3> borrowedKeys{
        {{"find", "findInScript"}, {"behaviour", "goToDefinition"}, {"help", "explainName"}}};

    ScriptPanel(OpenLevel& open, Commands& commands);

    /// False if the span is not in a text file.
    bool reveal(Span span, bool takesFocus);
    /// Null if no file is open.
    CodeView* current() const;
    Assistant& assistant() const { return *assistant_; }
    FindBar& findBar() const { return *findBar_; }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void followDebugger();
    /// The sources and the user's headers.
    std::vector<FileId> scriptFiles() const;
    CodeView* viewOf(FileId file);
    void fillMenu(QMenu& menu);
    void followSelection();
    void refresh();

    OpenLevel& open_;
    Commands& commands_;
    Assistant* assistant_;
    QTabWidget* tabs_;
    FindBar* findBar_;
    QLabel* banner_;
    QLabel* placeholder_;
    /// The tab that only follows the selection, until it is edited.
    CodeView* passing_ = nullptr;
    std::string followedType_;
};

} // namespace diorama::editor
