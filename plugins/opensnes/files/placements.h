// A level's objects, in the editor's terms and in the table's.
#pragma once

#include "core/level/level.h"
#include "exporters/snes/tables.h"
#include "exporters/tiled/map.h"

namespace diorama::opensnes {

/// The most that tmx2snes converts.
constexpr std::size_t mostObjects = 64;

/// Only a Tiled map has names.
std::vector<FieldSchema> placementSchema(bool withNames);

std::vector<Placement> placementsOf(const tiled::Layer& entities);
std::vector<Placement> placementsOf(std::span<const snes::ObjectRow> rows, FileId file);

snes::ObjectRow rowOf(const Placement& placement);
Placement placementOf(PlacementId id, const tiled::Object& object);

} // namespace diorama::opensnes
