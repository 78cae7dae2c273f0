// A stage in an archive: from writing an actor to walking round a planet and saving the tables.
#include <QTest>

#include "core/level/values.h"
#include "gui/driver.h"

#include <QComboBox>
#include <QTableView>

#include <glm/geometric.hpp>

using namespace diorama;
using test::contents;
using test::Driver;

class PlanetStoryTest : public QObject {
    Q_OBJECT

    static constexpr Vec3 planetMiddle{0, -1000, 0};

    static std::unique_ptr<Workspace> openFromDisk(const std::string& path) {
        Diagnostics diagnostics;
        return Workspace::open({{path}}, builtInEngines(), Reach::Related, diagnostics);
    }

    /// The starter's zone as an archive, with its collision and its actors beside it.
    static bool packStarter() {
        Diagnostics diagnostics;
        if (!openFromDisk("game/level.diorama")->exportTo("out", diagnostics))
            return false;
        for (const auto* folder : {"out/StageData", "out/collision", "game/actors"})
            for (const auto& file : QDir(folder).entryInfoList(QDir::Files))
                test::put("mod/" + file.fileName().toStdString(), contents(file.filePath().toStdString()));
        test::put("mod/Lamp.cpp",
                  "#include \"Game/LiveActor/LiveActor.hpp\"\n#include \"Game/LiveActor/Nerve.hpp\"\n"
                  "#include \"Game/Util.hpp\"\n");
        return true;
    }

    static std::string field(const Placement& placement, std::string_view name) {
        return formatValue(fieldValue(placement, name));
    }

public:
    static void initMain() { editor::prepareApplication(); }

private Q_SLOTS:
    void writeAnActorPlaceThingsWalkRoundResizeAndSave() {
        Driver app({1680, 960}, "galaxy");
        QVERIFY(packStarter() && app.open("mod/TwinMoonGalaxy.arc"));
        QCOMPARE(app.problems(), "");
        const auto selected = [&] { return *app.level().level().find(app.level().selection().at(0)); };

        app.append("mod/Lamp.cpp",
                   "struct Lamp : LiveActor { Lamp(const char* n) : LiveActor(n) {} "
                   "void init(const JMapInfoIter& row); void exeDark(); void exeLit() {} }; "
                   "NEW_NERVE(Dark, Lamp, Dark); NEW_NERVE(Lit, Lamp, Lit); "
                   "void Lamp::exeDark() { MR::setNerveAtStep(this, &Lit::sInstance, 5); } "
                   "void Lamp::init(const JMapInfoIter& row) { MR::initDefaultPos(this, row); "
                   "MR::connectToSceneMapObj(this); MR::invalidateClipping(this); initHitSensor(1); "
                   "MR::addHitSensorMapObj(this, \"glow\", 4, 120.0f, TVec3f(0, 0, 0)); "
                   "initNerve(&Dark::sInstance); makeActorAppeared(); }");
        QVERIFY(app.settle());
        QCOMPARE(app.problems(), "");

        // An actor, on the planet.
        QVERIFY(app.place("Lamp", app.at(Vec3(-250, -50, 180))));
        QVERIFY(std::abs(glm::distance(selected().position, planetMiddle) - 1000) < 10);

        // A rail, whose first point is dragged and then given a curve.
        QVERIFY(app.place("Rail point", app.at(Vec3(200, -150, 480))));
        app.level().select({app.level().selection().front()});
        const auto before = selected().position;
        app.drag(app.at(before), {-60, 30});
        QVERIFY(selected().position != before);
        app.key(Qt::Key_T);
        app.drag(app.at(selected().position), {70, -20});
        QVERIFY(glm::distance(selected().grips[1].position, selected().position) > 50);
        QCOMPARE(selected().grips[0].position, selected().position);
        const auto handleOut = selected().grips[1].position;

        // A gravity field, whose range is dragged wider.
        QVERIFY(app.place("Point gravity", app.at(Vec3(500, -200, 300))));
        app.setField("y", "1500");
        app.find<QAbstractButton>("more fields")->click();
        app.setField("Distant", "20");
        app.setField("Range", "130");
        app.viewport().setFocus();
        app.key(Qt::Key_F);
        const auto rim = selected().position + Vec3(150, 0, 0);
        app.drag(app.handle(ShapeRole::Range, 0, true), app.at(rim + Vec3(100, 0, 0)) - app.at(rim));
        COMPARE_TEXT(field(selected(), "Range"), "230");
        QVERIFY(app.settle() && !app.level().survey().forces.at(selected().id).empty());

        // Walk to the planet's underside.
        const auto lamp = app.firstOf("Lamp");
        const auto player = app.firstOf("Mario");
        app.level().select({app.placement(lamp).id});
        app.key(Qt::Key_F5);
        QVERIFY(app.waitFor([&] { return app.live(lamp).state == "Lit"; }));
        QVERIFY(app.hold(Qt::Key_Down, [&] { return app.live(player).position.y < -1800; }));
        QVERIFY(std::abs(glm::distance(app.live(player).position, planetMiddle) - 1000) < 200);
        QVERIFY(app.viewport().camera().tilt[1].y < 0);

        // Resize the sensor as it plays.
        app.key(Qt::Key_Escape);
        app.key(Qt::Key_F);
        app.key(Qt::Key_M);
        app.drag(app.handle(ShapeRole::Hitbox, 0, true), app.units(80, 0));
        QCOMPARE(app.preview().mode(), editor::PlayMode::Playing);
        QVERIFY(app.waitFor([&] { return std::abs(app.live(lamp).shapes[0].bounds.high.x - 200) <= 2; }));
        const auto radius = app.live(lamp).shapes[0].bounds.high.x;

        app.key(Qt::Key_F8);
        app.key(Qt::Key_S, Qt::ControlModifier);
        VERIFY_CONTAINS(contents("mod/Lamp.cpp"), fmt::format("4, {}.0f, TVec3f", radius));
        const auto saved = openFromDisk("mod/TwinMoonGalaxy.arc");
        const auto& placements = saved->level()->placements;
        QCOMPARE(placements.size(), app.count());
        COMPARE_TEXT(field(placements.at(lamp), "table") + field(placements.at(lamp), "l_id"), "ObjInfo10");
        QCOMPARE(placements.at(placements.size() - 2).grips[1].position, handleOut);
        QVERIFY(app.settle());
        QCOMPARE(app.problems(), "");
    }

    void scenariosFilterAndTablesEdit() {
        Driver app({1680, 960}, "galaxy");
        QVERIFY(app.open("game/level.diorama"));
        const auto shown = editor::sceneItems(app.level()).size();
        QTest::keyClick(app.find<QComboBox>("selector act"), Qt::Key_Down);
        QCOMPARE(editor::sceneItems(app.level()).size(), shown + 3);

        const auto star = app.firstOf("Star");
        app.level().select({app.placement(star).id});
        app.key(Qt::Key_7, Qt::ControlModifier);
        auto* table = app.find<QTableView>("table");
        QVERIFY(app.waitFor([&] { return table->isVisible() && table->model()->rowCount() == 7; }));
        const auto typeInCell = [&](int column, std::string_view text) {
            app.click(app.rowOf(table, 6, column));
            app.type(text);
            app.key(Qt::Key_Return);
            QTest::qWait(20);
        };
        QTest::qWait(50);
        typeInCell(2, "12.5");
        QCOMPARE(app.placement(star).position.x, 12.5);
        typeInCell(1, "9999999999");
        VERIFY_CONTAINS(app.find<QLabel>("note")->text().toStdString(), "the column holds whole numbers");
        const auto count = app.count();
        app.find<QAbstractButton>("Delete the selected rows")->click();
        QCOMPARE(app.count(), count - 1);
        app.key(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(table->model()->rowCount(), 7);
    }
};

QTEST_MAIN(PlanetStoryTest)
#include "planet_story_test.moc"
