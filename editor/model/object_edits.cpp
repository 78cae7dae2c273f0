#include "editor/model/object_edits.h"

#include "core/geometry/floor.h"
#include "core/level/clipboard.h"
#include "core/level/edit_builders.h"
#include "core/level/validate.h"
#include "editor/model/ground.h"
#include "editor/model/qt_text.h"

#include <QClipboard>
#include <QGuiApplication>

#include <glm/common.hpp>

namespace diorama::editor {
namespace {

Selection placementsWhere(const OpenLevel& open, const std::function<bool(const Placement&)>& isWanted) {
    Selection found;
    for (const auto& placement : open.level().placements)
        if (isWanted(placement))
            found.push_back(placement.id);
    return found;
}

bool isFree(const OpenLevel& open, const Placement& placement) {
    return open.isShown(placement) && !open.isLocked(placement.id);
}

/// Puts what the edit adds into the area that is showing.
Edit inChosenPart(const OpenLevel& open, Edit edit) {
    for (const auto& selector : open.level().selectors) {
        const auto value = open.chosenValue(selector.name);
        if (selector.field.empty() || !value)
            continue;
        for (auto& added : edit.adds) {
            std::erase_if(added.fields, [&](const Field& field) { return field.name == selector.field; });
            added.fields.push_back({selector.field, std::int64_t{*value}});
        }
    }
    return edit;
}

BodyOf bodiesIn(const OpenLevel& open) {
    return [&open](const Placement& placement) {
        return open.description().dimensions == 2 ? bodyOf(open.lookOf(placement), open.description())
                                                  : Bounds();
    };
}

} // namespace

Vec3 dropFor(const OpenLevel& open, const Placement& placement) {
    if (open.description().dimensions == 3)
        return groundBelow(open, placement.position, Footing::ButSelection).value_or(placement.position) -
               placement.position;
    if (!open.terrain())
        return {};
    const auto body = bodyOf(open.lookOf(placement), open.description()).movedBy(placement.position);
    const auto floor = floorBelow(open.terrain()->collision, body.low.x, body.high.x, body.centre().y);
    return {0, floor.value_or(body.high.y) - body.high.y, 0};
}

QString selectionName(const OpenLevel& open) {
    const auto* only = open.selection().size() == 1 ? open.find(open.selection().front()) : nullptr;
    return only ? open.titleOf(only->type) : counted(open.selection().size(), "object");
}

Bounds bodyOf(const Look& look, const Description& description) {
    for (const auto& shape : look.shapes)
        if (shape.role == ShapeRole::Hitbox && shape.bounds.size().x > 0 && shape.bounds.size().y > 0)
            return shape.bounds;
    std::optional<Bounds> drawn;
    for (const auto& sprite : look.sprites) {
        const Vec3 low(sprite.corner, 0);
        const auto high = low + Vec3(sprite.width, sprite.height, 0);
        drawn = drawn ? Bounds{glm::min(drawn->low, low), glm::max(drawn->high, high)} : Bounds{low, high};
    }
    return drawn.value_or(Bounds{{}, {2 * description.gridSize, 2 * description.gridSize, 0}});
}

Edit addingEdit(const OpenLevel& open, const std::string& type, std::span<const Vec3> positions) {
    Edit edit;
    for (const auto& position : positions)
        edit.adds.push_back(addEdit(open.level(), type, position).adds.front());
    return inChosenPart(open, std::move(edit));
}

void addObjects(OpenLevel& open, const std::string& type, std::span<const Vec3> positions) {
    const auto count = positions.size() == 1 ? QString() : QString("%1 × ").arg(positions.size());
    if (open.apply("Add " + count + open.titleOf(type), addingEdit(open, type, positions)))
        Q_EMIT open.placed(toQt(type));
}

void addObject(OpenLevel& open, const std::string& type, const Vec3& position) {
    addObjects(open, type, std::span(&position, 1));
}

void deleteSelection(OpenLevel& open) {
    open.apply("Delete " + selectionName(open), Edit{.removes = open.selection()});
}

void duplicateSelection(OpenLevel& open) {
    const Vec3 offset(2 * open.description().gridSize, 0, 0);
    open.apply("Duplicate " + selectionName(open), duplicateEdit(open.level(), open.selection(), offset));
}

void nudgeSelection(OpenLevel& open, const Vec3& offset) {
    std::string key = "nudge";
    for (const auto id : open.selection())
        key += ' ' + std::to_string(id);
    open.apply("Nudge " + selectionName(open), moveEdit(open.level(), open.selection(), offset), key);
}

void dropSelectionToFloor(OpenLevel& open) {
    const auto& level = open.level();
    Edit edit;
    for (const auto* placement : selectedPlacements(level, open.selection())) {
        for (auto& field : movedFields(level, *placement, dropFor(open, *placement)))
            edit.sets.push_back({placement->id, std::move(field.name), std::move(field.value)});
    }
    if (edit.sets.empty())
        Q_EMIT open.noted("There is no lower floor to drop to");
    else
        open.apply("Drop " + selectionName(open), edit);
}

void alignSelection(OpenLevel& open, int axis, Side side) {
    open.apply("Align " + selectionName(open),
               alignEdit(open.level(), open.selection(), axis, side, bodiesIn(open)));
}

void distributeSelection(OpenLevel& open, int axis) {
    open.apply("Distribute " + selectionName(open),
               distributeEdit(open.level(), open.selection(), axis, bodiesIn(open)));
}

void linkSelection(OpenLevel& open, const std::string& field, PlacementId target) {
    const auto step = "Link " + selectionName(open);
    const auto mergeKey = fmt::format("link {}", open.workspace().documents().revision());
    // One at a time, so that the second finds the switch that the first has taken.
    for (const auto id : Selection(open.selection())) {
        const auto& level = open.level();
        Diagnostics diagnostics;
        const auto edit = level.find(id) && level.find(target)
                              ? open.workspace().engine().linkEdit(level, *level.find(id), field,
                                                                   *level.find(target), diagnostics)
                              : std::nullopt;
        if (!open.report(diagnostics) || !edit || !open.apply(step, *edit, mergeKey))
            return;
    }
}

void applyFix(OpenLevel& open, PlacementId id, const Fix& fix) {
    const auto* placement = open.find(id);
    if (!placement)
        return;
    Edit edit{.removes = fix.sets.empty() ? Selection{id} : Selection()};
    Diagnostics diagnostics;
    for (const auto& [field, text] : fix.sets)
        appendTypedSet(edit, open.level(), *placement, field, text, diagnostics);
    if (open.report(diagnostics))
        open.apply(sentence(fix.title), edit);
}

void copySelection(const OpenLevel& open) {
    QGuiApplication::clipboard()->setText(toQt(copyText(open.level(), open.selection())));
}

void paste(OpenLevel& open, const std::optional<Vec3>& position) {
    Diagnostics diagnostics;
    const auto text = QGuiApplication::clipboard()->text().toStdString();
    if (const auto edit = pasteEdit(open.level(), text, position, diagnostics))
        open.apply("Paste " + counted(edit->adds.size(), "object"), inChosenPart(open, *edit));
    open.report(diagnostics);
}

void selectAll(OpenLevel& open) {
    open.select(placementsWhere(open, [&](const Placement& placement) { return isFree(open, placement); }));
}

void selectSameType(OpenLevel& open) {
    std::set<std::string> types;
    for (const auto* placement : selectedPlacements(open.level(), open.selection()))
        types.insert(placement->type);
    open.select(placementsWhere(open, [&](const Placement& placement) {
        return types.contains(placement.type) && isFree(open, placement);
    }));
}

void isolateSelection(OpenLevel& open) {
    open.setHidden(
        placementsWhere(open, [&](const Placement& placement) { return !open.isSelected(placement.id); }),
        true);
}

void showAll(OpenLevel& open) {
    open.changeMarks(&Marks::showAll);
}

void goToBehaviour(OpenLevel& open, const std::string& type) {
    const auto* known = open.findType(type);
    if (known && known->span.file)
        Q_EMIT open.sourceRequested(known->span);
    else
        Q_EMIT open.noted("No script defines " + open.titleOf(type), true);
}

} // namespace diorama::editor
