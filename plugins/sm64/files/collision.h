// Collision data: read from its array, taken from a mesh, and written as C.
#pragma once

#include "core/geometry/mesh.h"
#include "plugins/sm64/source/scan.h"

namespace diorama::sm64 {

struct CollisionTriangle {
    int surface = 0;
    Triangle corners{};
    Span span;

    /// Of length 1, or 0 if it has no area.
    Vec3 normal() const;
};

struct FloodedBox {
    int id = 0;
    /// Flat, at the water's height.
    Bounds bounds;
};

struct Collision {
    std::vector<CollisionTriangle> triangles;
    std::size_t vertexCount = 0;
    std::vector<FloodedBox> water;
};

bool hasForce(int surface);

/// As the game would read it. After an error, what came before it.
Collision readCollision(const DataArray& array, const Facts& facts, Diagnostics& diagnostics);

/// On whole coordinates, with the surface types that the materials name.
std::vector<CollisionTriangle> trianglesOf(const Mesh& mesh, FileId file, Diagnostics& diagnostics);

/// The commands from `COL_INIT()` to `COL_TRI_STOP()`, with `separator` between them.
std::string triangleCommands(const std::vector<CollisionTriangle>& triangles, std::string_view separator);

} // namespace diorama::sm64
