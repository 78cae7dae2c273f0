// bench_jump LEVEL: records ten minutes of random buttons as the editor does, and jumps about in them.
#include "bench/playable.h"
#include "bench/stopwatch.h"
#include "core/play/timeline.h"

#include <algorithm>
#include <limits>
#include <random>

using namespace diorama;
using namespace diorama::bench;

namespace {

constexpr std::size_t jumpCount = 300;
constexpr int rounds = 3;

std::size_t hashOf(const Arena& arena) {
    return std::hash<std::string_view>()({reinterpret_cast<const char*>(arena.data()), arena.used()});
}

void record(Timeline& timeline, const Playable& level, std::mt19937& random) {
    std::uint32_t held = 0;
    while (timeline.frame() < level.framesIn(600)) {
        // Each button is down a quarter of the time.
        if (random() % 12 == 0) {
            held = random() & ((1U << level.description.buttons.size()) - 1);
            held &= random();
        }
        Observer observer;
        timeline.play({held}, observer);
        if (timeline.session().state() != Stop::EndOfFrame)
            fail(fmt::format("the run ended in frame {}", timeline.frame()), observer.diagnostics);
    }
}

struct Jump {
    std::uint32_t frame = 0;
    std::size_t world = 0;
    double seconds = std::numeric_limits<double>::infinity();
};

/// With no snapshots, marks or trails, which is the quickest way through. Notes each jump's world on the way.
double playFromTheStart(const Playable& level, std::span<const Input> recording, std::vector<Jump>& jumps) {
    std::ranges::sort(jumps, [](const Jump& a, const Jump& b) { return a.frame < b.frame; });
    Session session(level.runtime, {recording.begin(), recording.end()}, 0);
    Observer quiet;
    double seconds = 0;
    for (auto& jump : jumps) {
        seconds += cpuSecondsOf([&] {
            while (session.frame() < jump.frame)
                if (session.stepRecorded(quiet) != Stop::EndOfFrame)
                    fail("the recording does not play again", quiet.diagnostics);
        });
        jump.world = hashOf(session.arena());
    }
    return seconds;
}

} // namespace

int main(int count, char** arguments) {
    if (count != 2)
        fail("usage: bench_jump LEVEL");
    const auto level = loadLevel(arguments[1], {.trackOrigins = true, .standInPlayer = true});
    std::mt19937 random(5);
    Timeline timeline({level.runtime}, {}, level.framesIn(3));
    record(timeline, level, random);

    std::vector<Jump> jumps{{0}, {1}, {timeline.length() - 1}, {timeline.length()}};
    while (jumps.size() < jumpCount)
        jumps.push_back({static_cast<std::uint32_t>(random() % timeline.length())});
    report("playing", playFromTheStart(level, timeline.session().recording(), jumps));

    std::ranges::shuffle(jumps, random);
    for (int round = 0; round < rounds; ++round)
        for (auto& jump : jumps) {
            jump.seconds = std::min(jump.seconds, cpuSecondsOf([&] { timeline.seek(jump.frame, {}); }));
            if (timeline.frame() != jump.frame ||
                (round == 0 && hashOf(timeline.session().arena()) != jump.world))
                fail(fmt::format("a jump to frame {} gave another world than playing does", jump.frame));
        }
    report("slowest jump", std::ranges::max(jumps, {}, &Jump::seconds).seconds);
}
