#include "plugins/papermario/types/states.h"

#include "core/base/words.h"
#include "plugins/papermario/files/contents.h"
#include "plugins/papermario/runtime/constants.h"

#include <algorithm>

namespace diorama::papermario {
namespace {

/// A name as the source writes it, inside `N()`.
std::string_view unprefixed(std::string_view name, const ScannedFile& file) {
    return name.starts_with(file.namePrefix) ? name.substr(file.namePrefix.size()) : name;
}

struct AiCall {
    const Instruction* call = nullptr;
    const ScannedFile* file = nullptr;
};

/// Those of an NPC's AI script, and of the scripts that it runs.
std::vector<AiCall> aiCallsOf(const Sources& sources, const Part& settings) {
    std::vector<const Script*> scripts{sources.findScript(targetOf(partAt(settings, "ai")), settings.file)};
    std::vector<AiCall> calls;
    for (std::size_t at = 0; at < scripts.size(); ++at)
        for (const auto& instruction :
             scripts[at] ? std::span(scripts[at]->instructions) : std::span<const Instruction>()) {
            const auto* file = scripts[at]->whole.file;
            if (instruction.is(Op::Call))
                calls.push_back({&instruction, file});
            else if (instruction.is(Op::ExecWait) || instruction.is(Op::Jump))
                if (const auto* next = sources.findScript(instruction.target(0), file);
                    std::ranges::count(scripts, next) == 0)
                    scripts.push_back(next);
        }
    return calls;
}

c::StateMachine ownStates(const AiCall& ai, const c::Outline& outline) {
    const auto* function = outline.findFunction(unprefixed(ai.call->callee(), *ai.file), {}, ai.file->file);
    if (!function)
        return {};
    static const auto constants = gameConstants("AI_");
    c::StateTracer tracer(outline,
                          {.variables = {"$->functionTemp[0]", "$->AI_TEMP_STATE"},
                           .startFlag = "isInitialCall",
                           .constants = [](std::string_view name) {
                               const auto found = std::ranges::find(constants, name, &NamedValue::name);
                               return found == constants.end() ? std::nullopt : std::optional(found->value);
                           }});
    tracer.trace(*function);
    // With one, the variable is some counter.
    return tracer.values().size() > 1 ? tracer.finish() : c::StateMachine();
}

class GraphBuilder {
public:
    std::size_t state(std::string_view name, Span span, std::string detail = {}) {
        const auto found = std::ranges::find(graph.states, name, &StateGraph::State::name);
        const auto index = static_cast<std::size_t>(found - graph.states.begin());
        if (found == graph.states.end())
            graph.states.push_back({std::string(name), span, std::move(detail)});
        return index;
    }

    void join(std::size_t from, std::size_t to, Span span) {
        if (from != to && std::ranges::none_of(graph.transitions, [&](const auto& way) {
                return way.from == from && way.to == to;
            }))
            graph.transitions.push_back({from, to, span});
    }

    StateGraph graph;
};

StateGraph stockGraph(const AiCall& ai, const Part& settings) {
    const auto round = stockAiRound(ai.call->callee());
    const auto site = ai.call->site;
    const bool isGuard = round == "guard";
    constexpr int hopsOnSight = 1;
    GraphBuilder builder;
    const auto start = builder.state(round, site, "looks for the player");
    const auto other = isGuard ? builder.state("return", site, "walks back to its post")
                               : builder.state("loiter", site, "waits, and looks about");
    const auto alert = (static_cast<int>(numberAt(settings, "actionFlags")) & hopsOnSight) != 0
                           ? builder.state("alert", site, "hops")
                           : builder.state("chase", site, "runs at the player");
    const auto chase = builder.state("chase", site, "runs at the player");
    const auto lost = builder.state("lost", site, "waits, then gives up");
    const auto stunned = builder.state("stunned", site, "after the player has fled from it");
    const auto back = isGuard ? other : start;
    for (const auto& [from, to] : {std::pair{start, isGuard ? start : other},
                                   {other, start},
                                   {start, alert},
                                   {other, alert},
                                   {alert, chase},
                                   {chase, lost},
                                   {lost, back},
                                   {stunned, back}})
        builder.join(from, to, site);
    builder.graph.note = fmt::format("{} is the game's own, so its states have no source here and lead to "
                                     "its call. A battle can stun it in any state.",
                                     unprefixed(ai.call->callee(), *ai.file));
    return std::move(builder.graph);
}

StateGraph npcGraph(const Sources& sources, const Part& settings, const c::Outline& outline) {
    for (const auto& ai : aiCallsOf(sources, settings)) {
        if (auto own = ownStates(ai, outline); !own.values.empty())
            return std::move(own.graph);
        if (!stockAiRound(ai.call->callee()).empty())
            return stockGraph(ai, settings);
    }
    return {.note = "It has no states: no AI script of its calls a function that has source here and keeps "
                    "them in functionTemp[0]."};
}

/// An entity's state is the callback that its script has set.
class EntityTracer {
public:
    EntityTracer(const c::Outline& outline, const ScannedFile& file) : outline_(outline), file_(file) {}

    StateGraph trace(std::string_view script) {
        run(outline_.findTable(unprefixed(script, file_), file_.file), 0, std::nullopt, {});
        if (builder_.graph.states.empty())
            builder_.graph.note = "It has no states: its script sets no callback.";
        return std::move(builder_.graph);
    }

private:
    static c::Words argumentsAt(c::Words words, std::size_t at) {
        return at + 1 < words.size() && words[at + 1].text == "("
                   ? words.subspan(at + 2, c::closerOf(words, at + 1) - at - 2)
                   : c::Words();
    }

    void run(c::Words script, std::size_t at, std::optional<std::size_t> from, Span cause) {
        for (; at < script.size() && passed_.emplace(&script[at], from).second; ++at) {
            const auto command = script[at].text;
            const auto arguments = argumentsAt(script, at);
            if (command == "es_End")
                return;
            if (command == "es_Restart")
                return run(script, 0, from, cause);
            if (arguments.empty())
                continue;
            if (command == "es_Jump")
                return run(outline_.findTable(arguments.back().text, file_.file), 0, from, cause);
            if (command == "es_Goto")
                return run(script, labelIn(script, arguments[0].text), from, cause);
            const auto* function = outline_.findFunction(arguments[0].text, {}, file_.file);
            if (command == "es_SetCallback" && function) {
                const auto delay = outline_.valueOf(c::splitAt(arguments, ",").back());
                const auto state = builder_.state(symbolOf(*function), function->span,
                                                  delay > 0 ? counted(*delay, "frame") : "");
                if (from)
                    builder_.join(*from, state, cause.file ? cause : script[at].span);
                from = state;
                cause = {};
            }
            for (std::size_t index = 0; function && index < function->body.size(); ++index)
                if (const auto given = argumentsAt(function->body, index);
                    function->body[index].text == "set_entity_commandlist" && !given.empty())
                    switchScript(given.back(), from);
        }
    }

    void switchScript(const c::Word& name, std::optional<std::size_t> from) {
        const auto script = outline_.findTable(name.text, file_.file);
        if (script.empty())
            builder_.graph.note = fmt::format(
                "A callback goes on with the script in '{}', so that way is not drawn.", name.text);
        run(script, 0, from, name.span);
    }

    /// Label 0 is the start, unless the script sets it.
    static std::size_t labelIn(c::Words script, std::string_view label) {
        for (std::size_t at = 0; at + 2 < script.size(); ++at)
            if (script[at].text == "es_Label" && script[at + 2].text == label)
                return at;
        return 0;
    }

    std::string symbolOf(const c::Outline::Function& function) const {
        const auto name = file_.namePrefix + std::string(function.name);
        return file_.written->declared.contains(name) ? name : std::string(function.name);
    }

    const c::Outline& outline_;
    const ScannedFile& file_;
    GraphBuilder builder_;
    std::set<std::pair<const c::Word*, std::optional<std::size_t>>> passed_;
};

} // namespace

std::string_view stockAiRound(std::string_view callable) {
    return callable == "BasicAI_Main"                    ? "wander"
           : callable.ends_with("GuardAI_Main")          ? "guard"
           : callable.ends_with("PatrolNoAttackAI_Main") ? "patrol"
                                                         : "";
}

std::map<std::string, c::StateMachine> statesOfOwnAi(const Level& level, const FileReader& files) {
    const auto& sources = contentsOf(level).sources;
    const c::Outline outline(level.scripts, level.project.includePaths, files, "N");
    std::map<std::string, c::StateMachine> all;
    for (const auto& settings : sources.allOf("NpcSettings"))
        for (const auto& ai : aiCallsOf(sources, settings))
            if (auto machine = ownStates(ai, outline); !machine.values.empty())
                all.emplace(ai.call->callee(), std::move(machine));
    return all;
}

StateGraph stateGraphOf(const Level& level, const ObjectType& type, const FileReader& files) {
    const auto& sources = contentsOf(level).sources;
    const auto record = sources.find(type.key);
    if (!record)
        return {.note = "It is one of the game's own, and has no source among the map's files."};
    const c::Outline outline(level.scripts, level.project.includePaths, files, "N");
    if (record->variable->typeName == "NpcSettings")
        return npcGraph(sources, *record, outline);
    return EntityTracer(outline, *record->file).trace(targetOf(partAt(*record, "updateEntityScript")));
}

} // namespace diorama::papermario
