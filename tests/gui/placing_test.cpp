// Patterns, arranging, layers, links, tiles and collision shapes.
#include <QTest>

#include "core/level/edit_builders.h"
#include "core/level/values.h"
#include "editor/model/ground.h"
#include "editor/model/layers.h"
#include "gui/any_engine.h"

#include <QComboBox>
#include <QSpinBox>

#include <glm/geometric.hpp>

#include <ctime>
#include <random>

using namespace diorama;
using test::addEngineRows;
using test::AnyEngine;

namespace {

Selection stamp(AnyEngine& app, const std::string& type, const QString& pattern, int count,
                const QPoint& from, const QPoint& by) {
    app.pickType(type);
    app.click(app.middleOf(app.find<QToolButton>(pattern)));
    app.find<QSpinBox>("How many")->setValue(count);
    app.drag(from, by);
    return app.level().selection();
}

QStringList outlinerRows(const AnyEngine& app) {
    const auto* model = app.find<QTreeView>("outliner")->model();
    QStringList rows;
    for (int row = 0; row < model->rowCount(); ++row)
        rows << model->index(row, 0).data().toString();
    return rows;
}

void editAtRandom(AnyEngine& app, std::mt19937& random) {
    auto& open = app.level();
    const auto below = [&](std::size_t limit) { return static_cast<int>(random() % limit); };
    Selection some;
    for (int taken = below(3); taken >= 0 && app.count() != 0; --taken)
        if (const auto id = app.placement(below(app.count())).id; std::ranges::count(some, id) == 0)
            some.push_back(id);
    open.select(some);
    const Vec3 spot(below(200), below(100), app.description().dimensions == 3 ? below(200) : 0);
    const auto types = open.types();
    const QStringList commands{"delete", "duplicate", "drop",         "alignLowestX", "distributeY",
                               "group",  "cut",       "pasteInPlace", "undo",         "redo"};
    const int kind = below(commands.size() + 6);
    if (kind < commands.size()) {
        app.command(commands[kind]);
    } else if (kind == commands.size()) {
        editor::addObject(open, types[below(types.size())].key, spot);
    } else if (const auto& scripts = open.level().scripts; kind == commands.size() + 1 && !scripts.empty()) {
        const auto file = scripts[below(scripts.size())];
        open.apply("Type",
                   Patches{{{file, static_cast<std::uint32_t>(open.files()->read(file)->size())}, "\n"}});
    } else if (kind == commands.size() + 2 && app.description().dimensions == 2) {
        open.apply("Paint",
                   Edit{.tiles = {{0, below(20), below(20), {static_cast<std::int16_t>(below(8))}}}});
    } else if (kind == commands.size() + 3 && !some.empty()) {
        const auto& fields = open.level().find(some.front())->fields;
        open.apply("Set",
                   Edit{.sets = {{some.front(), fields[below(fields.size())].name, std::int64_t{below(4)}}}});
    } else {
        editor::nudgeSelection(open, spot / 8.0);
    }
}

} // namespace

class PlacingTest : public QObject {
    Q_OBJECT

public:
    static void initMain() { editor::prepareApplication(); }

private Q_SLOTS:
    void patternsAreLaidOutAndArranged_data() { addEngineRows(); }
    void patternsAreLaidOutAndArranged() {
        QFETCH(QString, engine);
        AnyEngine app(engine);
        QVERIFY(app.start());
        const auto type = app.placement(app.actor()).type;
        const auto before = app.count();
        const auto start = app.inView(0.4, 0.55);

        QCOMPARE(stamp(app, type, "A row", 4, start, {150, 0}).size(), 4U);
        const auto row = app.selectedPositions();
        const double gap = glm::distance(row[0], row[1]);
        QVERIFY(gap > 1 && std::abs(glm::distance(row[2], row[3]) - gap) < gap / 4);
        QVERIFY(app.shown<QToolButton>("recent " + QString::fromStdString(type)));
        app.key(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(app.count(), before);

        QCOMPARE(stamp(app, type, "A grid", 3, start, {120, 60}).size(), 9U);
        app.picture("grid");
        app.key(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(stamp(app, type, "Along a path", 5, start, {120, 40}).size(), 5U);
        app.key(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(stamp(app, type, "A circle", 6, start, {60, 0}).size(), 6U);
        const auto centre = (app.selectedPositions()[0] + app.selectedPositions()[3]) / 2.0;
        const double radius = glm::distance(app.selectedPositions()[0], centre);
        for (const auto& position : app.selectedPositions())
            QVERIFY(std::abs(glm::distance(position, centre) - radius) < radius / 3);

        QVERIFY(app.command("distributeX"));
        auto spread = app.selectedPositions();
        std::ranges::sort(spread, [](const Vec3& one, const Vec3& other) { return one.x < other.x; });
        for (std::size_t index = 0; index < spread.size(); ++index)
            QVERIFY(std::abs(spread[index].x -
                             std::lerp(spread[0].x, spread[5].x, static_cast<double>(index) / 5)) <= 1);
        QVERIFY(app.command("alignHighestX"));
        for (const auto& position : app.selectedPositions())
            QVERIFY(std::abs(position.x - spread[5].x) < 0.01);
    }

    void severalAreEditedAtOnceAndPastedIntoAnotherLevel_data() { addEngineRows(); }
    void severalAreEditedAtOnceAndPastedIntoAnotherLevel() {
        QFETCH(QString, engine);
        AnyEngine app(engine);
        QVERIFY(app.start());
        const auto type = app.placement(app.actor()).type;
        stamp(app, type, "A row", 2, app.inView(0.4, 0.55), {100, 40});
        const auto placed = app.selectedPositions();
        QCOMPARE(app.shown<QLineEdit>("field x")->placeholderText(), "—");
        app.setField("x", "+=0x10*2");
        QCOMPARE(app.selectedPositions()[1].x, placed[1].x + 32);
        app.drag(app.middleOf(app.shown<QLabel>("label x")), {40, 0});
        QCOMPARE(app.selectedPositions()[0].x, placed[0].x + 42);
        VERIFY_CONTAINS(app.shown<QLineEdit>("field x")->parentWidget()->toolTip().toStdString(),
                        engine == "galaxy" ? "Any number" : "From ");

        const auto copied = app.selectedPositions();
        QVERIFY(app.command("copy"));
        QVERIFY(QGuiApplication::clipboard()->text().startsWith("type,x,y"));
        Diagnostics diagnostics;
        QVERIFY(writeStarter(app.description(), "other", diagnostics) && app.open("other/level.diorama"));
        const auto before = app.count();
        QVERIFY(app.command("pasteInPlace"));
        QCOMPARE(app.count(), before + 2);
        QVERIFY(app.selectedPositions() == copied);
    }

    void aConstantStaysOneInSourceAndIsItsValueElsewhere() {
        {
            AnyEngine app("sm64");
            test::put("game/models.h", "#define GATE_X 320\n" + test::contents("game/models.h"));
            QVERIFY(app.start());
            app.goTo(app.firstOf("bhvHillsCrate"));
            app.setField("x", "GATE_X + 16");
            QCOMPARE(app.selectedPositions()[0].x, 336);
            VERIFY_CONTAINS(app.text("game/script.c"), "CRATE, GATE_X + 16, 0, 1900");
            QCOMPARE(app.shown<QLineEdit>("field x")->text(), "GATE_X + 16");
            const auto text = app.text("game/script.c");
            for (const auto* refused : {"GATE_Y", "GATE_X * 1000", "GATE_X), BREAK(", "GATE_X // 2"}) {
                app.setField("x", refused);
                COMPARE_TEXT(app.text("game/script.c"), text);
                QVERIFY(app.shown<QLineEdit>("field x")->property("invalid").toBool());
            }
        }
        AnyEngine app("opensnes");
        QVERIFY(app.start());
        app.goTo(1);
        app.setField("x", "FLAT_TIME * 4");
        QCOMPARE(app.placement(1).position.x, 96);
    }

    void layersAndGroupsFollowTheirObjects_data() { addEngineRows(); }
    void layersAndGroupsFollowTheirObjects() {
        QFETCH(QString, engine);
        AnyEngine app(engine);
        QVERIFY(app.start());
        const auto actor = app.placement(app.actor());
        stamp(app, actor.type, "A row", 3, app.inView(0.3, 0.6), {200, 0});
        const auto row = app.selectedPositions();
        const auto indexAt = [&](const Vec3& position) {
            const auto& all = app.level().level().placements;
            return static_cast<std::size_t>(std::ranges::find(all, position, &Placement::position) -
                                            all.begin());
        };
        app.key(Qt::Key_L, Qt::ControlModifier);
        app.level().select({app.placement(indexAt(row[0])).id, app.placement(indexAt(row[1])).id});
        app.key(Qt::Key_G, Qt::ControlModifier);
        QCOMPARE(outlinerRows(app).last(5).first(2), (QStringList{"Layer 1", "Group 1"}));
        app.level().select({});
        app.click(app.objectAt(indexAt(row[1])));
        QCOMPARE(app.level().selection().size(), 2U);
        app.picture("layers");

        // An earlier object goes, and in most formats the later ones take other ids.
        app.level().select({actor.id});
        QVERIFY(app.command("delete"));
        auto* outliner = app.find<QTreeView>("outliner");
        const auto press = [&](const QString& name, int column) {
            const int at = static_cast<int>(outlinerRows(app).indexOf(name));
            outliner->scrollTo(outliner->model()->index(at, 0));
            app.click(app.rowOf(outliner, at, column));
        };
        const auto marked = [&](bool (editor::OpenLevel::*isMarked)(PlacementId) const) {
            std::vector<Vec3> positions;
            for (const auto& each : app.level().level().placements)
                if ((app.level().*isMarked)(each.id))
                    positions.push_back(each.position);
            return positions;
        };
        press("Layer 1", 2);
        press("Group 1", 3);
        app.key(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(marked(&editor::OpenLevel::isHidden) == row);
        QVERIFY(marked(&editor::OpenLevel::isLocked) == (std::vector{row[0], row[1]}));
        app.key(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(!outlinerRows(app).contains("Group 1") && marked(&editor::OpenLevel::isHidden) == row);
        app.key(Qt::Key_Y, Qt::ControlModifier);

        press("Layer 1", 0);
        app.key(Qt::Key_F2);
        app.type("Enemies");
        app.key(Qt::Key_Return);
        QVERIFY(app.waitFor([&] { return outlinerRows(app).contains("Enemies"); }));
        QVERIFY(app.command("save") && app.command("close") && app.start());
        QCOMPARE(outlinerRows(app).last(5).first(2), (QStringList{"Enemies", "Group 1"}));
        QVERIFY(marked(&editor::OpenLevel::isHidden) == row);
        app.find<QLineEdit>("outliner filter")->setText(QString("X = %1").arg(row[2].x));
        QCOMPARE(outlinerRows(app).last(2), (QStringList{"Enemies", app.level().titleOf(actor.type)}));
        QVERIFY(!outlinerRows(app).contains("Group 1"));
    }

    void linksAndRailsArePickedInTheViewport() {
        AnyEngine app("galaxy");
        QVERIFY(app.start());
        const auto lever = app.firstOf("StarSwitch");
        const auto platform = app.firstOf("RailPlatform");
        const auto beetle = app.firstOf("Scuttler");
        app.command("viewTop");
        app.goTo(app.firstOf("HomePlanet"));
        app.level().select({});
        app.click(app.at((app.placement(lever).position + app.placement(platform).position) / 2.0));
        QVERIFY(app.level().isSelected(app.placement(lever).id));

        app.level().select({app.placement(beetle).id});
        Q_EMIT app.level().fieldRequested("SW_DEAD");
        const auto links = app.level().level().links.size();
        QVERIFY(app.command("link SW_DEAD"));
        app.mouse(QTest::MouseMove, app.objectAt(platform));
        app.picture("linking");
        app.click(app.objectAt(platform));
        QVERIFY2(app.level().level().links.size() > links, app.note().c_str());
        QVERIFY(std::ranges::any_of(app.level().level().links, [&](const Link& link) {
            return link.from == app.placement(beetle).id && link.to == app.placement(platform).id;
        }));

        const auto rail = app.level().level().paths.at(0).points;
        app.command("frameLevel");
        app.level().select({app.placement(platform).id, app.placement(app.firstOf("Moon")).id});
        app.command("frameSelection");
        const auto onRail = app.at(rail[rail.size() / 3]);
        app.level().select({});
        app.click(onRail);
        QVERIFY(app.level().isSelected(app.placement(platform).id));
        stamp(app, "Star", "Along a path", 4, onRail, {});
        QVERIFY(glm::distance(app.selectedPositions().at(3), rail.back()) < 2);
    }

    void tilesArePaintedAndGivenCollision() {
        AnyEngine app("opensnes");
        QVERIFY(app.start());
        const auto original = app.text("game/res/level.tmj");
        const auto tile = [&](int column, int row) {
            return app.level().terrain()->layers[0].tiles.at(column, row);
        };
        const auto surface = [&](int column, int row) {
            return app.level().terrain()->collision.grid.at(column, row);
        };
        const auto cell = [&](int column, int row) { return app.at(column * 8 + 4, row * 8 + 4); };
        const auto& camera = app.viewport().camera();
        const int top = static_cast<int>(camera.visible().low.y / 8) + 3;
        app.key(Qt::Key_P);
        auto* atlas = app.shown<QWidget>("atlas");
        const int side = atlas->minimumWidth() / app.level().terrain()->layers[0].atlas.columns;
        app.click(atlas->mapTo(app.window.get(), QPoint(side * 3 / 2, side / 2)));
        app.drag(cell(3, top), cell(9, top) - cell(3, top));
        for (int column = 3; column <= 9; ++column)
            QCOMPARE(tile(column, top).index, 1);
        QCOMPARE(app.level().workspace().history().doneCount(), 1U);

        app.viewport().setFocus();
        app.key(Qt::Key_X, Qt::ShiftModifier);
        app.key(Qt::Key_P, Qt::ShiftModifier);
        app.drag(cell(3, top + 2), cell(5, top + 4) - cell(3, top + 2));
        QVERIFY(tile(4, top + 3) == (Tile{1, true}) && tile(6, top + 3) != (Tile{1, true}));
        app.click(atlas->mapTo(app.window.get(), QPoint(side * 5 / 2, side / 2)));
        app.key(Qt::Key_K);
        app.click(cell(4, top + 3));
        QVERIFY(tile(3, top + 2).index == 2 && tile(5, top + 4).index == 2 && tile(3, top).index == 1);

        auto* collision = app.shown<QComboBox>("tile collision");
        const int other = surface(3, top + 2) == 1 ? 2 : 1;
        collision->setCurrentIndex(other);
        Q_EMIT collision->activated(other);
        QCOMPARE(surface(3, top + 2), other);
        app.picture("tiles");
        app.key(Qt::Key_E, Qt::ShiftModifier);
        app.click(cell(3, top + 2));
        // The console draws tile 0 in an empty cell.
        QVERIFY(tile(3, top + 2) == Tile{0} && surface(3, top + 2) == 0);
        app.level().travelTo(0);
        COMPARE_TEXT(app.text("game/res/level.tmj"), original);
    }

    void aCollisionShapeIsSizedAndStoodOn_data() { addEngineRows({"sm64", "papermario", "galaxy"}); }
    void aCollisionShapeIsSizedAndStoodOn() {
        QFETCH(QString, engine);
        AnyEngine app(engine);
        QVERIFY(app.start());
        const auto objects = objectCount(app.level().level());
        for (const auto* type : {"block:sphere", "block:ramp", "block:box"}) {
            app.pickType(type);
            app.click(app.inView(0.2 + 0.2 * static_cast<double>(app.count() - objects), 0.5));
        }
        const auto& blocks = app.level().workspace().project().blocks;
        QCOMPARE(blocks.size(), 3U);
        QVERIFY(blocks[0].kind == BlockKind::Sphere && blocks[1].kind == BlockKind::Ramp);
        QCOMPARE(objectCount(app.level().level()), objects);
        app.goTo(app.count() - 1);
        const auto former = blocks[2];
        app.drag(app.handle(ShapeRole::Area, 0, true),
                 (app.handle(ShapeRole::Area, 0, true) - app.handle(ShapeRole::Area, 0, false)) / 2);
        QVERIFY(blocks[2].size.x > former.size.x);
        QCOMPARE(blocks[2].position.x - blocks[2].size.x / 2, former.position.x - former.size.x / 2);
        VERIFY_CONTAINS(app.text("game/level.diorama"), "<block shape=\"box\"");
        app.picture("blocks");

        // Above where the player starts, so that nothing else could hold it up there.
        const auto start = app.firstOf(app.description().playerType);
        const auto player = start < app.count() ? app.placement(start).position : Vec3();
        const double person = app.description().personHeight;
        for (const auto& [field, value] :
             {std::pair("x", player.x), {"y", player.y + 2 * person}, {"z", player.z}})
            app.setField(field, std::to_string(static_cast<int>(value)));
        const auto top = blocks[2].position + Vec3(0, blocks[2].size.y, 0);
        QVERIFY(app.settle());
        app.preview().play(top + Vec3(0, person / 2, 0));
        app.preview().step(90);
        QVERIFY(app.waitFor([&] { return app.frame() > 90; }));
        const auto& live = app.preview().moment()->frame.objects;
        QVERIFY(
            std::abs(std::ranges::find(live, app.description().playerType, &LiveObject::type)->position.y -
                     top.y) < 3);
        app.preview().stop();
        app.level().select({app.placement(objects).id});
        const std::vector others{blocks[1], blocks[2]};
        QVERIFY2(app.command("delete") && blocks == others, app.note().c_str());
    }

    void theActivationDistanceIsKnown_data() { addEngineRows({"sm64", "galaxy"}); }
    void theActivationDistanceIsKnown() {
        QFETCH(QString, engine);
        AnyEngine app(engine);
        QVERIFY(app.start());
        const auto actor = app.firstOf(engine == "sm64" ? "bhvHillsCrate" : "StarSwitch");
        const auto& shapes = app.level().lookOf(app.placement(actor)).shapes;
        const auto reach = std::ranges::find(shapes, ShapeRole::Activation, &Shape::role);
        QVERIFY(reach != shapes.end());
        QCOMPARE(reach->bounds.high.x, engine == "sm64" ? 4000 : 10'300);
        app.goTo(actor);
        const auto plain = app.viewport().grab().toImage();
        app.key(Qt::Key_V);
        QVERIFY(app.viewport().grab().toImage() != plain);
        app.picture("activation");
    }

    void tenThousandAreDeletedAndRestored_data() { addEngineRows({"opensnes", "sm64", "srb2", "galaxy"}); }
    void tenThousandAreDeletedAndRestored() {
        QFETCH(QString, engine);
        AnyEngine app(engine);
        QVERIFY(app.start());
        const auto actor = app.placement(app.actor());
        std::vector<Vec3> positions;
        for (int index = 0; index < 10'000; ++index)
            positions.push_back(actor.position + Vec3(index % 100, index / 100, 0));
        editor::addObjects(app.level(), actor.type, positions);
        const auto all = app.count();
        QVERIFY(all > 10'000);
        // Only reported: the time that the window's thread works.
        const auto report = [&](const char* command) {
            timespec start{}, end{};
            clock_gettime(CLOCK_THREAD_CPUTIME_ID, &start);
            QVERIFY(app.command(command));
            clock_gettime(CLOCK_THREAD_CPUTIME_ID, &end);
            qInfo("%s: %ld ms", command,
                  (end.tv_sec - start.tv_sec) * 1000 + (end.tv_nsec - start.tv_nsec) / 1'000'000);
        };
        app.level().select({});
        report("selectAll");
        // Some engines cannot do without their start.
        auto added = app.level().selection();
        std::erase_if(added,
                      [&](PlacementId id) { return app.level().level().find(id)->type != actor.type; });
        app.level().select(added);
        report("delete");
        QCOMPARE(app.count(), all - added.size());
        report("undo");
        QVERIFY(app.count() == all && app.level().selection().size() == added.size());
    }

    void hundredsOfEditsUndoToTheSameBytes_data() { addEngineRows(); }
    void hundredsOfEditsUndoToTheSameBytes() {
        QFETCH(QString, engine);
        AnyEngine app(engine);
        QVERIFY(app.start());
        const auto original = test::filesIn("game");
        const auto& history = app.level().workspace().history();
        std::mt19937 random(20 + engine.size());
        for (int tries = 0; history.doneCount() < 200 && tries < 2000; ++tries) {
            // Laying the inspector out for every one of them would take minutes.
            if (tries == 25)
                app.level().disconnect(app.find<QDockWidget>("Inspector")->widget());
            editAtRandom(app, random);
            // The event loop would, between two edits.
            QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        }
        QCOMPARE(history.doneCount(), 200U);
        QVERIFY(app.command("save"));
        const auto edited = test::filesIn("game");
        QVERIFY(edited != original);
        while (history.canUndo()) {
            app.command("undo");
            QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        }
        QVERIFY(app.command("save"));
        QCOMPARE(test::filesIn("game"), original);
        app.level().travelTo(200);
        QVERIFY(app.command("save"));
        QCOMPARE(test::filesIn("game"), edited);
    }
};

QTEST_MAIN(PlacingTest)
#include "placing_test.moc"
