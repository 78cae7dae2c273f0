// C++ as a host meets it: natives, classes, origins and reloading.
#include <QTest>

#include "core/c/vm/objects.h"
#include "core/c/vm/reload.h"
#include "test_game.h"

using namespace diorama;
using namespace diorama::c;

namespace {

const std::string engine = R"(
struct Vec { float x, y; Vec(float px = 7.5f, float py = 0) : x(px), y(py) {} };
class Actor {
public:
    Actor(int id) : mId(id) {}
    virtual int act() { return 1; }
    virtual int act(int by) { return by; }
private:
    int mId;
};
)";

const std::string crab = engine + R"(
namespace { const float Reach = 40.0f; }
void grow(float& size, const float& to) { size = to; }
struct Crab : Actor {
    Crab(int id, int legs = 8) : Actor(id), mLegs(legs), mClaws{Vec(-3.0f, Reach), Vec()} { grow(mSize, 12); }
    int act() override { return mLegs * 2; }
    int mLegs;
    float mSize;
    short mShell = 300;
    Vec mClaws[2];
};
)";

std::string replaced(std::string text, std::string_view from, std::string_view to) {
    return text.replace(text.find(from), from.size(), to);
}

struct Beach : TestGame {
    Beach() : TestGame(crab, {}, {true}, "game.cpp") {
        machine().beginSetup();
        auto fresh = machine();
        constructStatics(fresh);
        object = machine()
                     .call(findFactory(*program, type()).value(), std::array{Value::of(5)})
                     .value.as<Address>();
        machine().endSetup();
    }
    const Record& type() const { return *findClass(*program, "Crab"); }
    Address at(std::string_view path) const { return object + findDataMember(type(), path).value().offset; }
    std::string spelling(std::string_view path, Storage storage) {
        return textOf(machine().memory().originAt(at(path), storage).span);
    }
    int act() {
        const auto function =
            virtualFunction(machine().memory(), object, findVirtual(type(), "act()").value());
        return machine().callAddress(function, std::array{Value::of(object)}).value.as<int>();
    }
    bool adopts(const std::string& source) {
        const auto next = build(source);
        if (reload(*program, *next, arena, offset).replayNeeded)
            return false;
        program = next;
        return true;
    }

    Address object = 0;
};

} // namespace

class ObjectsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void nativesBindToOverloadsAndMembers() {
        Natives natives;
        natives["MR::twice(float)"] = c::bind([](Call&, float x) { return x * 2; });
        natives["MR::twice"] = c::bind([](Call&, int x) { return x * 20; });
        natives["Box::peek(const long&) const"] = c::bind([](Call& call, Address self, Address more) {
            return call.memory().read<int>(self) + call.memory().read<int>(more);
        });
        TestGame game(R"(
            typedef long s32;
            namespace MR { float twice(float); int twice(int); }
            struct Box { int n; int peek(const s32&) const; };
            int main() { return MR::twice(1.5f) + MR::twice(2) + Box{100}.peek(1000); })",
                      natives, {}, "game.cpp");
        QCOMPARE(game.start().value.as<int>(), 1143);
    }

    void theHostConstructsAndCalls() {
        Beach beach;
        const auto machine = beach.machine();
        QCOMPARE(dynamicClassOf(*beach.program, machine.memory(), beach.object), &beach.type());
        QVERIFY(!dynamicClassOf(*beach.program, machine.memory(), beach.object + 4));
        QVERIFY(derivesFrom(beach.type(), "Actor"));
        QVERIFY(!derivesFrom(beach.type(), "Vec"));
        QCOMPARE(beach.act(), 16);
        QCOMPARE(findVirtual(beach.type(), "act(int)").value(), 1U);
        QCOMPARE(machine.memory().peek<int>(beach.at("mId")), 5);
        QCOMPARE(machine.memory().peek<float>(beach.at("mClaws[1].x")), 7.5F);
        for (const auto* path : {"mClaws[2].x", "mLegs.x", "mClaws[", "", "nothing"})
            QVERIFY2(!findDataMember(beach.type(), path), path);
    }

    void literalsKeepTheirOrigins() {
        Beach beach;
        QCOMPARE(beach.spelling("mLegs", Storage::Int32), "8");
        QCOMPARE(beach.spelling("mSize", Storage::Float32), "12");
        QCOMPARE(beach.spelling("mShell", Storage::Int16), "300");
        QCOMPARE(beach.spelling("mClaws[0].x", Storage::Float32), "-3.0f");
        QCOMPARE(beach.spelling("mClaws[0].y", Storage::Float32), "40.0f");
        QCOMPARE(beach.spelling("mClaws[1].x", Storage::Float32), "7.5f");
    }

    void editsReachLiveObjects() {
        Beach beach;
        auto source = replaced(crab, "40.0f", "55.0f");
        QVERIFY(beach.adopts(source));
        QCOMPARE(beach.machine().memory().peek<float>(beach.at("mClaws[0].y")), 55.0F);
        source = replaced(source, "mLegs * 2", "mLegs + mShell");
        QVERIFY(beach.adopts(source));
        QCOMPARE(beach.act(), 308);
        QVERIFY(!beach.adopts(replaced(source, "int mLegs;", "int mLegs, mEyes;")));
        QVERIFY(!beach.adopts(source + "Vec gHome(1, 2);"));
    }
};

QTEST_GUILESS_MAIN(ObjectsTest)
#include "objects_test.moc"
