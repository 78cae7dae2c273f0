#include "editor/model/preview.h"

#include "core/play/debugger.h"
#include "core/play/worker.h"

#include <mutex>
#include <utility>

namespace diorama::editor {
namespace {

constexpr std::size_t mostWaitingEvents = 1000;
constexpr int editPauseMs = 3000;

} // namespace

/// A newer moment replaces one that was not read yet, so a slow window never falls behind.
struct Preview::Mail {
    std::shared_ptr<const Analysis> analysis;
    std::optional<std::shared_ptr<const Moment>> moment;
    std::vector<LoggedEvent> events;
    bool replayEnded = false;
    bool debuggerChanged = false;
    bool isAnnounced = false;
};

struct Preview::Mailbox {
    std::mutex mutex;
    Mail mail;
};

Preview::Preview(const Engine& engine)
    : mailbox_(std::make_unique<Mailbox>()), debugger_(std::make_shared<Debugger>()) {
    debugger_->setListener([this] { send([](Mail& mail) { mail.debuggerChanged = true; }); });
    Worker::Listener listener{
        .onAnalysis =
            [this](auto analysis) { send([&](Mail& mail) { mail.analysis = std::move(analysis); }); },
        .onMoment = [this](auto moment) { send([&](Mail& mail) { mail.moment = std::move(moment); }); },
        .onEvent =
            [this](const LoggedEvent& event) {
                send([&](Mail& mail) {
                    if (mail.events.size() < mostWaitingEvents)
                        mail.events.push_back(event);
                });
            },
        .onReplayEnd = [this] { send([](Mail& mail) { mail.replayEnded = true; }); },
        .onBusy = [this] { send([](Mail&) {}); }};
    worker_ = std::make_unique<Worker>(engine, std::move(listener), debugger_);
}

Preview::~Preview() = default;

void Preview::send(const std::function<void(Mail&)>& write) {
    const std::scoped_lock lock(mailbox_->mutex);
    write(mailbox_->mail);
    if (!std::exchange(mailbox_->mail.isAnnounced, true))
        QMetaObject::invokeMethod(this, &Preview::receive, Qt::QueuedConnection);
}

void Preview::receive() {
    // Asked first, so that the results of work that is over are in this mail.
    const bool wasBusy = worker_->isBusy();
    std::unique_lock lock(mailbox_->mutex);
    const auto mail = std::exchange(mailbox_->mail, {});
    lock.unlock();
    if (mail.analysis) {
        analysis_ = mail.analysis;
        Q_EMIT analysisChanged();
    }
    if (mode_ != PlayMode::Stopped && !mail.events.empty())
        Q_EMIT eventsHappened(mail.events);
    if (mode_ != PlayMode::Stopped && mail.moment)
        show(*mail.moment);
    if (mail.replayEnded && replays_ && wantedMode_ == PlayMode::Playing)
        setPaused(true);
    if (mail.debuggerChanged) {
        setWantedMode(wantedMode_);
        Q_EMIT debuggerChanged();
    }
    setBusy((wasBusy || worker_->isBusy()) && !debugger_->isParked());
}

void Preview::show(const std::shared_ptr<const Moment>& moment) {
    if (!moment) {
        stop();
        Q_EMIT couldNotStart();
        return;
    }
    if (moment->run != run_)
        return;
    const bool ends =
        moment->state != Stop::EndOfFrame &&
        (mode_ == PlayMode::Playing || !moment_ || moment_->run != run_ || moment_->state != moment->state);
    moment_ = moment;
    Q_EMIT momentChanged();
    if (ends) {
        setPaused(true);
        Q_EMIT ended();
    }
}

void Preview::setBusy(bool isBusy) {
    if (std::exchange(isBusy_, isBusy) != isBusy)
        Q_EMIT busyChanged();
}

void Preview::noteWork() {
    setBusy(true);
    send([](Mail&) {});
}

void Preview::cancelWork() {
    worker_->cancel();
}

void Preview::beginEdit(const std::string& mergeKey) {
    if (mergeKey.empty() || mergeKey != editKey_ || editClock_.hasExpired(editPauseMs))
        ++edit_;
    editKey_ = mergeKey;
    editClock_.start();
}

void Preview::rebuild(std::shared_ptr<const Level> level, SharedFiles files, LoadOptions options) {
    // The parked frame is let go, but the run must stay as paused as it looks.
    if (mode_ == PlayMode::Paused)
        setPaused(true);
    newestFiles_ = files;
    worker_->rebuild({std::move(level), std::move(files), std::move(options), edit_});
    noteWork();
}

void Preview::begin(RunPlan plan) {
    plan.run = ++run_;
    playerStart_ = plan.playerStart;
    const bool changesKind = std::exchange(simulates_, plan.simulates) != plan.simulates;
    worker_->start(std::move(plan));
    noteWork();
    if (changesKind && mode_ != PlayMode::Stopped)
        Q_EMIT modeChanged();
    Q_EMIT started();
}

void Preview::play(std::optional<Vec3> playerStart) {
    begin({.playerStart = playerStart});
    run(false);
}

void Preview::simulate() {
    begin({.simulates = true});
    run(false);
}

void Preview::playRecording(std::vector<Input> recording, std::uint32_t frame) {
    begin({.recording = std::move(recording), .frame = frame});
    setPaused(true);
}

void Preview::restart() {
    begin({.playerStart = playerStart_, .simulates = simulates_});
    run(false);
}

void Preview::run(bool replays) {
    worker_->setPace(replays ? Pace::Replaying : Pace::Playing);
    if (std::exchange(replays_, replays) != replays && mode_ == PlayMode::Playing)
        Q_EMIT modeChanged();
    setWantedMode(PlayMode::Playing);
}

void Preview::setPaused(bool paused) {
    if (paused) {
        worker_->setPace(Pace::Paused);
        return setWantedMode(PlayMode::Paused);
    }
    // A replay that a breakpoint held up goes on as a replay.
    const bool replays = replays_ && wantedMode_ == PlayMode::Playing && debugger_->isParked();
    // First, or it could release a frame that has only just met a breakpoint.
    debugger_->resume();
    run(replays);
}

void Preview::replay() {
    if (!moment_)
        return;
    if (moment_->number == moment_->length || moment_->state != Stop::EndOfFrame)
        seek(1);
    debugger_->resume();
    run(true);
}

void Preview::step(int frames) {
    if (mode_ == PlayMode::Stopped) {
        begin({});
        setPaused(true);
        if (--frames == 0)
            return;
    } else if (frames > 0 && debugger_->isParked()) {
        // The rest of the parked frame is the first.
        --frames;
    }
    setPaused(true);
    worker_->step(frames);
    if (frames < 0 || frames > 1)
        noteWork();
}

void Preview::seek(std::uint32_t frame) {
    if (mode_ == PlayMode::Stopped)
        return;
    setPaused(true);
    worker_->seek(frame);
    noteWork();
}

void Preview::stop() {
    if (mode_ == PlayMode::Stopped)
        return;
    worker_->stop();
    moment_.reset();
    setWantedMode(PlayMode::Stopped);
    Q_EMIT momentChanged();
}

void Preview::setWantedMode(PlayMode mode) {
    wantedMode_ = mode;
    if (mode == PlayMode::Playing && debugger_->isParked())
        mode = PlayMode::Paused;
    if (std::exchange(mode_, mode) != mode)
        Q_EMIT modeChanged();
}

void Preview::setSpeed(double speed) {
    worker_->setSpeed(speed_ = speed);
    Q_EMIT modeChanged();
}

std::vector<Input> Preview::recording() const {
    std::vector<Input> inputs;
    for (std::size_t index = 0; moment_ && index < moment_->length; ++index)
        inputs.push_back(moment_->hindsight->recording[index]);
    return inputs;
}

void Preview::setButtons(std::uint32_t buttons) {
    worker_->setButtons((keyButtons_ = buttons) | gamepadButtons_);
}

void Preview::setGamepadButtons(std::uint32_t buttons) {
    worker_->setButtons(keyButtons_ | (gamepadButtons_ = buttons));
}

void Preview::poke(Poke poke) {
    worker_->poke(std::move(poke));
}

void Preview::movePuppet(const Vec3& position) {
    worker_->movePuppet(position);
}

void Preview::watch(const Watch& watch) {
    worker_->watch(watch);
}

void Preview::plot(std::vector<std::string> fields) {
    worker_->plot(std::move(fields));
}

} // namespace diorama::editor
