// The SDK's calls that compute, wait or make a sound.
#include <QTest>

#include "core/base/resources.h"
#include "plugins/opensnes/test_game.h"
#include "support/testing.h"

using namespace diorama;
using test::TestGame;

class CallsTest : public QObject {
    Q_OBJECT

    TestGame game_;
    std::string events_;

    /// With every header that the preview supports.
    std::string play(const std::string& setUp, const std::string& frame = "", int frames = 1,
                     const std::string& functions = "") {
        std::string includes;
        for (const auto& [name, bytes] : resources()) {
            if (name.starts_with("opensnes/include/snes/") && bytes.find("#error") == std::string_view::npos)
                includes += fmt::format("#include <{}>\n", name.substr(name.rfind("snes/")));
        }
        game_.observer.onEvent = [this](const Event& event) { events_ += event.text + ";"; };
        return game_.play(TestGame::program(includes + functions, setUp, frame), frames);
    }

private Q_SLOTS:
    void init() {
        game_ = TestGame();
        events_.clear();
    }

    void computes_data() {
        QTest::addColumn<QString>("expression");
        QTest::addColumn<int>("value");
        const auto row = [](const char* expression, int value) {
            QTest::newRow(expression) << expression << value;
        };
        row("fixMul(FIX(3), 0x180)", 0x480);
        row("fixMul(-1, 0x180)", -1);
        row("fixDiv(FIX(-7), FIX(2))", -0x380);
        row("fixDiv(1, 0) + div16(5, 0) + mod16(5, 0)", 0);
        row("fixLerp(100, 0, 129)", 50);
        row("fixSqrt(FIX(2))", 352);
        row("fixClamp(-9, -3, 3)", -3);
        row("mul16(300, 300)", 24464);
        row("fixSin(16)", 97);
        row("fixCos(128)", -256);
        row("sine_table[250]", -37);
        row("ease_in_quad(128)", 64);
        row("ease_out_quad(128)", 192);
        row("atan2_8(-1000, -1000)", 160);
        row("atan2_8(10, 0)", 64);
        row("fix32Mul(FIX32(-3), 0x18000)", -0x48000);
        row("fix32Div(FIX32(1), FIX32(3))", 0x5555);
        row("fix32Lerp(FIX32(2), FIX32(4), 0x4000)", 0x28000);
        row("fix32Sin(192)", -0x10000);
        row("lkup16oamS[9]", 0x440);
        row("collideRect(&a, &(Rect){10, 0, 5, 5})", 0);
        row("collideRect(&a, &(Rect){9, -4, 5, 5})", 1);
        row("collideRectEx(&a, &(Rect){7, -4, 9, 6}, &x, &y), x * 100 + y", -298);
        row("collidePoint(9, 9, &a) * 2 + collidePoint(10, 9, &a)", 2);
        row("rectContains(&a, &a) * 2 + rectContains(&(Rect){1, 1, 10, 2}, &a)", 2);
        row("rectSetPos(&a, -8, 2), rectGetCenter(&a, &x, &y), x * 100 + y", -293);
        row("collideTileEx(16, 31, bytes, 2, 16)", 7);
        row("collideTile(16, 0, bytes, 2)", 1);
        row("collideRectTile(&a, bytes, 2) * 2 + collideRectTile(&(Rect){0, 0, 8, 8}, bytes, 2)", 2);
        row("bgSetScroll(2, 5, 6), bgSetScrollY(2, 8), bgGetScrollX(2) * 10 + bgGetScrollY(2)", 58);
        row("sramSaveOffset(bytes, 4, 100), sramLoadOffset(bytes, 2, 103), bytes[0] * 10 + bytes[1]", 70);
        row("sramChecksum(bytes, 4)", 5);
        row("snesmodLoadEffect(9), snesmodLoadEffect(9)", 1);
        row("audioPlaySample(1), audioPlaySample(1), audioPlaySample(1), audioStopVoice(1), "
            "audioPlaySample(1)",
            1);
        row("textModeInit(), text_config.map_width", 32);
        row("fadeOut(2), getFrameCount() * 100 + getBrightness()", 3200);
        row("fadeIn(0), getFrameCount() * 100 + getBrightness()", 15);
        row("mosaicSetSize(13), mosaicFadeOut(3), frame_count * 100 + mosaicGetSize()", 615);
        row("WaitForVBlank(), resetFrameCount(), WaitForVBlank(), frame_count", 1);
    }
    void computes() {
        QFETCH(QString, expression);
        QFETCH(int, value);
        COMPARE_TEXT(play("Rect a = {0, 0, 10, 10}; s16 x, y; u8 bytes[] = {0, 2, 0, 7}; s32 result = (" +
                              expression.toStdString() + "); objNew(0, result, result >> 16);",
                          "", 40),
                     "");
        QCOMPARE(static_cast<std::int32_t>(game_.field(0, "y") << 16 | game_.field(0, "x")), value);
    }

    void whatCannotBeKnownIsAnError() {
        VERIFY_CONTAINS(play("return snesmodGetPosition();"), "does not run the sound processor");
        VERIFY_CONTAINS(play("return REG_RDMPYL;"), "cannot know the value of hardware register $4216");
        VERIFY_CONTAINS(play("bgSetScroll(4, 0, 0);"), "there is no background 4");
        VERIFY_CONTAINS(play("u8 two[2]; sramSaveOffset(two, 2, 32767);"), "do not fit in a saved game");
    }

    void thePadRegistersHoldThePad() {
        COMPARE_TEXT(play("WaitForVBlank(); while (REG_HVBJOY & 1) {} objNew(0, REG_JOY1L | REG_JOY1H << 8, "
                          "REG_JOY2L);"),
                     "");
        game_.step(1, {.buttons = 0x801});
        QCOMPARE(game_.field(0, "x"), 0x8010);
        QCOMPARE(game_.field(0, "y"), 0);
    }

    void aSoundRepeatedEveryFrameIsOneEventUntilItPauses() {
        COMPARE_TEXT(
            play("snesmodInit(); snesmodPlay(0); setMode(1, 0);",
                 "snesmodProcess(); if (frame_count != 5) snesmodPlayEffect(2, 127, 128, SNESMOD_PITCH_LOW);",
                 10),
            "");
        COMPARE_TEXT(events_,
                     "snesmodPlay(0);snesmodPlayEffect(2, 127, 128, 4);snesmodPlayEffect(2, 127, 128, 4);");
    }

    void theInterruptHandlerRunsOnceAFrameUntilCleared() {
        COMPARE_TEXT(play("objNew(0, 0, 0); nmiSet(tick);", "if (frame_count == 3) nmiClear();", 6,
                          "void tick(void) { W.count++; }"),
                     "");
        QCOMPARE(game_.field(0, "count"), 3);
    }

    void aPushedSceneStartsInTheNextFrame() {
        COMPARE_TEXT(
            play("sceneRun(&first);", "", 5,
                 "void say(char what) { consoleNocashMessage((char[]){what, '0' + frame_count, 0}); }"
                 "void start(void) { say('i'); }"
                 "void leave(void) { say('b'); scenePop(); scenePop(); }"
                 "const Scene second = {start, leave};"
                 "void enter(void) { say('a'); if (frame_count == 1) scenePush(&second); }"
                 "const Scene first = {start, enter};"),
            "");
        COMPARE_TEXT(events_, "i0;a1;i2;b2;a3;a4;");
    }

    void theGameMayUseTheSdksNamesForItself() {
        COMPARE_TEXT(
            game_.play("#include <snes/object.h>\nint sine_table = 3; int fadeIn(void) { return 4; }"
                       "int main(void) { objInitEngine(); objNew(0, sine_table, fadeIn()); return 0; }"),
            "");
        QCOMPARE(game_.field(0, "x") * 10 + game_.field(0, "y"), 34);
    }
};

QTEST_GUILESS_MAIN(CallsTest)
#include "calls_test.moc"
