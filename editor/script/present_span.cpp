#include "editor/script/present_span.h"

#include "core/base/follow_lines.h"
#include "core/base/text_file.h"

#include <algorithm>

namespace diorama::editor {

Span presentSpan(Span span, const FileReader& older, const FileReader& present) {
    const auto before = span.file ? older.read(span.file) : nullptr;
    const auto after = before ? present.read(span.file) : nullptr;
    if (!after || before == after || span.end() > before->size())
        return span;
    const auto lines = lineSpans(span.file, *after);
    if (lines.empty())
        return {span.file};
    const auto number = followLine(*before, lineColumnAt(*before, span.offset).line, *after);
    const auto line = lines[std::min<std::size_t>(number, lines.size()) - 1];
    const auto found = after->substr(line.offset, line.length).find(before->substr(span.offset, span.length));
    if (found == std::string::npos)
        return {span.file, line.offset};
    return {span.file, line.offset + static_cast<std::uint32_t>(found), span.length};
}

} // namespace diorama::editor
