// Bad input, and the moments when work could be lost.
#include <QTest>

#include "editor/window/long_work.h"
#include "gui/driver.h"

using namespace diorama;
using test::contents;
using test::Driver;

class SafetyTest : public QObject {
    Q_OBJECT

    std::unique_ptr<Driver> app_;

    static void replaceOnDisk(const std::string& path, const std::string& from, const std::string& to) {
        auto text = contents(path);
        test::put(path, text.replace(text.find(from), from.size(), to));
    }
    void openAndNudge() {
        QVERIFY(app_->open());
        app_->click(app_->objectAt(1));
        app_->key(Qt::Key_Left);
    }

public:
    static void initMain() { editor::prepareApplication(); }

private Q_SLOTS:
    void init() { app_ = std::make_unique<Driver>(); }
    void cleanup() { app_.reset(); }

    void aTruncatedMapIsRefusedAndTheOpenLevelStays() {
        QVERIFY(app_->open());
        const auto half = contents("game/res/level.tmj").substr(0, 2000);
        test::put("other/cut.tmj", half);
        app_->answer("OK");
        QVERIFY(app_->open("other/cut.tmj"));
        VERIFY_CONTAINS(app_->asked.join("").toStdString(), "cut.tmj line ");
        COMPARE_TEXT(app_->level().level().name, "level");
        COMPARE_TEXT(contents("other/cut.tmj"), half);
    }

    void aMissingTilesetIsAProblemAndTheMapStillOpens() {
        test::put("other/map.tmx",
                  "<map width='1' height='1' tilewidth='8' tileheight='8' orientation='orthogonal'>\n"
                  "<tileset firstgid='1' source='gone.tsx'/>\n"
                  "<layer name='BG1' width='1' height='1'><data encoding='csv'>1</data></layer></map>");
        QVERIFY(app_->open("other/map.tmx"));
        VERIFY_CONTAINS(app_->problems().toStdString(), "map.tmx line 2: ");
        VERIFY_CONTAINS(app_->problems().toStdString(), "gone.tsx");
        QVERIFY(app_->find<QTreeWidget>("problems")->isVisible());
        COMPARE_TEXT(test::listing("other"), "map.tmx");
    }

    void aBrokenEditKeepsTheLastGoodProgramRunning() {
        QVERIFY(app_->open());
        app_->click(app_->objectAt(1));
        app_->key(Qt::Key_F5);
        QVERIFY(app_->retype("actorFall(slot)", "@"));
        QVERIFY(app_->settle());
        VERIFY_CONTAINS(app_->problems().toStdString(), "beetle.c line 40: ");
        QVERIFY(!app_->script().problemsOn(40).isEmpty());
        const auto where = app_->live(1).position;
        QVERIFY(app_->waitFor([&] { return app_->live(1).position != where; }));

        // The running program's numbers may be elsewhere in the text by now.
        const auto broken = app_->text("game/beetle.c");
        app_->drag(app_->handle(ShapeRole::Hitbox, 1, false), app_->units(0, -4));
        COMPARE_TEXT(app_->text("game/beetle.c"), broken);
        app_->key(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(app_->settle());
        QCOMPARE(app_->problems(), "");
        QCOMPARE(app_->script().problemsOn(40), "");
    }

    void scriptsThatNeverCompiledDoNotPlay() {
        replaceOnDisk("game/gem.c", "gemsCollected++", "gemsLost++");
        QVERIFY(app_->open());
        app_->key(Qt::Key_F5);
        QVERIFY(app_->waitFor([&] { return app_->preview().mode() == editor::PlayMode::Stopped; }));
        VERIFY_CONTAINS(app_->problems().toStdString(), "gem.c line 20: ");
        QVERIFY(!app_->level().workspace().isUnsaved());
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
        QVERIFY(app_->open());
        app_->key(Qt::Key_F5);
        QVERIFY(app_->waitFor([&] { return app_->preview().mode() == editor::PlayMode::Paused; }));
        QCOMPARE(app_->frame(), 21U);
        VERIFY_CONTAINS(app_->problems().toStdString(), "burr.c line 22: ");
        VERIFY_CONTAINS(app_->script().problemsOn(22).toStdString(), message.toStdString());

        QVERIFY(app_->retype(code, ";"));
        QVERIFY(app_->waitFor([&] { return app_->preview().moment()->state == Stop::EndOfFrame; }));
        app_->key(Qt::Key_F7);
        QVERIFY(app_->waitFor([&] { return app_->frame() > 25; }));
        QCOMPARE(app_->problems(), "");
        COMPARE_TEXT(contents("game/burr.c"), onDisk);
    }

    void typingKeepsLineEndsAndOtherEncodings() {
        const std::string source = "\xEF\xBB\xBF// caf\xE9\r\nint main(void) {\r\n    return 1;\n}";
        test::put("game/main.c", source);
        QVERIFY(app_->open());
        QVERIFY(app_->retype("return 1;", "int a;"));
        app_->key(Qt::Key_Return);
        app_->type("return 2;");
        app_->key(Qt::Key_S, Qt::ControlModifier);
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
        app_->answer(reply);
        QCOMPARE(app_->window->close(), closes);
        VERIFY_CONTAINS(app_->asked.join("").toStdString(), "level.tmj");
        QCOMPARE(contents("game/res/level.tmj") != before, saves);
    }

    void aFailedSaveIsLoudAndKeepsTheWork() {
        QVERIFY(app_->open());
        app_->click(app_->objectAt(1));
        app_->setField("width", "13");
        // No file can lie inside another, even for root.
        QVERIFY(app_->level().apply("Add a file", Patches{{{FileId("game/beetle.c/inside")}, "text"}}));
        const auto before = contents("game/beetle.c");
        app_->answer("OK");
        app_->key(Qt::Key_S, Qt::ControlModifier);
        VERIFY_CONTAINS(app_->asked.join("").toStdString(), "Nothing was saved");
        COMPARE_TEXT(contents("game/beetle.c"), before);
        QVERIFY(app_->window->isWindowModified());
    }

    void aFileChangedOutsideReloads() {
        QVERIFY(app_->open());
        replaceOnDisk("game/beetle.c", "width = 12", "width = 30");
        QVERIFY(app_->waitFor([&] { return app_->level().lookOf("1").shapes[0].bounds.size().x == 30; }));
        QVERIFY(!app_->window->isWindowModified());
    }

    void runningOutOfMemoryInLongWorkIsOnlyAMessage() {
        app_->answer("OK");
        QVERIFY(
            !editor::runLongWork(app_->window.get(), "Opening", [](const auto&) { throw std::bad_alloc(); }));
        QCOMPARE(app_->asked, QStringList{"Opening failed.\n\nThere is not enough memory."});
    }

    void aSecondWindowsSaveIsAnOutsideChange() {
        openAndNudge();
        editor::MainWindow second(builtInEngines());
        Diagnostics diagnostics;
        QVERIFY(second.load({{"game/res/level.tmj"}}, diagnostics));
        QVERIFY(app_->level().save(diagnostics));
        QVERIFY(app_->waitFor([&] {
            return *second.level()->files()->read(FileId("game/res/level.tmj")) ==
                   contents("game/res/level.tmj");
        }));
    }

    void aLevelCannotChooseAFolderOutsideItsOwn_data() {
        QTest::addColumn<QString>("folder");
        for (const auto* folder : {"../elsewhere", "link", "planted"})
            QTest::newRow(folder) << folder;
    }

    void aLevelCannotChooseAFolderOutsideItsOwn() {
        QFETCH(const QString, folder);
        QVERIFY(QDir().mkdir("elsewhere") && QDir().mkdir("chosen") && QDir().mkdir("game/planted"));
        QVERIFY(QFile::link("../elsewhere", "game/link"));
        QVERIFY(QFile::link("../../elsewhere/level.o16", "game/planted/level.o16"));
        replaceOnDisk("game/level.diorama", "</diorama>",
                      "<export path='" + folder.toStdString() + "'/></diorama>");
        QVERIFY(app_->open("game/level.diorama"));
        app_->answer("chosen");
        app_->window->findChild<QAction*>("export")->trigger();
        COMPARE_TEXT(test::listing("elsewhere"), "");
        VERIFY_CONTAINS(test::listing("chosen"), "level.o16");
    }

    void aConflictAsksAndLosesNeitherVersion() {
        openAndNudge();
        app_->answer("Theirs");
        replaceOnDisk("game/res/level.tmj", "Fox", "Vixen");
        QVERIFY(app_->waitFor([&] { return app_->placement(1).position.x == 152; }));
        QCOMPARE(app_->asked.size(), 1);
        app_->level().undo();
        QCOMPARE(app_->placement(1).position.x, 151);
    }
};

QTEST_MAIN(SafetyTest)
#include "safety_test.moc"
