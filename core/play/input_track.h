#pragma once

#include "core/engine.h"

#include <tl/expected.hpp>

namespace diorama {

/// Two days of play. A run records each frame's input, so there has to be a limit.
inline constexpr std::uint32_t mostFrames = 10'000'000;

/// Input by frame, counting from 1. Each row holds until the next.
struct InputTrack {
    std::map<std::uint32_t, std::uint32_t> pad;
    std::map<std::uint32_t, std::optional<Vec3>> puppet;

    Input at(std::uint32_t frame) const;
    bool operator==(const InputTrack&) const = default;
};

/// With a row only where something changes.
InputTrack trackOf(std::span<const Input> recording);

/// Whether it presses a button that only a stand-in player can act on.
bool needsStandIn(const InputTrack& track, std::span<const Button> buttons);

/// Names in any letter case, joined by `+`. The error lists the names that there are.
tl::expected<std::uint32_t, std::string> parseButtons(std::string_view text, std::span<const Button> buttons);
std::string formatButtons(std::uint32_t held, std::span<const Button> buttons);

/// CSV of `frame,buttons`.
bool readPadFile(FileId file, const FileReader& files, std::span<const Button> buttons, InputTrack& track,
                 Diagnostics& diagnostics);
/// CSV of `frame,x,y` and, if it likes, `z`.
bool readPlayerFile(FileId file, const FileReader& files, InputTrack& track, Diagnostics& diagnostics);

} // namespace diorama
