#include "app/cli/cli.h"
#include "core/base/text_file.h"
#include "support/testing.h"
#include "support/toy_engine.h"

#include <QProcess>

#include <filesystem>
#include <sstream>

#include <QXmlStreamReader>

using namespace diorama;
using namespace diorama::test;

class CliTest : public QObject {
    Q_OBJECT

    const std::string original_ =
        "# a field\n1 hero 10 20\n2 walker 50 20 left=40 colour=red\n3 walker 70 20\n";
    std::optional<Scratch> scratch_;
    std::string out_;
    std::string err_;

    int run(std::string_view line) {
        std::ostringstream out;
        std::ostringstream err;
        const int status = cli::run(splitList(line, ' '), toyEngines(), out, err);
        out_ = out.str();
        err_ = err.str();
        return status;
    }

private Q_SLOTS:
    void init() {
        scratch_.emplace();
        put("a.toy", original_);
        put("a.rules", "speed 1\nkill 2\n");
    }
    void cleanup() { scratch_.reset(); }

    void helpAndVersion() {
        QCOMPARE(run("--help"), 0);
        VERIFY_CONTAINS(out_, "disassemble");
        QCOMPARE(run("run --help"), 0);
        VERIFY_CONTAINS(out_, "--record");
        QCOMPARE(run("--version"), 0);
        QVERIFY(out_.starts_with("diorama-cli "));
    }

    void wrongUsageIsStatus2() {
        const std::pair<const char*, const char*> cases[] = {
            {"", "Usage"},
            {"frob a.toy", "there is no command 'frob'"},
            {"list", "FILE is required"},
            {"list a.toy --nope", "--nope"},
            {"run a.toy", "--frames is required"},
            {"run a.toy --frames -1", "not '-1'"},
            {"run a.toy --frames 1 --every 0", "from 1"},
            {"list a.toy --engine nes", "this Diorama has: toy"},
            {"export a.toy -o out --to nes", "no engine 'nes'"},
            {"list a.toy --fields x,hp", "no field 'hp'; the fields are type, x, y, left, z, colour"},
            {"types a.toy --fields hp", "the fields are name, speed"},
            {"run a.toy --frames 1 --trace hp", "the fields are seed, tenth, type, x, y, z"},
            {"edit a.toy --set x=1", "INDEX.FIELD=VALUE"},
            {"edit a.toy --add hero@1", "TYPE@X,Y"},
            {"edit a.toy --remove first", "INDEX"},
            {"import a.toy -o a.toy", "must end in .diorama"},
            {"run a.toy --frames 1 --record a.toy", "ends in .replay"},
            {"convert a.toy a.png", "no engine converts"},
            {"disassemble a.toy", "toy has nothing to disassemble"}};
        for (const auto& [line, message] : cases) {
            QVERIFY2(run(line) == 2, line);
            VERIFY_CONTAINS(err_, message);
            COMPARE_TEXT(out_ + listing() + contents("a.toy"), "a.rules a.toy" + original_);
        }
    }

    void newNeverOverwrites() {
        QCOMPARE(run("new --engine toy game"), 0);
        COMPARE_TEXT(contents("game/include/stdbool.h"), contents(":/c/include/stdbool.h"));
        put("mine/include/stdbool.h", "mine");
        QCOMPARE(run("new --engine toy mine"), 1);
        VERIFY_CONTAINS(err_, "'mine/include/stdbool.h' exists already");
        COMPARE_TEXT(listing("mine/include") + contents("mine/include/stdbool.h"), "stdbool.hmine");
    }

    void importWritesAManifestThatOpens() {
        QCOMPARE(run("import -D A=1 -Iinc a.toy -o levels/a.diorama"), 0);
        for (const auto* part :
             {R"(<file path="../a.rules"/>)", R"(<include path="../inc"/>)", R"(<define value="A=1"/>)"})
            VERIFY_CONTAINS(contents("levels/a.diorama"), part);
        QCOMPARE(run("list levels/a.diorama --fields z,colour,left"), 0);
        COMPARE_TEXT(out_, "index,z,colour,left\n0,0,,0\n1,0,red,40\n2,0,,0\n");
    }

    void listAndTypes() {
        QCOMPARE(run("list a.toy"), 0);
        COMPARE_TEXT(out_ + err_, "index,type,x,y\n0,hero,10,20\n1,walker,50,20\n2,walker,70,20\n");
        QCOMPARE(run("types a.toy"), 0);
        COMPARE_TEXT(out_ + err_, "name,speed\nhero,1\nwalker,1\n");
        QCOMPARE(run("list gone.toy"), 1);
        COMPARE_TEXT(out_ + err_, "diorama: error: cannot read 'gone.toy': there is no such file\n");
    }

    void editUsesTheIndicesFromBefore() {
        QCOMPARE(run("edit --remove 0 --set 1.x=3*16+8 --set 2.y+=1 --set 2.x=-=1 --set 2.z=0 --add hero@9,9 "
                     "--add hero@1,2,0 a.toy"),
                 0);
        COMPARE_TEXT(contents("a.toy"), "# a field\n2 walker 56 20 left=40 colour=red\n3 walker 69 21\n4 "
                                        "hero 9 9 left=1\n5 hero 1 2 left=0\n");
    }

    void editLeavesAnUnchangedFileAlone() {
        const auto longAgo = std::filesystem::last_write_time("a.toy") - std::chrono::hours(1);
        std::filesystem::last_write_time("a.toy", longAgo);
        QVERIFY(run("edit a.toy") == 0 && run("edit a.toy --set 0.x=10") == 0);
        QVERIFY(std::filesystem::last_write_time("a.toy") == longAgo);
    }

    void aRefusedEditChangesNothing() {
        const std::pair<std::string, const char*> cases[] = {
            {"--set 1.x=2000", "a.toy:3:1: error: cannot set x of object 1 (type walker) to '2000'"},
            {"--set 1.hp=1", "no such field"},
            {"--set 1.z=1", "two dimensions"},
            {"--remove 3", "from 0 to 2"},
            {"--add hero@1,2,3", "whose z is '3'"},
            {"--add hero@far,2", "whose x is 'far'"}};
        for (const auto& [option, message] : cases) {
            QCOMPARE(run("edit a.toy --set 0.x=1 " + option), 1);
            VERIFY_CONTAINS(err_, message);
            COMPARE_TEXT(contents("a.toy"), original_);
        }
    }

    void anErrorStopsAnExportButNotASave() {
        QCOMPARE(run("export a.toy -o out --to toy"), 0);
        COMPARE_TEXT(contents("out/walker.txt") + out_ + err_, "50\n70\nExported 2 files, 9 bytes\n");
        put("a.toy", "# broken\n1 hero 1 1\n");
        QCOMPARE(run("export a.toy -o out"), 1);
        COMPARE_TEXT(contents("out/hero.txt") + err_, "10\na.toy:1:1: error: the scenery is broken\n");
        QCOMPARE(run("edit a.toy --set 0.x=2"), 0);
        COMPARE_TEXT(contents("a.toy") + err_,
                     "# broken\n1 hero 2 1\na.toy:1:1: warning: the scenery is broken\n");
    }

    void checkReportsEachProblemOnce() {
        put("a.toy", "1 hero 1 0\n");
        QCOMPARE(run("check a.toy"), 0);
        COMPARE_TEXT(err_, "a.toy:1:1: warning: this is on the edge\n");
        put("a.toy", "1 ghost 1 1\n");
        put("a.rules", "fault 1\n");
        QCOMPARE(run("check a.toy"), 1);
        COMPARE_TEXT(err_, "a.rules:1:1: error: the toy broke\na.toy:1:1: error: there is no type ghost\n");
        put("a.rules", "oops\n");
        QCOMPARE(run("check a.toy"), 1);
        COMPARE_TEXT(err_, "a.rules:1:1: error: this is not a rule\n");
    }

    void runPrintsATrace() {
        put("pad.csv", "frame,buttons\n2,right\n3,\n");
        put("player.csv", "frame,x,y,z\n4,0,0,0\n");
        QCOMPARE(run("run a.toy --frames 5 --every 2 --pad pad.csv --player player.csv --seed 010 --trace "
                     "x,seed,tenth"),
                 0);
        COMPARE_TEXT(out_ + err_, "frame,id,x,seed,tenth\n2,0,22,10,2.20000005\n2,2,72,10,7.19999981\n4,0,1,"
                                  "10,0.100000001\n4,2,74,10,7.4000001\n");
    }

    void runAfterTheEndAndUpToAFault() {
        put("a.toy", "1 hero 0 5\n");
        put("a.rules", "speed 1\nfinish 2\n");
        QCOMPARE(run("run a.toy --frames 3"), 0);
        COMPARE_TEXT(out_, "frame,id,type,x,y\n1,0,hero,1,5\n2,0,hero,2,5\n3,0,hero,2,5\n");
        put("a.rules", "speed 1\nfault 2\n");
        QCOMPARE(run("run a.toy --frames 3 --trace x --record r.replay"), 1);
        COMPARE_TEXT(out_ + err_, "frame,id,x\n1,0,1\na.rules:2:1: error: the toy broke\ndiorama: error: the "
                                  "run stopped in frame 2\n");
        COMPARE_TEXT(listing(), "a.rules a.toy");
    }

    void aRecordingCatchesAChange() {
        put("pad.csv", "frame,buttons\n2,right\n");
        QCOMPARE(run("run a.toy --frames 3 --pad pad.csv --seed 4 --trace x,seed --record r/a.replay"), 0);
        QCOMPARE(run("test r/a.replay"), 0);
        COMPARE_TEXT(out_ + err_, "r/a.replay: passed\n");
        put("a.rules", "speed 2\n");
        QCOMPARE(run("test r/a.replay"), 1);
        COMPARE_TEXT(out_, "r/a.replay: FAILED\n");
        VERIFY_CONTAINS(err_, "frame 3: expected 'at 3 object 0 x == 33', but x is 36");
    }

    void theFrozenReplayStillPasses() {
        scratch_.reset();
        QCOMPARE(run("test frozen/v1/walk.replay"), 0);
        COMPARE_TEXT(out_ + err_, "frozen/v1/walk.replay: passed\n");
        QCOMPARE(run("test frozen/v2"), 0);
        COMPARE_TEXT(out_ + err_, "frozen/v2/pokes.replay: passed\n");
    }

    void aFailureSaysHowTheLevelHasChanged() {
        put("a.toy", "1 hero 0 5\n2 walker 9 5\n");
        put("a.rules", "speed 1\n");
        const std::string start = "diorama replay 2\nengine toy\nfile ../a.toy\nframes 9\n";
        put("tests/box.replay", start + "checksum ../a.rules 0x1\nplacement 1 walker 7 5\n"
                                        "always placement 1 inside 0 0 0 12 9 0\nalways pool < 2\n");
        put("tests/cut.replay", start + "at 3 placement 1 \"<&\x01\xFF");
        put("tests/fine.replay", start + "checksum ../a.rules 0x1\nat 3 placement 1 x == 12\n");
        put("tests/other.replay", start + "placement 1 coin 9 5\nplacement 2 coin 0 0\n");
        QCOMPARE(run("test . --junit out/report.xml"), 1);
        COMPARE_TEXT(out_, "tests/box.replay: FAILED\ntests/cut.replay: FAILED\ntests/fine.replay: passed\n"
                           "tests/other.replay: FAILED\n");
        for (const auto* said :
             {"box.replay:7:1: error: frame 4: expected 'always placement 1 inside 0 0 0 12 9 0'",
              "12 9 0', but it is at 13 5 0", "frame 1: expected 'always pool < 2', but the pool is 2",
              "box.replay:6:1: warning: placement 1 was at 7 5 0 when this was recorded, and is now at 9 5 0",
              "box.replay:5:1: warning: 'a.rules' has changed since this was recorded",
              "cut.replay:5:18: error: this quote is never closed",
              "placement 1 was a coin when this was recorded, but is now a walker",
              "the level now has only 2 placements"})
            VERIFY_CONTAINS(err_, said);
        QVERIFY(err_.find("fine.replay") == std::string::npos);

        QXmlStreamReader report(QByteArray::fromStdString(contents("out/report.xml")));
        QStringList elements;
        while (!report.atEnd())
            if (report.readNext() == QXmlStreamReader::StartElement)
                elements << report.name().toString();
        QVERIFY(!report.hasError());
        QCOMPARE(elements.join(' '),
                 "testsuites testsuite testcase failure testcase error testcase testcase error");
        VERIFY_CONTAINS(contents("out/report.xml"), "tests=\"4\" failures=\"1\" errors=\"2\"");
    }

    void convertAndAssemble() {
        put("loud.txt", "HEY");
        QCOMPARE(run("convert loud.txt quiet.lower"), 0);
        QCOMPARE(run("assemble a.toy --symbols loud.txt --base 0x80240000 -o a.bin"), 0);
        COMPARE_TEXT(contents("quiet.lower") + contents("a.bin"), "hey80240000 HEY");
        QVERIFY(run("convert gone quiet.lower") == 1 &&
                run("assemble a.toy --symbols gone --base 0 -o a.bin") == 1);
    }

    void execRunsACProgram() {
        put("inc/name.h", "#define NAME \"toy\"\n");
        put("a.c", "#include <stdio.h>\n#include <name.h>\nint main(void) { puts(NAME); return CODE; }\n");
        QCOMPARE(run("exec -I inc -D CODE=7 a.c"), 7);
        COMPARE_TEXT(out_ + err_, "toy\n");
        put("a.c", "int main(void) {\n    for (;;) {}\n}\n");
        QCOMPARE(run("exec a.c --max-steps 1000"), 1);
        VERIFY_CONTAINS(err_, "a.c:2:");
        QCOMPARE(run("exec gone.c"), 1);
        VERIFY_CONTAINS(err_, "gone.c");
    }

    void lostOutputIsNotSuccess() {
        std::ostream nowhere(nullptr);
        std::ostringstream err;
        QCOMPARE(
            cli::run(splitList("run a.toy --frames 9 --record r.replay", ' '), toyEngines(), nowhere, err),
            1);
        COMPARE_TEXT(err.str() + listing(), "diorama: error: cannot write to standard output\na.rules a.toy");
        QProcess program;
        program.setStandardOutputFile("/dev/full");
        program.start(qEnvironmentVariable("DIORAMA_BIN") + "/diorama-cli", {"--version"});
        QVERIFY(program.waitForFinished());
        QCOMPARE(program.exitCode(), 1);
    }
};

QTEST_GUILESS_MAIN(CliTest)
#include "cli_test.moc"
