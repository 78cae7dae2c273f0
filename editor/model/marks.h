// What the editor notes about placements, which no game's files have room for.
#pragma once

#include "core/level/edit.h"

#include <unordered_map>

namespace diorama::editor {

/// A layer or a group.
struct Folder {
    std::string name;
    bool isGroup = false;
    bool isHidden = false;
    bool isLocked = false;
};

struct Mark {
    bool isHidden = false;
    bool isLocked = false;
    /// Keys of `Marks::folders`. Layer 0 always exists, and group 0 is none.
    int layer = 0;
    int group = 0;
    /// For an object whose format has no names.
    std::string label;

    bool operator==(const Mark&) const = default;
};

/// Enough to find a placement again in another reading of the level, where ids may have shifted.
struct MarkedPlacement {
    PlacementId id = 0;
    std::string type;
    Vec3 position{};
    Mark mark;
};

class Marks {
public:
    std::map<int, Folder> folders{{0, {"Default"}}};
    /// Where new objects go.
    int activeLayer = 0;

    const Mark& of(PlacementId id) const;
    Mark& at(PlacementId id) { return marks_[id]; }
    /// By its own mark, or by its layer's or its group's.
    bool isHidden(PlacementId id) const { return holds(id, &Mark::isHidden, &Folder::isHidden); }
    bool isLocked(PlacementId id) const { return holds(id, &Mark::isLocked, &Folder::isLocked); }
    void showAll();

    int addFolder(Folder folder);
    /// What it held stays in the level.
    void removeFolder(int key);
    Selection membersOf(int key, const Level& level) const;

    /// Keeps each mark on its placement. That of a deleted one comes back with it.
    void follow(const Level& before, const Level& after);
    std::vector<MarkedPlacement> record(const Level& level) const;
    void restore(std::vector<MarkedPlacement> recorded, const Level& level);

private:
    bool holds(PlacementId id, bool Mark::* own, bool Folder::* shared) const;

    std::unordered_map<PlacementId, Mark> marks_;
    std::vector<MarkedPlacement> deleted_;
};

} // namespace diorama::editor
