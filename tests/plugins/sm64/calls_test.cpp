// The engine functions and surface limits that no conformance case covers.
#include <QTest>

#include "plugins/sm64/runtime/load.h"
#include "plugins/sm64/runtime/yard.h"
#include "plugins/sm64/source/tables.h"
#include "support/testing.h"

#include <QRegularExpression>

using namespace diorama;
using test::Yard;

class CallsTest : public QObject {
    Q_OBJECT

    Yard yard_;
    std::vector<std::string> events_;

    /// The function `loop`, on line 2 of its file, gets this body.
    std::string play(const std::string& loop, int frames, const std::string& data = {}) {
        yard_.functions = data + "\nvoid loop(void) { " + loop + " }";
        yard_.observer.onEvent = [&](const Event& event) { events_.push_back(event.text); };
        return yard_.play(Yard::thing("BEGIN(OBJ_LIST_LEVEL), BEGIN_LOOP(), CALL_NATIVE(loop), END_LOOP(),"),
                          frames);
    }
    /// `count` copies of a triangle that reaches `size` from the origin.
    static std::string triangles(int count, int size) {
        auto text =
            fmt::format("COL_INIT(), COL_VERTEX_INIT(3), COL_VERTEX(-{0}, 9, -{0}), COL_VERTEX(0, 9, {0}),"
                        "COL_VERTEX({0}, 9, 0), COL_TRI_INIT(SURFACE_DEFAULT, {1}),",
                        size, count);
        while (count-- > 0)
            text += "COL_TRI(0, 1, 2),\n";
        return text;
    }
    int countOf(std::string_view type) const {
        return static_cast<int>(std::ranges::count(yard_.frame().objects, type, &LiveObject::type));
    }

private Q_SLOTS:
    void init() {
        yard_ = Yard();
        events_.clear();
    }

    void everyDeclaredFunctionExists() {
        c::CompileOptions options;
        sm64::addRuntimeCalls(options);
        const auto header =
            QString::fromStdString(std::string(sm64::resourceText("include/diorama/functions.h")));
        const auto declarations = header.mid(header.indexOf("#define OBJ "));
        int count = 0;
        for (const auto& match : QRegularExpression("(\\w+)\\(").globalMatch(declarations)) {
            QVERIFY2(options.natives.contains(match.captured(1).toStdString()),
                     qPrintable(match.captured(1)));
            ++count;
        }
        QVERIFY(count > 300);
    }

    void aMissingFunctionIsNamed() {
        const auto report = play("mario_retrieve_cap();", 1);
        VERIFY_CONTAINS(report, "'mario_retrieve_cap'");
        VERIFY_CONTAINS(report, "the preview does not have");
    }

    void aSoundThatGoesOnIsLoggedOnce() {
        COMPARE_TEXT(play("if (o->oTimer % 50 < 20) cur_obj_play_sound_1(0x1234);", 100), "");
        QCOMPARE(events_, std::vector<std::string>(2, "sound 0x00001234"));
    }

    void aDialogStopsTimeAndEndsByItself() {
        COMPARE_TEXT(
            play("if (!o->oOpacity) o->oOpacity = cur_obj_update_dialog(1, DIALOG_FLAG_TEXT_RESPONSE, 7, 0);"
                 "o->oAnimState = gTimeStopState & TIME_STOP_ENABLED;",
                 10),
            "");
        COMPARE_TEXT(yard_.field(0, "oAnimState"), "2");
        yard_.step(25);
        COMPARE_TEXT(yard_.field(0, "oAnimState") + yard_.field(0, "oOpacity"), "01");
        QCOMPARE(events_.size(), 1U);
        VERIFY_CONTAINS(events_[0], "dialog 7 (answered with yes) is not shown, and ends by itself");
    }

    void animationsLoopOrStop() {
        const std::string data =
            "struct Animation loops = { 0, 0, 0, 1, 4 }, stops = { ANIM_FLAG_NOLOOP, 0, 0, 0, 3 };"
            "struct Animation *list[] = { &loops, &stops, NULL };";
        COMPARE_TEXT(play("o->oAnimations = list; cur_obj_init_animation(o->oTimer / 6);", 0, data), "");
        std::string frames;
        for (int frame = 0; frame < 12; ++frame) {
            yard_.step();
            frames += yard_.field(0, "header.gfx.animInfo.animFrame");
        }
        COMPARE_TEXT(frames, "012312012222");
        yard_.step();
        VERIFY_CONTAINS(yard_.report(), "has no number 2");
    }

    void aDeadEnemyLeavesMistAndCoins() {
        COMPARE_TEXT(play("o->oHealth = 0; o->oNumLootCoins = 3; obj_die_if_health_non_positive();", 2), "");
        QCOMPARE(countOf("bhvThing"), 0);
        QCOMPARE(countOf("bhvWhitePuffExplosion"), 20);
        yard_.step(60);
        QCOMPARE(yard_.frame().objects.size(), 4U);
    }

    void anObjectSleepsWhileMarioIsInAnotherRoom() {
        yard_.levelTables = "extern const u8 rooms[];";
        yard_.objects += " ROOMS(rooms),";
        COMPARE_TEXT(play("bhv_init_room();", 0, "const u8 rooms[] = { 1, 2 };"), "");
        yard_.step(2, {.puppet = Vec3{-900, 0, 0}});
        COMPARE_TEXT(yard_.field(0, "oRoom"), "2");
        QVERIFY(!yard_.frame().objects.at(0).visible);
        yard_.step(2, {.puppet = Vec3{900, 0, 0}});
        QVERIFY(yard_.frame().objects.at(0).visible);
    }

    void misuseStopsAtTheCall() {
        for (const auto& [loop, message] : std::vector<std::pair<std::string, std::string>>{
                 {"load_object_collision_model();", "no collision model"},
                 {"cur_obj_check_if_at_animation_end();", "playing no animation"},
                 {"cur_obj_follow_path(0);", "has no path"},
                 {"obj_scale(NULL, 2);", "null"},
                 {"o->oAction = 1; cur_obj_call_action_function(actions);",
                  "oAction is 1, but 'actions' has"}}) {
            const auto report = play(loop, 1, "void rest(void) {} void (*actions[])(void) = { rest };");
            VERIFY_CONTAINS(report, "thing.inc.c:2:");
            VERIFY_CONTAINS(report, message);
        }
    }

    void collisionPastALimitStops() {
        // The yard's own floor takes 2 triangles and 128 cell entries.
        yard_.specialObjects = triangles(26, 8000);
        COMPARE_TEXT(play("", 1), "");
        yard_.specialObjects = triangles(27, 8000);
        VERIFY_CONTAINS(play("", 1), "'yard_collision' overflows the game's 7000 cell entries");

        const std::string small =
            "COL_INIT(), COL_VERTEX_INIT(3), COL_VERTEX(100, 9, 100), COL_VERTEX(100, 9, 200),"
            "COL_VERTEX(200, 9, 100),";
        yard_.specialObjects = small;
        for (int count = 0; count < 2298; ++count)
            yard_.specialObjects += "0, 1, 0, 1, 2,\n";
        COMPARE_TEXT(play("", 1), "");
        yard_.specialObjects += "0, 1, 0, 1, 2,";
        VERIFY_CONTAINS(play("", 1), "pool of 2300 triangles");

        yard_.specialObjects = small + "0, 1, 0, 1, 3,";
        VERIFY_CONTAINS(play("", 1), "uses vertex 3");
        yard_.specialObjects = "COL_WATER_BOX_INIT(21),";
        VERIFY_CONTAINS(play("", 1), "21 water boxes");
        yard_.specialObjects = "";
        VERIFY_CONTAINS(play("o->collisionData = big; load_object_collision_model();", 1,
                             "s16 big[700] = { 0x40, 201 };"),
                        "201 vertices");
    }
};

QTEST_GUILESS_MAIN(CallsTest)
#include "calls_test.moc"
