#include "exporters/symbols/symbols.h"

#include "core/base/limits.h"
#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/base/text_file.h"
#include "core/c/written/source_text.h"

#include <algorithm>

namespace diorama {
namespace {

constexpr std::size_t longestFile = 8 * limits::megabyte;

/// Every other byte keeps its place.
std::string withoutComments(std::string text) {
    for (std::size_t at = 0; at < text.size(); ++at) {
        auto end = at;
        if (text.compare(at, 2, "/*") == 0)
            end = std::min(text.find("*/", at + 2), text.size()) + 2;
        else if (text.compare(at, 2, "//") == 0 || text[at] == '#')
            end = text.find_first_of("\r\n", at);
        for (auto blank = at; blank < std::min(end, text.size()); ++blank)
            if (text[blank] != '\n' && text[blank] != '\r')
                text[blank] = ' ';
    }
    return text;
}

} // namespace

SymbolAddresses readSymbols(FileId file, const FileReader& files, Diagnostics& diagnostics) {
    SymbolAddresses symbols;
    const auto bytes = file ? readTextFile(file, files, diagnostics) : nullptr;
    if (bytes && bytes->size() > longestFile) {
        diagnostics.error({file}, "this file of symbols is longer than {} MB",
                          longestFile / limits::megabyte);
        return symbols;
    }
    const auto text = withoutComments(bytes ? *bytes : "");
    for (const auto line : lineSpans(file, text))
        for (const auto& statement :
             splitList(std::string_view(text).substr(line.offset, line.length), ';')) {
            if (statement.empty())
                continue;
            const auto sides = splitList(statement, '=');
            const auto address = sides.size() == 2 ? parseInteger(sides[1]).value_or(-1) : -1;
            if (address < 0 || address > 0xFFFFFFFF || !isIdentifier(sides[0]))
                diagnostics.error(line, "expected a name and a 32-bit address, such as 'name = 0x80240000;'");
            else if (symbols.emplace(sides[0], address).first->second != address)
                diagnostics.error(line, "'{}' already has another address", sides[0]);
        }
    return symbols;
}

} // namespace diorama
