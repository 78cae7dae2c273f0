// The commands that tell about a level and change nothing.
#include "app/cli/commands.h"

#include "core/base/csv.h"
#include "core/base/text_file.h"
#include "core/level/values.h"

#include <algorithm>

namespace diorama::cli {
namespace {

using Names = std::vector<std::string>;

/// `first`, then the fields that were asked for or else the usual ones.
Names columnsOf(const Context& context, const std::string& first, const Names& usual) {
    auto columns = context.arguments.fields.empty() ? usual : splitList(context.arguments.fields, ',');
    std::erase(columns, first);
    columns.insert(columns.begin(), first);
    return columns;
}

const std::string* firstUnknown(const Names& columns, const Names& known,
                                const std::function<bool(const std::string&)>& isMember) {
    const auto found = std::find_if(columns.begin() + 1, columns.end(), [&](const auto& name) {
        return std::ranges::find(known, name) == known.end() && !isMember(name);
    });
    return found == columns.end() ? nullptr : &*found;
}

/// A placement that lacks some of the usual columns is of another kind, such as a starting point.
bool isOrdinary(const Placement& placement, const Description& description) {
    return !placement.isDetail && std::ranges::all_of(description.listFields, [&](const std::string& name) {
        return placement.find(name) || numberOf(fieldValue(placement, name)) || name == typeField;
    });
}

/// Empty if the level has nothing to play, or it does not load.
std::optional<Survey> surveyOf(const Workspace& workspace, Diagnostics& diagnostics) {
    if (!canPlay(workspace.engine(), *workspace.level()))
        return std::nullopt;
    const auto runtime = workspace.engine().load(*workspace.level(), workspace.documents(), {}, diagnostics);
    if (!runtime)
        return std::nullopt;
    Observer observer;
    auto survey = runtime->survey(observer);
    diagnostics.append(observer.diagnostics);
    return survey;
}

Names knownTypeFields(Names names, const Survey& survey) {
    for (const auto& type : survey.types)
        for (const auto& field : type.fields)
            if (std::ranges::find(names, field.name) == names.end())
                names.push_back(field.name);
    if (std::ranges::find(names, typeField) == names.end())
        names.emplace_back(typeField);
    return names;
}

std::string placementCell(const Level& level, const Placement& placement, const std::string& column) {
    const auto member =
        level.member && !placement.find(column) ? level.member(placement, column) : std::nullopt;
    return formatValue(member.value_or(fieldValue(placement, column)));
}

std::string typeCell(const ObjectType& type, const std::string& column) {
    if (const auto field = std::ranges::find(type.fields, column, &Field::name); field != type.fields.end())
        return formatValue(field->value);
    if (const auto value = type.member ? type.member(column) : std::nullopt)
        return formatValue(*value);
    return column == "name" ? type.title : column == typeField ? type.key : "";
}

} // namespace

int listCommand(Context& context) {
    const auto workspace = context.open(Reach::Named);
    if (!workspace)
        return context.finish();
    const auto& level = *workspace->level();
    const auto columns = columnsOf(context, "index", workspace->engine().describe().listFields);
    const auto known = knownFields(level);
    const auto isMember = [&](const std::string& path) {
        return level.member &&
               (level.placements.empty() || std::ranges::any_of(level.placements, [&](const auto& own) {
                    return level.member(own, path).has_value();
                }));
    };
    if (const auto* unknown = firstUnknown(columns, known, isMember))
        return context.unknownField(*unknown, known);
    context.print(csvLine(columns));
    for (std::size_t index = 0; index < level.placements.size(); ++index) {
        if (!context.arguments.all && !isOrdinary(level.placements[index], workspace->engine().describe()))
            continue;
        Names cells = {std::to_string(index)};
        for (const auto& column : std::span(columns).subspan(1))
            cells.push_back(placementCell(level, level.placements[index], column));
        context.print(csvLine(cells));
    }
    return context.finish();
}

int typesCommand(Context& context) {
    const auto workspace = context.open(Reach::Related);
    const auto found = workspace ? surveyOf(*workspace, context.diagnostics) : std::nullopt;
    if (!workspace || (!found && context.diagnostics.hasErrors()))
        return context.finish();
    const auto survey = found.value_or(Survey());
    const auto& usual = workspace->engine().describe().typeFields;
    const auto columns = columnsOf(context, "name", usual);
    const auto known = knownTypeFields(usual, survey);
    const auto isMember = [&](const std::string& path) {
        return std::ranges::any_of(survey.types,
                                   [&](const auto& type) { return type.member && type.member(path); });
    };
    if (const auto* unknown = firstUnknown(columns, known, isMember))
        return context.unknownField(*unknown, known);
    context.print(csvLine(columns));
    for (const auto& type : survey.types) {
        // The engine's own can be placed, but the files do not define them.
        if (type.span.file && type.span.file.isBuiltIn())
            continue;
        Names cells;
        for (const auto& column : columns)
            cells.push_back(typeCell(type, column));
        context.print(csvLine(cells));
    }
    return context.finish();
}

} // namespace diorama::cli
