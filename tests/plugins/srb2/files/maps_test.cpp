#include <QTest>

#include "add_on.h"
#include "core/base/system/process.h"
#include "core/document/starter.h"
#include "core/level/edit_builders.h"
#include "plugins/srb2/map/sector_shape.h"

#include <glm/geometric.hpp>

#include <random>

using namespace diorama;
using namespace diorama::srb2;
using namespace diorama::srb2::fixture;

namespace {

const std::string start = "thing { type = 1; x = 0; y = 0; }\n";

Value integer(std::int64_t value) {
    return value;
}

/// Two pixels wide and one tall, with its left pixel in this colour and its right one clear.
std::string doomPicture(int colour) {
    return words({2, 1, 2, 1, 16, 0, 21, 0, 0x0100, colour << 8, 0xFF00});
}

/// Each colour's blue is its index.
std::string palette() {
    std::string bytes;
    for (int index = 0; index < 256; ++index)
        bytes += {'\0', '\0', static_cast<char>(index)};
    return bytes;
}

} // namespace

class MapsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void findsTheSectorAtAPoint() {
        const AddOn addOn({{"TEXTMAP", textMap("")}});
        const auto& geometry = *addOn.reading().map->geometry;
        for (int x = -640; x <= 640; x += 64)
            for (int y = -640; y <= 640; y += 64) {
                const auto within = [&](int low, int high) {
                    return std::min(x, y) > low && std::max(x, y) <= high;
                };
                QCOMPARE(geometry.sectorAt(x * fracunit, y * fracunit), within(128, 256)    ? 1
                                                                        : within(-512, 512) ? 0
                                                                                            : none);
            }
        QCOMPARE(geometry.sectorNear(9000 * fracunit, 0), 0);
    }

    void findsTheSectorBesideALongSlantingLine() {
        // One line parts a square as large as a map can be. Sector 0 is on its right, and 1 on its left.
        constexpr std::int32_t edge = 32'000 * fracunit, lean = 12'345'678;
        Geometry geometry;
        geometry.vertices = {{-lean, -edge}, {edge - lean, edge}, {edge, -edge}, {edge, edge}};
        geometry.lines = {{.from = 0, .to = 1, .front = 0, .back = 1},
                          {.from = 3, .to = 2, .front = 0, .back = none}};
        geometry.index();
        for (std::int64_t y = 1 - edge; y <= edge; y += 7'654'321)
            for (const int aside : {-70'000, -1, 0, 1, 2, 70'000}) {
                const auto x = (y + edge) / 2 - lean + aside;
                QCOMPARE(geometry.sectorAt(static_cast<std::int32_t>(x), static_cast<std::int32_t>(y)),
                         2 * (x + lean) > y + edge ? 0 : 1);
            }
    }

    void findsTheFirstLineToTheEastInATangle() {
        std::mt19937 random(1);
        // Coarse, so that lines are often level or upright, and lie along the sides of cells.
        const auto corner = [&] { return static_cast<std::int32_t>(random() % 9) * 80 * fracunit; };
        for (int map = 0; map < 20; ++map) {
            Geometry geometry;
            for (std::int32_t line = 0; line < 12; ++line) {
                geometry.vertices.insert(geometry.vertices.end(),
                                         {{corner(), corner()}, {corner(), corner()}});
                geometry.lines.push_back({.from = 2 * line,
                                          .to = 2 * line + 1,
                                          .front = static_cast<std::int32_t>(random() % 2),
                                          .back = static_cast<std::int32_t>(random() % 2)});
            }
            geometry.index();
            for (int point = 0; point < 3000; ++point) {
                const auto x = static_cast<std::int32_t>(random() % (640 * fracunit));
                const auto y = static_cast<std::int32_t>(random() % (640 * fracunit));
                std::vector<std::pair<double, std::int32_t>> met;
                for (const auto& line : geometry.lines) {
                    const auto &from = geometry.vertices[line.from], &to = geometry.vertices[line.to];
                    if ((from.y < y) == (to.y < y))
                        continue;
                    if (const auto at = from.x + double(y - from.y) * (to.x - from.x) / (to.y - from.y);
                        at > x)
                        met.emplace_back(at, from.y < y ? line.back : line.front);
                }
                std::ranges::sort(met);
                if (met.size() < 2 || met[1].first - met[0].first > 1)
                    QCOMPARE(geometry.sectorAt(x, y), met.empty() ? none : met[0].second);
            }
        }
    }

    void fillsHolesTouchingLoopsAndGaps() {
        const auto area = [](const std::vector<std::vector<Vec2>>& chains) {
            std::vector<Edge> edges;
            for (const auto& chain : chains)
                for (std::size_t index = 1; index < chain.size(); ++index)
                    edges.push_back({chain[index - 1], chain[index]});
            double sum = 0;
            Effort effort({}, "filling");
            for (const auto& [a, b, c] : triangulate(edges, effort))
                sum += glm::cross(Vec3(b - a, 0), Vec3(c - a, 0)).z / 2;
            return sum;
        };
        const std::vector<Vec2> square = {{0, 0}, {0, 8}, {8, 8}, {8, 0}, {0, 0}};
        QCOMPARE(area({square, {{0, 4}, {4, 2}, {4, 6}, {0, 4}}}), 56.0);
        QCOMPARE(area({square, {{8, 8}, {8, 10}, {10, 8}, {8, 8}}}), 66.0);
        QCOMPARE(area({{{0, 0}, {0, 8}, {8, 8}, {8, 2}}}), 48.0);
    }

    void changesOnlyTheTextOfAThing() {
        const std::string odd =
            "thing // 1\n{\n\tx = 8.000;\n\ttype = 100;\n\tuser_a = \"}\";\n\tflip = true;\n}\n\n";
        AddOn addOn({{"TEXTMAP", textMap(start + odd + "view { a = 1; }\n")}});
        const auto terrain = addOn.level().terrain;
        QVERIFY(addOn.save(
            {.sets = {{2, "x", integer(-3)}, {2, "flags", integer(16)}, {2, "mobjscale", integer(6553)}},
             .adds = {{2}, {{}, {{"type", "300"}, {"x", integer(0)}, {"y", integer(1)}, {"z", integer(0)}}}},
             .removes = {1}}));
        COMPARE_TEXT(
            test::contents("TEXTMAP"),
            textMap("thing // 1\n{\n\tx = -3.000;\n\ttype = 100;\n\tuser_a = \"}\";\n\tmobjscale = 0.1;\n"
                    "\tabsolutez = true;\n}\n\n" +
                    odd + "thing\n{\ntype = 300;\nx = 0;\ny = 1;\n}\n\nview { a = 1; }\n"));
        QCOMPARE(addOn.level().terrain, terrain);
        QVERIFY(!addOn.save({.sets = {{1, "stringarg0", "\"; x = 1"}}}));
        VERIFY_CONTAINS(addOn.report(), "cannot hold a quote");
    }

    void keepsTheHeightAboveTheFloor() {
        AddOn addOn({{"TEXTMAP", textMap("thing { type = 100; x = 0; y = 0; height = 10; }\n")}});
        QVERIFY(addOn.save(moveEdit(addOn.level(), {1}, {200, 200, 0})));
        QCOMPARE(addOn.level().placements[0].position, Vec3(200, 200, 74));
        QVERIFY(addOn.save(moveEdit(addOn.level(), {1}, {-200, 0, 6})));
        VERIFY_CONTAINS(test::contents("TEXTMAP"), "x = 0; y = 200; height = 80;");
    }

    void editsABinaryMapInsideAPk3() {
        const auto first = wadOf(binaryMap("MAP01", words({0, 0, 0, 1, 0})));
        auto second = binaryMap("MAP02", words({1, 2, 90, 100, 0x18, 5, 5, 0, 300, 0}));
        second.emplace_back("NOTES", "kept");
        const auto before = zipOf({{"Maps/MAP01.wad", first}, {"Maps/MAP02.wad", wadOf(second)}});
        AddOn addOn({{"a.pk3", before}});
        COMPARE_TEXT(addOn.level().maps.at(1), "MAP02");
        addOn.workspace->chooseMap("map02");
        QVERIFY(!addOn.save({.sets = {{1, "z", integer(4096)}}}));
        VERIFY_CONTAINS(addOn.report(), "heights from 0 to 4095");
        QVERIFY(addOn.save({.sets = {{1, "z", integer(2)}}, .adds = {{1}, {1}}, .removes = {2}}));
        second[1].second = words({1, 2, 90, 100, 0x28, 1, 2, 90, 100, 0x18, 1, 2, 90, 100, 0x18});
        const auto after = test::contents("a.pk3");
        QVERIFY(memberOf(after, zip::open, "Maps/MAP02.wad") == wadOf(second));
        QVERIFY(after.starts_with(before.substr(0, before.find("PK\3\4", 4))));
    }

    void reportsBadInput() {
        const auto wad = wadOf(binaryMap("MAP01", ""));
        const auto pk3 = zipOf({{"SOC/a", std::string(99, '#')}});
        auto corrupt = pk3;
        corrupt[36] ^= 0x55;
        auto huge = pk3;
        huge[huge.find("PK\1\2") + 27] = 0x7F;
        const std::vector<std::array<std::string, 3>> cases = {
            {"a.wad", wad.substr(0, wad.size() - 1), "a.wad: byte 0x8: error: this WAD is cut short"},
            {"a.pk3", pk3.substr(0, 50), "error: this zip archive is cut short"},
            {"a.pk3", corrupt, "error: the member 'SOC/a' is damaged"},
            {"a.pk3", huge, "error: the member 'SOC/a' is too large"},
            {"TEXTMAP", textMap("thing { x = 1;\n"), "TEXTMAP:2:1: error: this thing has no closing"},
            {"TEXTMAP", textMap("linedef { v1 = 9; }"),
             "TEXTMAP:2:1: error: linedef 0 uses vertex 9, and the map has 8"},
            {"TEXTMAP", textMap(""), "has no player start"},
            {"TEXTMAP", textMap(start + "thing { type = 3999; }"),
             "3:1: warning: Thing 1 (type 3999) has no object type"},
            {"TEXTMAP", textMap(start + "thing { type = 300; x = 600; }"), "is in the void"},
            {"TEXTMAP", textMap(start + "thing { type = 100; x = 489; }"), "is in a wall"},
        };
        for (const auto& [name, bytes, message] : cases) {
            AddOn addOn({{name, bytes}});
            VERIFY_CONTAINS(addOn.check(), message);
            QVERIFY(test::contents(name) == bytes);
        }
        COMPARE_TEXT(AddOn({{"TEXTMAP", textMap(start + "thing { type = 100; x = 488; }")}}).check(), "");
    }

    void drawsWithTheGamesPictures() {
        // One blue pixel, whose grAb chunk says 3 and -4.
        const auto png =
            QByteArray::fromBase64("iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAACGdyQWIAAAAD"
                                   "/////IKuZu8AAAAMSURBVHicY2Bg+A8AAQMBAAiJwuwAAAAASUVORK5CYII=")
                .toStdString();
        const auto game =
            zipOf({{"PLAYPAL", palette()},
                   {"TEXTURES.gfz", "// w\nWallTexture \"WALL\", 4, 1 { Patch P, 2, 0 { FlipX } }"},
                   {"Patches/P.lmp", doomPicture(9)},
                   {"Flats/FLAT", "\1\2\3\4"},
                   {"Sprites/POSSA1", doomPicture(96)},
                   {"Sprites/POSSA2A8", doomPicture(5)},
                   {"Sprites/RINGA0", "junk"}});
        AddOn addOn({{"TEXTMAP", textMap(start)},
                     {"a.wad", wadOf({{"S_START", ""}, {"THOKB0", png}, {"S_END", ""}})}},
                    {{"SRB2.pk3", game}});
        std::map<std::string, std::vector<std::uint32_t>> pixels;
        for (const auto& part : addOn.level().terrain->scenery.at(0)->parts)
            if (part.material.texture)
                pixels[part.material.name] = part.material.texture->pixels;
        QCOMPARE(pixels["WALL"], (std::vector<std::uint32_t>{0, 0, 0, 0xFF000009}));
        QCOMPARE(pixels["FLAT"].at(3), 0xFF000004);
        const auto& stock = stockDefinitions();
        const auto draw = [&](const char* sprite, std::uint32_t frame, int colour = 0) {
            return addOn.reading().art->billboard(stock, *stock.constant(sprite), frame, colour);
        };
        const auto crawla = draw("SPR_POSS", *stock.constant("FF_TRANS50")).value();
        QCOMPARE(crawla.opacity, 0.5F);
        QCOMPARE(crawla.views->size(), 8U);
        QCOMPARE(crawla.views->at(0).image->pixels[0], 0xFF000060);
        QCOMPARE(crawla.views->at(7).image, crawla.views->at(1).image);
        QVERIFY(crawla.views->at(7).flipX && crawla.views->at(7).anchor == Vec2(0, 1));
        QCOMPARE(draw("SPR_POSS", 0, *stock.constant("SKINCOLOR_WHITE"))->views->at(0).image->pixels[0],
                 0xFF000000);
        QCOMPARE(draw("SPR_THOK", 1).value().views->at(0).anchor, Vec2(3, -4));
        COMPARE_TEXT(addOn.check(), "");
        QVERIFY(!draw("SPR_RING", 0) && !draw("SPR_POSS", 1));
        VERIFY_CONTAINS(addOn.check(), "RINGA0");
    }

    void exportsOnePk3ThatLoadsTheSame() {
        AddOn addOn(
            {{"a.soc", "Freeslot\nMT_A\n\nObject MT_A\nMass = 3\n\nLevel 1\nAct = 2\n"},
             {"b.pk3", zipOf({{"Lua/b.lua", "mobjinfo[MT_A].mass = $ * 2"}, {"Sounds/DSA.ogg", "kept"}})},
             {"TEXTMAP", textMap("thing { type = 1; x = 0; y = 0; user_a = \"b\"; }\n")}});
        QVERIFY(addOn.workspace->apply("Move", moveEdit(addOn.level(), {1}, {5, 0, 0}), addOn.diagnostics));
        for (const auto* folder : {"one", "two"})
            QVERIFY(addOn.workspace->exportTo(folder, addOn.diagnostics));
        const auto pk3 = test::contents("one/addon.pk3");
        QVERIFY(pk3 == test::contents("two/addon.pk3"));
        COMPARE_TEXT(memberOf(pk3, zip::open, "Sounds/DSA.ogg"), "kept");
        COMPARE_TEXT(memberOf(pk3, zip::open, "SOC/a.soc"), "Level 1\nAct = 2\n\n");
        const auto map = memberOf(pk3, zip::open, "Maps/MAP01.wad");
        QVERIFY(memberOf(map, wad::open, "MAP01/ZNODES").starts_with("XGL"));
        for (const auto* key : {"user_a = \"b\"", "floorplane_d = 0.5", "namespace = \"srb2\""})
            VERIFY_CONTAINS(memberOf(map, wad::open, "MAP01/TEXTMAP"), key);
        addOn.open({{"one/addon.pk3"}});
        COMPARE_TEXT(addOn.check(), "");
        QCOMPARE(addOn.type("MT_A").mass, 6);
        QCOMPARE(addOn.level().placements.at(0).position.x, 5.0);

        addOn.open({{"TEXTMAP"}});
        const auto path = qgetenv("PATH");
        qputenv("PATH", "nowhere");
        const bool exported = addOn.workspace->exportTo("bare", addOn.diagnostics).has_value();
        qputenv("PATH", path);
        QVERIFY(exported);
        VERIFY_CONTAINS(addOn.report(), "the game needs nodes to load MAP01, and zdbsp is not installed");
    }

    void stopsAProgramThatHangs() {
        COMPARE_TEXT(runProgram({"echo", "$HOME;"}, std::chrono::seconds(60)).value().output, "$HOME;\n");
        COMPARE_TEXT(runProgram({"sleep", "60"}, std::chrono::milliseconds(30)).error(),
                     "took too long, and was stopped");
    }

    void starterIsCleanAndItsEnemyAttacks() {
        AddOn addOn(Files{{"a.soc", ""}});
        addOn.open({{writeStarter(engine().describe(), "new", addOn.diagnostics).value().path()}});
        QVERIFY(addOn.workspace->exportTo("out", addOn.diagnostics));
        const auto runtime =
            engine().load(addOn.level(), addOn.workspace->documents(), {}, addOn.diagnostics);
        COMPARE_TEXT(addOn.check(), "");
        Arena arena;
        Observer observer;
        runtime->start(arena);
        bool isHurt = false;
        for (int tic = 0; tic < 350 && !isHurt; ++tic) {
            QCOMPARE(runtime->step(arena, {}, observer), Stop::EndOfFrame);
            for (const auto object : runtime->objects(arena))
                isHurt = isHurt || runtime->field(arena, object, "hurt") == integer(0);
        }
        QVERIFY(isHurt);
    }
};

QTEST_APPLESS_MAIN(MapsTest)
#include "maps_test.moc"
