// The most that a map may ask of the editor.
#pragma once

#include "core/base/diagnostics.h"

namespace diorama::srb2 {

constexpr std::size_t mostThings = 100'000;
/// Of vertices, linedefs, sidedefs and sectors, each.
constexpr std::size_t mostGeometry = 500'000;
/// Of the scenery, and of the collision.
constexpr std::size_t mostTriangles = 2'000'000;

/// Ends the reading of a level.
struct OverLimit {
    Span span;
    std::string message;
};

inline void requireAtMost(std::size_t count, std::size_t most, std::string_view what, Span at) {
    if (count > most)
        throw OverLimit{at, fmt::format("this map has more than {} {}", most, what)};
}

/// Counts work that can grow faster than the map, as where every 3D floor is in every sector.
class Effort {
public:
    Effort(FileId map, std::string_view task) : map_(map), task_(task) {}

    FileId map() const { return map_; }
    void spend(std::size_t steps) {
        if ((spent_ += steps) > mostSteps)
            throw OverLimit{{map_},
                            fmt::format("this map is too intricate: {} takes more than {} million steps",
                                        task_, mostSteps / 1'000'000)};
    }

private:
    static constexpr std::size_t mostSteps = 200'000'000;

    FileId map_;
    std::string_view task_;
    std::size_t spent_ = 0;
};

} // namespace diorama::srb2
