#pragma once

#include "core/play/frame.h"

#include <unordered_map>

namespace diorama {

struct BudgetPeak {
    /// With the most that was used. A limit of 0 is none.
    Budget budget;
    /// The first that used so much.
    std::uint32_t frame = 0;

    bool isOverrun() const { return budget.limit != 0 && budget.used > budget.limit; }
};

/// The object that the most others came from, directly or through those that it made.
struct BusiestSpawner {
    ObjectId id = 0;
    std::string type;
    std::optional<PlacementId> placement;
    std::size_t descendants = 0;
};

/// The pool as a budget. What is only shown, and on none of the engine's lists, takes no slot.
Budget poolBudget(const Frame& frame);

/// Follows a run's budgets. Give it the frames in order; it can blame only a spawner that it has seen.
class BudgetPeaks {
public:
    void add(const Frame& frame, std::uint32_t number);

    /// The pool comes first. Empty until a frame is added.
    const std::vector<BudgetPeak>& peaks() const { return peaks_; }
    /// At the pool's peak. Empty if no object there was made by another.
    const std::optional<BusiestSpawner>& spawner() const { return spawner_; }

private:
    /// True if it is a new peak.
    bool note(const Budget& budget, std::uint32_t number);
    void traceAncestors(const Frame& frame);
    std::optional<BusiestSpawner> busiestIn(const Frame& frame) const;

    std::vector<BudgetPeak> peaks_;
    std::optional<BusiestSpawner> spawner_;
    /// For each object of the last frame: its first ancestor, which may be itself.
    std::unordered_map<ObjectId, std::shared_ptr<const BusiestSpawner>> ancestors_;
};

} // namespace diorama
