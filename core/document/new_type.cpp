#include "core/document/new_type.h"

#include "core/base/characters.h"
#include "core/base/readers.h"
#include "core/base/resources.h"
#include "core/base/text.h"
#include "core/base/text_file.h"
#include "core/base/words.h"
#include "core/c/preprocess/blank_out.h"
#include "core/c/written/source_text.h"

#include <algorithm>

namespace diorama {
namespace {

/// Leaves room for a template's suffixes within the shortest limit that any engine has.
constexpr std::size_t longestName = 24;

std::vector<std::string> wordsOf(std::string_view typed) {
    std::vector<std::string> words;
    char former = ' ';
    for (const char letter : typed) {
        // An apostrophe, or a letter beyond ASCII, does not end its word.
        if (letter == '\'' || (letter & 0x80) != 0)
            continue;
        if (isAlphanumeric(letter) && (!isAlphanumeric(former) || (isUpper(letter) && isLower(former))))
            words.emplace_back();
        if (isAlphanumeric(letter))
            words.back() += toLower({&letter, 1});
        former = letter;
    }
    return words;
}

std::size_t findWord(std::string_view text, std::string_view word) {
    const auto continuesWord = [&](std::size_t at) { return at < text.size() && isNamePart(text[at]); };
    auto at = text.find(word);
    while (at != std::string_view::npos && (continuesWord(at - 1) || continuesWord(at + word.size())))
        at = text.find(word, at + 1);
    return at;
}

std::string_view lineEndIn(std::string_view text) {
    const auto first = text.substr(std::min(text.find_first_of("\r\n"), text.size()));
    return first.starts_with("\r\n") ? "\r\n" : first.starts_with('\r') ? "\r" : "\n";
}

} // namespace

std::optional<TypeName> typeNameFrom(std::string_view typed, Diagnostics& diagnostics) {
    const auto words = wordsOf(typed);
    TypeName name{.snake = joinList(words, "_")};
    if (words.empty() || isDigit(name.snake[0]) || name.snake.size() > longestName) {
        diagnostics.error(
            {}, "'{}' cannot name a type: begin with a letter from A to Z, and use at most {} characters",
            typed, longestName);
        return std::nullopt;
    }
    for (const auto& word : words)
        name.pascal += capitalised(word);
    name.camel = words[0] + name.pascal.substr(words[0].size());
    name.upper = toUpper(name.snake);
    name.title = capitalised(joinList(words, " "));
    return name;
}

bool isFree(const TypeName& name, std::span<const std::string> identifiers, const Level& level,
            const Survey& survey, const FileReader& files, Diagnostics& diagnostics) {
    for (const auto& type : survey.types)
        if ((type.span.file && !type.span.file.isBuiltIn() &&
             equalsIgnoringCase(joinList(wordsOf(type.title), ""), name.pascal)) ||
            equalsIgnoringCase(type.title, name.title) ||
            std::ranges::any_of(identifiers,
                                [&](const auto& own) { return equalsIgnoringCase(own, type.key); })) {
            diagnostics.error(type.span.file && !type.span.file.isBuiltIn() ? type.span : Span(),
                              "the name '{}' is taken by a type; choose another", name.title);
            return false;
        }
    auto sources = level.scripts;
    for (const auto& resource : resources())
        if (const auto& engine = level.project.engine; resource.name.starts_with(engine + "/include/") ||
                                                       resource.name.starts_with(engine + "/library/"))
            sources.emplace_back(fmt::format(":/{}", resource.name));
    for (const auto file : sources) {
        const auto bytes = files.read(file);
        const auto code = bytes ? c::blankOutCommentsAndStrings(*bytes) : "";
        for (const auto& identifier : identifiers)
            if (const auto at = findWord(code, identifier); at != std::string::npos) {
                diagnostics.error(
                    {file, static_cast<std::uint32_t>(at), static_cast<std::uint32_t>(identifier.size())},
                    "the name '{}' is taken, since {} is used here; choose another", name.title, identifier);
                return false;
            }
    }
    return true;
}

std::string_view templateName(TypeTemplate kind) {
    constexpr std::array stems{"walker", "pickup", "platform", "spawner"};
    return stems[static_cast<std::size_t>(kind)];
}

std::string fillTemplate(std::string_view engine, std::string_view file, const TypeName& name,
                         Blanks others) {
    others.insert({{"Name", name.pascal},
                   {"name", name.camel},
                   {"snake", name.snake},
                   {"NAME", name.upper},
                   {"Title", name.title}});
    auto text = *DiskReader().read(FileId(fmt::format(":/{}/templates/{}.txt", engine, file)));
    for (const auto& [key, value] : others) {
        const auto blank = fmt::format("@{}@", key);
        for (auto at = text.find(blank); at != std::string::npos; at = text.find(blank, at + value.size()))
            text.replace(at, blank.size(), value);
    }
    return text;
}

Patch appendLines(FileId file, std::string_view lines, const FileReader& files) {
    const auto bytes = files.read(file);
    const auto text = bytes ? std::string_view(*bytes) : std::string_view();
    const auto ending = lineEndIn(text);
    Patch patch{{file, static_cast<std::uint32_t>(text.size())}};
    if (text.size() > byteOrderMarkLength(text))
        patch.text = fmt::format("{}{}", text.ends_with(ending.back()) ? "" : ending, ending);
    for (const auto line : lineSpans(file, lines))
        patch.text.append(lines.substr(line.offset, line.length)).append(ending);
    return patch;
}

FileId addSourceFile(const Project& project, std::string_view stem, std::string_view extension,
                     const FileReader& files, Patches& patches, Diagnostics& diagnostics) {
    const auto manifest = project.manifest;
    const auto text = manifest ? files.read(manifest) : nullptr;
    const auto close = text ? text->rfind("</diorama") : std::string::npos;
    if (close == std::string::npos) {
        diagnostics.error({},
                          "the level has no {} file to write the new type in; open it with one, or save it "
                          "as a .diorama level",
                          extension);
        return {};
    }
    FileId file(fmt::format("{}/{}{}", manifest.folder(), stem, extension));
    for (int number = 2; files.read(file); ++number)
        file = FileId(fmt::format("{}/{}{}{}", manifest.folder(), stem, number, extension));
    patches.push_back(SourceText(manifest, *text)
                          .linesBefore(close, fmt::format("<file path=\"{}\"/>", file.name()), "    "));
    return file;
}

} // namespace diorama
