#include <QTest>

#include "core/checkouts.h"
#include "core/document/workspace.h"
#include "core/level/values.h"
#include "plugins/sm64/engine.h"
#include "plugins/sm64/little_game.h"
#include "plugins/sm64/models/vertex_text.h"

namespace diorama::test {
namespace {

/// 2 by 2: red and green over blue and white.
const QByteArray fourPixels = QByteArray::fromBase64(
    "iVBORw0KGgoAAAANSUhEUgAAAAIAAAACCAIAAAD91JpzAAAAEklEQVR4nGP4z8DAAMIM/4EAAB/uBfsL2WiLAAAAAElFTkSuQmCC");

void replaceIn(const std::string& path, std::string_view old, std::string_view text) {
    auto whole = contents(path);
    put(path, whole.replace(whole.find(old), old.size(), text));
}

struct Meadow {
    Diagnostics diagnostics;
    const Engine* engine = &sm64::engine();
    std::unique_ptr<Workspace> workspace =
        Workspace::open({.paths = {"game"}, .map = "meadow"}, {&engine, 1}, Reach::Related, diagnostics);
    std::shared_ptr<const Runtime> runtime;
    Arena arena;
    Observer observer;

    const Level& level() const { return *workspace->level(); }

    bool play(int frames) {
        runtime = workspace ? engine->load(level(), DiskReader(), {}, diagnostics) : nullptr;
        if (runtime)
            runtime->start(arena);
        bool goesOn = runtime != nullptr;
        for (int frame = 0; frame < frames && goesOn; ++frame)
            goesOn = runtime->step(arena, {}, observer) == Stop::EndOfFrame;
        return goesOn;
    }

    /// In the order of creation: the two macro objects, the singer, the hopper and Mario.
    std::string column(std::string_view field) const {
        std::string values;
        for (const auto id : runtime->objects(arena))
            values += (values.empty() ? "" : " ") + formatValue(runtime->field(arena, id, field));
        return values;
    }
};

std::string coverageOfGame() {
    Diagnostics diagnostics;
    std::string rows;
    for (const auto& [name, reason] : sm64::engine().checkouts()->coverage({.root = FileId("game").path()},
                                                                           {}, DiskReader(), {}, diagnostics))
        rows += fmt::format("{}: {}\n", name, reason);
    return rows + takeReport(diagnostics);
}

} // namespace

class CheckoutTest : public QObject {
    Q_OBJECT

    std::filesystem::path tests_ = std::filesystem::current_path();
    std::optional<Scratch> scratch_;

private Q_SLOTS:
    void init() {
        scratch_.emplace();
        copyLittleGame(tests_);
    }
    void cleanup() { scratch_.reset(); }

    void listsItsLevels() {
        const auto& checkouts = *sm64::engine().checkouts();
        QVERIFY(checkouts.isRoot(FileId("game"), DiskReader()));
        QVERIFY(!checkouts.isRoot(FileId("game/levels"), DiskReader()));
        const auto levels = checkouts.levels(FileId("game"), DiskReader());
        QCOMPARE(levels.size(), 1U);
        COMPARE_TEXT(levels[0].name + ' ' + levels[0].description, "meadow LEVEL_MEADOW");
    }

    void readsItsOwnPresetsAndConstants() {
        const Meadow meadow;
        QVERIFY(meadow.workspace);
        const auto& bold = meadow.level().placements.at(2);
        COMPARE_TEXT(bold.type, "bhvHopper");
        COMPARE_TEXT(formatValue(bold.find("model")->value), "85");
        COMPARE_TEXT(formatValue(bold.find("bhvParam2")->value), "4");
    }

    void itsConstantsWinOverOurs() {
        replaceIn("game/levels/meadow/script.c", "OBJECT(MODEL_NONE", "OBJECT(MODEL_GOOMBA");
        Meadow meadow;
        QVERIFY(meadow.play(1));
        COMPARE_TEXT(formatValue(meadow.level().placements.at(1).find("model")->value), "86");
        COMPARE_TEXT(meadow.column("model"), "85 0 86 85 1");
    }

    void takesABehaviourByAnOlderName() {
        put("game/include/behavior_data.h",
            "extern const BehaviorScript bhvRoller[];\n#define bhvBall bhvRoller\n");
        replaceIn("game/levels/meadow/script.c", "bhvSinger", "bhvBall");
        Meadow meadow;
        QVERIFY(meadow.play(1));
        COMPARE_TEXT(meadow.level().placements.at(1).type, "bhvRoller");
        COMPARE_TEXT(meadow.column("z"), "0 3 3 0 800");
    }

    void aLevelsOwnBehavioursNeedNoIncludes() {
        replaceIn("game/include/ours/fields.h", "#define oHealth ", "#define oHitPoints ");
        put("game/levels/meadow/scripts.c", "const BehaviorScript bhvOwn[] = { CALL_NATIVE(own_init), "
                                            "CALL_NATIVE(bhv_roller_loop), BREAK() };");
        put("game/levels/meadow/own.c",
            "void own_init(void) { o->oPosX = o->oHealth + (o->behavior != bhvHopperStatue); }");
        replaceIn("game/src/game/behaviors/roller.inc.c", "oHealth", "oHitPoints");
        replaceIn("game/levels/meadow/script.c", "bhvSinger", "bhvOwn");
        Meadow meadow;
        QVERIFY(meadow.play(1));
        COMPARE_TEXT(takeReport(meadow.diagnostics), "");
        COMPARE_TEXT(meadow.column("x") + ", " + meadow.column("z"), "306 500 2049 106 0, 0 3 3 0 800");
    }

    void runsItsBehavioursAndHelpers() {
        Meadow meadow;
        QVERIFY(meadow.play(10));
        COMPARE_TEXT(takeReport(meadow.diagnostics), "");
        COMPARE_TEXT(meadow.column("x"), "360 500 -200 160 0");
        COMPARE_TEXT(meadow.column("oHopperHops"), "150 0 0 110 0");
        COMPARE_TEXT(meadow.column("oHealth"), "2048 207 2048 2048 2048");
    }

    void aMissingFunctionStopsOnlyItsObject() {
        Meadow meadow;
        QVERIFY(meadow.play(30));
        COMPARE_TEXT(meadow.column("oTimer"), "30 30 20 30 30");
        VERIFY_CONTAINS(takeReport(meadow.observer.diagnostics),
                        "singer.inc.c:4:9: warning: bhvSinger does not run: call of 'compose_a_song', which "
                        "nobody defines");
        VERIFY_CONTAINS(coverageOfGame(),
                        "bhvHopper: \nbhvMario: \nbhvRoller: \nbhvSinger: game/src/game/behaviors/singer");
    }

    void aBrokenFileCostsOnlyItsObjects_data() {
        QTest::addColumn<QString>("file");
        QTest::addColumn<QString>("old");
        QTest::addColumn<QString>("text");
        const QString hopper = "src/game/behaviors/hopper.inc.c";
        QTest::newRow("an unknown name") << hopper << "sStride" << "sStrode";
        QTest::newRow("an open brace") << hopper << "}" << "";
        QTest::newRow("an open comment") << hopper << "o->oVelX" << "/* o->oVelX";
        QTest::newRow("a stray letter") << hopper << "o->oVelX" << "@ o->oVelX";
        QTest::newRow("a missing header") << hopper << "void" << "#include <hopper.h>\nvoid";
        QTest::newRow("its script") << "data/behavior_data.c" << "ANIMATE(0)" << "ANIMATE(0, 1)";
        QTest::newRow("a helper") << "src/game/object_helpers.c" << "2 *" << "2 * *";
    }
    void aBrokenFileCostsOnlyItsObjects() {
        QFETCH(QString, file);
        QFETCH(QString, old);
        QFETCH(QString, text);
        replaceIn("game/" + file.toStdString(), old.toStdString(), text.toStdString());
        Meadow meadow;
        QVERIFY(meadow.play(10));
        VERIFY_CONTAINS(takeReport(meadow.diagnostics), file.toStdString() + ':');
        COMPARE_TEXT(meadow.column("x") + ", " + meadow.column("z"), "300 500 -200 100 0, 0 30 0 0 800");
        const auto survey = meadow.runtime->survey(meadow.observer);
        VERIFY_CONTAINS(survey.findType("bhvHopper")->whyNotRunning, file.toStdString() + ':');
        COMPARE_TEXT(survey.findType("bhvRoller")->whyNotRunning, "");
    }

    void aStructThatDiffersIsRefused() {
        replaceIn("game/include/ours/structs.h", "struct Surface {", "struct Surface { int more;");
        Meadow meadow;
        QVERIFY(!meadow.play(1));
        VERIFY_CONTAINS(takeReport(meadow.diagnostics), "'struct Surface' is not laid out as the game's");
    }

    void offersEveryBehaviourWithItsUsualModel() {
        Meadow meadow;
        QVERIFY(meadow.play(0));
        const auto survey = meadow.runtime->survey(meadow.observer);
        const auto* statue = survey.findType("bhvHopperStatue");
        QVERIFY(statue);
        QCOMPARE(statue->look.models.size(), 2U);

        const auto before = contents("game/levels/meadow/script.c");
        Edit edit;
        edit.adds.push_back({.fields = {{"type", std::string("bhvHopperStatue")},
                                        {"x", std::int64_t{1}},
                                        {"y", std::int64_t{2}},
                                        {"z", std::int64_t{3}}}});
        QVERIFY(meadow.workspace->apply("Add", edit, meadow.diagnostics));
        QVERIFY(meadow.workspace->save(meadow.diagnostics));
        auto after = contents("game/levels/meadow/script.c");
        const std::string line =
            "        OBJECT(MODEL_HOPPER, 1, 2, 3, 0, 0, 0, 0x00000000, bhvHopperStatue),\n";
        VERIFY_CONTAINS(after, line);
        COMPARE_TEXT(after.erase(after.find(line), line.size()), before);
    }

    void thePalettesModelsComeBackFromTheCacheUntilTheyChange() {
        const auto statue = [] {
            Meadow meadow;
            meadow.play(0);
            const auto survey = meadow.runtime->survey(meadow.observer);
            std::string text;
            for (const auto& [mesh, offset, scale, isGround, facesCamera] :
                 survey.findType("bhvHopperStatue")->look.models) {
                const auto& [material, indices] = mesh->parts.at(0);
                text += fmt::format("{} {} {} {} {:x} {:x}; ", mesh->bounds.high.x, offset.y, facesCamera,
                                    indices.size(), mesh->vertices.at(0).colour,
                                    material.texture ? material.texture->pixels.at(1) : 0);
            }
            return text;
        };
        const std::string file = "game/actors/hopper/model.inc.c";
        const auto first = statue();
        // Only the cache still knows the model, since it goes by a file's size and time.
        const auto written = std::filesystem::last_write_time(file);
        replaceIn(file, "{100, ", "{200, ");
        std::filesystem::last_write_time(file, written);
        COMPARE_TEXT(statue(), first);
        std::filesystem::last_write_time(file, written + std::chrono::seconds(1));
        const auto wider = statue();
        QVERIFY(wider != first && wider.find("200 ") != std::string::npos);

        replaceIn(file, "    gsSPVertex(",
                  "    gsDPSetCombineMode(G_CC_MODULATERGB, G_CC_MODULATERGB), gsSPTexture(0xFFFF, 0xFFFF, "
                  "0, 0, G_ON),\n"
                  "    gsDPLoadTextureBlock(hopper_skin, G_IM_FMT_RGBA, G_IM_SIZ_16b, 2, 2, 0, 0, 0, 1, 1, "
                  "0, 0), gsSPVertex(");
        QVERIFY(statue().find("ff00ff00;") == std::string::npos);
        put("game/actors/hopper/skin.rgba16.png", fourPixels.toStdString());
        const auto textured = statue();
        VERIFY_CONTAINS(textured, "ff00ff00;");
        COMPARE_TEXT(statue(), textured);
    }

    void assemblesItsScripts() {
        replaceIn("game/data/behavior_data.c", "const BehaviorScript bhvHopperStatue",
                  "static const u64 gap = 7;\nconst BehaviorScript bhvHopperStatue");
        const auto symbols =
            put("symbols.txt", "bhv_mario_update = 1;\nbhv_hopper_loop = 2;\nbhv_roller_loop = 3;\n"
                               "bhv_singer_loop = 4;\nhopper_anims = 5;\n");
        Diagnostics diagnostics;
        const auto bytes = sm64::engine().assemble(
            {.files = {FileId("game/data/behavior_data.c")}, .root = FileId("game").path()},
            {symbols, 0x13000000}, DiskReader(), diagnostics);
        COMPARE_TEXT(takeReport(diagnostics), "");
        const auto words = QByteArray::fromStdString(bytes.value()).toHex().toStdString();
        VERIFY_CONTAINS(words, "00040000110100012726000000000005"
                               "28000000101c0064");
        QVERIFY(words.ends_with("0000000000000007"
                                "000800000a000000"));
    }

    void playsCollisionWhoseEveryTriangleHasAForce() {
        put("game/include/config.h", "#pragma once\n#define ALL_SURFACES_HAVE_FORCE\n");
        const std::string collision = "game/levels/meadow/areas/1/collision.inc.c";
        replaceIn(collision, "1), COL_TRI(0, 1, 2)", "2), COL_TRI_SPECIAL(0, 1, 2, 9), COL_TRI(0, 1, 2)");
        Meadow meadow;
        QVERIFY(meadow.play(1));
        QCOMPARE(meadow.runtime->frame(meadow.arena).budgets.at(0).used, 2);
    }

    void quotesOnlyVerticesThatAreBareNumbers() {
        const auto array = [](const std::string& list) { return "Vtx a[] = {\r\n" + list + "\r\n};\r\n"; };
        const auto quoted = sm64::withVerticesQuoted(array("{{{-7, 0, 50}, {0x9a, 0xFF}}},"));
        const auto token = quoted.substr(11, quoted.size() - 15);
        QVERIFY(sm64::areQuotedVertices(token) && token.back() == 0x22);
        QCOMPARE(sm64::quotedNumbers(token), (std::vector<std::int64_t>{-7, 0, 50, 0x9a, 0xff}));
        for (const auto* list :
             {"{1 - 2}", "{1 -2}", "{010}", "{1.5}", "{WIDTH}", "{1}, // 2", "{70000}", "{{1}"})
            COMPARE_TEXT(sm64::withVerticesQuoted(array(list)), array(list));
    }

    void drawsTheAreaWithItsTextures() {
        put("game/levels/meadow/grass.rgba16.png", fourPixels.toStdString());
        const Meadow meadow;
        QCOMPARE(meadow.level().terrain->scenery.size(), 1U);
        const auto& mesh = *meadow.level().terrain->scenery[0];
        QCOMPARE(mesh.parts.size(), 2U);
        const auto& [grass, pond] = std::pair(mesh.parts[0], mesh.parts[1]);
        QCOMPARE(grass.indices.size(), 3U);
        QCOMPARE(grass.material.texture->pixels,
                 (std::vector{0xFFFF0000, 0xFF00FF00, 0xFF0000FF, 0xFFFFFFFF}));
        QVERIFY((grass.material.wrap == std::array{Wrap::Mirror, Wrap::Clamp}));
        const auto& corner = mesh.vertices[grass.indices[1]];
        QVERIFY(corner.position == glm::vec3(0, 10, 3000) && corner.uv == glm::vec2(2, 1));
        QCOMPARE(corner.colour, 0xFFFF8000);

        QCOMPARE(pond.indices.size(), 6U);
        QVERIFY(pond.material.isTranslucent && !grass.material.isTranslucent);
        QCOMPARE(pond.material.texture->pixels,
                 (std::vector<std::uint32_t>{0xFFFF0000, 0xFF00FF00, 0xFF0000FF, 0x00FFFFFF}));
        QCOMPARE(mesh.vertices[pond.indices[2]].colour, 0x800000FF);
        QVERIFY(mesh.vertices[pond.indices[2]].position == glm::vec3(0, 5, 0));
    }

    void saysWhichPictureIsMissing() {
        const Meadow meadow;
        QVERIFY(!meadow.level().terrain->scenery.at(0)->parts.at(0).material.texture);
        VERIFY_CONTAINS(formatValue(meadow.level().settings.back().value), "grass.rgba16.png");
    }

    void posesObjectsByTheirAnimation() {
        Meadow meadow;
        QVERIFY(meadow.play(3));
        COMPARE_TEXT(meadow.column("header.gfx.animInfo.animFrame").substr(0, 1), "2");
        const auto models = meadow.runtime->frame(meadow.arena).objects.at(0).models;
        QCOMPARE(models.size(), 2U);
        QVERIFY(models[0].mesh->bounds.low == Vec3(0, 40, 0) &&
                models[0].mesh->bounds.high == Vec3(50, 90, 0));
        const auto lit = models[0].mesh->vertices[0].colour;
        QVERIFY((lit & 0xFFFF00FF) == 0xFF000000 && (lit >> 8 & 0xFF) > 100);
        QVERIFY(!models[0].facesCamera && models[1].facesCamera);
        QVERIFY(models[1].offset == Vec3(0, 80, 0) && models[1].mesh->bounds.high == Vec3(100, 100, 0));
    }
};

} // namespace diorama::test

QTEST_GUILESS_MAIN(diorama::test::CheckoutTest)
#include "checkout_test.moc"
