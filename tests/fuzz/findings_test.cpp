// Gives each fuzz target its seeds, and every input that once broke it.
#include <QTest>

#include "fuzz/target.h"
#include "support/testing.h"

#include <QDir>

using namespace diorama;

class FindingsTest : public QObject {
    Q_OBJECT

    static const fuzz::Target* targetNamed(const QString& name) {
        const auto& all = fuzz::targets();
        const auto found = std::ranges::find(all, name.toStdString(), &fuzz::Target::name);
        return found == all.end() ? nullptr : &*found;
    }

private Q_SLOTS:
    void seedsAreAccepted_data() {
        QTest::addColumn<QString>("name");
        for (const auto& target : fuzz::targets())
            QTest::newRow(target.name.c_str()) << QString::fromStdString(target.name);
    }

    void seedsAreAccepted() {
        QFETCH(const QString, name);
        const auto* target = targetNamed(name);
        const auto seeds = target->seeds();
        QVERIFY(!seeds.empty());
        for (const auto& seed : seeds)
            QVERIFY2(target->run(seed), seed.substr(0, 200).c_str());
    }

    void findingsStayMended_data() {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("path");
        for (const auto& folder : QDir("fuzz/findings").entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot))
            for (const auto& file : QDir(folder.filePath()).entryInfoList(QDir::Files))
                QTest::addRow("%s/%s", qPrintable(folder.fileName()), qPrintable(file.fileName()))
                    << folder.fileName() << file.filePath();
    }

    /// A file's extension, `.accepted` or `.refused`, is the right answer.
    void findingsStayMended() {
        QFETCH(const QString, name);
        QFETCH(const QString, path);
        const auto* target = targetNamed(name);
        QVERIFY(target);
        QCOMPARE(target->run(test::contents(path.toStdString())) ? "accepted" : "refused",
                 QFileInfo(path).suffix());
    }
};

QTEST_GUILESS_MAIN(FindingsTest)
#include "findings_test.moc"
