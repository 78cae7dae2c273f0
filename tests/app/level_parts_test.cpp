// Tiles, blocks, links and fixes, in the real engines.
#include <QTest>

#include "app/real_levels.h"
#include "core/base/text_file.h"
#include "core/level/clipboard.h"
#include "core/level/validate.h"
#include "core/level/values.h"
#include "support/tiled_text.h"

#include <glm/common.hpp>

using namespace diorama;
using namespace diorama::test;

namespace {

std::string textOf(const Workspace& workspace, const std::string& path) {
    return *workspace.documents().read(FileId(path));
}

std::string xmlWith(const std::string& tileset, const std::string& data) {
    return requoted("<map width=`2` height=`2` tilewidth=`8` tileheight=`8`>\n " + tileset +
                    "\n <layer name=`BG`>\n  " + data + "\n </layer>\n</map>\n");
}

std::string jsonWith(const std::string& tileset, const std::string& data) {
    return requoted("{`width`:2, `height`:2, `tilewidth`:8, `tileheight`:8,\n `layers`:[{`name`:`BG`, "
                    "`type`:`tilelayer`, " +
                    data + "}],\n `tilesets`:[" + tileset + "]}\n");
}

std::uint16_t surfaceNamed(const Terrain& terrain, std::string_view name) {
    const auto& surfaces = terrain.collision.surfaces;
    return static_cast<std::uint16_t>(std::ranges::find(surfaces, name, &Surface::name) - surfaces.begin() +
                                      1);
}

const Placement& firstOf(const Workspace& workspace, std::string_view type) {
    return *std::ranges::find(workspace.level()->placements, type, &Placement::type);
}

bool isLinked(const Workspace& workspace, PlacementId one, PlacementId other) {
    return std::ranges::any_of(workspace.level()->links, [&](const Link& link) {
        return std::minmax(link.from, link.to) == std::minmax(one, other);
    });
}

void link(Workspace& workspace, PlacementId from, std::string_view field, PlacementId to) {
    const auto& level = *workspace.level();
    Diagnostics diagnostics;
    const auto edit =
        workspace.engine().linkEdit(level, *level.find(from), field, *level.find(to), diagnostics);
    requireClean(diagnostics, workspace.documents());
    change(workspace, edit.value());
}

Diagnostics problemsOf(const Workspace& workspace) {
    Diagnostics diagnostics;
    workspace.engine().check(*workspace.level(), nullptr, diagnostics);
    return diagnostics;
}

} // namespace

class LevelPartsTest : public QObject {
    Q_OBJECT

    std::optional<Scratch> scratch_;

private Q_SLOTS:
    void init() { scratch_.emplace(); }
    void cleanup() { scratch_.reset(); }

    void everyEncodingCanBePainted_data() {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("before");
        QTest::addColumn<QString>("after");
        const std::string xmlTiles = "<tileset firstgid=`1` tilecount=`3`/>";
        const std::string jsonTiles = "{`firstgid`:1, `tilecount`:3}";
        const auto row = [](const char* tag, const char* name, const std::string& before,
                            const std::string& after = {}) {
            QTest::newRow(tag) << name << QString::fromStdString(before) << QString::fromStdString(after);
        };
        row("csv", "a.tmx", withCrLf(xmlWith(xmlTiles, "<data encoding=`csv`>\n1, 1,\n2,2\n</data>")),
            withCrLf(xmlWith(xmlTiles, "<data encoding=`csv`>\n1, 3221225475,\n2,0\n</data>")));
        row("elements", "a.tmx",
            xmlWith(xmlTiles,
                    "<data><tile gid=`1`/><!-- <tile/> --><tile/><tile gid=`2`/><tile gid='2'/></data>"),
            xmlWith(xmlTiles, "<data><tile gid=`1`/><!-- <tile/> --><tile gid=`3221225475`/><tile "
                              "gid=`2`/><tile gid='0'/></data>"));
        row("json", "a.tmj", jsonWith(jsonTiles, "`data`:[1, 1.0 ,\n 2,2]"),
            jsonWith(jsonTiles, "`data`:[1, 3221225475 ,\n 2,0]"));
        row("base64", "a.tmx",
            xmlWith(xmlTiles, "<data encoding=`base64`>\n AQAAAAEAAAACAAAAAgAAAA==\n</data>"),
            xmlWith(xmlTiles, "<data encoding=`base64`>\n AQAAAAMAAMACAAAAAAAAAA==\n</data>"));
        for (const auto& [method, packed] :
             {std::pair<std::string, std::string>{"zlib", "eJxjZGBgYARiJigGAABEAAc="},
              {"gzip", "H4sIAAAAAAACA2NkYGBgBGImKAYAXVlaMRAAAAA="},
              {"zstd", "KLUv/SAQgQAAAQAAAAEAAAACAAAAAgAAAA=="}})
            row(method.c_str(), "a.tmj",
                jsonWith(jsonTiles,
                         "`encoding`:`base64`, `compression`:`" + method + "`, `data`:`" + packed + "`"));
    }

    void everyEncodingCanBePainted() {
        QFETCH(QString, name);
        QFETCH(QString, before);
        QFETCH(QString, after);
        put(name.toStdString(), before.toStdString());
        const auto workspace = openFiles({name.toStdString()});
        change(*workspace,
               Edit{.tiles = {{0, 1, 0, {1}}, {0, 1, 1, {}}, {0, 0, 1, {1}}, {0, 1, 0, {2, true, true}}}});
        QVERIFY(workspace->level()->terrain->layers[0].tiles.cells ==
                (std::vector<Tile>{{}, {2, true, true}, {1}, {}}));
        if (!after.isEmpty())
            COMPARE_TEXT(textOf(*workspace, name.toStdString()), after.toStdString());
        workspace->undo();
        QVERIFY(!workspace->isUnsaved());
    }

    void aTileGetsAnotherCollision_data() {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("tileset");
        QTest::addColumn<QString>("external");
        const QString xml =
            "<tileset firstgid=`1` tilecount=`4`>\n  <tile id=`1`><properties><property name=`attribute` "
            "type=`int` value=`1`/></properties></tile>\n  <tile id=`2`/>\n </tileset>";
        const QString json = "{`firstgid`:1, `tilecount`:4, `tiles`:[{`id`:1, "
                             "`properties`:[{`name`:`attribute`, `type`:`string`, `value`:`1`}]}, {`id`:2}]}";
        QTest::newRow("xml") << "a.tmx" << xml << "";
        QTest::newRow("xml with no tiles") << "a.tmx" << "<tileset firstgid=`1` tilecount=`4`/>" << "";
        QTest::newRow("json") << "a.tmj" << json << "";
        QTest::newRow("json with no tiles") << "a.tmj" << "{`firstgid`:1, `tilecount`:4}" << "";
        QTest::newRow("xml outside json") << "a.tmj" << "{`firstgid`:1, `source`:`t.tsx`}" << xml;
        QTest::newRow("json outside xml") << "a.tmx" << "<tileset firstgid=`1` source=`t.tsx`/>" << json;
    }

    void aTileGetsAnotherCollision() {
        QFETCH(QString, name);
        QFETCH(QString, tileset);
        QFETCH(QString, external);
        put("t.tsx", requoted(external.toStdString()));
        put(name.toStdString(), name == "a.tmx"
                                    ? xmlWith(tileset.toStdString(), "<data encoding=`csv`>1,2,3,4</data>")
                                    : jsonWith(tileset.toStdString(), "`data`:[1,2,3,4]"));
        const auto workspace = openFiles({name.toStdString()});
        Edit edit;
        std::vector<std::uint16_t> wanted;
        for (const auto* kind : {"T_SPIKE", "T_SOLID", "T_SLOPEUD2", "T_PLATE"})
            edit.tileSurfaces.push_back(
                {0, static_cast<int>(edit.tileSurfaces.size()),
                 wanted.emplace_back(surfaceNamed(*workspace->level()->terrain, kind))});
        change(*workspace, edit);
        QVERIFY(workspace->level()->terrain->layers[0].surfaceOfTile == wanted);
        QVERIFY(workspace->level()->terrain->collision.grid.cells == wanted);
        QCOMPARE(workspace->documents().isUnsaved(FileId("t.tsx")), !external.isEmpty());
    }

    void convertedTablesCanBePaintedToo() {
        Diagnostics diagnostics;
        QVERIFY(openStarter("opensnes")->exportTo("out", diagnostics));
        const auto workspace = openFiles({"out/BG1.m16", "out/level.b16", "out/level.t16"});
        const auto ladder = surfaceNamed(*workspace->level()->terrain, "T_LADDER");
        change(*workspace, Edit{.tiles = {{0, 3, 2, {5, true}}}, .tileSurfaces = {{0, 5, ladder}}});
        QVERIFY(workspace->level()->terrain->layers[0].tiles.at(3, 2) == (Tile{5, true}));
        QCOMPARE(workspace->level()->terrain->collision.grid.at(3, 2), ladder);

        const std::pair<Edit, const char*> refused[] = {
            {{.tiles = {{0, -1, 0}}}, "cannot paint column -1, row 0"},
            {{.tiles = {{0, 0, 999}}}, "cannot paint column 0, row 999"},
            {{.tiles = {{1, 0, 0}}}, "no tile layer 1"},
            {{.tiles = {{0, 0, 0, {2000}}}}, "no tile 2000"},
            {{.tileSurfaces = {{0, -1, 0}}}, "no tile -1"},
            {{.tileSurfaces = {{0, 0, 99}}}, "no kind of collision 99"}};
        for (const auto& [edit, reason] : refused) {
            QVERIFY(!workspace->apply("Paint", edit, diagnostics));
            VERIFY_CONTAINS(takeReport(diagnostics), reason);
        }
    }

    void aBlockIsGround_data() {
        QTest::addColumn<QString>("id");
        QTest::addColumn<bool>("isStarter");
        for (const auto* id : {"sm64", "galaxy", "papermario"})
            for (const bool isStarter : {true, false})
                QTest::addRow("%s %s", id, isStarter ? "starter" : "bare") << id << isStarter;
    }

    void aBlockIsGround() {
        QFETCH(QString, id);
        QFETCH(bool, isStarter);
        const auto workspace = isStarter ? openStarter(id.toStdString()) : openBareLevel(id.toStdString());
        const double person = workspace->engine().describe().personHeight;
        Play before(*workspace);
        before.step(30);
        const auto ground = glm::round(before.player().position);
        const auto terrain = workspace->level()->terrain;
        addBlock(*workspace, {.position = ground, .size = Vec3(4, 2, 4) * person});
        QVERIFY(workspace->level()->terrain->collisionMesh == terrain->collisionMesh);
        const auto landing = [&](const Workspace& level) {
            Play play(level);
            play.step(5);
            play.poke({Poke::Kind::Move, play.player().id, ground + Vec3(0, 2.5 * person, 0)});
            play.step(40);
            return play.player().position.y - ground.y;
        };
        QVERIFY(std::abs(landing(*workspace) - 2 * person) < person / 20);
        QVERIFY(!Play(*workspace, before.runtime.get()).runtime->adopt(before.arena, *before.runtime));

        Diagnostics diagnostics;
        const bool isExported = workspace->exportTo("out", diagnostics).has_value();
        const auto report = takeReport(diagnostics);
        QVERIFY2(isExported, report.c_str());
        if (id == "sm64") {
            COMPARE_TEXT(report, "");
            const auto exported =
                contents(isStarter ? "out/levels/hills/areas/1/collision.inc.c" : "out/levels/wf/script.c");
            VERIFY_CONTAINS(exported, fmt::format("COL_VERTEX({}, {}, {})", ground.x + 2 * person,
                                                  ground.y + 2 * person, ground.z + 2 * person));
            // The game must find the same floor in the exported collision alone.
            workspace->undo();
            if (!isStarter)
                workspace->undo();
            const FileId source(isStarter ? "areas/1/collision.inc.c" : "script.c");
            const auto own =
                std::min(exported.find("#include \"surface_terrains.h\""), exported.find("const Collision"));
            change(
                *workspace,
                Patches{{{source, 0, static_cast<std::uint32_t>(workspace->documents().read(source)->size())},
                         exported.substr(own)}});
            QVERIFY(workspace->project().blocks.empty());
            QCOMPARE(landing(*workspace), 2 * person);
        } else {
            VERIFY_CONTAINS(report, "warning: the blocks are exported only as");
            QVERIFY(std::filesystem::file_size(id == "galaxy" ? "out/collision/DioramaBlocks.kcl"
                                                              : "out/diorama_blocks.obj") > 100);
        }
    }

    void aBlockKeepsToItsArea() {
        const auto workspace = openBareLevel("sm64");
        addBlock(*workspace, {.kind = BlockKind::Ramp, .size = Vec3(100), .area = 2});
        QCOMPARE(workspace->level()->budgets.at(0).used, 12);
        QCOMPARE(workspace->level()->budgets.at(1).used, 8);
        QCOMPARE(Play(*workspace).frame().budgets.at(0).used, 12);
    }

    void linksAreMadeAndCopied_data() {
        QTest::addColumn<QString>("id");
        QTest::addColumn<QString>("from");
        QTest::addColumn<QString>("field");
        QTest::addColumn<QString>("to");
        QTest::newRow("warp") << "sm64" << "bhvSpinAirborneWarp" << "warpNode" << "bhvSpinAirborneWarp";
        QTest::newRow("switch") << "galaxy" << "StarSwitch" << "SW_A" << "Star";
        QTest::newRow("waiting") << "galaxy" << "Star" << "SW_APPEAR" << "Scuttler";
        QTest::newRow("group") << "galaxy" << "Scuttler" << "GroupId" << "Scuttler";
        QTest::newRow("parent") << "galaxy" << "GlobalPointGravity" << "Obj_ID" << "Scuttler";
        QTest::newRow("tag") << "srb2" << "300" << "tag" << "3200";
    }

    void linksAreMadeAndCopied() {
        QFETCH(QString, id);
        QFETCH(QString, from);
        QFETCH(QString, field);
        QFETCH(QString, to);
        const auto workspace = openStarter(id.toStdString());
        const auto start = firstOf(*workspace, workspace->engine().describe().playerType).position;
        const auto one = place(*workspace, from.toStdString(), start + Vec3(10, 0, 0));
        const auto other = place(*workspace, to.toStdString(), start + Vec3(20, 0, 0));
        QVERIFY(workspace->level()->findSchema(field.toStdString())->isLink &&
                workspace->level()->find(one)->find(field.toStdString()));
        const auto strangers = workspace->level()->links.size();
        link(*workspace, one, field.toStdString(), other);
        QVERIFY(isLinked(*workspace, one, other));
        const auto own = workspace->level()->links.size() - strangers;

        Diagnostics diagnostics;
        const auto level = workspace->level();
        for (const auto& edit :
             {duplicateEdit(*level, {one, other}, {0, 0, 5}),
              pasteEdit(*level, copyText(*level, {one, other}), std::nullopt, diagnostics).value()}) {
            const auto copies = change(*workspace, edit).value();
            QCOMPARE(copies.size(), 2U);
            QVERIFY(isLinked(*workspace, copies[0], copies[1]) && isLinked(*workspace, one, other));
            QCOMPARE(workspace->level()->links.size(), strangers + 2 * own);
            auto problems = problemsOf(*workspace);
            COMPARE_TEXT(takeReport(problems), "");
            workspace->undo();
        }
    }

    void aCopiedRiderGetsItsCopiedRail() {
        const auto workspace = openStarter("galaxy");
        const auto level = workspace->level();
        const auto& rider = firstOf(*workspace, "RailPlatform");
        QVERIFY(isLinked(*workspace, rider.id, firstOf(*workspace, "Rail point").id));
        Diagnostics diagnostics;
        QVERIFY(!workspace->engine().linkEdit(*level, rider, "CommonPath_ID", firstOf(*workspace, "Star"),
                                              diagnostics));
        VERIFY_CONTAINS(takeReport(diagnostics), "choose a point of a rail");
        const auto& all = level->paths.at(0).users;
        for (const auto& edit :
             {duplicateEdit(*level, all, {0, 0, 5}),
              pasteEdit(*level, copyText(*level, all), std::nullopt, diagnostics).value()}) {
            change(*workspace, edit);
            QCOMPARE(workspace->level()->paths.size(), 2U);
            for (const auto& path : workspace->level()->paths)
                QCOMPARE(path.users.size(), all.size());
            workspace->undo();
        }
    }

    void waypointsLeadToTheNext() {
        const auto workspace = openStarter("srb2");
        const auto before = workspace->level()->links.size();
        const Selection points{place(*workspace, "753", {0, 0, 0}), place(*workspace, "753", {64, 0, 0})};
        QVERIFY(isLinked(*workspace, points[0], points[1]));
        const auto copies =
            change(*workspace, duplicateEdit(*workspace->level(), points, {0, 64, 0})).value();
        QVERIFY(isLinked(*workspace, copies[0], copies[1]));
        QCOMPARE(workspace->level()->links.size(), before + 2);
    }

    void copiesOfAGroupStayTogether() {
        openStarter("papermario");
        put("npc.c",
            replaced(
                replaced(
                    contents("npc.c"), "NpcData N(NpcData_Gardener) = {",
                    "NpcData N(NpcData_Gardener)[] = { { .id = 9, .settings = &N(NpcSettings_Gardener) }, {"),
                ".drops = NO_DROPS,\n};", ".drops = NO_DROPS,\n} };"));
        const auto workspace = openFiles({"level.diorama"});
        const auto group = workspace->level()->links.at(0);
        const auto copies =
            change(*workspace, duplicateEdit(*workspace->level(), {group.from, group.to}, {0, 0, 5})).value();
        QVERIFY(isLinked(*workspace, copies.at(0), copies.at(1)));
        QVERIFY(!problemsOf(*workspace).hasErrors());
    }

    void aFixMendsItsProblem_data() {
        QTest::addColumn<QString>("id");
        QTest::addColumn<QString>("file");
        QTest::addColumn<QString>("good");
        QTest::addColumn<QString>("bad");
        QTest::newRow("patrol") << "opensnes" << "" << "1" << "minx=700";
        QTest::newRow("start area") << "sm64" << "script.c" << "MARIO_POS(1" << "MARIO_POS(4";
        QTest::newRow("no type") << "srb2" << "" << "3200" << "type=3999";
        QTest::newRow("no rail") << "galaxy" << "" << "RailPlatform" << "CommonPath_ID=5";
        QTest::newRow("link id") << "galaxy" << "" << "Star" << "l_id=0";
        QTest::newRow("NPC id") << "papermario" << "npc.c" << ".id = NPC_Scout" << ".id = 0";
    }

    void aFixMendsItsProblem() {
        QFETCH(QString, id);
        QFETCH(QString, file);
        QFETCH(QString, good);
        QFETCH(QString, bad);
        auto workspace = openStarter(id.toStdString());
        Diagnostics diagnostics;
        Edit spoiling;
        if (const auto words = splitList(bad.toStdString(), '='); file.isEmpty()) {
            appendTypedSet(spoiling, *workspace->level(), firstOf(*workspace, good.toStdString()), words[0],
                           words[1], diagnostics);
            change(*workspace, spoiling);
        } else {
            put(file.toStdString(),
                replaced(contents(file.toStdString()), good.toStdString(), bad.toStdString()));
            workspace = openFiles({"level.diorama"});
        }
        // One fix may bring another problem to light.
        int fixes = 0;
        for (auto problems = problemsOf(*workspace); !problems.all().empty();
             problems = problemsOf(*workspace)) {
            const auto& problem = problems.all()[0];
            QVERIFY2(problem.fix && problem.placement && ++fixes <= 2, problem.message.c_str());
            Edit edit{.removes = problem.fix->sets.empty() ? Selection{*problem.placement} : Selection()};
            for (const auto& [field, text] : problem.fix->sets)
                QVERIFY(appendTypedSet(edit, *workspace->level(),
                                       *workspace->level()->find(*problem.placement), field, text,
                                       diagnostics));
            change(*workspace, edit);
        }
        QVERIFY(fixes > 0);
    }

    void fieldsAndThePlayerAreDescribed_data() { addEngineRows(); }
    void fieldsAndThePlayerAreDescribed() {
        QFETCH(QString, id);
        const auto workspace = openStarter(id.toStdString());
        for (const auto& field : workspace->level()->schema)
            QVERIFY2(!field.help.empty() &&
                         (std::ranges::count(axisFields, field.name) == 0 || !field.unit.empty()),
                     field.name.c_str());
        const auto survey = Play(*workspace).survey();
        const auto* type = survey.findType(workspace->engine().describe().playerType);
        const auto& look = survey.player.shapes.empty() && type ? type->look : survey.player;
        QVERIFY(std::ranges::count(look.shapes, ShapeRole::Hitbox, &Shape::role) == 1);
        QVERIFY(!look.sprites.empty() || !look.models.empty() || !look.billboards.empty());
    }
};

QTEST_GUILESS_MAIN(LevelPartsTest)
#include "level_parts_test.moc"
