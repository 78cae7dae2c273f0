// From opening a game to exporting its tables.
#include <QTest>

#include "editor/look/theme.h"
#include "gui/driver.h"

using namespace diorama;
using test::contents;
using test::Driver;

class StoryTest : public QObject {
    Q_OBJECT

public:
    static void initMain() { editor::prepareApplication(); }

private Q_SLOTS:
    void placePlayTuneSaveAndExport() {
        Driver app;
        editor::applyTheme(editor::ThemeChoice::Dark);
        const auto mapBefore = contents("game/res/level.tmj");
        auto beetleSource = contents("game/beetle.c");
        QVERIFY(app.open());
        QCOMPARE(app.problems(), "");
        const auto added = app.count();

        // Place an enemy. It lands on the planks.
        const auto* palette = app.find<QListWidget>("palette");
        QCOMPARE(palette->item(1)->text(), "Beetle");
        app.click(app.rowOf(palette, 1));
        app.click(app.at(144, 134));
        QCOMPARE(app.count(), added + 1);
        QCOMPARE(app.placement(added).position, Vec3(136, 128, 0));

        // Play, and walk.
        app.key(Qt::Key_F5);
        QVERIFY(app.waitFor([&] { return app.frame() > 2; }));
        const auto start = app.live(0).position;
        QTest::keyPress(app.window->windowHandle(), Qt::Key_Left);
        QVERIFY(app.waitFor([&] { return app.live(0).position.x < start.x - 8; }));
        QTest::keyRelease(app.window->windowHandle(), Qt::Key_Left);
        QVERIFY(app.waitFor([&] { return app.live(added).position.x != 136; }));

        // Drag its hitbox while it walks. Every beetle has it before the button is up.
        const auto grip = app.handle(ShapeRole::Hitbox, 1, false);
        app.mouse(QTest::MousePress, grip);
        for (const int up : {3, 6})
            app.mouse(QTest::MouseMove, grip - app.units(0, up));
        const Bounds taller{{2, 0, 0}, {14, 16, 0}};
        QVERIFY(app.waitFor([&] { return app.live(added).shapes[0].bounds == taller; }));
        QCOMPARE(app.live(1).shapes[0].bounds, taller);
        QVERIFY(app.settle());
        app.picture("editor");
        app.mouse(QTest::MouseRelease, grip - app.units(0, 6));
        QCOMPARE(app.preview().mode(), editor::PlayMode::Playing);
        COMPARE_TEXT(app.level().workspace().history().undoName(), "Resize Beetle hitbox");

        // Edit its callback. The run goes on from where it is.
        const auto frameBefore = app.frame();
        QVERIFY(app.retype("actorPatrol(BEETLE_SPEED)", "objWorkspace.tempo = 77"));
        QVERIFY(app.waitFor([&] {
            return std::ranges::any_of(app.preview().moment()->watchedFields, [](const Field& field) {
                return field.name == "tempo" && field.value == Value(std::int64_t{77});
            });
        }));
        QVERIFY(app.frame() > frameBefore);
        QCOMPARE(app.preview().mode(), editor::PlayMode::Playing);

        // Stop. The edits stay, and what the run moved does not. No file has changed yet.
        app.key(Qt::Key_F8);
        QCOMPARE(app.placement(0).position, start);
        QCOMPARE(app.placement(added).position, Vec3(136, 128, 0));
        QVERIFY(app.window->isWindowModified());
        COMPARE_TEXT(contents("game/beetle.c"), beetleSource);

        app.key(Qt::Key_S, Qt::ControlModifier);
        QVERIFY(!app.window->isWindowModified());
        for (const auto& [from, to] : {std::pair<std::string, std::string>("yofs = 6", "yofs = 0"),
                                       {"height = 10", "height = 16"},
                                       {"actorPatrol(BEETLE_SPEED)", "objWorkspace.tempo = 77"}})
            beetleSource.replace(beetleSource.find(from), from.size(), to);
        COMPARE_TEXT(contents("game/beetle.c"), beetleSource);
        QVERIFY(contents("game/res/level.tmj").size() > mapBefore.size());

        QVERIFY(QDir().mkdir("out"));
        app.answer("out");
        app.key(Qt::Key_E, Qt::ControlModifier);
        COMPARE_TEXT(test::listing("out"), "BG1.m16 level.b16 level.o16 level.t16");
        const auto table = QByteArray::fromStdString(contents("out/level.o16"));
        QCOMPARE(table.size(), 10 * static_cast<qsizetype>(added + 1) + 2);
        QCOMPARE(table.right(12).toHex(' '), "88 00 80 00 01 00 68 00 a8 00 ff ff");
        VERIFY_CONTAINS(app.find<QLabel>("note")->text().toStdString(), "Exported 21 objects");

        // What was saved opens again, and undoing all of it gives back the first bytes.
        Diagnostics diagnostics;
        const auto saved = Workspace::open({{"game"}}, builtInEngines(), Reach::Related, diagnostics);
        QCOMPARE(saved->level()->placements.at(added).position, Vec3(136, 128, 0));
        QVERIFY(app.activate());
        for (int step = 0; step < 3; ++step)
            app.key(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(!app.level().workspace().history().canUndo());
        app.key(Qt::Key_S, Qt::ControlModifier);
        COMPARE_TEXT(contents("game/res/level.tmj"), mapBefore);
    }
};

QTEST_MAIN(StoryTest)
#include "story_test.moc"
