#pragma once

#include "core/level/level.h"

namespace diorama {

using Selection = std::vector<PlacementId>;

/// One change to a level, in the level's own terms. The engine turns it into patches.
struct Edit {
    struct Set {
        PlacementId placement = 0;
        std::string field;
        /// Empty takes the field out of the file, back to its fallback.
        Value value;
    };
    /// Goes after the other placements.
    struct Add {
        /// Copies all that this one has, known to us or not, before `fields` apply.
        std::optional<PlacementId> copyOf;
        /// With no `copyOf`, these include the type and the position. Spans are unused.
        std::vector<Field> fields;
    };
    /// Sets a dimension of a type that no document sets yet (`Origin::Kind::Unset`).
    struct Override {
        std::string type;
        Dimension dimension;
    };
    /// Sets one of `ObjectType::attributes`. The engine checks the value.
    struct SetAttribute {
        std::string type;
        std::string attribute;
        Value value;
    };
    /// Paints one cell of one of `Terrain::layers`.
    struct SetTile {
        std::size_t layer = 0;
        int column = 0;
        int row = 0;
        Tile tile;
    };
    /// Gives a tile of a layer's atlas another collision, wherever it is used.
    struct SetTileSurface {
        std::size_t layer = 0;
        int tile = 0;
        /// As in `TileLayer::surfaceOfTile`.
        std::uint16_t surface = 0;
    };

    std::vector<Set> sets;
    std::vector<Add> adds;
    std::vector<PlacementId> removes;
    std::vector<Override> overrides;
    std::vector<SetAttribute> attributes;
    std::vector<SetTile> tiles;
    std::vector<SetTileSurface> tileSurfaces;
};

} // namespace diorama
