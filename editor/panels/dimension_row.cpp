#include "editor/panels/dimension_row.h"

#include "core/level/values.h"
#include "editor/model/origins.h"
#include "editor/model/qt_text.h"

#include <QRegularExpression>

namespace diorama::editor {
namespace {

QString helpFor(const OpenLevel& open, const std::string& type, const Dimension& dimension) {
    const auto& origin = dimension.origin;
    const auto& files = open.preview().analysis().surveyFiles;
    const auto place = files ? placeOf(origin.span, *files) : QString();
    const auto others = typesSharing(open, type, origin);
    QStringList lines{origin.kind == Origin::Kind::Computed ? "Computed by the script: " + place
                      : origin.kind == Origin::Kind::Unset  ? "No number in a script sets it yet"
                                                           : (toQt(origin.constant) + ' ' + place).trimmed()};
    if (!others.isEmpty())
        lines << "It also sizes " + others.join(", ");
    if (dimension.minimum < dimension.maximum)
        lines << rangeText(dimension.minimum, dimension.maximum, open.description().unit);
    return lines.join('\n');
}

} // namespace

DimensionRow makeDimensionRow(OpenLevel& open, const std::string& type, const Dimension& dimension,
                              const QString& prefix) {
    // As it was last shown, and as a gesture began.
    const auto shown = std::make_shared<Dimension>(dimension);
    const auto start = std::make_shared<Dimension>();
    // Under its shape's heading, "hitboxRadius" needs only its second word.
    auto name = toQt(dimension.name).remove(QRegularExpression("^[a-z]+(?=[A-Z])"));
    name[0] = name[0].toLower();
    const FieldSchema schema{dimension.name, dimension.step == 1 ? FieldKind::Integer : FieldKind::Real,
                             dimension.minimum, dimension.maximum};
    const auto begin = [=, &open] {
        if (!open.isCurrent(shown->origin.span, open.preview().analysis().surveyFiles))
            return false;
        *start = *shown;
        open.beginGesture(QString("Set %1 %2").arg(open.titleOf(type), name));
        return true;
    };
    const auto set = [=, &open](double value) {
        auto changed = *start;
        changed.value = value;
        open.updateGesture({type}, std::span(&changed, value == start->value ? 0 : 1));
    };
    const auto commit = [=, &open](const QString& text) -> QString {
        const auto value = parseValue(text.toStdString(), schema, roundedFor(shown->value, schema));
        if (!value || !numberOf(*value))
            return value ? "It needs a number." : sentence(value.error());
        if (!begin())
            return "It is locked until the scripts compile.";
        set(*numberOf(*value));
        open.commitGesture();
        return {};
    };
    auto* row = new FieldRow(
        {.name = (prefix + name).toStdString(), .unit = open.description().unit, .label = name.toStdString()},
        {commit, begin, [=](int steps) { set(clampedFor(start->value + steps, schema)); },
         [&open] { open.commitGesture(); }, [=, &open] { Q_EMIT open.sourceRequested(shown->origin.span); }},
        makeIconButton("code-slash", "Show " + name + " in its script"));
    return {row, [=, &open](const Dimension& now, bool differs, const QString& live) {
                *shown = now;
                row->setState({.text = differs ? std::nullopt : std::optional(QString::number(now.value)),
                               .help = helpFor(open, type, now),
                               .live = live,
                               .isReadOnly = differs || !isEditable(now),
                               .isStressed = now.origin.kind != Origin::Kind::Unset,
                               .showsButton = static_cast<bool>(now.origin.span.file)});
            }};
}

} // namespace diorama::editor
