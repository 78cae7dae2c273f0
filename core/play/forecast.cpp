#include "core/play/forecast.h"

#include <glm/geometric.hpp>

#include <algorithm>
#include <chrono>
#include <utility>

namespace diorama {
namespace {

constexpr std::size_t mostTrails = 12;
/// Near enough for every engine to wake an object, and too far to touch it.
constexpr double peopleAway = 6;
/// An outdated forecast gets this long to finish, or a drag would show none until it rests.
constexpr std::chrono::milliseconds grace(200);

struct Trial {
    Forecast forecast;
    std::optional<Vec3> player;
};

void extend(Forecast& forecast, const LiveObject& object, std::uint32_t frame) {
    auto& trails = forecast.trails;
    const auto trailOf = [&](std::optional<ObjectId> id) {
        return std::ranges::find_if(trails, [&](const Trail& trail) { return trail.owner.id == id; });
    };
    auto trail = trailOf(object.id);
    if (trail == trails.end()) {
        const bool isOwn = object.placement == forecast.placement;
        if (trails.size() == mostTrails || (!isOwn && trailOf(object.spawner) == trails.end()))
            return;
        trail = trails.insert(trails.end(), Trail{{object.id, object.placement, object.type}, isOwn, frame});
    }
    trail->route.resize(frame - trail->firstFrame);
    trail->route.emplace_back(object.position +
                              (object.shapes.empty() ? Vec3() : object.shapes[0].bounds.centre()));
}

std::optional<Trial> tryOut(const Compiled& compiled, const Description& description, PlacementId placement,
                            std::optional<Vec3> playerAt, const GiveUp& givesUp) {
    Trial trial{{.placement = placement, .playerAt = playerAt}};
    Session session(compiled.runtime, 0);
    Input input;
    int awake = 0;
    int asleep = 0;
    while (session.frame() < forecastSeconds * description.framesPerSecond &&
           session.state() == Stop::EndOfFrame) {
        if (givesUp())
            return std::nullopt;
        Observer quiet;
        if (playerAt && trial.player && input.puppet != playerAt)
            input.puppet = hopToward(*playerAt, session, compiled.player);
        session.step(input, quiet);
        for (const auto& object : compiled.runtime->frame(session.arena()).objects) {
            extend(trial.forecast, object, session.frame());
            if (object.placement == placement)
                ++(object.active ? awake : asleep);
            if (!trial.player && compiled.player.fits(object))
                trial.player = object.position;
        }
    }
    // One that walks out of range has shown where it goes; a few frames awake are only the level's start.
    trial.forecast.sleeps = asleep > 0 && awake < description.framesPerSecond / 4;
    trial.forecast.faults = session.state() == Stop::Fault;
    return trial;
}

} // namespace

std::optional<Forecast> forecast(const Compiled& compiled, const Description& description,
                                 const Placement& placement, const GiveUp& givesUp) {
    auto trial = tryOut(compiled, description, placement.id, std::nullopt, givesUp);
    if (trial && trial->forecast.sleeps && trial->player) {
        auto way = *trial->player - placement.position;
        way[description.verticalAxis] = 0;
        way = glm::length(way) > 0 ? glm::normalize(way) : Vec3(-1, 0, 0);
        auto second = tryOut(compiled, description, placement.id,
                             placement.position + way * (peopleAway * description.personHeight), givesUp);
        if (!second || !second->forecast.sleeps)
            trial = std::move(second);
    }
    return trial ? std::optional(std::move(trial->forecast)) : std::nullopt;
}

Forecaster::Forecaster(const Description& description, Listener listener)
    : description_(description), listener_(std::move(listener)),
      thread_([this](const std::stop_token& quit) { loop(quit); }) {}

std::uint32_t Forecaster::request(Compiled compiled, std::vector<Placement> placements) {
    const std::scoped_lock lock(mutex_);
    waiting_ = {++requests_, std::move(compiled), std::move(placements)};
    wake_.notify_one();
    return requests_;
}

void Forecaster::loop(const std::stop_token& quit) {
    while (!quit.stop_requested()) {
        std::unique_lock lock(mutex_);
        if (!wake_.wait(lock, quit, [this] { return waiting_.has_value(); }))
            return;
        const auto request = *std::exchange(waiting_, std::nullopt);
        lock.unlock();
        try {
            answer(request, quit);
        } catch (const std::exception&) {
            // The worker meets the same failure in its own runs, and reports it.
            listener_(request.number, {});
        }
    }
}

void Forecaster::answer(const Request& request, const std::stop_token& quit) {
    const auto graceEnd = std::chrono::steady_clock::now() + grace;
    const auto givesUp = [&] {
        const std::scoped_lock lock(mutex_);
        return quit.stop_requested() ||
               (waiting_ && (std::chrono::steady_clock::now() > graceEnd ||
                             !std::ranges::equal(waiting_->placements, request.placements, {}, &Placement::id,
                                                 &Placement::id)));
    };
    std::vector<Forecast> forecasts;
    for (const auto& placement : request.placements) {
        auto made = forecast(request.compiled, description_, placement, givesUp);
        if (!made)
            return;
        forecasts.push_back(std::move(*made));
    }
    listener_(request.number, std::move(forecasts));
}

} // namespace diorama
