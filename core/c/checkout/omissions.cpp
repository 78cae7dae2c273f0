#include "core/c/checkout/omissions.h"

#include "core/base/text_file.h"

#include <algorithm>
#include <map>

namespace diorama::c {
namespace {

/// Less is not worth noting.
constexpr std::uint32_t leastBytes = 64;

/// An array keeps its length, since `sizeof` does not count as reaching it.
std::string fillerFor(const Omissible& definition) {
    return definition.elementCount == 0 ? "" : fmt::format("[{}]=0", definition.elementCount - 1);
}

/// Lines are counted by their ends, so those stay, and move to the front to make room for the filler.
void empty(std::span<char> inside, std::string_view filler) {
    const auto ending = "*/" + std::string(filler);
    std::size_t lineEnds = 0;
    for (std::size_t at = 0; at < inside.size(); ++at)
        lineEnds +=
            inside[at] == '\n' || (inside[at] == '\r' && (at + 1 == inside.size() || inside[at + 1] != '\n'));
    if (lineEnds + 2 + ending.size() > inside.size())
        return;
    std::ranges::fill(inside, ' ');
    std::ranges::fill(inside.subspan(2, lineEnds), '\n');
    std::ranges::copy(std::string_view("/*"), inside.begin());
    std::ranges::copy(ending, inside.last(ending.size()).begin());
}

bool isWrittenOut(const Token& token) {
    return token.spelling == token.site && !token.site.file.isBuiltIn();
}

/// `before` are the tokens of the declaration, up to its brace.
const Symbol* definedBy(std::span<const Token> before, const std::map<Span, const Symbol*>& defined) {
    for (auto token = before.rbegin(); token != before.rend(); ++token)
        if (const auto found = token->kind == Tok::Identifier ? defined.find(token->site) : defined.end();
            found != defined.end()) {
            const auto* symbol = found->second;
            const bool fits = before.back().kind == Tok::RightParen
                                  ? symbol->isFunction()
                                  : before.back().kind == Tok::Assign && symbol->type->is(TypeKind::Array) &&
                                        symbol->type->count.value_or(0) != 0;
            return fits && symbol->name == token->text ? symbol : nullptr;
        }
    return nullptr;
}

std::optional<Span> plainTextBetween(const Token& open, const Token& close, const FileReader& files) {
    const auto file = open.site.file;
    // Units share a precompiled header, which therefore must read alike for all.
    if (!isWrittenOut(open) || !isWrittenOut(close) || close.site.file != file || file.extension() == ".h" ||
        close.site.offset < open.site.end() + leastBytes)
        return std::nullopt;
    const Span inside{file, open.site.end(), close.site.offset - open.site.end()};
    const auto text = files.read(file);
    if (!text || inside.end() > text->size())
        return std::nullopt;
    const auto written = std::string_view(*text).substr(inside.offset, inside.length);
    return written.find('#') == written.npos ? std::optional(inside) : std::nullopt;
}

Span insideOf(const Omissible& definition) {
    return definition.inside;
}

} // namespace

std::vector<Omissible> omissibleIn(const Unit& unit, const FileReader& files) {
    std::map<Span, const Symbol*> defined;
    for (const auto* symbol : unit.globals)
        if (symbol->isDefined && symbol->linkage != Linkage::None)
            defined.emplace(symbol->span, symbol);
    const std::span tokens(unit.tokens.tokens);
    std::vector<Omissible> found;
    std::vector<Span> braces;
    std::size_t start = 0, open = 0, depth = 0;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        const auto kind = tokens[at].kind;
        if (kind == Tok::LeftBrace) {
            if (isWrittenOut(tokens[at]))
                braces.push_back(tokens[at].site);
            open = depth++ == 0 ? at : open;
        } else if (kind == Tok::RightBrace && depth > 0 && --depth == 0) {
            if (const auto* symbol = definedBy(tokens.subspan(start, open - start), defined))
                if (const auto inside = plainTextBetween(tokens[open], tokens[at], files))
                    found.push_back(
                        {symbol->key, *inside, symbol->isFunction() ? 0 : symbol->type->count.value_or(0)});
            start = at + 1;
        } else if (kind == Tok::Semicolon && depth == 0) {
            start = at + 1;
        }
    }
    // Text that is read twice, by a macro or a second #include, stands for more than one thing.
    std::ranges::sort(braces, std::less());
    std::erase_if(found, [&](const Omissible& each) {
        return std::ranges::equal_range(braces, Span{each.inside.file, each.inside.offset - 1, 1},
                                        std::less())
                   .size() != 1;
    });
    std::ranges::sort(found, std::less(), insideOf);
    return found;
}

std::vector<Spelling> constantUsesInside(const std::vector<Omissible>& definitions, const Unit& unit) {
    std::vector<Spelling> uses;
    for (const auto& spelling : unit.spellings) {
        if (spelling.constant.empty() || !spelling.span.file || spelling.span.file.isBuiltIn())
            continue;
        const auto site = spelling.site;
        const auto after = std::ranges::upper_bound(definitions, Span{site.file, site.offset, UINT32_MAX},
                                                    std::less(), insideOf);
        if (after != definitions.begin() && after[-1].inside.file == site.file &&
            site.offset < after[-1].inside.end())
            uses.push_back(spelling);
    }
    return uses;
}

CacheName omissionsName(FileId source, const PreprocessOptions& options) {
    const auto& model = options.model;
    auto key = fmt::format("{}\n{} {} {} {}\n{}\n\n{}\n", source.path(), model.intBytes, model.charIsSigned,
                           model.maxAlignment, model.longDoubleBytes, joinList(options.includePaths, "\n"),
                           joinList(options.defines, "\n"));
    for (const auto file : options.prelude)
        key += '\n' + file.path();
    return {"unreached-1", std::move(key)};
}

void storeOmissions(const CacheName& name, const Omissions& omissions) {
    CacheWriter out;
    std::map<FileId, std::size_t> numbers;
    out.addCount(omissions.files.size());
    for (std::size_t at = 0; at < omissions.files.size(); ++at) {
        numbers.emplace(omissions.files[at], at + 1);
        out.addText(omissions.files[at].path());
    }
    const auto addSpan = [&](Span span) {
        out.add(std::array{static_cast<std::uint32_t>(numbers[span.file]), span.offset, span.length});
    };
    out.add(omissions.digest);
    out.addText(omissions.failures);
    out.addCount(omissions.definitions.size());
    for (const auto& definition : omissions.definitions) {
        out.addText(definition.key);
        addSpan(definition.inside);
        out.add(definition.elementCount);
    }
    out.addCount(omissions.constantUses.size());
    for (const auto& use : omissions.constantUses) {
        addSpan(use.span);
        addSpan(use.site);
    }
    std::move(out).store(name);
}

Omissions storedOmissions(const CacheName& name) {
    CacheReader in(name);
    Omissions omissions;
    omissions.files.resize(in.takeCount());
    for (auto& file : omissions.files)
        file = FileId(in.takeText());
    const auto takeSpan = [&] {
        const auto [number, offset, length] = in.take<std::array<std::uint32_t, 3>>();
        return number - 1 < omissions.files.size() ? Span{omissions.files[number - 1], offset, length}
                                                   : Span();
    };
    omissions.digest = in.take<std::uint64_t>();
    omissions.failures = in.takeText();
    omissions.definitions.resize(in.takeCount());
    for (auto& definition : omissions.definitions)
        definition = {std::string(in.takeText()), takeSpan(), in.take<std::uint32_t>()};
    // Files sort otherwise in each process.
    std::ranges::sort(omissions.definitions, std::less(), insideOf);
    omissions.constantUses.resize(in.takeCount());
    for (auto& use : omissions.constantUses)
        use = {takeSpan(), takeSpan(), "a name that was not kept"};
    return omissions;
}

Bytes WithOmissions::read(FileId file) const {
    auto whole = below().read(file);
    const auto here = std::ranges::equal_range(omitted_, file, std::less(),
                                               [](const Omissible& each) { return each.inside.file; });
    if (!whole || here.empty())
        return whole;
    auto text = std::make_shared<std::string>(*whole);
    for (const auto& definition : here)
        if (const auto inside = definition.inside; std::size_t{inside.offset} + inside.length <= text->size())
            empty(std::span(*text).subspan(inside.offset, inside.length), fillerFor(definition));
    return text;
}

} // namespace diorama::c
