#include <QTest>

#include "core/document/resize.h"
#include "core/level/number_text.h"
#include "support/testing.h"

using namespace diorama;

class NumberTextTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void keepsItsStyle_data() {
        QTest::addColumn<QString>("before");
        QTest::addColumn<double>("old");
        QTest::addColumn<double>("value");
        QTest::addColumn<QString>("after");
        QTest::newRow("decimal") << "14" << 14.0 << 9.0 << "9";
        QTest::newRow("zero") << "0" << 0.0 << 10.0 << "10";
        QTest::newRow("sign") << "-2" << -2.0 << 3.0 << "3";
        QTest::newRow("padded hex") << "0x000E" << 14.0 << 27.0 << "0x001B";
        QTest::newRow("lower hex") << "0xfu" << 15.0 << -171.0 << "-0xabu";
        QTest::newRow("octal") << "010" << 8.0 << 9.0 << "011";
        QTest::newRow("binary") << "0b0110" << 6.0 << 3.0 << "0b0011";
        QTest::newRow("float") << "1.5f" << 1.5 << 40.0 << "40.0f";
        QTest::newRow("now a fraction") << "3L" << 3.0 << 2.5 << "2.5";
    }
    void keepsItsStyle() {
        QFETCH(QString, before);
        QFETCH(double, old);
        QFETCH(double, value);
        QFETCH(QString, after);
        QCOMPARE(readNumberText(before.toStdString()), old);
        COMPARE_TEXT(rewriteNumberText(before.toStdString(), value), after.toStdString());
    }

    void refusesWhatIsNoNumber() {
        for (const auto* text : {"", "'a'", "0x", "09", "SIZE", "-"})
            QVERIFY2(!readNumberText(text), text);
    }

    void aHandleStopsWhereADimensionWouldNotFit() {
        const FileId file("a.c");
        Shape box{.dimensions = {{"left", 2, -100, 100, 1, {Origin::Kind::Literal, {file, 0, 1}}},
                                 {"width", 12, 1, 100, 1, {Origin::Kind::Literal, {file, 5, 2}}}}};
        const Handle left{0, false, {{0, 1}, {1, -1}}};
        QCOMPARE(allowedDistance(box, left, 2.6), 3);
        QCOMPARE(allowedDistance(box, left, 50), 11);
        QVERIFY(!lockedDimension(box, left));
        box.dimensions[1].origin = box.dimensions[0].origin;
        QCOMPARE(lockedDimension(box, left), &box.dimensions[1]);
    }
};

QTEST_GUILESS_MAIN(NumberTextTest)
#include "number_text_test.moc"
