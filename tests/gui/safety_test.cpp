// Bad input, and the moments when work could be lost.
#include <QTest>

#include "gui/driver.h"

using namespace diorama;
using test::contents;
using test::Driver;

class SafetyTest : public QObject {
    Q_OBJECT

    std::unique_ptr<Driver> app;

    static void replaceOnDisk(const std::string& path, const std::string& from, const std::string& to) {
        auto text = contents(path);
        test::put(path, text.replace(text.find(from), from.size(), to));
    }
    void openAndNudge() {
        QVERIFY(app->open());
        app->click(app->objectAt(1));
        app->key(Qt::Key_Left);
    }

public:
    static void initMain() { editor::prepareApplication(); }

private Q_SLOTS:
    void init() { app = std::make_unique<Driver>(); }
    void cleanup() { app.reset(); }

    void aTruncatedMapIsRefusedAndTheOpenLevelStays() {
        QVERIFY(app->open());
        const auto half = contents("game/res/level.tmj").substr(0, 2000);
        test::put("other/cut.tmj", half);
        app->answer("OK");
        QVERIFY(app->open("other/cut.tmj"));
        VERIFY_CONTAINS(app->asked.join("").toStdString(), "cut.tmj line ");
        COMPARE_TEXT(app->level().level().name, "level");
        COMPARE_TEXT(contents("other/cut.tmj"), half);
    }

    void aMissingTilesetIsAProblemAndTheMapStillOpens() {
        test::put("other/map.tmx",
                  "<map width='1' height='1' tilewidth='8' tileheight='8' orientation='orthogonal'>\n"
                  "<tileset firstgid='1' source='gone.tsx'/>\n"
                  "<layer name='BG1' width='1' height='1'><data encoding='csv'>1</data></layer></map>");
        QVERIFY(app->open("other/map.tmx"));
        VERIFY_CONTAINS(app->problems().toStdString(), "map.tmx line 2: ");
        VERIFY_CONTAINS(app->problems().toStdString(), "gone.tsx");
        QVERIFY(app->find<QTreeWidget>("problems")->isVisible());
        COMPARE_TEXT(test::listing("other"), "map.tmx");
    }

    void aBrokenEditKeepsTheLastGoodProgramRunning() {
        QVERIFY(app->open());
        app->click(app->objectAt(1));
        app->key(Qt::Key_F5);
        QVERIFY(app->retype("actorFall(slot)", "@"));
        QVERIFY(app->settle());
        VERIFY_CONTAINS(app->problems().toStdString(), "beetle.c line 40: ");
        QVERIFY(!app->script().problemsOn(40).isEmpty());
        const auto where = app->live(1).position;
        QVERIFY(app->waitFor([&] { return app->live(1).position != where; }));

        // The running program's numbers may be elsewhere in the text by now.
        const auto broken = app->text("game/beetle.c");
        app->drag(app->handle(ShapeRole::Hitbox, 1, false), app->units(0, -4));
        COMPARE_TEXT(app->text("game/beetle.c"), broken);
        app->key(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(app->settle());
        QCOMPARE(app->problems(), "");
        QCOMPARE(app->script().problemsOn(40), "");
    }

    void scriptsThatNeverCompiledDoNotPlay() {
        replaceOnDisk("game/gem.c", "gemsCollected++", "gemsLost++");
        QVERIFY(app->open());
        app->key(Qt::Key_F5);
        QVERIFY(app->waitFor([&] { return app->preview().mode() == editor::PlayMode::Stopped; }));
        VERIFY_CONTAINS(app->problems().toStdString(), "gem.c line 20: ");
        QVERIFY(!app->level().workspace().isUnsaved());
    }

    void aFaultPausesOnItsLineAndAFixGoesOn_data() {
        QTest::addColumn<QString>("code");
        QTest::addColumn<QString>("message");
        QTest::newRow("null pointer") << "*(u16 *)0 = 1;" << "null pointer";
        QTest::newRow("endless loop") << "for (;;) {}" << "loop";
    }
    void aFaultPausesOnItsLineAndAFixGoesOn() {
        QFETCH(QString, code);
        QFETCH(QString, message);
        replaceOnDisk("game/burr.c", "objUpdateXY(slot);", "if (frameCount == 20) " + code.toStdString());
        const auto onDisk = contents("game/burr.c");
        QVERIFY(app->open());
        app->key(Qt::Key_F5);
        QVERIFY(app->waitFor([&] { return app->preview().mode() == editor::PlayMode::Paused; }));
        QCOMPARE(app->frame(), 21U);
        VERIFY_CONTAINS(app->problems().toStdString(), "burr.c line 22: ");
        VERIFY_CONTAINS(app->script().problemsOn(22).toStdString(), message.toStdString());

        QVERIFY(app->retype(code, ";"));
        QVERIFY(app->waitFor([&] { return app->preview().moment()->state == Stop::EndOfFrame; }));
        app->key(Qt::Key_F7);
        QVERIFY(app->waitFor([&] { return app->frame() > 25; }));
        QCOMPARE(app->problems(), "");
        COMPARE_TEXT(contents("game/burr.c"), onDisk);
    }

    void typingKeepsLineEndsAndOtherEncodings() {
        const std::string source = "\xEF\xBB\xBF// caf\xE9\r\nint main(void) {\r\n    return 1;\n}";
        test::put("game/main.c", source);
        QVERIFY(app->open());
        QVERIFY(app->retype("return 1;", "int a;"));
        app->key(Qt::Key_Return);
        app->type("return 2;");
        app->key(Qt::Key_S, Qt::ControlModifier);
        QCOMPARE(QByteArray::fromStdString(contents("game/main.c")),
                 "\xEF\xBB\xBF// caf\xE9\r\nint main(void) {\r\n    int a;\r\n    return 2;\n}");
    }

    void closingWithUnsavedWorkAsks_data() {
        QTest::addColumn<QString>("reply");
        QTest::addColumn<bool>("closes");
        QTest::addColumn<bool>("saves");
        QTest::newRow("cancel") << "Cancel" << false << false;
        QTest::newRow("discard") << "Discard" << true << false;
        QTest::newRow("save") << "Save" << true << true;
    }
    void closingWithUnsavedWorkAsks() {
        QFETCH(QString, reply);
        QFETCH(bool, closes);
        QFETCH(bool, saves);
        const auto before = contents("game/res/level.tmj");
        openAndNudge();
        app->answer(reply);
        QCOMPARE(app->window->close(), closes);
        VERIFY_CONTAINS(app->asked.join("").toStdString(), "level.tmj");
        QCOMPARE(contents("game/res/level.tmj") != before, saves);
    }

    void aFailedSaveIsLoudAndKeepsTheWork() {
        QVERIFY(app->open());
        app->click(app->objectAt(1));
        app->setField("width", "13");
        // No file can lie inside another, even for root.
        QVERIFY(app->level().apply("Add a file", Patches{{{FileId("game/beetle.c/inside")}, "text"}}));
        const auto before = contents("game/beetle.c");
        app->answer("OK");
        app->key(Qt::Key_S, Qt::ControlModifier);
        VERIFY_CONTAINS(app->asked.join("").toStdString(), "Nothing was saved");
        COMPARE_TEXT(contents("game/beetle.c"), before);
        QVERIFY(app->window->isWindowModified());
    }

    void aFileChangedOutsideReloads() {
        QVERIFY(app->open());
        replaceOnDisk("game/beetle.c", "width = 12", "width = 30");
        QVERIFY(app->waitFor([&] { return app->level().lookOf("1").shapes[0].bounds.size().x == 30; }));
        QVERIFY(!app->window->isWindowModified());
    }

    void aConflictAsksAndLosesNeitherVersion() {
        openAndNudge();
        app->answer("Theirs");
        replaceOnDisk("game/res/level.tmj", "Fox", "Vixen");
        QVERIFY(app->waitFor([&] { return app->placement(1).position.x == 152; }));
        QCOMPARE(app->asked.size(), 1);
        app->level().undo();
        QCOMPARE(app->placement(1).position.x, 151);
    }
};

QTEST_MAIN(SafetyTest)
#include "safety_test.moc"
