// What the recorded cases do not cover. Each map is a few lines of C, on a floor with a wall at x = 200.
#include <QTest>

#include "core/base/readers.h"
#include "core/level/values.h"
#include "plugins/papermario/files/contents.h"
#include "plugins/papermario/files/reading.h"
#include "plugins/papermario/runtime/load.h"
#include "support/testing.h"

#include <glm/ext/matrix_transform.hpp>

#include <algorithm>

using namespace diorama;
using namespace diorama::papermario;

namespace {

/// An enemy at x = 60 that drops a mushroom, two hearts and three coins, and a villager at x = -30.
constexpr std::string_view cast =
    "MobileAISettings Mind = { .moveTime = 30, .chaseSpeed = 3, .chaseTurnRate = 180, .alertRadius = 90, "
    ".chaseRadius = 90 };"
    "EvtScript Ai = { Call(BasicAI_Main, Ref(Mind)) Return End };"
    "EvtScript Hit = { Call(GetOwnerEncounterTrigger, MapVar(5)) Return End };"
    "EvtScript Talk = { Call(SpeakToPlayer, NPC_SELF, 0, 0, 0, \"Fine day\") Set(MapVar(6), 1) Return End };"
    "EvtScript Aux = { Add(MapVar(7), 1) Return End };"
    "NpcSettings Foe = { .height = 20, .radius = 23, .ai = &Ai, .onHit = &Hit, .aux = &Aux, .onDefeat = "
    "&EnemyNpcDefeat };"
    "NpcSettings Local = { .height = 30, .radius = 24, .onInteract = &Talk };"
    "NpcData FoeData = { .id = 1, .settings = &Foe, .pos = { 60, 0, 0 }, .yaw = 270, .drops = { 0x80, 101,"
    "  { { ITEM_MUSHROOM, 10, -1 } }, { { F16(100), F16(100), 2, F16(100) } }, .minCoinBonus = 3, "
    ".maxCoinBonus = 3 } };"
    "NpcData LocalData = { .id = 2, .settings = &Local, .pos = { -30, 0, 0 }, .flags = ENEMY_FLAG_PASSIVE };"
    "NpcGroupList Foes = { NPC_GROUP(FoeData), {} }; NpcGroupList Locals = { NPC_GROUP(LocalData), {} };";

/// The main script is on line 3, and what it needs on line 2.
struct Map {
    Map(const std::string& main, const std::string& before = "", bool standIn = false,
        const Map* running = nullptr) {
        Level level;
        level.project.files = {
            files.put("map.c", "#include \"common.h\"\n" + before + "\nEvtScript Main = { " + main +
                                   "\nReturn End }; MapSettings Settings = { .main = &Main };")};
        const auto quad = [](std::string name, Vec3 a, Vec3 b, Vec3 c, Vec3 d) {
            return Collider{std::move(name), 0, {{{a, b, c}}, {{a, c, d}}}};
        };
        auto reading = std::make_shared<Reading>();
        reading->contents = std::make_shared<Contents>();
        reading->colliders = std::make_shared<std::vector<Collider>>(
            std::vector{quad("floor", {-500, 0, -500}, {-500, 0, 500}, {500, 0, 500}, {500, 0, -500}),
                        quad("wall", {200, 0, -500}, {200, 0, 500}, {200, 200, 500}, {200, 200, -500})});
        const auto mesh = std::make_shared<Mesh>();
        const auto aside = glm::translate(glm::dmat4(1), Vec3(100, 0, 0));
        reading->scenery = std::make_shared<std::vector<MapModel>>(
            std::vector<MapModel>{{10, "door", mesh, aside, {12}},
                                  {11, "roof", mesh, glm::dmat4(1), {12}},
                                  {12, "house"},
                                  {13, "tree", mesh}});
        reading->placements[{"FoeData", 0}] = 77;
        level.native = std::shared_ptr<const Reading>(reading);
        observer.onEvent = [this](const Event& event) { log += event.text + "\n"; };
        runtime = loadRuntime(level, files,
                              {.trackOrigins = true,
                               .standInPlayer = standIn,
                               .previous = running ? running->runtime.get() : nullptr},
                              observer.diagnostics);
        if (runtime)
            runtime->start(arena);
    }

    Map& play(int frames, std::string_view button = "") {
        const auto names = buttons();
        const Input input{button.empty() ? 0 : 1U << (std::ranges::find(names, button) - names.begin())};
        while (frames-- > 0 && !observer.diagnostics.hasErrors())
            runtime->step(arena, input, observer);
        return *this;
    }

    std::string errors() const { return describe(observer.diagnostics, files); }
    std::string field(std::string_view name, ObjectId object = 0) const {
        return observer.diagnostics.hasErrors() ? errors() : formatValue(runtime->field(arena, object, name));
    }
    Frame frame() const { return runtime->frame(arena); }

    MemoryReader files;
    Observer observer;
    std::shared_ptr<const Runtime> runtime;
    Arena arena;
    std::string log;
};

const std::string foes = "Call(MakeNpcs, 0, Ref(Foes))", locals = "Call(MakeNpcs, 0, Ref(Locals))";
const std::string bring = "API_CALLABLE(Bring) { switch_to_partner(1); return 2; }";

} // namespace

class PlayTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void leavesResult_data() {
        QTest::addColumn<QString>("main");
        QTest::addColumn<QString>("button");
        QTest::addColumn<QString>("result");
        const auto row = [](const char* name, const char* main, const char* result, const char* button = "") {
            QTest::newRow(name) << main << button << result;
        };
        row("flag trigger",
            "BindTrigger(Ref(Once), TRIGGER_AREA_FLAG_SET, AreaFlag(9), 1, 0) Wait(3) Set(AreaFlag(9), 1)",
            "1");
        row("unmet trigger", "BindTrigger(Ref(Once), TRIGGER_GAME_FLAG_SET, GameFlag(9), 1, 0)", "0");
        row("floor trigger", "BindTrigger(Ref(Once), TRIGGER_FLOOR_TOUCH, COLLIDER_floor, 1, 0)", "1");
        row("jump trigger", "BindTrigger(Ref(Once), TRIGGER_FLOOR_JUMP, 0, 1, 0)", "1", "A");
        row("wall trigger", "BindTrigger(Ref(Once), TRIGGER_WALL_PUSH, COLLIDER_wall, 1, 0)", "1", "RIGHT");
        row("hammer trigger",
            "Call(SetPlayerPos, 180, 0, 0) BindTrigger(Ref(Once), TRIGGER_WALL_HAMMER, 1, 1, 0)", "1", "B");
        row("padlock",
            "Call(SetPlayerPos, 180, 0, 0) BindPadlock(Ref(Once), TRIGGER_WALL_PRESS_A, 1, Ref(Keys), 0, 1)",
            "1", "A");
        row("wall stops", "Wait(90) Call(GetPlayerPos, MapVar(0), 0, 0)", "187", "RIGHT");
        row("wall opened",
            "Call(ModifyColliderFlags, 0, 1, COLLIDER_FLAGS_UPPER_MASK) Call(AwaitPlayerApproach, 300, 0, "
            "20) Set(MapVar(0), 1)",
            "1", "RIGHT");
        row("input disabled", "Call(DisablePlayerInput, true) Wait(50) Call(GetPlayerPos, MapVar(0), 0, 0)",
            "0", "RIGHT");
        row("moved floor",
            "Call(ParentColliderToModel, 0, 5) Call(TranslateModel, 5, 0, -30, 0) "
            "Call(UpdateColliderTransform, 0) Wait(40) Call(GetPlayerPos, 0, MapVar(0), 0)",
            "-30");
        row("turned floor",
            "Call(ParentColliderToModel, 0, 5) Call(TranslateGroup, 5, 0, -9, 0) Call(RotateModel, 5, 90, 0, "
            "1, 0) Call(UpdateColliderTransform, 0) Wait(40) Call(GetPlayerPos, 0, MapVar(0), 0)",
            "-9");
        row("entry", "Set(MapVar(0), 5) Call(GetEntryID, MapVar(0))", "0");
        row("player led", "Call(PlayerMoveTo, -80, 0, 10) Call(GetPlayerPos, MapVar(0), 0, 0)", "-80");
        row("player turned", "Call(InterpPlayerYaw, 200, 5) Call(GetPlayerTargetYaw, MapVar(0))", "200");
        row("player held up",
            "Call(DisablePlayerPhysics, true) Call(SetPlayerPos, 0, 50, 0) Wait(30) Call(GetPlayerPos, 0, "
            "MapVar(0), 0)",
            "50");
        row("flag array", "UseFlagArray(Ref(Keys)) Set(MapVar(0), ArrayFlag(1))", "1");
    }
    void leavesResult() {
        QFETCH(QString, main);
        QFETCH(QString, button);
        QFETCH(QString, result);
        Map map(main.toStdString(),
                "s32 Keys[] = { 2, 0 }; EvtScript Once = { Add(MapVar(0), 1) Unbind Return End };", true);
        COMPARE_TEXT(map.play(3).play(100, button.toStdString()).field("mapVar0"), result.toStdString());
    }

    void actsOnNpcs_data() {
        QTest::addColumn<QString>("main");
        QTest::addColumn<QString>("field");
        QTest::addColumn<QString>("result");
        const auto row = [](const char* main, const char* field, const char* result) {
            QTest::newRow(main) << main << field << result;
        };
        row("Call(SetNpcFlagBits, 2, NPC_FLAG_INACTIVE, true) Call(EnableNpcShadow, 2, false)", "flags",
            "4198405");
        row("Call(SetNpcAnimation, 2, 7) Call(GetNpcAnimation, 2, LVar0) Call(SetNpcVar, 2, 3, LVar0)",
            "npcVar3", "7");
        row("Call(SetNpcScale, 2, Float(1), Float(2.5), Float(1))", "scale.y", "2.5");
        row("Call(CreateNpc, 5, 0) Call(SetNpcPos, 5, -30, 0, -90) Call(NpcFaceNpc, 5, 2, 0) Call(GetNpcYaw, "
            "5, LVar0) Call(SetNpcVar, 2, 0, LVar0)",
            "npcVar0", "180");
        // Within reach of the player, its AI would be suspended.
        row("Call(SetNpcPos, 2, -200, 0, 0) Call(BindNpcAI, 2, Ref(Mark))", "npcVar0", "1");
        row("Call(SetNpcPos, 2, -200, 0, 0) Call(BindNpcIdle, 2, Ref(Mark)) Call(RestartNpcAI, 2)", "npcVar0",
            "1");
        row("Call(BindNpcInteract, 2, Ref(Mark))", "npcVar0", "1");
        row("Call(RemoveEncounter, 2)", "kind", "");
        row("Call(Bring) Wait(20) Call(DisablePartnerAI, 0) Call(SetNpcPos, NPC_PARTNER, 150, 0, 0) Wait(9)"
            "Call(GetNpcPos, NPC_PARTNER, LVar0, LVar1, LVar2) Call(SetNpcVar, 2, 0, LVar0)",
            "npcVar0", "150");
    }
    void actsOnNpcs() {
        QFETCH(QString, main);
        QFETCH(QString, field);
        QFETCH(QString, result);
        Map map(locals + main.toStdString(),
                std::string(cast) + bring + "EvtScript Mark = { Call(SetSelfVar, 0, 1) Return End };");
        const auto name = field.toStdString();
        COMPARE_TEXT(map.play(40).play(3, "A").field(name, 1), result.toStdString());
    }

    void logsEachCallByName() {
        std::string main, expected;
        for (const auto* name :
             {"EnableModel", "PanToTarget", "SetPanTarget", "SetMusic", "PlaySoundAtNpc", "UseSettingsFrom",
              "SetCamDistance", "WaitForCam", "SetCamPitch", "EnableTexPanning", "SetSpriteShading",
              "EnableGroup", "PlaySoundAtCollider", "SetTexPanner", "DemoJoystickXY", "PlaySoundAt",
              "SetGroupVisibility", "UseDoorSounds"}) {
            main += fmt::format("Call({}, 1, -2)", name);
            expected += fmt::format("{}(1, -2)\n", name);
        }
        Map map(main + "Call(ShowMessageAtScreenPos, MESSAGE_ID(2, 16), 0, 0)");
        // As in the game, waiting for the camera takes a frame.
        QVERIFY(map.play(1).log.ends_with("WaitForCam(1, -2)\n"));
        COMPARE_TEXT(map.play(1).log, expected + "message: MESSAGE_ID(0x02, 0x0010)\n");
    }

    void stopsOnItsLine_data() {
        QTest::addColumn<QString>("main");
        QTest::addColumn<QString>("message");
        const auto row = [](const char* main, const char* message) {
            QTest::newRow(main) << main << message;
        };
        row("Loop(0) EndLoop", "never yields");
        row("Set(LocalVar(16), 1)", "there is no LocalVar(16)");
        row("Set(ArrayVar(0), 1)", "has no array");
        row("SetF(GameByte(0), Float(1))", "cannot be used as a float");
        row("BufRead1(LVar0)", "has no buffer");
        row("Div(LVar0, 0)", "division by zero");
        row("Goto(4)", "no Label(4)");
        row("IfEq(1, 2)", "no EndIf");
        row("EndLoop", "no Loop is open");
        row("Label(0) Switch(0) Goto(0)", "more than 8 switches");
        row("Loop(200) Thread Wait(9) EndThread EndLoop", "all 128 scripts");
        row("Loop(99) Call(CreateNpc, 1, 0) EndLoop", "all 60 shadows");
        row("Call(Missing)", "'Missing' is not defined");
        row("Call(Undeclared)", "Undeclared");
        row("Call(SetSelfVar, 0, 1)", "belongs to none");
        row("Call(RemoveNpc, 9)", "no NPC with the id 9");
        row("Exec(Ref(Settings2))", "not a command");
        row("End", "runs past its End");
    }
    void stopsOnItsLine() {
        QFETCH(QString, main);
        QFETCH(QString, message);
        Map map(main.toStdString(), "API_CALLABLE(Missing); s32 Settings2[] = { 500, 0 };");
        VERIFY_CONTAINS(map.play(3).errors(), message.toStdString());
        VERIFY_CONTAINS(map.errors(), "map.c:3:");
    }

    void stopsInsideC() {
        Map map("Call(Bad)", "API_CALLABLE(Bad) { return get_npc_unsafe(3)->flags; }");
        VERIFY_CONTAINS(map.play(1).errors(), "map.c:2:");
        VERIFY_CONTAINS(map.errors(), "no NPC has the id 3");
    }

    void stopsAtAnEntityThatCannotBe() {
        Map map("Call(Spoil)",
                "API_CALLABLE(Spoil) { gCollisionStatus.curInspect = 0x7FFF; return ApiStatus_BLOCK; }",
                true);
        VERIFY_CONTAINS(map.play(3).play(1, "A").errors(), "faces entity 16383");
    }

    void logsWhatItCannotShow() {
        Map map("Call(PlaySound, SOUND_GONG) Call(SetCamSpeed, 0, Float(1.5)) PlayEffect(3, 4) Call(GotoMap, "
                "\"far_01\", 2)"
                "Call(MakeItemEntity, ITEM_COIN, 1, 2, 3, 0, 0) Call(ShakeCam, 0, 0, 2, Float(1)) "
                "DebugPrintVar(LVar0)");
        COMPARE_TEXT(map.play(5).log,
                     "PlaySound(SOUND_GONG)\nSetCamSpeed(0, 1.5)\nPlayEffect_impl(3, 4, 0, 0, 0, 0, 0, 0, 0, "
                     "0, 0, 0, 0, 0)\n"
                     "GotoMap(far_01, 2)\nITEM_COIN\nShakeCam(0, 0, 2, 1)\nDebugPrintVar: 0\n");
    }

    void movesAndHidesScenery_data() {
        QTest::addColumn<QString>("main");
        QTest::addColumn<QString>("result");
        const auto row = [](const char* main, const char* result) { QTest::newRow(main) << main << result; };
        row("Call(EnableModel, MODEL_tree, 0)", "tree hidden;");
        row("Call(EnableGroup, MODEL_house, 0) Call(EnableModel, MODEL_door, 1)", "roof hidden;");
        row("Call(SetGroupVisibility, MODEL_house, MODEL_GROUP_HIDDEN)", "door hidden;roof hidden;");
        row("Call(SetGroupVisibility, MODEL_house, MODEL_GROUP_OTHERS_HIDDEN)", "tree hidden;");
        row("Call(ScaleModel, MODEL_tree, 1, 0, 1)", "tree hidden;");
        row("Call(TranslateGroup, MODEL_house, 1, 0, 2)", "door 1 2 0;roof 1 2 0;");
        row("Call(TranslateModel, MODEL_tree, 5, 0, 0) Wait(1) Call(TranslateModel, MODEL_tree, 0, 0, 7)",
            "tree 0 7 0;");
        row("Call(RotateModel, MODEL_door, 60, 0, 1, 0)", "door 50 87 60;");
    }
    void movesAndHidesScenery() {
        QFETCH(QString, main);
        QFETCH(QString, result);
        Map map(main.toStdString());
        auto seen = map.play(3).errors();
        for (const auto& object : map.frame().objects)
            if (object.type != "player")
                seen += object.visible
                            ? fmt::format("{} {} {} {};", object.type, std::lround(object.position.x),
                                          std::lround(object.position.z), std::lround(object.rotation.y))
                            : object.type + " hidden;";
        COMPARE_TEXT(seen, result.toStdString());
    }

    void aBombSetsOffTriggersWithinReach() {
        Map map(
            "BindTrigger(Ref(Count), TRIGGER_POINT_BOMB, Ref(Wall), 1, 0)",
            "BombTrigger Wall = { { 190, 0, 0 }, 10 }; EvtScript Count = { Add(MapVar(0), 1) Return End };",
            true);
        COMPARE_TEXT(map.play(2).play(9, "BOMB").field("mapVar0"), "0");
        COMPARE_TEXT(map.play(60, "RIGHT").play(9, "BOMB").field("mapVar0"), "1");
    }

    void anItemIsPickedUpOnce() {
        const std::string make =
            "Call(MakeItemEntity, ITEM_COIN, 60, 0, 0, ITEM_SPAWN_MODE_FIXED, GameFlag(9))";
        Map map("Call(MakeItemEntity, ITEM_MUSHROOM, 30, 0, 0, ITEM_SPAWN_MODE_DECORATION, 0)" + make +
                    "Set(MapVar(0), LVar0) Wait(50)" + make + "Set(MapVar(0), LVar0)",
                "", true);
        COMPARE_TEXT(map.play(2).field("mapVar0"), "1");
        COMPARE_TEXT(map.frame().objects.back().speech, "ITEM_COIN");
        COMPARE_TEXT(map.play(30, "RIGHT").play(30).log, "ITEM_MUSHROOM\nITEM_COIN\npicked up ITEM_COIN\n");
        COMPARE_TEXT(map.field("mapVar0"), "-1");
        COMPARE_TEXT(map.frame().objects.back().speech, "ITEM_MUSHROOM");
    }

    void showsSpeechUntilItIsRead() {
        Map map(locals, std::string(cast));
        COMPARE_TEXT(map.play(9).play(1, "A").play(9).field("mapVar6"), "0");
        COMPARE_TEXT(map.frame().objects.at(1).speech, "Fine day");
        COMPARE_TEXT(map.play(1, "A").play(9).field("mapVar6"), "1");
        COMPARE_TEXT(map.frame().objects.at(1).speech, "");
        COMPARE_TEXT(map.field("encounterState"), "2");
    }

    void dropsAfterAWin() {
        Map map(foes, std::string(cast), true);
        COMPARE_TEXT(map.play(8).field("mapVar7"), "1");
        const auto foe = map.frame().objects.at(1);
        COMPARE_TEXT(foe.type + " " + foe.state, "Foe chase");
        QVERIFY(foe.placement == 77U && map.frame().viewpoint && !map.frame().prompt);
        COMPARE_TEXT(map.play(40).field("mapVar5"), "1");
        COMPARE_TEXT(buttons().at(map.frame().prompt.value().answers.at(0).value), "WON");
        VERIFY_CONTAINS(map.play(1, "WON").play(30).log,
                        "drops ITEM_MUSHROOM\ndrops 2 hearts\ndrops 3 coins\n");
        COMPARE_TEXT(map.field("encounterState") + map.field("kind", 1), "2");
        COMPARE_TEXT(map.frame().objects.at(1).speech, "drops ITEM_MUSHROOM");
    }

    void stunsAfterAFlight() {
        Map map(foes, std::string(cast));
        const auto x = map.play(48).play(1, "FLED").play(5).field("pos.x", 1);
        COMPARE_TEXT(map.play(30).field("encounterState"), "2");
        COMPARE_TEXT(map.field("pos.x", 1), x);
        QVERIFY(map.play(40).frame().prompt);
        QVERIFY(map.log.find("drops") == std::string::npos);
    }

    void strikesFirst() {
        Map hammer(foes, std::string(cast), true);
        COMPARE_TEXT(hammer.play(7).play(30, "B").field("mapVar5"), "4");
        Map jump(foes + "Call(EnableNpcAI, 1, false) Call(SetPlayerPos, 60, 70, 0)", std::string(cast), true);
        COMPARE_TEXT(jump.play(30).field("mapVar5"), "2");
    }

    void runsNpcCallbacks() {
        Map map("Call(Make) Call(SetNpcDecoration, 0, 1, NPC_DECORATION_SWEAT)",
                "void tick(Npc* npc) { npc->alpha--; } void draw(Npc* npc) { npc->duration += 2; }"
                "API_CALLABLE(Make) { NpcBlueprint made = { 0, 0, tick, draw }; create_basic_npc(&made); "
                "return 2; }");
        COMPARE_TEXT(map.play(5).field("alpha", 1), "250");
        COMPARE_TEXT(map.field("duration", 1), "10");
        COMPARE_TEXT(map.frame().objects.at(1).shapes.back().name, "sweat");
    }

    void rewinds() {
        Map map(foes + "Call(Bring)", std::string(cast) + bring, true);
        const auto early = map.play(6).arena.snapshot();
        const auto finish = [&] {
            return map.play(40, "A").play(1, "WON").play(60, "LEFT").arena.snapshot();
        };
        const auto late = finish();
        COMPARE_TEXT(map.field("npcID", 2), "-4");
        map.arena.restore(early);
        QVERIFY(finish() == late);
    }

    void adoptsASizeButReplaysAMove() {
        Map map(foes, std::string(cast));
        map.play(8);
        const auto edited = [](const char* from, const char* to) {
            return QString::fromUtf8(cast).replace(from, to).toStdString();
        };
        const Map moved(foes, edited("{ 60,", "{ 70,"), false, &map),
            resized(foes, edited("= 23", "= 41"), false, &map);
        QVERIFY(!moved.runtime->adopt(map.arena, *map.runtime));
        QVERIFY(resized.runtime->adopt(map.arena, *map.runtime));
        QCOMPARE(resized.runtime->frame(map.arena).objects.at(1).shapes.at(0).bounds.size().x, 41);
    }
};

QTEST_GUILESS_MAIN(PlayTest)
#include "play_test.moc"
