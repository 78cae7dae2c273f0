// Runs each file in expectations/, whose comments say what must happen on their line:
//   "// stops: text"    it traps here, with this text in the message
//   "// error: text"    it does not compile; any error that is not announced fails the test
//   "// warning: text"  the compiler warns
// With no "stops" or "error", main must return 0. A first line "// model: int16" selects 16-bit int.
// To run one alone, from tests/: test_core_c_expectations meetsExpectations:NAME
#include <QDir>
#include <QRegularExpression>
#include <QTest>

#include "core/base/readers.h"
#include "core/c/library/run_program.h"
#include "core/c/library/standard_library.h"

#include <algorithm>

using namespace diorama;

namespace {

struct Expectation {
    std::uint32_t line = 0;
    QString kind;
    std::string text;
};

std::vector<Expectation> expectationsIn(const std::string& source) {
    static const QRegularExpression pattern(
        R"(// (stops|error|warning): (.*?)\s*(?=// (?:stops|error|warning):|$))");
    std::vector<Expectation> found;
    std::uint32_t number = 0;
    for (const auto& line : QString::fromStdString(source).split('\n')) {
        ++number;
        for (const auto& match : pattern.globalMatch(line))
            found.push_back({number, match.captured(1), match.captured(2).toStdString()});
    }
    return found;
}

bool meets(const Diagnostic& diagnostic, const Expectation& expectation, FileId file,
           const std::string& source) {
    return diagnostic.span.file == file &&
           lineColumnAt(source, diagnostic.span.offset).line == expectation.line &&
           (diagnostic.severity == Severity::Warning) == (expectation.kind == "warning") &&
           diagnostic.message.find(expectation.text) != std::string::npos;
}

/// Tells a trap from a compile error with the same words.
bool compiles(FileId file, const FileReader& files, const c::RunOptions& options) {
    c::CompileOptions compileOptions{.preprocess = options.preprocess, .memory = c::roomyMemory};
    c::addStandardLibrary(compileOptions);
    Diagnostics ignored;
    return c::compile({file}, files, compileOptions, ignored) != nullptr;
}

} // namespace

class ExpectationsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void meetsExpectations_data() {
        QTest::addColumn<QString>("path");
        const auto programs = QDir("core/c/expectations").entryInfoList({"*.c", "*.cpp"}, QDir::Files);
        QVERIFY(!programs.isEmpty());
        for (const auto& program : programs)
            QTest::newRow(qPrintable(program.completeBaseName())) << program.filePath();
    }

    void meetsExpectations() {
        QFETCH(QString, path);
        const DiskReader files;
        const FileId file(path.toStdString());
        const auto source = *files.read(file);
        const auto expectations = expectationsIn(source);
        const auto expects = [&](const char* kind) {
            return std::ranges::any_of(expectations, [&](const auto& each) { return each.kind == kind; });
        };

        c::RunOptions options{.maxSteps = 2'000'000};
        if (source.starts_with("// model: int16"))
            options.preprocess.model = {2, true, 2, 8};
        Diagnostics diagnostics;
        const auto status = c::runProgram({file}, files, options, diagnostics);
        const auto report = "; got:\n" + describe(diagnostics, files);

        for (const auto& expectation : expectations) {
            const auto isMet = [&](const auto& each) { return meets(each, expectation, file, source); };
            QVERIFY2(
                std::ranges::any_of(diagnostics.all(), isMet),
                fmt::format("line {} expects '{}'{}", expectation.line, expectation.text, report).c_str());
        }
        for (const auto& diagnostic : diagnostics.all()) {
            const auto announces = [&](const auto& each) { return meets(diagnostic, each, file, source); };
            QVERIFY2(diagnostic.severity == Severity::Warning || std::ranges::any_of(expectations, announces),
                     ("an error was not announced" + report).c_str());
        }
        if (expects("stops") || expects("error"))
            QCOMPARE(compiles(file, files, options), expects("stops"));
        else
            QCOMPARE(status.value_or(-1), 0);
    }
};

QTEST_GUILESS_MAIN(ExpectationsTest)
#include "expectations_test.moc"
