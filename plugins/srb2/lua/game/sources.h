// Which text has set each value of `mobjinfo` and `states`, so that the editor can rewrite it.
#pragma once

#include "plugins/srb2/definitions/formula.h"
#include "plugins/srb2/definitions/keys.h"
#include "plugins/srb2/lua/vm/compiler.h"
#include "plugins/srb2/lua/vm/machine.h"

#include <set>

namespace diorama::srb2::lua {

constexpr std::size_t actionKey = 3;
/// Empty unless it is a row of one of the two tables.
std::optional<Entry> entryOf(Value value);
/// By name, or by place from 1.
std::optional<std::size_t> keyIn(const Machine& vm, EntryKind kind, Value key);

/// A value is first written with no source, and gets one if the code that wrote it runs only once. Otherwise
/// an edit cannot change that text, and goes at the end of the scripts.
class Sources {
public:
    Sources(Definitions& definitions, const Machine& vm, const Outline& outline)
        : definitions_(definitions), vm_(vm), outline_(outline) {}

    void write(Entry entry, std::size_t key, std::int32_t value);
    /// Before a whole table is written.
    void reset(Entry entry);
    void noteAssignment(std::size_t index, Value owner, Value key, Value value);
    /// Where the running call has this string, or else the call.
    Span placeOfText(std::string_view text) const;
    /// Of the keys that the game ignores.
    void warn(std::set<Span>& warned, Diagnostics& diagnostics) const;

private:
    /// By constructor and by key, as Lua spells it: what a later assignment has put there.
    using Changes = std::map<std::pair<std::uint32_t, std::string>, const Expression*>;

    std::string_view textOf(Span span) const;
    std::optional<Formula> formulaOf(const Expression& written, int depth);
    /// False if the text does not give the value that is there.
    bool credit(Entry entry, std::size_t key, const Expression& written, Syntax syntax);
    void noteField(Entry entry, std::size_t key, const Statement& statement, const Expression& written);
    void noteTable(Entry entry, const Table& table, Span target);

    Definitions& definitions_;
    const Machine& vm_;
    const Outline& outline_;
    Changes changes_;
    std::map<const Expression*, std::optional<Formula>> formulas_;
    /// What the last write replaced.
    Formula former_;
    Span formerInsertAt_;
    Syntax formerSyntax_ = Syntax::Soc;
    std::vector<Note> ignored_;
};

} // namespace diorama::srb2::lua
