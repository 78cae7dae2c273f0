#pragma once

#include "core/play/debugger.h"
#include "core/play/debugger_pause.h"
#include "editor/model/open_level.h"

#include <QStringList>

namespace diorama::editor {

/// A level's breakpoints and watches, and where its debugger has stopped: what the scripts and the Debug
/// panel share.
class Debugging : public QObject {
    Q_OBJECT

public:
    /// Made when it is first asked for, with what was remembered. It lasts as long as the level.
    static Debugging& of(OpenLevel& open);

    /// In the order of their files and lines, which are those of the files as they are now.
    const std::vector<Breakpoint>& breakpoints() const { return settings_.breakpoints; }
    bool hasBreakpoint(FileId file, std::uint32_t line) const;
    void toggleBreakpoint(FileId file, std::uint32_t line);
    /// With the breaks on fields.
    void clearBreakpoints();

    /// The one selected object, or else the one that it has stopped in.
    std::optional<DebugTarget> target() const;
    const std::vector<FieldBreak>& fieldBreaks() const { return settings_.fieldBreaks; }
    void toggleFieldBreak(const FieldBreak& wanted);
    bool isOnlySelected() const { return isOnlySelected_; }
    void setOnlySelected(bool isOnlySelected);

    const QStringList& watches() const { return watches_; }
    void setWatches(QStringList watches);

    /// Null unless it is parked, or the run stands at a trap whose stack is known.
    const std::shared_ptr<const Pause>& pause() const { return pause_; }
    /// Into the pause's stack: the frame whose variables are shown.
    std::size_t level() const { return level_; }
    void setLevel(std::size_t level);
    /// Where that frame stands in the files as they are now. No file if there is no such place.
    Span place() const;

    /// Why a step cannot be taken, or nothing.
    QString stepObstacle() const;
    void step(DebugStep step);

Q_SIGNALS:
    /// Or the watches, or whom they are for.
    void breakpointsChanged();
    /// Or the level in it.
    void pauseChanged();
    void stopped();

private:
    explicit Debugging(OpenLevel& open);

    void restore();
    void remember() const;
    void publish();
    void followFiles();
    void followSelection();
    void followDebugger();
    std::optional<DebugTarget> selected() const;

    OpenLevel& open_;
    DebugSettings settings_;
    bool isOnlySelected_ = false;
    QStringList watches_;
    std::shared_ptr<const Pause> pause_;
    std::size_t level_ = 0;
};

} // namespace diorama::editor
