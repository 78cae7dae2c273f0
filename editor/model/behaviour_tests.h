#pragma once

#include "core/play/replay_check.h"
#include "editor/model/open_level.h"

#include <QDir>

#include <thread>

namespace diorama::editor {

/// The replays beside a level, run against its files as they are in the editor.
class BehaviourTests : public QObject {
    Q_OBJECT

public:
    enum class State : std::uint8_t { NotRun, Running, Passed, Failed };
    struct Test {
        FileId file;
        State state = State::NotRun;
        ReplayResult result;
        Diagnostics diagnostics;
        /// What it was run against.
        SharedFiles files;
    };

    explicit BehaviourTests(OpenLevel& open) : open_(open) {}

    const std::vector<Test>& all() const { return tests_; }
    /// Looks at the disk again.
    void find();
    void runAll();
    bool isRunning() const;
    void cancel();

    /// Writes the run so far to a new file, and gives it. No file, with a note, if that fails.
    FileId record(const QString& name);
    /// Whether the test's input is that of the run, up to the frame that shows.
    bool isOfThisRun(FileId file) const;
    /// One undo step, which adds its line.
    void expect(FileId file, const Expectation& expectation);
    /// Its run, paused at its first bad frame, or else at its first.
    void openRun(const Test& test);

Q_SIGNALS:
    void changed();

private:
    QDir folder() const;
    std::optional<Replay> read(FileId file, Diagnostics& diagnostics) const;
    bool isForThisLevel(FileId file) const;

    OpenLevel& open_;
    std::vector<Test> tests_;
    /// Last, so that it ends before anything that it uses.
    std::jthread runner_;
};

} // namespace diorama::editor
