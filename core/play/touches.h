#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>

namespace diorama {

/// Tells a touch that begins from one that goes on, for an engine that keeps no list of its contacts.
/// Plain data with no padding, which starts as zeros, so that it can live in an arena.
class Touches {
public:
    /// False if the two touched in this frame or the last, or if too many others do. `kind` keeps apart
    /// several ways to touch.
    bool begins(std::uint32_t one, std::uint32_t other, std::uint32_t kind = 0) {
        const Key key{std::min(one, other), std::max(one, other), kind};
        for (auto& touch : std::span(touches_).first(count_))
            if (touch.key == key) {
                touch.age = 0;
                return false;
            }
        if (count_ == touches_.size())
            return false;
        touches_[count_++] = {key, 0};
        return true;
    }

    void beginFrame() {
        std::uint32_t kept = 0;
        for (const auto touch : std::span(touches_).first(count_))
            if (touch.age == 0)
                touches_[kept++] = {touch.key, 1};
        count_ = kept;
    }

private:
    using Key = std::array<std::uint32_t, 3>;
    struct Touch {
        Key key;
        std::uint32_t age;
    };

    std::uint32_t count_ = 0;
    std::array<Touch, 128> touches_{};
};

} // namespace diorama
