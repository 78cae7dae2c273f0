#include "editor/model/constants.h"

#include "core/level/arithmetic.h"
#include "core/level/edit_builders.h"
#include "core/level/values.h"
#include "editor/model/qt_text.h"

#include <QRegularExpression>

#include <algorithm>
#include <cmath>

namespace diorama::editor {
namespace {

const QRegularExpression& namePattern() {
    static const QRegularExpression pattern(R"((?<![\w.])[A-Za-z_]\w*)");
    return pattern;
}

/// Nothing in it can end the argument that it stands in, or start a comment.
bool isArithmetic(const QString& text) {
    static const QRegularExpression allowed(R"(\A(?!.*(//|/\*))((?:[\w .+\-*/|<>]|\((?2)\))*+)\z)");
    return allowed.match(text).hasMatch();
}

bool isInSource(const OpenLevel& open, Span span) {
    const auto& sources = open.preview().analysis().sources;
    return span.length != 0 && !span.file.isBuiltIn() && span.file != open.workspace().project().manifest &&
           (std::ranges::count(open.level().scripts, span.file) != 0 ||
            (std::ranges::count(sources, span.file) != 0 &&
             QStringList{".c", ".h"}.contains(toQt(span.file.extension()))));
}

/// Adds the values of the names in `text`, as far as their declarations are arithmetic.
void resolveNames(const QString& text, const Symbols& symbols, std::vector<NamedValue>& names,
                  int depth = 0) {
    static const QRegularExpression definition(R"((?:^#\s*define\s+\w+\s|=)(.*?)[;,]?$)");
    constexpr int deepest = 16;
    for (const auto& match : namePattern().globalMatch(text)) {
        const auto name = match.captured().toStdString();
        const auto symbol = std::ranges::find_if(symbols, [&](const Symbol& each) {
            return each.name == name &&
                   (each.kind == Symbol::Kind::Macro || each.kind == Symbol::Kind::Constant);
        });
        if (symbol == symbols.end() || depth == deepest ||
            std::ranges::count(names, name, &NamedValue::name) != 0)
            continue;
        const auto body = definition.match(toQt(symbol->declaration)).captured(1);
        if (!body.contains(toQt(name)))
            resolveNames(body, symbols, names, depth + 1);
        if (const auto value = evaluateArithmetic(body.toStdString(), names, Division::Truncating);
            value && *value == std::trunc(*value))
            names.push_back({name, static_cast<std::int64_t>(*value)});
    }
}

/// What reading finds, and the errors of the checks. A reader wraps a value that does not fit, as the
/// compiler would.
std::set<std::string> troublesOf(const OpenLevel& open) {
    Diagnostics checked;
    open.workspace().engine().check(open.level(), nullptr, checked);
    std::set<std::string> troubles;
    for (const auto& diagnostic : open.workspace().readDiagnostics().all())
        troubles.insert(diagnostic.message);
    for (const auto& diagnostic : checked.all())
        if (diagnostic.severity == Severity::Error)
            troubles.insert(diagnostic.message);
    return troubles;
}

QString setAsWritten(OpenLevel& open, const Selection& owners, const FieldSchema& schema,
                     const Patches& patches) {
    const auto before = troublesOf(open);
    open.beginGesture("Set " + toQt(schema.name));
    open.updateGesture(patches);
    std::optional<std::string> reason;
    for (const auto& trouble : troublesOf(open))
        if (!before.contains(trouble))
            reason = trouble;
    const auto placements = selectedPlacements(open.level(), owners);
    const auto isNumber = [&](const Placement* placement) {
        return numberOf(fieldValue(*placement, schema.name)).has_value();
    };
    if (!reason && (placements.size() != owners.size() || !std::ranges::all_of(placements, isNumber)))
        reason = "the level's file knows no such constant";
    reason ? open.cancelGesture() : open.commitGesture();
    return reason ? sentence(*reason) : QString();
}

} // namespace

QString constantIn(const OpenLevel& open, const Field& field) {
    const auto bytes =
        numberOf(field.value) && isInSource(open, field.span) ? open.files()->read(field.span.file) : nullptr;
    const auto text = bytes && field.span.end() <= bytes->size()
                          ? toQt(bytes->substr(field.span.offset, field.span.length))
                          : "";
    return text.contains(namePattern()) && isArithmetic(text) ? text : QString();
}

QString setFromConstants(OpenLevel& open, const Selection& owners, const FieldSchema& schema,
                         const QString& text) {
    const auto placements = selectedPlacements(open.level(), owners);
    Patches patches;
    for (const auto* placement :
         isArithmetic(text) ? std::span(placements) : std::span<const Placement* const>())
        if (const auto* field = placement->find(schema.name);
            field && !field->isLocked && isInSource(open, field->span))
            patches.push_back({field->span, text.trimmed().toStdString()});
    // One span may hold several fields, as a packed parameter does; then only the engine can write it.
    const auto isOwnSpan = [&](const Placement* placement) {
        return std::ranges::count(placement->fields, placement->find(schema.name)->span, &Field::span) == 1;
    };
    if (patches.size() == placements.size() && text.contains(namePattern()) &&
        std::ranges::all_of(placements, isOwnSpan))
        return setAsWritten(open, owners, schema, patches);

    auto known = schema;
    if (const auto& runtime = open.preview().analysis().runtime; runtime && text.contains(namePattern()))
        resolveNames(text, runtime->symbols(), known.names);
    Edit edit;
    for (const auto* placement : placements) {
        const auto value = parseValue(text.toStdString(), known, fieldValue(*placement, schema.name));
        if (!value)
            return sentence(value.error());
        edit.sets.push_back({placement->id, schema.name, *value});
    }
    return open.apply("Set " + toQt(schema.name), edit) ? "" : "The level's file cannot take this value.";
}

} // namespace diorama::editor
