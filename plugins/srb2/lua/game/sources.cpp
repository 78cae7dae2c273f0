#include "plugins/srb2/lua/game/sources.h"

#include "plugins/srb2/lua/game/vocabulary.h"

#include <algorithm>
#include <utility>

namespace diorama::srb2::lua {
namespace {

using Form = Expression::Kind;

constexpr int deepestLocal = 12;
constexpr std::size_t farthestArgument = 1 << 16, longestKey = 64;

} // namespace

std::string_view Sources::textOf(Span span) const {
    const auto& chunks = vm_.program().chunks;
    const auto chunk = std::ranges::find(chunks, span.file, &Chunk::file);
    return chunk == chunks.end() ? "" : std::string_view(*chunk->bytes).substr(span.offset, span.length);
}

Span Sources::placeOfText(std::string_view text) const {
    const auto call = vm_.where();
    const auto after = textOf({call.file, call.end(), farthestArgument});
    const auto arguments = after.substr(0, after.find(')'));
    for (auto at = arguments.find(text); at != std::string_view::npos; at = arguments.find(text, at + 1))
        if (const auto end = at + text.size(); at > 0 && end < arguments.size() &&
                                               arguments[at - 1] == arguments[end] &&
                                               (arguments[end] == '"' || arguments[end] == '\''))
            return {call.file, call.end() + static_cast<std::uint32_t>(at - 1),
                    static_cast<std::uint32_t>(text.size() + 2)};
    return call;
}

void Sources::write(Entry entry, std::size_t key, std::int32_t value) {
    const auto* setting = findSetting(definitions_, entry, key);
    const auto before = valueOf(definitions_, entry, key);
    former_ =
        setting && !setting->formula.empty() ? bracketed({before, setting->formula}) : plainNumber(before);
    valueIn(definitions_, entry, key) = value;
    auto& source = sourceIn(definitions_, entry);
    source.settings[key] = {};
    formerInsertAt_ = std::exchange(source.insertAt, {});
    formerSyntax_ = source.insertSyntax;
    if (!source.span.file)
        source.span = vm_.where();
}

void Sources::reset(Entry entry) {
    sourceIn(definitions_, entry) = {.span = vm_.where()};
}

std::optional<Formula> Sources::formulaOf(const Expression& written, int depth) {
    if (const auto known = formulas_.find(&written); known != formulas_.end())
        return known->second;
    const auto formula =
        evaluate(definitions_, written, [&](const Expression& name) -> std::optional<Formula> {
            if (name.kind == Form::Target)
                return former_;
            const auto local = outline_.initialisers.find(&name);
            return local != outline_.initialisers.end() && depth < deepestLocal
                       ? formulaOf(*local->second, depth + 1)
                       : std::nullopt;
        });
    return formulas_[&written] = formula ? std::optional(*formula) : std::nullopt;
}

bool Sources::credit(Entry entry, std::size_t key, const Expression& written, Syntax syntax) {
    const auto formula =
        keysOf(entry.kind)[key].meaning == Meaning::Action ? std::nullopt : formulaOf(written, 0);
    if (formula && formula->value != valueOf(definitions_, entry, key))
        return false;
    sourceIn(definitions_, entry).settings[key] = {
        written.span, syntax, written.kind == Form::Function ? "" : std::string(textOf(written.span)),
        formula ? formula->text : ""};
    return true;
}

void Sources::noteField(Entry entry, std::size_t key, const Statement& statement, const Expression& written) {
    auto& source = sourceIn(definitions_, entry);
    if (statement.span.contains(source.span))
        source.span = statement.span;
    const bool keepsBlock = credit(entry, key, written, Syntax::LuaField) && formerInsertAt_.file &&
                            formerSyntax_ != Syntax::LuaField;
    source.insertAt = keepsBlock ? formerInsertAt_ : Span{statement.span.file, statement.span.end()};
    source.insertSyntax = keepsBlock ? formerSyntax_ : Syntax::LuaField;
}

void Sources::noteTable(Entry entry, const Table& table, Span target) {
    auto& source = sourceIn(definitions_, entry);
    source.span = target;
    if (table.constructor == 0)
        return;
    const auto& written = *outline_.constructors[table.constructor - 1];
    const auto keys = keysOf(entry.kind);
    std::vector<const Expression*> values(keys.size());
    for (std::size_t position = 0; const auto& item : written.operands) {
        const auto& name = item.kind == Form::Pair ? item.operands[0] : item;
        const auto key = item.kind != Form::Pair     ? position++
                         : name.kind == Form::Number ? static_cast<std::size_t>(name.number - 1)
                         : name.kind == Form::String ? findLuaKey(entry.kind, name.text).value_or(keys.size())
                                                     : keys.size();
        if (key < keys.size())
            values[key] = item.kind == Form::Pair ? &item.operands[1] : &item;
        else if (const auto meant =
                     item.kind == Form::Pair ? findSocKey(entry.kind, name.text) : std::nullopt)
            ignored_.push_back({item.operands[1].span, fmt::format("the game ignores '{}': in Lua it is '{}'",
                                                                   name.text, keys[*meant].lua)});
    }
    bool isAllWritten = true;
    for (std::size_t key = 0; key < keys.size(); ++key) {
        const auto changed = changes_.find({table.constructor, std::string(keys[key].lua)});
        const bool isSet = !vm_.get(table, vm_.findString(keys[key].lua)).isNil() ||
                           !vm_.get(table, number(static_cast<int>(key) + 1)).isNil();
        // Such a name is nil until its slot is declared.
        if (const auto* value = values[key];
            value && !isSet && value->kind == Form::Name &&
            (value->text.starts_with("SPR_") || value->text.starts_with("sfx_")))
            ignored_.push_back(
                {value->span, fmt::format("{}, so {} is not set", whyUnknown(value->text), keys[key].lua)});
        if (changed != changes_.end())
            isAllWritten &= credit(entry, key, *changed->second, Syntax::LuaField);
        else if (values[key])
            isAllWritten &= credit(entry, key, *values[key], Syntax::LuaTable);
        else
            isAllWritten &= !isSet;
    }
    readEditorComments(source, textOf(written.span));
    const auto tail = written.operands.empty() ? written.span.offset + 1 : written.operands.back().span.end();
    source.insertAt = isAllWritten ? Span{written.span.file, tail, written.span.end() - 1 - tail} : Span();
    source.insertSyntax = Syntax::LuaTable;
}

void Sources::noteAssignment(std::size_t index, Value owner, Value key, Value value) {
    const auto [statement, target] = outline_.assignments[index];
    const auto& written = statement->values[target];
    if (const auto entry = entryOf(owner)) {
        if (const auto field = key.isString() ? keyIn(vm_, entry->kind, key) : std::nullopt)
            noteField(*entry, *field, *statement, written);
    } else if (isA(owner, Kind::Types) || isA(owner, Kind::States)) {
        const Entry row{isA(owner, Kind::Types) ? EntryKind::Type : EntryKind::State,
                        vm_.toNumber(key).value_or(-1)};
        // A `__newindex` may have changed the locals since they were used, so nothing has checked them.
        if (value.isTable() && row.number >= 0 && row.number < namesOf(definitions_, row.kind).capacity())
            noteTable(row, vm_.tableOf(value), statement->targets[target].span);
    } else if (owner.isTable() && vm_.tableOf(owner).constructor != 0 && key.isString() &&
               vm_.textOf(key).size() <= longestKey) {
        changes_[{vm_.tableOf(owner).constructor, std::string(vm_.textOf(key))}] = &written;
    }
}

void Sources::warn(std::set<Span>& warned, Diagnostics& diagnostics) const {
    for (const auto& note : ignored_)
        if (warned.insert(note.span).second)
            diagnostics.warning(note.span, "{}", note.message);
}

} // namespace diorama::srb2::lua
