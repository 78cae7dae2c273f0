#include "editor/panels/hitbox_panel.h"

#include "editor/look/theme.h"
#include "editor/model/origins.h"
#include "editor/model/qt_text.h"
#include "editor/panels/dimension_row.h"
#include "editor/panels/hitbox_canvas.h"

#include <utility>

namespace diorama::editor {
namespace {

/// Nothing for a number that is written out for this type alone.
QString caution(const OpenLevel& open, const std::string& type, const Dimension& dimension,
                const FileReader& files) {
    const auto& origin = dimension.origin;
    const auto place = placeOf(origin.span, files);
    if (origin.kind == Origin::Kind::Computed)
        return place.isEmpty() ? "Computed by the engine." : "Computed, at " + place + ':';
    if (!isEditable(dimension))
        return "Built into the engine; none of your files sets it.";
    if (origin.kind == Origin::Kind::Unset)
        return "No line sets it yet. Changing it adds one.";
    if (const auto others = typesSharing(open, type, origin); !others.isEmpty())
        return QString("Shared with %1%2, at %3:")
            .arg(others.mid(0, 6).join(", "), others.size() > 6 ? " and more" : "", place);
    const auto uses = otherUses(origin, files);
    return uses.isEmpty() ? uses : uses + ". It is set at " + place + ':';
}

} // namespace

HitboxPanel::HitboxPanel(OpenLevel& open)
    : open_(open), canvas_(new HitboxCanvas(open)), placeholder_(makePlaceholder("")) {
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    auto* page = new QWidget;
    setStyleProperty(page, "role", "panel");
    auto* column = makeColumn(page);
    column->addWidget(canvas_);
    column->addWidget(placeholder_);
    column->addStretch();
    setWidget(page);
    connect(&open, &OpenLevel::selectionChanged, this, &HitboxPanel::refresh);
    connect(&open, &OpenLevel::problemsChanged, this, &HitboxPanel::refresh);
}

void HitboxPanel::showEvent(QShowEvent* event) {
    QScrollArea::showEvent(event);
    refresh();
}

void HitboxPanel::refresh() {
    if (!isVisible())
        return;
    const auto* placement = open_.selection().empty() ? nullptr : open_.find(open_.selection().front());
    const auto type = placement ? placement->type : open_.inspectedType();
    const auto& look = placement ? open_.lookOf(*placement) : open_.lookOf(type);
    auto key = toQt(type);
    for (const auto& shape : look.shapes)
        key += QString("\n%1 %2").arg(toQt(shape.name)).arg(shape.dimensions.size());
    if (std::exchange(key_, key) != key)
        layOut(type, look);
    placeholder_->setText(type.empty() ? "Select an object, or a type in the Palette, to see its hitbox."
                                       : open_.titleOf(type) + " has no hitbox.");
    placeholder_->setVisible(std::ranges::all_of(
        look.shapes, [](const auto& shape) { return shape.role == ShapeRole::Activation; }));
    canvas_->setVisible(!type.empty());
    canvas_->setSubject(type, look);
    for (const auto& update : updates_)
        update(look);
}

void HitboxPanel::layOut(const std::string& type, const Look& look) {
    if (numbers_) {
        numbers_->hide();
        numbers_->deleteLater();
    }
    updates_.clear();
    auto* form = makeColumn(numbers_ = new QWidget, 8, 4);
    for (std::size_t shape = 0; shape < look.shapes.size(); ++shape) {
        if (!look.shapes[shape].dimensions.empty())
            form->addWidget(makeLabel(sentence(look.shapes[shape].name), "heading"));
        for (std::size_t index = 0; index < look.shapes[shape].dimensions.size(); ++index)
            addDimension(*form, type, look, shape, index);
    }
    static_cast<QVBoxLayout*>(widget()->layout())->insertWidget(1, numbers_);
}

void HitboxPanel::addDimension(QVBoxLayout& form, const std::string& type, const Look& look,
                               std::size_t shape, std::size_t index) {
    const auto row = makeDimensionRow(open_, type, look.shapes[shape].dimensions[index], "hitbox ");
    auto* note = makeParagraph("", "caution");
    auto* line = makeParagraph("", "code");
    line->setFont(codeFont());
    for (auto* part : std::initializer_list<QWidget*>{row.widget, note, line})
        form.addWidget(part);
    updates_.emplace_back([=, this](const Look& now) {
        const auto& dimension = now.shapes[shape].dimensions[index];
        const auto& files = open_.preview().analysis().surveyFiles;
        row.show(dimension, false, {});
        note->setText(files ? caution(open_, type, dimension, *files) : QString());
        line->setText(note->text().endsWith(':') ? sourceLine(dimension.origin.span, *files) : QString());
        note->setVisible(!note->text().isEmpty());
        line->setVisible(!line->text().isEmpty());
    });
}

} // namespace diorama::editor
