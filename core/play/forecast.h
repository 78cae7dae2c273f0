// Where placed objects will go, from hidden runs in which no button is pressed.
#pragma once

#include "core/engine.h"
#include "core/play/timeline.h"

#include <condition_variable>
#include <mutex>
#include <thread>

namespace diorama {

inline constexpr int forecastSeconds = 4;

struct Forecast {
    PlacementId placement = 0;
    /// The watched ones are the placement's own; the others are of what those spawn.
    std::vector<Trail> trails;
    /// The engine skips it while the player is at the start, so the player was held here.
    std::optional<Vec3> playerAt;
    /// The engine skips it even so.
    bool sleeps = false;
    /// Before the time was up.
    bool faults = false;
};

/// Nothing if it was given up.
std::optional<Forecast> forecast(const Compiled& compiled, const Description& description,
                                 const Placement& placement, const GiveUp& givesUp);

/// Makes forecasts on a thread of its own, which sleeps between them.
class Forecaster {
public:
    /// Called on that thread, with the number that `request` gave.
    using Listener = std::function<void(std::uint32_t request, std::vector<Forecast>)>;

    Forecaster(const Description& description, Listener listener);

    /// Replaces any that is waiting, and cancels one that is slow or that asks for other placements.
    std::uint32_t request(Compiled compiled, std::vector<Placement> placements);

private:
    struct Request {
        std::uint32_t number = 0;
        Compiled compiled;
        std::vector<Placement> placements;
    };

    void loop(const std::stop_token& quit);
    void answer(const Request& request, const std::stop_token& quit);

    const Description& description_;
    const Listener listener_;
    std::mutex mutex_;
    std::condition_variable_any wake_;
    std::optional<Request> waiting_;
    std::uint32_t requests_ = 0;
    /// Last, so that it ends before anything that it uses.
    std::jthread thread_;
};

} // namespace diorama
