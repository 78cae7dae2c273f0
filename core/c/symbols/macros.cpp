#include "core/c/symbols/macros.h"

#include "core/c/preprocess/lexer.h"

#include <algorithm>
#include <map>

namespace diorama::c {
namespace {

using Kind = diorama::Symbol::Kind;

constexpr std::size_t longestBody = 90;
constexpr int mostSteps = 6, mostNamesTried = 64;

struct Definition {
    diorama::Symbol symbol;
    /// The name that its body starts with, unless that is a parameter.
    std::string first;
    bool isOneName = false;
};

std::optional<Definition> readDefinition(pp::Lexer& lexer) {
    const auto name = lexer.nextInLine();
    const bool takesArguments = lexer.atLeftParen();
    std::vector<pp::PpToken> tokens;
    lexer.readLine(tokens);
    const auto close = std::ranges::find(tokens, Tok::RightParen, &pp::PpToken::kind);
    if (name.kind != Tok::Identifier || tokens.empty() || (takesArguments && close == tokens.end()))
        return std::nullopt;
    const std::span<const pp::PpToken> head(tokens.begin(), takesArguments ? close + 1 : tokens.begin());
    const auto body = std::span<const pp::PpToken>(tokens).subspan(head.size());
    auto shown = takesArguments ? pp::spell(head) : ' ' + pp::spell(body);
    if (!takesArguments && shown.size() > longestBody)
        shown = shown.substr(0, shown.rfind(' ', longestBody)) + " …";
    Definition found{{.name = std::string(name.text),
                      .kind = takesArguments ? Kind::Macro : Kind::Constant,
                      .declaration = fmt::format("#define {}{}", name.text, shown),
                      .span = name.spelling}};
    if (!body.empty() && body[0].kind == Tok::Identifier &&
        std::ranges::find(head, body[0].text, &pp::PpToken::text) == head.end())
        found.first = body[0].text;
    found.isOneName = body.size() == 1;
    return found;
}

void readDefinitions(FileId file, Bytes bytes, std::vector<Definition>& found) try {
    pp::Unit unit;
    const pp::SourceFile source(file, std::move(bytes), unit);
    pp::Lexer lexer(source, unit);
    for (auto first = lexer.next(); first.kind != Tok::End; first = lexer.nextDirective())
        if (first.kind == Tok::Hash && lexer.nextInLine().isWord("define"))
            if (auto definition = readDefinition(lexer))
                found.push_back(std::move(*definition));
} catch (const pp::Abandoned&) {
    // It has compiled, so this is only text that a condition leaves out.
}

class Resolver {
public:
    Resolver(const std::vector<Definition>& definitions, const Symbols& declared) {
        for (const auto& definition : definitions)
            if (!definition.first.empty())
                firstNames_.emplace(definition.symbol.name, definition.first);
        for (const auto& symbol : declared)
            if (symbol.kind == Kind::Member || symbol.owner.empty())
                declared_.emplace(symbol.name, &symbol);
    }

    /// What an expansion of `name` starts with. Null if that is unknown, or could be several things.
    const diorama::Symbol* follow(std::string_view name) const {
        int tried = 0;
        return follow(name, 0, tried);
    }

private:
    const diorama::Symbol* follow(std::string_view name, int steps, int& tried) const {
        if (const auto [first, last] = declared_.equal_range(name); first != last && std::next(first) == last)
            return first->second;
        auto [next, end] = firstNames_.equal_range(name);
        for (; next != end && steps < mostSteps && ++tried < mostNamesTried; ++next)
            if (const auto* found = follow(next->second, steps + 1, tried))
                return found;
        return nullptr;
    }

    std::multimap<std::string, std::string, std::less<>> firstNames_;
    std::multimap<std::string_view, const diorama::Symbol*> declared_;
};

} // namespace

Symbols findMacros(std::span<const FileId> files, const FileReader& reader, const Symbols& declared) {
    std::vector<Definition> definitions;
    for (const auto file : files)
        if (auto bytes = reader.read(file))
            readDefinitions(file, std::move(bytes), definitions);
    const Resolver resolver(definitions, declared);
    Symbols macros;
    for (auto& [symbol, first, isOneName] : definitions) {
        const auto* meant = symbol.kind == Kind::Constant ? resolver.follow(first) : nullptr;
        if (meant && (meant->kind == Kind::Member || (meant->kind == Kind::Variable && isOneName))) {
            symbol.kind = meant->kind;
            symbol.owner = meant->owner;
            symbol.type = isOneName ? meant->type : "";
        }
        macros.push_back(std::move(symbol));
    }
    return macros;
}

} // namespace diorama::c
