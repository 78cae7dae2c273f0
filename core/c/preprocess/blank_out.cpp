#include "core/c/preprocess/blank_out.h"

#include "core/base/text.h"
#include "core/base/text_file.h"
#include "core/c/preprocess/backslashes.h"

#include <algorithm>

namespace diorama::c {
namespace {

constexpr std::size_t longestComment = 8192;

/// Of the comment or the quoted text that `rest` starts with, or 0.
std::size_t hiddenLength(std::string_view rest) {
    if (rest.starts_with("//"))
        return logicalLineEnd(rest, 0);
    if (rest.starts_with("/*"))
        return std::min(rest.find("*/", 2), rest.size() - 2) + 2;
    if (rest[0] != '"' && rest[0] != '\'')
        return 0;
    std::size_t end = 1;
    while (end < rest.size() && rest[end] != rest[0] && rest[end] != '\n' && rest[end] != '\r')
        end += rest[end] != '\\' ? 1 : rest.substr(end + 1, 2) == "\r\n" ? 3 : 2;
    return std::min(end + 1, rest.size());
}

/// Those just above the line of `offset`, each ending in a line feed.
std::string linesAbove(std::string_view text, std::size_t offset) {
    const auto end = std::min(offset, text.size());
    const auto near = text.substr(0, end).substr(end - std::min(end, longestComment));
    const auto above = near.substr(0, near.find_last_of("\r\n") + 1);
    // Most have no comment, which their last line tells.
    const auto last = above.substr(0, above.find_last_not_of(" \t\r\n") + 1);
    if (last.find('/', last.find_last_of("\r\n") + 1) == last.npos)
        return {};
    std::string lines;
    for (const auto line : lineSpans({}, above))
        lines.append(near.substr(line.offset, line.length)) += '\n';
    return lines;
}

/// The lines at the end of `text` that are wholly comment.
std::string_view trailingComment(std::string_view text) {
    if (trim(text).ends_with("*/")) {
        const auto start = text.rfind("/*");
        if (start == std::string_view::npos)
            return {};
        const auto line = text.rfind('\n', start) + 1;
        return trim(text.substr(line, start - line)).empty() ? text.substr(start) : std::string_view();
    }
    auto start = text.size();
    while (start > 1) {
        const auto line = text.rfind('\n', start - 2) + 1;
        if (!trim(text.substr(line, start - line)).starts_with("//"))
            break;
        start = line;
    }
    return text.substr(start);
}

} // namespace

std::string blankOutCommentsAndStrings(std::string_view text) {
    std::string code(text);
    for (std::size_t at = 0; at < text.size();) {
        const auto length = hiddenLength(text.substr(at));
        std::fill_n(code.begin() + static_cast<std::ptrdiff_t>(at), length, ' ');
        at += std::max<std::size_t>(length, 1);
    }
    return code;
}

std::string commentAbove(std::string_view text, std::size_t offset) {
    std::vector<std::string> paragraph;
    for (const auto& line : splitList(trailingComment(linesAbove(text, offset)), '\n')) {
        std::string_view words = line;
        if (words.ends_with("*/"))
            words.remove_suffix(2);
        words = trim(words.substr(std::min(words.find_first_not_of("/*!-="), words.size())));
        if (words.starts_with("@brief"))
            words = trim(words.substr(std::string_view("@brief").size()));
        if (!words.empty() && !words.starts_with('@'))
            paragraph.emplace_back(words);
        else if (!paragraph.empty())
            break;
    }
    return joinList(paragraph, " ");
}

} // namespace diorama::c
