// Sprites, from the game's calls to a frame's images.
#include <QTest>

#include "plugins/opensnes/test_game.h"
#include "support/testing.h"

using namespace diorama;
using test::TestGame;

namespace {

// Tile n of `sheet` has one pixel, in its top left corner, of colour 1 + n % 15. Colour n of every sprite
// palette has a red level of n.
const std::string art = R"(
#include <snes/lzss.h>
u8 sheet[64 * 32];
void makeArt(void) {
    for (int tile = 0; tile < 64; tile++)
        for (int plane = 0; plane < 4; plane++)
            sheet[tile * 32 + plane / 2 * 16 + plane % 2] = ((1 + tile % 15) >> plane & 1) << 7;
    for (int colour = 0; colour < 128; colour++)
        setColor(128 + colour, RGB(colour % 16, 0, 0));
}
void useTable(int sizes) { makeArt(); oamInit(sizes, 1); dmaCopyVram(sheet, 0x2000, sizeof sheet); }
void useEngine(int sizes) {
    OamDynamicConfig config = {0, 0x1000, 0, 0, sizes};
    makeArt();
    oamDynamicInit(&config);
}
void prepare(int id, int frame, int x, int y) {
    oambuffer[id] = (t_sprites){x, y, frame, 0, 1};
    OAM_SET_GFX(id, sheet);
}
)";

int colourAt(const Sprite& sprite, int x, int y) {
    return static_cast<int>(sprite.image->pixels.at(static_cast<std::size_t>(y) * sprite.width + x) >> 19 &
                            31);
}

/// Back to front: place, size, the first pixel's colour, and flips.
std::string describe(const std::vector<Sprite>& sprites) {
    std::string text;
    for (const auto& sprite : sprites)
        text += fmt::format("[{:g},{:g} {}x{} c{}{}{}]", sprite.corner.x, sprite.corner.y, sprite.width,
                            sprite.height, colourAt(sprite, 0, 0), sprite.flipX ? " X" : "",
                            sprite.flipY ? " Y" : "");
    return text;
}

} // namespace

class SpritesTest : public QObject {
    Q_OBJECT

    TestGame game_;

    /// The sprites, or else what went wrong.
    std::string play(const std::string& setUp, const std::string& frame = "", int frames = 1,
                     const std::string& functions = "") {
        const auto report = game_.play(TestGame::program(art + functions, setUp, frame), frames);
        return report.empty() ? shown() : report;
    }
    std::string shown() const { return describe(game_.frame().sprites); }

private Q_SLOTS:
    void init() { game_ = TestGame(); }

    void nothingShowsUntilTheGamePlacesIt() {
        COMPARE_TEXT(play("makeArt(); dmaCopyVram(sheet, 0, 32); oam_update_flag = 1;"), "");
    }

    void decodesPlanesAndColours() {
        COMPARE_TEXT(play("u8 tile[32] = {[2] = 0x41, [3] = 0x01, [18] = 0x01, [19] = 0x21};"
                          "u16 colours[16] = {0x7FFF, 0x001F, [8] = 0x03E0, [15] = 0x4000};"
                          "oamInitGfxSet(tile, 32, (u8 *)colours, 32, 3, 0x4000, OBJ_SIZE8_L16);"
                          "oamSet(0, 5, 7, 0, 3, 0, 0);"),
                     "[5,6 8x8 c0]");
        const auto pixels = game_.frame().sprites[0].image->pixels;
        QCOMPARE(std::vector(pixels.begin() + 8, pixels.begin() + 16),
                 (std::vector<std::uint32_t>{0, 0xFFFF0000, 0xFF00FF00, 0, 0, 0, 0, 0xFF000084}));
    }

    void lowerNumbersAreInFrontWhateverTheirPriority() {
        COMPARE_TEXT(play("useTable(OBJ_SIZE16_L32); oamSet(0, 1, 11, 0, 0, 0, OBJ_FLIPX);"
                          "oamSet(9, -4, 21, 2, 0, 3, OBJ_FLIPY); oamSetSize(9, OBJ_LARGE);"),
                     "[-4,20 32x32 c3 Y][1,10 16x16 c1 X]");
    }

    void aLargeSpriteWrapsWithinItsRowOfTiles() {
        COMPARE_TEXT(play("useTable(OBJ_SIZE16_L32); oamSet(0, 0, 1, 15, 0, 0, 0);"), "[0,0 16x16 c1]");
        const auto sprite = game_.frame().sprites[0];
        QCOMPARE(colourAt(sprite, 8, 0), 1);
        QCOMPARE(colourAt(sprite, 0, 8), 2);
        QCOMPARE(colourAt(sprite, 8, 8), 2);
    }

    void highTilesAreInTheSecondTable() {
        COMPARE_TEXT(
            play("useTable(0); dmaCopyVram(sheet + 5 * 32, 0x3000, 32); oamSet(0, 0, 1, 256, 0, 0, 0);"),
            "[0,0 8x8 c6]");
    }

    void hiddenSpritesStayHidden() {
        COMPARE_TEXT(play("useTable(0); for (int id = 0; id < 4; id++) oamSet(id, id, 1, 0, 0, 0, 0);"
                          "oamHide(0); oamSetVisible(0, 1); oamSetY(1, OBJ_HIDE_Y); oamSetX(2, 256); "
                          "oamSet(128, 0, 1, 0, 0, 0, 0);"),
                     "[3,0 8x8 c1]");
    }

    void directWritesShowOnceTheyAreFlagged() {
        COMPARE_TEXT(play("useTable(0); oamSet(0, 1, 1, 0, 0, 0, 0); WaitForVBlank(); oamMemory[0] = 50;"
                          "WaitForVBlank(); oam_update_flag = 1;",
                          "", 2),
                     "[1,0 8x8 c1]");
        game_.step();
        COMPARE_TEXT(shown(), "[50,0 8x8 c1]");
    }

    void aMirroredMetaspriteSwapsItsPartsAndSkipsThoseOffScreen() {
        COMPARE_TEXT(play("MetaspriteItem parts[] = {METASPR_ITEM(0, 0, 0, 0), METASPR_ITEM(0, 300, 0, 0),"
                          "METASPR_ITEM(8, 0, 1, OBJ_FLIPX), METASPR_TERM}; useTable(0);"
                          "u8 next = oamDrawMetaFlip(0, 40, 11, parts, 2, 0, OBJ_SMALL, 1, 0, 16, 8);"
                          "oamSet(next, next, 1, 0, 0, 0, 0);"),
                     "[2,0 8x8 c1][40,10 8x8 c4][48,10 8x8 c3 X]");
    }

    void unpacksTiles() {
        // One literal, repeated 18 and 13 times: every plane of the first column.
        COMPARE_TEXT(play("u8 packed[] = {0x10, 32, 0, 0, 0x60, 0x80, 0xF0, 0, 0xA0, 0};"
                          "useTable(0); LzssDecodeVram(packed, 0x2000); oamSet(0, 0, 1, 0, 0, 0, 0);"),
                     "[0,0 8x8 c15]");
        QCOMPARE(colourAt(game_.frame().sprites[0], 0, 7), 15);
    }

    void aSpriteThatIsNotPlacedAgainMovesWithTheCamera() {
        game_.map.assign(28, std::string(100, ' '));
        COMPARE_TEXT(play("useTable(0); oamSet(0, 8, 9, 0, 0, 0, 0); WaitForVBlank(); x_pos = 30;",
                          "oamSet(1, 100 - x_pos, 1, 1, 0, 0, 0); x_pos += 2;", 2),
                     "[100,0 8x8 c2][40,8 8x8 c1]");
    }

    void dynamicSpritesTakeTheirFrameFromTheSheet() {
        COMPARE_TEXT(
            play("useEngine(OBJ_SIZE8_L16); prepare(5, 9, 10, 20); prepare(6, 3, 300, -40);"
                 "oamDynamicSetSize(6, 8); oambuffer[6].oamattribute = OBJ_NAMETABLE_HIGH | OBJ_FLIPX;",
                 "oamDynamicDraw(5); oamDynamicDraw(6);"),
            "[300,-40 8x8 c4 X][10,20 16x16 c5]");
        QCOMPARE(colourAt(game_.frame().sprites[1], 8, 8), 7);
    }

    void aDynamicSpriteChangesOnlyWhenRefreshedAndGoesWhenNotDrawn() {
        COMPARE_TEXT(play("useEngine(OBJ_SIZE16_L32); prepare(0, 0, 0, 0);",
                          "if (frame_count < 3) oamDynamicDraw(0); oambuffer[0].oamframeid = 1; "
                          "oambuffer[0].oamrefresh = frame_count == 1;",
                          2),
                     "[0,0 32x32 c1]");
        game_.step();
        COMPARE_TEXT(shown(), "[0,0 32x32 c5]");
        game_.step();
        COMPARE_TEXT(shown(), "");
    }

    void aDynamicSpriteInheritsTheTilesOfOneThatWasDrawnBeforeIt() {
        COMPARE_TEXT(play("useEngine(0); prepare(0, 0, 0, 0); prepare(1, 1, 50, 0);",
                          "if (frame_count == 0) oamDynamicDraw(0); oamDynamicDraw(1);", 2),
                     "[50,0 16x16 c1]");
    }

    void sevenSpritesGetTheirTilesInEachFrame() {
        play("useEngine(0); for (int id = 0; id < 9; id++) prepare(id, 0, id, 0);",
             "for (int id = 0; id < 9; id++) oamDynamicDraw(id);");
        QCOMPARE(game_.frame().sprites.size(), 7U);
        game_.step();
        QCOMPARE(game_.frame().sprites.size(), 9U);
    }

    void drainingWaitsForEveryUpload() {
        play("useEngine(0); for (int id = 0; id < 15; id++) { prepare(id, 0, id, 0); oamDynamicDraw(id); }"
             "oamDynamicDrainQueue(); objNew(0, frame_count, 0);",
             "", 4);
        QCOMPARE(game_.field(0, "x"), 3);
    }

    void aDynamicMetaspriteUsesOneEntryForEachPart() {
        COMPARE_TEXT(
            play(
                "MetaspriteItem parts[] = {METASPR_ITEM(0, 0, 1, 0), METASPR_ITEM(0, 8, 2, 0), METASPR_TERM};"
                "useEngine(0); oambuffer[4].oamrefresh = 1; oamMetaDrawDyn(4, 10, 20, parts, sheet, "
                "OBJ_SMALL);"),
            "[10,28 8x8 c3][10,20 8x8 c2]");
    }

    void mistakesAreReportedOnce_data() {
        QTest::addColumn<QString>("frame");
        QTest::addColumn<QString>("message");
        QTest::newRow("frame") << "oambuffer[0].oamframeid = 64; oamDynamicDraw(0);" << "oamframeid is 64";
        QTest::newRow("cells") << "for (int n = 0; n < 65; n++) oamDynamicDraw(0);" << "room for 64";
        QTest::newRow("queue") << "for (int n = 0; n < 60; n++) { prepare(0, 0, 0, 0); oamDynamicDraw(0); }"
                               << "more than 128 sprites wait";
        QTest::newRow("table") << "oamDynamicSetSize(0, 8); for (int n = 0; n < 129; n++) oamDynamicDraw(0);"
                               << "more than 128 sprites are drawn";
    }
    void mistakesAreReportedOnce() {
        QFETCH(QString, frame);
        QFETCH(QString, message);
        const auto report = play("useEngine(0);", frame.toStdString(), 5);
        VERIFY_CONTAINS(report, "main.c:");
        QCOMPARE(QString::fromStdString(report).count(message), 1);
    }

    void drawingWithoutTheEngineIsReported() {
        VERIFY_CONTAINS(play("oamDynamicDraw(0);"), "call oamDynamicInit first");
    }

    void badPointersDrawNothing() {
        COMPARE_TEXT(play("useEngine(0); prepare(0, 1, 0, 0); OAM_SET_GFX(0, 0); dmaCopyVram((u8 "
                          "*)0x7FFFFFF0, 0, 0xFFFF);",
                          "oamDynamicDraw(0);"),
                     "");
    }

    void equalSpritesShareAnImageUntilThePaletteChanges() {
        play("useTable(0); oamSet(0, 0, 1, 0, 0, 0, 0); oamSet(1, 9, 1, 0, 0, 0, OBJ_FLIPX); "
             "WaitForVBlank(); setColor(129, 9);");
        const auto image = game_.frame().sprites[0].image;
        QCOMPARE(game_.frame().sprites[1].image, image);
        game_.step();
        COMPARE_TEXT(shown(), "[9,0 8x8 c9 X][0,0 8x8 c9]");
    }

    void anObjectLooksLikeWhatItAskedForEvenWhileItsTilesWait() {
        for (int index = 0; index < 60; ++index)
            game_.table.push_back({index * 4, 16, 1, index % 8, 0});
        play("useEngine(0); objInitFunctions(1, init, update, 0); objLoadObjects(table);", "objUpdateAll();",
             1,
             "void init(u16 x, u16 y, u16 type, u16 frame, u16 unused) {"
             "  prepare(objNew(type, x, y) & 0xFF, frame, x + 2, y - 3); }"
             "void update(u16 slot) { oambuffer[slot].oamrefresh &= frame_count == 0; oamDynamicDraw(slot); "
             "}");
        const auto survey = game_.session->runtime()->survey(game_.observer);
        COMPARE_TEXT(describe(survey.looks.at(101).sprites), "[2,-3 16x16 c3]");
        COMPARE_TEXT(describe(survey.looks.at(159).sprites), "[2,-3 16x16 c7]");
    }
};

QTEST_GUILESS_MAIN(SpritesTest)
#include "sprites_test.moc"
