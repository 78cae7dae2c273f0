// What `editLayer` needs of each format.
#pragma once

#include "core/document/patch.h"
#include "exporters/tiled/parse.h"

#include <map>
#include <span>

namespace diorama::tiled {

struct NewMember {
    std::string_view key;
    std::string text;
    bool isNumber = false;
};

struct NewProperty {
    std::string name;
    /// As `Property::type`.
    std::string type;
    /// Fits the type. Empty removes the property.
    std::optional<std::string> text;
};

/// The members come in the order of XML attributes, and the properties by name.
struct Revision {
    std::vector<NewMember> members;
    std::vector<NewProperty> properties;
};

/// Writes for one layer, which may be yet to come. Throws `ParseError` for text that it cannot write.
class Writer {
public:
    virtual ~Writer() = default;

    virtual void revise(const Object& object, const Revision& revision, Patches& out) const = 0;
    virtual std::string newObject(const Revision& revision) const = 0;
    /// `removed` ascends.
    virtual void editObjects(std::span<const std::size_t> removed, std::span<const std::string> added,
                             Patches& out) const = 0;
    virtual void addLayer(std::uint32_t id, const std::string& name, std::span<const std::string> objects,
                          Patches& out) const = 0;
    /// By id, tiles that the tileset does not list yet. The tileset is in the file of the writer's map.
    virtual void addTiles(const Tileset& tileset, const std::map<std::uint32_t, Revision>& tiles,
                          Patches& out) const = 0;
};

std::unique_ptr<Writer> jsonWriter(const Map& map, const Layer* layer, std::size_t longestString);
std::unique_ptr<Writer> xmlWriter(const Map& map, const Layer* layer);

/// Without those of its template, which come after them.
std::span<const Property> ownProperties(const Object& object);

/// The index of the first listed tile with a higher id, or one past the last.
std::size_t tileAfter(const Tileset& tileset, std::uint32_t id);

/// Where a new name goes: in its place if the names are sorted, as Tiled keeps them, and otherwise last.
template <class Range, class NameOf>
std::size_t sortedPlace(const Range& items, std::string_view name, NameOf nameOf) {
    std::size_t place = 0;
    std::string_view former;
    for (const auto& item : items) {
        const std::string_view own = item.*nameOf;
        if (own < former)
            return items.size();
        former = own;
        place += own < name;
    }
    return place;
}

} // namespace diorama::tiled
