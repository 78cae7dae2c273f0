#pragma once

#include "core/play/timeline.h"

#include <deque>

namespace diorama {

/// Some fields of one object over the last frames. What it did not see, it plays again.
class Plotter {
public:
    static constexpr std::uint32_t mostFrames = 240;

    void setFields(std::vector<std::string> fields);
    /// After each frame that is played, so that it need not be played again.
    void follow(const Timeline& timeline);
    /// A value that is no number, or of a frame without the object, is NaN.
    std::vector<Plot> plots(const Timeline& timeline, ObjectId object);

private:
    void sample(const Session& session);

    std::vector<std::string> fields_;
    /// Empty while the rows are of no use.
    std::optional<ObjectId> object_;
    std::uint32_t revision_ = 0;
    std::uint32_t lastFrame_ = 0;
    std::deque<std::vector<float>> rows_;
};

} // namespace diorama
