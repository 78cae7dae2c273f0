#pragma once

#include "core/geometry/image.h"
#include "plugins/sm64/models/model_files.h"

#include <set>

namespace diorama::sm64 {

/// As a display list describes it.
struct TextureUse {
    const ModelArray* texels = nullptr;
    const ModelArray* palette = nullptr;
    /// `G_IM_FMT_…` and `G_IM_SIZ_…`.
    int format = 0;
    int size = 0;
    int width = 0;
    int height = 0;
    /// Otherwise every pixel is made opaque.
    bool keepsAlpha = false;

    auto operator<=>(const TextureUse&) const = default;
};

class Textures {
public:
    explicit Textures(const ModelFiles& files) : files_(files) {}

    /// From its picture, or from the bytes in its array. Null if there is neither, or once the textures have
    /// taken 256 MB.
    SharedImage imageOf(const TextureUse& use);
    /// The pictures that were asked for and are not there, or cannot be read.
    const std::set<FileId>& missing() const { return missing_; }

private:
    std::optional<Image> load(const TextureUse& use);

    const ModelFiles& files_;
    std::map<TextureUse, SharedImage> images_;
    std::set<FileId> missing_;
    std::size_t bytesSpent_ = 0;
};

/// For a cut-out whose picture is missing, which would otherwise be a wall: a white disc, or a lattice if it
/// repeats. The game draws many round things in two halves, and names their pictures so.
SharedImage standInCutOut(std::string_view pictureName, bool repeats);

} // namespace diorama::sm64
