#include "core/play/live_run.h"

#include <algorithm>
#include <utility>

namespace diorama {
namespace {

constexpr double trailSeconds = 3;

const LiveObject* findWatched(const Frame& frame, const Watch& watch, const PlayerSign& player) {
    const auto first = [&](auto isWanted) {
        const auto found = std::ranges::find_if(frame.objects, isWanted);
        return found == frame.objects.end() ? nullptr : &*found;
    };
    if (const auto* object = first([&](const LiveObject& live) { return live.id == watch.object; }))
        return object;
    if (watch.placement)
        return first([&](const LiveObject& live) { return live.placement == watch.placement; });
    return watch.object ? nullptr : player.in(frame);
}

} // namespace

LiveRun::LiveRun(const Description& description, Compiled compiled, RunPlan plan)
    : plan_(std::move(plan)),
      timeline_(std::move(compiled), std::exchange(plan_.recording, {}),
                static_cast<std::uint32_t>(trailSeconds * description.framesPerSecond)) {}

std::optional<LiveObject> LiveRun::findPlayer() const {
    const auto& session = timeline_.session();
    const auto frame = session.runtime()->frame(session.arena());
    const auto* player = timeline_.player().in(frame);
    return player ? std::optional(*player) : std::nullopt;
}

std::optional<Vec3> LiveRun::puppet() const {
    const auto present = timeline_.frame();
    if (!plan_.simulates || present == 0)
        return std::nullopt;
    if (puppetMove_ && puppetMove_->first == present)
        return puppetMove_->second;
    if (const auto& held = timeline_.session().recording()[present - 1].puppet)
        return held;
    const auto player = findPlayer();
    return player ? std::optional(player->position) : std::nullopt;
}

void LiveRun::movePuppet(const Vec3& position) {
    puppetMove_.emplace(timeline_.frame(), position);
}

void LiveRun::play(std::uint32_t buttons, Observer& observer) {
    Input input{plan_.simulates ? 0 : buttons, puppet()};
    const auto hop = [this](const Vec3& goal) {
        return hopToward(goal, timeline_.session(), timeline_.player());
    };
    if (const auto move = std::exchange(puppetMove_, std::nullopt); move && input.puppet == move->second) {
        input.puppet = hop(move->second);
        if (input.puppet != move->second)
            puppetMove_.emplace(timeline_.frame() + 1, move->second);
    }
    if (plan_.playerStart && findPlayer()) {
        input.puppet = hop(*plan_.playerStart);
        if (input.puppet == plan_.playerStart)
            plan_.playerStart.reset();
    }
    timeline_.play(std::move(input), observer);
    plotter_.follow(timeline_);
}

void LiveRun::playRecorded(Observer& observer) {
    timeline_.playRecorded(observer);
    plotter_.follow(timeline_);
}

Moment LiveRun::moment(const Watch& watch) {
    const auto& session = timeline_.session();
    const auto& runtime = *session.runtime();
    Moment moment{.run = plan_.run,
                  .number = session.frame(),
                  .state = session.state(),
                  .diagnostics = timeline_.diagnostics(),
                  .files = timeline_.files(),
                  .length = timeline_.length(),
                  .puppet = puppet()};

    // What the user did at this frame reaches the run's world with the next, so a copy shows it now.
    std::vector<Poke> pokes(timeline_.pokes().begin(), timeline_.pokes().end());
    const auto ownPokes = pokes.size();
    if (moment.puppet && puppetMove_ && puppetMove_->first == moment.number)
        if (const auto player = findPlayer())
            pokes.push_back({Poke::Kind::Move, player->id, *moment.puppet});
    std::optional<Arena> poked;
    if (!pokes.empty() && moment.state == Stop::EndOfFrame) {
        poked.emplace().restore(session.arena().snapshot());
        for (std::size_t index = 0; index < pokes.size(); ++index) {
            Observer observer;
            runtime.poke(*poked, pokes[index], observer);
            if (index < ownPokes)
                moment.diagnostics.append(observer.diagnostics);
        }
    }
    const auto& arena = poked ? *poked : session.arena();

    moment.frame = runtime.frame(arena);
    const auto* object = findWatched(moment.frame, watch, timeline_.player());
    // The clicked object's number may have become another's, if the past was changed.
    const bool followsPlacement = watch.placement && (!object || object->placement != watch.placement);
    if (followsPlacement)
        object = findWatched(moment.frame, {.placement = watch.placement}, {});
    auto hindsight = timeline_.hindsight(followsPlacement ? Watch{.placement = watch.placement} : watch);
    if (object) {
        moment.watched = object->id;
        for (const auto& name : runtime.fieldNames())
            moment.watchedFields.push_back({name, runtime.field(arena, object->id, name)});
        hindsight.plots = plotter_.plots(timeline_, object->id);
    }
    moment.hindsight = std::make_shared<const Hindsight>(std::move(hindsight));
    return moment;
}

} // namespace diorama
