// Converts each object, has the target's engine add it, and reads back what that engine really stored.
#include "core/base/first_error.h"
#include "core/base/words.h"
#include "core/retarget/retarget.h"

#include "core/base/text_file.h"
#include "core/level/added_fields.h"
#include "core/level/edit_builders.h"
#include "core/level/values.h"
#include "core/retarget/conversion.h"
#include "core/retarget/losses.h"

#include <algorithm>
#include <deque>
#include <set>

namespace diorama::retarget {
namespace {

/// Less than this, in units or degrees, is a float's own rounding.
constexpr double negligible = 0.02;

struct Arrival {
    /// In the source.
    std::size_t index = 0;
    const TypeRule* rule = nullptr;
    Vec3 position{};
    /// The target's player start, if that is moved instead of a new object being added.
    const Placement* moves = nullptr;
    /// What the target is to store.
    Edit::Add stored;
};

bool hasAny(const std::array<std::string, 3>& fields) {
    return std::ranges::any_of(fields, [](const std::string& name) { return !name.empty(); });
}

std::string reasonIn(const Diagnostics& diagnostics) {
    const auto* error = firstError(diagnostics);
    if (!error)
        return "";
    return error->notes.empty() ? error->message : error->message + ": " + error->notes.front().message;
}

class Placer {
public:
    Placer(const Source& source, const TypeMap& map, Target& target, Diagnostics& diagnostics)
        : source_(source), map_(map), target_(target), diagnostics_(diagnostics) {}

    std::optional<Report> run() {
        const auto errorsBefore = diagnostics_.errorCount();
        convertAll();
        if (diagnostics_.errorCount() != errorsBefore || !apply())
            return std::nullopt;
        const auto results = findResults();
        for (std::size_t at = 0; at < arrivals_.size(); ++at)
            reportArrival(arrivals_[at], results[at]);
        reportLevelParts(source_, report_);
        reportChecks(target_, report_);
        summarise();
        return std::move(report_);
    }

private:
    void leaveOut(std::size_t index, std::string_view reason) {
        report_.add(
            Topic::LeftOut,
            fmt::format("{}: {}", labelOf(source_.types, source_.level->placements[index].type), reason),
            index);
    }

    void convertAll() {
        std::map<std::string_view, std::pair<const TypeRule*, std::vector<Field>>> rules;
        for (const auto& rule : map_.rules)
            if (!rule.to.empty())
                rules[rule.from] = {&rule, fieldsOf(rule, base_, diagnostics_)};
        const auto* start = target_.playerStart();
        auto total = base_.placements.size() - target_.replaced().size();
        for (std::size_t index = 0; index < source_.level->placements.size(); ++index) {
            const auto& placement = source_.level->placements[index];
            if (!isObject(placement))
                continue;
            const auto found = rules.find(placement.type);
            if (found == rules.end()) {
                leaveOut(index, "not mapped");
                continue;
            }
            const auto& [rule, fields] = found->second;
            auto arrival = convert(index, *rule, start && rule->to == start->type ? start : nullptr);
            for (const auto& field : fields)
                setAddedValue(arrival.stored, field.name, field.value);
            if (const auto reason = whyOutOfRange(arrival)) {
                leaveOut(index, *reason);
            } else if (!arrival.moves && base_.placementLimit != 0 && total >= base_.placementLimit) {
                leaveOut(index, fmt::format("{} takes at most {} objects", to_.title, base_.placementLimit));
            } else {
                total += arrival.moves ? 0 : 1;
                start = arrival.moves ? nullptr : start;
                arrivals_.push_back(std::move(arrival));
            }
        }
    }

    Arrival convert(std::size_t index, const TypeRule& rule, const Placement* moves) const {
        const auto& placement = source_.level->placements[index];
        Arrival arrival{index, &rule, conversion_.position(placement.position), moves};
        const auto stores = [&](const std::string& field) {
            return base_.findSchema(field) && (!moves || moves->find(field));
        };
        const auto angles = anglesFor(conversion_.rotation(placement.rotation), to_,
                                      std::ranges::all_of(to_.rotationFields, stores));
        const auto pose =
            storedPose(base_, moves ? *moves : Placement{.type = rule.to}, {arrival.position, angles});
        if (moves)
            arrival.stored.fields = movedFields(base_, *moves, arrival.position - moves->position);
        else
            arrival.stored = storedAddEdit(base_, rule.to, tidied(pose.position)).adds.front();
        const auto set = [&](const std::string& field, double number) {
            setAddedValue(arrival.stored, field, roundedFor(number, *base_.findSchema(field)));
        };
        for (int axis = 0; axis < 3; ++axis) {
            const double angle = tidied(Vec3(std::remainder(pose.rotation[axis], 360))).x;
            if (const auto& field = to_.rotationFields[axis];
                hasAny(from_.rotationFields) && stores(field) && (angle != 0 || axis == to_.verticalAxis))
                set(field, angle < 0 && clampedFor(angle + 360, *base_.findSchema(field)) == angle + 360
                               ? angle + 360
                               : angle);
            if (placement.scale != Vec3(1) && stores(to_.scaleFields[axis]))
                set(to_.scaleFields[axis], conversion_.scale(placement.scale)[axis]);
        }
        return arrival;
    }

    std::optional<std::string> whyOutOfRange(const Arrival& arrival) const {
        for (const auto& field : arrival.stored.fields)
            if (const auto* schema = base_.findSchema(field.name))
                if (const auto reason = whyUnfit(field.value, *schema))
                    return fmt::format("its {} does not fit: {}", field.name, *reason);
        return std::nullopt;
    }

    /// Empty if the engine takes them.
    std::string refusalOf(std::span<const Arrival> arrivals) {
        Edit edit{.removes = target_.replaced()};
        for (const auto& arrival : arrivals) {
            if (!arrival.moves)
                edit.adds.push_back(arrival.stored);
            else
                for (const auto& field : arrival.stored.fields)
                    edit.sets.push_back({arrival.moves->id, field.name, field.value});
        }
        Diagnostics refusals;
        return target_.tryEdit(edit, refusals) ? "" : lastingText(reasonIn(refusals), target_);
    }

    void leaveOutRefusedTypes() {
        std::map<std::pair<const TypeRule*, const Placement*>, std::string> refusals;
        std::erase_if(arrivals_, [&](const Arrival& arrival) {
            const auto [refusal, isNew] = refusals.try_emplace({arrival.rule, arrival.moves});
            if (isNew)
                refusal->second = refusalOf({&arrival, 1});
            if (!refusal->second.empty())
                leaveOut(arrival.index, refusal->second);
            return !refusal->second.empty();
        });
    }

    /// Keeps as many from the front as the engine takes.
    void leaveOutExcess(std::string reason) {
        std::size_t taken = 0;
        for (auto refused = arrivals_.size(); refused - taken > 1;) {
            const auto middle = (taken + refused) / 2;
            auto refusal = refusalOf(std::span(arrivals_).first(middle));
            (refusal.empty() ? taken : refused) = middle;
            reason = refusal.empty() ? reason : std::move(refusal);
        }
        for (const auto& arrival : std::span(arrivals_).subspan(taken))
            leaveOut(arrival.index, "it comes after the last that could be added: " + reason);
        arrivals_.resize(taken);
    }

    bool apply() {
        if (refusalOf(arrivals_).empty())
            return true;
        if (const auto reason = refusalOf({}); !reason.empty()) {
            diagnostics_.error({}, "the level for {} cannot be edited: {}", to_.title, reason);
            return false;
        }
        leaveOutRefusedTypes();
        const auto reason = refusalOf(arrivals_);
        if (reason.empty())
            return true;
        leaveOutExcess(reason);
        return apply();
    }

    /// For each arrival; null where the engine lists it under another type. Ids are often only positions in a
    /// file, so this goes by type and order.
    std::vector<const Placement*> findResults() const {
        const auto keyOf = [](const Placement& one) {
            return std::tuple(one.type, one.position.x, one.position.y, one.position.z);
        };
        std::set<PlacementId> gone(target_.replaced().begin(), target_.replaced().end());
        for (const auto& arrival : arrivals_)
            if (arrival.moves)
                gone.insert(arrival.moves->id);
        std::multiset<decltype(keyOf({}))> kept;
        for (const auto& placement : base_.placements)
            if (!gone.contains(placement.id))
                kept.insert(keyOf(placement));
        std::map<std::string_view, std::deque<const Placement*>> fresh;
        for (const auto& placement : target_.workspace().level()->placements)
            if (!kept.extract(keyOf(placement)))
                fresh[placement.type].push_back(&placement);
        std::vector<const Placement*> results;
        for (const auto& arrival : arrivals_) {
            auto& ofType = fresh[arrival.rule->to];
            results.push_back(ofType.empty() ? nullptr : ofType.front());
            if (!ofType.empty())
                ofType.pop_front();
        }
        return results;
    }

    void reportArrival(const Arrival& arrival, const Placement* result) {
        const auto& [index, rule, position, moves, stored] = arrival;
        const auto& original = source_.level->placements[index];
        const auto changed = [&](std::string text) {
            report_.add(Topic::Changed, std::move(text), arrival.index);
        };
        report_.add(Topic::Carried,
                    labelOf(source_.types, rule->from) + " becomes " + labelOf(target_.types(), rule->to),
                    index);
        if (!findType(target_.types(), rule->to))
            report_.add(Topic::Result,
                        fmt::format("'{}' is not in its Palette; make sure that the game has it", rule->to),
                        index);
        reportFields(source_, index, report_);
        if (to_.dimensions == 2 && position.z != 0)
            changed(map_.view == View::Top ? "height is lost, seen from above"
                                           : "depth is lost, seen from the side");
        if (original.scale != Vec3(1) && !hasAny(to_.scaleFields))
            changed("its scale is lost");
        if (original.rotation != Vec3() && !hasAny(to_.rotationFields))
            changed("the way it faces is lost");
        if (!result)
            return changed("the engine gives it another type, so its place and angles were not compared");
        double drift = 0;
        for (int axis = 0; axis < to_.dimensions; ++axis)
            drift = std::max(drift, std::abs(result->position[axis] - position[axis]));
        if (drift > negligible)
            changed(drift <= 0.5 + negligible ? "its position is rounded to whole units"
                                              : "the engine puts it elsewhere, such as up on a floor");
        const double turn = degreesBetween(rotationOf(result->rotation, to_.rotationOrder),
                                           conversion_.rotation(original.rotation));
        if (hasAny(from_.rotationFields) && hasAny(to_.rotationFields) && turn > negligible)
            changed(turn <= 1 ? "its angles are rounded" : "it cannot lean or turn as it did");
    }

    void summarise() {
        const auto objects =
            static_cast<std::size_t>(std::ranges::count_if(source_.level->placements, isObject));
        report_.headline = fmt::format("{} of {} go from {} to {}.", arrivals_.size(),
                                       counted(objects, "object"), from_.title, to_.title);
        std::vector<std::string> offset;
        for (int axis = 0; axis < to_.dimensions; ++axis)
            offset.push_back(fmt::format("{}", conversion_.offset()[axis]));
        report_.settings = fmt::format("Scale {}; {}turn {}; offset {}.", *map_.scale,
                                       map_.view ? fmt::format("{} view; ", nameOf(*map_.view)) : "",
                                       map_.turn, joinList(offset));
    }

    const Source& source_;
    const TypeMap& map_;
    Target& target_;
    Diagnostics& diagnostics_;
    const Description& from_ = *source_.description;
    const Description& to_ = target_.description();
    const Level& base_ = target_.base();
    const Conversion conversion_{source_, map_, target_};
    std::vector<Arrival> arrivals_;
    Report report_;
};

} // namespace

std::optional<Report> placeObjects(const Source& source, const TypeMap& map, Target& target,
                                   Diagnostics& diagnostics) {
    return Placer(source, map, target, diagnostics).run();
}

} // namespace diorama::retarget
