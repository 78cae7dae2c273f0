// What each half of core/base/system must do. It has no Qt, so that MinGW can build it for Wine.
#include "core/base/folders.h"
#include "core/base/readers.h"
#include "core/base/shift_jis.h"
#include "core/base/system/encodings.h"
#include "core/base/system/file.h"
#include "core/base/system/isolation.h"
#include "core/base/system/memory.h"
#include "core/base/system/paths.h"
#include "core/base/system/process.h"
#include "core/base/system/terminal.h"
#include "core/base/write_files.h"
#include "core/play/arena.h"

#include <array>
#include <cstdio>
#include <thread>

using namespace diorama;
using namespace std::literals;
namespace fs = std::filesystem;

namespace {

int failures = 0;

void check(bool holds, const char* text, int line) {
    if (!holds)
        fmt::print("system_test.cpp:{}: failed: {}\n", line, text);
    failures += holds ? 0 : 1;
}

#define CHECK(...) check(static_cast<bool>(__VA_ARGS__), #__VA_ARGS__, __LINE__)

std::string contents(std::string_view path) {
    const auto bytes = DiskReader().read(FileId(path));
    return bytes ? *bytes : "(missing)";
}

int descend(std::size_t kilobytes) {
    std::array<volatile char, 1024> frame{};
    return kilobytes == 0 ? 0 : descend(kilobytes - 1) + frame[0];
}

void pathsHaveOneSpelling(const std::string& folder) {
    CHECK(rootLength(folder) > 0 && rootLength("a/b") == 0 && rootLength(":/c") == 0);
    CHECK(FileId("a/../b//c/").path() == folder + "/b/c");
    CHECK(FileId("b/c").displayPath() == "b/c");
    CHECK((FileId("Case.c") == FileId("case.C")) == namesIgnoreCase());
    CHECK(FileId("a.pk3").member("A", nullptr) != FileId("a.pk3").member("a", nullptr));
    CHECK(contents(folder + "/\x83\x65\xFF.h") == "(missing)");
    CHECK(!DiskReader().read(DiskReader().find(folder, "..\\\x83\x65\xFF.h")));
    FileId top(folder);
    for (std::size_t step = 0; step < folder.size(); ++step)
        top = FileId(top.folder());
    CHECK(top.path() == folder.substr(0, rootLength(folder)));
    CHECK(rootLength(cacheFolder()) > 0);
    CHECK(contents(":/shaders/mesh.vert").find("void main") != std::string::npos);
}

void filesAreReplacedTogetherOrNotAtAll(const std::string& folder) {
    Diagnostics diagnostics;
    const FileId first("面 1/é.txt");
    const FileId second("面 1/b.txt");
    CHECK(writeFiles(std::array<FileWrite, 2>{{{first, "old"}, {second, "old"}}}, diagnostics));
    CHECK(writeFiles(std::array<FileWrite, 2>{{{first, "a\r\nb\n\x1A"}, {second, ""}}}, diagnostics));
    CHECK(contents(first.path()) == "a\r\nb\n\x1A" && contents(second.path()).empty());
    CHECK(DiskReader().find(folder, "面 1\\B.TXT") == second);

    fs::permissions(second.path(), fs::perms::owner_read);
    CHECK(!writeFiles(std::array<FileWrite, 2>{{{first, "new"}, {second, "new"}}}, diagnostics));
    CHECK(describe(diagnostics, DiskReader()).find("'面 1/b.txt': it is read-only") != std::string::npos);
    CHECK(contents(first.path()) == "a\r\nb\n\x1A");
    CHECK(entriesOf(first.folder()) == std::vector{second, first});
    fs::permissions(second.path(), fs::perms::owner_all);
    CHECK(replaceFile("absent", second.path()).has_value());
}

void aLockedFileCanBeReadButNotClaimed() {
    {
        const auto file = SystemFile::create("record");
        file.value().lock();
        CHECK(!file->append("one") && !file->flush());
        CHECK(!SystemFile::create("record"));
        CHECK(!SystemFile::claim("record"));
        CHECK(contents("record") == "one");
    }
    const auto claimed = SystemFile::claim("record");
    CHECK(claimed && !claimed->append(" two") && contents("record") == "one two");
    CHECK(fs::remove("record"));
    CHECK(!SystemFile::claim("record"));
}

int actAsChild(std::string_view role, std::span<char*> words) {
    if (role == "crash")
        __builtin_trap();
    if (role == "hang")
        std::this_thread::sleep_for(1min);
    if (role == "flood")
        fmt::print(stderr, "{}end", std::string(1 << 18, '.'));
    for (const auto* word : words)
        fmt::print("[{}]\n", word);
    return 7;
}

void programsGetTheirArgumentsAsTheyWere(const std::string& self) {
    std::vector<std::string> command{self, "echo"};
    std::string expected;
    for (const auto* word :
         {"", "a b", R"(say "no")", R"(C:\two words\)", R"(\\"\)", "%PATH% $HOME & |", "面é"}) {
        command.emplace_back(word);
        expected += fmt::format("[{}]\n", word);
    }
    const auto echoed = runProgram(command, 1min).value();
    CHECK(echoed.status == 7 && echoed.output == expected);
    const auto flood = runProgram({self, "flood"}, 1min).value().output;
    CHECK(flood.size() == ProgramResult::mostOutput && flood.ends_with(".end"));
    CHECK(runProgram({self, "crash"}, 1min) == tl::unexpected("crashed"s));
    CHECK(runProgram({self, "hang"}, 30ms) == tl::unexpected("took too long, and was stopped"s));
}

void aProgramInTheWorkingFolderIsNotRun(const std::string& self) {
    fs::copy_file(self, "planted.exe");
    CHECK(runProgram({"planted.exe", "echo"}, 1min) == tl::unexpected("is not installed"s));
}

void aWorldGrowsIntoZeros() {
    constexpr std::size_t bytes = 3 << 20;
    Arena world;
    world.allocate(16);
    const auto last = static_cast<Arena::Offset>(world.allocate(bytes) + bytes - 1);
    CHECK(std::exchange(world.at<char>(last), 'x') == 0);
    Arena other;
    other.restore(world.snapshot());
    CHECK(other.at<char>(last) == 'x');

    // The C parser may go 6 MB deep, on any thread.
    int sum = -1;
    std::thread([&] { sum = descend(4500); }).join();
    CHECK(sum == 0);
}

void bytesAreFoundWhereFindFindsThem() {
    std::vector<std::string> texts{""};
    for (std::size_t at = 0; texts[at].size() < 7; ++at)
        texts.insert(texts.end(), {texts[at] + 'a', texts[at] + 'b'});
    int wrong = 0;
    for (const auto& whole : texts)
        for (const auto& part : texts)
            wrong += findBytes(whole, part) == whole.find(part) ? 0 : 1;
    CHECK(wrong == 0);
}

void textIsConvertedAsFarAsItIsSound() {
    using enum Encoding;
    CHECK(fromShiftJis("\x83\x4E\x83\x8A\xB1\\\x87\x40") == "クリｱ\\①");
    CHECK(toShiftJis("クリｱ\\①") == "\x83\x4E\x83\x8A\xB1\\\x87\x40");
    CHECK(fromShiftJis("a\xFF-\x83") == "a\uFFFD-\uFFFD");
    CHECK(!toShiftJis("é") && !toShiftJis("\xFF"));

    auto rest = "a面😀\xC0"sv;
    CHECK(takeConverted(rest, Utf8, Utf16BigEndian) == "\0a\x97\x62\xD8\x3D\xDE\0"sv && rest == "\xC0");
    rest = "a\0\x3D\xD8\0\xDE\x3D\xD8"sv;
    CHECK(takeConverted(rest, Utf16LittleEndian, Utf8) == "a😀" && rest == "\x3D\xD8");
}

void isolatedWorkMayCrash() {
    const auto run = [](const std::function<std::string(const FileSource&)>& work) {
        return runIsolated(
            0, [](std::string_view path) { return std::make_shared<std::string>(path); }, work);
    };
    const auto crashed = tl::unexpected(std::string(crashedInIsolation));
    CHECK(run([](const FileSource&) -> std::string { __builtin_trap(); }) == crashed);
    CHECK(run([](const FileSource&) { return std::to_string(descend(SIZE_MAX)); }) == crashed);
    CHECK(run([](const FileSource& ask) { return *ask("mesh") + "!"; }) == "mesh!"s);
}

} // namespace

int main(int argc, char** argv) {
    const PlainStreams streams;
    if (argc > 1)
        return actAsChild(argv[1], {argv + 2, argv + argc});
    const auto self = absolutePath(argv[0]);
    const auto formerFolder = fs::current_path();
    std::string folder;
    {
        const TemporaryFolder scratch;
        fs::current_path(scratch.path());
        folder = FileId(".").path();
        pathsHaveOneSpelling(folder);
        filesAreReplacedTogetherOrNotAtAll(folder);
        aLockedFileCanBeReadButNotClaimed();
        aProgramInTheWorkingFolderIsNotRun(self);
        fs::current_path(formerFolder);
    }
    CHECK(!fs::exists(folder));
    // Not in that folder, since a child's console would hold on to it for a while.
    programsGetTheirArgumentsAsTheyWere(self);
    aWorldGrowsIntoZeros();
    bytesAreFoundWhereFindFindsThem();
    textIsConvertedAsFarAsItIsSound();
    isolatedWorkMayCrash();
    fmt::print("system: {} checks failed\n", failures);
    return failures == 0 ? 0 : 1;
}
