#include "exporters/tiled/paint.h"

#include "exporters/tiled/parse.h"
#include "exporters/tiled/writer.h"
#include "exporters/tiled/xml_tag.h"

#include <zlib.h>
#include <zstd.h>

#include <algorithm>

namespace diorama::tiled {
namespace {

using Gids = std::map<std::size_t, std::uint32_t>;

constexpr std::string_view blanks = " \t\r\n";

Patches paintList(const Map& map, const Layer& layer, const Gids& gids) {
    const std::string_view text = *map.text;
    Patches patches;
    std::size_t start = layer.data.offset + (map.format == Format::Json ? 1 : 0);
    std::size_t reached = 0;
    for (const auto& [cell, gid] : gids) {
        for (; reached < cell; ++reached)
            start = text.find(',', start) + 1;
        start = text.find_first_not_of(blanks, start);
        patches.push_back(
            {spanBetween(map.file, start, text.find_first_of(" \t\r\n,]<", start)), std::to_string(gid)});
    }
    return patches;
}

Patches paintElements(const Map& map, const Layer& layer, const Gids& gids) {
    const std::string_view text = *map.text;
    Patches patches;
    XmlTag tag;
    std::size_t cell = 0;
    for (auto at = text.find('<', layer.data.offset); at < layer.data.end(); at = text.find('<', at + 1)) {
        for (const auto& [opening, closing] : {std::pair{"<!--", "-->"}, {"<![CDATA[", "]]>"}, {"<?", "?>"}})
            if (text.substr(at).starts_with(opening))
                at = text.find(closing, at + std::string_view(opening).size());
        if (!text.substr(at).starts_with("<tile") ||
            (text[at + 5] != '/' && text[at + 5] != '>' && !isBlank(text[at + 5])))
            continue;
        const auto gid = gids.find(cell++);
        if (gid == gids.end())
            continue;
        tag.scan(map.file, text, static_cast<std::uint32_t>(at));
        if (const auto* old = tag.find("gid"))
            patches.push_back({old->value, std::to_string(gid->second)});
        else
            patches.push_back({{map.file, tag.attributesEnd}, fmt::format(" gid=\"{}\"", gid->second)});
    }
    return patches;
}

std::string deflated(std::string bytes, bool isGzip) {
    constexpr int gzipWrapper = 16;
    constexpr int usualMemory = 8;
    z_stream stream{.next_in = reinterpret_cast<Bytef*>(bytes.data()),
                    .avail_in = static_cast<uInt>(bytes.size())};
    if (deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, MAX_WBITS + (isGzip ? gzipWrapper : 0),
                     usualMemory, Z_DEFAULT_STRATEGY) != Z_OK)
        throw std::bad_alloc();
    std::string packed(deflateBound(&stream, bytes.size()), '\0');
    stream.next_out = reinterpret_cast<Bytef*>(packed.data());
    stream.avail_out = static_cast<uInt>(packed.size());
    deflate(&stream, Z_FINISH);
    packed.resize(stream.total_out);
    deflateEnd(&stream);
    return packed;
}

std::string compressed(std::string bytes, std::string_view method) {
    if (method != "zstd")
        return method.empty() ? bytes : deflated(std::move(bytes), method == "gzip");
    std::string packed(ZSTD_compressBound(bytes.size()), '\0');
    const auto size =
        ZSTD_compress(packed.data(), packed.size(), bytes.data(), bytes.size(), ZSTD_CLEVEL_DEFAULT);
    // With room for the worst case, it fails only for want of memory.
    if (ZSTD_isError(size))
        throw std::bad_alloc();
    packed.resize(size);
    return packed;
}

std::string base64Of(std::string_view bytes, bool escapesSlashes) {
    std::string text;
    for (std::size_t at = 0; at < bytes.size(); at += 3) {
        const auto group = bytes.substr(at, 3);
        unsigned bits = 0;
        for (std::size_t index = 0; index < 3; ++index)
            bits = bits << 8 | (index < group.size() ? static_cast<unsigned char>(group[index]) : 0U);
        for (std::size_t index = 0; index < 4; ++index) {
            const char digit = index <= group.size() ? base64Digits[bits >> (18 - 6 * index) & 63] : '=';
            if (digit == '/' && escapesSlashes)
                text += '\\';
            text += digit;
        }
    }
    return text;
}

Patch paintBinary(const Map& map, const Layer& layer, const Gids& gids) {
    auto cells = layer.gids;
    for (const auto& [cell, gid] : gids)
        cells[cell] = gid;
    std::string bytes;
    for (const auto gid : cells)
        for (int shift = 0; shift < 32; shift += 8)
            bytes += static_cast<char>(gid >> shift);
    const std::string_view text = *map.text;
    return {spanBetween(map.file, text.find_first_not_of(blanks, layer.data.offset),
                        text.find_last_not_of(blanks, layer.data.end() - 1) + 1),
            base64Of(compressed(std::move(bytes), layer.compression.value),
                     map.format == Format::Json && text.find("\\/") != std::string_view::npos)};
}

} // namespace

std::size_t tileAfter(const Tileset& tileset, std::uint32_t id) {
    return static_cast<std::size_t>(
        std::ranges::find_if(tileset.tiles, [&](const TileInfo& tile) { return tile.id > id; }) -
        tileset.tiles.begin());
}

Patches paintCells(const Map& map, const Layer& layer, const Gids& gids) {
    if (gids.empty())
        return {};
    if (layer.encoding.value == "base64")
        return {paintBinary(map, layer, gids)};
    return map.format == Format::Xml && layer.encoding.value.empty() ? paintElements(map, layer, gids)
                                                                     : paintList(map, layer, gids);
}

Patches setTileProperty(const Map& map, const Tileset& tileset, const std::string& name,
                        const std::map<std::uint32_t, std::string>& texts, const FileReader& files) {
    const auto file = tileset.span.file;
    const Map external{.file = file, .text = files.read(file), .span = tileset.span};
    const auto& home = file == map.file ? map : external;
    const auto writer = (*home.text)[tileset.span.offset] == '{' ? jsonWriter(home, nullptr, SIZE_MAX)
                                                                 : xmlWriter(home, nullptr);
    Patches patches;
    std::map<std::uint32_t, Revision> unlisted;
    for (const auto& [id, text] : texts) {
        const auto tile = std::ranges::find(tileset.tiles.rbegin(), tileset.tiles.rend(), id, &TileInfo::id);
        const auto* old = tile == tileset.tiles.rend() ? nullptr : findProperty(tile->properties, name);
        const Revision revision{.properties = {{name, old ? old->type : "", text}}};
        if (tile == tileset.tiles.rend())
            unlisted[id] = revision;
        else
            writer->revise(
                {.properties = tile->properties, .span = tile->span, .propertyList = tile->propertyList},
                revision, patches);
    }
    if (!unlisted.empty())
        writer->addTiles(tileset, unlisted, patches);
    return patches;
}

} // namespace diorama::tiled
