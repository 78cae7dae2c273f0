// From a live box back to its numbers, and from changed numbers to live boxes.
#include <QTest>

#include "plugins/opensnes/test_game.h"
#include "plugins/opensnes/types/override.h"
#include "support/swap_runtime.h"
#include "support/testing.h"

using namespace diorama;
using test::SwapResult;
using test::TestGame;

class HitboxTest : public QObject {
    Q_OBJECT

    TestGame game_;

    static std::string withInit(const std::string& body, const std::string& update = "W.count++;") {
        return TestGame::program(
            "enum { TYPE_BIG_BAT = 3 };\n#define SIZE 12\n#define INSET 2\n"
            "void box(u8 size) { W.height = size; }\n// Flaps about.\n// Bites.\n"
            "void init(u16 x, u16 y, u16 t, u16 a, u16 b) {\n    objNew(t, x, y - 4);\n    " +
                body + "\n}\nvoid update(u16 s) { " + update + " }",
            "objInitFunctions(TYPE_BIG_BAT, init, update, 0); objLoadObjects(table);");
    }
    std::string textAt(Span span) const {
        return game_.files.read(span.file)->substr(span.offset, span.length);
    }
    std::vector<Dimension> dimensions() const { return game_.frame().objects.at(0).shapes.at(0).dimensions; }
    SwapResult change(const std::string& text) {
        return test::swapRuntime(*game_.session, game_.load(text), game_.observer);
    }

private Q_SLOTS:
    void init() {
        game_ = TestGame();
        game_.table = {{8, 8, 3, 0, 0}, {900, 8, 3, 0, 0}};
    }

    void leadsBackThroughMacrosArgumentsAndSigns() {
        COMPARE_TEXT(game_.play(withInit("W.xofs = -INSET; W.yofs = -3; W.width = SIZE; box(0x10);")), "");
        const auto parts = dimensions();
        QCOMPARE(game_.frame().objects[0].shapes[0].bounds, (Bounds{{-2, -3, 0}, {10, 13, 0}}));
        COMPARE_TEXT(textAt(parts[0].origin.span), "2");
        QCOMPARE(parts[0].origin.factor, -1);
        COMPARE_TEXT(textAt(parts[1].origin.span), "-3");
        QCOMPARE(parts[1].origin.factor, 1);
        COMPARE_TEXT(parts[2].origin.constant, "SIZE");
        COMPARE_TEXT(textAt(parts[3].origin.span), "0x10");
    }

    void arithmeticAndLossyCastsLockIt() {
        COMPARE_TEXT(game_.play(withInit("W.width = x * 2; box(300);")), "");
        QCOMPARE(dimensions()[0].origin.kind, Origin::Kind::Unset);
        QCOMPARE(dimensions()[2].origin.kind, Origin::Kind::Computed);
        QCOMPARE(dimensions()[3].origin.kind, Origin::Kind::Computed);
    }

    void aChangedNumberReachesEveryLiveObjectWithNoReplay() {
        COMPARE_TEXT(game_.play(withInit("W.width = 14;"), 10), "");
        QCOMPARE(change(withInit("W.width = 9;")), SwapResult::Adopted);
        QCOMPARE(game_.field(0, "width"), 9);
        QCOMPARE(game_.field(1, "width"), 9);
        COMPARE_TEXT(textAt(dimensions()[2].origin.span), "9");
    }

    void aChangedUpdateGoesOnFromWhereItWas() {
        COMPARE_TEXT(game_.play(withInit(""), 10), "");
        QCOMPARE(change(withInit("", "W.count += W.count;")), SwapResult::Adopted);
        game_.step();
        QCOMPARE(game_.field(0, "count"), 20);
    }

    void aChangedInitOrPlacementReplays() {
        COMPARE_TEXT(game_.play(withInit(""), 10), "");
        QCOMPARE(change(withInit("W.count = 100;")), SwapResult::Replayed);
        QCOMPARE(game_.field(0, "count"), 110);
        game_.table[0][0] = 24;
        QCOMPARE(change(withInit("W.count = 100;")), SwapResult::Replayed);
        QCOMPARE(game_.field(0, "x"), 24);
    }

    void anOverrideJoinsTheOtherNumbers_data() {
        QTest::addColumn<QString>("before");
        QTest::addColumn<QString>("after");
        QTest::newRow("after the box")
            << "objWorkspace.width = 8; // wide }\n    W.dir = 1;"
            << "objWorkspace.width = 8; // wide }\n    objWorkspace.xofs = -2;\n    W.dir = 1;";
        QTest::newRow("not inside a block")
            << "if (a) { objWorkspace.width = 8; }"
            << "if (a) { objWorkspace.width = 8; }\n    objWorkspace.xofs = -2;";
        QTest::newRow("before a return") << "return;" << "objWorkspace.xofs = -2;\n    return;";
        QTest::newRow("CRLF") << "W.dir = 1;\r" << "W.dir = 1;\r\n    objWorkspace.xofs = -2;\r";
    }
    void anOverrideJoinsTheOtherNumbers() {
        QFETCH(QString, before);
        QFETCH(QString, after);
        auto text = withInit(before.toStdString());
        COMPARE_TEXT(game_.play(text), "");
        auto dimension = dimensions()[0];
        dimension.value = -2;
        const auto patch = opensnes::patchOverride(dimension, game_.files);
        COMPARE_TEXT(text.replace(patch.span.offset, patch.span.length, patch.text),
                     withInit(after.toStdString()));
    }

    void theSurveyNamesTypesAndFindsTheirBoxes() {
        const auto survey = game_.load(withInit("", "W.width = W.height = 6;"))->survey(game_.observer);
        QVERIFY(survey.complete);
        QCOMPARE(survey.types.size(), 1U);
        COMPARE_TEXT(survey.types[0].title, "Big bat");
        COMPARE_TEXT(survey.types[0].help, "Flaps about. Bites.");
        // The second is too far away to be updated, so it takes its type's.
        for (const PlacementId placement : {100, 101})
            QCOMPARE(survey.looks.at(placement).shapes.at(0).bounds, (Bounds{{0, -4, 0}, {6, 2, 0}}));
    }

    void theSurveyPassesATitleScreenAndTriesUnplacedTypes() {
        game_.table.clear();
        auto text = withInit("W.width = 5;");
        text.insert(text.find("mapLoad"), "while (!(padPressed(0) & KEY_START)) WaitForVBlank(); ");
        const auto survey = game_.load(text)->survey(game_.observer);
        QCOMPARE(survey.types.at(0).look.shapes.at(0).bounds.size().x, 5);
    }
};

QTEST_GUILESS_MAIN(HitboxTest)
#include "hitbox_test.moc"
