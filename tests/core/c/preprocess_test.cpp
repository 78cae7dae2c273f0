// What well-formed source turns into, and where its tokens say they came from.
#include <QTest>

#include "core/c/preprocessed.h"

using namespace diorama;
using c::Tok;
using test::Preprocessed;

namespace {

void row(const char* name, const QByteArray& source, const QByteArray& tokens) {
    QTest::newRow(name) << source << tokens;
}

void addLexingRows() {
    row("longest punctuator", "a+++++b<<=c...d..e->f", "a ++ ++ + b <<= c ... d . . e -> f");
    row("numbers", "1e+3 0x1p-2 .5f 1..2 0xE+1 1+2", "1e+3 0x1p-2 .5f 1..2 0xE+1 1 + 2");
    row("prefixes", "L\"a\" u8\"b\" U'c' M\"d\" \"e\"\"f\"", "L\"a\" u8\"b\" U'c' M \"d\" \"e\" \"f\"");
    row("comments", "a/* // */b// /*\nc\"/*\"/*/*/d", "a b c \"/*\" d");
    row("letters", "$a caf\xC3\xA9_1", "$a caf\xC3\xA9_1");
    row("splices", "#de\\\nfine A 1\\\r\n2 +\\ \n+\nA /\\\n/ c \\\n d\n\"x\\\ny\"\\", "12 ++ \"xy\"");
    row("digraphs", "%:define J(a,b) a%:%:b\nJ(x,y)", "xy");
    row("CRLF", "#define A 1\r\nA __LINE__\r\n", "1 2");
    row("lone CR", "#define A 1\rA // c\r__LINE__", "1 3");
    row("BOM", "\xEF\xBB\xBF#define A 1\nA", "1");
    row("Ctrl-Z", "a\r\n\x1A", "a");
    row("Latin-1 comment", "a /* \xE9t\xE9 */ b // \xE9\nc", "a b c");
    row("Shift-JIS comment", "a // \x8B\x40\x94\x5C.\r\nb /* \x94\x5C*/", "a b");
    row("splice after UTF-8", "a // \xE3\x81\x82\\\nb\nc", "a c");
    row("comment before #", "/* a\n b */ # /**/ define A /*\n*/ 1\n#\nA", "1");
    row("empty", "", "");
}

void addExpansionRows() {
    row("self reference", "#define a b a\n#define b a\na b", "a a b a");
    row("hidden for good", "#define id(x) x\n#define n 1+n\nid(id(n))", "1 + n");
    row("hidden while collected", "#define id(x) x\n#define open id(open\nopen)", "open");
    row("name without call", "#define f(x) [x]\nf + f\n(1) f", "f + [ 1 ] f");
    row("call completed outside", "#define f(a) a*g\n#define g(a) f(a)\nf(2)(9)", "2 * 9 * g");
    row("result is not called again", "#define id(x) x\nid(id)(1)", "id ( 1 )");
    row("deferred", "#define E\n#define f() 1\n#define id(x) x\nf E () id(f E ())", "f ( ) 1");
    row("space makes an object", "#define f (x)\nf", "( x )");
    row("nested commas", "#define two(a,b) b a\ntwo((1,2),) two(,3)", "( 1 , 2 ) 3");
    row("unused argument", "#define no(x)\n#define n __COUNTER__\nno(n) n n", "0 1");
    row("argument expands once", "#define twice(x) x x\ntwice(__COUNTER__)", "0 0");
    row("stringize", "#define s(x) #x\ns(  a  +\n\"\\n\" '\"'/**/\\n ) s()",
        "\"a + \\\"\\\\n\\\" '\\\"' \\n\" \"\"");
    row("stringize expanded",
        "#define s(x) #x\n#define t(x) s(x)\n#define E\n#define V 1 +2\nt((V) E-V) s(V)",
        "\"(1 +2) -1 +2\" \"V\"");
    row("placemarkers", "#define j(a,b,c) <a##b##c>\nj(1,2,3) j(,2,) j(1,,3) j(,,) j(a b,,c d)",
        "< 123 > < 2 > < 13 > < > < a bc d >");
    row("paste then rescan", "#define j(a,b) a##b\n#define A 1\n#define AB 2\nj(A,B) j(A,) j(<<,=)",
        "2 1 <<=");
    row("pasted ## is inert", "#define hh # ## #\n#define s(x) #x\n#define t(x) s(x)\nt(a hh b)",
        "\"a ## b\"");
    row("wide stringize", "#define w(x) L ## #x\nw(a)", "L\"a\"");
    row("variadic", "#define v(a,...) a:__VA_ARGS__:#__VA_ARGS__\nv(1) v(1,2, 3)",
        "1 : : \"\" 1 : 2 , 3 : \"2, 3\"");
    row("named variadic", "#define v(rest...) [rest]\nv(1,2)", "[ 1 , 2 ]");
    row("GNU comma",
        "#define p(f,...) (f,##__VA_ARGS__)\n#define q(...) (0,##__VA_ARGS__)\np(1) p(1,) p(1,2) q()",
        "( 1 ) ( 1 , ) ( 1 , 2 ) ( 0 )");
    row("__VA_OPT__",
        "#define E\n#define o(a,...) a __VA_OPT__((a),) x##__VA_OPT__(a y)##z #__VA_OPT__(a)\no(1,E) o(1,2)",
        "1 xz \"\" 1 ( 1 ) , x1 yz \"1\"");
    row("directives in arguments", "#define f(x) x x\nf(1\n#undef f\n#define f 2\n#if f > 1\nf\n#endif\n)",
        "1 2 1 2");
    row("same definition", "#define A(x) x  + 1\n#define A( x )x /**/ + 1\nA(2)", "2 + 1");
}

void addDirectiveRows() {
    row("first true group", "#if 0\na\n#elif 1\nb\n#elif 1/0\nc\n#else\nd\n#endif", "b");
    row("skipped nesting", "#ifdef X\n#if (\n#else\n#bad\n#endif\ndon't /*\n#else\na\n#endif X", "a");
    row("comment hides #endif", "#if 0\n/*\n#endif\n*/ a #endif\n#endif\nb", "b");
    row("#line", "#define N 40\n#line N \"x.c\"\n__LINE__ __FILE__\n# 7 \"y.c\" 2\n\n__LINE__ __FILE__",
        "40 \"x.c\" 8 \"y.c\"");
    row("line of the use", "#define L __LINE__\n\nL __FILE__", "3 \"/game/main.c\"");
    row("pack",
        "#pragma pack(2)\n#pragma pack(push,a,1)\n#pragma pack(push)\n#pragma pack(pop,a)\n#pragma pack()",
        "pack2 pack1 pack1 pack2 pack0");
    row("_Pragma", "#define P(x) _Pragma(#x)\na P(pack(4)) P(weak \"b\") c", "a pack4 c");
    row("push_macro",
        "#define A 1\n#pragma push_macro(\"A\")\n#undef A\nA\n_Pragma(\"pop_macro(\\\"A\\\")\") A", "A 1");
    row("unknown pragmas", "#pragma\n#pragma mark it's -\n#ident \"v1\"\na", "a");
}

struct CountingReader : MemoryReader {
    mutable int reads = 0;
    Bytes read(FileId file) const override {
        ++reads;
        return MemoryReader::read(file);
    }
};

} // namespace

class PreprocessTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void output_data() {
        QTest::addColumn<QByteArray>("source");
        QTest::addColumn<QByteArray>("tokens");
        addLexingRows();
        addExpansionRows();
        addDirectiveRows();
    }

    void output() {
        QFETCH(QByteArray, source);
        QFETCH(QByteArray, tokens);
        Preprocessed unit;
        QCOMPARE(unit.run(source), tokens);
        QCOMPARE(unit.messages(), "");
    }

    void conditions_data() {
        QTest::addColumn<QByteArray>("condition");
        for (const auto* condition : {"1 + 2 * 3 == 7",
                                      "10 - 4 - 3 == 3",
                                      "(1 | 2 ^ 3 & 1) == 3",
                                      "-7 / 2 == -3 && -7 % 2 == -1",
                                      "-1 < 0",
                                      "-1 > 0u",
                                      "0xFFFFFFFF + 1 > 0xFFFFFFFF",
                                      "0x8000000000000000 > 0",
                                      "-8 >> 1 == -4",
                                      "1 << 64 == 0",
                                      "4 << -1 == 2",
                                      "(-0x7FFFFFFFFFFFFFFF - 1) / -1 < 0",
                                      "(1 ? -1 : 0u) > 0",
                                      "(0 ? 1 : 0 ? 2 : 3) == 3",
                                      "1 || 1 / 0",
                                      "!(0 && 1 % 0)",
                                      "0 ? 1 / 0 : 1",
                                      "~0 == -1 && !!5 == +1",
                                      "'a' == 97 && '\\xFF' < 0",
                                      "unknown == 0 && int == 0",
                                      "defined ZERO && defined(ZERO) && !defined other",
                                      "HAS_ZERO",
                                      "(0, 1)",
                                      "__has_include(<stdbool.h>) && !__has_include(\"none.h\")",
                                      "defined __has_include",
                                      "!__has_attribute(packed) && !__has_builtin(x)",
                                      "__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__"})
            QTest::newRow(condition) << QByteArray(condition);
    }

    void conditions() {
        QFETCH(QByteArray, condition);
        Preprocessed unit;
        unit.options.defines = {"ZERO=0", "HAS_ZERO=defined(ZERO)"};
        QCOMPARE(unit.run("#if " + condition + "\nyes\n#endif\n#if !(" + condition + ")\nno\n#endif"), "yes");
        QCOMPARE(unit.messages(), "");
    }

    void classifiesKeywordsOnOutput() {
        Preprocessed unit;
        unit.run("#define inline static\ninline __inline__ <% __func__ __func__ other");
        const auto& tokens = unit.stream.tokens;
        QCOMPARE(tokens.size(), 7U);
        QVERIFY(tokens[0].kind == Tok::Static && tokens[1].kind == Tok::Inline &&
                tokens[2].kind == Tok::LeftBrace);
        QVERIFY(tokens[3].kind == Tok::Identifier && tokens[6].kind == Tok::End);
        QVERIFY(tokens[3].name == tokens[4].name && tokens[3].name != tokens[5].name);
        QVERIFY(tokens[5].name < unit.stream.nameCount);
    }

    void everyFixedTokenReadsBackFromItsSpelling() {
        for (auto kind = int(Tok::LeftParen); kind <= int(Tok::StaticAssert); ++kind) {
            if (Tok(kind) == Tok::Hash || Tok(kind) == Tok::HashHash)
                continue;
            Preprocessed unit;
            unit.run(QByteArray::fromStdString(std::string(c::spellingOf(Tok(kind)))));
            QCOMPARE(int(unit.stream.tokens[0].kind), kind);
        }
    }

    void spans_data() {
        QTest::addColumn<int>("index");
        QTest::addColumn<QByteArray>("spelling");
        QTest::addColumn<QByteArray>("site");
        QTest::addColumn<QByteArray>("macro");
        const auto span = [](const char* name, int index, QByteArray spelling, QByteArray site,
                             QByteArray macro) { QTest::newRow(name) << index << spelling << site << macro; };
        span("argument", 0, "main.c:5:5 1\\\r\n2", "main.c:5:5 1\\\r\n2", "");
        span("macro as argument", 1, "main.c:1:11 40", "main.c:6:4 R", "R");
        span("inner macro", 2, "main.c:1:11 40", "main.c:5:1 BOX", "R");
        span("argument in a body", 3, "main.c:4:4 7", "main.c:5:1 BOX", "BOX");
        span("pasted", 4, "nowhere", "main.c:5:1 BOX", "");
        span("stringized", 5, "nowhere", "main.c:5:1 BOX", "");
        span("between splices", 6, "main.c:7:1 z", "main.c:7:1 z", "");
        span("built in", 7, "nowhere", "main.c:8:2 __LINE__", "");
    }

    void spans() {
        QFETCH(int, index);
        Preprocessed unit;
        QCOMPARE(unit.run("\xEF\xBB\xBF#define R 40\r\n#define ID(x) x\r\n#define BOX(a, b) a b R \\\r\n"
                          "ID(7) b##2 #b\r\nBOX(1\\\r\n2, R) \\\r\nz\\\r\n __LINE__"),
                 "12 40 40 7 R2 \"R\" z 8");
        const auto& token = unit.stream.tokens[index];
        QTEST(unit.show(token.spelling), "spelling");
        QTEST(unit.show(token.site), "site");
        QTEST(QByteArray::fromStdString(std::string(token.macro)), "macro");
    }

    void searchesHeadersInOrder() {
        Preprocessed unit;
        unit.options.includePaths = {"/first", "/second"};
        unit.files.put("/game/a.h", "beside");
        unit.files.put("/first/a.h", "first\n#include_next <a.h>");
        unit.files.put("/second/a.h", "second");
        unit.files.put("/second/sub/b.h", "#include \"c.h\"");
        unit.files.put("/second/sub/c.h", "sibling");
        QCOMPARE(unit.run("#include \"a.h\"\n#include <a.h>\n#include \"sub\\b.h\"\n"
                          "#define H(name) <sub/name.h>\n#include H(c)\n#include <stdbool.h>\nbool"),
                 "beside first second sibling sibling _Bool");
        QCOMPARE(unit.messages(), "");
        QCOMPARE(unit.stream.files.size(), 7U);
        QVERIFY(unit.stream.files[0] == FileId("/game/main.c"));
    }

    void skipsOnlyHeadersThatAreWhollyGuarded_data() {
        QTest::addColumn<QByteArray>("source");
        QTest::addColumn<QByteArray>("tokens");
        row("guard", "#ifndef G\n#define G\na\n#endif\n", "a a");
        row("once", "#pragma once\na", "a");
        row("code before", "b\n#ifndef G\n#define G\na\n#endif", "b a b b a");
        row("code after", "#ifndef G\n#define G\na\n#endif\nb", "a b b a b");
        row("else", "#if !defined(G)\n#define G\na\n#else\nb\n#endif", "a b a");
        row("wider test", "#if !defined G || 1\n#define G\na\n#endif", "a a a");
    }

    void skipsOnlyHeadersThatAreWhollyGuarded() {
        QFETCH(QByteArray, source);
        Preprocessed unit;
        unit.files.put("/game/a.h", source.toStdString());
        QTEST(unit.run("#include \"a.h\"\n#include \"./a.h\"\n#undef G\n#include \"a.h\""), "tokens");
    }

    // Lexed each time, these would pass the limit on included bytes.
    void neitherReadsNorLexesAGuardedHeaderAgain() {
        CountingReader files;
        files.put("/game/a.h",
                  "// A header.\n#ifndef G\n#define G\n" + std::string(1 << 20, ' ') + "\n#endif\n");
        const auto main =
            files.put("/game/main.c", QByteArray("#include \"a.h\"\n").repeated(200).toStdString());
        Diagnostics diagnostics;
        c::preprocess(main, files, {}, diagnostics);
        QVERIFY(diagnostics.all().empty());
        QVERIFY(files.reads <= 3);
    }

    void appliesOptions() {
        Preprocessed unit;
        unit.options.defines = {"A", "B=", "C(x)=x==1", "D=1\n#error"};
        unit.options.prelude = {unit.files.put("/game/first.h", "#define E 5\nprelude")};
        QCOMPARE(unit.run("A B C(2) E"), "prelude 1 2 == 1 5");
        QCOMPARE(unit.messages(), "");
    }

    void describesTheDataModel() {
        const QByteArray source = "__SIZEOF_INT__ __INT_MAX__ __SIZE_TYPE__ __INT32_TYPE__ __CHAR_UNSIGNED__";
        Preprocessed unit;
        QCOMPARE(unit.run(source), "4 0x7fffffff unsigned int int __CHAR_UNSIGNED__");
        unit.options.model = {.intBytes = 2, .charIsSigned = false};
        QCOMPARE(unit.run(source), "2 0x7fff unsigned long long 1");
    }
};

QTEST_APPLESS_MAIN(PreprocessTest)
#include "preprocess_test.moc"
