#include <QTest>

#include "core/play/trace.h"
#include "plugins/srb2/runtime/spawn_pose.h"
#include "room.h"
#include "support/swap_runtime.h"
#include "support/testing.h"

using namespace diorama;
using test::Room;
using test::SwapResult;

namespace {

constexpr int start = 1, crawla = 100, ring = 300, ringMonitor = 400, yellowSpring = 550, custom = 3000;

/// A type whose spawn state lasts until frame 2. The block of S_ACT starts on line 16.
std::string addOn(const std::string& actKeys, const std::string& radius = "16") {
    return "Freeslot\nMT_THORN\nS_WAIT\nS_ACT\n\nObject MT_THORN\nMapThingNum = 3000\nSpawnState = "
           "S_WAIT\nRadius = " +
           radius +
           "*FRACUNIT\nFlags = MF_PAIN\n\nState S_WAIT\nDuration = 4\nNext = S_ACT\n\nState S_ACT\nNext = "
           "S_ACT\n" +
           actKeys + "\n";
}

Room standInRoom() {
    Room room;
    room.options.standInPlayer = true;
    room.add(start, 0, 0);
    return room;
}

} // namespace

class RuntimeTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void withNoArtAMarkerFillsTheBoxAndFollowsTheFrame() {
        Room room;
        room.add(start, 0, 0);
        room.add(custom, 300, 0);
        const auto soc = addOn("Duration = -1\nSpriteFrame = FF_TRANS30") +
                         "\nObject MT_THORN\nHeight = 32*FRACUNIT\nDispOffset = 2\n";
        COMPARE_TEXT(room.play(soc, 4), "");
        const auto marker = room.frame().objects.at(0).billboards.at(0);
        QCOMPARE(marker.scale.x * marker.views->front().image->width, 32);
        QCOMPARE(marker.opacity, 0.7F);
        QCOMPARE(marker.order, 2);
    }

    void aLinedefExecutorThatIsCalledIsNamed() {
        for (const int tag : {7, 8}) {
            Room room;
            room.wallKeys = "special = 300; id = 7;";
            room.add(start, 0, 0);
            room.add(custom, 300, 0);
            const auto report =
                room.play(addOn(fmt::format("Duration = 1\nAction = A_LinedefExecute\nVar1 = {}", tag)), 6);
            QCOMPARE(QString::fromStdString(report).count("called the linedef executor of tag 7"),
                     tag == 7 ? 1 : 0);
        }
    }

    void standInCollectsRingsLosesThemDiesAndComesBack() {
        auto room = standInRoom();
        room.add(ring, 60, 0);
        room.add(custom, 300, 0);
        constexpr ObjectId player = 2;
        COMPARE_TEXT(room.play(addOn("Duration = -1")), "");
        const auto runIntoHazard = [&] {
            for (int frame = 0; frame < 400 && room.field(player, "hurt") == "-1"; ++frame)
                room.step(1, "up");
        };
        room.step(20, "up");
        COMPARE_TEXT(room.field(player, "rings"), "1");
        COMPARE_TEXT(formatValue(room.frame().status[0].value), "stand-in (approximate)");
        COMPARE_TEXT(formatValue(room.frame().status[1].value), "1");
        QVERIFY(room.frame().viewpoint->eye.x < room.units(player, "x"));
        runIntoHazard();
        COMPARE_TEXT(room.field(player, "rings"), "0");
        COMPARE_TEXT(room.field(player, "state"), "S_PLAY_PAIN");
        QCOMPARE(room.count("MT_FLINGRING"), 1);
        QVERIFY(room.units(player, "momx") < 0);
        room.step(300);
        runIntoHazard();
        COMPARE_TEXT(room.field(player, "state"), "S_PLAY_DEAD");
        room.step(75);
        COMPARE_TEXT(room.field(player, "health"), "1");
        QCOMPARE(room.units(player, "x"), 0);
    }

    void aJumpDestroysAnEnemyBouncesAndFreesAFlicky() {
        auto room = standInRoom();
        room.add(crawla, -60, 0);
        std::string events;
        room.observer.onEvent = [&](const Event& event) { events += event.text + "\n"; };
        COMPARE_TEXT(room.play(), "");
        for (int frame = 0; frame < 45 && room.field(0, "health") == "1"; ++frame)
            room.step(1, "jump");
        COMPARE_TEXT(room.field(1, "score"), "100");
        QVERIFY(room.units(1, "momz") > 0);
        room.step(200);
        QCOMPARE(room.count("MT_FLICKY"), 1);
        VERIFY_CONTAINS(events, "sound sfx_pop on MT_BLUECRAWLA");
        COMPARE_TEXT(room.report(), "");
    }

    void aMonitorIsAWallUntilItIsSpunInto() {
        auto room = standInRoom();
        room.add(ringMonitor, 100, 0);
        COMPARE_TEXT(room.play(), "");
        room.step(60, "up");
        room.step(30);
        QVERIFY(room.units(1, "x") > 50 && room.units(1, "x") < 70);
        COMPARE_TEXT(room.field(1, "rings"), "0");
        room.step(5, "spin");
        room.step(70);
        COMPARE_TEXT(room.field(1, "rings"), "10");
    }

    void springsThrowAndPushablesGive() {
        auto room = standInRoom();
        room.add(yellowSpring, 0, 100);
        room.add(1000, 100, 0);
        COMPARE_TEXT(room.play(), "");
        room.step(60, "up");
        QVERIFY(room.units(1, "x") > 150);
        COMPARE_TEXT(room.play(), "");
        for (int frame = 0; frame < 60 && room.units(2, "momz") == 0; ++frame)
            room.step(1, "left");
        QCOMPARE(room.units(2, "momz"), 19.5);
    }

    void rewindingGivesTheSameTrace() {
        auto room = standInRoom();
        int place = 0;
        for (const auto type : {100, 102, 103, 105, 106, 107, 108, 111, 112, 114, 116, 117, 118, 119, 122,
                                123, 126, 604, 2200}) {
            room.add(type, place % 5 * 200 - 430, place / 5 * 200 - 330, "angle = 180;");
            ++place;
        }
        COMPARE_TEXT(room.play("", 0), "");
        const auto fields = room.session->runtime()->fieldNames();
        const auto trace = [&] { return traceRows(*room.session, 0, fields); };
        std::map<std::uint32_t, std::string> seen;
        for (const auto* button : {"up", "jump", "left", "spin", "down", "jump", "right", ""}) {
            room.step(70, button);
            seen[room.session->frame()] = trace();
        }
        COMPARE_TEXT(room.report(), "");
        QVERIFY(seen[70] != seen[140]);
        for (const std::uint32_t frame : {490, 70, 560, 280}) {
            QVERIFY(room.session->seek(frame, room.observer));
            COMPARE_TEXT(trace(), seen[frame]);
        }
    }

    void aNewRadiusReachesLiveObjectsAndTheBlockmap() {
        Room room;
        room.add(custom, 200, 0);
        room.add(start, 0, 0);
        COMPARE_TEXT(room.play(addOn("Duration = -1"), 5), "");
        COMPARE_TEXT(room.field(1, "hurt"), "-1");
        const auto swap = [&](const std::string& soc) {
            return test::swapRuntime(*room.session, room.load(soc), room.observer);
        };
        QVERIFY(swap(addOn("Duration = -1", "190")) == SwapResult::Adopted);
        QCOMPARE(room.units(0, "radius"), 190);
        room.step();
        COMPARE_TEXT(room.field(1, "hurt"), "0");
        QVERIFY(swap(addOn("Duration = -1\n\nFreeslot\nS_MORE")) == SwapResult::Replayed);
        room.add(ring, 500, 0);
        QVERIFY(swap(addOn("Duration = -1\n\nFreeslot\nS_MORE")) == SwapResult::Replayed);
    }

    void stopsWithThePlace_data() {
        QTest::addColumn<QString>("keys");
        QTest::addColumn<QString>("message");
        QTest::newRow("recursion") << "Action = A_RandomState\nVar1 = S_ACT\nVar2 = S_ACT"
                                   << "call each other without end";
        QTest::newRow("state") << "Action = A_RandomState\nVar1 = 99999\nVar2 = 99999"
                               << "there is no state 99999";
        QTest::newRow("type") << "Action = A_SpawnObjectRelative\nVar2 = 5000"
                              << "there is no object type 5000";
        QTest::newRow("flood") << "Action = A_Shockwave\nVar1 = MT_THOK\nVar2 = 9999999"
                               << "spawns without end";
        QTest::newRow("breeding") << "Duration = 1\nAction = A_SpawnFreshCopy" << "would never end";
    }
    void stopsWithThePlace() {
        QFETCH(QString, keys);
        QFETCH(QString, message);
        Room room;
        room.add(custom, 200, 0);
        const auto report = room.play(addOn(keys.toStdString()), 200);
        VERIFY_CONTAINS(report, message.toStdString());
        VERIFY_CONTAINS(report, "room/objects.soc:1");
        QVERIFY(room.session->state() == Stop::Fault);
    }

    void namesWhatItDoesNotRunOnce() {
        Room room;
        room.add(custom, 200, 0);
        room.add(custom, 400, 0);
        room.add(121, 0, 400);
        room.wallKeys = "special = 400;";
        const auto report = QString::fromStdString(room.play(addOn("Duration = 1\nAction = A_Boss3Path"), 9));
        QCOMPARE(report.count("A_Boss3Path"), 1);
        VERIFY_CONTAINS(report.toStdString(),
                        "objects.soc:19:10: warning: the preview does not run A_Boss3Path");
        VERIFY_CONTAINS(report.toStdString(),
                        "TEXTMAP:4:1: warning: the game has logic of its own for MT_MINUS");
        QCOMPARE(report.count("A_MinusDigging"), 1);
        QCOMPARE(report.count("without its line specials"), 1);
    }

    void namesWhatItMeetsInPlay() {
        Room room;
        room.add(custom, 200, 0);
        COMPARE_TEXT(room.play(addOn("Duration = 1\nAction = A_SpawnObjectRelative\nVar2 = MT_BUGGLE")), "");
        room.step(5);
        QCOMPARE(QString::fromStdString(room.report()).count("logic of its own for MT_BUGGLE"), 1);
    }

    void framesAndSurveysShowPlacements() {
        Room room;
        room.add(crawla, 200, 0, "flip = true; mobjscale = 2.0;");
        room.add(600, 0, 300);
        COMPARE_TEXT(room.play(), "");
        const auto objects = room.frame().objects;
        COMPARE_TEXT(objects[0].type, "100");
        COMPARE_TEXT(objects[0].state, "S_POSS_STND");
        QCOMPARE(objects[0].shapes[0].bounds.size(), Vec3(96, 96, 64));
        QCOMPARE(objects[5].placement, room.level->placements[1].id);
        const auto survey = room.session->runtime()->survey(room.observer);
        QCOMPARE(survey.looks.at(room.level->placements[0].id).shapes[0].bounds.size(), Vec3(96, 96, 64));
        QCOMPARE(survey.looks.at(room.level->placements[1].id).parts.at(4).offset, Vec3(0, 0, 320));
        QVERIFY(survey.findType("121")->trust == Trust::Approximate);
        QVERIFY(survey.findType("100")->trust == Trust::FromSource);
    }

    void binaryOptionsBecomeArguments() {
        using srb2::Thing;
        const auto loaded = [](const Thing& thing) {
            return srb2::loadedThing(srb2::stockDefinitions(), srb2::MapFormat::Binary, thing);
        };
        const auto spike =
            loaded({.type = 523, .angle = 10, .flags = Thing::Special | Thing::Extra, .parameter = 4});
        QCOMPARE(spike.args, (std::array<std::int32_t, 10>{80, 60, 1}));
        QCOMPARE(loaded({.type = 502, .angle = 810}).args[0], 2);
        QCOMPARE(loaded({.type = 1000, .flags = Thing::Ambush}).args[0], 2);
        COMPARE_TEXT(loaded({.type = 709}).stringArgs[0], "sfx_ambin2");
    }
};

QTEST_APPLESS_MAIN(RuntimeTest)
#include "runtime_test.moc"
