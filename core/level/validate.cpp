#include "core/level/validate.h"

#include "core/base/numbers.h"
#include "core/base/text_file.h"
#include "core/level/blame.h"
#include "core/level/values.h"

#include <algorithm>
#include <utility>

namespace diorama {
namespace {

void refuse(const Level& level, const Placement& placement, std::string_view field, std::string_view text,
            std::string_view reason, Diagnostics& diagnostics) {
    blame(diagnostics.error(spanOfField(placement, field), "cannot set {} of {} to '{}': {}", field,
                            objectName(level, placement), text, reason),
          placement, field);
}

std::string noSuchField(const Level& level, std::string_view field) {
    if (field == "z")
        return "this engine has two dimensions";
    std::vector<std::string> names;
    for (const auto& schema : level.schema)
        names.push_back(schema.name);
    return fmt::format("there is no such field; the fields are {}", joinList(names));
}

class Validator {
public:
    Validator(const Level& level, Diagnostics& diagnostics)
        : level_(level), index_(level), diagnostics_(diagnostics), marks_(level.placements.size()) {}

    void checkRemove(PlacementId id) {
        if (const auto* placement = find(id); placement && std::exchange(markOf(*placement).isRemoved, true))
            diagnostics_.error(placement->span, "{} is removed twice", objectName(level_, *placement));
    }

    void checkSet(const Edit::Set& set) {
        const auto* placement = find(set.placement);
        if (!placement)
            return;
        auto reason = whyUnfitFor(*placement, set.field, set.value);
        if (!reason && markOf(*placement).isRemoved)
            reason = "the same edit removes it";
        if (!reason && !noteFirstSet(*placement, set.field))
            reason = "the same edit sets it already";
        if (reason)
            refuse(level_, *placement, set.field, formatValue(set.value), *reason, diagnostics_);
    }

    void checkAdd(const Edit::Add& add) {
        // A field that the schema does not know may come along as text, as it does in a paste.
        const Placement fresh{.fields = add.fields};
        if (add.copyOf)
            find(*add.copyOf);
        else
            checkComplete(fresh);
        for (const auto& field : add.fields) {
            const bool unknown = !level_.findSchema(field.name) && numberOf(field.value);
            if (const auto reason =
                    unknown ? noSuchField(level_, field.name) : whyUnfitFor(fresh, field.name, field.value))
                diagnostics_
                    .error({}, "cannot add an object whose {} is '{}': {}", field.name,
                           formatValue(field.value), *reason)
                    .field = field.name;
        }
    }

    /// A move carries some fields along, and each stops at the end of its range.
    void warnOfHeldFields(const Edit& edit) {
        std::map<PlacementId, std::vector<Field>> changes;
        for (const auto& set : edit.sets)
            if (const auto* schema = level_.findSchema(set.field); schema && schema->travelsAlong)
                if (const auto number = numberOf(set.value);
                    number == schema->minimum || number == schema->maximum)
                    changes[set.placement].push_back({set.field, set.value});
        for (const auto& set : edit.sets)
            if (const auto held = changes.find(set.placement); held != changes.end())
                warnOfHeld(set.placement, {set.field, set.value}, held->second);
        for (const auto& add : edit.adds)
            for (const auto& field : add.copyOf ? add.fields : std::vector<Field>())
                warnOfHeld(*add.copyOf, field, add.fields);
    }

    void checkOverride(const Edit::Override& change) {
        const auto& dimension = change.dimension;
        const FieldSchema range{
            .kind = FieldKind::Real, .minimum = dimension.minimum, .maximum = dimension.maximum};
        if (const auto reason = whyUnfit(dimension.value, range))
            diagnostics_.error(dimension.origin.span, "cannot set {} of type {} to '{}': {}", dimension.name,
                               change.type, dimension.value, *reason);
    }

private:
    /// What the edit has done to a placement so far.
    struct Mark {
        bool isRemoved = false;
        /// An index into `sets_`, plus 1.
        std::size_t lastSet = 0;
    };
    /// The sets of each placement are a chain, so that a large edit allocates nothing for each.
    struct NotedSet {
        std::string_view field;
        std::size_t former = 0;
    };

    Mark& markOf(const Placement& placement) { return marks_[&placement - level_.placements.data()]; }

    bool noteFirstSet(const Placement& placement, std::string_view field) {
        auto& last = markOf(placement).lastSet;
        for (auto at = last; at != 0; at = sets_[at - 1].former)
            if (sets_[at - 1].field == field)
                return false;
        sets_.push_back({field, last});
        last = sets_.size();
        return true;
    }

    void warnOfHeld(PlacementId id, const Field& moved, const std::vector<Field>& others) {
        const auto* placement = index_.find(id);
        const auto changeOf = [&](const Field& field) {
            return numberOf(field.value).value_or(0) -
                   numberOf(fieldValue(*placement, field.name)).value_or(0);
        };
        for (const auto& field : others) {
            const auto* schema = level_.findSchema(field.name);
            if (!schema || !schema->travelsAlong || axisFields[*schema->travelsAlong] != moved.name)
                continue;
            const double number = numberOf(field.value).value_or(0);
            const double wanted = number - changeOf(field) + changeOf(moved);
            if (wanted != number && clampedFor(wanted, *schema) == number)
                diagnostics_.warning(placement->span, "{} of {} stops at {}, the end of its range",
                                     field.name, objectName(level_, *placement), number);
        }
    }

    const Placement* find(PlacementId id) {
        const auto* placement = index_.find(id);
        if (!placement)
            diagnostics_.error({}, "the level has no object with the id {}", id);
        return placement;
    }

    std::optional<std::string> whyUnfitFor(const Placement& placement, std::string_view field,
                                           const Value& value) const {
        // Looking first saves copying a schema for each of many sets.
        if (const auto* schema = level_.findSchema(field))
            return whyUnfit(value, *schema);
        const auto schema = schemaFor(level_, placement, field);
        return schema ? whyUnfit(value, *schema) : noSuchField(level_, field);
    }

    void checkComplete(const Placement& fresh) {
        for (const auto name : {typeField, axisFields[0], axisFields[1], axisFields[2]})
            if (level_.findSchema(name) && !fresh.find(name))
                diagnostics_.error({}, "cannot add an object that has no {}", name).field = name;
    }

    const Level& level_;
    PlacementIndex index_;
    Diagnostics& diagnostics_;
    std::vector<Mark> marks_;
    std::vector<NotedSet> sets_;
};

} // namespace

PlacementIndex::PlacementIndex(const Level& level) {
    byId_.reserve(level.placements.size());
    for (const auto& placement : level.placements)
        byId_.emplace(placement.id, &placement);
}

const Placement* PlacementIndex::find(PlacementId id) const {
    const auto found = byId_.find(id);
    return found == byId_.end() ? nullptr : found->second;
}

std::string objectName(const Level& level, const Placement& placement) {
    return fmt::format("object {} (type {})", &placement - level.placements.data(), placement.type);
}

bool validate(const Level& level, const Edit& edit, Diagnostics& diagnostics) {
    const auto errorsBefore = diagnostics.errorCount();
    Validator validator(level, diagnostics);
    for (const auto id : edit.removes)
        validator.checkRemove(id);
    for (const auto& set : edit.sets)
        validator.checkSet(set);
    for (const auto& add : edit.adds)
        validator.checkAdd(add);
    for (const auto& change : edit.overrides)
        validator.checkOverride(change);
    if (diagnostics.errorCount() != errorsBefore)
        return false;
    validator.warnOfHeldFields(edit);
    return true;
}

bool appendTypedSet(Edit& edit, const Level& level, const Placement& placement, std::string_view field,
                    std::string_view text, Diagnostics& diagnostics) {
    const auto schema = schemaFor(level, placement, field);
    if (!schema && field == "z" && parseReal(text) == 0.0)
        return true;
    const auto value = schema ? parseValue(text, *schema, fieldValue(placement, field))
                              : tl::unexpected(noSuchField(level, field));
    if (value)
        edit.sets.push_back({placement.id, std::string(field), *value});
    else
        refuse(level, placement, field, text, value.error(), diagnostics);
    return value.has_value();
}

} // namespace diorama
