#include "plugins/papermario/files/slips.h"

#include <algorithm>
#include <cctype>

namespace diorama::papermario {

const Diagnostic* firstSlip(const ScannedFile& file) {
    for (const auto* found : {&file.written->structure, &file.written->declarations})
        for (const auto& slip : found->all())
            if (slip.severity == Severity::Error && slip.span.file.extension() == ".c" &&
                file.texts.contains(slip.span.file))
                return &slip;
    return nullptr;
}

std::string withoutDeclarationAt(std::string text, std::size_t offset) {
    const auto startsDeclaration = [&](std::size_t at) {
        return (at == 0 || text[at - 1] == '\n') &&
               (std::isalpha(static_cast<unsigned char>(text[at])) || text[at] == '#');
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
    std::replace_if(
        text.begin() + static_cast<std::ptrdiff_t>(first), text.begin() + static_cast<std::ptrdiff_t>(end),
        [](char letter) { return letter != '\n' && letter != '\r'; }, ' ');
    return text;
}

} // namespace diorama::papermario
