// A type's 24 attributes, as the inspector shows and changes them.
#pragma once

#include "core/level/level.h"
#include "plugins/srb2/definitions/keys.h"

namespace diorama::srb2 {

/// What this type uses a key for: a `Speed` may be in fracunits, and a `RaiseState` may name a type.
Meaning meaningIn(const Definitions& definitions, std::int32_t type, std::size_t key);

/// Shares each schema among the types that it fits.
class AttributeMaker {
public:
    explicit AttributeMaker(const Definitions& definitions) : definitions_(definitions) {}

    std::vector<Attribute> attributesOf(std::int32_t type);

private:
    const Definitions& definitions_;
    std::map<std::pair<std::size_t, Meaning>, std::shared_ptr<const FieldSchema>> schemas_;
};

FieldSchema attributeSchema(const Definitions& definitions, std::size_t key, Meaning meaning);

} // namespace diorama::srb2
