#include "core/play/timeline.h"

#include <algorithm>
#include <utility>

namespace diorama {

Timeline::Timeline(Compiled compiled, std::vector<Input> recording, std::uint32_t trailFrames)
    : compiled_(std::move(compiled)), session_(compiled_.runtime, std::move(recording)),
      trailFrames_(trailFrames) {
    for (const auto& input : session_.recording())
        recording_.add(input);
}

void Timeline::record(const Session& world, Observer& observer, const std::function<void(Observer&)>& step) {
    std::vector<LoggedEvent> events;
    Observer own{.onEvent =
                     [&](const Event& event) {
                         events.push_back({chronicle_.known() + 1, event, files()});
                         if (observer.onEvent)
                             observer.onEvent(event);
                     },
                 .stop = observer.stop,
                 .debugger = observer.debugger};
    step(own);
    chronicle_.add(world.runtime()->frame(world.arena()), world.state(), events, own.diagnostics);
}

void Timeline::forgetFuture() {
    scout_.reset();
    if (chronicle_.known() == frame())
        return;
    chronicle_.dropAfter(frame(), session_.runtime()->frame(session_.arena()));
    ++revision_;
}

void Timeline::play(Input input, Observer& observer) {
    if (session_.state() != Stop::EndOfFrame)
        return;
    input.pokes.insert(input.pokes.begin(), pokes().begin(), pokes().end());
    lastPokes_.clear();
    forgetFuture();
    former_.reset();
    pokedAt_.reset();
    recording_.keepFirst(frame());
    recording_.add(input);
    record(session_, observer, [&](Observer& own) { session_.step(input, own); });
    goal_ = frame();
}

void Timeline::playRecorded(Observer& observer) {
    chart(frame() + 1, {});
    session_.stepRecorded(observer);
    goal_ = frame();
}

bool Timeline::chart(std::uint32_t frame, const GiveUp& givesUp) {
    Observer quiet;
    while (chronicle_.known() < frame && !isCharted()) {
        if (givesUp && givesUp())
            return false;
        if (!scout_) {
            scout_ = session_.twin();
            scout_->seek(chronicle_.known(), quiet);
        }
        record(*scout_, quiet, [&](Observer& own) { scout_->stepRecorded(own); });
    }
    if (isCharted())
        scout_.reset();
    return true;
}

bool Timeline::seek(std::uint32_t frame, const GiveUp& givesUp) {
    frame = std::min(frame, length());
    if (frame < session_.adoptedAt())
        return replayTo(frame, compiled_, false, givesUp);
    if (!chart(frame, givesUp))
        return false;
    Observer quiet;
    session_.seek(frame, quiet);
    goal_ = frame;
    return true;
}

std::span<const Poke> Timeline::pokes() const {
    return frame() == length() ? lastPokes_ : session_.recording()[frame()].pokes;
}

void Timeline::poke(const Poke& poke) {
    if (session_.state() != Stop::EndOfFrame)
        return;
    std::vector<Poke> all(pokes().begin(), pokes().end());
    const auto replaces = [&](const Poke& last) {
        return poke.kind != Poke::Kind::Spawn && last.kind == poke.kind && last.object == poke.object &&
               last.name == poke.name;
    };
    if (!all.empty() && replaces(all.back()))
        all.pop_back();
    all.push_back(poke);
    if (frame() == length()) {
        lastPokes_ = std::move(all);
        return;
    }
    if (std::exchange(pokedAt_, frame()) != frame())
        former_ = chronicle_.tracks();
    forgetFuture();
    session_.setNextPokes(std::move(all));
    recording_.keepFirst(frame());
    for (const auto& input : session_.recording().subspan(frame()))
        recording_.add(input);
}

bool Timeline::adopt(const Compiled& compiled) {
    if (frame() != length() || !session_.adopt(compiled.runtime))
        return false;
    compiled_ = compiled;
    chronicle_.dropDiagnostics();
    return true;
}

bool Timeline::rewrite(const Compiled& compiled, bool continuesEdit, const GiveUp& givesUp) {
    return replayTo(goal_, compiled, continuesEdit, givesUp);
}

bool Timeline::replayTo(std::uint32_t frame, const Compiled& compiled, bool continuesEdit,
                        const GiveUp& givesUp) {
    Timeline fresh(compiled, {session_.recording().begin(), session_.recording().end()}, trailFrames_);
    if (!fresh.chart(frame + trailFrames_, givesUp) || !fresh.seek(frame, givesUp))
        return false;
    fresh.revision_ = revision_ + 1;
    fresh.lastPokes_ = std::move(lastPokes_);
    fresh.former_ =
        continuesEdit && former_ && !pokedAt_ ? std::move(*former_) : std::move(chronicle_).takeTracks();
    *this = std::move(fresh);
    return true;
}

Hindsight Timeline::hindsight(const Watch& watch) const {
    Hindsight hindsight{.recording = recording_, .watch = watch, .compares = former_.has_value()};
    chronicle_.describe(hindsight);
    if (former_ || watch != Watch())
        hindsight.trails =
            chronicle_.tracks().trails({frame() - std::min(frame(), trailFrames_), frame() + trailFrames_},
                                       watch, former_ ? &*former_ : nullptr);
    return hindsight;
}

} // namespace diorama
