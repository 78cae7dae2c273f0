// The `.replay` format, which docs/file-formats.md describes.
#pragma once

#include "core/document/open_project.h"
#include "core/play/input_track.h"

namespace diorama {

struct Expectation {
    enum class When : std::uint8_t {
        At,     ///< after that frame
        By,     ///< after some frame up to that one
        Always, ///< after every frame
    };
    enum class Test : std::uint8_t { Equal, NotEqual, Less, AtMost, Greater, AtLeast, Alive, Dead };

    When when = When::At;
    std::uint32_t frame = 0;
    ObjectId object = 0;
    Test test = Test::Equal;
    /// Unused by `Alive` and `Dead`.
    std::string field;
    std::string value;
    Span span;
};

struct Replay {
    /// Always names its engine.
    OpenRequest level;
    std::uint32_t seed = 0;
    std::optional<int> act;
    std::optional<int> area;
    std::uint32_t frames = 0;
    InputTrack input;
    std::vector<Expectation> expectations;
};

/// The paths that it gives are absolute.
std::optional<Replay> readReplay(FileId file, const FileReader& files, Engines engines,
                                 Diagnostics& diagnostics);

/// With paths relative to where `file` will be.
std::string replayText(const Replay& replay, FileId file, std::span<const Button> buttons);

/// As its line reads: "at 120 object 3 x == 99".
std::string expectationText(const Expectation& expectation);

} // namespace diorama
