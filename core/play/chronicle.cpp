#include "core/play/chronicle.h"

#include <algorithm>

namespace diorama {
namespace {

constexpr std::size_t mostMarks = 60'000;
constexpr std::size_t mostEvents = 40'000;
constexpr std::size_t mostWarnings = 200;

} // namespace

void Chronicle::add(const Frame& frame, Stop state, std::span<const LoggedEvent> events,
                    const Diagnostics& diagnostics) {
    ++known_;
    ending_ = state;
    for (const auto& object : frame.objects)
        tracks_.add(known_, object);
    // What a level starts with is no news.
    if (known_ > 1)
        markChanges(frame);
    remember(frame);
    notePeaks(frame);
    for (const auto& logged : events) {
        events_.add(logged);
        const auto& event = logged.event;
        if (event.kind != Event::Kind::Hit)
            continue;
        const auto victim = identityOf(event.to);
        const auto attacker = identityOf(event.from);
        if (victim || attacker)
            marks_.add({known_, TimeMark::Kind::Hit, victim ? *victim : *attacker,
                        victim ? attacker : std::nullopt, event.text});
    }
    marks_.keepLast(mostMarks);
    events_.keepLast(mostEvents);
    for (const auto& diagnostic : diagnostics.all()) {
        const auto isSame = [&](const auto& entry) {
            return entry.second.span == diagnostic.span && entry.second.message == diagnostic.message;
        };
        if ((state == Stop::Fault || diagnostics_.size() < mostWarnings) &&
            std::ranges::none_of(diagnostics_, isSame))
            diagnostics_.emplace_back(known_, diagnostic);
    }
}

void Chronicle::markChanges(const Frame& frame) {
    auto before = living_.begin();
    const auto markDeathsUpTo = [&](std::optional<ObjectId> survivor) {
        for (; before != living_.end() && (!survivor || before->first < *survivor); ++before) {
            tracks_.end(known_, before->first);
            if (auto identity = identityOf(before->first))
                marks_.add({known_, TimeMark::Kind::Death, std::move(*identity)});
        }
    };
    for (const auto& object : frame.objects) {
        markDeathsUpTo(object.id);
        const bool isNew = before == living_.end() || before->first != object.id;
        if (isNew)
            marks_.add({known_, TimeMark::Kind::Spawn, Identity{object.id, object.placement, object.type},
                        identityOf(object.spawner)});
        else if ((before++)->second != object.state)
            marks_.add({known_, TimeMark::Kind::State, Identity{object.id, object.placement, object.type},
                        std::nullopt, object.state});
    }
    markDeathsUpTo(std::nullopt);
}

void Chronicle::notePeaks(const Frame& frame) {
    follower_.add(frame, known_);
    const auto& found = follower_.peaks();
    if (std::ranges::count(found, known_, &BudgetPeak::frame) == 0)
        return;
    auto peaks = peaks_.empty() ? Peaks() : peaks_.back().second;
    bool rises = false;
    for (const auto& peak : found) {
        const auto old = std::ranges::find_if(
            peaks.budgets, [&](const BudgetPeak& other) { return other.budget.name == peak.budget.name; });
        if (old != peaks.budgets.end() && old->budget.used >= peak.budget.used)
            continue;
        (old == peaks.budgets.end() ? peaks.budgets.emplace_back() : *old) = peak;
        if (&peak == &found.front())
            peaks.spawner = follower_.spawner();
        rises = true;
    }
    if (rises)
        peaks_.emplace_back(known_, std::move(peaks));
}

void Chronicle::remember(const Frame& frame) {
    living_.resize(frame.objects.size());
    for (std::size_t index = 0; index < living_.size(); ++index) {
        living_[index].first = frame.objects[index].id;
        living_[index].second = frame.objects[index].state;
    }
}

std::optional<Identity> Chronicle::identityOf(std::optional<ObjectId> object) const {
    const auto* identity = object ? tracks_.identityOf(*object) : nullptr;
    return identity ? std::optional(*identity) : std::nullopt;
}

void Chronicle::dropAfter(std::uint32_t number, const Frame& present) {
    known_ = number;
    ending_ = Stop::EndOfFrame;
    tracks_.dropAfter(number);
    marks_.keepFirst(marks_.countUpTo(number));
    events_.keepFirst(events_.countUpTo(number));
    std::erase_if(diagnostics_, [&](const auto& entry) { return entry.first > number; });
    std::erase_if(peaks_, [&](const auto& entry) { return entry.first > number; });
    follower_ = {};
    follower_.add(present, number);
    remember(present);
}

Diagnostics Chronicle::diagnosticsUpTo(std::uint32_t frame) const {
    Diagnostics found;
    for (const auto& [first, diagnostic] : diagnostics_)
        if (first <= frame)
            found.add(diagnostic);
    return found;
}

void Chronicle::describe(Hindsight& hindsight) const {
    hindsight.known = known_;
    hindsight.ending = ending_;
    hindsight.marks = marks_;
    hindsight.events = events_;
    if (!peaks_.empty())
        hindsight.peaks = peaks_.back().second;
}

} // namespace diorama
