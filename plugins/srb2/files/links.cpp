#include "plugins/srb2/files/links.h"

#include "core/base/numbers.h"
#include "core/level/added_fields.h"
#include "core/level/values.h"
#include "plugins/srb2/runtime/spawn_pose.h"

#include <algorithm>
#include <set>

namespace diorama::srb2 {
namespace {

constexpr std::int32_t starpost = 502;
constexpr std::int32_t waypoint = 753;
constexpr std::int32_t axis = 1700;
constexpr std::int32_t axisTransferLine = 1702;

/// A Thing's number, and which sequence of that kind.
using Sequence = std::pair<std::int64_t, std::int64_t>;

struct Place {
    Sequence sequence;
    std::int64_t order = 0;
};

bool isSequenced(std::int64_t type) {
    return type == waypoint || (type >= axis && type <= axisTransferLine);
}

std::optional<Place> placeOf(const Reading& reading, const Thing& thing) {
    const auto format = reading.map->format;
    if (thing.type == starpost)
        return Place{{starpost, 0}, loadedThing(*reading.definitions, format, thing).args[0]};
    if (!isSequenced(thing.type))
        return std::nullopt;
    if (format == MapFormat::Udmf)
        return Place{{thing.type, thing.args[0]}, thing.args[1]};
    return thing.type == waypoint ? Place{{waypoint, thing.angle >> 8}, thing.angle & 0xFF}
                                  : Place{{thing.type, thing.parameter}, thing.options};
}

using Sequences = std::map<Sequence, std::multimap<std::int64_t, PlacementId>>;

Sequences sequencesOf(const Reading& reading) {
    Sequences sequences;
    for (const auto& thing : reading.map->things)
        if (const auto place = placeOf(reading, thing))
            sequences[place->sequence].emplace(place->order, thing.id);
    return sequences;
}

std::string labelOf(const Sequence& sequence, std::int64_t order) {
    const auto& [type, number] = sequence;
    return type == starpost ? fmt::format("Starpost {}", order + 1)
           : type == waypoint
               ? fmt::format("Waypoint {} of sequence {}", order, number)
               : fmt::format("{} {} of mare {}", type == axis ? "Axis" : "Transfer", order, number + 1);
}

/// Also the arguments of lines, since any of those may name a tag.
std::set<std::int64_t> tagsOfGeometry(const Geometry& geometry) {
    std::set<std::int64_t> tags{0};
    for (const auto& line : geometry.lines) {
        tags.insert(line.tags.begin(), line.tags.end());
        if (line.special != 0)
            tags.insert(line.args.begin(), line.args.end());
    }
    for (const auto& sector : geometry.sectors)
        tags.insert(sector.tags.begin(), sector.tags.end());
    return tags;
}

std::int64_t takeTag(std::set<std::int64_t>& taken) {
    std::int64_t tag = 1;
    while (!taken.insert(tag).second)
        ++tag;
    return tag;
}

void retag(const Level& level, Edit& edit) {
    std::map<std::int64_t, std::vector<Edit::Add*>> byTag;
    for (auto& add : edit.adds)
        byTag[addedInteger(level, add, "tag", 0)].push_back(&add);
    const auto& map = *readingOf(level).map;
    const auto ofGeometry = tagsOfGeometry(*map.geometry);
    auto taken = ofGeometry;
    for (const auto& thing : map.things)
        taken.insert(thing.tag);
    std::erase_if(byTag, [&](const auto& entry) {
        return taken.insert(entry.first).second || entry.second.size() < 2 ||
               ofGeometry.contains(entry.first);
    });
    for (const auto& [former, adds] : byTag)
        for (const auto tag = takeTag(taken); auto* add : adds)
            setAddedValue(*add, "tag", tag);
}

void resequence(const Level& level, Edit& edit) {
    std::map<Sequence, std::multimap<std::int64_t, Edit::Add*>> copies;
    for (auto& add : edit.adds)
        if (const auto type = parseInteger(formatValue(addedValue(level, add, typeField))).value_or(0);
            isSequenced(type))
            copies[{type, addedInteger(level, add, "arg0", 0)}].emplace(addedInteger(level, add, "arg1", 0),
                                                                        &add);
    auto sequences = copies.empty() ? Sequences() : sequencesOf(readingOf(level));
    for (const auto& [sequence, adds] : copies) {
        const auto known = sequences.find(sequence);
        if (known == sequences.end() ||
            std::ranges::none_of(adds, [&](const auto& add) { return known->second.contains(add.first); }))
            continue;
        auto fresh = sequence;
        const bool isWhole =
            sequence.first == waypoint && adds.size() > 1 && adds.size() >= known->second.size();
        while (isWhole && (copies.contains(fresh) || !sequences.try_emplace(fresh).second))
            ++fresh.second;
        for (auto order = known->second.rbegin()->first; const auto& [former, add] : adds)
            setAddedValue(*add, isWhole ? "arg0" : "arg1", isWhole ? fresh.second : ++order);
    }
}

} // namespace

std::vector<Link> linksOf(const Reading& reading) {
    std::vector<Link> links;
    std::map<std::int32_t, PlacementId> firstWithTag;
    for (const auto& thing : reading.map->things)
        if (thing.tag != 0)
            if (const auto [first, isNew] = firstWithTag.try_emplace(thing.tag, thing.id); !isNew)
                links.push_back({thing.id, first->second, fmt::format("Tag {}", thing.tag), "tag"});
    for (const auto& [sequence, members] : sequencesOf(reading))
        for (const auto& [order, id] : members)
            if (const auto next = members.upper_bound(order); next != members.end())
                links.push_back({id, next->second, labelOf(sequence, next->first)});
    return links;
}

std::optional<Edit> linkByTag(const Level& level, const Placement& from, const Placement& to,
                              Diagnostics& diagnostics) {
    const auto& map = *readingOf(level).map;
    if (map.format == MapFormat::Binary || from.id == to.id) {
        diagnostics.error(from.span, "{}",
                          from.id == to.id ? "a Thing cannot be linked to itself"
                                           : "the Things of a binary map have no tags");
        return std::nullopt;
    }
    auto taken = tagsOfGeometry(*map.geometry);
    for (const auto& thing : map.things)
        taken.insert(thing.tag);
    auto tag = integerField(to, "tag", 0);
    tag = tag != 0 ? tag : integerField(from, "tag", 0) != 0 ? integerField(from, "tag", 0) : takeTag(taken);
    return Edit{.sets = {{from.id, "tag", tag}, {to.id, "tag", tag}}};
}

Edit withCopiesLinked(const Level& level, Edit edit) {
    if (readingOf(level).map->format == MapFormat::Binary)
        return edit;
    if (edit.adds.size() > 1)
        retag(level, edit);
    resequence(level, edit);
    return edit;
}

} // namespace diorama::srb2
