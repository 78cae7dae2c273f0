#pragma once

#include "core/c/vm/interpreter.h"
#include "core/c/vm/op_families.h"

/// If one handler were called rather than inlined, the `Cpu` would have to live in memory.
#define DIORAMA_C_INLINE [[gnu::always_inline]] inline

namespace diorama::c {

/// The interpreter's variables, which the compiler keeps in host registers. Each op has an overload of
/// `execute<op, tracked>(Cpu&)` that moves `ip` on and returns true, or changes nothing and returns false.
struct Cpu {
    const Wiring& wiring;
    const Instruction* ip;
    Value* window;
    Cursor* callers;
    std::int64_t steps;
    Address frame;
    Address stack;
    /// Where the last backward jump went.
    const Instruction* loop = nullptr;

    template <class T>
    DIORAMA_C_INLINE T b() const {
        return read<T>(ip->b);
    }
    template <class T>
    DIORAMA_C_INLINE T c() const {
        return read<T>(ip->c);
    }
    template <class T>
    DIORAMA_C_INLINE T immediate() const {
        T value;
        std::memcpy(&value, reinterpret_cast<const std::byte*>(ip) + offsetof(Instruction, imm), sizeof(T));
        return value;
    }
    template <class T>
    DIORAMA_C_INLINE T read(std::uint16_t index) const {
        T value;
        std::memcpy(&value, &window[index].bits, sizeof(T));
        return value;
    }

    DIORAMA_C_INLINE bool next() {
        ++ip;
        return true;
    }
    /// Sets register a, and goes on.
    DIORAMA_C_INLINE bool give(Value value) {
        window[ip->a] = value;
        return next();
    }
    template <class T>
    DIORAMA_C_INLINE bool give(T value) {
        return give(Value::of(value));
    }

    DIORAMA_C_INLINE std::uint32_t instruction() const {
        return static_cast<std::uint32_t>(ip - wiring.code);
    }
    DIORAMA_C_INLINE Cursor cursor() const {
        return {instruction(), static_cast<std::uint32_t>(window - wiring.registers), frame, stack};
    }
};

} // namespace diorama::c
