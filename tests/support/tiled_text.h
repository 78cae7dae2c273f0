// Small Tiled maps as text. A backtick stands for a double quote, which moc cannot read in a raw string.
#pragma once

#include <algorithm>
#include <stdexcept>
#include <string>

namespace diorama::test {

inline std::string requoted(std::string text) {
    std::ranges::replace(text, '`', '"');
    return text;
}

/// Replaces the first `from`, which must be there.
inline std::string replaced(std::string text, const std::string& from, const std::string& to) {
    const auto at = text.find(requoted(from));
    if (at == std::string::npos)
        throw std::logic_error("the text has no " + from);
    return text.replace(at, from.size(), requoted(to));
}

/// 2 by 2 cells. Tile 1 is solid and tile 2 a slope.
inline std::string xmlMap(const std::string& layers) {
    return requoted(R"(<?xml version=`1.0` encoding=`UTF-8`?>
<map version=`1.10` width=`2` height=`2` tilewidth=`8` tileheight=`8` infinite=`0` nextlayerid=`3` nextobjectid=`7`>
 <tileset firstgid=`1` tilewidth=`8` tileheight=`8` tilecount=`3` columns=`3`>
  <tile id=`1`><properties><property name=`attribute` value=`FF00`/></properties></tile>
  <tile id=`2`><properties><property name=`attribute` value=`20`/></properties></tile>
 </tileset>
)" + layers + "</map>\n");
}

inline std::string xmlTiles(const std::string& cells = "0,0,2,2") {
    return " <layer id=`1` name=`BG1`><data encoding=`csv`>" + cells + "</data></layer>\n";
}

inline std::string xmlEntities(const std::string& objects) {
    return " <objectgroup id=`2` name=`Entities`>\n" + objects + " </objectgroup>\n";
}

/// The same map, laid out as Tiled does.
inline std::string jsonMap(const std::string& moreLayers) {
    return requoted(R"({ `height`:2,
 `infinite`:false,
 `layers`:[
        {
         `data`:[0, 0, 2, 2],
         `id`:1,
         `name`:`BG1`,
         `type`:`tilelayer`
        })" + moreLayers +
                    R"(],
 `nextlayerid`:3,
 `nextobjectid`:7,
 `tileheight`:8,
 `tilesets`:[{`columns`:3, `firstgid`:1, `tilecount`:3, `tileheight`:8, `tilewidth`:8, `tiles`:[
   {`id`:1, `properties`:[{`name`:`attribute`, `type`:`string`, `value`:`FF00`}]}]}],
 `tilewidth`:8,
 `version`:`1.10`,
 `width`:2
})");
}

inline std::string jsonEntities(const std::string& objects) {
    return ", \n        {\n         `id`:2,\n         `name`:`Entities`,\n         `objects`:[" + objects +
           "],\n         `type`:`objectgroup`\n        }";
}

} // namespace diorama::test
