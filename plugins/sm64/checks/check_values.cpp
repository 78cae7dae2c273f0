#include "plugins/sm64/checks/checks.h"

#include <algorithm>

namespace diorama::sm64 {
namespace {

constexpr std::int64_t slotCount = 0x50;
constexpr std::int64_t listCount = 13;

struct Range {
    std::int64_t low = 0;
    std::int64_t high = 0;
};

constexpr Range signedHalf{-32768, 32767};
constexpr Range anyHalf{-32768, 65535};

/// An angle wraps at 16 bits, so either sign means the same.
bool isAngle(const Command& command) {
    const auto& field = command.arguments[0].name;
    return command.name.find("INT") != std::string::npos &&
           std::ranges::any_of(std::array{"Angle", "Yaw", "Pitch", "Roll"},
                               [&](const char* word) { return field.find(word) != std::string::npos; });
}

Range rangeOf(const Command& command, const Operand& operand, bool isHacker) {
    if (operand.name.starts_with("field"))
        return {0, slotCount - 1};
    if (operand.name == "list")
        return {0, listCount - 1};
    if (operand.name == "model" && isHacker)
        return {0, 0xFFFF};
    if (operand.bits == 16 && operand.name != "bits")
        return isAngle(command) ? anyHalf : signedHalf;
    return {operand.bits == 32 ? -(std::int64_t{1} << 31) : 0, operand.mask()};
}

void checkArgument(const Command& command, const Argument& argument, Range range, Diagnostics& diagnostics) {
    if (!argument.value || (*argument.value >= range.low && *argument.value <= range.high))
        return;
    if ((command.name == "OR_INT" || command.name == "BIT_CLEAR") && &argument == &command.arguments[1])
        diagnostics.error(
            argument.span,
            "0x{:X} does not fit in {}, which drops every bit above bit 15; change those bits in C",
            static_cast<std::uint32_t>(*argument.value), command.name);
    else
        diagnostics.error(argument.span, "{} does not fit in {}, which takes {} to {} here", *argument.value,
                          command.name.empty() ? "this array" : command.name, range.low, range.high);
}

} // namespace

void checkValues(const Reading& reading, Diagnostics& diagnostics) {
    for (const auto* array : reading.layout.arrays)
        for (const auto& command : array->commands) {
            const auto* form = isScript(array->kind) ? findForm(array->kind, command.name) : nullptr;
            for (std::size_t at = 0; at < command.arguments.size(); ++at) {
                const auto& argument = command.arguments[at];
                const bool isParameter = command.name.empty() ||
                                         (command.name.ends_with("PARAM") && at == 5) ||
                                         (command.name == "COL_TRI_SPECIAL" && at == 3);
                if (!isScript(array->kind))
                    checkArgument(command, argument, isParameter ? anyHalf : signedHalf, diagnostics);
                else if (form && form->operands[at].bits != 0)
                    checkArgument(command, argument, rangeOf(command, form->operands[at], reading.isHacker),
                                  diagnostics);
            }
        }
}

} // namespace diorama::sm64
