#pragma once

#include <algorithm>
#include <memory>
#include <ranges>
#include <utility>
#include <vector>

namespace diorama {

/// A long list that is cheap to copy, so that another thread can be handed it at every frame: copies share
/// all but the last few entries.
template <class Entry>
class SharedLog {
public:
    std::size_t size() const { return full_.size() * chunkSize + tail_.size(); }
    const Entry& operator[](std::size_t index) const {
        return (index / chunkSize < full_.size() ? *full_[index / chunkSize] : tail_)[index % chunkSize];
    }
    /// Of entries that are in the order of their `frame`: how many are no later than this one.
    std::size_t countUpTo(std::size_t frame) const {
        const auto indices = std::views::iota(std::size_t{0}, size());
        const auto isEarly = [&](std::size_t index) { return (*this)[index].frame <= frame; };
        return static_cast<std::size_t>(std::ranges::partition_point(indices, isEarly) - indices.begin());
    }

    void add(Entry entry) {
        tail_.push_back(std::move(entry));
        if (tail_.size() == chunkSize)
            full_.push_back(std::make_shared<const std::vector<Entry>>(std::exchange(tail_, {})));
    }
    void keepFirst(std::size_t count) {
        if (count / chunkSize < full_.size()) {
            tail_ = *full_[count / chunkSize];
            full_.resize(count / chunkSize);
        }
        tail_.resize(std::min(tail_.size(), count - full_.size() * chunkSize));
    }
    /// It may keep a few more.
    void keepLast(std::size_t count) {
        if (size() > count)
            full_.erase(full_.begin(),
                        full_.begin() + static_cast<std::ptrdiff_t>((size() - count) / chunkSize));
    }

private:
    static constexpr std::size_t chunkSize = 128;

    std::vector<std::shared_ptr<const std::vector<Entry>>> full_;
    std::vector<Entry> tail_;
};

} // namespace diorama
