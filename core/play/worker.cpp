#include "core/play/worker.h"

#include "core/play/debugger.h"

#include <algorithm>
#include <utility>

namespace diorama {
namespace {

using namespace std::chrono_literals;

/// In a run, a survey waits for a pause in the edits, so that it does not slow a drag.
constexpr auto analysisDelayInPlay = 150ms;
/// After a longer stall the run just goes on, and does not race to catch up.
constexpr auto longestCatchUp = 100ms;
/// A replay that is outdated gets this long to finish, or a drag would show nothing until it rests.
constexpr auto replayGrace = 250ms;
/// How long the worker keeps at one thing before it shows its progress and looks for requests.
constexpr auto slice = 30ms;

} // namespace

Worker::Worker(const Engine& engine, Listener listener, std::shared_ptr<Debugger> debugger)
    : engine_(engine), listener_(std::move(listener)), debugger_(std::move(debugger)),
      thread_([this](const std::stop_token& quit) { loop(quit); }) {}

Worker::~Worker() {
    thread_.request_stop();
    const std::scoped_lock lock(mutex_);
    buildStop_.request_stop();
    runStop_.request_stop();
    debugger_->letGo();
}

void Worker::post(Need need, std::function<void()> run) {
    const std::scoped_lock lock(mutex_);
    // Scrubbing asks faster than the worker may answer.
    if (need == Need::Seek && !tasks_.empty() && tasks_.back().need == Need::Seek)
        tasks_.pop_back();
    tasks_.push_back({need, std::move(run)});
    if (need >= Need::Urgent)
        debugger_->letGo();
    wake_.notify_one();
}

bool Worker::isWaitedFor(Need atLeast) const {
    return waiting_ || std::ranges::any_of(tasks_, [&](const Task& task) { return task.need >= atLeast; });
}

void Worker::rebuild(Version version) {
    const std::scoped_lock lock(mutex_);
    waiting_ = std::move(version);
    debugger_->letGo();
    wake_.notify_one();
}

void Worker::start(RunPlan plan) {
    stop();
    post(Need::Long, [this, plan = std::move(plan)]() mutable { begin(std::move(plan)); });
}

void Worker::setPace(Pace pace) {
    {
        const std::scoped_lock lock(mutex_);
        if (std::exchange(wantedPace_, pace) == Pace::Paused && pace == Pace::Paused)
            return;
        // What was tapped in the pause is not meant for now.
        pressed_ = 0;
    }
    post(Need::Patient, [=, this] {
        pace_ = pace;
        if (pace != Pace::Paused)
            catchUp(false);
        frameDue_ = pace != Pace::Paused && run_ ? std::optional(Clock::now()) : std::nullopt;
        hasNews_ = true;
    });
}

void Worker::setSpeed(double speed) {
    post(Need::Patient, [=, this] { speed_ = speed; });
}

void Worker::step(int frames) {
    post(frames == 0 || frames == 1 ? Need::Urgent : Need::Long, [=, this] {
        if (!run_)
            return;
        if (frames < 0)
            goTo(static_cast<std::uint32_t>(
                std::max<std::int64_t>(std::int64_t{run_->timeline().frame()} + frames, 1)));
        for (int frame = 0; frame < frames && !runToken_.stop_requested(); ++frame)
            playFrame(stepTakesOver());
    });
}

void Worker::seek(std::uint32_t frame) {
    post(Need::Seek, [=, this] { goTo(frame); });
}

void Worker::stop() {
    {
        const std::scoped_lock lock(mutex_);
        runStop_.request_stop();
        wantedPace_ = Pace::Paused;
        ++stopsWaiting_;
    }
    post(Need::Urgent, [this] {
        run_.reset();
        pace_ = Pace::Paused;
        frameDue_.reset();
        const std::scoped_lock lock(mutex_);
        --stopsWaiting_;
    });
}

void Worker::setButtons(std::uint32_t buttons) {
    const std::scoped_lock lock(mutex_);
    pressed_ |= buttons & ~held_;
    held_ = buttons;
}

void Worker::poke(Poke poke) {
    post(Need::Patient, [this, poke = std::move(poke)] {
        if (run_)
            run_->timeline().poke(poke);
        hasNews_ = chartsAhead_ = true;
    });
}

void Worker::movePuppet(const Vec3& position) {
    post(Need::Patient, [=, this] {
        if (run_)
            run_->movePuppet(position);
        hasNews_ = true;
    });
}

void Worker::watch(Watch watch) {
    post(Need::Patient, [=, this] {
        watch_ = watch;
        hasNews_ = true;
    });
}

void Worker::plot(std::vector<std::string> fields) {
    post(Need::Patient, [this, fields = std::move(fields)] {
        plotted_ = fields;
        if (run_)
            run_->plotter().setFields(fields);
        hasNews_ = true;
    });
}

bool Worker::isBusy() const {
    const std::scoped_lock lock(mutex_);
    return isWorking_ || isWaitedFor(Need::Long);
}

void Worker::cancel() {
    {
        const std::scoped_lock lock(mutex_);
        buildStop_.request_stop();
        runStop_.request_stop();
        std::erase_if(tasks_, [](const Task& task) { return task.need == Need::Seek; });
    }
    post(Need::Patient, [this] {
        chartsAhead_ = false;
        hasNews_ = true;
    });
}

void Worker::loop(const std::stop_token& quit) {
    quit_ = quit;
    while (true) {
        std::unique_lock lock(mutex_);
        const auto never = Clock::now() + 24h;
        const bool charts = hasUncharted();
        wake_.wait_until(lock, quit, std::min(frameDue_.value_or(never), analysisDue_.value_or(never)),
                         [&] { return charts || waiting_ || !tasks_.empty(); });
        if (quit.stop_requested())
            return;
        isWorking_ = isWorking_ || isWaitedFor(Need::Long);
        buildToken_ = (buildStop_ = {}).get_token();
        runToken_ = (runStop_ = {}).get_token();
        auto version = std::exchange(waiting_, std::nullopt);
        const auto tasks = tasks_.size();
        lock.unlock();

        try {
            work(std::move(version), tasks);
        } catch (const std::exception& failure) {
            giveUp(failure.what());
        }

        lock.lock();
        const bool hasMore = analysisDue_ || hasUncharted();
        const bool changes = std::exchange(isWorking_, hasMore) != hasMore;
        lock.unlock();
        if (changes)
            listener_.onBusy();
    }
}

void Worker::work(std::optional<Version> version, std::size_t tasks) {
    if (version) {
        compile(std::move(*version));
        catchUp(true);
    }
    // Those that come meanwhile wait for the next turn, since they may be meant for a newer version.
    for (; tasks > 0; --tasks) {
        std::unique_lock lock(mutex_);
        if (tasks_.empty())
            break;
        const auto task = std::move(tasks_.front());
        tasks_.pop_front();
        lock.unlock();
        task.run();
    }
    playDueFrames();
    chartAWhile();
    publish();
    if (analysisDue_ && (*analysisDue_ <= Clock::now() || buildToken_.stop_requested())) {
        analysisDue_.reset();
        listener_.onAnalysis(analyser_.analyse(buildToken_));
    }
}

void Worker::giveUp(std::string_view reason) {
    run_.reset();
    frameDue_.reset();
    analysisDue_.reset();
    listener_.onAnalysis(analyser_.failure(reason));
    listener_.onMoment(nullptr);
}

void Worker::compile(Version version) {
    analyser_.compile(std::move(version), run_ ? run_->timeline().session().runtime().get() : nullptr,
                      buildToken_);
    analysisDue_ = Clock::now() + (run_ ? analysisDelayInPlay : 0ms);
}

void Worker::catchUp(bool mayAdopt) {
    const auto& compiled = analyser_.lastGood();
    if (!run_ || run_->timeline().session().runtime() == compiled.runtime)
        return;
    {
        const std::scoped_lock lock(mutex_);
        if (stopsWaiting_ > 0)
            return;
        // Only a runtime that was just loaded is sure to have been loaded against the run's.
        mayAdopt = mayAdopt && wantedPace_ == Pace::Playing && compiled.files == analyser_.newest().files;
        isWorking_ = true;
    }
    listener_.onBusy();
    auto& timeline = run_->timeline();
    const auto edit = analyser_.newest().edit;
    if (mayAdopt && timeline.adopt(compiled)) {
        hasNews_ = true;
    } else if (timeline.rewrite(compiled, replayedEdit_ == edit, untilOutdated())) {
        replayedEdit_ = edit;
        hasNews_ = chartsAhead_ = true;
        if (analysisDue_)
            analysisDue_ = Clock::now() + analysisDelayInPlay;
    }
}

GiveUp Worker::untilOutdated() {
    return [this, graceEnd = Clock::now() + replayGrace] {
        const std::scoped_lock lock(mutex_);
        return runToken_.stop_requested() || (waiting_ && Clock::now() > graceEnd);
    };
}

void Worker::begin(RunPlan plan) {
    if (analyser_.wasCancelled())
        compile(analyser_.newest());
    if (!analyser_.lastGood().runtime)
        return listener_.onMoment(nullptr);
    const auto frame = plan.frame;
    const bool isRecorded = !plan.recording.empty();
    run_.emplace(engine_.describe(), analyser_.lastGood(), std::move(plan));
    run_->plotter().setFields(plotted_);
    replayedEdit_.reset();
    playFrame(!isRecorded);
    goTo(frame);
}

void Worker::goTo(std::uint32_t frame) {
    if (run_)
        run_->timeline().seek(std::max(frame, 1U), [this] { return runToken_.stop_requested(); });
    hasNews_ = true;
    chartsAhead_ = !runToken_.stop_requested();
}

void Worker::playDueFrames() {
    const auto now = Clock::now();
    if (!frameDue_ || *frameDue_ > now)
        return;
    const std::chrono::duration<double> period(1 / (engine_.describe().framesPerSecond * speed_));
    if (now - *frameDue_ > longestCatchUp)
        frameDue_ = now;
    const auto& timeline = run_->timeline();
    const auto replayIsOver = [&] {
        return pace_ == Pace::Replaying && timeline.frame() == timeline.length();
    };
    const auto isWanted = [&] {
        const std::scoped_lock lock(mutex_);
        return wantedPace_ == pace_;
    };
    while (*frameDue_ <= now && Clock::now() < now + slice && !replayIsOver() && isWanted()) {
        playFrame(pace_ == Pace::Playing);
        *frameDue_ += std::chrono::duration_cast<Clock::duration>(period);
    }
    if (replayIsOver() || timeline.session().state() != Stop::EndOfFrame)
        frameDue_.reset();
    if (replayIsOver())
        listener_.onReplayEnd();
}

bool Worker::stepTakesOver() {
    const auto& session = run_->timeline().session();
    if (session.frame() == session.recording().size())
        return true;
    std::unique_lock lock(mutex_);
    const auto held = held_;
    const auto pressed = pressed_;
    lock.unlock();
    // A stray tap must not cost the future, but the answer to a question is only a tap.
    return held != 0 || (pressed != 0 && session.runtime()->frame(session.arena()).prompt);
}

void Worker::playFrame(bool takesOver) {
    const auto& timeline = run_->timeline();
    const auto& session = timeline.session();
    const auto frame = timeline.frame() + 1;
    Observer observer{
        .onEvent = [&](const Event& event) { listener_.onEvent({frame, event, timeline.files()}); },
        .stop = quit_};
    std::unique_lock lock(mutex_);
    const auto buttons = held_ | std::exchange(pressed_, 0);
    // Under the lock, so that a request either is seen here or lets this very frame go.
    if (!isWaitedFor(Need::Urgent) && !quit_.stop_requested() && session.state() == Stop::EndOfFrame) {
        debugger_->beginFrame(frame, {session.runtime(), &session.arena(), timeline.files(), quit_});
        observer.debugger = debugger_.get();
    }
    lock.unlock();
    if (takesOver)
        run_->play(buttons, observer);
    else
        run_->playRecorded(observer);
    if (observer.debugger)
        debugger_->endFrame(session.state() == Stop::Fault ? timeline.diagnostics() : Diagnostics());
    hasNews_ = true;
}

bool Worker::hasUncharted() {
    return run_ && chartsAhead_ && !run_->timeline().isCharted();
}

void Worker::chartAWhile() {
    if (!hasUncharted())
        return;
    const auto end = std::min(Clock::now() + slice, frameDue_.value_or(Clock::time_point::max()));
    run_->timeline().chart(run_->timeline().length(), [&] { return Clock::now() > end; });
    hasNews_ = true;
}

void Worker::publish() {
    if (std::exchange(hasNews_, false) && run_)
        listener_.onMoment(std::make_shared<const Moment>(run_->moment(watch_)));
}

} // namespace diorama
