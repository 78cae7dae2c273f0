// The map module's camera, and the two boxes around it that cull objects.
#pragma once

#include "plugins/opensnes/runtime/world.h"

namespace diorama::opensnes {

/// From the camera's corner. The low edges are inside it, and the high ones outside.
struct Window {
    int low;
    int right;
    int bottom;

    bool contains(const Record& record, const EngineRam& ram) const {
        const int dx = asSigned(record.xpos.pixel() - ram.cameraX);
        const int dy = asSigned(record.ypos.pixel() - ram.cameraY);
        return low <= dx && dx < right && low <= dy && dy < bottom;
    }
};

constexpr Window updateWindow{-64, screenWidth + 64, screenHeight + 64};
constexpr Window onScreenWindow{-32, screenWidth, screenHeight};

void followWithCamera(EngineRam& ram, const MapState& map, Word x, Word y);
std::vector<Shape> cameraShapes(const EngineRam& ram);

} // namespace diorama::opensnes
