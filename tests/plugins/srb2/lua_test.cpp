// Each script in lua/ says what it expects: "-- warns: TEXT" or "-- stops: TEXT" on the line to blame, with
// "; " between several. One that does not stop must print "done", so that its own assertions have run.
#include <QTest>

#include "core/geometry/ray.h"
#include "room.h"
#include "support/testing.h"

#include <QDir>

#include <random>

using namespace diorama;
using test::Room;

namespace {

constexpr int start = 1, custom = 3000;
constexpr ObjectId imp = 0;

Room luaRoom() {
    Room room;
    room.scriptName = "a.lua";
    room.add(start, 0, 0);
    room.add(custom, 300, 0);
    return room;
}

std::string script(const QString& name) {
    return *DiskReader().read(FileId(QDir("plugins/srb2/lua").absoluteFilePath(name).toStdString()));
}

/// Its custom field counts the tics.
std::string counting(const std::string& inThinker, const std::string& inSpawn = "",
                     const std::string& top = "") {
    return "freeslot('MT_IMP') mobjinfo[MT_IMP] = {3000, S_INVISIBLE}\nlocal bonus = 0\n" + top +
           "\naddHook('MobjSpawn', function(mo) mo.count = 0 " + inSpawn +
           " end, MT_IMP)\naddHook('MobjThinker', function(mo) mo.count = $ + 1 + bonus " + inThinker +
           " end, MT_IMP)";
}

/// From x = 128 to 640 and y = -256 to 256, with tag 1. Its first line is its west side, and the control
/// sector's line has `controlKeys`.
std::string patch(int floor, const std::string& lineKeys, const std::string& controlKeys = "", int bottom = 0,
                  int top = 0) {
    std::string text = fmt::format("sector {{ heightfloor = {}; heightceiling = 512; id = 1; }}\n"
                                   "sector {{ heightfloor = {}; heightceiling = {}; }}\n"
                                   "sidedef {{ sector = 1; }} sidedef {{ sector = 2; }}\n",
                                   floor, bottom, top);
    for (const int east : {0, 2000})
        for (const auto& [x, y] : {std::pair(128, -256), {128, 256}, {640, 256}, {640, -256}})
            text += fmt::format("vertex {{ x = {}; y = {}; }}\n", x + east, y);
    for (int side = 0; side < 4; ++side)
        text +=
            fmt::format("linedef {{ v1 = {}; v2 = {}; sidefront = 4; sideback = 0; twosided = true; {} }}\n"
                        "linedef {{ v1 = {}; v2 = {}; sidefront = 5; {} }}\n",
                        4 + side, 4 + (side + 1) % 4, side == 0 ? lineKeys : "", 8 + side, 8 + (side + 1) % 4,
                        side == 0 ? controlKeys : "");
    return text;
}

Room standInAt(int x, std::string geometry, std::string_view keys = "") {
    Room room;
    room.options.standInPlayer = true;
    room.geometry = std::move(geometry);
    room.add(start, x, 0, keys);
    return room;
}

/// Where a Thing that is dropped from above lands.
double landingAt(const Room& room, double x) {
    return 500 - Ray{{x, 10, 500}, {0, 0, -1}}.toMesh(*room.level->terrain->collisionMesh).value();
}

} // namespace

class LuaTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void scriptsDoWhatTheySay_data() {
        QTest::addColumn<QString>("name");
        const auto names = QDir("plugins/srb2/lua").entryList({"*.lua"});
        QVERIFY(!names.isEmpty());
        for (const auto& name : names)
            QTest::newRow(qPrintable(name)) << name;
    }
    void scriptsDoWhatTheySay() {
        QFETCH(QString, name);
        auto room = luaRoom();
        bool isDone = false;
        room.observer.onEvent = [&](const Event& event) { isDone = isDone || event.text == "print: done"; };
        const auto text = QString::fromStdString(script(name));
        auto reported =
            QString::fromStdString(room.play(text.toStdString(), 6)).split('\n', Qt::SkipEmptyParts);
        const auto all = reported.join('\n');
        for (int number = 1; const auto& line : text.split('\n')) {
            const auto at = line.indexOf(QRegularExpression("-- (warns|stops): "));
            for (const auto& wanted : at < 0 ? QStringList() : line.mid(at + 3).split("; ")) {
                const QRegularExpression pattern(QString("a.lua:%1:\\d+: %2: .*%3")
                                                     .arg(number)
                                                     .arg(wanted.startsWith("stops") ? "error" : "warning",
                                                          QRegularExpression::escape(QString(wanted).remove(
                                                              QRegularExpression("^(warns|stops): ")))));
                const auto found = reported.indexOf(QRegularExpression(".*" + pattern.pattern() + ".*"));
                QVERIFY2(found >= 0, qPrintable(wanted + " is not in\n" + all));
                reported.removeAt(found);
            }
            ++number;
        }
        COMPARE_TEXT(reported.join('\n').toStdString(), "");
        QCOMPARE(isDone, !text.contains("-- stops"));
    }

    void hugeScriptsAreRefused() {
        const auto reportOn = [](const QByteArray& text) { return luaRoom().play(text.toStdString()); };
        VERIFY_CONTAINS(reportOn(QByteArray("f()").repeated(700'000)), "more than 2000000 words and signs");
        VERIFY_CONTAINS(reportOn("return " + QByteArray(300, '(')), "nested too deeply");
        VERIFY_CONTAINS(reportOn("local " + QByteArray(251, 'a')), "longer than 250 letters");
        const auto closing = QByteArray(" or a").repeated(390) + " end";
        VERIFY_CONTAINS(
            reportOn(QByteArray("return function() ").repeated(90) + "return a" + closing.repeated(90)),
            "this expression is too long");
    }

    void everyFormReadsAlike() {
        const QByteArray clean = "-- caf\xE9 \x95\\\nlocal a = [[\nx\ny]] // it's\nlocal b = "
                                 "'x\\\ny'\n\tassert(a == b and #'\xE9' == 1) error(#a)";
        for (const auto* end : {"\n", "\r\n", "\r"})
            for (const std::string mark : {"", "\xEF\xBB\xBF"})
                VERIFY_CONTAINS(luaRoom().play(mark + QByteArray(clean).replace("\n", end).toStdString()),
                                "a.lua:7:31: warning: 3;");
        VERIFY_CONTAINS(luaRoom().play("print('\x95\\')"), "the second byte of a Shift-JIS character");
    }

    void aDamagedScriptIsOnlyReported() {
        std::mt19937 random(1);
        const auto words = QString::fromStdString(script("objects.lua")).split(QRegularExpression("\\b"));
        int played = 0;
        for (int trial = 0; trial < 150; ++trial) {
            auto changed = words;
            // A name for a name, or the marks between two for other marks.
            for (int count = 0; count < 2; ++count) {
                const auto at = random() % (words.size() - 1);
                changed[static_cast<qsizetype>(at)] =
                    words[static_cast<qsizetype>(random() % (words.size() / 2) * 2 + at % 2)];
            }
            auto room = luaRoom();
            const auto report = room.play(changed.join("").toStdString(), 4);
            QVERIFY2(report.empty() || report.starts_with("room/"), report.c_str());
            played += report.find("syntax error") == std::string::npos;
        }
        QVERIFY(played > 20);
    }

    void anEditInsideAFunctionKeepsTheWorld() {
        auto room = luaRoom();
        COMPARE_TEXT(room.play(counting("mo.cusval = mo.count"), 8), "");
        COMPARE_TEXT(room.field(imp, "cusval"), "10");
        const auto adopts = [&](const std::string& text) {
            const auto runtime = room.load(text);
            Arena world;
            world.restore(room.session->arena().snapshot());
            if (!runtime->adopt(world, *room.session->runtime()))
                return std::string("replayed");
            runtime->step(world, {}, room.observer);
            return formatValue(runtime->field(world, imp, "cusval"));
        };
        COMPARE_TEXT(adopts(counting("mo.fresh = 'new text' mo.cusval = 100*mo.count + #mo.fresh")), "1108");
        COMPARE_TEXT(adopts(counting("mo.cusval = mo.count", "", "mobjinfo[MT_IMP].radius = 9*FU")), "11");
        COMPARE_TEXT(adopts(counting("mo.cusval = mo.count", "mo.other = 1")), "replayed");
        COMPARE_TEXT(adopts(counting("mo.cusval = mo.count", "", "bonus = 1")), "replayed");
        COMPARE_TEXT(room.report(), "");
        QVERIFY(!room.load(counting("mo.cusval =")));
        VERIFY_CONTAINS(room.report(), "syntax error");
    }

    void rewindingRestoresTablesClosuresAndCoroutines() {
        auto room = luaRoom();
        COMPARE_TEXT(
            room.play(
                counting("mo.log = {mo.log and mo.log[2], ('x'):rep(P_RandomKey(30000))} mo.cusval = sum() "
                         "local ghost = P_SpawnGhostMobj(mo) ghost.of = {mo}",
                         "",
                         "local sum = coroutine.wrap(function() local n = 0 while true do "
                         "n = $ + P_RandomByte() coroutine.yield(n) end end)"),
                0),
            "");
        std::vector<Arena::Snapshot> worlds;
        for (int frame = 0; frame <= 200; ++frame, room.step())
            worlds.push_back(room.session->arena().snapshot(worlds.empty() ? nullptr : &worlds.back()));
        QVERIFY(std::stoi(room.field(imp, "cusval")) > 10'000 && room.session->arena().used() < 2'000'000);
        for (const std::uint32_t frame : {150, 3, 77, 200, 0, 131}) {
            QVERIFY(room.session->seek(frame, room.observer));
            QVERIFY(room.session->arena().snapshot() == worlds[frame]);
        }
        COMPARE_TEXT(room.report(), "");
    }

    void theStandInClimbsASlopeAndSlidesDownASteepOne() {
        auto gentle = standInAt(0, patch(128, "special = 700; arg0 = 1;"));
        COMPARE_TEXT(gentle.play(), "");
        QCOMPARE(qRound(landingAt(gentle, 384)), 64);
        for (int frame = 0; frame < 100 && gentle.units(0, "x") < 400; ++frame)
            gentle.step(1, "up");
        QVERIFY(gentle.units(0, "x") >= 400);
        QVERIFY(std::abs(gentle.units(0, "z") - (gentle.units(0, "x") + 16 - 128) / 4) < 0.1);

        auto steep = standInAt(400, patch(400, "special = 700; arg0 = 1;"));
        COMPARE_TEXT(steep.play("", 120), "");
        QVERIFY(steep.units(0, "x") < 128 && steep.units(0, "z") == 0);
    }

    void theStandInStandsOnA3DFloorAndWalksUnderIt() {
        const auto bridge = patch(0, "", "special = 100; arg0 = 1; arg1 = 255;", 64, 96);
        auto above = standInAt(300, bridge, "height = 200;");
        COMPARE_TEXT(above.play("", 40), "");
        QCOMPARE(above.units(0, "z"), 96);
        QCOMPARE(qRound(landingAt(above, 300)), 96);

        auto below = standInAt(300, bridge);
        COMPARE_TEXT(below.play(), "");
        below.step(3, "jump");
        QCOMPARE(below.units(0, "ceilingz"), 64);
        QVERIFY(below.units(0, "z") > 0 && below.units(0, "z") <= 16);
    }

    void theStandInSinksSlowlyInWaterThatIsDrawnClear() {
        auto room =
            standInAt(300, patch(0, "", "special = 120; arg0 = 1; arg1 = 128;", 0, 400), "height = 200;");
        COMPARE_TEXT(room.play(), "");
        const auto before = room.units(0, "momz");
        room.step(6);
        QCOMPARE(qRound(1000 * (before - room.units(0, "momz"))), 1000);
        QCOMPARE(qRound(landingAt(room, 300)), 0);
        QVERIFY(std::ranges::any_of(room.level->terrain->scenery.front()->parts, [](const Mesh::Part& part) {
            return part.material.isTranslucent && !part.indices.empty();
        }));
    }
};

QTEST_APPLESS_MAIN(LuaTest)
#include "lua_test.moc"
