// What the preprocessor says about bad source, and what it makes of the rest.
#include <QTest>

#include "core/c/preprocessed.h"

#include <random>

using namespace diorama;
using test::Preprocessed;

namespace {

/// Macros M0 to M`levels`, each of which uses the one before it twice.
QByteArray doublingMacros(const QByteArray& seed, int levels) {
    auto source = "#define M0 " + seed + '\n';
    for (int level = 1; level <= levels; ++level)
        source += fmt::format("#define M{} M{} M{}\n", level, level - 1, level - 1).c_str();
    return source;
}

QByteArray nested(const QByteArray& opening, int depth) {
    return opening.repeated(depth) + 'x' + QByteArray(depth, ')');
}

} // namespace

class PreprocessErrorsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void reportsAndGoesOn_data() {
        QTest::addColumn<QByteArray>("source");
        QTest::addColumn<QByteArray>("message");
        const auto row = [](const QByteArray& source, const QByteArray& message) {
            QTest::newRow(source.toPercentEncoding(" #()")) << source << "main.c:" + message;
        };
        row("a @", "1:3: error: stray '@' in program");
        row("a ##", "1:3: error: stray '##' in program");
        row("a\xC2\xA0", "1:2: error: stray '\xC2\xA0' (U+00A0) in program");
        row("\xE9", "1:1: error: stray byte 0xE9 in program");
        row("a \"b", "1:3: error: missing terminating \" character");
        row("\"\x94\x5C\"", "1:1: error: missing terminating \" character: the second byte of a Shift-JIS "
                            "character here is a backslash");
        row("// \x94\x5C\r\n#error as in gcc, this is comment",
            "1:4: warning: the second byte of a Shift-JIS character here is a backslash, so the next line is "
            "joined to this one; add a full stop after it, or save the file as UTF-8");
        row("#frob", "1:2: error: invalid preprocessing directive #frob");
        row("#error it's  bad", "1:2: error: #error it's  bad");
        row("#warning a   b", "1:2: warning: #warning a b");
        row("#include <none.h>", "1:10: error: none.h: No such file or directory");
        row("#include none", "1:2: error: #include expects \"FILENAME\" or <FILENAME>");
        row("#define", "1:2: error: no macro name given in #define directive");
        row("#undef 3", "1:8: error: macro names must be identifiers");
        row("#define f(a,a)", "1:13: error: duplicate macro parameter 'a'");
        row("#define f(a b)", "1:13: error: expected ',' or ')', found 'b'");
        row("#define f(a,", "1:12: error: expected parameter name before end of line");
        row("#define f(a) #b", "1:15: error: '#' is not followed by a macro parameter");
        row("#define f a ##", "1:13: error: '##' cannot appear at either end of a macro expansion");
        row("#define f(...) __VA_OPT__(a", "1:27: error: unterminated __VA_OPT__");
        row("#define A 1\n#define A 2",
            "2:9: warning: 'A' redefined\nmain.c:1:9: note: this is the location of the previous definition");
        row("#define f(a,b)\nf(1)", "2:1: error: macro 'f' requires 2 arguments, but only 1 "
                                    "given\nmain.c:1:9: note: macro 'f' defined here");
        row("#define f()\nf(1)", "2:1: error: macro 'f' passed 1 arguments, but takes just 0\nmain.c:1:9: "
                                 "note: macro 'f' defined here");
        row("#define j(a,b) a##b\nj(/,*)",
            "2:1: error: pasting '/' and '*' does not give a valid preprocessing token");
        row("#endif", "1:2: error: #endif without #if");
        row("#if 1", "1:2: error: unterminated #if");
        row("#if 0\n#else\n#else\n#endif",
            "3:2: error: #else after #else\nmain.c:1:2: note: the conditional began here");
        row("#if\n#endif", "1:2: error: #if with no expression");
        row("#if 1 / 0\n#endif", "1:7: error: division by zero in #if");
        row("#if 1.5\n#endif", "1:5: error: floating constant in preprocessor expression");
        row("#if f(1)\n#endif", "1:6: error: missing binary operator before token '('");
        row("#if (1\n#endif", "1:2: error: missing ')' in expression");
        row("#if defined\n#endif", "1:5: error: operator 'defined' requires an identifier");
        row("#line x", "1:2: error: #line expects a line number, and then perhaps a \"FILENAME\"");
        row("#line 50\n@", "2:1: error: stray '@' in program");
        row("_Pragma(1", "1:1: error: _Pragma takes a parenthesized string literal");
        row("#pragma pack(3)",
            "1:2: warning: '#pragma pack(3)' is ignored: pack takes 1, 2, 4, 8 or 16, a push, "
            "or a pop that matches an earlier push");
    }

    void reportsAndGoesOn() {
        QFETCH(QByteArray, source);
        Preprocessed unit;
        QVERIFY(unit.run(source + "\nafter").endsWith("after"));
        QTEST(unit.messages(), "message");
    }

    void aHeaderKeepsItsMistakesToItself_data() {
        QTest::addColumn<QByteArray>("header");
        QTest::addColumn<QByteArray>("message");
        const auto row = [](const char* name, const QByteArray& header, const QByteArray& message) {
            QTest::newRow(name) << header << "a.h:" + message;
        };
        row("comment", " /* a", "1:2: error: unterminated comment");
        row("conditional", "#ifdef A", "1:2: error: unterminated #ifdef");
        row("arguments", "#define f(x)\nf(1", "2:1: error: unterminated argument list invoking macro 'f'");
        row("UTF-16", QByteArray("\xFF\xFEi\0n\0t\0", 8),
            " byte 0x0: error: this file is saved as UTF-16, which C compilers do not read; save it as "
            "UTF-8");
    }

    void aHeaderKeepsItsMistakesToItself() {
        QFETCH(QByteArray, header);
        Preprocessed unit;
        unit.files.put("/game/a.h", header.toStdString());
        QVERIFY(unit.run("#include \"a.h\"\nafter").endsWith("after"));
        QTEST(unit.messages(), "message");
    }

    void reportsBadOptions() {
        Preprocessed unit;
        unit.options.requireHeaders = false;
        unit.options.defines = {"3=4"};
        QCOMPARE(unit.run("#include \"none.h\"\na"), "a");
        QCOMPARE(unit.messages(), "diorama: error: in the define '3=4': macro names must be identifiers\n"
                                  "main.c:1:10: warning: none.h: No such file or directory");
    }

    void reportsAMissingFile() {
        Preprocessed unit;
        QCOMPARE(c::preprocess(FileId("/game/none.c"), unit.files, {}, unit.diagnostics).tokens.size(), 1U);
        QCOMPARE(unit.messages(), "none.c: error: No such file, or it cannot be read");
    }

    void stopsAtLimits_data() {
        QTest::addColumn<QByteArray>("source");
        QTest::addColumn<QByteArray>("message");
        const auto row = [](const char* name, const QByteArray& source, const QByteArray& message) {
            QTest::newRow(name) << source << message;
        };
        row("self inclusion", "#include __FILE__\n#include __FILE__",
            "#include is nested more than 200 deep");
        row("included bytes", QByteArray("#include \"blank.h\"\n").repeated(140'000), "more than 128 MiB");
        row("empty bomb", doublingMacros("", 60) + "M60", "macro expansion is too large");
        const auto longName = QByteArray(100'000, 'x');
        row("long tokens", "#define B(x)\n" + doublingMacros("B(" + longName + ")", 16) + "M16",
            "macro expansion is too large");
        row("many uses",
            "#define A " + longName + "\n#define B(x)\n#define C(x) B(x)\n" +
                QByteArray("C(A) ").repeated(20'000),
            "the macros of this file expand to more than");
        row("argument bomb", "#define d(x) x x x x\n" + nested("d(", 40), "macro expansion is too large");
        row("paste bomb", "#define j(x) x##x\n#define d(x) j(x)\n" + nested("d(", 60),
            "macro expansion is too large");
        row("string bomb", "#define s(x) #x\n#define d(x) s(x)\n" + nested("d(", 60),
            "macro expansion is too large");
        row("deep arguments", "#define d(x) x\n" + nested("d(", 300),
            "arguments are nested more than 200 deep");
        row("deep condition", "#if " + nested("-(", 100'000) + "\n#endif", "nested too deeply");
        row("not C", QByteArray(100'000, '@'), "too many errors");
    }

    void stopsAtLimits() {
        QFETCH(QByteArray, source);
        QFETCH(QByteArray, message);
        Preprocessed unit;
        unit.files.put("/game/blank.h", "");
        unit.run(source);
        QVERIFY2(unit.messages().contains(message), unit.messages().right(200));
        QVERIFY(unit.stream.tokens.back().kind == c::Tok::End);
    }

    void spansOfRandomSourceHoldTheirText() {
        const auto pieces =
            QByteArray("\n#define f(|\n#define g |\n#define f(a,...) |\n#if |\n#else|\n#endif|\n#line |"
                       "\n#pragma pack|\n#include |\n|\\\n|f|f(|g|a|(|)|)|,|#|##|...|__VA_ARGS__|1| | |"
                       "__VA_OPT__(|defined|__has_include(|_Pragma(|\"s\"|'|<|>|?|:|/|*|\xE9")
                .split('|');
        std::mt19937 random(1);
        for (int round = 0; round < 2000; ++round) {
            QByteArray source;
            for (int count = 0; count < 40; ++count)
                source += pieces[qsizetype(random() % pieces.size())];
            Preprocessed unit;
            unit.run(source);
            for (const auto& token : unit.stream.tokens) {
                auto written = source.mid(token.spelling.offset, token.spelling.length).replace("\\\n", "");
                QVERIFY2(!token.spelling.file || written.toStdString() == token.text, source);
                QVERIFY2(token.site.file && token.site.end() <= source.size(), source);
            }
        }
    }
};

QTEST_APPLESS_MAIN(PreprocessErrorsTest)
#include "preprocess_errors_test.moc"
