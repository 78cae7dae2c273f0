#include <QTest>

#include "core/base/readers.h"
#include "core/base/resources.h"
#include "core/c/written/source_text.h"
#include "core/level/edit_builders.h"
#include "core/level/values.h"
#include "plugins/papermario/engine.h"
#include "plugins/papermario/files/reading.h"
#include "support/testing.h"

#include <algorithm>

using namespace diorama;

namespace {

/// The starter, in memory, with its NPCs first and then its entities.
struct Map {
    enum Index : std::uint8_t {
        Gardener,
        Beetle,
        Scout,
        Sentry,
        Sign,
        Brick,
        ItemBlock,
        Switch = 10,
        Gate,
        Chest
    };

    Map() {
        constexpr std::string_view folder = "papermario/starter/";
        for (const auto& [name, bytes] : resources())
            if (name.starts_with(folder))
                files.put(path(name.substr(folder.size())), std::string(bytes));
        for (const auto* name : {"npc.c", "entity.c", "main.c", "glade_hit.obj"})
            project.files.emplace_back(path(name));
        read();
    }

    static std::string path(std::string_view name) { return "/map/" + std::string(name); }
    std::string text(std::string_view name) const { return *files.read(FileId(path(name))); }
    const Placement& at(std::size_t index) const { return level.placements.at(index); }

    void read() {
        if (auto next = engine.read(project, files, level.native.has_value() ? &level : nullptr, diagnostics))
            level = std::move(*next);
    }
    void replace(std::string_view name, std::string_view from, std::string_view to) {
        auto all = text(name);
        files.put(path(name), all.replace(all.find(from), from.size(), to));
        read();
    }
    void apply(const Edit& edit) {
        std::map<FileId, Patches> byFile;
        for (const auto& patch : engine.patch(level, edit, files, diagnostics))
            byFile[patch.span.file].push_back(patch);
        for (const auto& [file, patches] : diagnostics.hasErrors() ? decltype(byFile)() : byFile)
            files.put(file.path(), patched(*files.read(file), 0, patches));
        read();
    }
    std::string report() { return describe(std::exchange(diagnostics, {}), files); }
    std::string check() {
        engine.check(level, nullptr, diagnostics);
        return report();
    }

    const Engine& engine = papermario::engine();
    MemoryReader files;
    Project project;
    Diagnostics diagnostics;
    Level level;
};

struct Play {
    explicit Play(Map& map)
        : runtime(map.engine.load(map.level, map.files, {.standInPlayer = true}, map.diagnostics)) {
        if (!runtime)
            throw std::runtime_error(map.report());
        runtime->start(arena);
        observer.onEvent = [this](const Event& event) { log += event.text + "\n"; };
        // The player waits while the partner comes out.
        hold("", 60);
    }

    void hold(std::string_view button, int frames, std::optional<Vec3> from = {}) {
        const auto& all = papermario::engine().describe().buttons;
        const auto bit = std::ranges::find(all, button, &Button::name) - all.begin();
        for (int frame = 0; frame < frames; ++frame)
            if (runtime->step(arena, {button.empty() ? 0 : 1u << bit, std::exchange(from, {})}, observer) !=
                Stop::EndOfFrame)
                throw std::runtime_error(describe(observer.diagnostics, DiskReader()));
    }
    std::ptrdiff_t count(std::string_view type) const {
        return std::ranges::count(runtime->frame(arena).objects, type, &LiveObject::type);
    }
    double player(std::string_view field) const { return numberOf(runtime->field(arena, 0, field)).value(); }

    std::shared_ptr<const Runtime> runtime;
    Arena arena;
    Observer observer;
    std::string log;
};

std::string repeated(const std::string& pattern, int count) {
    std::string text;
    for (int index = 0; index < count; ++index)
        text += fmt::format(fmt::runtime(pattern), index);
    return text;
}

Value whole(std::int64_t number) {
    return number;
}

} // namespace

class FilesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void changesOnlyTheEditedText() {
        struct Row {
            std::size_t index;
            std::string field;
            Value value;
            std::string from;
            std::string to;
        };
        const std::vector<Row> rows{
            {Map::Gardener, "x", -12.5, "{ -270.0f,", "{ -12.5f,"},
            {Map::Gardener, "tattle", whole(0x1A0001), "NO_DROPS,\n",
             "NO_DROPS,\n    .tattle = 0x001A0001,\n"},
            {Map::Gardener, "flags", whole(3337 | 0x1000), "PASSIVE_FLAGS",
             "PASSIVE_FLAGS | ENEMY_FLAG_GRAVITY"},
            {Map::Beetle, "territory.wander.wanderSize.z", whole(9), "{ 40 }", "{ 40, 9 }"},
            {Map::Beetle, "territory.wander.wanderShape", whole(1), "SHAPE_CYLINDER", "SHAPE_RECT"},
            {Map::Beetle, "stage", whole(3), "0x0001)", "0x0001, 2)"},
            {Map::Scout, "territory.patrol.numPoints", whole(3), "numPoints = 4", "numPoints = 3"},
            {Map::Brick, "y", 65.0, "-75, 60", "-75, 65"},
            {Map::Brick, "arg1", whole(7), "-75, 60, -60, 0,", "-75, 60, -60, 0, 0, 7,"},
            {Map::ItemBlock, "arg0", whole(343), "ITEM_MUSHROOM", "ITEM_COIN"},
            {Map::ItemBlock, "arg0", {}, ", ITEM_MUSHROOM", ""},
        };
        for (const auto& [index, field, value, from, to] : rows) {
            Map map;
            const auto* name = index < Map::Sign ? "npc.c" : "entity.c";
            auto expected = map.text(name);
            map.apply({.sets = {{map.at(index).id, field, value}}});
            COMPARE_TEXT(map.report(), "");
            COMPARE_TEXT(map.text(name), expected.replace(expected.find(from), from.size(), to));
            QCOMPARE(numberOf(fieldValue(map.at(index), field)), numberOf(value));
        }
    }

    void addsDuplicatesAndRemovesWithoutATrace() {
        Map map;
        for (const auto* name : {"npc.c", "entity.c"}) {
            auto text = QByteArray::fromStdString(map.text(name));
            map.files.put(Map::path(name), "\xEF\xBB\xBF" + text.replace("\n", "\r\n").toStdString());
        }
        map.read();
        const auto before = map.text("npc.c") + map.text("entity.c");
        map.apply(addEdit(map.level, "glade_NpcSettings_Scout", {10, 0, 20}));
        map.apply(duplicateEdit(map.level, {map.at(Map::Beetle).id}, {30, 0, 0}));
        map.apply(addEdit(map.level, "Entity_YellowBlock", {1.4, 60, 2}));
        COMPARE_TEXT(map.check(), "");
        VERIFY_CONTAINS(map.text("npc.c"), "    NPC_GROUP(N(NpcData_Beetle_02), 0x0001),\r\n    {}");
        VERIFY_CONTAINS(map.text("entity.c"),
                        "YellowBlock), 1, 60, 2, 0, ITEM_COIN, MAKE_ENTITY_END)\r\n    Return");
        COMPARE_TEXT(formatValue(fieldValue(map.at(5), "id")), "5");
        COMPARE_TEXT(formatValue(fieldValue(map.at(5), "territory.wander.centerPos.x")), "-110");
        QCOMPARE(Play(map).count("glade_NpcSettings_Scout"), 2);
        map.apply({.removes = {map.at(4).id, map.at(5).id, map.level.placements.back().id}});
        COMPARE_TEXT(map.text("npc.c") + map.text("entity.c"), before);
        map.apply({.removes = {map.at(Map::Chest).id}});
        QVERIFY(map.text("entity.c").find("AssignChestFlag") == std::string::npos);
    }

    void refusesWhatAMacroOwns() {
        Map map;
        map.replace("glade.h", "extern", "#define GEN_A_VEC 1, 2, 3\n#define TWICE(n) n, n\nextern");
        map.replace("npc.c", "-270.0f, 0.0f, -30.0f", "GEN_A_VEC");
        map.replace("entity.c", "-75, 60", "TWICE(8)");
        QVERIFY(map.at(Map::Gardener).find("z")->isLocked && map.at(Map::Gardener).position == Vec3(1, 2, 3));
        map.apply(moveEdit(map.level, {map.at(Map::Gardener).id}, {5, 0, 0}));
        VERIFY_CONTAINS(map.report(), "Star Rod generates it, as GEN_A_VEC");
        map.apply(moveEdit(map.level, {map.at(Map::Brick).id}, {5, 0, 0}));
        VERIFY_CONTAINS(map.report(), "it comes from TWICE");
    }

    void saysWhatASlipHides() {
        Map map;
        map.replace("npc.c", "NpcData N(NpcData_Scout)", "Oops\nNpcData N(NpcData_Scout)");
        VERIFY_CONTAINS(map.report(), "warning: this is left out");
        map.replace("npc.c", ".yaw = 270,", ".yaw = 270");
        VERIFY_CONTAINS(map.report(), "error:");
    }

    void handlesLeadToTheirInitialisers() {
        Map map;
        Observer observer;
        const auto survey = Play(map).runtime->survey(observer);
        const auto& sight = survey.findType("glade_NpcSettings_Sentry")->look.shapes.at(1).dimensions.at(0);
        COMPARE_TEXT(map.text("npc.c").substr(sight.origin.span.offset, sight.origin.span.length), "65.0f");
        map.apply({.attributes = {{"glade_NpcSettings_Sentry", "alertRadius", 12.0}}});
        VERIFY_CONTAINS(map.text("npc.c"), ".unk_AI_20 = 1,\n    .alertRadius = 12.0f,\n");
        map.apply(gripEdit(map.level, map.at(Map::Scout), map.at(Map::Scout).grips.at(1), {185, 0, 33}));
        QVERIFY(map.level.paths.at(0).points.at(1) == Vec3(185, 0, 33));
    }

    void checksFireAndStaySilent() {
        struct Row {
            std::string file;
            std::string from;
            std::string bad;
            std::string good;
            std::string message;
        };
        const auto command = [](std::string bad, std::string good, std::string message) {
            return Row{"main.c", "Return", bad + " Return", good + " Return", std::move(message)};
        };
        const auto crowd = [](int count) {
            return "NpcData N(Crowd)[] = {" + repeated("{{ .id = {} + 10 }},", count) +
                   "}; NpcGroupList N(More) = { NPC_GROUP(N(Crowd)), {} }; NpcGroupList";
        };
        const std::string block = "Call(MakeEntity, Ref(Entity_BrickBlock), {}, 0, 0, 0, MAKE_ENTITY_END) ";
        const std::vector<Row> rows{
            {"npc.c", "= NPC_Scout", "= NPC_Beetle", "= 9", "have the id 1"},
            {"npc.c", "NpcGroupList", crowd(17), crowd(16), "this group has 17 NPCs"},
            {"npc.c", "NpcGroupList", crowd(65), crowd(1), "the game hangs past 64"},
            {"npc.c", "{ -140.0f", "{ -181.0f", "{ -180.0f", "starts outside its wander area"},
            {"npc.c", "{ -270.0f", "{ -900.0f", "{ -390.0f", "has no floor"},
            {"main.c", "    End\n", "", "End", "has no End"},
            command(repeated(block, 31),
                    "IfEq(1, 1) " + repeated(block, 30) + "Else " + repeated(block, 2) + "EndIf",
                    "makes 31 entities"),
            command("Loop(128) Thread Wait(1) EndThread EndLoop",
                    "Loop(127) Thread Wait(1) EndThread EndLoop", "129 scripts"),
            command("IfEq(1, 1)", "IfEq(1, 1) EndIf", "this If has no EndIf"),
            command("EndLoop", "Loop(2) EndLoop", "this EndLoop is in no Loop"),
            command("Switch(1) CaseEq(1)", "Switch(1) CaseEq(1) EndSwitch", "this Switch has no EndSwitch"),
            command("Goto(4)", "Goto(4) Label(4)", "has no Label(4)"),
            command("SetF(LVar0, Float(9766))", "SetF(LVar0, Float(9765))", "a Float holds"),
        };
        for (const auto& [file, from, bad, good, message] : rows) {
            Map broken;
            Map sound;
            broken.replace(file, from, bad);
            VERIFY_CONTAINS(broken.check(), message);
            sound.replace(file, from, good);
            COMPARE_TEXT(sound.check(), "");
        }
    }

    void readsStarRodColliders() {
        Map map;
        map.project.files.back() = map.files.put(
            Map::path("map.xml"),
            "<Map><Colliders><Collider flags='10000' surface='3'><MapObject name='lava' "
            "id='0'/><HitMesh><TriangleBatch>"
            "<VertexTable><Vertex xyz='0,0,0'/><Vertex xyz='0,0,9'/><Vertex xyz='9,0,0'/></VertexTable>\n"
            "<TriangleList><Triangle ijk='0,1,2' doubleSided='true'/></TriangleList>"
            "</TriangleBatch></HitMesh></Collider></Colliders></Map>");
        map.read();
        const auto collider = papermario::readingOf(map.level)->colliders->at(0);
        QVERIFY(collider.flags == 0x10003 && !collider.faces.at(0).isOneSided &&
                collider.faces[0].corners[1].z == 9);
        map.replace("map.xml", "0,1,2", "0,1,3");
        VERIFY_CONTAINS(map.report(), "map.xml:2:1: error: this triangle needs vertex 3");
    }

    void readsStarRodModelsInTheirGroups() {
        Map map;
        map.project.files.back() = map.files.put(
            Map::path("map.xml"),
            "<Map><ModelTree><Node id='1'><Node id='0'/></Node></ModelTree><Models>"
            "<Model><MapObject name='house' id='1'/><TransformMatrix "
            "m='1,0,0,50,0,1,0,0,0,0,1,0,0,0,0,1'/></Model>"
            "<Model><MapObject name='door' id='0'/><ShapeMesh><DisplayList><TriangleBatch>"
            "<VertexTable><Vertex xyz='0,0,0'/><Vertex xyz='0,9,0'/><Vertex xyz='9,0,0'/></VertexTable>"
            "<TriangleList><Triangle ijk='0,1,2'/></TriangleList>"
            "</TriangleBatch></DisplayList></ShapeMesh></Model></Models></Map>");
        map.read();
        const auto door = papermario::readingOf(map.level)->scenery->at(1);
        COMPARE_TEXT(door.name, "door");
        QCOMPARE(door.groups, std::vector{1});
        QCOMPARE(door.mesh->bounds.high.x, 59.0);
    }

    void disassemblyAssemblesToTheSameBytes() {
        for (const auto& [folder, name, base, sample] :
             {std::tuple("assemble-evt", "scripts", 0x80240800u, "IfEq(LVar0, MapVar(15))"),
              std::tuple("assemble-tables", "tables", 0x80241A40u, ".alertRadius = 90.0f")}) {
            MemoryReader files;
            Diagnostics diagnostics;
            const FileId binary(fmt::format("conformance/papermario/{}/expected/{}.bin", folder, name));
            const AssembleOptions options{
                FileId(fmt::format("conformance/papermario/{}/symbols.txt", folder)), base};
            const auto text =
                papermario::engine().disassemble({.files = {binary}}, options, files, diagnostics).value();
            VERIFY_CONTAINS(text, sample);
            const auto bytes = papermario::engine().assemble({.files = {files.put("/back.c", text)}}, options,
                                                             files, diagnostics);
            COMPARE_TEXT(describe(diagnostics, files), "");
            QVERIFY(bytes == *files.read(binary));
        }
    }

    void exportsSourcesAndTables() {
        Map map;
        std::map<std::string, std::string> outputs;
        for (const auto& [name, bytes] : map.engine.exportLevel(map.level, map.diagnostics))
            outputs[name] = bytes;
        COMPARE_TEXT(outputs["npc.c"], map.text("npc.c"));
        const auto record = QByteArray::fromStdString(outputs["tables/glade_NpcData_Beetle.bin"]);
        QCOMPARE(record.size(), 0x1F0);
        QCOMPARE(record.left(12).toHex(), "0000000100000000c30c0000");
        VERIFY_CONTAINS(outputs["tables/blanks.csv"], "glade_NpcData_Beetle,4,4,glade_NpcSettings_Beetle");
    }

    void stockEntitiesGoWhenTheyShould() {
        Map map;
        map.replace("entity.c", "Entity_Hammer1Block", "Entity_BombableRock");
        map.replace("entity.c", "Entity_SimpleSpring), 140, 0, -125, 0, 70",
                    "Entity_WoodenCrate), 140, 0, -125, 0, ITEM_COIN");
        map.replace("entity.c", "Entity_BlueSwitch", "Entity_Padlock");
        map.replace("entity.c", "EvtScript N(EVS_ReadSign) = {",
                    "API_CALLABLE(Unlock) { get_entity_by_index(6)->flags |= ENTITY_FLAG_USED; return 2; }\n"
                    "EvtScript N(EVS_ReadSign) = { Call(Unlock)");
        Play play(map);
        play.hold("A", 40, Vec3(-75, 0, -60));
        QCOMPARE(play.count("Entity_BrickBlock"), 0);
        play.hold("RIGHT", 10, Vec3(20, 0, -125));
        play.hold("B", 30);
        QCOMPARE(play.count("Entity_BombableRock"), 1);
        play.hold("BOMB", 30);
        QCOMPARE(play.count("Entity_BombableRock"), 0);
        play.hold("", 20, Vec3(140, 40, -125));
        play.hold("A", 6);
        QCOMPARE(play.count("Entity_WoodenCrate") + play.count("Entity_Padlock"), 2);
        play.hold("Z", 40);
        QCOMPARE(play.count("Entity_WoodenCrate"), 0);
        VERIFY_CONTAINS(play.log, "ITEM_COIN");
        play.hold("UP", 10, Vec3(-150, 0, -75));
        play.hold("A", 90);
        QCOMPARE(play.count("Entity_Padlock") + play.count("glade_Entity_Gate"), 0);
    }

    void playsTheStarter() {
        Map map;
        Play play(map);
        play.hold("RIGHT", 2, Vec3(-302, 0, -30));
        play.hold("A", 5);
        VERIFY_CONTAINS(play.log, "The blue switch opens my garden");
        play.hold("", 130);
        play.hold("", 2, Vec3(-50, 0, -60));
        play.hold("A", 40);
        VERIFY_CONTAINS(play.log, "ITEM_MUSHROOM");
        QCOMPARE(play.count("Entity_InertYellowBlock"), 1);
        play.hold("RIGHT", 10, Vec3(20, 0, -125));
        play.hold("B", 30);
        QCOMPARE(play.count("Entity_Hammer1Block"), 0);
        play.hold("", 12, Vec3(140, 30, -125));
        QVERIFY(play.player("y") > 45);
        play.hold("RIGHT", 40, Vec3(340, 0, -80));
        QVERIFY(play.player("x") < 394);
        play.hold("", 60, Vec3(250, 40, -60));
        QCOMPARE(play.count("Entity_BlueSwitch") + play.count("glade_Entity_Gate"), 0);
        play.hold("RIGHT", 80);
        play.hold("A", 5);
        VERIFY_CONTAINS(play.log, "You found a Star Piece!");
    }
};

QTEST_APPLESS_MAIN(FilesTest)
#include "files_test.moc"
