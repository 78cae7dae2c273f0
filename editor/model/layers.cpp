#include "editor/model/layers.h"

#include "core/level/values.h"
#include "editor/model/object_edits.h"
#include "editor/model/qt_text.h"

namespace diorama::editor {
namespace {

constexpr auto nameField = "name";

std::string freshName(const Marks& marks, std::string_view kind) {
    for (int number = 1;; ++number) {
        auto name = fmt::format("{} {}", kind, number);
        if (std::ranges::none_of(marks.folders, [&](const auto& entry) { return entry.second.name == name; }))
            return name;
    }
}

QString titleOfFolder(const OpenLevel& open, int key) {
    return toQt(open.marks().folders.at(key).name);
}

} // namespace

QString nameOf(const OpenLevel& open, const Placement& placement) {
    const auto own = formatValue(fieldValue(placement, nameField));
    const auto& label = open.marks().of(placement.id).label;
    return !label.empty() ? toQt(label) : !own.empty() ? toQt(own) : open.titleOf(placement.type);
}

void renameObject(OpenLevel& open, PlacementId id, const QString& name) {
    const auto* placement = open.level().find(id);
    if (!placement || name == nameOf(open, *placement))
        return;
    const auto step = "Rename " + nameOf(open, *placement);
    const auto* field = placement->find(nameField);
    if (field && !field->isLocked)
        open.apply(step, Edit{.sets = {{id, nameField, name.toStdString()}}});
    else
        open.changeMarks(step, [&](Marks& marks) { marks.at(id).label = name.toStdString(); });
}

void renameFolder(OpenLevel& open, int key, const QString& name) {
    if (!name.isEmpty() && name != titleOfFolder(open, key))
        open.changeMarks("Rename " + titleOfFolder(open, key),
                         [&](Marks& marks) { marks.folders.at(key).name = name.toStdString(); });
}

void addLayer(OpenLevel& open) {
    open.changeMarks("New layer", [&](Marks& marks) {
        marks.activeLayer = marks.addFolder({freshName(marks, "Layer")});
        for (const auto id : open.selection())
            marks.at(id).layer = marks.activeLayer;
    });
}

void moveSelectionToLayer(OpenLevel& open, int key) {
    open.changeMarks(QString("Move %1 to %2").arg(selectionName(open), titleOfFolder(open, key)),
                     [&](Marks& marks) {
                         for (const auto id : open.selection())
                             marks.at(id).layer = key;
                     });
}

void removeFolder(OpenLevel& open, int key) {
    open.changeMarks("Remove " + titleOfFolder(open, key), [&](Marks& marks) { marks.removeFolder(key); });
}

void groupSelection(OpenLevel& open) {
    open.changeMarks("Group " + selectionName(open), [&](Marks& marks) {
        const int group = marks.addFolder({freshName(marks, "Group"), true});
        const int layer = marks.of(open.selection().front()).layer;
        for (const auto id : open.selection()) {
            marks.at(id).group = group;
            marks.at(id).layer = layer;
        }
    });
}

void ungroupSelection(OpenLevel& open) {
    open.changeMarks("Ungroup " + selectionName(open), [&](Marks& marks) {
        for (const auto id : open.selection())
            marks.removeFolder(marks.of(id).group);
    });
}

Selection withGroup(const OpenLevel& open, PlacementId id) {
    const int group = open.marks().of(id).group;
    Selection members{id};
    for (const auto& placement : group == 0 ? std::span<const Placement>() : open.level().placements)
        if (placement.id != id && open.marks().of(placement.id).group == group && open.isShown(placement) &&
            !open.isLocked(placement.id))
            members.push_back(placement.id);
    return members;
}

} // namespace diorama::editor
