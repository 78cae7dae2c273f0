#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <new>
#include <span>
#include <type_traits>
#include <vector>

namespace diorama {

/// One world: everything that changes in play, in a reservation that never moves.
/// It holds plain structs that refer to each other by offset, so a copy of its bytes is a snapshot.
class Arena {
public:
    using Offset = std::uint32_t;

    /// Pages that did not change since the earlier snapshot are shared with it; zero pages are null.
    struct Snapshot {
        std::size_t used = 0;
        std::vector<std::shared_ptr<const std::vector<std::byte>>> pages;

        bool operator==(const Snapshot& other) const;
    };

    /// Untouched pages cost no memory.
    explicit Arena(std::size_t capacity = std::size_t{1} << 30);

    /// Zeroed and aligned to 16. The first allocation is at offset 0, where a runtime keeps its root.
    /// Throws std::bad_alloc past the capacity.
    Offset allocate(std::size_t bytes);
    template <class T>
    Offset create() {
        static_assert(std::is_trivially_copyable_v<T> && alignof(T) <= 16);
        const auto offset = allocate(sizeof(T));
        new (data() + offset) T();
        return offset;
    }
    template <class T>
    T& at(Offset offset) {
        return *std::launder(reinterpret_cast<T*>(data() + offset));
    }
    template <class T>
    const T& at(Offset offset) const {
        return *std::launder(reinterpret_cast<const T*>(data() + offset));
    }

    std::byte* data() { return bytes_.get(); }
    const std::byte* data() const { return bytes_.get(); }
    std::size_t used() const { return used_; }

    Snapshot snapshot(const Snapshot* earlier = nullptr) const;
    void restore(const Snapshot& snapshot);

private:
    std::unique_ptr<std::byte, void (*)(void*)> bytes_;
    std::size_t capacity_;
    std::size_t used_ = 0;
};

} // namespace diorama
