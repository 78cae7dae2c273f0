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
    enum class Test : std::uint8_t { Equal, NotEqual, Less, AtMost, Greater, AtLeast, Alive, Dead, Inside };
    enum class Subject : std::uint8_t { Object, Placement, Pool };

    When when = When::At;
    std::uint32_t frame = 0;
    /// Its id, or the index of its placement.
    ObjectId object = 0;
    Test test = Test::Equal;
    /// For a comparison.
    std::string field;
    std::string value;
    Span span;
    Subject subject = Subject::Object;
    /// For `Inside`.
    Bounds box;
};

/// As it was when a replay was recorded.
struct RecordedPlacement {
    std::uint32_t index = 0;
    std::string type;
    Vec3 position{};
    Span span;
};

struct Checksum {
    FileId file;
    std::uint32_t sum = 0;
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
    /// Even where no button is pressed.
    bool hasStandIn = false;
    /// By the frame that they come before.
    std::multimap<std::uint32_t, Poke> pokes;
    std::vector<RecordedPlacement> placements;
    std::vector<Checksum> checksums;
};

inline constexpr int replayVersion = 2;

Input inputAt(const Replay& replay, std::uint32_t frame);
/// Also its length.
void setInput(Replay& replay, std::span<const Input> recording);

/// Those in the folder, and in a folder "tests" there.
std::vector<FileId> replaysIn(std::string_view folder);

/// The paths that it gives are absolute.
std::optional<Replay> readReplay(FileId file, const FileReader& files, Engines engines,
                                 Diagnostics& diagnostics);

/// With paths relative to where `file` will be, and of the oldest version that can hold it.
std::string replayText(const Replay& replay, FileId file, std::span<const Button> buttons);

/// As its line reads: "at 120 object 3 x == 99".
std::string expectationText(const Expectation& expectation);
/// "object 3", "placement 3" or "pool".
std::string subjectText(const Expectation& expectation);
std::string placementText(const RecordedPlacement& placement);

} // namespace diorama
