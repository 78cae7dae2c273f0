#include "core/play/budget_peaks.h"

#include <algorithm>

namespace diorama {

Budget poolBudget(const Frame& frame) {
    const auto listed =
        std::ranges::count_if(frame.objects, [](const LiveObject& object) { return !object.list.empty(); });
    return {"pool", listed != 0 ? listed : std::ssize(frame.objects),
            static_cast<std::int64_t>(frame.poolSize), "objects"};
}

void BudgetPeaks::add(const Frame& frame, std::uint32_t number) {
    traceAncestors(frame);
    if (note(poolBudget(frame), number))
        spawner_ = busiestIn(frame);
    for (const auto& budget : frame.budgets)
        note(budget, number);
}

bool BudgetPeaks::note(const Budget& budget, std::uint32_t number) {
    const auto known =
        std::ranges::find_if(peaks_, [&](const BudgetPeak& peak) { return peak.budget.name == budget.name; });
    if (known != peaks_.end() && budget.used <= known->budget.used)
        return false;
    (known == peaks_.end() ? peaks_.emplace_back() : *known) = {budget, number};
    return true;
}

void BudgetPeaks::traceAncestors(const Frame& frame) {
    // A spawner is older than what it makes, so it is met first.
    for (const auto& object : frame.objects) {
        if (ancestors_.contains(object.id))
            continue;
        const auto parent = object.spawner ? ancestors_.find(*object.spawner) : ancestors_.end();
        auto ancestor = parent != ancestors_.end() ? parent->second
                                                   : std::make_shared<const BusiestSpawner>(BusiestSpawner{
                                                         object.id, object.type, object.placement});
        ancestors_.emplace(object.id, std::move(ancestor));
    }
    if (ancestors_.size() > frame.objects.size())
        std::erase_if(ancestors_, [&](const auto& entry) {
            return !std::ranges::binary_search(frame.objects, entry.first, {}, &LiveObject::id);
        });
}

std::optional<BusiestSpawner> BudgetPeaks::busiestIn(const Frame& frame) const {
    std::unordered_map<ObjectId, std::size_t> counts;
    const BusiestSpawner* busiest = nullptr;
    std::size_t most = 0;
    for (const auto& object : frame.objects) {
        const auto known = ancestors_.find(object.id);
        if (known == ancestors_.end() || known->second->id == object.id)
            continue;
        if (const auto count = ++counts[known->second->id]; count > most) {
            most = count;
            busiest = known->second.get();
        }
    }
    if (!busiest)
        return std::nullopt;
    return BusiestSpawner{busiest->id, busiest->type, busiest->placement, most};
}

} // namespace diorama
