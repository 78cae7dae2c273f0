// The tree against the tables of docs/architecture.md.
#include "app/engines.h"
#include "support/testing.h"

#include <QDirIterator>

using namespace diorama;
using namespace diorama::test;

class ArchitectureTest : public QObject {
    Q_OBJECT

    const QString root_ = QDir("..").canonicalPath() + '/';

    static QStringList namesIn(const QString& cell) {
        QStringList names;
        const auto parts = cell.split('`');
        for (qsizetype at = 1; at < parts.size(); at += 2)
            names << parts[at];
        return names;
    }

    /// The names in the first two cells of each row of the table that has this heading.
    QList<std::pair<QStringList, QStringList>> table(const QString& heading) const {
        const auto page = QString::fromStdString(contents(root_.toStdString() + "docs/architecture.md"));
        const auto lines = page.section("\n| " + heading + " |", 1).section("\n\n", 0, 0).split('\n');
        QList<std::pair<QStringList, QStringList>> rows;
        for (const auto& line : lines.mid(2))
            rows.append({namesIn(line.section('|', 1, 1)), namesIn(line.section('|', 2, 2))});
        return rows;
    }

    /// Folders end in a slash; a header and its source are one name.
    QStringList roomsOf(const QString& folder) const {
        QStringList rooms;
        const auto filter = QDir::AllDirs | QDir::Files | QDir::NoDotAndDotDot;
        for (const auto& entry : QDir(root_ + folder).entryInfoList({"*.h", "*.cpp"}, filter))
            rooms << (entry.isDir() ? entry.fileName() + '/' : entry.baseName());
        rooms.removeDuplicates();
        return rooms;
    }

    /// Empty if the folder has just these.
    QString departures(const QString& folder, const QStringList& described) const {
        QString found;
        const auto rooms = roomsOf(folder);
        for (const auto& room : rooms)
            if (!described.contains(room))
                found += folder + room + " is not on the page. ";
        for (const auto& room : described)
            if (!QFileInfo::exists(root_ + folder + room + (room.endsWith('/') ? "" : ".h")))
                found += folder + room + " is not in the tree. ";
        return found;
    }

    QStringList filesBelow(const QString& folder, const QStringList& patterns = {}) const {
        QStringList files;
        for (QDirIterator entry(root_ + folder, patterns, QDir::Files, QDirIterator::Subdirectories);
             entry.hasNext();)
            files << QDir(root_).relativeFilePath(entry.next());
        return files;
    }

    QStringList engineFolders() const {
        QStringList folders;
        for (const QString parent : {"plugins/", "examples/"})
            for (const auto& room : roomsOf(parent))
                folders << parent + room;
        return folders;
    }

private Q_SLOTS:
    void eachFolderHasItsRooms() {
        const auto rows = table("folder");
        QVERIFY(rows.size() >= 8);
        QString found;
        for (const auto& [folder, rooms] : rows)
            found += departures(folder.value(0), rooms);
        QVERIFY2(found.isEmpty(), qPrintable(found));
    }

    void eachPluginHasTheCommonRoomsAndItsOwn() {
        QStringList common;
        for (const auto& row : table("in every plugin"))
            common += row.first;
        QMap<QString, QStringList> own;
        for (const auto& [folder, rooms] : table("plugin"))
            own[folder.value(0)] = rooms;
        QString found;
        for (const auto& folder : engineFolders())
            found += departures(folder, common + own.take(folder));
        QVERIFY2(found.isEmpty(), qPrintable(found));
        QCOMPARE(own.keys(), QStringList());
    }

    void theProgramsHaveEachPluginAndNoExample() {
        QStringList listed;
        for (const auto* engine : builtInEngines())
            listed << QString::fromStdString(engine->describe().id + '/');
        listed.sort();
        QCOMPARE(listed, roomsOf("plugins/"));
    }

    void testsMirrorTheTree() {
        for (const QString top : {"app", "core", "editor", "examples", "exporters", "plugins"})
            for (const auto& test : filesBelow("tests/" + top, {"*_test.cpp"}))
                QVERIFY2(QFileInfo(root_ + test.section('/', 1, -2)).isDir(), qPrintable(test));
    }

    void coreAndEditorNameNoEngine() {
        QStringList names;
        for (const auto& folder : engineFolders())
            names << folder.section('/', 1, 1);
        for (const auto* engine : builtInEngines())
            names << QString::fromStdString(engine->describe().title);
        const auto files = filesBelow("core") + filesBelow("editor");
        QVERIFY(files.contains("core/engine.h"));
        for (const auto& file : files) {
            const auto text =
                (file + QString::fromStdString(contents((root_ + file).toStdString()))).toLower();
            for (const auto& name : names)
                QVERIFY2(!text.contains(name.toLower()), qPrintable(file + " names " + name));
        }
    }
};

QTEST_APPLESS_MAIN(ArchitectureTest)
#include "architecture_test.moc"
