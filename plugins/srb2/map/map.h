// A map of either format, as it is stored. Indices have been checked: each is in range, or `none`.
#pragma once

#include "core/base/span.h"

#include <array>
#include <optional>
#include <vector>

namespace diorama::srb2 {

enum class MapFormat : std::uint8_t { Binary, Udmf };

constexpr std::int32_t none = -1;

struct MapVertex {
    /// 16.16, as are all heights and offsets of the geometry.
    std::int32_t x = 0, y = 0;
    std::optional<std::int32_t> zFloor, zCeiling;
};

struct Line {
    /// The bits of a binary map; UDMF's keys are turned into them.
    enum Flag : std::uint32_t {
        Blocking = 1,
        BlockMonsters = 2,
        TwoSided = 4,
        UpperUnpegged = 8,
        LowerUnpegged = 16,
        Skewed = 32,
        NoClimb = 64,
        Unskewed = 128,
        PegMiddle = 256,
        SolidMiddle = 512,
        WrapMiddle = 1024,
        Effect6 = 8192,
        Bouncy = 16384,
        Transfer = 32768,
    };

    std::int32_t from = 0, to = 0;
    /// The front is on the right, going from `from` to `to`. Only `back` can be `none`.
    std::int32_t frontSide = 0, backSide = none;
    /// The sectors of those sides.
    std::int32_t front = 0, back = none;
    std::uint32_t flags = 0;
    /// In the map's own format: binary specials are not turned into UDMF's.
    std::int32_t special = 0;
    std::vector<std::int32_t> tags;
    std::array<std::int32_t, 10> args{};
    std::array<std::string, 2> stringArgs;
    Span span;
};

struct Side {
    std::int32_t sector = 0;
    std::int32_t offsetX = 0, offsetY = 0;
    /// In capitals; empty for none.
    std::string upper, middle, lower;
    /// UDMF's further offsets, x then y, of the upper, middle and lower texture.
    std::array<std::array<std::int32_t, 2>, 3> partOffsets{};
};

struct Plane {
    std::int32_t height = 0;
    /// In capitals.
    std::string texture;
    double panX = 0, panY = 0, degrees = 0;
    /// a, b, c and d of a slope, where UDMF gives all four.
    std::optional<std::array<double, 4>> equation;
    /// Of that slope.
    bool hasPhysics = true;
};

struct Sector {
    Plane floor, ceiling;
    std::int32_t light = 255;
    /// Binary maps only.
    std::int32_t special = 0;
    std::vector<std::int32_t> tags;
    /// 16.16.
    std::int32_t gravity = 65536;
    std::int32_t friction = 0xE800;
    bool flipsGravity = false;
    /// UDMF's `damagetype`, such as "DeathPit".
    std::string damageType;
    Span span;
};

/// All of a map but its Things. Its spans do not follow later edits to the Things of a TEXTMAP.
class Geometry {
public:
    std::vector<MapVertex> vertices;
    std::vector<Line> lines;
    std::vector<Side> sides;
    std::vector<Sector> sectors;

    /// Prepares the two lookups, once the four lists are complete.
    void index();
    /// The sector that holds this 16.16 point, or `none` in the void. A point on a line is on the side that
    /// the game's nodes would give it, if that line were a partition.
    std::int32_t sectorAt(std::int32_t x, std::int32_t y) const;
    /// As `sectorAt`, but in the void it is the sector of the closest line: the game has no void.
    /// `none` only for a map with no lines.
    std::int32_t sectorNear(std::int32_t x, std::int32_t y) const;
    /// Each line that may pass through this 16.16 box, once, in ascending order.
    std::vector<std::int32_t> linesNear(std::int64_t left, std::int64_t bottom, std::int64_t right,
                                        std::int64_t top) const;

private:
    struct Grid;
    std::shared_ptr<const Grid> grid_;
};

/// In map units and degrees.
struct Thing {
    /// The bits of `flags`. UDMF has only `Flip` and `AbsoluteZ`; a binary map has all but that.
    enum Flag : std::uint32_t { Extra = 1, Flip = 2, Special = 4, Ambush = 8, AbsoluteZ = 16 };

    /// Its placement's id: its place in the map, from 1.
    std::uint64_t id = 0;
    std::int32_t type = 0;
    std::int32_t x = 0, y = 0, z = 0;
    std::int32_t angle = 0, pitch = 0, roll = 0;
    std::uint32_t flags = 0;
    /// Binary maps only: the top of the type word, and the whole options word.
    std::int32_t parameter = 0;
    std::uint16_t options = 0;
    std::int32_t tag = 0;
    /// 16.16.
    std::int32_t scale = 65536, spriteScaleX = 65536, spriteScaleY = 65536;
    /// UDMF only: a binary Thing's flags and angle are not turned into arguments.
    std::array<std::int32_t, 10> args{};
    std::array<std::string, 2> stringArgs;
    Span span;
};

/// Where a TEXTMAP sets one of a Thing's fields.
struct WrittenField {
    std::uint32_t thing = 0;
    /// An index of `thingFields`.
    std::uint32_t field = 0;
    std::uint32_t offset = 0, length = 0;
};

struct Relief;

struct Map {
    MapFormat format = MapFormat::Udmf;
    /// "MAP01", which is also the name of a bare TEXTMAP.
    std::string name;
    /// Never null. It keeps its address while only Things change.
    std::shared_ptr<const Geometry> geometry;
    /// Never null in a level. Slope vertices are Things, so it may change with them.
    std::shared_ptr<const Relief> relief;
    std::vector<Thing> things;
    /// The TEXTMAP or THINGS lump, and what it held. No file if the project has no map.
    FileId thingsFile;
    Bytes thingsBytes;
    /// In file order.
    std::vector<WrittenField> writtenFields;
    /// A hash of the text that `geometry` was read from, or the lumps themselves.
    std::size_t geometryHash = 0;
    std::array<Bytes, 4> geometryLumps;
};

} // namespace diorama::srb2
