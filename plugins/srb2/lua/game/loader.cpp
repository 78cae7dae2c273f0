#include "plugins/srb2/lua/game/loader.h"

#include "core/base/text.h"

#include <algorithm>

namespace diorama::srb2::lua {
namespace {

constexpr std::size_t arenaBytes = 256 << 20, longestName = 200, mostPrinted = 200;
/// The tree of every script is kept until the last has loaded.
constexpr std::size_t mostPieces = 2'000'000;

std::shared_ptr<Image> startImage(Arena& arena) {
    auto image = std::make_shared<Image>();
    arena.create<World>();
    image->heap = Heap::create(arena);
    return image;
}

/// Words, signs and line ends, in comments too; and one for each 32 bytes.
std::size_t piecesIn(std::string_view text) {
    auto pieces = text.size() / 32;
    bool wasInWord = false;
    for (const char letter : text) {
        const bool isInWord = letter == '_' || (letter >= '0' && letter <= '9') ||
                              ((letter | ' ') >= 'a' && (letter | ' ') <= 'z') || (letter & 0x80) != 0;
        pieces += letter != ' ' && letter != '\t' && !(isInWord && wasInWord);
        wasInWord = isInWord;
    }
    return pieces;
}

bool setsUp(Hook hook) {
    return hook == Hook::MobjSpawn || hook == Hook::MapThingSpawn || hook == Hook::MapChange ||
           hook == Hook::MapLoad || hook == Hook::PlayerSpawn;
}

} // namespace

Loader::Loader(Definitions& definitions, const std::vector<Script>& scripts, Diagnostics& diagnostics)
    : definitions_(definitions), scripts_(scripts), diagnostics_(diagnostics), arena_(arenaBytes),
      image_(startImage(arena_)), bridge_(*this, arena_, *image_, definitions),
      sources_(definitions, bridge_.vm, outline_) {
    bridge_.vm.install();
}

void Loader::run(const Script& script) {
    auto& vm = bridge_.vm;
    vm.spend(1000 + 10 * script.bytes->size() *
                        std::ranges::count(image_->program.chunks, script.file, &Chunk::file));
    if ((pieces_ += piecesIn(*script.bytes)) > mostPieces)
        bridge_.halt(fmt::format("the scripts come to more than {} words and signs", mostPieces));
    const auto routine = compile(script.file, script.bytes, image_->program, outline_);
    if (!routine) {
        vm.spend(script.bytes->size());
        if (image_->skipped.insert(script.file).second) {
            diagnostics_.warning(routine.error().span, "syntax error, so the game skips this file: {}",
                                 routine.error().message);
            definitions_.otherContent.push_back({routine.error().span, "a file with a syntax error"});
        }
        return;
    }
    vm.loadConstants();
    auto* const place = vm.top();
    vm.push(vm.newClosure(*routine, 0));
    vm.call(place, Machine::all);
}

void Loader::warnOf(const Error& error) {
    if (!image_->warned.insert(error.span).second)
        return;
    diagnostics_.warning(error.span, "{}; the game stops loading this file here",
                         error.message.substr(0, 2 * longestName));
    definitions_.otherContent.push_back({error.span, "the rest of a file that has an error"});
}

template <class Work>
void Loader::guard(const Script& script, Work work) {
    if (image_->fault)
        return;
    try {
        if (const auto error = bridge_.vm.attempt(work))
            warnOf(*error);
    } catch (const Halt& halt) {
        image_->fault = {halt.span.file ? halt.span : Span{script.file}, halt.message};
        diagnostics_.warning(image_->fault->span, "no Lua after this is loaded");
    }
    bridge_.vm.clearStack();
}

void Loader::load(const Script& script) {
    package_ = script.package;
    ended_ = {};
    guard(script, [&] { run(script); });
    definitions_.openEnd = ended_ == script.file ? script.file : FileId();
}

// An error inside it ends that file alone.
void Loader::runFile(std::string_view path) {
    const auto found = std::ranges::find_if(scripts_, [&](const Script& script) {
        return script.package == package_ && script.bytes && !script.luaPath.empty() &&
               equalsIgnoringCase(script.luaPath, path);
    });
    if (found == scripts_.end())
        bridge_.vm.fail(fmt::format("this add-on has no Lua/{}", path.substr(0, longestName)));
    if (const auto error = bridge_.vm.attempt([&] { run(*found); }))
        warnOf(*error);
}

void Loader::bindActions(const Script& soc) {
    guard(soc, [&] {
        for (const auto& [state, source] : definitions_.stateSources)
            if (source.settings[actionKey].span.file == soc.file)
                bridge_.vm.set(bridge_.store(Store::StateActions), number(state),
                               bridge_.definitionOf(definitions_.state(state).action));
    });
}

Value Loader::takeSlot(std::string_view name) {
    auto& vm = bridge_.vm;
    vm.spend(1000 + name.size());
    const auto others = definitions_.otherSlots.size();
    const auto slot =
        declareSlot(definitions_, name.substr(0, longestName), sources_.placeOfText(name), diagnostics_);
    // It may hide one of the game's names that has been read already.
    if (const auto known = vm.findString(toUpper(name)); !known.isNil())
        vm.stringOf(known).global = {};
    return slot                                      ? number(*slot)
           : definitions_.otherSlots.size() > others ? number(otherSlotNumber(definitions_, others))
                                                     : Value::none();
}

void Loader::addHook(Hook hook, std::int32_t type, Value function) {
    auto& functions = bridge_.store(Store::Hooks);
    auto& all = image_->hooks[static_cast<std::size_t>(hook)];
    bridge_.vm.spend(200 + all.size() / 4);
    all.insert(std::ranges::upper_bound(all, type, {}, &Image::Hooked::type), {type, functions.length});
    bridge_.vm.append(functions, function);
    if (setsUp(hook) && function.isClosure())
        image_->setUpRoutines.push_back(bridge_.vm.at<Closure>(function.payload()).routine);
}

std::optional<std::int32_t> Loader::declareAction(std::string_view name) {
    auto& names = definitions_.actionNames;
    const auto place = bridge_.vm.where();
    bridge_.vm.spend(1000);
    const auto known = names.find(name);
    const auto action = known ? known : names.add(std::string(name), place);
    if (action)
        definitions_.luaActions[*action] = place;
    noteOtherContent(fmt::format("the function {}", name.substr(0, longestName)));
    return action;
}

std::int32_t Loader::actionFor(Value function) {
    auto& vm = bridge_.vm;
    vm.spend(200 + 4 * definitions_.luaActions.size());
    for (const auto& [action, place] : definitions_.luaActions)
        if (bridge_.definitionOf(action) == function)
            return action;
    const auto* routine = function.isClosure()
                              ? image_->program.routines[vm.at<Closure>(function.payload()).routine].get()
                              : nullptr;
    // In brackets, since SOC cannot name it.
    const auto name = fmt::format("({})", routine && routine->name != "action" ? routine->name : "function");
    auto& names = definitions_.actionNames;
    const auto place = routine ? routine->span : vm.where();
    const auto known = names.find(name);
    const auto action = known ? *known : names.add(name, place).value_or(1);
    definitions_.luaActions.emplace(action, place);
    return action;
}

void Loader::print(std::string text) {
    noteOtherContent("this call of print");
    if (image_->printed.size() < mostPrinted)
        image_->printed.push_back({bridge_.vm.where(), std::move(text)});
}

void Loader::noteOtherContent(std::string what) {
    if (const auto place = bridge_.vm.where(); noted_.insert(place).second)
        definitions_.otherContent.push_back({place, std::move(what)});
}

void Loader::noteNotRun(const std::string& what) {
    noteOtherContent(what);
    if (const auto place = bridge_.vm.where(); notRun_.insert(place).second)
        diagnostics_.warning(place, "the preview does not run {}", what);
}

void Loader::readRamps() {
    auto& vm = bridge_.vm;
    const auto colours = vm.get(bridge_.store(Store::CustomFields), handle(Kind::Rows, colourRows));
    std::uint32_t place = 0;
    for (Node colour; colours.isTable() && !(colour = vm.nextPair(vm.tableOf(colours), place)).key.isNil();) {
        if (!colour.key.isNumber() || !colour.value.isTable())
            continue;
        const auto named = vm.get(vm.tableOf(colour.value), vm.findString("ramp"));
        const auto ramp = named.isTable() ? named : vm.get(vm.tableOf(colour.value), number(2));
        for (std::size_t index = 0; ramp.isTable() && index < std::tuple_size_v<ColourRamp>; ++index)
            definitions_.ramps[colour.key.number()][index] = static_cast<std::uint8_t>(
                vm.get(vm.tableOf(ramp), number(static_cast<int>(index) + 1)).number());
    }
}

std::shared_ptr<const Image> Loader::finish() {
    if (image_->fault)
        return image_;
    auto& vm = bridge_.vm;
    readRamps();
    sources_.warn(image_->warned, diagnostics_);
    reviewNames(bridge_, outline_, image_->warned, diagnostics_);
    vm.forgetGlobals();
    vm.collect({});
    image_->fingerprint = vm.fingerprint(static_cast<std::size_t>(Shelf::Globals));
    image_->arena = arena_.snapshot();
    return image_;
}

} // namespace diorama::srb2::lua
