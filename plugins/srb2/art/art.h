#pragma once

#include "core/level/shape.h"
#include "plugins/srb2/definitions/definitions.h"

namespace diorama::srb2 {

struct Package;

/// The pictures in the game's archives and the add-ons. Any thread may ask; each is decoded once.
class Art {
public:
    /// With no pictures.
    Art();
    /// Later packages replace the pictures of earlier ones.
    explicit Art(const std::vector<Package>& packages);
    ~Art();

    /// With the frame word's translucency, brightness and flips; empty if there is no such picture.
    /// `colour` is a skin colour, or 0. The caller sets `order`, and multiplies `scale` and `light`.
    std::optional<Billboard> billboard(const Definitions& definitions, std::int32_t sprite,
                                       std::uint32_t frame, std::int32_t colour = 0) const;
    /// For a wall, or with `flat` for a floor or ceiling, by its name in capitals. Null if there is none.
    SharedImage texture(const std::string& name, bool flat) const;
    /// What was wrong with the pictures asked for so far.
    Diagnostics problems() const;

private:
    struct Store;
    std::unique_ptr<Store> store_;
};

/// With the translucency, the darkness and the vertical flip of a frame word.
Billboard shownAsFrame(std::shared_ptr<const std::vector<Picture>> views, std::uint32_t frame);

} // namespace diorama::srb2
