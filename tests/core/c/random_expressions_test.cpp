// Random expressions of mixed types give the same type and value as under gcc, both folded and at run time.
#include <QTest>

#include "core/base/readers.h"
#include "core/c/library/run_program.h"
#include "support/testing.h"

#include <QProcess>

#include <random>

using namespace diorama;

namespace {

constexpr std::array types{"signed char", "unsigned char",      "short", "unsigned short",
                           "int",         "unsigned",           "long",  "unsigned long",
                           "long long",   "unsigned long long", "_Bool", "float",
                           "double"};
constexpr std::size_t integerTypes = 11, leavesOfEachType = 4, expressionCount = 400;

/// With -fwrapv, these leave nothing undefined.
constexpr std::string_view prologue =
    "int printf(const char*, ...);\n"
    "#define DIVISOR(b) ((b) == 0 || (b) + 1 == 0 ? 3 : (b))\n"
    "#define SMALL(x) ((x) > -1e9 && (x) < 1e9 ? (x) : 1)\n"
    "#define POSITIVE(x) ((x) >= 0 && (x) < 4e9 ? (x) : 2)\n"
    "#define SHOW(x) _Generic(x, float: real, double: real, default: whole)(x, sizeof x, (typeof(x))-1 < 0)\n"
    "void whole(long long n, int size, int sign) { printf(\"%lld %d %d\\n\", n, size, sign); }\n"
    "void real(double n, int size, int sign) { printf(\"%a %d\\n\", n != n ? 0.5 : n == 0 ? 0 : n, size); "
    "}\n";

class Writer {
public:
    std::string program() {
        std::string text(prologue);
        for (std::size_t leaf = 0; leaf < types.size() * leavesOfEachType; ++leaf)
            text += fmt::format("#define K{0} (({1}){2})\n{1} V{0} = K{0};\n", leaf,
                                types[leaf / leavesOfEachType],
                                leaf / leavesOfEachType < integerTypes ? integerLiteral() : realLiteral());
        text += "int main(void) {\n";
        for (std::size_t count = 0; count < expressionCount; ++count) {
            constantShare_ = count % 3;
            const auto& written = expressions.emplace_back(count % 4 == 0 ? real(3) : integer(3));
            text += fmt::format("{{ __auto_type x = {}; SHOW(x); }}\n", written);
        }
        return text + "return 0; }\n";
    }

    std::vector<std::string> expressions;

private:
    std::size_t below(std::size_t count) { return random_() % count; }
    const char* oneOf(std::initializer_list<const char*> all) { return all.begin()[below(all.size())]; }

    std::string integerLiteral() {
        const std::uint64_t high = random_();
        const auto bits = high << 32 | random_();
        return below(3) == 0
                   ? oneOf({"0", "1", "-1", "0x7FFFFFFF", "0x80000000", "128", "0x8000", "(1ULL << 63)"})
                   : fmt::format("{}ULL", bits >> below(64));
    }

    std::string realLiteral() {
        const auto digits = static_cast<int>(below(2'000'001)) - 1'000'000;
        return fmt::format("{}e{}", digits, static_cast<int>(below(16)) - 9);
    }

    std::string leaf(std::size_t firstType, std::size_t typeCount) {
        const auto number = firstType * leavesOfEachType + below(typeCount * leavesOfEachType);
        return fmt::format("{}{}", below(2) < constantShare_ ? 'K' : 'V', number);
    }

    /// The parts are drawn in order, whatever order a compiler gives to a call's arguments.
    static std::string joined(std::initializer_list<std::string> parts) {
        std::string text = "(";
        for (const auto& part : parts)
            text += part + ' ';
        return text + ')';
    }

    std::string any(int depth) { return below(3) == 0 ? real(depth) : integer(depth); }

    std::string real(int depth) {
        switch (depth-- == 0 ? 0 : below(6)) {
        case 0: return leaf(integerTypes, 2);
        case 1: return joined({oneOf({"(float)", "(double)", "-(float)"}), any(depth)});
        case 2: return joined({any(depth), "?", real(depth), ":", any(depth)});
        case 3: return joined({real(depth), "/ DIVISOR(", any(depth), ")"});
        default: return joined({any(depth), oneOf({"+", "-", "*"}), real(depth)});
        }
    }

    std::string integer(int depth) {
        switch (depth-- == 0 ? 0 : below(12)) {
        case 0: return leaf(0, integerTypes);
        case 1: return joined({"(", types[below(integerTypes)], ")", integer(depth)});
        case 2:
            return joined({oneOf({"(int)SMALL(", "(long long)SMALL(", "(unsigned)POSITIVE(",
                                  "(unsigned long long)POSITIVE(", "(_Bool)("}),
                           real(depth), ")"});
        case 3: return joined({oneOf({"-", "~", "!", "+"}), integer(depth)});
        case 4: return joined({integer(depth), oneOf({"/", "%"}), "DIVISOR(", integer(depth), ")"});
        case 5: return joined({integer(depth), oneOf({"<<", ">>"}), "(31 &", integer(depth), ")"});
        case 6:
            return joined({any(depth), oneOf({"<", "<=", ">", ">=", "==", "!=", "&&", "||"}), any(depth)});
        case 7: return joined({any(depth), "?", integer(depth), ":", integer(depth)});
        case 8:
            return joined({"{", types[below(integerTypes)], "t =", integer(0), "; t",
                           oneOf({"+=", "-=", "*=", "^=", "|="}), integer(depth), "; }"});
        default: return joined({integer(depth), oneOf({"+", "-", "*", "&", "|", "^"}), integer(depth)});
        }
    }

    std::mt19937 random_{1};
    std::size_t constantShare_ = 0;
};

} // namespace

class RandomExpressionsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void agreeWithGcc() {
        const test::Scratch scratch;
        Writer writer;
        const auto source = test::put("random.c", writer.program());
        QCOMPARE(QProcess::execute(
                     "gcc", {"-m32", "-msse2", "-mfpmath=sse", "-fwrapv", "-w", "random.c", "-o", "random"}),
                 0);
        QProcess native;
        native.start("./random");
        QVERIFY(native.waitForFinished() && native.exitStatus() == QProcess::NormalExit);
        const auto theirs = native.readAllStandardOutput().split('\n');

        QByteArray output;
        const auto collect = [&](std::string_view text) { output.append(text.data(), std::ssize(text)); };
        Diagnostics diagnostics;
        QVERIFY2(c::runProgram({source}, DiskReader(), {.output = collect}, diagnostics),
                 test::takeReport(diagnostics).c_str());
        const auto ours = output.split('\n');
        QCOMPARE(theirs.size(), expressionCount + 1);
        QCOMPARE(ours.size(), theirs.size());
        for (qsizetype line = 0; const auto& expression : writer.expressions) {
            const auto shown = QByteArray::fromStdString(expression) + " is ";
            QVERIFY2(ours[line] == theirs[line], shown + ours[line] + ", but with gcc " + theirs[line]);
            ++line;
        }
    }
};

QTEST_GUILESS_MAIN(RandomExpressionsTest)
#include "random_expressions_test.moc"
