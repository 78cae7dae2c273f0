// The instruction set: typed, three-address, over a window of 64-bit registers.
//
// A `double` or a 64-bit integer fills its register. Every other value takes the low 32 bits, extended
// as its C type says, and the high 32 bits hold its origin (see `Origin`). So moves, arguments and
// results carry an origin for free, and arithmetic, which writes zeros there, ends it.
#pragma once

#include <cstdint>

namespace diorama::c {

// X(name, operands that it computes with). In the comments a, b and c are registers.
// clang-format off
#define DIORAMA_C_LOADS(X, mode, uses) \
    X(LoadS8##mode, uses) X(LoadU8##mode, uses) X(LoadS16##mode, uses) X(LoadU16##mode, uses) \
    X(Load32##mode, uses) X(Load64##mode, uses)
#define DIORAMA_C_STORES(X, mode, uses) \
    X(Store8##mode, uses) X(Store16##mode, uses) X(Store32##mode, uses) X(StoreF32##mode, uses) \
    X(Store64##mode, uses)
#define DIORAMA_C_EACH_MODE(family, X) \
    family(X, At, B) family(X, Global, None) family(X, Local, None) family(X, Element, BC) family(X, Table, C)
#define DIORAMA_C_INTEGER(X, suffix, uses) \
    X(Add##suffix, uses) X(Sub##suffix, uses) X(Mul##suffix, uses) X(DivS##suffix, uses) X(DivU##suffix, uses) \
    X(RemS##suffix, uses) X(RemU##suffix, uses) X(And##suffix, uses) X(Or##suffix, uses) X(Xor##suffix, uses) \
    X(Shl##suffix, uses) X(ShrS##suffix, uses) X(ShrU##suffix, uses)
#define DIORAMA_C_FLOATING(X, suffix, uses) \
    X(Add##suffix, uses) X(Sub##suffix, uses) X(Mul##suffix, uses) X(Div##suffix, uses)

#define DIORAMA_C_OPS(X) \
    X(Move, None)         /* a = b, all 64 bits */ \
    X(Const, None)        /* a = imm | extra << 32 */ \
    X(Literal, None)      /* the same, where extra is the origin of imm */ \
    X(FrameAddress, None) /* a = frame + imm */ \
    /* a = memory, and memory = a; see `Mode` for the address */ \
    DIORAMA_C_EACH_MODE(DIORAMA_C_LOADS, X) \
    DIORAMA_C_EACH_MODE(DIORAMA_C_STORES, X) \
    X(Copy, None)         /* imm bytes, with their origins, from address b to address a; may overlap */ \
    X(Zero, None)         /* imm bytes at address a */ \
    /* a = b op c. All wrap; shifts use the count's low 5 or 6 bits; a zero divisor traps */ \
    DIORAMA_C_INTEGER(X, 32, BC) \
    DIORAMA_C_INTEGER(X, Imm, B)       /* a = b op imm, in 32 bits */ \
    DIORAMA_C_INTEGER(X, 64, None) \
    DIORAMA_C_FLOATING(X, F32, BC) \
    DIORAMA_C_FLOATING(X, F32Imm, B)   /* imm holds the float's bits */ \
    DIORAMA_C_FLOATING(X, F64, None) \
    DIORAMA_C_FLOATING(X, F64Imm, None) /* imm | extra << 32 holds the double's bits */ \
    X(Neg32, B) X(Neg64, None) X(NegF32, B) X(NegF64, None) \
    X(AddScaled, BC)      /* a = b + c * imm */ \
    X(CheckIndex, B)      /* traps unless b < imm, unsigned; extra is 1 before a write, else 0 */ \
    /* a = b converted. These six keep the origin */ \
    X(ExtendS8, None) X(ExtendU8, None) X(ExtendS16, None) X(ExtendU16, None) X(S32ToF32, None) X(F32ToS32, None) \
    /* A float beyond an integer's range converts as on x86 with SSE2 */ \
    X(S32To64, B) X(U32To64, B) X(Wrap64, None) X(U32ToF32, B) X(S64ToF32, None) X(U64ToF32, None) \
    X(S32ToF64, B) X(U32ToF64, B) X(S64ToF64, None) X(U64ToF64, None) X(F32ToF64, B) X(F64ToF32, None) \
    X(F64ToS32, None) X(F64ToU32, None) X(F64ToS64, None) X(F64ToU64, None) \
    X(Jump, None)         /* goes on at this instruction + extra */ \
    /* Jumps likewise if (b compared with c, or with imm) == a, where a is the number 0 or 1 */ \
    X(JumpEq32, BC) X(JumpLtS32, BC) X(JumpLtU32, BC) X(JumpEqImm, B) X(JumpLtSImm, B) X(JumpLtUImm, B) \
    X(JumpEq64, None) X(JumpLtS64, None) X(JumpLtU64, None) \
    X(JumpEqF32, BC) X(JumpLtF32, BC) X(JumpLeF32, BC) X(JumpEqF64, None) X(JumpLtF64, None) X(JumpLeF64, None) \
    X(Switch, B)          /* extra + 1 Jumps follow; takes number min(b - imm, extra), unsigned */ \
    /* The callee's window starts at register a: arguments first, and the result is left there. */ \
    X(Call, None)         /* function imm, which has code */ \
    X(CallNative, None)   /* function imm, which is native or undefined */ \
    X(CallPointer, B)     /* the function at address b, of any kind */ \
    X(Return, None)       /* register 0 = b */ \
    X(Allocate, B)        /* a = b more bytes of stack, aligned to 8, until the function returns */ \
    X(SaveStack, None)    /* a = the stack pointer */ \
    X(RestoreStack, None) /* the stack pointer = b */ \
    X(Trap, None)         /* stops with this instruction's note as the message */
// clang-format on

enum class Op : std::uint16_t {
#define DIORAMA_C_OP_NAME(name, uses) name,
    DIORAMA_C_OPS(DIORAMA_C_OP_NAME)
#undef DIORAMA_C_OP_NAME
};

/// How a load or store finds its address. `width` is the size of what it moves.
enum class Mode : std::uint8_t {
    At,      ///< b + imm
    Global,  ///< imm
    Local,   ///< frame + imm
    Element, ///< b + c * width + imm
    Table,   ///< imm + c * width; traps like `CheckIndex` unless c < extra
};

struct Instruction {
    Op op = Op::Trap;
    std::uint16_t a = 0;
    std::uint16_t b = 0;
    std::uint16_t c = 0;
    std::int32_t imm = 0;
    std::int32_t extra = 0;

    bool operator==(const Instruction&) const = default;
};

/// The op `steps` after `first` in the table, where families keep one order.
constexpr Op opAfter(Op first, int steps) {
    return static_cast<Op>(static_cast<int>(first) + steps);
}

} // namespace diorama::c
