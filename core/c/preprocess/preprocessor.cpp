#include "core/c/preprocess/preprocessor.h"

#include "core/c/allowance.h"
#include "core/c/preprocess/backslashes.h"
#include "core/c/preprocess/precompiled.h"
#include "core/c/preprocess/unicode.h"

namespace diorama::c {
namespace {

using namespace pp;

constexpr std::size_t maxTokens = 4'000'000;
/// Of a name or a number, which messages and keys repeat.
constexpr std::size_t longestWord = 1024;

std::string describeStray(std::string_view text) {
    if (const auto quote = text.find_first_of("\"'"); quote != std::string_view::npos)
        return fmt::format("missing terminating {} character{}", text[quote],
                           hasShiftJisBackslash(text) ? fmt::format(": {}", shiftJisBackslash) : "");
    const auto character = decodeUtf8(text);
    if (character.length > 1)
        return fmt::format("stray '{}' (U+{:04X}) in program", text, character.value);
    if (character.value < ' ' || character.value == 0x7F)
        return fmt::format("stray byte 0x{:02X} in program", static_cast<unsigned char>(text[0]));
    return fmt::format("stray '{}' in program", text);
}

SourceFile* openOrReport(FileId file, Headers& headers, Unit& unit, Severity severity) {
    auto* source = headers.open(file);
    if (!source)
        unit.diagnostics.add({severity, {file}, "No such file, or it cannot be read"});
    return source;
}

Span appendUnit(SourceFile& main, Headers& headers, const PreprocessOptions& options, Unit& unit,
                std::vector<Token>& tokens) {
    tokens.reserve(std::min(main.text().size() / 2, maxTokens));
    try {
        Directives directives(headers, options, unit);
        const auto severity = options.requireHeaders ? Severity::Error : Severity::Warning;
        for (const auto file : options.prelude)
            if (auto* source = openOrReport(file, headers, unit, severity))
                appendFile(*source, directives, unit, tokens);
        return appendFile(main, directives, unit, tokens);
    } catch (const Abandoned&) {
        return unit.diagnostics.all().back().span;
    }
}

} // namespace

Span pp::appendFile(SourceFile& file, Directives& directives, Unit& unit, std::vector<Token>& tokens) try {
    const Allowance allowance({file.id()});
    directives.begin(file);
    for (;;) {
        auto token = directives.nextExpanded();
        if (token.kind == Tok::End)
            return token.site;
        if (token.kind == Tok::Stray || token.kind == Tok::Hash || token.kind == Tok::HashHash) {
            unit.diagnostics.error(token.site, "{}", describeStray(token.text));
            unit.limitDiagnostics(token.site);
            continue;
        }
        if (token.text.size() > longestWord && token.kind != Tok::String)
            unit.abandon(token.site,
                         fmt::format("this name or number is longer than {} characters", longestWord));
        if (token.kind == Tok::Identifier)
            token.kind = unit.names[token.name].kind;
        if (tokens.size() == maxTokens)
            unit.abandon(token.site,
                         fmt::format("this file and its headers come to more than {} tokens", maxTokens));
        Allowance::spendBytes(sizeof(Token));
        if (tokens.size() == tokens.capacity())
            tokens.reserve(std::min(2 * tokens.size(), maxTokens + 1));
        tokens.push_back(token);
    }
} catch (const Allowance::Exhausted& exhausted) {
    unit.abandon(exhausted.span, exhausted.reason);
}

TokenStream preprocess(FileId file, const FileReader& files, const PreprocessOptions& options,
                       Diagnostics& diagnostics) {
    if (hasPrecompiledPrelude(options))
        return preprocessAfterPrelude(file, files, options, diagnostics);
    Unit unit;
    Headers headers(files, options.includePaths, unit);
    std::vector<Token> tokens;
    Span end{file};
    if (auto* main = openOrReport(file, headers, unit, Severity::Error))
        end = appendUnit(*main, headers, options, unit, tokens);
    tokens.push_back({.spelling = end, .site = end});
    diagnostics.append(unit.diagnostics);
    return {std::move(tokens), unit.names.size(), headers.opened(), unit.texts};
}

} // namespace diorama::c
