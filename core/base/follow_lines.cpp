#include "core/base/follow_lines.h"

#include "core/base/text.h"
#include "core/base/text_file.h"

#include <algorithm>

namespace diorama {
namespace {

using Lines = std::span<const std::string_view>;

/// Beyond this, the changed part counts as rewritten line for line.
constexpr std::size_t mostComparisons = 4'000'000;

std::vector<std::string_view> linesOf(std::string_view text) {
    std::vector<std::string_view> lines;
    for (const auto& span : lineSpans({}, text))
        lines.push_back(trim(text.substr(span.offset, span.length)));
    return lines;
}

/// Walks a longest common subsequence up to `line`. Both count from 0.
std::size_t followChanged(Lines before, std::size_t line, Lines after) {
    if (before.size() * after.size() > mostComparisons)
        return std::min(line, after.size() - 1);
    const auto width = after.size() + 1;
    std::vector<std::uint32_t> common((before.size() + 1) * width);
    const auto at = [&](std::size_t old, std::size_t now) -> auto& { return common[old * width + now]; };
    for (auto old = before.size(); old-- > 0;)
        for (auto now = after.size(); now-- > 0;)
            at(old, now) = before[old] == after[now] ? at(old + 1, now + 1) + 1
                                                     : std::max(at(old + 1, now), at(old, now + 1));
    std::size_t old = 0, now = 0, oldHunk = 0, newHunk = 0;
    while (old < before.size() && now < after.size()) {
        if (before[old] != after[now]) {
            ++(at(old + 1, now) >= at(old, now + 1) ? old : now);
            continue;
        }
        if (old == line)
            return now;
        if (old > line)
            break;
        oldHunk = ++old;
        newHunk = ++now;
    }
    const auto hunkEnd = old < before.size() ? now : after.size();
    return std::min(newHunk + (line - oldHunk), std::max(hunkEnd, newHunk + 1) - 1);
}

} // namespace

std::uint32_t followLine(std::string_view before, std::uint32_t line, std::string_view after) {
    if (before == after || line == 0)
        return line;
    const auto old = linesOf(before);
    const auto now = linesOf(after);
    const auto head = static_cast<std::size_t>(std::ranges::mismatch(old, now).in1 - old.begin());
    std::size_t tail = 0;
    while (head + tail < std::min(old.size(), now.size()) && old.rbegin()[tail] == now.rbegin()[tail])
        ++tail;
    std::size_t index = line - 1;
    if (index >= head && index >= old.size() - tail)
        index = index + now.size() - old.size();
    else if (index >= head)
        index = head + followChanged(Lines(old).subspan(head, old.size() - head - tail), index - head,
                                     Lines(now).subspan(head, now.size() - head - tail));
    return static_cast<std::uint32_t>(std::min(index + 1, std::max<std::size_t>(now.size(), 1)));
}

} // namespace diorama
