#include "plugins/galaxy/geometry/rail.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace diorama::galaxy {
namespace {

constexpr float nearEnd = 0.001F;

bool isAtItsPoint(const Vec3f& handle, const Vec3f& point) {
    const auto gap = glm::abs(handle - point);
    return std::max({gap.x, gap.y, gap.z}) <= 0.1F;
}

} // namespace

RailPart::RailPart(const RailPoint& from, const RailPoint& to)
    : isStraight_(isAtItsPoint(from.handleOut, from.position) && isAtItsPoint(to.handleIn, to.position)),
      start_(from.position) {
    if (isStraight_) {
        differences_[0] = to.position - from.position;
        length_ = glm::length(differences_[0]);
        return;
    }
    differences_ = {from.handleOut - from.position, to.handleIn - from.handleOut, to.position - to.handleIn};
    differences_[2] -= differences_[1];
    differences_[1] -= differences_[0];
    differences_[2] -= differences_[1];
    length_ = lengthUpTo(1);
}

Vec3f RailPart::positionAt(float t) const {
    const auto& [first, second, third] = differences_;
    return isStraight_ ? first * t + start_
                       : start_ + first * (3 * t) + second * (3 * t * t) + third * (t * t * t);
}

Vec3f RailPart::velocityAt(float t) const {
    const auto& [first, second, third] = differences_;
    return isStraight_ ? first : (first + second * (2 * t) + third * (t * t)) * 3.0F;
}

Vec3f RailPart::directionAt(float t) const {
    constexpr float chord = 0.01F;
    if (const auto tangent = velocityAt(t); !isNearZero(tangent))
        return glm::normalize(tangent);
    const auto way = t < 0.5F ? positionAt(t + chord) - positionAt(t) : positionAt(t) - positionAt(t - chord);
    return squared(way) > 0 ? glm::normalize(way) : way;
}

/// Simpson's rule, summed in the game's order and rounded as it does.
float RailPart::lengthUpTo(float t) const {
    if (isStraight_)
        return length_ * t;
    constexpr int intervals = 20;
    const float width = t * (1.0F / intervals);
    std::array<float, 2> evenAndOdd{};
    for (int at = 1; at < intervals; ++at)
        evenAndOdd[at % 2] += glm::length(velocityAt(width * static_cast<float>(at)));
    const float ends = 0.5F * (glm::length(velocityAt(0)) + glm::length(velocityAt(t)));
    const float sum = evenAndOdd[1] * 4 + (ends + evenAndOdd[0] * 2);
    return std::floor(1024 * static_cast<float>(1.0 / 3 * width * sum)) / 1024;
}

float RailPart::parameterAt(float distance) const {
    float t = length_ > 0 ? distance / length_ : 0;
    for (int step = 0; step < 5 && !isStraight_; ++step) {
        const auto error = distance - lengthUpTo(t);
        if (std::abs(error) <= 0.01F)
            break;
        t = std::clamp(t + error / glm::length(velocityAt(t)), 0.0F, 1.0F);
    }
    return t;
}

float RailPart::nearestParameter(const Vec3f& point) const {
    if (!(length_ > 0))
        return 0;
    if (isStraight_)
        return std::clamp(glm::dot(point - start_, differences_[0]) / squared(differences_[0]), 0.0F, 1.0F);
    // The floor keeps an absurd length from making the step too small to add.
    const float step = std::max(100 / length_, 1e-4F);
    float best = 0;
    float least = std::numeric_limits<float>::max();
    for (float t = 0; t <= 1; t += step) {
        if (const auto gap = squared(positionAt(t) - point); gap < least) {
            least = gap;
            best = t;
        }
    }
    return best;
}

Rail::Rail(std::span<const RailPoint> points, bool isClosed) : isClosed_(isClosed) {
    // The game carries the rounding error of each sum into the next.
    float total = 0;
    float lost = 0;
    for (std::size_t at = 0; at < points.size() - (isClosed ? 0 : 1); ++at) {
        const auto more = lost + parts_.emplace_back(points[at], points[(at + 1) % points.size()]).length();
        ends_.push_back(total + more);
        lost = more - (ends_.back() - total);
        total = ends_.back();
    }
}

float Rail::confine(float coordinate) const {
    if (!std::isfinite(coordinate) || !(length() > 0))
        return 0;
    if (!isClosed_)
        return std::clamp(coordinate, 0.0F, length());
    const auto rest = std::fmod(coordinate, length());
    return rest < 0 ? rest + length() : rest;
}

std::size_t Rail::partAt(float coordinate) const {
    return static_cast<std::size_t>(std::upper_bound(ends_.begin(), ends_.end() - 1, coordinate) -
                                    ends_.begin());
}

std::pair<const RailPart*, float> Rail::locate(float coordinate) const {
    coordinate = confine(coordinate);
    const auto index = partAt(coordinate);
    const auto& part = parts_[index];
    return {&part, part.parameterAt(std::min(coordinate - coordinateOfPoint(index), part.length()))};
}

Vec3f Rail::positionAt(float coordinate) const {
    const auto [part, t] = locate(coordinate);
    return part->positionAt(t);
}

Vec3f Rail::directionAt(float coordinate) const {
    constexpr float inside = 0.1F;
    const auto [part, t] = locate(coordinate <= 0          ? inside
                                  : coordinate >= length() ? length() - inside
                                                           : coordinate);
    return part->directionAt(t);
}

std::size_t Rail::lastPointPassed(float coordinate, bool goesForwards) const {
    if (coordinate < nearEnd)
        return 0;
    if (length() - coordinate < nearEnd)
        return parts_.size() % pointCount();
    if (goesForwards)
        return partAt(coordinate);
    return static_cast<std::size_t>(std::ranges::lower_bound(ends_, coordinate) - ends_.begin() + 1) %
           pointCount();
}

float Rail::nearestCoordinate(const Vec3f& point) const {
    float best = 0;
    float least = std::numeric_limits<float>::max();
    for (std::size_t at = 0; at < parts_.size(); ++at) {
        const auto t = parts_[at].nearestParameter(point);
        if (const auto gap = squared(parts_[at].positionAt(t) - point); gap < least) {
            least = gap;
            best = coordinateOfPoint(at) + parts_[at].lengthUpTo(t);
        }
    }
    return best;
}

} // namespace diorama::galaxy
