// For the programs of `./dev bench`, which time parts of their own run. Starting and generating don't count.
#pragma once

#include <fmt/core.h>

#include <ctime>
#include <string_view>

namespace diorama::bench {

/// Of all threads, so that work counts wherever it is sent.
inline double cpuSeconds() {
    timespec now{};
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return static_cast<double>(now.tv_sec) + static_cast<double>(now.tv_nsec) / 1e9;
}

double cpuSecondsOf(auto&& work) {
    const auto start = cpuSeconds();
    work();
    return cpuSeconds() - start;
}

/// Of several reports under one name, the least counts.
inline void report(std::string_view name, double seconds) {
    fmt::print("{}\t{}\n", name, seconds);
}

} // namespace diorama::bench
