// Tiled maps with their tilesets and templates, as OpenSNES levels.
#include "core/level/values.h"
#include "fuzz/levels.h"
#include "fuzz/targets/parts.h"
#include "plugins/opensnes/engine.h"

namespace diorama::fuzz {
namespace {

const std::string awkward = "a\"'<&\\/\n#\xC3\xA9";

/// One of each kind at once, as far as the level has anything to change.
Edit wideEdit(const Level& level) {
    Edit edit;
    if (!level.placements.empty()) {
        const auto id = level.placements.front().id;
        edit.sets = {{id, "name", awkward}, {id, "minx", std::int64_t{7}}, {id, "maxx", {}}};
    }
    if (level.placements.size() > 1)
        edit.removes = {level.placements.back().id};
    edit.adds = {
        {.fields = {
             {"type", std::string("3")}, {"x", std::int64_t{1}}, {"y", std::int64_t{2}}, {"note", awkward}}}};
    if (level.terrain && !level.terrain->layers.empty() &&
        level.terrain->layers[0].surfaceOfTile.size() > 1) {
        const auto& grid = level.terrain->layers[0].tiles;
        edit.tiles = {{0, grid.columns - 1, grid.rows - 1, {1, true}}};
        edit.tileSurfaces = {{0, 0, 1}, {0, 1, 2}};
    }
    return edit;
}

void requireEditReadsBack(const Level& level, const Files& files) {
    const auto edit = wideEdit(level);
    Diagnostics diagnostics;
    const auto patches = opensnes::engine().patch(level, edit, files, diagnostics);
    if (!explained(!diagnostics.hasErrors(), diagnostics, files))
        return;
    const auto after = patched(files, patches);
    const auto again = opensnes::engine().read(level.project, after, nullptr, diagnostics);
    require(again && !diagnostics.hasErrors(), "an edited map reads back: " + describe(diagnostics, after));
    require(again->placements.size() == level.placements.size() + 1 - edit.removes.size(),
            "no other object comes or goes");
    require(formatValue(fieldValue(again->placements.back(), "note")) == awkward,
            "a new object has its text");
    require(edit.sets.empty() || formatValue(fieldValue(again->placements[0], "name")) == awkward,
            "a name comes back");
    if (edit.tiles.empty())
        return;
    const auto& layer = again->terrain->layers[0];
    require(layer.tiles.cells.back().index == 1 && layer.tiles.cells.back().flipX,
            "a painted cell has its tile");
    require(layer.surfaceOfTile[0] == 1 && layer.surfaceOfTile[1] == 2,
            "a tile has the collision that it was given");
}

bool readsAsMap(std::string_view input, const std::string& name) {
    Files files;
    const auto file = putParts(files, input, {name, "t", "o"});
    if (!exerciseLevel(opensnes::engine(), {.paths = {file.path()}}, files))
        return false;
    Diagnostics diagnostics;
    requireEditReadsBack(*opensnes::engine().read({.files = {file}}, files, nullptr, diagnostics), files);
    return true;
}

/// The cells 1, 2, 0 and 2.
const std::pair<std::string, std::string> packedCells[] = {
    {"", "AQAAAAIAAAAAAAAAAgAAAA=="},
    {"zlib", "eJxjZGBgYGKAABANAABAAAY="},
    {"gzip", "H4sIAAAAAAACA2NkYGBgYoAAEA0A0IzhBBAAAAA="},
    {"zstd", "KLUv/QBYgQAAAQAAAAIAAAAAAAAAAgAAAA=="}};

std::vector<std::string> xmlSeeds() {
    const std::string head =
        R"(<map version="1.9" width="2" height="2" tilewidth="8" tileheight="8" nextobjectid="3">)";
    const std::string tileset = R"(<tileset firstgid="1" tilewidth="8" tileheight="8" tilecount="3">
 <image source="a.png" trans="ff00ff"/>
 <tile id="1"><properties><property name="attribute" value="FF00"/></properties></tile>
</tileset>)";
    std::vector<std::string> seeds{
        R"(<?xml version="1.0" encoding="UTF-8"?>)" + head + tileset + R"(
 <layer id="1" name="BG1"><data encoding="csv">0,1,
2,2</data></layer>
 <group name="g" offsetx="1"><objectgroup id="2" name="Entities">
  <object id="1" name="a&amp;" class="2" x="1.5" y="2">
   <properties><!-- c --><property name="minx" type="int" value="1"/><property name="maxx">9</property></properties>
  </object>
  <object id='2' type='1' x='3' y='4'><point/></object>
 </objectgroup></group>
</map>)",
        head +
            R"(<tileset firstgid="1" source="t"/><layer name="BG1"><data><tile gid="1"/><tile/><tile/><tile/></data></layer>
<objectgroup name="Entities"><object id="1" template="o" x="1" y="2"/></objectgroup></map>)" +
            nextPart + tileset + nextPart +
            R"(<template><object name="n" type="1"><properties><property name="minx" value="1"/></properties></object></template>)"};
    for (const auto& [method, cells] : packedCells)
        seeds.push_back(fmt::format(
            R"({}{}<layer name="a"><data encoding="base64" compression="{}">{}</data></layer></map>)", head,
            tileset, method, cells));
    return seeds;
}

std::vector<std::string> jsonSeeds() {
    const std::string head =
        R"({"version":"1.10", "width":2, "height":2, "tilewidth":8, "tileheight":8, "nextobjectid":3,)";
    const std::string tileset =
        R"({"firstgid":1, "tilewidth":8, "tileheight":8, "tilecount":3, "image":"a\/a.png",
 "tiles":[{"id":1, "properties":[{"name":"attribute", "type":"string", "value":"FF00"}]}]})";
    std::vector<std::string> seeds{
        head + R"( "tilesets":[)" + tileset + R"(],
 "layers":[
  {"type":"tilelayer", "name":"BG1", "data":[0, 1, 2, 2]},
  {"type":"group", "layers":[{"type":"objectgroup", "name":"Entities", "objects":[
    {"id":1, "name":"a\u00e9\n", "type":"2", "x":1.5, "y":2, "visible":true,
     "properties":[{"name":"minx", "type":"int", "value":1}, {"name":"maxx", "value":"9"}]},
    {"id":2, "class":"1", "x":3, "y":4, "polygon":[{"x":null}]}]}]}]
})",
        head +
            R"("tilesets":[{"firstgid":1,"source":"t"}],"layers":[{"type":"tilelayer","name":"b","data":[1,1,1,1]},
{"type":"objectgroup","name":"Entities","objects":[{"id":1,"template":"o","x":1,"y":2}]}]})" +
            nextPart + tileset + nextPart +
            R"({"object":{"name":"n","type":"1","properties":[{"name":"minx","value":"1"}]}})"};
    for (const auto& [method, cells] : packedCells)
        seeds.push_back(fmt::format(
            R"({}"tilesets":[{}],"layers":[{{"type":"tilelayer","name":"a","encoding":"base64","compression":"{}","data":"{}"}}]}})",
            head, tileset, method, cells));
    return seeds;
}

const Listed tmx({"tmx",
                  [](std::string_view input) { return readsAsMap(input, "level.tmx"); },
                  xmlSeeds,
                  {nextPart, "<![CDATA[", "]]>", "<!DOCTYPE map>", "<?a ?>", "&#x", "<imagelayer/>",
                   " infinite=\"1\"", " gid=\"1\"", " type=\"float\"", " type=\"bool\"", " type=\"class\"",
                   "palette", "priority", "ISO-8859-1", " nextlayerid=\"1\"", " margin=\"1\"",
                   "<properties/>"}});

const Listed tmj({"tmj",
                  [](std::string_view input) { return readsAsMap(input, "level.tmj"); },
                  jsonSeeds,
                  {nextPart, "\\ud83d\\ude00", "imagelayer", "\"infinite\":true,", "\"gid\":1,", "float",
                   "bool", "color", "palette", "priority", "\"nextlayerid\":1,", "\"margin\":1,",
                   "\"properties\":[],", "{}", "8.0"}});

} // namespace
} // namespace diorama::fuzz
