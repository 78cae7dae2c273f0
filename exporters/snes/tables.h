// The tables that tmx2snes writes and the map and object modules read. All are little-endian 16-bit words.
#pragma once

#include "core/base/diagnostics.h"

#include <span>

namespace diorama::snes {

using Words = std::vector<std::uint16_t>;

/// A `.b16`, a `.t16` or the `.map` of a tileset: one word for each tile.
std::string writeWords(std::span<const std::uint16_t> words);
std::optional<Words> readWords(FileId file, const FileReader& files, Diagnostics& diagnostics);

/// An entry of a `.t16`. A palette above 7 spills into the priority and flip bits, as it does in tmx2snes.
std::uint16_t tileDefinition(std::uint16_t character, std::uint16_t palette, bool priority);

/// A `.m16`.
struct TileMap {
    std::uint32_t columns = 0;
    std::uint32_t rows = 0;
    Words cells;

    bool operator==(const TileMap&) const = default;
};

constexpr std::uint32_t tileMapHeaderBytes = 6;

std::string writeTileMap(const TileMap& map);
std::optional<TileMap> readTileMap(FileId file, const FileReader& files, Diagnostics& diagnostics);

/// An entry of an `.o16`.
struct ObjectRow {
    std::uint16_t x = 0;
    std::uint16_t y = 0;
    std::uint16_t type = 0;
    std::uint16_t minx = 0;
    std::uint16_t maxx = 0;

    bool operator==(const ObjectRow&) const = default;
};

struct ObjectColumn {
    std::string_view name;
    std::uint16_t ObjectRow::* member;
};

/// In the order of the file.
inline constexpr ObjectColumn objectColumns[] = {{"x", &ObjectRow::x},
                                                 {"y", &ObjectRow::y},
                                                 {"type", &ObjectRow::type},
                                                 {"minx", &ObjectRow::minx},
                                                 {"maxx", &ObjectRow::maxx}};
constexpr std::uint32_t objectRowBytes = 10;
/// In the place of an x.
constexpr std::uint16_t endOfObjects = 0xFFFF;

std::string writeObjectRow(const ObjectRow& row);
std::string writeObjects(std::span<const ObjectRow> rows);
/// Bytes after the end mark are a warning.
std::optional<std::vector<ObjectRow>> readObjects(FileId file, const FileReader& files,
                                                  Diagnostics& diagnostics);

/// With the header `x,y,type,minx,maxx`.
std::string writeObjectCsv(std::span<const ObjectRow> rows);
/// The columns may come in any order; `minx` and `maxx` may be blank or absent.
std::optional<std::vector<ObjectRow>> readObjectCsv(FileId file, const FileReader& files,
                                                    Diagnostics& diagnostics);

} // namespace diorama::snes
