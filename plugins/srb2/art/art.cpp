#include "plugins/srb2/art/art.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "exporters/doom/picture.h"
#include "plugins/srb2/files/package.h"

#include <algorithm>
#include <mutex>
#include <span>
#include <variant>

namespace diorama::srb2 {
namespace {

// The parts of a frame word.
constexpr std::uint32_t frameMask = 0xFF;
constexpr std::uint32_t verticalFlip = 1 << 24;
constexpr std::uint32_t horizontalFlip = 1 << 25;
constexpr int translucencyShift = 16;
constexpr int brightnessShift = 20;
constexpr std::uint32_t fullDark = 2;

/// The greens that a skin colour replaces.
constexpr std::size_t firstRecoloured = 96;
constexpr std::string_view frameLetters = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789abcdefghijklmnopqrstuvwxyz!@";
/// Anticlockwise from the front, in sixteenths of a turn.
constexpr std::string_view rotationLetters = "192A3B4C5D6E7F8G";

/// A few bytes can make a picture of 64 MB. Patches count each time that they are drawn, but are not kept.
constexpr std::size_t mostBytesKept = limits::unpackedBytes, mostBytesDecoded = 8 * mostBytesKept;

using Views = std::shared_ptr<const std::vector<Picture>>;

struct Lump {
    const Package* package = nullptr;
    const Item* item = nullptr;
};

struct Side {
    Lump lump;
    bool mirrored = false;
};

using Sides = std::array<Side, rotationLetters.size()>;
using TextureSource = std::variant<Lump, doom::Composite>;

} // namespace

struct Art::Store {
    std::vector<Package> packages;
    std::unordered_map<std::string, Lump> lumps, flats;
    std::unordered_map<std::string, TextureSource> textures;
    /// By the sprite's four letters and the frame's.
    std::unordered_map<std::string, Sides> frames;
    doom::Palette palette = doom::readPalette({});

    std::mutex mutex;
    Diagnostics problems;
    std::map<std::pair<const Item*, ColourRamp>, std::pair<SharedImage, Vec2>> sprites;
    std::map<std::pair<const Sides*, std::pair<ColourRamp, bool>>, Views> views;
    std::map<std::pair<std::string, bool>, SharedImage> images;

    std::size_t bytesKept = 0, bytesDecoded = 0;

    bool isFull() const { return bytesKept > mostBytesKept || bytesDecoded > mostBytesDecoded; }

    void count(std::size_t& total, std::size_t bytes) {
        const bool wasFull = isFull();
        total += bytes;
        if (isFull() && !wasFull)
            problems.error(
                {}, "the pictures take more than {} MB, or {} MB to put together, so the rest are not shown",
                mostBytesKept / limits::megabyte, mostBytesDecoded / limits::megabyte);
    }

    SharedImage keep(Image image) {
        count(bytesKept, std::span(image.pixels).size_bytes());
        return std::make_shared<const Image>(std::move(image));
    }

    void addSide(std::string_view sprite, char frame, char rotation, Side side) {
        auto& sides = frames[toUpper(sprite) + frame];
        for (std::size_t at = 0; at < sides.size(); ++at) {
            const bool isLeft = at < sides.size() / 2;
            if (rotation == rotationLetters[at] ||
                (at % 2 == 0 && (rotation == '0' || rotation == (isLeft ? 'L' : 'R'))))
                sides[at] = side;
            else if (rotation == '0')
                sides[at] = {};
        }
    }

    void add(const Package& package, const Item& item) {
        const Lump lump{&package, &item};
        const auto name = toUpper(item.name);
        const std::string_view spelt = item.name;
        lumps[name] = lump;
        if (item.role == Role::Flat)
            flats[name] = lump;
        else if (item.role == Role::Texture)
            textures[name] = lump;
        else if (item.role == Role::Sprite && (spelt.size() == 6 || spelt.size() == 8))
            for (std::size_t at = 4; at < spelt.size(); at += 2)
                addSide(spelt.substr(0, 4), spelt[at], spelt[at + 1], {lump, at > 4});
    }

    void addComposites(const Package& package) {
        for (const auto& item : *package.items)
            if (const auto text = equalsIgnoringCase(item.name.substr(0, item.name.find('.')), "TEXTURES")
                                      ? package.readStored(item, problems)
                                      : nullptr)
                for (const auto& texture : doom::readComposites(*text, package.fileOf(item.path), problems))
                    textures[texture.name] = texture;
    }

    std::optional<doom::Picture> decode(const Lump& lump, const ColourRamp* ramp = nullptr) {
        const auto bytes = isFull() ? nullptr : lump.package->readStored(*lump.item, problems);
        if (!bytes)
            return std::nullopt;
        auto colours = palette;
        for (std::size_t shade = 0; ramp && shade < ramp->size(); ++shade)
            colours[firstRecoloured + shade] = palette[(*ramp)[shade]];
        const auto file = lump.package->fileOf(lump.item->path);
        auto picture = (lump.item->role == Role::Flat ? doom::decodeFlat
                                                      : doom::decodePicture)(*bytes, colours, file, problems);
        // One that fails may have been decoded nearly to its end.
        constexpr auto largestPicture = 64 * limits::megabyte;
        count(bytesDecoded, bytes->size() + (picture ? std::span(picture->image.pixels).size_bytes()
                                                     : std::min(bytes->size() * 4096, largestPicture)));
        if (picture && ramp && doom::isPng(*bytes)) {
            const auto greens = std::span(palette).subspan(firstRecoloured, ramp->size());
            for (auto& pixel : picture->image.pixels)
                if (const auto green = std::ranges::find(greens, pixel); green != greens.end())
                    pixel = colours[firstRecoloured + (green - greens.begin())];
        }
        return picture;
    }

    Picture pictureOf(const Side& side, const ColourRamp* ramp, bool flipped) {
        const auto [known, isNew] = sprites.try_emplace({side.lump.item, ramp ? *ramp : ColourRamp()});
        if (auto decoded = isNew ? decode(side.lump, ramp) : std::nullopt)
            known->second = {keep(std::move(decoded->image)), {decoded->left, decoded->top}};
        Picture picture{known->second.first, known->second.second, side.mirrored != flipped};
        if (picture.image && picture.flipX)
            picture.anchor.x = picture.image->width - picture.anchor.x;
        return picture;
    }

    /// A side that is missing shows the one before it.
    Views viewsOf(const Sides& sides, const ColourRamp* ramp, bool flipped) {
        const auto first = std::ranges::find_if(sides, [](const Side& side) { return side.lump.item; });
        if (first == sides.end())
            return nullptr;
        const bool isSingle = std::ranges::all_of(sides, [&](const Side& side) {
            return !side.lump.item ||
                   (side.lump.item == first->lump.item && side.mirrored == first->mirrored);
        });
        const std::size_t stride = isSingle ? sides.size() : sides[1].lump.item ? 1 : 2;
        std::vector<Picture> pictures;
        auto shown = *first;
        for (std::size_t at = 0; at < sides.size(); at += stride) {
            shown = sides[at].lump.item ? sides[at] : shown;
            if (!pictures.emplace_back(pictureOf(shown, ramp, flipped)).image)
                return nullptr;
        }
        return std::make_shared<const std::vector<Picture>>(std::move(pictures));
    }

    SharedImage imageOf(const TextureSource& source) {
        if (const auto* lump = std::get_if<Lump>(&source)) {
            auto picture = decode(*lump);
            return picture ? keep(std::move(picture->image)) : nullptr;
        }
        if (isFull())
            return nullptr;
        const auto& texture = std::get<doom::Composite>(source);
        Image image{texture.width, texture.height};
        image.pixels.resize(static_cast<std::size_t>(image.width) * image.height);
        count(bytesDecoded, std::span(image.pixels).size_bytes());
        bool isDrawn = false;
        for (const auto& patch : texture.patches) {
            const auto lump = lumps.find(patch.name);
            if (lump == lumps.end()) {
                problems.error({}, "the texture {} uses {}, which no archive holds", texture.name,
                               patch.name);
            } else if (const auto picture = decode(lump->second)) {
                doom::drawPatch(image, picture->image, patch);
                isDrawn = true;
            }
        }
        return isDrawn ? keep(std::move(image)) : nullptr;
    }
};

Art::Art() : store_(std::make_unique<Store>()) {}

Art::Art(const std::vector<Package>& packages) : Art() {
    store_->packages = packages;
    for (const auto& package : store_->packages) {
        for (const auto& item : *package.items)
            if (item.role == Role::Other || item.role >= Role::Sprite)
                store_->add(package, item);
        store_->addComposites(package);
    }
    if (const auto lump = store_->lumps.find("PLAYPAL"); lump != store_->lumps.end())
        if (const auto bytes = lump->second.package->readStored(*lump->second.item, store_->problems))
            store_->palette = doom::readPalette(*bytes);
}

Art::~Art() = default;

std::optional<Billboard> Art::billboard(const Definitions& definitions, std::int32_t sprite,
                                        std::uint32_t frame, std::int32_t colour) const {
    constexpr std::string_view prefix = "SPR_";
    const auto& name = definitions.spriteNames.name(sprite);
    if (store_->frames.empty() || name.empty() || (frame & frameMask) >= frameLetters.size())
        return std::nullopt;
    const auto sides = store_->frames.find(name.substr(prefix.size()) + frameLetters[frame & frameMask]);
    if (sides == store_->frames.end())
        return std::nullopt;
    const auto* ramp = rampOf(definitions, colour);
    const bool flipped = frame & horizontalFlip;
    const std::scoped_lock lock(store_->mutex);
    const auto [known, isNew] =
        store_->views.try_emplace({&sides->second, {ramp ? *ramp : ColourRamp(), flipped}});
    if (isNew)
        known->second = store_->viewsOf(sides->second, ramp, flipped);
    if (!known->second)
        return std::nullopt;
    return shownAsFrame(known->second, frame);
}

Billboard shownAsFrame(std::shared_ptr<const std::vector<Picture>> views, std::uint32_t frame) {
    const auto tenths = static_cast<float>(std::min(frame >> translucencyShift & 0xF, 10U));
    return Billboard{.views = std::move(views),
                     .scale = {1, frame & verticalFlip ? -1 : 1},
                     .opacity = 1 - tenths / 10,
                     .light = (frame >> brightnessShift & 3) == fullDark ? 0.0F : 1.0F};
}

SharedImage Art::texture(const std::string& name, bool flat) const {
    const std::scoped_lock lock(store_->mutex);
    const auto [known, isNew] = store_->images.try_emplace({name, flat});
    if (!isNew)
        return known->second;
    const auto asFlat = store_->flats.find(name);
    const auto asTexture = store_->textures.find(name);
    if (asFlat != store_->flats.end() && (flat || asTexture == store_->textures.end()))
        known->second = store_->imageOf(asFlat->second);
    else if (asTexture != store_->textures.end())
        known->second = store_->imageOf(asTexture->second);
    return known->second;
}

Diagnostics Art::problems() const {
    const std::scoped_lock lock(store_->mutex);
    return store_->problems;
}

} // namespace diorama::srb2
