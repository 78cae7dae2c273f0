#include "plugins/sm64/runtime/object_types.h"

#include "core/base/text.h"
#include "core/c/preprocess/blank_out.h"
#include "plugins/sm64/files/placements.h"
#include "plugins/sm64/runtime/stock.h"
#include "plugins/sm64/runtime/world.h"

#include <algorithm>

namespace diorama::sm64 {
namespace {

constexpr std::array<std::string_view, listCount> categories{
    "Player",          "Never updated", "Destructive",   "Never updated", "Actors",
    "Pushable actors", "Level objects", "Never updated", "Other objects", "Surfaces",
    "Poles",           "Spawners",      "Unimportant"};

constexpr std::string_view stockCategory = "The game's own";

/// The library's scripts that conformance cases pin.
constexpr std::array<std::string_view, 8> recordedScripts{
    "bhvStaticObject",  "bhvSpinAirborneWarp",   "bhvYellowCoin",         "bhvOneCoin",
    "bhvCoinFormation", "bhvCoinFormationSpawn", "bhvGoldenCoinSparkles", "bhvCoinSparkles"};

bool isUpper(char letter) {
    return letter >= 'A' && letter <= 'Z';
}
bool isLower(char letter) {
    return letter >= 'a' && letter <= 'z';
}

/// "bhvBigBat" gives "Big bat", and "bhvTTCCog" gives "TTC cog".
std::string titleFrom(std::string name) {
    if (name.starts_with("bhv") && name.size() > 3)
        name.erase(0, 3);
    std::ranges::replace(name, '_', ' ');
    std::string title;
    for (std::size_t at = 0; at < name.size(); ++at) {
        const bool beforeLower = isLower(name[at + 1]);
        if (at > 0 && isUpper(name[at]) && name[at - 1] != ' ' && (beforeLower || isLower(name[at - 1])))
            title += ' ';
        title += beforeLower ? toLower(name.substr(at, 1)) : name.substr(at, 1);
    }
    title = std::string(trim(title));
    if (!title.empty() && isLower(title[0]))
        title[0] = static_cast<char>(title[0] - 'a' + 'A');
    return title;
}

Trust trustIn(const DataArray& script) {
    if (script.span.file == placeholderFile() || script.name == "bhvMario")
        return Trust::Approximate;
    const bool isRecorded =
        script.span.file.isBuiltIn() && std::ranges::count(recordedScripts, script.name) != 0;
    return isRecorded ? Trust::Recorded : Trust::FromSource;
}

} // namespace

ObjectType describeType(const Build& build, const c::MemoryView& memory, const LinkedArray& script) {
    const auto& source = *script.source;
    const auto first = script.bytes >= 4 ? memory.peek<std::uint32_t>(script.address) : UINT32_MAX;
    const auto list = first >> 24 == 0 ? first >> 16 : static_cast<std::uint32_t>(List::Default);
    const auto category = list < listCount ? categories[list] : categories[1];
    const bool isPlaceholder = source.span.file == placeholderFile();
    return {.key = source.name,
            .title = titleFrom(source.name),
            .category = std::string(source.span.file.isBuiltIn() ? stockCategory : category),
            .help = isPlaceholder ? "The preview does not have this behaviour, so its objects do nothing."
                                  : c::commentAbove(build.textOf(source.span.file), source.span.offset),
            .trust = trustIn(source),
            .span = source.span,
            .fields = {{"name", source.name, source.span},
                       {"objList", std::int64_t{list}, build.spanAt(script.address)}}};
}

ObjectType waterBoxType() {
    return {.key = std::string(waterType),
            .title = "Water box",
            .category = std::string(stockCategory),
            .help = "Water up to its own height, from its corner to x2 and z2.",
            .trust = Trust::Recorded,
            .span = {FileId(":/sm64/commands.txt")}};
}

void makeTitlesUnique(std::vector<ObjectType>& types) {
    std::map<std::string, int> counts;
    for (const auto& type : types)
        ++counts[type.title];
    for (auto& type : types)
        if (type.title.empty() || counts[type.title] > 1)
            type.title = type.key;
}

} // namespace diorama::sm64
