#include "examples/orchard/checks/checks.h"

#include "core/level/blame.h"
#include "core/level/validate.h"
#include "core/level/values.h"
#include "examples/orchard/files/console.h"

#include <algorithm>

namespace diorama::orchard {
namespace {

void checkOnScreen(const Level& level, const Placement& placement, Diagnostics& diagnostics) {
    constexpr std::array last{screenWidth - spriteSide, screenHeight - spriteSide};
    for (const int axis : {0, 1}) {
        if (placement.position[axis] <= last[axis])
            continue;
        const std::string field(axisFields[axis]);
        auto& warning =
            diagnostics.warning(spanOfField(placement, field), "{} is off the screen: {} is above {}",
                                objectName(level, placement), field, last[axis]);
        blame(warning, placement, field).fix =
            Fix{"Move it onto the screen", {{field, std::to_string(last[axis])}}};
    }
}

} // namespace

bool checkCount(const Level& level, Diagnostics& diagnostics) {
    const auto count = level.placements.size();
    if (count > mostObjects)
        diagnostics.error(level.placements[mostObjects].span, "the level has {} objects; the most is {}",
                          count, mostObjects);
    return count <= mostObjects;
}

void checkLevel(const Level& level, const Survey* survey, Diagnostics& diagnostics) {
    checkCount(level, diagnostics);
    if (std::ranges::count(level.placements, playerType, &Placement::type) == 0)
        diagnostics.warning({level.files.front()}, "the level has no {}, so nobody takes the buttons",
                            playerType);
    for (const auto& placement : level.placements) {
        checkOnScreen(level, placement, diagnostics);
        if (survey && !survey->findType(placement.type))
            blame(diagnostics.error(spanOfField(placement, typeField), "no source defines the Type '{}'",
                                    placement.type),
                  placement, typeField);
    }
}

} // namespace diorama::orchard
