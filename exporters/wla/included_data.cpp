#include "exporters/wla/included_data.h"

#include "core/base/text.h"
#include "core/base/text_file.h"

namespace diorama::wla {
namespace {

constexpr std::string_view includeDirective = ".incbin";

/// Comments become spaces, so that offsets stay as they are.
std::string withoutComments(std::string text) {
    bool inString = false;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const auto rest = std::string_view(text).substr(at);
        inString = rest[0] != '\n' && rest[0] != '\r' && inString != (rest[0] == '"');
        if (inString || !(rest[0] == ';' || rest.starts_with("//") || rest.starts_with("/*")))
            continue;
        const bool isBlock = rest.starts_with("/*");
        const auto end = std::min(isBlock ? rest.find("*/", 2) : rest.find_first_of("\r\n"), rest.size());
        for (std::size_t step = 0; step < std::min(end + (isBlock ? 2 : 0), rest.size()); ++step)
            if (rest[step] != '\n' && rest[step] != '\r')
                text[at + step] = ' ';
    }
    return text;
}

std::size_t nameLength(std::string_view text) {
    const auto isNamePart = [](char c) {
        return c == '_' || (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
    };
    std::size_t length = 0;
    while (length < text.size() && isNamePart(text[length]))
        ++length;
    return length;
}

} // namespace

std::vector<DataLine> readIncludedData(FileId file, const FileReader& files, Diagnostics& diagnostics) {
    const auto bytes = readTextFile(file, files, diagnostics);
    const auto text = withoutComments(bytes ? *bytes : "");
    const auto spanOf = [&](std::string_view part) {
        return Span{file, static_cast<std::uint32_t>(part.data() - text.data()),
                    static_cast<std::uint32_t>(part.size())};
    };
    std::vector<DataLine> lines;
    for (const auto span : lineSpans(file, text)) {
        auto rest = trim(std::string_view(text).substr(span.offset, span.length));
        for (auto length = nameLength(rest); length != 0 && rest.substr(length).starts_with(':');
             length = nameLength(rest)) {
            lines.push_back(
                {DataLine::Kind::Label, std::string(rest.substr(0, length)), spanOf(rest.substr(0, length))});
            rest = trim(rest.substr(length + 1));
        }
        if (!equalsIgnoringCase(rest.substr(0, includeDirective.size()), includeDirective))
            continue;
        const auto quoted = trim(rest.substr(includeDirective.size()));
        const auto end = quoted.find('"', 1);
        if (!quoted.starts_with('"') || end == std::string_view::npos) {
            diagnostics.error(spanOf(rest), "'.incbin' needs a path in double quotes");
            continue;
        }
        const auto path = quoted.substr(1, end - 1);
        lines.push_back(
            {DataLine::Kind::Include, std::string(path), spanOf(path), files.find(file.folder(), path)});
    }
    return lines;
}

} // namespace diorama::wla
