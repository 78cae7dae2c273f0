#include "editor/model/level_index.h"

#include "editor/model/reach.h"

#include <glm/common.hpp>

namespace diorama::editor {
namespace {

Bounds boxAround(std::span<const Vec3> points, double margin) {
    const auto first = points.empty() ? Vec3() : points.front();
    Bounds box{first, first};
    for (const auto& point : points)
        box = {glm::min(box.low, point), glm::max(box.high, point)};
    return {box.low - margin, box.high + margin};
}

void sortAndDropRepeats(std::vector<std::size_t>& indices) {
    std::ranges::sort(indices);
    indices.erase(std::unique(indices.begin(), indices.end()), indices.end());
}

template <class Element>
std::vector<const Element*> chosenFrom(const std::vector<Element>& all,
                                       std::span<const std::size_t> indices) {
    std::vector<const Element*> chosen;
    for (const auto index : indices)
        chosen.push_back(&all[index]);
    return chosen;
}

} // namespace

LevelIndex::LevelIndex(const OpenLevel& open)
    : open_(open), level_(open.workspace().level()), player_(playerSignOf(*level_, open.description())) {
    rows_.reserve(level_->placements.size());
    for (std::size_t row = 0; const auto& placement : level_->placements) {
        rows_.emplace(placement.id, row++);
        ++counts_[placement.type];
    }
    for (std::size_t link = 0; link < level_->links.size(); ++link)
        for (const auto end : {level_->links[link].from, level_->links[link].to})
            links_.emplace(end, link);
}

const Placement* LevelIndex::asShown(std::size_t row) const {
    const auto& drafts = open_.draft().placements;
    const auto draft = drafts.find(level_->placements[row].id);
    return draft != drafts.end() ? &draft->second : &level_->placements[row];
}

const Placement* LevelIndex::find(PlacementId id) const {
    const auto row = rows_.find(id);
    return row == rows_.end() ? nullptr : asShown(row->second);
}

std::vector<const Placement*> LevelIndex::find(const Selection& ids) const {
    return inRows({}, ids);
}

std::vector<const Placement*> LevelIndex::inRows(std::vector<std::size_t> rows,
                                                 const Selection& others) const {
    for (const auto id : others)
        if (const auto row = rows_.find(id); row != rows_.end())
            rows.push_back(row->second);
    sortAndDropRepeats(rows);
    std::vector<const Placement*> placements;
    placements.reserve(rows.size());
    for (const auto row : rows)
        placements.push_back(asShown(row));
    return placements;
}

std::size_t LevelIndex::countOf(std::string_view type) const {
    const auto count = counts_.find(type);
    return count == counts_.end() ? 0 : count->second;
}

const LevelIndex::Trees& LevelIndex::trees() const {
    if (trees_)
        return *trees_;
    std::vector<Bounds> placements, links, paths;
    placements.reserve(level_->placements.size());
    for (const auto& placement : level_->placements)
        placements.push_back(reachOf(open_, placement));
    const auto positionOf = [this](PlacementId id) {
        return rows_.contains(id) ? level_->placements[rows_.at(id)].position : Vec3();
    };
    const double arrowHead = open_.description().personHeight / 2;
    for (const auto& link : level_->links)
        links.push_back(boxAround(std::array{positionOf(link.from), positionOf(link.to)}, arrowHead));
    for (const auto& path : level_->paths)
        paths.push_back(boxAround(path.points, 0));
    return trees_.emplace(Trees{BoxTree(placements), BoxTree(links), BoxTree(paths)});
}

std::vector<const Placement*> LevelIndex::placementsNear(const BoxTest& test,
                                                         const Selection& inAnyCase) const {
    auto others = inAnyCase;
    for (const auto& [id, placement] : open_.draft().placements)
        others.push_back(id);
    return inRows(trees().placements.passing(test), others);
}

std::vector<const Link*> LevelIndex::linksNear(const BoxTest& test) const {
    if (links_.empty())
        return {};
    auto links = trees().links.passing(test);
    for (const auto& [id, placement] : open_.draft().placements)
        for (auto [own, end] = links_.equal_range(id); own != end; ++own)
            links.push_back(own->second);
    sortAndDropRepeats(links);
    return chosenFrom(level_->links, links);
}

std::vector<const Path*> LevelIndex::pathsNear(const BoxTest& test) const {
    return chosenFrom(level_->paths, trees().paths.passing(test));
}

} // namespace diorama::editor
