#include "core/c/checkout/tolerant_parser.h"

#include "core/base/first_error.h"
#include "core/c/allowance.h"
#include "core/c/compiler.h"
#include "core/c/cpp/parser.h"

#include <algorithm>

namespace diorama::c {
namespace {

constexpr std::size_t maxErrorsInDeclaration = 20;

class TolerantParser : public Parser {
public:
    /// `scratch` hears every error, and `kept` the first of each declaration.
    TolerantParser(Unit& unit, Types& types, bool strictCallbacks, Diagnostics& scratch, Diagnostics& kept)
        : Parser(unit, types, strictCallbacks, scratch), kept_(kept) {
        for (const auto& diagnostic : kept.all())
            if (diagnostic.severity == Severity::Error)
                unreadable_.emplace(diagnostic.span, diagnostic);
        if (const auto* first = firstError(kept))
            firstUnreadable_ = *first;
        const auto& tokens = unit.tokens.tokens;
        for (std::size_t index = 1; index < tokens.size(); ++index)
            if (tokens[index].site.file != tokens[index - 1].site.file)
                fileEnds_[tokens[index - 1].site.file] = index;
    }

    Failures parseAll() {
        while (!at(Tok::End))
            parseOne();
        // With nothing left to read, this only completes the tentative definitions.
        parseUnit();
        for (auto* symbol : unit_.globals) {
            if (symbol->isDefined && !symbol->isFunction() && !symbol->type->isComplete())
                failures_.byKey.try_emplace(
                    symbol->key, Diagnostic{Severity::Error, symbol->span, "its type is not complete"});
            if (failures_.byKey.contains(symbol->key))
                symbol->isDefined = false;
        }
        return std::move(failures_);
    }

private:
    void parseOne() {
        auto& tokens = unit_.tokens.tokens;
        const auto start = position_;
        const auto file = peek().site.file;
        // An included file that leaves a brace open must not take the files after it along.
        const auto end = fileEnds_.find(file);
        const bool isIncluded = file != unit_.tokens.files.front() && end != fileEnds_.end();
        const auto limit = isIncluded && end->second > start ? end->second : tokens.size() - 1;
        const Restore fence(tokens[limit].kind, Tok::End);
        diagnostics_ = {};
        errorLimit_ = maxErrorsInDeclaration;
        try {
            if (at(Tok::Asm))
                parseAsm();
            else if (!accept(Tok::Semicolon))
                parseDeclaration();
        } catch (const Abandoned&) {
            recover(start);
        }
        const auto* error = firstError(diagnostics_);
        if (error) {
            // Giving up skips to the end of the unit, and only this declaration is to be lost.
            if (errorLimit_ == 0)
                position_ = endOfDeclaration(start, limit);
            excused_.assign(excused_.size(), false);
            Allowance::spendSteps(excused_.size() / 1024);
            kept_.add(*error);
        } else {
            kept_.append(diagnostics_);
        }
        // A header that could not be read explains more than the errors that follow from it.
        if (const auto unreadable = takeUnreadable(start))
            blame(start, *unreadable);
        else if (error)
            blame(start, firstUnreadable_ && firstUnreadable_->span.file.extension() == ".h"
                             ? *firstUnreadable_
                             : *error);
    }

    /// An error of the preprocessor's inside the declaration costs only that. One between two declarations,
    /// such as a missing header, costs the rest of its file.
    std::optional<Diagnostic> takeUnreadable(std::size_t start) {
        const auto& tokens = unit_.tokens.tokens;
        const auto first = tokens[start].site;
        const auto last = tokens[std::max(position_, start + 1) - 1].site;
        auto error = unreadable_.lower_bound({first.file});
        if (error == unreadable_.end() || error->first.file != first.file)
            return std::nullopt;
        const auto end = at(Tok::End) && !diagnostics_.all().empty() ? UINT32_MAX : last.end();
        std::optional<Diagnostic> found;
        while (error != unreadable_.end() && error->first.file == first.file && error->first.offset <= end) {
            found = found.value_or(error->second);
            error = error->first.offset >= first.offset ? unreadable_.erase(error) : std::next(error);
        }
        return found;
    }

    std::size_t endOfDeclaration(std::size_t start, std::size_t limit) const {
        const auto& tokens = unit_.tokens.tokens;
        int braces = 0;
        for (auto index = start; index < limit; ++index) {
            const auto kind = tokens[index].kind;
            braces += static_cast<int>(kind == Tok::LeftBrace) - static_cast<int>(kind == Tok::RightBrace);
            if (braces <= 0 && (kind == Tok::Semicolon || kind == Tok::RightBrace))
                return index + 1;
        }
        return limit;
    }

    bool definesSomething(std::size_t start) const {
        const auto tokens = std::span(unit_.tokens.tokens).subspan(start, position_ - start);
        return std::ranges::any_of(tokens, [](const Token& token) {
            return token.kind == Tok::LeftBrace || token.kind == Tok::Assign;
        });
    }

    /// The names that the declaration may define, and with a brace left open, those of what it swallowed.
    void blame(std::size_t start, const Diagnostic& error) {
        if (!definesSomething(start))
            return;
        const auto& tokens = unit_.tokens.tokens;
        int depth = 0;
        bool isInValue = false;
        for (auto index = start; index < position_; ++index) {
            const auto& token = tokens[index];
            depth += static_cast<int>(token.kind == Tok::LeftBrace || token.kind == Tok::LeftBracket) -
                     static_cast<int>(token.kind == Tok::RightBrace || token.kind == Tok::RightBracket);
            if (depth == 0 && (token.kind == Tok::Assign || token.kind == Tok::Comma))
                isInValue = token.kind == Tok::Assign;
            if (token.kind != Tok::Identifier)
                continue;
            if ((depth == 0 && !isInValue && !isParameter(start, index)) || headsFunction(index))
                for (auto key : {std::string(token.text),
                                 fmt::format("{}:{}", unit_.tokens.files.front().path(), token.text)})
                    if (const auto [entry, isNew] = failures_.byKey.try_emplace(std::move(key), error); isNew)
                        Allowance::spendBytes(sizeof(*entry) + entry->first.size() + error.message.size());
        }
    }

    /// Inside parentheses, but for the name in `(*name)`.
    bool isParameter(std::size_t start, std::size_t index) const {
        const auto& tokens = unit_.tokens.tokens;
        Allowance::spendSteps((index - start) / 8);
        int open = 0;
        for (auto before = start; before < index; ++before)
            open += static_cast<int>(tokens[before].kind == Tok::LeftParen) -
                    static_cast<int>(tokens[before].kind == Tok::RightParen);
        return open > 0 && !(open == 1 && index >= start + 2 && tokens[index - 1].kind == Tok::Star &&
                             tokens[index - 2].kind == Tok::LeftParen);
    }

    /// Whether `name(...) {` starts here.
    bool headsFunction(std::size_t index) const {
        const auto& tokens = unit_.tokens.tokens;
        if (tokens[++index].kind != Tok::LeftParen)
            return false;
        for (int open = 0; index < position_; ++index) {
            Allowance::spendSteps(1);
            open += static_cast<int>(tokens[index].kind == Tok::LeftParen) -
                    static_cast<int>(tokens[index].kind == Tok::RightParen);
            if (open == 0 || tokens[index].kind == Tok::Semicolon)
                return open == 0 && tokens[index + 1].kind == Tok::LeftBrace;
        }
        return false;
    }

    Diagnostics& kept_;
    Failures failures_;
    /// The preprocessor's errors, and the first of them.
    std::map<Span, Diagnostic> unreadable_;
    std::optional<Diagnostic> firstUnreadable_;
    /// The index after each file's last token.
    std::map<FileId, std::size_t> fileEnds_;
};

} // namespace

const Diagnostic* Failures::of(std::string_view key) const {
    if (whole)
        return &*whole;
    for (const auto known : {key, key.substr(0, key.find('(')), std::string_view()})
        if (const auto found = byKey.find(known); found != byKey.end())
            return &found->second;
    return nullptr;
}

Failures parseTolerantly(Unit& unit, Types& types, bool strictCallbacks,
                         const std::vector<std::string>& factoryBases, Diagnostics& diagnostics) {
    if (!unit.tokens.files.empty() && !isCppSource(unit.tokens.files.front())) {
        Diagnostics scratch;
        return TolerantParser(unit, types, strictCallbacks, scratch, diagnostics).parseAll();
    }
    if (const auto* error = firstError(diagnostics))
        return {.whole = *error};
    Failures failures;
    Diagnostics scratch;
    cpp::CppParser parser(unit, types, factoryBases, scratch);
    parser.tolerate(failures, diagnostics);
    parser.parseUnit();
    return failures;
}

} // namespace diorama::c
