// Guest memory as the host sees it. Every access is checked, and throws a `Fault` if it is out of bounds.
#pragma once

#include "core/c/vm/origin_tags.h"

#include <cstring>

namespace diorama::c {

/// Where the number in a field came from.
struct Origin {
    enum class Kind : std::uint8_t { Unset, Literal, Computed };
    Kind kind = Kind::Unset;
    LiteralId literal = 0;
    /// The literal's spelling, or the store that computed the number. It has no file if that is unknown.
    Span span;
};

enum class Access : std::uint8_t { Read, Write };

/// What is wrong with an access that is out of bounds.
std::string describeBadAccess(const Program& program, Address address, Access access);

/// Looks at a machine's memory and leaves no trace.
class MemoryView {
public:
    MemoryView(const Program& program, const Arena& arena, Arena::Offset machine);

    bool canRead(Address address, std::uint64_t size) const { return address - base_ + size <= readable_; }
    bool canWrite(Address address, std::uint64_t size) const { return address - base_ + size <= writable_; }

    std::string_view peekBytes(Address address, std::uint32_t size) const {
        return {reinterpret_cast<const char*>(bytes_ + offsetOf(address, size, Access::Read)), size};
    }
    /// Up to its terminator, or `limit` bytes.
    std::string_view peekString(Address address, std::uint32_t limit = UINT32_MAX) const;
    template <class T>
    T peek(Address address) const {
        T value;
        std::memcpy(&value, peekBytes(address, sizeof(T)).data(), sizeof(T));
        return value;
    }
    /// In place, so it must be aligned.
    template <class T>
    const T& view(GuestPtr<T> pointer) const {
        return *reinterpret_cast<const T*>(aligned(pointer.address, sizeof(T), alignof(T), Access::Read));
    }

    bool tracksOrigins() const { return shadow_ != nullptr; }
    /// Always `Unset` unless origins are tracked.
    Origin originAt(Address address, Storage storage) const;

protected:
    std::uint32_t offsetOf(Address address, std::uint32_t size, Access access) const {
        if (!(access == Access::Read ? canRead(address, size) : canWrite(address, size))) [[unlikely]]
            return refuse(address, size, access);
        return address - base_;
    }
    std::byte* aligned(Address address, std::uint32_t size, std::uint32_t alignment, Access access) const {
        auto* start = bytes_ + offsetOf(address, size, access);
        if (reinterpret_cast<std::uintptr_t>(start) % alignment != 0) [[unlikely]]
            refuseMisaligned(address, alignment);
        return start;
    }

    const Program* program_;
    const MachineState* state_;
    std::byte* bytes_;
    Cell* shadow_;
    Address base_;
    std::uint32_t readable_;
    std::uint32_t writable_;

private:
    /// Returns only if `size` is 0, which touches nothing.
    std::uint32_t refuse(Address address, std::uint32_t size, Access access) const;
    [[noreturn]] static void refuseMisaligned(Address address, std::uint32_t alignment);
};

/// Reads and writes on the game's behalf, keeping origins right. What it reads during set-up counts as
/// consumed, so editing that number replays the run; `peek`, `view`, `load` and `copy` consume nothing.
class Memory : public MemoryView {
public:
    Memory(const Program& program, Arena& arena, Arena::Offset machine);

    std::string_view readBytes(Address address, std::uint32_t size);
    std::string_view readString(Address address, std::uint32_t limit = UINT32_MAX);
    template <class T>
    T read(Address address) {
        const auto value = peek<T>(address);
        consume(address, sizeof(T));
        return value;
    }
    template <class T>
    T read(GuestPtr<T> pointer) {
        return read<T>(pointer.address);
    }

    /// `bytes` may lie in guest memory.
    void writeBytes(Address address, std::string_view bytes);
    template <class T>
    void write(Address address, const T& value) {
        std::memcpy(bytes_ + offsetOf(address, sizeof(T), Access::Write), &value, sizeof(T));
        markWritten(address, sizeof(T));
    }
    template <class T>
    void write(GuestPtr<T> pointer, const std::type_identity_t<T>& value) {
        write<T>(pointer.address, value);
    }
    void fill(Address address, std::uint32_t size, std::uint8_t byte);
    /// Zeroes the bytes and makes their origins `Unset`.
    void clear(Address address, std::uint32_t size);
    /// With their origins. The two may overlap.
    void copy(Address to, Address from, std::uint32_t size);
    /// With their origins.
    void exchange(Address left, Address right, std::uint32_t size);

    /// One field with its origin. The bits are not sign-extended.
    Value load(Address address, Storage storage) const;
    void store(Address address, Storage storage, Value value);

    /// In place and aligned, for speed. A field changed through it loses its origin once it differs from its
    /// literal; `markWritten` ends the origin at once.
    template <class T>
    T& edit(GuestPtr<T> pointer) {
        return *reinterpret_cast<T*>(aligned(pointer.address, sizeof(T), alignof(T), Access::Write));
    }
    void markWritten(Address address, std::uint32_t size) {
        if (shadow_)
            fillShadow(offsetOf(address, size, Access::Write), size, cell::computed(writer()));
    }

    /// Notes that set-up computed something from these bytes, or from this value. Does nothing at other
    /// times.
    void consume(Address address, std::uint32_t size) {
        if (recordsSetup())
            consumeCells(offsetOf(address, size, Access::Read), size);
    }
    void consume(Value value) {
        if (recordsSetup())
            markConsumed(literalOf(value));
    }
    bool recordsSetup() const { return shadow_ && state_->setupDepth != 0; }

    /// Gives a global its first bytes and their origins, even in ROM. Its memory must be clear.
    void initialise(const Global& global);

private:
    std::uint32_t writer() const {
        return state_->hostCalls != 0 ? state_->cursor.instruction : noInstruction;
    }
    void fillShadow(std::uint32_t offset, std::uint32_t size, Cell value);
    void consumeCells(std::uint32_t offset, std::uint32_t size);
    void markConsumed(LiteralId literal);

    Arena* arena_;
};

} // namespace diorama::c
