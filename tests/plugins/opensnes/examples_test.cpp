// Games inside a small checkout of each SDK.
#include <QTest>

#include "core/base/readers.h"
#include "core/checkouts.h"
#include "core/play/session.h"
#include "plugins/opensnes/files/opened.h"
#include "support/testing.h"
#include "support/tiled_text.h"

using namespace diorama;
using namespace diorama::test;

namespace {

std::string littleEndian(std::initializer_list<std::uint32_t> numbers) {
    std::string bytes;
    for (const auto number : numbers)
        for (int shift = 0; shift < 32; shift += 8)
            bytes += static_cast<char>(number >> shift);
    return bytes;
}

/// 16 by 16: red above, and blue below.
std::string bitmap() {
    return "BM" + littleEndian({0, 0, 66, 40, 16, 16, 8 << 16 | 1, 0, 0, 0, 0, 3, 0, 0, 0xF80000, 0xF8}) +
           std::string(128, 2) + std::string(128, 1);
}

void putLevel(const std::string& folder) {
    put(folder + "/cave.tmx", xmlMap(xmlTiles() + xmlEntities("  <object id=`1` type=`0` x=`4` y=`2`/>\n"
                                                              "  <object id=`2` type=`1` x=`9` y=`3`/>\n")));
}

const std::string tables =
    "cells: .incbin `BG1.m16`\nattributes: .incbin `cave.b16`\ntable: .incbin `cave.o16`\n";

void putPvSnesLib() {
    put("pv/devkitsnes/snes_rules", "");
    put("pv/examples/text/Makefile", "include ${PVSNESLIB_HOME}/devkitsnes/snes_rules\n");
    put("pv/examples/text/text.c", "// No objInitEngine here.\nint main(void) { return 0; }\n");
    putLevel("pv/examples/cave");
    put("pv/examples/cave/hero.bmp", bitmap());
    put("pv/examples/cave/Makefile", "AUDIOFILES := intro.it deep-cave.it\r\n"
                                     "include ${PVSNESLIB_HOME}/devkitsnes/snes_rules\r\n"
                                     "hero.pic: hero.bmp\r\n\t$(GFXCONV) -s 16 -u 16 -p -t bmp -i $<\r\n");
    put("pv/examples/cave/data.asm", requoted(".include `hdr.asm`\n.include `hero_data.as`\n" + tables));
    put("pv/examples/cave/src/foes/moth.c",
        "#include <snes.h>\n"
        "void mothInit(u16 x, u16 y, u16 type, u16 a, u16 b) { objNew(type, x, y); }\n"
        "void mothUpdate(u8 slot) { objbuffers[slot].count++; }\n");
    put("pv/examples/cave/cave.c", requoted(R"(#include <snes.h>
#include `soundbank.h`
#include `hero.inc`
extern char cells, attributes, table;
void mothInit(u16, u16, u16, u16, u16), mothUpdate(u8);
u16 probe(u8 small, u16 large);
t_objs* hero;
void heroInit(u16 x, u16 y, u16 type, u16 minx, u16 maxx) {
    objGetPointer(objNew(type, x, y));
    hero = &objbuffers[objptr - 1];
    hero->xmin = MOD_DEEP_CAVE;
    hero->xmax = rand();
    hero->sprnum = rand();
    oambuffer[0].oamgraphics = &hero_til;
    oambuffer[0].oamrefresh = 1;
    setPalette(&hero_pal, 128, 32);
}
void heroUpdate(u8 slot) {
    s16* x = (s16*)&(hero->xpos + 1);
    *x += (padsCurrent(0) & KEY_RIGHT) != 0;
    oambuffer[0].oamx = *x;
    oamDynamic16Draw(0);
#ifdef PROBE
    hero->parentID = probe(3, 0x1234);
#endif
}
int main(void) {
    oamInitDynamicSprite(0, 0x1000, 0, 0, OBJ_SIZE8_L16);
    objInitEngine();
    objInitFunctions(0, &heroInit, &heroUpdate, NULL);
    objInitFunctions(1, &mothInit, &mothUpdate, NULL);
    objLoadObjects(&table);
    mapLoad(&cells, 0, &attributes);
    for (;;) { objUpdateAll(); oamInitDynamicSpriteEndFrame(); WaitForVBlank(); oamVramQueueUpdate(); }
})"));
}

void putOpenSnes() {
    put("os/make/common.mk", "");
    put("os/lib/include/snes.h", "#error the preview has its own\n");
    putLevel("os/examples/cave");
    put("os/examples/cave/Makefile", "CSRC := main.c\nASMSRC := data.asm\n");
    put("os/examples/cave/data.asm",
        requoted(tables + ".macro enter\n lda #\\2\n sta.l \\1\n lda #:\\2\n sta.l \\1+2\n.endm\n"
                          "addTypes:\n enter objfctinit, heroInit\n enter objfctupd, heroUpdate\n rtl\n"
                          "minus:\n lda 6,s\n sec\n sbc 4,s\n rtl\n"));
    put("os/examples/cave/main.c", R"(#include <snes.h>
#include <snes/object.h>
extern u8 table[];
void addTypes(void);
s16 minus(u8 from, u16 amount);
void heroInit(u16 x, u16 y, u16 type, u16 minx, u16 maxx) { objNew(type, x, y); }
void heroUpdate(u16 slot) { objWorkspace.xvel += minus(3, 5); }
int main(void) {
    objInitEngine();
    addTypes();
    objLoadObjects(table);
    for (;;) { objUpdateAll(); WaitForVBlank(); }
})");
}

std::string coverageOf(const char* root) {
    Diagnostics diagnostics;
    std::string text;
    for (const auto& [name, reason] : opensnes::engine().checkouts()->coverage(
             {.root = FileId(root).path()}, {}, DiskReader(), {}, diagnostics))
        text += fmt::format("{} {}\n", name, reason.empty() ? "runs" : reason);
    return text;
}

struct Played {
    Observer observer;
    std::shared_ptr<const Runtime> runtime;
    std::optional<Session> session;

    /// With RIGHT held.
    Played(const char* folder, int frames) {
        const auto opened = openLevel({folder}, observer.diagnostics, Reach::Related);
        runtime = opened ? opensnes::engine().load(*opened->level(), DiskReader(), {.trackOrigins = true},
                                                   observer.diagnostics)
                         : nullptr;
        if (runtime)
            session.emplace(runtime);
        while (session && frames-- > 0)
            session->step({1 << 4}, observer);
    }
    qint64 field(ObjectId object, std::string_view name) const {
        const auto value = session ? runtime->field(session->arena(), object, name) : Value();
        return std::holds_alternative<std::int64_t>(value) ? std::get<std::int64_t>(value) : -1;
    }
    std::string report() { return takeReport(observer.diagnostics); }
};

} // namespace

class ExamplesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void listsAndTriesTheGamesThatHaveObjects() {
        const Scratch scratch;
        putPvSnesLib();
        putOpenSnes();
        const auto& checkouts = *opensnes::engine().checkouts();
        QVERIFY(checkouts.isRoot(FileId("pv"), DiskReader()) && checkouts.isRoot(FileId("os"), DiskReader()));
        QVERIFY(!checkouts.isRoot(FileId("pv/examples"), DiskReader()));
        const auto levels = checkouts.levels(FileId("pv"), DiskReader());
        QCOMPARE(levels.size(), 1U);
        COMPARE_TEXT(levels[0].name, "examples/cave");
        QVERIFY(opensnes::engine().recognises(levels[0].path, DiskReader()));
        COMPARE_TEXT(coverageOf("pv"), "examples/cave:0 runs\nexamples/cave:1 runs\n");
        COMPARE_TEXT(coverageOf("os"),
                     "examples/cave:0 runs\nexamples/cave:1 the game does not register this type\n");
    }

    void playsAPvSnesLibGameThatIsNotBuilt() {
        const Scratch scratch;
        putPvSnesLib();
        Played game("pv/examples/cave", 5);
        COMPARE_TEXT(game.report(), "");
        QCOMPARE(game.field(0, "x"), 8);
        QCOMPARE(game.field(0, "xmin"), 1);
        // 1 + 5 / 2 + 1 is 4. The mixer becomes 5 - 251 - 1, or 0xFF09, so the next sum is 4 + 0x7F84 + 1.
        QCOMPARE(game.field(0, "xmax"), 4 ^ 0xFF);
        QCOMPARE(game.field(0, "sprnum"), 0x7F89 ^ 0xFF);
        QCOMPARE(game.field(1, "count"), 5);
        const auto sprites = game.runtime->frame(game.session->arena()).sprites;
        QCOMPARE(sprites.size(), 1U);
        QCOMPARE(sprites[0].corner.x, 8);
        QCOMPARE(sprites[0].image->pixels.front(), 0xFFFF0000);
        QCOMPARE(sprites[0].image->pixels.back(), 0xFF0000FF);
    }

    void registersTypesFromAssembly() {
        const Scratch scratch;
        putOpenSnes();
        Played game("os/examples/cave", 3);
        COMPARE_TEXT(game.report(), "");
        QCOMPARE(game.field(0, "xvel"), -6);
    }

    void aBrokenFileCostsOnlyItsOwnType() {
        const Scratch scratch;
        putPvSnesLib();
        const std::string moth = "pv/examples/cave/src/foes/moth.c";
        put(moth, replaced(contents(moth), "count++", "wings++"));
        Played game("pv/examples/cave", 5);
        QCOMPARE(game.field(0, "x"), 8);
        QCOMPARE(game.field(1, "x"), 9);
        const auto survey = game.runtime->survey(game.observer);
        COMPARE_TEXT(survey.findType("0")->whyNotRunning, "");
        VERIFY_CONTAINS(survey.findType("1")->whyNotRunning, "moth.c:3");
        VERIFY_CONTAINS(coverageOf("pv"),
                        "examples/cave:0 runs\nexamples/cave:1 'mothUpdate' does not compile");
    }

    void runsRoutines_data() {
        QTest::addColumn<QString>("code");
        QTest::addColumn<int>("result");
        QTest::addColumn<QString>("reason");
        const auto row = [](const char* name, const char* code, int result, const char* reason = "") {
            QTest::newRow(name) << code << result << reason;
        };
        row("arguments", "lda 4,s|and #$FF|clc|adc 5,s", 0x1237);
        row("hidden byte", "lda 5,s|sep #$20|lda #$FF|inc a|xba|rep #$20", 0x12);
        row("carry", "lda #$8001|asl a|rol a|sec|sbc #6|ror a", 0x7FFF);
        row("loop", "lda #0|ldx #3|- clc|adc.l steps,x|dex|dex|bpl -|and #$FF", 10);
        row("subroutine", "jsr _twice|bra +|_twice|lda #SIZE * 2|rts|+", 8);
        row("map",
            "ldx #2|lda mapadrrowlut,x|clc|adc maptile_L1d|sta tcc__r1|lda maptile_L1b|sta tcc__r1h|"
            "lda [tcc__r1]|asl a|tax|lda metatilesprop,x",
            0xFF00);
        row("DMA",
            "lda #steps|sta.l $4302|lda #:steps|sta.l $4304|lda #SIZE|sta.l $4305|lda #buffer|sta.l $2181|"
            "lda #$8000|sta.l $4300|lda #1|sta.l $420B|lda buffer+2",
            0x0804);
        row("unknown instruction", "mvn 0,0", 0,
            "'probe' stops at probe.asm:8: the preview cannot run 'mvn'");
        row("unknown name", "lda nowhere", 0, "'nowhere' is not defined");
        row("stack", "pha", 0, "with the stack not as it found it");
        row("recursion", "jsl probe", 0, "the stack has overflowed");
        row("stray address", "lda $9000", 0, "the preview keeps nothing at $7E9000");
    }
    void runsRoutines() {
        QFETCH(QString, code);
        QFETCH(int, result);
        QFETCH(QString, reason);
        const Scratch scratch;
        putPvSnesLib();
        put("pv/examples/cave/Makefile", contents("pv/examples/cave/Makefile") + "CFLAGS += -DPROBE\n");
        put("pv/examples/cave/probe.asm", ".define SIZE 4\n.ramsection own BANK $7F\nbuffer DSB "
                                          "SIZE\n.ends\nsteps:\n.db 1, 2, 4, 8, 0\nprobe:\n" +
                                              code.replace('|', '\n').toStdString() + "\nsta tcc__r0\nrtl\n");
        Played game("pv/examples/cave", 1);
        if (reason.isEmpty())
            COMPARE_TEXT(game.report(), "");
        else
            VERIFY_CONTAINS(game.report(), reason.toStdString());
        QCOMPARE(game.field(0, "parentID"), result);
    }
};

QTEST_GUILESS_MAIN(ExamplesTest)
#include "examples_test.moc"
