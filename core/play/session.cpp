#include "core/play/session.h"

#include <algorithm>

namespace diorama {
namespace {

constexpr std::uint32_t framesPerCheckpoint = 60;

} // namespace

Session::Session(std::shared_ptr<const Runtime> runtime, std::size_t mostSnapshots)
    : mostSnapshots_(mostSnapshots), run_{std::move(runtime), Arena()} {
    run_.runtime->start(run_.arena);
}

Stop Session::step(const Input& input, Observer& observer) {
    if (run_.state != Stop::EndOfFrame)
        return run_.state;
    recording_.resize(run_.frame);
    recording_.push_back(input);
    advance(run_, observer);
    goal_ = run_.frame;
    return run_.state;
}

bool Session::seek(std::uint32_t frame, Observer& observer) {
    frame = std::min(frame, static_cast<std::uint32_t>(recording_.size()));
    if (frame == run_.frame || (frame > run_.frame && run_.state != Stop::EndOfFrame)) {
        goal_ = frame;
        return true;
    }
    auto checkpoints = run_.checkpoints;
    std::erase_if(checkpoints, [&](const Checkpoint& checkpoint) { return checkpoint.frame > frame; });
    Observer quiet{.stop = observer.stop};
    auto run = replay(run_.runtime, std::move(checkpoints), frame, quiet);
    if (!run)
        return false;
    if (run->state == Stop::Fault)
        observer.diagnostics.append(quiet.diagnostics);
    run_ = std::move(*run);
    goal_ = frame;
    return true;
}

SwapResult Session::swapRuntime(std::shared_ptr<const Runtime> runtime, Observer& observer) {
    if (run_.state == Stop::EndOfFrame && runtime->adopt(run_.arena, *run_.runtime)) {
        run_.runtime = std::move(runtime);
        // The older snapshots are worlds of the other runtime.
        run_.checkpoints.clear();
        addCheckpoint(run_);
        return SwapResult::Adopted;
    }
    Observer quiet{.stop = observer.stop};
    auto run = replay(std::move(runtime), {}, goal_, quiet);
    if (!run)
        return SwapResult::Cancelled;
    observer.diagnostics.append(quiet.diagnostics);
    run_ = std::move(*run);
    return SwapResult::Replayed;
}

void Session::advance(Run& run, Observer& observer) const {
    run.state = run.runtime->step(run.arena, recording_[run.frame], observer);
    ++run.frame;
    if (run.state == Stop::EndOfFrame && run.frame % framesPerCheckpoint == 0)
        addCheckpoint(run);
}

void Session::addCheckpoint(Run& run) const {
    if (mostSnapshots_ == 0)
        return;
    auto& all = run.checkpoints;
    const auto* earlier = all.empty() ? nullptr : all.back().world.get();
    all.push_back({run.frame, std::make_shared<const Arena::Snapshot>(run.arena.snapshot(earlier))});
    if (all.size() <= mostSnapshots_)
        return;
    // Drops the one that leaves the smallest gap for its age, so that the recent past stays quick to reach.
    // The first stays, because it may be an adoption, which no replay can reproduce.
    const auto loss = [&](std::size_t index) {
        return static_cast<double>(all[index + 1].frame - all[index - 1].frame) /
               (run.frame - all[index - 1].frame);
    };
    std::size_t least = 1;
    for (std::size_t index = 2; index + 1 < all.size(); ++index)
        if (loss(index) < loss(least))
            least = index;
    all.erase(all.begin() + static_cast<std::ptrdiff_t>(least));
}

std::optional<Session::Run> Session::replay(std::shared_ptr<const Runtime> runtime,
                                            std::vector<Checkpoint> checkpoints, std::uint32_t frame,
                                            Observer& quiet) const {
    Run run{std::move(runtime), Arena(), 0, Stop::EndOfFrame, std::move(checkpoints)};
    if (run.checkpoints.empty()) {
        run.runtime->start(run.arena);
    } else {
        run.arena.restore(*run.checkpoints.back().world);
        run.frame = run.checkpoints.back().frame;
    }
    while (run.frame < frame && run.state == Stop::EndOfFrame && !quiet.stop.stop_requested())
        advance(run, quiet);
    if (quiet.stop.stop_requested())
        return std::nullopt;
    return run;
}

} // namespace diorama
