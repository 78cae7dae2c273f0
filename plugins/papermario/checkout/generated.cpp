#include "plugins/papermario/checkout/generated.h"

#include "core/base/characters.h"
#include "core/base/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <vector>

namespace diorama::papermario {
namespace {

/// One item of a table's list: `- Name:` with its members below it, or `- member: value`.
struct Row {
    std::string name;
    /// A list is its items with commas between them.
    std::map<std::string, std::string, std::less<>> members;

    std::string get(std::string_view key, std::string_view otherwise = "0") const {
        const auto found = members.find(key);
        return found == members.end() || found->second.empty() ? std::string(otherwise) : found->second;
    }
};

/// These values become C, so all that is no part of a name, a number or a list of types is left out.
std::string plain(std::string_view value) {
    std::string kept;
    for (const unsigned char letter : value)
        if (isAlphanumeric(letter) || std::string_view("_-*, ").find(static_cast<char>(letter)) != kept.npos)
            kept += static_cast<char>(letter);
    return std::string(trim(kept));
}

std::vector<Row> readRows(std::string_view text) {
    if (text.starts_with("\xEF\xBB\xBF"))
        text.remove_prefix(3);
    std::vector<Row> rows;
    std::string key;
    while (!text.empty()) {
        auto line = text.substr(0, text.find('\n'));
        text.remove_prefix(std::min(line.size() + 1, text.size()));
        const bool startsRow = line.starts_with("- ");
        if (startsRow)
            rows.emplace_back();
        line = trim(line.substr(0, line.find('#')).substr(startsRow ? 2 : 0));
        if (rows.empty() || line.empty())
            continue;
        const auto colon = line.find(':');
        if (colon == std::string_view::npos) {
            auto& list = rows.back().members[startsRow ? "" : key];
            list += (list.empty() ? "" : ",") + plain(line.substr(line.starts_with("- ") ? 2 : 0));
            continue;
        }
        key = plain(line.substr(0, colon));
        rows.back().members[key] = plain(line.substr(colon + 1));
        if (startsRow)
            rows.back().name = key;
    }
    return rows;
}

std::vector<std::string> itemsOf(std::string_view list) {
    std::vector<std::string> items;
    while (!list.empty()) {
        const auto item = list.substr(0, list.find(','));
        list.remove_prefix(std::min(item.size() + 1, list.size()));
        if (!trim(item).empty())
            items.emplace_back(trim(item));
    }
    return items;
}

/// "POWBlock" is "POW_BLOCK", and "MagicalSeed1" is "MAGICAL_SEED1".
std::string constantName(std::string_view name) {
    const auto is = [&](bool (*test)(int), std::size_t at) { return at < name.size() && test(name[at]); };
    std::string words;
    for (std::size_t at = 0; at < name.size(); ++at) {
        const bool followsWord = is(isLower, at - 1) || is(isDigit, at - 1);
        if (at > 0 && is(isUpper, at) && name[at - 1] != '_' && (followsWord || is(isLower, at + 1)))
            words += '_';
        words += name[at];
    }
    return toUpper(words);
}

std::string enumOf(std::string_view tag, const std::vector<std::string>& names) {
    std::string text;
    for (std::size_t index = 0; index < names.size(); ++index)
        text += fmt::format("    {} = {},\n", names[index], index);
    return names.empty() ? "" : fmt::format("enum {} {{\n{}}};\n", tag, text);
}

std::string itemHeader(const std::vector<Row>& items) {
    std::vector<std::string> names;
    std::map<std::string, std::pair<std::size_t, std::size_t>> ranges;
    for (const auto& item : items) {
        ranges.try_emplace(item.get("category"), names.size(), 0).first->second.second = names.size();
        names.push_back("ITEM_" + constantName(item.name));
    }
    auto text = enumOf("ItemIDs", names);
    for (const auto* category : {"KEY", "CONSUMABLE", "BADGE"}) {
        const auto [first, last] = ranges[category];
        text +=
            fmt::format("#define ITEM_FIRST_{0} {1}\n#define ITEM_LAST_{0} {2}\n#define ITEM_NUM_{0}S {3}\n",
                        category, first, last, last - first + 1);
    }
    return text + "#define IS_ITEM(id) ((id) >= ITEM_FIRST_KEY && (id) <= ITEM_LAST_CONSUMABLE)\n"
                  "#define IS_BADGE(id) ((id) >= ITEM_FIRST_BADGE && (id) <= ITEM_LAST_BADGE)\n";
}

std::string itemTable(const std::vector<Row>& items) {
    std::string text = "ItemData gItemTable[] = {\n";
    for (const auto& item : items) {
        text += "    {";
        for (const auto* member : {"nameMsg", "sellValue", "sortValue", "moveID", "potencyA", "potencyB"})
            text += fmt::format(" .{} = {},", member, item.get(member));
        for (const auto* member : {"targetFlags", "typeFlags"}) {
            text += fmt::format(" .{} = 0", member);
            for (const auto& flag : itemsOf(item.get(member)))
                text += " | " + flag;
            text += ',';
        }
        text += " },\n";
    }
    return text + "};\n";
}

std::string moveHeader(const std::vector<Row>& moves) {
    std::vector<std::string> names;
    // The number in "Unused_1A" is hexadecimal, and stays whole.
    for (const auto& move : moves)
        names.push_back("MOVE_" +
                        (move.name.starts_with("Unused_") ? toUpper(move.name) : constantName(move.name)));
    return enumOf("MoveIDs", names) + "#define STAR_POWER_INDEX(move) ((move) - MOVE_FOCUS)\n";
}

std::string actorHeader(const std::vector<Row>& actors) {
    std::vector<std::string> names;
    std::string levels = "#define ACTOR_LEVEL_NONE 99\n";
    for (const auto& actor : actors) {
        names.push_back("ACTOR_TYPE_" + constantName(actor.name));
        levels += fmt::format("#define ACTOR_LEVEL_{} {}\n", constantName(actor.name), actor.get("level"));
    }
    return enumOf("ActorTypes", names) + levels;
}

/// Each `fx_` function gives an effect that can be written to, and is never drawn.
std::string effectHeader(const std::vector<Row>& effects) {
    std::vector<std::string> names;
    std::string functions = "EffectInstance* diorama_effect(const char* name);\n";
    for (const auto& effect : effects) {
        const auto name = effect.get("name", fmt::format("{:02X}", names.size()));
        const auto constant = toUpper(name);
        names.push_back(constant.starts_with("EFFECT_") ? constant : "EFFECT_" + constant);
        std::string parameters;
        std::string result;
        for (int index = 0; const auto& type : itemsOf(effect.get("args", ""))) {
            parameters += fmt::format("{}{} a{}", index ? ", " : "", type, index);
            if (type.ends_with("**"))
                result = fmt::format("*a{} = ", index);
            ++index;
        }
        functions += fmt::format(
            "static inline EffectInstance* fx_{0}({1}) {{ return {2}diorama_effect(\"{0}\"); }}\n", name,
            parameters.empty() ? "void" : parameters, result);
    }
    return enumOf("EffectID", names) + functions;
}

} // namespace

Bytes generateFile(std::string_view name, std::string_view root, const FileReader& files) {
    struct Recipe {
        std::string_view name;
        std::string_view table;
        std::string (*write)(const std::vector<Row>&);
    };
    constexpr std::array<Recipe, 5> recipes{{{"item_enum.h", "item_table", itemHeader},
                                             {"item_table.c", "item_table", itemTable},
                                             {"move_enum.h", "move_table", moveHeader},
                                             {"battle/actor_types.h", "battle/actors", actorHeader},
                                             {"effects/effect_defs.h", "effects", effectHeader}}};
    const auto recipe = std::ranges::find(recipes, name, &Recipe::name);
    if (recipe == recipes.end())
        return nullptr;
    // Every edit asks again, and the tables seldom change.
    static std::mutex mutex;
    static std::map<std::string_view, std::pair<std::string, Bytes>> latest;
    const auto bytes = files.read(FileId(fmt::format("{}/src/{}.yaml", root, recipe->table)));
    const auto text = bytes ? std::string_view(*bytes) : std::string_view();
    const std::scoped_lock lock(mutex);
    auto& [table, made] = latest[recipe->name];
    if (!made || table != text) {
        table = text;
        made = std::make_shared<const std::string>("#pragma once\n" + recipe->write(readRows(text)));
    }
    return made;
}

} // namespace diorama::papermario
