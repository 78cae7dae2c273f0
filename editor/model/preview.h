#pragma once

#include "core/play/worker.h"

#include <QObject>

namespace diorama::editor {

enum class PlayMode : std::uint8_t { Stopped, Playing, Paused };

struct LoggedEvent {
    std::uint32_t frame = 0;
    Event event;
    SharedFiles files;
};

/// The worker, as the window's thread sees it.
class Preview : public QObject {
    Q_OBJECT

public:
    explicit Preview(const Engine& engine);

    void rebuild(std::shared_ptr<const Level> level, SharedFiles files, LoadOptions options);
    const Analysis& analysis() const { return *analysis_; }
    /// Whether `analysis()` is of the files as they are now.
    bool isUpToDate() const { return analysis_->files == newestFiles_; }

    PlayMode mode() const { return mode_; }
    /// Null while stopped, and until a run's first frame.
    const std::shared_ptr<const Moment>& moment() const { return moment_; }
    /// Starts again, even in play.
    void play(std::optional<Vec3> playerStart = std::nullopt);
    void setPaused(bool paused);
    /// Pauses. While stopped, it starts a run, whose first frame counts.
    void step(int frames);
    void stop();
    void setButtons(std::uint32_t buttons) { worker_.setButtons(buttons); }
    void watch(const Watch& watch) { worker_.watch(watch); }

Q_SIGNALS:
    void analysisChanged();
    void modeChanged();
    void momentChanged();
    void eventsHappened(const std::vector<LoggedEvent>& events);
    void started();
    void couldNotStart();
    /// The run has just met a fault, or its end.
    void ended();

private:
    struct Mail {
        std::shared_ptr<const Analysis> analysis;
        std::optional<std::shared_ptr<const Moment>> moment;
        std::vector<LoggedEvent> events;
        bool isAnnounced = false;
    };

    Worker::Listener listener();
    void send(const std::function<void(Mail&)>& write);
    void receive();
    void show(const std::shared_ptr<const Moment>& moment);
    void begin(std::optional<Vec3> playerStart);
    void setMode(PlayMode mode);

    std::shared_ptr<const Analysis> analysis_ = std::make_shared<Analysis>();
    std::shared_ptr<const Moment> moment_;
    SharedFiles newestFiles_;
    PlayMode mode_ = PlayMode::Stopped;
    std::uint32_t run_ = 0;
    /// A newer moment replaces one that was not read yet, so a slow window never falls behind.
    Mail mail_;
    std::mutex mailMutex_;
    Worker worker_;
};

} // namespace diorama::editor
