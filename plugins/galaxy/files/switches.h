#pragma once

#include "plugins/galaxy/files/fields.h"

namespace diorama::galaxy {

struct SwitchUse {
    /// SW_A and SW_B mean what the object's class makes of them, so those may do either.
    enum class Way : std::uint8_t { Turns, Either, Watches };

    RowOf row;
    std::string_view column;
    int number = 0;
    Way way = Way::Either;

    bool isValid() const { return (number >= 0 && number < 128) || (number >= 1000 && number < 1128); }
};

/// The uses of each switch, those that turn it first. A zone has switches of its own, and shares the
/// galaxy's.
std::vector<std::vector<SwitchUse>> switchUses(const Stage& stage);
/// Empty for a column that holds no switch.
std::optional<SwitchUse::Way> wayOf(std::string_view column);
/// Those that turn a switch come first.
std::vector<std::string_view> switchColumns();

std::vector<Link> switchLinks(const Stage& stage);

} // namespace diorama::galaxy
