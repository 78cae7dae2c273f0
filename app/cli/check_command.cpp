#include "app/cli/commands.h"
#include "core/base/csv.h"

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
void printBudgets(Context& context, const Level& level, const BudgetPeaks& peaks) {
    context.print("budget,peak,limit,unit,frame,spawner,index,spawned\n");
    const auto cellsOf = [](const Budget& budget, std::string frame) {
        return std::vector<std::string>{budget.name,
                                        std::to_string(budget.used),
                                        budget.limit == 0 ? "" : std::to_string(budget.limit),
                                        budget.unit,
                                        std::move(frame),
                                        "",
                                        "",
                                        ""};
    };
    for (const auto& peak : peaks.peaks()) {
        auto cells = cellsOf(peak.budget, std::to_string(peak.frame));
        if (const auto& spawner = peaks.spawner(); spawner && &peak == peaks.peaks().data()) {
            const auto* placement = spawner->placement ? level.find(*spawner->placement) : nullptr;
            cells.resize(cells.size() - 3);
            cells.insert(cells.end(),
                         {spawner->type, placement ? std::to_string(placement - level.placements.data()) : "",
                          std::to_string(spawner->descendants)});
        }
        context.print(csvLine(cells));
    }
    for (const auto& budget : level.budgets)
        context.print(csvLine(cellsOf(budget, "")));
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

} // namespace

int checkCommand(Context& context) {
    const auto workspace = context.open(Reach::Related);
    if (!workspace)
        return context.finish();
    auto& diagnostics = context.diagnostics;
    const auto& engine = workspace->engine();
    const auto& level = *workspace->level();
    const auto runtime =
        canPlay(engine, level) ? engine.load(level, workspace->documents(), {}, diagnostics) : nullptr;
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
    if (printsBudgets) {
        diagnostics.append(faults);
        printBudgets(context, level, peaks);
    }
    return context.finish();
}

} // namespace diorama::cli
