#include "examples/orchard/files/read.h"

#include "core/base/folders.h"
#include "core/base/numbers.h"
#include "core/base/text_file.h"
#include "core/base/words.h"
#include "core/c/written/source_text.h"
#include "core/level/values.h"
#include "examples/orchard/files/console.h"

namespace diorama::orchard {
namespace {

std::vector<FieldSchema> schema() {
    return {{.name = "type", .kind = FieldKind::Type},
            {.name = "x", .maximum = 255, .unit = "px"},
            {.name = "y", .maximum = 255, .unit = "px"},
            {.name = "speed", .maximum = 4, .unit = "px a frame", .fallback = std::int64_t{1}}};
}

Field readField(const FieldSchema& column, std::string_view word, Span span, Diagnostics& diagnostics) {
    if (column.kind == FieldKind::Type) {
        if (!isIdentifier(word))
            diagnostics.error(span, "the type '{}' is not a name in C", word);
        return {column.name, std::string(word), span};
    }
    const auto number = parseInteger(word);
    if (!number || whyUnfit(*number, column))
        diagnostics.error(span, "{} must be a whole number from 0 to {}, not '{}'", column.name,
                          column.maximum, word);
    return {column.name, number.value_or(0), span};
}

void readLine(std::string_view text, Span line, Level& level, Diagnostics& diagnostics) {
    const auto words = wordsBeforeComment(text.substr(line.offset, line.length));
    if (words.empty())
        return;
    if (words.size() != level.schema.size()) {
        diagnostics.error(line, "an object is TYPE X Y SPEED, but this line has {}",
                          counted(std::ssize(words), "word"));
        return;
    }
    Placement placement{.id = level.placements.size() + 1, .type = std::string(words[0]), .span = line};
    for (std::size_t at = 0; at < words.size(); ++at) {
        const Span span{line.file, static_cast<std::uint32_t>(words[at].data() - text.data()),
                        static_cast<std::uint32_t>(words[at].size())};
        placement.fields.push_back(readField(level.schema[at], words[at], span, diagnostics));
    }
    placement.position = {*numberOf(placement.find("x")->value), *numberOf(placement.find("y")->value), 0};
    level.placements.push_back(std::move(placement));
}

} // namespace

std::optional<Level> readLevel(const Project& project, const FileReader& files, Diagnostics& diagnostics) {
    static const auto lawn = std::make_shared<const Terrain>(
        Terrain{.bounds = {{}, {screenWidth, screenHeight, 0}}, .backdrop = 0xFF24452F});
    const auto file = project.files.front();
    const auto text = readTextFile(file, files, diagnostics);
    if (!text)
        return std::nullopt;
    Level level{.project = project,
                .name = stemOf(file),
                .schema = schema(),
                .placementLimit = mostObjects,
                .terrain = lawn,
                .scripts = {project.files.begin() + 1, project.files.end()},
                .files = project.files};
    const auto errorsBefore = diagnostics.errorCount();
    for (const auto line : lineSpans(file, *text))
        readLine(*text, line, level, diagnostics);
    return diagnostics.errorCount() == errorsBefore ? std::optional(std::move(level)) : std::nullopt;
}

} // namespace diorama::orchard
