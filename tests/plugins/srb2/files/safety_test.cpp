// Add-ons that are huge, hostile or oddly saved.
#include <QTest>

#include "add_on.h"
#include "core/base/readers.h"
#include "core/level/values.h"

#include <filesystem>
#include <random>

using namespace diorama;
using namespace diorama::srb2;
using namespace diorama::srb2::fixture;
using namespace std::string_literals;

namespace {

const std::string start = "thing { type = 1; }\n";

std::string repeated(std::string_view text, int count) {
    return QByteArray(text.data(), std::ssize(text)).repeated(count).toStdString();
}

/// `format` with each number from 0.
std::string numbered(fmt::format_string<int&> format, int count) {
    std::string text;
    for (int number = 0; number < count; ++number)
        text += fmt::format(format, number);
    return text;
}

/// With the size of every member changed in its directory.
std::string claiming(std::string zip, std::uint32_t size) {
    for (auto at = zip.find("PK\1\2"); at != zip.npos; at = zip.find("PK\1\2", at + 1))
        zip.replace(at + 24, 4, wad::numberBytes(size, 4));
    return zip;
}

std::string noise(std::mt19937& random, std::size_t size) {
    std::string bytes(size, '\0');
    std::ranges::generate(bytes, [&] { return static_cast<char>(random()); });
    return bytes;
}

/// `count` lumps that are all the same `size` bytes.
std::string sharing(std::string name, int count, std::size_t size) {
    name.resize(8);
    return "PWAD" + wad::numberBytes(count, 4) + wad::numberBytes(12 + size, 4) + std::string(size, '#') +
           repeated(wad::numberBytes(12, 4) + wad::numberBytes(size, 4) + name, count);
}

/// A binary map whose vertex n is at `place(n)`, with a line between each two.
std::string strokes(int count, int sectors, const std::function<std::string(int)>& place, int special = 0,
                    int tag = 0) {
    auto lumps = binaryMap("MAP01", "");
    auto &lines = lumps[2].second, &sides = lumps[3].second, &vertices = lumps[4].second;
    lines = sides = vertices = "";
    for (int line = 0; line < count; ++line) {
        for (const int end : {0, 1})
            vertices += place(2 * line + end);
        lines += words({2 * line, 2 * line + 1, 0, special, tag, line % sectors, -1});
    }
    for (int sector = 0; sector < sectors; ++sector)
        sides += std::string(28, '\0') + words({sector});
    lumps[5].second = repeated(lumps[5].second, sectors);
    return wadOf(lumps);
}

std::string scattered(int vertex) {
    return words({vertex % 200 * 100, vertex / 200 * 100});
}

std::string binaryMapWith(std::size_t lump, std::string bytes) {
    auto lumps = binaryMap("MAP01", "");
    lumps[lump].second = std::move(bytes);
    return wadOf(lumps);
}

/// A room whose wall is this texture.
std::string wallOf(const std::string& textures, const std::string& patch) {
    return wadOf({{"MAP01", ""}, {"TEXTMAP", textMap(start)}, {"TEXTURES", textures}, {"P", patch}});
}

struct Case {
    const char* name;
    const char* file;
    std::string (*bytes)();
    const char* report;
};

const Case cases[] = {
    {"zip members", "a.pk3", [] { return repeated("PK\1\2", 100'001); },
     "a.pk3:1:1: error: this zip archive has more than 100000 members"},
    {"a size that no deflate gives", "a.pk3", [] { return claiming(zipOf({{"SOC/a", "#"}}), 200 << 20); },
     "'SOC/a' is damaged: the archive cannot hold the 209715200 bytes"},
    {"a size too small", "a.pk3", [] { return claiming(zipOf({{"SOC/a", repeated("#", 99)}}), 9); },
     "'SOC/a' is damaged"},
    {"zip total", "a.pk3",
     [] {
         std::mt19937 random(1);
         return claiming(zipOf({{"SOC/a", ""}, {"SOC/b", ""}, {"SOC/c", ""}, {"d", noise(random, 200'000)}}),
                         171 << 20);
     },
     "'SOC/c' is one too many: an archive may unpack to 512 MB"},
    {"a password", "a.pk3",
     [] {
         auto zip = zipOf({{"SOC/a", "#"}});
         zip[zip.find("PK\1\2") + 8] |= 1;
         return zip;
     },
     "'SOC/a' cannot be unpacked: No password"},
    {"lumps", "a.wad", [] { return sharing("A", 100'001, 0); },
     "this WAD has 100001 lumps, and the most is 100000"},
    {"overlap", "a.wad", [] { return sharing("A", 1100, 65536); }, "lumps overlap by more than 64 MB"},
    {"scripts", "a.wad", [] { return sharing("SOC_A", 65, 1 << 20); }, "more than 64 MB of scripts"},
    {"maps", "a.wad",
     [] {
         Files lumps;
         for (int map = 0; map <= 2000; ++map)
             lumps.insert(lumps.end(), {{fmt::format("M{}", map), ""}, {"THINGS", ""}});
         return wadOf(lumps);
     },
     "more than 2000 maps"},
    {"SOC", "a.soc", [] { return repeated("#", (8 << 20) + 1); }, "more than 8 MB of SOC"},
    {"SOC nesting", "a.soc", [] { return "Object MT_RING\nMass = " + repeated("(", 1000); },
     "nested too deeply"},
    {"SOC number", "a.soc", [] { return "Object MT_RING\nMass = 1+4294967297"s; },
     "2:10: warning: 4294967297 does not fit in 32 bits, so the value is 2"},
    {"SOC length", "a.soc", [] { return "Object MT_RING\nRadius = 32768*FU"s; },
     "2:10: warning: 32768*FU does not fit in Radius"},
    {"SOC ramp", "a.soc", [] { return "Skincolor RED\nRamp = 1,257"s; },
     "2:10: warning: a ramp holds 0 to 255, so the game reads 257 as 1"},
    {"binary things", "a.wad", [] { return binaryMapWith(1, std::string(1'000'010, '\0')); },
     "more than 100000 things"},
    {"binary vertices", "a.wad", [] { return binaryMapWith(4, std::string(2'000'004, '\0')); },
     "more than 500000 vertexes"},
    {"things", "TEXTMAP", [] { return textMap(repeated("thing{}\n", 100'001)); },
     "TEXTMAP:100002:1: error: this map has more than 100000 things"},
    {"sectors", "TEXTMAP", [] { return textMap(repeated("sector{}", 500'001)); },
     "more than 500000 blocks of this kind"},
    {"keys", "TEXTMAP", [] { return textMap("thing{" + repeated("x=1;", 1001) + "}"); }, "at most 1000 keys"},
    {"tags", "TEXTMAP", [] { return textMap("sector{moreids=\"" + repeated("1 ", 1001) + "\";}"); },
     "at most 1000 tags"},
    {"name", "TEXTMAP", [] { return textMap("sidedef{texturetop=\"" + repeated("A", 256) + "\";}"); },
     "at most 255 characters"},
    {"a Thing's value", "TEXTMAP", [] { return textMap("thing { x = 32767.5; y = 32768; }"); },
     "TEXTMAP:2:26: warning: Thing 0's y = 32768 does not fit"},
    {"a sector's value", "TEXTMAP", [] { return textMap("sector { heightfloor = -32769; }"); },
     "TEXTMAP:2:24: warning: this sector's heightfloor = -32769 does not fit"},
    {"crowding", "a.wad", [] { return strokes(5001, 1, [](int at) { return words({at % 2, 0}); }); },
     "more than 5000 linedefs crowded into one spot"},
    {"length", "a.wad",
     [] { return strokes(8000, 1, [](int at) { return words({at % 2 ? 32000 : -32000, at}); }); },
     "more than 500000000 units of linedefs"},
    {"3D floors", "a.wad", [] { return strokes(20, 60'000, scattered, 100, -1); },
     "more than 1000000 3D floors"},
    {"3D floors in one sector", "a.wad", [] { return strokes(900, 900, scattered, 100, -1); },
     "placing its 3D floors takes more than 200 million steps"},
    {"copied slopes", "a.wad", [] { return strokes(2000, 60'000, scattered, 722, -1); },
     "working out its slopes takes more than 200 million steps"},
    {"TEXTURES", "a.wad", [] { return wallOf(repeated(" ", (8 << 20) + 1), ""); }, "longer than 8 MB"},
    {"TEXTURES in UTF-16", "a.wad", [] { return wallOf("\xFF\xFET\0"s, ""); }, "this file is UTF-16"},
    {"TEXTURES with a mark", "a.wad",
     [] { return wallOf("\xEF\xBB\xBFTexture WALL,1,1{// \xE9\rPatch Q,0,0}", ""); },
     "the texture WALL uses Q"},
    {"picture", "a.wad",
     [] { return wallOf("Texture WALL,1,1{Patch P,0,0}", words({1, 4097, 0, 0, 12, 0, -1})); },
     "at most 4096 pixels a side"},
    {"overpainting", "a.wad",
     [] {
         return wallOf("Texture WALL,1,1{Patch P,0,0}",
                       words({1, 9, 0, 0, 12, 0}) + repeated("\0\11"s + repeated("a", 11), 4) + "\xFF");
     },
     "column 0 of this picture has no end"},
    {"patches", "a.wad",
     [] {
         return wallOf("Texture WALL,1,1{" + repeated("Patch P,0,0 ", 40) + "}", repeated("\xFF", 20'000));
     },
     "2048 MB to put together"},
};

} // namespace

class SafetyTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void reports_data() {
        QTest::addColumn<int>("index");
        for (int index = 0; const auto& each : cases)
            QTest::newRow(each.name) << index++;
    }

    void reports() {
        QFETCH(const int, index);
        const auto& each = cases[index];
        VERIFY_CONTAINS(AddOn({{each.file, each.bytes()}}).check(), each.report);
    }

    void picturesAndTrianglesHaveAnEnd() {
        Files lumps{
            {"MAP01", ""},
            {"TEXTMAP",
             textMap(
                 start +
                 numbered("linedef{{v1=0;v2=1;sidefront={0};}}sidedef{{sector=0;texturemiddle=\"T{0}\";}}",
                          6))},
            {"TEXTURES", numbered("Texture T{},4096,4096{{Patch P,0,0}}", 6)},
            {"P", words({1, 1, 0, 0, 12, 0, -1})}};
        VERIFY_CONTAINS(AddOn({{"a.wad", wadOf(lumps)}}).check(), "the pictures take more than 256 MB");
        // Each of 1200 thin 3D floors shows along each of 900 lines.
        auto text =
            "namespace=\"srb2\";vertex{}vertex{x=9;}sector{heightceiling=9;}sector{heightceiling=9;id=1;}"
            "sidedef{sector=0;}sidedef{sector=1;}" +
            repeated("linedef{v1=0;v2=1;sidefront=0;sideback=1;}", 900);
        for (int slab = 2; slab < 1202; ++slab)
            text += fmt::format("sector{{heightceiling=1;}}sidedef{{sector={0};}}linedef{{v1=0;v2=0;"
                                "sidefront={0};special=100;arg0=1;}}",
                                slab);
        VERIFY_CONTAINS(AddOn({{"TEXTMAP", text}}).check(), "more than 2000000 triangles");
    }

    void exportsNoPathThatLeadsOutside() {
        for (const auto* name : {"../up", "a/../../up", "..\\up", "/top", "C:\\top", "Lua/../../up.lua"}) {
            AddOn addOn({{"in/a.pk3", zipOf({{"SOC/a", ""}, {name, ""}})}});
            QVERIFY(!addOn.workspace->exportTo("out", addOn.diagnostics));
            VERIFY_CONTAINS(addOn.report(), "its path leads outside the add-on");
            COMPARE_TEXT(test::listing() + " " + test::listing("in"), "in a.pk3");
        }
    }

    void onlyAnExportRunsTheNodeBuilder() {
        AddOn addOn({{"-o $(x).wad", wadOf(binaryMap("-m;x", ""))}});
        test::put("bin/zdbsp", "#!/bin/sh\nfor word; do echo \"${word##/*/}\"; done > said\n");
        std::filesystem::permissions("bin/zdbsp", std::filesystem::perms::owner_all);
        const auto path = qgetenv("PATH");
        const auto restore = qScopeGuard([&] { qputenv("PATH", path); });
        qputenv("PATH", FileId("bin").path().c_str());
        addOn.open({.paths = {"-o $(x).wad"}});
        addOn.check();
        QVERIFY(engine().load(addOn.level(), DiskReader(), {}, addOn.diagnostics));
        COMPARE_TEXT(test::contents("said"), "(missing)");
        QVERIFY(addOn.workspace->exportTo("out", addOn.diagnostics));
        COMPARE_TEXT(test::contents("said"), "--no-prune\n--zero-reject\n--no-timing\n-o\nout.wad\nin.wad\n");
    }

    void eachBlockKeepsItsOwnLineEnds() {
        AddOn addOn({{"TEXTMAP", textMap("thing\r\n{\r\n\tflip = true;\r\n}\r\n\r\nthing\n{\n}\n\nthing // "
                                         "\x83\x5C\r\n{\r\n}\r\n\r\n")},
                     {"A.SOC", "# \xE9\nObject MT_RING\r\nMass = 1"}});
        QVERIFY(addOn.save({.sets = {{1, "flags", std::int64_t{0}}, {1, "x", std::int64_t{5}}},
                            .adds = {{3}},
                            .removes = {2},
                            .attributes = {{"MT_RING", "damage", std::int64_t{2}}}}));
        COMPARE_TEXT(test::contents("TEXTMAP"), textMap("thing\r\n{\r\n\tx = 5;\r\n}\r\n\r\n" +
                                                        repeated("thing // \x83\x5C\r\n{\r\n}\r\n\r\n", 2)));
        QVERIFY(test::contents("A.SOC") == "# \xE9\nObject MT_RING\r\nMass = 1\r\nDamage = 2");
    }

    void archivesReadBackAsWritten() {
        std::mt19937 random(11);
        for (int round = 0; round < 20; ++round) {
            Files members;
            for (auto index = random() % 6 + 1; index-- > 0;)
                members.emplace_back(fmt::format("{}\xC3\xA9 {}", index, random() % 1000),
                                     noise(random, random() % 3 * 200));
            for (const ArchiveOpener opener : {wad::open, zip::open}) {
                const auto bytes = opener == wad::open ? wadOf(members) : zipOf(members);
                Diagnostics diagnostics;
                const auto changed = random() % members.size();
                const auto fresh = std::make_shared<const std::string>(noise(random, random() % 300));
                const auto saved = opener({}, bytes, diagnostics)
                                       ->with({{members[changed].first, fresh}}, diagnostics)
                                       .value();
                for (std::size_t index = 0; const auto& [name, own] : members) {
                    QVERIFY(memberOf(bytes, opener, name) == own);
                    QVERIFY(memberOf(saved, opener, name) == (index++ == changed ? *fresh : own));
                }
            }
        }
    }

    void thingsReadBackAsSet() {
        std::mt19937 random(12);
        const std::string texts[] = {"a // b", "/* c", "*/ } thing {", "x = 1;", "\xC3\xA9 #]]", ""};
        for (const auto& file : Files{{"TEXTMAP", textMap(start)},
                                      {"a.wad", wadOf(binaryMap("MAP01", words({0, 0, 0, 1, 0})))}}) {
            AddOn addOn(Files{file});
            for (int round = 0; round < 200; ++round) {
                const auto schema = addOn.level().schema[1 + random() % (addOn.level().schema.size() - 1)];
                const auto range = static_cast<std::uint64_t>(schema.maximum - schema.minimum) + 1;
                auto number =
                    static_cast<std::int64_t>(random() % range) + static_cast<std::int64_t>(schema.minimum);
                number &= schema.name == "z" ? 0xFFF : schema.name == "flags" ? 2 : -1;
                const auto value =
                    schema.kind == FieldKind::Text ? Value(texts[random() % 6]) : Value(number);
                QVERIFY(
                    addOn.workspace->apply("Set", {.sets = {{1, schema.name, value}}}, addOn.diagnostics));
                COMPARE_TEXT(formatValue(fieldValue(addOn.level().placements.at(0), schema.name)),
                             formatValue(value));
            }
            COMPARE_TEXT(addOn.report(), "");
        }
    }

    void typesReadBackFromTheirExport() {
        std::mt19937 random(13);
        AddOn addOn(Files{{"a.soc", "Object MT_RING\n#$Name a \"b\" ]] \\ --[[ \xC3\xA9\nMass = 1\n"}});
        for (int round = 0; round < 10; ++round) {
            Edit edit;
            for (const auto* key : {"reactiontime", "mass", "damage", "painchance"})
                edit.attributes.push_back(
                    {"MT_RING", key, std::int64_t{static_cast<std::int32_t>(random() << random() % 24)}});
            QVERIFY(addOn.workspace->apply("Set", edit, addOn.diagnostics));
            QCOMPARE(std::int64_t{addOn.type("MT_RING").mass},
                     std::get<std::int64_t>(edit.attributes[1].value));
            for (const auto& [name, bytes] : engine().exportLevel(addOn.level(), addOn.diagnostics)) {
                const AddOn again({{name, bytes}});
                QVERIFY2(again.type("MT_RING") == addOn.type("MT_RING"), name.c_str());
            }
        }
    }

    void aPointInTheVoidGetsTheNearestLinesSector() {
        std::mt19937 random(14);
        const auto anywhere = [&] { return static_cast<std::int16_t>(random()); };
        std::vector<Vec2> points;
        // Lines of no length enclose nothing.
        const AddOn addOn({{"a.wad", strokes(40, 40, [&](int vertex) {
                                if (vertex % 2 == 0)
                                    points.push_back({anywhere() / 4, anywhere() / 4});
                                return words(
                                    {static_cast<int>(points.back().x), static_cast<int>(points.back().y)});
                            })}});
        for (int round = 0; round < 200; ++round) {
            const glm::ivec2 at{anywhere() / 3, anywhere()};
            const auto nearest = std::ranges::min_element(
                points, {}, [&](Vec2 point) { return std::hypot(point.x - at.x, point.y - at.y); });
            QCOMPARE(addOn.reading().map->geometry->sectorNear(at.x * 65536, at.y * 65536),
                     nearest - points.begin());
        }
    }
};

QTEST_GUILESS_MAIN(SafetyTest)
#include "safety_test.moc"
