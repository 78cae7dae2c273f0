#include "plugins/opensnes/runtime/camera.h"

#include <algorithm>

namespace diorama::opensnes {
namespace {

constexpr std::uint8_t oneWayOption = 1;
constexpr int centreX = 128;
/// The camera stays while its target is between these two rows of the screen.
constexpr int highestY = 80;
constexpr int lowestY = 144;

} // namespace

void followWithCamera(EngineRam& ram, const MapState& map, Word x, Word y) {
    if (asSigned(x - ram.cameraX) >= centreX)
        ram.cameraX = std::min(word(x - centreX), word(map.width - screenWidth));
    else if ((map.options & oneWayOption) == 0)
        ram.cameraX = atLeastZero(x - centreX);

    const int row = asSigned(y - ram.cameraY);
    if (row >= lowestY)
        ram.cameraY = std::min(word(y - lowestY), word(std::max(map.height - screenHeight, 0)));
    else if (row < highestY)
        ram.cameraY = atLeastZero(y - highestY);
}

std::vector<Shape> cameraShapes(const EngineRam& ram) {
    const Vec3 corner(asSigned(ram.cameraX), asSigned(ram.cameraY), 0);
    const auto shape = [&](const char* name, ShapeRole role, Window window) {
        const Bounds bounds{{window.low, window.low, 0}, {window.right, window.bottom, 0}};
        return Shape{.name = name, .role = role, .bounds = bounds.movedBy(corner)};
    };
    return {shape("Screen", ShapeRole::Screen, {0, screenWidth, screenHeight}),
            shape("Counts as on screen", ShapeRole::Activation, onScreenWindow),
            shape("Objects update", ShapeRole::Activation, updateWindow)};
}

} // namespace diorama::opensnes
