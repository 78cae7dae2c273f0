// The `diorama` program's own command line.
#include <QTest>

#include "app/engines.h"
#include "core/document/open_project.h"
#include "core/document/starter.h"
#include "support/testing.h"

#include <QImage>
#include <QProcess>

using namespace diorama;

class ProgramTest : public QObject {
    Q_OBJECT

    std::string said_;

    int run(const QStringList& arguments, bool hasDisplay = true, const QString& setting = {}) {
        auto environment = QProcessEnvironment::systemEnvironment();
        if (!setting.isEmpty())
            environment.insert(setting.section('=', 0, 0), setting.section('=', 1));
        environment.insert("XDG_CONFIG_HOME", QDir("settings").absolutePath());
        if (!hasDisplay)
            for (const auto* name : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"})
                environment.remove(name);
        QProcess process;
        process.setProcessEnvironment(environment);
        process.setProcessChannelMode(QProcess::MergedChannels);
        process.start(qEnvironmentVariable("DIORAMA_BIN") + "/diorama", arguments);
        const bool exited = process.waitForFinished(120000) && process.exitStatus() == QProcess::NormalExit;
        said_ = process.readAll().toStdString();
        return exited ? process.exitCode() : -1;
    }

private Q_SLOTS:
    void answersWithNoDisplay() {
        QCOMPARE(run({"--help"}, false), 0);
        VERIFY_CONTAINS(said_, "--screenshot");
        QCOMPARE(run({"--version"}, false), 0);
        VERIFY_CONTAINS(said_, "diorama 0.");
        QCOMPARE(run({"--bogus"}, false), 2);
        QCOMPARE(run({"--engine", "nes"}, false), 2);
        QCOMPARE(run({"--screenshot", "a.png", "--frame", "x", "game"}, false), 2);
        QCOMPARE(run({}, false), 1);
        VERIFY_CONTAINS(said_, "no display");
    }

    void playsWithoutOpenGl_data() {
        QTest::addColumn<QString>("engine");
        QTest::newRow("QT_XCB_GL_INTEGRATION=none") << "sm64";
        QTest::newRow("MESA_GL_VERSION_OVERRIDE=2.1") << "opensnes";
        QTest::newRow("QT_QPA_PLATFORM=offscreen") << "opensnes";
    }

    void playsWithoutOpenGl() {
        QFETCH(const QString, engine);
        const test::Scratch scratch;
        Diagnostics diagnostics;
        QVERIFY(writeStarter(findEngine(builtInEngines(), engine.toStdString())->describe(), "game",
                             diagnostics));
        const int status = run({"--screenshot", "a.png", "--frame", "2", "game/level.diorama"}, true,
                               QTest::currentDataTag());
        VERIFY_CONTAINS(said_, "there is no OpenGL 3.3");
        QCOMPARE(status, 0);
        QVERIFY(!QImage("a.png").isNull());
    }

    void savesAPictureOfTheFrameAskedFor() {
        const test::Scratch scratch;
        Diagnostics diagnostics;
        QVERIFY(writeStarter(findEngine(builtInEngines(), "opensnes")->describe(), "game", diagnostics));
        QCOMPARE(run({"--screenshot", "early.png", "--frame", "2", "game"}), 0);
        QCOMPARE(run({"--screenshot", "late.png", "--frame", "40", "game"}), 0);
        const QImage early("early.png");
        QVERIFY(early.width() >= 1280);
        QVERIFY(early != QImage("late.png"));

        QCOMPARE(run({"--screenshot", "none.png", "gone.tmj"}), 1);
        VERIFY_CONTAINS(said_, "gone.tmj");
        test::put("game/gem.c", "oops");
        QCOMPARE(run({"--screenshot", "broken.png", "--frame", "2", "game"}), 1);
        VERIFY_CONTAINS(said_, "gem.c:1:");
    }
};

QTEST_GUILESS_MAIN(ProgramTest)
#include "program_test.moc"
