#pragma once

#include "core/play/hindsight.h"

namespace diorama {

/// Where every object of a run has been. An object at rest costs nothing, and past a limit the oldest
/// frames are forgotten.
class Tracks {
public:
    struct Window {
        std::uint32_t first = 1;
        std::uint32_t last = 1;
    };

    /// Frames come in order.
    void add(std::uint32_t frame, const LiveObject& object);
    void end(std::uint32_t frame, ObjectId object);
    void dropAfter(std::uint32_t frame);
    /// Null if there has been no such object.
    const Identity* identityOf(ObjectId object) const;

    /// Of the watched object, and of those that went another way in `former`, which may be null.
    std::vector<Trail> trails(Window window, const Watch& watch, const Tracks* former) const;

private:
    /// It holds until the next.
    struct Sample {
        std::uint32_t frame = 0;
        glm::vec3 position{};
        bool exists = true;
    };
    struct Track {
        Identity identity;
        /// From its position to the middle of its body.
        Vec3 middle{};
        std::vector<Sample> samples;
    };

    void append(Track& track, const Sample& sample);
    void forgetBefore(std::uint32_t frame);
    Route routeOf(const Track* track, Window window) const;
    static bool existsIn(const Track* track, Window window);

    std::map<ObjectId, Track> tracks_;
    std::size_t bytes_ = 0;
    std::uint32_t firstFrame_ = 1;
    std::uint32_t lastFrame_ = 0;
};

} // namespace diorama
