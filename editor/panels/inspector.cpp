#include "editor/panels/inspector.h"

#include "core/base/numbers.h"
#include "core/document/blocking.h"
#include "core/document/manifest.h"
#include "core/level/edit_builders.h"
#include "core/level/validate.h"
#include "core/level/values.h"
#include "editor/model/constants.h"
#include "editor/model/drafter.h"
#include "editor/model/object_edits.h"
#include "editor/model/qt_text.h"
#include "editor/panels/flags_row.h"

#include <QScopedValueRollback>
#include <QStringList>
#include <QTimer>

namespace diorama::editor {
namespace {

/// Placements mostly list the same fields in the same order, and thousands may be selected.
const Field* fieldOf(const Placement& placement, std::string_view name, std::size_t& likelyIndex) {
    if (likelyIndex < placement.fields.size() && placement.fields[likelyIndex].name == name)
        return &placement.fields[likelyIndex];
    const auto* found = placement.find(name);
    likelyIndex = found ? found - placement.fields.data() : likelyIndex;
    return found;
}

/// What the selection holds in each field, gathered in one pass over it.
std::map<std::string, Inspector::Summary> summariesOf(std::span<const Placement* const> placements) {
    const auto& firsts = placements.front()->fields;
    std::vector<Inspector::Summary> summaries(firsts.size());
    for (const auto* placement : placements) {
        for (std::size_t index = 0, likely = 0; index < firsts.size(); ++index, ++likely) {
            auto& summary = summaries[index];
            const auto* field = fieldOf(*placement, firsts[index].name, likely);
            summary.isShared = summary.isShared && field;
            summary.differs = summary.differs || (field && field->value != firsts[index].value);
            if (field && field->isLocked)
                summary.lockedAt = field->span;
        }
    }
    std::map<std::string, Inspector::Summary> byName;
    for (std::size_t index = 0; index < firsts.size(); ++index)
        byName.emplace(firsts[index].name, summaries[index]);
    return byName;
}

QString heading(const OpenLevel& open, std::span<const Placement* const> placements) {
    if (placements.size() == 1)
        return open.titleOf(placements.front()->type);
    std::map<std::string, int> counts;
    for (const auto* placement : placements)
        ++counts[placement->type];
    QStringList parts;
    for (const auto& [type, count] : counts)
        parts << QString("%1 %2").arg(count).arg(open.titleOf(type));
    return parts.join(", ");
}

/// The schema's, then those that only the files know and that every placement has.
std::vector<FieldSchema> sharedFields(const Level& level, const Placement& first,
                                      const std::map<std::string, Inspector::Summary>& summaries) {
    std::vector<FieldSchema> shared;
    for (const auto& field : first.fields)
        if (auto schema =
                summaries.at(field.name).isShared ? schemaFor(level, first, field.name) : std::nullopt)
            shared.push_back(std::move(*schema));
    return shared;
}

/// A type may give a general field a label, help and names of its own. What it can store stays the same.
FieldSchema asMeant(FieldSchema schema, const ObjectType* type) {
    for (const auto& meaning : type ? std::span(type->fieldMeanings) : std::span<const FieldSchema>()) {
        if (meaning.name != schema.name)
            continue;
        schema.label = meaning.label;
        schema.help = meaning.help;
        if (schema.kind == FieldKind::Integer && !meaning.names.empty()) {
            schema.kind = meaning.kind;
            schema.names = meaning.names;
        }
    }
    return schema;
}

Edit scrubEdit(const Level& level, const Selection& selection, const FieldSchema& schema, int steps) {
    Edit edit;
    for (const auto* placement : selectedPlacements(level, selection))
        if (const auto start = numberOf(fieldValue(*placement, schema.name)); start && steps != 0)
            edit.sets.push_back(
                {placement->id, schema.name, roundedFor(clampedFor(*start + steps, schema), schema)});
    return edit;
}

bool haveOneType(std::span<const Placement* const> placements) {
    return !placements.empty() && std::ranges::all_of(placements, [&](const Placement* placement) {
        return placement->type == placements.front()->type;
    });
}

} // namespace

Inspector::Inspector(OpenLevel& open) : open_(open), types_(open.types()) {
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setMinimumWidth(220);
    connect(&open, &OpenLevel::problemsChanged, this, [this] {
        if (auto types = open_.types(); types != types_) {
            types_ = std::move(types);
            ++typesVersion_;
        }
    });
    for (const auto change : {&OpenLevel::filesChanged, &OpenLevel::draftChanged,
                              &OpenLevel::selectionChanged, &OpenLevel::problemsChanged})
        connect(&open, change, this, &Inspector::refresh);
    connect(&open.preview(), &Preview::momentChanged, this, [this] {
        if (!open_.selection().empty())
            refresh();
    });
    connect(&open, &OpenLevel::fieldRequested, this, [this](const QString& field) {
        const auto row = rows_.find(field);
        if (row == rows_.end())
            return;
        if (!row->second->isVisibleTo(widget()))
            widget()->findChild<QToolButton*>("more fields")->setChecked(true);
        row->second->focusValue();
        // Once the rows that were folded have their places.
        QTimer::singleShot(0, row->second, [this, shown = row->second] { ensureWidgetVisible(shown); });
    });
    refresh();
}

QString Inspector::layoutKey(const Placements& placements) const {
    QStringList parts{heading(open_, placements)};
    std::size_t ids = 0;
    for (const auto* placement : placements)
        ids = qHashMulti(ids, placement->id);
    parts << QString::number(ids);
    parts << QString::number(typesVersion_);
    if (placements.empty() && !open_.inspectedType().empty())
        return typeLayoutKey(open_.inspectedType(), placements);
    if (placements.empty()) {
        for (const auto& setting : open_.level().settings)
            parts << toQt(formatValue(setting.value));
        for (const auto& mesh : open_.workspace().project().meshes)
            parts << toQt(fmt::format("{} {} {}", mesh.file.path(), mesh.type, mesh.scale));
        return parts.join('\n');
    }
    for (const auto& field : placements.front()->fields)
        parts << toQt(field.name);
    return parts.join('\n') + typeLayoutKey(placements.front()->type, placements);
}

void Inspector::refresh() {
    if (isRefreshing_)
        return;
    const QScopedValueRollback refreshing(isRefreshing_, true);
    auto placements = open_.selected();
    if (!widget() || layoutKey(placements) != key_) {
        layOut();
        placements = open_.selected();
    } else if (!placements.empty()) {
        summaries_ = summariesOf(placements);
    }
    for (const auto& update : updates_)
        update(placements);
}

void Inspector::layOut() {
    // This commits a field that has the focus. One of the old rows may also be the caller.
    if (auto* old = takeWidget())
        old->deleteLater();
    const auto placements = open_.selected();
    key_ = layoutKey(placements);
    updates_.clear();
    rows_.clear();
    auto* page = new QWidget;
    setStyleProperty(page, "role", "panel");
    form_ = makeColumn(page, 8, 4);
    if (!placements.empty()) {
        summaries_ = summariesOf(placements);
        form_->addWidget(makeParagraph(heading(open_, placements), "heading"));
        if (placements.size() == 1 && !placements.front()->group.empty())
            form_->addWidget(makeParagraph(toQt(placements.front()->group)));
        const auto* type = haveOneType(placements) ? open_.findType(placements.front()->type) : nullptr;
        addFields(placements, type);
        // With so many, it is the placements that are being edited, and a type's many rows take time.
        if (constexpr std::size_t mostWithType = 500;
            haveOneType(placements) && placements.size() <= mostWithType)
            addType(placements.front()->type, placements);
    } else if (!open_.inspectedType().empty()) {
        addType(open_.inspectedType(), placements);
    } else {
        addLevelSettings();
    }
    form_->addStretch();
    setWidget(page);
}

void Inspector::addFields(const Placements& placements, const ObjectType* type) {
    constexpr std::size_t mostUnfolded = 18;
    constexpr std::size_t alwaysShown = 7;
    const auto fields = sharedFields(open_.level(), *placements.front(), summaries_);
    auto* folded = new QWidget;
    auto* foldedForm = makeColumn(folded, 0, 4);
    auto* const form = form_;
    std::size_t foldedCount = 0;
    for (const auto& field : fields) {
        const auto schema = asMeant(field, type);
        const auto value = fieldValue(*placements.front(), schema.name);
        const bool isIdle =
            !summaries_.at(schema.name).differs && (value == schema.fallback || value == Value());
        const bool folds = fields.size() > mostUnfolded && &field >= fields.data() + alwaysShown && isIdle &&
                           schema.label == field.label;
        foldedCount += folds ? 1 : 0;
        form_ = folds ? foldedForm : form;
        addField(schema);
    }
    form_ = form;
    auto* more = new QToolButton;
    more->setObjectName("more fields");
    more->setCheckable(true);
    more->setChecked(showsIdleFields_);
    setStyleProperty(more, "role", "link");
    more->setToolTip("Those that have their usual values");
    const auto unfold = [=, this](bool isOn) {
        folded->setVisible(showsIdleFields_ = isOn);
        more->setText((isOn ? "Hide " : "Show ") + counted(foldedCount, "more field"));
    };
    connect(more, &QToolButton::toggled, this, unfold);
    form_->addWidget(more);
    form_->addWidget(folded);
    more->setVisible(foldedCount != 0);
    unfold(showsIdleFields_);
}

void Inspector::addHeading(const QString& text) {
    if (!form_->isEmpty()) {
        auto* rule = makeLabel("", "rule");
        rule->setFixedHeight(1);
        form_->addSpacing(4);
        form_->addWidget(rule);
        form_->addSpacing(4);
    }
    form_->addWidget(makeParagraph(text, "heading"));
}

void Inspector::addLine(const QString& name, QWidget* value) {
    auto* label = makeParagraph(name);
    label->setFixedWidth(FieldRow::labelWidth);
    label->setMinimumHeight(20);
    auto* line = new QHBoxLayout;
    line->addWidget(label);
    line->addWidget(value, 1);
    form_->addLayout(line);
}

void Inspector::addLevelSettings() {
    form_->addWidget(makeParagraph(toQt(open_.level().name), "heading"));
    addLine("Engine", makeParagraph(toQt(open_.description().title), ""));
    for (const auto& setting : open_.level().settings)
        addLine(sentence(setting.name), makeParagraph(toQt(formatValue(setting.value)), ""));
    form_->addSpacing(8);
    form_->addWidget(makeParagraph("Select an object to see and edit its fields."));
    if (open_.description().dimensions == 3 && open_.workspace().project().root.empty()) {
        auto* locate = new QToolButton;
        locate->setText("Locate the game folder…");
        locate->setToolTip("For the game's own pictures, collision and headers");
        setStyleProperty(locate, "role", "link");
        connect(locate, &QToolButton::clicked, this, [this] { Q_EMIT open_.commandRequested("gameFolder"); });
        form_->addWidget(locate);
    }
    if (open_.description().unitsPerMetre != 0)
        addMeshes();
}

void Inspector::addMeshes() {
    addHeading("Meshes");
    const auto& meshes = open_.workspace().project().meshes;
    for (const auto& mesh : meshes) {
        const auto name = toQt(mesh.file.name());
        auto* remove = makeIconButton("x-lg", "Take " + name + " out of the level");
        connect(remove, &QToolButton::clicked, this, [=, this] {
            const auto& project = open_.workspace().project();
            auto others = project.meshes;
            std::erase(others, mesh);
            open_.apply("Remove " + name, patchMeshes(project, others, *open_.files()));
        });
        auto* value = new QWidget;
        auto* line = new QHBoxLayout(value);
        line->setContentsMargins(0, 0, 0, 0);
        line->addWidget(makeParagraph(name, ""), 1);
        line->addWidget(remove);
        value->setToolTip(plainTip(
            QString("%1%2, scale %3")
                .arg(toQt(mesh.file.path()), mesh.type.empty() ? "" : " for " + open_.titleOf(mesh.type))
                .arg(mesh.scale)));
        addLine(mesh.role == MeshRole::Model     ? "Model"
                : mesh.role == MeshRole::Scenery ? "Scenery"
                                                 : "Collision",
                value);
    }
    form_->addWidget(makeParagraph("Drop an OBJ, glTF, FBX or DAE file on the window to import it."));
}

void Inspector::addFlags(const FieldSchema& schema) {
    const auto bitsOf = [schema](const Placement* placement) {
        const auto bits =
            static_cast<std::int64_t>(numberOf(fieldValue(*placement, schema.name)).value_or(0));
        return schema.readAs.contains(bits) ? schema.readAs.at(bits) : bits;
    };
    auto* row = new FlagsRow(schema, [=, this](std::int64_t mask, bool isOn) {
        Edit edit;
        for (const auto* placement : open_.selected())
            edit.sets.push_back(
                {placement->id, schema.name, isOn ? bitsOf(placement) | mask : bitsOf(placement) & ~mask});
        open_.apply("Set " + toQt(schema.name), edit);
        refresh();
    });
    form_->addWidget(row);
    updates_.emplace_back([=, this](const Placements& placements) {
        std::vector<std::int64_t> values;
        const auto telling =
            std::span(placements).first(summaries_[schema.name].differs ? placements.size() : 1);
        std::ranges::transform(telling, std::back_inserter(values), bitsOf);
        row->setValues(values);
    });
}

QString Inspector::commitField(const Selection& owners, const FieldSchema& schema, const QString& text) {
    Edit edit;
    Diagnostics diagnostics;
    // The level does not know the names that a type gives to a field's values.
    const auto named = std::ranges::find(schema.names, text.toStdString(), &NamedValue::name);
    const auto typed =
        named == schema.names.end() || open_.level().findSchema(schema.name)->kind == schema.kind
            ? text.toStdString()
            : std::to_string(named->value);
    for (const auto* placement : selectedPlacements(open_.level(), owners))
        if (!appendTypedSet(edit, open_.level(), *placement, schema.name, typed, diagnostics))
            return schema.kind == FieldKind::Text || schema.kind == FieldKind::Type ||
                           !open_.level().findSchema(schema.name)
                       ? sentence(diagnostics.all().front().message)
                       : setFromConstants(open_, owners, *open_.level().findSchema(schema.name), text);
    return open_.apply("Set " + toQt(schema.name), edit) ? "" : "The level's file cannot take this value.";
}

Value Inspector::liveField(const std::string& field) const {
    const auto& moment = open_.preview().moment();
    if (!moment || open_.selection().size() != 1 || field == typeField)
        return {};
    // An engine's own x may be in other units than the level's.
    const auto object = std::ranges::find(moment->frame.objects, moment->watched, &LiveObject::id);
    if (const auto* axis = std::ranges::find(axisFields, field);
        axis != axisFields.end() && object != moment->frame.objects.end())
        return object->position[static_cast<int>(axis - axisFields.begin())];
    const auto live = std::ranges::find(moment->watchedFields, field, &Field::name);
    return live == moment->watchedFields.end() ? Value() : live->value;
}

QString Inspector::commitLive(const std::string& field, const QString& text) {
    const auto moment = open_.preview().moment();
    if (!moment || !moment->watched || liveField(field) == Value())
        return "The object is no longer in play.";
    const auto current = liveField(field);
    const auto kind = !numberOf(current)                              ? FieldKind::Text
                      : std::holds_alternative<std::int64_t>(current) ? FieldKind::Integer
                                                                      : FieldKind::Real;
    const auto value = parseValue(text.toStdString(), {field, kind}, current);
    if (!value || *value == Value())
        return value ? "It needs a value." : sentence(value.error());
    Poke poke{.kind = Poke::Kind::Set, .object = *moment->watched, .name = field, .value = *value};
    if (const auto* axis = std::ranges::find(axisFields, field); axis != axisFields.end()) {
        poke = {Poke::Kind::Move, poke.object,
                std::ranges::find(moment->frame.objects, poke.object, &LiveObject::id)->position};
        poke.position[static_cast<int>(axis - axisFields.begin())] = numberOf(*value).value_or(0);
    }
    open_.preview().poke(std::move(poke));
    return {};
}

FieldRow::State Inspector::fieldState(const FieldSchema& schema, const Placements& placements) const {
    const auto first = fieldValue(*placements.front(), schema.name);
    const bool hasFallback = !std::holds_alternative<std::monostate>(schema.fallback);
    const auto summary = summaries_.find(schema.name);
    const auto [isShared, differs, locked] = summary == summaries_.end() ? Summary() : summary->second;
    const bool isSet = differs || (first != schema.fallback && first != Value());
    auto help = helpOf(schema);
    if (locked)
        help += "\nLocked: " + placeOf(*locked, *open_.files());
    const auto* only = placements.size() == 1 ? placements.front()->find(schema.name) : nullptr;
    const bool isNumber = schema.kind == FieldKind::Integer || schema.kind == FieldKind::Real;
    const auto constant = only && isNumber ? constantIn(open_, *only) : QString();
    if (!constant.isEmpty())
        help = QString("%1 is %2.\n").arg(constant, fieldText(first, schema)) + help;
    return {.text = differs ? std::nullopt
                            : std::optional(constant.isEmpty() ? fieldText(first, schema) : constant),
            .help = help.trimmed(),
            .live = shortText(liveField(schema.name)),
            .isReadOnly = locked.has_value(),
            .isStressed = isSet,
            .showsButton = isSet && !locked && hasFallback && schema.kind != FieldKind::Type};
}

void Inspector::addField(const FieldSchema& schema) {
    const auto name = toQt(schema.name);
    // Typed text belongs to these, even if the selection has moved on by the time it is committed.
    const auto owners = open_.selection();
    FieldRow::Actions actions{
        .commit = [=, this](const QString& text) { return commitField(owners, schema, text); },
        .button =
            [=, this] {
                Edit edit;
                for (const auto id : open_.selection())
                    edit.sets.push_back({id, schema.name, {}});
                open_.apply("Reset " + name, edit);
            }};
    if (schema.kind == FieldKind::Integer || schema.kind == FieldKind::Real) {
        const auto drafter = std::make_shared<std::optional<Drafter>>();
        actions.beginScrub = [=, this] {
            drafter->emplace(open_, "Set " + name);
            return true;
        };
        actions.scrub = [=, this](int steps) {
            (*drafter)->update(
                [&](const Level& level) { return scrubEdit(level, open_.selection(), schema, steps); });
        };
        actions.endScrub = [=, this] {
            open_.commitGesture();
            drafter->reset();
        };
    }
    actions.commitLive = [=, this](const QString& text) { return commitLive(schema.name, text); };
    if (schema.isLink)
        actions.pickTarget = [=, this] { Q_EMIT open_.linkingRequested(name); };
    std::vector<FieldRow::Choice> choices;
    const bool isBlock = schema.kind == FieldKind::Type && isBlockType(open_.selected().front()->type);
    for (const auto& type : schema.kind == FieldKind::Type ? std::span(types_) : std::span<TypeEntry>())
        if (isBlockType(type.key) == isBlock)
            choices.push_back({toQt(!parseInteger(type.key) || type.title.ends_with(' ' + type.key) ||
                                            type.title.ends_with(')')
                                        ? type.title
                                        : fmt::format("{} ({})", type.title, type.key)),
                               toQt(type.key)});
    if (schema.kind == FieldKind::Choice)
        for (const auto& named : schema.names)
            choices.push_back({toQt(fmt::format("{} ({})", named.name, named.value)), toQt(named.name)});
    if (schema.kind == FieldKind::Text)
        for (const auto& named : schema.names)
            choices.push_back({toQt(named.name), toQt(named.name)});
    auto* row = rows_[name] =
        new FieldRow(schema, actions, makeIconButton("arrow-counterclockwise", "Reset " + name), choices);
    form_->addWidget(row);
    updates_.emplace_back(
        [=, this](const Placements& placements) { row->setState(fieldState(schema, placements)); });
    if (schema.kind == FieldKind::Flags)
        addFlags(schema);
}

} // namespace diorama::editor
