#include "editor/model/marks.h"

#include <algorithm>
#include <tuple>
#include <utility>

namespace diorama::editor {
namespace {

template <class Placed>
auto likenessOf(const Placed& placed) {
    return std::tuple<double, double, double, std::string_view>(placed.position.x, placed.position.y,
                                                                placed.position.z, placed.type);
}

/// For each of `wanted`, the placement that it has become, or null: one of its type in its place, or else
/// with `allowsMoves`, one of its type that has its id and is nobody else.
std::vector<const Placement*> matches(const std::vector<MarkedPlacement>& wanted, const Level& level,
                                      std::size_t allowsMoves) {
    std::multimap<decltype(likenessOf(wanted[0])), const Placement*> unclaimed;
    for (const auto& placement : level.placements)
        unclaimed.emplace(likenessOf(placement), &placement);
    std::vector<const Placement*> found(wanted.size());
    for (std::size_t index = 0; index < wanted.size(); ++index) {
        if (const auto [same, end] = unclaimed.equal_range(likenessOf(wanted[index])); same != end) {
            found[index] = same->second;
            unclaimed.erase(same);
        }
    }
    std::unordered_map<PlacementId, const Placement*> byId;
    for (const auto& [likeness, placement] : unclaimed)
        byId.emplace(placement->id, placement);
    for (std::size_t index = 0; index < allowsMoves; ++index)
        if (const auto moved = byId.find(wanted[index].id);
            !found[index] && moved != byId.end() && moved->second->type == wanted[index].type)
            found[index] = moved->second;
    return found;
}

} // namespace

const Mark& Marks::of(PlacementId id) const {
    static const Mark plain;
    const auto found = marks_.find(id);
    return found == marks_.end() ? plain : found->second;
}

bool Marks::holds(PlacementId id, bool Mark::* own, bool Folder::* shared) const {
    const auto& mark = of(id);
    const auto inFolder = [&](int key) {
        const auto folder = folders.find(key);
        return folder != folders.end() && folder->second.*shared;
    };
    return mark.*own || inFolder(mark.layer) || (mark.group != 0 && inFolder(mark.group));
}

void Marks::showAll() {
    for (auto& [id, mark] : marks_)
        mark.isHidden = false;
    for (auto& [key, folder] : folders)
        folder.isHidden = false;
}

int Marks::addFolder(Folder folder) {
    return folders.emplace(folders.rbegin()->first + 1, std::move(folder)).first->first;
}

void Marks::removeFolder(int key) {
    if (key == 0)
        return;
    folders.erase(key);
    const auto leave = [key](int& folder) { folder = folder == key ? 0 : folder; };
    leave(activeLayer);
    for (auto& [id, mark] : marks_) {
        leave(mark.layer);
        leave(mark.group);
    }
}

Selection Marks::membersOf(int key, const Level& level) const {
    Selection members;
    for (const auto& placement : level.placements)
        if (const auto& mark = of(placement.id); mark.layer == key || (key != 0 && mark.group == key))
            members.push_back(placement.id);
    return members;
}

void Marks::follow(const Level& before, const Level& after) {
    const auto& old = before.placements;
    const auto& fresh = after.placements;
    // What stays in its row and keeps either its type or its place is the same object, edited.
    const bool keepsRows = std::ranges::equal(old, fresh, [](const Placement& one, const Placement& other) {
        return one.id == other.id && (one.type == other.type || one.position == other.position);
    });
    if (keepsRows || (marks_.empty() && deleted_.empty()))
        return;
    // The unmarked take part too, or a mark would pass to the next object when its own is deleted.
    std::vector<MarkedPlacement> wanted;
    for (const auto& placement : old)
        wanted.push_back({placement.id, placement.type, placement.position, of(placement.id)});
    wanted.insert(wanted.end(), deleted_.rbegin(), deleted_.rend());
    const auto found = matches(wanted, after, old.size());
    marks_.clear();
    deleted_.clear();
    for (std::size_t index = wanted.size(); index-- > 0;) {
        if (wanted[index].mark == Mark())
            continue;
        if (found[index])
            marks_[found[index]->id] = wanted[index].mark;
        else
            deleted_.push_back(wanted[index]);
    }
}

std::vector<MarkedPlacement> Marks::record(const Level& level) const {
    std::vector<MarkedPlacement> recorded;
    for (const auto& placement : level.placements)
        if (of(placement.id) != Mark())
            recorded.push_back({placement.id, placement.type, placement.position, of(placement.id)});
    return recorded;
}

void Marks::restore(std::vector<MarkedPlacement> recorded, const Level& level) {
    marks_.clear();
    std::unordered_map<PlacementId, const Placement*> byId;
    for (const auto& placement : level.placements)
        byId.emplace(placement.id, &placement);
    // Of two alike in one place, the id tells which was meant.
    const auto isInPlace = [&](const MarkedPlacement& one) {
        return byId.contains(one.id) && likenessOf(*byId[one.id]) == likenessOf(one);
    };
    const auto found = matches(recorded, level, recorded.size());
    for (std::size_t index = 0; index < recorded.size(); ++index) {
        auto& mark = recorded[index].mark;
        for (auto* key : {&mark.layer, &mark.group})
            *key = folders.contains(*key) ? *key : 0;
        if (isInPlace(recorded[index]))
            marks_[recorded[index].id] = std::move(mark);
        else if (found[index])
            marks_.try_emplace(found[index]->id, std::move(mark));
    }
}

} // namespace diorama::editor
