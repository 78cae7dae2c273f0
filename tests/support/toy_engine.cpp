#include "support/toy_engine.h"

#include "core/base/numbers.h"
#include "core/base/readers.h"
#include "core/base/text.h"
#include "core/base/text_file.h"
#include "core/level/validate.h"
#include "core/level/values.h"
#include "support/toy_runtime.h"

#include <algorithm>

namespace diorama::test {
namespace {

constexpr std::size_t positionalFields = 3;

std::vector<FieldSchema> toySchema() {
    return {{.name = "type", .kind = FieldKind::Type},
            {.name = "x", .maximum = 1000},
            {.name = "y", .maximum = 1000},
            {.name = "left",
             .maximum = 1000,
             .fallback = std::int64_t{0},
             .travelsAlong = 0,
             .initialOffset = -8}};
}

void setField(std::vector<Field>& fields, Field field) {
    const auto own = std::ranges::find(fields, field.name, &Field::name);
    (own == fields.end() ? fields.emplace_back() : *own) = std::move(field);
}

std::optional<Placement> readLine(std::string_view text, Span span) {
    const auto words = splitList(text, ' ');
    if (words.size() < 4 || !parseInteger(words[0]) || !parseInteger(words[2]) || !parseInteger(words[3]))
        return std::nullopt;
    const auto x = *parseInteger(words[2]);
    const auto y = *parseInteger(words[3]);
    Placement placement{static_cast<PlacementId>(*parseInteger(words[0])), words[1], Vec3(x, y, 0), span};
    placement.fields = {{"type", words[1], span}, {"x", x, span}, {"y", y, span}, {"left", std::int64_t{0}}};
    for (const auto& word : std::span(words).subspan(4)) {
        const auto pair = splitList(word, '=');
        if (pair.size() != 2)
            return std::nullopt;
        setField(placement.fields,
                 {pair[0], pair[0] == "left" ? Value(parseInteger(pair[1]).value_or(0)) : pair[1], span});
    }
    return placement;
}

std::vector<Field> writtenFields(const Placement& placement) {
    auto fields = placement.fields;
    std::erase_if(fields, [](const Field& field) { return !field.span.file; });
    return fields;
}

std::string lineOf(PlacementId id, const std::vector<Field>& fields) {
    auto line = std::to_string(id);
    for (std::size_t index = 0; const auto& field : fields)
        if (const auto text = formatValue(field.value); !text.empty())
            line += index++ < positionalFields ? ' ' + text : fmt::format(" {}={}", field.name, text);
    return line;
}

} // namespace

ToyEngine::ToyEngine(const std::string& id)
    : description_{.id = id,
                   .title = id,
                   .buttons = {{"LEFT", "Left"}, {"RIGHT", "Right"}},
                   .extensions = {'.' + id},
                   // Any folder of resources will do for a starter level.
                   .starterFolder = "c",
                   .listFields = {"type", "x", "y"},
                   .typeFields = {"name", "speed"}} {}

bool ToyEngine::recognises(FileId path, const FileReader&) const {
    return path.extension() == description_.extensions.front();
}

Project ToyEngine::locate(Project named, Reach reach, const FileReader& files, Diagnostics&) const {
    const auto& first = named.files.front().path();
    const FileId rules(first.substr(0, first.rfind('.')) + ".rules");
    if (reach == Reach::Related && named.files.size() == 1 && files.read(rules))
        named.files.push_back(rules);
    return named;
}

std::optional<Level> ToyEngine::read(const Project& project, const FileReader& files, const Level*,
                                     Diagnostics& diagnostics) const {
    Level level{.project = project, .schema = toySchema(), .files = project.files};
    level.scripts.assign(project.files.begin() + 1, project.files.end());
    const auto text = readTextFile(project.files.front(), files, diagnostics);
    if (!text)
        return std::nullopt;
    for (const auto span : lineSpans(project.files.front(), *text)) {
        const auto line = std::string_view(*text).substr(span.offset, span.length);
        if (line == "# broken")
            diagnostics.error(span, "the scenery is broken");
        if (line.starts_with('#'))
            continue;
        auto placement = readLine(line, span);
        if (!placement) {
            diagnostics.error(span, "this is not an object");
            return std::nullopt;
        }
        level.placements.push_back(std::move(*placement));
    }
    return level;
}

Patches ToyEngine::patch(const Level& level, const Edit& edit, const FileReader& files, Diagnostics&) const {
    const PlacementIndex index(level);
    const auto file = level.files.front();
    std::map<PlacementId, std::vector<Field>> changed;
    for (const auto& set : edit.sets)
        setField(changed.try_emplace(set.placement, writtenFields(*index.find(set.placement))).first->second,
                 {set.field, set.value});
    Patches patches;
    for (const auto& [id, fields] : changed)
        patches.push_back({index.find(id)->span, lineOf(id, fields)});
    for (const auto id : edit.removes)
        patches.push_back({{file, index.find(id)->span.offset, index.find(id)->span.length + 1}, ""});
    PlacementId lastId = 0;
    for (const auto& placement : level.placements)
        lastId = std::max(lastId, placement.id);
    for (const auto& add : edit.adds) {
        auto fields = add.copyOf ? writtenFields(*index.find(*add.copyOf)) : std::vector<Field>();
        for (const auto& field : add.fields)
            setField(fields, field);
        patches.push_back(
            {{file, static_cast<std::uint32_t>(files.read(file)->size())}, lineOf(++lastId, fields) + '\n'});
    }
    return patches;
}

void ToyEngine::check(const Level& level, const Survey* survey, Diagnostics& diagnostics) const {
    for (const auto& placement : level.placements) {
        if (placement.position.y == 0)
            diagnostics.warning(placement.span, "this is on the edge");
        if (survey && !survey->findType(placement.type))
            diagnostics.error(placement.span, "there is no type {}", placement.type);
    }
}

std::vector<Output> ToyEngine::exportLevel(const Level& level, Diagnostics&) const {
    std::map<std::string, std::string> byType;
    for (const auto& placement : level.placements)
        byType[placement.type] += fmt::format("{}\n", placement.position.x);
    std::vector<Output> outputs;
    for (const auto& [type, text] : byType)
        outputs.push_back({type + ".txt", text});
    return outputs;
}

std::shared_ptr<const Runtime> ToyEngine::load(const Level& level, const FileReader& files,
                                               const LoadOptions& options, Diagnostics& diagnostics) const {
    return loadToyRuntime(level, files, options.seed, diagnostics);
}

std::optional<std::string> ToyEngine::convert(FileId from, FileId to, const ConvertOptions&,
                                              const FileReader& files, Diagnostics&) const {
    return to.extension() == ".lower" ? std::optional(toLower(*files.read(from))) : std::nullopt;
}

std::optional<std::string> ToyEngine::assemble(const Project&, const AssembleOptions& options,
                                               const FileReader& files, Diagnostics&) const {
    return fmt::format("{:x} {}", options.base, *files.read(options.symbols));
}

Engines toyEngines() {
    static const ToyEngine engine;
    static const std::vector<const Engine*> engines = {&engine};
    return engines;
}

Level toyLevel(const std::string& objects) {
    MemoryReader files;
    Diagnostics diagnostics;
    return ToyEngine()
        .read({.files = {files.put("level.toy", objects)}}, files, nullptr, diagnostics)
        .value();
}

std::shared_ptr<const Runtime> toyRuntime(const std::string& objects, const std::string& rules) {
    MemoryReader files;
    Diagnostics diagnostics;
    auto level = toyLevel(objects);
    level.scripts = {files.put("level.rules", rules)};
    return loadToyRuntime(level, files, 0, diagnostics);
}

} // namespace diorama::test
