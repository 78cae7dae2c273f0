#include <QTest>

#include "core/level/edit_builders.h"
#include "core/level/values.h"
#include "exporters/snes/tables.h"
#include "opened.h"
#include "plugins/opensnes/files/read.h"
#include "support/testing.h"
#include "support/tiled_text.h"

#include <set>

using namespace diorama;
using namespace diorama::test;

namespace {

const std::string patroller = "<object id=`4` name=`bat` type=`1` x=`5.75` y=`3`><properties>"
                              "<property name=`maxx` value=`12`/><property name=`minx` value=`2`/>"
                              "<property name=`speed` value=`3`/></properties></object>\n";
const std::string hero = "<object id=`2` type=`0` x=`1` y=`1`/>\n";

std::string rowsOf(const Level& level) {
    std::string text;
    for (const auto& placement : level.placements)
        for (const std::string_view name : {"type", "x", "y", "minx", "maxx"})
            text += formatValue(fieldValue(placement, name)) + (name == "maxx" ? ';' : ' ');
    return text;
}

std::string words(const snes::Words& values) {
    return snes::writeWords(values);
}

} // namespace

/// Reading, editing and exporting a level through the engine.
class LevelTest : public QObject {
    Q_OBJECT

    std::unique_ptr<Workspace> openMap(const std::string& text) {
        put("cave.tmx", text);
        return openLevel({"cave.tmx"}, diagnostics_);
    }

    /// Two tiles. Each row has the colours 0 (112233), 16 and then 1 (both AABBCC).
    static void putPicture(const std::string& path) {
        put(path, QByteArray::fromBase64("iVBORw0KGgoAAAANSUhEUgAAABAAAAAICAMAAADHqI+lAAAAM1BMVEURIjOqu8yqu8"
                                         "yqu8yqu8yqu8yqu8yqu8yqu8yqu8yqu8yqu8yqu8yqu8yqu8yqu8yqu8yRMQBuAAAA"
                                         "EUlEQVR42mNgEGBEAQwDIwAAQxgA8Z5fu9cAAAAASUVORK5CYII=")
                      .toStdString());
    }

    std::optional<Scratch> scratch_;
    Diagnostics diagnostics_;

private Q_SLOTS:
    void init() {
        scratch_.emplace();
        diagnostics_ = {};
    }
    void cleanup() { scratch_.reset(); }

    void placementsHoldWhatTheTableWill() {
        const auto level =
            openMap(xmlMap(xmlEntities(patroller + "<object type=`12b` x=`-8.5` y=`15.99999999`/>")))
                ->level();
        COMPARE_TEXT(rowsOf(*level), "1 5 3 2 12;12 65528 16 0 0;");
        QCOMPARE(level->placements[1].position.x, -8.0);
        COMPARE_TEXT(formatValue(fieldValue(level->placements[0], "speed")), "3");
        QVERIFY(level->placements[1].shapes.empty());
        const auto& range = level->placements[0].shapes.at(0);
        QVERIFY(range.kind == ShapeKind::Interval && range.bounds == Bounds({{-3, 0, 0}, {7, 0, 0}}));
        const auto& right = range.dimensions.at(range.handles.at(1).changes.at(0).dimension);
        QVERIFY(range.handles[1].high && right.name == "maxx" && right.origin.kind == Origin::Kind::Field);
    }

    void idsOutliveEditsAndAreUnique() {
        const auto workspace = openMap(xmlMap(xmlEntities(patroller + hero + hero + "<object/>")));
        const auto before = workspace->level();
        std::set<PlacementId> ids;
        for (const auto& placement : before->placements)
            ids.insert(placement.id);
        QCOMPARE(ids.size(), 4U);
        QVERIFY(workspace->apply("", Edit{.removes = {before->placements[0].id}}, diagnostics_));
        QCOMPARE(workspace->level()->placements[0].id, before->placements[1].id);
    }

    void editsKeepTheTerrainAndUndoToTheSameBytes() {
        const auto text = xmlMap(xmlTiles() + xmlEntities(patroller + hero));
        const auto workspace = openMap(text);
        const auto terrain = workspace->level()->terrain;
        QVERIFY(workspace->apply("", moveEdit(*workspace->level(), {4, 2}, {2, 0, 0}), diagnostics_));
        QVERIFY(workspace->apply("", duplicateEdit(*workspace->level(), {4}, {0, 8, 0}), diagnostics_) ==
                Selection{7});
        QVERIFY(workspace->apply("", addEdit(*workspace->level(), "5", {40, 0, 0}), diagnostics_) ==
                Selection{8});
        COMPARE_TEXT(rowsOf(*workspace->level()), "1 7 3 4 14;0 3 1 0 0;1 7 11 4 14;5 40 0 8 72;");
        QVERIFY(workspace->level()->terrain == terrain);
        while (workspace->undo()) {
        }
        const FileId file("cave.tmx");
        COMPARE_TEXT(*workspace->documents().read(file), text);
        QVERIFY(workspace->apply(
            "", Patches{{{file, static_cast<std::uint32_t>(text.find("0,0,2,2")), 1}, "2"}}, diagnostics_));
        QVERIFY(workspace->level()->terrain != terrain);
    }

    void aScriptEditReadsNoMapAgain() {
        put("cave.tmx", xmlMap(xmlTiles()));
        const auto script = put("main.c", "int a;");
        const auto workspace = openLevel({"cave.tmx", "main.c"}, diagnostics_);
        const auto before = workspace->level();
        QVERIFY(workspace->apply("", Patches{{{script, 4, 1}, "b"}}, diagnostics_));
        QCOMPARE(&opensnes::readingOf(*workspace->level()), &opensnes::readingOf(*before));
    }

    void slopesAreMirroredWithTheirCells() {
        const auto level = openMap(xmlMap(xmlTiles("0,2,3,2147483651")))->level();
        const auto& collision = level->terrain->collision;
        const auto surface = [&](int column, int row) {
            return collision.surfaces.at(collision.grid.at(column, row) - 1);
        };
        QCOMPARE(collision.grid.at(0, 0), 0);
        QVERIFY(surface(1, 0).kind == SurfaceKind::Solid && surface(0, 1).kind == SurfaceKind::Slope);
        QVERIFY(surface(0, 1).outline[0] == Vec2(0, 1) && surface(0, 1).outline[1] == Vec2(1, 0));
        QVERIFY(surface(1, 1).outline[0] == Vec2(0, 0) && surface(1, 1).outline[1] == Vec2(1, 1));
        QVERIFY(level->terrain->layers.at(0).tiles.at(1, 1).flipX);
    }

    void objectsCollideWithTheLayerThatTheGameIncludes() {
        put("cave.tmx", xmlMap(replaced(requoted(xmlTiles("0,0,0,0")), "BG1", "Sky") + xmlTiles("2,0,0,0")));
        put("data.asm", requoted(".incbin `BG1.m16`\n"));
        QCOMPARE(openLevel({"cave.tmx"}, diagnostics_)->level()->terrain->collision.grid.at(0, 0), 0);
        QCOMPARE(openLevel({"cave.tmx", "data.asm"}, diagnostics_)->level()->terrain->collision.grid.at(0, 0),
                 1);
    }

    void tilesAreDrawnFromTheirPicture() {
        putPicture("art/tiles.png");
        const auto level =
            openMap(replaced(xmlMap(xmlTiles()), "<tile ", "<image source=`ART\\Tiles.png`/><tile "))
                ->level();
        const auto& layer = level->terrain->layers.at(0);
        QVERIFY(layer.atlas.image && layer.atlas.columns == 2);
        QCOMPARE(level->terrain->backdrop, 0xFF112233U);
        const auto& pixels = layer.atlas.image->pixels;
        QVERIFY(pixels[0] == 0 && pixels[1] == 0 && pixels[2] == 0xFFAABBCC);
        QCOMPARE(layer.tiles.at(0, 0).index, 0);
        QVERIFY(std::ranges::count(level->files, FileId("art/tiles.png")) == 1);
    }

    void exportTakesTileNumbersOnlyFromANamedMap() {
        put("cave.tmx",
            replaced(xmlMap(xmlTiles() + xmlEntities(hero)), "<tile ", "<image source=`t.png`/><tile "));
        put("t.map", words({0x0409, 8}));
        QVERIFY(openLevel({"cave.tmx"}, diagnostics_)->exportTo("plain", diagnostics_));
        VERIFY_CONTAINS(takeReport(diagnostics_), "warning: 't.map' is not among the level's files");
        COMPARE_TEXT(listing("plain"), "BG1.m16 cave.b16 cave.o16 cave.t16");
        QVERIFY(contents("plain/cave.t16") == words({0, 1, 2}));
        QVERIFY(contents("plain/cave.b16") == words({0, 0xFF00, 0x20}));
        QVERIFY(openLevel({"cave.tmx", "t.map"}, diagnostics_)->exportTo("named", diagnostics_));
        QVERIFY(contents("named/cave.t16") == words({9, 8, 0}));
        put("t.map", std::string(2050, 'a'));
        QVERIFY(!openLevel({"cave.tmx", "t.map"}, diagnostics_)->exportTo("large", diagnostics_));
        VERIFY_CONTAINS(takeReport(diagnostics_), "a tileset's .map has at most 2048");
    }

    void aMissingTilesetStopsExportAndPlayButNotEditing() {
        const auto workspace =
            openMap(xmlMap("<tileset firstgid=`4` source=`gone.tsx`/>" + xmlEntities(hero)));
        QVERIFY(workspace->apply("", moveEdit(*workspace->level(), {2}, {1, 0, 0}), diagnostics_));
        QVERIFY(!workspace->exportTo("out", diagnostics_));
        diagnostics_ = {};
        QVERIFY(!workspace->engine().load(*workspace->level(), workspace->documents(), {}, diagnostics_));
        VERIFY_CONTAINS(takeReport(diagnostics_), "the tileset is missing");
    }

    void convertedTablesOpenAndTheObjectsCanBeEdited() {
        put("game/res/BG1.m16", snes::writeTileMap({2, 1, {0, 1}}));
        put("game/res/cave.b16", words({0, 0xFF00}));
        put("game/res/cave.o16", words({1, 2, 3, 0, 0, 10, 4, 5, 8, 12, 6, 6, 6, 0, 0, 0xFFFF}));
        put("game/data.asm",
            requoted(".incbin `res/tiles.pic`\n.incbin `res/BG1.m16`\n.incbin `res/cave.o16`\n"));
        putPicture("game/res/tiles.png");
        const auto workspace = openLevel({"game"}, diagnostics_);
        const auto level = workspace->level();
        QVERIFY(level->terrain->layers.at(0).atlas.image && level->terrain->collision.grid.at(1, 0) == 1);
        auto edit = moveEdit(*level, {level->placements[0].id, level->placements[1].id}, {2, 0, 0});
        edit.removes = {level->placements[2].id};
        edit.adds = duplicateEdit(*level, {level->placements[1].id}, {0, 1, 0}).adds;
        QVERIFY(workspace->apply("", edit, diagnostics_) && workspace->save(diagnostics_));
        const auto expected = words({3, 2, 3, 0, 0, 12, 4, 5, 10, 14, 10, 5, 5, 8, 12, 0xFFFF});
        QVERIFY(contents("game/res/cave.o16") == expected);
        QVERIFY(workspace->exportTo("out", diagnostics_));
        COMPARE_TEXT(listing("out"), "BG1.m16 cave.b16 cave.o16");
        QVERIFY(contents("out/cave.o16") == expected &&
                contents("out/BG1.m16") == contents("game/res/BG1.m16"));
    }

    void tablesConvertToCsvAndBack() {
        const auto& engine = opensnes::engine();
        const auto table = words({1, 2, 3, 4, 5, 0xFFFF});
        const Documents files;
        const auto csv = engine.convert(put("a.O16", table), FileId("a.csv"), {}, files, diagnostics_);
        COMPARE_TEXT(csv.value(), "x,y,type,minx,maxx\n1,2,3,4,5\n");
        QVERIFY(engine.convert(put("b.csv", *csv), FileId("b.o16"), {}, files, diagnostics_) == table);
        QVERIFY(!engine.convert(FileId("b.csv"), FileId("b.bcsv"), {}, files, diagnostics_) &&
                diagnostics_.all().empty());
    }

    /// Public maps with the tables that tmx2snes made of them, each in a folder. They are not ours to ship.
    void samplesExportTheRecordedBytes() {
        const QDir samples(qEnvironmentVariable("DIORAMA_OPENSNES_SAMPLES"));
        if (qEnvironmentVariableIsEmpty("DIORAMA_OPENSNES_SAMPLES") || !samples.exists())
            QSKIP("DIORAMA_OPENSNES_SAMPLES names no folder");
        int compared = 0;
        for (const auto& entry : samples.entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot)) {
            const QDir folder(entry.filePath());
            for (const auto& map : folder.entryInfoList({"*.tmj", "*.tmx"})) {
                const auto name = map.fileName().toStdString();
                const auto original = contents(map.filePath().toStdString());
                put(name, original);
                const auto workspace = openLevel(
                    {name, folder.entryInfoList({"*.map"}).at(0).filePath().toStdString()}, diagnostics_);
                QVERIFY(workspace && workspace->apply("", Edit{}, diagnostics_) &&
                        workspace->save(diagnostics_));
                QVERIFY(contents(name) == original && workspace->exportTo("out", diagnostics_));
                for (const auto& table : folder.entryInfoList({"*.?16"})) {
                    // Two of this map's tiles have a priority that its .tmj, which was converted, lacks.
                    const bool differs = name == "mapzelda.tmx" && table.suffix() == "t16";
                    const bool same = contents("out/" + table.fileName().toStdString()) ==
                                      contents(table.filePath().toStdString());
                    QVERIFY2(same != differs, qPrintable(map.filePath() + ": " + table.fileName()));
                    ++compared;
                }
            }
        }
        QVERIFY(compared > 0);
    }
};

QTEST_GUILESS_MAIN(LevelTest)
#include "level_test.moc"
