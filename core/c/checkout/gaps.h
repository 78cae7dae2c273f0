#pragma once

#include "core/base/diagnostics.h"
#include "core/c/data_model.h"

#include <span>

namespace diorama::c {

struct Program;

/// A function or variable that a program reaches and lacks. It has an address, and using that address for
/// anything but comparing traps with `message`.
struct Gap {
    std::string name;
    std::string key;
    Address address = 0;
    /// What stopped its definition, or no file if nobody defines it.
    Span error;
    /// One line, with the place of `error`.
    std::string message;

    /// Variables lie outside every memory map, this far apart.
    static constexpr Address firstVariable = 0xC0000000;
    static constexpr Address spacing = 0x4000;
};

/// None unless it was compiled with `CheckoutOptions`.
std::span<const Gap> gapsOf(const Program& program);
/// These give null if there is no such gap.
const Gap* gapAt(const Program& program, Address address);
const Gap* gapThatCaused(const Program& program, const Diagnostic& trap);

} // namespace diorama::c
