#include "plugins/papermario/evt/debugging.h"

#include "core/c/debug/inspector.h"
#include "core/c/syntax/type.h"
#include "plugins/papermario/evt/state.h"
#include "plugins/papermario/npc/npcs.h"

#include <algorithm>
#include <charconv>

namespace diorama::papermario {
namespace {

constexpr std::int32_t firstVariable = -20'000'000, fixedCutoff = -220'000'000;

Variable wordVariable(std::string name, std::int32_t word) {
    if (word <= addressLimit)
        return {std::move(name), fmt::format("0x{:08X}", static_cast<std::uint32_t>(word)), "address"};
    if (word <= fixedCutoff)
        return {std::move(name), fmt::format("{}", wordAsFloat(word)), "float"};
    return {std::move(name), std::to_string(word), "integer"};
}

Variable group(std::string name, std::string summary, std::vector<Variable> members) {
    Variable whole{std::move(name), std::move(summary)};
    if (!members.empty())
        whole.parts = [members = std::move(members)] { return members; };
    return whole;
}

/// Only those that are set, since there are thousands.
Variable flagGroup(std::string_view kind, std::span<const std::int32_t> words) {
    std::vector<Variable> set;
    for (std::size_t index = 0; index < words.size() * 32; ++index)
        if (words[index / 32] >> (index % 32) & 1)
            set.push_back({fmt::format("{}({})", kind, index), "1", "flag"});
    auto summary = set.empty() ? "none set" : fmt::format("{} set", set.size());
    return group(fmt::format("{}s", kind), std::move(summary), std::move(set));
}

template <class Words>
Variable numberGroup(std::string_view kind, const Words& words) {
    std::vector<Variable> all;
    for (std::size_t index = 0; index < words.size(); ++index)
        all.push_back(wordVariable(fmt::format("{}({})", kind, index), words[index]));
    return group(fmt::format("{}s", kind),
                 fmt::format("{} not 0", words.size() - std::ranges::count(words, 0)), std::move(all));
}

std::vector<Variable> variablesOf(const Evt& script, const ScriptState& state) {
    std::vector<Variable> locals;
    for (std::size_t index = 0; index < script.varTable.size(); ++index)
        locals.push_back(wordVariable(fmt::format("LVar{:X}", index), script.varTable[index]));
    locals.insert(locals.end(),
                  {flagGroup("LocalFlag", script.varFlags), numberGroup("MapVar", state.mapVars),
                   flagGroup("MapFlag", state.mapFlags), numberGroup("AreaByte", state.areaBytes),
                   flagGroup("AreaFlag", state.areaFlags), numberGroup("GameByte", state.gameBytes),
                   flagGroup("GameFlag", state.gameFlags)});
    return locals;
}

/// To C, `MapFlag(3)` is only a number. This reads the variable that such a number names.
Variable followWord(Variable watch, const Build& build, const StoppedWorld& world, GuestPtr<Evt> script) {
    std::int32_t word = 0;
    const auto* end = watch.value.data() + watch.value.size();
    if (watch.isError || std::from_chars(watch.value.data(), end, word).ptr != end || word > firstVariable ||
        word <= fixedCutoff)
        return watch;
    // A host can write, so it gets a world of its own.
    Arena copy;
    copy.restore(world.arena.snapshot());
    Observer none;
    Host host(build, copy, none);
    try {
        const auto whole = readVariable(host, &host.at(script), word);
        const bool isWord = word > -60'000'000;
        const auto real =
            isWord ? readFloatVariable(host, &host.at(script), word) : static_cast<float>(whole);
        return {watch.name,
                static_cast<float>(whole) == real ? std::to_string(whole) : fmt::format("{}", real)};
    } catch (const c::Fault& fault) {
        return {.name = watch.name, .value = fault.what(), .isError = true};
    }
}

} // namespace

std::optional<std::uint32_t> DebuggedScript::object() const {
    for (const auto& slot : host_.arena.at<NpcState>(host_.world.npcs).slots)
        if (slot.object != 0 && slot.enemy && slot.enemy == script_.enemy)
            return slot.object;
    return std::nullopt;
}

std::vector<const Evt*> DebuggedScript::waiting() const {
    std::vector<const Evt*> found{&script_};
    // A parent is always the older, which keeps stray pointers from making a ring.
    for (const auto* scripts = &host_.ram.scripts;;) {
        const auto parent = std::ranges::find_if(*scripts, [&](const Evt& other) {
            return host_.pointerTo(other) == found.back()->blockingParent && other.id < found.back()->id;
        });
        if (parent == scripts->end())
            return found;
        found.push_back(&*parent);
    }
}

std::optional<std::uint32_t> DebuggedScript::thread() const {
    return waiting().back()->id;
}

int DebuggedScript::depth() const {
    return static_cast<int>(std::ranges::count_if(waiting(), [&](const Evt* script) {
        return scope_.lineOf(host_.build.compiled.spanAt(script->ptrCurLine)) != 0;
    }));
}

void DebuggedScript::reach() const {
    auto lines = host_.build.compiled.spanAt(script_.ptrCurLine);
    const auto* array = host_.build.program().globalAt(script_.ptrCurLine);
    if (array && array->address == script_.ptrCurLine && array->span.file == lines.file &&
        array->span < lines)
        lines = {lines.file, array->span.offset, lines.end() - array->span.offset};
    scope_.reach(lines);
}

void DebuggedScript::describe(const std::shared_ptr<const StoppedWorld>& world,
                              std::vector<StackFrame>& stack) const {
    const auto& build = host_.build;
    const c::Inspector inspector(world, host_.machine);
    for (const auto* script : waiting()) {
        const auto pointer = host_.pointerTo(*script);
        StackFrame frame{build.symbolAt(script->ptrCurLine), build.compiled.spanAt(script->ptrCurLine),
                         variablesOf(*script, scriptState(host_))};
        frame.locals.push_back(
            inspector.show("script", {build.program().namedTypes.find("Evt")->second, pointer.address}));
        frame.evaluate = [inspector, &build, world, pointer, file = frame.span.file](std::string_view watch) {
            return followWord(inspector.evaluate(watch, file), build, *world, pointer);
        };
        stack.push_back(std::move(frame));
    }
}

} // namespace diorama::papermario
