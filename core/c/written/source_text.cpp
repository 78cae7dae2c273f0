#include "core/c/written/source_text.h"

#include "core/base/characters.h"
#include "core/base/text.h"
#include "core/base/text_file.h"
#include "core/c/preprocess/backslashes.h"

#include <fmt/core.h>

#include <algorithm>

namespace diorama {

Span SourceText::span(std::size_t begin, std::size_t end) const {
    return {file_, static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(end - begin)};
}

std::size_t SourceText::lineStart(std::size_t offset) const {
    return offset == 0 ? 0 : text_.find_last_of("\r\n", offset - 1) + 1;
}

std::size_t SourceText::lineEnd(std::size_t offset) const {
    return std::min(text_.find_first_of("\r\n", offset), text_.size());
}

std::string SourceText::indentAt(std::size_t offset) const {
    const auto line = text_.substr(lineStart(offset));
    return std::string(line.substr(0, line.find_first_not_of(" \t")));
}

std::string SourceText::lineEndAt(std::size_t offset) const {
    const auto end = text_.substr(lineEnd(offset));
    return end.starts_with("\r\n") ? "\r\n" : end.starts_with('\r') ? "\r" : "\n";
}

std::size_t SourceText::afterBlanksAndComments(std::size_t offset, bool crossesLines) const {
    for (;;) {
        offset = std::min(text_.find_first_not_of(crossesLines ? " \t\r\n" : " \t", offset), text_.size());
        if (text_.substr(offset, 2) == "//")
            offset = c::logicalLineEnd(text_, offset);
        else if (const auto close =
                     text_.substr(offset, 2) == "/*" ? text_.find("*/", offset + 2) : text_.npos;
                 close != text_.npos)
            offset = close + 2;
        else
            return offset;
    }
}

std::size_t SourceText::afterComma(Span command) const {
    const auto next = afterBlanksAndComments(command.end(), true);
    return text_.substr(next, 1) == "," ? next + 1 : command.end();
}

Patch SourceText::removal(Span command) const {
    const auto start = lineStart(command.offset);
    const auto end = std::min(text_.find_first_not_of(" \t", afterComma(command)), text_.size());
    if (start + indentAt(start).size() == command.offset && end == lineEnd(end))
        return {span(start, std::min(end + lineEndAt(end).size(), text_.size()))};
    return {span(command.offset, end)};
}

Patch SourceText::insertionAfter(Span neighbour, std::string_view command, bool deeper) const {
    const auto comma = afterComma(neighbour);
    if (comma == neighbour.end())
        return {span(comma, comma), fmt::format(", {}", command)};
    const auto rest = afterBlanksAndComments(comma, false);
    if (rest != lineEnd(rest) || rest == text_.size()) {
        const auto next = std::min(text_.find_first_not_of(" \t", comma), text_.size());
        return {span(next, next), fmt::format("{}, ", command)};
    }
    auto indent = indentAt(neighbour.offset);
    if (deeper)
        indent += indent.starts_with('\t') ? "\t" : "    ";
    const auto next = rest + lineEndAt(rest).size();
    return {span(next, next), fmt::format("{}{},{}", indent, command, lineEndAt(rest))};
}

Patch SourceText::insertionBefore(Span neighbour, std::string_view command) const {
    const auto start = lineStart(neighbour.offset);
    const auto indent = indentAt(start);
    if (start + indent.size() != neighbour.offset)
        return {span(neighbour.offset, neighbour.offset), fmt::format("{}, ", command)};
    return {span(start, start), fmt::format("{}{},{}", indent, command, lineEndAt(start))};
}

Patch SourceText::linesBefore(std::size_t offset, std::string_view lines, std::string_view indent) const {
    const auto start = lineStart(offset);
    // A last line that has no end takes that of the line before.
    const auto ending = lineEndAt(lineEnd(offset) == text_.size() && start != 0
                                      ? text_.find_last_not_of("\r\n", start - 1) + 1
                                      : offset);
    const bool startsLine = start + indentAt(start).size() == offset;
    auto text = startsLine ? "" : ending;
    for (const auto line : lineSpans(file_, lines))
        text +=
            fmt::format("{}{}{}", line.length ? indent : "", lines.substr(line.offset, line.length), ending);
    return {startsLine ? span(start, start) : span(offset, offset), std::move(text)};
}

Span SourceText::withArguments(Span name) const {
    auto at = afterBlanksAndComments(name.end(), true);
    if (text_.substr(at, 1) != "(")
        return name;
    for (int depth = 0; at < text_.size(); at = afterBlanksAndComments(at + 1, true)) {
        const char character = text_[at];
        if (character == '"' || character == '\'')
            for (++at; at < text_.size() && text_[at] != character; ++at)
                at += static_cast<std::size_t>(text_[at] == '\\');
        depth += static_cast<int>(character == '(') - static_cast<int>(character == ')');
        if (depth == 0)
            return span(name.offset, at + 1);
    }
    return name;
}

std::vector<std::string> SourceText::argumentsOf(Span use) const {
    std::vector<std::string> arguments;
    auto start = text_.find('(', use.offset) + 1;
    int depth = 0;
    for (auto at = afterBlanksAndComments(start, true); at < use.end();
         at = afterBlanksAndComments(at + 1, true)) {
        depth += static_cast<int>(text_[at] == '(') - static_cast<int>(text_[at] == ')');
        if (depth < 0 || (depth == 0 && text_[at] == ',')) {
            arguments.emplace_back(trim(text_.substr(start, at - start)));
            start = at + 1;
        }
    }
    return arguments;
}

std::size_t SourceText::commentStart(std::size_t offset) const {
    for (auto start = lineStart(offset); start > 1 && start + indentAt(start).size() == offset;) {
        start = lineStart(start - (text_.substr(start - 2, 2) == "\r\n" ? 2 : 1));
        if (text_.substr(start + indentAt(start).size(), 2) != "//")
            break;
        offset = start + indentAt(start).size();
    }
    return offset;
}

Patch SourceText::paragraphRemoval(Span declaration) const {
    auto patch = removal(declaration);
    const auto end = patch.span.end();
    if (end < text_.size() && end == lineStart(end) && end == lineEnd(end))
        patch.span.length += static_cast<std::uint32_t>(lineEndAt(end).size());
    return patch;
}

std::string patched(std::string_view text, std::uint32_t offset, Patches patches) {
    std::ranges::stable_sort(patches, {}, &Patch::span);
    std::string result;
    std::size_t done = 0;
    for (const auto& patch : patches) {
        result += text.substr(done, patch.span.offset - offset - done);
        result += patch.text;
        done = patch.span.end() - offset;
    }
    return result += text.substr(done);
}

bool isIdentifier(std::string_view text) {
    return !text.empty() && isNameStart(text[0]) && std::ranges::all_of(text, isNamePart);
}

} // namespace diorama
