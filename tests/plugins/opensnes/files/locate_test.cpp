#include <QTest>

#include "core/base/readers.h"
#include "core/base/text_file.h"
#include "opened.h"
#include "support/testing.h"
#include "support/tiled_text.h"

using namespace diorama;
using namespace diorama::test;

class LocateTest : public QObject {
    Q_OBJECT

    Project locate(const std::vector<std::string>& paths, Reach reach) {
        Project named;
        for (const auto& path : paths)
            named.files.emplace_back(path);
        return opensnes::engine().locate(named, reach, DiskReader(), diagnostics_);
    }

    std::string found(const std::vector<std::string>& paths, Reach reach = Reach::Related) {
        std::vector<std::string> names;
        for (const auto file : locate(paths, reach).files)
            names.emplace_back(file.name());
        std::ranges::sort(names);
        return joinList(names, " ") + takeReport(diagnostics_);
    }

    std::optional<Scratch> scratch_;
    Diagnostics diagnostics_;

private Q_SLOTS:
    void init() {
        scratch_.emplace();
        put("game/Makefile", "CSRC := main.c \\\r\n\thero.c # not old.c\r\nASMSRC = data.asm\r\n");
        for (const auto* name :
             {"main.c", "hero.c", "old.c", "res/tiles.map", "res/title.map", "res/tiles.png"})
            put(std::string("game/") + name, "");
        put("game/data.asm", requoted(".incbin `res/BG1.m16`\n.incbin `res\\cave.o16`\n"));
        const auto map = replaced(jsonMap(""), "`columns`", "`image`:`tiles.png`, `columns`");
        put("game/res/attic.tmj", map);
        put("game/res/cave.tmj", map);
        put("game/res/cave.tmx", xmlMap(""));
    }

    void anyPartLeadsToTheWholeGame() {
        const auto* whole = "cave.tmj data.asm hero.c main.c tiles.map";
        COMPARE_TEXT(found({"game"}, Reach::Named), whole);
        COMPARE_TEXT(found({"game/Makefile"}, Reach::Named), whole);
        COMPARE_TEXT(found({"game/res/cave.tmj"}), whole);
        COMPARE_TEXT(found({"game/hero.c"}), whole);
        COMPARE_TEXT(found({"game", "game/res/attic.tmj"}), "attic.tmj data.asm hero.c main.c tiles.map");
    }

    void namedFilesBringNothingElse() {
        COMPARE_TEXT(found({"game/res/cave.tmj"}, Reach::Named), "cave.tmj");
        COMPARE_TEXT(found({"game/res/cave.tmj", "game/old.c"}), "cave.tmj old.c tiles.map");
    }

    void aGameNeedsNoMakefile() {
        QFile::remove("game/Makefile");
        COMPARE_TEXT(found({"game/res/cave.tmj"}), "cave.tmj data.asm hero.c main.c old.c tiles.map");
        COMPARE_TEXT(found({"game/res/attic.tmj"}), "attic.tmj tiles.map");
    }

    void aRecipeNamesTheTileMap() {
        put("game/Makefile", "CSRC =\nASMSRC = data.asm\nx:\n\t@cd res && $(TMX2SNES) cave.tmj title.map\n");
        COMPARE_TEXT(found({"game"}), "cave.tmj data.asm title.map");
    }

    void convertedTablesStandInForAMap() {
        for (const auto* name : {"cave.tmj", "cave.tmx"})
            QFile::remove(QString("game/res/") + name);
        for (const auto* name : {"BG1.m16", "other.m16", "cave.o16", "cave.b16", "cave.t16"})
            put(std::string("game/res/") + name, "");
        const auto* whole = "BG1.m16 cave.b16 cave.o16 cave.t16 data.asm hero.c main.c";
        COMPARE_TEXT(found({"game"}), whole);
        COMPARE_TEXT(found({"game/res/cave.o16"}), whole);
    }

    void variablesConditionsAndFlagsAreFollowed() {
        put("game/src/a.c", "");
        put("game/Makefile",
            "SDK := $(shell pwd)\nDIR ?= src\nDIR ?= no\nLOOP = $(LOOP)$(LOOP)\nX := $(LOOP)\n"
            "CSRC = $(wildcard ${DIR}/*.c)\nifeq ($(DIR),src)\nCSRC += hero.c\nelse\nCSRC += old.c\nendif\n"
            "ifdef DEBUG\nCFLAGS += -DDEBUG\nendif\nASMSRC = data.asm\n"
            "CFLAGS += -O2 -I inc -I$(SDK)/lib -DLIVES=3 -D 'NAME=a b'\n");
        COMPARE_TEXT(found({"game"}), "a.c cave.tmj data.asm hero.c tiles.map");
        const auto project = locate({"game"}, Reach::Named);
        COMPARE_TEXT(joinList(project.includePaths), FileId("game/inc").path());
        COMPARE_TEXT(joinList(project.defines), "LIVES=3, NAME=a b");
    }

    void whatCannotBeUsedIsReported() {
        put("game/Makefile", "\nCSRC = gone.c $(shell ls)\n");
        const auto report = found({"game"});
        VERIFY_CONTAINS(report, "game/Makefile:2:1: warning: the source 'gone.c' does not exist");
        VERIFY_CONTAINS(report, "only make can work out part of CSRC");
        VERIFY_CONTAINS(report, "to open another level, such as 'game/res/cave.tmj', name it");
        VERIFY_CONTAINS(found({"game/res/cave.tmj", "game/res/attic.tmj"}), "error: a level has one map");
        put("empty/notes.txt", "");
        VERIFY_CONTAINS(found({"empty"}), "error: 'empty' holds no Tiled map");
        put("empty/cut.json", "{");
        VERIFY_CONTAINS(found({"empty/cut.json"}), "error: 'empty/cut.json' holds no Tiled map");
        VERIFY_CONTAINS(found({"empty/notes.txt"}), "is no part of an OpenSNES level");
    }

    void itRecognisesOnlyItsOwn() {
        put("other/Makefile", "all:\n\tcc a.c\n");
        const DiskReader disk;
        for (const auto* path : {"game", "game/Makefile", "game/res/cave.tmx", "game/main.c"})
            QVERIFY2(opensnes::engine().recognises(FileId(path), disk), path);
        for (const auto* path : {"other", "other/Makefile", "game/old.c"})
            QVERIFY2(!opensnes::engine().recognises(FileId(path), disk), path);
    }

    void cleanup() { scratch_.reset(); }
};

QTEST_GUILESS_MAIN(LocateTest)
#include "locate_test.moc"
