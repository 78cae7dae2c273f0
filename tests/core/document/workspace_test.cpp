#include "core/document/workspace.h"
#include "core/level/edit_builders.h"
#include "support/testing.h"
#include "support/toy_engine.h"

#include <QElapsedTimer>

using namespace diorama;
using namespace diorama::test;

/// Documents, their history, and the workspace on top of both.
class WorkspaceTest : public QObject {
    Q_OBJECT

    const std::string original_ = "# a field\n1 hero 10 20\n2 walker 50 20 left=40\n";
    std::optional<Scratch> scratch_;
    Diagnostics out_;
    FileId file_;
    std::unique_ptr<Workspace> space_;

    std::string text() const { return *space_->documents().read(file_); }
    double heroX() const { return space_->level()->placements.front().position.x; }
    Edit moveHero(double distance) const { return moveEdit(*space_->gestureLevel(), {1}, {distance, 0, 0}); }
    bool nudge(double distance) {
        return space_->apply("Nudge", moveHero(distance), out_, {{1}, "nudge"}).has_value();
    }

private Q_SLOTS:
    void init() {
        scratch_.emplace();
        file_ = put("a.toy", original_);
        space_ = Workspace::open({{"a.toy"}}, toyEngines(), Reach::Named, out_);
        QVERIFY(space_);
    }
    void cleanup() {
        scratch_.reset();
        COMPARE_TEXT(takeReport(out_), "");
    }

    void patchesReferToTheFileAsItWas() {
        const auto file = put("t", "0123456789");
        Documents documents;
        const Patches patches = {{{file, 8, 2}, ""}, {{file, 2, 3}, "R"}, {{file, 2}, "a"},
                                 {{file, 2}, "b"},   {{file, 5, 1}, ""},  {{file, 6, 1}, ""}};
        const auto inverse = documents.apply(patches, out_).value();
        COMPARE_TEXT(*documents.read(file), "01abR7");
        QVERIFY(documents.isUnsaved(file) && documents.apply(inverse, out_));
        COMPARE_TEXT(*documents.read(file), "0123456789");
        QVERIFY(documents.unsaved().empty());
    }

    void badPatchesChangeNothing() {
        const auto file = put("t", "0123");
        Documents documents;
        const std::pair<Patch, const char*> cases[] = {{{{file, 1, 2}}, "overlaps"},
                                                       {{{file, 4, 1}}, "beyond the end"},
                                                       {{{FileId(":/c/x.h")}}, "built in"}};
        for (const auto& [patch, cause] : cases) {
            QVERIFY(!documents.apply({{{file_}, "x"}, {{file, 0, 2}, "x"}, patch}, out_));
            VERIFY_CONTAINS(takeReport(out_), cause);
            QVERIFY(documents.unsaved().empty());
        }
    }

    void manyPatchesTakeLinearTime() {
        constexpr std::uint32_t count = 10'000;
        const auto file = put("t", std::string(std::size_t{count} * 2000, '.'));
        Patches patches;
        for (std::uint32_t index = count; index-- > 0;)
            patches.push_back({{file, index * 2000, 1}, "ab"});
        Documents documents;
        QElapsedTimer timer;
        timer.start();
        QVERIFY(documents.apply(patches, out_));
        // One at a time, they would move 100 GB.
        QVERIFY(timer.elapsed() < 3000);
        QCOMPARE(documents.read(file)->size(), std::size_t{count} * 2001);
    }

    void aSnapshotNeverChanges() {
        const auto header = put("h", "first");
        const auto snapshot = space_->documents().snapshot();
        COMPARE_TEXT(*snapshot->read(header), "first");
        put("h", "second");
        COMPARE_TEXT(*space_->documents().read(header), "first");
        QVERIFY(nudge(1) && space_->save(out_) && space_->reloadChanged().empty());
        COMPARE_TEXT(*space_->documents().read(header), "second");
        COMPARE_TEXT(*snapshot->read(file_) + *snapshot->read(header), original_ + "first");
        QVERIFY(space_->documents().revision() > snapshot->revision());
    }

    void undoingTakesBackANewFile() {
        QVERIFY(space_->apply("Create", Patches{{{FileId("new")}, "text"}}, out_) && space_->isUnsaved());
        QVERIFY(space_->undo() && !space_->documents().read(FileId("new")) && !space_->isUnsaved());
        QVERIFY(space_->redo() && space_->save(out_));
        COMPARE_TEXT(contents("new"), "text");
    }

    void undoRestoresBytesAndSelection() {
        const auto added =
            space_->apply("Duplicate", duplicateEdit(*space_->level(), {2}, {5, 0, 0}), out_, {{2}});
        QVERIFY(added == Selection{3});
        COMPARE_TEXT(text(), original_ + "3 walker 55 20 left=45\n");
        const auto undone = space_->undo().value();
        COMPARE_TEXT(undone.name + text(), "Duplicate" + original_);
        QVERIFY(undone.selection == Selection{2} && !space_->isUnsaved() && !space_->undo());
        const auto redone = space_->redo().value();
        QVERIFY(redone.selection == Selection{3});
        COMPARE_TEXT(text().substr(redone.changed.offset, redone.changed.length), "3 walker 55 20 left=45\n");
        QCOMPARE(space_->level()->placements.size(), 3U);
        QVERIFY(space_->undo() && nudge(1) && !space_->history().canRedo());
    }

    void nudgesMergeAndVanish() {
        QVERIFY(nudge(1) && nudge(100) && nudge(1) && heroX() == 112);
        QVERIFY(space_->undo() && !space_->history().canUndo() && heroX() == 10);
        QVERIFY(space_->redo() && nudge(1) && nudge(-1) && heroX() == 112);
        QVERIFY(space_->undo() && !space_->history().canUndo() && heroX() == 10);
    }

    void undoStopsAtWhatWasSaved() {
        QVERIFY(nudge(1) && space_->save(out_) && nudge(1) && space_->isUnsaved());
        QVERIFY(space_->undo() && !space_->isUnsaved() && heroX() == 11);
        QVERIFY(space_->undo() && space_->isUnsaved() && space_->save(out_));
        COMPARE_TEXT(contents("a.toy"), original_);
    }

    void aGestureIsOneStep() {
        space_->beginGesture("Move");
        for (const double distance : {500, -5, 90})
            QVERIFY(space_->updateGesture(moveHero(distance), out_) && heroX() == 10 + distance);
        QVERIFY(!space_->updateGesture(moveHero(-50), out_) && heroX() == 100);
        VERIFY_CONTAINS(takeReport(out_), "from 0 to 1000");
        QVERIFY(!space_->updateGesture(Patches{{{file_, 999, 1}}}, out_) && heroX() == 100);
        VERIFY_CONTAINS(takeReport(out_), "beyond the end");
        space_->commitGesture();
        QVERIFY(space_->undo() && !space_->history().canUndo());
        COMPARE_TEXT(text(), original_);
    }

    void anAbandonedGestureLeavesNoTrace() {
        QVERIFY(nudge(1) && space_->undo());
        for (const bool cancel : {true, false}) {
            space_->beginGesture("Move");
            QVERIFY(space_->updateGesture(moveHero(5), out_));
            QVERIFY(cancel || space_->updateGesture(moveHero(0), out_));
            cancel ? space_->cancelGesture() : space_->commitGesture();
            QVERIFY(heroX() == 10 && !space_->history().canUndo() && space_->history().canRedo());
        }
    }

    void anUnreadableResultIsRolledBack() {
        QVERIFY(!space_->apply("Set", Edit{.sets = {{1, "type", std::string("two words")}}}, out_));
        VERIFY_CONTAINS(takeReport(out_), "note: this is not an object");
        COMPARE_TEXT(text(), original_);
        QVERIFY(!space_->isStale() && !space_->history().canUndo());
    }

    void typingMayLeaveTheLevelStale() {
        const auto good = space_->level();
        QVERIFY(space_->apply("Type", Patches{{{file_}, "oops\n"}}, out_));
        QVERIFY(space_->isStale() && space_->level() == good && space_->readDiagnostics().hasErrors());
        QVERIFY(!nudge(1));
        VERIFY_CONTAINS(takeReport(out_), "cannot be edited");
        QVERIFY(!space_->exportTo("out", out_));
        VERIFY_CONTAINS(takeReport(out_), "not an object");
        QVERIFY(space_->undo() && !space_->isStale() && nudge(1));
    }

    void aSaveNeverOverwritesSomeoneElsesWork() {
        QVERIFY(nudge(1));
        put("a.toy", "1 hero 99 0\n");
        QVERIFY(space_->reloadChanged() == std::vector{file_} && heroX() == 11);
        QVERIFY(!space_->save(out_) && space_->isUnsaved());
        VERIFY_CONTAINS(takeReport(out_), "'a.toy' changed on the disk");
        COMPARE_TEXT(contents("a.toy"), "1 hero 99 0\n");
        QVERIFY(space_->save(out_, Overwrite::Force));
        COMPARE_TEXT(contents("a.toy"), text());
        QVERIFY(nudge(1));
        put("a.toy", "");
        space_->keepOurs(file_);
        QVERIFY(space_->reloadChanged().empty() && space_->save(out_));
        COMPARE_TEXT(contents("a.toy"), text());
    }

    void aReloadLosesNeitherVersion() {
        put("a.toy", "1 hero 30 0\n");
        QVERIFY(space_->reloadChanged().empty() && heroX() == 30 && !space_->history().canUndo());
        QVERIFY(nudge(1));
        space_->beginGesture("Move");
        QVERIFY(space_->updateGesture(moveHero(5), out_));
        put("a.toy", "# longer\n1 hero 99 0\n");
        space_->reload(file_);
        QVERIFY(!space_->updateGesture(moveHero(6), out_) && heroX() == 99 && !space_->isUnsaved());
        QVERIFY(space_->undo() && heroX() == 31 && space_->undo() && heroX() == 30);
    }

    void aDeletedFileCanBeBroughtBack() {
        QVERIFY(nudge(1) && space_->save(out_) && QFile::remove("a.toy"));
        QVERIFY(space_->reloadChanged().empty() && space_->isStale());
        QVERIFY(space_->undo() && space_->save(out_));
        VERIFY_CONTAINS(contents("a.toy"), "1 hero 11 20");
    }

    void historyForgetsWhatNoLongerFits() {
        Documents documents;
        History history(documents);
        QVERIFY(history.apply("Cut", {{{file_, 20, 5}}}, out_) && history.canUndo());
        put("a.toy", "x");
        documents.reload(file_);
        QVERIFY(!history.canUndo() && !history.undo());
        COMPARE_TEXT(*documents.read(file_), "x");
    }

    void exportingUsesUnsavedEditsAndStaysInItsFolder() {
        QVERIFY(nudge(90));
        const auto summary = space_->exportTo("out", out_).value();
        QVERIFY(summary.files == 2 && summary.bytes == 7);
        COMPARE_TEXT(contents("out/hero.txt"), "100\n");
        QVERIFY(space_->apply("Add", addEdit(*space_->level(), "../escape", {}), out_));
        QVERIFY(!space_->exportTo("other", out_));
        VERIFY_CONTAINS(takeReport(out_), "outside the export folder");
        COMPARE_TEXT(listing(), "a.toy out");
    }
};

QTEST_GUILESS_MAIN(WorkspaceTest)
#include "workspace_test.moc"
