#include "plugins/sm64/source/tables.h"

#include "core/base/numbers.h"
#include "core/base/resources.h"
#include "core/base/text_file.h"

#include <algorithm>
#include <set>
#include <unordered_map>

namespace diorama::sm64 {
namespace {

int numberIn(std::string_view text) {
    return static_cast<int>(parseInteger(text).value_or(0));
}

/// The name and the body of each `#define`.
std::vector<std::pair<std::string, std::string>> definesOf(std::string_view header) {
    constexpr std::string_view directive = "#define ";
    std::vector<std::pair<std::string, std::string>> defines;
    for (const auto& line : splitList(resourceText(header), '\n'))
        if (const auto gap = line.find(' ', directive.size()); line.starts_with(directive))
            defines.emplace_back(line.substr(directive.size(), gap - directive.size()), line.substr(gap + 1));
    return defines;
}

const std::vector<NamedValue>& constants() {
    static const auto all = [] {
        std::vector<NamedValue> found;
        for (const auto& [name, body] : definesOf("include/diorama/constants.h"))
            found.push_back(
                {name, parseInteger(body[0] == '(' ? body.substr(1, body.size() - 2) : body).value_or(0)});
        return found;
    }();
    return all;
}

/// Without the header.
std::vector<std::vector<std::string>> rowsOf(std::string_view table) {
    std::vector<std::vector<std::string>> rows;
    for (const auto& line : splitList(resourceText(table), '\n'))
        if (!line.empty() && !line.starts_with("name,"))
            rows.push_back(splitList(line, ','));
    return rows;
}

std::vector<Preset> readPresets(std::string_view table, bool hasLayout) {
    std::vector<Preset> presets;
    const std::size_t at = hasLayout ? 3 : 2;
    for (const auto& row : rowsOf(table))
        presets.push_back({row[0], numberIn(row[1]), row[at], numberIn(row[at + 1]), numberIn(row[at + 2]),
                           hasLayout ? numberIn(row[2]) : 0});
    return presets;
}

} // namespace

std::string_view resourceText(std::string_view name) {
    const auto all = resources();
    const auto found = std::ranges::find(all, "sm64/" + std::string(name), &Resource::name);
    return found == all.end() ? std::string_view() : found->bytes;
}

std::optional<std::int64_t> findConstant(std::string_view name) {
    static const auto byName = [] {
        std::unordered_map<std::string_view, std::int64_t> values;
        for (const auto& constant : constants())
            values.emplace(constant.name, constant.value);
        for (const auto& field : objectFields())
            values.emplace(field.name, field.slot);
        return values;
    }();
    const auto found = byName.find(name);
    return found == byName.end() ? std::nullopt : std::optional(found->second);
}

std::vector<NamedValue> constantsStartingWith(std::string_view prefix) {
    std::vector<NamedValue> found;
    for (const auto& constant : constants())
        if (constant.name.starts_with(prefix))
            found.push_back(constant);
    return found;
}

std::string constantName(std::string_view prefix, std::int64_t value) {
    for (const auto& constant : constants())
        if (constant.value == value && constant.name.starts_with(prefix))
            return constant.name;
    return fmt::format("{}0x{:02X}", value < 0 ? "-" : "", std::abs(value));
}

const std::vector<ObjectField>& objectFields() {
    static const auto all = [] {
        constexpr std::string_view macro = "OBJECT_FIELD_";
        std::vector<ObjectField> fields;
        for (const auto& [name, body] : definesOf("include/diorama/fields.h"))
            if (const auto open = body.find('('); name.starts_with('o'))
                fields.push_back({name, body.substr(macro.size(), open - macro.size()),
                                  numberIn(body.substr(open + 1, body.find_first_of(",)") - open - 1))});
        return fields;
    }();
    return all;
}

const std::vector<Preset>& macroPresets() {
    static const auto all = readPresets("macro_presets.csv", false);
    return all;
}

const std::vector<Preset>& specialPresets() {
    static const auto all = readPresets("special_presets.csv", true);
    return all;
}

const Preset* findPreset(const std::vector<Preset>& presets, std::int64_t value) {
    const auto found = std::ranges::find(presets, value, &Preset::value);
    return found == presets.end() ? nullptr : &*found;
}

const Preset* findPreset(const std::vector<Preset>& presets, std::string_view name) {
    const auto found = std::ranges::find(presets, name, &Preset::name);
    return found == presets.end() ? nullptr : &*found;
}

std::vector<std::pair<std::string, std::int64_t>> sharedModelNumbers() {
    std::vector<std::pair<std::string, std::int64_t>> models;
    for (const auto& row : rowsOf("model_groups.csv"))
        models.emplace_back(row[0], findConstant(row[1]).value_or(0));
    return models;
}

bool isStockBehavior(std::string_view name) {
    static const auto names = [] {
        std::set<std::string, std::less<>> found;
        for (const auto& row : rowsOf("behaviors.csv"))
            found.insert(row[0]);
        return found;
    }();
    return names.contains(name);
}

} // namespace diorama::sm64
