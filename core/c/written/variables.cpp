#include "core/c/written/variables.h"

#include "core/c/allowance.h"
#include "core/c/syntax/constants.h"
#include "core/c/syntax/parser.h"

#include <algorithm>
#include <limits>
#include <utility>

namespace diorama::c {
namespace {

int nestingChange(Tok kind) {
    return static_cast<int>(kind == Tok::LeftParen || kind == Tok::LeftBracket || kind == Tok::LeftBrace) -
           static_cast<int>(kind == Tok::RightParen || kind == Tok::RightBracket || kind == Tok::RightBrace);
}

/// A later value wins, and a list starts its object afresh.
void collectLeaves(const WrittenValue& value, std::vector<const WrittenValue*>& leaves) {
    const auto size = value.type->size();
    const bool overrides = !leaves.empty() && leaves.back()->offset >= value.offset && !value.bitField;
    auto place = leaves.end();
    if (overrides) {
        Allowance::spendSteps(leaves.size() / 8);
        std::erase_if(leaves, [&](const WrittenValue* old) { return old->offset - value.offset < size; });
        place = std::ranges::lower_bound(leaves, value.offset, {}, &WrittenValue::offset);
    }
    if (!value.isList)
        leaves.insert(place, &value);
    for (const auto& item : value.items)
        collectLeaves(item, leaves);
}

class VariableReader : public Parser {
public:
    VariableReader(WrittenFile& file, Diagnostics& scratch)
        : Parser(file.unit, *file.types, false, scratch), file_(file) {
        errorLimit_ = std::numeric_limits<std::size_t>::max();
    }

    void parseUnit() override {
        Parser::parseUnit();
        file_.declarations.append(diagnostics_);
        std::vector<bool> isSeen(unit_.tokens.nameCount);
        for (const auto& token : file_.tokens()) {
            if (token.kind != Tok::Identifier || isSeen[token.name])
                continue;
            isSeen[token.name] = true;
            if (const auto* value = names_.find(token.name).enumerator)
                file_.enumerators.push_back({token.text, value->integer()});
        }
    }

private:
    /// An aggregate, and the element or member of it whose turn it is.
    struct Step {
        const Type* type = nullptr;
        std::uint32_t offset = 0;
        std::uint32_t index = 0;

        bool isFull() const {
            return type->record ? index >= type->record->members.size()
                                : type->count && index >= *type->count;
        }
    };
    using Path = std::vector<Step>;

    std::uint32_t here() const { return static_cast<std::uint32_t>(position_); }

    void parseDeclaration() override {
        if (at(Tok::StaticAssert))
            return parseStaticAssert();
        const auto first = here();
        const auto specifiers = parseSpecifiers();
        std::string_view typeName;
        for (auto index = first; index < here() && typeName.empty(); ++index)
            if (const auto& token = file_.tokens()[index]; token.kind == Tok::Identifier)
                typeName = token.text;
        for (bool more = !at(Tok::Semicolon); more; more = accept(Tok::Comma)) {
            const auto declarator = parseDeclarator(specifiers);
            if (!declarator.name)
                failExpecting("a name");
            if (specifiers.storage == Tok::Typedef) {
                declareTypedef(declarator);
                continue;
            }
            auto* symbol = declareLinked(specifiers, declarator);
            const auto nameToken = static_cast<std::uint32_t>(declarator.name - file_.tokens().data());
            file_.declared.emplace(symbol->name, nameToken);
            if (at(Tok::LeftBrace))
                return skipBody(declarator);
            if (accept(Tok::Assign))
                readVariable(*symbol, file_.variables.emplace_back(WrittenVariable{
                                          .name = symbol->name,
                                          .key = symbol->key,
                                          .span = declarator.name->site,
                                          .typeName = typeName,
                                          .type = symbol->type,
                                          .first = first,
                                          .nameToken = nameToken,
                                      }));
        }
        expectSemicolon();
    }

    void skipBody(const Declarator& function) {
        int depth = 0;
        do {
            if (at(Tok::End)) {
                file_.structure.error(function.span, "the body of '{}' never ends; is a '}}' missing?",
                                      function.name->text);
                return;
            }
            depth += static_cast<int>(at(Tok::LeftBrace)) - static_cast<int>(at(Tok::RightBrace));
            take();
        } while (depth > 0);
    }

    void readVariable(Symbol& symbol, WrittenVariable& variable) {
        file_.declarations.append(std::exchange(diagnostics_, {}));
        Allowance::spendBytes(sizeof(WrittenVariable));
        variable_ = &variable;
        variable.value = {.type = symbol.type, .lead = here()};
        try {
            const bool isOpen = symbol.type->is(TypeKind::Array) && !symbol.type->count;
            if (!isOpen)
                requireComplete(symbol);
            const auto count = readValue(variable.value);
            if (isOpen)
                variable.value.type = variable.type = symbol.type = types_.arrayOf(symbol.type->base, count);
            collectLeaves(variable.value, variable.leaves);
        } catch (const Abandoned&) {
            variable.isWhole = false;
            while (!at(Tok::End) && !at(Tok::Semicolon))
                take();
        }
        variable.end = here() + static_cast<std::uint32_t>(at(Tok::Semicolon));
        variable.diagnostics = std::exchange(diagnostics_, {});
    }

    /// Gives how many elements it sets, if it is an array.
    std::uint32_t readValue(WrittenValue& value) {
        Allowance::spendBytes(2 * sizeof(WrittenValue));
        value.first = here();
        const auto count = at(Tok::LeftBrace) ? readList(value) : readLeaf(value);
        value.end = here();
        return count;
    }

    std::uint32_t readList(WrittenValue& list) {
        const auto nesting = nest();
        take();
        list.isList = true;
        std::uint32_t count = 0;
        Path path{{list.type, list.offset}};
        for (skipStrays(); !at(Tok::RightBrace); skipStrays()) {
            WrittenValue item{.offset = list.offset, .type = list.type, .lead = here()};
            if (list.type->isAggregate()) {
                aim(path, item);
                count = std::max(count, path.front().index + 1);
            }
            readValue(list.items.emplace_back(std::move(item)));
            if (list.type->isAggregate())
                advance(path);
            if (!accept(Tok::Comma))
                break;
        }
        expect(Tok::RightBrace);
        return count;
    }

    /// Moves the path to the object that the next value sets, past designators and omitted braces.
    void aim(Path& path, WrittenValue& item) {
        if (at(Tok::Dot) || at(Tok::LeftBracket))
            readDesignators(path);
        for (;;) {
            if (path.back().isFull())
                rules_.fail(peek().site, "'{}' has no room for this value", describe(*path.back().type));
            place(path.back(), item);
            const bool isText =
                at(Tok::String) && item.type->is(TypeKind::Array) && item.type->base->isInteger();
            if (at(Tok::LeftBrace) || !item.type->isAggregate() || isText || standsForAggregate())
                return;
            path.push_back({item.type, item.offset});
        }
    }

    /// As in `.drops = SOME_DROPS`, where nothing defines the macro.
    bool standsForAggregate() const {
        return isUndeclared(position_) && file_.tokens()[position_ - 1].kind == Tok::Assign;
    }

    void place(const Step& step, WrittenValue& item) {
        const auto* member = step.type->record ? &step.type->record->members[step.index] : nullptr;
        item.type = member ? member->type : step.type->base;
        if (!member && step.offset + (step.index + std::uint64_t{1}) * item.type->size() > maxObjectBytes)
            rules_.fail(peek().site, "this array is too large");
        item.offset = step.offset + (member ? member->offset : step.index * item.type->size());
        item.bitField = member && member->bitWidth ? member : nullptr;
    }

    static void advance(Path& path) {
        for (;; path.pop_back()) {
            auto& step = path.back();
            const auto* record = step.type->record;
            step.index = record && record->isUnion ? static_cast<std::uint32_t>(record->members.size())
                                                   : step.index + 1;
            if (!step.isFull() || path.size() == 1)
                return;
        }
    }

    void enter(Path& path) {
        WrittenValue inner;
        place(path.back(), inner);
        path.push_back({inner.type, inner.offset});
    }

    void readDesignators(Path& path) {
        for (path.resize(1);; enter(path)) {
            if (accept(Tok::Dot))
                readMemberName(path);
            else
                readIndex(path.back());
            if (!at(Tok::Dot) && !at(Tok::LeftBracket))
                break;
        }
        accept(Tok::Assign);
    }

    void readMemberName(Path& path) {
        const auto& name = expect(Tok::Identifier);
        const auto& type = *path.back().type;
        const auto members = type.record ? findMember(*type.record, name.text) : std::vector<const Member*>{};
        if (members.empty())
            rules_.fail(name.site, "'{}' has no member named '{}'", describe(type), name.text);
        for (const auto* member : members) {
            if (member != members.front())
                enter(path);
            path.back().index = static_cast<std::uint32_t>(member - path.back().type->record->members.data());
        }
    }

    /// An index that nothing declares is taken to be the next one.
    void readIndex(Step& step) {
        const auto span = take().site;
        if (!step.type->is(TypeKind::Array))
            rules_.fail(span, "'{}' is not an array", describe(*step.type));
        if (isUndeclared(position_) && at(Tok::RightBracket, 1))
            variable_->strays.push_back(&take());
        else
            step.index = static_cast<std::uint32_t>(
                std::min<std::uint64_t>(parseIntegerConstant()->bits, maxObjectBytes));
        expect(Tok::RightBracket);
    }

    bool isUndeclared(std::size_t index) const {
        const auto& token = file_.tokens()[index];
        const auto before = file_.tokens()[index - 1].kind;
        return token.kind == Tok::Identifier && !names_.find(token.name).exists() && before != Tok::Dot &&
               before != Tok::Arrow && before != Tok::Struct && !token.text.starts_with("__builtin");
    }

    /// The index of the token that ends the value or the brackets that start here.
    std::size_t endOfValue(std::size_t index, bool isBracket = false) const {
        for (int depth = 0;; ++index) {
            const auto kind = file_.tokens()[index].kind;
            Allowance::spendSteps(1);
            depth += nestingChange(kind);
            if (kind == Tok::End || kind == Tok::Semicolon || depth < 0 ||
                (depth == 0 && (isBracket || kind == Tok::Comma)))
                return index;
        }
    }

    /// A macro that brings its own commas is followed at once by the next value.
    void skipStrays() {
        while (isUndeclared(position_)) {
            const auto last = at(Tok::LeftParen, 1) ? endOfValue(position_ + 1, true) : position_;
            const auto next = peek(last - position_ + 1).kind;
            if (next != Tok::Identifier && next != Tok::Number && next != Tok::LeftParen)
                return;
            variable_->strays.push_back(&peek());
            position_ = last + 1;
        }
    }

    std::uint32_t readLeaf(WrittenValue& leaf) {
        const auto end = endOfValue(position_);
        const Scope scope(*this);
        for (auto index = position_; index < end; ++index) {
            if (!isUndeclared(index))
                continue;
            const auto& name = file_.tokens()[index];
            leaf.undeclared = leaf.undeclared ? leaf.undeclared : &name;
            // As a variable, it has an address but no constant value.
            const auto* type = types_.intType();
            if (file_.tokens()[index + 1].kind == Tok::LeftParen)
                type = types_.add({.kind = TypeKind::Function, .base = type});
            names_.bind(name.name, {.symbol = &unit_.symbols.emplace_back(Symbol{
                                        .name = name.text, .type = type, .key = std::string(name.text)})});
        }
        if (!leaf.undeclared)
            return evaluate(leaf);
        const Restore quiet(diagnostics_, {});
        try {
            evaluate(leaf);
        } catch (const Abandoned&) {
            leaf.isKnown = false;
        }
        position_ = end;
        return 1;
    }

    std::uint32_t evaluate(WrittenValue& leaf) {
        const auto* value = parseAssignment();
        if (leaf.type->is(TypeKind::Array)) {
            if (!value->is(ExprKind::Variable) || !value->symbol->text)
                rules_.fail(value->span, "an array's initial value must be a list in braces");
            leaf.isKnown = true;
            leaf.target = value->symbol;
            return value->type->count.value_or(0);
        }
        const auto known = staticValue(*rules_.coerce(value, leaf.type, "initialisation"));
        if (!known)
            diagnostics_.error(value->span, "a static object's initial value must be a constant");
        leaf.isKnown = known.has_value();
        leaf.bits = known ? known->bits : 0;
        leaf.target = known ? known->symbol : nullptr;
        return 1;
    }

    WrittenFile& file_;
    WrittenVariable* variable_ = nullptr;
};

} // namespace

const WrittenValue* WrittenVariable::leafAt(std::uint32_t offset) const {
    const auto found = std::ranges::lower_bound(leaves, offset, {}, &WrittenValue::offset);
    return found != leaves.end() && (*found)->offset == offset ? *found : nullptr;
}

std::unique_ptr<WrittenFile> readVariables(FileId file, const FileReader& files,
                                           const PreprocessOptions& options) {
    auto written = std::make_unique<WrittenFile>();
    auto own = options;
    own.prelude.insert(own.prelude.begin(), FileId(":/c/include/diorama_builtins.h"));
    written->types = std::make_shared<Types>(options.model);
    written->unit.tokens = preprocess(file, files, own, written->structure);
    Diagnostics scratch;
    try {
        const Allowance allowance({file});
        VariableReader(*written, scratch).parseUnit();
    } catch (const Allowance::Exhausted& exhausted) {
        written->structure.error(exhausted.span, "{}", exhausted.reason);
        if (!written->variables.empty() && written->variables.back().end == 0)
            written->variables.pop_back();
    }
    return written;
}

} // namespace diorama::c
