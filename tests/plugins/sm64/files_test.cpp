// Reading, editing, checking, assembling and exporting, through a workspace as the programs use it.
#include <QTest>

#include "core/base/readers.h"
#include "core/document/workspace.h"
#include "core/level/edit_builders.h"
#include "core/level/validate.h"
#include "core/level/values.h"
#include "core/play/session.h"
#include "plugins/sm64/engine.h"
#include "plugins/sm64/export/assemble.h"
#include "support/testing.h"

#include <random>

using namespace diorama;
using namespace diorama::test;

namespace {

const std::string script = R"(#define PIER_X 400
enum { GATE = 10 };
static const LevelScript crates[] = {
    OBJECT(/*model*/ MODEL_NONE, /*pos*/ PIER_X, 0x10, -5, /*angle*/ 0, 90, 0, /*bhvParam*/ BPARAM1(3) | BPARAM2(GATE), /*bhv*/ bhvCrate), // by the pier
#if 0
    OBJECT(MODEL_NONE, 9, 9, 9, 0, 0, 0, 0, bhvGone),
#endif
    RETURN(),
};
const LevelScript level_cove_entry[] = {
    AREA(1, cove_geo),
        JUMP_LINK(crates),
        OBJECT_WITH_ACTS(MODEL_STAR, 1, 2, 3, 0, 0, 0, 0x000A0000, bhvSpinAirborneWarp, ACT_2 | ACT_6),
        WARP_NODE(GATE, LEVEL_BOB, 0x01, 0x0B, WARP_NO_CHECKPOINT),
        TERRAIN(cove_collision),
        MACRO_OBJECTS(cove_macros),
    END_AREA(),
    AREA(2, cave_geo),
    END_AREA(),
    MARIO_POS(1, 135, 0, 0, 100),
    EXIT(),
};
)";

const std::string collision = R"(const Collision cove_collision[] = {
    COL_INIT(),
    COL_VERTEX_INIT(3),
    COL_VERTEX(-2000, 0, -2000),
    COL_VERTEX(0, 0, 4000),
    COL_VERTEX(2000, 0, -2000),
    COL_TRI_INIT(SURFACE_BURNING, 1),
    COL_TRI(0, 1, 2),
    COL_TRI_STOP(),
    COL_SPECIAL_INIT(1),
    SPECIAL_OBJECT_WITH_YAW(special_null_start, 10, 0, 20, 64),
    COL_WATER_BOX_INIT(1),
    COL_WATER_BOX(0, -100, -200, 300, 400, 50),
    COL_END()
};
)";

const std::string macros = R"(const MacroObject cove_macros[] = {
    MACRO_OBJECT(macro_yellow_coin_1, 45, 7, 8, 9),
    MACRO_OBJECT_END(),
};
)";

const std::string behaviors = R"(const BehaviorScript bhvCrate[] = {
    BEGIN(OBJ_LIST_LEVEL),
    BEGIN_LOOP(),
        CALL_NATIVE(crate_loop),
    END_LOOP(),
};
)";

const std::string code =
    "void crate_loop(void) { obj_set_hitbox(o, &sCrateHitbox); }\n"
    "struct ObjectHitbox sCrateHitbox = { INTERACT_BREAKABLE, 1, 2, 3, 4, 0x105, 6, 7, 8 };\n";

/// The indices of the placements.
constexpr int crate = 0, warp = 1, coin = 2, special = 3, water = 4, start = 5;

std::string replaced(std::string text, std::string_view old, std::string_view fresh) {
    return text.replace(text.find(old), old.size(), fresh);
}

std::string withCrLf(const std::string& text) {
    return "\xEF\xBB\xBF" + QByteArray::fromStdString(text).replace("\n", "\r\n").toStdString();
}

std::string hexOf(const std::string& bytes) {
    return QByteArray::fromStdString(bytes).toHex().toStdString();
}

std::string bytesOf(const char* hex) {
    return QByteArray::fromHex(hex).toStdString();
}

/// A level in a scratch folder. A test overwrites the files that it needs otherwise.
struct Cove {
    Cove() {
        put("cove/script.c", script);
        put("cove/areas/1/collision.inc.c", collision);
        put("cove/areas/1/macro.inc.c", macros);
        put("cove/behavior_data.c", behaviors);
        put("cove/crate.inc.c", code);
    }

    bool open(const std::string& path = "cove") {
        const std::array engines{&sm64::engine()};
        workspace = Workspace::open({.paths = {path}}, engines, Reach::Related, diagnostics);
        return workspace != nullptr;
    }

    const Level& level() const { return *workspace->level(); }
    const Placement& at(std::size_t index) const { return level().placements.at(index); }

    std::string values(std::size_t index, std::initializer_list<const char*> fields) const {
        std::string text;
        for (const auto* field : fields)
            text += (text.empty() ? "" : " ") + formatValue(fieldValue(at(index), field));
        return text;
    }

    bool apply(const Edit& edit) {
        return workspace->apply("Edit", edit, diagnostics) && workspace->save(diagnostics);
    }

    bool set(std::size_t index, std::string_view field, std::string_view text) {
        Edit edit;
        return appendTypedSet(edit, level(), at(index), field, text, diagnostics) && apply(edit);
    }

    std::string report() { return takeReport(diagnostics); }

    std::string check() {
        if (open())
            sm64::engine().check(level(), nullptr, diagnostics);
        return report();
    }

    std::string load() {
        if (open())
            sm64::engine().load(level(), workspace->documents(), {}, diagnostics);
        return report();
    }

    std::optional<std::string> translate(FileId file, decltype(&Engine::assemble) way) {
        const auto symbols =
            put("symbols.txt", "/* the game's */\r\n\r\ncrate_loop = 0x80300000; // ours\r\n");
        return (sm64::engine().*way)({.files = {file}}, {symbols, 0x13000000}, DiskReader(), diagnostics);
    }

    std::optional<std::string> assemble(const std::string& source) {
        return translate(put("in.c", source), &Engine::assemble);
    }
    std::optional<std::string> disassemble(const std::string& bytes) {
        return translate(put("in.bin", bytes), &Engine::disassemble);
    }

    Scratch scratch;
    Diagnostics diagnostics;
    std::unique_ptr<Workspace> workspace;
};

} // namespace

class FilesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void readsEveryKindOfPlacement() {
        Cove cove;
        QVERIFY(cove.open("cove/script.c"));
        COMPARE_TEXT(cove.report(), "");
        QCOMPARE(cove.level().placements.size(), 6U);
        COMPARE_TEXT(
            cove.values(crate, {"type", "x", "y", "z", "angleY", "bhvParam1", "bhvParam2", "acts", "area"}),
            "bhvCrate 400 16 -5 90 3 10 31 1");
        COMPARE_TEXT(cove.values(warp, {"model", "acts", "warpArea", "warpNode"}), "122 34 1 11");
        COMPARE_TEXT(cove.values(coin, {"type", "preset", "angleY", "z"}),
                     "bhvYellowCoin macro_yellow_coin_1 45 9");
        COMPARE_TEXT(cove.values(special, {"x", "angleY"}), "10 90");
        COMPARE_TEXT(cove.values(water, {"type", "x", "y", "z", "x2", "z2"}),
                     "waterBox -100 50 -200 300 400");
        COMPARE_TEXT(cove.values(start, {"type", "angleY", "z"}), "bhvMario 135 100");
        QCOMPARE(cove.at(crate).presence, (std::vector<std::uint32_t>{1, 0x3F}));
        QCOMPARE(cove.at(warp).presence, (std::vector<std::uint32_t>{1, 0x22}));
        const auto& terrains = cove.level().selectors.at(0).terrains;
        COMPARE_TEXT(terrains.at(0)->collisionMesh->parts.at(0).material.name, "SURFACE_BURNING");
        QCOMPARE(terrains.at(0)->water->bounds, (Bounds{{-100, 50, -200}, {300, 50, 400}}));
        QVERIFY(!terrains.at(1)->collisionMesh);
        const auto terrain = cove.level().terrain;
        QVERIFY(cove.set(crate, "x", "0"));
        QCOMPARE(cove.level().terrain, terrain);
    }

    void aSetChangesOnlyItsArgument_data() {
        QTest::addColumn<int>("index");
        QTest::addColumn<QString>("field");
        QTest::addColumn<QString>("value");
        QTest::addColumn<QString>("before");
        QTest::addColumn<QString>("after");
        const auto row = [](int index, const char* field, const char* value, const char* before,
                            const char* after) {
            QTest::addRow("%d.%s", index, field) << index << field << value << before << after;
        };
        row(crate, "x", "350", "*/ PIER_X,", "*/ PIER_X - 50,");
        row(crate, "y", "32", "0x10", "0x20");
        row(crate, "bhvParam1", "4", "BPARAM1(3)", "BPARAM1(0x04)");
        row(crate, "bhvParam4", "1", "BPARAM2(GATE)", "BPARAM2(GATE) | BPARAM4(0x01)");
        row(crate, "model", "MODEL_STAR", "*/ MODEL_NONE", "*/ MODEL_STAR");
        row(crate, "type", "bhvBarrel", "bhvCrate", "bhvBarrel");
        row(warp, "acts", "63", "ACT_2 | ACT_6", "ALL_ACTS");
        row(warp, "bhvParam1", "255", "0x000A0000", "0xFF0A0000");
        row(warp, "warpLevel", "LEVEL_CCM", "LEVEL_BOB", "LEVEL_CCM");
        row(coin, "bhvParam2", "3", "OBJECT(macro_yellow_coin_1, 45, 7, 8, 9",
            "OBJECT_WITH_BHV_PARAM(macro_yellow_coin_1, 45, 7, 8, 9, 3");
        row(coin, "type", "bhvRedCoin", "macro_yellow_coin_1", "macro_red_coin");
        row(special, "angleY", "180", "20, 64", "20, 128");
        row(water, "y", "-7", "400, 50", "400, -7");
        row(start, "area", "2", "MARIO_POS(1", "MARIO_POS(2");
    }

    void aSetChangesOnlyItsArgument() {
        QFETCH(int, index);
        QFETCH(QString, field);
        QFETCH(QString, value);
        QFETCH(QString, before);
        QFETCH(QString, after);
        Cove cove;
        QVERIFY(cove.open());
        QVERIFY2(cove.set(index, field.toStdString(), value.toStdString()), cove.report().c_str());
        COMPARE_TEXT(contents("cove/script.c") + contents("cove/areas/1/collision.inc.c") +
                         contents("cove/areas/1/macro.inc.c"),
                     replaced(script + collision + macros, before.toStdString(), after.toStdString()));
    }

    void movingBackRestoresANameAndActsLengthenTheMacro() {
        Cove cove;
        QVERIFY(cove.open() && cove.set(crate, "x", "450") && cove.set(crate, "x", "400"));
        COMPARE_TEXT(contents("cove/script.c"), script);
        QVERIFY(cove.set(crate, "acts", "ACT_1|ACT_3"));
        COMPARE_TEXT(contents("cove/script.c"), replaced(replaced(script, "OBJECT(/*", "OBJECT_WITH_ACTS(/*"),
                                                         "bhvCrate)", "bhvCrate, /*acts*/ ACT_1 | ACT_3)"));
    }

    void addsAndRemovesKeepLineEndsAndCounts() {
        Cove cove;
        put("cove/script.c", withCrLf(script));
        QVERIFY(cove.open());
        auto edit = addEdit(cove.level(), "bhvCrate", {5, 6, 7});
        edit.adds.push_back({cove.at(special).id, {{"x", std::int64_t{99}}}});
        edit.adds.push_back(addEdit(cove.level(), "macro_red_coin", {1, 2, 3}).adds[0]);
        edit.removes = {cove.at(water).id, cove.at(crate).id};
        QVERIFY2(cove.apply(edit), cove.report().c_str());
        const auto first = script.find("OBJECT(/*");
        auto expected = replaced(script, script.substr(first, script.find("// by") - first), "");
        expected = replaced(expected, "        WARP_NODE",
                            "        OBJECT(/*model*/ MODEL_NONE, /*pos*/ 5, 6, 7, /*angle*/ 0, 0, 0, "
                            "/*bhvParam*/ 0x00000000, /*bhv*/ bhvCrate),\n        WARP_NODE");
        COMPARE_TEXT(contents("cove/script.c"), withCrLf(expected));
        COMPARE_TEXT(
            contents("cove/areas/1/collision.inc.c"),
            collision.substr(0, collision.find("COL_SPECIAL_INIT")) +
                "COL_SPECIAL_INIT(2),\n    SPECIAL_OBJECT_WITH_YAW(special_null_start, 10, 0, 20, 64),\n"
                "    SPECIAL_OBJECT_WITH_YAW(special_null_start, 99, 0, 20, 64),\n    "
                "COL_WATER_BOX_INIT(0),\n    COL_END()\n};\n");
        VERIFY_CONTAINS(contents("cove/areas/1/macro.inc.c"),
                        "macro_red_coin, /*yaw*/ 0, /*pos*/ 1, 2, 3),\n    MACRO_OBJECT_END");
    }

    void anObjectMovesToAnotherArea() {
        Cove cove;
        QVERIFY(cove.open() && cove.set(warp, "area", "2"));
        const auto line =
            script.substr(script.find("        OBJECT_WITH"),
                          script.find("        WARP_NODE") - script.find("        OBJECT_WITH"));
        COMPARE_TEXT(contents("cove/script.c"),
                     replaced(replaced(script, line, ""), "cave_geo),\n", "cave_geo),\n" + line));
    }

    void newObjectsGoWhereFast64KeepsThem() {
        Cove cove;
        const std::string text =
            "const LevelScript level_x_entry[] = {\n\tAREA(1, geo),\n"
            "\t\tOBJECT(MODEL_NONE, 0, 0, 0, 0, 0, 0, (1 << 24) | (2 << 16), bhvCrate),\n"
            "\t\t/* Fast64 begin persistent block [area commands] */\n"
            "\t\t/* Fast64 end persistent block [area commands] */\n\tEND_AREA(),\n};\n";
        put("x/script.c", text);
        QVERIFY(cove.open("x") && cove.set(0, "bhvParam2", "7") &&
                cove.apply(addEdit(cove.level(), "bhvNew", {1, 2, 3})));
        COMPARE_TEXT(
            contents("x/script.c"),
            replaced(replaced(text, "(2 <<", "(7 <<"), "/* Fast64 end",
                     "OBJECT(MODEL_NONE, 1, 2, 3, 0, 0, 0, 0x00000000, bhvNew),\n\t\t/* Fast64 end"));
    }

    void refusesWhatTheFilesCannotSay() {
        Cove cove;
        QVERIFY(cove.open());
        QVERIFY(!cove.set(crate, "type", "x), EXIT("));
        VERIFY_CONTAINS(cove.report(), "is not the name of a behaviour");
        QVERIFY(!cove.set(coin, "angleX", "5"));
        VERIFY_CONTAINS(cove.report(), "a macro object has none");
        QVERIFY(!cove.set(coin, "bhvParam1", "5"));
        VERIFY_CONTAINS(cove.report(), "only the second and third bytes");
        QVERIFY(!cove.set(crate, "area", "7"));
        VERIFY_CONTAINS(cove.report(), "no AREA 7");
        QVERIFY(!cove.apply({.removes = {cove.at(start).id}}));
        VERIFY_CONTAINS(cove.report(), "just one MARIO_POS");
        COMPARE_TEXT(contents("cove/script.c"), script);
        put("cove/script.c", "#define STAR(x) OBJECT(0, x, 0, 0, 0, 0, 0, 0, bhvStar)\n" +
                                 replaced(script, "RETURN()", "STAR(5), RETURN()"));
        QVERIFY(cove.open());
        COMPARE_TEXT(cove.values(1, {"type", "x"}), "bhvStar 5");
        QVERIFY(!cove.set(1, "y", "5"));
        VERIFY_CONTAINS(cove.report(), "written by a macro");
    }

    void aMeshStandsInForTheTriangles() {
        Cove cove;
        put("cove/hill.obj",
            "mtllib hill.mtl\nv 0 1 0\nv 0 1 9\nv 9 1 0\nusemtl Very_slippery.001\nf 1 2 3\n");
        put("cove/script.c", replaced(script, "0x10, -5", "0x10, 5"));
        put("cove/behavior_data.c", replaced(behaviors, "BEGIN_LOOP()", "DROP_TO_FLOOR(), BEGIN_LOOP()"));
        put("cove/hill.mtl", "newmtl Very_slippery.001\nKd 1 1 1\n");
        QVERIFY(cove.open());
        auto project = cove.level().project;
        project.meshes.push_back(
            {.file = FileId("cove/hill.obj"), .role = MeshRole::Collision, .scale = 100});
        const auto level = sm64::engine().read(project, DiskReader(), nullptr, cove.diagnostics);
        QVERIFY(level);
        QCOMPARE(level->terrain->collisionMesh->bounds, (Bounds{{0, 100, 0}, {900, 100, 900}}));
        const auto runtime = sm64::engine().load(*level, DiskReader(), {}, cove.diagnostics);
        QVERIFY2(runtime, cove.report().c_str());
        Session session(runtime);
        Observer observer;
        session.step({}, observer);
        const auto objects = runtime->objects(session.arena());
        const auto dropped = std::ranges::find(objects, Value("bhvCrate"), [&](ObjectId object) {
            return runtime->field(session.arena(), object, "behavior");
        });
        QVERIFY(dropped != objects.end());
        COMPARE_TEXT(formatValue(runtime->field(session.arena(), *dropped, "oPosY")), "100");
        const auto outputs = sm64::engine().exportLevel(*level, cove.diagnostics);
        COMPARE_TEXT(cove.report(), "");
        const auto source = std::ranges::find(outputs, "levels/cove/areas/1/collision.inc.c", &Output::name);
        QVERIFY(source != outputs.end());
        VERIFY_CONTAINS(
            source->bytes,
            "COL_VERTEX(900, 100, 0),\n    COL_TRI_INIT(SURFACE_VERY_SLIPPERY, 1),\n    COL_TRI(0, 1, 2),\n" +
                collision.substr(collision.find("    COL_TRI_STOP")));
    }

    void checksFindEachFault_data() {
        QTest::addColumn<QString>("file");
        QTest::addColumn<QString>("before");
        QTest::addColumn<QString>("after");
        QTest::addColumn<QString>("message");
        const auto row = [](const char* file, const char* before, const QString& after, const char* message) {
            QTest::newRow(message) << file << before << after << message;
        };
        const auto* data = "behavior_data.c";
        const auto* ground = "areas/1/collision.inc.c";
        row(data, "BEGIN(OBJ_LIST_LEVEL),", "", "data.c:1:22: warning: 'bhvCrate' does not start with BEGIN");
        row(data, "END_LOOP()", "BREAK()",
            "data.c:3:5: error: unbalanced loop: this BEGIN_LOOP has no END_LOOP");
        row(data, "BEGIN_LOOP(),", "", "data.c:5:5: error: unbalanced loop: this END_LOOP has no BEGIN_LOOP");
        row(data, "CALL_NATIVE(crate_loop),", QString("BEGIN_REPEAT(2),").repeated(4), "stack to 9 entries");
        row(data, "CALL_NATIVE(crate_loop)", "GOTO(bhvCrate + 2)",
            "data.c:4:9: error: this loop never yields");
        row(data, "CALL_NATIVE(crate_loop)", "BEGIN_REPEAT(0), END_REPEAT_CONTINUE()", "its count wraps");
        row(data, "CALL_NATIVE(crate_loop)", "OR_INT(oFlags, 0x10001)",
            "data.c:4:24: error: 0x10001 does not fit in OR_INT");
        row(data, "CALL_NATIVE(crate_loop)", "SET_INT(oInteractType, INTERACT_FLAME)",
            "262144 does not fit in SET_INT");
        row("script.c", "1, 2, 3", "1, 40000, 3", "40000 does not fit in OBJECT_WITH_ACTS");
        row("script.c", "ACT_2 | ACT_6", "0x1F", "also appears in act 6");
        row("script.c", "MODEL_STAR", "MODEL_GOOMBA", "never loads its model, MODEL_GOOMBA");
        row("script.c", "1, 2, 3", "1, -79, 3",
            "script.c:13:9: warning: object 1 (type bhvSpinAirborneWarp) has no floor");
        row("script.c", "1, 2, 3", "1900, 2, 3", "has no floor beneath it");
        row("script.c", "RETURN(),", QString("OBJECT(0, 0, 0, 0, 0, 0, 0, 0, bhvCrate),").repeated(237),
            "241 objects in act 2");
        row("script.c", "EXIT()", "LEAVE()",
            "script.c:21:5: error: 'LEAVE' is not a command of level scripts");
        row("script.c", "135, ", "", "MARIO_POS takes 5 arguments, not 4");
        row("script.c", "EXIT()", "EXIT(", "'level_cove_entry' never ends");
        row(ground, "4000", "8193",
            "collision.inc.c:8:5: warning: collision reaches past the level boundary");
        row(ground, "1),\n    COL_TRI(0, 1, 2),", "2301)," + QString("COL_TRI(0, 1, 2),").repeated(2301),
            "2301 triangles");
        row(ground, "1),\n    COL_TRI(0, 1, 2),", "400)," + QString("COL_TRI(0, 1, 2),").repeated(400),
            "entries in the grid");
        row(ground, "INIT(3)", "INIT(4)",
            "collision.inc.c:7:5: error: the count above calls for another COL_VERTEX");
        row(ground, "(0, 1, 2)", "(0, 1, 3)", "there is no vertex 3");
    }

    void checksFindEachFault() {
        QFETCH(QString, file);
        QFETCH(QString, before);
        QFETCH(QString, after);
        QFETCH(QString, message);
        Cove cove;
        const auto path = "cove/" + file.toStdString();
        put(path, replaced(contents(path), before.toStdString(), after.toStdString()));
        VERIFY_CONTAINS(cove.check(), message.toStdString());
    }

    void checksPassWhatIsAtTheLimit() {
        Cove cove;
        auto text = replaced(script, "MODEL_STAR, 1, 2, 3", "MODEL_GOOMBA, 1, -78, 3");
        text = replaced(text, "AREA(1", "JUMP_LINK(script_func_global_1), AREA(1");
        put("cove/script.c",
            replaced(text, "RETURN(),",
                     QString("OBJECT(0, 0, 0, 0, 0, 0, 0, 0, bhvCrate),").repeated(236).toStdString() +
                         "RETURN(),"));
        put("cove/behavior_data.c", replaced(behaviors, "CALL_NATIVE(crate_loop)",
                                             "OR_INT(oFlags, 0xFFFF), DELAY(1), GOTO(bhvCrate + 2)"));
        COMPARE_TEXT(cove.check(), "");
    }

    void filesSeeEachOtherAndAMissingNameIsLocated() {
        Cove cove;
        put("cove/script.c", replaced(script, "AREA(1", "JUMP_LINK(script_func_global_1), AREA(1"));
        put("cove/fields.h", "#define oCrateLid OBJECT_FIELD_F32(0x1B)\n");
        put("cove/lid.inc.c",
            "static s32 unshared;\nf32 lid_angle(f32 turn) { return o->oCrateLid + turn; }\n");
        put("cove/crate.inc.c", code + "f32 half(void) { return lid_angle(1) / 2; }\n");
        COMPARE_TEXT(cove.load(), "");
        put("cove/crate.inc.c", code + "#define MODEL(name) MODEL_##name\ns32 whomp = MODEL(WHOMP);\n");
        COMPARE_TEXT(cove.load(), "");
        put("cove/crate.inc.c", code + "s32 peek(void) { return unshared; }\n");
        VERIFY_CONTAINS(cove.load(), "crate.inc.c:3:25: error: 'unshared' is not declared");
        put("cove/crate.inc.c", "");
        VERIFY_CONTAINS(cove.load(), "behavior_data.c:4:21: error: the function 'crate_loop' is not defined");
        put("cove/behavior_data.c", "");
        VERIFY_CONTAINS(cove.load(), "script.c:4:129: error: the behaviour 'bhvCrate' is not defined");
    }

    void assemblesBigEndianAndRefusesWhatWouldBeWrong() {
        Cove cove;
        const auto source = replaced(behaviors, "END_LOOP()", "GOTO(bhvLater + 1)") +
                            "const BehaviorScript bhvLater[] = { SET_HITBOX(1, -2) };\n";
        COMPARE_TEXT(hexOf(cove.assemble(source).value_or("")),
                     "00060000080000000c00000080300000040000001300001c230000000001fffe");
        QVERIFY(!cove.assemble(replaced(behaviors, "crate_loop", "other_loop")));
        VERIFY_CONTAINS(cove.report(), "in.c:4:21: error: the address of 'other_loop' is not known");
        QVERIFY(!cove.assemble(replaced(behaviors, "BEGIN_LOOP()", "OR_LONG(oFlags, 0x10000)")));
        VERIFY_CONTAINS(cove.report(), "in.c:3:5: error: this is source for HackerSM64");
    }

    void anyBytecodeComesBackTheSame() {
        Cove cove;
        std::mt19937 random(64);
        for (const auto kind : {sm64::ArrayKind::BehaviorScript, sm64::ArrayKind::LevelScript}) {
            std::string bytes;
            for (const bool spoilsPadding : {false, true})
                for (const auto& form : sm64::commandForms(kind)) {
                    auto words = form.isHackerOnly ? std::vector<std::uint32_t>() : form.words;
                    for (const auto& operand : words.empty() ? std::vector<sm64::Operand>() : form.operands)
                        words[operand.word] |= (random() & operand.mask()) << operand.shift;
                    for (const auto word : words)
                        bytes += bytesOf(fmt::format("{:08x}", word | (spoilsPadding ? 1 : 0)).c_str());
                }
            const auto source = cove.disassemble(bytes);
            QVERIFY2(source, cove.report().c_str());
            VERIFY_CONTAINS(*source, kind == sm64::ArrayKind::LevelScript ? "MARIO_POS(" : "SET_HURTBOX(");
            COMPARE_TEXT(hexOf(cove.assemble(*source).value_or(cove.report())), hexOf(bytes));
        }
        const auto data = cove.assemble(collision + macros).value_or("");
        const auto source = cove.disassemble(data).value_or("");
        VERIFY_CONTAINS(source, "MACRO_OBJECT(macro_yellow_coin_1, 45, 7, 8, 9)");
        QCOMPARE(cove.assemble(source), data);
    }

    void brokenBytecodeIsLocated() {
        Cove cove;
        QVERIFY(!cove.disassemble(bytesOf("00060000 0c000000 8030")));
        VERIFY_CONTAINS(cove.report(), "in.bin: byte 0x4: error: the file ends inside CALL_NATIVE");
        QVERIFY(!cove.disassemble(bytesOf("00060000 08000000 77000000")));
        VERIFY_CONTAINS(cove.report(), "byte 0x8: error: 0x77000000 is not a command of behaviour scripts");
        QVERIFY(!cove.disassemble(bytesOf("1b040000 24181f00 00010002")));
        VERIFY_CONTAINS(cove.report(), "byte 0x4: error: the file ends inside OBJECT");
        QVERIFY(!cove.disassemble(bytesOf("0040 0002 0001 0002 0003 0004")));
        VERIFY_CONTAINS(cove.report(), "byte 0xA: error: the file ends inside collision");
    }

    void exportsSourcesDeclarationsAndBytes() {
        Cove cove;
        QVERIFY(cove.open() && cove.workspace->exportTo("out", cove.diagnostics));
        COMPARE_TEXT(cove.report(), "");
        QVERIFY(contents("out/levels/cove/script.c").ends_with("declarations.h\"\n" + script));
        COMPARE_TEXT(contents("out/levels/cove/behavior_data.inc.c"), behaviors);
        for (const auto* line : {"extern const BehaviorScript bhvCrate[];", "void crate_loop(void);",
                                 "extern const GeoLayout cave_geo[];"})
            VERIFY_CONTAINS(contents("out/levels/cove/declarations.h"), line);
        COMPARE_TEXT(hexOf(contents("out/bin/sCrateHitbox.bin")), "00000200010203040105000600070008");
        COMPARE_TEXT(hexOf(contents("out/bin/bhvCrate.bin")), "00060000080000000c0000000000000009000000");
        VERIFY_CONTAINS(contents("out/bin/addresses.csv"), "bhvCrate.bin,12,crate_loop,0\n");

        put("cove/script.c", replaced(script, "AREA(1", "LOAD_GROUPA(group3), AREA(1"));
        QVERIFY(cove.open() && cove.workspace->exportTo("hacker", cove.diagnostics));
        VERIFY_CONTAINS(cove.report(), "only C is exported");
        COMPARE_TEXT(listing("hacker"), "levels");
    }
};

QTEST_GUILESS_MAIN(FilesTest)
#include "files_test.moc"
