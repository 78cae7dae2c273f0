#pragma once

#include "core/document/resize.h"
#include "core/document/workspace.h"
#include "editor/model/marks.h"
#include "editor/model/preview.h"
#include "editor/model/toolbox.h"

#include <QString>
#include <QTimer>

#include <set>
#include <unordered_map>

namespace diorama::editor {

class LevelIndex;

struct Problem {
    Diagnostic diagnostic;
    /// What its spans refer to.
    SharedFiles files;
};

struct TypeEntry {
    std::string key;
    std::string title;
    std::string category;
    std::string help;

    bool operator==(const TypeEntry&) const = default;
};

/// What a drag shows before the files have it.
struct Draft {
    std::unordered_map<PlacementId, Placement> placements;
    /// These stay until the survey has caught up too.
    std::unordered_map<PlacementId, Look> looks;
};

/// The level in the window, with what the panels share: its selection, its problems and its preview.
/// Panels know only this, never each other.
class OpenLevel : public QObject {
    Q_OBJECT

public:
    explicit OpenLevel(std::unique_ptr<Workspace> workspace);
    ~OpenLevel() override;

    const Workspace& workspace() const { return *workspace_; }
    const Level& level() const { return *workspace_->level(); }
    const Description& description() const { return workspace_->engine().describe(); }
    const SharedFiles& files() const { return files_; }
    Preview& preview() { return preview_; }
    const Preview& preview() const { return preview_; }
    const Survey& survey() const { return preview_.analysis().survey; }
    /// Errors first.
    const std::vector<Problem>& problems() const { return problems_; }
    /// It lasts until the level or the survey changes.
    const LevelIndex& index() const;
    /// As a drag shows it. Null if there is none.
    const Placement* find(PlacementId id) const;

    /// The survey's types that can be placed, the collision shapes, then any others that are placed.
    std::vector<TypeEntry> types() const;
    /// Null if the survey has none.
    const ObjectType* findType(const std::string& key) const;
    QString titleOf(const std::string& type) const;
    const Look& lookOf(const std::string& type) const;
    const Look& lookOf(const Placement& placement) const;
    /// Whether a span of `older` still means the same place.
    bool isCurrent(Span span, const SharedFiles& older) const;

    const Selection& selection() const { return selection_; }
    /// In file order, and as a drag shows them.
    std::vector<const Placement*> selected() const;
    bool isSelected(PlacementId id) const { return selected_.contains(id); }
    /// In play, the very object that was clicked. It may have no placement.
    std::optional<ObjectId> liveSelection() const { return liveSelection_; }
    void select(Selection selection, std::optional<ObjectId> live = std::nullopt);
    /// The type that the inspector shows while no placement is selected; may be empty.
    const std::string& inspectedType() const { return inspectedType_; }
    /// Clears the selection.
    void inspectType(std::string key);

    /// One of `Level::maps`. Edits to the one before are kept.
    void chooseMap(const std::string& name);

    /// For each of the level's selectors, an index into its choices.
    std::size_t choiceOf(std::size_t selector) const;
    void choose(std::size_t selector, std::size_t choice);
    /// The value chosen for the selector of this name, if the level has one.
    std::optional<int> chosenValue(std::string_view name) const;
    /// As the selectors choose it. May be null.
    const std::shared_ptr<const Terrain>& terrain() const;
    bool isPresent(const Placement& placement) const;
    bool isShown(const Placement& placement) const { return isPresent(placement) && !isHidden(placement.id); }

    const Marks& marks() const { return marks_; }
    bool isHidden(PlacementId id) const { return marks_.isHidden(id); }
    bool isLocked(PlacementId id) const { return marks_.isLocked(id); }
    void setHidden(const Selection& ids, bool hidden);
    void setLocked(const Selection& ids, bool locked);
    /// For what is hidden or locked, which undo leaves alone.
    void changeMarks(const std::function<void(Marks&)>& change);
    /// For layers, groups and labels: one undo step.
    void changeMarks(const QString& name, const std::function<void(Marks&)>& change);

    const Toolbox& toolbox() const { return toolbox_; }
    void setToolbox(Toolbox toolbox);

    /// One undo step, which selects what it adds. A refusal is shown as a note.
    bool apply(const QString& name, const Edit& edit, const std::string& mergeKey = {});
    bool apply(const QString& name, const Patches& patches, const std::string& mergeKey = {});
    void beginGesture(const QString& name);
    /// As the gesture began.
    const Level& gestureLevel() const { return *workspace_->gestureLevel(); }
    bool updateGesture(const Edit& edit);
    bool updateGesture(const Patches& patches);
    /// Their origins refer to the files as the gesture began.
    bool updateGesture(const ShapeOwner& owner, std::span<const Dimension> dimensions);
    /// Shows the draft now, and calls `update` when no other has come for a moment, or as the gesture
    /// commits.
    void deferUpdate(Draft draft, std::function<bool()> update);
    const Draft& draft() const { return draft_; }
    void commitGesture();
    void cancelGesture();
    void undo();
    void redo();
    /// Undoes or redoes until that many steps are done.
    void travelTo(std::size_t doneCount);
    /// While an undo or a redo brings back its selection.
    bool isRestoring() const { return isRestoring_; }

    bool save(Diagnostics& diagnostics, Overwrite overwrite = Overwrite::IfUnchanged);
    /// Gives the files that changed both outside and here.
    std::vector<FileId> reloadChanged();
    void settleConflict(FileId file, bool keepsOurs);

    /// Shows the first error as a note. True if there is none.
    bool report(const Diagnostics& diagnostics);

Q_SIGNALS:
    void filesChanged();
    void draftChanged();
    /// The files, the undo history or what is unsaved.
    void historyChanged();
    void selectionChanged();
    void visibilityChanged();
    void problemsChanged();
    void mapAboutToChange();
    void mapChanged();
    void toolboxChanged();
    void placed(const QString& type);
    void saved();

    // Requests, for whichever part of the window can meet them.
    void noted(const QString& text, bool isError = false);
    void sourceRequested(Span span);
    void sourceChanged(Span span);
    void framingRequested();
    void fieldRequested(const QString& field);
    void placingRequested(const QString& type);
    /// The next object that is clicked becomes the target of this field of the selection.
    void linkingRequested(const QString& field);
    /// By its id in `Commands`.
    void commandRequested(const QString& id);
    void panelRequested(const QString& title);
    /// The next drag in the viewport draws a box.
    void boxRequested();
    void boxDrawn(const Bounds& box);

private:
    void afterChange();
    void runDeferredUpdate();
    void dropDraftPlacements();
    void dropSurveyedLooks();
    void followLevel();
    void rebuildPreview();
    void restore(const std::optional<Restored>& restored, const QString& verb);
    void collectProblems();
    void onAnalysis();
    void onMoment();
    void onMode();

    std::unique_ptr<Workspace> workspace_;
    SharedFiles files_;
    SharedFiles gestureFiles_;
    Draft draft_;
    std::function<bool()> deferredUpdate_;
    QTimer rest_;
    mutable std::unique_ptr<LevelIndex> index_;
    std::optional<std::uint64_t> revision_;
    /// By the selector's name. Values last where indices would not.
    std::map<std::string, std::int64_t> chosen_;
    Selection selection_;
    std::set<PlacementId> selected_;
    Marks marks_;
    /// The one that `marks_` is about.
    std::shared_ptr<const Level> markedLevel_;
    Toolbox toolbox_;
    bool isRestoring_ = false;
    std::vector<ObjectType> blockTypes_;
    std::optional<ObjectId> liveSelection_;
    std::string inspectedType_;
    /// Into the survey and `blockTypes_`.
    std::unordered_map<std::string_view, const ObjectType*> typesByKey_;
    std::optional<Selection> selectionBeforePlay_;
    std::vector<Problem> problems_;
    /// The one whose diagnostics are among the problems.
    std::shared_ptr<const Moment> troubledMoment_;
    Preview preview_;
};

} // namespace diorama::editor
