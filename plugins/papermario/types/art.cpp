#include "plugins/papermario/types/art.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <mutex>

namespace diorama::papermario {
namespace {

constexpr std::uint32_t ink = 0xFF33262B;
constexpr std::uint32_t paper = 0xFFFFFDF5;
constexpr std::array<std::uint32_t, 8> palette{0xFFE8825A, 0xFF6DB86B, 0xFFB283D6, 0xFFEBB94A,
                                               0xFF5BB5C4, 0xFFE57FA6, 0xFFB98A5E, 0xFF8C9BE0};

std::uint32_t colourByName(std::string_view name) {
    std::uint32_t hash = 0;
    for (const char letter : name)
        hash = hash * 31 + static_cast<std::uint8_t>(letter);
    return palette[hash % palette.size()];
}

std::uint32_t blend(std::uint32_t from, std::uint32_t to, double share) {
    std::uint32_t result = 0;
    for (int shift = 0; shift < 32; shift += 8)
        result |= static_cast<std::uint32_t>(
                      glm::mix<double>(from >> shift & 0xFF, to >> shift & 0xFF, share) + 0.5)
                  << shift;
    return result;
}

struct Blob {
    Vec2 centre{};
    Vec2 radii{};
    std::uint32_t colour = 0;
    bool isInked = true;

    /// Roughly, in pixels; negative inside.
    double distanceTo(const Vec2& point) const {
        return (glm::length((point - centre) / radii) - 1) * std::min(radii.x, radii.y);
    }
};

/// A round figure with a sprout, inked and cut out with a white margin.
Image cutOut(std::uint32_t colour) {
    const auto dark = blend(colour, ink, 0.45);
    const std::array<Blob, 13> blobs{{
        {{62, 97}, {13, 8}, dark},
        {{54, 16}, {11, 7}, 0xFF7CC46A},
        {{48, 59}, {37, 38}, colour},
        {{43, 76}, {23, 16}, blend(colour, paper, 0.6), false},
        {{33, 98}, {14, 8}, dark},
        {{71, 72}, {7, 10}, colour},
        {{29, 50}, {6, 9}, paper},
        {{48, 50}, {6, 9}, paper},
        {{27.5, 51}, {3.2, 5.5}, ink, false},
        {{46.5, 51}, {3.2, 5.5}, ink, false},
        {{37, 66}, {5, 3}, ink, false},
        {{59, 62}, {5, 3}, blend(colour, 0xFFFF6F7D, 0.6), false},
        {{62, 32}, {7, 4}, blend(colour, paper, 0.45), false},
    }};
    Image image{96, 112};
    for (int y = 0; y < image.height; ++y)
        for (int x = 0; x < image.width; ++x) {
            const Vec2 point{x + 0.5, y + 0.5};
            auto pixel = paper & 0xFFFFFF;
            const auto cover = [&](double distance, std::uint32_t with) {
                if (distance < 0.5)
                    pixel = blend(pixel, with, std::min(0.5 - distance, 1.0));
            };
            for (const auto& blob : blobs)
                cover(blob.distanceTo(point) - 5.5, paper);
            for (const auto& blob : blobs) {
                cover(blob.isInked ? blob.distanceTo(point) - 2 : 1, ink);
                cover(blob.distanceTo(point), blob.colour);
            }
            image.pixels.push_back(pixel);
        }
    return image;
}

/// A box of side 1 on the origin. Each face is a panel in a darker frame, and the front has a mark.
Mesh panelledBox(std::uint32_t colour) {
    Mesh mesh;
    for (int axis = 0; axis < 3; ++axis)
        for (const double side : {1.0, -1.0}) {
            Vec3 out{}, across{}, along{};
            out[axis] = across[(axis + 1) % 3] = side;
            along[(axis + 2) % 3] = 1;
            const auto ring = [&](double half) {
                const auto middle = out / 2.0 + Vec3{0, 0.5, 0};
                return std::array{middle - (across + along) * half, middle + (across - along) * half,
                                  middle + (across + along) * half, middle - (across - along) * half};
            };
            const auto addQuad = [&](const std::array<Vec3, 4>& corners, const Material& material) {
                addTriangle(mesh, {corners[0], corners[1], corners[2]}, material);
                addTriangle(mesh, {corners[0], corners[2], corners[3]}, material);
            };
            const auto addBand = [&](double outer, double inner, const Material& material) {
                for (std::size_t at = 0; at < 4; ++at)
                    addQuad({ring(outer)[at], ring(outer)[(at + 1) % 4], ring(inner)[(at + 1) % 4],
                             ring(inner)[at]},
                            material);
            };
            const Material panel{"panel", colour};
            addBand(0.5, 0.42, {"frame", blend(colour, ink, 0.4)});
            addBand(0.42, 0.14, panel);
            addQuad(ring(0.14), out.z < 0 ? Material{"mark", blend(colour, paper, 0.8)} : panel);
        }
    return mesh;
}

/// The first word that the type's name has counts.
std::uint32_t entityColour(std::string_view type) {
    constexpr std::array<std::pair<std::string_view, std::uint32_t>, 20> colours{{
        {"Inert", 0xFF9A8468}, {"Hidden", 0xFFD9D6C4},  {"Yellow", 0xFFF5C842},  {"Padlock", 0xFFD9B24C},
        {"Red", 0xFFE0524A},   {"Blue", 0xFF4F86E0},    {"Green", 0xFF58B860},   {"Brick", 0xFFC4703F},
        {"Multi", 0xFFC4703F}, {"Hammer1", 0xFFE0BE62}, {"Hammer2", 0xFFA5A39B}, {"Hammer3", 0xFF7F93A8},
        {"Heart", 0xFFF58CA8}, {"Chest", 0xFFB5542F},   {"Crate", 0xFFC9985A},   {"Rock", 0xFF8E8578},
        {"Sign", 0xFFCFA872},  {"Spring", 0xFFE86A5C},  {"Plant", 0xFF6DB86B},   {"Flower", 0xFFE57FA6},
    }};
    for (const auto& [word, colour] : colours)
        if (type.find(word) != std::string::npos)
            return colour;
    return colourByName(type);
}

/// Made once for each colour, so that a viewport keeps its buffers.
template <class Make>
auto cached(std::uint32_t colour, Make make) {
    static std::mutex mutex;
    static std::map<std::uint32_t, decltype(make())> made;
    const std::lock_guard lock(mutex);
    auto& entry = made[colour];
    if (!entry)
        entry = make();
    return entry;
}

} // namespace

std::shared_ptr<const std::vector<Picture>> viewsOf(Image image) {
    const Vec2 anchor{image.width / 2.0, image.height};
    const auto shared = std::make_shared<const Image>(std::move(image));
    const Picture left{shared, anchor};
    const Picture right{shared, anchor, true};
    return std::make_shared<const std::vector<Picture>>(std::vector{left, left, right, right});
}

std::optional<Billboard> billboardFor(const Reading& reading, std::string_view type, double height) {
    const auto own = reading.portraits.find(type);
    const auto colour = type == "player" ? 0xFFE0524A : type == "partner" ? 0xFF6FA8F0 : colourByName(type);
    const auto views = own != reading.portraits.end()
                           ? own->second.views
                           : cached(colour, [&] { return viewsOf(cutOut(colour)); });
    // The game's sprites stand a little taller than their cylinders.
    return Billboard{.views = views,
                     .scale = Vec2(std::max(height, 12.0) * 1.2 / views->front().image->height)};
}

Model entityModel(const Reading& reading, std::string_view type, const Vec3& size) {
    if (const auto own = reading.models.find(type); own != reading.models.end())
        return {.mesh = own->second, .isGround = true};
    const auto colour = entityColour(type);
    return {.mesh = cached(colour, [&] { return std::make_shared<const Mesh>(panelledBox(colour)); }),
            .scale = glm::max(size, 1.0),
            .isGround = true};
}

} // namespace diorama::papermario
