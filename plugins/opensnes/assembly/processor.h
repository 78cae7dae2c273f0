// A 65816 that runs assembly from its source. Code has no addresses, so it can be jumped to only by label.
#pragma once

#include "exporters/wla/listing.h"

namespace diorama::opensnes {

/// What a routine can reach. Each of these may throw a `c::Fault`.
class Bus {
public:
    virtual ~Bus() = default;
    virtual std::uint8_t read(std::uint32_t address) = 0;
    virtual void write(std::uint32_t address, std::uint8_t byte) = 0;
    virtual std::optional<wla::Number> find(std::string_view name) = 0;
    /// Called before each statement.
    virtual void beginStatement(std::size_t index) = 0;
};

/// As C calls it: with 16-bit registers, and `arguments` on the stack from its top down. Gives the
/// accumulator.
std::uint16_t runRoutine(const wla::Listing& listing, std::size_t entry, std::string_view arguments,
                         std::uint8_t dataBank, Bus& bus);

} // namespace diorama::opensnes
