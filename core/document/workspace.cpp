#include "core/document/workspace.h"

#include "core/base/limits.h"
#include "core/base/write_record.h"
#include "core/document/outputs.h"
#include "core/level/validate.h"
#include "core/level/values.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace diorama {
namespace {

bool hasPosition(const Placement& placement, const Edit::Add& add) {
    return std::ranges::all_of(add.fields, [&](const Field& field) {
        const auto own = numberOf(fieldValue(placement, field.name));
        return std::ranges::count(axisFields, field.name) == 0 ||
               std::abs(own.value_or(0) - numberOf(field.value).value_or(0)) < 0.5;
    });
}

/// Where ids are only positions, an added placement may take the id of one that was removed, or of the one
/// that it went in front of. One that a set moved to another table is as good as added.
Selection addedIds(const Level& before, const Level& after, const Edit& edit) {
    const auto count = edit.adds.size();
    if (count == 0 && (edit.sets.empty() || !edit.removes.empty()))
        return {};
    if (count == 0 &&
        std::ranges::equal(before.placements, after.placements, {}, &Placement::id, &Placement::id))
        return {};
    const PlacementIndex old(before);
    Selection added;
    for (const auto& placement : after.placements)
        if (!old.find(placement.id))
            added.push_back(placement.id);
    if (count == 1 && !added.empty() && !hasPosition(*after.find(added.front()), edit.adds.front()))
        for (const auto& placement : after.placements)
            if (placement.type == after.find(added.front())->type &&
                hasPosition(placement, edit.adds.front()))
                return {placement.id};
    if (count == 0 || added.size() >= count)
        return added;
    added.clear();
    for (const auto& placement : std::span(after.placements).last(std::min(count, after.placements.size())))
        added.push_back(placement.id);
    return added;
}

/// Their spans are of bytes that are about to go, so only the words are kept.
void reportRollback(const Diagnostics& unreadable, Diagnostics& diagnostics) {
    auto& error =
        diagnostics.error({}, "the change was not made, because the level could not be read after it");
    for (const auto& cause : unreadable.all())
        if (cause.severity == Severity::Error)
            error.notes.push_back({{}, cause.message});
}

} // namespace

std::unique_ptr<Workspace> Workspace::open(const OpenRequest& request, Engines engines, Reach reach,
                                           Diagnostics& diagnostics) {
    finishInterruptedWrites(diagnostics);
    std::unique_ptr<Workspace> workspace(new Workspace);
    auto opened = openProject(request, engines, reach, workspace->documents_, diagnostics);
    if (!opened)
        return nullptr;
    workspace->engine_ = opened->engine;
    workspace->project_ = std::move(opened->project);
    workspace->request_ = request;
    workspace->reach_ = reach;
    // The working folder may change before the manifest does.
    for (auto* paths : {&workspace->request_.paths, &workspace->request_.includePaths})
        for (auto& path : *paths)
            path = FileId(path).path();
    workspace->request_.root = FileId(request.root).path();
    if (const auto manifest = workspace->project_.manifest)
        workspace->manifestText_ = workspace->documents_.read(manifest);
    workspace->readIfChanged();
    diagnostics.append(workspace->readDiagnostics_);
    return workspace->level_ ? std::move(workspace) : nullptr;
}

bool Workspace::followManifest() {
    const auto text = project_.manifest ? documents_.read(project_.manifest) : nullptr;
    if (text == manifestText_)
        return true;
    auto opened = openProject(request_, {&engine_, 1}, reach_, documents_, readDiagnostics_);
    if (opened) {
        project_ = std::move(opened->project);
        manifestText_ = text;
    }
    return opened.has_value();
}

void Workspace::chooseMap(std::string name) {
    commitGesture();
    project_.map = request_.map = std::move(name);
    former_ = {};
    readRevision_.reset();
    readIfChanged();
}

void Workspace::readIfChanged() {
    if (readRevision_ == documents_.revision())
        return;
    readRevision_ = documents_.revision();
    readDiagnostics_ = {};
    auto level =
        followManifest() ? engine_->read(project_, documents_, level_.get(), readDiagnostics_) : std::nullopt;
    if (level && level->placements.size() > limits::placements) {
        readDiagnostics_.error(level->placements[limits::placements].span,
                               "this level has more than {} objects, the limit", limits::placements);
        level.reset();
    }
    stale_ = !level;
    if (level)
        level_ = std::make_shared<const Level>(std::move(*level));
}

std::optional<Selection> Workspace::apply(std::string name, const Edit& edit, Diagnostics& diagnostics,
                                          StepOptions options) {
    beginGesture(std::move(name), std::move(options));
    auto added = updateGesture(edit, diagnostics);
    commitGesture();
    return added;
}

bool Workspace::apply(std::string name, const Patches& patches, Diagnostics& diagnostics,
                      StepOptions options) {
    beginGesture(std::move(name), std::move(options));
    const bool applied = updateGesture(patches, diagnostics);
    commitGesture();
    return applied;
}

void Workspace::beginGesture(std::string name, StepOptions options) {
    commitGesture();
    history_.beginGesture(std::move(name), std::move(options));
    former_ = reading();
    gesture_ = {level_, former_.files, stale_};
}

std::optional<Selection> Workspace::updateGesture(const Edit& edit, Diagnostics& diagnostics) {
    if (!gesture_)
        return std::nullopt;
    if (gesture_->stale) {
        diagnostics.error({},
                          "the level cannot be edited until its files can be read again; mend them, or undo");
        return std::nullopt;
    }
    const auto errorsBefore = diagnostics.errorCount();
    const auto& before = *gesture_->level;
    if (!validate(before, edit, diagnostics))
        return std::nullopt;
    auto patches = engine_->patch(before, edit, *gesture_->files, diagnostics);
    if (diagnostics.errorCount() != errorsBefore || !history_.updateGesture(patches, diagnostics))
        return std::nullopt;
    const auto former = std::exchange(gesture_->patches, std::move(patches));
    readIfChanged();
    if (stale_) {
        reportRollback(readDiagnostics_, diagnostics);
        updateGesture(former, diagnostics);
        return std::nullopt;
    }
    auto added = addedIds(before, *level_, edit);
    const bool changesSelection = !added.empty() || !edit.removes.empty();
    gesture_->selectionAfter = changesSelection ? std::optional(added) : std::nullopt;
    return added;
}

bool Workspace::updateGesture(const Patches& patches, Diagnostics& diagnostics) {
    if (!gesture_ || !history_.updateGesture(patches, diagnostics))
        return false;
    gesture_->patches = patches;
    readIfChanged();
    return true;
}

void Workspace::commitGesture() {
    if (gesture_)
        history_.commitGesture(std::move(gesture_->selectionAfter));
    gesture_.reset();
}

void Workspace::cancelGesture() {
    history_.cancelGesture();
    gesture_.reset();
    readIfChanged();
}

void Workspace::record(std::string name, std::function<void()> swap, Selection selection) {
    commitGesture();
    history_.record(std::move(name), std::move(swap), std::move(selection));
}

Workspace::Reading Workspace::reading() const {
    return {documents_.snapshot(), stale_ ? nullptr : level_, readDiagnostics_};
}

std::optional<Restored> Workspace::travel(std::optional<Restored> (History::*step)()) {
    auto left = reading();
    auto restored = (history_.*step)();
    gesture_.reset();
    const auto manifest = project_.manifest ? documents_.read(project_.manifest) : nullptr;
    if (former_.level && manifest == manifestText_ && former_.level->project == project_ &&
        former_.files->hasSameBytes(*documents_.snapshot())) {
        level_ = former_.level;
        readDiagnostics_ = former_.diagnostics;
        readRevision_ = documents_.revision();
        stale_ = false;
    }
    former_ = std::move(left);
    readIfChanged();
    return restored;
}

std::optional<Restored> Workspace::undo() {
    return travel(&History::undo);
}

std::optional<Restored> Workspace::redo() {
    return travel(&History::redo);
}

bool Workspace::save(Diagnostics& diagnostics, Overwrite overwrite) {
    commitGesture();
    // Undo must be able to stop at what was saved.
    history_.endMerging();
    return documents_.save(diagnostics, overwrite);
}

std::vector<FileId> Workspace::reloadChanged() {
    std::vector<FileId> conflicts;
    for (const auto file : documents_.changedOutside()) {
        history_.cancelGesture();
        gesture_.reset();
        if (documents_.isUnsaved(file))
            conflicts.push_back(file);
        else
            history_.reload(file);
    }
    readIfChanged();
    return conflicts;
}

void Workspace::reload(FileId file) {
    history_.reload(file);
    gesture_.reset();
    readIfChanged();
}

std::optional<ExportSummary> Workspace::exportTo(std::string_view folder, Diagnostics& diagnostics) {
    commitGesture();
    const auto outputs = exportedOutputs(*this, diagnostics);
    return outputs ? writeOutputs(*outputs, FileId(folder.empty() ? "." : folder), diagnostics)
                   : std::nullopt;
}

} // namespace diorama
