#pragma once

#include "core/play/debugger.h"
#include "core/play/debugger_pause.h"
#include "core/play/debugger_scope.h"

#include <map>

namespace diorama {

/// The debugger's half on the playing thread: it knows what is running, and decides where to stop.
/// Interpreters reach it through a `DebugScope`, which describes these calls.
class Tracker {
public:
    explicit Tracker(Debugger& debugger) : debugger_(debugger) {}

    void beginFrame(std::uint32_t frame, DebuggedRun run);
    void endFrame(const Diagnostics& diagnostics);
    bool isInFrame() const { return run_.world != nullptr; }
    bool isWatching() const { return step_ || !settings_->breakpoints.empty() || !fields_.empty(); }

    void enter(const Activity& activity);
    void leave();
    std::uint32_t lineOf(FileId file, std::uint32_t offset);
    void reach(FileId file, std::uint32_t firstLine, std::uint32_t lastLine);
    void settle();
    void noteReturn();
    void noteTrap() noexcept;
    std::optional<ObjectId> objectAt(std::uint32_t address) const;

private:
    struct Source {
        /// Empty for the engine's own files.
        std::vector<std::uint32_t> lineStarts;
        std::vector<std::uint32_t> breakLines;
    };
    struct Step {
        /// Asked for between two frames, so it follows nothing yet.
        bool isFirst = false;
        std::optional<std::uint32_t> thread;
        /// It ends at the thread's next line that has at most this many of the user's frames.
        int depth = 0;
    };
    struct WatchedField {
        ObjectId object = 0;
        std::string name;
        Value value;
    };

    void followOrders();
    Step stepFromHere(DebugStep step) const;
    void readFields();
    Value read(ObjectId object, std::string_view field) const;
    const Source& sourceOf(FileId file);
    const LiveObject* find(const DebugTarget& target);
    std::optional<ObjectId> runningObject() const;
    bool isChosenRunning();
    /// Empty unless the thread is running.
    std::optional<int> depthIn(std::optional<std::uint32_t> thread) const;
    Pause capture(Pause::Reason reason, std::optional<ObjectId> changed);
    void stop(Pause::Reason reason, std::string message = {}, std::optional<ObjectId> changed = {});

    Debugger& debugger_;
    std::shared_ptr<const DebugSettings> settings_ = std::make_shared<DebugSettings>();
    DebuggedRun run_;
    std::uint32_t frame_ = 0;
    std::vector<const Activity*> stack_;
    std::map<FileId, Source> sources_;
    /// As they were when they were last needed in this frame.
    std::optional<std::vector<LiveObject>> objects_;
    std::vector<WatchedField> fields_;
    std::optional<Step> step_;
    std::optional<Pause> trap_;
};

} // namespace diorama
