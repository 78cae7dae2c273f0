#include "plugins/papermario/files/slips.h"

#include "core/base/characters.h"

#include <algorithm>

namespace diorama::papermario {
namespace {

const Diagnostic* firstErrorOf(const Diagnostics& found, const ScannedFile& file) {
    for (const auto& slip : found.all())
        if (slip.severity == Severity::Error && slip.span.file.extension() == ".c" &&
            file.texts.contains(slip.span.file))
            return &slip;
    return nullptr;
}

const Diagnostic* firstSlipOutside(const ScannedFile& file) {
    const auto* slip = firstErrorOf(file.written->structure, file);
    return slip ? slip : firstErrorOf(file.written->declarations, file);
}

std::string blanked(std::string text, std::size_t first, std::size_t end) {
    for (auto at = first; at < end; ++at)
        text[at] = text[at] == '\n' || text[at] == '\r' ? text[at] : ' ';
    return text;
}

/// Declarations are told apart by their text alone: each starts a line with a letter.
std::string withoutDeclarationAt(const std::string& text, std::size_t offset) {
    const auto startsDeclaration = [&](std::size_t at) {
        return (at == 0 || text[at - 1] == '\n') && (isLetter(text[at]) || text[at] == '#');
    };
    // What follows the end of a declaration is not part of it.
    const auto followsEnd = [&](std::size_t at) {
        const auto last =
            at > 0 && text[at - 1] == '\n' ? text.find_last_not_of(" \t\r\n", at - 1) : text.npos;
        const auto line = last == text.npos ? last : text.rfind('\n', last) + 1;
        return line != text.npos && text[line] != ' ' && text[line] != '\t' &&
               (text[last] == ';' || text[last] == '}' || text[line] == '#');
    };
    auto first = std::min(offset, text.size());
    auto end = std::min(first + 1, text.size());
    while (first > 0 && !startsDeclaration(first) && !followsEnd(first))
        --first;
    while (end < text.size() && !startsDeclaration(end))
        ++end;
    return blanked(text, first, end);
}

} // namespace

const Diagnostic* firstSlip(const ScannedFile& file) {
    constexpr std::array placing{"NpcData", "NpcSettings", "NpcGroupList", "EvtScript"};
    const auto* slip = firstSlipOutside(file);
    for (const auto& variable : file.written->variables)
        if (!slip && !variable.isWhole && std::ranges::count(placing, variable.typeName) != 0)
            slip = firstErrorOf(variable.diagnostics, file);
    return slip;
}

std::vector<std::string> textsWithout(const Diagnostic& slip, const ScannedFile& file,
                                      const std::string& text) {
    if (&slip == firstSlipOutside(file))
        return {withoutDeclarationAt(text, slip.span.offset)};
    // A missing comma is noticed only on the next line.
    std::vector<std::string> texts;
    auto end = std::min(text.find('\n', slip.span.offset), text.size());
    for (int tried = 0; tried < 2 && end > 0; ++tried) {
        const auto first = text.rfind('\n', end - 1) + 1;
        const auto line = std::string_view(text).substr(first, end - first);
        if (std::ranges::count(line, '{') == std::ranges::count(line, '}'))
            texts.push_back(blanked(text, first, end));
        end = first == 0 ? 0 : first - 1;
    }
    return texts;
}

} // namespace diorama::papermario
