#pragma once

#include "core/play/runtime.h"

#include <condition_variable>
#include <mutex>

namespace diorama {

class Tracker;
struct Pause;

struct Breakpoint {
    FileId file;
    /// From 1, in `text`. The code that runs may be of another version of the file.
    std::uint32_t line = 0;
    Bytes text;
};

/// This very object, or else whichever its placement makes.
struct DebugTarget {
    std::optional<ObjectId> object;
    std::optional<PlacementId> placement;

    bool operator==(const DebugTarget&) const = default;
};

struct FieldBreak {
    DebugTarget target;
    std::string field;

    bool operator==(const FieldBreak&) const = default;
};

struct DebugSettings {
    std::vector<Breakpoint> breakpoints;
    std::vector<FieldBreak> fieldBreaks;
    /// Breakpoints then stop only in this object's code.
    std::optional<DebugTarget> only;
};

enum class DebugStep : std::uint8_t { Over, Into, Out };

/// What a live frame is played with. `world` lasts until it ends.
struct DebuggedRun {
    std::shared_ptr<const Runtime> runtime;
    const Arena* world = nullptr;
    /// What the runtime was built from.
    std::shared_ptr<const FileReader> files;
    /// Like `Debugger::letGo`, but it lasts.
    std::stop_token stop;
};

/// Holds a live frame up at a breakpoint, on the thread that plays it, until another thread lets it go on.
/// It only ever reads the world.
class Debugger {
public:
    Debugger();
    ~Debugger();

    /// Called on the playing thread when it parks, when it goes on, and at a trap.
    void setListener(std::function<void()> listener);

    // On the playing thread, around each live frame.
    void beginFrame(std::uint32_t frame, DebuggedRun run);
    /// An error among the frame's diagnostics is its trap.
    void endFrame(const Diagnostics& diagnostics);
    /// Null outside a frame.
    Tracker* tracker();

    // On any thread.
    /// In force from the next frame on, or as soon as a parked one goes on.
    void configure(DebugSettings settings);
    bool isParked() const;
    /// Where it is parked, or the trap that ended the last frame. Otherwise null.
    std::shared_ptr<const Pause> pause() const;
    /// Makes the next `resume` a step. Between two frames, any step goes to the first line that runs.
    void aim(DebugStep step);
    void resume();
    /// The frame that is being played, if any, runs to its end without stopping again.
    void letGo();

private:
    friend class Tracker;

    /// What the other threads have asked for since the playing one last looked.
    struct Orders {
        std::shared_ptr<const DebugSettings> settings;
        bool replacesStep = false;
        std::optional<DebugStep> step;
    };

    Orders takeOrders();
    bool isLetGo() const;
    void park(std::shared_ptr<const Pause> pause, const std::stop_token& stop);
    void showTrap(std::shared_ptr<const Pause> pause);
    void announce();

    mutable std::mutex mutex_;
    std::condition_variable_any wake_;
    std::function<void()> listener_;
    Orders orders_;
    std::optional<DebugStep> aimed_;
    std::shared_ptr<const Pause> pause_;
    bool isParked_ = false;
    bool isLetGo_ = false;

    std::unique_ptr<Tracker> tracker_;
};

} // namespace diorama
