// Fields and globals, as the machine asks for them.
#include "plugins/srb2/lua/game/bridge.h"

#include "core/base/text.h"
#include "plugins/srb2/lua/game/loader.h"

namespace diorama::srb2::lua {
namespace {

/// Loading happens at every keystroke, so it gets less.
constexpr std::int64_t stepsForATic = 100'000'000, stepsForLoading = 30'000'000;
constexpr std::size_t longestGlobal = 250;

Kind kindOf(Value owner) {
    return owner.tag() == Tag::Record ? Kind::Object : static_cast<Kind>(owner.extra());
}

} // namespace

Bridge::Bridge(Game& game)
    : image(*game.definitions.lua), definitions(game.definitions),
      vm(game.arena, image.heap, image.program, vocabulary().library, *this, stepsForATic), game_(&game) {
    game.scripts = this;
}

Bridge::Bridge(Loader& loader, Arena& arena, const Image& loaded, const Definitions& tables)
    : image(loaded), definitions(tables),
      vm(arena, image.heap, image.program, vocabulary().library, *this, stepsForLoading), loader_(&loader) {}

Bridge::~Bridge() {
    if (game_)
        game_->scripts = nullptr;
}

Game& Bridge::refuseWhileLoading() {
    vm.fail("this only works in a level: put it in a hook or an action");
}

Loader& Bridge::loader() {
    if (!loader_)
        vm.fail("this only works while the add-on loads, not in a hook or an action");
    return *loader_;
}

Mobj& Bridge::object(Value record) {
    auto* found = game().find(refOf(record));
    if (!found)
        vm.fail("this object has been removed; test its 'valid' first");
    return *found;
}

std::int32_t Bridge::number(Value value) {
    const auto converted = vm.toNumber(value);
    if (!converted)
        vm.fail(fmt::format("this field takes a number, not {}", describeType(value)));
    return *converted;
}

std::int32_t Bridge::numberBelow(Value value, std::int64_t limit, std::string_view what) {
    const auto converted = vm.toNumber(value);
    if (!converted || *converted < 0 || *converted >= limit)
        vm.fail(fmt::format("{} is a number from 0 to {}, not {}", what, limit - 1,
                            converted ? std::to_string(*converted) : describeType(value)));
    return *converted;
}

Table* Bridge::customFieldsOf(Value owner, bool makes) {
    if (owner.tag() == Tag::Record) {
        auto& offset = object(owner).customFields;
        if (!offset && makes)
            offset = vm.valueOf(vm.newTable()).payload();
        return offset ? &vm.at<Table>(offset) : nullptr;
    }
    auto& all = store(Store::CustomFields);
    if (makes && vm.get(all, owner).isNil())
        vm.set(all, owner, vm.valueOf(vm.newTable()));
    const auto own = vm.get(all, owner);
    return own.isNil() ? nullptr : &vm.tableOf(own);
}

Value Bridge::customField(Value owner, Value key) {
    const auto* fields = customFieldsOf(owner, false);
    return fields ? vm.get(*fields, key) : Value();
}

void Bridge::setCustomField(Value owner, Value key, Value value) {
    vm.rawSet(*customFieldsOf(owner, true), key, value);
}

const Field* Bridge::fieldOf(Kind kind, Value key) const {
    return key.isString() ? vocabulary_.fields[static_cast<std::size_t>(kind)][vm.stringOf(key).header.word]
                          : nullptr;
}

Value Bridge::index(Value owner, Value key) {
    const auto kind = kindOf(owner);
    const auto* field = fieldOf(kind, key);
    if (field && field->get)
        return field->get(*this, owner);
    if (field) {
        const auto kept = customField(owner, key);
        return kept.isNil() ? field->initial : kept;
    }
    const auto item = vocabulary_.classes[static_cast<std::size_t>(kind)].item;
    return item ? item(*this, owner, key) : Value();
}

void Bridge::assign(Value owner, Value key, Value value) {
    const auto& own = vocabulary_.classes[static_cast<std::size_t>(kindOf(owner))];
    const auto* field = fieldOf(own.kind, key);
    if (field && field->set)
        return field->set(*this, owner, value);
    if (field && !field->get)
        return setCustomField(owner, key, field->initial.isNumber() ? lua::number(number(value)) : value);
    if (!field && own.setItem)
        return own.setItem(*this, owner, key, value);
    const auto name = key.isString() ? vm.textOf(key).substr(0, 60) : "items";
    const bool isPlace = own.kind == Kind::Object && (name == "x" || name == "y");
    const bool isOfMap = own.kind >= Kind::Thing && own.kind <= Kind::Slab;
    vm.fail(fmt::format("{}.{} cannot be set{}", own.name, name,
                        isPlace   ? "; move it with P_MoveOrigin or P_TryMove"
                        : isOfMap ? " in the preview, whose map never changes"
                                  : ""));
}

Value Bridge::length(Value owner) {
    const auto count = vocabulary_.classes[static_cast<std::size_t>(kindOf(owner))].length;
    return lua::number(count ? static_cast<std::int64_t>(count(*this)) : owner.index());
}

Value Bridge::global(Value name, bool& lasts) {
    if (const auto* field = fieldOf(Kind::Globals, name)) {
        lasts = field->lasts;
        return field->get ? field->get(*this, {}) : index(handle(Kind::Globals), name);
    }
    vm.spend(200);
    const auto text = vm.textOf(name);
    if (text.size() > longestGlobal)
        return {};
    lasts = true;
    if (const auto action = text.starts_with("A_") ? definitions.actionNames.find(text) : std::nullopt)
        return *action < definitions.actionNames.stockCount() ? handle(Kind::Action, *action)
                                                              : definitionOf(*action);
    if (const auto constant = luaConstant(definitions, text))
        return lua::number(*constant);
    lasts = false;
    if (mustBeConstant(text))
        vm.fail(whyNoConstant(definitions, text));
    return {};
}

void Bridge::assignGlobal(Value name, Value value) {
    const auto text = name.isString() ? vm.textOf(name).substr(0, 200) : "this";
    const auto* field = fieldOf(Kind::Globals, name);
    if (value.isFunction() && toUpper(text).starts_with("A_") && vm.textOf(name).size() <= longestGlobal)
        defineAction(name, value);
    else if (field && field->set)
        field->set(*this, {}, value);
    else if (field)
        vm.fail(fmt::format("{} cannot be set", text));
    else
        vm.fail(fmt::format("the game refuses a new global such as {}: write 'local' before it", text));
}

void Bridge::noteAssignment(std::size_t index, Value owner, Value key, Value value) {
    if (loader_)
        loader_->sources().noteAssignment(index, owner, key, value);
}

void Bridge::noteEndOfFile() {
    if (loader_)
        loader_->noteEndOfFile();
}

void Bridge::addRoots(std::vector<Value>& roots) {
    if (game_)
        for (const auto offset : objectOffsets(game_->arena))
            if (const auto fields = game_->arena.at<Mobj>(offset).customFields)
                roots.emplace_back(Tag::Table, fields);
}

void Bridge::review() {
    if (game_ && game_->observer.stop.stop_requested())
        throw Halt{};
}

void Bridge::halt(std::string message) {
    if (game_)
        game_->halt(std::move(message));
    throw Halt{vm.where(), std::move(message)};
}

bool Bridge::adoptHeap() {
    try {
        vm.collectGarbage();
        // One that waits has its place in the old code.
        if (vm.hasCoroutines())
            return false;
        vm.shelf(Shelf::Constants).length = 0;
        vm.loadConstants();
        vm.forgetGlobals();
        return true;
    } catch (const OutOfMemory&) {
        return false;
    }
}

Mobj& objectIn(const Call& call, int index) {
    if (call[index].tag() != Tag::Record)
        call.refuse(index, "an object");
    return bridgeOf(call).object(call[index]);
}

Mobj* optionalObjectIn(const Call& call, int index) {
    if (call[index].tag() == Tag::Handle)
        call.refuse(index, "an object or nil");
    return call[index].tag() == Tag::Record ? gameOf(call).find(Bridge::refOf(call[index])) : nullptr;
}

std::int32_t numberIn(const Call& call, int index, const Names& names, std::string_view what) {
    if (call.number(index) < 0 || call.number(index) >= names.capacity())
        call.refuse(index, what);
    return call.number(index);
}

} // namespace diorama::srb2::lua
