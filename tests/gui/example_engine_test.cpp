// The example engine, as the sixth of a real window.
#include <QTest>

#include "editor/look/theme.h"
#include "examples/orchard/engine.h"
#include "gui/driver.h"

using namespace diorama;
using test::contents;
using test::Driver;

class ExampleEngineTest : public QObject {
    Q_OBJECT

    static void picture(const Driver& app, const QString& name) {
        if (const auto folder = qEnvironmentVariable("DIORAMA_PICTURES"); !folder.isEmpty())
            app.window->grab().save(QString("%1/example-%2.png").arg(folder, name));
    }

public:
    static void initMain() { editor::prepareApplication(); }

private Q_SLOTS:
    void openPlaceDragPlayAndRewind() {
        std::vector engines(builtInEngines().begin(), builtInEngines().end());
        engines.push_back(&orchard::engine());
        Driver app({1280, 720}, "orchard", engines);
        QVERIFY(app.find<QAbstractButton>("starter orchard"));
        picture(app, "start");
        const auto before = contents("game/garden.orchard");
        QVERIFY(app.open("game/garden.orchard"));
        QCOMPARE(app.problems(), "");
        picture(app, "open");

        // Place a wasp, and drag it.
        QVERIFY(app.place("Wasp", app.at(28, 12)));
        QCOMPARE(app.count(), 6U);
        const auto placed = app.placement(5).position;
        app.key(Qt::Key_Escape);
        app.drag(app.objectAt(5), app.units(60, 0));
        QCOMPARE(app.placement(5).position, placed + Vec3(60, 0, 0));
        QVERIFY(app.settle());

        // Its hitbox is a number in the source.
        app.drag(app.handle(ShapeRole::Hitbox, 1, true), app.units(0, 2));
        VERIFY_CONTAINS(app.text("game/game.c"), "wasp = {8, 8, buzz");
        QVERIFY(app.settle());

        // Walk into the first apple.
        app.key(Qt::Key_F5);
        QVERIFY(app.waitFor([&] { return app.frame() > 1; }));
        QCOMPARE(app.live(4).shapes[0].bounds.size(), Vec3(8, 8, 0));
        QVERIFY(app.hold(Qt::Key_Right, [&] { return !app.live(1).placement; }));
        QVERIFY(app.preview().moment()->frame.status.at(0).value == Value(std::int64_t{10}));
        picture(app, "play");

        // Going back brings the apple back, and takes its points away.
        app.preview().seek(1);
        QVERIFY(app.waitFor([&] { return app.frame() == 1; }));
        QCOMPARE(app.live(1).position, Vec3(40, 44, 0));
        QCOMPARE(app.live(0).position, Vec3(8, 44, 0));
        QVERIFY(app.preview().moment()->frame.status.at(0).value == Value(std::int64_t{0}));

        app.key(Qt::Key_F8);
        app.key(Qt::Key_S, Qt::ControlModifier);
        COMPARE_TEXT(contents("game/garden.orchard"),
                     before + fmt::format("wasp {} {} 1\n", placed.x + 60, placed.y));
    }
};

QTEST_MAIN(ExampleEngineTest)
#include "example_engine_test.moc"
