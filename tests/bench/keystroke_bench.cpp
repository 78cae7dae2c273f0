// bench_keystroke LEVEL FILE OFFSET: while the level plays, types a digit there and deletes it, by turns.
#include "bench/live_level.h"
#include "bench/stopwatch.h"
#include "core/base/system/memory.h"

#include <algorithm>

using namespace diorama;

int main(int count, char** arguments) {
    keepFreedMemory();
    if (count != 4)
        bench::LiveLevel::fail("usage: bench_keystroke LEVEL FILE OFFSET");
    const FileId file(arguments[2]);
    const auto offset = static_cast<std::uint32_t>(std::stoul(arguments[3]));
    bench::LiveLevel level(arguments[1]);
    level.awaitAnalysis();
    level.worker().start({});
    level.worker().setPace(Pace::Playing);
    auto frame = level.awaitFrame(10);

    std::vector<double> times;
    for (std::size_t stroke = 0; stroke < 15; ++stroke)
        times.push_back(bench::cpuSecondsOf([&] {
            Diagnostics diagnostics;
            const bool types = stroke % 2 == 0;
            const Patches patches{{{file, offset, types ? 0U : 1U}, types ? std::to_string(stroke / 2) : ""}};
            if (!level.workspace().apply("Type", patches, diagnostics))
                bench::LiveLevel::fail(describe(diagnostics, level.workspace().documents()));
            level.rebuild();
            frame = level.awaitFrame(frame + 1);
        }));
    std::ranges::sort(times);
    bench::report("keystroke", times[times.size() / 2]);
}
