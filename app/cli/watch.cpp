// It polls by name, which works on every system and file system, and sees a save by renaming like any other.
#include "app/cli/watch.h"

#include "core/base/folders.h"

#include <csignal>
#include <thread>

namespace diorama::cli {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::chrono::milliseconds shortestPause(100);
/// With many files the pause grows, so that polling takes about this share of a core.
constexpr int pausesPerPoll = 100;

volatile std::sig_atomic_t isStopping = 0;

/// A second signal ends the program at once.
void onSignal(int number) {
    isStopping = 1;
    std::signal(number, SIG_DFL);
}

struct Sight {
    std::map<FileId, FileState> files;
    std::vector<FileId> entries;

    bool operator==(const Sight&) const = default;
};

/// Without hidden files and backups, which text editors keep making.
std::vector<FileId> entriesIn(const std::set<FileId>& folders) {
    std::vector<FileId> entries;
    for (const auto folder : folders)
        for (const auto entry : entriesOf(folder.path()))
            if (!entry.name().starts_with('.') && !entry.name().ends_with('~'))
                entries.push_back(entry);
    return entries;
}

Sight sightOf(const Dependencies& dependencies) {
    Sight sight{dependencies.files, entriesIn(dependencies.folders)};
    for (auto& [file, state] : sight.files)
        state = stateOf(file);
    return sight;
}

void pauseFor(Clock::duration length) {
    const auto end = Clock::now() + length;
    do
        std::this_thread::sleep_for(shortestPause);
    while (!isStopping && Clock::now() < end);
}

/// It also waits for two polls to agree, so that a file is not read while it is being saved.
void waitForChange(const Dependencies& dependencies) {
    const Sight exported{dependencies.files, entriesIn(dependencies.folders)};
    auto last = exported;
    while (!isStopping) {
        const auto start = Clock::now();
        auto now = sightOf(dependencies);
        const bool hasChanged = now != exported;
        if (hasChanged && now == last)
            return;
        last = std::move(now);
        pauseFor(hasChanged ? Clock::duration() : (Clock::now() - start) * pausesPerPoll);
    }
}

} // namespace

void watch(const std::function<Dependencies()>& work) {
    isStopping = 0;
    const auto formerInterrupt = std::signal(SIGINT, onSignal);
    const auto formerTerminate = std::signal(SIGTERM, onSignal);
    while (!isStopping)
        waitForChange(work());
    std::signal(SIGINT, formerInterrupt);
    std::signal(SIGTERM, formerTerminate);
}

} // namespace diorama::cli
