#pragma once

#include "plugins/galaxy/geometry/maths.h"

#include <span>
#include <vector>

namespace diorama::galaxy {

struct RailPoint {
    Vec3f position{};
    Vec3f handleIn{};
    Vec3f handleOut{};
};

/// The way from one point to the next: straight, or a cubic Bezier curve. `t` runs from 0 to 1.
class RailPart {
public:
    RailPart(const RailPoint& from, const RailPoint& to);

    float length() const { return length_; }
    Vec3f positionAt(float t) const;
    Vec3f directionAt(float t) const;
    float lengthUpTo(float t) const;
    float parameterAt(float distance) const;
    float nearestParameter(const Vec3f& point) const;

private:
    Vec3f velocityAt(float t) const;

    bool isStraight_;
    Vec3f start_;
    /// The first, second and third differences of the control points.
    std::array<Vec3f, 3> differences_{};
    float length_ = 0;
};

/// A coordinate is a distance along it.
class Rail {
public:
    /// It needs two points or more.
    Rail(std::span<const RailPoint> points, bool isClosed);

    bool isClosed() const { return isClosed_; }
    float length() const { return ends_.back(); }
    std::size_t pointCount() const { return parts_.size() + (isClosed_ ? 0 : 1); }
    float coordinateOfPoint(std::size_t point) const { return point == 0 ? 0 : ends_[point - 1]; }
    /// Wraps on a closed rail, and stops at the ends of an open one.
    float confine(float coordinate) const;
    Vec3f positionAt(float coordinate) const;
    Vec3f directionAt(float coordinate) const;
    std::size_t lastPointPassed(float coordinate, bool goesForwards) const;
    float nearestCoordinate(const Vec3f& point) const;

private:
    std::size_t partAt(float coordinate) const;
    std::pair<const RailPart*, float> locate(float coordinate) const;

    bool isClosed_;
    std::vector<RailPart> parts_;
    std::vector<float> ends_;
};

} // namespace diorama::galaxy
