#include "plugins/sm64/files/warps.h"

#include "core/base/text.h"
#include "core/c/written/source_text.h"
#include "core/level/added_fields.h"
#include "plugins/sm64/files/placements.h"
#include "plugins/sm64/files/read.h"
#include "plugins/sm64/source/tables.h"

#include <algorithm>

namespace diorama::sm64 {
namespace {

constexpr std::string_view nodeField = byteFields[1];
/// Levels are entered at 0x0A, and the game keeps the nodes from 0xF0 for stars, deaths and credits.
constexpr std::int64_t firstFreeNode = 0x0B;
constexpr std::int64_t firstReservedNode = 0xF0;

struct Node {
    std::int64_t area = 0;
    std::int64_t number = 0;

    auto operator<=>(const Node&) const = default;
};

bool hasNode(const Placement& placement) {
    return placement.find(warpFields[0]) != nullptr;
}

Node nodeOf(const Placement& warp) {
    return {integerField(warp, "area", 0), integerField(warp, nodeField, 0)};
}

Node destinationOf(const Placement& warp) {
    return {integerField(warp, warpFields[1], 0), integerField(warp, warpFields[2], 0)};
}

/// Its LEVEL_ constant: the one of its name, or else the one that a node names that leads to itself.
std::optional<std::int64_t> ownNumber(const Level& level) {
    if (const auto named = readingOf(level).layout.facts->constant("LEVEL_" + toUpper(level.name)))
        return named;
    for (const auto& area : readingOf(level).layout.areas)
        for (const auto* warp : area.warps)
            if (const auto& given = warp->arguments; warp->name == "WARP_NODE" &&
                                                     given[2].value == area.number &&
                                                     given[3].value == given[0].value)
                return given[1].value;
    return std::nullopt;
}

class FreeNodes {
public:
    explicit FreeNodes(const Level& level) {
        for (const auto& area : readingOf(level).layout.areas)
            for (const auto* warp : area.warps)
                taken_.insert({area.number, warp->arguments[0].value.value_or(-1)});
    }

    /// `wanted`, if that is free.
    Node take(Node wanted, Diagnostics& diagnostics) {
        if (taken_.insert(wanted).second)
            return wanted;
        for (wanted.number = firstFreeNode; wanted.number < firstReservedNode; ++wanted.number)
            if (taken_.insert(wanted).second)
                return wanted;
        diagnostics.error({}, "area {} has no free warp node", wanted.area);
        return wanted;
    }

private:
    std::set<Node> taken_;
};

struct NewNode {
    Node own;
    std::int64_t level = 0;
    Node destination;
};

void write(const NewNode& node, const Level& level, Patches& patches, Diagnostics& diagnostics) {
    const auto& reading = readingOf(level);
    const auto* area = reading.layout.findArea(node.own.area);
    if (!area || !area->end || !area->end->isInPlace) {
        diagnostics.error(area ? area->begin->span : Span(),
                          "area {} needs a plain END_AREA() for a new WARP_NODE", node.own.area);
        return;
    }
    const auto& names = level.findSchema(warpFields[0])->names;
    const auto name = std::ranges::find(names, node.level, &NamedValue::value);
    const auto command =
        fmt::format("WARP_NODE(0x{:02X}, {}, 0x{:02X}, 0x{:02X}, WARP_NO_CHECKPOINT)", node.own.number,
                    name == names.end() ? std::to_string(node.level) : name->name, node.destination.area,
                    node.destination.number);
    // Not beside a warp, which may be in a script that other areas share.
    const auto* last = area->end - 1;
    const SourceText text(area->end->span.file, *reading.texts.at(area->end->span.file));
    const bool isSteady =
        last->isInPlace && last->span.file == area->end->span.file && !last->name.starts_with("OBJECT");
    patches.push_back(isSteady ? text.insertionAfter(last->span, command, last == area->begin)
                               : text.insertionBefore(area->end->span, command));
}

std::vector<NewNode> nodesOfCopies(const Level& level, Edit& edit, Diagnostics& diagnostics) {
    FreeNodes free(level);
    const auto startArea = std::get<std::int64_t>(level.findSchema("area")->fallback);
    const auto own = ownNumber(level);
    std::vector<NewNode> nodes;
    std::map<Node, Node> copies;
    for (auto& add : edit.adds) {
        const auto number = [&](std::string_view field) { return addedInteger(level, add, field, -1); };
        if (number(warpFields[0]) < 0 || number(nodeField) < 0)
            continue;
        const Node former{addedInteger(level, add, "area", startArea), number(nodeField)};
        const auto fresh = copies[former] = free.take(former, diagnostics);
        setAddedValue(add, nodeField, fresh.number);
        nodes.push_back({fresh, number(warpFields[0]), {number(warpFields[1]), number(warpFields[2])}});
    }
    for (auto& node : nodes)
        if (const auto copy = copies.find(node.destination); copy != copies.end() && node.level == own)
            node.destination = copy->second;
    return nodes;
}

std::vector<NewNode> nodesOfBareWarps(const Level& level, Edit& edit) {
    std::map<PlacementId, NewNode> nodes;
    const auto isWarpField = [](const Edit::Set& set) {
        return std::ranges::count(warpFields, set.field) != 0;
    };
    for (const auto& set : edit.sets)
        if (const auto* warp = isWarpField(set) && std::holds_alternative<std::int64_t>(set.value)
                                   ? level.find(set.placement)
                                   : nullptr;
            warp && isWarp(*warp) && !hasNode(*warp))
            nodes[warp->id] = {nodeOf(*warp), ownNumber(level).value_or(0), nodeOf(*warp)};
    for (const auto& set : edit.sets) {
        const auto node = nodes.find(set.placement);
        const auto* value = std::get_if<std::int64_t>(&set.value);
        if (node == nodes.end() || !value)
            continue;
        auto& [own, number, destination] = node->second;
        for (const auto& [field, target] : {std::pair{nodeField, &own.number},
                                            {warpFields[0], &number},
                                            {warpFields[1], &destination.area},
                                            {warpFields[2], &destination.number}})
            *target = set.field == field ? *value : *target;
    }
    std::erase_if(edit.sets,
                  [&](const Edit::Set& set) { return isWarpField(set) && nodes.contains(set.placement); });
    std::vector<NewNode> all;
    for (const auto& [id, node] : nodes)
        all.push_back(node);
    return all;
}

} // namespace

bool isWarp(const Placement& placement) {
    return placement.type.find("Warp") != std::string::npos && placement.find(nodeField) &&
           placement.find("area");
}

std::vector<Link> warpLinks(const Level& level) {
    std::map<Node, PlacementId> byNode;
    for (const auto& placement : level.placements)
        if (hasNode(placement))
            byNode.emplace(nodeOf(placement), placement.id);
    const auto own = byNode.size() > 1 ? ownNumber(level) : std::nullopt;
    std::vector<Link> links;
    for (const auto& placement : level.placements)
        if (const auto to = own && integerField(placement, warpFields[0], -1) == own
                                ? byNode.find(destinationOf(placement))
                                : byNode.end();
            to != byNode.end() && to->second != placement.id)
            links.push_back({placement.id, to->second, fmt::format("Warp to node 0x{:02X}", to->first.number),
                             std::string(warpFields[2])});
    return links;
}

std::optional<Edit> linkWarps(const Level& level, const Placement& from, const Placement& to,
                              Diagnostics& diagnostics) {
    const auto own = ownNumber(level);
    if (!isWarp(from) || !isWarp(to)) {
        const auto& other = isWarp(from) ? to : from;
        diagnostics.error(other.span, "a warp leads from one warp object to another, and {} is none",
                          other.type);
        return std::nullopt;
    }
    if (!own) {
        diagnostics.error(
            from.span,
            "no LEVEL_ constant is named for '{}', so set this warp's level, area and node yourself",
            level.name);
        return std::nullopt;
    }
    Edit edit;
    FreeNodes free(level);
    const auto nodeFor = [&](const Placement& warp) {
        const auto node =
            hasNode(warp) ? nodeOf(warp) : free.take({nodeOf(warp).area, firstFreeNode}, diagnostics);
        if (!hasNode(warp))
            edit.sets.push_back({warp.id, std::string(nodeField), node.number});
        return node;
    };
    const auto lead = [&](const Placement& warp, Node node) {
        for (std::size_t at = 0; const auto value : {*own, node.area, node.number})
            edit.sets.push_back({warp.id, std::string(warpFields[at++]), value});
    };
    const auto start = nodeFor(from);
    lead(from, to.id == from.id ? start : nodeFor(to));
    if (to.id != from.id && !hasNode(to))
        lead(to, start);
    return edit;
}

Patches addWarpNodes(const Level& level, Edit& edit, Diagnostics& diagnostics) {
    Patches patches;
    for (const auto& nodes :
         {edit.adds.empty() ? std::vector<NewNode>() : nodesOfCopies(level, edit, diagnostics),
          nodesOfBareWarps(level, edit)})
        for (const auto& node : nodes)
            write(node, level, patches, diagnostics);
    return patches;
}

} // namespace diorama::sm64
