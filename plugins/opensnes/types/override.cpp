// Adds a statement such as `objWorkspace.width = 8;` to an init that does not set the field.
#include "plugins/opensnes/types/override.h"

#include "core/base/text.h"
#include "core/c/preprocess/blank_out.h"
#include "core/c/written/source_text.h"
#include "plugins/opensnes/files/makefile.h"

#include <algorithm>

namespace diorama::opensnes {
namespace {

constexpr auto none = std::string_view::npos;

struct Body {
    std::size_t open = none;
    std::size_t close = none;
    /// The start of its last statement, and the end of the last that sets the box. Neither is in a block.
    std::size_t lastStatement = none;
    std::size_t afterBox = none;
};

bool setsBox(std::string_view statement) {
    return std::ranges::any_of(std::array{"xofs", "yofs", "width", "height"}, [&](const char* field) {
        return statement.starts_with(std::string("objWorkspace.") + field);
    });
}

Body findBody(std::string_view code, std::size_t from) {
    Body body{.open = code.find('{', from)};
    int depth = 0;
    std::size_t start = none;
    for (auto at = body.open; at < code.size() && body.close == none; ++at) {
        const char letter = code[at];
        if (depth == 1 && start == none && letter != '}' && !trim(code.substr(at, 1)).empty())
            body.lastStatement = start = at;
        depth += letter == '{' || letter == '(' ? 1 : letter == '}' || letter == ')' ? -1 : 0;
        if (depth == 0)
            body.close = at;
        if (depth != 1 || (letter != ';' && letter != '}') || start == none)
            continue;
        if (setsBox(code.substr(start)))
            body.afterBox = at + 1;
        start = none;
    }
    return body;
}

/// Just past the last code before the function ends or returns.
std::size_t endOfWork(std::string_view code, const Body& body) {
    const bool returns = body.lastStatement != none && code.substr(body.lastStatement).starts_with("return;");
    return code.find_last_not_of(" \t\r\n", (returns ? body.lastStatement : body.close) - 1) + 1;
}

} // namespace

Patch patchOverride(const Dimension& dimension, const FileReader& files) {
    const auto file = dimension.origin.span.file;
    const auto bytes = files.read(file);
    const auto text = bytes ? std::string_view(*bytes) : std::string_view();
    const auto code = c::blankOutCommentsAndStrings(text);
    const auto body = findBody(code, dimension.origin.span.offset);
    if (body.close == none)
        return {{file}, ""};

    const auto* object =
        makefileOf(file, files).sdk == Sdk::PvSnesLib ? "objbuffers[objgetid & 0xFF]" : "objWorkspace";
    const auto statement =
        fmt::format("{}.{} = {};", object, dimension.name, static_cast<std::int64_t>(dimension.value));
    const auto after = body.afterBox != none ? body.afterBox : endOfWork(code, body);
    // Blanking takes the line ends out of block comments, so this is outside any.
    const auto lineEnd = code.find_first_of("\r\n", after);
    if (lineEnd > body.close || !trim(std::string_view(code).substr(after, lineEnd - after)).empty())
        return {{file, static_cast<std::uint32_t>(after)}, " " + statement};
    const SourceText source(file, text);
    const auto indent = body.lastStatement != none ? source.indentAt(body.lastStatement)
                                                   : source.indentAt(body.close) + "    ";
    return {{file, static_cast<std::uint32_t>(lineEnd)}, source.lineEndAt(lineEnd) + indent + statement};
}

} // namespace diorama::opensnes
