#include "plugins/galaxy/types/nerves.h"

#include "core/base/lists.h"
#include "core/c/written/state_tracer.h"

#include <fmt/core.h>

#include <algorithm>

namespace diorama::galaxy {
namespace {

using Function = c::Outline::Function;

/// Its name in `&Name::sInstance`, `GET_NERVE(Owner, Name)` or `GET_NERVE_ANON(Name)`; otherwise empty.
std::string_view nerveIn(c::Words words) {
    const auto count = words.size();
    if (count >= 4 && words[0].text == "&" && words[count - 1].text == "sInstance")
        return words[count - 3].text;
    return count >= 4 && words[0].text.starts_with("GET_NERVE") && c::closerOf(words, 1) + 1 == count
               ? words[count - 2].text
               : "";
}

class NerveTracer {
public:
    NerveTracer(const c::Outline& outline, std::string_view actor)
        : outline_(outline), actor_(actor), tracer_(outline, syntax()) {

        for (auto name = actor; !name.empty() && classes_.insert(name).second;)
            name = outline.baseOf(name);
        for (const auto& words : outline.files())
            readMacros(words);
    }

    StateGraph trace() {
        for (const auto* name : {"init", "initAfterPlacement"})
            if (const auto* function = method(name))
                tracer_.traceStart(*function);
        for (const auto& function : outline_.functions())
            if (isCalledByEngine(function))
                tracer_.trace(function);
        // Each may name more.
        for (std::size_t at = 0; at < tracer_.values().size(); ++at)
            traceNerve(tracer_.values()[at]);
        return tracer_.finish().graph;
    }

private:
    struct Declaration {
        Span span;
        /// The method that it runs each frame, or null.
        const Function* run = nullptr;
    };

    c::StateSyntax syntax() {
        return {.noun = "nerve",
                .setters = {{"setNerve"},
                            {"initNerve"},
                            {"trySetNerve", 1, true},
                            {"setNerveAtStep", 1, true},
                            {"setNerveAtBckStopped", 1, true}},
                .testers = {{"isNerve"}},
                .valueOf = [this](c::Words words) -> std::optional<std::int64_t> {
                    const auto name = nerveIn(words);
                    if (name.empty())
                        return std::nullopt;
                    addOnce(names_, name);
                    return std::ranges::find(names_, name) - names_.begin();
                }};
    }

    const Function* method(std::string_view name) const {
        const auto* function = outline_.findFunction(name, actor_);
        return function && !function->owner.empty() ? function : nullptr;
    }

    void readMacros(c::Words words) {
        for (std::size_t at = 0; at + 2 < words.size(); ++at) {
            const auto macro = words[at].text;
            const bool addsPrefix = macro.starts_with("NEW_NERVE") || macro == "NERVE_DECL_EXE";
            if (words[at + 1].text != "(" ||
                !(addsPrefix || macro.starts_with("NERVE_DECL") || macro == "INIT_NERVE_NEW"))
                continue;
            const auto given = c::splitAt(words.subspan(at + 2, c::closerOf(words, at + 1) - at - 2), ",");
            if (std::ranges::any_of(given, [](c::Words part) { return part.empty(); }))
                continue;
            if (given.size() < 3) {
                declared_.try_emplace(given[0][0].text, Declaration{given[0][0].span});
            } else if (classes_.contains(given[1].back().text)) {
                const auto* run = method(fmt::format("{}{}", addsPrefix ? "exe" : "", given[2].back().text));
                declared_[given[0][0].text] = {given[0][0].span, run};
                runByNerves_.insert(run);
            }
        }
    }

    /// What a nerve that is written out calls on its actor.
    std::vector<const Function*> calledByExecute(std::string_view nerve) const {
        const auto* execute = outline_.findFunction("execute", nerve);
        const auto body = execute ? execute->body : c::Words();
        std::vector<const Function*> called;
        for (std::size_t at = 1; at + 1 < body.size(); ++at)
            if (const auto* function =
                    body[at - 1].text == "->" && body[at + 1].text == "(" ? method(body[at].text) : nullptr)
                called.push_back(function);
        return called;
    }

    /// A method that neither a nerve nor another method calls, such as `control`, runs under every nerve.
    bool isCalledByEngine(const Function& function) const {
        if (method(function.name) != &function || runByNerves_.contains(&function) ||
            classes_.contains(function.name) || function.name.starts_with("init"))
            return false;
        return std::ranges::none_of(outline_.functions(), [&](const Function& other) {
            if (&other == &function ||
                (!classes_.contains(other.owner) && other.name != "execute" && other.name != "executeOnEnd"))
                return false;
            for (std::size_t at = 1; at + 1 < other.body.size(); ++at)
                if (other.body[at].text == function.name && other.body[at + 1].text == "(" &&
                    other.body[at - 1].text != "::")
                    return true;
            return !other.body.empty() && other.body[0].text == function.name;
        });
    }

    void traceNerve(std::int64_t value) {
        const auto name = names_[value];
        const auto declaration = declared_.contains(name) ? declared_.at(name) : Declaration();
        const auto runs = declaration.run ? std::vector{declaration.run} : calledByExecute(name);
        tracer_.describe(value, {std::string(name), runs.empty() ? declaration.span : runs[0]->span,
                                 std::string(runs.empty() ? "" : runs[0]->name)});
        for (const auto* function : runs)
            tracer_.trace(*function, c::StateSet::only(value));
    }

    const c::Outline& outline_;
    std::string_view actor_;
    std::set<std::string_view> classes_;
    std::vector<std::string_view> names_;
    std::map<std::string_view, Declaration> declared_;
    std::set<const Function*> runByNerves_;
    c::StateTracer tracer_;
};

} // namespace

StateGraph stateGraphOf(const Level& level, const ObjectType& type, const FileReader& files) {
    if (!type.span.file || type.span.file.isBuiltIn())
        return {.note = "It has no class among the level's files."};
    const c::Outline outline(level.scripts, level.project.includePaths, files);
    auto graph = NerveTracer(outline, type.key).trace();
    if (graph.states.empty() && graph.note.empty())
        graph.note = "It has no nerves.";
    return graph;
}

} // namespace diorama::galaxy
