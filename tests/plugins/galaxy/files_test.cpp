// Reading, editing, checking and exporting stages, on game folders that the tests write.
#include <QTest>

#include "core/base/readers.h"
#include "core/document/resize.h"
#include "core/document/workspace.h"
#include "core/level/clipboard.h"
#include "core/level/edit_builders.h"
#include "core/level/turn_edits.h"
#include "core/level/values.h"
#include "exporters/rarc/rarc.h"
#include "exporters/rarc/yaz0.h"
#include "plugins/galaxy/engine.h"
#include "plugins/galaxy/types/stage_types.h"
#include "support/testing.h"

#include <glm/geometric.hpp>

using namespace diorama;
using test::contents;
using test::put;

namespace {

const std::string placed =
    "name:String,l_id:Int,pos_x:Float,pos_y:Float,pos_z:Float,dir_x:Float,dir_y:Float,dir_z:Float";
const std::string floorMesh = "usemtl Ice_Floor_code=5\nv -5 0 -5\nv -5 0 5\nv 5 0 5\nv 5 0 -5\nf 1 2 3 4\n";

Bytes shared(std::string bytes) {
    return std::make_shared<const std::string>(std::move(bytes));
}

Bytes binary(const std::string& csv) {
    Diagnostics none;
    return shared(
        *jmap::binaryOf(*jmap::readTable(FileId("t.csv"), shared(csv), {}, none), std::endian::big, none));
}

/// A galaxy whose second zone is moved and turned, and is there only in scenario 2.
void writeGame(int game) {
    const auto write = [&](const std::string& path, std::vector<std::pair<std::string, Bytes>> members) {
        for (auto& [name, bytes] : members)
            name = game == 1 ? QString::fromStdString(name).toLower().toStdString() : name;
        put("game/" + path, rarc::packYaz0(rarc::create(members, std::endian::big)));
    };
    const auto zone = [&](const std::string& name) {
        return game == 1 ? "StageData/" + name + ".arc" : "StageData/" + name + '/' + name + "Map.arc";
    };
    put(game == 1 ? "game/StageData/ObjNameTable.arc" : "game/SystemData/ObjNameTable.arc", "x");
    write("StageData/Big/BigScenario.arc",
          {{"BigScenario/ScenarioData.bcsv", binary("ScenarioNo:Int,Big:Int,Moon:Int\n1,0,0\n2,1,2\n")},
           {"BigScenario/ZoneList.bcsv", binary("ZoneName:String\nBig\nMoon\n")}});
    write(zone("Big"),
          {{"Stage/jmp/Placement/Common/ObjInfo", binary(placed + ",Mine:Int\nRock,0,1,2,3,0,0,0,77\n")},
           {"Stage/jmp/Placement/LayerA/StageObjInfo", binary(placed + "\nMoon,0,1000,0,0,0,90,0\n")},
           {"Stage/camera/notes.txt", shared("keep me")}});
    write(zone("Moon"), {{"Stage/jmp/Placement/Common/ObjInfo", binary(placed + "\nCoin,0,0,0,100,0,0,0\n")},
                         {"Stage/jmp/Placement/LayerA/ObjInfo", binary(placed + "\nStar,1,0,0,0,0,0,0\n")}});
}

bool isNear(const Vec3& left, const Vec3& right) {
    return glm::distance(left, right) < 1e-3;
}

} // namespace

class FilesTest : public QObject {
    Q_OBJECT

    std::unique_ptr<test::Scratch> scratch_;
    std::unique_ptr<Workspace> workspace_;
    Diagnostics diagnostics_;

    bool open(std::vector<std::string> paths) {
        const auto* engine = &galaxy::engine();
        workspace_ = Workspace::open({std::move(paths)}, {&engine, 1}, Reach::Related, diagnostics_);
        return workspace_ != nullptr;
    }
    const Level& level() const { return *workspace_->level(); }
    const Placement& find(std::string_view type, std::size_t skipped = 0) const {
        return *(std::ranges::find(level().placements, type, &Placement::type) + static_cast<int>(skipped));
    }
    std::string field(std::string_view type, std::string_view name, std::size_t skipped = 0) const {
        return formatValue(fieldValue(find(type, skipped), name));
    }
    std::optional<Selection> apply(const Edit& edit) { return workspace_->apply("Edit", edit, diagnostics_); }
    std::string text(const std::string& path) const { return *workspace_->documents().read(FileId(path)); }
    std::string problems() {
        galaxy::engine().check(level(), nullptr, diagnostics_);
        return test::takeReport(diagnostics_);
    }
    ObjectType typeOf(std::string_view key) const {
        Survey survey;
        galaxy::completeTypes(galaxy::stageOf(level()), survey.types);
        return survey.findType(key) ? *survey.findType(key) : ObjectType();
    }
    static void addGames() {
        QTest::addColumn<int>("game");
        QTest::addColumn<QString>("zone");
        QTest::newRow("first") << 1 << "game/StageData/Big.arc";
        QTest::newRow("second") << 2 << "game/StageData/Big/BigMap.arc";
    }

private Q_SLOTS:
    void init() {
        scratch_.reset();
        scratch_ = std::make_unique<test::Scratch>();
        diagnostics_ = {};
    }
    void cleanupTestCase() { scratch_.reset(); }

    void zonesAndScenariosPlaceTheirObjects_data() { addGames(); }
    void zonesAndScenariosPlaceTheirObjects() {
        QFETCH(int, game);
        QFETCH(QString, zone);
        writeGame(game);
        QVERIFY(open({zone.toStdString()}));
        COMPARE_TEXT(problems(), "");
        QCOMPARE(galaxy::stageOf(level()).game, game);
        COMPARE_TEXT(level().project.root, FileId("game").path());
        QCOMPARE(level().selectors.at(0).choices.size(), 2);
        QVERIFY(find("Rock").presence[0] == 3 && find("Coin").presence[0] == 2 &&
                find("Star").presence[0] == 0);
        QVERIFY(isNear(find("Coin").position, {1100, 0, 0}) && isNear(find("Coin").rotation, {0, 90, 0}));

        QVERIFY(apply(moveEdit(level(), {find("Coin").id}, {50, 0, 0})));
        COMPARE_TEXT(field("Coin", "x") + ' ' + field("Coin", "z"), "0 150");
        QVERIFY(apply(turnEdit(galaxy::engine().describe(), level(), {find("Coin").id}, 1, -30)));
        COMPARE_TEXT(field("Coin", "dir_y"), "-30");
        QVERIFY(apply(moveEdit(level(), {find("Moon").id}, {0, 10, 0})));
        QVERIFY(isNear(find("Coin").position, {1150, 10, 0}));

        const auto pasted =
            apply(*pasteEdit(level(), copyText(level(), {find("Coin").id}), Vec3(7, 8, 9), diagnostics_));
        QVERIFY(isNear(level().find(pasted->at(0))->position, {7, 8, 9}));
        COMPARE_TEXT(field("Coin", "zone", 1) + field("Coin", "l_id", 1), "Moon2");
    }

    void savingKeepsWhatWasNotEdited_data() { addGames(); }
    void savingKeepsWhatWasNotEdited() {
        QFETCH(int, game);
        QFETCH(QString, zone);
        writeGame(game);
        const auto scenario = contents("game/StageData/Big/BigScenario.arc");
        const auto before = contents(zone.toStdString());
        QVERIFY(open({"game/StageData/Big"}));
        QVERIFY(apply({.sets = {{find("Rock").id, "SW_DEAD", std::int64_t{4}}}}));
        QVERIFY(apply(addEdit(level(), "GlobalPointGravity", {5, 6, 7})));
        const auto moved = apply({.sets = {{find("Coin").id, "zone", std::string("Big")},
                                           {find("Coin").id, "layer", std::string("layerb")}}});
        QVERIFY(moved == Selection{find("Coin").id});
        QVERIFY(workspace_->save(diagnostics_));
        auto saved = std::move(workspace_);

        QVERIFY(open({zone.toStdString()}));
        COMPARE_TEXT(problems(), "");
        COMPARE_TEXT(field("Rock", "SW_DEAD") + ' ' + field("Rock", "[00249873]"), "4 77");
        COMPARE_TEXT(field("GlobalPointGravity", "table") + field("GlobalPointGravity", "Gravity_type"),
                     "PlanetObjInfoNormal");
        COMPARE_TEXT(field("Coin", "layer") + field("Coin", "zone"), "LayerBBig");
        QVERIFY(isNear(find("Coin").position, {1100, 0, 0}));
        COMPARE_TEXT(text(FileId(zone.toStdString()).member("Stage/camera/notes.txt", rarc::open).path()),
                     "keep me");
        QVERIFY(contents(zone.toStdString()).starts_with("Yaz0") &&
                contents("game/StageData/Big/BigScenario.arc") == scenario);

        while (saved->undo()) {
        }
        QVERIFY(saved->save(diagnostics_) && contents(zone.toStdString()) == before);
    }

    void refusesWhatWouldNotFitOrBeLost() {
        writeGame(2);
        QVERIFY(open({"game/StageData/Big"}));
        const auto refusal = [this](const std::string& name, const Value& value) {
            const bool isApplied = apply({.sets = {{find("Rock").id, name, value}}}).has_value();
            return isApplied ? "applied" : test::takeReport(diagnostics_);
        };
        VERIFY_CONTAINS(refusal("GroupId", std::int64_t{70000}), "whole numbers from -32768 to 65535");
        VERIFY_CONTAINS(refusal("type", std::string("Café")), "Shift-JIS cannot hold");
        VERIFY_CONTAINS(refusal("x", 1e39), "too large for a 32-bit float");
        VERIFY_CONTAINS(refusal("layer", std::string("LayerZ")), "there is no layer 'LayerZ'");
        VERIFY_CONTAINS(refusal("layer", std::string("LayerC")), "would lose its '77'");
        QVERIFY(!workspace_->isUnsaved());
    }

    void railsAreDrawnPointByPoint() {
        put("zone/ObjInfo.csv", placed + "\nTram,0,0,0,0,0,0,0\n");
        QVERIFY(open({"zone/ObjInfo.csv"}));
        const std::string point(galaxy::railPointType);
        QVERIFY(apply(addEdit(level(), point, {100, 0, 0})));
        QVERIFY(apply({.sets = {{find("Tram").id, "CommonPath_ID", std::int64_t{0}},
                                {find(point).id, "closed", std::string("CLOSE")}}}));
        const auto middle = apply(duplicateEdit(level(), {find(point).id}, {0, 0, 300}));
        QVERIFY(middle == Selection{find(point, 1).id});
        QVERIFY(apply(gripEdit(level(), find(point, 1), find(point, 1).grips[1], {200, 50, 300})));
        QVERIFY(apply(moveEdit(level(), *middle, {0, 10, 0})));
        COMPARE_TEXT(problems(), "");
        VERIFY_CONTAINS(text("zone/CommonPathInfo.csv"), "Rail 0,Bezier,CLOSE,3,0,");
        VERIFY_CONTAINS(text("zone/CommonPathPointInfo.0.csv"), "100,10,300,100,10,300,200,60,300,1\r\n");
        VERIFY_CONTAINS(text("zone/CommonPathPointInfo.0.csv"), "600,0,0,600,0,0,600,0,0,2\r\n");
        const auto& path = level().paths.at(0);
        QVERIFY(path.points.front() == path.points.back() && path.users.back() == find("Tram").id);

        QVERIFY(apply({.removes = {find(point).id, find(point, 1).id, find(point, 2).id}}));
        VERIFY_CONTAINS(problems(), "follows rail 0, which has fewer than two points");
        QVERIFY(apply(addEdit(level(), point, {})) && workspace_->save(diagnostics_) && open({"zone"}));
        QCOMPARE(level().placements.size(), 3);
        COMPARE_TEXT(problems(), "");
    }

    void volumesHaveHandlesThatSetTheirColumns_data() {
        QTest::addColumn<QString>("type");
        QTest::addColumn<int>("shapes");
        for (const auto* type :
             {"GlobalPlaneGravity", "GlobalPlaneGravityInBox", "GlobalPlaneGravityInCylinder", "SwitchCube",
              "SwitchSphere", "SwitchCylinder", "CubeCameraBox", "CubeCameraBowl"})
            QTest::newRow(type) << type << 1;
        for (const auto* type : {"GlobalPointGravity", "GlobalCubeGravity", "GlobalDiskGravity",
                                 "GlobalDiskTorusGravity", "GlobalSegmentGravity", "GlobalConeGravity"})
            QTest::newRow(type) << type << 2;
    }
    void volumesHaveHandlesThatSetTheirColumns() {
        QFETCH(QString, type);
        QFETCH(int, shapes);
        put("zone/ObjInfo.csv", placed + '\n');
        QVERIFY(open({"zone"}) && apply(addEdit(level(), type.toStdString(), {})));
        const auto own = [this] { return level().placements.at(0); };
        if (own().find("Range"))
            QVERIFY(apply({.sets = {{own().id, "Range", 300.0}}}));
        QCOMPARE(own().shapes.size(), shapes);
        for (std::size_t index = 0; index < own().shapes.size(); ++index) {
            const auto shape = own().shapes[index];
            QVERIFY(!shape.handles.empty());
            for (const auto& handle : shape.handles) {
                const double by = handle.high ? 100 : -100;
                const auto face = [&](const Shape& of) {
                    return (handle.high ? of.bounds.high : of.bounds.low)[handle.axis];
                };
                const auto patches = dimensionPatches(galaxy::engine(), level(), workspace_->documents(),
                                                      {own().type, own().id},
                                                      movedDimensions(shape, handle, by), diagnostics_);
                QVERIFY(patches && workspace_->apply("Resize", *patches, diagnostics_));
                QVERIFY(std::abs(face(own().shapes[index]) - face(shape) - by) < 0.01);
                workspace_->undo();
            }
        }
    }

    void checksFindWhatNothingProvides() {
        const auto header = "name:String,l_id:Int,CommonPath_ID:Short,SW_A:Int,SW_APPEAR:Int\n";
        const auto check = [&](const std::string& rows) {
            put("zone/ObjInfo.csv", header + rows);
            return open({"zone"}) ? problems() : "unreadable";
        };
        COMPARE_TEXT(check("Button,0,-1,3,-1\nDoor,1,-1,-1,3\n"), "");
        QVERIFY(level().links.size() == 1 && level().links[0].from == find("Button").id &&
                level().links[0].to == find("Door").id);
        VERIFY_CONTAINS(check("Door,1,-1,-1,3\n"),
                        "ObjInfo.csv:2:14: warning: Door waits on switch 3 (SW_APPEAR), which nothing");
        VERIFY_CONTAINS(check("Button,0,-1,500,-1\n"), "switches go from 0 to 127 and from 1000 to 1127");
        VERIFY_CONTAINS(check("Tram,0,4,-1,-1\n"), "follows rail 4, which its zone does not have");
        VERIFY_CONTAINS(check("A,5,-1,-1,-1\nB,5,-1,-1,-1\n"), "B has the link id 5 (l_id), as A has");
        VERIFY_CONTAINS(check("A,5,-70000,-1,-1\n"), "CommonPath_ID is '-70000', which does not fit");
        VERIFY_CONTAINS(check("Café,5,-1,-1,-1\n"), "a character that Shift-JIS cannot hold");
        QVERIFY(!workspace_->exportTo("out", diagnostics_) && !QDir("out").exists());
    }

    void theGameFolderGivesCollisionAndTheDatabaseMeanings() {
        writeGame(2);
        const auto collision = galaxy::engine().convert(put("floor.obj", floorMesh), FileId("Rock.kcl"), {},
                                                        DiskReader(), diagnostics_);
        put("game/ObjectData/Rock.arc",
            rarc::create({{"Rock/Rock.kcl", shared(*collision)}}, std::endian::big));
        put("game/ObjectData/Coin.arc", "RARC");
        put("game/objectdb.json",
            QString(
                "{'Categories': [{'Key': 'i', 'Description': 'Items'}], 'Objects': [{'InternalName': 'Gem', "
                "'Name': "
                "'Shiny gem', 'Notes': 'It glints.', 'Category': 'i', 'ClassNameSMG2': 'Item', 'ListSMG2': "
                "'MapPartsInfo', "
                "'Games': 2}, {'InternalName': 'Old', 'Games': 1}], 'Classes': [{'InternalName': 'Item', "
                "'Parameters': "
                "{'Obj_arg0': {'Name': 'Colour', 'Games': 3, 'Values': [{'Value': '2', 'Notes': 'Red'}]}, "
                "'Obj_arg1': {'Name': 'Other', 'Exclusives': ['Ring']}}}]}")
                .replace('\'', '"')
                .toStdString());
        diagnostics_ = {};
        QVERIFY(open({"game/StageData/Big"}));
        VERIFY_CONTAINS(test::takeReport(diagnostics_),
                        "warning: the archive ends inside its 64-byte header");
        const auto rock = typeOf("Rock").look.models.at(0);
        QVERIFY(rock.isGround && isNear(rock.mesh->bounds.high, {5, 0, 5}));
        const auto gem = typeOf("Gem");
        COMPARE_TEXT(gem.title + '|' + gem.category, "Shiny gem (Gem)|Items");
        VERIFY_CONTAINS(gem.help, "It glints.");
        QVERIFY(gem.fieldMeanings.size() == 1 && gem.fieldMeanings[0].label == "Colour" &&
                gem.fieldMeanings[0].names.at(0).value == 2);
        QVERIFY(typeOf("Old").key.empty() && apply(addEdit(level(), "Gem", {})));
        COMPARE_TEXT(field("Gem", "table"), "MapPartsInfo");
    }

    void looseTablesAndMeshesExportAsAStageThatOpens() {
        put("Isle/ObjInfo.csv", placed + "\nfloor,0,1,2,3,0,0,0\n");
        put("Isle/LayerB/ObjInfo.csv", placed + "\nCoin,1,4,5,6,0,0,0\n");
        put("Isle/ScenarioData.csv", "ScenarioNo:Int,Isle:Int\n1,0\n2,2\n");
        put("floor.obj", "mtllib floor.mtl\n" + floorMesh);
        put("floor.mtl", "newmtl Ice_Floor_code=5\n");
        put("level.diorama", "<diorama version='1' engine='galaxy'><file path='Isle'/><mesh path='floor.obj' "
                             "role='collision' scale='100'/></diorama>");
        QVERIFY(open({"level.diorama"}) && workspace_->exportTo("out", diagnostics_));
        QVERIFY(open(
            {"out/StageData/Isle.arc", "out/StageData/Isle/IsleScenario.arc", "out/collision/floor.kcl"}));
        COMPARE_TEXT(problems(), "");
        QVERIFY(find("Coin").presence[0] == 2 && find("Coin").position == Vec3(4, 5, 6));
        const auto& body = galaxy::stageOf(level()).bodies.at("floor");
        QVERIFY(isNear(body.mesh->bounds.high, {500, 0, 500}) &&
                body.attributes->number(0, "Floor_code", 0) == 5);
    }

    void anyTableCanBeViewedAndEdited() {
        const auto file = put("Camera.bcam", *binary("id:String,zoom:Float\na,1\nb,2\n"));
        QVERIFY(open({"Camera.bcam"}) && level().tables == std::vector{file});
        const auto patches = galaxy::engine().patchTable(
            file, {.sets = {{1, 1, 2.5}}, .adds = {std::nullopt, 0}, .removes = {0}}, workspace_->documents(),
            diagnostics_);
        QVERIFY(workspace_->apply("Edit", patches, diagnostics_));
        const auto table = galaxy::engine().readTable(file, workspace_->documents(), diagnostics_);
        QVERIFY((table->rows == std::vector<std::vector<Value>>{{"b", 2.5F}, {"", 0.0F}, {"a", 1.0F}}));
        COMPARE_TEXT(table->columns[1].name, "[003923D3]");
    }
};

QTEST_GUILESS_MAIN(FilesTest)
#include "files_test.moc"
