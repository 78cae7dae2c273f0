#include "core/play/session.h"

#include "core/play/checkpoints.h"

#include <algorithm>

namespace diorama {
namespace {

constexpr std::uint32_t framesPerCheckpoint = 30;

} // namespace

struct Session::Past {
    std::shared_ptr<const Runtime> runtime;
    std::vector<Input> recording;
    std::size_t mostSnapshots = 0;
    Checkpoints checkpoints{mostSnapshots};
    std::uint32_t adoptedAt = 0;
};

Session::Session(std::shared_ptr<Past> past) : past_(std::move(past)) {}

Session::Session(std::shared_ptr<const Runtime> runtime, std::size_t mostSnapshots)
    : Session(std::move(runtime), std::vector<Input>(), mostSnapshots) {}

Session::Session(std::shared_ptr<const Runtime> runtime, std::vector<Input> recording,
                 std::size_t mostSnapshots)
    : Session(std::make_shared<Past>(Past{std::move(runtime), std::move(recording), mostSnapshots})) {
    past_->runtime->start(arena_);
}

Session Session::twin() const {
    Session other(past_);
    const auto* similar = past_->checkpoints.nearest(frame_);
    other.arena_.restore(arena_.snapshot(similar ? &similar->world.base() : nullptr));
    other.frame_ = frame_;
    other.state_ = state_;
    return other;
}

Stop Session::step(const Input& input, Observer& observer) {
    if (state_ != Stop::EndOfFrame)
        return state_;
    past_->checkpoints.dropAfter(frame_);
    past_->recording.resize(frame_ + 1);
    past_->recording.back() = input;
    return stepRecorded(observer);
}

Stop Session::stepRecorded(Observer& observer) {
    if (state_ != Stop::EndOfFrame || frame_ == past_->recording.size())
        return state_;
    const auto& input = past_->recording[frame_];
    for (const auto& poke : input.pokes)
        past_->runtime->poke(arena_, poke, observer);
    state_ = past_->runtime->step(arena_, input, observer);
    ++frame_;
    if (state_ == Stop::EndOfFrame && frame_ % framesPerCheckpoint == 0)
        past_->checkpoints.add(frame_, arena_);
    return state_;
}

void Session::setNextPokes(std::vector<Poke> pokes) {
    past_->recording.at(frame_).pokes = std::move(pokes);
    past_->checkpoints.dropAfter(frame_);
}

bool Session::seek(std::uint32_t frame, Observer& observer) {
    frame = std::min(frame, static_cast<std::uint32_t>(past_->recording.size()));
    if (frame == frame_ || (frame > frame_ && state_ != Stop::EndOfFrame))
        return true;
    // Only a seek that may be cancelled needs a second world, whose fresh pages cost more than the replay.
    std::optional<Session> second;
    auto& moved = observer.stop.stop_possible() ? second.emplace(Session(past_)) : *this;
    // The snapshots since an adoption are of a world that the input alone does not lead to.
    if (frame < past_->adoptedAt)
        moved.past_ = std::make_shared<Past>(Past{past_->runtime, past_->recording, past_->mostSnapshots});
    const auto* checkpoint = moved.past_->checkpoints.nearest(frame);
    if (const auto nearest = checkpoint ? checkpoint->frame : 0;
        second || frame < frame_ || frame_ < nearest) {
        if (checkpoint) {
            checkpoint->world.restore(moved.arena_);
        } else {
            moved.arena_.restore({});
            past_->runtime->start(moved.arena_);
        }
        moved.frame_ = nearest;
        moved.state_ = Stop::EndOfFrame;
    }
    Observer quiet{.stop = observer.stop};
    while (moved.frame_ < frame && moved.state_ == Stop::EndOfFrame && !quiet.stop.stop_requested())
        moved.stepRecorded(quiet);
    if (quiet.stop.stop_requested())
        return false;
    if (moved.state_ == Stop::Fault)
        observer.diagnostics.append(quiet.diagnostics);
    if (second)
        *this = std::move(*second);
    return true;
}

bool Session::adopt(std::shared_ptr<const Runtime> runtime) {
    if (state_ != Stop::EndOfFrame || !runtime->adopt(arena_, *past_->runtime))
        return false;
    past_->runtime = std::move(runtime);
    past_->adoptedAt = frame_;
    // The other snapshots are worlds of the other runtime.
    past_->checkpoints.clear();
    past_->checkpoints.add(frame_, arena_);
    return true;
}

std::uint32_t Session::adoptedAt() const {
    return past_->adoptedAt;
}

const std::shared_ptr<const Runtime>& Session::runtime() const {
    return past_->runtime;
}

std::span<const Input> Session::recording() const {
    return past_->recording;
}

std::size_t Session::snapshotCount() const {
    return past_->checkpoints.size();
}

std::size_t Session::snapshotBytes() const {
    return past_->checkpoints.bytes();
}

} // namespace diorama
