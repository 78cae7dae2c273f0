#include "plugins/srb2/lua/known_value.h"

#include "core/base/numbers.h"

namespace diorama::srb2::lua {
namespace {

using Kind = Known::Kind;

std::optional<std::size_t> keyFor(EntryKind kind, const Known& key) {
    if (key.kind == Kind::String)
        return findLuaKey(kind, key.text);
    const bool fits =
        key.kind == Kind::Number && key.number.value >= 1 && key.number.value <= std::ssize(keysOf(kind));
    return fits ? std::optional<std::size_t>(key.number.value - 1) : std::nullopt;
}

Formula actionFor(Definitions& definitions, const KnownTable::Item& item) {
    const auto& value = item.value;
    if (value.kind == Kind::Action)
        return {value.number.value, ""};
    if (value.kind == Kind::String)
        return {definitions.actionNames.find(value.text).value_or(0), ""};
    if (value.kind != Kind::Function)
        throw LoadError{item.setting.span, "an action must be a function"};
    // In brackets, since SOC cannot name it.
    const auto name = fmt::format("({})", value.text.empty() ? "function" : value.text);
    const auto known = definitions.actionNames.find(name);
    const auto action = known ? *known : definitions.actionNames.add(name, item.setting.span).value_or(0);
    definitions.luaActions.emplace(action, item.setting.span);
    return {action, ""};
}

Formula numberFor(const Definitions& definitions, const Key& key, const KnownTable::Item& item) {
    const auto spelt = item.value.kind == Kind::String ? parseInteger(item.value.text) : std::nullopt;
    if (item.value.kind != Kind::Number && !spelt)
        throw LoadError{item.setting.span, fmt::format("{} must be a number", key.lua)};
    auto number = spelt ? plainNumber(static_cast<std::int32_t>(*spelt)) : item.value.number;
    const auto* names =
        key.lua == "sprite" || key.lua == "nextstate" ? namesOf(definitions, key.meaning) : nullptr;
    if (names && (number.value < 0 || number.value >= names->capacity()))
        throw LoadError{item.setting.span,
                        fmt::format("{} must be from 0 to {}", key.lua, names->capacity() - 1)};
    return number;
}

void store(Definitions& definitions, Entry entry, std::size_t index, const KnownTable::Item& item,
           Diagnostics& diagnostics) {
    const auto& key = keysOf(entry.kind)[index];
    auto setting = item.setting;
    if (item.value.kind == Kind::Nil || item.value.kind == Kind::Unknown) {
        if (!item.value.text.empty())
            diagnostics.warning(setting.span, "{}, so {} is not set", item.value.text, key.lua);
        else if (key.meaning == Meaning::Action)
            valueIn(definitions, entry, index) = 0;
    } else {
        auto number =
            key.meaning == Meaning::Action ? actionFor(definitions, item) : numberFor(definitions, key, item);
        valueIn(definitions, entry, index) = number.value;
        setting.formula = std::move(number.text);
    }
    sourceIn(definitions, entry).settings[index] = std::move(setting);
}

} // namespace

void assignEntry(Definitions& definitions, Entry entry, const KnownTable& table, Span target,
                 Diagnostics& diagnostics) {
    auto& source = sourceIn(definitions, entry);
    source = {.span = target, .insertAt = table.tail, .insertSyntax = Syntax::LuaTable};
    readEditorComments(source, table.text);
    if (entry.kind == EntryKind::Type)
        definitions.types[entry.number] = {.spawnhealth = 1};
    else
        definitions.states[entry.number] = {.tics = -1};
    for (const auto& item : table.items)
        if (const auto key = keyFor(entry.kind, item.key))
            store(definitions, entry, *key, item, diagnostics);
        else if (item.key.kind == Kind::String && findSocKey(entry.kind, item.key.text))
            diagnostics.warning(item.setting.span, "the game ignores '{}': in Lua it is '{}'", item.key.text,
                                keysOf(entry.kind)[*findSocKey(entry.kind, item.key.text)].lua);
}

void assignField(Definitions& definitions, Entry entry, const KnownTable::Item& item, Span statement,
                 Diagnostics& diagnostics) {
    const auto key = item.key.kind == Kind::String ? keyFor(entry.kind, item.key) : std::nullopt;
    if (!key && entry.kind == EntryKind::State)
        throw LoadError{statement, fmt::format("a state has no field '{}'", item.key.text)};
    if (!key) {
        definitions.otherContent.push_back({statement, fmt::format("the custom field '{}'", item.key.text)});
        return;
    }
    if (item.value.kind == Kind::Nil && keysOf(entry.kind)[*key].meaning != Meaning::Action)
        throw LoadError{item.setting.span,
                        item.value.text.empty() ? "this must be a number" : item.value.text};
    store(definitions, entry, *key, item, diagnostics);
    auto& source = sourceIn(definitions, entry);
    if (!source.span.file)
        source.span = statement;
    if (!source.insertAt.file || source.insertSyntax == Syntax::LuaField) {
        source.insertAt = {statement.file, statement.end()};
        source.insertSyntax = Syntax::LuaField;
    }
}

Known readField(const Definitions& definitions, Entry entry, std::string_view key) {
    const auto index = findLuaKey(entry.kind, key);
    if (!index)
        return {Kind::Unknown, {}, fmt::format("the custom field '{}' is not kept yet", key)};
    const auto value = valueOf(definitions, entry, *index);
    if (keysOf(entry.kind)[*index].meaning == Meaning::Action)
        return {value == 0 ? Kind::Nil : Kind::Action, {value}};
    auto text = spellingOf(definitions, entry, *index);
    const bool isWord = text.find_first_of("+-*/%&|~<>") == std::string::npos;
    return {Kind::Number, {value, std::move(text), isWord ? Formula::whole : 0}};
}

void assignRamp(Definitions& definitions, std::int32_t colour, const Known& ramp) {
    if (!ramp.table)
        return;
    auto& indices = definitions.ramps[colour];
    for (const auto& item : ramp.table->items)
        if (const auto place = item.key.number.value; place >= 1 && place <= std::ssize(indices))
            indices[place - 1] = static_cast<std::uint8_t>(item.value.number.value);
}

} // namespace diorama::srb2::lua
