// From one engine's axes, units and angles to another's.
#pragma once

#include "core/geometry/rotation.h"
#include "core/retarget/target.h"
#include "core/retarget/type_map.h"

namespace diorama::retarget {

/// A person stays a person's height, unless the objects would then not fit on the target's flat map.
double usualScale(const Source& source, const TypeMap& map, const Target& target);
/// The one that loses least. Empty where both engines have as many dimensions.
std::optional<View> usualView(const Source& source, const Description& to);

class Conversion {
public:
    /// `map` has its scale.
    Conversion(const Source& source, const TypeMap& map, const Target& target);

    /// For a target in two dimensions, z is what is lost.
    Vec3 position(const Vec3& source) const;
    /// The turn that has an object of the target face and lean as this one does.
    Matrix3 rotation(const Vec3& sourceAngles) const;
    Vec3 scale(const Vec3& sourceScale) const;
    const Vec3& offset() const { return offset_; }

private:
    Vec3 usualOffset(const Source& source, const Target& target, View view) const;

    RotationOrder sourceOrder_;
    /// The source's axes, in the target's.
    Matrix3 axes_;
    /// The same for an object's own, since engines' objects face different ways.
    Matrix3 ownAxes_;
    double scale_;
    Vec3 offset_{};
};

/// As the engine stores them. Without `tilts`, only the angle about the vertical axis.
Vec3 anglesFor(const Matrix3& rotation, const Description& description, bool tilts);
double degreesBetween(const Matrix3& one, const Matrix3& other);
/// Without the crumbs that sines leave, which differ between systems.
Vec3 tidied(const Vec3& numbers);

} // namespace diorama::retarget
