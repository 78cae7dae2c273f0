#include "plugins/srb2/map/udmf_ranges.h"

#include "core/base/text_file.h"
#include "plugins/srb2/map/leading_number.h"

#include <algorithm>

namespace diorama::srb2 {
namespace {

using Text = std::string_view;

struct Range {
    std::int64_t low = 0, high = 0;
};

std::optional<Range> rangeOf(Text key) {
    constexpr Text signedHalves[] = {
        "x",          "y",       "height",  "angle",  "pitch",    "roll",    "id",          "mobjscale",
        "scale",      "scalex",  "scaley",  "zfloor", "zceiling", "special", "heightfloor", "heightceiling",
        "lightlevel", "gravity", "friction"};
    if (std::ranges::count(signedHalves, key) != 0 || key.starts_with("offset") ||
        key.substr(1).starts_with("panning") || key.starts_with("rotation"))
        return Range{INT16_MIN, INT16_MAX};
    if (key.starts_with("arg"))
        return Range{INT32_MIN, INT32_MAX};
    return key == "type" ? std::optional(Range{0, UINT16_MAX}) : std::nullopt;
}

} // namespace

std::optional<std::string> whyUnfit(const UdmfAssignment& assignment) {
    const auto text = assignment.value();
    const auto number = leadingNumber<double>(text);
    // Nearly every value fits every key.
    const auto range = number >= 0 && number <= INT16_MAX ? std::nullopt : rangeOf(assignment.key);
    if (!range ||
        (number >= static_cast<double>(range->low) && number < static_cast<double>(range->high + 1)))
        return std::nullopt;
    return fmt::format("{} = {} does not fit, so the game reads another number; it holds {} to {}",
                       assignment.key, text.substr(0, 40), range->low, range->high);
}

void checkGeometryRanges(const Map& map, Diagnostics& diagnostics) try {
    const Text text = *map.thingsBytes;
    UdmfCursor cursor(text.substr(byteOrderMarkLength(text)));
    for (auto name = cursor.next(); !name.empty(); name = cursor.next()) {
        if (cursor.next() != "{")
            continue;
        if (name != "vertex" && name != "linedef" && name != "sidedef" && name != "sector") {
            cursor.skipBlock(name);
            continue;
        }
        for (UdmfAssignment assignment; cursor.nextAssignment(name, assignment);)
            if (const auto reason = whyUnfit(assignment))
                diagnostics.warning({map.thingsFile,
                                     static_cast<std::uint32_t>(assignment.written.data() - text.data()),
                                     static_cast<std::uint32_t>(assignment.written.size())},
                                    "this {}'s {}", name, *reason);
    }
} catch (const UdmfError&) {
    // Reading has said what is wrong with the text.
}

} // namespace diorama::srb2
