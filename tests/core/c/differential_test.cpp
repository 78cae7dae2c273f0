// Each program in programs/ must print and return the same as it does when gcc or g++ builds it.
// To run one alone, from tests/: test_core_c_differential matchesGcc:NAME
#include <QDir>
#include <QProcess>
#include <QTemporaryDir>
#include <QTest>

#include "core/base/readers.h"
#include "core/c/library/run_program.h"

using namespace diorama;

namespace {

/// A file, or every source in a folder.
QStringList sourcesOf(const QFileInfo& program) {
    if (!program.isDir())
        return {program.filePath()};
    QStringList paths;
    for (const auto& file : QDir(program.filePath()).entryInfoList({"*.c", "*.cpp"}, QDir::Files, QDir::Name))
        paths << file.filePath();
    return paths;
}

bool runToEnd(QProcess& process, const QString& program, const QStringList& arguments = {}) {
    process.start(program, arguments);
    return process.waitForFinished(120'000) && process.exitStatus() == QProcess::NormalExit;
}

/// Empty if there is none.
QByteArray firstDifference(const QByteArray& ours, const QByteArray& theirs) {
    const auto ourLines = ours.split('\n');
    const auto theirLines = theirs.split('\n');
    for (qsizetype line = 0; line < std::max(ourLines.size(), theirLines.size()); ++line)
        if (ourLines.value(line, "(the end)") != theirLines.value(line, "(the end)"))
            return "output line " + QByteArray::number(line + 1) +
                   "\n  ours: " + ourLines.value(line, "(the end)") +
                   "\n  gcc:  " + theirLines.value(line, "(the end)");
    return {};
}

} // namespace

class DifferentialTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void matchesGcc_data() {
        QTest::addColumn<QStringList>("paths");
        const auto programs =
            QDir("core/c/programs")
                .entryInfoList({"*.c", "*.cpp"}, QDir::Files | QDir::AllDirs | QDir::NoDotAndDotDot);
        QVERIFY(!programs.isEmpty());
        for (const auto& program : programs)
            QTest::newRow(qPrintable(program.completeBaseName())) << sourcesOf(program);
    }

    void matchesGcc() {
        QFETCH(QStringList, paths);
        const QTemporaryDir folder;
        const auto binary = folder.filePath("program");
        const auto* compiler = paths.first().endsWith(".cpp") ? "g++" : "gcc";
        QProcess gcc;
        const QStringList flags{"-m32", "-msse2", "-mfpmath=sse", "-fwrapv", "-w", "-o", binary};
        QVERIFY2(runToEnd(gcc, compiler, flags + paths + QStringList{"-lm"}) && gcc.exitCode() == 0,
                 gcc.readAllStandardError().constData());
        QProcess native;
        QVERIFY(runToEnd(native, binary));

        std::vector<FileId> sources;
        for (const auto& path : paths)
            sources.emplace_back(path.toStdString());
        QByteArray output;
        const auto collect = [&](std::string_view text) { output.append(text.data(), std::ssize(text)); };
        const DiskReader files;
        Diagnostics diagnostics;
        const auto status = c::runProgram(sources, files, {.output = collect}, diagnostics);
        QVERIFY2(status, describe(diagnostics, files).c_str());

        const auto difference = firstDifference(output, native.readAllStandardOutput());
        QVERIFY2(difference.isEmpty(), difference.constData());
        QCOMPARE(*status & 0xFF, native.exitCode());
    }
};

QTEST_GUILESS_MAIN(DifferentialTest)
#include "differential_test.moc"
