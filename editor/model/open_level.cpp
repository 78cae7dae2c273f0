#include "editor/model/open_level.h"

#include "core/base/numbers.h"
#include "core/document/blocking.h"
#include "editor/model/level_index.h"
#include "editor/model/qt_text.h"

#include <QScopedValueRollback>

#include <algorithm>
#include <utility>

namespace diorama::editor {
namespace {

constexpr int restMilliseconds = 150;

/// Takes the layers, groups and labels of `other`, and leaves it ours. What is hidden or locked stays so.
void swapArrangement(Marks& marks, Marks& other, std::vector<MarkedPlacement>& otherRecord,
                     const Level& level) {
    const auto former = marks;
    marks.folders = other.folders;
    marks.activeLayer = other.activeLayer;
    marks.restore(std::exchange(otherRecord, former.record(level)), level);
    other = former;
    for (auto& [key, folder] : marks.folders)
        if (const auto old = former.folders.find(key); old != former.folders.end())
            folder = {folder.name, folder.isGroup, old->second.isHidden, old->second.isLocked};
    for (const auto& placement : level.placements) {
        marks.at(placement.id).isHidden = former.of(placement.id).isHidden;
        marks.at(placement.id).isLocked = former.of(placement.id).isLocked;
    }
}

/// Of an edit that was made, though not quite as it was asked for.
void noteWarning(OpenLevel& open, const Diagnostics& diagnostics) {
    if (!diagnostics.hasErrors() && !diagnostics.all().empty())
        Q_EMIT open.noted(sentence(diagnostics.all().front().message));
}

} // namespace

OpenLevel::OpenLevel(std::unique_ptr<Workspace> workspace)
    : workspace_(std::move(workspace)), markedLevel_(workspace_->level()),
      blockTypes_(blockTypes(description())), preview_(workspace_->engine()) {
    connect(&preview_, &Preview::analysisChanged, this, &OpenLevel::onAnalysis);
    connect(&preview_, &Preview::momentChanged, this, &OpenLevel::onMoment);
    connect(&preview_, &Preview::modeChanged, this, &OpenLevel::onMode);
    rest_.setSingleShot(true);
    rest_.setInterval(restMilliseconds);
    connect(&rest_, &QTimer::timeout, this, &OpenLevel::runDeferredUpdate);
    afterChange();
    onAnalysis();
}

OpenLevel::~OpenLevel() = default;

const LevelIndex& OpenLevel::index() const {
    if (!index_ || &index_->level() != &level())
        index_ = std::make_unique<LevelIndex>(*this);
    return *index_;
}

const Placement* OpenLevel::find(PlacementId id) const {
    return index().find(id);
}

std::vector<const Placement*> OpenLevel::selected() const {
    return selection_.empty() ? std::vector<const Placement*>() : index().find(selection_);
}

std::vector<TypeEntry> OpenLevel::types() const {
    std::vector<TypeEntry> types;
    for (const auto& type : survey().types)
        if (type.placeable)
            types.push_back({type.key, type.title, type.category, type.help});
    std::set<std::string> others;
    for (const auto& placement : level().placements)
        if (!findType(placement.type))
            others.insert(placement.type);
    if (types.empty() && !description().playerType.empty())
        others.insert(description().playerType);
    for (const auto& type : blockTypes_)
        types.push_back({type.key, type.title, type.category, type.help});
    for (const auto& key : others)
        types.push_back({key, titleOf(key).toStdString(), "No behaviour", "No script defines this type."});
    return types;
}

const ObjectType* OpenLevel::findType(const std::string& key) const {
    const auto found = typesByKey_.find(key);
    return found == typesByKey_.end() ? nullptr : found->second;
}

void OpenLevel::onAnalysis() {
    dropSurveyedLooks();
    index_.reset();
    typesByKey_.clear();
    for (const auto* types : {&survey().types, &std::as_const(blockTypes_)})
        for (const auto& type : *types)
            typesByKey_.emplace(type.key, &type);
    collectProblems();
}

QString OpenLevel::titleOf(const std::string& type) const {
    const auto* known = findType(type);
    return toQt(known ? known->title : parseInteger(type) ? "Type " + type : type);
}

const Look& OpenLevel::lookOf(const std::string& type) const {
    static const Look plain;
    const auto* known = findType(type);
    return known ? known->look : plain;
}

const Look& OpenLevel::lookOf(const Placement& placement) const {
    if (const auto drafted = draft_.looks.find(placement.id); drafted != draft_.looks.end())
        return drafted->second;
    const auto own = survey().looks.find(placement.id);
    return own != survey().looks.end() ? own->second : lookOf(placement.type);
}

bool OpenLevel::isCurrent(Span span, const SharedFiles& older) const {
    if (!span.file || !older)
        return !span.file;
    const auto then = older->read(span.file);
    const auto now = files_->read(span.file);
    return then == now || (then && now && *then == *now);
}

void OpenLevel::select(Selection selection, std::optional<ObjectId> live) {
    std::erase_if(selection, [this](PlacementId id) { return !find(id); });
    if (selection == selection_ && live == liveSelection_)
        return;
    inspectedType_.clear();
    if (const auto& moment = preview_.moment(); moment && live && selection.empty())
        if (const auto object = std::ranges::find(moment->frame.objects, *live, &LiveObject::id);
            object != moment->frame.objects.end())
            inspectedType_ = object->type;
    selection_ = std::move(selection);
    selected_ = {selection_.begin(), selection_.end()};
    liveSelection_ = live;
    preview_.watch({live, selection_.empty() ? std::nullopt : std::optional(selection_.front())});
    Q_EMIT selectionChanged();
}

void OpenLevel::inspectType(std::string key) {
    select({});
    if (std::exchange(inspectedType_, std::move(key)) != inspectedType_)
        Q_EMIT selectionChanged();
}

void OpenLevel::chooseMap(const std::string& name) {
    runDeferredUpdate();
    preview_.stop();
    select({});
    Q_EMIT mapAboutToChange();
    marks_ = {};
    workspace_->chooseMap(name);
    report(workspace_->readDiagnostics());
    revision_.reset();
    afterChange();
    Q_EMIT mapChanged();
}

std::size_t OpenLevel::choiceOf(std::size_t selector) const {
    const auto& of = level().selectors[selector];
    const auto chosen = chosen_.find(of.name);
    const auto found = chosen == chosen_.end()
                           ? of.choices.end()
                           : std::ranges::find(of.choices, chosen->second, &NamedValue::value);
    return found == of.choices.end() ? of.initial : found - of.choices.begin();
}

void OpenLevel::choose(std::size_t selector, std::size_t choice) {
    const auto& of = level().selectors[selector];
    chosen_[of.name] = of.choices[choice].value;
    rebuildPreview();
    Selection present;
    for (const auto* placement : selected())
        if (isPresent(*placement))
            present.push_back(placement->id);
    select(std::move(present));
    Q_EMIT visibilityChanged();
}

std::optional<int> OpenLevel::chosenValue(std::string_view name) const {
    const auto& selectors = level().selectors;
    const auto found = std::ranges::find(selectors, name, &Selector::name);
    if (found == selectors.end() || found->choices.empty())
        return std::nullopt;
    return static_cast<int>(found->choices[choiceOf(found - selectors.begin())].value);
}

const std::shared_ptr<const Terrain>& OpenLevel::terrain() const {
    for (std::size_t selector = 0; selector < level().selectors.size(); ++selector)
        if (const auto& terrains = level().selectors[selector].terrains; !terrains.empty())
            return terrains[choiceOf(selector)];
    return level().terrain;
}

bool OpenLevel::isPresent(const Placement& placement) const {
    for (std::size_t selector = 0; selector < placement.presence.size(); ++selector)
        if ((placement.presence[selector] >> choiceOf(selector) & 1) == 0)
            return false;
    return true;
}

void OpenLevel::setHidden(const Selection& ids, bool hidden) {
    for (const auto id : ids)
        marks_.at(id).isHidden = hidden;
    Q_EMIT visibilityChanged();
}

void OpenLevel::setLocked(const Selection& ids, bool locked) {
    for (const auto id : ids)
        marks_.at(id).isLocked = locked;
    Q_EMIT visibilityChanged();
}

void OpenLevel::changeMarks(const std::function<void(Marks&)>& change) {
    change(marks_);
    Q_EMIT visibilityChanged();
}

void OpenLevel::changeMarks(const QString& name, const std::function<void(Marks&)>& change) {
    runDeferredUpdate();
    auto swap = [this, other = marks_, record = marks_.record(level()), map = level().map]() mutable {
        if (map == level().map)
            changeMarks([&](Marks& marks) { swapArrangement(marks, other, record, level()); });
    };
    workspace_->record(name.toStdString(), std::move(swap), selection_);
    changeMarks(change);
    afterChange();
}

void OpenLevel::setToolbox(Toolbox toolbox) {
    toolbox_ = std::move(toolbox);
    Q_EMIT toolboxChanged();
}

bool OpenLevel::report(const Diagnostics& diagnostics) {
    if (diagnostics.hasErrors())
        Q_EMIT noted(errorText(diagnostics, *files_).section('\n', 0, 0), true);
    return !diagnostics.hasErrors();
}

bool OpenLevel::apply(const QString& name, const Edit& edit, const std::string& mergeKey) {
    runDeferredUpdate();
    Diagnostics diagnostics;
    preview_.beginEdit(mergeKey);
    const auto added = workspace_->apply(name.toStdString(), edit, diagnostics, {selection_, mergeKey});
    followLevel();
    // A new object may lie just where a hidden one was deleted.
    for (const auto id : added && !edit.adds.empty() ? *added : Selection())
        if (const Mark fresh{.layer = marks_.activeLayer}; marks_.of(id) != fresh)
            marks_.at(id) = fresh;
    // Before the panels hear of it, since the ids that were selected may be other objects' by now.
    const bool dropsSelection = added && !edit.removes.empty();
    if (dropsSelection) {
        selection_.clear();
        selected_.clear();
    }
    afterChange();
    if (dropsSelection) {
        preview_.watch({});
        Q_EMIT selectionChanged();
    }
    if (added && (!added->empty() || !edit.removes.empty()))
        select(*added);
    noteWarning(*this, diagnostics);
    return report(diagnostics) && added;
}

bool OpenLevel::apply(const QString& name, const Patches& patches, const std::string& mergeKey) {
    runDeferredUpdate();
    Diagnostics diagnostics;
    preview_.beginEdit(mergeKey);
    workspace_->apply(name.toStdString(), patches, diagnostics, {selection_, mergeKey});
    afterChange();
    return report(diagnostics);
}

void OpenLevel::beginGesture(const QString& name) {
    runDeferredUpdate();
    preview_.beginEdit();
    workspace_->beginGesture(name.toStdString(), {selection_});
    gestureFiles_ = files_;
}

bool OpenLevel::updateGesture(const Edit& edit) {
    Diagnostics diagnostics;
    const bool accepted = workspace_->updateGesture(edit, diagnostics).has_value();
    if (accepted)
        dropDraftPlacements();
    afterChange();
    noteWarning(*this, diagnostics);
    return report(diagnostics) && accepted;
}

bool OpenLevel::updateGesture(const Patches& patches) {
    Diagnostics diagnostics;
    if (workspace_->updateGesture(patches, diagnostics))
        dropDraftPlacements();
    afterChange();
    return report(diagnostics);
}

bool OpenLevel::updateGesture(const ShapeOwner& owner, std::span<const Dimension> dimensions) {
    Diagnostics diagnostics;
    const auto patches = dimensionPatches(workspace_->engine(), gestureLevel(), *gestureFiles_, owner,
                                          dimensions, diagnostics);
    const bool accepted = patches && updateGesture(*patches);
    if (accepted && !patches->empty())
        Q_EMIT sourceChanged({patches->front().span.file, patches->front().span.offset,
                              static_cast<std::uint32_t>(patches->front().text.size())});
    return report(diagnostics) && accepted;
}

void OpenLevel::deferUpdate(Draft draft, std::function<bool()> update) {
    if (!workspace_->history().inGesture())
        return;
    draft_ = std::move(draft);
    deferredUpdate_ = std::move(update);
    rest_.start();
    Q_EMIT draftChanged();
}

void OpenLevel::runDeferredUpdate() {
    const auto update = std::exchange(deferredUpdate_, nullptr);
    if (!update)
        return;
    if (!update()) {
        draft_.looks.clear();
        index_.reset();
    }
    dropDraftPlacements();
    dropSurveyedLooks();
    Q_EMIT draftChanged();
}

void OpenLevel::dropDraftPlacements() {
    rest_.stop();
    deferredUpdate_ = nullptr;
    draft_.placements.clear();
}

void OpenLevel::dropSurveyedLooks() {
    if (deferredUpdate_ || draft_.looks.empty() || !preview_.isUpToDate())
        return;
    draft_.looks.clear();
    index_.reset();
}

void OpenLevel::commitGesture() {
    runDeferredUpdate();
    workspace_->commitGesture();
    afterChange();
}

void OpenLevel::cancelGesture() {
    workspace_->cancelGesture();
    afterChange();
}

void OpenLevel::undo() {
    restore(workspace_->undo(), "Undid");
}

void OpenLevel::redo() {
    restore(workspace_->redo(), "Redid");
}

void OpenLevel::travelTo(std::size_t doneCount) {
    const auto& history = workspace_->history();
    const bool goesBack = doneCount < history.doneCount();
    std::optional<Restored> last;
    while (history.doneCount() != doneCount && (goesBack ? history.canUndo() : history.canRedo())) {
        last = goesBack ? workspace_->undo() : workspace_->redo();
        followLevel();
    }
    restore(last, goesBack ? "Undid" : "Redid");
}

void OpenLevel::restore(const std::optional<Restored>& restored, const QString& verb) {
    const QScopedValueRollback restoring(isRestoring_, true);
    preview_.beginEdit();
    afterChange();
    if (!restored)
        return;
    select(restored->selection);
    // A change to thousands of objects shows in the viewport; opening their file would only be slow.
    if (constexpr std::size_t mostShown = 100;
        restored->changed.file && restored->selection.size() <= mostShown)
        Q_EMIT sourceChanged(restored->changed);
    Q_EMIT noted(verb + ": " + toQt(restored->name));
}

bool OpenLevel::save(Diagnostics& diagnostics, Overwrite overwrite) {
    runDeferredUpdate();
    const bool succeeded = workspace_->save(diagnostics, overwrite);
    afterChange();
    if (succeeded)
        Q_EMIT saved();
    return succeeded;
}

std::vector<FileId> OpenLevel::reloadChanged() {
    auto conflicts = workspace_->reloadChanged();
    afterChange();
    return conflicts;
}

void OpenLevel::settleConflict(FileId file, bool keepsOurs) {
    if (keepsOurs)
        workspace_->keepOurs(file);
    else
        workspace_->reload(file);
    afterChange();
}

void OpenLevel::rebuildPreview() {
    files_ = workspace_->documents().snapshot();
    preview_.rebuild(workspace_->level(), files_, {.act = chosenValue("act"), .area = chosenValue("area")});
}

void OpenLevel::followLevel() {
    if (const auto before = std::exchange(markedLevel_, workspace_->level()); before != markedLevel_)
        marks_.follow(*before, *markedLevel_);
}

void OpenLevel::afterChange() {
    const bool isCancelled = deferredUpdate_ && !workspace_->history().inGesture();
    if (isCancelled) {
        dropDraftPlacements();
        draft_.looks.clear();
        index_.reset();
    }
    followLevel();
    const auto& documents = workspace_->documents();
    if (std::exchange(revision_, documents.revision()) != documents.revision()) {
        rebuildPreview();
        Q_EMIT filesChanged();
        select(selection_, liveSelection_);
    }
    if (isCancelled)
        Q_EMIT draftChanged();
    Q_EMIT historyChanged();
}

void OpenLevel::collectProblems() {
    problems_.clear();
    std::set<std::pair<Span, std::string>> seen;
    const auto add = [&](const Diagnostics& diagnostics, const SharedFiles& files) {
        for (const auto& diagnostic : diagnostics.all())
            if (seen.emplace(diagnostic.span, diagnostic.message).second)
                problems_.push_back({diagnostic, files});
    };
    add(workspace_->readDiagnostics(), files_);
    if (troubledMoment_)
        add(troubledMoment_->diagnostics, troubledMoment_->files);
    add(preview_.analysis().diagnostics, preview_.analysis().files);
    std::ranges::stable_partition(
        problems_, [](const Problem& problem) { return problem.diagnostic.severity == Severity::Error; });
    Q_EMIT problemsChanged();
}

void OpenLevel::onMoment() {
    const auto& moment = preview_.moment();
    const auto summary = [](const std::shared_ptr<const Moment>& of) {
        const bool hasAny = of && !of->diagnostics.all().empty();
        return hasAny
                   ? std::tuple(of->diagnostics.all().size(), of->diagnostics.errorCount(), of->files.get())
                   : std::tuple<std::size_t, std::size_t, const FileReader*>();
    };
    if (summary(moment) != summary(troubledMoment_)) {
        troubledMoment_ = moment;
        collectProblems();
    }
}

void OpenLevel::onMode() {
    if (preview_.mode() != PlayMode::Stopped && !selectionBeforePlay_)
        selectionBeforePlay_ = selection_;
    else if (preview_.mode() == PlayMode::Stopped && selectionBeforePlay_)
        select(*std::exchange(selectionBeforePlay_, std::nullopt));
}

} // namespace diorama::editor
