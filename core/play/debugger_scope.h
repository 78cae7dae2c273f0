// How an interpreter tells the debugger what it runs. With no debugger, all of it costs one test.
#pragma once

#include "core/base/span.h"

#include <optional>
#include <vector>

namespace diorama {

class Debugger;
class Tracker;
struct StackFrame;
struct StoppedWorld;

/// A run of an interpreter, or the part of an engine that starts one. It never changes the world.
class Activity {
public:
    virtual ~Activity() = default;

    /// The `ObjectId` whose code this is. Otherwise it is that of the activity around it.
    virtual std::optional<std::uint32_t> object() const { return std::nullopt; }
    /// The `ObjectId` of what lies at an address of the guest's.
    virtual std::optional<std::uint32_t> objectAt(std::uint32_t /*address*/) const { return std::nullopt; }
    /// A step stays with this, from one turn to the next: an object, or a script.
    virtual std::optional<std::uint32_t> thread() const { return object(); }
    /// How many of its frames are in the user's files.
    virtual int depth() const { return 0; }
    /// Adds its frames, the innermost first.
    virtual void describe(const std::shared_ptr<const StoppedWorld>&, std::vector<StackFrame>&) const {}
};

/// Keeps an activity on the debugger's stack. An exception that leaves it is noted as a possible trap.
class DebugScope {
public:
    /// `debugger` may be null.
    DebugScope(Debugger* debugger, const Activity& activity) {
        if (debugger)
            enter(*debugger, activity);
    }
    DebugScope(const DebugScope&) = delete;
    DebugScope& operator=(const DebugScope&) = delete;
    ~DebugScope() {
        if (tracker_)
            leave();
    }

    /// Whether anything can stop here. If not, nothing below but `noteTrap` may be called.
    bool isWatched() const { return isWatched_; }
    /// From 1; 0 in the engine's own files.
    std::uint32_t lineOf(Span span) const;
    /// Before a statement. It stops for a step, or for a breakpoint on any of these lines.
    void reach(FileId file, std::uint32_t firstLine, std::uint32_t lastLine) const;
    void reach(Span lines) const;
    /// Stops if a field that is watched has changed, and blames what the stack shows now.
    void settle() const;
    /// The innermost frame, which is the user's, is about to end.
    void noteReturn() const;
    /// Keeps the stack as it is now, in case the frame ends in a fault.
    void noteTrap() const;
    std::optional<std::uint32_t> objectAt(std::uint32_t address) const;

private:
    void enter(Debugger& debugger, const Activity& activity);
    void leave();

    Tracker* tracker_ = nullptr;
    int exceptions_ = 0;
    bool isWatched_ = false;
};

} // namespace diorama
