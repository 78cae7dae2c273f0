#include <QTest>

#include "core/base/readers.h"
#include "exporters/tiled/map.h"
#include "support/testing.h"
#include "support/tiled_text.h"

using namespace diorama;
using namespace diorama::test;

class TiledReadTest : public QObject {
    Q_OBJECT

    std::optional<tiled::Map> read(const std::string& text) {
        diagnostics_ = {};
        return tiled::readMap(files_.put("map", text), files_, diagnostics_);
    }
    std::string report() const { return describe(diagnostics_, files_); }
    std::string textAt(Span span) const { return files_.read(span.file)->substr(span.offset, span.length); }
    std::string refusal(const std::string& text) { return read(text) ? "(read)" : report(); }

    MemoryReader files_;
    Diagnostics diagnostics_;

private Q_SLOTS:
    void everyEncodingGivesTheSameCells() {
        const std::vector<std::uint32_t> cells = {1, 0, 0x8000'0002, 0x4000'0003};
        const std::pair<std::string, std::string> packings[] = {
            {"", "AQAAAAAAAAACAACAAwAAQA=="},
            {"zlib", "eJxjZIAAJgaGBmYGBgcAAvwAxw=="},
            {"gzip", "H4sIAAAAAAACA2NkgAAmBoYGZgYGBwBVg3nVEAAAAA=="},
            {"zstd", "KLUv/QRYgQAAAQAAAAAAAAACAACAAwAAQBxlbnY="}};
        std::vector<std::string> maps = {
            xmlMap(xmlTiles("\r\n1,0,\r\n2147483650,1073741827\r\n")),
            xmlMap("<layer><data><tile gid=`1`/><tile/><tile gid=`2147483650`/><tile "
                   "gid=`1073741827`/></data></layer>"),
            "\xEF\xBB\xBF" + replaced(jsonMap(""), "0, 0, 2, 2", "1, 0, 2147483650, 1073741827")};
        for (const auto& [method, data] : packings) {
            maps.push_back(xmlMap("<layer><data encoding=`base64` compression=`" + method + "`>\n " + data +
                                  "\n</data></layer>"));
            const auto escaped = method == "zstd" ? replaced(data, "/", "\\/") : data;
            maps.push_back(
                replaced(jsonMap(""), "[0, 0, 2, 2]",
                         "`" + escaped + "`, `encoding`:`base64`, `compression`:`" + method + "`"));
        }
        for (const auto& text : maps) {
            const auto map = read(text);
            QVERIFY2(map && map->layers.at(0).gids == cells, (text + report()).c_str());
        }
    }

    void valuesKnowTheirBytes() {
        const auto xml =
            "\xEF\xBB\xBF" +
            xmlMap(xmlEntities("<object id=`4` name=`a&amp;b` class='5' gid=`2` x=`1.5` y=`-2`><properties>"
                               "<property name=`minx` value=`9`/></properties><point/></object>"));
        const auto json =
            jsonMap(jsonEntities("{`id`:4, `name`:`a\\u0026b`, `class`:`5`, `gid`:2, `x`:1.5, `y`:-2, "
                                 "`properties`:[{`name`:`minx`, `type`:`int`, `value`:9}]}"));
        for (const auto& text : {xml, json}) {
            const auto map = read(text);
            QVERIFY2(map, report().c_str());
            const auto& object = map->layers.back().objects.at(0);
            COMPARE_TEXT(object.name.value, "a&b");
            QCOMPARE(object.gid, 2U);
            QCOMPARE(object.y.value, -2.0);
            COMPARE_TEXT(textAt(object.type.span) + ' ' + textAt(object.x.span) + ' ' +
                             textAt(object.properties.at(0).text.span),
                         "5 1.5 9");
            QVERIFY(textAt(object.span).ends_with(text == xml ? "<point/></object>" : "}]}"));
        }
    }

    void textIsUnescaped() {
        const auto json = read(jsonMap(jsonEntities("{`name`:`\\ud83d\\ude00\\u00e9\\n\\\\`}")));
        COMPARE_TEXT(json.value().layers[1].objects[0].name.value, "😀é\n\\");
        const auto xml = read(xmlMap(xmlEntities(
            "<object><properties><property name=`say`>one\ntwo &lt;</property></properties></object>")));
        COMPARE_TEXT(xml.value().layers[0].objects[0].properties.at(0).text.value, "one\ntwo <");
    }

    void groupsPassOnVisibilityAndOffset() {
        const auto xml =
            xmlMap(xmlTiles() + "<group visible=`0` offsetx=`3`><objectgroup name=`In` offsetx=`1`/></group>"
                                "<imagelayer name=`Out`/>");
        const auto json =
            jsonMap(", {`layers`:[{`name`:`In`, `offsetx`:1, `type`:`objectgroup`}], `offsetx`:3, "
                    "`type`:`group`, `visible`:false}, {`name`:`Out`, `type`:`imagelayer`}");
        for (const auto& text : {xml, json}) {
            const auto layers = read(text).value().layers;
            QCOMPARE(layers.size(), 4U);
            QVERIFY(layers[2].name.value == "In" && layers[2].depth == 1 && !layers[2].visible);
            QCOMPARE(layers[2].offsetX, 4.0);
            QVERIFY(layers[3].depth == 0 && layers[3].visible);
        }
    }

    void theShapesOfATileAreNoObjects() {
        const auto map = read(replaced(xmlMap(xmlTiles()), "<tile id=`1`>",
                                       "<tile id=`1`><objectgroup><object id=`1`/></objectgroup>"));
        QCOMPARE(map.value().layers.size(), 1U);
    }

    void externalTilesetsAreReadInEitherFormat() {
        files_.put("sets/a.tsx",
                   requoted("<tileset tilecount=`5`><image source=`a.png` trans=`ff00ff`/></tileset>"));
        files_.put("sets/b.json", requoted("{`tilecount`:6, `image`:`b.png`, `tiles`:[{`id`:4}]}"));
        const auto map = read(xmlMap(
            "<tileset firstgid=`4` source=`sets\\a.tsx`/><tileset firstgid=`9` source=`sets/b.json`/>"));
        COMPARE_TEXT(report(), "");
        const auto& tilesets = map.value().tilesets;
        QVERIFY(tilesets[1].firstGid == 4 && tilesets[1].tileCount.value == 5);
        QCOMPARE(tilesets[1].transparentColour, 0xFFFF00FFU);
        QVERIFY(tilesets[2].image.span.file == FileId("sets/b.json") && tilesets[2].tiles.at(0).id == 4);
    }

    void aMissingTilesetIsAnErrorButGivesAMap() {
        const auto map = read(xmlMap("<tileset firstgid=`4` source=`gone.tsx`/>"));
        QVERIFY(map && !map->tilesets[1].loaded);
        COMPARE_TEXT(
            report(),
            "map:7:31: error: the tileset is missing: cannot read 'gone.tsx': there is no such file\n");
    }

    void templatesFillInWhatAnObjectLeavesOut() {
        files_.put(
            "bat.tx",
            requoted("<template><object name=`bat` type=`3`><properties><property name=`minx` value=`1`/>"
                     "<property name=`maxx` value=`2`/></properties></object></template>"));
        files_.put(
            "bat.tj",
            requoted("{`object`:{`name`:`bat`, `type`:`3`, `properties`:[{`name`:`minx`, `value`:`1`}]}}"));
        for (const std::string name : {"bat.tx", "bat.tj"}) {
            const auto map = read(jsonMap(
                jsonEntities("{`template`:`" + name + "`, `properties`:[{`name`:`maxx`, `value`:`8`}]}")));
            const auto& object = map.value().layers[1].objects[0];
            COMPARE_TEXT(object.name.value + object.type.value +
                             findProperty(object.properties, "minx")->text.value +
                             findProperty(object.properties, "maxx")->text.value,
                         "bat318");
        }
    }

    void badMapsSayWhereAndWhy() {
        const auto xml = xmlMap(xmlTiles());
        const auto json = jsonMap("");
        VERIFY_CONTAINS(refusal(replaced(json, "false", "true")), "map:2:13: error: this map is infinite");
        VERIFY_CONTAINS(refusal(replaced(xml, "infinite=`0`", "infinite=`1`")),
                        "map:2:81: error: this map is infinite");
        VERIFY_CONTAINS(refusal(replaced(xml, "infinite=`0`", "orientation=`isometric`")), "only orthogonal");
        VERIFY_CONTAINS(refusal(xmlMap(xmlTiles("1,2,3"))), "it has 3 cells, and a map of 2 by 2 needs 4");
        VERIFY_CONTAINS(refusal(xmlMap(xmlTiles("1,x,3,4"))),
                        "map:7:50: error: 'data' must be a whole number");
        VERIFY_CONTAINS(
            refusal(xmlMap("<layer><data encoding=`base64` compression=`zlib`>AAAA</data></layer>")),
            "its zlib data is damaged");
        VERIFY_CONTAINS(refusal(xmlMap("<layer><data encoding=`base64`>AA?A</data></layer>")),
                        "this is not base64");
        VERIFY_CONTAINS(refusal(replaced(json, "`id`:1,", "`id`:1")),
                        "map:7:10: error: this is not JSON: expected ',' or '}'");
        VERIFY_CONTAINS(refusal(replaced(json, "`width`:2", "`width`:4000000000")), "too large to open");
        VERIFY_CONTAINS(refusal(xmlMap(xmlEntities("<object x=`left`/>"))),
                        "'x' must be a number, not 'left'");
        VERIFY_CONTAINS(refusal(requoted("{`a`:") + std::string(100000, '[')), "nested too deeply");
        VERIFY_CONTAINS(refusal("<tileset/>"), "not a Tiled map: it begins with <tileset>");
        VERIFY_CONTAINS(refusal("{}"), "not a Tiled map");
        VERIFY_CONTAINS(refusal("\r\n"), "this file is empty");
    }

    void everyTruncationIsReported() {
        const auto xml = xmlMap(xmlTiles() + xmlEntities("<object id=`1` name=`é&amp;`/>"));
        const auto json = jsonMap(jsonEntities("{`name`:`\\u00e9\\n`, `x`:-1.5e1}"));
        for (const auto& text : {xml, json})
            for (std::size_t length = 1; length + 1 < text.size(); ++length)
                VERIFY_CONTAINS(refusal(text.substr(0, length)), "it has been cut short");
    }
};

QTEST_GUILESS_MAIN(TiledReadTest)
#include "read_test.moc"
