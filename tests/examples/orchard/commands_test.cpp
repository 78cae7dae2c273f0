// The example engine, through the real command line.
#include "app/cli/cli.h"
#include "core/base/readers.h"
#include "core/base/text_file.h"
#include "examples/orchard/engine.h"
#include "support/testing.h"

#include <sstream>

using namespace diorama;
using namespace diorama::test;

class CommandsTest : public QObject {
    Q_OBJECT

    std::optional<Scratch> scratch_;
    std::string out_;
    std::string err_;

    int run(const std::vector<std::string>& arguments) {
        std::ostringstream out;
        std::ostringstream err;
        const int status = cli::run(arguments, std::array{&orchard::engine()}, out, err);
        out_ = out.str();
        err_ = err.str();
        return status;
    }
    int runLine(std::string_view line) { return run(splitList(line, ' ')); }

    static void replaceIn(const std::string& path, std::string_view old, std::string_view with) {
        auto text = contents(path);
        put(path, text.replace(text.find(old), old.size(), with));
    }

private Q_SLOTS:
    void init() {
        scratch_.emplace();
        QCOMPARE(runLine("new --engine orchard game"), 0);
    }
    void cleanup() { scratch_.reset(); }

    void theStarterListsChecksAndPassesItsTest() {
        for (const std::string path : {"game/level.diorama", "game", "game/garden.orchard"}) {
            QCOMPARE(runLine("list " + path), 0);
            COMPARE_TEXT(out_, "index,type,x,y,speed\n0,gardener,8,44,1\n1,apple,40,44,0\n2,apple,104,16,0\n"
                               "3,apple,104,72,0\n4,wasp,72,8,1\n");
            QCOMPARE(runLine("types " + path), 0);
            COMPARE_TEXT(out_, "name\ngardener\napple\nwasp\n");
            QCOMPARE(runLine("check " + path), 0);
            QVERIFY2(err_.find("warning:") == std::string::npos, err_.c_str());
        }
        QCOMPARE(runLine("test game/tests"), 0);
        replaceIn("game/game.c", "apple = {8, 8, 0, pick", "apple = {8, 8, 0, 0");
        QCOMPARE(runLine("test game/tests"), 1);
    }

    void anEditRewritesOnlyItsOwnBytes() {
        const std::string head = "\xEF\xBB\xBF# mine\r\n\r\n";
        put("a.orchard", head + "gardener\t0x10 8  3 # her\r\napple 1 1 0\r\nwasp 9 9 2");
        QCOMPARE(
            runLine("edit a.orchard --set 0.y+=100 --set 2.speed= --remove 1 --add apple@5,6 --add wasp@7,8"),
            0);
        COMPARE_TEXT(contents("a.orchard"),
                     head + "gardener\t0x10 108  3 # her\r\nwasp 9 9 1\r\napple 5 6 1\r\nwasp 7 8 1\r\n");
        QVERIFY(contents("a.orchard").starts_with(head));

        put("b.orchard", "apple 1 1 0\nwasp 9 9 2");
        QCOMPARE(runLine("edit b.orchard --remove 1 --remove 0"), 0);
        COMPARE_TEXT(contents("b.orchard"), "");
        QCOMPARE(runLine("edit b.orchard --add apple@5,6"), 0);
        COMPARE_TEXT(contents("b.orchard"), "apple 5 6 1\n");
    }

    void whatDoesNotFitIsRefused() {
        const auto before = contents("game/garden.orchard");
        QCOMPARE(runLine("edit game --set 0.x=256"), 1);
        VERIFY_CONTAINS(err_, "game/garden.orchard:2:11: error: cannot set x");
        QCOMPARE(run({"edit", "game", "--set", "1.type=a, 0}; int b #"}), 1);
        VERIFY_CONTAINS(err_, "is not a name in C");
        COMPARE_TEXT(contents("game/garden.orchard"), before);
        QCOMPARE(runLine("list game/game.c"), 1);
        VERIFY_CONTAINS(err_, "name one .orchard level; these files have 0");
    }

    void everyBadLineIsLocated() {
        put("a.orchard", "apple\napple 1 two 0\n9lives 1 1 5\n");
        QCOMPARE(runLine("list a.orchard"), 1);
        COMPARE_TEXT(err_, "a.orchard:1:1: error: an object is TYPE X Y SPEED, but this line has 1 word\n"
                           "a.orchard:2:9: error: y must be a whole number from 0 to 255, not 'two'\n"
                           "a.orchard:3:1: error: the type '9lives' is not a name in C\n"
                           "a.orchard:3:12: error: speed must be a whole number from 0 to 4, not '5'\n");
    }

    void checksFindWhatTheGameWouldGetWrong() {
        put("game/garden.orchard", "pear 8 8 0\napple 121 88 0\n");
        QCOMPARE(runLine("check game"), 1);
        VERIFY_CONTAINS(err_, "garden.orchard:1:1: error: no source defines the Type 'pear'");
        VERIFY_CONTAINS(
            err_, "garden.orchard:2:7: warning: object 1 (type apple) is off the screen: x is above 120");
        VERIFY_CONTAINS(err_, "the level has no gardener");

        std::string crowd;
        for (int count = 0; count < 33; ++count)
            crowd += "apple 1 1 0\n";
        put("game/garden.orchard", crowd);
        for (const auto* command : {"check game", "run game --frames 1", "export game -o out"}) {
            QCOMPARE(runLine(command), 1);
            VERIFY_CONTAINS(err_, "garden.orchard:33:1: error: the level has 33 objects; the most is 32");
        }
    }

    void itPlaysWithButtonsAndReplaysARecording() {
        put("pad.csv", "frame,buttons\n1,RIGHT\n");
        QCOMPARE(
            runLine(
                "run game --frames 30 --every 30 --pad pad.csv --trace type,x,y,score --record walk.replay"),
            0);
        COMPARE_TEXT(out_, "frame,id,type,x,y,score\n30,0,gardener,38,44,10\n30,2,apple,104,16,10\n"
                           "30,3,apple,104,72,10\n30,4,wasp,72,38,10\n");
        QCOMPARE(runLine("test walk.replay"), 0);
        replaceIn("game/game.c", "addScore(10)", "addScore(5)");
        QCOMPARE(runLine("test walk.replay"), 1);

        put("player.csv", "frame,x,y,z\n1,72,10,0\n");
        QCOMPARE(runLine("run game --frames 1 --player player.csv --trace x,y"), 0);
        VERIFY_CONTAINS(out_, "\n1,0,0,10\n");
    }

    void aRunningWorldTakesNewCodeButNotAMovedObject() {
        const DiskReader disk;
        Observer observer;
        const auto load = [&](const Runtime* previous) {
            const Project project{.files = {FileId("game/garden.orchard"), FileId("game/game.c")}};
            const auto level = orchard::engine().read(project, disk, nullptr, observer.diagnostics);
            return orchard::engine().load(level.value(), disk, {.trackOrigins = true, .previous = previous},
                                          observer.diagnostics);
        };
        const auto first = load(nullptr);
        Arena arena;
        first->start(arena);
        first->step(arena, {}, observer);

        replaceIn("game/game.c", "< 72 ? self->speed", "< 72 ? 20");
        const auto second = load(first.get());
        QVERIFY(second->adopt(arena, *first));
        second->step(arena, {}, observer);
        QVERIFY(second->field(arena, 4, "y") == Value(std::int64_t{8 + 1 + 20}));

        replaceIn("game/garden.orchard", "72   8", "72   9");
        QVERIFY(!load(second.get())->adopt(arena, *second));
        COMPARE_TEXT(takeReport(observer.diagnostics), "");
    }

    void aFaultInABehaviourIsLocated() {
        replaceIn("game/game.c", "% 144", "% (self->speed - 1)");
        QCOMPARE(runLine("run game --frames 1"), 1);
        VERIFY_CONTAINS(err_, "game/game.c:26:");
        VERIFY_CONTAINS(err_, "by zero");
    }

    void theExportCompilesWithTheGame() {
        QCOMPARE(runLine("export game -o out"), 0);
        put("main.c",
            "#include \"game/game.c\"\n#include \"out/garden.inc\"\n"
            "void addScore(unsigned points) {}\n"
            "int main(void) { return level[4].type == &wasp && !level[5].type ? level[4].x : 1; }\n");
        QCOMPARE(runLine("exec main.c -I :/orchard/include"), 72);
    }
};

QTEST_APPLESS_MAIN(CommandsTest)
#include "commands_test.moc"
