#include "core/play/checkpoints.h"

#include <algorithm>
#include <cmath>

namespace diorama {
namespace {

/// While the past is being changed, the old run and the new one each have this much.
constexpr std::size_t mostBytes = std::size_t{64} << 20;

} // namespace

void Checkpoints::add(std::uint32_t frame, const Arena& arena) {
    const auto* earlier = nearest(frame);
    if (mostSnapshots_ == 0 || (earlier && earlier->frame == frame))
        return;
    const auto index = countUpTo(frame);
    Checkpoint added{frame, StoredWorld(arena, earlier ? &earlier->world : nullptr)};
    all_.insert(all_.begin() + static_cast<std::ptrdiff_t>(index), std::move(added));
    measure(index);
    measure(index + 1);
    while (all_.size() > mostSnapshots_ || (all_.size() > 2 && bytes() > mostBytes))
        dropLeastUseful(frame);
}

void Checkpoints::dropAfter(std::uint32_t frame) {
    all_.erase(all_.begin() + static_cast<std::ptrdiff_t>(countUpTo(frame)), all_.end());
}

void Checkpoints::clear() {
    all_.clear();
}

const Checkpoints::Checkpoint* Checkpoints::nearest(std::uint32_t frame) const {
    const auto count = countUpTo(frame);
    return count == 0 ? nullptr : &all_[count - 1];
}

std::size_t Checkpoints::bytes() const {
    std::size_t sum = 0;
    for (const auto& checkpoint : all_)
        sum += checkpoint.bytes;
    return sum;
}

std::size_t Checkpoints::countUpTo(std::uint32_t frame) const {
    return static_cast<std::size_t>(std::ranges::upper_bound(all_, frame, {}, &Checkpoint::frame) -
                                    all_.begin());
}

void Checkpoints::measure(std::size_t index) {
    if (index < all_.size())
        all_[index].bytes = all_[index].world.bytesBeyond(index == 0 ? nullptr : &all_[index - 1].world);
}

// The first stays, because it may be an adoption, which no replay can reproduce.
void Checkpoints::dropLeastUseful(std::uint32_t present) {
    const auto loss = [&](std::size_t index) {
        const double gap = all_[index + 1].frame - all_[index - 1].frame;
        return gap / std::sqrt(gap + std::abs(static_cast<double>(present) - all_[index].frame));
    };
    std::size_t least = 1;
    for (std::size_t index = 2; index + 1 < all_.size(); ++index)
        if (loss(index) < loss(least))
            least = index;
    all_.erase(all_.begin() + static_cast<std::ptrdiff_t>(least));
    measure(least);
}

} // namespace diorama
