#include <QTest>

#include "core/c/preprocess/literals.h"

#include <cmath>
#include <limits>

using namespace diorama;
using namespace diorama::c;

namespace {

using Units = std::vector<std::uint32_t>;

struct Reading {
    Diagnostics diagnostics;

    NumberLiteral number(std::string_view text) { return readNumber({.text = text}, diagnostics); }
    Units units(std::string_view text) {
        return readCodeUnits({.text = text}, codeUnitBytes({.text = text}), diagnostics);
    }
    std::int64_t character(std::string_view text, const DataModel& model = {}) {
        return readCharacter({.text = text}, model, diagnostics);
    }
    QString messages() const {
        QStringList all;
        for (const auto& diagnostic : diagnostics.all())
            all += QString::fromStdString(diagnostic.message);
        return all.join('\n');
    }
};

} // namespace

class LiteralsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void readsIntegers() {
        Reading read;
        QCOMPARE(read.number("0").integer, 0U);
        QCOMPARE(read.number("0755").integer, 493U);
        QCOMPARE(read.number("0B101").integer, 5U);
        QCOMPARE(read.number("0x1e5f").integer, 0x1E5FU);
        QCOMPARE(read.number("18446744073709551615u").integer, std::numeric_limits<std::uint64_t>::max());
        QVERIFY(read.number("10").isDecimal && !read.number("010").isDecimal &&
                !read.number("0x10").isDecimal);
        QVERIFY(read.number("1uLL").hasUnsignedSuffix && read.number("1lU").hasUnsignedSuffix);
        QVERIFY(!read.number("1L").hasUnsignedSuffix);
        QVERIFY(read.number("1llu").longs == 2 && read.number("1ul").longs == 1 &&
                read.number("1u").longs == 0);
        QCOMPARE(read.messages(), "");
    }

    void readsFloats() {
        Reading read;
        QVERIFY(read.number("1e2").isFloating && read.number("1e2").floating == 100);
        QVERIFY(read.number("09.5").floating == 9.5 && read.number(".5L").longs == 1);
        QVERIFY(read.number("0x1.8p-1").floating == 0.75 && read.number("0x.8P1f").floating == 1);
        QVERIFY(read.number("0.1f").hasFloatSuffix && read.number("0.1f").floating == double(0.1F));
        // By way of a double this would land on a tie, and round down.
        QVERIFY(read.number("16777217.0000000001f").floating == 16777218);
        QVERIFY(read.number("1e-45f").floating == std::numeric_limits<float>::denorm_min());
        QVERIFY(read.number("0x1p-1074").floating == std::numeric_limits<double>::denorm_min());
        QVERIFY(read.number("1e-999").floating == 0);
        QCOMPARE(read.messages(), "");
        QVERIFY(std::isinf(read.number("1e39f").floating));
        QCOMPARE(read.messages(), "floating constant exceeds range of 'float'");
    }

    void readsText() {
        Reading read;
        QCOMPARE(read.units("\"a\\n\\e\\0\\1011\\x041\\\\\\\"\""),
                 Units({'a', 10, 27, 0, 'A', '1', 'A', '\\', '"'}));
        QCOMPARE(read.units("u8\"\\u00E9\\U0001F600\xE9\""),
                 Units({0xC3, 0xA9, 0xF0, 0x9F, 0x98, 0x80, 0xE9}));
        QCOMPARE(read.units("u\"\xC3\xA9\\U0001F600\""), Units({0xE9, 0xD83D, 0xDE00}));
        QCOMPARE(read.units("L\"\xF0\x9F\x98\x80\\x12345\""), Units({0x1F600, 0x12345}));
        QCOMPARE(read.units("\"\""), Units());
        QCOMPARE(read.messages(), "");
    }

    void readsCharacters() {
        Reading read;
        QCOMPARE(read.character("'\\377'"), -1);
        QCOMPARE(read.character("'\\377'", {.charIsSigned = false}), 255);
        QCOMPARE(read.character("'RARC'"), 0x52415243);
        QCOMPARE(read.character("'\\xFF\\xFE'", {.intBytes = 2}), -2);
        QCOMPARE(read.character("L'\\xFFFFFFFF'"), -1);
        QCOMPARE(read.character("u'\\xFFFF'"), 0xFFFF);
        QCOMPARE(read.messages(), "");
    }

    void reportsMistakes_data() {
        QTest::addColumn<QString>("message");
        QTest::newRow("089") << "invalid digit '8' in octal constant";
        QTest::newRow("0b12") << "invalid digit '2' in binary constant";
        QTest::newRow("0x") << "invalid suffix 'x' on integer constant";
        QTest::newRow("1f") << "invalid suffix 'f' on integer constant";
        QTest::newRow("1lL") << "invalid suffix 'lL' on integer constant";
        QTest::newRow("1uu") << "invalid suffix 'uu' on integer constant";
        QTest::newRow("18446744073709551616") << "integer constant is too large for any type";
        QTest::newRow("1.2.3") << "too many decimal points in number";
        QTest::newRow("1e+") << "exponent has no digits";
        QTest::newRow("0x1.8") << "hexadecimal floating constants require an exponent";
        QTest::newRow("1.0u") << "invalid suffix 'u' on floating constant";
        QTest::newRow("''") << "empty character constant";
        QTest::newRow("'abcde'") << "character constant too long for its type";
        QTest::newRow("'\\q'") << "unknown escape sequence '\\q'";
        QTest::newRow("'\\x'") << "\\x used with no following hex digits";
        QTest::newRow("'\\x100'") << "hex escape sequence out of range";
        QTest::newRow("'a\\u12'") << "incomplete universal character name \\u12";
        QTest::newRow("'a\\uD800'") << "\\uD800 is not a valid universal character";
    }

    void reportsMistakes() {
        Reading read;
        const std::string_view text = QTest::currentDataTag();
        if (text.starts_with('\''))
            read.character(text);
        else
            QCOMPARE(read.number(text).integer, 0U);
        QTEST(read.messages(), "message");
    }
};

QTEST_APPLESS_MAIN(LiteralsTest)
#include "literals_test.moc"
