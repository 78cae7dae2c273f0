// A line for each file, include and definition. Its first letter says which.
#include "core/c/checkout/index_cache.h"

#include <fmt/core.h>

#include <charconv>

namespace diorama::c {
namespace {

using File = DefinitionIndex::File;

/// A change to the format, or to what an outline finds, needs a new number.
constexpr std::string_view firstLine = "Diorama definitions 3\n";

std::string_view takeUntil(std::string_view& text, char end) {
    const auto taken = text.substr(0, text.find(end));
    text.remove_prefix(std::min(taken.size() + 1, text.size()));
    return taken;
}

WrittenDefinition readDefinition(char kind, std::string_view line) {
    WrittenDefinition definition{.isStatic = (kind & 1) != 0, .isFunction = (kind & 2) != 0};
    const auto offset = takeUntil(line, ' ');
    std::from_chars(offset.data(), offset.data() + offset.size(), definition.offset);
    definition.type = takeUntil(line, ' ');
    definition.name = line;
    return definition;
}

} // namespace

std::string indexCacheChecksum(std::string_view lines) {
    return fmt::format("end {:016x}\n", std::hash<std::string_view>()(lines));
}

std::string indexCacheText(const std::vector<File>& files) {
    std::string text(firstLine);
    for (const auto& file : files) {
        text += fmt::format("F {} {}\n", file.stamp, file.id.path());
        for (const auto& name : file.outline.includes)
            text += fmt::format("I {}\n", name.substr(0, name.find('\n')));
        for (const auto& each : file.outline.definitions)
            text += fmt::format("{} {} {} {}\n", (each.isStatic ? 1 : 0) + (each.isFunction ? 2 : 0),
                                each.offset, each.type, each.name);
    }
    return text += indexCacheChecksum(text);
}

std::vector<File> readIndexCache(std::string_view text) {
    auto lines = text.substr(0, text.size() - std::min(text.size(), indexCacheChecksum("").size()));
    if (!lines.starts_with(firstLine) || text.substr(lines.size()) != indexCacheChecksum(lines))
        return {};
    std::vector<File> files;
    for (lines.remove_prefix(firstLine.size()); !lines.empty();) {
        auto line = takeUntil(lines, '\n');
        const auto kind = takeUntil(line, ' ');
        if (kind == "F") {
            const auto stamp = takeUntil(line, ' ');
            files.push_back({FileId(line), std::string(stamp)});
        } else if (files.empty() || kind.size() != 1) {
            return {};
        } else if (kind == "I") {
            files.back().outline.includes.emplace_back(line);
        } else {
            files.back().outline.definitions.push_back(readDefinition(kind[0], line));
        }
    }
    return files;
}

} // namespace diorama::c
