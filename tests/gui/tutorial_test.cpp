// Follows docs/tutorial.md step by step, and takes the manual's pictures on the way.
#include <QTest>

#include "editor/look/theme.h"
#include "gui/any_engine.h"
#include "support/manual_text.h"

#include <QInputDialog>

using namespace diorama;
using test::AnyEngine;
using test::contents;

class TutorialTest : public QObject {
    Q_OBJECT

public:
    static void initMain() { editor::prepareApplication(); }

private Q_SLOTS:
    void everyStepDoesWhatItSays() {
        AnyEngine app("opensnes");
        editor::applyTheme(editor::ThemeChoice::Dark);
        QVERIFY(app.open("game"));
        const auto beetle = app.count();
        app.picture("tutorial-open");

        QVERIFY(app.place("Beetle", app.at(144, 134)));
        QCOMPARE(app.placement(beetle).position, Vec3(136, 128, 0));
        QVERIFY(app.waitFor([&] { return app.find<QLineEdit>("field minx") && !app.preview().isBusy(); }));
        app.picture("tutorial-place");

        app.key(Qt::Key_F5);
        QVERIFY(app.waitFor([&] { return app.frame() > 2; }));
        const auto start = app.live(0).position;
        QVERIFY(app.hold(Qt::Key_Right, [&] { return app.live(0).position.x > start.x + 8; }));
        QVERIFY(app.hold(Qt::Key_Z, [&] { return app.live(0).position.y < start.y - 8; }));

        const auto grip = app.handle(ShapeRole::Hitbox, 1, false);
        app.mouse(QTest::MousePress, grip);
        for (const int up : {3, 6})
            app.mouse(QTest::MouseMove, grip - app.units(0, up));
        QVERIFY(app.waitFor([&] { return app.live(1).shapes[0].bounds.size().y == 16; }) && app.settle());
        app.picture("tutorial-hitbox");
        app.mouse(QTest::MouseRelease, grip - app.units(0, 6));

        for (const auto* label : app.find<QDockWidget>("Inspector")->findChildren<QLabel*>())
            if (label->text().contains(">beetleInit<"))
                app.click(label->mapTo(app.window.get(), QPoint(8, label->height() / 2)));
        QVERIFY(app.waitFor([&] { return !app.script().visibleRegion().isEmpty(); }));
        QVERIFY(app.script().toPlainText().contains("height = 16"));
        QVERIFY(app.script().toPlainText().section('\n', 2, 2).contains("0x0090"));
        QVERIFY(app.retype("0x0090", "0x0100") && app.settle());
        QVERIFY(app.waitFor([&] { return app.frame() > 120; }));
        app.picture("tutorial-code");
        QCOMPARE(app.preview().mode(), editor::PlayMode::Playing);

        app.key(Qt::Key_F7);
        app.key(Qt::Key_8, Qt::ControlModifier);
        QVERIFY(app.waitFor(
            [&] { return app.preview().mode() == editor::PlayMode::Paused && !app.preview().isBusy(); }));
        const auto paused = app.frame();
        QTest::qWait(50);
        const auto* timeline = app.find<QDockWidget>("Timeline");
        app.click(app.middleOf(timeline) - QPoint(timeline->width() / 3, 0));
        QVERIFY(app.waitFor([&] { return app.frame() < paused && !app.preview().isBusy(); }));
        const auto earlier = app.frame();
        app.key(Qt::Key_Period);
        QVERIFY(app.waitFor([&] { return app.frame() == earlier + 1 && !app.preview().isBusy(); }));
        app.picture("tutorial-timeline");

        QVERIFY(app.level().selection() == Selection{app.placement(beetle).id});
        app.onDialog([](QDialog& dialog) {
            static_cast<QInputDialog&>(dialog).setTextValue("beetle lives");
            dialog.accept();
        });
        app.key(Qt::Key_K, Qt::ControlModifier);
        QVERIFY(app.pick("is alive"));
        QVERIFY(app.waitFor([] { return QFile::exists("game/tests/beetle-lives.replay"); }) &&
                app.activate());

        app.key(Qt::Key_F8);
        app.key(Qt::Key_S, Qt::ControlModifier);
        QVERIFY(!app.window->isWindowModified());
        app.answer("game/res");
        app.key(Qt::Key_E, Qt::ControlModifier);
        const auto table = contents("game/res/level.o16");
        QCOMPARE(table.size(), 10 * (beetle + 1) + 2);

        const auto result =
            test::runInShell(test::blocksIn(test::manualPage("docs/tutorial.md"), "sh").last());
        QVERIFY2(result.passed && result.output.count(".replay: passed") == 3, qPrintable(result.output));
        QCOMPARE(contents("game/res/level.o16"), table);
    }

    void aTypeShowsItsHandlesInThreeDimensions() {
        AnyEngine app("sm64");
        editor::applyTheme(editor::ThemeChoice::Dark);
        app.window->resize(1440, 860);
        QVERIFY(app.start());
        app.goTo(app.firstOf("bhvHillsBeetle"));
        app.key(Qt::Key_T);
        QVERIFY(app.waitFor(
            [&] { return !app.handle(ShapeRole::Hitbox, 1, true).isNull() && !app.preview().isBusy(); }));
        app.picture("editor-3d");
    }
};

QTEST_MAIN(TutorialTest)
#include "tutorial_test.moc"
