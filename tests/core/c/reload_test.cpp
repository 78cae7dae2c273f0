#include <QTest>

#include "core/c/test_game.h"
#include "core/c/vm/reload.h"

using namespace diorama;
using namespace diorama::c;

namespace {

constexpr auto original = R"(
    int abs(int);
    struct Enemy { short width; float radius; int health; } enemies[2];
    const int speeds[] = {30, 31};
    const char *title = "cave";
    int lives = 9, area, kind, distance, doubled, speed, marker, seen, pace;
    unsigned char shade;
    double gravity = 1.5;
    void early(void) {}
    void scratch(void) { int unused[1]; unused[0] = 55; }
    void init(struct Enemy *enemy, int radius) { enemy->width = 16; enemy->radius = radius; enemy->health = 100; }
    void update(void) { marker = 71; doubled = speed * 2; }
    void endFrame(void) { waitFrame(); }
    int main(void) {
        beginSetup();
        int side = 12, mode = 3, step = 44;
        float drift = 0;
        unsigned char tint = abs(kind) + 1;
        int bright = 200;
        tint = bright;
        init(&enemies[0], 80);
        enemies[1] = enemies[0];
        area = side * side;
        if (mode == 3) kind = 1;
        distance = abs(-25);
        speed = speeds[kind];
        scratch();
        endSetup();
        enemies[0].health--;
        enemies[1].health--;
        lives--;
        for (;;) {
            update();
            endFrame();
            seen += step + (int)drift;
            shade = tint == 4;
            pace = 600;
        }
    })";

/// The game above, suspended in its first frame.
class EditedGame : public TestGame {
public:
    explicit EditedGame(MachineOptions machineOptions = {true}) : TestGame(original, {}, machineOptions) {
        start();
    }

    ReloadResult edit(std::string_view from, std::string_view to) {
        source_.replace(source_.find(from), from.size(), to);
        const auto next = build(source_);
        auto result = reload(*program, *next, arena, offset);
        if (!result.replayNeeded)
            program = next;
        return result;
    }
    bool playFrame() { return machine().resume().kind == Outcome::Kind::Suspended; }

private:
    std::string source_ = original;
};

constexpr Address enemyBytes = 12;
constexpr Address radiusOffset = 4;

} // namespace

class ReloadTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void pokesEveryFieldThroughRepeatedEdits() {
        EditedGame game;
        for (int radius = 81; radius < 85; ++radius) {
            const auto result = game.edit(fmt::format(", {})", radius - 1), fmt::format(", {})", radius));
            QCOMPARE(result.reason, "");
            QCOMPARE(result.pokedFields, 2);
            for (const Address enemy : {Address{0}, enemyBytes}) {
                QCOMPARE(game.valueOf<float>("enemies", enemy + radiusOffset), static_cast<float>(radius));
                QCOMPARE(game.originOf("enemies", Storage::Float32, enemy + radiusOffset),
                         std::to_string(radius));
            }
            QVERIFY(game.playFrame());
        }
    }

    void sparesFieldsThatMovedOn() {
        EditedGame game;
        game.machine().memory().edit(GuestPtr<std::int16_t>{game.addressOf("enemies")}) = 17;
        QCOMPARE(game.edit("= 16", "= 24").pokedFields, 1);
        QCOMPARE(game.valueOf<std::int16_t>("enemies"), 17);
        QCOMPARE(game.valueOf<std::int16_t>("enemies", enemyBytes), 24);
    }

    void pokesConstantTableAndItsCopies() {
        EditedGame game;
        QCOMPARE(game.edit("31}", "35}").reason, "");
        QCOMPARE(game.valueOf("speeds", 4), 35);
        QVERIFY(game.playFrame());
        QCOMPARE(game.valueOf("doubled"), 70);
    }

    void pokesSuspendedVariables() {
        EditedGame game;
        QCOMPARE(game.edit("step = 44", "step = 50").reason, "");
        QCOMPARE(game.edit("drift = 0", "drift = 7").reason, "");
        QCOMPARE(game.edit("bright = 200", "bright = 260").reason, "");
        QVERIFY(game.playFrame());
        QCOMPARE(game.valueOf("seen"), 57);
        QCOMPARE(game.valueOf<std::uint8_t>("shade"), 1);
    }

    void changesLiteralThatSetupNeverReached() {
        EditedGame game;
        QCOMPARE(game.edit("600", "601").reason, "");
        QVERIFY(game.playFrame());
        QCOMPARE(game.valueOf("pace"), 601);
    }

    void swapsBodyAndInitialisesNewGlobals() {
        EditedGame game;
        QCOMPARE(game.originOf("marker"), "71");
        QCOMPARE(game.edit("speed * 2;", R"(speed * 3; static int bonus = 5; doubled += bonus + "ab"[kind];)")
                     .reason,
                 "");
        QCOMPARE(game.originOf("marker"), "computed");
        QCOMPARE(game.originOf("doubled"), "computed");
        QVERIFY(game.playFrame());
        QCOMPARE(game.valueOf("doubled"), 31 * 3 + 5 + 'b');
    }

    void renumbersWhatMoved() {
        EditedGame game;
        const auto store = game.originOf("area");
        std::string padding;
        for (int line = 0; line < 300; ++line)
            padding += "marker = 1; ";
        QCOMPARE(game.edit("early(void) {", "early(void) {" + padding).reason, "");
        QCOMPARE(game.originOf("enemies", Storage::Int16), "16");
        QCOMPARE(game.originOf("area"), store);
        QCOMPARE(game.edit("step = 44", "step = 45").reason, "");
        QVERIFY(game.playFrame());
        QCOMPARE(game.valueOf("seen"), 45);
        QCOMPARE(game.edit("side = 12", "side = 13").reason, "set-up computed with the number 12");
    }

    void remembersWhatRanInSetup() {
        EditedGame game;
        QCOMPARE(game.edit("early(void) {", "early(void) { marker = 1;").reason, "");
        QCOMPARE(game.edit("= 100;", "= 100; marker++;").reason, "'init' changed, and it ran during set-up");
    }

    void asksForReplay_data() {
        QTest::addColumn<QByteArray>("from");
        QTest::addColumn<QByteArray>("to");
        QTest::addColumn<QByteArray>("reason");
        const auto row = [](const char* name, const char* from, const char* to, const char* reason) {
            QTest::newRow(name) << QByteArray(from) << QByteArray(to) << QByteArray(reason);
        };
        row("set-up body", "= 100;", "= 100; marker++;", "'init' changed, and it ran during set-up");
        row("suspended body", "{ waitFrame();", "{ marker++; waitFrame();",
            "'endFrame' changed, and it is waiting");
        row("arithmetic", "side = 12", "side = 13", "set-up computed with the number 12");
        row("comparison", "mode = 3", "mode = 4", "set-up computed with the number 3");
        row("native", "-25", "-26", "set-up computed with the number -25");
        row("overwritten field", "= 100", "= 101", "the number 100, and no field holds it");
        row("dead stack", "= 55", "= 56", "the number 55, and no field holds it");
        row("overwritten global", "lives = 9", "lives = 8", "the number 9, and no field holds it");
        row("record", "short width;", "short height, width;", "Enemy' changed");
        row("global's size", "enemies[2]", "enemies[3]", "the layout of 'enemies' changed");
        row("global's type", "unsigned char shade", "int shade", "the layout of 'shade' changed");
        row("initial number", "1.5", "2.5", "the initial value of 'gravity' changed");
        row("initial pointer", "cave", "castle", "the initial value of 'title' changed");
    }

    void asksForReplay() {
        QFETCH(QByteArray, from);
        QFETCH(QByteArray, to);
        QFETCH(QByteArray, reason);
        EditedGame game;
        const auto before = game.arena.snapshot();
        const auto result = game.edit(from.constData(), to.constData());
        QVERIFY(result.replayNeeded);
        QVERIFY2(result.reason.find(reason.constData()) != std::string::npos, result.reason.c_str());
        QVERIFY(game.arena.snapshot() == before);
    }

    void asksForReplayWhenHostDataChanges() {
        TestGame game("int main(void) { return 0; }");
        const std::string source = "extern char tiles[]; int main(void) { return tiles[0]; }";
        game.options.hostData = {{"map", "abc", {{"tiles"}}}};
        game.program = game.build(source);
        game.offset = Machine::create(*game.program, game.arena, {true});
        QCOMPARE(reload(*game.program, *game.build(source), game.arena, game.offset).reason, "");
        game.options.hostData[0].bytes = "abd";
        QVERIFY(reload(*game.program, *game.build(source), game.arena, game.offset).replayNeeded);
    }

    void withoutOriginsAcceptsOnlyTheSameCode() {
        EditedGame game({false});
        QCOMPARE(game.edit("void early", "/* first */ int added(void) { return 1; } void early").reason, "");
        QVERIFY(game.playFrame());
        QCOMPARE(game.valueOf("seen"), 44);
        QVERIFY(game.edit(", 80)", ", 81)").replayNeeded);
    }
};

QTEST_GUILESS_MAIN(ReloadTest)
#include "reload_test.moc"
