// Each ability of the stand-in player. He starts at the origin, facing +Z, with the camera behind him.
#include <QTest>

#include "plugins/sm64/runtime/yard.h"
#include "support/testing.h"

using namespace diorama;
using test::Yard;

class StandInTest : public QObject {
    Q_OBJECT

    enum Button : std::uint32_t {
        Up = 1,
        Down = 2,
        Left = 4,
        Right = 8,
        A = 16,
        B = 32,
        Z = 64,
        CameraLeft = 128
    };
    static constexpr ObjectId thing = 0, mario = 1;

    Yard yard_;

    /// One object at (0, 0, z), whose function `loop` has this body.
    std::string start(int z, const std::string& setUp, const std::string& loop,
                      const std::string& data = {}) {
        yard_.objects = fmt::format("OBJECT(MODEL_NONE, 0, 0, {}, 0, 0, 0, 0, bhvThing),", z);
        yard_.functions = data + "void loop(void) { " + loop + " }";
        return yard_.play(Yard::thing(setUp + " BEGIN_LOOP(), CALL_NATIVE(loop), END_LOOP(),"), 2);
    }
    std::string startAlone() { return start(3000, "BEGIN(OBJ_LIST_DEFAULT),", ""); }
    /// It keeps the last status that it was given in `oOpacity`.
    std::string startWith(const std::string& type, int z) {
        return start(z, "BEGIN(OBJ_LIST_GENACTOR),",
                     "obj_set_hitbox(o, &box); if (o->oInteractStatus) o->oOpacity = o->oInteractStatus;"
                     "o->oInteractStatus = 0;",
                     "struct ObjectHitbox box = { " + type + ", 0, 2, 0, 0, 100, 60, 40, 60 };");
    }
    std::string startOnPlatform(const std::string& loop) {
        return start(0, "BEGIN(OBJ_LIST_SURFACE), LOAD_COLLISION_DATA(slab),",
                     loop + "load_object_collision_model();",
                     "const Collision slab[] = { COL_INIT(), COL_VERTEX_INIT(3), COL_VERTEX(-500, 40, -300),"
                     "COL_VERTEX(0, 40, 500), COL_VERTEX(500, 40, -300), COL_TRI_INIT(SURFACE_DEFAULT, 1),"
                     "COL_TRI(0, 1, 2), COL_TRI_STOP(), COL_END() };");
    }

    void hold(std::uint32_t buttons, int frames) { yard_.step(frames, {buttons}); }
    void put(const Vec3& place) { yard_.step(1, {.puppet = place}); }
    double number(ObjectId object, std::string_view name) const {
        return std::stod(yard_.field(object, name));
    }
    int lastStatus() const { return std::stoi(yard_.field(thing, "oOpacity")); }
    std::string status(std::string_view name) const {
        for (const auto& line : yard_.frame().status)
            if (line.name == name)
                return formatValue(line.value);
        return {};
    }

private Q_SLOTS:
    void init() {
        yard_ = Yard();
        yard_.options.standInPlayer = true;
    }

    void walksWhereTheCameraLooks() {
        COMPARE_TEXT(startAlone(), "");
        VERIFY_CONTAINS(status("player"), "approximate");
        hold(Up, 20);
        QVERIFY(number(mario, "z") > 400 && number(mario, "x") == 0);
        QVERIFY(yard_.frame().viewpoint->eye.z > -900);
        hold(CameraLeft, 17);
        hold(Up, 20);
        QVERIFY(number(mario, "x") > 400);
    }

    void jumpsAndLands() {
        COMPARE_TEXT(startAlone(), "");
        hold(A, 12);
        QVERIFY(number(mario, "y") > 300);
        hold(0, 20);
        QCOMPARE(number(mario, "y"), 0.0);
    }

    void isStoppedByAWall() {
        yard_.specialObjects =
            "COL_INIT(), COL_VERTEX_INIT(3), COL_VERTEX(-900, 0, 400), COL_VERTEX(0, 900, 400),"
            "COL_VERTEX(900, 0, 400), COL_TRI_INIT(SURFACE_DEFAULT, 1), COL_TRI(0, 1, 2),";
        COMPARE_TEXT(startAlone(), "");
        hold(Up, 40);
        QCOMPARE(number(mario, "z"), 350.0);
    }

    void isStoppedByABarrier() {
        COMPARE_TEXT(startWith("INTERACT_IGLOO_BARRIER", 400), "");
        hold(Up, 40);
        QVERIFY(number(mario, "z") > 260 && number(mario, "z") < 280);
    }

    void collectsACoin() {
        yard_.objects = "OBJECT(MODEL_YELLOW_COIN, 0, 0, 400, 0, 0, 0, 0, bhvYellowCoin),";
        COMPARE_TEXT(yard_.play(""), "");
        hold(Up, 20);
        COMPARE_TEXT(status("coins"), "1");
        COMPARE_TEXT(yard_.field(thing, "x"), "");
    }

    void isHurtOnceAndKnockedBack() {
        COMPARE_TEXT(startWith("INTERACT_BOUNCE_TOP", 400), "");
        hold(Up, 28);
        QCOMPARE(lastStatus(), 0xA000);
        COMPARE_TEXT(status("health"), "6");
        QVERIFY(number(mario, "z") < 250);
    }

    void stompsAndBounces() {
        COMPARE_TEXT(startWith("INTERACT_BOUNCE_TOP", 400), "");
        put({0, 200, 400});
        hold(0, 12);
        QCOMPARE(lastStatus(), 0xC003);
        QVERIFY(number(mario, "oVelY") > 0);
        COMPARE_TEXT(status("health"), "8");
    }

    void punchesOnlyWhatIsInFront() {
        for (const auto z : {120, -120}) {
            COMPARE_TEXT(startWith("INTERACT_BREAKABLE", z), "");
            hold(B, 2);
            QCOMPARE(lastStatus(), z > 0 ? 0xC001 : 0);
        }
    }

    void poundsAnEnemyAndAPlatform() {
        COMPARE_TEXT(startWith("INTERACT_BOUNCE_TOP", 400), "");
        put({0, 300, 400});
        hold(Z, 15);
        QCOMPARE(lastStatus(), 0xC004);

        COMPARE_TEXT(startOnPlatform("o->oOpacity |= cur_obj_is_mario_ground_pounding_platform();"), "");
        hold(A, 8);
        hold(0, 30);
        QCOMPARE(lastStatus(), 0);
        hold(A, 8);
        hold(Z, 20);
        QCOMPARE(lastStatus(), 1);
    }

    void ridesAPlatform() {
        COMPARE_TEXT(startOnPlatform("o->oVelX = 10; o->oVelY = 5; cur_obj_move_using_vel();"), "");
        const auto x = number(mario, "x");
        hold(0, 30);
        QCOMPARE(number(mario, "x"), x + 300);
        QCOMPARE(number(mario, "y"), number(thing, "y") + 40);
    }

    void carriesAndThrows() {
        COMPARE_TEXT(start(110,
                           "BEGIN(OBJ_LIST_GENACTOR), OR_INT(oFlags, OBJ_FLAG_HOLDABLE), SET_HITBOX(80, 80),"
                           "SET_INTERACT_TYPE(INTERACT_GRABBABLE), SET_INT(oIntangibleTimer, 0),"
                           "SET_OBJ_PHYSICS(30, -400, 0, 0, 0, 0, 0, 0),",
                           "if (o->oHeldState == HELD_HELD) cur_obj_disable_rendering();"
                           "else if (o->oHeldState == HELD_THROWN) cur_obj_get_thrown_or_placed(40, 20, 7);"
                           "else { cur_obj_update_floor_and_walls(); cur_obj_move_standard(78); }"),
                     "");
        hold(B, 2);
        COMPARE_TEXT(yard_.field(thing, "oHeldState"), "1");
        hold(Up, 20);
        QCOMPARE(number(thing, "z"), number(mario, "z") + 60);
        QVERIFY(yard_.frame().objects.at(thing).visible);
        hold(B, 20);
        COMPARE_TEXT(yard_.field(thing, "oAction"), "7");
        QVERIFY(number(thing, "z") > number(mario, "z") + 500);
    }

    void startsAgainAfterAFall() {
        COMPARE_TEXT(startAlone(), "");
        put({4500, 0, 0});
        QCOMPARE(number(mario, "x"), 4500.0);
        hold(0, 20);
        QVERIFY(number(mario, "y") < -500);
        hold(0, 30);
        QVERIFY(number(mario, "x") == 0 && number(mario, "y") == 0);
    }

    void isLaunchedByABehaviour() {
        COMPARE_TEXT(start(900, "BEGIN(OBJ_LIST_LEVEL),", "if (o->oTimer == 3) gMarioState->vel[1] = 80;"),
                     "");
        hold(0, 20);
        QVERIFY(number(mario, "y") > 700);
    }
};

QTEST_GUILESS_MAIN(StandInTest)
#include "stand_in_test.moc"
