// Limits, hostile files, and that what we write reads back.
#include <QTest>

#include "core/base/byte_order.h"
#include "core/base/readers.h"
#include "core/document/starter.h"
#include "core/document/workspace.h"
#include "core/play/session.h"
#include "exporters/jmap/convert.h"
#include "exporters/rarc/rarc.h"
#include "exporters/rarc/yaz0.h"
#include "plugins/galaxy/engine.h"
#include "plugins/galaxy/files/stage.h"
#include "support/kcl_leaf.h"
#include "support/repeated.h"
#include "support/testing.h"
#include "support/tiled_text.h"

#include <random>

using namespace diorama;
using namespace diorama::test;

namespace {

constexpr auto big = std::endian::big;
const std::string triangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";

Bytes shared(std::string bytes) {
    return std::make_shared<const std::string>(std::move(bytes));
}

std::string words(std::initializer_list<std::uint32_t> numbers) {
    std::string bytes;
    for (const auto number : numbers)
        appendNumber<std::uint32_t>(bytes, number, big);
    return bytes;
}

/// Its columns all lie in the first word of a row, which is zero.
std::string zeroTable(std::uint32_t rows, std::uint32_t columns, std::uint32_t rowSize,
                      jmap::Type type = jmap::Type::Int) {
    return words({rows, columns, 16 + 12 * columns, rowSize}) +
           repeated(words({0, ~0U, static_cast<std::uint32_t>(type)}), columns) +
           std::string(std::size_t{rows} * rowSize, '\0');
}

Value randomValue(const jmap::Column& column, std::mt19937& random) {
    const std::vector<std::string> pieces{"a", " ", "\"", ",", ";", "\t", "\r\n", "\\", "=", "星", "ｱ"};
    if (column.type == jmap::Type::Float)
        return std::ldexp(static_cast<float>(static_cast<std::int32_t>(random())),
                          static_cast<int>(random() % 160) - 100);
    if (!column.isText())
        return std::int64_t{static_cast<std::int32_t>(random()) >> (32 - 8 * jmap::sizeOf(column.type))};
    std::string text;
    for (auto count = random() % 3; count > 0; --count)
        text += pieces[random() % pieces.size()];
    return text;
}

} // namespace

class SafetyTest : public QObject {
    Q_OBJECT

    std::optional<Scratch> scratch_;
    Diagnostics diagnostics_;

    std::string report() { return takeReport(diagnostics_); }
    std::unique_ptr<Workspace> open(std::vector<std::string> paths) {
        return Workspace::open({std::move(paths)}, std::array{&galaxy::engine()}, Reach::Named, diagnostics_);
    }
    std::string opening(const std::string& name, const std::string& bytes,
                        std::vector<std::string> others = {}) {
        others.push_back(put(name, bytes).path());
        open(others);
        return report();
    }
    std::shared_ptr<const jmap::Table> tableOf(const std::string& name, std::string bytes) {
        return jmap::readTable(FileId(name), shared(std::move(bytes)), {}, diagnostics_);
    }
    std::shared_ptr<const jmap::Table> changed(const jmap::Table& table, const jmap::Changes& changes) {
        auto bytes = *table.bytes;
        auto patches = jmap::patchTable(table, changes);
        std::ranges::stable_sort(patches, {}, &Patch::span);
        for (auto patch = patches.rbegin(); patch != patches.rend(); ++patch)
            bytes.replace(patch->span.offset, patch->span.length, patch->text);
        return tableOf(table.file.path(), bytes);
    }
    SharedMesh import(const std::string& name, const std::string& bytes) {
        return importMeshes({.meshes = {{put(name, bytes)}}}, DiskReader(), nullptr, diagnostics_)
            .entries[0]
            .mesh;
    }
    std::string importing(const std::string& name, const std::string& bytes) {
        import(name, bytes);
        return report();
    }

private Q_SLOTS:
    void init() { scratch_.emplace(); }
    void cleanup() { scratch_.reset(); }

    void tablesComeBackUnchanged() {
        std::mt19937 random(1);
        for (int trial = 0; trial < 300; ++trial) {
            jmap::Table table;
            for (auto count = 1 + random() % 3; count > 0; --count)
                table.columns.push_back(
                    jmap::makeColumn(fmt::format("c{}", count), static_cast<jmap::Type>(random() % 7)));
            table.rows.resize(4);
            for (auto& row : table.rows)
                for (const auto& column : table.columns)
                    row.push_back(randomValue(column, random));
            jmap::Changes swap;
            for (std::size_t column = 0; column < table.columns.size(); ++column)
                swap.sets[0][column] = table.rows[1][column];
            auto wanted = table.rows;
            wanted[0] = wanted[1];
            for (const auto& written :
                 {tableOf("t.csv", jmap::csvOf(table)),
                  tableOf("t", *jmap::binaryOf(table, big, diagnostics_)),
                  tableOf("t", *jmap::binaryOf(table, std::endian::little, diagnostics_))}) {
                QVERIFY2(written && written->rows == table.rows, jmap::csvOf(table).c_str());
                QVERIFY2(changed(*written, swap)->rows == wanted, jmap::csvOf(table).c_str());
                QVERIFY(jmap::convertToCsv(written->file, written->bytes, {}).bytes == jmap::csvOf(*written));
                QVERIFY(jmap::convertToBinary(written->file, written->bytes, {}, big).bytes ==
                        jmap::binaryOf(*written, big, diagnostics_));
            }
        }
    }

    void archivesComeBackUnchanged() {
        std::mt19937 random(2);
        for (int trial = 0; trial < 40; ++trial) {
            const auto someMembers = [&] {
                MemberChanges members;
                for (auto count = 1 + random() % 6; count > 0; --count)
                    members[fmt::format("r/{}f{}", repeated("d/", random() % 3), random() % 3)] =
                        shared(repeated(std::to_string(random()), 1 + random() % 9));
                return members;
            };
            const auto first = someMembers();
            auto bytes =
                rarc::create({first.begin(), first.end()}, trial % 2 == 0 ? big : std::endian::little);
            bytes = trial % 4 < 2 ? bytes : rarc::packYaz0(bytes);
            auto wanted = someMembers();
            const auto after = *rarc::open({}, bytes, diagnostics_)->with(wanted, diagnostics_);
            wanted.insert(first.begin(), first.end());
            const auto archive = rarc::open({}, after, diagnostics_);
            QCOMPARE(archive->members().size(), wanted.size());
            for (const auto& [name, member] : wanted)
                COMPARE_TEXT(*archive->read(name, diagnostics_), *member);
        }
    }

    void anEditKeepsADecimalComma() {
        const auto table = tableOf("t.csv", "x:Float;y:Float\n1;2,5\n");
        COMPARE_TEXT(*changed(*table, {.sets = {{0, {{0, 0.25}}}}})->bytes, "x:Float;y:Float\n0,25;2,5\n");
    }

    void nothingIsChangedInSilence() {
        const auto exporting = [&](const std::string& text) {
            put("ObjInfo.csv", text);
            open({"ObjInfo.csv"})->exportTo("out", diagnostics_);
            return report();
        };
        VERIFY_CONTAINS(exporting("a:Short\n70000\n"), "warning: a is '70000', which does not fit");
        VERIFY_CONTAINS(exporting("a:Float\nnan\n"), "warning: a is 'nan', which is no finite number");
        VERIFY_CONTAINS(exporting("a:Float;b:Float\n0,5;1.600\n"),
                        "b is '1.600', and other numbers have a decimal comma");
        VERIFY_CONTAINS(exporting("a:Int, b:String\n1, c\n"), "b is ' c', with its space");
        VERIFY_CONTAINS(exporting("a:Int:x\n"), "warning: the default 'x' is no number");
        VERIFY_CONTAINS(exporting("a:String\n¥\n"), "it would be read back as '\\'");
        VERIFY_CONTAINS(exporting("a:String\n\x90\xAF\n"), "is not UTF-8; save the table as UTF-8");
        VERIFY_CONTAINS(exporting("a:EmbeddedString\n" + std::string(33, 'a')),
                        "takes 33 bytes, and a holds 32");
        const auto damaged = tableOf("t", zeroTable(1, 1, 4, jmap::Type::String) + "\x81" + '\0');
        VERIFY_CONTAINS(damaged->warnings.all().at(0).message, "bytes that are no text");
        COMPARE_TEXT(jmap::whyUnfit(std::int64_t{2}, {.mask = 5}, big).value(),
                     "the column holds only the bits 0x5");
    }

    void aTableHasLimits() {
        VERIFY_CONTAINS(opening("ObjInfo", zeroTable(250'001, 1, 4)), "more than 250000 rows");
        VERIFY_CONTAINS(opening("ObjInfo", zeroTable(1, 1001, 4)), "more than 1000 columns");
        VERIFY_CONTAINS(opening("ObjInfo", zeroTable(200'000, 21, 4)), "more than 4000000 values");
        VERIFY_CONTAINS(opening("ObjInfo", zeroTable(0, 1, 0x8001)), "more than 32768 bytes");
        VERIFY_CONTAINS(opening("ObjInfo.csv", numbered("c", ":Int,", 1001)), "more than 1000 columns");
        VERIFY_CONTAINS(
            opening("ObjInfo", zeroTable(100, 1, 4, jmap::Type::String) + std::string(1 << 20, 'a') + '\0'),
            "strings come to more than 64 MB");
    }

    void aStageHasLimits() {
        VERIFY_CONTAINS(opening("ObjInfo", zeroTable(200'000, 1, 4)),
                        "the stage has more than 4000000 values");
        VERIFY_CONTAINS(opening("CommonPathInfo", zeroTable(4097, 1, 4)), "more than 4096 rails");
        const auto zone = [&](const std::string& table, const std::string& text) {
            return rarc::create(
                {{"stage/" + table, shared(*jmap::binaryOf(*tableOf("t.csv", text), big, diagnostics_))}},
                big);
        };
        put("Moon.arc", zone("objinfo", "name:String\nRock\n"));
        VERIFY_CONTAINS(
            opening("Big.arc", zone("stageobjinfo", "name:String\n" + repeated("Moon\n", 256)), {"Moon.arc"}),
            "more than 256 zones");
        put("CommonPathInfo.csv", "l_id:Int\n0\n");
        put("CommonPathPointInfo.0", zeroTable(255, 1, 4));
        VERIFY_CONTAINS(
            opening("PlanetObjInfo.csv",
                    "name:String,Range:Float,CommonPath_ID:Int\n" + repeated("GlobalWireGravity,1,0\n", 80),
                    {"CommonPathInfo.csv", "CommonPathPointInfo.0"}),
            "more than 4000000 points in the outlines");
    }

    void anArchiveHasLimits() {
        const auto bomb = "Yaz0" + words({300 << 20, 0, 0}) + std::string(4 << 20, '\0');
        QVERIFY(!rarc::unpackYaz0({}, bomb, diagnostics_));
        VERIFY_CONTAINS(report(), "unpacks to more than 256 MB");
        VERIFY_CONTAINS(opening("a.arc", bomb), "bytes in its unpacked archives");
        const auto holding = [](const std::string& path) { return rarc::create({{path, shared("x")}}, big); };
        VERIFY_CONTAINS(opening("a.arc", holding(repeated("a/", 66) + "b")), "more than 64 folders deep");
        VERIFY_CONTAINS(opening("a.arc", holding(repeated(std::string(200, 'a') + '/', 6) + "b")),
                        "longer than 1024 bytes");
        VERIFY_CONTAINS(opening("a.arc", replaced(holding("r/..+..+x"), "+..+", "/../")),
                        "has a slash in it");
        auto crowded = holding("r/a") + std::string(20 << 16, '\0');
        putNumber<std::uint32_t>(crowded, 0x28, 1 << 16, big);
        VERIFY_CONTAINS(opening("a.arc", crowded), "more than 65535 files and folders");

        std::vector<std::pair<std::string, Bytes>> members{{"r/0", shared(std::string(1 << 20, 'a'))}};
        while (members.size() <= 256)
            members.emplace_back(fmt::format("r/{}", members.size()), shared(""));
        auto sharing = rarc::create(members, big);
        for (std::size_t entry = 0; entry < members.size(); ++entry)
            sharing.replace(0x20 + numberAt<std::uint32_t>(sharing, 0x2C, big) + 20 * entry + 8, 8,
                            words({0, 1 << 20}));
        VERIFY_CONTAINS(opening("a.arc", sharing), "members come to more than 256 MB");
    }

    void collisionHasLimits() {
        const auto header = [](std::uint32_t prisms) {
            return words({0x38, 0x38, 0x28, 0x38 + 16 * prisms, 0, 0, 0, 0, 0, 0, 0, 31, ~0U, ~0U}) +
                   std::string(16 * prisms, '\0');
        };
        VERIFY_CONTAINS(opening("a.kcl", header(1 << 16)), "more than 65535 prisms");
        VERIFY_CONTAINS(opening("a.kcl", header(0) + std::string(32, '\0')),
                        "divides a cube that is one unit wide");
        QVERIFY(!kcl::read({}, std::string((64 << 20) + 1, '\0'), diagnostics_));
        VERIFY_CONTAINS(report(), "larger than 64 MB");
    }

    void largeTrianglesInOnePlaceGetWiderLeaves() {
        Mesh mesh;
        for (int copy = 0; copy < 30; ++copy)
            addTriangle(mesh, {Vec3(0, copy, 0), Vec3(0, copy, 8e6), Vec3(8e6, copy, 0)}, {});
        const auto bytes = kcl::write(mesh, {}, diagnostics_).value();
        QVERIFY(bytes.size() < 1 << 20);
        const auto leaf = test::leafAt(*kcl::read({}, bytes, diagnostics_), {1'000'000, 50, 1'000'000});
        QCOMPARE(leaf.prisms.size(), 30U);
        QVERIFY(leaf.widthShift < 20);
    }

    void theObjectDatabaseHasLimits() {
        const auto reading = [&](const std::string& text) {
            put("a.json", requoted(text));
            diagnostics_.append(open({"a.json"})->readDiagnostics());
            return report();
        };
        VERIFY_CONTAINS(reading(std::string((16 << 20) + 1, ' ')), "is larger than 16 MB");
        VERIFY_CONTAINS(reading("[`\\`]`," + std::string(200, '[')), "is nested more than 200 deep");
        VERIFY_CONTAINS(reading(std::string("\xFF\xFE{\0}\0", 6)), "is UTF-16");
        VERIFY_CONTAINS(reading("{`Objects`:[{`Name`:`\xE9`}]}"), "not valid JSON");
        VERIFY_CONTAINS(reading("{`Categories`:[{`Description`:`" + std::string(1 << 20, 'a') +
                                "`}],`Objects`:[" + repeated("{},", 128) + "{}]}"),
                        "more than 128 MB of descriptions");
    }

    void aMeshThatCrashesTheImporterIsOnlyRefused() {
        VERIFY_CONTAINS(importing("a.fbx", repeated("A: {\n", 300'000)),
                        "a.fbx:1:1: error: this mesh cannot be read: reading it crashes");
        VERIFY_CONTAINS(
            importing(
                "a.dae",
                "<COLLADA><library_visual_scenes><visual_scene id='s'><node id='n'><instance_node url='#n'/>"
                "</node></visual_scene></library_visual_scenes><scene><instance_visual_scene "
                "url='#s'/></scene></COLLADA>"),
            "this mesh cannot be read: reading it");
        QVERIFY(import("a.obj", triangle));
    }

    void aMeshHasLimits() {
        VERIFY_CONTAINS(importing("a.obj", triangle + repeated("f" + repeated(" 1", 1002) + '\n', 500)),
                        "more than 500000 triangles");
        VERIFY_CONTAINS(importing("a.obj", std::string((1 << 20) + 1, '#')), "longer than 1 MB");
        VERIFY_CONTAINS(importing("a.obj", numbered("mtllib ", ".mtl\n", 2000) + triangle),
                        "more than 2000 files");
        put("a.mtl", "newmtl a\nmap_Kd a.ppm\n");
        put("a.ppm", "P6 8193 1 255\n");
        VERIFY_CONTAINS(importing("a.obj", "mtllib a.mtl\nusemtl a\n" + triangle),
                        "more than 8192 pixels on a side");
        // Only the importer that the extension names may try it.
        VERIFY_CONTAINS(importing("a.gltf", "solid a\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 "
                                            "0 0\nvertex 0 1 0\nendloop\nendfacet\nendsolid\n"),
                        "this mesh cannot be read");
    }

    void aMeshReadsInAnyForm() {
        put("Dé jà/art/a.mtl", "\xEF\xBB\xBFnewmtl a\r\n\tKd 1 0 0");
        const auto mesh = import("Dé jà/A.OBJ", "\xEF\xBB\xBFmtllib Art\\A.MTL\r\n# \x95\x5C caf\xE9\nv\t0 0 "
                                                "0\r\n  v 1,5 0 0\n\nv 0 1 0\r\nusemtl a\r\nf 1 2 3");
        COMPARE_TEXT(report(), "");
        QCOMPARE(mesh->bounds, (Bounds{{0, 0, 0}, {1.5, 1, 0}}));
        QCOMPARE(mesh->parts.at(0).material.colour, 0xFFFF0000);
    }

    void theStartersFolderHasItsMeshes() {
        QVERIFY(writeStarter(galaxy::engine().describe(), "orbit", diagnostics_));
        const auto byFolder = open({"orbit"})->level();
        const auto byManifest = open({"orbit/level.diorama"})->level();
        QVERIFY(galaxy::stageOf(*byFolder).bodies.at("Moon").collision);
        COMPARE_TEXT(byFolder->name, byManifest->name);
        QCOMPARE(byFolder->placements.size(), byManifest->placements.size());
        QVERIFY(byFolder->scripts == byManifest->scripts);
    }

    void extremeNumbersPlay() {
        QVERIFY(writeStarter(galaxy::engine().describe(), "orbit", diagnostics_));
        const auto spoil = [](const std::string& table, const std::string& from, const std::string& to) {
            const auto path = "orbit/TwinMoonGalaxy/" + table + ".csv";
            put(path, replaced(contents(path), from, to));
        };
        spoil("ObjInfo", "0,-400,-3300,0,0,0,1,1,1", "3e38,nan,-inf,1e30,0,0,0,3e38,0");
        spoil("ObjInfo", "-613,-215,-87,-5", "3e38,-3e38,1e20,3e38");
        spoil("PlanetObjInfo", "1,1,1,1000,1000", "0,3e38,1,3e38,3e38");
        spoil("CommonPathPointInfo.0", "180,150,-1700", "3e38,-3e38,3e38");
        spoil("ScenarioData", "ScenarioNo:Int", "ScenarioNo:Float");
        spoil("ScenarioData", "2,Scuttler", "3e38,Scuttler");
        const auto workspace = open({"orbit/level.diorama"});
        Observer observer;
        const auto runtime = galaxy::engine().load(*workspace->level(), workspace->documents(),
                                                   {.standInPlayer = true}, observer.diagnostics);
        QVERIFY2(runtime, takeReport(observer.diagnostics).c_str());
        Session session(runtime, 0);
        for (int frame = 0; frame < 5; ++frame)
            session.step({}, observer);
        QVERIFY2(session.state() != Stop::Fault, takeReport(observer.diagnostics).c_str());
    }
};

QTEST_GUILESS_MAIN(SafetyTest)
#include "safety_test.moc"
