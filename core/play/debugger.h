#pragma once

#include <condition_variable>
#include <cstdint>
#include <functional>
#include <mutex>

namespace diorama {

/// Holds a live frame up at a breakpoint, on the thread that plays it, until another thread lets it go on.
class Debugger {
public:
    /// Called on the playing thread when it parks, and when it goes on.
    void setListener(std::function<void()> listener);
    /// On the playing thread, before each live frame.
    void beginFrame(std::uint32_t frame);

    bool isParked() const;
    /// Goes on to the next breakpoint. Does nothing unless it is parked.
    void resume();
    /// The frame that is being played, if any, runs to its end without stopping again.
    void letGo();

private:
    mutable std::mutex mutex_;
    std::condition_variable wake_;
    std::function<void()> listener_;
    std::uint32_t frame_ = 0;
    bool parked_ = false;
    bool released_ = false;
};

} // namespace diorama
