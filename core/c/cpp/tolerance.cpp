// Reading a checkout's source, where an error costs only the declaration or the body that holds it.
#include "core/c/checkout/tolerant_parser.h"
#include "core/c/cpp/parser.h"

#include <algorithm>

namespace diorama::c::cpp {

void CppParser::tolerate(Failures& failures, Diagnostics& reported) {
    failures_ = &failures;
    reported_ = &reported;
}

std::optional<Diagnostic> CppParser::attempt(const std::function<void()>& work) {
    auto outer = std::exchange(diagnostics_, {});
    const Restore firstErrorEnds(errorLimit_, std::size_t{1});
    const auto span = peek().site;
    try {
        work();
    } catch (const Abandoned&) {
        diagnostics_.error(span, "this cannot be read");
    }
    const auto own = std::exchange(diagnostics_, std::move(outer));
    const auto first = std::ranges::find(own.all(), Severity::Error, &Diagnostic::severity);
    if (first == own.all().end())
        return std::nullopt;
    if (first->span.file == unit_.tokens.files.front())
        reported_->add(*first);
    return *first;
}

void CppParser::loseDefinition(Symbol& symbol, const Diagnostic& error) {
    symbol.isDefined = false;
    failures_->byKey.try_emplace(symbol.key, error);
}

CppParser::Skipped CppParser::skipBroken() {
    Skipped skipped;
    const auto start = position_;
    bool hasValue = false;
    for (int depth = 0; !at(Tok::End) && !(depth == 0 && at(Tok::RightBrace));) {
        const auto before = position_ == start ? Tok::End : unit_.tokens.tokens[position_ - 1].kind;
        const auto& token = take();
        depth +=
            static_cast<int>(token.kind == Tok::LeftBrace) - static_cast<int>(token.kind == Tok::RightBrace);
        if (depth > 0)
            continue;
        if (token.kind == Tok::Semicolon ||
            (token.kind == Tok::RightBrace && skipped.isFunction && !hasValue))
            break;
        if (skipped.isFunction || hasValue)
            continue;
        skipped.isVirtual = skipped.isVirtual || token.kind == Tok::Virtual;
        hasValue = token.kind == Tok::Assign && before != Tok::OperatorWord;
        skipped.isFunction = token.kind == Tok::LeftParen;
        if (token.kind == Tok::Identifier)
            skipped.name = (before == Tok::ColonColon ? skipped.name + "::" : "") + std::string(token.text);
    }
    return skipped;
}

void CppParser::parseDeclarationsTolerantly() {
    while (!at(Tok::RightBrace) && !at(Tok::End)) {
        const auto start = position_;
        const Restore variable(variableBeingDefined_, nullptr);
        if (const auto error = attempt([&] { parseMemberOrDeclaration(); })) {
            position_ = start;
            const bool isData = !at(Tok::Template) && !at(Tok::Typedef) && !at(Tok::Friend) &&
                                !at(Tok::Static) && !at(Tok::Using) && !at(Tok::Enum);
            const auto skipped = skipBroken();
            const bool isUnclosed =
                at(Tok::End) && std::ranges::count(unit_.tokens.tokens, Tok::LeftBrace, &Token::kind) >
                                    std::ranges::count(unit_.tokens.tokens, Tok::RightBrace, &Token::kind);
            auto* self = scope_->owner;
            if (variableBeingDefined_)
                loseDefinition(*variableBeingDefined_, *error);
            else if (!self && unit_.tokens.tokens[start].site.file == unit_.tokens.files.front())
                failures_->byKey.try_emplace(isUnclosed ? "" : scope_->linkPrefix + skipped.name, *error);
            // Without this member, its objects would do something else than the game's.
            else if (self && !self->record->isComplete &&
                     (skipped.isVirtual || (isData && !skipped.isFunction)))
                flaws_.try_emplace(self, *error);
        }
        if (scope_->is(Kind::Namespace))
            defineWanted(false);
    }
}

} // namespace diorama::c::cpp
