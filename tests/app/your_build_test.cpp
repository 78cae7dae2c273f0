#include "app/cli/json.h"
#include "app/commands.h"
#include "support/tiled_text.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>

#include <ranges>

using namespace diorama;
using namespace diorama::test;
using namespace std::chrono_literals;
namespace fs = std::filesystem;

class YourBuildTest : public QObject {
    Q_OBJECT

    std::optional<Scratch> scratch_;

    static Ran runProgram(const QString& program, const QStringList& arguments = {}) {
        QProcess process;
        process.setProcessChannelMode(QProcess::MergedChannels);
        process.start(program, arguments);
        const bool ended = process.waitForFinished(60000);
        return {ended ? process.exitCode() : -1, process.readAll().toStdString()};
    }

    /// As if all of it had been made a minute earlier, so that no test waits for the clock to tick.
    static void age() {
        for (const auto& entry : fs::recursive_directory_iterator("."))
            fs::last_write_time(entry.path(), entry.last_write_time() - 1min);
    }

    /// The steps that ran: "export", "link", both or "nothing". Ninja remembers times, so this waits instead.
    static std::string build(const QString& tool) {
        const auto ran = runProgram(tool);
        QTest::qSleep(20);
        if (ran.status != 0)
            return "failed: " + ran.out;
        const bool exported = ran.out.find("Exported") != std::string::npos;
        const bool linked = ran.out.find("cp out") != std::string::npos;
        return exported && linked ? "export link" : exported ? "export" : linked ? "link" : "nothing";
    }

    static void append(const std::string& path, const std::string& text) { put(path, contents(path) + text); }

    static QJsonObject parsed(const std::string& json) {
        return QJsonDocument::fromJson(QByteArray::fromStdString(json)).object();
    }

private Q_SLOTS:
    void initTestCase() {
        qputenv("PATH", qgetenv("DIORAMA_BIN") + ':' + qgetenv("PATH"));
        qunsetenv("MAKEFLAGS");
    }
    void init() { scratch_.emplace(); }
    void cleanup() { scratch_.reset(); }

    void aBuildExportsOnlyWhenItMust_data() {
        QTest::addColumn<QString>("tool");
        QTest::newRow("make") << "make";
        QTest::newRow("ninja") << "ninja";
    }

    void aBuildExportsOnlyWhenItMust() {
        QFETCH(QString, tool);
        const std::string folder = "my #1 $5 a:b";
        const auto header = folder + "/height.h";
        const auto script = folder + "/level.c";
        put(header, "#define HEIGHT 5\n");
        const std::string body = "const Collision ground[] = {COL_INIT(), COL_VERTEX_INIT(1), COL_VERTEX(0, "
                                 "HEIGHT, 0), COL_TRI_STOP(), COL_END()};\n";
        put(script, "#include <height.h>\n" + body);
        put("level.diorama", requoted("<diorama version=`1` engine=`sm64`><file path=`" + script +
                                      "`/><include path=`" + folder + "`/></diorama>"));
        const std::string line =
            "diorama-cli export level.diorama -o out --depfile out/x.d --stamp out/x.stamp";
        put("Makefile",
            "rom: out/bin/ground.bin\n\tcp $< $@\nout/bin/ground.bin: out/x.stamp ;\nout/x.stamp:\n\t" +
                line + "\n-include out/x.d\n");
        put("build.ninja",
            "rule diorama\n  command = " + line +
                "\n  depfile = out/x.d\n  deps = gcc\n  restat = 1\nrule link\n  command = cp $in "
                "$out\nbuild out/x.stamp | out/bin/ground.bin: diorama\nbuild rom: link "
                "out/bin/ground.bin\n");
        COMPARE_TEXT(build(tool), "export link");
        COMPARE_TEXT(build(tool), "nothing");

        append(header, "// no change to the bytes\n");
        COMPARE_TEXT(build(tool), "export");
        COMPARE_TEXT(build(tool), "nothing");

        const auto before = contents("rom");
        put(header, "#define HEIGHT 6\n");
        COMPARE_TEXT(build(tool), "export link");
        QVERIFY(contents("rom") != before);

        fs::remove(header);
        VERIFY_CONTAINS(build(tool), "height.h");
        QVERIFY(build(tool).starts_with("failed"));
        put(script, "#define HEIGHT 5\n" + body);
        COMPARE_TEXT(build(tool), "export link");
        COMPARE_TEXT(build(tool), "nothing");
        COMPARE_TEXT(contents("rom"), before);
    }

    void makeFollowsNamesThatNoEscapeCovers() {
        const std::string name = "a=b; 50% (old).soc";
        put("addon/SOC/" + name, "");
        succeed("new --engine srb2 game");
        put("Makefile",
            "out/x.d:\n\tdiorama-cli export addon game/level.diorama -o out --depfile $@\ninclude out/x.d\n");
        COMPARE_TEXT(build("make"), "export");
        COMPARE_TEXT(build("make"), "nothing");
        append("addon/SOC/" + name, "# more\n");
        COMPARE_TEXT(build("make"), "export");
        // A new file in a folder that was named, and then a change to it.
        for (int round = 0; round < 2; ++round) {
            put("addon/SOC/../notes.txt", std::to_string(round));
            COMPARE_TEXT(build("make"), "export");
            COMPARE_TEXT(build("make"), "nothing");
        }
    }

    void dependenciesAreFilesOnTheDisk() {
        succeed("new --engine galaxy game");
        succeed("export game/level.diorama -o disc --depfile loose.d");
        for (const auto* name :
             {"level.diorama", "meshes/Moon.obj", "meshes/palette.mtl", "TwinMoonGalaxy/ObjInfo.csv"})
            VERIFY_CONTAINS(contents("loose.d"), std::string("\ngame/") + name + ":\n");
        QVERIFY(contents("loose.d").find(":/") == std::string::npos);
        succeed("export disc/StageData/TwinMoonGalaxy.arc -o again --depfile packed.d");
        QVERIFY(contents("packed.d").starts_with("packed.d: \\\n disc/StageData/TwinMoonGalaxy.arc"));
        QVERIFY(contents("packed.d").find("!/") == std::string::npos);
    }

    void aStampNeverReplacesTheLevel() {
        succeed("new --engine opensnes game");
        const auto before = treeOf(".");
        for (const auto* options :
             {"--stamp game/res/level.tmj", "--depfile game/main.c", "--stamp out/BG1.m16"}) {
            const auto ran = runLine(std::string("export game/level.diorama -o out ") + options);
            QCOMPARE(ran.status, 1);
            VERIFY_CONTAINS(ran.err, "choose another name");
        }
        QCOMPARE(runLine("export game/level.diorama -o out --depfile a=b.d").status, 2);
        QCOMPARE(runLine("export game/level.diorama -o out --depfile game").status, 1);
        QVERIFY(treeOf(".") == before);
    }

    void unchangedOutputsKeepTheirTimes() {
        succeed("new --engine opensnes game");
        succeed("export game/level.diorama -o out");
        age();
        const auto time = fs::last_write_time("out/BG1.m16");
        succeed("edit game/level.diorama --set 0.x+=8");
        VERIFY_CONTAINS(runLine("export game/level.diorama -o out").err, "; 3 unchanged");
        QVERIFY(fs::last_write_time("out/BG1.m16") == time);
        QVERIFY(fs::last_write_time("out/level.o16") > time + 30s);
    }

    void exportsAreReproducible_data() {
        QTest::addColumn<QString>("engine");
        for (const auto& id : engineIds)
            QTest::newRow(id.c_str()) << QString::fromStdString(id);
    }

    void exportsAreReproducible() {
        QFETCH(QString, engine);
        succeed("new --engine " + engine.toStdString() + " game");
        succeed("export game/level.diorama -o first");
        const auto files = treeOf("game");
        for (const auto& [name, bytes] : files | std::views::reverse)
            put("far/Éloigné 2/" + name, bytes);
        age();
        const auto ran =
            runProgram("env", {"-C", "far", "TZ=XYZ-14", "LC_ALL=C.UTF-8", "diorama-cli", "export",
                               QDir("far/Éloigné 2/level.diorama").absolutePath(), "-o", "second"});
        QVERIFY2(ran.status == 0, ran.out.c_str());
        QVERIFY(treeOf("first") == treeOf("far/second"));
    }

    void anAddOnDoesNotPackItsOwnExport() {
        succeed("new --engine srb2 game");
        put("addon/SOC/objects.soc", contents("game/objects.soc"));
        for (const std::string folder : {"addon/build", "addon"}) {
            succeed("export addon game/TEXTMAP -o " + folder);
            const auto first = contents(folder + "/addon.pk3");
            succeed("export addon game/TEXTMAP -o " + folder);
            QVERIFY(contents(folder + "/addon.pk3") == first);
        }
    }

    void watchOutlivesErrorsAndRenames() {
        succeed("new --engine opensnes game");
        const auto map = contents("game/res/level.tmj");
        put("game/res/level.tmj", "{");
        QProcess watcher;
        watcher.start("diorama-cli", {"export", "game/level.diorama", "-o", "game/res", "--watch"});
        std::string said;
        const auto nextRound = [&] {
            for (said.clear(); said.find("Watching") == std::string::npos && watcher.waitForReadyRead(30000);)
                said += watcher.readAllStandardError().toStdString();
            return said;
        };
        watcher.setReadChannel(QProcess::StandardError);
        VERIFY_CONTAINS(nextRound(), "Nothing was exported");

        put("saved", map);
        fs::rename("saved", "game/res/level.tmj");
        VERIFY_CONTAINS(nextRound(), "Exported 4 files");
        const auto objects = contents("game/res/level.o16");
        fs::rename("game/res/level.tmj", "aside");
        VERIFY_CONTAINS(nextRound(), "level.tmj");
        put("game/res/level.tmj", map);
        VERIFY_CONTAINS(nextRound(), "4 unchanged");
        succeed("edit game/level.diorama --set 0.x+=8");
        VERIFY_CONTAINS(nextRound(), "3 unchanged");
        QVERIFY(contents("game/res/level.o16") != objects);
        QVERIFY2(!watcher.waitForReadyRead(500), "its own outputs started it again");

        QCOMPARE(runProgram("sh", {"-c", QString("kill -INT %1").arg(watcher.processId())}).status, 0);
        QVERIFY(watcher.waitForFinished(30000));
        QVERIFY(watcher.exitStatus() == QProcess::NormalExit && watcher.exitCode() == 0);
    }

    void jsonSaysWhatTheTextDoes() {
        succeed("new --engine opensnes game");
        succeed("edit game/level.diorama --set 2.type=40");
        const auto text = runLine("check game/level.diorama --budgets --frames 5");
        const auto ran = runLine("check game/level.diorama --budgets --frames 5 --format json");
        QVERIFY(text.status == 1 && ran.status == 1 && ran.err.empty());
        const auto json = parsed(ran.out);
        QCOMPARE(json["version"], 1);
        QCOMPARE(json["engine"], "opensnes");
        QCOMPARE(json["errors"], 1);
        QString lines;
        for (const auto& entry : json["problems"].toArray()) {
            const auto problem = entry.toObject();
            lines += QString("%1:%2:%3: %4: %5\n")
                         .arg(problem["file"].toString(), QString::number(problem["line"].toInt()),
                              QString::number(problem["column"].toInt()), problem["severity"].toString(),
                              problem["message"].toString());
            if (problem["severity"] == "error")
                QCOMPARE(problem["index"], 2);
        }
        COMPARE_TEXT(lines.toStdString(), text.err);
        lines = "budget,peak,limit,unit,frame,spawner,index,spawned\n";
        for (const auto& entry : json["budgets"].toArray()) {
            QStringList cells;
            for (const auto& column : lines.section('\n', 0, 0).split(','))
                cells << entry.toObject()[column].toVariant().toString();
            lines += cells.join(',') + '\n';
        }
        COMPARE_TEXT(lines.toStdString(), text.out);
        QCOMPARE(runLine("check game/level.diorama --format xml").status, 2);
    }

    void jsonIsValidForAnyBytes() {
        const auto ran = runWords({"check", "--format", "json", "a\"b\t\x01\xFF\xC3\xA9.diorama"});
        QCOMPARE(ran.status, 1);
        const auto json = parsed(ran.out);
        QVERIFY(json["engine"].isNull());
        const auto problem = json["problems"][0].toObject();
        QVERIFY(problem["line"].isNull());
        QVERIFY2(problem["message"].toString().contains("a\"b\t\x01\uFFFDé.diorama"), ran.out.c_str());
        // Overlong, a surrogate, beyond Unicode, and cut short.
        for (const std::string bad :
             {"\xC0\xAF", "\xE0\x80\xAF", "\xED\xA0\x80", "\xF4\x90\x80\x80", "\xF0\x9F\x98"})
            QCOMPARE(parsed(cli::jsonObject({{"a", cli::jsonText(bad + "\\😀")}}))["a"].toString(),
                     QString(std::ssize(bad), QChar(0xFFFD)) + "\\😀");
    }

    void tmx2snesWritesBesideTheMap() {
        succeed("new --engine opensnes game");
        std::string numbers;
        for (int tile = 0; tile < 1024; ++tile)
            numbers += {static_cast<char>(tile % 7), '\0'};
        put("gfx/tiles.map", numbers);
        succeed("export game/res/level.tmj gfx/tiles.map -o expected");
        put("maps/level.tmj", contents("game/res/level.tmj"));
        put("maps/tiles.png", contents("game/res/tiles.png"));
        auto expected = treeOf("expected");
        expected.merge(treeOf("maps"));
        fs::rename("gfx/tiles.map", "gfx/numbers.bin");
        const auto ran = runLine("tmx2snes maps/level.tmj -quiet gfx/numbers.bin");
        COMPARE_TEXT(std::to_string(ran.status) + ran.out + ran.err, "0");
        QVERIFY(treeOf("maps") == expected);

        // Its Makefile goes by the tables' own times.
        age();
        const auto time = fs::last_write_time("maps/BG1.m16");
        VERIFY_CONTAINS(runLine("tmx2snes maps/level.tmj gfx/numbers.bin").err, "Wrote maps/BG1.m16");
        QVERIFY(fs::last_write_time("maps/BG1.m16") > time);

        for (const auto* words : {"", "maps/level.tmj", "-x a b", "a b c", "maps/level.tmj none.map",
                                  "gfx/numbers.bin maps/level.tmj"})
            QVERIFY2(runLine(std::string("tmx2snes ") + words).status == 1, words);
        VERIFY_CONTAINS(succeed("tmx2snes -v"), "diorama-cli ");
        VERIFY_CONTAINS(succeed("tmx2snes -help"), "TILES");
    }
};

QTEST_GUILESS_MAIN(YourBuildTest)
#include "your_build_test.moc"
