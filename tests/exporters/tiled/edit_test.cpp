#include <QTest>

#include "core/document/documents.h"
#include "exporters/tiled/edit.h"
#include "support/testing.h"
#include "support/tiled_text.h"

using namespace diorama;
using namespace diorama::test;
using tiled::LayerEdit;
using tiled::ObjectChange;

namespace {

/// The map after the edit to its layer `Entities`, or what was reported.
std::string edited(const std::string& text, LayerEdit edit) {
    const auto file = put("map", text);
    Documents files;
    Diagnostics diagnostics;
    const auto map = tiled::readMap(file, files, diagnostics).value();
    const auto layer =
        std::ranges::find(map.layers, "Entities", [](const auto& each) { return each.name.value; });
    edit.newLayerName = "Entities";
    files.apply(tiled::editLayer(map, layer == map.layers.end() ? nullptr : &*layer, edit, diagnostics),
                diagnostics);
    tiled::readMap(file, files, diagnostics);
    return diagnostics.hasErrors() ? takeReport(diagnostics) : *files.read(file);
}

std::string changed(const std::string& text, const ObjectChange& change) {
    return edited(text, {.changes = {{0, change}}});
}

std::string withCrlf(const std::string& text) {
    return QString::fromStdString(text).replace("\n", "\r\n").toStdString();
}

std::string xmlWith(const std::string& objects) {
    return xmlMap(xmlTiles() + xmlEntities(objects));
}

std::string jsonWith(const std::string& objects) {
    return jsonMap(jsonEntities(objects));
}

LayerEdit addPatroller() {
    return {.additions = {{{}, {.type = "3", .x = 4, .y = 5, .properties = {{"minx", "1"}, {"maxx", "9"}}}}}};
}

} // namespace

class TiledEditTest : public QObject {
    Q_OBJECT

    Scratch scratch_;

private Q_SLOTS:
    void aMoveChangesOnlyItsNumber() {
        for (const auto& text : {xmlWith("  <object  x = '1.50' y=`2.25` id=`1` ><!-- keep --></object>\n"),
                                 jsonWith("{ `y` : 2.25 ,`x`:  1.50, `mine`:{`x`:[1]} }")}) {
            const auto marked = "\xEF\xBB\xBF" + withCrlf(text);
            COMPARE_TEXT(changed(marked, {.x = 40}), replaced(marked, "1.50", "40"));
        }
    }

    void aNewXmlLayerLooksLikeTiledsOwn() {
        const auto expected =
            replaced(xmlMap(xmlTiles() + R"( <objectgroup id=`3` name=`Entities`>
  <object id=`7` type=`3` x=`4` y=`5` width=`16` height=`16`>
   <properties>
    <property name=`maxx` value=`9`/>
    <property name=`minx` value=`1`/>
   </properties>
  </object>
 </objectgroup>
)"),
                     "nextlayerid=`3` nextobjectid=`7`", "nextlayerid=`4` nextobjectid=`8`");
        COMPARE_TEXT(edited(xmlMap(xmlTiles()), addPatroller()), expected);
        COMPARE_TEXT(edited(withCrlf(xmlMap(xmlTiles())), addPatroller()), withCrlf(expected));
    }

    void aNewJsonLayerLooksLikeTiledsOwn() {
        const auto expected = replaced(jsonMap(", "
                                               R"(
        {
         `draworder`:`topdown`,
         `id`:3,
         `name`:`Entities`,
         `objects`:[
                {
                 `height`:16,
                 `id`:7,
                 `name`:``,
                 `properties`:[
                        {
                         `name`:`maxx`,
                         `type`:`string`,
                         `value`:`9`
                        },)"
                                               " "
                                               R"(
                        {
                         `name`:`minx`,
                         `type`:`string`,
                         `value`:`1`
                        }],
                 `rotation`:0,
                 `type`:`3`,
                 `visible`:true,
                 `width`:16,
                 `x`:4,
                 `y`:5
                }],
         `opacity`:1,
         `type`:`objectgroup`,
         `visible`:true,
         `x`:0,
         `y`:0
        })"),
                                       "3,\n `nextobjectid`:7", "4,\n `nextobjectid`:8");
        COMPARE_TEXT(edited(jsonMap(""), addPatroller()), expected);
        COMPARE_TEXT(edited(withCrlf(jsonMap("")), addPatroller()), withCrlf(expected));
    }

    void aNewObjectFollowsItsNeighbour() {
        VERIFY_CONTAINS(
            edited(jsonWith("\n  {`class`:`1`, `id`:20}\n "), addPatroller()),
            requoted(
                "`id`:20},\n  {`class`:`3`, `height`:16, `id`:21, `name`:``, `properties`:[{`name`:`maxx`, "
                "`type`:`string`, `value`:`9`}, {`name`:`minx`, `type`:`string`, `value`:`1`}], "
                "`rotation`:0, `visible`:true, `width`:16, `x`:4, `y`:5}\n ]"));
        VERIFY_CONTAINS(edited(replaced(xmlWith(""), "1.10", "1.9"), addPatroller()),
                        requoted("<object id=`7` class=`3`"));
    }

    void aCopyKeepsWhatWeDoNotKnow() {
        const LayerEdit copy{.additions = {{0, {.x = 9}}}};
        const std::string xml = "  <object id=`1` x=`2` mine=`z`><polygon points=`0,0 1,1`/></object>\n";
        COMPARE_TEXT(
            edited(xmlWith(xml), copy),
            replaced(xmlWith(xml + "  <object id=`7` x=`9` mine=`z`><polygon points=`0,0 1,1`/></object>\n"),
                     "nextobjectid=`7`", "nextobjectid=`8`"));
        VERIFY_CONTAINS(edited(jsonWith("{`id`:1, `mine`:[{}], `x`:2}"), copy),
                        requoted("`x`:2}, {`id`:7, `mine`:[{}], `x`:9}]"));
    }

    void anySetOfObjectsCanBeRemoved() {
        for (unsigned removed = 0; removed < 8; ++removed)
            for (const bool alsoCopy : {false, true}) {
                LayerEdit edit;
                QStringList kept;
                for (unsigned index = 0; index < 3; ++index)
                    if (removed >> index & 1)
                        edit.removals.push_back(index);
                    else
                        kept << QString("{`id`:%1}").arg(index + 1);
                if (alsoCopy) {
                    edit.additions.push_back({0});
                    kept << "{`id`:7}";
                }
                VERIFY_CONTAINS(edited(jsonWith("{`id`:1}, {`id`:2}, {`id`:3}"), edit),
                                requoted("`objects`:[" + kept.join(", ").toStdString() + "],"));
            }
    }

    void removingFromXmlKeepsComments() {
        COMPARE_TEXT(edited(xmlWith("  <!-- boss -->\n  <object id=`1`/>\n"), {.removals = {0}}),
                     xmlWith("  <!-- boss -->\n"));
        COMPARE_TEXT(edited(xmlWith("  <object id=`1`/>\n"), {.removals = {0}}),
                     xmlMap(xmlTiles() + " <objectgroup id=`2` name=`Entities`/>\n"));
    }

    void aPropertyComesAndGoesWithoutATrace() {
        for (const auto& text :
             {xmlWith("  <object id=`1`/>\n"), xmlWith("  <object id=`1`>\n   <point/>\n  </object>\n"),
              jsonWith("{`id`:1, `x`:2}"), jsonWith("{`x`:2, `id`:1}")}) {
            const auto one = changed(text, {.properties = {{"minx", "5"}}});
            const auto two = changed(one, {.properties = {{"maxx", "6"}}});
            QVERIFY2(two.find("maxx") < two.find("minx") && two.find("minx") != std::string::npos,
                     two.c_str());
            COMPARE_TEXT(changed(two, {.properties = {{"maxx"}}}), one);
            COMPARE_TEXT(changed(two, {.properties = {{"maxx"}, {"minx"}}}), text);
            COMPARE_TEXT(changed(one, {.properties = {{"maxx", "6"}, {"minx"}}}),
                         changed(text, {.properties = {{"maxx", "6"}}}));
        }
    }

    void aPropertyKeepsItsType() {
        const auto text = jsonWith("{`properties`:[{`name`:`lives`, `type`:`int`, `value`:31}]}");
        COMPARE_TEXT(changed(text, {.properties = {{"lives", "0x10"}}}), replaced(text, "31", "16"));
        VERIFY_CONTAINS(changed(text, {.properties = {{"lives", "1, 2"}}}),
                        "'lives' must be a whole number, not '1, 2'");
    }

    void textStaysText() {
        const ObjectChange change{.name = requoted("<`a/b'&\\é\n")};
        VERIFY_CONTAINS(changed(xmlWith("<object id=`1` x=`1`/>"), change),
                        requoted("id=`1` name=`&lt;&quot;a/b'&amp;\\é&#10;` x="));
        VERIFY_CONTAINS(changed(xmlWith("<object name='a'/>"), {.name = "it's"}), "name='it&apos;s'");
        VERIFY_CONTAINS(changed(replaced(xmlWith("<object/>"), "UTF-8", "ISO-8859-1"), {.name = "é"}),
                        "&#233;");
        VERIFY_CONTAINS(changed(jsonWith("{`name`:`a`}"), change), requoted("`<\\`a/b'&\\\\é\\n`"));
        VERIFY_CONTAINS(changed(jsonWith("{`name`:`\\/\\u00e8`}"), {.name = "/é😀"}),
                        "\\/\\u00e9\\ud83d\\ude00");
        for (const auto* bad : {"\x01", "\xFF", "\xC0\x80"})
            VERIFY_CONTAINS(changed(xmlWith("<object/>"), {.name = bad}),
                            "must be UTF-8, with no control characters");
        VERIFY_CONTAINS(edited(jsonWith("{`id`:1}"),
                               {.changes = {{0, {.name = std::string(30, 'a')}}}, .longestJsonString = 20}),
                        "the most is 20");
    }

    void aValueOfSeveralLinesIsReplacedWhole() {
        const auto text =
            xmlWith("<object><properties><property name=`say`>a\nb</property></properties></object>");
        COMPARE_TEXT(changed(text, {.properties = {{"say", "c"}}}),
                     replaced(text, ">a\nb</property>", " value=`c`/>"));
    }

    void aTemplateIsOverriddenAndNeverChanged() {
        put("bat.tx",
            requoted("<template><object type=`3`><properties><property name=`minx` type=`int` value=`1`/>"
                     "</properties></object></template>"));
        const auto text = jsonWith("{`id`:1, `template`:`bat.tx`}");
        COMPARE_TEXT(changed(text, {.type = "4", .properties = {{"minx", "2"}}}),
                     jsonWith("{`id`:1, `properties`:[{`name`:`minx`, `type`:`int`, `value`:2}], "
                              "`template`:`bat.tx`, `type`:`4`}"));
        VERIFY_CONTAINS(changed(text, {.properties = {{"minx"}}}), "'minx' comes from this template");
    }
};

QTEST_GUILESS_MAIN(TiledEditTest)
#include "edit_test.moc"
