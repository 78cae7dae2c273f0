// Changes to the objects of one layer, as the smallest patches, in the file's own style.
#pragma once

#include "core/document/patch.h"
#include "exporters/tiled/map.h"

namespace diorama::tiled {

struct PropertyChange {
    std::string name;
    /// Empty removes the property. One that exists keeps its type; a new one is a string.
    std::optional<std::string> text;
};

struct ObjectChange {
    std::optional<std::string> name;
    std::optional<std::string> type;
    std::optional<std::int64_t> x;
    std::optional<std::int64_t> y;
    std::vector<PropertyChange> properties;
};

/// Objects are named by their place in the layer.
struct LayerEdit {
    struct Addition {
        std::optional<std::size_t> copyOf;
        ObjectChange change;
    };

    std::vector<std::pair<std::size_t, ObjectChange>> changes;
    std::vector<std::size_t> removals;
    /// These go after the others.
    std::vector<Addition> additions;

    /// For the layer that additions create, where there is none.
    std::string newLayerName;
    /// The width and height of an object that is no copy.
    int newObjectSize = 16;
    /// The most bytes that a JSON string may take, for a reader with a buffer of fixed size.
    std::size_t longestJsonString = SIZE_MAX;
};

/// `layer` is one of the map's object layers, or null. Gives no patches after an error.
Patches editLayer(const Map& map, const Layer* layer, const LayerEdit& edit, Diagnostics& diagnostics);

} // namespace diorama::tiled
