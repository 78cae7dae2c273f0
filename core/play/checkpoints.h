#pragma once

#include "core/play/stored_world.h"

namespace diorama {

/// Snapshots of one run, within a count and a size. They lie closest together where the user is.
class Checkpoints {
public:
    struct Checkpoint {
        std::uint32_t frame = 0;
        StoredWorld world;
        /// Of what it does not share with the one before.
        std::size_t bytes = 0;
    };

    explicit Checkpoints(std::size_t mostSnapshots) : mostSnapshots_(mostSnapshots) {}

    /// Does nothing if that frame has one.
    void add(std::uint32_t frame, const Arena& arena);
    void dropAfter(std::uint32_t frame);
    void clear();
    /// The last that is no later. May be null; lasts until the next change.
    const Checkpoint* nearest(std::uint32_t frame) const;
    std::size_t size() const { return all_.size(); }
    std::size_t bytes() const;

private:
    std::size_t countUpTo(std::uint32_t frame) const;
    void measure(std::size_t index);
    void dropLeastUseful(std::uint32_t present);

    std::size_t mostSnapshots_;
    std::vector<Checkpoint> all_;
};

} // namespace diorama
