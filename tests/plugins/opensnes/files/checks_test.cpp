#include <QTest>

#include "opened.h"
#include "support/testing.h"
#include "support/tiled_text.h"

using namespace diorama;
using namespace diorama::test;

namespace {

std::string problems(const std::string& map, const Survey* survey = nullptr) {
    const std::string name = map.starts_with('<') ? "cave.tmx" : "cave.tmj";
    put(name, map);
    Diagnostics diagnostics;
    if (const auto workspace = openLevel({name}, diagnostics))
        workspace->engine().check(*workspace->level(), survey, diagnostics);
    return takeReport(diagnostics);
}

bool exports(const std::string& map) {
    put("cave.tmx", map);
    Diagnostics diagnostics;
    return openLevel({"cave.tmx"}, diagnostics)->exportTo("out", diagnostics).has_value();
}

std::string mapWith(const std::string& attributes, const std::string& properties = "") {
    return xmlMap(xmlTiles() + xmlEntities("<object " + attributes + "><properties>" + properties +
                                           "</properties></object>\n"));
}

std::string xmlProperty(const std::string& name, const std::string& value) {
    return "<property name=`" + name + "` value=`" + value + "`/>";
}

const std::string sound = "type=`1` x=`4` y=`2`";

std::string crowd(int count) {
    std::string objects;
    for (int index = 0; index < count; ++index)
        objects += "<object " + sound + "/>\n";
    return xmlMap(xmlTiles() + xmlEntities(objects));
}

} // namespace

class ChecksTest : public QObject {
    Q_OBJECT

    Scratch scratch_;

private Q_SLOTS:
    void aSoundLevelHasNoProblems() {
        COMPARE_TEXT(problems(mapWith(sound, xmlProperty("minx", "4") + xmlProperty("maxx", "4"))), "");
        COMPARE_TEXT(problems(mapWith(sound, xmlProperty("miny", "1") + xmlProperty("speed", "x"))), "");
        COMPARE_TEXT(problems(jsonMap(jsonEntities("{`type`:`63`, `x`:15, `y`:7, `point`:true}"))), "");
        COMPARE_TEXT(problems(crowd(64)), "");
    }

    void tooManyObjects() {
        COMPARE_TEXT(problems(crowd(65)), "cave.tmx:73:1: error: the level has 65 objects; the most is 64\n");
        QVERIFY(exports(crowd(64)) && !exports(crowd(65)));
    }

    void types() {
        VERIFY_CONTAINS(problems(mapWith("type=`64`")),
                        "cave.tmx:9:15: error: object 0 (type 64) has a type above 63");
        QVERIFY(exports(mapWith("type=`64`")));
        VERIFY_CONTAINS(problems(mapWith("type=`bat`")),
                        "warning: object 0 (type 0) has the type 'bat', which is exported as 0");
        VERIFY_CONTAINS(problems(mapWith("")), "has no type");
        Survey survey{.types = {{.key = "0"}}};
        COMPARE_TEXT(problems(mapWith(sound), &survey), "");
        survey.complete = true;
        VERIFY_CONTAINS(problems(mapWith(sound), &survey),
                        "error: object 0 (type 1) has a type that is never registered");
    }

    void positions() {
        VERIFY_CONTAINS(problems(mapWith("type=`1` x=`16`")),
                        "is at 16, 0, off the map, which is 16 by 16 pixels");
        VERIFY_CONTAINS(problems(mapWith("type=`1` y=`-3`")), "is at 0, -3, off the map");
        VERIFY_CONTAINS(problems(mapWith("type=`1` x=`65540`")), "does not fit 16 bits");
        VERIFY_CONTAINS(problems(mapWith("type=`1` x=`-1`")), "marks the end of the table");
        QVERIFY(!exports(mapWith("type=`1` x=`-1`")));
    }

    void wallsAreJudgedByTheMiddleOfTheHitbox() {
        VERIFY_CONTAINS(problems(mapWith("type=`1` x=`9` y=`8`")),
                        "is inside a wall: the cell at column 1, row 1 is solid");
        Survey survey{.types = {{.key = "1", .look = {{{.bounds = {{}, {4, 8, 0}}}}}}}};
        COMPARE_TEXT(problems(mapWith(sound), &survey), "");
        VERIFY_CONTAINS(problems(mapWith("type=`1` y=`4`"), &survey), "is inside a wall");
    }

    void patrolRanges() {
        VERIFY_CONTAINS(problems(mapWith(sound, xmlProperty("minx", "5") + xmlProperty("maxx", "9"))),
                        "is at x = 4, outside its patrol range of 5 to 9");
        VERIFY_CONTAINS(problems(mapWith(sound, xmlProperty("minx", "9") + xmlProperty("maxx", "1"))),
                        "runs backwards");
        VERIFY_CONTAINS(problems(mapWith(sound, xmlProperty("maxx", "0x20"))),
                        "has the maxx '0x20', which is exported as 0");
    }

    void misspeltNames() {
        for (const std::string name : {"minX", "min_x", "mnix", "min", "minx ", "xmin"})
            VERIFY_CONTAINS(problems(mapWith(sound, xmlProperty(name, "1"))),
                            "has a property '" + name + "', which is not exported; rename it 'minx'");
        for (const std::string name : {"entities", "Entites", "Entity", "Entities "})
            VERIFY_CONTAINS(problems(replaced(mapWith(sound), "Entities", name)),
                            "error: the objects of the layer '" + name +
                                "' are not exported; rename it 'Entities'");
        VERIFY_CONTAINS(problems(replaced(mapWith(sound), "Entities", "Things")),
                        "warning: the objects of the layer 'Things'");
        VERIFY_CONTAINS(problems(replaced(mapWith(sound), "attribute", "atribute")), "rename it 'attribute'");
    }

    void layers() {
        VERIFY_CONTAINS(problems(xmlMap(xmlEntities("") + xmlEntities(""))),
                        "a second layer named 'Entities'");
        VERIFY_CONTAINS(problems(replaced(mapWith(sound), "`Entities`", "`Entities` offsety=`4`")),
                        "without that offset");
        VERIFY_CONTAINS(problems(xmlMap(xmlTiles() + xmlTiles())),
                        "two layers would be written to 'BG1.m16'");
        VERIFY_CONTAINS(problems(replaced(mapWith(sound), "BG1", "../x")), "cannot name a .m16 file");
    }

    void tiles() {
        COMPARE_TEXT(
            problems(xmlMap(xmlTiles("3,4,0,9"))),
            "cave.tmx:7:50: error: the layer 'BG1' has tile 3 at column 1, row 0 (and 1 more cell), beyond "
            "the tileset, which has 3 tiles\n");
        VERIFY_CONTAINS(problems(xmlMap(xmlTiles("0,0,0,536870913"))), "a rotated tile at column 1, row 1");
        VERIFY_CONTAINS(problems(replaced(mapWith(sound), "FF00", "26")), "the slopes are 20 to 25");
        VERIFY_CONTAINS(problems(replaced(mapWith(sound), "FF00", "solid")), "which is exported as 0");
        VERIFY_CONTAINS(problems(replaced(mapWith(sound), "`attribute` value=`FF00`", "`palette` value=`8`")),
                        "sets the priority");
        VERIFY_CONTAINS(problems(replaced(mapWith(sound), "<tile ", "<image source=`t.png`/><tile ")),
                        "warning: the tiles are drawn without their picture 't.png'");
    }

    void theLimitsOfTheConverter() {
        const auto sized = [](const std::string& size) {
            return replaced(xmlMap(""), "width=`2` height=`2`", size);
        };
        QVERIFY(exports(sized("width=`64` height=`256`")));
        const std::pair<std::string, const char*> refused[] = {
            {sized("width=`129` height=`128`"), "the most is 16384"},
            {sized("width=`2` height=`257`"), "the most is 256"},
            {replaced(xmlMap(""), "tilewidth=`8`", "tilewidth=`16`"), "must be 8 by 8"},
            {replaced(xmlMap(""), "tilecount=`3`", "tilecount=`1025`"), "the most is 1024"}};
        for (const auto& [map, reason] : refused) {
            VERIFY_CONTAINS(problems(map), reason);
            QVERIFY2(!exports(map), reason);
        }
    }

    void jsonThatTheConverterCannotRead() {
        const auto map = jsonMap(jsonEntities("{`type`:`1`, `x`:1}"));
        VERIFY_CONTAINS(problems(replaced(map, "`id`:2", "`locked`:true")),
                        "warning: tmx2snes cannot read the key 'locked'");
        VERIFY_CONTAINS(problems(replaced(map, "`x`:1", "`opacity`:1")), "cannot read the key 'opacity'");
        VERIFY_CONTAINS(problems(replaced(map, "`type`:`1`, ", "")), "cannot read an object with no 'type'");
        VERIFY_CONTAINS(problems(replaced(map, "`version`:", "`version`: ")), "cannot read a space before");
        VERIFY_CONTAINS(problems(replaced(map, "`string`, `value`:`FF00`", "`int`, `value`:1")),
                        "cannot read a property 'attribute' of the type int");
        VERIFY_CONTAINS(
            problems(replaced(map, "[0, 0, 2, 2]", "`AAAAAAAAAAAAAAAAAAAAAA==`, `encoding`:`base64`")),
            "cannot read base64 layers");
    }
};

QTEST_GUILESS_MAIN(ChecksTest)
#include "checks_test.moc"
