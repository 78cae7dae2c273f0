#include "core/play/tracks.h"

#include <glm/geometric.hpp>

#include <algorithm>
#include <limits>
#include <tuple>

namespace diorama {
namespace {

constexpr std::size_t mostBytes = std::size_t{20} << 20;
constexpr std::size_t mostTrails = 12;

/// The furthest that they are apart. One that exists without the other counts for next to nothing.
double difference(const Route& left, const Route& right) {
    double most = 0;
    for (std::size_t index = 0; index < std::min(left.size(), right.size()); ++index)
        if (left[index] != right[index])
            most = std::max(most, left[index] && right[index] ? glm::distance(*left[index], *right[index])
                                                              : std::numeric_limits<double>::min());
    return most;
}

void moveBy(Route& route, const Vec3& offset) {
    for (auto& point : route)
        if (point)
            *point += offset;
}

} // namespace

void Tracks::add(std::uint32_t frame, const LiveObject& object) {
    if (frame != lastFrame_ && bytes_ > mostBytes)
        forgetBefore(firstFrame_ + (frame - firstFrame_) / 4);
    lastFrame_ = frame;
    auto& track = tracks_[object.id];
    if (track.samples.empty()) {
        track.identity = {object.id, object.placement, object.type};
        bytes_ += sizeof(Track);
    }
    if (!object.shapes.empty())
        track.middle = object.shapes[0].bounds.centre();
    const glm::vec3 position(object.position);
    if (track.samples.empty() || !track.samples.back().exists || track.samples.back().position != position)
        append(track, {frame, position});
}

void Tracks::end(std::uint32_t frame, ObjectId object) {
    lastFrame_ = frame;
    if (const auto found = tracks_.find(object); found != tracks_.end())
        append(found->second, {.frame = frame, .exists = false});
}

void Tracks::append(Track& track, const Sample& sample) {
    track.samples.push_back(sample);
    bytes_ += sizeof(Sample);
}

void Tracks::dropAfter(std::uint32_t frame) {
    bytes_ = 0;
    for (auto& [id, track] : tracks_) {
        auto& samples = track.samples;
        samples.erase(std::ranges::upper_bound(samples, frame, {}, &Sample::frame), samples.end());
        bytes_ += samples.empty() ? 0 : sizeof(Track) + samples.size() * sizeof(Sample);
    }
    std::erase_if(tracks_, [](const auto& entry) { return entry.second.samples.empty(); });
    lastFrame_ = frame;
    firstFrame_ = std::min(firstFrame_, frame + 1);
}

void Tracks::forgetBefore(std::uint32_t frame) {
    for (auto& [id, track] : tracks_) {
        auto first = std::ranges::upper_bound(track.samples, frame, {}, &Sample::frame);
        if (first != track.samples.begin() && std::prev(first)->exists)
            --first;
        track.samples = std::vector(first, track.samples.end());
    }
    firstFrame_ = frame;
    dropAfter(lastFrame_);
}

const Identity* Tracks::identityOf(ObjectId object) const {
    const auto found = tracks_.find(object);
    return found == tracks_.end() ? nullptr : &found->second.identity;
}

bool Tracks::existsIn(const Track* track, Window window) {
    return track && track->samples.front().frame <= window.last &&
           (track->samples.back().exists || track->samples.back().frame > window.first);
}

Route Tracks::routeOf(const Track* track, Window window) const {
    Route route;
    std::span<const Sample> samples;
    if (track)
        samples = track->samples;
    auto next = std::ranges::upper_bound(samples, window.first, {}, &Sample::frame);
    for (auto frame = window.first; frame <= std::min(window.last, lastFrame_); ++frame) {
        while (next != samples.end() && next->frame <= frame)
            ++next;
        route.emplace_back();
        if (next != samples.begin() && std::prev(next)->exists)
            route.back() = Vec3(std::prev(next)->position);
    }
    return route;
}

std::vector<Trail> Tracks::trails(Window window, const Watch& watch, const Tracks* former) const {
    window.first = std::max({window.first, firstFrame_, former ? former->firstFrame_ : 1});
    // An edit renumbers objects, so the two runs' are paired by placement, type and order of birth.
    using Kin = std::pair<std::optional<PlacementId>, std::string_view>;
    std::map<Kin, std::vector<std::pair<const Track*, const Track*>>> pairs;
    for (const auto& [id, track] : tracks_)
        if (former || track.identity.isWatchedBy(watch))
            pairs[{track.identity.placement, track.identity.type}].emplace_back(&track, nullptr);
    if (former) {
        std::map<Kin, std::size_t> seen;
        for (const auto& [id, track] : former->tracks_) {
            const Kin kin{track.identity.placement, track.identity.type};
            auto& siblings = pairs[kin];
            const auto index = seen[kin]++;
            siblings.resize(std::max(siblings.size(), index + 1));
            siblings[index].second = &track;
        }
    }

    std::vector<std::pair<double, Trail>> found;
    const auto trim = [&] {
        std::ranges::stable_sort(found, [](const auto& left, const auto& right) {
            return std::tie(left.second.isWatched, left.first) >
                   std::tie(right.second.isWatched, right.first);
        });
        found.resize(std::min(found.size(), mostTrails));
    };
    for (const auto& [kin, siblings] : pairs) {
        for (const auto& [now, before] : siblings) {
            if (!existsIn(now, window) && !existsIn(before, window))
                continue;
            const auto& either = now ? *now : *before;
            Trail trail{either.identity, now && now->identity.isWatchedBy(watch), window.first,
                        routeOf(now, window), former ? former->routeOf(before, window) : Route()};
            const auto apart = difference(trail.route, trail.former);
            if (apart == 0 && !trail.isWatched)
                continue;
            if (apart == 0)
                trail.former.clear();
            moveBy(trail.route, either.middle);
            moveBy(trail.former, either.middle);
            found.emplace_back(apart, std::move(trail));
            if (found.size() > 4 * mostTrails)
                trim();
        }
    }
    trim();
    std::vector<Trail> trails;
    trails.reserve(found.size());
    for (auto& [apart, trail] : found)
        trails.push_back(std::move(trail));
    return trails;
}

} // namespace diorama
