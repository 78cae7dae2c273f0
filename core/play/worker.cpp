#include "core/play/worker.h"

#include <algorithm>
#include <utility>

namespace diorama {
namespace {

using namespace std::chrono_literals;

/// In play, a survey waits for a pause in the edits, so that it costs no frames during a drag.
constexpr auto analysisDelayInPlay = 150ms;
/// After a longer stall the run just goes on, and does not race to catch up.
constexpr auto longestCatchUp = 100ms;

const LiveObject* findWatched(const Frame& frame, const Watch& watch, std::string_view playerType) {
    const auto first = [&](auto isWanted) {
        const auto found = std::ranges::find_if(frame.objects, isWanted);
        return found == frame.objects.end() ? nullptr : &*found;
    };
    if (const auto* object = first([&](const LiveObject& live) { return live.id == watch.object; }))
        return object;
    if (watch.placement)
        return first([&](const LiveObject& live) { return live.placement == watch.placement; });
    return first([&](const LiveObject& live) { return live.type == playerType; });
}

} // namespace

Worker::Worker(const Engine& engine, Listener listener)
    : engine_(engine), listener_(std::move(listener)),
      thread_([this](const std::stop_token& quit) { loop(quit); }) {}

Worker::~Worker() {
    const std::scoped_lock lock(mutex_);
    cancel_.request_stop();
}

void Worker::post(std::function<void()> task) {
    const std::scoped_lock lock(mutex_);
    tasks_.push_back(std::move(task));
    wake_.notify_one();
}

std::stop_token Worker::cancellation() {
    const std::scoped_lock lock(mutex_);
    return cancel_.get_token();
}

void Worker::rebuild(std::shared_ptr<const Level> level, SharedFiles files, LoadOptions options) {
    const std::scoped_lock lock(mutex_);
    waiting_ = {std::move(level), std::move(files), std::move(options)};
    wake_.notify_one();
}

void Worker::start(std::uint32_t run, std::optional<Vec3> playerStart) {
    post([=, this] {
        run_ = run;
        playerStart_ = playerStart;
        runDiagnostics_ = {};
        frameDue_.reset();
        if (!runtime_)
            return listener_.onMoment(nullptr);
        session_.emplace(runtime_);
        playFrame();
        publish();
    });
}

void Worker::setRunning(bool running) {
    post([=, this] {
        frameDue_ = running && session_ ? std::optional(Clock::now()) : std::nullopt;
        publish();
    });
}

void Worker::step(int frames) {
    post([=, this] {
        if (!session_)
            return;
        if (frames < 0) {
            Observer observer{.stop = cancellation()};
            session_->seek(std::max(static_cast<int>(session_->frame()) + frames, 1), observer);
            if (session_->state() != Stop::Fault && runDiagnostics_.hasErrors())
                runDiagnostics_ = {};
        }
        const auto cancelled = cancellation();
        for (int frame = 0; frame < frames && !cancelled.stop_requested(); ++frame)
            playFrame();
        publish();
    });
}

void Worker::stop() {
    {
        const std::scoped_lock lock(mutex_);
        cancel_.request_stop();
    }
    post([this] {
        session_.reset();
        frameDue_.reset();
        const std::scoped_lock lock(mutex_);
        cancel_ = {};
    });
}

void Worker::setButtons(std::uint32_t buttons) {
    const std::scoped_lock lock(mutex_);
    pressed_ |= buttons & ~held_;
    held_ = buttons;
}

void Worker::watch(Watch watch) {
    post([=, this] {
        watch_ = watch;
        publish();
    });
}

void Worker::loop(const std::stop_token& quit) {
    while (!quit.stop_requested()) {
        std::unique_lock lock(mutex_);
        const auto never = Clock::now() + 24h;
        wake_.wait_until(lock, quit, std::min(frameDue_.value_or(never), analysisDue_.value_or(never)),
                         [this] { return waiting_ || !tasks_.empty(); });
        const auto version = std::exchange(waiting_, std::nullopt);
        const auto tasks = std::exchange(tasks_, {});
        lock.unlock();

        try {
            if (version)
                build(*version);
            for (const auto& task : tasks)
                task();
            playDueFrames();
            if (analysisDue_ && *analysisDue_ <= Clock::now())
                analyse();
        } catch (const std::exception& failure) {
            giveUp(failure.what());
        }
    }
}

void Worker::giveUp(std::string_view reason) {
    session_.reset();
    frameDue_.reset();
    analysisDue_.reset();
    auto analysis = *analysis_;
    analysis.files = newest_.files;
    analysis.diagnostics = {};
    analysis.diagnostics.error({}, "the preview failed ({}); your edits are safe, and can be saved", reason);
    listener_.onAnalysis(std::make_shared<const Analysis>(std::move(analysis)));
    listener_.onMoment(nullptr);
}

void Worker::build(const Version& version) {
    newest_ = version;
    compiling_ = {};
    analysisDue_ = Clock::now() + (frameDue_ ? analysisDelayInPlay : 0ms);
    if (!canPlay(engine_, *version.level))
        return;
    const LoadOptions options{.act = version.options.act,
                              .area = version.options.area,
                              .trackOrigins = true,
                              .standInPlayer = true,
                              .previous = session_ ? session_->runtime().get() : nullptr};
    auto runtime = engine_.load(*version.level, *version.files, options, compiling_);
    scriptsFailed_ = !runtime;
    if (!runtime)
        return;
    runtime_ = std::move(runtime);
    runtimeFiles_ = version.files;
    Observer observer{.stop = cancellation()};
    if (session_ && session_->swapRuntime(runtime_, observer) != SwapResult::Cancelled) {
        runDiagnostics_ = std::move(observer.diagnostics);
        publish();
    }
}

void Worker::analyse() {
    Analysis analysis{newest_.files,  compiling_,
                      scriptsFailed_, analysis_->survey,
                      runtimeFiles_,  runtime_ ? runtime_->files() : newest_.level->scripts};
    const bool isFresh = runtime_ && !scriptsFailed_;
    if (isFresh) {
        Observer observer{.stop = cancellation()};
        analysis.survey = runtime_->survey(observer);
        // It stays due, and is made again once the stop is over.
        if (observer.stop.stop_requested())
            return;
        analysis.diagnostics.append(observer.diagnostics);
    } else {
        analysis.surveyFiles = analysis_->surveyFiles;
    }
    analysisDue_.reset();
    engine_.check(*newest_.level, isFresh ? &analysis.survey : nullptr, analysis.diagnostics);
    analysis_ = std::make_shared<const Analysis>(std::move(analysis));
    listener_.onAnalysis(analysis_);
}

void Worker::playDueFrames() {
    const auto now = Clock::now();
    if (!frameDue_ || *frameDue_ > now)
        return;
    const std::chrono::duration<double> period(1 / engine_.describe().framesPerSecond);
    if (now - *frameDue_ > longestCatchUp)
        frameDue_ = now;
    for (; *frameDue_ <= now; *frameDue_ += std::chrono::duration_cast<Clock::duration>(period))
        playFrame();
    if (session_->state() != Stop::EndOfFrame)
        frameDue_.reset();
    publish();
}

void Worker::playFrame() {
    Input input;
    {
        const std::scoped_lock lock(mutex_);
        input.buttons = held_ | std::exchange(pressed_, 0);
    }
    if (playerStart_ &&
        findWatched(session_->runtime()->frame(session_->arena()), {}, engine_.describe().playerType))
        input.puppet = std::exchange(playerStart_, std::nullopt);
    const auto frame = session_->frame() + 1;
    Observer observer{.onEvent = [&](const Event& event) { listener_.onEvent(frame, event, runtimeFiles_); },
                      .stop = cancellation()};
    session_->step(input, observer);
    runDiagnostics_.append(observer.diagnostics);
}

void Worker::publish() {
    if (!session_)
        return;
    const auto& runtime = *session_->runtime();
    Moment moment{
        run_,         session_->frame(), session_->state(), runtime.frame(session_->arena()), runDiagnostics_,
        runtimeFiles_};
    if (const auto* object = findWatched(moment.frame, watch_, engine_.describe().playerType)) {
        moment.watched = object->id;
        for (const auto& name : runtime.fieldNames())
            moment.watchedFields.push_back({name, runtime.field(session_->arena(), object->id, name)});
    }
    listener_.onMoment(std::make_shared<const Moment>(std::move(moment)));
}

} // namespace diorama
