#include "exporters/tiled/json_list.h"

#include "core/base/text_file.h"
#include "exporters/tiled/parse.h"

#include <algorithm>

namespace diorama::tiled {

JsonLayout JsonLayout::of(std::string_view text, Span container, std::span<const Span> items,
                          JsonLayout usual) {
    if (items.empty())
        return usual;
    const auto between = [&](std::size_t start, std::size_t end) {
        return std::string(text.substr(start, end - start));
    };
    JsonLayout layout{between(container.offset + 1, items.front().offset), usual.separator,
                      between(items.back().end(), container.end() - 1)};
    if (items.size() > 1)
        layout.separator = between(items[items.size() - 2].end(), items.back().offset);
    else if (layout.lead.find('\n') != std::string::npos)
        // Tiled, which closes an array on the line of its last item, has a space after each comma.
        layout.separator = (layout.tail.empty() ? ", " : ",") + layout.lead;
    else if (usual.breaksLines())
        layout.separator = ", ";
    return layout;
}

std::string_view JsonLayout::indent() const {
    return breaksLines() ? std::string_view(separator).substr(separator.rfind('\n') + 1) : "";
}

JsonLayout JsonLayout::indentedBy(std::string_view step, int times) const {
    auto deeper = *this;
    for (auto* part : {&deeper.lead, &deeper.separator, &deeper.tail})
        if (const auto lineEnd = part->rfind('\n'); lineEnd != std::string::npos)
            for (int time = 0; time < times; ++time)
                part->insert(lineEnd + 1, step);
    return deeper;
}

std::string JsonLayout::enclose(char open, std::span<const std::string> items, char close) const {
    return items.empty() ? std::string{open, close} : open + lead + joinList(items, separator) + tail + close;
}

void editJsonList(Span container, std::span<const Span> items, const JsonLayout& layout,
                  const JsonListEdit& edit, Patches& out) {
    const auto replace = [&](std::size_t start, std::size_t end, std::string text) {
        out.push_back({spanBetween(container.file, start, end), std::move(text)});
    };
    if (edit.removals.size() == items.size()) {
        std::vector<std::string> texts;
        for (const auto& [place, text] : edit.insertions)
            texts.push_back(text);
        const auto inside = layout.lead + joinList(texts, layout.separator) + layout.tail;
        replace(container.offset + 1, container.end() - 1, texts.empty() ? "" : inside);
        return;
    }
    // Items after the last that stays give up the separator before them; the others, the one after.
    auto kept = items.size();
    for (auto last = edit.removals.rbegin(); last != edit.removals.rend() && *last == kept - 1; ++last)
        --kept;
    for (const auto index : edit.removals)
        if (index < kept)
            replace(items[index].offset, items[index + 1].offset, "");
    if (kept != items.size())
        replace(items[kept - 1].end(), items.back().end(), "");
    for (const auto& [place, text] : edit.insertions)
        if (place < kept)
            replace(items[place].offset, items[place].offset, text + layout.separator);
        else
            replace(items.back().end(), items.back().end(), layout.separator + text);
}

} // namespace diorama::tiled
