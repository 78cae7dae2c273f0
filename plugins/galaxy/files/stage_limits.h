// What a stage may hold. A zone counts again each time that it is placed.
#pragma once

#include "plugins/galaxy/files/stage.h"

namespace diorama::galaxy {

/// Of all its tables. A row has at least the usual columns of its kind.
constexpr std::size_t mostValues = 4'000'000;
/// Of one zone.
constexpr std::size_t mostRails = 4096;
/// An id has one byte to tell a zone's placings apart.
constexpr std::size_t mostPlacedZones = 256;
/// In the outlines of its gravity fields and areas.
constexpr std::size_t mostOutlinePoints = 4'000'000;

/// Thrown while a stage is read; never leaves `readLevel`.
struct BeyondLimit {
    Span span;
    std::string message;
};

void requireAtMost(std::size_t most, std::size_t count, std::string_view what, Span span);

/// Counts what a level would be made of, before it is made.
class StageSize {
public:
    void add(const jmap::Table& table, std::size_t fieldsEach);
    void add(const Zone& zone, int game);

private:
    std::size_t rows_ = 0;
    std::size_t values_ = 0;
    std::size_t textBytes_ = 0;
};

} // namespace diorama::galaxy
