// A map's slopes and 3D floors, worked out from its specials as the game does when it loads.
#pragma once

#include "core/base/diagnostics.h"
#include "plugins/srb2/map/map.h"
#include "plugins/srb2/runtime/fixed.h"

namespace diorama::srb2 {

struct Slope {
    Point origin;
    /// Along the level unit vector `uphill` it gains `rise` for each unit. That may be negative.
    Point uphill;
    Fixed rise = 0;
    Point normal;
    /// The game's `zangle` and `xydirection`.
    Angle pitch = 0, direction = 0;
    bool hasPhysics = true;

    /// The game halves the distance so that it cannot overflow, which costs the lowest bit.
    Fixed heightAt(Fixed x, Fixed y) const {
        return origin.z +
               2 * fixedMul(fixedMul(x - origin.x, uphill.x) / 2 + fixedMul(y - origin.y, uphill.y) / 2,
                            rise);
    }
    bool turnsMomentum() const { return hasPhysics && (normal.x != 0 || normal.y != 0); }
};

/// A floor or a ceiling.
struct Surface {
    /// The sector's own, which a slope overrides.
    Fixed height = 0;
    std::int32_t slope = none;
};

/// A 3D floor.
struct Slab {
    /// The game's `FOF_` bits.
    enum Flag : std::uint32_t {
        Exists = 1,
        BlocksPlayers = 2,
        BlocksOthers = 4,
        Solid = BlocksPlayers | BlocksOthers,
        ShowsSides = 8,
        ShowsPlanes = 0x10,
        Water = 0x20,
        Translucent = 0x1000,
        OpenBelow = 0x200'0000,
        OpenAbove = 0x400'0000,
    };

    Surface bottom, top;
    std::uint32_t flags = 0;
    std::int32_t opacity = 255;
    /// The line that makes it, and that line's sector.
    std::int32_t line = 0, control = 0;

    bool has(std::uint32_t any) const { return flags & any; }
    bool blocks(bool isPlayer) const { return has(isPlayer ? BlocksPlayers : BlocksOthers); }
};

struct Relief {
    struct Room {
        Surface floor, ceiling;
        std::vector<Slab> slabs;
        /// Every line that has it on a side.
        std::vector<std::int32_t> lines;
    };

    std::vector<Slope> slopes;
    /// By sector, after one for the open space of an empty map.
    std::vector<Room> rooms{{{0}, {4096 * fracUnit}}};
    bool hasSlabs = false;
    /// What is wrong with its specials, and what of them the preview leaves out.
    std::vector<Note> problems, omissions;
    /// The Things that it was made from.
    std::vector<std::array<std::int32_t, 5>> vertexThings;

    const Room& room(std::int32_t sector) const { return rooms[static_cast<std::size_t>(sector + 1)]; }
    /// Null for `none`.
    const Slope* slope(std::int32_t index) const {
        return index == none ? nullptr : &slopes[static_cast<std::size_t>(index)];
    }
    Fixed heightAt(const Surface& surface, Fixed x, Fixed y) const {
        return surface.slope == none ? surface.height : slope(surface.slope)->heightAt(x, y);
    }
};

/// `previous` may be null. Its relief is kept if the same geometry and Things would make it again.
std::shared_ptr<const Relief> reliefOf(const Map& map, const Map* previous);

/// The two halves of that.
void addSlopes(const Map& map, Relief& relief);
void addSlabs(const Map& map, Relief& relief);

/// Whether one of those two makes something of a line with this special.
bool makesSlope(MapFormat format, std::int32_t special);
bool makesSlab(MapFormat format, std::int32_t special);

inline std::int32_t firstTag(const std::vector<std::int32_t>& tags) {
    return tags.empty() ? 0 : tags.front();
}
/// The game keeps tags in 16 bits, and gives a sector with none the tag 0.
std::vector<std::int32_t> sectorsTagged(const Geometry& geometry, std::int32_t tag);

} // namespace diorama::srb2
