#include "examples/orchard/files/patch.h"

#include "core/base/text_file.h"
#include "core/c/written/source_text.h"
#include "core/level/added_fields.h"
#include "core/level/values.h"

namespace diorama::orchard {
namespace {

/// The schema has checked the numbers, but a type is any text that a user typed.
std::string wordFor(const Value& value, const FieldSchema& column, Diagnostics& diagnostics) {
    auto word = formatValue(value == Value() ? column.fallback : value);
    if (column.kind == FieldKind::Type && !isIdentifier(word))
        diagnostics.error({}, "the type '{}' is not a name in C", word);
    return word;
}

} // namespace

Patches patchLevel(const Level& level, const Edit& edit, const FileReader& files, Diagnostics& diagnostics) {
    const auto file = level.files.front();
    const auto text = files.read(file);
    const auto size = static_cast<std::uint32_t>(text->size());
    const SourceText source(file, *text);
    Patches patches;
    for (const auto& set : edit.sets)
        patches.push_back({level.find(set.placement)->find(set.field)->span,
                           wordFor(set.value, *level.findSchema(set.field), diagnostics)});
    for (const auto id : edit.removes) {
        auto line = level.find(id)->span;
        if (line.end() < size)
            line.length += source.lineEndAt(line.end()).size();
        patches.push_back({line, ""});
    }
    std::vector<std::string> lines;
    for (const auto& add : edit.adds) {
        std::vector<std::string> words;
        for (const auto& column : level.schema)
            words.push_back(wordFor(addedValue(level, add, column.name), column, diagnostics));
        lines.push_back(joinList(words, " "));
    }
    if (!lines.empty())
        patches.push_back(source.linesBefore(size, joinList(lines, "\n")));
    return patches;
}

} // namespace diorama::orchard
