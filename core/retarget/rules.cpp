#include "core/retarget/retarget.h"

#include "core/base/text.h"
#include "core/base/text_file.h"
#include "core/level/values.h"
#include "core/retarget/conversion.h"
#include "core/retarget/guess.h"

#include <set>

namespace diorama::retarget {
namespace {

std::string guessFor(const KnownType& type, const Source& source, const Target& target) {
    const auto& player = target.description().playerType;
    if (type.key == source.description->playerType)
        return findType(target.types(), player) ? player : "";
    const auto* likeliest = likeliestType(type, target.types());
    return likeliest && likeliest->key != player ? likeliest->key : "";
}

void resolve(TypeRule& rule, const Source& source, const Target& target, Diagnostics& diagnostics) {
    if (const auto* from = findType(source.types, rule.from))
        rule.from = from->key;
    else
        diagnostics.warning(rule.span, "the level has no type '{}'", rule.from);
    if (rule.to.empty())
        return;
    const auto* schema = target.base().findSchema(typeField);
    if (const auto* to = findType(target.types(), rule.to))
        rule.to = to->key;
    else if (const auto value = parseValue(rule.to, schema ? *schema : FieldSchema{.kind = FieldKind::Type}))
        rule.to = formatValue(*value);
    else
        diagnostics.error(rule.span, "{} has no type '{}'; give a title from its Palette, or a number",
                          target.description().title, rule.to);
    fieldsOf(rule, target.base(), diagnostics);
}

} // namespace

std::optional<TypeMap> completed(TypeMap map, const Source& source, const Target& target,
                                 Diagnostics& diagnostics) {
    const auto& from = *source.description;
    const auto& to = target.description();
    const auto fits = [](const std::string& named, const Description& engine) {
        return named.empty() || equalsIgnoringCase(named, engine.id);
    };
    if (!fits(map.fromEngine, from) || !fits(map.toEngine, to)) {
        diagnostics.error(map.enginesSpan, "this type map goes from {} to {}, not from {} to {}",
                          map.fromEngine, map.toEngine, from.id, to.id);
        return std::nullopt;
    }
    map.fromEngine = from.id;
    map.toEngine = to.id;
    const auto view = usualView(source, to);
    map.view = view && map.view ? map.view : view;
    map.scale = map.scale.value_or(usualScale(source, map, target));

    const auto errorsBefore = diagnostics.errorCount();
    const bool guesses = map.rules.empty();
    std::set<std::string> ruled;
    for (auto& rule : map.rules) {
        resolve(rule, source, target, diagnostics);
        if (!ruled.insert(rule.from).second)
            diagnostics.error(rule.span, "{} has a row already; keep one", labelOf(source.types, rule.from));
    }
    for (const auto& type : source.types) {
        if (type.count == 0 || ruled.contains(type.key))
            continue;
        auto& rule =
            map.rules.emplace_back(TypeRule{type.key, guesses ? guessFor(type, source, target) : ""});
        rule.note = noteFor(rule, source, target.types());
    }
    return diagnostics.errorCount() == errorsBefore ? std::optional(std::move(map)) : std::nullopt;
}

std::vector<Field> fieldsOf(const TypeRule& rule, const Level& target, Diagnostics& diagnostics) {
    std::vector<Field> fields;
    for (const auto& setting : splitList(rule.fields, ';')) {
        if (setting.empty())
            continue;
        const auto equals = setting.find('=');
        const auto name = trim(std::string_view(setting).substr(0, equals));
        const auto* schema = target.findSchema(name);
        if (equals == std::string::npos)
            diagnostics.error(rule.span, "fields are NAME=VALUE, with ';' between them, not '{}'", setting);
        else if (name == typeField || std::ranges::count(axisFields, name) != 0)
            diagnostics.error(rule.span, "cannot set {} here: each object has its own", name);
        else if (!schema)
            diagnostics.error(rule.span, "there is no field '{}'; the fields are {}", name,
                              joinList(knownFields(target)));
        else if (auto value = parseValue(trim(std::string_view(setting).substr(equals + 1)), *schema))
            fields.push_back({schema->name, std::move(*value)});
        else
            diagnostics.error(rule.span, "cannot set {}: {}", setting, value.error());
    }
    return fields;
}

std::string noteFor(const TypeRule& rule, const Source& source, std::span<const KnownType> targetTypes) {
    const auto* from = findType(source.types, rule.from);
    const auto* to = findType(targetTypes, rule.to);
    return (from ? from->title : rule.from) + (to ? " becomes " + to->title : "");
}

} // namespace diorama::retarget
