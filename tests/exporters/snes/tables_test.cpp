#include <QTest>

#include "core/base/readers.h"
#include "exporters/snes/tables.h"
#include "support/testing.h"

using namespace diorama;
using namespace diorama::test;

class SnesTest : public QObject {
    Q_OBJECT

    static std::string hex(const std::string& bytes) {
        return QByteArray::fromStdString(bytes).toHex().toStdString();
    }
    std::string report() { return describe(std::exchange(diagnostics_, {}), files_); }

    MemoryReader files_;
    Diagnostics diagnostics_;
    const std::vector<snes::ObjectRow> rows_ = {{0x102, 3, 4, 5, 0xFFFF}, {6, 7, 8, 0, 0}};

private Q_SLOTS:
    void objectsAreFiveWordsAndAnEndMark() {
        const auto bytes = snes::writeObjects(rows_);
        COMPARE_TEXT(hex(bytes), "0201030004000500ffff06000700080000000000ffff");
        QVERIFY(snes::readObjects(files_.put("a.o16", bytes), files_, diagnostics_) == rows_);
        COMPARE_TEXT(report(), "");
    }

    void aDamagedObjectTableIsReported() {
        const auto bytes = snes::writeObjects(rows_);
        for (std::size_t length = 0; length < bytes.size(); ++length) {
            QVERIFY(!snes::readObjects(files_.put("a.o16", bytes.substr(0, length)), files_, diagnostics_));
            VERIFY_CONTAINS(report(), "without its end mark");
        }
        QVERIFY(snes::readObjects(files_.put("a.o16", bytes + "xy"), files_, diagnostics_) == rows_);
        COMPARE_TEXT(
            report(),
            "a.o16: byte 0x14: warning: the table ends here, so the 2 bytes after it are not objects\n");
    }

    void aMapBeginsWithItsSizeInPixels() {
        const snes::TileMap map{2, 1, {1, 0xC002}};
        const auto bytes = snes::writeTileMap(map);
        COMPARE_TEXT(hex(bytes), "100008000400010002c0");
        QVERIFY(snes::readTileMap(files_.put("a.m16", bytes), files_, diagnostics_) == map);
        for (const auto& [length, reason] :
             {std::pair{4, "inside its header"}, {7, "middle of a 16-bit word"}, {8, "needs 2"}}) {
            QVERIFY(!snes::readTileMap(files_.put("a.m16", bytes.substr(0, length)), files_, diagnostics_));
            VERIFY_CONTAINS(report(), reason);
        }
    }

    void aDefinitionMasksTheTileButNotThePalette() {
        QCOMPARE(snes::tileDefinition(0xFC05, 1, true), 0x2405);
        QCOMPARE(snes::tileDefinition(0, 0x10, false), 0x4000);
    }

    void csvIsReadAsSpreadsheetsSaveIt() {
        COMPARE_TEXT(snes::writeObjectCsv(rows_), "x,y,type,minx,maxx\n258,3,4,5,65535\n6,7,8,0,0\n");
        const auto saved =
            files_.put("a.csv", "\xEF\xBB\xBFType;X;Y;MaxX;MinX\r\n4;0x102;3;-1;5\r\n\r\n8;6;7;;\r\n");
        QVERIFY(snes::readObjectCsv(saved, files_, diagnostics_) == rows_);
        COMPARE_TEXT(report(), "");
    }

    void csvThatDoesNotFitIsRefused() {
        QVERIFY(!snes::readObjectCsv(files_.put("a.csv", "x,y,type,minx,maxx\n-1,0,0,0,0\n1,70000,0,0,0\n"),
                                     files_, diagnostics_));
        const auto text = report();
        VERIFY_CONTAINS(text, "a.csv:2:1: error: an x of -1 would end the table here");
        VERIFY_CONTAINS(text, "a.csv:3:3: error");
    }
};

QTEST_GUILESS_MAIN(SnesTest)
#include "tables_test.moc"
