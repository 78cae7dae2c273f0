#include <QTest>

#include "editor/look/theme.h"
#include "editor/script/source_text.h"

#include <QColorSpace>
#include <QColorTransform>

using namespace diorama;
using namespace diorama::editor;

class TextAndColourTest : public QObject {
    Q_OBJECT

    static double contrast(const QColor& one, const QColor& other) {
        const auto luminance = [](const QColor& colour) {
            const auto linear = QColorSpace(QColorSpace::SRgb)
                                    .transformationToColorSpace(QColorSpace::SRgbLinear)
                                    .map(colour.rgba64());
            return (0.2126 * linear.red() + 0.7152 * linear.green() + 0.0722 * linear.blue()) / 65535 + 0.05;
        };
        return std::max(luminance(one) / luminance(other), luminance(other) / luminance(one));
    }

private Q_SLOTS:
    void anEditChangesOnlyItsOwnBytes_data() {
        QTest::addColumn<QByteArray>("before");
        QTest::addColumn<QString>("typed");
        QTest::addColumn<QByteArray>("after");
        QTest::newRow("empty") << QByteArray() << "a\n" << QByteArray("a\n");
        QTest::newRow("mixed ends") << QByteArray("a\r\nb\rc\n") << "a\nb\nc\nd\n"
                                    << QByteArray("a\r\nb\rc\nd\r\n");
        QTest::newRow("joined lines") << QByteArray("a\r\nb") << "ab" << QByteArray("ab");
        QTest::newRow("mark") << QByteArray("\xEF\xBB\xBFx") << "yx" << QByteArray("\xEF\xBB\xBFyx");
        QTest::newRow("Latin-1") << QByteArray("\xE9") << "éü" << QByteArray("\xE9\xFC");
        QTest::newRow("no-break space")
            << QByteArray("\xC2\xA0") << "\u00A0é" << QByteArray("\xC2\xA0\xC3\xA9");
        QTest::newRow("surrogates") << QByteArray("\xF0\x9D\x90\x80!") << "\U0001D401!"
                                    << QByteArray("\xF0\x9D\x90\x81!");
    }
    void anEditChangesOnlyItsOwnBytes() {
        QFETCH(QByteArray, before);
        QFETCH(QString, typed);
        QFETCH(QByteArray, after);
        const SourceText source(FileId("a.c"), std::make_shared<std::string>(before.toStdString()));
        const auto change = changeBetween(source.text(), typed.replace('\n', QChar::ParagraphSeparator));
        QVERIFY(change);
        const auto patch = source.patchFor(*change);
        QCOMPARE(before.replace(patch.span.offset, patch.span.length, QByteArrayView(patch.text)), after);
    }

    void allTextCanBeRead() {
        for (const auto* colours : {&darkTheme(), &lightTheme()}) {
            for (const auto& text : {colours->text, colours->faintText, colours->accent, colours->error,
                                     colours->warning, colours->playing})
                for (const auto& back : {colours->window, colours->panel, colours->raised, colours->selected})
                    QVERIFY2(contrast(text, back) >= 4.5, qPrintable(text.name() + " on " + back.name()));
            for (const auto& code : {colours->keyword, colours->typeName, colours->number, colours->quoted,
                                     colours->comment, colours->directive})
                for (const auto& back : {colours->field, colours->window})
                    QVERIFY2(contrast(code, back) >= 4.5, qPrintable(code.name() + " on " + back.name()));
        }
    }
};

QTEST_GUILESS_MAIN(TextAndColourTest)
#include "text_and_colour_test.moc"
