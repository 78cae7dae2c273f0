#include "support/testing.h"

#include "core/base/readers.h"
#include "core/c/compiler.h"
#include "core/c/vm/machine.h"

#include <filesystem>

namespace diorama::test {
namespace {

struct Sources {
    MemoryReader files;
    c::CompileOptions options{.memory = {.globalBytes = 4096, .stackBytes = 4096, .romBytes = 4096}};
    std::shared_ptr<const c::Program> program;

    /// What `main` returns, after any messages.
    std::string run() {
        Diagnostics diagnostics;
        program = c::compile({FileId("main.c"), FileId("other.c")}, files, options, diagnostics);
        if (!program)
            return describe(diagnostics, files);
        Arena arena;
        c::Machine machine(*program, arena, c::Machine::create(*program, arena, {}));
        const auto result = machine.call(program->findFunction("main").value()).value.as<std::int32_t>();
        return describe(diagnostics, files) + std::to_string(result);
    }

    const c::Type* typeOfMain() const { return program->functions[*program->findFunction("main")].type; }
};

} // namespace

class RecentUnitsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void parsesOnlyWhatAnEditReaches() {
        const Scratch scratch;
        Sources game;
        game.files.put("speed.h", "#define SPEED 3\n");
        game.files.put("main.c",
                       "#include <speed.h>\nint other(void); int main() { return SPEED + other(); }");
        game.files.put("other.c", "int other(void) { return 10; }");
        game.options.preprocess.includePaths = {FileId("first").path(), FileId(".").path()};
        COMPARE_TEXT(game.run(), "13");
        const auto first = game.program;
        const auto* type = game.typeOfMain();

        game.files.put("other.c", "int other(void) { return 20; }");
        COMPARE_TEXT(game.run(), "23");
        QCOMPARE(game.typeOfMain(), type);
        game.files.put("speed.h", "#define SPEED 4\n");
        COMPARE_TEXT(game.run(), "24");
        game.files.put("first/speed.h", "#define SPEED FAST\n");
        game.options.preprocess.defines = {"FAST=5"};
        COMPARE_TEXT(game.run(), "25");
        game.options.preprocess.defines = {"FAST=6"};
        COMPARE_TEXT(game.run(), "26");
    }

    void repeatsTheWarningsOfAKeptSource() {
        const Scratch scratch;
        Sources game;
        game.files.put("main.c", "#warning slow\nint main() { return 1; }");
        for (const auto* other : {"int first;", "int second;"}) {
            game.files.put("other.c", other);
            COMPARE_TEXT(game.run(), "main.c:1:2: warning: #warning slow\n1");
        }
    }

    void followsTheDeclarationsThatOthersShare() {
        const Scratch scratch;
        Sources game;
        game.options.shareDeclarations = true;
        game.files.put("main.c", "int main() { return sizeof reach + reach; }");
        game.files.put("other.c", "short reach = 10;");
        COMPARE_TEXT(game.run(), "12");
        const auto first = game.program;
        const auto* type = game.typeOfMain();

        game.files.put("other.c", "short reach = 20;");
        COMPARE_TEXT(game.run(), "22");
        QCOMPARE(game.typeOfMain(), type);
        game.files.put("other.c", "float reach = 20;");
        COMPARE_TEXT(game.run(), "24");
        game.files.put("other.c", "static float reach = 20;");
        VERIFY_CONTAINS(game.run(), "main.c:1:28: error: ");
    }

    void findsAHeaderThatAppearsInAnotherCase() {
        const Scratch scratch;
        put("Include/Old.h", "");
        const auto age = [](int hours) {
            using Clock = std::filesystem::file_time_type::clock;
            std::filesystem::last_write_time("Include", Clock::now() - std::chrono::hours(hours));
        };
        const auto find = [](std::string_view name) { return DiskReader().find(FileId(".").path(), name); };
        age(2);
        QVERIFY(find("include/old.h") == FileId("Include/Old.h"));
        QVERIFY(find("include/deep/new.h") == FileId("include/deep/new.h"));
        put("Include/Deep/New.h", "");
        age(1);
        QVERIFY(find("include/deep/new.h") == FileId("Include/Deep/New.h"));
    }
};

} // namespace diorama::test

QTEST_GUILESS_MAIN(diorama::test::RecentUnitsTest)
#include "recent_units_test.moc"
