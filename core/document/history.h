#pragma once

#include "core/document/documents.h"
#include "core/level/edit.h"

#include <functional>

namespace diorama {

struct StepOptions {
    /// What was selected before the step; undo brings it back.
    Selection selection;
    /// Steps in a row with the same key become one, such as a run of nudges or of typing. Empty never merges.
    std::string mergeKey;
};

/// What an undo or a redo did.
struct Restored {
    std::string name;
    Selection selection;
    /// The first run of bytes that changed, as it is now.
    Span changed;
};

/// The one undo stack, for level and script edits alike.
/// If the documents change other than through it, its patches no longer fit, and it forgets them all.
class History {
public:
    explicit History(Documents& documents) : documents_(documents), revision_(documents.revision()) {}

    /// One step, which leaves the selection as it is. A step that changes nothing is not kept.
    bool apply(std::string name, const Patches& patches, Diagnostics& diagnostics, StepOptions options = {});

    /// Starts a step whose changes are provisional. One that is still open is committed first.
    void beginGesture(std::string name, StepOptions options = {});
    /// Takes back the former update, so `patches` refer to the files as they were when the gesture began.
    /// On failure the former update stays.
    bool updateGesture(const Patches& patches, Diagnostics& diagnostics);
    /// With no selection given, it stays as it was. These two do nothing if no gesture is open.
    void commitGesture(std::optional<Selection> selectionAfter = std::nullopt);
    void cancelGesture();
    bool inGesture() const { return gesture_ && inStep(); }

    bool canUndo() const { return inStep() && !done_.empty(); }
    bool canRedo() const { return inStep() && !undone_.empty(); }
    /// Empty if there is no such step.
    std::string undoName() const { return canUndo() ? done_.back().name : ""; }
    std::string redoName() const { return canRedo() ? undone_.back().name : ""; }
    /// During a gesture, these two only cancel it.
    std::optional<Restored> undo();
    std::optional<Restored> redo();
    /// Those that are done, oldest first, then those that redo would do.
    std::vector<std::string> stepNames() const;
    std::size_t doneCount() const { return inStep() ? done_.size() : 0; }

    /// A step, already made, in something other than the files. Undo and redo both call `swap`.
    void record(std::string name, std::function<void()> swap, Selection selection);

    /// The next step will not merge into the last.
    void endMerging() { mergeBase_.reset(); }

    /// Takes the disk's version of a file, cancelling any gesture. If the file was ever edited, that is a
    /// step of its own: older steps still fit once it is undone, and neither version is lost.
    void reload(FileId file);

private:
    struct Step {
        std::string name;
        std::string mergeKey;
        Selection before;
        Selection after;
        /// Holds the bytes that the documents do not, so undoing and redoing are one operation.
        Patches other;
        std::function<void()> swap;
    };
    struct Gesture {
        Step step;
        std::shared_ptr<const DocumentSnapshot> base;
    };

    bool inStep() const { return revision_ == documents_.revision(); }
    void forgetIfOutOfStep();
    void swapWithDocuments(Patches& patches);
    Patches patchesBackTo(const DocumentSnapshot& base, const Patches& touched) const;
    std::optional<Restored> travel(std::vector<Step>& from, std::vector<Step>& to,
                                   Selection Step::* selection);
    bool touches(FileId file) const;

    Documents& documents_;
    std::uint64_t revision_;
    std::vector<Step> done_;
    std::vector<Step> undone_;
    std::optional<Gesture> gesture_;
    /// The files before the last step, while another may still merge into it.
    std::shared_ptr<const DocumentSnapshot> mergeBase_;
};

} // namespace diorama
