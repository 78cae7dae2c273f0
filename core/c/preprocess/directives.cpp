#include "core/c/preprocess/directives.h"

#include <charconv>

namespace diorama::c::pp {
namespace {

constexpr std::size_t maxIncludeDepth = 200;
constexpr std::size_t maxIncludedBytes = 128 << 20;
// Even an empty header counts for something, so that headers which multiply each other meet the limit soon.
constexpr std::size_t bytesPerInclude = 1024;

/// The text of a `_Pragma`'s string.
std::string unquote(std::string_view literal) {
    std::string text;
    for (auto at = literal.find('"') + 1; at + 1 < literal.size(); ++at) {
        if (literal[at] == '\\' && (literal[at + 1] == '\\' || literal[at + 1] == '"'))
            ++at;
        text += literal[at];
    }
    return text;
}

std::optional<std::uint32_t> readLineNumber(std::string_view text) {
    std::uint32_t number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

} // namespace

Directives::Directives(Headers& headers, const PreprocessOptions& options, Unit& unit)
    : headers_(headers), options_(options), unit_(unit), expander_(*this, unit), pragmas_(unit) {
    predefine();
    for (const auto& option : options.defines)
        defineOption(option);
}

void Directives::begin(SourceFile& file) {
    open_.clear();
    open_.push_back({{&file}, file.isIncludedOnce ? Lexer("", unit_) : Lexer(file, unit_)});
}

PpToken Directives::nextExpanded() {
    for (;;) {
        auto token = expander_.next();
        if (!token.isWord("_Pragma"))
            return token;
        if (const auto pack = runPragmaOperator(token.site))
            return *pack;
        unit_.limitDiagnostics(token.site);
    }
}

PpToken Directives::nextToken(bool staysInFile) {
    for (;;) {
        auto token = current().lexer.next();
        ++current().itemsRead;
        if (token.kind == Tok::End) {
            reportOpenConditionals();
            if (staysInFile || open_.size() == 1)
                return token;
            open_.pop_back();
        } else if (token.kind != Tok::Hash || !token.startsLine) {
            return token;
        } else if (const auto pack = run(current().lexer.nextInLine())) {
            return *pack;
        }
        unit_.limitDiagnostics(token.site);
    }
}

std::int64_t Directives::presumedLine(Span site) {
    return current().header.file->lineAt(site.offset) + current().lineShift;
}

std::string Directives::presumedFile() {
    if (!current().presumedName.empty())
        return std::string(current().presumedName);
    std::string literal = "\"";
    for (const char character : current().header.file->id().displayPath()) {
        if (character == '"' || character == '\\')
            literal += '\\';
        literal += character;
    }
    current().presumedName = unit_.texts->keep(literal += '"');
    return literal;
}

std::optional<PpToken> Directives::run(const PpToken& directive) {
    const auto name = directive.text;
    if (name == "include" || name == "include_next" || name == "import") {
        include(directive);
        return std::nullopt;
    }
    current().lexer.readLine(line_);
    if (name == "pragma")
        return pragmas_.run(line_, directive.site, *current().header.file);
    if (name == "define") {
        define(directive);
    } else if (name == "undef") {
        if (hasMacroName(directive))
            unit_.names[line_[0].name].macro = nullptr;
    } else if (name == "line" || directive.kind == Tok::Number) {
        setLine(directive);
    } else if (name == "error") {
        unit_.diagnostics.error(directive.site, "#error {}", spell(line_));
    } else if (name == "warning") {
        unit_.diagnostics.warning(directive.site, "#warning {}", spell(line_));
    } else if (!runConditional(directive) && !name.empty() && name != "ident" && name != "sccs") {
        unit_.diagnostics.error(directive.site, "invalid preprocessing directive #{}", name);
    }
    return std::nullopt;
}

void Directives::include(const PpToken& directive) {
    const auto written = current().lexer.headerName();
    current().lexer.readLine(line_);
    const auto name =
        readHeaderName(written ? std::vector{*written} : expander_.expandList(line_, directive.site));
    if (!name || name->name.empty()) {
        unit_.diagnostics.error(directive.site, "#{} expects \"FILENAME\" or <FILENAME>", directive.text);
        return;
    }
    const auto header = headers_.find(*name, current().header, directive.text == "include_next");
    if (!header.file) {
        unit_.diagnostics.add({options_.requireHeaders ? Severity::Error : Severity::Warning, name->span,
                               fmt::format("{}: No such file or directory", name->name)});
        return;
    }
    enter(header, name->span);
    if (directive.text == "import")
        header.file->isIncludedOnce = true;
}

void Directives::enter(const Header& header, Span site) {
    const auto& file = *header.file;
    if (file.isIncludedOnce || (file.guard && unit_.names[*file.guard].macro))
        return;
    if (open_.size() >= maxIncludeDepth)
        unit_.abandon(site,
                      fmt::format("#include is nested more than {} deep; does '{}' lack an include guard?",
                                  maxIncludeDepth, file.id().name()));
    includedBytes_ += file.text().size() + bytesPerInclude;
    if (includedBytes_ > maxIncludedBytes)
        unit_.abandon(
            site,
            fmt::format("the included files add up to more than {} MiB; does '{}' lack an include guard?",
                        maxIncludedBytes >> 20, file.id().name()));
    open_.push_back({header, Lexer(file, unit_)});
}

void Directives::setLine(const PpToken& directive) {
    if (directive.kind == Tok::Number)
        line_.insert(line_.begin(), directive);
    const auto tokens = expander_.expandList(line_, directive.site);
    const auto number = tokens.empty() ? std::nullopt : readLineNumber(tokens[0].text);
    if (!number || (tokens.size() > 1 && (tokens[1].kind != Tok::String || tokens[1].text[0] != '"'))) {
        unit_.diagnostics.error(directive.site,
                                "#line expects a line number, and then perhaps a \"FILENAME\"");
        return;
    }
    auto& file = current();
    const auto lineEnd = file.lexer.nextInLine().site.offset;
    file.lineShift = std::int64_t(*number) - 1 - file.header.file->lineAt(lineEnd);
    if (tokens.size() > 1)
        file.presumedName = tokens[1].text;
}

std::optional<PpToken> Directives::runPragmaOperator(Span site) {
    const auto literal = expander_.next().kind == Tok::LeftParen ? expander_.next() : PpToken();
    if (literal.kind != Tok::String || expander_.next().kind != Tok::RightParen) {
        unit_.diagnostics.error(site, "_Pragma takes a parenthesized string literal");
        return std::nullopt;
    }
    Lexer(unit_.texts->keep(unquote(literal.text)), unit_).readLine(line_);
    for (auto& token : line_)
        token.site = site;
    return pragmas_.run(line_, site, *current().header.file);
}

} // namespace diorama::c::pp
