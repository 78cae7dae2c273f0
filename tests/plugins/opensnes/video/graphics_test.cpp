// Graphics that are not built yet.
#include <QTest>

#include "core/base/readers.h"
#include "core/play/session.h"
#include "plugins/opensnes/runtime/load.h"
#include "plugins/opensnes/video/video.h"
#include "support/testing.h"

#include <png.h>

using namespace diorama;
using opensnes::noGraphics;

namespace {

/// 32 by 16, so two rows of four tiles. Tile n is filled with colour n + 1, whose red is 8n + 15.
std::string picture() {
    std::array<png_byte, 512> pixels{};
    for (std::size_t index = 0; index < pixels.size(); ++index)
        pixels[index] = static_cast<png_byte>(1 + index / 256 * 4 + index % 32 / 8);
    std::array<png_byte, 27> palette{0, 255, 128};
    for (std::size_t colour = 1; colour < 9; ++colour)
        palette[colour * 3] = static_cast<png_byte>(colour * 8 + 7);
    png_image image{.version = PNG_IMAGE_VERSION,
                    .width = 32,
                    .height = 16,
                    .format = PNG_FORMAT_RGB_COLORMAP,
                    .colormap_entries = 9};
    std::string bytes(1024, '\0');
    png_alloc_size_t size = bytes.size();
    png_image_write_to_memory(&image, bytes.data(), &size, 0, pixels.data(), 0, palette.data());
    return bytes.substr(0, size);
}

/// Each tile's colour, with a bar after every 16.
std::string tileColours(const std::string& tiles) {
    std::string text;
    for (std::size_t at = 0; at + 32 <= tiles.size(); at += 32) {
        const int colour =
            (tiles[at] & 1) | (tiles[at + 1] & 2) | (tiles[at + 16] & 4) | (tiles[at + 17] & 8);
        text += fmt::format("{}{}", colour, at % 512 == 480 ? "|" : "");
    }
    return text;
}

} // namespace

class GraphicsTest : public QObject {
    Q_OBJECT

    MemoryReader files_;
    std::vector<FileId> read_;

    std::string build(std::string_view path) {
        return opensnes::buildGraphics(FileId(path), files_, read_).value_or("(not graphics)");
    }

private Q_SLOTS:
    void init() {
        files_ = MemoryReader();
        read_.clear();
        files_.put("/game/res/hero.png", picture());
    }

    void followsTheMakefile_data() {
        const QString by8 = "1234567800000000|";
        const QString by16 = "1234000000000000|5678000000000000|";
        QTest::addColumn<QString>("makefile");
        QTest::addColumn<QString>("tiles");
        QTest::newRow("no rule") << "" << by8;
        QTest::newRow("own rule")
            << "res/antihero.pic: res/antihero.png\n\t$(GFX4SNES) -s 32 -i $<\n"
               "res/hero.pic res/hero.pal: res/hero.png\n\t@echo a=b: c\n\t@$(GFX4SNES) -s 16 -i $<\n"
            << by16;
        QTest::newRow("pattern") << "%.pic: %.png\n\tgfx4snes -s 16 -i $<\n" << by16;
        QTest::newRow("rule over pattern")
            << "%.pic: %.png\n\tgfx4snes -s 16 -i $<\nhero.pic: hero.png\n\tgfx4snes -i $<\n"
            << by8;
        QTest::newRow("several commands")
            << "art: a.png hero.png\n\tgfx4snes -s 32 -i a.png\n\tgfx4snes -s 16 -i res/hero.png\n"
            << by16;
        QTest::newRow("sprite size") << "SPRITE_SIZE := 16 # large\n" << by16;
        QTest::newRow("CRLF and variables") << "FLAGS = -p \\\r\n --til-size 16\r\nhero.pic: "
                                               "$(RES)/Hero.PNG\r\n\t$(GFX4SNES) ${FLAGS} -i $<\r\n"
                                            << by16;
        QTest::newRow("blank tile") << "%.pic: %.png\n\tgfx4snes -b -i $<\n" << "0123456780000000|0";
    }
    void followsTheMakefile() {
        QFETCH(QString, makefile);
        QFETCH(QString, tiles);
        const auto file = files_.put("/game/Makefile", makefile.toStdString());
        COMPARE_TEXT(tileColours(build("/game/res/hero.pic")), tiles.toStdString());
        QCOMPARE(read_, (std::vector{FileId("/game/res/hero.png"), file}));
    }

    void aPaletteKeepsTheTopFiveBits() {
        QCOMPARE(build("/game/res/hero.pal").size(), 512U);
        files_.put("/game/Makefile", "%.pic: %.png\n\tgfx4snes -o 3 -i $<\n");
        QCOMPARE(build("/game/res/hero.pal"), std::string("\xE0\x43\x01\x00\x02\x00", 6));
    }

    void whatCannotBeMadeIsMarked() {
        COMPARE_TEXT(build("/game/res/hero.map"), "(not graphics)");
        QVERIFY(build("/game/res/absent.pic") == noGraphics);
        files_.put("/game/res/cut.png", picture().substr(0, 80));
        QVERIFY(build("/game/res/cut.pic") == noGraphics);
        for (const std::string options : {"-m", "-z", "-s 0", "-s 24", "-s"}) {
            files_.put("/game/Makefile", "%.pic: %.png\n\tgfx4snes " + options);
            QVERIFY2(build("/game/res/hero.pic") == noGraphics, options.c_str());
        }
    }

    void aSpriteWithNoPictureDoesNotShowTheNextOne() {
        const auto source = files_.put(
            "/game/main.c",
            "#include <snes.h>\nextern u8 ghost[], hero[], colours[];\n"
            "int main(void) { oamDynamicInit(&(OamDynamicConfig){0, 0x1000}); dmaCopyCGram(colours, 128, 32);"
            "  oambuffer[0] = (t_sprites){10, 0, 0, 0, 1}; OAM_SET_GFX(0, ghost); oamDynamicDraw(0);"
            "  oambuffer[1] = (t_sprites){50, 0, 0, 0, 1}; OAM_SET_GFX(1, hero); oamDynamicDraw(1);"
            "  WaitForVBlank(); }");
        Level level{.scripts = {source}};
        level.project.files = {
            source, files_.put("/game/data.asm",
                               "ghost:\n.incbin \"res/ghost.pic\"\nhero:\n.incbin \"res/hero.pic\"\n"
                               "colours:\n.incbin \"res/hero.pal\"\n")};
        Observer observer;
        const auto runtime =
            opensnes::loadRuntime(level, {}, files_, {.trackOrigins = true}, observer.diagnostics);
        QVERIFY(runtime);
        Session session(runtime);
        session.step({}, observer);
        const auto sprites = runtime->frame(session.arena()).sprites;
        QCOMPARE(sprites.size(), 1U);
        QCOMPARE(sprites[0].corner.x, 50);
        QCOMPARE(sprites[0].image->pixels[8], 0xFF100000);
    }
};

QTEST_GUILESS_MAIN(GraphicsTest)
#include "graphics_test.moc"
