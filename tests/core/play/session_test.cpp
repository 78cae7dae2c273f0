#include "core/base/readers.h"
#include "core/play/replay_check.h"
#include "core/play/stored_world.h"
#include "core/play/timeline.h"
#include "support/testing.h"
#include "support/toy_engine.h"

#include <random>

using namespace diorama;
using namespace diorama::test;

/// Sessions, their input, and replays.
class SessionTest : public QObject {
    Q_OBJECT

    static constexpr Input right{2};
    std::optional<Scratch> scratch_;
    Observer observer_;
    Diagnostics& out_ = observer_.diagnostics;
    DiskReader disk_;

    static std::shared_ptr<const Runtime> runtime(const std::string& rules) {
        return toyRuntime("1 hero 0 0\n2 walker 100 0\n", rules);
    }
    static std::int64_t heroX(const Session& session) {
        return std::get<std::int64_t>(session.runtime()->field(session.arena(), 0, "x"));
    }
    static std::span<const Button> buttons() { return toyEngines().front()->describe().buttons; }

    void play(Session& session, int frames, Input input = {}) {
        while (frames-- > 0)
            session.step(input, observer_);
    }

    void play(Timeline& run, int frames, const Input& input = {}) {
        while (frames-- > 0)
            run.play(input, observer_);
    }
    static bool never() { return false; }

    /// The lines start at line 5.
    std::string verdict(const std::string& lines, const std::string& rules = "speed 1\nkill 5") {
        put("a.toy", "");
        const auto file = put("r.replay", "diorama replay 1\nengine toy\nfile a.toy\nframes 10\n" + lines);
        const auto replay = readReplay(file, disk_, toyEngines(), out_);
        return replay && checkReplay(*replay, runtime(rules), out_) ? "passed" : takeReport(out_);
    }

private Q_SLOTS:
    void init() { scratch_.emplace(); }
    void cleanup() {
        scratch_.reset();
        observer_.stop = {};
        observer_.onEvent = {};
        COMPARE_TEXT(takeReport(out_), "");
    }

    void anEndedRunStaysPut() {
        Session finished(runtime("speed 1\nfinish 3"));
        play(finished, 9);
        QVERIFY(finished.state() == Stop::Finished && finished.frame() == 3 && heroX(finished) == 3);
        Session faulted(runtime("speed 1\nfault 3"));
        play(faulted, 9);
        QVERIFY(faulted.state() == Stop::Fault && faulted.frame() == 3 && out_.errorCount() == 1);
        out_ = {};
        QVERIFY(faulted.seek(1, observer_) && faulted.state() == Stop::EndOfFrame && heroX(faulted) == 1);
    }

    void seekingReplaysExactlyInBoundedMemory() {
        Session session(runtime("speed 1"), 6);
        std::vector<std::int64_t> seen = {0};
        for (std::uint32_t frame = 1; frame <= 5000; ++frame) {
            session.step({frame * frame % 7 % 4}, observer_);
            seen.push_back(heroX(session));
        }
        QCOMPARE(session.snapshotCount(), 6U);
        int events = 0;
        observer_.onEvent = [&](const Event&) { ++events; };
        for (const std::uint32_t frame : {4999, 4980, 1234, 4000, 0, 61, 5000}) {
            QVERIFY(session.seek(frame, observer_) && session.frame() == frame);
            QCOMPARE(heroX(session), seen[frame]);
        }
        QCOMPARE(events, 0);
    }

    void aStoredWorldComesBackAndCostsLittle() {
        Arena arena;
        arena.allocate(200'000);
        std::mt19937 random(1);
        std::vector<StoredWorld> stored;
        std::vector<Arena::Snapshot> expected;
        std::size_t bytes = 0;
        for (int turn = 0; turn < 100; ++turn) {
            if (turn == 40)
                arena.allocate(5000);
            // Pages become zero, and stop being so.
            if (turn % 25 == 24)
                std::fill_n(arena.data(), 50'000, std::byte{0});
            for (std::size_t at = 0; at + 8 <= arena.used(); at += 3000)
                arena.data()[at + random() % 8] = static_cast<std::byte>(random());
            const auto* earlier = stored.empty() ? nullptr : &stored.back();
            StoredWorld world(arena, earlier);
            bytes += world.bytesBeyond(earlier);
            stored.push_back(std::move(world));
            expected.push_back(arena.snapshot());
        }
        QVERIFY(bytes > arena.used() && bytes < 10 * arena.used());
        for (std::size_t turn = 0; turn < stored.size(); ++turn) {
            Arena fresh;
            for (auto* target : {&fresh, &arena}) {
                stored[turn].restore(*target);
                QVERIFY(target->snapshot() == expected[turn]);
            }
        }
    }

    void newInputDropsTheLaterRecording() {
        Session session(runtime(""));
        play(session, 200, right);
        QVERIFY(session.seek(50, observer_) && session.recording().size() == 200);
        play(session, 1);
        QCOMPARE(session.recording().size(), 51U);
        play(session, 100);
        QVERIFY(session.seek(130, observer_) && heroX(session) == 500);
    }

    void aNewRuntimeAdoptsOrReplays() {
        Timeline run({runtime("speed 1")}, {}, 0);
        play(run, 100, right);
        QVERIFY(run.adopt({runtime("speed 2")}));
        play(run, 10);
        QVERIFY(!run.adopt({runtime("speed 3\nlayout 1")}));
        QVERIFY(run.seek(105, never) && heroX(run.session()) == 1110);
        QVERIFY(run.seek(70, never) && heroX(run.session()) == 840);
        QVERIFY(run.rewrite({runtime("speed 3\nlayout 1")}, false, never));
        QVERIFY(run.frame() == 70 && heroX(run.session()) == 910);
    }

    void mendingAFaultComesBackToTheSameFrame() {
        Timeline run({runtime("speed 1")}, {}, 0);
        play(run, 20);
        QVERIFY(run.rewrite({runtime("fault 5\nlayout 1")}, false, never));
        auto faults = run.diagnostics();
        VERIFY_CONTAINS(takeReport(faults), "the toy broke");
        QVERIFY(run.frame() == 5 && run.session().state() == Stop::Fault);
        QVERIFY(run.rewrite({runtime("speed 2\nlayout 1")}, false, never));
        QVERIFY(run.frame() == 20 && heroX(run.session()) == 40);
    }

    void cancellingLeavesTheRunIntact() {
        const auto first = runtime("speed 1");
        Timeline run({first}, {}, 0);
        play(run, 20);
        QVERIFY(!run.rewrite({runtime("layout 1")}, false, [] { return true; }));
        play(run, 1);
        QVERIFY(run.session().runtime() == first && heroX(run.session()) == 21);

        auto session = run.session().twin();
        std::stop_source source;
        source.request_stop();
        Observer stopped{.stop = source.get_token()};
        QVERIFY(!session.seek(3, stopped));
        QVERIFY(session.frame() == 21 && heroX(session) == 21);
    }

    void inputRowsHoldUntilTheNext() {
        InputTrack track;
        QVERIFY(readPadFile(put("p.csv", "Buttons;Frame\r\nright + Left;3\r\n;5\r\n"), disk_, buttons(),
                            track, out_));
        QVERIFY(readPlayerFile(put("q.csv", "frame,x,y\n4,1.5,2\n"), disk_, track, out_));
        QVERIFY(track.at(2) == Input() && track.at(3) == Input{3});
        QVERIFY(track.at(4) == (Input{3, Vec3(1.5, 2, 0)}) && track.at(99) == (Input{0, Vec3(1.5, 2, 0)}));
    }

    void inputErrorsAreLocated() {
        InputTrack track;
        QVERIFY(!readPadFile(put("p.csv", "frame,buttons\n1,JUMP\n1,\n"), disk_, buttons(), track, out_));
        COMPARE_TEXT(takeReport(out_),
                     "p.csv:2:3: error: there is no button 'JUMP'; join any of these with +: LEFT+RIGHT\n"
                     "p.csv:3:1: error: frame 1 has a row already\n");
        QVERIFY(!readPlayerFile(put("q.csv", "frame,x,y,z\n1,2,,0\n"), disk_, track, out_));
        COMPARE_TEXT(takeReport(out_), "q.csv:2:5: error: y is empty, but must be a number\n");
    }

    void expectationsThatHold() {
        COMPARE_TEXT(
            verdict(
                "at 3 object 0 x == 3\nat 3 object 0 x != 4\nat 3 object 0 x <= 0x3\nat 3 object 0 x >= 3\n"
                "at 3 object 0 x < 10\nALWAYS object 0 x > 0 # note\r\n\r\nat 1 object 0 tenth == 0.1\n"
                "at 4 object 1 alive\nby 5 object 1 dead\nby 9 object 0 x == 2\nalways object 0 type == "
                "hero"),
            "passed");
    }

    void aFailureNamesItsLineAndFirstBadFrame() {
        COMPARE_TEXT(verdict("\nalways object 0 x < 4"),
                     "r.replay:6:1: error: frame 4: expected 'always object 0 x < 4', but x is 4\n");
        for (const std::string test : {"== 4", "!= 3", "< 3", "<= 2", "> 3", ">= 4"})
            VERIFY_CONTAINS(verdict("at 3 object 0 x " + test), "but x is 3");
        VERIFY_CONTAINS(verdict("by 4 object 1 dead"),
                        "frame 4: expected 'by 4 object 1 dead', but object 1 is alive");
        VERIFY_CONTAINS(verdict("always object 1 x > 0"),
                        "frame 5: expected 'always object 1 x > 0', but object 1 is dead");
        VERIFY_CONTAINS(verdict("at 1 object 9 dead"), "there has been no object 9");
        VERIFY_CONTAINS(verdict("", "fault 7"), "the replay stopped in frame 7");
    }

    void replayErrorsAreLocated() {
        const std::pair<const char*, const char*> cases[] = {
            {"at 11 object 0 alive", "5:1: error: frame 11 never comes"},
            {"at 1 object 0 hp == 1", "5:1: error: there is no field 'hp'"},
            {"at 1 object 0 x = 1", "5:17: error: expected one of =="},
            {"at 1 object 0 x < far", "5:19: error: < needs a number"},
            {"at 1 object 0 x ==", "5:19: error: expected a value"},
            {"pad 1 JUMP", "5:7: error: there is no button"},
            {"puppet 1 2 x", "5:12: error: expected a coordinate"},
            {"frames 3", "is given twice"},
            {"file gone.toy", "5:6: error: cannot read 'gone.toy'"},
            {"file a b.toy", "5:8: error: 'b.toy' was not expected"},
            {"file \"a", "never closed"},
            {"jump", "5:1: error: a line cannot begin with 'jump'"}};
        for (const auto& [line, error] : cases)
            VERIFY_CONTAINS(verdict(line), error);
        QVERIFY(!readReplay(put("r.replay", "diorama replay 3\nnew words\n"), disk_, toyEngines(), out_));
        COMPARE_TEXT(takeReport(out_), "r.replay:1:16: error: this replay is of version 3, and this Diorama "
                                       "reads up to version 2; update Diorama\n");
        QVERIFY(!readReplay(put("r.replay", ""), disk_, toyEngines(), out_));
        VERIFY_CONTAINS(takeReport(out_), "has no 'engine' line");
    }

    void aReplayRoundTrips() {
        const std::vector<Input> recording = {{}, {3, Vec3(0.1, -2, 3)}, right};
        const Replay replay{
            {{put("my #1.toy", "").path()}, "toy", {}, {"A=\"x\\n\"\n"}}, 7, 2, {}, 3, trackOf(recording),
            {{.frame = 2, .field = "type", .value = "two words"}}};
        const auto file = put("sub/r.replay", replayText(replay, FileId("sub/r.replay"), buttons()));
        VERIFY_CONTAINS(contents("sub/r.replay"), "file \"../my #1.toy\"\n");
        const auto back = readReplay(file, disk_, toyEngines(), out_).value();
        QVERIFY(back.level.paths == replay.level.paths && back.level.defines == replay.level.defines);
        QVERIFY(back.seed == 7 && back.act == 2 && !back.area &&
                back.expectations.at(0).value == "two words");
        for (std::uint32_t frame = 1; frame <= back.frames; ++frame)
            QVERIFY(back.input.at(frame) == recording.at(frame - 1));
    }
};

QTEST_GUILESS_MAIN(SessionTest)
#include "session_test.moc"
