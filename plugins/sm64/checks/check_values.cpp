#include "plugins/sm64/checks/checks.h"
#include "plugins/sm64/files/placements.h"

#include <algorithm>
#include <set>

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

/// Empty if the argument fits.
std::optional<std::string> whyUnfit(const Command& command, ArrayKind kind, std::size_t at, bool isHacker) {
    const auto value = command.arguments[at].value;
    // Every operand holds these, which spares most of a search for the command.
    if (!value || *value == 0 || *value == 1)
        return std::nullopt;
    const auto* form = isScript(kind) ? findForm(kind, command.name) : nullptr;
    if (isScript(kind) && (!form || form->operands[at].bits == 0))
        return std::nullopt;
    const bool isParameter = command.name.empty() || (command.name.ends_with("PARAM") && at == 5) ||
                             (command.name == "COL_TRI_SPECIAL" && at == 3);
    const auto range = form          ? rangeOf(command, form->operands[at], isHacker)
                       : isParameter ? anyHalf
                                     : signedHalf;
    if (*value >= range.low && *value <= range.high)
        return std::nullopt;
    if ((command.name == "OR_INT" || command.name == "BIT_CLEAR") && at == 1)
        return fmt::format(
            "0x{:X} does not fit in {}, which drops every bit above bit 15; change those bits in C",
            static_cast<std::uint32_t>(*value), command.name);
    return fmt::format("{} does not fit in {}, which takes {} to {} here", *value,
                       command.name.empty() ? "this array" : command.name, range.low, range.high);
}

} // namespace

void checkValues(const Layout& layout, bool isHacker, Severity severity, Diagnostics& diagnostics) {
    std::set<const Command*> placing;
    for (const auto& entry : layout.entries)
        placing.insert(entry.command);
    for (const auto* array : layout.arrays)
        for (const auto& command : array->commands)
            for (std::size_t at = 0; at < command.arguments.size() && !placing.contains(&command); ++at)
                if (auto reason = whyUnfit(command, array->kind, at, isHacker))
                    diagnostics.add({severity, command.arguments[at].span, std::move(*reason)});
}

void checkValues(const Entry& entry, bool isHacker, Diagnostics& diagnostics) {
    const auto& arguments = entry.command->arguments;
    for (std::size_t at = 0; at < arguments.size(); ++at)
        if (auto reason = whyUnfit(*entry.command, entry.array->kind, at, isHacker))
            diagnostics.add({.severity = Severity::Warning,
                             .span = arguments[at].span,
                             .message = std::move(*reason),
                             .placement = entry.id,
                             .field = std::string(argumentFields(entry.kind)[at])});
}

} // namespace diorama::sm64
