#include "exporters/bmp/bmp.h"

#include <algorithm>
#include <cstdlib>

namespace diorama {
namespace {

constexpr std::size_t infoStart = 14;
constexpr std::size_t shortestInfo = 40;
enum Compression : std::uint8_t { Plain, Runs };

/// Little-endian; zero past the end.
std::uint32_t numberAt(std::string_view bytes, std::size_t offset, std::size_t size) {
    std::uint32_t number = 0;
    for (std::size_t at = 0; at < size && offset + at < bytes.size(); ++at)
        number |= std::uint32_t{static_cast<std::uint8_t>(bytes[offset + at])} << 8 * at;
    return number;
}

/// To plain rows, `stride` bytes apart.
std::string unpackRuns(std::string_view packed, std::size_t stride, std::size_t height) {
    std::string rows(stride * height, '\0');
    std::size_t at = 0, x = 0, y = 0;
    const auto next = [&] { return numberAt(packed, at++, 1); };
    const auto put = [&](std::uint32_t index) {
        if (x < stride && y < height)
            rows[y * stride + x] = static_cast<char>(index);
        ++x;
    };
    while (at < packed.size()) {
        const auto count = next();
        const auto value = next();
        for (std::uint32_t step = 0; step < count; ++step)
            put(value);
        if (count != 0)
            continue;
        if (value == 1)
            break;
        if (value == 0) {
            x = 0;
            ++y;
        } else if (value == 2) {
            x += next();
            y += next();
        } else {
            for (std::uint32_t step = 0; step < value; ++step)
                put(next());
            at += value % 2;
        }
    }
    return rows;
}

} // namespace

std::optional<Png> decodeIndexedBmp(std::string_view bytes) {
    const std::size_t rowsStart = numberAt(bytes, 10, 4);
    const std::size_t infoSize = numberAt(bytes, infoStart, 4);
    const std::size_t width = numberAt(bytes, 18, 4);
    const std::int64_t signedHeight = static_cast<std::int32_t>(numberAt(bytes, 22, 4));
    const auto height = static_cast<std::size_t>(std::abs(signedHeight));
    const auto bits = numberAt(bytes, 28, 2);
    const auto compression = numberAt(bytes, 30, 4);
    if (!bytes.starts_with("BM") || infoSize < shortestInfo || rowsStart > bytes.size() ||
        (bits != 1 && bits != 4 && bits != 8) || compression > (bits == 8 ? Runs : Plain) ||
        std::max(width, height) > maxPngSide || width * height > maxPngPixels)
        return std::nullopt;
    const auto stride = (width * bits + 31) / 32 * 4;
    const auto rows = compression == Runs ? unpackRuns(bytes.substr(rowsStart), stride, height)
                                          : std::string(bytes.substr(rowsStart));
    if (rows.size() < stride * height)
        return std::nullopt;

    Png picture;
    picture.image.width = static_cast<int>(width);
    picture.image.height = static_cast<int>(height);
    for (auto at = infoStart + infoSize; at + 4 <= rowsStart && picture.palette.size() < 1U << bits; at += 4)
        picture.palette.push_back(0xFF000000 | numberAt(bytes, at, 3));
    for (std::size_t y = 0; y < height; ++y) {
        const auto row = (signedHeight > 0 ? height - 1 - y : y) * stride;
        for (std::size_t bit = 0; bit < width * bits; bit += bits)
            picture.indices.push_back(static_cast<std::uint8_t>(
                numberAt(rows, row + bit / 8, 1) >> (8 - bits - bit % 8) & ((1U << bits) - 1)));
    }
    return picture;
}

} // namespace diorama
