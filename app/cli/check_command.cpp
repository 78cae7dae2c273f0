#include "app/cli/commands.h"

#include "app/cli/check_report.h"
#include "core/play/budget_peaks.h"

#include <algorithm>

namespace diorama::cli {
namespace {

constexpr std::int64_t usualFrames = 600;
/// Enough for a plain check to see the objects that are placed at work.
constexpr std::int64_t glanceFrames = 8;

/// It stops at a fault, which `faults` gets.
BudgetPeaks play(const Runtime& runtime, std::int64_t frames, Diagnostics& faults) {
    BudgetPeaks peaks;
    Arena arena;
    runtime.start(arena);
    auto stop = Stop::EndOfFrame;
    for (std::uint32_t frame = 1; frame <= frames && stop == Stop::EndOfFrame; ++frame) {
        Observer observer;
        stop = runtime.step(arena, {}, observer);
        peaks.add(runtime.frame(arena), frame);
        if (stop == Stop::Fault) {
            faults.append(observer.diagnostics);
            faults.error({}, "the run stopped in frame {}", frame);
        }
    }
    return peaks;
}

/// The pool's row comes first, if the level was played.
std::vector<BudgetRow> budgetRows(const Level& level, const BudgetPeaks& peaks) {
    std::vector<BudgetRow> rows;
    for (const auto& peak : peaks.peaks())
        rows.push_back({peak.budget, peak.frame});
    if (const auto& spawner = peaks.spawner(); spawner && !rows.empty()) {
        rows.front().spawner = spawner->type;
        rows.front().spawned = spawner->descendants;
        if (const auto* placement = spawner->placement ? level.find(*spawner->placement) : nullptr)
            rows.front().index = placement - level.placements.data();
    }
    for (const auto& budget : level.budgets)
        rows.push_back({budget});
    return rows;
}

void warnOfOverruns(const Level& level, const BudgetPeaks& peaks, Diagnostics& diagnostics) {
    const Span whole{level.project.manifest || level.project.files.empty() ? level.project.manifest
                                                                           : level.project.files.front()};
    // An engine's own error says more of a table that is too large.
    for (const auto& budget : diagnostics.hasErrors() ? std::vector<Budget>() : level.budgets)
        if (BudgetPeak{budget}.isOverrun())
            diagnostics.warning(whole, "the budget '{}' is overrun: {} of {} {}", budget.name, budget.used,
                                budget.limit, budget.unit);
    for (const auto& peak : peaks.peaks())
        if (const auto& budget = peak.budget; peak.isOverrun())
            diagnostics.warning(whole, "the budget '{}' is overrun in frame {}: {} of {} {}", budget.name,
                                peak.frame, budget.used, budget.limit, budget.unit);
}

/// Gives the budgets, if they were asked for.
std::vector<BudgetRow> check(Context& context, const Workspace& workspace) {
    auto& diagnostics = context.diagnostics;
    const auto& engine = workspace.engine();
    const auto& level = *workspace.level();
    const auto runtime =
        canPlay(engine, level) ? engine.load(level, workspace.documents(), {}, diagnostics) : nullptr;
    Observer observer;
    const auto survey = runtime ? std::optional(runtime->survey(observer)) : std::nullopt;
    diagnostics.append(observer.diagnostics);
    engine.check(level, survey ? &*survey : nullptr, diagnostics);
    const bool printsBudgets = context.arguments.budgets;
    Diagnostics faults;
    const auto peaks =
        runtime ? play(*runtime,
                       printsBudgets ? context.arguments.frames.value_or(usualFrames) : glanceFrames, faults)
                : BudgetPeaks();
    warnOfOverruns(level, peaks, diagnostics);
    if (!printsBudgets)
        return {};
    diagnostics.append(faults);
    return budgetRows(level, peaks);
}

} // namespace

int checkCommand(Context& context) {
    const auto workspace = context.open(Reach::Related);
    const auto budgets = workspace ? check(context, *workspace) : std::vector<BudgetRow>();
    if (context.arguments.format == "json") {
        context.print(
            checkAsJson(context.diagnostics, workspace ? workspace->level().get() : nullptr, budgets));
        return context.diagnostics.hasErrors() ? exitBadInput : exitSuccess;
    }
    if (workspace && context.arguments.budgets)
        context.print(budgetsAsCsv(budgets));
    return context.finish();
}

} // namespace diorama::cli
