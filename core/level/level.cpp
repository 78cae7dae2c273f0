#include "core/level/level.h"

#include <algorithm>

namespace diorama {
namespace {

template <class Item, class Key, class Member>
const Item* findBy(const std::vector<Item>& items, const Key& key, Member Item::* member) {
    const auto found = std::ranges::find(items, key, member);
    return found == items.end() ? nullptr : &*found;
}

} // namespace

const Field* Placement::find(std::string_view name) const {
    return findBy(fields, name, &Field::name);
}

const Placement* Level::find(PlacementId id) const {
    return findBy(placements, id, &Placement::id);
}

const FieldSchema* Level::findSchema(std::string_view field) const {
    return findBy(schema, field, &FieldSchema::name);
}

const ObjectType* Survey::findType(std::string_view key) const {
    return findBy(types, key, &ObjectType::key);
}

} // namespace diorama
