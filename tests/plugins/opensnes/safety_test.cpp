// Limits, files as people save them, and that what we write reads back.
#include <QTest>

#include "core/level/values.h"
#include "exporters/snes/tables.h"
#include "exporters/wla/included_data.h"
#include "exporters/wla/listing.h"
#include "plugins/opensnes/files/makefile.h"
#include "plugins/opensnes/files/opened.h"
#include "plugins/opensnes/test_game.h"
#include "support/repeated.h"
#include "support/testing.h"
#include "support/tiled_text.h"

#include <random>

using namespace diorama;
using namespace diorama::test;

namespace {

std::string withObjects(const std::string& objects) {
    return xmlMap(xmlTiles() + xmlEntities(objects));
}

std::string withProperties(std::size_t count) {
    return "<object><properties>" + numbered("<property name='p", "'/>", count) + "</properties></object>";
}

std::string randomText(std::mt19937& random) {
    const std::vector<std::string> pieces{"a", " ", "\"", "'",   "\\",    "\n", "\r", "\t",      "<",
                                          "&", "#", "/",  "]]>", "&amp;", "é",  "星", "\\u0041", "😀"};
    std::string text;
    for (auto count = 1 + random() % 8; count > 0; --count)
        text += pieces[random() % pieces.size()];
    return text;
}

} // namespace

class SafetyTest : public QObject {
    Q_OBJECT

    std::optional<Scratch> scratch_;
    Diagnostics diagnostics_;

    std::string report() { return takeReport(diagnostics_); }
    std::string opening(const std::string& name, const std::string& bytes) {
        put(name, bytes);
        openLevel({name}, diagnostics_);
        return report();
    }

    /// What stops a game whose C calls `probe`.
    static std::string running(const std::string& assembly) {
        TestGame game;
        const auto source = game.files.put("game/main.c", "void probe(void); int main(void) { probe(); }");
        Level level{.scripts = {source}};
        level.project.files = {source, game.files.put("game/a.asm", requoted(assembly))};
        if (const auto runtime =
                opensnes::loadRuntime(level, {}, game.files, {}, game.observer.diagnostics)) {
            game.session.emplace(runtime);
            game.step();
        }
        return game.report();
    }

private Q_SLOTS:
    void init() { scratch_.emplace(); }
    void cleanup() { scratch_.reset(); }

    void aMapHasLimits() {
        const auto xml = [&](const std::string& text) { return opening("a.tmx", text); };
        VERIFY_CONTAINS(xml(xmlMap(repeated("<group/>", 10'001))), "more than 10000 layers, the limit");
        VERIFY_CONTAINS(xml(xmlMap(repeated("<tileset/>", 1000))), "more than 1000 tilesets");
        VERIFY_CONTAINS(xml(xmlMap("<tileset>" + repeated("<tile/>", 100'000))), "more than 100000 tiles");
        VERIFY_CONTAINS(xml(xmlMap(repeated("<group>", 201))), "nested too deeply");
        VERIFY_CONTAINS(xml(withObjects(withProperties(257))), "more than 256 properties");
        COMPARE_TEXT(xml(withObjects(withProperties(256))), "");
        VERIFY_CONTAINS(xml(replaced(xmlMap(xmlTiles()), "width=`2`", "width=`8388609`")),
                        "the limit is 16777216");
        VERIFY_CONTAINS(opening("a.tmj", jsonMap(jsonEntities(repeated("{},", 250'000) + "{}"))),
                        "more than 250000 objects");
        VERIFY_CONTAINS(xml("<!DOCTYPE map [<!ENTITY a 'aa'>]><map/>"), "declarations in a DOCTYPE");
    }

    void templatesCountEachTimeThatTheyAreUsed() {
        const auto users = withObjects(repeated("<object template='o.tx'/>", 70'000));
        put("o.tx", "<template>" + withProperties(9) + "</template>");
        VERIFY_CONTAINS(opening("a.tmx", users), "more than 600000 properties");
        put("o.tx", "<template><object name='" + std::string(1 << 16, 'a') + "'/></template>");
        VERIFY_CONTAINS(opening("a.tmx", users), "bytes of text, with its tilesets and templates");
        put("o.tx", "<template><object/></template>");
        VERIFY_CONTAINS(opening("a.tmx", withObjects(numbered("<object template='", "/../o.tx'/>", 10'001))),
                        "more than 10000 templates");
    }

    void whatAnEditCouldNotPlaceIsRefused() {
        VERIFY_CONTAINS(opening("a.tmx", withObjects("<object><properties/><properties/></object>")),
                        "this is a second <properties>");
        VERIFY_CONTAINS(opening("a.tmj", replaced(jsonMap(""), "[0, 0, 2, 2]", "[0, 0], `data`:[2, 2]")),
                        "this is a second 'data'");
        VERIFY_CONTAINS(opening("a.tmj", jsonMap(jsonEntities("{`template`:`a.tmj`}"))),
                        "a map cannot be its own template");
    }

    void aMapsEncodingIsReadOrNamed() {
        const auto named = [](const std::string& encoding, const std::string& name) {
            return replaced(withObjects("<object name='" + name + "'/>"), "UTF-8", encoding);
        };
        for (const auto& text : {named("ISO-8859-1", "\xE9"), "\xEF\xBB\xBF" + named("UTF-16", "é")}) {
            put("a.TMX", text);
            const auto workspace = openLevel({"a.TMX"}, diagnostics_);
            COMPARE_TEXT(report(), "");
            COMPARE_TEXT(formatValue(fieldValue(workspace->level()->placements.at(0), "name")), "é");
        }
        VERIFY_CONTAINS(opening("a.tmx", named("UTF-8", "\xE9 ")), "not UTF-8");
        VERIFY_CONTAINS(opening("a.tmx", named("Shift_JIS", "a")),
                        "the encoding that it declares; save it as UTF-8");
    }

    void textInAMapComesBackUnchanged() {
        std::mt19937 random(1);
        put("a.tmx", withObjects("  <object id='1' x='1' y='1'/>\n"));
        put("b.tmx", replaced(contents("a.tmx"), "UTF-8", "ISO-8859-1"));
        put("a.tmj", jsonMap(jsonEntities("{`id`:1, `x`:1, `y`:1}")));
        for (const auto* name : {"a.tmx", "b.tmx", "a.tmj"}) {
            const auto workspace = openLevel({name}, diagnostics_);
            for (int trial = 0; trial < 60; ++trial) {
                const auto text = randomText(random);
                const auto key = '_' + randomText(random);
                const Edit edit{.sets = {{1, "name", text}}, .adds = {{1, {{key, text}}}}};
                QVERIFY2(workspace->apply("Edit", edit, diagnostics_), report().c_str());
                COMPARE_TEXT(formatValue(fieldValue(workspace->level()->placements.front(), "name")), text);
                COMPARE_TEXT(formatValue(fieldValue(workspace->level()->placements.back(), key)), text);
            }
        }
    }

    void tablesComeBackUnchanged() {
        std::mt19937 random(2);
        const auto word = [&] { return static_cast<std::uint16_t>(random() % snes::endOfObjects); };
        MemoryReader files;
        for (std::uint32_t size = 0; size < 40; ++size) {
            std::vector<snes::ObjectRow> rows(size);
            std::ranges::generate(rows,
                                  [&] { return snes::ObjectRow{word(), word(), word(), word(), word()}; });
            snes::TileMap map{size, 3, snes::Words(3 * size)};
            std::ranges::generate(map.cells, word);
            QVERIFY(snes::readObjects(files.put("a.o16", snes::writeObjects(rows)), files, diagnostics_) ==
                    rows);
            QVERIFY(snes::readObjectCsv(files.put("a.csv", snes::writeObjectCsv(rows)), files,
                                        diagnostics_) == rows);
            QVERIFY(snes::readTileMap(files.put("a.m16", snes::writeTileMap(map)), files, diagnostics_) ==
                    map);
            QVERIFY(snes::readWords(files.put("a.b16", snes::writeWords(map.cells)), files, diagnostics_) ==
                    map.cells);
        }
    }

    void anExportSaysWhatItWraps() {
        put("a.tmx", replaced(xmlMap(xmlTiles("0,0,2,1026") +
                                     xmlEntities("<object type='70000' x='65544' y='-40000'/>")),
                              "value=`20`", "type=`int` value=`65537`"));
        QVERIFY(openLevel({"a.tmx"}, diagnostics_)->exportTo("out", diagnostics_));
        const auto said = report();
        for (const auto* part :
             {"the type '70000', which is exported as 4464", "x = 65544", "y = -40000",
              "the attribute 65537, which is exported as 1", "tile 1025 at column 1, row 1"})
            VERIFY_CONTAINS(said, part);
    }

    void tablesHaveLimits() {
        VERIFY_CONTAINS(opening("a.o16", std::string(10 * 250'001, '\1')), "more than 250000 objects");
        put("a.m16", snes::writeTileMap({1, 1, {0}}));
        put("a.b16", std::string(2 * 1025, '\0'));
        openLevel({"a.m16", "a.b16"}, diagnostics_);
        VERIFY_CONTAINS(report(), "this table has 1025 tiles; the most is 1024");
        MemoryReader files;
        QVERIFY(!snes::readWords(files.put("b.b16", std::string((16 << 20) + 2, '\0')), files, diagnostics_));
        VERIFY_CONTAINS(report(), "larger than 16 MB");
    }

    void aMakefileHasLimits() {
        const auto make = [&](const std::string& text) {
            return opening("Makefile", "CSRC := a.c\n" + text);
        };
        put("a.c", "");
        VERIFY_CONTAINS(make(std::string(1 << 20, '#')), "this Makefile is larger than 1 MB");
        VERIFY_CONTAINS(make(repeated("ifndef A\n", 201)),
                        "Makefile:202:1: error: this Makefile has more than 200 conditions");
        VERIFY_CONTAINS(make("CFLAGS = " + repeated("-Ia ", 10'001)), "more than 10000 words");
        VERIFY_CONTAINS(make("A = " + std::string(60'000, 'a') + repeated("\nB := $(A)", 300)),
                        "expands to more than 16 MB");
    }

    void aMakefileAndAssemblyReadInAnyForm() {
        MemoryReader files;
        put("Dé jà/res/art.pic", "art");
        put("Dé jà/more.inc", "\xEF\xBB\xBF.define\tSIZE\t4 ; \x90\xAF");
        const auto makefile = opensnes::readMakefile(
            put("Dé jà/MAKEFILE", "\xEF\xBB\xBF"
                                  "CSRC\t:= a.c \\\r\n\tb.c # caf\xE9\nASMSRC = c.asm"),
            files, diagnostics_);
        QCOMPARE(makefile.sources.size(), 3U);
        COMPARE_TEXT(makefile.sources[0].text + makefile.sources[1].text + makefile.sources[2].text,
                     "a.cb.cc.asm");
        const auto file = put(
            "Dé jà/A.ASM",
            requoted("\xEF\xBB\xBF.INCLUDE `MORE.INC`\r\nart:\t.INCBIN `Res\\Art.PIC` ; \xE9\n\tLDA\t#SIZE"));
        const auto data = wla::readIncludedData(file, files, diagnostics_);
        QCOMPARE(data.size(), 2U);
        COMPARE_TEXT(*files.read(data[1].file), "art");
        const auto listing = wla::readListing(std::array{file}, files);
        QCOMPARE(listing.constants.at("SIZE"), 4U);
        QVERIFY((listing.statements.back() == wla::Statement{"lda", 0, "#SIZE"}));
        COMPARE_TEXT(report(), "");
    }

    void aNumberThatDoesNotFitMakesNoTable() {
        MemoryReader files;
        const auto file = files.put("a.asm", "wide: .db 256\nlow: .db -129\nfits: .db 255, -128");
        QVERIFY((wla::readListing(std::array{file}, files).tables ==
                 decltype(wla::Listing::tables){{"fits", 0}}));
    }

    void assemblyHasLimits() {
        MemoryReader files;
        const auto reading = [&](const std::string& text) {
            wla::readIncludedData(files.put("a.asm", requoted(text)), files, diagnostics_);
            return report();
        };
        VERIFY_CONTAINS(reading(std::string((16 << 20) + 1, ' ')), "more than 16 MB of text");
        VERIFY_CONTAINS(reading(repeated("a\n", 500'001)), "more than 500000 lines");
        VERIFY_CONTAINS(reading(repeated("a:", 200'001)), "more than 200000 labels");
        files.put("b", "");
        VERIFY_CONTAINS(reading(repeated(".incbin `b`\n", 10'001)), "more than 10000 '.incbin' lines");
        for (int depth = 0; depth < 65; ++depth)
            files.put(std::to_string(depth), requoted(fmt::format(".include `{}`", depth + 1)));
        VERIFY_CONTAINS(reading(".include `0`"), "more than 64 includes inside each other");
    }

    void aRoutineHasLimits() {
        put("game/b", std::string(1 << 20, 'b'));
        VERIFY_CONTAINS(running("probe: rtl\n" + repeated(".incbin `b`\n", 17)), "take more than 16 MB");
        VERIFY_CONTAINS(running(".macro m\nm\nm\nm\n.endm\nprobe: m"),
                        "with 'm', macros go more than 16 deep");
        VERIFY_CONTAINS(running(".macro m\nm " + repeated("\\1", 900) + "\n.endm\nprobe: m a"),
                        "with 'm', macros go");
        VERIFY_CONTAINS(running("probe: lda " + std::string(100'000, '[') + std::string(100'000, ']')),
                        "longer than 500 characters");
        VERIFY_CONTAINS(running(".dw 0" + repeated(",0", 1 << 15) + "\nfar: .db 1\nprobe: lda far"),
                        "beyond the first 64 KB of tables");
    }
};

QTEST_GUILESS_MAIN(SafetyTest)
#include "safety_test.moc"
