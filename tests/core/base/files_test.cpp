#include "core/base/csv.h"
#include "core/base/numbers.h"
#include "core/base/readers.h"
#include "core/base/write_files.h"
#include "core/document/manifest.h"
#include "core/document/open_project.h"
#include "support/testing.h"
#include "support/toy_engine.h"

#include <csignal>
#include <filesystem>
#include <sys/resource.h>

using namespace diorama;
using namespace diorama::test;
namespace fs = std::filesystem;

/// Safe writes, numbers, CSV, manifests and finding a project's files.
class FilesTest : public QObject {
    Q_OBJECT

    std::optional<Scratch> scratch_;
    Diagnostics out_;
    DiskReader disk_;

    std::string cellsOf(const std::string& text) {
        const auto table = readCsv(put("t.csv", text), disk_, {"x", "name"}, out_);
        if (!table)
            return takeReport(out_);
        std::string cells;
        for (const auto& row : table->rows)
            cells += fmt::format("[{}|{}]", row[*table->column("x")].text, row[*table->column("name")].text);
        return cells;
    }

    std::string manifestError(const std::string& text) {
        return readManifest(put("m.diorama", text), disk_, out_) ? "accepted" : takeReport(out_);
    }

private Q_SLOTS:
    void init() { scratch_.emplace(); }
    void cleanup() {
        scratch_.reset();
        COMPARE_TEXT(takeReport(out_), "");
    }

    void writingKeepsPermissionsAndLinks() {
        put("real/a", "old");
        fs::permissions("real/a", static_cast<fs::perms>(0750));
        fs::create_symlink("real/a", "link");
        fs::create_symlink("real/later", "dangling");
        const FileWrite writes[] = {
            {FileId("link"), "1"}, {FileId("dangling"), "2"}, {FileId("new/deep/b"), "3"}};
        QVERIFY(writeFiles(writes, out_));
        COMPARE_TEXT(contents("real/a") + contents("real/later") + contents("new/deep/b"), "123");
        QVERIFY(fs::is_symlink("link") && fs::is_symlink("dangling"));
        QVERIFY(fs::status("real/a").permissions() == static_cast<fs::perms>(0750));
        COMPARE_TEXT(listing("real"), "a later");
    }

    void aFailedWriteChangesNothing() {
        put("a", "old");
        put("locked", "kept");
        fs::permissions("locked", fs::perms::owner_read);
        fs::create_directory("folder");
        fs::create_symlink("loop", "loop");
        const std::pair<const char*, const char*> cases[] = {{"locked", "it is read-only"},
                                                             {"folder", "it is a folder"},
                                                             {"a/b", "'a' is not a folder"},
                                                             {"a", "two files would have this name"},
                                                             {"loop", "Too many levels of symbolic links"}};
        for (const auto& [path, cause] : cases) {
            const FileWrite writes[] = {
                {FileId("a"), "new"}, {FileId("made/b"), "new"}, {FileId(path), "new"}};
            QVERIFY(!writeFiles(writes, out_));
            COMPARE_TEXT(takeReport(out_),
                         fmt::format("diorama: error: cannot write '{}': {}\n", path, cause));
            COMPARE_TEXT(contents("a") + contents("locked") + listing(), "oldkepta folder locked loop");
        }
    }

    void aFailedRenameBringsTheOldFilesBack() {
        put("a", "old");
        // Staging "b/c" makes the folder that "b" then cannot replace.
        const FileWrite writes[] = {
            {FileId("a"), "new"}, {FileId("fresh"), ""}, {FileId("b"), ""}, {FileId("b/c"), ""}};
        QVERIFY(!writeFiles(writes, out_));
        VERIFY_CONTAINS(takeReport(out_), "cannot write 'b'");
        COMPARE_TEXT(contents("a") + listing(), "olda");
    }

    void runningOutOfSpaceKeepsTheOldFile() {
        const auto file = put("a", "old");
        rlimit usual{};
        getrlimit(RLIMIT_FSIZE, &usual);
        const rlimit small{4, usual.rlim_max};
        std::signal(SIGXFSZ, SIG_IGN);
        setrlimit(RLIMIT_FSIZE, &small);
        const bool written = writeFile(file, "more than four bytes", out_);
        setrlimit(RLIMIT_FSIZE, &usual);
        QVERIFY(!written);
        VERIFY_CONTAINS(takeReport(out_), "File too large");
        COMPARE_TEXT(contents("a") + listing(), "olda");
    }

    void numbers() {
        QVERIFY(parseInteger(" 010 ") == 10 && parseInteger("-0x1F") == -31 && parseInteger("+7") == 7);
        QVERIFY(parseInteger("-9223372036854775808") == INT64_MIN);
        for (const auto* bad : {"", "-", "0x", "1.5", "1 2", "--1", "0x-1", "12a", "9223372036854775808"})
            QVERIFY2(!parseInteger(bad), bad);
        QVERIFY(parseReal("-1.5e2") == -150.0 && parseReal("0x10") == 16.0 && parseReal(".5") == 0.5);
        for (const auto* bad : {"", "1,5", "nan", "inf", "1e999", "+-1"})
            QVERIFY2(!parseReal(bad), bad);
    }

    void csvAsPeopleSaveIt() {
        for (const auto* text :
             {"x,name\n1,a\n2,b\n", "\xEF\xBB\xBFx,name\r\n1,a\r\n2,b", "NAME;X\ra;1\r;\rb;2\r",
              "My level, 2\n\nx\tname\t\n1\ta\t\n\n2\tb\n", "sep=;\n \"x\" ; name\n 1 ; \"a\" \n2;b;;\n"})
            COMPARE_TEXT(cellsOf(text), "[1|a][2|b]");
        COMPARE_TEXT(cellsOf("x,name\n1,\"a,\"\"b\"\"\nc\"\n2\n"), "[1|a,\"b\"\nc][2|]");
    }

    void csvErrorsAreLocated() {
        COMPARE_TEXT(cellsOf("x,name\n1,\"a\n"), "t.csv:2:3: error: this quote is never closed\n");
        COMPARE_TEXT(cellsOf("x,name\n1,a, b\n"),
                     "t.csv:2:6: error: this row has more cells than the header's 2\n");
        COMPARE_TEXT(cellsOf("\nx,nam\n"),
                     "t.csv:2:1: error: expected a header with the columns x,name; missing: name\n");
        COMPARE_TEXT(cellsOf("x,name,x\n"), "t.csv:1:8: error: the header has two columns called 'x'\n");
        VERIFY_CONTAINS(cellsOf(""), "missing: x, name");
        VERIFY_CONTAINS(cellsOf(std::string("x\0,\0", 4)), "UTF-16");
    }

    void csvNumbers() {
        const auto table = readCsv(put("t.csv", "x;y\n1,5;300\n"), disk_, {"x", "y"}, out_).value();
        QVERIFY(table.real(table.rows[0], 0, out_) == 1.5);
        QVERIFY(!table.integer(table.rows[0], 1, 0, 255, out_));
        COMPARE_TEXT(takeReport(out_),
                     "t.csv:2:5: error: y is '300', but must be a whole number from 0 to 255\n");
    }

    void csvTextStaysText() {
        const std::vector<std::string> formula = {"-5", "=1+1"};
        COMPARE_TEXT(csvLine(formula), "-5,'=1+1\n");
        for (const std::string text : {"=1+1", "'=1", "'a", " a ", "a;b", "\"", "a\r\nb", "@a,b"})
            COMPARE_TEXT(cellsOf("x,name\n" + csvLine(std::vector<std::string>{"1", text})),
                         "[1|" + text + "]");
    }

    void aManifestRoundTripsAndMoves() {
        const Project project{"toy",
                              {put("a/maps/<1> & \"2\".toy", "")},
                              {FileId("a/inc").path()},
                              {"A=\"x\"<2"},
                              FileId("a").path(),
                              FileId("a/out").path(),
                              FileId("a/levels/l.diorama")};
        put("a/levels/l.diorama", manifestText(project, project.manifest));
        QVERIFY(readManifest(project.manifest, disk_, out_) == project);
        fs::rename("a", "b");
        COMPARE_TEXT(
            readManifest(FileId("b/levels/l.diorama"), disk_, out_).value().files.at(0).displayPath(),
            "b/maps/<1> & \"2\".toy");
    }

    void aManifestFromWindows() {
        const auto map = put("maps/One.toy", "");
        const auto manifest = put(
            "m.diorama",
            "\xEF\xBB\xBF<diorama version='1' engine='toy'>\r\n<file path='MAPS\\one.toy'/>\r\n</diorama>");
        QVERIFY(readManifest(manifest, disk_, out_).value().files == std::vector{map});
    }

    void manifestErrorsAreLocated() {
        const std::string head = "<diorama version='1' engine='toy'>\n";
        VERIFY_CONTAINS(manifestError("<diorama version='2' engine='toy'/>"),
                        "1:1: error: this level is of version 2");
        VERIFY_CONTAINS(manifestError("<diorama engine='toy'/>"), "<diorama> needs version");
        VERIFY_CONTAINS(manifestError("<map/>"), "not a Diorama level");
        VERIFY_CONTAINS(manifestError(""), "it is empty");
        VERIFY_CONTAINS(manifestError(head + "<file path=a/>"),
                        "m.diorama:2:1: error: this is not well-formed");
        VERIFY_CONTAINS(manifestError(head + "  <file/></diorama>"),
                        "m.diorama:2:3: error: <file> needs path");
        COMPARE_TEXT(manifestError(head + "<file path='gone'/></diorama>"),
                     "m.diorama:2:1: error: cannot read 'gone': there is no such file\n");
    }

    void theFrozenManifestStillReads() {
        scratch_.reset();
        const auto path = [](const char* name) { return FileId(fmt::format("frozen/v1/{}", name)); };
        const Project expected{"toy",
                               {path("maps/first field.toy"), path("game.rules")},
                               {path("include").path()},
                               {"LIVES=3"},
                               path(".").path(),
                               path("out").path(),
                               path("level.diorama")};
        QVERIFY(readManifest(path("level.diorama"), disk_, out_) == expected);
    }

    void openingMixesManifestsAndFiles() {
        const auto map = put("a.toy", "");
        const auto rules = put("b.rules", "");
        put("m.DIORAMA", "<diorama version='1' engine='toy'><file path='a.toy'/><define value='A=1'/><define "
                         "value='B'/></diorama>");
        const OpenRequest request{.paths = {"m.DIORAMA", "b.rules", "a.toy"}, .defines = {"A=2"}};
        const auto project = openProject(request, toyEngines(), Reach::Named, disk_, out_).value().project;
        QVERIFY(project.files == (std::vector{map, rules}));
        QVERIFY(project.defines == (std::vector<std::string>{"A=2", "B"}));
        QVERIFY(!openProject({{"m.DIORAMA"}, "other"}, toyEngines(), Reach::Named, disk_, out_));
        VERIFY_CONTAINS(takeReport(out_), "this level is for toy, not other");
    }

    void openingDetectsTheEngine() {
        const ToyEngine other("other");
        const std::vector<const Engine*> both = {toyEngines().front(), &other};
        put("a.other", "");
        put("a.txt", "");
        QVERIFY(openProject({{"a.other"}}, both, Reach::Named, disk_, out_).value().engine == &other);
        COMPARE_TEXT(openProject({{"a.txt"}}, toyEngines(), Reach::Named, disk_, out_).value().project.engine,
                     "toy");
        QVERIFY(!openProject({{"a.txt"}}, both, Reach::Named, disk_, out_));
        VERIFY_CONTAINS(takeReport(out_), "name one with --engine: toy, other");
        QVERIFY(!openProject({{"x.toy", "y.toy"}}, both, Reach::Named, disk_, out_));
        VERIFY_CONTAINS(takeReport(out_),
                        "'x.toy': there is no such file\ndiorama: error: cannot read 'y.toy'");
    }
};

QTEST_GUILESS_MAIN(FilesTest)
#include "files_test.moc"
