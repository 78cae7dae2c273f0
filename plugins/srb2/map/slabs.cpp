// 3D floors. One that moves, crumbles or breaks in the game stays as it starts.
#include "plugins/srb2/map/leading_number.h"
#include "plugins/srb2/map/limits.h"
#include "plugins/srb2/map/relief.h"
#include "plugins/srb2/map/tag_index.h"

#include <algorithm>

namespace diorama::srb2 {
namespace {

constexpr std::uint32_t shown = Slab::ShowsSides | Slab::ShowsPlanes;
constexpr std::uint32_t block = Slab::Solid | shown;
constexpr std::uint32_t noSides = Slab::Solid | Slab::ShowsPlanes, noPlanes = Slab::Solid | Slab::ShowsSides;
constexpr std::uint32_t water = Slab::Water | shown, surfaceOnly = Slab::Water | Slab::ShowsPlanes;
constexpr std::uint32_t clear = Slab::Translucent;
constexpr std::size_t mostSlabs = 1'000'000;

constexpr std::string_view motion = "3D floors' moving and breaking";
constexpr std::string_view effects = "goo, quicksand and lasers";

struct Kind {
    std::int32_t first, last;
    /// With `clear`, the map gives its opacity.
    std::uint32_t flags;
    std::string_view omission;
    /// UDMF: the arguments that say what shows and what it blocks; 0 for none.
    std::size_t looks = 0, touch = 0;
};

constexpr Kind binaryKinds[] = {
    {100, 101, block},
    {102, 102, block | clear},
    {103, 103, noPlanes},
    {104, 104, noSides},
    {105, 105, Slab::Solid},
    {120, 120, water},
    {121, 121, water | clear},
    {122, 122, surfaceOnly},
    {123, 123, surfaceOnly | clear},
    {124, 124, water | clear, effects},
    {125, 125, surfaceOnly | clear, effects},
    {140, 140, block | Slab::OpenBelow},
    {141, 141, block | Slab::OpenBelow | clear},
    {142, 142, noSides | Slab::OpenBelow | clear},
    {143, 143, block | Slab::OpenAbove},
    {144, 144, block | Slab::OpenAbove | clear},
    {145, 145, noSides | Slab::OpenAbove | clear},
    {146, 146, noPlanes | Slab::OpenAbove | Slab::OpenBelow},
    {150, 153, block, motion},
    {160, 160, block, motion},
    {170, 171, block, motion},
    {172, 173, block | Slab::OpenBelow, motion},
    {174, 175, block | Slab::OpenBelow | clear, motion},
    {176, 180, block, motion},
    {190, 191, block, motion},
    {192, 192, block | clear, motion},
    {193, 193, Slab::Solid, motion},
    {194, 194, block | Slab::OpenBelow, motion},
    {195, 195, block | Slab::OpenBelow | clear, motion},
    {200, 202, 0},
    {220, 220, shown},
    {221, 221, shown | clear},
    {222, 222, Slab::ShowsSides},
    {223, 223, 0},
    {250, 251, block, motion},
    {252, 252, shown | Slab::BlocksOthers, motion},
    {253, 253, shown | Slab::BlocksOthers | clear, motion},
    {254, 255, block, motion},
    {256, 256, block | clear, motion},
    {257, 257, shown, effects},
    {258, 258, shown | clear, effects},
};

constexpr std::int32_t udmfWater = 120, udmfCustom = 259;
constexpr Kind udmfKinds[] = {
    {100, 100, block | clear, "", 3, 4},
    {udmfWater, udmfWater, water | clear},
    {150, 150, block, motion},
    {160, 160, block, motion},
    {170, 170, block | clear, motion, 0, 3},
    {190, 190, block | clear, motion, 3, 4},
    {200, 200, 0},
    {202, 202, 0},
    {220, 220, shown | clear, "", 3},
    {223, 223, 0},
    {250, 251, block, motion},
    {254, 254, block | clear, motion},
    {257, 257, shown, effects},
    {258, 258, shown | clear, effects},
    {udmfCustom, udmfCustom, clear},
};

const Kind* kindOf(MapFormat format, std::int32_t special) {
    for (const auto& kind : format == MapFormat::Binary ? std::span<const Kind>(binaryKinds) : udmfKinds)
        if (kind.first <= special && special <= kind.last)
            return &kind;
    return nullptr;
}

/// A binary line's upper texture may be named "#192", for one more than that. Above 255 it has holes.
void readBinarySettings(const Geometry& geometry, const Line& line, Slab& slab) {
    const std::string_view name = geometry.sides[line.frontSide].upper;
    if (slab.has(clear))
        slab.opacity = name.starts_with('#') ? leadingInteger(name.substr(1, 3)) + 1 : 128;
    if (line.special < 150 || (line.special >= 170 && line.special < 200))
        slab.flags &= ~((line.flags & Line::Skewed ? Slab::BlocksOthers : 0u) |
                        (line.flags & Line::Unskewed ? Slab::BlocksPlayers : 0u));
}

void readUdmfSettings(const Line& line, const Kind& kind, Slab& slab) {
    const auto ifSet = [&](std::size_t argument, std::int32_t bit, std::uint32_t flag) {
        return argument != 0 && line.args[argument] & bit ? flag : 0;
    };
    if (slab.has(clear))
        slab.opacity = line.args[1];
    slab.flags |= ifSet(kind.touch, 1, Slab::OpenAbove) | ifSet(kind.touch, 2, Slab::OpenBelow);
    slab.flags &= ~(ifSet(kind.looks, 1, Slab::ShowsPlanes) | ifSet(kind.looks, 2, Slab::ShowsSides) |
                    ifSet(kind.touch, 4, Slab::BlocksPlayers) | ifSet(kind.touch, 8, Slab::BlocksOthers) |
                    ifSet(line.special == udmfWater ? 3 : 0, 1, Slab::ShowsSides));
    if (line.special == udmfCustom)
        slab.flags = static_cast<std::uint32_t>(line.args[3]);
}

} // namespace

bool makesSlab(MapFormat format, std::int32_t special) {
    return kindOf(format, special) != nullptr;
}

void addSlabs(const Map& map, Relief& relief) {
    constexpr std::int32_t gooOption = 16;
    constexpr std::uint32_t customOmissions = 0x1F4'0000;
    const auto& geometry = *map.geometry;
    const bool isBinary = map.format == MapFormat::Binary;
    TagIndex tags(geometry);
    Effort effort(map.thingsFile, "placing its 3D floors");
    std::size_t count = 0;
    for (std::int32_t index = 0; index < std::ssize(geometry.lines); ++index) {
        const auto& line = geometry.lines[index];
        const auto* kind = kindOf(map.format, line.special);
        if (!kind)
            continue;
        auto& control = relief.rooms[line.front + 1];
        if (control.ceiling.height < control.floor.height) {
            relief.problems.push_back(
                {line.span, "this 3D floor's top is below its bottom, so the game swaps them"});
            std::swap(control.ceiling.height, control.floor.height);
        }
        Slab slab{control.floor, control.ceiling, kind->flags | Slab::Exists, 255, index, line.front};
        isBinary ? readBinarySettings(geometry, line, slab) : readUdmfSettings(line, *kind, slab);
        slab.flags =
            (slab.flags & ~clear) | (slab.opacity < 255 || (isBinary && slab.opacity > 255) ? clear : 0);
        slab.opacity = std::clamp(slab.opacity, 0, 255);
        const bool isGoo = !isBinary && line.special == udmfWater && line.args[3] & gooOption;
        if (const auto left = isGoo                       ? effects
                              : slab.has(customOmissions) ? motion
                                                          : kind->omission;
            !left.empty())
            relief.omissions.push_back({line.span, std::string(left)});
        for (const auto sector : tags.sectors(isBinary ? firstTag(line.tags) : line.args[0])) {
            auto& slabs = relief.rooms[sector + 1].slabs;
            effort.spend(4 + 2 * slabs.size());
            if (sector == line.front || !slab.has(Slab::Exists) ||
                std::ranges::count(slabs, line.front, &Slab::control))
                continue;
            slabs.push_back(slab);
            relief.hasSlabs = true;
            requireAtMost(++count, mostSlabs, "3D floors, counting one for each sector", line.span);
        }
    }
}

} // namespace diorama::srb2
