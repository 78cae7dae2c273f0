// Runs the cases that were recorded from the real engines, each in ENGINE/CASE/:
//   args          the arguments to diorama-cli; $OUT is an empty folder, $REFS that environment variable
//   expected.csv  standard output: integers equal, floats equal as 32-bit values
//   expected/     files that must appear under $OUT, byte for byte
//   tolerance     if present, the absolute tolerance for floats
//   about         what the case pins down
#include <QDirIterator>
#include <QProcess>
#include <QRegularExpression>
#include <QTemporaryDir>
#include <QTest>

namespace {

constexpr int millisecondsPerCase = 30'000;

QByteArray contents(const QString& path) {
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

QStringList filesBelow(const QDir& folder) {
    QStringList names;
    for (QDirIterator entry(folder.absolutePath(), QDir::Files | QDir::Hidden, QDirIterator::Subdirectories);
         entry.hasNext();)
        names << folder.relativeFilePath(entry.next());
    names.sort();
    return names;
}

bool copyInputs(const QDir& from, const QDir& to) {
    return std::ranges::all_of(filesBelow(from), [&](const QString& name) {
        if (name == "expected.csv" || name.startsWith("expected/"))
            return true;
        QFile copy(to.filePath(name));
        return to.mkpath(QFileInfo(name).path()) && copy.open(QIODevice::WriteOnly) &&
               copy.write(contents(from.filePath(name))) >= 0;
    });
}

/// As a shell would split them.
QStringList argumentsOf(const QDir& folder, const QString& out) {
    static const QRegularExpression word(R"((?:[^\s'"]|'[^']*'|"[^"]*")+)");
    static const QRegularExpression quoted(R"re('([^']*)'|"([^"]*)")re");
    const auto refs = QDir(qEnvironmentVariable("REFS", "refs")).absolutePath();
    QStringList arguments;
    for (const auto& match : word.globalMatch(QString::fromUtf8(contents(folder.filePath("args")))))
        arguments << match.captured().replace(quoted, R"(\1\2)").replace("$OUT", out).replace("$REFS", refs);
    return arguments;
}

/// Not the product's own reader, which forgives what this must not.
QList<QStringList> rowsOf(const QByteArray& bytes) {
    static const QRegularExpression cell(R"re((?:"((?:[^"]|"")*)"|([^,\r\n]*))(,|\r?\n|\r|$))re");
    QList<QStringList> rows(1);
    for (const auto& match : cell.globalMatch(QString::fromUtf8(bytes))) {
        rows.back() << match.captured(1).replace("\"\"", "\"") + match.captured(2);
        if (match.captured(3) != ",")
            rows.emplace_back();
    }
    rows.removeIf([](const QStringList& row) { return row.isEmpty() || row == QStringList{""}; });
    return rows;
}

bool sameCell(const QString& expected, const QString& actual, double tolerance) {
    if (expected == actual)
        return true;
    bool leftRead = false;
    bool rightRead = false;
    const auto leftInteger = expected.toLongLong(&leftRead);
    const auto rightInteger = actual.toLongLong(&rightRead);
    if (leftRead && rightRead && tolerance < 1)
        return leftInteger == rightInteger;
    const double left = expected.toFloat(&leftRead);
    const double right = actual.toFloat(&rightRead);
    return leftRead && rightRead && std::abs(left - right) <= tolerance;
}

QString tableDifference(const QByteArray& expectedText, const QByteArray& actualText, double tolerance) {
    const auto expected = rowsOf(expectedText);
    const auto actual = rowsOf(actualText);
    const auto same = [&](const QString& left, const QString& right) {
        return sameCell(left, right, tolerance);
    };
    for (qsizetype line = 0; line < std::max(expected.size(), actual.size()); ++line)
        if (!std::ranges::equal(expected.value(line), actual.value(line), same))
            return QString("line %1 (%2): expected '%3', got '%4'")
                .arg(QString::number(line + 1), expected.value(0).join(','), expected.value(line).join(','),
                     actual.value(line).join(','));
    return {};
}

QString fileDifference(const QDir& expectedFolder, const QDir& out) {
    for (const auto& name : filesBelow(expectedFolder)) {
        if (!out.exists(name))
            return name + " was not written";
        const auto expected = contents(expectedFolder.filePath(name));
        const auto actual = contents(out.filePath(name));
        if (expected != actual)
            return QString("%1 differs at byte %2")
                .arg(name)
                .arg(std::ranges::mismatch(expected, actual).in1 - expected.begin());
    }
    return {};
}

} // namespace

class ConformanceTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theComparisonTellsTablesApart() {
        QCOMPARE(tableDifference("a,b\n0.1,\"x,y\"\n", "a,b\r\n0.100000001,\"x,y\"", 0), "");
        QCOMPARE(tableDifference("1.5\n", "1.75\n", 0.25), "");
        for (const auto* actual :
             {"16777217,1.5", "16777216,1.75", "16777216", "16777216,1.5,", "16777216,1.5\n1,1", ""})
            QVERIFY2(!tableDifference("16777216,1.5\n", actual, 0).isEmpty(), actual);
    }

    void matchesTheRealEngine_data() {
        QTest::addColumn<QString>("path");
        const QDir root("conformance");
        const auto cases = filesBelow(root).filter(QRegularExpression("/args$"));
        QVERIFY(!cases.isEmpty());
        for (const auto& args : cases)
            QTest::newRow(qPrintable(QFileInfo(args).path()))
                << root.absoluteFilePath(QFileInfo(args).path());
    }

    void matchesTheRealEngine() {
        QFETCH(QString, path);
        const QDir folder(path);
        const QDir expectedFiles(folder.filePath("expected"));
        QVERIFY2(folder.exists("expected.csv") || !filesBelow(expectedFiles).isEmpty(), "no expected result");
        const QTemporaryDir inputs;
        const QTemporaryDir out;
        QVERIFY(inputs.isValid() && out.isValid() && copyInputs(folder, inputs.path()));

        QProcess cli;
        cli.setWorkingDirectory(inputs.path());
        cli.setStandardInputFile(QProcess::nullDevice());
        cli.start(qEnvironmentVariable("DIORAMA_BIN") + "/diorama-cli", argumentsOf(folder, out.path()));
        QVERIFY2(cli.waitForFinished(millisecondsPerCase), qPrintable(cli.errorString()));
        QVERIFY2(cli.exitStatus() == QProcess::NormalExit && cli.exitCode() == 0,
                 cli.readAllStandardError().constData());

        const double tolerance = contents(folder.filePath("tolerance")).trimmed().toDouble();
        auto difference = fileDifference(expectedFiles, out.path());
        if (folder.exists("expected.csv"))
            difference += tableDifference(contents(folder.filePath("expected.csv")),
                                          cli.readAllStandardOutput(), tolerance);
        QVERIFY2(difference.isEmpty(), qPrintable(difference));
    }
};

QTEST_GUILESS_MAIN(ConformanceTest)
#include "conformance_test.moc"
