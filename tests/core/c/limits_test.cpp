// Source that asks for too much is refused with its cause, and a guest's pointers lead only into its own
// memory.
#include <QTest>

#include "core/c/allowance.h"
#include "core/c/checkout/index_cache.h"
#include "core/c/preprocess/blank_out.h"
#include "core/c/test_game.h"
#include "core/c/written/state_tracer.h"
#include "core/c/written/variables.h"
#include "support/testing.h"

#include <thread>

using namespace diorama;

namespace {

constexpr c::Allowance::Limits smallAllowance{.bytes = 8 << 20, .steps = 500'000};

std::string times(int count, std::string_view text) {
    std::string all;
    while (count-- > 0)
        all += text;
    return all;
}

/// In each copy of `step`, `{0}` is its number and `{1}` that of the one before.
std::string chain(int count, std::string_view step) {
    std::string all;
    for (int link = 1; link <= count; ++link)
        all += fmt::format(fmt::runtime(step), link, link - 1);
    return all;
}

/// Its messages. It is compiled on a thread of its own, as in the editor.
std::string reportOn(const std::string& name, const std::string& source, c::Allowance::Limits limits = {}) {
    MemoryReader files;
    Diagnostics diagnostics;
    std::jthread([&] {
        const c::Allowance::Lowered lowered(limits);
        c::compile({files.put(name, source)}, files, {}, diagnostics);
    }).join();
    return describe(diagnostics, files);
}

void row(const std::string& name, const std::string& source, const char* message) {
    QTest::newRow(name.c_str()) << QByteArray::fromStdString(source) << QByteArray(message);
}

void addColumns() {
    QTest::addColumn<QByteArray>("source");
    QTest::addColumn<QByteArray>("message");
}

std::string inMain(const std::string& body) {
    return "int a; int main(void) { " + body + "; }";
}

std::string outlineOf(const std::string& text) {
    std::string found;
    const auto outline = c::outlineDefinitions(text);
    for (const auto& definition : outline.definitions)
        found += definition.name + ' ' + c::commentAbove(text, definition.offset) + ';';
    MemoryReader files;
    const c::Outline read({files.put("a.c", text)}, {}, files);
    for (const auto& function : read.functions())
        found.append(function.name) += "()";
    return found + std::to_string(outline.includes.size());
}

} // namespace

class LimitsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void nestingEnds_data() {
        addColumns();
        const auto* deep = "nests ";
        for (const std::string kind : {".c", ".cpp"}) {
            row("brackets" + kind, inMain(times(2000, "a||a&&a|a^a&a==a<a<<a+a*(")), deep);
            row("sum" + kind, inMain(times(2000, "a+") + "a"), deep);
            row("assignments" + kind, inMain(times(2000, "a=") + "a"), deep);
            row("choices" + kind, inMain(times(2000, "a?a:") + "a"), deep);
            row("blocks" + kind, inMain(times(2000, "{") + times(2000, "}")), deep);
            row("conditions" + kind, inMain(times(2000, "if(a)")), deep);
            row("statement expressions" + kind,
                inMain(times(20, "({{") + "a" + times(20, times(900, "+a") + ";}a;})")), deep);
            row("pointers" + kind, "int " + times(2000, "*") + "p;", deep);
            row("declarators" + kind, "int " + times(2000, "(*") + "p" + times(2000, ")()") + ';', deep);
            row("records" + kind, chain(2000, "struct A{0} {{") + times(2000, "}m;"), deep);
            row("initialisers" + kind, "int a = " + times(2000, "{") + times(2000, "}") + ';', deep);
            row("function types" + kind, "typedef int T0;" + chain(60, "typedef void (*T{0})(T{1}, T{1});"),
                "more than 4096 parts");
            row("huge array" + kind, "char a[1 << 30][4];", "too large");
            row("large array" + kind, "char a[1 << 30];", "does not fit");
            row("ladder" + kind, inMain(times(3000, "if (a) a++; else ")), "");
            row("longest sum" + kind, inMain(times(990, "a+") + "a"), "");
        }
        row("linkages.cpp", "extern " + times(2000, "\"C\" ") + "int a;", deep);
        row("templates.cpp",
            "template <class T> struct A {};" + times(200, "A<") + "int" + times(200, ">") + " a;", deep);
        row("conditionals.c", times(1001, "#if 1\n"), "#if is nested more than 1000 deep");
        row("name.c", "int " + times(1025, "a") + ';', "longer than 1024 characters");
        row("directive.c", "#define A " + times(1'000'000, ";"), "more than 1000000 tokens");
        row("warnings.c", inMain("int* p;" + times(600, "p = 1;")), "the rest of this kind are not shown");

        row("messages.c", inMain("int* p;" + times(100'001, "p=1;")), "too many messages");
        row("file.c", std::string((64 << 20) + 1, ' '), "larger than 64 MB");
    }

    void nestingEnds() {
        QFETCH(const QByteArray, source);
        QFETCH(const QByteArray, message);
        const auto report = reportOn(QTest::currentDataTag(), source.toStdString());
        QVERIFY2(message.isEmpty() ? report.empty() : report.find(message.toStdString()) != report.npos,
                 report.substr(0, 500).c_str());
    }

    void whatMultipliesEnds_data() {
        addColumns();
        const auto* memory = "takes more than 8 MB of memory";
        const auto* steps = "takes more than 500000 steps";
        row("macros.c", "#define M0 a,\n" + chain(18, "#define M{0} M{1} M{1}\n") + "M18", memory);
        row("range.c", "char a[] = {[0 ... 1000000] = 1};", memory);
        row("code of a range.c", inMain("int b[] = {[0 ... 999] = " + times(500, "a+") + "a}"), memory);
        row("strings.c", "#define S \"" + times(50'000, "a") + "\"\nchar* s[] = {" + times(100, "S,") + "};",
            memory);
        row("members.c", "struct S {" + chain(6000, "int m{0};") + "};", steps);
        row("defaults.cpp", "int f0();" + chain(40, "int f{0}(int a = f{1}() + f{1}());") + "int a = f40();",
            memory);
        row("namespaces.cpp", "namespace a" + times(5000, "::a") + " {}", memory);
        row("lists.cpp",
            "struct A { A(const A&, int); A(const A&, char); A(int); }; A a = " + times(60, "{") + "1" +
                times(60, ", 1.5}") + ';',
            steps);
        row("empty elements.cpp", "struct E { int : 1; }; E e[] = {1};", memory);
    }

    void whatMultipliesEnds() {
        QFETCH(const QByteArray, source);
        QFETCH(const QByteArray, message);
        const auto report = reportOn(QTest::currentDataTag(), source.toStdString(), smallAllowance);
        VERIFY_CONTAINS(report, message.toStdString());
        QVERIFY(report.starts_with(QTest::currentDataTag()));
    }

    void theScannersEndToo() {
        const c::Allowance::Lowered lowered(smallAllowance);
        MemoryReader files;
        const auto table = c::readVariables(
            files.put("table.c", "int a = 1, b[] = {" + times(40'000, "1,") + "};"), files, {});
        VERIFY_CONTAINS(describe(table->structure, files), "takes more than 8 MB");
        QCOMPARE(table->variables.size(), 1U);

        const auto constants =
            "#define M0 1\n" + chain(8, "#define M{0} M{1}+M{1}+M{1}+M{1}+M{1}+M{1}+M{1}+M{1}\n");
        std::string steps;
        for (int power = 0; power < 30; ++power)
            steps += fmt::format("if (a) state += {};", 1 << power);
        const c::Outline outline({files.put("states.c", constants + "void f() { state = 0;" + steps + "}")},
                                 {}, files);
        QCOMPARE(outline.valueOf(outline.findMacro("M2")).value_or(0), 64);
        QVERIFY(!outline.valueOf(outline.findMacro("M8")));
        c::StateTracer tracer(outline, {.variables = {"state"}});
        tracer.trace(outline.functions().front());
        VERIFY_CONTAINS(tracer.finish().graph.note, "f is too complex");
    }

    void aLongLoopBodyTakesSteps() {
        c::TestGame game("int turns, a; int main(void) { for (;;) { turns++;" + times(2000, "a++;") + "} }");
        VERIFY_CONTAINS(game.start({.maxSteps = 1000}).trap.message, "endless loop");
        QVERIFY(game.valueOf("turns") > 10 && game.valueOf("turns") < 100);
    }

    /// Each native meets each mix of these in its first four arguments.
    void nativesStayInsideGuestMemory() {
        c::CompileOptions library;
        c::addStandardLibrary(library);
        std::string source = "const char format[] = \"%s%n%ls\"; char text[] = \"1 %s\";";
        std::vector<std::string> names;
        for (const auto& [name, native] : library.natives)
            if (!name.starts_with("operator") && !name.starts_with("__builtin"))
                source += fmt::format("void {0}(); void* to_{0} = {0};", names.emplace_back(name));
        c::TestGame game(source);
        const auto& map = game.program->memory;
        const std::array<c::Address, 5> words{10, game.addressOf("text"), game.addressOf("format"),
                                              map.romStart() - 1, map.end() - 1};
        auto machine = game.machine();
        const auto after = game.arena.allocate(4096);
        const std::string rom(machine.memory().peekBytes(map.romStart(), map.romBytes));
        std::set<std::string> stopped;
        for (const auto& name : names)
            for (unsigned mix = 0, function = game.function(name); mix < 625; ++mix) {
                std::array<c::Value, 4> arguments;
                for (auto rest = mix; auto& argument : arguments)
                    argument = c::Value::of(words[std::exchange(rest, rest / 5) % 5]);
                if (machine.call(function, arguments).kind == c::Outcome::Kind::Trapped)
                    stopped.insert(name);
            }
        QVERIFY(machine.memory().peekBytes(map.romStart(), map.romBytes) == rom);
        QCOMPARE(std::count(game.arena.data() + after, game.arena.data() + after + 4096, std::byte{}), 4096);
        for (const auto* writer : {"memcpy", "memset", "strcpy", "strcat", "sprintf", "sscanf", "strtol",
                                   "qsort", "free", "time", "frexp"})
            QVERIFY2(stopped.contains(writer), writer);
        for (const auto* name : {"fopen", "open", "remove", "system", "getenv", "fread"})
            QVERIFY2(!library.natives.contains(name), name);
    }

    void theScannersReadEveryForm() {
        const QByteArray clean =
            "#include \"part.inc.c\"\n#include \"A.H\"\n#define A \\\n  1\n\n// it's caf\xE9 \\\nint "
            "hidden;\n\n"
            "// Counts.\nint count;\n#if 0\ndon't\n#endif\n;/* Steps. */\nvoid step(void) {}";
        const auto expected = outlineOf(clean.toStdString());
        COMPARE_TEXT(expected, "count Counts.;step ;step()1");
        COMPARE_TEXT(outlineOf(QByteArray(clean).replace("\n", "\r\n").toStdString()), expected);
        COMPARE_TEXT(outlineOf(QByteArray(clean).replace("\n", "\r").toStdString()), expected);
        COMPARE_TEXT(outlineOf("\xEF\xBB\xBF" + clean.toStdString()), expected);
    }

    void theIndexForgivesCaseAndBackslashes() {
        const test::Scratch scratch;
        qputenv("XDG_CACHE_HOME", FileId("cache").path().c_str());
        const auto host = test::put("sdk/src/HOST.CPP", "#include \"Parts\\one.inc\"");
        test::put("sdk/src/parts/ONE.INC", "int one;");
        QVERIFY(c::DefinitionIndex::of(FileId("sdk"), {"src"})->sourcesDefining("one") == std::vector{host});
    }

    void aDamagedIndexCacheIsNotBelieved() {
        const auto text =
            c::indexCacheText({{FileId("a b.c"), "1@2", c::outlineDefinitions("static int f() {} int g;")}});
        COMPARE_TEXT(c::indexCacheText(c::readIndexCache(text)), text);
        for (std::size_t at = 0; at < text.size(); ++at) {
            QVERIFY(c::readIndexCache(text.substr(0, at)).empty());
            QVERIFY(c::readIndexCache(std::string(text).replace(at, 1, "~")).empty());
        }
    }
};

QTEST_GUILESS_MAIN(LimitsTest)
#include "limits_test.moc"
