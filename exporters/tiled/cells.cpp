// The encodings of a tile layer.
#include "exporters/tiled/parse.h"

#include "core/base/text.h"

#include <zlib.h>
#include <zstd.h>

namespace diorama::tiled {
namespace {

constexpr std::size_t bytesPerGid = 4;

std::string_view dataOf(const Map& map, const Layer& layer) {
    return std::string_view(*map.text).substr(layer.data.offset, layer.data.length);
}

Span startOfData(const Layer& layer) {
    return layer.data.file ? Span{layer.data.file, layer.data.offset}
                           : Span{layer.span.file, layer.span.offset};
}

[[noreturn]] void refuse(const Layer& layer, std::string_view reason) {
    throw ParseError{startOfData(layer),
                     fmt::format("cannot read the layer '{}': {}", layer.name.value, reason)};
}

void decodeCsv(const Map& map, Layer& layer) {
    const auto data = dataOf(map, layer);
    for (std::size_t start = 0; start < data.size();) {
        const auto end = std::min(data.find(',', start), data.size());
        while (start < end && isBlank(data[start]))
            ++start;
        if (start == data.size())
            break;
        const auto span = spanBetween(map.file, layer.data.offset + start, layer.data.offset + end);
        layer.gids.push_back(countOf({"data", trim(data.substr(start, end - start)), span}));
        start = end + 1;
    }
}

std::string decodeBase64(const Map& map, const Layer& layer) {
    const auto data = dataOf(map, layer);
    std::string bytes;
    unsigned pending = 0;
    int pendingBits = 0;
    for (std::size_t at = 0; at < data.size(); ++at) {
        // JSON may escape a slash, or a line end.
        const bool escaped = data[at] == '\\' && map.format == Format::Json;
        at += escaped;
        if (isBlank(data[at]) || data[at] == '=' || (escaped && (data[at] == 'n' || data[at] == 'r')))
            continue;
        const auto digit = base64Digits.find(data[at]);
        if (digit == std::string_view::npos)
            throw ParseError{spanBetween(map.file, layer.data.offset + at, layer.data.offset + at + 1),
                             fmt::format("cannot read the layer '{}': this is not base64", layer.name.value)};
        pending = pending << 6 | static_cast<unsigned>(digit);
        pendingBits += 6;
        if (pendingBits >= 8) {
            pendingBits -= 8;
            bytes += static_cast<char>(pending >> pendingBits);
        }
    }
    return bytes;
}

/// These two give the size that was unpacked, or nothing if the data is damaged or does not fit.
std::optional<std::size_t> inflateInto(std::string& to, std::string& packed) {
    constexpr int zlibOrGzip = MAX_WBITS + 32;
    z_stream stream{.next_in = reinterpret_cast<Bytef*>(packed.data()),
                    .avail_in = static_cast<uInt>(packed.size()),
                    .next_out = reinterpret_cast<Bytef*>(to.data()),
                    .avail_out = static_cast<uInt>(to.size())};
    const bool complete =
        inflateInit2(&stream, zlibOrGzip) == Z_OK && inflate(&stream, Z_FINISH) == Z_STREAM_END;
    inflateEnd(&stream);
    return complete ? std::optional<std::size_t>(stream.total_out) : std::nullopt;
}

std::optional<std::size_t> unzstdInto(std::string& to, const std::string& packed) {
    const auto size = ZSTD_decompress(to.data(), to.size(), packed.data(), packed.size());
    return ZSTD_isError(size) ? std::nullopt : std::optional(size);
}

std::string decompress(const Layer& layer, std::string packed, std::size_t count) {
    const auto& method = layer.compression.value;
    if (method.empty())
        return packed;
    if (method != "zlib" && method != "gzip" && method != "zstd")
        throw ParseError{layer.compression.span,
                         fmt::format("the compression must be zlib, gzip or zstd, not '{}'", method)};
    std::string bytes(count * bytesPerGid, '\0');
    const auto size = method == "zstd" ? unzstdInto(bytes, packed) : inflateInto(bytes, packed);
    if (!size)
        refuse(layer, fmt::format("its {} data is damaged, or holds more cells than the map", method));
    bytes.resize(*size);
    return bytes;
}

void decodeBinary(const Map& map, Layer& layer, std::size_t count) {
    const auto bytes = decompress(layer, decodeBase64(map, layer), count);
    layer.gids.assign(bytes.size() / bytesPerGid, 0);
    for (std::size_t at = 0; at < layer.gids.size() * bytesPerGid; ++at)
        layer.gids[at / bytesPerGid] |= std::uint32_t{static_cast<unsigned char>(bytes[at])}
                                        << (at % bytesPerGid * 8);
}

} // namespace

void decodeCells(const Map& map, Layer& layer, std::size_t count) {
    const auto& encoding = layer.encoding.value;
    if (encoding == "base64")
        decodeBinary(map, layer, count);
    else if (encoding == "csv" && map.format == Format::Xml)
        decodeCsv(map, layer);
    else if (encoding != "csv" && !encoding.empty())
        throw ParseError{layer.encoding.span,
                         fmt::format("the encoding must be csv or base64, not '{}'", encoding)};
    if (layer.gids.size() != count)
        refuse(layer, fmt::format("it has {} cells, and a map of {} by {} needs {}", layer.gids.size(),
                                  map.width.value, map.height.value, count));
}

Span cellSpan(const Map& map, const Layer& layer, std::size_t cell) {
    const bool isList =
        map.format == Format::Json ? layer.encoding.value != "base64" : layer.encoding.value == "csv";
    if (!isList || cell >= layer.gids.size())
        return startOfData(layer);
    constexpr std::string_view digits = "0123456789";
    const auto data = dataOf(map, layer);
    std::size_t start = 0;
    for (; cell > 0; --cell)
        start = data.find(',', start) + 1;
    start = std::min(data.find_first_of(digits, start), data.size());
    const auto end = std::min(data.find_first_not_of(digits, start), data.size());
    return spanBetween(map.file, layer.data.offset + start, layer.data.offset + end);
}

} // namespace diorama::tiled
