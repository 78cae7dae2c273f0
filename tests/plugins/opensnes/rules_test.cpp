// The rules that only the specification has, and the places where the console goes wrong.
#include <QTest>

#include "plugins/opensnes/runtime/record.h"
#include "plugins/opensnes/test_game.h"
#include "support/testing.h"

using namespace diorama;
using test::TestGame;

class RulesTest : public QObject {
    Q_OBJECT

    TestGame game_;

    void play(const std::string& functions, const std::string& setUp, int frames = 1) {
        COMPARE_TEXT(game_.play(TestGame::program(functions, setUp), frames), "");
    }

private Q_SLOTS:
    void init() { game_ = TestGame(); }

    void theHeaderAndTheHostAgreeOnEveryField() {
        std::string checks =
            "_Static_assert(sizeof(t_objs) == 64 && sizeof(int) == 2 && sizeof(u8 *) == 4, \"\");";
        for (const auto& field : opensnes::recordFields())
            checks +=
                fmt::format("_Static_assert(offsetof(t_objs, {0}) == {1} && sizeof W.{0} == {2}, \"{0}\");",
                            field.name, field.offset, field.size);
        play(checks, "");
    }

    void anUpdateThatLooksAtAnotherObjectLosesNothing() {
        play("u16 other; void update(u16 slot) { W.count = 7; objGetPointer(other); W.tempo = 9; }",
             "objInitFunctions(1, 0, update, 0); other = objNew(0, 8, 8); objNew(1, 16, 8);");
        QCOMPARE(game_.field(1, "count"), 7);
        QCOMPARE(game_.field(1, "tempo"), 0);
        QCOMPARE(game_.field(1, "x"), 16);
        QCOMPARE(game_.field(0, "tempo"), 9);
    }

    void anUpdateThatSpawnsLosesNothing() {
        play("void update(u16 slot) { W.count = 7; objNew(0, 1, 2); W.count = 3; }",
             "objInitFunctions(1, 0, update, 0); objNew(1, 16, 8);");
        QCOMPARE(game_.field(0, "count"), 7);
        QCOMPARE(game_.field(1, "count"), 3);
    }

    void editsOutsideCallbacksSurviveAndLinksAreNotStored() {
        play("", "objNew(2, 0, 0); W.dir = 4; W.next = 33; objNew(2, 0, 0); W.dir = 5; W.prev = 33;");
        QCOMPARE(game_.field(0, "dir"), 4);
        QCOMPARE(game_.field(1, "dir"), 5);
        QCOMPARE(game_.field(0, "next"), 0xFFFF);
        QCOMPARE(game_.field(1, "prev"), 0xFFFF);
    }

    void aRoutineGivenAnotherObjectLeavesItLoaded() {
        play("", "u16 first = objNew(0, 8, 8); W.xvel = 0x180; objNew(0, 0, 0); W.dir = 1;"
                 "objUpdateXY(first); W.dir = 2;");
        QCOMPARE(game_.field(0, "xpos"), 0x980);
        QCOMPARE(game_.field(0, "dir"), 2);
        QCOMPARE(game_.field(1, "dir"), 1);
    }

    void getPointerGivesTheSlotPlusOneOrZero() {
        play("", "objNew(0, 0, 0); u16 old = objNew(0, 0, 0); objKill(old); u16 fresh = objNew(0, 0, 0);"
                 "u16 stale = objGetPointer(old) + objptr; W.count = objGetPointer(fresh); W.tempo = objptr;"
                 "W.dir = stale + 10;");
        QCOMPARE(game_.field(2, "count"), 2);
        QCOMPARE(game_.field(2, "tempo"), 2);
        QCOMPARE(game_.field(2, "dir"), 10);
    }

    void killingShowsTheVictimAndOwnsNothing() {
        play("", "u16 victim = objNew(0, 0, 0); W.count = 42; u16 mine = objNew(1, 0, 0); W.dir = 1;"
                 "objKill(victim); u8 seen = W.count; W.dir = 9; objGetPointer(mine); W.count = seen;"
                 "objNew(0, 0, 0);");
        QCOMPARE(game_.field(1, "count"), 42);
        QCOMPARE(game_.field(1, "dir"), 1);
        QCOMPARE(game_.field(2, "dir"), 0);
    }

    void aFullPoolChangesNothing() {
        game_.table = {{1, 1, 1, 0, 0}};
        play("void init(u16 x, u16 y, u16 t, u16 a, u16 b) { objNew(t, x, y); W.count = 99; }",
             "objInitFunctions(1, init, 0, 0); u16 last; for (int i = 0; i < 80; i++) last = objNew(0, 0, 0);"
             "objLoadObjects(table); objGetPointer(last); W.dir = objGetCurrentId() == last && objgetid == "
             "last;");
        QCOMPARE(game_.frame().objects.size(), 80U);
        QCOMPARE(game_.field(79, "count"), 0);
        QCOMPARE(game_.field(79, "dir"), 1);
    }

    void killCurrentWorksOnlyInAnUpdate() {
        const auto text = TestGame::program(
            "void die(u16 s) { objKillCurrent(); } void old(u16 s) { objtokill = 1; } void stay(u16 s) {}",
            "objInitFunctions(0, 0, die, 0); objInitFunctions(1, 0, stay, die); objInitFunctions(2, 0, old, "
            "0);"
            "for (int t = 0; t < 3; t++) objNew(t, 0, 0);",
            "objUpdateAll(); objRefreshAll();");
        COMPARE_TEXT(game_.play(text, 3), "");
        QCOMPARE(game_.session->runtime()->objects(game_.session->arena()), std::vector<ObjectId>{1});
    }

    void afterKillAllEverySlotCanBeTaken() {
        play("",
             "objNew(1, 0, 0); objNew(0, 0, 0); objNew(2, 0, 0); objKillAll(); while (objNew(0, 0, 0)) {}");
        QCOMPARE(game_.frame().objects.size(), 80U);
        QCOMPARE(game_.field(3, "handle"), 0x102);
        QCOMPARE(game_.field(4, "slot"), 0);
    }

    void aCallbackOfTheWrongTypeDoesNotCompile() {
        VERIFY_CONTAINS(
            game_.play(TestGame::program("void update(void) {}", "objInitFunctions(0, 0, update, 0);")),
            "main.c:7:24: error:");
    }

    void typesWithNoCallbacksAreSkipped() {
        game_.table = {{8, 8, 5, 0, 0}, {16, 8, 1, 3, 4}};
        play("void init(u16 x, u16 y, u16 t, u16 a, u16 b) { objNew(9, x, y); W.xmin = a; W.xmax = b; }",
             "objInitFunctions(1, init, 0, 0); objLoadObjects(table);", 5);
        const auto objects = game_.frame().objects;
        QCOMPARE(objects.size(), 1U);
        QCOMPARE(objects[0].placement, 101U);
        QCOMPARE(game_.field(0, "xmax"), 4);
    }

    void gravityIsTheOneAskedFor() {
        play("",
             "objInitGravity(7, 3); objNew(0, 0, 0); W.width = W.height = 8; W.xvel = 10; objCollidMap(0);");
        QCOMPARE(game_.field(0, "yvel"), 7);
        QCOMPARE(game_.field(0, "xvel"), 7);
    }

    void fireAndSpikesMarkTheObjectThatTouchedThem() {
        game_.map = {"   ", " f^"};
        play("",
             "for (int i = 0; i < 3; i++) { objNew(0, i * 8, 0); W.width = W.height = 8; objCollidMap(i); }");
        QCOMPARE(game_.field(0, "action"), 0);
        QCOMPARE(game_.field(1, "action"), 0x8000);
        QCOMPARE(game_.field(2, "action"), 0x4000);
    }

    void frictionFromAboveStopsAtZeroUntilTheEngineIsReset() {
        const std::string body =
            "objNew(0, 8, 8); W.width = W.height = 8; W.xvel = 5; W.yvel = -50; objCollidMap1D(0);";
        play("", "objInitFriction1D(20);" + body);
        QCOMPARE(game_.field(0, "xvel"), 0);
        QCOMPARE(game_.field(0, "yvel"), -30);
        play("", "objInitFriction1D(20); objInitEngine();" + body);
        QCOMPARE(game_.field(0, "yvel"), -50);
    }

    void boxesMeet_data() {
        QTest::addColumn<QString>("boxes");
        QTest::addColumn<int>("meet");
        QTest::newRow("edges touch") << "box(0, 0, 16), box(16, 16, 16)" << 1;
        QTest::newRow("apart in x") << "box(17, 0, 16), box(0, 0, 16)" << 0;
        QTest::newRow("apart in y") << "box(0, 0, 16), box(0, 17, 16)" << 0;
        QTest::newRow("second is left of the map") << "box(0, 0, 16), box(-1, 0, 16)" << 0;
        QTest::newRow("first counts as at 0") << "box(-99, -99, 16), box(16, 16, 16)" << 1;
        QTest::newRow("no size") << "box(4, 4, 0), box(0, 0, 16)" << 0;
    }
    void boxesMeet() {
        QFETCH(QString, boxes);
        QFETCH(int, meet);
        play("u16 box(u16 x, u16 y, u16 size) { u16 h = objNew(0, x, y); W.width = W.height = size; return "
             "h; }",
             "u16 h[] = {" + boxes.toStdString() + "}; W.count = objCollidObj(h[0], h[1]);");
        QCOMPARE(game_.field(1, "count"), meet);
    }

    void aBoxOfNoSizeFallsThroughTheMap() {
        game_.map = {"##", "##"};
        play("", "objNew(0, 1, 1); W.xvel = 0x100; W.tilesprop = 77; objCollidMapWithSlopes(0);");
        QCOMPARE(game_.field(0, "yvel"), 41);
        QCOMPARE(game_.field(0, "xvel"), 0xF0);
        QCOMPARE(game_.field(0, "tilesprop"), 77);
    }

    void eachSlopeWalkerUsesItsOwnBox() {
        game_.map = {"    ", "    ", "   #"};
        play("", "objNew(0, 0, 0); W.width = W.height = 1; objNew(0, 8, 8); W.width = 24; W.height = 8;"
                 "objCollidMapWithSlopes(1);");
        QCOMPARE(game_.field(1, "tilestand"), 0xFF00);
    }

    void olderProjectsReadTheCameraAsVariables() {
        game_.map.assign(64, std::string(64, ' '));
        play("", "mapUpdateCamera(200, 300); objNew(0, x_pos, y_pos);");
        QCOMPARE(game_.field(0, "x"), 72);
        QCOMPARE(game_.field(0, "y"), 156);
    }

    void aCallbackMayWaitForAFrame() {
        play("void update(u16 slot) { W.count++; WaitForVBlank(); W.tempo++; }",
             "objInitFunctions(0, 0, update, 0); objNew(0, 0, 0);", 3);
        QCOMPARE(game_.field(0, "count"), 2);
        QCOMPARE(game_.field(0, "tempo"), 1);
    }

    void aPitIsEmptyAndWarnsOnce() {
        game_.map = {" "};
        const auto report = game_.play(
            TestGame::program("void fall(u16 s) { objCollidMap(s); objUpdateXY(s); }",
                              "objInitFunctions(0, 0, fall, 0); objNew(0, 0, 0); W.width = W.height = 8;"),
            20);
        VERIFY_CONTAINS(report, "main.c:5:20: warning: this reads past the map's last cell");
        QCOMPARE(std::ranges::count(report, '\n'), 1);
        QCOMPARE(game_.field(0, "yvel"), 20 * 41);
    }

    void stopsAndSaysWhy_data() {
        QTest::addColumn<QString>("body");
        QTest::addColumn<QString>("reason");
        QTest::newRow("type") << "objNew(64, 0, 0);" << "no object type 64";
        QTest::newRow("slot") << "objUpdateXY(80);" << "no slot 80";
        QTest::newRow("slot as handle") << "objKill(s);" << "only a slot";
        QTest::newRow("kills the next") << "objKill(0x100);" << "its pass visits next";
        QTest::newRow("tile") << "mapGetMetaTilesProp(8, 0);" << "holds tile 8, but the tileset has only 8";
        QTest::newRow("slope") << "W.width = W.height = 4; objCollidMapWithSlopes(s);" << "attribute 26";
        QTest::newRow("pass in a pass") << "objUpdateAll();" << "one of its own callbacks";
        QTest::newRow("no load") << "void __objNextInit(void); __objNextInit();"
                                 << "no object table is being";

        QTest::newRow("null pointer") << "*(u16 *)0 = 1;" << "null pointer";
        QTest::newRow("endless loop") << "for (;;) {}" << "loop";
        QTest::newRow("assembly") << "void objRegisterTypes(void); objRegisterTypes();" << "objInitFunctions";
    }
    void stopsAndSaysWhy() {
        QFETCH(QString, body);
        QFETCH(QString, reason);
        game_.map = {"?!"};
        const auto report = game_.play(
            TestGame::program("void update(u16 s) { " + body.toStdString() + " }",
                              "objInitFunctions(0, 0, update, 0); objNew(0, 0, 0); objNew(0, 0, 0);"));
        VERIFY_CONTAINS(report, reason.toStdString());
        VERIFY_CONTAINS(report.substr(0, report.find('\n')), "main.c:5:");
    }

    void setUpMustComeFirst() {
        const std::string start = "#include <snes/object.h>\nint main(void) { ";
        VERIFY_CONTAINS(game_.play(start + "objNew(0, 0, 0); }"), "call objInitEngine first");
        VERIFY_CONTAINS(game_.play(start + "objInitEngine(); objCollidMap(0); }"), "call mapLoad first");
        VERIFY_CONTAINS(game_.play("int other;"), "no function 'main'");
    }
};

QTEST_GUILESS_MAIN(RulesTest)
#include "rules_test.moc"
