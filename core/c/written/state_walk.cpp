// The pass through one function that `StateTracer` makes.
#include "core/c/allowance.h"
#include "core/c/written/state_tracer.h"

#include <algorithm>
#include <fmt/core.h>
#include <utility>

namespace diorama::c {
namespace {

/// Of statements and calls together, so that damaged sources cannot use up the stack.
constexpr int deepestNesting = 200;
/// A function that is reached in more ways than this is taken to run in any state.
constexpr std::size_t mostVisits = 64;
/// No constant is larger, so a step never overflows.
constexpr std::int64_t farthestState = std::int64_t{1} << 53;

std::string_view textAt(Words words, std::size_t at) {
    return at < words.size() ? words[at].text : std::string_view();
}

Words inside(Words words, std::size_t open) {
    return open < words.size() ? words.subspan(open + 1, std::max(closerOf(words, open), open + 1) - open - 1)
                               : Words();
}

Words unbracketed(Words words) {
    while (textAt(words, 0) == "(" && closerOf(words, 0) + 1 == words.size())
        words = inside(words, 0);
    return words;
}

/// From `start` to the end of its expression.
Words expressionAt(Words words, std::size_t start) {
    auto end = start = std::min(start, words.size());
    for (; end < words.size() && std::string_view(";,)]}").find(words[end].text) == std::string_view::npos;
         ++end)
        if (words[end].text == "(" || words[end].text == "[")
            end = std::min(closerOf(words, end), words.size() - 1);
    Allowance::spendSteps(end - start);
    return words.subspan(start, end - start);
}

std::string spelling(Words words) {
    std::string text;
    for (const auto& word : words)
        text += fmt::format("{}{}",
                            &word != words.data() && (&word)[-1].span.end() != word.span.offset ? " " : "",
                            word.text);
    return text;
}

bool isStep(std::string_view sign) {
    return sign == "++" || sign == "--";
}

bool isCompoundAssignment(std::string_view sign) {
    return sign.size() == 2 && sign[1] == '=' && sign.find_first_of("+-*/%|&^") == 0;
}

bool isChanged(std::string_view name, Words body) {
    Allowance::spendSteps(body.size());
    for (std::size_t at = 0; at < body.size(); ++at)
        if (const auto next = textAt(body, at + 1);
            body[at].text == name && textAt(body, at - 1) != "." && textAt(body, at - 1) != "->" &&
            (next == "=" || isStep(next) || isCompoundAssignment(next) || isStep(textAt(body, at - 1))))
            return true;
    return false;
}

bool has(const std::vector<std::string>& names, std::string_view name) {
    return std::ranges::find(names, name) != names.end();
}

} // namespace

/// One pass through one function. `now_` holds the states that the object can be in at the word being read.
class StateTracer::Walk {
public:
    Walk(StateTracer& tracer, const Outline::Function& function, StateSet states, Arguments arguments)
        : tracer_(tracer), syntax_(tracer.syntax_), function_(function), arguments_(std::move(arguments)),
          now_(std::move(states)) {}

    StateSet run() {
        block(function_.body);
        return now_ | returned_;
    }

private:
    struct Switch {
        bool isOnState = false;
        StateSet entered;
        /// Those that no `case` names.
        StateSet others;
    };
    struct Outcome {
        StateSet whenTrue = StateSet::all();
        StateSet whenFalse = StateSet::all();
    };

    void block(Words words) {
        for (std::size_t at = 0; at < words.size();)
            at = statement(words, at);
    }

    /// These give the index after what they read.
    std::size_t statement(Words words, std::size_t at) {
        if (at >= words.size() || tracer_.depth_ > deepestNesting)
            return words.size();
        ++tracer_.depth_;
        const auto next = statementByKind(words, at);
        --tracer_.depth_;
        return next;
    }

    std::size_t statementByKind(Words words, std::size_t at) {
        const auto first = words[at].text;
        const bool hasBrackets = textAt(words, at + 1) == "(";
        if (first == "{") {
            block(inside(words, at));
            return closerOf(words, at) + 1;
        }
        if (first == "if" && hasBrackets)
            return ifStatement(words, at);
        if (first == "switch" && hasBrackets)
            return switchStatement(words, at);
        if (first == "case" || (first == "default" && textAt(words, at + 1) == ":"))
            return label(words, at);
        if (first == "do" || ((first == "for" || first == "while") && hasBrackets))
            return loop(words, at);
        auto end = at;
        for (; end < words.size() && words[end].text != ";"; ++end)
            if (words[end].text == "(" || words[end].text == "{")
                end = std::min(closerOf(words, end), words.size() - 1);
        effects(words.subspan(at, end - at));
        if (auto* exit = first == "return"                         ? &returned_
                         : first == "break" || first == "continue" ? &broken_
                                                                   : nullptr)
            *exit = *exit | std::exchange(now_, {});
        return end + 1;
    }

    std::size_t ifStatement(Words words, std::size_t at) {
        const auto condition = inside(words, at + 1);
        effects(condition);
        const auto outcome = test(condition, 0);
        const auto before = std::exchange(now_, now_ & outcome.whenTrue);
        const auto first = splitAt(condition, "||").front();
        const bool wasStarting =
            std::exchange(tracer_.isStarting_,
                          tracer_.isStarting_ || (first.size() == 1 && first[0].text == syntax_.startFlag));
        at = statement(words, closerOf(words, at + 1) + 1);
        tracer_.isStarting_ = wasStarting;
        const auto afterThen = std::exchange(now_, before & outcome.whenFalse);
        if (textAt(words, at) == "else")
            at = statement(words, at + 1);
        now_ = now_ | afterThen;
        return at;
    }

    std::size_t loop(Words words, std::size_t at) {
        if (words[at++].text != "do") {
            effects(inside(words, at));
            at = closerOf(words, at) + 1;
        }
        const auto before = now_;
        auto outer = std::exchange(broken_, {});
        at = statement(words, at);
        now_ = now_ | before | std::exchange(broken_, std::move(outer));
        return at;
    }

    std::size_t switchStatement(Words words, std::size_t at) {
        effects(inside(words, at + 1));
        const auto open = closerOf(words, at + 1) + 1;
        const auto body = inside(words, open);
        Switch own{isVariable(inside(words, at + 1)), now_, now_};
        bool hasDefault = false;
        for (std::size_t index = 0; index < body.size(); ++index) {
            hasDefault = hasDefault || body[index].text == "default";
            if (body[index].text == "{")
                index = closerOf(body, index);
            else if (const auto value = own.isOnState && body[index].text == "case"
                                            ? stateNamed(labelAt(body, index))
                                            : std::nullopt)
                own.others = own.others & ~StateSet::only(*value);
        }
        now_ = {};
        auto outerBreaks = std::exchange(broken_, hasDefault ? StateSet() : own.others);
        auto outer = std::exchange(switch_, std::move(own));
        block(body);
        switch_ = std::move(outer);
        now_ = now_ | std::exchange(broken_, std::move(outerBreaks));
        return closerOf(words, open) + 1;
    }

    static Words labelAt(Words words, std::size_t at) {
        const auto rest = words.subspan(at + 1);
        const Words label(rest.begin(), std::ranges::find(rest, ":", &Word::text));
        Allowance::spendSteps(label.size());
        return label;
    }

    std::size_t label(Words words, std::size_t at) {
        const auto expression = labelAt(words, at);
        if (!switch_.isOnState || expression.empty()) {
            now_ = now_ | switch_.others;
        } else if (const auto value = stateNamed(expression)) {
            tracer_.describe(*value, {.span = spanOf(expression)});
            now_ = now_ | (switch_.entered & StateSet::only(*value));
        } else {
            tracer_.addNote(fmt::format("{} has a case, {}, whose value is not in the sources.",
                                        function_.name, spelling(expression)));
        }
        return at + expression.size() + 2;
    }

    /// How many words at `at` spell the state's variable; 0 if they do not.
    std::size_t variableLength(Words words, std::size_t at, bool followsMacros = true) const {
        if (at >= words.size() || !words[at].isName() || isMember(words, at))
            return 0;
        for (std::string_view rest : syntax_.variables) {
            auto end = at;
            if (rest.starts_with('$')) {
                rest.remove_prefix(1);
                ++end;
            }
            for (; end < words.size() && rest.starts_with(words[end].text); ++end)
                rest.remove_prefix(words[end].text.size());
            if (rest.empty())
                return end - at;
        }
        const auto macro = unbracketed(
            followsMacros ? tracer_.outline_.findMacro(words[at].text, words[at].span.file) : Words());
        return !macro.empty() && variableLength(macro, 0, false) == macro.size() ? 1 : 0;
    }

    bool isVariable(Words words) const {
        words = unbracketed(words);
        return !words.empty() && variableLength(words, 0) == words.size();
    }

    /// Of another object than `this`.
    static bool isMember(Words words, std::size_t at) {
        const auto before = textAt(words, at - 1);
        return before == "." || (before == "->" && textAt(words, at - 2) != "this");
    }

    /// A parameter stands for the constant that was passed.
    Words resolved(Words expression) const {
        expression = unbracketed(expression);
        const auto passed = expression.size() == 1 ? arguments_.find(expression[0].text) : arguments_.end();
        return passed == arguments_.end() ? expression : passed->second;
    }

    std::optional<std::int64_t> valueOf(Words expression) const {
        return syntax_.valueOf ? syntax_.valueOf(expression)
                               : tracer_.outline_.valueOf(expression, syntax_.constants);
    }

    Arguments constantsPassed(const Outline::Function& callee, Words list) const {
        Arguments constants;
        const auto parameters = splitAt(callee.parameters, ",");
        const auto given = splitAt(list, ",");
        for (std::size_t at = 0; at < std::min(parameters.size(), given.size()); ++at)
            if (const auto value = resolved(given[at]); !parameters[at].empty() && valueOf(value) &&
                                                        !isChanged(parameters[at].back().text, callee.body))
                constants[parameters[at].back().text] = value;
        return constants;
    }

    std::optional<std::int64_t> stateNamed(Words expression) {
        expression = resolved(expression);
        const auto value = valueOf(expression);
        if (!value)
            return value;
        auto& state = tracer_.stateOf(*value);
        if (state.name.empty() && !tracer_.isStarting_ && expression.size() == 1 && expression[0].isName())
            state.name = expression[0].text;
        if (!state.span.file)
            state.span = spanOf(expression);
        return value;
    }

    /// The argument that gives the state, if the call at `at` is one of `calls`.
    static Words stateArgument(Words words, std::size_t at, const std::vector<StateSyntax::Call>& calls) {
        for (const auto& call : calls) {
            if (words[at].text != call.name || textAt(words, at + 1) != "(" || isMember(words, at))
                continue;
            const auto arguments = splitAt(inside(words, at + 1), ",");
            if (call.argument < arguments.size() && (!call.takesThis || spelling(arguments[0]) == "this"))
                return arguments[call.argument];
        }
        return {};
    }

    Outcome test(Words condition, int depth) {
        condition = unbracketed(condition);
        if (condition.empty() || depth > deepestNesting || splitAt(condition, "?").size() > 1)
            return {};
        for (const std::string_view joint : {"||", "&&"}) {
            const auto parts = splitAt(condition, joint);
            if (parts.size() == 1)
                continue;
            auto whole = test(parts[0], depth + 1);
            for (const auto part : std::span(parts).subspan(1)) {
                const auto own = test(part, depth + 1);
                whole = joint == "||"
                            ? Outcome{whole.whenTrue | own.whenTrue, whole.whenFalse & own.whenFalse}
                            : Outcome{whole.whenTrue & own.whenTrue, whole.whenFalse | own.whenFalse};
            }
            return whole;
        }
        for (const std::string_view sign : {"==", "!="})
            if (const auto sides = splitAt(condition, sign); sides.size() == 2)
                return isVariable(sides[0]) || isVariable(sides[1])
                           ? isIn(sides[isVariable(sides[0]) ? 1 : 0], sign == "==")
                           : Outcome();
        if (condition[0].text == "!") {
            auto opposite = test(condition.subspan(1), depth + 1);
            return {std::move(opposite.whenFalse), std::move(opposite.whenTrue)};
        }
        const std::size_t name = textAt(condition, 1) == "::" || textAt(condition, 1) == "->" ? 2 : 0;
        return closerOf(condition, name + 1) + 1 == condition.size()
                   ? isIn(stateArgument(condition, name, syntax_.testers), true)
                   : Outcome();
    }

    Outcome isIn(Words state, bool holds) {
        const auto value = state.empty() ? std::nullopt : stateNamed(state);
        if (!value)
            return {};
        const auto one = StateSet::only(*value);
        return holds ? Outcome{one, ~one} : Outcome{~one, one};
    }

    void effects(Words words) {
        Allowance::spendSteps(words.size());
        for (std::size_t at = 0; at < words.size(); ++at) {
            if (const auto length = variableLength(words, at))
                useVariable(words, at, length);
            else if (const auto state = stateArgument(words, at, syntax_.setters); !state.empty())
                now_ = (words[at].text == syntax_.setters[0].name ? StateSet() : now_) |
                       enter(state, spanOf({&words[at], &state.back() + 1}));
            else if (words[at].isName() && textAt(words, at + 1) == "[" && isVariable(inside(words, at + 1)))
                dispatch(words[at]);
            else if (words[at].isName() && textAt(words, at + 1) == "(" && !isMember(words, at))
                call(words, at);
        }
    }

    void useVariable(Words words, std::size_t at, std::size_t length) {

        const auto sign = isStep(textAt(words, at - 1)) ? words[at - 1].text : textAt(words, at + length);
        const auto operand = expressionAt(words, at + length + 1);
        const auto whole = expressionAt(words, at);
        if (sign == "=") {
            now_ = enter(operand, spanOf(whole));
        } else if (isStep(sign) || isCompoundAssignment(sign)) {
            const auto size = isStep(sign) ? 1
                              : sign[0] == '+' || sign[0] == '-'
                                  ? tracer_.outline_.valueOf(operand, syntax_.constants)
                                  : std::nullopt;
            if (size && !now_.isAllBut)
                step(sign[0] == '+' ? *size : -*size, spanOf(whole));
            else
                now_ = computed(whole);
        }
    }

    void step(std::int64_t by, Span span) {
        for (const auto value : std::exchange(now_, {}).values) {
            const auto next = std::clamp(value + by, -farthestState, farthestState);
            record(StateSet::only(value), next, span);
            now_.values.insert(next);
        }
    }

    /// Gives the states that this leads to.
    StateSet enter(Words target, Span span, int depth = 0) {
        target = unbracketed(target);
        if (const auto choice = splitAt(target, "?"); choice.size() == 2 && depth < deepestNesting)
            if (const auto ways = splitAt(choice[1], ":"); ways.size() == 2) {
                const auto first = enter(ways[0], span, depth + 1);
                return first | enter(ways[1], span, depth + 1);
            }
        const auto value = stateNamed(target);
        if (!value)
            return computed(target);
        record(now_, *value, span);
        return StateSet::only(*value);
    }

    void record(const StateSet& from, std::int64_t to, Span span) {
        tracer_.stateOf(to);
        Allowance::spendSteps(tracer_.values_.size());
        Allowance::spendBytes(sizeof(Change) + 64 * from.values.size());
        if (!tracer_.isStarting_)
            tracer_.changes_.push_back({from, to, span});
        else if (!tracer_.start_)
            tracer_.start_ = to;
        else if (tracer_.start_ != to)
            tracer_.addNote(fmt::format("{} may start it in another {}.", function_.name, syntax_.noun));
    }

    StateSet computed(Words expression) {
        tracer_.addNote(fmt::format("{} computes its next {}, with {}, so that way is not drawn.",
                                    function_.name, syntax_.noun, spelling(expression)));
        return StateSet::all();
    }

    void call(Words words, std::size_t at) {
        const auto& name = words[at];
        const auto owner = textAt(words, at - 1) == "::" ? textAt(words, at - 2) : function_.owner;
        if (const auto list = inside(words, at + 1); has(syntax_.dispatchers, name.text) && !list.empty())
            dispatch(list.back());
        else if (const auto* function = tracer_.outline_.findFunction(name.text, owner, name.span.file))
            now_ = tracer_.follow(*function, now_, constantsPassed(*function, list));
        else if (has(syntax_.choosers, name.text))
            tracer_.addNote(fmt::format("The game's {} may choose another {}.", name.text, syntax_.noun));
    }

    void dispatch(const Word& table) {
        const auto before = now_;
        std::int64_t value = 0;
        for (const auto entry : splitAt(tracer_.outline_.findTable(table.text, table.span.file), ",")) {
            if (textAt(entry, 0) == "[")
                value = stateNamed(inside(entry, 0)).value_or(value);
            if (const auto* function = entry.empty() ? nullptr
                                                     : tracer_.outline_.findFunction(
                                                           entry.back().text, {}, entry.back().span.file)) {
                tracer_.describe(value, {.span = function->span, .detail = std::string(function->name)});
                now_ = now_ | tracer_.follow(*function, before & StateSet::only(value));
            }
            ++value;
        }
    }

    StateTracer& tracer_;
    const StateSyntax& syntax_;
    const Outline::Function& function_;
    Arguments arguments_;
    StateSet now_, returned_, broken_;
    Switch switch_;
};

StateSet StateTracer::follow(const Outline::Function& function, const StateSet& states,
                             const Arguments& arguments) {
    auto& visits = followed_[&function];
    const bool isExact = visits.size() < mostVisits;
    Visit key{isExact ? states : StateSet::all(), {}};
    for (const auto& [name, constant] : isExact ? arguments : Arguments())
        key.second.push_back(spanOf(constant));
    const auto [visit, isNew] = visits.try_emplace(key, key.first);
    if (isNew)
        visit->second = Walk(*this, function, key.first, isExact ? arguments : Arguments()).run();
    return visit->second;
}

} // namespace diorama::c
