#include "app/cli/check_report.h"

#include "app/cli/json.h"
#include "core/base/csv.h"
#include "core/base/places.h"
#include "core/document/documents.h"
#include "core/level/validate.h"

#include <set>

namespace diorama::cli {
namespace {

constexpr int jsonVersion = 1;

std::string numberOr(std::optional<std::int64_t> number, const std::string& absent) {
    return number ? std::to_string(*number) : absent;
}

std::string textOrNull(std::string_view text) {
    return text.empty() ? jsonNull : jsonText(text);
}

std::optional<std::int64_t> limitOf(const Budget& budget) {
    return budget.limit == 0 ? std::nullopt : std::optional(budget.limit);
}

JsonMembers placedMessage(const std::string& message, Span span, const FileReader& files) {
    const auto bytes = span.file ? files.read(span.file) : nullptr;
    const auto place = bytes ? placeIn(bytes, span.offset) : std::nullopt;
    return {{"message", jsonText(message)},
            {"file", span.file ? jsonText(span.file.displayPath()) : jsonNull},
            {"line", place ? std::to_string(place->line) : jsonNull},
            {"column", place ? std::to_string(place->column) : jsonNull},
            {"offset", bytes ? std::to_string(span.offset) : jsonNull}};
}

std::string problemAsJson(const Diagnostic& problem, std::optional<std::int64_t> index,
                          const FileReader& files) {
    std::vector<std::string> notes;
    for (const auto& note : problem.notes)
        notes.push_back(jsonObject(placedMessage(note.message, note.span, files)));
    auto members = placedMessage(problem.message, problem.span, files);
    members.emplace(members.begin(), "severity",
                    jsonText(problem.severity == Severity::Error ? "error" : "warning"));
    members.emplace_back("index", numberOr(index, jsonNull));
    members.emplace_back("field", textOrNull(problem.field));
    members.emplace_back("notes", jsonArray(notes));
    return jsonObject(members);
}

std::string budgetAsJson(const BudgetRow& row) {
    return jsonObject({{"budget", jsonText(row.budget.name)},
                       {"peak", std::to_string(row.budget.used)},
                       {"limit", numberOr(limitOf(row.budget), jsonNull)},
                       {"unit", jsonText(row.budget.unit)},
                       {"frame", numberOr(row.frame, jsonNull)},
                       {"spawner", textOrNull(row.spawner)},
                       {"index", numberOr(row.index, jsonNull)},
                       {"spawned", numberOr(row.spawned, jsonNull)}});
}

} // namespace

std::string budgetsAsCsv(std::span<const BudgetRow> rows) {
    std::string text = "budget,peak,limit,unit,frame,spawner,index,spawned\n";
    for (const auto& [budget, frame, spawner, index, spawned] : rows)
        text += csvLine(std::array{budget.name, std::to_string(budget.used), numberOr(limitOf(budget), ""),
                                   budget.unit, numberOr(frame, ""), spawner, numberOr(index, ""),
                                   numberOr(spawned, "")});
    return text;
}

std::string checkAsJson(const Diagnostics& diagnostics, const Level* level, std::span<const BudgetRow> rows) {
    const Documents files;
    const auto placements = level ? std::optional(PlacementIndex(*level)) : std::nullopt;
    std::set<std::pair<Span, std::string>> seen;
    std::vector<std::string> problems;
    std::size_t errors = 0;
    for (const auto& problem : diagnostics.all()) {
        if (!seen.emplace(problem.span, problem.message).second)
            continue;
        std::optional<std::int64_t> index;
        if (const auto* placement =
                level && problem.placement ? placements->find(*problem.placement) : nullptr)
            index = placement - level->placements.data();
        problems.push_back(problemAsJson(problem, index, files));
        errors += problem.severity == Severity::Error ? 1 : 0;
    }
    std::vector<std::string> budgets;
    for (const auto& row : rows)
        budgets.push_back(budgetAsJson(row));
    return jsonObject({{"version", std::to_string(jsonVersion)},
                       {"engine", level ? jsonText(level->project.engine) : jsonNull},
                       {"errors", std::to_string(errors)},
                       {"warnings", std::to_string(problems.size() - errors)},
                       {"problems", jsonArray(problems)},
                       {"budgets", jsonArray(budgets)}}) +
           '\n';
}

} // namespace diorama::cli
