// `#if` and its family: which groups of lines are read, and which files have include guards.
#include "core/c/preprocess/condition.h"
#include "core/c/preprocess/directives.h"

namespace diorama::c::pp {
namespace {

constexpr std::size_t maxConditionalDepth = 1000;

bool opensConditional(std::string_view name) {
    return name == "if" || name == "ifdef" || name == "ifndef";
}

bool opensAlternative(std::string_view name) {
    return name == "else" || name == "elif" || name == "elifdef" || name == "elifndef";
}

/// The NAME of `#ifndef NAME`, `#if !defined NAME` or `#if !defined(NAME)`.
std::optional<std::uint32_t> guardTestedBy(std::string_view directive, std::span<const PpToken> line) {
    if (directive == "if" && line.size() >= 3 && line[0].kind == Tok::Bang && line[1].isWord("defined"))
        line = line.size() == 5 && line[2].kind == Tok::LeftParen ? line.subspan(3, 1) : line.subspan(2);
    else if (directive != "ifndef")
        return std::nullopt;
    return line.size() == 1 && line[0].kind == Tok::Identifier ? std::optional(line[0].name) : std::nullopt;
}

} // namespace

/// False if `directive` is not of this family.
bool Directives::runConditional(const PpToken& directive) {
    auto& conditionals = current().conditionals;
    const auto name = directive.text;
    if (opensConditional(name)) {
        if (conditionals.size() == maxConditionalDepth)
            unit_.abandon(directive.site,
                          fmt::format("#if is nested more than {} deep", maxConditionalDepth));
        const auto guard = current().itemsRead == 1 ? guardTestedBy(name, line_) : std::nullopt;
        conditionals.push_back({.directive = directive, .wasTaken = holds(directive), .guard = guard});
        if (!conditionals.back().wasTaken)
            skipGroups();
    } else if (name != "endif" && !opensAlternative(name)) {
        return false;
    } else if (conditionals.empty()) {
        unit_.diagnostics.error(directive.site, "#{} without #if", name);
    } else if (name == "endif") {
        closeConditional();
    } else if (!takesAlternative(directive)) {
        skipGroups();
    }
    return true;
}

bool Directives::holds(const PpToken& directive) {
    if (!directive.text.ends_with("def"))
        return evaluateCondition(directive, line_,
                                 {unit_, expander_, headers_, current().header, options_.model});
    return hasMacroName(directive) &&
           (unit_.names[line_[0].name].macro == nullptr) == directive.text.ends_with("ndef");
}

bool Directives::takesAlternative(const PpToken& directive) {
    auto& conditional = current().conditionals.back();
    if (conditional.hasElse) {
        unit_.diagnostics.error(directive.site, "#{} after #else", directive.text)
            .notes.push_back({conditional.directive.site, "the conditional began here"});
    }
    conditional.hasElse |= directive.text == "else";
    conditional.guard.reset();
    if (conditional.wasTaken)
        return false;
    conditional.wasTaken = conditional.hasElse || holds(directive);
    return conditional.wasTaken;
}

/// Up to the alternative that is taken, or the end of the conditional.
void Directives::skipGroups() {
    auto& lexer = current().lexer;
    std::size_t depth = 0;
    while (lexer.nextDirective().kind != Tok::End) {
        const auto directive = lexer.nextInLine();
        if (opensConditional(directive.text)) {
            ++depth;
        } else if (depth > 0) {
            depth -= directive.text == "endif" ? 1 : 0;
        } else if (directive.text == "endif") {
            lexer.skipLine();
            closeConditional();
            return;
        } else if (opensAlternative(directive.text)) {
            lexer.readLine(line_);
            if (takesAlternative(directive))
                return;
            unit_.limitDiagnostics(directive.site);
        }
    }
}

void Directives::closeConditional() {
    auto& file = current();
    if (const auto guard = file.conditionals.back().guard; guard && file.lexer.atEnd())
        file.header.file->guard = guard;
    file.conditionals.pop_back();
}

void Directives::reportOpenConditionals() {
    for (const auto& conditional : current().conditionals) {
        unit_.limitDiagnostics(conditional.directive.site);
        unit_.diagnostics.error(conditional.directive.site, "unterminated #{}", conditional.directive.text);
    }
    current().conditionals.clear();
}

} // namespace diorama::c::pp
