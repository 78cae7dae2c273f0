// Display lists, with their names resolved and without the commands that change nothing in a still picture.
#pragma once

#include "plugins/sm64/models/combiner.h"
#include "plugins/sm64/models/model_files.h"

namespace diorama::sm64 {

struct DisplayList;

struct DrawCommand {
    enum class Kind : std::uint8_t {
        Call,        ///< `list`
        Vertices,    ///< from `values`: the first, how many, and the first slot
        Triangle,    ///< three slots
        Mode,        ///< the bits of the geometry mode to clear, and those to set
        Light,       ///< red, green and blue of the directional light
        Ambient,     ///< likewise
        Primitive,   ///< red, green, blue and alpha
        Environment, ///< likewise
        Combine,     ///< `cycles`
        Texturing,   ///< the scale of s and of t
        Image,       ///< `array` is the next to be loaded
        Load,        ///< through this tile
        LoadPalette,
        Tile, ///< the tile, its place in texture memory, format, size; for s then t: wrapping, mask, shift
        TileSize, ///< left, top, right and bottom of the tile that is drawn, in quarter texels
    };

    Kind kind = Kind::Call;
    std::array<int, 10> numbers{};
    const DisplayList* list = nullptr;
    const ModelArray* array = nullptr;
    /// Ten for each vertex: its position, a flag, s and t, and its colour or normal.
    const std::vector<std::int64_t>* values = nullptr;
    std::array<CombinerCycle, 2> cycles{};
};

struct DisplayList {
    std::vector<DrawCommand> commands;
};

class DisplayLists {
public:
    explicit DisplayLists(ModelFiles& files) : files_(files) {}

    /// Null if there is none. It lasts as long as this does.
    const DisplayList* find(std::string_view name, FileId from);

private:
    class Reader;

    ModelFiles& files_;
    std::map<const ModelArray*, DisplayList> lists_;
    std::map<const ModelArray*, std::vector<std::int64_t>> values_;
    int depth_ = 0;
};

} // namespace diorama::sm64
