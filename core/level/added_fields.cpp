#include "core/level/added_fields.h"

#include "core/level/values.h"

#include <algorithm>
#include <cmath>

namespace diorama {
namespace {

std::int64_t integerOr(const Value& value, std::int64_t otherwise) {
    const auto number = numberOf(value);
    return number && std::abs(*number) < 0x1p53 ? static_cast<std::int64_t>(*number) : otherwise;
}

} // namespace

Value addedValue(const Level& level, const Edit::Add& add, std::string_view field) {
    if (const auto own = std::ranges::find(add.fields, field, &Field::name); own != add.fields.end())
        return own->value;
    return add.copyOf ? fieldValue(*level.find(*add.copyOf), field) : Value();
}

std::int64_t addedInteger(const Level& level, const Edit::Add& add, std::string_view field,
                          std::int64_t otherwise) {
    return integerOr(addedValue(level, add, field), otherwise);
}

void setAddedValue(Edit::Add& add, std::string_view field, Value value) {
    const auto own = std::ranges::find(add.fields, field, &Field::name);
    (own == add.fields.end() ? add.fields.emplace_back(Field{std::string(field)}) : *own).value =
        std::move(value);
}

std::int64_t integerField(const Placement& placement, std::string_view field, std::int64_t otherwise) {
    const auto* own = placement.find(field);
    return own ? integerOr(own->value, otherwise) : otherwise;
}

} // namespace diorama
