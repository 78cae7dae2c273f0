// The inspector's lower half: what every object of a type shares.
#include "editor/panels/inspector.h"

#include "core/base/text.h"
#include "core/document/blocking.h"
#include "core/level/values.h"
#include "editor/model/qt_text.h"
#include "editor/panels/dimension_row.h"
#include "editor/panels/flags_row.h"
#include "editor/panels/not_running.h"

namespace diorama::editor {
namespace {

QString trustText(Trust trust) {
    return trust == Trust::Recorded
               ? "It runs on rules that are checked against recordings of the real engine."
           : trust == Trust::FromSource ? "Runs from source."
                                        : "The preview approximates this type.";
}

const Attribute* findAttribute(const ObjectType* type, std::string_view name) {
    if (!type)
        return nullptr;
    const auto found = std::ranges::find_if(type->attributes, [&](const Attribute& attribute) {
        return equalsIgnoringCase(attribute.schema->name, name);
    });
    return found == type->attributes.end() ? nullptr : &*found;
}

} // namespace

const Look& Inspector::shownLook(const Placements& placements) const {
    return placements.empty() ? open_.lookOf(open_.inspectedType()) : open_.lookOf(*placements.front());
}

QString Inspector::typeLayoutKey(const std::string& key, const Placements& placements) const {
    QStringList parts{toQt(key)};
    for (const auto& shape : shownLook(placements).shapes)
        if (!shape.dimensions.empty())
            parts << toQt(shape.name) << QString::number(&shape - shownLook(placements).shapes.data())
                  << QString::number(shape.dimensions.size());
    const auto* type = open_.findType(key);
    if (!type)
        return parts.join('\n');
    parts << toQt(type->title + type->help + type->whyNotRunning);
    for (const auto& field : type->fields)
        if (field.span.file && !findAttribute(type, field.name))
            parts << toQt(formatValue(field.value));
    for (const auto& attribute : type->attributes)
        parts << toQt(attribute.schema->name + attribute.schema->unit);
    for (const auto& meaning : type->fieldMeanings)
        parts << toQt(meaning.label);
    return parts.join('\n');
}

void Inspector::addType(const std::string& key, const Placements& placements) {
    const auto* type = open_.findType(key);
    if (isBlockType(key))
        return form_->addWidget(makeParagraph(toQt(type->help)));
    addHeading("Every " + open_.titleOf(key));
    if (!type)
        return form_->addWidget(makeParagraph("No script defines this type."));
    if (!type->whyNotRunning.empty())
        form_->addWidget(makeParagraph(notRunningText(*type), "caution"));
    if (!type->whyNotRunning.empty() && type->whereStopped.file) {
        auto* link = new QLabel("<a href=\"#\">Show what stops it</a>");
        connect(link, &QLabel::linkActivated, this, [=, this] {
            if (const auto* now = open_.findType(key))
                Q_EMIT open_.sourceRequested(now->whereStopped);
        });
        form_->addWidget(link);
    }
    if (!type->help.empty())
        form_->addWidget(makeParagraph(toQt(type->help)));
    std::string group;
    const auto enter = [&](const std::string& name) {
        if (std::exchange(group, name) == name)
            return;
        form_->addSpacing(4);
        form_->addWidget(makeLabel(toQt(name)));
    };
    const auto& shapes = shownLook(placements).shapes;
    for (std::size_t shape = 0; shape < shapes.size(); ++shape) {
        for (std::size_t index = 0; index < shapes[shape].dimensions.size(); ++index) {
            if (findAttribute(type, shapes[shape].dimensions[index].name))
                continue;
            enter(shapes[shape].name);
            addDimension(key, shapes[shape].dimensions[index], shape, index);
        }
    }
    for (const auto& attribute : type->attributes) {
        enter(attribute.group);
        addAttribute(key, attribute);
    }
    for (std::size_t index = 0; index < type->fields.size(); ++index) {
        const auto& field = type->fields[index];
        if (!field.span.file || field.name == typeField || findAttribute(type, field.name))
            continue;
        enter("Behaviour");
        auto* link =
            new QLabel(QString("<a href=\"#\">%1</a>").arg(toQt(formatValue(field.value)).toHtmlEscaped()));
        link->setMinimumWidth(1);
        connect(link, &QLabel::linkActivated, this, [=, this] {
            if (const auto* now = open_.findType(key))
                Q_EMIT open_.sourceRequested(now->fields[index].span);
        });
        addLine(index == 0 ? "script" : toQt(field.name), link);
    }
    form_->addSpacing(4);
    if (type->whyNotRunning.empty())
        form_->addWidget(makeParagraph(trustText(type->trust)));
}

void Inspector::addDimension(const std::string& key, const Dimension& dimension, std::size_t shape,
                             std::size_t index) {
    const auto row = makeDimensionRow(open_, key, dimension);
    form_->addWidget(row.widget);
    updates_.emplace_back([=, this](const Placements& placements) {
        const auto& shown = shownLook(placements).shapes[shape].dimensions[index];
        const bool differs = std::ranges::any_of(placements, [&](const Placement* other) {
            const auto& shapes = open_.lookOf(*other).shapes;
            return shape >= shapes.size() || index >= shapes[shape].dimensions.size() ||
                   shapes[shape].dimensions[index].value != shown.value;
        });
        row.show(shown, differs, shortText(liveField(shown.name)));
    });
}

void Inspector::addAttribute(const std::string& key, const Attribute& attribute) {
    const auto name = attribute.schema->name;
    // As it was last shown or set. The survey lags an edit, and a second click must build on the first.
    const auto shown = std::make_shared<Attribute>(attribute);
    const auto start = std::make_shared<Value>();
    const auto step = QString("Set %1 %2").arg(open_.titleOf(key), toQt(name));
    const auto editTo = [=](const Value& value) { return Edit{.attributes = {{key, name, value}}}; };
    const auto set = [=, this](const Value& value) {
        const auto before = std::exchange(shown->value, value);
        const bool isAccepted = open_.apply(step, editTo(value));
        shown->value = isAccepted ? value : before;
        return isAccepted;
    };
    FieldRow::Actions actions{.commit = [=](const QString& text) -> QString {
                                  const auto value =
                                      parseValue(text.toStdString(), *shown->schema, shown->value);
                                  if (!value || std::holds_alternative<std::monostate>(*value))
                                      return value ? "It needs a value." : sentence(value.error());
                                  return set(*value) ? "" : "The type's file cannot take this value.";
                              },
                              .button = [=, this] { Q_EMIT open_.sourceRequested(shown->span); }};
    const auto kind = attribute.schema->kind;
    if (kind == FieldKind::Choice)
        actions.names = [=] { return shown->schema->names; };
    if (kind == FieldKind::Integer || kind == FieldKind::Real) {
        actions.beginScrub = [=, this] {
            *start = shown->value;
            open_.beginGesture(step);
            return true;
        };
        actions.scrub = [=, this](int steps) {
            const auto& schema = *shown->schema;
            shown->value = roundedFor(clampedFor(numberOf(*start).value_or(0) + steps, schema), schema);
            open_.updateGesture(steps == 0 ? Edit() : editTo(shown->value));
        };
        actions.endScrub = [this] { open_.commitGesture(); };
    }
    auto* row = new FieldRow(*attribute.schema, actions,
                             makeIconButton("code-slash", "Show " + toQt(name) + " in its script"));
    form_->addWidget(row);
    const auto bits = [=] { return static_cast<std::int64_t>(numberOf(shown->value).value_or(0)); };
    FlagsRow* flags = nullptr;
    if (kind == FieldKind::Flags)
        form_->addWidget(flags = new FlagsRow(*attribute.schema, [=, this](std::int64_t mask, bool isOn) {
                             set(isOn ? bits() | mask : bits() & ~mask);
                             refresh();
                         }));
    updates_.emplace_back([=, this](const Placements&) {
        if (const auto* now = findAttribute(open_.findType(key), name); now && open_.preview().isUpToDate())
            *shown = *now;
        const bool isWritten = shown->span.file && !shown->span.file.isBuiltIn();
        row->setState({.text = fieldText(shown->value, *shown->schema),
                       .help = helpOf(*shown->schema),
                       .isStressed = isWritten,
                       .showsButton = isWritten});
        if (flags)
            flags->setValues(std::array{bits()});
    });
}

} // namespace diorama::editor
