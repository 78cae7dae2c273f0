#pragma once

#include <functional>
#include <stop_token>
#include <string_view>

namespace diorama {

/// How long work tells how far it has come, and learns that it should give up.
struct Progress {
    /// May be empty. It is called on the work's own thread.
    std::function<void(std::string_view what, std::size_t done, std::size_t total)> listener;
    std::stop_token stop;

    /// False once the work should stop.
    bool report(std::string_view what, std::size_t done, std::size_t total) const {
        if (listener)
            listener(what, done, total);
        return !stop.stop_requested();
    }
};

} // namespace diorama
