#include "plugins/srb2/art/markers.h"

#include "plugins/srb2/runtime/fixed.h"
#include "plugins/srb2/runtime/flags.h"
#include "plugins/srb2/runtime/stock.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <mutex>
#include <numbers>

namespace diorama::srb2 {
namespace {

constexpr int side = 64;
constexpr int sidesRound = 8;
constexpr std::uint32_t gold = 0xF7C531;
constexpr std::uint32_t white = 0xF4F6FA;
constexpr std::uint32_t steel = 0x8D96A6;
constexpr std::uint32_t ink = 0x1C2030;

enum class Kind : std::uint8_t { Player, Enemy, Ring, Ball, Spring, Monitor, Spikes, Block, Plant, Spark };

/// A square picture whose x runs from -1 to 1, and whose y runs from 0 at the bottom to 2.
class Canvas {
public:
    /// Clear pixels have a colour too, which shows at the edges once it is scaled down.
    explicit Canvas(std::uint32_t fringe)
        : image_{side, side, std::vector(std::size_t{side} * side, fringe)} {}

    /// `distance` is below 0 inside the shape, which gets a dark rim and is lit from above.
    template <class Distance>
    void fill(std::uint32_t colour, const Distance& distance) {
        constexpr double rim = 0.07;
        for (int row = 0; row < side; ++row) {
            for (int column = 0; column < side; ++column) {
                const Vec2 point((column + 0.5) * 2 / side - 1, 2 - (row + 0.5) * 2 / side);
                if (const double depth = -distance(point); depth >= 0)
                    image_.pixels[row * side + column] =
                        shaded(colour, depth < rim ? 0.35 : 0.8 + 0.1 * point.y);
            }
        }
    }

    void ellipse(std::uint32_t colour, const Vec2& middle, const Vec2& half) {
        fill(colour, [&](const Vec2& point) {
            return (glm::length((point - middle) / half) - 1) * std::min(half.x, half.y);
        });
    }

    void box(std::uint32_t colour, const Vec2& middle, const Vec2& half) {
        fill(colour, [&](const Vec2& point) {
            const auto beyond = glm::abs(point - middle) - half;
            return std::max(beyond.x, beyond.y);
        });
    }

    void spike(std::uint32_t colour, double x, double halfWidth, double height) {
        fill(colour,
             [&](const Vec2& point) { return std::abs(point.x - x) - halfWidth * (1 - point.y / height); });
    }

    /// On a round head that is turned this far from the viewer.
    void eyes(double radians, double y) {
        for (const double eye : {-0.4, 0.4}) {
            if (std::cos(radians + eye) < 0.2)
                continue;
            const double x = -0.7 * std::sin(radians + eye);
            ellipse(white, {x, y}, {0.24, 0.3});
            ellipse(ink, {x - 0.08 * std::sin(radians), y}, {0.1, 0.14});
        }
    }

    Picture picture() { return {std::make_shared<const Image>(std::move(image_)), {side / 2, side}}; }

private:
    static std::uint32_t shaded(std::uint32_t colour, double light) {
        std::uint32_t result = 0xFF000000;
        for (const int shift : {0, 8, 16})
            result |= static_cast<std::uint32_t>((colour >> shift & 0xFF) * light) << shift;
        return result;
    }

    Image image_;
};

Picture draw(Kind kind, std::uint32_t colour, double turn) {
    Canvas canvas(colour);
    switch (kind) {
    case Kind::Player:
        canvas.box(white, {0, 0.4}, {0.5, 0.4});
        canvas.ellipse(colour, {0, 1.3}, {1, 0.7});
        canvas.eyes(turn, 1.3);
        break;
    case Kind::Enemy:
        for (const double x : {-0.55, 0.55})
            canvas.ellipse(steel, {x, 0.3}, {0.35, 0.3});
        canvas.ellipse(colour, {0, 1.1}, {1, 0.9});
        canvas.eyes(turn, 1.2);
        break;
    case Kind::Ring:
        canvas.fill(colour, [](const Vec2& point) {
            return std::abs(glm::distance(point, Vec2(0, 1)) - 0.78) - 0.22;
        });
        break;
    case Kind::Ball: canvas.ellipse(colour, {0, 1}, {1, 1}); break;
    case Kind::Spring:
        for (const double y : {0.25, 0.7, 1.15})
            canvas.ellipse(steel, {0, y}, {0.65, 0.28});
        canvas.box(colour, {0, 1.65}, {1, 0.35});
        break;
    case Kind::Monitor:
        canvas.box(steel, {0, 1}, {1, 1});
        canvas.box(colour, {0, 1.15}, {0.7, 0.55});
        break;
    case Kind::Spikes:
        for (const double x : {-0.6, 0.6, 0.0})
            canvas.spike(white, x, 0.4, 2);
        break;
    case Kind::Block: canvas.box(colour, {0, 1}, {1, 1}); break;
    case Kind::Plant:
        canvas.box(0x3F9A48, {0, 0.6}, {0.14, 0.6});
        canvas.ellipse(colour, {0, 1.4}, {0.8, 0.6});
        canvas.ellipse(gold, {0, 1.4}, {0.3, 0.24});
        break;
    case Kind::Spark:
        canvas.fill(white, [](const Vec2& point) { return std::abs(point.x) + std::abs(point.y - 1) - 0.6; });
        break;
    }
    return canvas.picture();
}

std::shared_ptr<const std::vector<Picture>> viewsOf(Kind kind, std::uint32_t colour) {
    static std::mutex mutex;
    static std::map<std::pair<Kind, std::uint32_t>, std::shared_ptr<const std::vector<Picture>>> drawn;
    const std::scoped_lock lock(mutex);
    auto& views = drawn[{kind, colour}];
    if (!views) {
        std::vector<Picture> pictures(kind == Kind::Player || kind == Kind::Enemy ? sidesRound : 1);
        for (int index = 0; auto& picture : pictures)
            picture = draw(kind, colour, 2 * std::numbers::pi * index++ / sidesRound);
        views = std::make_shared<const std::vector<Picture>>(std::move(pictures));
    }
    return views;
}

/// A colour that the type's name has, or else one that tells it from its neighbours.
std::uint32_t colourOf(std::string_view name, std::int32_t type) {
    constexpr std::array<std::pair<std::string_view, std::uint32_t>, 6> named{{{"_PLAYER", 0x3D6BF2},
                                                                               {"_BLUE", 0x4F8DF5},
                                                                               {"_RED", 0xE8503F},
                                                                               {"_YELLOW", gold},
                                                                               {"_GOLD", gold},
                                                                               {"_GREEN", 0x4CC05A}}};
    constexpr std::array<std::uint32_t, 6> others{0xB569E8, 0xF08A3C, 0xEE6FAE, 0x3FC4C9, 0xD9534F, 0x9B8CF2};
    for (const auto& [word, colour] : named)
        if (name.find(word) != std::string_view::npos)
            return colour;
    return name.find("RING") != std::string_view::npos || name.ends_with("COIN")
               ? gold
               : others[static_cast<std::size_t>(type) % others.size()];
}

std::optional<Kind> kindOf(const Appearance& appearance, std::string_view name, std::uint32_t usualFlags) {
    constexpr auto touches = mf::special | mf::solid | mf::shootable | mf::pain | mf::missile | mf::spring;
    const auto has = [&](std::uint32_t any) { return (appearance.flags & any) != 0; };
    if (appearance.type == mt::player)
        return Kind::Player;
    // What has died or been collected only sparkles.
    if (!has(touches) && appearance.sprite == 0)
        return std::nullopt;
    if (!has(touches))
        return has(mf::scenery) && !has(mf::noGravity) && (usualFlags & touches) == 0 ? Kind::Plant
                                                                                      : Kind::Spark;
    return has(mf::hostile)                          ? Kind::Enemy
           : has(mf::spring)                         ? Kind::Spring
           : has(mf::monitor)                        ? Kind::Monitor
           : name.find("SPIKE") != std::string::npos ? Kind::Spikes
           : name.ends_with("RING")                  ? Kind::Ring
           : has(mf::solid)                          ? Kind::Block
                                                     : Kind::Ball;
}

} // namespace

Appearance appearanceOf(const Definitions& definitions, std::int32_t type) {
    const auto& info = definitions.type(type);
    const auto& state = definitions.state(info.spawnstate);
    return {type, state.sprite, static_cast<std::uint32_t>(state.frame),
            static_cast<std::uint32_t>(info.flags)};
}

std::optional<Billboard> billboardOf(const Art& art, const Definitions& definitions,
                                     const Appearance& appearance) {
    const auto& info = definitions.type(appearance.type);
    auto billboard = art.billboard(definitions, appearance.sprite, appearance.frame, appearance.colour);
    const auto& name = definitions.typeNames.name(appearance.type);
    if (const auto kind =
            billboard ? std::nullopt : kindOf(appearance, name, static_cast<std::uint32_t>(info.flags))) {
        constexpr double smallest = 12;
        constexpr double largestSpark = 24;
        auto size = glm::max(Vec2(2 * toUnits(info.radius), toUnits(info.height)), smallest);
        if (kind == Kind::Ring || kind == Kind::Ball || kind == Kind::Spark)
            size = Vec2(std::min({size.x, size.y, kind == Kind::Spark ? largestSpark : size.x}));
        billboard = shownAsFrame(viewsOf(*kind, colourOf(name, appearance.type)), appearance.frame);
        billboard->scale *= size / double{side};
    }
    if (billboard)
        billboard->order = info.dispoffset;
    return billboard;
}

} // namespace diorama::srb2
