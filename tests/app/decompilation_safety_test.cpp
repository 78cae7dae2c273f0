// Super Mario 64 and Paper Mario sources that are huge, endless or out of range.
#include <QTest>

#include "app/engines.h"
#include "core/base/readers.h"
#include "core/document/workspace.h"
#include "core/level/values.h"
#include "core/play/session.h"
#include "support/testing.h"

#include <random>

using namespace diorama;
using namespace std::string_literals;

namespace {

using Files = std::vector<std::pair<std::string, std::string>>;

std::string repeated(std::string_view text, int count) {
    return QByteArray(text.data(), std::ssize(text)).repeated(count).toStdString();
}

/// `format` with each number from 0, and the number after it.
std::string chained(fmt::format_string<int&, int> format, int count) {
    std::string text;
    for (int number = 0; number < count; ++number)
        text += fmt::format(format, number, number + 1);
    return text;
}

std::string area(const std::string& commands) {
    return "const LevelScript level_a_entry[] = { AREA(1, root),\n" + commands + "\nEND_AREA(), EXIT() };\n";
}

Files drawing(const std::string& lists, int areas = 1) {
    return {{"script.c", area(repeated("END_AREA(), AREA(2, root),", areas - 1))},
            {"geo.inc.c", "GeoLayout root[] = { GEO_DISPLAY_LIST(1, a), GEO_BRANCH(1, none) };\n" + lists}};
}

Files behaving(const std::string& commands, int objects = 1) {
    return {{"script.c", area(repeated("OBJECT(0, 0, 0, 0, 0, 0, 0, 0, bhvA),", objects))},
            {"data.c", "const BehaviorScript bhvA[] = { BEGIN(OBJ_LIST_LEVEL),\n" + commands + "};"},
            {"slow.c", "void slow(void) { for (int i = 0; i < 100000; i++) {} }"}};
}

Files map(const std::string& before, const std::string& main = "") {
    return {{"map.c", "#include \"common.h\"\n" + before + "\nEvtScript Main = {\n" + main +
                          " Return End }; MapSettings Settings = { .main = &Main };"}};
}

Files starRod(const std::string& inside) {
    return {{"map.xml", "<Map>\n" + inside + "</Map>"}};
}

const std::string triangles =
    "Gfx a[] = { gsSP1Triangle(0, 1, 2, 0), gsSPDisplayList(a), gsSPDisplayList(a) };";
const std::string model =
    "<Models><Model><MapObject id='0'/><ShapeMesh><DisplayList><TriangleBatch><VertexTable><Vertex "
    "xyz='1e10,0,0'/></VertexTable><TriangleList><Triangle "
    "ijk='0,0,0'/></TriangleList></TriangleBatch></DisplayList></ShapeMesh></Model><Model><MapObject "
    "id='1'/></Model></Models>";

enum class Job : std::uint8_t { Open, Check, Export, Play, Assemble, Disassemble };
using enum Job;

struct Case {
    const char* name;
    const char* engine;
    Job job;
    Files (*files)();
    const char* report;
};

const Case cases[] = {
    {"arrays", "sm64", Open,
     [] { return Files{{"a.c", chained("const LevelScript s{}[] = {{ JUMP_LINK(s{}) }};\n", 5001)}}; },
     "a.c:5001:19: error: the level has more than 5000 scripts and tables"},
    {"values", "sm64", Open,
     [] { return Files{{"a.c", "const Collision c[] = { COL_TRI(" + repeated(",", 1'000'000) + ") };"}}; },
     "more than 1000000 values"},
    {"warps", "sm64", Open, [] { return Files{{"a.c", area(repeated("WARP_NODE(1, 2, 3, 4, 0),", 1001))}}; },
     "more than 1000 warps"},
    {"a list that calls itself", "sm64", Open, [] { return drawing(triangles); },
     "only the first 250000 triangles"},
    {"triangles", "sm64", Open, [] { return drawing(triangles, 5); }, "more than 1000000 triangles"},
    {"links", "sm64", Play,
     [] {
         return Files{{"a.c", chained("const LevelScript r{}[] = {{ JUMP_LINK(r{}), RETURN() }};\n", 40) +
                                  "const LevelScript r40[] = { RETURN() };"}};
     },
     "JUMP_LINK nests more than 32 deep"},
    {"following", "sm64", Check,
     [] {
         return Files{
             {"a.c", chained("const BehaviorScript s{}[] = {{ BEGIN(1), GOTO(long_one + {}) }};\n", 1200) +
                         "const BehaviorScript long_one[] = {" + repeated("HIDE(),", 3000) + "BREAK() };"}};
     },
     "takes more than 2000000 steps"},
    {"a slow turn", "sm64", Play, [] { return behaving("CALL_NATIVE(slow), GOTO(bhvA + 1)"); },
     "this script never yields"},
    {"a slow frame", "sm64", Play,
     [] { return behaving("BEGIN_REPEAT(30000), HIDE(), HIDE(), END_REPEAT_CONTINUE(), BREAK()", 60); },
     "more than 50000000 steps in one frame"},
    {"a coordinate", "sm64", Open,
     [] { return Files{{"a.c", area("OBJECT(0, 32768, 0, 0, 0, 0, 0, 0, bhvA),")}}; },
     "a.c:2:11: warning: 32768 does not fit in OBJECT"},
    {"an exported operand", "sm64", Export, [] { return behaving("SET_INT(oTimer, 70000), BREAK()"); },
     "data.c:2:17: warning: 70000 does not fit in SET_INT"},
    {"an assembled operand", "sm64", Assemble, [] { return Files{behaving("DELAY(70000)")[1]}; },
     "data.c:2:7: warning: 70000 does not fit in DELAY"},
    {"a name with a quote", "sm64", Export,
     [] { return Files{{"a\".c", "const Collision c[] = { COL_END() };"}}; }, "an #include cannot name"},
    {"bytes", "sm64", Disassemble, [] { return Files{{"a.bin", repeated("1234", (2 << 20) + 1)}}; },
     "at most 8 MiB"},
    {"symbols", "sm64", Disassemble,
     [] { return Files{{"a.bin", "1234"}, {"symbols.txt", repeated(" ", (8 << 20) + 1)}}; },
     "longer than 8 MB"},
    {"variables", "papermario", Open, [] { return map(chained("s32 v{} = {};", 10'001)); },
     "more than 10000 variables"},
    {"records", "papermario", Open, [] { return map("NpcData D[] = { [2000] = { 1 } };"); },
     "map.c:2:9: error: the map has more than 2000 NPCs and groups"},
    {"entities", "papermario", Open,
     [] { return map("", repeated("EVT_OP_CALL, 6, (Bytecode)MakeEntity, 0, 0, 0, 0, 0,", 20'001)); },
     "the map has more than 20000 entities"},
    {"tables", "papermario", Assemble, [] { return map("s32 a[1500000] = { 1 }, b[1500000] = { 1 };"); },
     "with 'b', the variables are larger"},
    {"exported tables", "papermario", Export, [] { return map("EvtScript a = { [2100000] = 1 };"); },
     "with 'a', the tables are larger"},
    {"nesting", "papermario", Check, [] { return map("", repeated("IfEq(1, 1) ", 102)); },
     "nest more than 100 deep"},
    {"a slow loop", "papermario", Play,
     [] {
         return map("API_CALLABLE(Slow) { for (int i = 0; i < 100000; i++) {} return ApiStatus_DONE2; }",
                    "Loop(0) Call(Slow) EndLoop");
     },
     "this script never yields"},
    {"a member", "papermario", Open,
     [] { return map("NpcSettings S = { .height = 32768, .radius = -32768 };"); },
     "map.c:2:29: warning: 32768 does not fit in this s16 of S, so the game gets -32768"},
    {"a word", "papermario", Assemble, [] { return map("", "Wait(4294967297)"); },
     "map.c:4:6: warning: 4294967297 does not fit"},
    {"a field", "papermario", Open,
     [] { return map("NpcData D = { .territory.patrol = { .numPoints = 11 } };"); },
     "numPoints of object 0 (type ) is 11, but it must be from 1 to 10"},
    {"tags", "papermario", Open, [] { return starRod(repeated("<a/>", 3'000'000)); },
     "map.xml:2:1: error: this file has more than 3000000 tags"},
    {"attributes", "papermario", Open,
     [] { return starRod("<!-- ' --><a" + chained(" a{}='<>{}'", 101) + "/>"); }, "more than 100 attributes"},
    {"depth", "papermario", Open, [] { return starRod(repeated("<a>", 100'000)); }, "which is too deep"},
    {"a model twice", "papermario", Open,
     [] { return starRod("<ModelTree><Node id='1'/><Node id='1'/></ModelTree>" + model); },
     "the model 1 is in the tree twice"},
    {"a far model", "papermario", Open,
     [] { return starRod("<ModelTree><Node id='0'/></ModelTree>" + model); }, "this model reaches past"},
    {"flags", "papermario", Open,
     [] { return starRod("<Colliders><Collider flags='100000000'><MapObject/></Collider></Colliders>"); },
     "at most 8 digits"},
    {"a surface", "papermario", Open,
     [] { return starRod("<Colliders><Collider surface='103'><MapObject/></Collider></Colliders>"); },
     "warning: a surface type has 8 bits, so 103 is read as 3"},
    {"OBJ size", "papermario", Open, [] { return Files{{"hit.obj", repeated("#234", (4 << 20) + 1)}}; },
     "at most 16 MB"},
    {"OBJ faces", "papermario", Open,
     [] { return Files{{"hit.obj", "v 0 0 0\nf" + repeated(" 1", 250'003)}}; },
     "hit.obj:2:1: error: a collision file has at most 250000 triangles"},
    {"OBJ colliders", "papermario", Open,
     [] { return Files{{"hit.obj", "v 0 0 0\nf 1 1 1\n" + repeated("o a\n", 10'000)}}; },
     "hit.obj:10002:1: error"},
};

/// The files in a scratch folder. A geo layout and the symbols are there without being named.
struct Folder {
    Folder(const char* id, const Files& files)
        : engine(*findEngine(builtInEngines(), id)), request{.engine = id} {
        for (const auto& [name, bytes] : files) {
            const auto file = test::put(name, bytes);
            if (name == "symbols.txt")
                options.symbols = file;
            else if (name != "geo.inc.c")
                request.paths.push_back(project.files.emplace_back(file).path());
        }
    }

    bool open() {
        return (workspace = Workspace::open(request, builtInEngines(), Reach::Named, diagnostics)) &&
               workspace->level();
    }
    const Level& level() const { return *workspace->level(); }

    void play() {
        Observer observer;
        if (const auto runtime = engine.load(level(), DiskReader(), {}, diagnostics))
            Session(runtime).step({}, observer);
        diagnostics.append(observer.diagnostics);
    }

    std::string report(Job job) {
        if (job == Assemble)
            engine.assemble(project, options, DiskReader(), diagnostics);
        else if (job == Disassemble)
            engine.disassemble(project, options, DiskReader(), diagnostics);
        else if (open() && job == Check)
            engine.check(level(), nullptr, diagnostics);
        else if (workspace && job == Export)
            engine.exportLevel(level(), diagnostics);
        else if (workspace && job == Play)
            play();
        return test::takeReport(diagnostics);
    }

    test::Scratch scratch;
    const Engine& engine;
    OpenRequest request;
    Project project;
    AssembleOptions options{.base = 0x80240000};
    Diagnostics diagnostics;
    std::unique_ptr<Workspace> workspace;
};

std::string bigEndian(const std::vector<std::uint32_t>& words) {
    std::string bytes;
    for (const auto word : words)
        for (const int shift : {24, 16, 8, 0})
            bytes += static_cast<char>(word >> shift);
    return bytes;
}

} // namespace

class DecompilationSafetyTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void reports_data() {
        QTest::addColumn<int>("index");
        for (int index = 0; const auto& each : cases)
            QTest::addRow("%s: %s", each.engine, each.name) << index++;
    }

    void reports() {
        QFETCH(const int, index);
        const auto& each = cases[index];
        VERIFY_CONTAINS(Folder(each.engine, each.files()).report(each.job), each.report);
    }

    void cyclesInLayoutsAndListsEnd() {
        Folder folder(
            "sm64",
            {{"script.c", area("")},
             {"geo.inc.c",
              "Gfx a[] = { gsSP1Triangle(0, 1, 2, 0), gsSPBranchList(a) };\n"
              "GeoLayout root[] = { GEO_DISPLAY_LIST(1, a), GEO_BRANCH(1, root), GEO_BRANCH(1, root) };"}});
        QVERIFY(folder.open());
        // The console's stack holds 18 calls.
        QCOMPARE(folder.level().terrain->scenery.at(0)->vertices.size(), 19 * 3);
    }

    void aNewObjectKeepsItsParameterOrIsRefused() {
        Folder folder("sm64", {{"a b.c", "const MacroObject m[] = { MACRO_OBJECT_END() };" +
                                             area("MACRO_OBJECTS(m),")}});
        QVERIFY(folder.open());
        const auto add = [&](std::int64_t parameter) {
            Edit::Add coin{.fields = {{"type", "macro_yellow_coin_1"s}, {"bhvParam", parameter}}};
            for (const auto axis : axisFields)
                coin.fields.push_back({std::string(axis), std::int64_t{0}});
            return folder.workspace->apply("Add", {.adds = {coin}}, folder.diagnostics);
        };
        QVERIFY(!add(0x01020300));
        VERIFY_CONTAINS(test::takeReport(folder.diagnostics),
                        "cannot add a macro_yellow_coin_1 whose bhvParam is 0x01020300");
        QVERIFY(add(0x020300));
        QCOMPARE(numberOf(fieldValue(folder.level().placements.at(0), "bhvParam")), 0x020300);
    }

    void aFileNameDoesNotSpoilTheExportedGuard() {
        Folder folder("sm64", {{"a b.c", "const Collision c[] = { COL_END() };"}});
        QVERIFY(folder.open() && folder.workspace->exportTo("out", folder.diagnostics));
        VERIFY_CONTAINS(test::contents("out/levels/a b.c/declarations.h"),
                        "#ifndef LEVEL_a_b_c_DECLARATIONS_H\n");
    }

    void otherFormsReadAlike() {
        const std::string xml =
            "\xEF\xBB\xBF<?xml version='1.0' encoding='Shift_JIS'?>\r\n<!-- \x83\x5C "
            "-->\n<Map>\r\t<Colliders><Collider><MapObject/><HitMesh><TriangleBatch><VertexTable><Vertex "
            "xyz='0,0,0'/><Vertex xyz='0, 0,\t9'/><Vertex xyz='7,0,0'/></VertexTable><TriangleList><Triangle "
            "ijk='0,1,2'/></TriangleList></TriangleBatch></HitMesh></Collider></Colliders></Map>";
        for (const auto& file :
             Files{{"caf\xC3\xA9 1/MAP.XML", xml},
                   {"HIT.OBJ", "\xEF\xBB\xBFv 0 0 0\r\n# \xE9\nv\t0 0 9\rv 7 0 0\n\nf 1 2 3"}}) {
            Folder folder("papermario", {file});
            COMPARE_TEXT(folder.report(Open), "");
            QVERIFY(folder.level().terrain->collisionMesh->bounds.high == Vec3(7, 0, 9));
        }
        Folder folder("sm64",
                      {{"A.BIN", bigEndian({0x0C000000, 0x80300000, 0x0C000000, 0x80300004, 0x0A000000})},
                       {"symbols.txt", "\xEF\xBB\xBF"
                                       "one\t=\t0X80300000;\r\n\r\n/* \xE9 */ // \x83\x5C\rtwo=0x80300004"}});
        VERIFY_CONTAINS(
            folder.engine.disassemble(folder.project, folder.options, DiskReader(), folder.diagnostics)
                .value(),
            "CALL_NATIVE(one),\n    CALL_NATIVE(two)");
    }

    void numbersReadBackAsSet() {
        std::mt19937 random(21);
        for (const auto& [engine, files] :
             {std::pair("sm64",
                        Files{{"a.c", "#define X 3\n" +
                                          area("OBJECT(0, X, 0x10, -1, 0, X + 1, 0, BPARAM1(2), bhvA),")}}),
              {"papermario", map("#define X 3\nNpcData D = { .pos = { X, 1.5f }, .territory = { .wander = { "
                                 ".wanderSize = { 1 } } } };")}}) {
            Folder folder(engine, files);
            QVERIFY(folder.open());
            for (int round = 0; round < 30; ++round) {
                const auto placement = folder.level().placements.at(0);
                const auto name = placement.fields[random() % placement.fields.size()].name;
                const auto schema = *folder.level().findSchema(name);
                if (schema.maximum == 0 || name == "area" || name == "territory")
                    continue;
                const auto high = std::min(schema.maximum, 0x1p31 - 1),
                           low = name == "flags" ? 0 : schema.minimum;
                const auto value =
                    low + static_cast<double>(random() % static_cast<std::uint64_t>(high - low + 1));
                QVERIFY(folder.workspace->apply(
                    "Set", {.sets = {{placement.id, name, roundedFor(value, schema)}}}, folder.diagnostics));
                QCOMPARE(numberOf(fieldValue(folder.level().placements.at(0), name)), value);
            }
        }
    }

    void anyEvtBytesComeBackTheSame() {
        std::mt19937 random(22);
        std::vector<std::uint32_t> words;
        while (words.size() < 3000) {
            const auto any = static_cast<std::uint32_t>(random());
            const std::vector<std::uint32_t> pieces[] = {{any},
                                                         {0x80240000 + any % 3000 * 4},
                                                         {36, 2, 0 - any % 250'000'000, any},
                                                         {any % 94, any % 2, any},
                                                         {2, 0, 1, 0}};
            std::ranges::copy(pieces[random() % 5], std::back_inserter(words));
        }
        Folder folder("papermario", {{"a.bin", bigEndian(words)}});
        const auto text =
            folder.engine.disassemble(folder.project, folder.options, DiskReader(), folder.diagnostics)
                .value();
        VERIFY_CONTAINS(text, "EvtScript");
        QVERIFY(folder.engine.assemble({.files = {test::put("a.c", text)}}, folder.options, DiskReader(),
                                       folder.diagnostics) == bigEndian(words));
    }
};

QTEST_GUILESS_MAIN(DecompilationSafetyTest)
#include "decompilation_safety_test.moc"
