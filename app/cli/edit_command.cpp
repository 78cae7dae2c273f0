#include "app/cli/commands.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/base/text_file.h"
#include "core/base/write_record.h"
#include "core/document/excerpt.h"
#include "core/level/edit_builders.h"
#include "core/level/validate.h"
#include "core/level/values.h"

#include <algorithm>

namespace diorama::cli {
namespace {

struct SetRequest {
    std::int64_t index = 0;
    std::string field;
    std::string value;
};

struct AddRequest {
    std::string type;
    std::vector<std::string> coordinates;
};

struct AttributeRequest {
    std::string type;
    std::string attribute;
    std::string value;
};

std::optional<AttributeRequest> parseAttribute(std::string_view text) {
    const auto dot = text.find('.');
    const auto equals = text.find('=');
    if (dot == 0 || equals == std::string_view::npos || dot >= equals - 1)
        return std::nullopt;
    return AttributeRequest{std::string(text.substr(0, dot)),
                            std::string(trim(text.substr(dot + 1, equals - dot - 1))),
                            std::string(text.substr(equals + 1))};
}

std::optional<SetRequest> parseSet(std::string_view text) {
    const auto dot = text.find('.');
    const auto equals = text.find('=');
    const auto index = parseInteger(text.substr(0, dot));
    if (!index || equals == std::string_view::npos || dot + 1 >= equals)
        return std::nullopt;
    // In `0.x+=16` the operator belongs to the value.
    const bool relative = text.find_last_of("+-*/", equals) == equals - 1;
    const auto field = text.substr(dot + 1, equals - dot - (relative ? 2 : 1));
    return SetRequest{*index, std::string(trim(field)),
                      std::string(text.substr(relative ? equals - 1 : equals + 1))};
}

std::optional<AddRequest> parseAdd(std::string_view text) {
    const auto at = text.rfind('@');
    if (at == std::string_view::npos)
        return std::nullopt;
    AddRequest add{std::string(text.substr(0, at)), splitList(text.substr(at + 1), ',')};
    return add.coordinates.size() == 2 || add.coordinates.size() == 3 ? std::optional(add) : std::nullopt;
}

std::optional<std::string> whyMalformed(const Arguments& arguments) {
    for (const auto& text : arguments.sets)
        if (!parseSet(text))
            return fmt::format("--set takes INDEX.FIELD=VALUE, not '{}'", text);
    for (const auto& text : arguments.adds)
        if (!parseAdd(text))
            return fmt::format("--add takes TYPE@X,Y or TYPE@X,Y,Z, not '{}'", text);
    for (const auto& text : arguments.attributes)
        if (!parseAttribute(text))
            return fmt::format("--set-type takes TYPE.ATTRIBUTE=VALUE, not '{}'", text);
    for (const auto& text : arguments.removes)
        if (!parseInteger(text))
            return fmt::format("--remove takes an INDEX, not '{}'", text);
    return std::nullopt;
}

const Placement* placementAt(const Level& level, std::int64_t index, Diagnostics& diagnostics) {
    const auto count = std::ssize(level.placements);
    if (index >= 0 && index < count)
        return &level.placements[index];
    diagnostics.error({}, "there is no object {}: {}", index,
                      count == 0 ? "the level has none"
                                 : fmt::format("the indices go from 0 to {}", count - 1));
    return nullptr;
}

void appendAdd(Edit& edit, const Level& level, const AddRequest& request, Diagnostics& diagnostics) {
    const auto parse = [&](std::string_view field, const std::string& text) {
        const auto* schema = level.findSchema(field);
        const auto value =
            schema ? parseValue(text, *schema)
            : parseReal(text) == 0.0
                ? Value(0.0)
                : tl::expected<Value, std::string>(tl::unexpect, "this engine has no such field");
        if (!value)
            diagnostics.error({}, "cannot add an object whose {} is '{}': {}", field, text, value.error());
        return value.value_or(Value());
    };
    const auto type = formatValue(parse(typeField, request.type));
    Vec3 position{};
    for (int axis = 0; const auto& text : request.coordinates) {
        position[axis] = numberOf(parse(axisFields[axis], text)).value_or(0);
        ++axis;
    }
    edit.adds.push_back(storedAddEdit(level, type, position).adds.front());
}

void appendAttribute(Edit& edit, const Survey& survey, const AttributeRequest& request,
                     Diagnostics& diagnostics) {
    const auto type = std::ranges::find_if(survey.types, [&](const ObjectType& own) {
        const auto name = std::ranges::find(own.fields, "name", &Field::name);
        return own.key == request.type ||
               (name != own.fields.end() && equalsIgnoringCase(formatValue(name->value), request.type));
    });
    if (type == survey.types.end()) {
        diagnostics.error({}, "there is no type '{}'", request.type);
        return;
    }
    const auto attribute = std::ranges::find_if(type->attributes, [&](const Attribute& own) {
        return equalsIgnoringCase(own.schema->name, request.attribute);
    });
    const auto value = attribute == type->attributes.end()
                           ? tl::unexpected<std::string>("it has no such attribute")
                           : parseValue(request.value, *attribute->schema, attribute->value);
    if (value)
        edit.attributes.push_back({type->key, attribute->schema->name, *value});
    else
        diagnostics.error(type->span, "cannot set {} of {} to '{}': {}", request.attribute, request.type,
                          request.value, value.error());
}

void appendAttributes(Edit& edit, const Arguments& arguments, const Workspace& workspace,
                      Diagnostics& diagnostics) {
    if (arguments.attributes.empty())
        return;
    Observer observer;
    const auto runtime =
        workspace.engine().load(*workspace.level(), workspace.documents(), {}, observer.diagnostics);
    if (!runtime) {
        diagnostics.append(observer.diagnostics);
        return;
    }
    const auto survey = runtime->survey(observer);
    for (const auto& text : arguments.attributes)
        appendAttribute(edit, survey, *parseAttribute(text), diagnostics);
}

/// Turns titles into keys. Finding them takes a run of the level, so it is done only for a name that needs
/// it.
class TypeNames {
public:
    explicit TypeNames(const Workspace& workspace) : workspace_(workspace) {}

    std::string keyFor(const std::string& name) {
        const auto& level = *workspace_.level();
        if (parseInteger(name) || std::ranges::count(level.placements, name, &Placement::type) != 0 ||
            !canPlay(workspace_.engine(), level))
            return name;
        if (!survey_) {
            Observer quiet;
            const auto runtime =
                workspace_.engine().load(level, workspace_.documents(), {}, quiet.diagnostics);
            survey_ = runtime ? runtime->survey(quiet) : Survey();
        }
        const auto titled = std::ranges::find_if(survey_->types, [&](const ObjectType& type) {
            return type.placeable && equalsIgnoringCase(type.title, name);
        });
        return survey_->findType(name) || titled == survey_->types.end() ? name : titled->key;
    }

private:
    const Workspace& workspace_;
    std::optional<Survey> survey_;
};

/// `named` gives null for an index that it has reported.
Edit editOf(const Arguments& arguments, const Level& level,
            const std::function<const Placement*(std::int64_t index)>& named,
            const std::function<std::string(const std::string& type)>& keyFor, Diagnostics& diagnostics) {
    Edit edit;
    std::set<PlacementId> removed;
    for (const auto& text : arguments.removes)
        if (const auto* placement = named(*parseInteger(text)))
            removed.insert(placement->id);
    edit.removes.assign(removed.begin(), removed.end());
    for (const auto& text : arguments.sets) {
        const auto set = *parseSet(text);
        if (const auto* placement = named(set.index))
            appendTypedSet(edit, level, *placement, set.field, set.value, diagnostics);
    }
    for (const auto& text : arguments.adds) {
        auto add = *parseAdd(text);
        add.type = keyFor(add.type);
        appendAdd(edit, level, add, diagnostics);
    }
    return edit;
}

/// What is wrong with a level that can still be read does not stop a save.
Diagnostics asWarnings(const Diagnostics& diagnostics) {
    Diagnostics warnings;
    for (auto diagnostic : diagnostics.all()) {
        diagnostic.severity = Severity::Warning;
        warnings.add(std::move(diagnostic));
    }
    return warnings;
}

/// Types by their titles, and their attributes, take a run of the level.
bool needsWholeLevel(const Arguments& arguments) {
    return !arguments.attributes.empty() || std::ranges::any_of(arguments.adds, [](const std::string& text) {
        return !parseInteger(parseAdd(text)->type);
    });
}

std::vector<std::size_t> namedIndices(const Arguments& arguments) {
    std::set<std::size_t> indices;
    for (const auto& text : arguments.removes)
        indices.insert(static_cast<std::size_t>(*parseInteger(text)));
    for (const auto& text : arguments.sets)
        indices.insert(static_cast<std::size_t>(parseSet(text)->index));
    return {indices.begin(), indices.end()};
}

/// False if it has left the work to a `Workspace`.
bool editExcerpt(Context& context) {
    finishInterruptedWrites(context.diagnostics);
    const auto indices = namedIndices(context.arguments);
    auto found = context.diagnostics;
    auto excerpt = Excerpt::open(context.request(), context.engines, indices, found);
    if (!excerpt)
        return false;
    const auto& level = excerpt->level();
    const auto listed = [&](std::int64_t index) {
        return &level.placements[std::ranges::lower_bound(indices, static_cast<std::size_t>(index)) -
                                 indices.begin()];
    };
    Diagnostics refusals;
    const auto edit = editOf(context.arguments, level, listed, std::identity(), refusals);
    auto files = refusals.all().empty() ? std::move(*excerpt).edited(edit) : std::nullopt;
    if (!files)
        return false;
    context.diagnostics = asWarnings(found);
    context.report();
    files->save(context.diagnostics);
    return true;
}

} // namespace

int editCommand(Context& context) {
    if (const auto reason = whyMalformed(context.arguments))
        return context.usageError(*reason);
    if (!needsWholeLevel(context.arguments) && editExcerpt(context))
        return context.finish();
    const auto workspace = context.open(Reach::Named);
    if (!workspace)
        return context.finish();
    auto& diagnostics = context.diagnostics;
    diagnostics = asWarnings(diagnostics);
    // Their lines are those of the files before the save.
    context.report();
    const auto& level = *workspace->level();
    TypeNames names(*workspace);
    auto edit = editOf(
        context.arguments, level, [&](std::int64_t index) { return placementAt(level, index, diagnostics); },
        [&](const std::string& type) { return names.keyFor(type); }, diagnostics);
    appendAttributes(edit, context.arguments, *workspace, diagnostics);
    if (!diagnostics.hasErrors() && workspace->apply("Edit", edit, diagnostics)) {
        context.report();
        workspace->save(diagnostics);
    }
    return context.finish();
}

} // namespace diorama::cli
