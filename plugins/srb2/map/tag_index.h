#pragma once

#include "plugins/srb2/map/relief.h"

#include <unordered_map>

namespace diorama::srb2 {

/// `sectorsTagged`, for asking many times.
class TagIndex {
public:
    explicit TagIndex(const Geometry& geometry) {
        for (std::int32_t index = 0; index < std::ssize(geometry.sectors); ++index)
            for (const auto tag : geometry.sectors[index].tags)
                if (auto& own = sectors_[static_cast<std::int16_t>(tag)]; own.empty() || own.back() != index)
                    own.push_back(index);
        // These two mean more than the sectors that carry them.
        for (const std::int16_t tag : {0, -1})
            sectors_[tag] = sectorsTagged(geometry, tag);
    }

    const std::vector<std::int32_t>& sectors(std::int32_t tag) {
        return sectors_[static_cast<std::int16_t>(tag)];
    }

private:
    std::unordered_map<std::int16_t, std::vector<std::int32_t>> sectors_;
};

} // namespace diorama::srb2
