// Writes that are cut short, other encodings, the limits on size, and random text through our own formats.
#include <QTest>

#include "core/base/csv.h"
#include "core/base/limits.h"
#include "core/base/places.h"
#include "core/base/readers.h"
#include "core/base/text_file.h"
#include "core/base/write_files.h"
#include "core/base/write_record.h"
#include "core/document/manifest.h"
#include "core/document/workspace.h"
#include "core/play/replay.h"
#include "support/testing.h"
#include "support/toy_engine.h"

#include <QStringEncoder>

#include <csignal>
#include <filesystem>
#include <random>

#include <fcntl.h>
#include <sys/inotify.h>
#include <sys/wait.h>
#include <sys/xattr.h>
#include <unistd.h>

using namespace diorama;
using namespace diorama::test;
using namespace std::string_literals;
namespace fs = std::filesystem;

namespace {

/// Saves three files in a child process, which gets `signal` at the first such event in their folder.
pid_t startSave(std::uint32_t event, int signal) {
    for (const std::string name : {"a", "b"})
        put("level/" + name, "old ");
    const pid_t child = fork();
    if (child != 0)
        return child;
    const int watch = inotify_init();
    inotify_add_watch(watch, "level", event);
    fcntl(watch, F_SETOWN, getpid());
    fcntl(watch, F_SETSIG, signal);
    fcntl(watch, F_SETFL, O_ASYNC);
    const FileWrite writes[] = {
        {FileId("level/a"), "new "}, {FileId("level/b"), "new "}, {FileId("level/c"), "new"}};
    Diagnostics unheard;
    _exit(writeFiles(writes, unheard) ? 0 : 1);
}

bool saveUntilKilled(std::uint32_t event) {
    int status = 0;
    waitpid(startSave(event, SIGKILL), &status, 0);
    return WIFSIGNALED(status);
}

std::string savedFiles() {
    return contents("level/a") + contents("level/b") + contents("level/c");
}

std::string repeated(std::string_view text, std::size_t times) {
    std::string whole;
    while (times-- > 0)
        whole += text;
    return whole;
}

std::string awkwardText(std::mt19937& random) {
    static const std::vector<std::string> pieces{"a",  "Z",   "7", " ",  "\t", "\n", "\r\n", "\"",    "'",
                                                 "\\", ",",   ";", "#",  "<",  ">",  "&",    "&amp;", "=",
                                                 "-1", "]]>", "@", "--", "é",  "日", "\\n",  "\r"};
    std::string text;
    for (auto count = 1 + random() % 6; count > 0; --count)
        text += pieces[random() % pieces.size()];
    return text;
}

} // namespace

class HardFilesTest : public QObject {
    Q_OBJECT

    std::optional<Scratch> scratch_;
    Diagnostics out_;
    DiskReader disk_;

    std::string refusalOf(const std::string& text) {
        MemoryReader files;
        readCsv(files.put("t.csv", text), files, {"x"}, out_);
        return takeReport(out_);
    }

private Q_SLOTS:
    void init() {
        scratch_.emplace();
        qputenv("XDG_CACHE_HOME", FileId("cache").path().c_str());
    }
    void cleanup() {
        scratch_.reset();
        COMPARE_TEXT(takeReport(out_), "");
    }

    void aSaveKilledWhileStagingLeavesTheOldFiles() {
        QVERIFY(saveUntilKilled(IN_CLOSE_WRITE));
        VERIFY_CONTAINS(listing("level"), ".diorama-");
        finishInterruptedWrites(out_);
        COMPARE_TEXT(savedFiles(), "old old (missing)");
        COMPARE_TEXT(listing("level") + listing("cache/diorama/writes"), "a b");
    }

    void aSaveKilledBetweenTwoFilesIsFinishedByTheNextOpening() {
        QVERIFY(saveUntilKilled(IN_MOVED_TO));
        COMPARE_TEXT(savedFiles(), "new old (missing)");
        put("a.toy", "1 hero 0 0\n");
        QVERIFY(Workspace::open({{"a.toy"}}, toyEngines(), Reach::Named, out_));
        COMPARE_TEXT(takeReport(out_),
                     "diorama: warning: a save was cut short, and has now been finished: level/b, level/c\n");
        COMPARE_TEXT(savedFiles(), "new new new");
        COMPARE_TEXT(listing("level") + listing("cache/diorama/writes"), "a b c");
    }

    void finishingASaveSparesWhatWasWrittenSince() {
        QVERIFY(saveUntilKilled(IN_MOVED_TO));
        put("level/b", "theirs ");
        finishInterruptedWrites(out_);
        VERIFY_CONTAINS(takeReport(out_), "has changed since; ours is 'level/b.interrupted-1'");
        COMPARE_TEXT(savedFiles() + contents("level/b.interrupted-1"), "new theirs newnew ");
    }

    void aSaveThatIsStillGoingOnIsLeftAlone() {
        const auto child = startSave(IN_CLOSE_WRITE, SIGSTOP);
        int status = 0;
        waitpid(child, &status, WUNTRACED);
        const auto before = listing("level");
        finishInterruptedWrites(out_);
        const auto after = listing("level");
        kill(child, SIGKILL);
        waitpid(child, &status, 0);
        VERIFY_CONTAINS(before, ".diorama-");
        COMPARE_TEXT(after, before);
    }

    void writingKeepsAnAccessList() {
        const auto file = put("a", "old");
        // Version 2; then the owner, user 4242, the group, the mask and the others.
        const auto list = "\2\0\0\0\1\0\6\0\xFF\xFF\xFF\xFF\2\0\6\0\x92\x10\0\0\4\0\4\0\xFF\xFF\xFF\xFF"
                          "\x10\0\6\0\xFF\xFF\xFF\xFF\x20\0\0\0\xFF\xFF\xFF\xFF"s;
        if (setxattr("a", "system.posix_acl_access", list.data(), list.size(), 0) != 0)
            QSKIP("this file system has no access lists");
        QVERIFY(writeFile(file, "new", out_));
        std::string kept(list.size(), '\0');
        getxattr("a", "system.posix_acl_access", kept.data(), kept.size());
        QVERIFY(kept == list);
    }

    void utf16IsEditedAsTextAndSavedAsItWas() {
        for (const auto encoding : {QStringEncoder::Utf16LE, QStringEncoder::Utf16BE}) {
            const auto encode = [&](const QString& text) {
                return QByteArray(QStringEncoder(encoding, QStringEncoder::Flag::WriteBom)(text))
                    .toStdString();
            };
            const auto file = put("T.CSV", encode("name,x\r\n日本🎮,1\r\n"));
            Documents documents;
            const auto table = readCsv(file, documents, {"x"}, out_);
            QVERIFY(table);
            COMPARE_TEXT(table->rows[0][0].text, "日本🎮");
            QVERIFY(documents.apply({{table->rows[0][1].span, "é"}}, out_) && documents.save(out_));
            QCOMPARE(QByteArray::fromStdString(contents("T.CSV")),
                     QByteArray::fromStdString(encode("name,x\r\n日本🎮,é\r\n")));
            QVERIFY(documents.changedOutside().empty());
        }
    }

    void otherUtf16IsRefusedByName() {
        for (const auto& [name, bytes] :
             {std::pair("a.c", "\xFF\xFEi\0n\0"s), std::pair("b.csv", "x\0,\0y\0"s),
              std::pair("c.csv", "\xFF\xFE\0\xD8x\0"s)}) {
            QVERIFY(!readTextFile(put(name, bytes), disk_, out_));
            VERIFY_CONTAINS(takeReport(out_), "this file is UTF-16; save it as UTF-8");
        }
        const auto binary = "\xFF\xFE\1\0"s;
        QVERIFY(*disk_.read(put("a.o16", binary)) == binary);
    }

    void whatIsTooLargeIsRefusedByItsLimit() {
        const auto huge = put("huge.csv", "");
        fs::resize_file(huge.path(), limits::fileBytes + 1);
        QVERIFY(!readTextFile(huge, disk_, out_));
        VERIFY_CONTAINS(takeReport(out_), "larger than 512 MB");
        VERIFY_CONTAINS(refusalOf(std::string(limits::textBytes + 1, 'x')), "larger than 64 MB");
        VERIFY_CONTAINS(refusalOf(std::string(limits::textLines + 1, '\r')), "more than 8000000 lines");
        const auto wide = "x" + std::string(limits::csvColumns - 1, ',');
        COMPARE_TEXT(refusalOf(wide + "\n1"), "");
        VERIFY_CONTAINS(refusalOf(wide + ",\n1"), "more than 4096 cells");
        VERIFY_CONTAINS(refusalOf("x\n" + std::string(limits::csvColumns + 9, ',') + "1"),
                        "more than 4096 cells");
        VERIFY_CONTAINS(refusalOf(wide + repeated("\n1", 2000)), "more than 8000000 cells");
        QVERIFY(!readManifest(put("m.diorama", repeated("<a>", 100'000)), disk_, out_));
        VERIFY_CONTAINS(takeReport(out_), "nested too deeply");
    }

    void tooManyObjectsAreRefused() {
        std::string text;
        for (std::size_t id = 0; id <= limits::placements; ++id)
            text += fmt::format("{} a 0 0\n", id);
        put("a.toy", text);
        QVERIFY(!Workspace::open({{"a.toy"}}, toyEngines(), Reach::Named, out_));
        VERIFY_CONTAINS(takeReport(out_), "a.toy:250001:1: error: this level has more than 250000 objects");
    }

    void aFloodOfWarningsHidesNoError() {
        Diagnostics flood;
        for (std::size_t count = 0; count < 3 * limits::messages; ++count)
            flood.warning({}, "odd");
        flood.error({}, "wrong");
        QCOMPARE(flood.all().size(), limits::messages + 2);
        COMPARE_TEXT(flood.all()[limits::messages].message,
                     "there are more than 10000 warnings; the rest are not listed");
        COMPARE_TEXT(flood.all().back().message, "wrong");
        for (std::size_t count = 0; count < 3 * limits::messages; ++count)
            flood.error({}, "wrong");
        QCOMPARE(flood.all().size(), 2 * limits::messages + 2);
        QCOMPARE(flood.errorCount(), 3 * limits::messages + 1);
    }

    void placesAreTheSameAnywhereInALargeFile() {
        const auto bytes = std::make_shared<const std::string>("\xEF\xBB\xBF" + repeated("aéb\r\n", 9000));
        for (const std::uint32_t line : {8999, 0, 682, 683, 1365}) {
            const auto place = placeIn(bytes, 3 + 6 * line + 3).value();
            QCOMPARE(std::pair(place.line, place.column), std::pair(line + 1, 3U));
        }
    }

    void aSpreadsheetsNumbers() {
        const auto table = parseCsv({}, "a;b;c\n5.0;0.125;1.200", {"a"}, out_).value();
        QCOMPARE(table.integer(table.rows[0], 0, 0, 9, out_), 5);
        QCOMPARE(table.real(table.rows[0], 1, out_), 0.125);
        COMPARE_TEXT(takeReport(out_), "");
        QCOMPARE(table.real(table.rows[0], 2, out_), 1.2);
        VERIFY_CONTAINS(takeReport(out_), "c is '1.200', which is read as 1.2");
    }

    void anyTextComesBackFromCsv() {
        std::mt19937 random(1);
        for (int round = 0; round < 500; ++round) {
            const std::vector cells{awkwardText(random), awkwardText(random)};
            const auto table = parseCsv({}, "x,y\n" + csvLine(cells), {"x", "y"}, out_);
            QVERIFY(table && table->rows.size() == 1);
            COMPARE_TEXT(table->rows[0][0].text + '|' + table->rows[0][1].text, cells[0] + '|' + cells[1]);
        }
    }

    void anyTextComesBackFromAManifest() {
        std::mt19937 random(2);
        std::uniform_real_distribution<double> real(0.001, 9999);
        MemoryReader files;
        for (int round = 0; round < 300; ++round) {
            const Project project{
                .engine = "toy",
                .files = {files.put("a b/é&'.toy", "")},
                .defines = {awkwardText(random)},
                .manifest = FileId("m.diorama"),
                .meshes = {{FileId("m.obj"), MeshRole::Model, awkwardText(random), real(random), true}},
                .map = awkwardText(random),
                .blocks = {{BlockKind::Ramp, Vec3(-real(random)), Vec3(real(random)), real(random), round}},
                .runCommand = awkwardText(random)};
            const auto text = manifestText(project, project.manifest);
            QVERIFY2(readManifest(files.put("m.diorama", text), files, out_) == project, text.c_str());
        }
    }

    void anyTextComesBackFromAReplay() {
        std::mt19937 random(3);
        std::uniform_real_distribution<double> real(-9999, 9999);
        const auto& buttons = toyEngines().front()->describe().buttons;
        MemoryReader files;
        for (int round = 0; round < 300; ++round) {
            Replay replay{.level = {.paths = {files.put("a #b/é.toy", "").path()},
                                    .engine = "toy",
                                    .defines = {awkwardText(random)},
                                    .map = awkwardText(random)}};
            const Poke poke{Poke::Kind::Spawn, 0, Vec3(real(random)), awkwardText(random)};
            const std::vector<Input> recording{{static_cast<std::uint32_t>(random() % 2), Vec3(real(random))},
                                               {.pokes = {poke}}};
            setInput(replay, recording);
            const auto text = replayText(replay, FileId("r.replay"), buttons);
            const auto back = readReplay(files.put("r.replay", text), files, toyEngines(), out_);
            QVERIFY2(back && back->level.paths == replay.level.paths && back->level.map == replay.level.map &&
                         back->level.defines == replay.level.defines && inputAt(*back, 1) == recording[0] &&
                         inputAt(*back, 2) == recording[1],
                     text.c_str());
        }
    }

    void aManifestsAreaIsNeverWrapped() {
        put("m.diorama",
            "<diorama version='1' engine='toy'><block at='0 0 0' size='1 1 1' area='4294967297'/></diorama>");
        QVERIFY(!readManifest(FileId("m.diorama"), disk_, out_));
        VERIFY_CONTAINS(takeReport(out_), "the block's area is '4294967297'");
    }
};

QTEST_GUILESS_MAIN(HardFilesTest)
#include "hard_files_test.moc"
