#include "core/c/symbols/symbols.h"

#include "core/base/text.h"
#include "core/c/debug/debug_info.h"
#include "core/c/preprocess/blank_out.h"
#include "core/c/symbols/declarations.h"
#include "core/c/symbols/macros.h"

#include <algorithm>

namespace diorama::c {
namespace {

using Kind = diorama::Symbol::Kind;

/// What only holds our own headers together.
bool isInternal(const diorama::Symbol& symbol) {
    const auto isOurs = [](const std::string& name) {
        const auto lower = toLower(name);
        return lower.starts_with("__") || lower.starts_with("diorama") || lower.starts_with("preview");
    };
    return symbol.span.file.isBuiltIn() && (isOurs(symbol.name) || isOurs(symbol.owner));
}

std::string_view restOfLine(std::string_view text, std::size_t offset) {
    constexpr std::size_t longestLine = 1024;
    const auto rest = text.substr(std::min(offset, text.size()), longestLine);
    return rest.substr(0, rest.find_first_of("\r\n"));
}

std::string helpAt(std::string_view text, std::size_t offset) {
    const auto rest = restOfLine(text, offset);
    const auto comment = rest.find("//");
    if (comment == std::string_view::npos || rest.find('"') < comment)
        return commentAbove(text, offset);
    return std::string(trim(rest.substr(std::min(rest.find_first_not_of("/<!", comment), rest.size()))));
}

/// A name that a macro pastes together, as `N(Main)` makes `map_Main`, is known by the part that is written.
void useWrittenName(diorama::Symbol& symbol, std::string_view text) {
    const auto rest = restOfLine(text, symbol.span.offset);
    for (auto cut = symbol.name.find('_'); cut != std::string::npos; cut = symbol.name.find('_', cut + 1)) {
        const auto tail = symbol.name.substr(cut + 1);
        if (const auto at = rest.find('(' + tail + ')'); at != std::string_view::npos) {
            symbol.span = {symbol.span.file, static_cast<std::uint32_t>(symbol.span.offset + at + 1),
                           static_cast<std::uint32_t>(tail.size())};
            symbol.name = tail;
            return;
        }
    }
}

/// One symbol for each thing, however many units declare it.
class Collector {
public:
    explicit Collector(const FileReader& files) : files_(files) {}

    void add(Declared declared) {
        auto& symbol = declared.symbol;
        auto& text = texts_[symbol.span.file];
        text = text ? text : files_.read(symbol.span.file);
        if (!text || isInternal(symbol) || !seen_.emplace(symbol.span, symbol.name).second)
            return;
        if (declared.isPasted)
            useWrittenName(symbol, *text);
        symbol.help = helpAt(*text, symbol.span.offset);
        const auto key =
            fmt::format("{} {} {} {} {}", static_cast<int>(symbol.kind), symbol.owner, symbol.name,
                        declared.parameters, declared.isPrivate ? symbol.span.file.index() : 0);
        const auto [entry, isNew] = places_.emplace(key, all_.size());
        if (isNew)
            all_.push_back(std::move(declared));
        else
            merge(all_[entry->second], std::move(declared));
    }

    Symbols take() {
        Symbols symbols;
        for (auto& declared : all_)
            symbols.push_back(std::move(declared.symbol));
        return symbols;
    }

private:
    /// The definition has the place; the first declaration has the default arguments.
    static void merge(Declared& known, Declared other) {
        const bool isUsers = !other.symbol.span.file.isBuiltIn();
        const bool overrides = !known.isDefinition || (isUsers && known.symbol.span.file.isBuiltIn());
        const bool takesPlace = other.isDefinition && overrides;
        if (!other.symbol.help.empty() && (known.symbol.help.empty() || (takesPlace && known.isDefinition)))
            known.symbol.help = std::move(other.symbol.help);
        if (!takesPlace)
            return;
        known.isDefinition = true;
        known.symbol.span = other.symbol.span;
        if (known.symbol.kind != Kind::Function)
            known.symbol.declaration = std::move(other.symbol.declaration);
    }

    const FileReader& files_;
    std::map<FileId, Bytes> texts_;
    std::vector<Declared> all_;
    std::set<std::pair<Span, std::string>> seen_;
    std::map<std::string, std::size_t> places_;
};

} // namespace

Symbols symbolsOf(const Program& program) {
    if (!program.debugInfo)
        return {};
    const auto& sources = *program.debugInfo->sources;
    Collector collector(sources);
    std::vector<FileId> files;
    for (const auto& unit : sources.units) {
        Diagnostics ignored;
        for (auto& declared : findDeclarations(preprocess(unit.source, sources, unit.options, ignored)))
            if (!unit.isLibrary || !declared.isPrivate)
                collector.add(std::move(declared));
        for (const auto file : unit.files)
            if (!unit.isLibrary && std::ranges::count(files, file) == 0)
                files.push_back(file);
    }
    auto symbols = collector.take();
    Collector macros(sources);
    for (auto& macro : findMacros(files, sources, symbols))
        macros.add({.symbol = std::move(macro), .isDefinition = true});
    std::ranges::move(macros.take(), std::back_inserter(symbols));
    return symbols;
}

} // namespace diorama::c
