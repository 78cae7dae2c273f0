#include "core/c/written/outline.h"

#include "core/base/characters.h"
#include "core/base/text.h"
#include "core/base/text_file.h"
#include "core/c/allowance.h"
#include "core/c/preprocess/blank_out.h"
#include "core/level/arithmetic.h"
#include "core/level/number_text.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <fmt/core.h>
#include <set>

namespace diorama::c {
namespace {

/// So that damaged sources cannot use up the stack, nor macros multiply without end.
constexpr int deepestScope = 32;
constexpr int deepestConstant = 8;
constexpr std::size_t longestConstant = 16;
constexpr int mostConstantsInOne = 256;
/// Of all the files together. What comes later is not seen.
constexpr std::size_t mostWords = 4'000'000;

std::size_t wordLength(std::string_view rest) {
    constexpr std::array pairs{"->", "::", "==", "!=", "<=", ">=", "&&", "||", "++", "--",
                               "+=", "-=", "*=", "/=", "%=", "|=", "&=", "^=", "<<", ">>"};
    std::size_t length = 0;
    while (length < rest.size() && (isNameStart(rest[length]) || isDigit(rest[length])))
        ++length;
    if (length != 0)
        return length;
    return std::ranges::any_of(pairs, [&](const char* pair) { return rest.starts_with(pair); }) ? 2 : 1;
}

bool has(Words words, std::string_view text) {
    return std::ranges::find(words, text, &Word::text) != words.end();
}

bool isSource(FileId file) {
    constexpr std::array extensions{".c", ".h", ".cpp", ".hpp", ".cc", ".cxx", ".hh", ".inc"};
    return std::ranges::find(extensions, file.extension()) != extensions.end();
}

int nesting(std::string_view text) {
    return text == "(" || text == "[" || text == "{" ? 1 : text == ")" || text == "]" || text == "}" ? -1 : 0;
}

/// How deep inside an `#if 0` the lines after this directive are.
int skippedDepthAfter(Words directive, int depth) {
    const auto name = directive.size() > 1 ? directive[1].text : "";
    if (depth == 0)
        return name == "if" && directive.size() == 3 && directive[2].text == "0";
    return name.starts_with("if")                                      ? depth + 1
           : name == "endif" || (depth == 1 && name.starts_with("el")) ? depth - 1
                                                                       : depth;
}

} // namespace

bool Word::isName() const {
    return isNameStart(text[0]);
}

std::size_t closerOf(Words words, std::size_t open) {
    int depth = 0;
    for (auto at = open; at < words.size(); ++at)
        if ((depth += nesting(words[at].text)) <= 0) {
            Allowance::spendSteps(at - open);
            return at;
        }
    Allowance::spendSteps(words.size());
    return words.size();
}

std::vector<Words> splitAt(Words words, std::string_view separator) {
    Allowance::spendSteps(words.size());
    std::vector<Words> parts;
    std::size_t start = 0;
    int depth = 0;
    for (std::size_t at = 0; at < words.size(); ++at)
        if ((depth += nesting(words[at].text)) == 0 && words[at].text == separator) {
            parts.push_back(words.subspan(start, at - start));
            start = at + 1;
        }
    parts.push_back(words.subspan(start));
    return parts;
}

Span spanOf(Words words) {
    auto span = words.front().span;
    span.length = words.back().span.end() - span.offset;
    return span;
}

Outline::Outline(std::vector<FileId> sources, std::span<const std::string> includePaths,
                 const FileReader& files, std::string_view nameMacro) {
    std::set<FileId> seen;
    for (std::size_t at = 0; at < sources.size(); ++at) {
        const auto file = sources[at];
        const auto bytes = isSource(file) && seen.insert(file).second ? files.read(file) : nullptr;
        if (!bytes)
            continue;
        for (const auto name : read(file, *bytes, nameMacro)) {
            auto& included = sources.emplace_back(files.find(file.folder(), name));
            for (const auto& folder : includePaths)
                if (!files.read(included))
                    included = files.find(folder, name);
        }
    }
}

std::vector<std::string_view> Outline::read(FileId file, std::string_view text, std::string_view nameMacro) {
    const std::string_view code = texts_.emplace_back(blankOutCommentsAndStrings(text));
    std::vector<std::string_view> includes;
    auto& all = files_.emplace_back();
    std::vector<Word> directive;
    int skipped = 0;
    const auto endDirective = [&] {
        const bool defines =
            skipped == 0 && directive.size() > 3 && directive[1].text == "define" &&
            !(directive[3].text == "(" && directive[3].span.offset == directive[2].span.end());
        if (skipped == 0 && directive.size() == 2 && directive[1].text == "include")
            if (const auto rest = text.substr(
                    std::min(text.find_first_not_of(" \t", directive[1].span.end()), text.size()));
                rest.starts_with('"'))
                includes.push_back(rest.substr(1, rest.find_first_of("\"\r\n", 1) - 1));
        skipped = skippedDepthAfter(directive, skipped);
        if (defines)
            macros_.emplace(directive[2].text,
                            Definition{file, Words(directives_.emplace_back(directive)).subspan(3)});
        directive.clear();
    };
    auto wordCount = directives_.size();
    for (const auto& earlier : files_)
        wordCount += earlier.size();
    for (auto at = byteOrderMarkLength(code); at < code.size() && wordCount < mostWords;) {
        const char letter = code[at];
        if (letter == '\\' || static_cast<unsigned char>(letter) <= ' ') {
            if ((letter == '\n' || letter == '\r') && !directive.empty())
                endDirective();
            at += letter != '\\' ? 1 : code.substr(at + 1, 2) == "\r\n" ? 3 : 2;
            continue;
        }
        ++wordCount;
        const auto length = wordLength(code.substr(at));
        auto& words = letter == '#' || !directive.empty() ? directive : all;
        if (skipped == 0 || &words == &directive)
            words.push_back({code.substr(at, length),
                             {file, static_cast<std::uint32_t>(at), static_cast<std::uint32_t>(length)}});
        at += length;
        if (const auto count = words.size(); letter == ')' && count >= 4 &&
                                             words[count - 4].text == nameMacro &&
                                             words[count - 3].text == "(") {
            words[count - 4] = words[count - 2];
            words.resize(count - 3);
        }
    }
    if (!directive.empty())
        endDirective();
    readScope(all, {}, 0);
    return includes;
}

void Outline::readScope(Words words, std::string_view owner, int depth) {
    std::size_t start = 0;
    for (std::size_t at = 0; at < words.size() && depth < deepestScope; ++at) {
        const auto text = words[at].text;
        if (text == "{") {
            const auto close = closerOf(words, at);
            readBraces(words.subspan(start, at - start), words.subspan(at + 1, close - at - 1), owner, depth);
            start = (at = close) + 1;
        } else if (text == ";" || (text == ":" && at == start + 1)) {
            start = at + 1;
        }
    }
}

void Outline::readBraces(Words head, Words inside, std::string_view owner, int depth) {
    if (head.empty())
        return;
    const auto keyword = std::ranges::find_if(
        head, [](const Word& word) { return word.text == "class" || word.text == "struct"; });
    if (head.back().text == "=") {
        const auto after =
            std::ranges::find_if(head, [](const Word& word) { return word.text == "[" || word.text == "="; });
        if (after != head.begin())
            tables_.emplace(after[-1].text, Definition{after->span.file, inside});
    } else if (has(head, "namespace") || head.back().text == "extern") {
        readScope(inside, owner, depth + 1);
    } else if (has(head, "(") && (keyword == head.end() || has({keyword, head.end()}, "("))) {
        readFunction(head, inside, owner);
    } else if (has(head, "enum")) {
        readEnumerators(inside);
    } else if (head.end() - keyword > 1) {
        if (const auto first = splitAt(head, ",").front(); has(first, ":"))
            bases_.emplace(keyword[1].text, first.back().text);
        readScope(inside, keyword[1].text, depth + 1);
    }
}

void Outline::readFunction(Words head, Words body, std::string_view owner) {
    // The last brackets before a constructor's initialisers, since a macro's use may come before it.
    const auto signature = splitAt(head, ":").front();
    std::size_t open = 0;
    for (std::size_t at = 0; at < signature.size(); ++at)
        if (signature[at].text == "(")
            at = closerOf(signature, open = at);
    if (open == 0 || !signature[open - 1].isName())
        return;
    // MACRO(name) { ... }
    const bool isWrapped = closerOf(signature, open) == open + 2 &&
                           signature[open - 1].text == toUpper(signature[open - 1].text) &&
                           signature[open + 1].text != "void";
    const auto& name = signature[isWrapped ? open + 1 : open - 1];
    if (open >= 3 && signature[open - 2].text == "::")
        owner = signature[open - 3].text;
    functionsByName_.emplace(
        name.text, &functions_.emplace_back(
                       Function{name.text, owner, name.span, head, body,
                                signature.subspan(open + 1, closerOf(signature, open) - open - 1)}));
}

void Outline::readEnumerators(Words inside) {
    Definition next;
    for (const auto item : splitAt(inside, ",")) {
        if (item.empty())
            continue;
        if (item.size() > 2 && item[1].text == "=")
            next = {.words = item.subspan(2)};
        next.file = item[0].span.file;
        enumerators_.emplace(item[0].text, next);
        ++next.step;
    }
}

const Outline::Definition* Outline::find(const Definitions& definitions, std::string_view name, FileId from) {
    const auto [first, last] = definitions.equal_range(name);
    Allowance::spendSteps(static_cast<std::size_t>(std::distance(first, last)));
    const auto near = std::find_if(first, last, [&](const auto& entry) { return entry.second.file == from; });
    return first == last ? nullptr : &(near == last ? first : near)->second;
}

const Outline::Function* Outline::findFunction(std::string_view name, std::string_view owner,
                                               FileId from) const {
    const auto [first, last] = functionsByName_.equal_range(name);
    for (int depth = 0; depth < deepestScope; ++depth, owner = baseOf(owner)) {
        Allowance::spendSteps(static_cast<std::size_t>(std::distance(first, last)));
        const Function* found = nullptr;
        for (auto entry = first; entry != last; ++entry)
            if (entry->second->owner == owner && (!found || entry->second->span.file == from))
                found = entry->second;
        if (found || owner.empty())
            return found;
    }
    return nullptr;
}

Words Outline::findTable(std::string_view name, FileId from) const {
    const auto* table = find(tables_, name, from);
    return table ? table->words : Words();
}

Words Outline::findMacro(std::string_view name, FileId from) const {
    const auto* macro = find(macros_, name, from);
    return macro ? macro->words : Words();
}

std::string_view Outline::baseOf(std::string_view owner) const {
    const auto base = bases_.find(owner);
    return base == bases_.end() ? std::string_view() : base->second;
}

std::optional<std::int64_t> Outline::valueOf(Words expression, const OtherConstants& others,
                                             int depth) const {
    int constants = 0;
    const std::function<std::optional<std::int64_t>(Words, int)> evaluate =
        [&](Words words, int level) -> std::optional<std::int64_t> {
        if (words.empty() || words.size() > longestConstant || level > deepestConstant ||
            ++constants > mostConstantsInOne)
            return std::nullopt;
        Allowance::spendSteps(16 * words.size());
        std::string text;
        for (const auto& word : words) {
            std::optional<double> value;
            if (isDigit(word.text[0])) {
                value = readNumberText(word.text);
            } else if (!word.isName()) {
                text += word.text;
                continue;
            } else if (const auto* enumerator = find(enumerators_, word.text, word.span.file)) {
                if (const auto base = enumerator->words.empty() ? 0 : evaluate(enumerator->words, level + 1))
                    value = *base + enumerator->step;
            } else if (const auto macro = findMacro(word.text, word.span.file); !macro.empty()) {
                value = evaluate(macro, level + 1);
            } else if (others) {
                value = others(word.text);
            }
            if (!value)
                return std::nullopt;
            text += fmt::format("({})", *value);
        }
        const auto result = evaluateArithmetic(text, {}, Division::Truncating);
        return result && std::abs(*result) < 0x1p53 ? std::optional(static_cast<std::int64_t>(*result))
                                                    : std::nullopt;
    };
    return evaluate(expression, depth);
}

} // namespace diorama::c
