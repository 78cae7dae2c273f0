// Each test works in a copy of `plugins/papermario/checkout`, a small decompilation of our own.
#include <QTest>

#include "core/base/readers.h"
#include "core/base/text_file.h"
#include "core/c/preprocess/preprocessor.h"
#include "core/c/written/source_text.h"
#include "core/checkouts.h"
#include "core/level/edit_builders.h"
#include "core/level/values.h"
#include "plugins/papermario/engine.h"
#include "support/testing.h"

#include <algorithm>
#include <filesystem>

using namespace diorama;

namespace {

const std::string area = "game/src/world/area_wood/", clearing = area + "wood_01/";
enum Object : std::uint8_t { Player, Partner, Woodlouse, Owl, Block };

struct Checkout {
    Checkout() {
        std::filesystem::copy(source, "game", std::filesystem::copy_options::recursive);
        qputenv("XDG_CACHE_HOME", FileId("cache").path().c_str());
    }

    static void replace(const std::string& path, std::string_view from, std::string_view to) {
        auto text = test::contents(path);
        test::put(path, text.replace(text.find(from), from.size(), to));
    }

    Checkout& open(const std::string& map = "wood_01", std::vector<std::string> defines = {}) {
        const auto project = engine.locate({.files = {FileId(area + map)}, .defines = std::move(defines)},
                                           Reach::Named, files, observer.diagnostics);
        level = engine.read(project, files, nullptr, observer.diagnostics);
        runtime =
            level ? engine.load(*level, files, {.previous = runtime.get()}, observer.diagnostics) : nullptr;
        return *this;
    }

    /// From the start. False if it stopped.
    bool play(int frames) {
        observer.onEvent = [this](const Event& event) { log += event.text + "\n"; };
        arena.emplace();
        if (runtime)
            runtime->start(*arena);
        while (runtime && frames > 0 && runtime->step(*arena, {}, observer) == Stop::EndOfFrame)
            --frames;
        return frames == 0;
    }

    std::string field(ObjectId object, std::string_view name) const {
        return formatValue(runtime->field(*arena, object, name));
    }
    std::string report() { return test::takeReport(observer.diagnostics); }

    std::string placed() const {
        std::string text;
        for (const auto& placement : level->placements)
            text += fmt::format("{} {} {} {}\n", placement.type, placement.position.x, placement.position.y,
                                placement.position.z);
        return text;
    }

    std::string notRunning() {
        std::vector<std::string> titles;
        for (const auto& type : runtime->survey(observer).types)
            if (!type.whyNotRunning.empty())
                titles.push_back(fmt::format("{} ({})", type.title, type.whereStopped.file.name()));
        return joinList(titles);
    }

    std::string coverage(const std::vector<std::string>& names = {}) {
        std::string text;
        for (const auto& row : engine.checkouts()->coverage({.root = FileId("game").path()}, names, files, {},
                                                            observer.diagnostics))
            text += fmt::format("{}: {}\n", row.name, row.reason);
        return text;
    }

    const std::filesystem::path source = std::filesystem::absolute("plugins/papermario/checkout");
    const test::Scratch scratch;
    const Engine& engine = papermario::engine();
    DiskReader files;
    Observer observer;
    std::optional<Level> level;
    std::shared_ptr<const Runtime> runtime;
    std::optional<Arena> arena;
    std::string log;
};

const std::string allPlaced = "Entity_YellowBlock 10 60 20\nEntity_BlueSwitch 0 -1000 0\n"
                              "wood_01_NpcSettings_Woodlouse 100 50 -60\nwood_01_NpcSettings_Owl 0 -1000 0\n";

} // namespace

class CheckoutTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void listsItsMaps() {
        Checkout game;
        QVERIFY(game.engine.checkouts()->isRoot(FileId("game"), game.files));
        QVERIFY(!game.engine.checkouts()->isRoot(FileId("game/src"), game.files));
        std::vector<std::string> maps;
        for (const auto& map : game.engine.checkouts()->levels(FileId("game"), game.files)) {
            QVERIFY(game.engine.recognises(map.path, game.files));
            maps.push_back(map.name + " " + map.description);
        }
        COMPARE_TEXT(joinList(maps, "\n"), "wood_01 Wood - Clearing\nwood_02 Wood - Burrow\n"
                                           "wood_03 Wood - Stump\nwood_04 Wood - Pond");
        COMPARE_TEXT(game.open().level->project.root, FileId("game").path());
        COMPARE_TEXT(game.report(), "");
        COMPARE_TEXT(game.placed(), allPlaced);
        COMPARE_TEXT(game.notRunning(), "");
    }

    void movingChangesOneLine_data() {
        QTest::addColumn<int>("index");
        QTest::addColumn<QString>("before");
        QTest::addColumn<QString>("after");
        QTest::newRow("entity") << 0 << "10, 60, 20" << "15, 60, 20";
        QTest::newRow("entity off stage") << 1 << "NPC_DISPOSE_LOCATION" << "5, -1000, 0";
        QTest::newRow("NPC") << 2 << "100.0f" << "105.0f";
        QTest::newRow("NPC off stage") << 3 << "NPC_DISPOSE_LOCATION" << "5.0f, -1000.0f, 0.0f";
    }
    void movingChangesOneLine() {
        QFETCH(int, index);
        QFETCH(QString, before);
        QFETCH(QString, after);
        Checkout game;
        const auto& level = *game.open().level;
        const auto& placement = level.placements.at(static_cast<std::size_t>(index));
        const auto patches = game.engine.patch(level, moveEdit(level, {placement.id}, {5, 0, 0}), game.files,
                                               game.observer.diagnostics);
        COMPARE_TEXT(game.report(), "");
        const auto text = *game.files.read(placement.span.file);
        QCOMPARE(QString::fromStdString(patched(text, 0, patches)),
                 QString::fromStdString(text).replace(before, after));
    }

    void runsTheCheckoutsOwnCode() {
        Checkout game;
        QVERIFY(game.open().play(24));
        // The AI runs from frame 4, at a stride that the checkout's helper makes of a level in its YAML.
        COMPARE_TEXT(game.field(Woodlouse, "pos.z"), "-49.5");
        COMPARE_TEXT(game.field(Owl, "npcVar0"), "9");
        COMPARE_TEXT(game.field(Partner, "npcID"), "-4");
        std::vector<std::string> variables;
        for (int index = 0; index < 8; ++index)
            variables.push_back(game.field(Player, fmt::format("mapVar{}", index)));
        COMPARE_TEXT(joinList(variables), "1, 77, 1, 12, 710, 6, 11, 19");
        VERIFY_CONTAINS(game.log, "fx_leaves\nstart_rumble\n");
    }

    void standsEachOneOnAFlatFloor() {
        Checkout game;
        QVERIFY(game.open().play(60));
        COMPARE_TEXT(game.field(Woodlouse, "pos.y"), "50");
        COMPARE_TEXT(game.field(Player, "pos.y"), "-30");
        const auto shown = game.runtime->frame(*game.arena).objects;
        QCOMPARE(std::ranges::count(shown, "floor", &LiveObject::type), 1);
        // It has crawled off its patch.
        QVERIFY(game.play(260));
        COMPARE_TEXT(game.field(Woodlouse, "pos.y"), "-30");
    }

    void startsWhereTheMapHasNpcs() {
        Checkout game;
        const auto start = [&](std::vector<std::string> defines) {
            if (!game.open("wood_02", std::move(defines)).play(5))
                return game.report();
            return fmt::format("{} objects, at x {}", game.runtime->objects(*game.arena).size(),
                               game.field(Player, "pos.x"));
        };
        COMPARE_TEXT(start({}), "3 objects, at x 300");
        COMPARE_TEXT(start({"START_STORY=STORY_WOOD_CLEARED-1"}), "2 objects, at x -200");
        COMPARE_TEXT(start({"START_ENTRY=0", "START_PARTNER=PARTNER_NONE"}), "1 objects, at x -200");
        VERIFY_CONTAINS(start({"START_ENTRY=2"}),
                        "START_ENTRY is 2, but the map's entries count from 0 to 1");
    }

    void coverageNamesWhatIsMissing() {
        Checkout game;
        COMPARE_TEXT(game.coverage(),
                     "wood_01: \nwood_02: \nwood_03: " + area +
                         "wood_03/main.c:3:33: call of 'never_written', which nobody defines\n");
        Checkout::replace(area + "wood_02/main.c", "IfEq(LVar0, 1)", "IfEq(LVar0, 2)");
        VERIFY_CONTAINS(game.coverage({"wood_02"}), "wood_02: it makes no NPCs");
        Checkout::replace(clearing + "owl.c", "Return", "Wait(1000) Return");
        VERIFY_CONTAINS(game.coverage({"wood_01"}), "their AI never starts");
    }

    void aSlipCostsOnlyItsObjects_data() {
        QTest::addColumn<QString>("file");
        QTest::addColumn<QString>("from");
        QTest::addColumn<QString>("to");
        QTest::addColumn<QString>("marked");
        QTest::addColumn<int>("objects");
        QTest::addColumn<bool>("crawls");
        const QString map = "world/area_wood/wood_01/";
        QTest::newRow("an init script") << map + "owl.c" << "0, 9" << "0, 9 9" << "Owl (owl.c)" << 6 << true;
        QTest::newRow("an AI") << "world/common/enemy/Woodlouse.inc.c" << "0.25f;" << "0.25f"
                               << "Woodlouse (Woodlouse.inc.c)" << 6 << false;
        QTest::newRow("a helper of the engine")
            << "game.c" << "level - 1" << "level -" << "Woodlouse (game.c)" << 6 << false;
        QTest::newRow("a brace left open")
            << map + "entity.c" << "EvtScript" << "void tidy(void) {\nEvtScript"
            << "YellowBlock (entity.c), BlueSwitch (entity.c)" << 4 << true;
        QTest::newRow("text that is no C")
            << map + "npc.c" << "NpcData N(Woodlouse)" << "@ to do\nNpcData N(Woodlouse)"
            << "Woodlouse (npc.c), Owl (npc.c)" << 4 << false;
        QTest::newRow("a record") << map + "npc.c" << ".id = 6," << ".id = 6" << "Owl (npc.c)" << 5 << true;
        QTest::newRow("the map's settings")
            << map + "main.c" << ".entryCount = 2" << ".entryCount = 2 2" << "" << 6 << true;
        QTest::newRow("the main script")
            << map + "main.c" << "Exec(EnterWalk)" << "Exec(Entre)" << "" << 6 << true;
    }
    void aSlipCostsOnlyItsObjects() {
        QFETCH(QString, file);
        QFETCH(QString, from);
        QFETCH(QString, to);
        QFETCH(QString, marked);
        QFETCH(int, objects);
        QFETCH(bool, crawls);
        Checkout game;
        Checkout::replace("game/src/" + file.toStdString(), from.toStdString(), to.toStdString());
        QVERIFY(game.open().play(24));
        QVERIFY(!game.observer.diagnostics.hasErrors());
        VERIFY_CONTAINS(game.report(), file.toStdString() + ":");
        COMPARE_TEXT(game.placed(), allPlaced);
        COMPARE_TEXT(game.notRunning(), marked.toStdString());
        QCOMPARE(std::ssize(game.runtime->objects(*game.arena)), objects);
        QCOMPARE(std::ranges::any_of(game.runtime->objects(*game.arena),
                                     [&](ObjectId id) { return game.field(id, "pos.z") == "-49.5"; }),
                 crawls);
        VERIFY_CONTAINS(game.coverage({"wood_01"}), file.toStdString() + ":");
    }

    void reportsAStructThatDiffers() {
        Checkout game;
        QVERIFY(!game.open("wood_01", {"jumpVel=jumpVel, added"}).runtime);
        VERIFY_CONTAINS(game.report(), "Npc.blur is at 0x24 here, but the preview has it at 0x20");
        COMPARE_TEXT(game.placed(), allPlaced);
        QVERIFY(!game.open("wood_01", {"aiDetectFlags=senses"}).level);
        VERIFY_CONTAINS(game.report(), "this checkout's NpcData has no member 'aiDetectFlags'");
    }

    void followsChangesToTheCheckout() {
        Checkout game;
        QVERIFY(game.open().play(10));
        Checkout::replace("game/src/item_table.yaml", "- TINCup2:\n", "- Twig:\r\n\r\n- TINCup2:\r\n");
        Checkout::replace("game/include/script_api/macros.h", "value),", "value + 100),");
        Checkout::replace(clearing + "measure.c", "effects.h", "Effects.H");
        QVERIFY(game.open().play(10));
        COMPARE_TEXT(game.field(Player, "mapVar6"), "121");
        test::put("game/src/more.c", "long never_written(void) { return 40; }");
        Checkout::replace(clearing + "measure.c", "gPlayerData.coins", "never_written()");
        QVERIFY(game.open().play(10));
        COMPARE_TEXT(game.field(Player, "mapVar3"), "40");
    }

    void usesTheHeadersThatABuildHasLeft() {
        Checkout game;
        Checkout::replace(clearing + "measure.c", "gPlayerData.coins", "MSG_Hello + (icon_ROM_START != 0)");
        Checkout::replace(clearing + "wood_01.h", "#define", "#include <ld_addrs.h>\n#define");
        QVERIFY(game.open().play(10));
        QVERIFY(game.field(Player, "mapVar3") != "41");
        test::put("game/ver/us/build/include/message_ids.h", "#define MSG_Hello 40\n");
        test::put("game/ver/us/build/include/ld_addrs.h", "extern u8 icon_ROM_START[];\n");
        QVERIFY(game.open().play(10));
        COMPARE_TEXT(game.report(), "");
        COMPARE_TEXT(game.field(Player, "mapVar3"), "41");
    }

    void aPrecompiledPreludeGivesOnlyWhatIsNamed() {
        MemoryReader files;
        std::string many;
        for (int index = 0; index < 100; ++index)
            many += fmt::format("E{0} = {0}, F{0}, ", index);
        const auto prelude =
            files.put("/a.pch.h", "#define JOIN(a, b) a##b\ntypedef int T; typedef T (*Fn)(T); "
                                  "struct S { Fn f; }; int unused(T); enum { " +
                                      many + "};");
        Diagnostics diagnostics;
        const auto stream = c::preprocess(files.put("/a.c", "struct S s = JOIN(F, 50);"), files,
                                          {.prelude = {prelude}}, diagnostics);
        std::string text;
        for (const auto& token : stream.tokens)
            text += token.text;
        COMPARE_TEXT(text, "typedefintT;typedefT(*Fn)(T);structS{Fnf;};enum{E0=0,F0,E50=50,F50,E99=99,F99,};"
                           "structSs=F50;");
    }
};

QTEST_APPLESS_MAIN(CheckoutTest)
#include "checkout_test.moc"
