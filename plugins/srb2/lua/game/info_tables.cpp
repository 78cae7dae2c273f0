// `mobjinfo` and `states`. While scripts load they are the definitions; in play, the world's own copy.
#include "plugins/srb2/definitions/keys.h"
#include "plugins/srb2/lua/game/loader.h"

#include <utility>

namespace diorama::srb2::lua {
namespace {

constexpr std::size_t typeKeyCount = 24, stateKeyCount = 7;

std::int32_t read(Bridge& bridge, Entry entry, std::size_t key) {
    if (bridge.isLoading())
        return valueOf(bridge.definitions, entry, key);
    const auto& game = bridge.game();
    return entry.kind == EntryKind::Type ? game.type(entry.number).*typeMember(key)
                                         : game.state(entry.number).*stateMember(key);
}

void write(Bridge& bridge, Entry entry, std::size_t key, std::int32_t value) {
    if (bridge.isLoading())
        bridge.loader().sources().write(entry, key, value);
    else if (entry.kind == EntryKind::Type)
        bridge.game().editType(entry.number).*typeMember(key) = value;
    else
        bridge.game().editState(entry.number).*stateMember(key) = value;
}

Value getAction(Bridge& bridge, Value owner) {
    const auto entry = *entryOf(owner);
    const auto own = bridge.vm.get(bridge.store(Store::StateActions), number(entry.number));
    const auto action = read(bridge, entry, actionKey);
    return !own.isNil() || action == 0 ? own : handle(Kind::Action, action);
}

void setAction(Bridge& bridge, Entry state, Value value) {
    auto& vm = bridge.vm;
    const auto& names = bridge.definitions.actionNames;
    std::int32_t action = 0;
    Value function;
    if (value.isFunction()) {
        // In play its number only has to say that there is one.
        action = bridge.isLoading() ? bridge.loader().actionFor(value) : 1;
        function = value;
    } else if (isA(value, Kind::Action)) {
        action = static_cast<std::int32_t>(value.index());
    } else if (value.isString()) {
        vm.spend(vm.textOf(value).size());
        action = names.find(vm.textOf(value)).value_or(0);
        function = action < names.stockCount() ? Value() : bridge.definitionOf(action);
    } else if (!value.isNil()) {
        vm.fail(fmt::format("an action must be a function, not {}", describeType(value)));
    }
    write(bridge, state, actionKey, action);
    vm.set(bridge.store(Store::StateActions), number(state.number), function);
}

void store(Bridge& bridge, Entry entry, std::size_t index, Value value) {
    const auto& key = keysOf(entry.kind)[index];
    if (key.meaning == Meaning::Action)
        return setAction(bridge, entry, value);
    if (!bridge.vm.toNumber(value))
        bridge.vm.fail(fmt::format("{} must be a number, not {}", key.lua, describeType(value)));
    const auto* names = entry.kind == EntryKind::State ? namesOf(bridge.definitions, key.meaning) : nullptr;
    write(bridge, entry, index,
          names ? bridge.numberBelow(value, names->capacity(), key.lua) : bridge.number(value));
}

template <std::size_t... Keys>
std::vector<Field> fieldsOf(EntryKind kind, std::index_sequence<Keys...>) {
    return {
        {keysOf(kind)[Keys].lua, "",
         [](Bridge& bridge, Value owner) { return number(read(bridge, *entryOf(owner), Keys)); },
         [](Bridge& bridge, Value owner, Value value) { store(bridge, *entryOf(owner), Keys, value); }}...};
}

template <EntryKind Which>
Value row(Bridge& bridge, Value, Value key) {
    constexpr bool isType = Which == EntryKind::Type;
    return handle(isType ? Kind::Type : Kind::State,
                  bridge.numberBelow(key, namesOf(bridge.definitions, Which).capacity(),
                                     isType ? "an object type" : "a state"));
}

/// A whole table resets the entry first.
template <EntryKind Which>
void setRow(Bridge& bridge, Value owner, Value key, Value value) {
    auto& vm = bridge.vm;
    const auto entry = *entryOf(row<Which>(bridge, owner, key));
    if (!value.isTable())
        vm.fail(fmt::format("this takes a table, not {}", describeType(value)));
    vm.spend(500 + vm.tableOf(value).length + vm.tableOf(value).nodeCount);
    if (bridge.isLoading())
        bridge.loader().sources().reset(entry);
    for (std::size_t index = 0; index < keysOf(Which).size(); ++index)
        write(bridge, entry, index,
              Which == EntryKind::Type ? TypeInfo{.spawnhealth = 1}.*typeMember(index)
                                       : StateInfo{.tics = -1}.*stateMember(index));
    if (Which == EntryKind::State)
        setAction(bridge, entry, {});
    std::uint32_t place = 0;
    for (Node pair; !(pair = vm.nextPair(vm.tableOf(value), place)).key.isNil();)
        if (const auto index = keyIn(vm, Which, pair.key))
            store(bridge, entry, *index, pair.value);
}

template <EntryKind Which>
Class listOf(Kind kind, std::string_view name) {
    return {kind, name, {}, row<Which>, setRow<Which>, [](Bridge& bridge) {
                return static_cast<std::size_t>(namesOf(bridge.definitions, Which).capacity());
            }};
}

Value keptRow(Bridge& bridge, Value owner, Value key) {
    if (bridge.customField(owner, key).isNil())
        bridge.setCustomField(owner, key, bridge.vm.valueOf(bridge.vm.newTable()));
    return bridge.customField(owner, key);
}

void setKeptRow(Bridge& bridge, Value owner, Value key, Value value) {
    bridge.setCustomField(owner, key, value);
    if (bridge.isLoading())
        bridge.loader().noteOtherContent(owner.index() == colourRows ? "this skin colour"
                                                                     : "this assignment");
}

} // namespace

std::optional<Entry> entryOf(Value value) {
    if (!isA(value, Kind::Type) && !isA(value, Kind::State))
        return std::nullopt;
    return Entry{isA(value, Kind::Type) ? EntryKind::Type : EntryKind::State,
                 static_cast<std::int32_t>(value.index())};
}

std::optional<std::size_t> keyIn(const Machine& vm, EntryKind kind, Value key) {
    if (key.isString())
        return findLuaKey(kind, vm.textOf(key));
    return key.isNumber() && key.index() < keysOf(kind).size() ? std::optional<std::size_t>(key.index())
                                                               : std::nullopt;
}

std::vector<Class> tableClasses() {
    const Class type{Kind::Type, "mobjinfo_t",
                     fieldsOf(EntryKind::Type, std::make_index_sequence<typeKeyCount>()),
                     [](Bridge& bridge, Value owner, Value key) { return bridge.customField(owner, key); },
                     [](Bridge& bridge, Value owner, Value key, Value value) {
                         bridge.setCustomField(owner, key, value);
                         if (bridge.isLoading())
                             bridge.loader().noteOtherContent("this custom field");
                     }};
    Class state{Kind::State, "state_t",
                fieldsOf(EntryKind::State, std::make_index_sequence<stateKeyCount>())};
    state.fields[actionKey].get = getAction;
    return {type,
            state,
            listOf<EntryKind::Type>(Kind::Types, "mobjinfo"),
            listOf<EntryKind::State>(Kind::States, "states"),
            {Kind::Action, "action"},
            {Kind::Rows, "table", {}, keptRow, setKeptRow}};
}

} // namespace diorama::srb2::lua
