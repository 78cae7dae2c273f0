#include "app/commands.h"
#include "support/tiled_text.h"

#include <algorithm>

using namespace diorama;
using namespace diorama::test;
namespace fs = std::filesystem;

class RetargetTest : public QObject {
    Q_OBJECT

    const std::string frozenMap_ = contents("frozen/v1/types.csv");
    std::optional<Scratch> scratch_;

    /// The starter without its meshes, which take most of the time that reading it does.
    static void start(const std::string& engine) {
        succeed("new --engine " + engine + " game");
        auto lines = splitList(contents("game/level.diorama"), '\n');
        std::erase_if(lines, [](const std::string& line) { return line.starts_with("<mesh"); });
        put("game/level.diorama", joinList(lines, "\n"));
    }

    /// Gives the report.
    static std::string retarget(const std::string& engine, const std::string& map,
                                const std::string& more = "") {
        put("map.csv", map);
        return succeed("export game/level.diorama -o out --types map.csv --to " + engine + more);
    }

    /// The new level's rows of this type, without the index and the type.
    static std::string rowsOf(const std::string& type, const std::string& fields) {
        std::string rows;
        for (const auto& line :
             splitList(succeed("list out/level/level.diorama --all --fields type," + fields), '\n'))
            if (const auto at = line.find(',' + type + ','); at == line.find(',') && !line.empty())
                rows += line.substr(at + type.size() + 2) + '\n';
        return rows;
    }

    /// How many it names as carried over, as left out, or as a part of a path.
    static std::ptrdiff_t placementsIn(const std::string& report) {
        std::ptrdiff_t named = 0;
        bool counts = false;
        for (const auto& line : QString::fromStdString(report).split('\n')) {
            if (!line.startsWith(' '))
                counts = line == "Carried over" || line == "Objects that are left out";
            else if (counts || line.contains("Rail point"))
                named += line.contains("[object ") ? 1 : line.section('[', -1).section(' ', 0, 0).toInt();
        }
        return named;
    }

private Q_SLOTS:
    void init() { scratch_.emplace(); }
    void cleanup() { scratch_.reset(); }

    void everyPairGivesALevel_data() {
        QTest::addColumn<int>("from");
        for (int from = 0; const auto& id : engineIds)
            QTest::newRow(id.c_str()) << from++;
    }

    void everyPairGivesALevel() {
        QFETCH(int, from);
        start(engineIds[from]);
        const auto before = treeOf("game");
        const auto placements = std::ranges::count(succeed("list game/level.diorama --all"), '\n') - 1;
        for (std::size_t step = 1; step < engineIds.size(); ++step) {
            const auto report = succeed("export game/level.diorama -o out --to " +
                                        engineIds[(from + step) % engineIds.size()]);
            QVERIFY2(!report.starts_with("0 of") && report.find("error: ") == std::string::npos,
                     report.c_str());
            QCOMPARE(placementsIn(report), placements);
        }
        QVERIFY(treeOf("game") == before);
        // The level that was written is the one that was exported.
        succeed("export out/level/level.diorama -o plain");
        const auto written = treeOf("out");
        for (const auto& [name, bytes] : treeOf("plain"))
            QVERIFY2(written.contains(name) && written.at(name) == bytes, name.c_str());
    }

    void theFrozenMapStillHolds() {
        start("opensnes");
        const auto report = retarget("sm64", frozenMap_);
        // From above, the map's y runs along z; a quarter turn takes x to -z and z to x.
        COMPARE_TEXT(rowsOf("bhvMario", "x,y,z"), "316,50,-80\n");
        COMPARE_TEXT(rowsOf("bhvHillsBeetle", "x,y,z,bhvParam2,acts,model"),
                     "284,50,-304,3,1,6\n284,50,-1120,3,1,6\n");
        COMPARE_TEXT(rowsOf("bhvHillsTree", "x"), "");
        for (const auto* line :
             {"3 of 20 objects go from OpenSNES to Super Mario 64.", "Gem (3): not mapped [11 objects: 5-15]",
              "Burr (2): not mapped [2 objects: 3-4]", "  minx [2 objects: 1-2]", "the tile map: 1 layer",
              "beetle.c"})
            VERIFY_CONTAINS(report, line);
    }

    void axesUnitsAndFacingAreConverted() {
        start("sm64");
        // One at -1100, -5, 700 faces +x; one at 900, 5, 2300 faces +z, which is south.
        const std::string rules = "kind,from,to\nscale,,0.1\ntype,bhvHillsBeetle,";
        retarget("srb2", rules + "3200\n");
        COMPARE_TEXT(rowsOf("3200", "x,y,angle"), "-110,-70,0\n-150,40,45\n90,-230,270\n");
        retarget("papermario", rules + "Beetle\n");
        COMPARE_TEXT(rowsOf("glade_NpcSettings_Beetle", "x,y,z,yaw"),
                     "-110,-0.5,70,90\n-150,22.7999992,-40,45\n90,0.5,230,180\n");
        VERIFY_CONTAINS(retarget("papermario", rules + "Entity_Chest\n"), "its position is rounded");
        COMPARE_TEXT(rowsOf("Entity_Chest", "yaw"), "90\n135\n0\n");
        const std::string offsets = "offset,x,200\noffset,y,100\n";
        const auto report = retarget("opensnes", rules + "Burr\n" + offsets, " --view side");
        COMPARE_TEXT(rowsOf("2", "x,y"), "90,101\n50,77\n290,100\n");
        VERIFY_CONTAINS(report, "depth is lost, seen from the side [3 objects: 14-16]");
        VERIFY_CONTAINS(report, "the way it faces is lost [2 objects: 14-15]");
        retarget("opensnes", rules + "Burr\n" + offsets, " --view top");
        COMPARE_TEXT(rowsOf("2", "x,y"), "90,170\n50,60\n290,330\n");
    }

    void tiltsGoWhereTheyCan() {
        start("sm64");
        succeed("edit game/level.diorama --set 18.angleZ=90 --set 18.angleY=40");
        // A quarter turn about z and then 40 degrees about y is 40 about x and then that quarter turn.
        const auto report = retarget("galaxy", "from,to\nbhvHillsCrate,Star\n");
        COMPARE_TEXT(rowsOf("Star", "x,y,z,dir_x,dir_y,dir_z"), "-450,0,1900,40,0,90\n");
        QVERIFY2(report.find("Objects that are changed") == std::string::npos, report.c_str());
        VERIFY_CONTAINS(retarget("srb2", "from,to\nbhvHillsCrate,300\n"),
                        "it cannot lean or turn as it did [object 18]");
        COMPARE_TEXT(rowsOf("300", "angle"), "310\n");
    }

    void limitsAndRefusalsAreListed() {
        start("srb2");
        std::string adds;
        for (int ring = 0; ring < 70; ++ring)
            adds += " --add 300@" + std::to_string(ring) + ",0,0";
        succeed("edit game/level.diorama" + adds);
        VERIFY_CONTAINS(retarget("opensnes", "from,to\n300,Gem\n"),
                        "OpenSNES takes at most 64 objects [13 objects: 81-93]");
        VERIFY_CONTAINS(retarget("opensnes", "kind,from,to\noffset,x,0\n,300,Gem\n"),
                        "its x does not fit: it must be from 0 to 65534 [2 objects: 12-13]");
        const auto report = retarget("papermario", "from,to\n300,Entity_BrickBlock\n3200,Nonsense\n");
        VERIFY_CONTAINS(report, "'placed entities' is overrun: 76 of 30");
        QVERIFY2(report.starts_with("76 of") && report.find("Nonsense") != std::string::npos, report.c_str());
    }

    void asManyAsTheEngineTakesAreKept() {
        start("srb2");
        std::string things = contents("game/TEXTMAP");
        for (int thing = 0; thing < 130; ++thing)
            things += "thing { x = 0; y = 0; type = 310; }\n";
        put("game/TEXTMAP", things);
        const auto report = retarget("papermario", "from,to\n310,Gardener\n");
        // The starter's own four NPCs held ids too.
        VERIFY_CONTAINS(report, "every NPC id from 0 to 127 is taken [6 objects: 148-153]");
        QCOMPARE(std::ranges::count(rowsOf("glade_NpcSettings_Gardener", "x"), '\n'), 124);
    }

    void theWrittenMapIsTheUsersToEdit() {
        start("opensnes");
        const std::string line = "export game/level.diorama -o out --to srb2 --depfile out.d";
        VERIFY_CONTAINS(succeed(line), "Gem (3) becomes Ring (300)");
        VERIFY_CONTAINS(contents("out.d"), "\nout/opensnes-to-srb2.csv:\n");
        QVERIFY(contents("out.d").find("TEXTMAP") == std::string::npos);
        const auto first = treeOf("out");
        succeed(line);
        QVERIFY(treeOf("out") == first);
        // As a spreadsheet saves it.
        auto map = replaced(contents("out/opensnes-to-srb2.csv"), "type,3,300", "TYPE,gem,prowler");
        map = "\xEF\xBB\xBF" +
              QString::fromStdString(map).replace(',', ';').replace("\n", "\r\n\r\n").toStdString();
        put("out/opensnes-to-srb2.csv", map);
        VERIFY_CONTAINS(succeed(line), "Gem (3) becomes Prowler (3200) [11 objects");
        COMPARE_TEXT(contents("out/opensnes-to-srb2.csv"), map);
    }

    void aBadMapIsRefusedAtItsPlace() {
        start("opensnes");
        const std::pair<const char*, const char*> cases[] = {
            {"version,,2\nwarp,,", "map.csv:2:10: error: this type map is version 2"},
            {"engines,sm64,srb2", "goes from sm64 to srb2, not from opensnes to srb2"},
            {"scale,,0", "map.csv:2:8: error: the scale must be from"},
            {"view,,below", "side or top"},
            {"offset,w,1", "along x, y or z"},
            {"tpye,1,300", "no kind of row 'tpye'"},
            {"type,1,Nonsense", "has no type 'Nonsense'"},
            {"type,1,300\ntype,Beetle,301", "map.csv:3:6: error: Beetle (1) has a row already"},
            {"type,1,300,hp=1", "no field 'hp'"},
            {"type,1,300,angle=far", "cannot set angle=far"}};
        for (const auto& [rows, message] : cases) {
            put("map.csv", std::string("kind,from,to,fields\n") + rows + '\n');
            const auto ran = runLine("export game/level.diorama -o out --to srb2 --types map.csv");
            VERIFY_CONTAINS(ran.err, message);
            QVERIFY(ran.status == 1 && !fs::exists("out"));
        }
        QCOMPARE(runLine("export game/level.diorama -o out --types map.csv").status, 2);
        QCOMPARE(runLine("export game/level.diorama -o out --to opensnes --view top").status, 2);
    }

    void workIsNeverOverwritten() {
        start("opensnes");
        const auto refusal = [](const std::string& line) {
            const auto before = treeOf(".");
            const auto ran = runLine(line);
            return ran.status == 1 && treeOf(".") == before ? ran.err : "it went ahead";
        };
        VERIFY_CONTAINS(refusal("export game/level.diorama -o game --to papermario"),
                        "'game/main.c', which it is made from");
        succeed("export game/level.diorama -o out --to srb2");
        VERIFY_CONTAINS(refusal("export out/level/level.diorama -o out --to sm64"), "which it is made from");
        succeed("export game/level.diorama -o out --to galaxy");
        QVERIFY(!fs::exists("out/level/TEXTMAP") && fs::exists("out/opensnes-to-srb2.csv"));
        succeed("edit out/level/level.diorama --add Scuttler@1,2,3");
        VERIFY_CONTAINS(refusal("export game/level.diorama -o out --to galaxy"),
                        "ObjInfo.csv' is not as an earlier export left it");
    }

    void aNamedLevelKeepsItsObjects() {
        start("galaxy");
        succeed("export game/level.diorama -o disc");
        fs::remove_all("game");
        start("opensnes");
        // This marks a game's folder.
        put("disc/SystemData/ObjNameTable.arc", "names");
        const auto before = treeOf("disc");
        retarget("galaxy", "kind,from,to\noffset,x,0\noffset,y,0\n,Lantern,Coin\n",
                 " --into disc/StageData/TwinMoonGalaxy.arc");
        QVERIFY(treeOf("disc") == before);
        COMPARE_TEXT(rowsOf("Coin", "x,y,z"), "2240,-1280,0\n7440,-1440,0\n");
        COMPARE_TEXT(rowsOf("Star", "x,y,z"), "0,400,-3300\n");
        QVERIFY(fs::exists("out/StageData/TwinMoonGalaxy.arc"));
    }
};

QTEST_GUILESS_MAIN(RetargetTest)
#include "retarget_test.moc"
