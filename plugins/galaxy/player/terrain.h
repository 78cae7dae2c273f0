#pragma once

#include "core/play/walker.h"
#include "plugins/galaxy/geometry/solids.h"

namespace diorama::galaxy {

/// The solids as a walker meets them, whichever way is up for him.
class SolidSurroundings : public Surroundings {
public:
    SolidSurroundings(std::vector<Solid> solids, const Vec3& up) : solids_(std::move(solids)), up_(up) {}

    std::optional<Contact> underfoot(const Vec3& feet) const;
    std::optional<Floor> floor(const Vec3& feet) const override;
    std::optional<double> headroom(const Vec3& feet) const override;
    Vec3 outsideWalls(const Vec3& feet) const override;

private:
    std::vector<Solid> solids_;
    Vec3 up_;
};

} // namespace diorama::galaxy
