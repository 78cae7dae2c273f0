// bench_checkout FOLDER LIST: opens a Super Mario 64 checkout's level, and writes which sources that
// compiled.
#include "bench/live_level.h"
#include "bench/stopwatch.h"
#include "core/base/system/memory.h"
#include "core/c/debug/debug_info.h"
#include "plugins/sm64/runtime/game.h"

#include <fstream>

using namespace diorama;

int main(int count, char** arguments) {
    keepFreedMemory();
    if (count != 3)
        bench::LiveLevel::fail("usage: bench_checkout FOLDER LIST");
    bench::LiveLevel level(arguments[1]);
    const auto analysis = level.awaitAnalysis();
    level.worker().start({});
    level.awaitFrame(1);
    bench::report("open", bench::cpuSeconds());

    std::ofstream list(arguments[2]);
    const auto& game = dynamic_cast<const sm64::Game&>(*analysis->runtime);
    for (const auto& unit : game.build().program().debugInfo->sources->units)
        if (!unit.source.isBuiltIn())
            list << unit.source.path() << '\n';
}
