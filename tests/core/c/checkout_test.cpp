#include <QTest>

#include "core/base/folders.h"
#include "core/base/readers.h"
#include "core/base/system/paths.h"
#include "core/c/checkout/checkout_options.h"
#include "core/c/checkout/definition_index.h"
#include "core/c/checkout/gaps.h"
#include "core/c/compiler.h"
#include "core/c/vm/machine.h"
#include "support/testing.h"

namespace diorama::test {
namespace {

std::string namesIn(std::string_view text) {
    std::string names;
    for (const auto& each : c::outlineDefinitions(text).definitions)
        names += fmt::format("{}{}{}{}", names.empty() ? "" : " ", each.isStatic ? "static " : "", each.name,
                             each.isFunction ? "()" : "");
    return names;
}

std::shared_ptr<const c::Program> compiled(std::string_view source,
                                           std::vector<std::string> factoryBases = {}) {
    const auto index = c::DefinitionIndex::of(FileId("sdk"), {"src"});
    c::CompileOptions options{.factoryBases = std::move(factoryBases)};
    options.natives["ours"] = options.natives["both"] = [](c::Call&) { throw c::Fault("ours ran"); };
    options.checkout = std::make_shared<c::CheckoutOptions>(c::CheckoutOptions{
        .findSources =
            [&](std::string_view name) {
                return name == "ours" ? std::vector<FileId>() : index->sourcesDefining(name);
            },
        .mayBeAbsent = [](std::string_view name) { return name == "generated.h"; }});
    Diagnostics diagnostics;
    auto program = c::compile({put("main.c", source)}, DiskReader(), options, diagnostics);
    if (!program)
        qFatal("%s", takeReport(diagnostics).c_str());
    return program;
}

/// What `main` returns, or why it does not.
std::string resultOf(const c::Program& program) {
    Arena arena;
    const auto outcome =
        c::Machine(program, arena, c::Machine::create(program, arena)).start(*program.findFunction("main"));
    if (outcome.kind == c::Outcome::Kind::Returned)
        return std::to_string(outcome.value.as<std::int32_t>());
    return (c::gapThatCaused(program, outcome.trap) ? "gap: " : "") + outcome.trap.message;
}

std::string resultOf(std::string_view source) {
    return resultOf(*compiled(source));
}

} // namespace

class CheckoutTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void findsDefinitions_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("names");
        QTest::newRow("functions") << "int a(void); static int b(int x) { return x; } void *c() {}"
                                   << "static b() c()";
        QTest::newRow("variables") << "extern int a; int b, *c = f(1, 2), d[2] = {1, 2}; struct S e;"
                                   << "b c d e";
        QTest::newRow("types")
            << "struct S { int a; }; typedef struct { int b; } T; enum E { X, Y }; struct S;" << "";
        QTest::newRow("pointers to functions") << "void (*table[])(void) = { a, b };" << "table";
        QTest::newRow("comments") << "// int a;\n/* { */ char *b = \"{\"; int c;" << "b c";
        QTest::newRow("branches") << "#if A\nvoid f(int a) {\n#else\nvoid f(void) {\n#endif\n}\nint g;"
                                  << "f() f() g";
        QTest::newRow("wrappers") << "CALLABLE(Jump) { } int N(count) = 1;" << "Jump() count";
        QTest::newRow("C++") << "namespace A { B::B(int x) : y(x), z(0) {} B::~B() {} }"
                             << "A::B::B() A::B::~B()";
    }
    void findsDefinitions() {
        QFETCH(QString, text);
        QFETCH(QString, names);
        COMPARE_TEXT(namesIn(text.toStdString()), names.toStdString());
    }

    void readsOnlyChangedFilesAgain() {
        const Scratch scratch;
        qputenv("XDG_CACHE_HOME", FileId("cache").path().c_str());
        put("sdk/src/host.c", "#include \"parts/one.inc.c\"\n");
        put("sdk/src/parts/one.inc.c", "int one;");
        std::size_t read = 0;
        const Progress counting{[&](auto...) { ++read; }};
        const auto index = [&] { return c::DefinitionIndex::of(FileId("sdk"), {"src"}, counting); };
        QVERIFY(index()->sourcesDefining("one") == std::vector{FileId("sdk/src/host.c")});
        QCOMPARE(read, 2U);
        VERIFY_CONTAINS(contents(entriesOf(cacheFolder() + "/checkouts").at(0).path()), " int one\n");

        put("sdk/src/parts/one.inc.c", "int another;");
        QVERIFY(index()->sourcesDefining("one").empty());
        QCOMPARE(index()->placesOf("another").size(), 1U);
        QCOMPARE(read, 3U);
    }

    void linksWhatIsReached() {
        const Scratch scratch;
        put("sdk/src/a.c", "#include \"generated.h\"\nint b(void); extern int absent[];\n"
                           "int a(void) { return b() + 1; }\n"
                           "int broken(void) { return undeclared; }\n"
                           "int both(void) { return 5; }\n"
                           "int ours(void) { return 6; }\n"
                           "int names(void) { return absent != 0; }\n"
                           "int reads(void) { return absent[3]; }\n");
        put("sdk/src/b.c", "int b(void) { return 40; }");
        put("sdk/src/never.c", "this is not C (");
        const auto calling = [](std::string_view name) {
            return resultOf(fmt::format("int {0}(void); int main(void) {{ return {0}(); }}", name));
        };
        COMPARE_TEXT(calling("a"), "41");
        COMPARE_TEXT(calling("both"), "5");
        COMPARE_TEXT(calling("ours"), "ours ran");
        COMPARE_TEXT(calling("names"), "1");
        COMPARE_TEXT(calling("reads"), "gap: use of 'absent', which nobody defines");
        COMPARE_TEXT(calling("nothing"), "gap: call of 'nothing', which nobody defines");
        COMPARE_TEXT(calling("broken"),
                     "gap: 'broken' does not compile: sdk/src/a.c:4:27: 'undeclared' is not declared");
        COMPARE_TEXT(resultOf("int a(void); int b(void) { return 1; } int main(void) { return a(); }"), "2");
        put("sdk/src/b.c", "int b(void) { return 50; }");
        COMPARE_TEXT(calling("a"), "51");
    }

    void whatWasNotReachedIsLeftOutUntilItIs() {
        const Scratch scratch;
        qputenv("XDG_CACHE_HOME", FileId("cache").path().c_str());
        const std::string padding = "/*" + std::string(3000, ' ') + "*/\r\n\r";
        const auto write = [&](std::string_view length) {
            put("sdk/src/numbers.h", fmt::format("#define SEVEN 7\n#define ROWS {}\n", length));
        };
        write("{1}, {2}, {3}");
        put("sdk/src/a.c", "#include \"numbers.h\"\n"
                           "static const struct Row { int x; } rows[] = {" +
                               padding +
                               "ROWS};\n"
                               "int spare(void) {" +
                               padding +
                               "struct Inner { int x; } i = {SEVEN}; return i.x + rows[2].x; }\n"
                               "int other(void) {" +
                               padding +
                               "return SEVEN; }\n"
                               "int used(void) { return sizeof rows * 100 + __LINE__; }\n");
        const auto opening = [&](std::string_view name) {
            // As another process would, it finds no parsed unit of its own kind.
            static int count = 0;
            const auto program =
                compiled(fmt::format("int {0}(void); int main(void) {{ return {0}(); }}", name),
                         {fmt::format("Unused{}", ++count)});
            const bool isWhole = program->recordLayouts.contains(FileId("sdk/src/a.c").path() + ":Inner");
            std::size_t uses = 0;
            for (const auto& [number, sites] : program->constantUses)
                uses += number.second == 15 ? sites.size() : 0;
            return fmt::format("{}, {}, {} uses", resultOf(*program), isWhole ? "whole" : "in part", uses);
        };
        COMPARE_TEXT(opening("used"), "1211, whole, 2 uses");
        COMPARE_TEXT(opening("used"), "1211, in part, 2 uses");
        COMPARE_TEXT(opening("other"), "7, whole, 2 uses");
        COMPARE_TEXT(opening("other"), "7, in part, 2 uses");
        write("{1}, {2}, {5}, {6}");
        COMPARE_TEXT(opening("used"), "1611, whole, 2 uses");
        COMPARE_TEXT(opening("spare"), "12, whole, 2 uses");
        COMPARE_TEXT(opening("spare"), "12, whole, 2 uses");

        write("{1}, {2}, {3}");
        COMPARE_TEXT(opening("used"), "1211, whole, 2 uses");
        const auto stored = entriesOf(cacheFolder() + "/unreached-1").at(0).path();
        auto bytes = contents(stored);
        bytes[bytes.size() / 2] ^= 1;
        put(stored, bytes);
        COMPARE_TEXT(opening("used"), "1211, whole, 2 uses");
    }
};

} // namespace diorama::test

QTEST_GUILESS_MAIN(diorama::test::CheckoutTest)
#include "checkout_test.moc"
