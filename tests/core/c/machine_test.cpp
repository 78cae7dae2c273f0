#include <QTest>

#include "core/c/test_game.h"

using namespace diorama;
using namespace diorama::c;
using Kind = Outcome::Kind;

namespace {

constexpr auto counter = R"(
    #include <stdlib.h>
    int seen;
    void step(int *count, double *sum) { int before = *count; waitFrame(); *count = before + 1; *sum += rand(); }
    int twice(int x) { char pad[32] = {2}; return x * pad[0]; }
    int crash(void) { return 1 / (seen - seen); }
    int main(void) {
        int count = 0;
        double *sum = calloc(1, sizeof *sum);
        while (count < 3) { step(&count, sum); seen = count; }
        return *sum == 1804289383.0 + 846930886.0 + 1681692777.0 ? 40 + count : -1;
    })";

Natives applyNative() {
    return {{"apply", c::bind([](Call& call, Address function, std::int32_t number) {
                 const auto first = call.invokeAddress(function, {Value::of(number)}).as<std::int32_t>();
                 return first + call.arg<std::int32_t>(1);
             })}};
}

} // namespace

class MachineTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void suspendsAndResumes() {
        TestGame game(counter);
        QCOMPARE(game.start().kind, Kind::Suspended);
        for (int frame = 1; frame <= 2; ++frame) {
            QCOMPARE(game.machine().resume().kind, Kind::Suspended);
            QCOMPARE(game.valueOf("seen"), frame);
        }
        const auto end = game.machine().resume();
        QCOMPARE(end.kind, Kind::Returned);
        QCOMPARE(end.value.as<int>(), 43);
        QCOMPARE(game.machine().resume().trap.message,
                 "the program cannot be resumed, because it is not suspended");
    }

    void resumesFromSnapshotInAnotherArena() {
        TestGame game(counter);
        game.start();
        game.machine().resume();
        Arena copy(1 << 22);
        copy.restore(game.arena.snapshot());
        Machine twin(*game.program, copy, game.offset);
        game.machine().resume();
        game.machine().resume();
        QVERIFY(twin.isSuspended());
        twin.resume();
        QCOMPARE(twin.resume().value.as<int>(), 43);
        QVERIFY(copy.snapshot() == game.arena.snapshot());
    }

    void callsAboveSuspendedRun() {
        TestGame game(counter);
        game.start();
        QCOMPARE(game.machine().call(game.function("twice"), std::array{Value::of(21)}).value.as<int>(), 42);
        QCOMPARE(game.call("crash").trap.message, "division by zero");
        game.machine().resume();
        game.machine().resume();
        QCOMPARE(game.machine().resume().value.as<int>(), 43);
    }

    void nativesCallBackIntoC() {
        TestGame game(R"(
            int apply(int (*function)(int), int number), abs(int);
            int square(int x) { return x * x; }
            int nested(int x) { return apply(square, x + 1); }
            int main(void) { return apply(nested, 3) * 100 + apply(abs, -4); })",
                      applyNative());
        QCOMPARE(game.start().value.as<int>(), 2300);
    }

    void refusesToSuspendInCallback() {
        TestGame game(R"(int apply(int (*function)(int), int number);
            int waits(int x) { waitFrame(); return x; }
            int main(void) { return apply(waits, 1); })",
                      applyNative());
        const auto trap = game.start().trap;
        QCOMPARE(trap.message, "'waitFrame' cannot wait for the next frame inside a callback");
        QCOMPARE(game.lineOf(trap.span), 2);
        QCOMPARE(game.lineOf(trap.notes.at(0).span), 3);
        QVERIFY(!game.machine().isSuspended());
    }

    void namesUndefinedFunction() {
        TestGame game("void playSound(void);\nint main(void) { playSound(); }");
        const auto trap = game.start().trap;
        QCOMPARE(trap.message, "call of 'playSound', which nobody defines");
        QCOMPARE(game.lineOf(trap.span), 2);
    }

    void pointsPastBuiltInFiles() {
        TestGame game("int main(void) { return 0; }");
        game.options.librarySources.push_back(
            game.files.put(":/helper.c", "int first(int *list) { return *list; }"));
        game.program = game.build("int first(int *);\nint main(void) { return first(0); }");
        const auto trap = game.start().trap;
        QCOMPARE(trap.message, "read through a null pointer");
        QCOMPARE(trap.span.file.name(), "game.c");
    }

    void bindsTypedArguments() {
        const auto mix = [](Call& call, std::uint8_t small, float ratio, double wide, std::int64_t big,
                            GuestPtr<std::int16_t> out) -> std::int8_t {
            call.host<std::string>() =
                fmt::format("{} {} {} {} at {}", small, ratio, wide, big, call.span().file.name());
            call.memory().write(out + 1, -2);
            return -3;
        };
        TestGame game(R"(
            signed char mix(unsigned char, float, double, long long, short *);
            short out[2];
            int main(void) { return mix(300, 0.5f, 0.25, -1LL << 40, out) * out[1]; })",
                      {{"mix", c::bind(mix)}});
        std::string log;
        QCOMPARE(game.start({.host = &log}).value.as<int>(), 6);
        QCOMPARE(log, "44 0.5 0.25 -1099511627776 at game.c");
        QCOMPARE(game.start().trap.message, "this function is not available here");
    }

    void engineNativeWinsOverLibrary() {
        TestGame game("int rand(void); int main(void) { return rand(); }",
                      {{"rand", c::bind([](Call&) { return 4; })}});
        QCOMPARE(game.start().value.as<int>(), 4);
    }

    void stopsWhenAsked() {
        std::stop_source source;
        TestGame game("void ask(void); int main(void) { ask(); for (;;) {} }",
                      {{"ask", [&](Call&) { source.request_stop(); }}});
        QCOMPARE(game.start({.maxSteps = UINT64_MAX, .stop = source.get_token()}).kind, Kind::Cancelled);
    }

    void checksHostAccess() {
        TestGame game("int cell; int main(void) { return cell; }");
        auto memory = game.machine().memory();
        const auto& map = game.program->memory;
        memory.write<std::int32_t>(map.romStart() - 4, 9);
        QCOMPARE(memory.peek<std::int32_t>(map.romStart() - 4), 9);
        QVERIFY_THROWS_EXCEPTION(Fault, memory.write<std::int32_t>(map.romStart() - 3, 9));
        QVERIFY_THROWS_EXCEPTION(Fault, memory.peek<std::int32_t>(map.end() - 3));
        QVERIFY_THROWS_EXCEPTION(Fault, memory.peek<std::int32_t>(map.base - 1));
        QVERIFY_THROWS_EXCEPTION(Fault, memory.edit(GuestPtr<std::int32_t>{map.base + 1}));
    }

    void originsFollowCopiesCastsAndArguments() {
        TestGame game(R"(
            #include <string.h>
            #define RADIUS 80
            struct Box { short width; unsigned char flags; float radius; } box, twin, third;
            const int table[] = {11, -12};
            int fromTable, untouched;
            short same(int value) { return value; }
            void setUp(struct Box *b, int radius) { b->radius = radius; b->width = same(-7); b->flags = 0x21; }
            int main(void) {
                setUp(&box, RADIUS);
                twin = box;
                memcpy(&third, &twin, sizeof twin);
                fromTable = table[untouched + 1];
            })");
        game.start();
        for (const auto* name : {"box", "twin", "third"}) {
            QCOMPARE(game.originOf(name, Storage::Int16), "-7");
            QCOMPARE(game.originOf(name, Storage::Int8, 2), "0x21");
            QCOMPARE(game.originOf(name, Storage::Float32, 4), "80");
        }
        QCOMPARE(game.originOf("fromTable"), "-12");
        QCOMPARE(game.originOf("untouched"), "unset");
    }

    void originsEndAtArithmeticAndOverwrites() {
        TestGame game(R"(int sum, patched, narrowed, five = 5; long long wide = 0x100000005; int low;
            int main(void) {
                sum = five + 0 * five;
                patched = 7;
                ((char *)&patched)[3] = five - 5;
                int big = 300; narrowed = (unsigned char)big;
                low = wide;
            })");
        game.start();
        QCOMPARE(game.originOf("sum"), "computed on line 3");
        QCOMPARE(game.valueOf("patched"), 7);
        QCOMPARE(game.originOf("patched"), "computed on line 5");
        QCOMPARE(game.originOf("narrowed"), "computed");
        QCOMPARE(game.originOf("low"), "computed on line 7");
    }

    void hostKeepsOriginsRight() {
        const auto setField = [](Call& call, Address field, Value value) {
            call.memory().store(field, Storage::Int32, value);
        };
        TestGame game("void set(int *, int); int a, b, c, d; int main(void) { set(&a, 64); b = c = d; }",
                      {{"set", c::bind(setField)}});
        game.start();
        QCOMPARE(game.originOf("a"), "64");
        auto memory = game.machine().memory();
        for (const auto* name : {"b", "c", "d"})
            memory.copy(game.addressOf(name), game.addressOf("a"), 4);
        QCOMPARE(game.originOf("b"), "64");
        memory.write(game.addressOf("b"), 64);
        QCOMPARE(game.originOf("b"), "computed");
        memory.edit(GuestPtr<std::int32_t>{game.addressOf("c")}) = 65;
        QCOMPARE(game.originOf("c"), "computed");
        memory.clear(game.addressOf("d"), 4);
        QCOMPARE(game.originOf("d"), "unset");
    }
};

QTEST_GUILESS_MAIN(MachineTest)
#include "machine_test.moc"
