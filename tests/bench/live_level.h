// A level that is open and playing as it is in the editor, without the window.
#pragma once

#include "app/engines.h"
#include "core/document/workspace.h"
#include "core/play/debugger.h"
#include "core/play/worker.h"

#include <cstdlib>

namespace diorama::bench {

class LiveLevel {
public:
    explicit LiveLevel(const std::string& path) {
        Diagnostics diagnostics;
        workspace_ = Workspace::open({.paths = {path}}, builtInEngines(), Reach::Related, diagnostics);
        if (!workspace_)
            fail(describe(diagnostics, Documents()));
        Worker::Listener listener{.onAnalysis = [this](auto analysis) { publish(analysis_, analysis); },
                                  .onMoment =
                                      [this](auto moment) {
                                          if (moment && moment->state != Stop::EndOfFrame)
                                              fail(describe(moment->diagnostics, *moment->files));
                                          publish(moment_, moment);
                                      },
                                  .onEvent = [](const LoggedEvent&) {},
                                  .onReplayEnd = [] {},
                                  .onBusy = [] {}};
        worker_.emplace(workspace_->engine(), std::move(listener), std::make_shared<Debugger>());
        rebuild();
    }

    Workspace& workspace() { return *workspace_; }
    Worker& worker() { return *worker_; }

    void rebuild() {
        files_ = workspace_->documents().snapshot();
        worker_->rebuild({workspace_->level(), files_});
    }

    std::shared_ptr<const Analysis> awaitAnalysis() {
        std::unique_lock lock(mutex_);
        news_.wait(lock, [&] { return analysis_ && analysis_->files == files_; });
        return analysis_;
    }

    /// One of the files as they are now, from `frame` on. Gives its number.
    std::uint32_t awaitFrame(std::uint32_t frame) {
        std::unique_lock lock(mutex_);
        news_.wait(lock, [&] { return moment_ && moment_->files == files_ && moment_->number >= frame; });
        return moment_->number;
    }

    [[noreturn]] static void fail(std::string_view reason) {
        fmt::print(stderr, "{}\n", reason);
        std::_Exit(1);
    }

private:
    template <class News>
    void publish(News& slot, News news) {
        if constexpr (requires { news->scriptsFailed; })
            if (news->scriptsFailed)
                fail(describe(news->diagnostics, *news->files));
        const std::scoped_lock lock(mutex_);
        slot = std::move(news);
        news_.notify_one();
    }

    std::unique_ptr<Workspace> workspace_;
    SharedFiles files_;
    std::mutex mutex_;
    std::condition_variable news_;
    std::shared_ptr<const Analysis> analysis_;
    std::shared_ptr<const Moment> moment_;
    std::optional<Worker> worker_;
};

} // namespace diorama::bench
