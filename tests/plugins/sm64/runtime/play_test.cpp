// What no conformance case covers: where the preview stops, what it shows, and the starter level.
#include <QTest>

#include "core/document/open_project.h"
#include "core/document/starter.h"
#include "plugins/sm64/runtime/yard.h"
#include "support/testing.h"

#include <set>

using namespace diorama;
using test::Yard;

class PlayTest : public QObject {
    Q_OBJECT

    Yard yard_;

    static std::string looping(const std::string& setUp, const std::string& loop = "") {
        return Yard::thing("BEGIN(OBJ_LIST_LEVEL), " + setUp + " BEGIN_LOOP(), " + loop + " END_LOOP(),");
    }

    /// Puts the starter level in the working folder, and plays that in place of the yard.
    std::string openStarter() {
        const auto& engine = sm64::engine();
        auto& diagnostics = yard_.observer.diagnostics;
        const auto manifest = writeStarter(engine.describe(), "hills", diagnostics).value();
        const auto opened =
            openProject({{manifest.path()}}, std::array{&engine}, Reach::Related, yard_.files, diagnostics)
                .value();
        yard_.level = engine.read(opened.project, yard_.files, nullptr, diagnostics).value();
        if (const auto runtime =
                engine.load(*yard_.level, yard_.files, {.standInPlayer = true}, diagnostics)) {
            yard_.session.emplace(runtime);
            const auto survey = yard_.survey();
            engine.check(*yard_.level, &survey, diagnostics);
        }
        return yard_.report();
    }
    std::vector<LiveObject> allOf(std::string_view type) const {
        auto objects = yard_.frame().objects;
        std::erase_if(objects, [&](const LiveObject& object) { return object.type != type; });
        return objects;
    }

private Q_SLOTS:
    void init() { yard_ = Yard(); }

    void aBrokenScriptStopsAtItsLine_data() {
        QTest::addColumn<QString>("commands");
        QTest::addColumn<QString>("message");
        QTest::newRow("unknown") << "0x7F000000, BREAK()," << "there is no behaviour command 0x7F";
        QTest::newRow("overflow") << "CALL(bhvThing), BREAK()," << "stack of 8 entries overflows";
        QTest::newRow("underflow") << "END_LOOP()," << "stack is empty";
        QTest::newRow("no yield") << "GOTO(bhvThing + 1)," << "never yields";
        QTest::newRow("no end") << "SET_HOME()," << "runs on past its last command";
        QTest::newRow("truncated") << "0x23000000," << "ends in the middle of this command";
        QTest::newRow("field") << "SET_INT(0x50, 1), BREAK()," << "there is no field 0x50";
        QTest::newRow("model") << "SET_MODEL(256), BREAK()," << "there is no model 256";
        QTest::newRow("rate") << "ANIMATE_TEXTURE(oAnimState, 0), BREAK()," << "division by zero";
        QTest::newRow("wild jump") << "GOTO(0x1234)," << "in no behaviour script";
        QTest::newRow("null call") << "CALL_NATIVE(0), BREAK()," << "null function pointer";
        QTest::newRow("full pool") << "SPAWN_CHILD(0, bhvThing), BREAK()," << "the game would hang";
    }
    void aBrokenScriptStopsAtItsLine() {
        QFETCH(QString, commands);
        QFETCH(QString, message);
        const auto report = yard_.play(Yard::thing("BEGIN(OBJ_LIST_LEVEL),\n" + commands.toStdString()));
        VERIFY_CONTAINS(report, "behavior_data.c:3:1: error: ");
        VERIFY_CONTAINS(report, message.toStdString());
        QCOMPARE(yard_.session->state(), Stop::Fault);
    }

    void aFaultInCLeadsToTheScriptAndThePlacement() {
        yard_.functions = "void think(void) {\n    o->prevObj->oTimer = 1;\n}";
        const auto report = yard_.play(looping("", "CALL_NATIVE(think),"));
        VERIFY_CONTAINS(report, "thing.inc.c:2:");
        VERIFY_CONTAINS(report, "behavior_data.c:2:39: note: called from here");
        VERIFY_CONTAINS(report, "script.c:3:1: note: in the object placed here");
    }

    void anUnimportantObjectThatEvictsItselfStops() {
        const auto report = yard_.play(
            Yard::thing(
                "BEGIN(OBJ_LIST_UNIMPORTANT), BEGIN_LOOP(), SPAWN_CHILD(0, bhvStaticObject), END_LOOP(),"),
            240);
        VERIFY_CONTAINS(report, "unloaded during its own turn");
        QCOMPARE(yard_.session->frame(), 239);
    }

    void aLevelThatCannotLoadSaysWhere() {
        const auto one = yard_.objects;
        for (int count = 1; count < 241; ++count)
            yard_.objects += "\n" + one;
        VERIFY_CONTAINS(yard_.play(looping("")), "script.c:3:1: error: all 240 objects are in use");
        QVERIFY(!yard_.session);

        yard_.objects = one;
        VERIFY_CONTAINS(yard_.play(Yard::thing("BEGIN(13), BREAK(),")),
                        "script.c:3:1: error: the script begins with list 13");
        yard_.levelTables = "const LevelScript spin[] = { JUMP(spin), };\n";
        yard_.objects = "JUMP_LINK(spin),";
        VERIFY_CONTAINS(yard_.play(looping("")), "script.c:1:30: error: the level script loops without end");
    }

    void aStockBehaviourThatWeLackWarnsAndKeepsItsSlot() {
        yard_.objects = "OBJECT(MODEL_GOOMBA, 7, 0, 0, 0, 0, 0, 0, bhvGoomba),";
        yard_.macroObjects = "MACRO_OBJECT(macro_bobomb, 0, 9, 0, 0),";
        const auto report = yard_.play(looping(""), 3);
        VERIFY_CONTAINS(report, "script.c:3:1: warning: the preview does not have the game's 'bhvGoomba'");
        VERIFY_CONTAINS(report,
                        "collision.inc.c:2:1: warning: the preview does not have the game's 'bhvBobomb'");
        COMPARE_TEXT(yard_.field(0, "behavior") + yard_.field(1, "behavior"), "bhvBobombbhvGoomba");
        const auto survey = yard_.survey();
        QCOMPARE(survey.findType("bhvGoomba")->trust, Trust::Approximate);
        COMPARE_TEXT(formatValue(survey.findType("bhvGoomba")->fields[1].value), "5");
    }

    void anotherAreaStartsAtItsWarp() {
        yard_.moreAreas = "AREA(2, yard_geo), OBJECT(0, 10, 0, 30, 0, 90, 0, 0, bhvSpinAirborneWarp),\n"
                          "TERRAIN(yard_collision), END_AREA(),\n";
        yard_.options.area = 2;
        COMPARE_TEXT(yard_.play(looping("")), "");
        COMPARE_TEXT(yard_.field(1, "type") + " " + yard_.field(1, "z") + " " +
                         yard_.field(1, "oFaceAngleYaw"),
                     "bhvMario 30 16384");
        yard_.options.area = 3;
        VERIFY_CONTAINS(yard_.play(looping("")), "the level has no area 3");
    }

    void dyingMarksTheRespawnByteUnlessPersistent() {
        yard_.objects +=
            "OBJECT(0, 0, 0, 0, 0, 0, 0, 0x00010000, bhvThing), OBJECT(0, 0, 0, 0, 0, 0, 0, 0, bhvWatcher),";
        yard_.functions = "u32 *marks[2];\n"
                          "void note(void) { marks[o->oBhvParams2ndByte] = o->respawnInfo;\n"
                          "    if (o->oBhvParams2ndByte) o->oFlags |= OBJ_FLAG_PERSISTENT_RESPAWN; }\n"
                          "void watch(void) { o->oHealth = *marks[0]; o->oOpacity = *marks[1]; }";
        COMPARE_TEXT(
            yard_.play(
                Yard::thing("BEGIN(OBJ_LIST_LEVEL), CALL_NATIVE(note), DEACTIVATE(),") +
                    "const BehaviorScript bhvWatcher[] = { BEGIN_LOOP(), CALL_NATIVE(watch), END_LOOP() };",
                2),
            "");
        COMPARE_TEXT(yard_.field(0, "oHealth"), std::to_string(0xFF00));
        COMPARE_TEXT(yard_.field(0, "oOpacity"), std::to_string(0x10000));
    }

    void anAnimationAdvancesOnlyWhileItsObjectIsDrawn() {
        yard_.functions = "struct Animation wave = {0, 0, 0, 1, 4}; struct Animation *waves[] = {&wave};";
        COMPARE_TEXT(
            yard_.play(Yard::thing("BEGIN(OBJ_LIST_LEVEL), LOAD_ANIMATIONS(oAnimations, waves), ANIMATE(0),\n"
                                   "DELAY(6), DISABLE_RENDERING(), BREAK(),"),
                       0),
            "");
        std::string frames;
        for (int frame = 0; frame < 8; ++frame) {
            yard_.step();
            frames += yard_.field(0, "header.gfx.animInfo.animFrame");
        }
        COMPARE_TEXT(frames, "01231222");
        QVERIFY(!yard_.frame().objects[0].visible);
    }

    void anObjectInAnotherRoomIsHiddenUntilMarioEnters() {
        yard_.functions = "const u8 yard_rooms[] = {1, 2};";
        yard_.objects = "OBJECT(0, 500, 0, -500, 0, 0, 0, 0, bhvThing), ROOMS(yard_rooms),";
        COMPARE_TEXT(yard_.play(looping("CALL_NATIVE(bhv_init_room),"), 0), "");
        yard_.step(2, {.puppet = Vec3(-500, 0, 500)});
        COMPARE_TEXT(yard_.field(0, "oRoom"), "2");
        QVERIFY(!yard_.frame().objects[0].visible);
        yard_.step(2, {.puppet = Vec3(900, 0, -900)});
        QVERIFY(yard_.frame().objects[0].visible);
    }

    void stoppingAllObjectsFreezesMarioToo() {
        yard_.functions = "void stop(void) { gTimeStopState |= TIME_STOP_ENABLED | TIME_STOP_ALL_OBJECTS; }";
        COMPARE_TEXT(yard_.play(looping("DELAY(2), CALL_NATIVE(stop),"), 10), "");
        COMPARE_TEXT(yard_.field(0, "oTimer") + " " + yard_.field(1, "oTimer"), "3 3");
        QVERIFY(!yard_.frame().objects[1].active);
    }

    void cCanWalkTheLists() {
        yard_.objects += yard_.objects + yard_.objects;
        yard_.functions = "void count(void) { struct ObjectNode *head = &gObjectLists[OBJ_LIST_LEVEL], *at;\n"
                          "    for (at = head->next; at != head; at = at->next) o->oOpacity += 10;\n"
                          "    for (at = head->prev; at != head; at = at->prev) o->oOpacity += 1; }";
        COMPARE_TEXT(yard_.play(looping("CALL_NATIVE(count),")), "");
        COMPARE_TEXT(yard_.field(0, "oOpacity"), "33");
    }

    void tracesKnowOwnFieldsHalvesAndPointers() {
        yard_.functions =
            "#define /* 0xF4 */ oLow OBJECT_FIELD_S16(0x1B, 1)\r\n#define oPal OBJECT_FIELD_OBJ(0x1C)\r\n"
            "void set(void) { o->oLow = -2; o->oPal = gMarioObject; }";
        COMPARE_TEXT(yard_.play(looping("CALL_NATIVE(set), OR_LONG(oInteractionSubtype, 0x80010000),")), "");
        COMPARE_TEXT(yard_.field(0, "oLow") + " " + yard_.field(0, "oPal"), "-2 1");
        COMPARE_TEXT(yard_.field(0, "oInteractionSubtype"), std::to_string(0x80010000));
        COMPARE_TEXT(yard_.field(0, "curBhvCommand"), "bhvThing + 6");
        COMPARE_TEXT(yard_.field(0, "transform[3][3]"), "1");
        QVERIFY(!yard_.session->runtime()->hasField("transform[4][0]"));
    }

    void framesKnowEachKindOfPlacement() {
        yard_.macroObjects = "MACRO_OBJECT(macro_yellow_coin_1, 90, 900, 0, 0),";
        yard_.specialObjects = "COL_SPECIAL_INIT(1), SPECIAL_OBJECT(special_yellow_coin, 700, 0, 0),";
        COMPARE_TEXT(yard_.play(looping("")), "");
        const auto frame = yard_.frame();
        QCOMPARE(frame.objects.size(), 4);
        for (const auto& object : frame.objects) {
            QVERIFY(object.placement);
            QCOMPARE(yard_.level->find(*object.placement)->position, object.position);
        }
        QCOMPARE(frame.objects[1].rotation, Vec3(0, 90, 0));
    }

    void anObjectOnItsParentsMatrixIsShownAsDrawn() {
        yard_.objects = "OBJECT(0, 500, 0, 0, 0, 90, 0, 0, bhvThing),";
        COMPARE_TEXT(
            yard_.play(looping("OR_INT(oFlags, 0x821), SPAWN_CHILD(0, bhvArm),") +
                       "const BehaviorScript bhvArm[] = { OR_INT(oFlags, 0x200), SET_INT(oFaceAngleYaw, 0),\n"
                       "SET_INT(oFaceAnglePitch, 0x2000), SET_FLOAT(oParentRelativePosZ, 100), BREAK() };"),
            "");
        const auto arm = yard_.frame().objects.at(2);
        QCOMPARE(arm.position, Vec3(600, 0, 0));
        QCOMPARE(arm.rotation, Vec3(45, 90, 0));
    }

    void theSurveyTriesOutScriptsThatAreNotPlaced() {
        yard_.functions = "const Collision lid[] = { COL_INIT(), COL_VERTEX_INIT(3), COL_VERTEX(0, 0, 0),\n"
                          "COL_VERTEX(0, 0, 9), COL_VERTEX(9, 0, 0), COL_TRI_INIT(0, 1), COL_TRI(0, 1, 2),\n"
                          "COL_TRI_STOP(), COL_END() };";
        COMPARE_TEXT(
            yard_.play(looping("SET_HITBOX(30, 40),") +
                       "// Covers a well.\nconst BehaviorScript bhvTTCWellLid[] = {\n"
                       "BEGIN(OBJ_LIST_SURFACE), LOAD_COLLISION_DATA(lid), SCALE(0, 200), BREAK() };\n"
                       "const BehaviorScript bhvPart[] = { RETURN() };"),
            "");
        const auto survey = yard_.survey();
        COMPARE_TEXT(yard_.report(), "");
        const auto* lid = survey.findType("bhvTTCWellLid");
        COMPARE_TEXT(lid->title + ": " + lid->help, "TTC well lid: Covers a well.");
        QVERIFY(lid->look.shapes.empty());
        QCOMPARE(lid->look.models.at(0).mesh->bounds.high, Vec3(9, 0, 9));
        QCOMPARE(lid->look.models.at(0).scale, Vec3(2));
        QCOMPARE(survey.looks.at(yard_.level->placements[0].id).shapes.at(0).bounds.high, Vec3(30, 40, 30));
        QCOMPARE(survey.findType("bhvYellowCoin")->trust, Trust::Recorded);
        QCOMPARE(survey.findType("bhvYellowCoin")->look.shapes.at(0).bounds.high, Vec3(100, 64, 100));
    }

    void theStarterIsCleanAndItsFerryCarriesThePlayer() {
        const test::Scratch scratch;
        COMPARE_TEXT(openStarter(), "");
        for (const auto* type :
             {"bhvMario", "bhvYellowCoin", "bhvHillsTree", "bhvHillsBeetle", "bhvHillsFerry"})
            QCOMPARE(allOf(type).at(0).models.size(), 1);
        yard_.step(2, {.puppet = allOf("bhvHillsFerry").at(0).position});
        yard_.step(200);
        const auto rider = allOf("bhvMario").at(0).position;
        QVERIFY(rider.x > 1300);
        QCOMPARE(rider.y, 560);
        COMPARE_TEXT(yard_.report(), "");
    }

    void theStartersStumpKeepsThreeHoppersOut() {
        const test::Scratch scratch;
        COMPARE_TEXT(openStarter(), "");
        std::size_t most = 0;
        std::set<ObjectId> seen;
        for (int look = 0; look < 60; ++look) {
            yard_.step(10);
            const auto hoppers = allOf("bhvHillsHopper");
            most = std::max(most, hoppers.size());
            for (const auto& hopper : hoppers)
                seen.insert(hopper.id);
        }
        QCOMPARE(most, 3);
        QVERIFY(seen.size() > 3);
        COMPARE_TEXT(yard_.report(), "");
    }

    void aStompedStarterBeetleLeavesACoin() {
        const test::Scratch scratch;
        COMPARE_TEXT(openStarter(), "");
        yard_.step(30);
        const auto coinsBefore = allOf("bhvYellowCoin").size();
        yard_.step(1, {.puppet = allOf("bhvHillsBeetle").at(1).position + Vec3(0, 200, 0)});
        for (int frame = 0; frame < 60 && allOf("bhvHillsBeetle").size() == 2; ++frame)
            yard_.step();
        QCOMPARE(allOf("bhvHillsBeetle").size(), 1);
        QCOMPARE(allOf("bhvYellowCoin").size(), coinsBefore + 1);
    }
};

QTEST_GUILESS_MAIN(PlayTest)
#include "play_test.moc"
