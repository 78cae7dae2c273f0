// BCSV and its CSV, Yaz0, RARC and KCL.
#include <QTest>

#include "core/base/byte_order.h"
#include "core/geometry/rotation.h"
#include "exporters/jmap/table.h"
#include "exporters/kcl/search.h"
#include "exporters/rarc/rarc.h"
#include "exporters/rarc/yaz0.h"
#include "support/kcl_leaf.h"
#include "support/testing.h"

#include <glm/geometric.hpp>

#include <random>
#include <set>

using namespace diorama;

namespace {

Bytes shared(std::string bytes) {
    return std::make_shared<const std::string>(std::move(bytes));
}

std::shared_ptr<const jmap::Table> tableOf(const std::string& name, std::string bytes,
                                           Diagnostics& diagnostics) {
    return jmap::readTable(FileId(name), shared(std::move(bytes)), {{jmap::hashOf("name"), "name"}},
                           diagnostics);
}

std::string patched(const jmap::Table& table, const jmap::Changes& changes) {
    auto bytes = *table.bytes;
    auto patches = jmap::patchTable(table, changes);
    std::ranges::stable_sort(patches, {}, &Patch::span);
    for (auto patch = patches.rbegin(); patch != patches.rend(); ++patch)
        bytes.replace(patch->span.offset, patch->span.length, patch->text);
    return bytes;
}

std::string sampleArchive(std::endian order) {
    return rarc::create({{"Stage/jmp/one", shared("first")},
                         {"Stage/jmp/deep/two", shared(std::string(100, 'x'))},
                         {"Stage/three", shared("")}},
                        order);
}

/// A ball of 1,152 triangles in two materials.
Mesh ball() {
    constexpr int steps = 24;
    const auto point = [](int around, int down) {
        return turnAbout(unitAxis(1), 360.0 * around / steps) * turnAbout(unitAxis(0), 180.0 * down / steps) *
               Vec3(0, 900, 0);
    };
    Mesh mesh;
    for (int down = 0; down < steps; ++down) {
        for (int around = 0; around < steps; ++around) {
            const Material material{down < steps / 2 ? "north" : "south"};
            addTriangle(mesh, {point(around, down), point(around, down + 1), point(around + 1, down + 1)},
                        material);
            addTriangle(mesh, {point(around, down), point(around + 1, down + 1), point(around + 1, down)},
                        material);
        }
    }
    return mesh;
}

} // namespace

class GalaxyFormatsTest : public QObject {
    Q_OBJECT

    Diagnostics diagnostics_;

    /// Every cut and many changed bytes either read or say where they fail.
    void survivesDamage(const std::string& good, const std::function<bool(const std::string&)>& reads) {
        std::mt19937 random(1);
        int refused = 0;
        for (std::size_t trial = 0; trial < good.size() + 2000; ++trial) {
            auto bytes = good.substr(0, trial);
            if (trial >= good.size())
                bytes[random() % bytes.size()] = static_cast<char>(random());
            diagnostics_ = {};
            const bool isRead = reads(bytes);
            QCOMPARE(diagnostics_.hasErrors(), !isRead);
            QVERIFY(isRead || diagnostics_.all().front().span.offset <= bytes.size());
            refused += isRead ? 0 : 1;
        }
        QVERIFY(refused > 50);
    }

private Q_SLOTS:
    void init() { diagnostics_ = {}; }

    void csvAsPeopleSaveItReadsLikeTheCleanFile_data() {
        QTest::addColumn<QByteArray>("text");
        QTest::newRow("LF") << QByteArray("name:String:0,x:Float:0.0,n:Short:7\n a,1.5,7\n");
        QTest::newRow("BOM and blank rows")
            << QByteArray("\xEF\xBB\xBFname:String:0,x:Float:0.0,n:Short:7\r\n\r\n a,1.5,7\r\n,,\r\n");
        QTest::newRow("semicolons") << QByteArray("name:String:0;x:Float:0,0;n:Short:7\r\n a;1,5;7,0");
        QTest::newRow("title, case, empty cell")
            << QByteArray("My table\nname:string,x:FLOAT:0,n:short:7,\n a, 1.5 ,,\n");
    }
    void csvAsPeopleSaveItReadsLikeTheCleanFile() {
        QFETCH(QByteArray, text);
        const auto table = tableOf("t.CSV", text.toStdString(), diagnostics_);
        COMPARE_TEXT(test::takeReport(diagnostics_), "");
        COMPARE_TEXT(jmap::csvOf(*table), "name:String:0,x:Float:0.0,n:Short:0\r\n a,1.5,7\r\n");
    }

    void textComesBackUnchanged() {
        for (const std::string text : {"", " ", "=1+1", "'@x", "a\"b,c\r\nd", "\\①星"}) {
            const jmap::Table table{.columns = {jmap::makeColumn("name", jmap::Type::String)},
                                    .rows = {{text}}};
            COMPARE_TEXT(std::string(tableOf("t.csv", jmap::csvOf(table), diagnostics_)->text(0, "name")),
                         text);
            for (const auto order : {std::endian::big, std::endian::little})
                COMPARE_TEXT(
                    std::string(tableOf("t.bcsv", *jmap::binaryOf(table, order, diagnostics_), diagnostics_)
                                    ->text(0, "name")),
                    text);
        }
    }

    void badCsvSaysWhereAndWhy() {
        const test::Scratch scratch;
        const auto report = [&](const std::string& text) {
            test::put("t.csv", text);
            const auto table = tableOf("t.csv", text, diagnostics_);
            if (table) {
                diagnostics_.append(table->warnings);
                jmap::binaryOf(*table, std::endian::big, diagnostics_);
            }
            return test::takeReport(diagnostics_);
        };
        VERIFY_CONTAINS(report("a,b\n1,2\n"), "t.csv:1:1: error: expected a header");
        VERIFY_CONTAINS(report("a:Int:0,b:Long:0\n"),
                        "t.csv:1:9: error: 'b:Long:0' must be name:Type:default");
        VERIFY_CONTAINS(report("a:Int:0\n1.5\n"), "t.csv:2:1: error: a is '1.5', but must be a whole number");
        VERIFY_CONTAINS(report("NAME:String:0\n"), "warning: the game will not take 'NAME' for name");
        VERIFY_CONTAINS(report("a:Short:0\n70000\n"), "t.csv:2:1: warning: a is '70000', which does not fit");
        VERIFY_CONTAINS(report("a:String:0\né\n"),
                        "t.csv:2:1: error: 'é' has a character that Shift-JIS cannot hold");
    }

    void csvEditsKeepTheRestOfTheFile() {
        const auto good =
            tableOf("t.csv", "Title\nname:String:0;x:Float:0.0\n\"a\";1,50\n\nb\nc;3", diagnostics_);
        COMPARE_TEXT(patched(*good, {.sets = {{1, {{1, 0.1}}}}, .adds = {{3, 0, {{0, std::string("d;e")}}}}}),
                     "Title\nname:String:0;x:Float:0.0\n\"a\";1,50\n\nb;0,1\nc;3\n\"d;e\";1,50");
        COMPARE_TEXT(patched(*good, {.columns = {{jmap::makeColumn("n", jmap::Type::Int), std::int64_t{-1}}},
                                     .removes = {2}}),
                     "Title\nname:String:0;x:Float:0.0;n:Int:0\n\"a\";1,50;-1\n\nb;;-1\n");
    }

    void binaryEditsKeepOtherBitsAndStrings() {
        const std::vector<jmap::Column> columns{{"low", 1, jmap::Type::Int, 0xFF, 0},
                                                {"high", 2, jmap::Type::Int, 0x7F00, 8}};
        auto bytes = jmap::packedBinaryOf(columns, {{std::int64_t{5}, std::int64_t{9}}});
        bytes[40] = '\x80';
        auto expected = bytes;
        expected[42] = '\x7F';
        COMPARE_TEXT(
            patched(*tableOf("t.pa", bytes, diagnostics_), {.sets = {{0, {{1, std::int64_t{127}}}}}}),
            expected);
        QVERIFY(jmap::whyUnfit(std::int64_t{128}, columns[1], std::endian::big));

        // 0x87 0x90 is one of the codes that would come back as another.
        const jmap::Table names{.columns = {jmap::makeColumn("name", jmap::Type::String)},
                                .rows = {{std::string("ab")}, {std::string("c")}}};
        bytes = *jmap::binaryOf(names, std::endian::big, diagnostics_);
        bytes.replace(bytes.find("ab"), 2, "\x87\x90");
        const auto after = patched(*tableOf("t", bytes, diagnostics_),
                                   {.columns = {{jmap::makeColumn("n", jmap::Type::Short), std::int64_t{-1}}},
                                    .sets = {{1, {{0, std::string("星")}}}},
                                    .adds = {{0, 0}}});
        QVERIFY(after.find("\x87\x90") != std::string::npos && after.size() % 32 == 0);
        COMPARE_TEXT(jmap::csvOf(*tableOf("t", after, diagnostics_)),
                     "name:String:0,[0000006E]:Short:0\r\n≒,-1\r\n≒,-1\r\n星,-1\r\n");
    }

    void damagedBcsvIsRefused() {
        const auto table =
            tableOf("t.csv", "name:String:0,x:Float:0,e:EmbeddedString:0\na,1,b\nc,2,d\n", diagnostics_);
        survivesDamage(
            *jmap::binaryOf(*table, std::endian::big, diagnostics_),
            [this](const std::string& bytes) { return tableOf("t", bytes, diagnostics_) != nullptr; });
    }

    void yaz0ComesBackTheSame() {
        std::mt19937 random(2);
        std::string bytes(3000, 'a');
        while (bytes.size() < 60000)
            bytes += random() % 3 == 0 ? bytes.substr(random() % bytes.size(), random() % 400)
                                       : std::to_string(random());
        for (const auto& sample : {std::string(), std::string("ab"), bytes})
            QVERIFY(rarc::unpackYaz0({}, rarc::packYaz0(sample), diagnostics_) == sample);
        QVERIFY(rarc::packYaz0(bytes).size() < bytes.size() / 2);
    }

    void aYaz0SizeThatLiesIsRefused() {
        auto packed = rarc::packYaz0(sampleArchive(std::endian::big));
        putNumber<std::uint32_t>(packed, 4, 0xFFFFFFFF, std::endian::big);
        QVERIFY(!rarc::open(FileId("a.arc"), packed, diagnostics_));
        QCOMPARE(diagnostics_.all().back().span.offset, packed.size());
        putNumber<std::uint32_t>(packed, 4, 64, std::endian::big);
        QVERIFY(!rarc::open(FileId("a.arc"), packed, diagnostics_));
        VERIFY_CONTAINS(diagnostics_.all().back().message, "header says 64 bytes, but the data goes on");
    }

    void archivesKeepTheirFormAndOtherMembers() {
        for (const auto order : {std::endian::big, std::endian::little}) {
            for (const auto& stored : {sampleArchive(order), rarc::packYaz0(sampleArchive(order))}) {
                const auto archive = rarc::open({}, stored, diagnostics_);
                QVERIFY(archive->with({{"Stage/jmp/one", shared("first")}}, diagnostics_) == stored);
                const auto changed = *archive->with(
                    {{"stage/JMP/one", shared(std::string(40, '1'))}, {"Stage/Jmp/new/four", shared("4")}},
                    diagnostics_);
                COMPARE_TEXT(changed.substr(0, 4), stored.substr(0, 4));
                const auto again = rarc::open({}, changed, diagnostics_);
                QVERIFY((again->members() == std::vector<std::string>{"Stage/jmp/one", "Stage/jmp/deep/two",
                                                                      "Stage/jmp/new/four", "Stage/three"}));
                QCOMPARE(again->read("Stage/jmp/one", diagnostics_)->size(), 40);
                COMPARE_TEXT(*again->read("Stage/jmp/deep/two", diagnostics_), std::string(100, 'x'));
            }
        }
        auto bytes = sampleArchive(std::endian::big);
        const auto sameSize =
            *rarc::open({}, bytes, diagnostics_)->with({{"Stage/jmp/one", shared("fIrst")}}, diagnostics_);
        QVERIFY(sameSize == bytes.replace(bytes.find("first"), 2, "fI"));
    }

    void aFolderInsideItselfIsRefused() {
        auto bytes = sampleArchive(std::endian::big);
        const auto firstEntry = 0x20 + numberAt<std::uint32_t>(bytes, 0x2C, std::endian::big);
        putNumber<std::uint32_t>(bytes, firstEntry + 8, 0, std::endian::big);
        QVERIFY(!rarc::open(FileId("a.arc"), bytes, diagnostics_));
        VERIFY_CONTAINS(diagnostics_.all().back().message, "'jmp' lies inside itself");
        QCOMPARE(diagnostics_.all().back().span.offset, firstEntry + 8);
    }

    void damagedArchivesAreRefused() {
        for (const auto& good :
             {sampleArchive(std::endian::little), rarc::packYaz0(sampleArchive(std::endian::big))})
            survivesDamage(good, [this](const std::string& bytes) {
                const auto archive = rarc::open(FileId("a.arc"), bytes, diagnostics_);
                return archive && archive->with({{"Stage/new", shared("x")}}, diagnostics_);
            });
    }

    void collisionFindsEachTriangleWhereItIs() {
        const auto mesh = ball();
        const auto collision = kcl::read({}, *kcl::write(mesh, {}, diagnostics_), diagnostics_);
        // The triangles at the poles have no area.
        QCOMPARE(collision->prisms.size(), 1152 - 48);
        for (std::size_t index = 0; index < collision->prisms.size(); ++index) {
            const auto& prism = collision->prisms[index];
            const auto corners = *collision->cornersOf(prism);
            const auto middle = (corners[0] + corners[1] + corners[2]) / 3.0;
            const Vec3 normal = collision->normals[prism.faceNormal];
            QVERIFY(glm::dot(normal, glm::normalize(middle)) > 0.98);
            QVERIFY(glm::dot(normal, glm::cross(corners[1] - corners[0], corners[2] - corners[0])) > 0);
            QCOMPARE(prism.attribute, middle.y > 0 ? 0 : 1);
            for (const auto& point : {corners[0], corners[1], corners[2], middle - normal * 39.0}) {
                QVERIFY(std::abs(glm::length(point) - 900) < (point == middle - normal * 39.0 ? 60 : 0.01));
                const auto leaf = test::leafAt(*collision, glm::uvec3(point - Vec3(collision->lowest)));
                QVERIFY(std::ranges::count(leaf.prisms, index) == 1 && leaf.prisms.size() < 100);
            }
        }
        QVERIFY(test::leafAt(*collision, {1U << 20, 0, 0}).prisms.empty());
    }

    void aBoxFindsThePrismsOfEachLeafInIt() {
        const auto collision = kcl::read({}, *kcl::write(ball(), {}, diagnostics_), diagnostics_);
        std::mt19937 random(1);
        std::size_t total = 0;
        for (int turn = 0; turn < 100; ++turn) {
            const glm::uvec3 low(random() % 2000, random() % 2000, random() % 2000);
            // No leaf is narrower than these steps.
            constexpr unsigned step = 16, steps = 8;
            std::set<std::ptrdiff_t> listed;
            for (unsigned point = 0; point < steps * steps * steps; ++point) {
                const glm::uvec3 place(point % steps, point / steps % steps, point / steps / steps);
                const auto leaf = test::leafAt(*collision, low + place * step);
                QVERIFY(1U << leaf.widthShift >= step);
                listed.insert(leaf.prisms.begin(), leaf.prisms.end());
            }
            const auto corner = collision->lowest + glm::vec3(low) + 0.5F;
            std::vector<std::ptrdiff_t> found;
            kcl::NearPrisms(*collision, corner, corner + float{step * (steps - 1)})
                .forEach(
                    [&](const kcl::Prism& prism) { found.push_back(&prism - collision->prisms.data()); });
            QVERIFY(std::ranges::equal(found, listed));
            total += found.size();
        }
        QVERIFY(total > 500);
    }

    void damagedCollisionIsRefused() {
        auto mesh = ball();
        mesh.parts.resize(1);
        mesh.parts[0].indices.resize(3 * 60);
        survivesDamage(*kcl::write(mesh, {}, diagnostics_), [this](const std::string& bytes) {
            const auto collision = kcl::read(FileId("a.kcl"), bytes, diagnostics_);
            for (unsigned at = 0; collision && at < 2048; at += 64)
                for (const auto index : test::leafAt(*collision, {at, 1800, at}).prisms)
                    collision->cornersOf(collision->prisms.at(index));
            if (collision)
                kcl::NearPrisms(*collision, {-200, 700, -200}, {200, 1000, 200})
                    .forEach([&](const kcl::Prism& prism) { collision->cornersOf(prism); });
            return collision != nullptr;
        });
    }
};

QTEST_GUILESS_MAIN(GalaxyFormatsTest)
#include "galaxy_formats_test.moc"
