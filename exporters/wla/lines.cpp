#include "exporters/wla/lines.h"

#include "core/base/characters.h"
#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/base/text_file.h"

#include <set>

namespace diorama::wla {
namespace {

constexpr std::size_t mostMegabytes = 16;
constexpr std::size_t mostLines = 500'000;
constexpr int deepestInclude = 64;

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

struct LineReader {
    /// Paths are relative to the folder that the assembler runs in, whichever file names them.
    std::string_view folder;
    const FileReader& files;
    Diagnostics& diagnostics;
    std::set<FileId> seen;
    std::vector<Line> lines;
    std::size_t bytesRead = 0;
    std::size_t linesRead = 0;

    /// False once a limit is passed.
    bool read(FileId file, int depth) {
        if (!seen.insert(file).second)
            return true;
        const auto bytes = readTextFile(file, files, diagnostics);
        if (!bytes)
            return true;
        bytesRead += bytes->size();
        if (bytesRead > mostMegabytes * limits::megabyte)
            return refuse({file}, mostMegabytes, "MB of text");
        const auto text = withoutComments(*bytes);
        for (const auto whole : lineSpans(file, text)) {
            const auto line = trim(std::string_view(text).substr(whole.offset, whole.length));
            if (line.empty())
                continue;
            const Span span{file, static_cast<std::uint32_t>(line.data() - text.data()),
                            static_cast<std::uint32_t>(line.size())};
            if (++linesRead > mostLines)
                return refuse(span, mostLines, "lines");
            const auto path = quotedIn(argumentOf(".include", line).value_or(""));
            if (!path)
                lines.push_back({std::string(line), span});
            else if (depth == deepestInclude)
                return refuse(span, deepestInclude, "includes inside each other");
            else if (const auto included = files.find(folder, *path);
                     files.read(included) && !read(included, depth + 1))
                return false;
        }
        return true;
    }

    bool refuse(Span span, std::size_t most, std::string_view what) {
        diagnostics.error(span, "this assembly, with what it includes, has more than {} {}, the limit", most,
                          what);
        lines.clear();
        return false;
    }
};

} // namespace

std::vector<Line> readLines(FileId file, const FileReader& files, Diagnostics& diagnostics) {
    LineReader reader{file.folder(), files, diagnostics};
    reader.read(file, 0);
    return std::move(reader.lines);
}

std::size_t nameLength(std::string_view text) {
    std::size_t length = 0;
    while (length < text.size() && isNamePart(text[length]))
        ++length;
    return length;
}

std::optional<std::string_view> argumentOf(std::string_view directive, std::string_view text) {
    if (!equalsIgnoringCase(text.substr(0, directive.size()), directive) ||
        nameLength(text.substr(directive.size())) != 0)
        return std::nullopt;
    return trim(text.substr(directive.size()));
}

std::optional<std::string_view> quotedIn(std::string_view text) {
    const auto end = text.find('"', 1);
    if (!text.starts_with('"') || end == std::string_view::npos)
        return std::nullopt;
    return text.substr(1, end - 1);
}

} // namespace diorama::wla
