#pragma once

#include "core/document/history.h"
#include "core/document/open_project.h"

namespace diorama {

struct ExportSummary {
    std::size_t files = 0;
    std::size_t bytes = 0;
};

/// Writes all of them into `folder` or none. A name that leads out of the folder is an error.
std::optional<ExportSummary> writeOutputs(std::span<const Output> outputs, FileId folder,
                                          Diagnostics& diagnostics);

/// An open level: its files, their history, and what they say now. It belongs to one thread; others get
/// `level()` and `documents().snapshot()`.
class Workspace {
public:
    /// Null if the level cannot be read. `diagnostics` gets what reading found, either way.
    static std::unique_ptr<Workspace> open(const OpenRequest& request, Engines engines, Reach reach,
                                           Diagnostics& diagnostics);
    Workspace(const Workspace&) = delete;
    Workspace& operator=(const Workspace&) = delete;

    const Engine& engine() const { return *engine_; }
    const Project& project() const { return project_; }
    const Documents& documents() const { return documents_; }
    const History& history() const { return history_; }
    /// Never null. A new one after each change to the files, unless they became unreadable.
    const std::shared_ptr<const Level>& level() const { return level_; }
    /// Whether `level()` is only the last good one. Edits are refused until the files can be read again.
    bool isStale() const { return stale_; }
    /// What the last reading of the files found.
    const Diagnostics& readDiagnostics() const { return readDiagnostics_; }

    /// Reads another of `Level::maps`. Edits to this one stay, unsaved as they are.
    void chooseMap(std::string name);

    /// One undo step. Gives the ids of the placements that it added, or nothing if it was refused.
    std::optional<Selection> apply(std::string name, const Edit& edit, Diagnostics& diagnostics,
                                   StepOptions options = {});
    /// One undo step. It is kept even if it leaves the files unreadable, as typing will.
    bool apply(std::string name, const Patches& patches, Diagnostics& diagnostics, StepOptions options = {});

    /// A drag: each update replaces the one before, and a refused one leaves the one before in place.
    /// Any other step, a save or an export commits it; undo, redo or a reload cancels it.
    void beginGesture(std::string name, StepOptions options = {});
    /// The level as the gesture began, which its edits and patches refer to; outside one, `level()`.
    const std::shared_ptr<const Level>& gestureLevel() const { return gesture_ ? gesture_->level : level_; }
    /// With no gesture open, these two refuse without a word.
    std::optional<Selection> updateGesture(const Edit& edit, Diagnostics& diagnostics);
    bool updateGesture(const Patches& patches, Diagnostics& diagnostics);
    void commitGesture();
    void cancelGesture();

    std::optional<Restored> undo();
    std::optional<Restored> redo();
    void endMerging() { history_.endMerging(); }
    /// As `History::record`.
    void record(std::string name, std::function<void()> swap, Selection selection);

    bool isUnsaved() const { return !documents_.unsaved().empty(); }
    bool save(Diagnostics& diagnostics, Overwrite overwrite = Overwrite::IfUnchanged);
    /// Reloads the files that changed outside and that we have no edits to. Gives the others, each of which
    /// awaits `reload` or `keepOurs`.
    std::vector<FileId> reloadChanged();
    void reload(FileId file);
    void keepOurs(FileId file) { documents_.keepOurs(file); }

    /// Writes all of the engine's output or none, from the files as they are here, saved or not.
    /// An error in `readDiagnostics()` stops it too.
    std::optional<ExportSummary> exportTo(std::string_view folder, Diagnostics& diagnostics);

private:
    struct Gesture {
        std::shared_ptr<const Level> level;
        std::shared_ptr<const DocumentSnapshot> files;
        bool stale = false;
        Patches patches;
        std::optional<Selection> selectionAfter;
    };

    struct Reading {
        std::shared_ptr<const DocumentSnapshot> files;
        /// Null if they could not be read.
        std::shared_ptr<const Level> level;
        Diagnostics diagnostics;
    };

    Workspace() = default;
    Reading reading() const;
    std::optional<Restored> travel(std::optional<Restored> (History::*step)());
    void readIfChanged();
    bool followManifest();

    const Engine* engine_ = nullptr;
    OpenRequest request_;
    Reach reach_ = Reach::Named;
    Project project_;
    /// What `project_` was made from.
    Bytes manifestText_;
    Documents documents_;
    History history_{documents_};
    std::shared_ptr<const Level> level_;
    std::optional<std::uint64_t> readRevision_;
    Diagnostics readDiagnostics_;
    bool stale_ = false;
    std::optional<Gesture> gesture_;
    /// From before the last step, so that taking it back need not read a large level again.
    Reading former_;
};

} // namespace diorama
