#include "editor/model/preview.h"

namespace diorama::editor {

Preview::Preview(const Engine& engine) : worker_(engine, listener()) {}

Worker::Listener Preview::listener() {
    return {[this](auto analysis) { send([&](Mail& mail) { mail.analysis = std::move(analysis); }); },
            [this](auto moment) { send([&](Mail& mail) { mail.moment = std::move(moment); }); },
            [this](std::uint32_t frame, const Event& event, const SharedFiles& files) {
                constexpr std::size_t mostWaiting = 1000;
                send([&](Mail& mail) {
                    if (mail.events.size() < mostWaiting)
                        mail.events.push_back({frame, event, files});
                });
            }};
}

void Preview::send(const std::function<void(Mail&)>& write) {
    const std::scoped_lock lock(mailMutex_);
    write(mail_);
    if (!std::exchange(mail_.isAnnounced, true))
        QMetaObject::invokeMethod(this, &Preview::receive, Qt::QueuedConnection);
}

void Preview::receive() {
    std::unique_lock lock(mailMutex_);
    const auto mail = std::exchange(mail_, {});
    lock.unlock();
    if (mail.analysis) {
        analysis_ = mail.analysis;
        Q_EMIT analysisChanged();
    }
    if (mode_ != PlayMode::Stopped && !mail.events.empty())
        Q_EMIT eventsHappened(mail.events);
    if (mode_ != PlayMode::Stopped && mail.moment)
        show(*mail.moment);
}

void Preview::show(const std::shared_ptr<const Moment>& moment) {
    if (!moment) {
        stop();
        Q_EMIT couldNotStart();
        return;
    }
    if (moment->run != run_)
        return;
    const bool ends = moment->state != Stop::EndOfFrame &&
                      (mode_ == PlayMode::Playing || !moment_ || moment_->state != moment->state);
    moment_ = moment;
    Q_EMIT momentChanged();
    if (ends) {
        setPaused(true);
        Q_EMIT ended();
    }
}

void Preview::rebuild(std::shared_ptr<const Level> level, SharedFiles files, LoadOptions options) {
    newestFiles_ = files;
    worker_.rebuild(std::move(level), std::move(files), std::move(options));
}

void Preview::begin(std::optional<Vec3> playerStart) {
    worker_.start(++run_, playerStart);
    Q_EMIT started();
}

void Preview::play(std::optional<Vec3> playerStart) {
    begin(playerStart);
    setPaused(false);
}

void Preview::setPaused(bool paused) {
    worker_.setRunning(!paused);
    setMode(paused ? PlayMode::Paused : PlayMode::Playing);
}

void Preview::step(int frames) {
    if (mode_ == PlayMode::Stopped) {
        begin(std::nullopt);
        --frames;
    }
    setPaused(true);
    worker_.step(frames);
}

void Preview::stop() {
    if (mode_ == PlayMode::Stopped)
        return;
    worker_.stop();
    moment_.reset();
    setMode(PlayMode::Stopped);
    Q_EMIT momentChanged();
}

void Preview::setMode(PlayMode mode) {
    if (std::exchange(mode_, mode) != mode)
        Q_EMIT modeChanged();
}

} // namespace diorama::editor
