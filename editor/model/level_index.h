#pragma once

#include "core/play/player.h"
#include "editor/model/box_tree.h"
#include "editor/model/open_level.h"

namespace diorama::editor {

/// Answers what the pointer and each frame ask about a level, in a time that hardly grows with it. What it
/// gives is in file order, and as a drag shows it.
class LevelIndex {
public:
    /// Of the level and the survey as they are now.
    explicit LevelIndex(const OpenLevel& open);

    const Level& level() const { return *level_; }
    /// Null if there is none.
    const Placement* find(PlacementId id) const;
    /// Each once.
    std::vector<const Placement*> find(const Selection& ids) const;
    std::size_t countOf(std::string_view type) const;
    const PlayerSign& player() const { return player_; }

    // These give all that pass, and may give others too.
    /// Tests what `reachOf` gives.
    std::vector<const Placement*> placementsNear(const BoxTest& test, const Selection& inAnyCase = {}) const;
    std::vector<const Link*> linksNear(const BoxTest& test) const;
    std::vector<const Path*> pathsNear(const BoxTest& test) const;

private:
    struct Trees {
        BoxTree placements;
        BoxTree links;
        BoxTree paths;
    };

    const Trees& trees() const;
    std::vector<const Placement*> inRows(std::vector<std::size_t> rows, const Selection& others) const;
    const Placement* asShown(std::size_t row) const;

    const OpenLevel& open_;
    std::shared_ptr<const Level> level_;
    std::unordered_map<PlacementId, std::size_t> rows_;
    std::unordered_map<std::string_view, std::size_t> counts_;
    /// By either end.
    std::unordered_multimap<PlacementId, std::size_t> links_;
    PlayerSign player_;
    mutable std::optional<Trees> trees_;
};

} // namespace diorama::editor
