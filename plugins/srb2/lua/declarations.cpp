// Runs the declarations at the top level of a script. Functions, loops and conditions are not run.
#include "core/base/text.h"
#include "core/base/text_file.h"
#include "plugins/srb2/definitions/scripts.h"
#include "plugins/srb2/lua/known_value.h"
#include "plugins/srb2/lua/parser.h"

#include <algorithm>
#include <utility>

namespace diorama::srb2 {
namespace lua {
namespace {

using Kind = Known::Kind;
using Form = Expression::Kind;
using Values = std::vector<Known>;

constexpr std::size_t deepestDofile = 8;
constexpr int mostDofiles = 4096;
constexpr std::size_t longestString = 4096;
constexpr std::array<std::string_view, 7> builtins = {"mobjinfo", "states", "skincolors", "freeslot",
                                                      "rawset",   "dofile", "_G"};

Known unknown(std::string why) {
    return {Kind::Unknown, {}, std::move(why)};
}

bool isBuiltin(const Known& value, std::string_view name) {
    return value.kind == Kind::Builtin && value.text == name;
}

bool sameKey(const Known& left, const Known& right) {
    return left.kind == right.kind && left.number.value == right.number.value && left.text == right.text;
}

std::optional<Entry> entryOf(const Known& value) {
    if (value.kind != Kind::Type && value.kind != Kind::State)
        return std::nullopt;
    return Entry{value.kind == Kind::Type ? EntryKind::Type : EntryKind::State, value.number.value};
}

class Loader {
public:
    Loader(Definitions& definitions, const std::vector<Script>& all, Globals& globals,
           Diagnostics& diagnostics)
        : definitions_(definitions), all_(all), diagnostics_(diagnostics), tables_(globals.tables),
          globals_(globals.values) {}

    /// Gives what it returns. `ranToEnd` is false after an error or a `return`.
    Values runFile(const Script& script, bool& ranToEnd) {
        const auto start = static_cast<std::uint32_t>(byteOrderMarkLength(*script.bytes));
        const auto tree = parse(std::string_view(*script.bytes).substr(start), {script.file, start});
        ranToEnd = false;
        if (!tree) {
            diagnostics_.warning(tree.error().span, "syntax error, so the game skips this file: {}",
                                 tree.error().message);
            definitions_.otherContent.push_back({tree.error().span, "a file with a syntax error"});
            return {};
        }
        files_.push_back({&script});
        std::optional<Values> returned = Values();
        try {
            returned = run(*tree);
        } catch (const LoadError& error) {
            diagnostics_.warning(error.span, "{}; the game stops loading this file here", error.message);
            definitions_.otherContent.push_back({error.span, "the rest of a file that has an error"});
        }
        files_.pop_back();
        ranToEnd = !returned;
        return returned.value_or(Values());
    }

private:
    struct OpenFile {
        const Script* script = nullptr;
        std::vector<std::pair<std::string, Known>> locals;
        /// What `$` stands for.
        Values targets;
    };

    /// The owner is empty for a plain name.
    struct Place {
        std::optional<Known> owner;
        Known key;
    };

    std::string_view textOf(Span span) const {
        return std::string_view(*files_.back().script->bytes).substr(span.offset, span.length);
    }

    Setting settingOf(const Expression& value, Syntax syntax) const {
        return {value.span, syntax, value.kind == Form::Function ? "" : std::string(textOf(value.span))};
    }

    void skip(Span span, std::string what) {
        diagnostics_.warning(span, "the preview does not run {} yet", what);
        definitions_.otherContent.push_back({span, std::move(what)});
    }

    Known* findLocal(std::string_view name) {
        auto& locals = files_.back().locals;
        for (auto local = locals.rbegin(); local != locals.rend(); ++local)
            if (local->first == name)
                return &local->second;
        return nullptr;
    }

    Known lookUp(const std::string& name, Span at) {
        if (const auto* local = findLocal(name))
            return *local;
        if (const auto global = globals_.find(name); global != globals_.end())
            return global->second;
        if (std::ranges::find(builtins, name) != builtins.end())
            return {Kind::Builtin, {}, name};
        const auto constant = findConstant(definitions_, name);
        if (constant && (constant->first == name || (name.starts_with("sfx_") && name == toLower(name))))
            return {Kind::Number, {constant->second, constant->first}};
        const auto why =
            constant ? fmt::format("Lua spells {} as {}", name, constant->first) : whyUnknown(name);
        if (name.starts_with("MT_") || name.starts_with("S_") || name.starts_with("SKINCOLOR_"))
            throw LoadError{at, why};
        if (const auto action = name.starts_with("A_") ? definitions_.actionNames.find(name) : std::nullopt)
            return {Kind::Action, {*action}};
        // Diorama has every name of these families; of the others, the game may know more.
        const bool isNil = name.starts_with("SPR_") || name.starts_with("sfx_") || name.starts_with("MF_");
        return {isNil ? Kind::Nil : Kind::Unknown, {}, why};
    }

    Known row(const Known& list, const Known& key, Span at) const {
        const auto kind = list.text == "mobjinfo" ? Kind::Type
                          : list.text == "states" ? Kind::State
                                                  : Kind::Colour;
        const auto& names = kind == Kind::Type    ? definitions_.typeNames
                            : kind == Kind::State ? definitions_.stateNames
                                                  : definitions_.colourNames;
        if (key.kind != Kind::Number || key.number.value < 0 || key.number.value >= names.capacity())
            throw LoadError{at,
                            fmt::format("{} takes a number from 0 to {}", list.text, names.capacity() - 1)};
        return {kind, key.number};
    }

    static bool isList(const Known& value) {
        return isBuiltin(value, "mobjinfo") || isBuiltin(value, "states") || isBuiltin(value, "skincolors");
    }

    Known index(const Known& owner, const Known& key, Span at) {
        if (owner.kind == Kind::Unknown || key.kind == Kind::Unknown)
            return owner.kind == Kind::Unknown ? owner : key;
        if (isList(owner))
            return row(owner, key, at);
        if (const auto entry = entryOf(owner))
            return readField(definitions_, *entry, key.text);
        if (isBuiltin(owner, "_G") && key.kind == Kind::String)
            return lookUp(key.text, at);
        if (!owner.table)
            return unknown("this is not worked out yet");
        for (auto item = owner.table->items.rbegin(); item != owner.table->items.rend(); ++item)
            if (sameKey(item->key, key))
                return item->value;
        return unknown("the declarations give this no value");
    }

    Known table(const Expression& written) {
        auto& made = tables_.emplace_back(KnownTable{.text = textOf(written.span)});
        const auto tail =
            written.operands.empty() ? written.span.offset + 1 : written.operands.back().span.end();
        made.tail = {written.span.file, tail, written.span.end() - 1 - tail};
        for (std::int32_t position = 0; const auto& item : written.operands) {
            const bool isPair = item.kind == Form::Pair;
            auto key = isPair ? evaluate(item.operands[0]) : Known{Kind::Number, plainNumber(++position)};
            const auto& value = isPair ? item.operands[1] : item;
            made.items.push_back({std::move(key), evaluate(value), settingOf(value, Syntax::LuaTable)});
        }
        return {.kind = Kind::Table, .table = &made};
    }

    Known operate(const Expression& written) {
        const auto op = written.op;
        if (!isArithmetic(op) && op != Operator::Concatenate)
            return unknown(fmt::format("'{}' is not worked out yet", spellingOf(op)));
        Values operands;
        for (const auto& operand : written.operands) {
            auto& value = operands.emplace_back(evaluate(operand));
            if (value.kind == Kind::Nil)
                throw LoadError{operand.span, value.text.empty() ? "this is nil" : value.text};
            if (value.kind == Kind::Number && op == Operator::Concatenate)
                value = {Kind::String, {}, std::to_string(value.number.value)};
            if (value.kind != (op == Operator::Concatenate ? Kind::String : Kind::Number) ||
                value.text.size() > longestString)
                return value.kind == Kind::Unknown ? value : unknown("this is not worked out yet");
        }
        if (op == Operator::Concatenate)
            return {Kind::String, {}, operands[0].text + operands[1].text};
        if (operands.size() == 1)
            return {Kind::Number, applyUnary(op, operands[0].number)};
        if (const auto result = applyBinary(op, operands[0].number, operands[1].number))
            return {Kind::Number, *result};
        throw LoadError{written.span, "this divides by zero"};
    }

    Known evaluate(const Expression& written) {
        switch (written.kind) {
        case Form::Nil:
        case Form::Varargs: return {};
        case Form::True:
        case Form::False: return {Kind::Boolean, {written.kind == Form::True}};
        case Form::Number: return {Kind::Number, {written.number, written.text}};
        case Form::String: return {Kind::String, {}, written.text};
        case Form::Name: return lookUp(written.text, written.span);
        case Form::Target: return files_.back().targets.at(written.number);
        case Form::Function: return {Kind::Function};
        case Form::Table: return table(written);
        case Form::Unary:
        case Form::Binary: return operate(written);
        case Form::Index: {
            const auto owner = evaluate(written.operands[0]);
            return index(owner, evaluate(written.operands[1]), written.span);
        }
        case Form::Brackets: {
            auto inside = evaluate(written.operands[0]);
            if (inside.kind == Kind::Number && inside.number.precedence != Formula::whole)
                inside.number = bracketed(inside.number);
            return inside;
        }
        default: {
            const auto results = call(written);
            return results.empty() ? Known() : results.front();
        }
        }
    }

    /// At least `count`. A call that comes last gives all of its results.
    Values evaluate(std::span<const Expression> list, std::size_t count = 0) {
        Values values;
        for (const auto& written : list)
            if (&written == &list.back() && (written.kind == Form::Call || written.kind == Form::MethodCall))
                std::ranges::move(call(written), std::back_inserter(values));
            else
                values.push_back(evaluate(written));
        const bool mayGoOn = !values.empty() && values.back().kind == Kind::Unknown;
        values.resize(std::max(count, values.size()), mayGoOn ? Known(values.back()) : Known());
        return values;
    }

    Values freeslot(const Expression& written, const Values& names) {
        Values numbers;
        for (std::size_t place = 0; place < names.size(); ++place) {
            const auto at = written.operands[std::min(place + 1, written.operands.size() - 1)].span;
            const auto& name = names[place];
            if (name.kind == Kind::Unknown)
                skip(at, "the code that names this free slot");
            else if (name.kind != Kind::String)
                throw LoadError{at, "freeslot takes names in quotes"};
            const auto number = name.kind == Kind::String
                                    ? declareSlot(definitions_, name.text, at, diagnostics_)
                                    : std::nullopt;
            const auto constant = number ? findConstant(definitions_, name.text) : std::nullopt;
            numbers.push_back(!number ? unknown("this slot has no number in Diorama")
                              : constant && constant->second == *number
                                  ? Known{Kind::Number, {*number, constant->first}}
                                  : Known{Kind::Number, plainNumber(*number)});
        }
        return numbers;
    }

    Values dofile(const std::string& path, Span at) {
        const auto found = std::ranges::find_if(all_, [&](const Script& script) {
            return script.package == files_.back().script->package && script.bytes &&
                   !script.luaPath.empty() && equalsIgnoringCase(script.luaPath, path);
        });
        if (found == all_.end())
            throw LoadError{at, fmt::format("this add-on has no Lua/{}", path)};
        if (files_.size() > deepestDofile || ++dofiles_ > mostDofiles)
            throw LoadError{at, "these files run each other without end"};
        bool ranToEnd = false;
        return runFile(*found, ranToEnd);
    }

    Values call(const Expression& written) {
        const auto& callee = written.operands.front();
        // A name such as S_StartSound is a function, not a state that is missing.
        const bool isOurs =
            written.kind == Form::Call && callee.kind == Form::Name &&
            (findLocal(callee.text) || std::ranges::find(builtins, callee.text) != builtins.end());
        const auto function = isOurs ? evaluate(callee) : Known();
        const auto arguments = evaluate(std::span(written.operands).subspan(1));
        const bool startsWithText = !arguments.empty() && arguments[0].kind == Kind::String;
        if (isBuiltin(function, "freeslot"))
            return freeslot(written, arguments);
        if (isBuiltin(function, "dofile") && startsWithText)
            return dofile(arguments[0].text, written.span);
        if (isBuiltin(function, "rawset") && arguments.size() == 3 && isBuiltin(arguments[0], "_G")) {
            globals_[arguments[1].text] = named(arguments[2], arguments[1].text, written.span);
            return {arguments[0]};
        }
        const std::string name(written.kind == Form::MethodCall ? written.text
                               : callee.kind == Form::Name      ? callee.text
                               : callee.kind == Form::Index     ? textOf(callee.span)
                                                                : "a function");
        skip(written.span, name == "addHook" && startsWithText ? fmt::format("the {} hook", arguments[0].text)
                                                               : fmt::format("this call of {}", name));
        return {unknown(fmt::format("the result of {} is not known", name))};
    }

    /// A function is reported where it gets its name.
    Known named(Known value, std::string_view name, Span at) {
        if (value.kind == Kind::Function && value.text.empty()) {
            value.text = name;
            skip(at, fmt::format("the function {}", name));
        }
        return value;
    }

    void assignName(const std::string& name, const Known& value, Span at) {
        if (auto* local = findLocal(name)) {
            *local = value;
        } else if (value.kind == Kind::Function && toUpper(name).starts_with("A_")) {
            auto& actions = definitions_.actionNames;
            const auto known = actions.find(name);
            definitions_.luaActions[known ? *known : actions.add(name, at).value_or(0)] = at;
        } else if (globals_.contains(name) || value.kind == Kind::Unknown) {
            globals_[name] = value;
        } else {
            // An earlier file may have made it with rawset, in code that is not run.
            diagnostics_.warning(at, "the game refuses a new global such as {}; write 'local' before it",
                                 name);
            globals_[name] = value;
        }
    }

    void assignRow(const Known& target, const Known& value, Span at, Span statement) {
        if (!value.table)
            throw LoadError{at, "this takes a table"};
        for (const auto& item : value.table->items)
            named(item.value, "here", item.setting.span);
        if (const auto entry = entryOf(target))
            return assignEntry(definitions_, *entry, *value.table, at, diagnostics_);
        for (const auto& item : value.table->items)
            if (item.key.text == "ramp" || item.key.number.value == 2)
                assignRamp(definitions_, target.number.value, item.value);
        definitions_.otherContent.push_back({statement, "the skin colour " + target.number.text});
    }

    void assign(const Place& place, const KnownTable::Item& item, Span at, Span statement) {
        if (!place.owner)
            return assignName(place.key.text, item.value, at);
        const auto& owner = *place.owner;
        const bool isKnown = place.key.kind != Kind::Unknown;
        if (isKnown && isList(owner) && item.value.kind != Kind::Unknown)
            assignRow(row(owner, place.key, at), item.value, at, statement);
        else if (const auto entry = isKnown ? entryOf(owner) : std::nullopt)
            assignField(definitions_, *entry, item, statement, diagnostics_);
        else if (isKnown && owner.table)
            owner.table->items.push_back(item);
        else
            skip(statement, "this assignment");
    }

    void runAssignment(const Statement& statement) {
        std::vector<Place> places;
        Values current;
        for (const auto& target : statement.targets) {
            if (target.kind == Form::Name) {
                places.push_back({std::nullopt, {Kind::String, {}, target.text}});
                current.push_back(lookUp(target.text, target.span));
                continue;
            }
            auto owner = evaluate(target.operands[0]);
            const auto& place = places.emplace_back(Place{std::move(owner), evaluate(target.operands[1])});
            current.push_back(index(*place.owner, place.key, target.span));
        }
        files_.back().targets = std::move(current);
        const auto values = evaluate(statement.values, places.size());
        for (std::size_t at = 0; at < places.size(); ++at) {
            const auto span = statement.targets[at].span;
            const auto& written = statement.values[std::min(at, statement.values.size() - 1)];
            assign(
                places[at],
                {places[at].key, named(values[at], textOf(span), span), settingOf(written, Syntax::LuaField)},
                span, statement.span);
        }
    }

    /// Gives what a `return` gives, if one is reached.
    std::optional<Values> run(const Block& block) {
        using Step = Statement::Kind;
        const auto outerLocals = files_.back().locals.size();
        for (const auto& statement : block) {
            if (statement.kind == Step::Return)
                return evaluate(statement.values);
            if (statement.kind == Step::Local || statement.kind == Step::LocalFunction) {
                auto values = evaluate(statement.values, statement.names.size());
                for (std::size_t at = 0; const auto& name : statement.names)
                    files_.back().locals.emplace_back(name.text, named(values[at++], name.text, name.span));
            } else if (statement.kind == Step::Assign) {
                runAssignment(statement);
            } else if (statement.kind == Step::Call) {
                call(statement.values.front());
            } else if (statement.kind != Step::Do) {
                skip(statement.span, statement.kind == Step::If ? "this 'if'" : "this loop");
            } else if (auto returned = run(statement.blocks.front())) {
                return returned;
            }
        }
        files_.back().locals.resize(outerLocals);
        return std::nullopt;
    }

    Definitions& definitions_;
    const std::vector<Script>& all_;
    Diagnostics& diagnostics_;
    std::deque<OpenFile> files_;
    std::deque<KnownTable>& tables_;
    std::map<std::string, Known>& globals_;
    int dofiles_ = 0;
};

} // namespace
} // namespace lua

void loadLua(Definitions& definitions, const Script& script, const std::vector<Script>& all,
             lua::Globals& globals, Diagnostics& diagnostics) {
    bool ranToEnd = false;
    lua::Loader(definitions, all, globals, diagnostics).runFile(script, ranToEnd);
    definitions.openEnd = ranToEnd ? script.file : FileId();
}

} // namespace diorama::srb2
