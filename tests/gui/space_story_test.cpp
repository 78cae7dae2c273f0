// In three dimensions: from importing a mesh to exporting C and bytecode.
#include <QTest>

#include "editor/look/theme.h"
#include "gui/driver.h"

using namespace diorama;
using test::contents;
using test::Driver;

class SpaceStoryTest : public QObject {
    Q_OBJECT

public:
    static void initMain() { editor::prepareApplication(); }

private Q_SLOTS:
    void importPlaceScriptPlayResizeAndExport() {
        Driver app({1680, 960}, "sm64");
        editor::applyTheme(editor::ThemeChoice::Dark);
        QVERIFY(app.open("game/level.diorama"));
        QCOMPARE(app.problems(), "");

        // A flat yard of ice takes the place of the hills' collision.
        test::put("yard.mtl", "newmtl SURFACE_VERY_SLIPPERY\nKd 0.6 0.8 1\n");
        test::put("yard.obj", "mtllib yard.mtl\nusemtl SURFACE_VERY_SLIPPERY\n"
                              "v -40 -0.2 -40\nv -40 -0.2 40\nv 40 -0.2 40\nv 40 -0.2 -40\nf 1 2 3 4\n");
        app.answer("yard.obj", {"Import"});
        app.key(Qt::Key_I, Qt::ControlModifier);
        QVERIFY(app.activate());
        const auto& ground = *app.level().terrain()->collisionMesh;
        QCOMPARE(ground.bounds, (Bounds{{-4000, -20, -4000}, {4000, -20, 4000}}));
        VERIFY_CONTAINS(ground.parts.at(0).material.name, "VERY_SLIPPERY");

        // Write a behaviour, and its function.
        app.append("game/behaviors/crate.inc.c", "void bhv_totem_loop(void) { o->oFaceAngleYaw += 0x200; }");
        app.append("game/behavior_data.c",
                   "const BehaviorScript bhvTotem[] = { BEGIN(OBJ_LIST_LEVEL), SET_HITBOX(90, 260), "
                   "OR_INT(oFlags, 1), BEGIN_LOOP(), CALL_NATIVE(bhv_totem_loop), END_LOOP() };");
        QVERIFY(app.settle());
        QVERIFY(!app.preview().analysis().scriptsFailed);

        // Place it, on the mesh.
        QVERIFY(app.place("Totem", app.at(Vec3(250, -20, 1500))));
        const auto totem = app.firstOf("bhvTotem");
        QCOMPARE(app.placement(totem).position, Vec3(250, -20, 1500));

        // Run about.
        const auto player = app.firstOf("bhvMario");
        const auto start = app.placement(player).position;
        app.key(Qt::Key_F5);
        QVERIFY(app.waitFor([&] { return app.live(totem).rotation.y != 0; }));
        QTest::keyPress(app.window->windowHandle(), Qt::Key_Up);
        QVERIFY(app.waitFor([&] { return app.live(player).position.z < start.z - 60; }));
        QTest::keyRelease(app.window->windowHandle(), Qt::Key_Up);
        const auto released = app.frame();
        QVERIFY(app.waitFor([&] { return app.frame() > released + 30; }));
        app.key(Qt::Key_F);

        // Drag its hitbox taller while it turns.
        const auto top = app.placement(totem).position + Vec3(0, 260, 0);
        const auto grip = app.handle(ShapeRole::Hitbox, 1, true);
        app.drag(grip, app.at(top + Vec3(0, 100, 0)) - app.at(top));
        QCOMPARE(app.preview().mode(), editor::PlayMode::Playing);
        QVERIFY(app.waitFor([&] { return std::abs(app.live(totem).shapes[0].bounds.high.y - 360) <= 3; }));
        const auto height = static_cast<int>(app.live(totem).shapes[0].bounds.high.y);
        const auto command = fmt::format("SET_HITBOX(90, {})", height);
        VERIFY_CONTAINS(app.text("game/behavior_data.c"), command);

        app.key(Qt::Key_F8);
        app.key(Qt::Key_S, Qt::ControlModifier);
        VERIFY_CONTAINS(contents("game/behavior_data.c"), command);
        VERIFY_CONTAINS(contents("game/script.c"), "bhvTotem");
        VERIFY_CONTAINS(contents("game/level.diorama"), "../yard.obj");

        QVERIFY(QDir().mkdir("out"));
        app.answer("out");
        app.key(Qt::Key_E, Qt::ControlModifier);
        VERIFY_CONTAINS(contents("out/levels/hills/behavior_data.inc.c"), command);
        VERIFY_CONTAINS(contents("out/levels/hills/behaviors/crate.inc.c"), "bhv_totem_loop");
        VERIFY_CONTAINS(contents("out/levels/hills/areas/1/collision.inc.c"),
                        "COL_TRI_INIT(SURFACE_VERY_SLIPPERY, 2)");
        COMPARE_TEXT(QByteArray::fromStdString(contents("out/bin/bhvTotem.bin")).toHex().toStdString(),
                     fmt::format("00060000"
                                 "23000000005a{:04x}"
                                 "11010001"
                                 "08000000"
                                 "0c00000000000000"
                                 "09000000",
                                 height));
    }
};

QTEST_MAIN(SpaceStoryTest)
#include "space_story_test.moc"
