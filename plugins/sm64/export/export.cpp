// Outside the level's own folder no file has the name of one of the game's, so exporting over a checkout
// replaces only the level.
#include "plugins/sm64/export/export.h"

#include "core/base/csv.h"
#include "core/base/read_log.h"
#include "core/base/text.h"
#include "core/base/text_file.h"
#include "core/c/syntax/type.h"
#include "core/c/written/source_text.h"
#include "plugins/sm64/checks/checks.h"
#include "plugins/sm64/export/assemble.h"
#include "plugins/sm64/files/read.h"
#include "plugins/sm64/source/headers.h"

#include <algorithm>

namespace diorama::sm64 {
namespace {

/// Where the game's build pastes a source in.
enum class Home : std::uint8_t { LevelScript, LevelData, BehaviorScripts, BehaviorCode };

Home homeOf(const ScannedFile& file) {
    if (file.has(ArrayKind::LevelScript))
        return Home::LevelScript;
    if (file.has(ArrayKind::BehaviorScript))
        return Home::BehaviorScripts;
    return file.arrays.empty() || file.hasFunctions ? Home::BehaviorCode : Home::LevelData;
}

std::string includeLine(std::string_view path) {
    return fmt::format("#include \"{}\"\n", path);
}

/// With a name for each level of the type, since C writes a declaration inside out.
std::string declarationOf(const c::Type& type, const std::string& name) {
    if (type.name.empty() && type.is(c::TypeKind::Array))
        return declarationOf(
            *type.base,
            fmt::format("{}[{}]", name, name.ends_with(']') ? std::to_string(type.count.value_or(0)) : ""));
    if (type.name.empty() && type.isPointer() &&
        (type.base->is(c::TypeKind::Function) || type.base->is(c::TypeKind::Array)))
        return declarationOf(*type.base,
                             fmt::format("(*{}{})", type.qualifiers.isConst ? "const " : "", name));
    if (!type.name.empty() || !type.is(c::TypeKind::Function))
        return fmt::format("{} {}", c::describe(type), name);
    std::vector<std::string> parameters;
    for (const auto* parameter : type.parameters)
        parameters.push_back(c::describe(*parameter));
    if (type.isVariadic)
        parameters.emplace_back("...");
    return declarationOf(
        *type.base,
        fmt::format("{}({})", name, parameters.empty() && type.hasPrototype ? "void" : joinList(parameters)));
}

class Exporter {
public:
    Exporter(const Level& level, const Compiled& compiled, std::map<FileId, Bytes> texts,
             Diagnostics& diagnostics)
        : level_(level), reading_(readingOf(level)), compiled_(compiled), texts_(std::move(texts)),
          diagnostics_(diagnostics), folder_(fmt::format("levels/{}/", level.name)),
          sourceFolder_(
              (reading_.layout.entry ? reading_.layout.entry->span.file : level.project.files[0]).folder()) {}

    std::vector<Output> run() {
        for (const auto& file : reading_.scanned)
            copySource(*file);
        outputs_.push_back({folder_ + "declarations.h", declarations()});
        paste(Home::LevelData, "data.inc.c", folder_ + "leveldata.c");
        paste(Home::BehaviorScripts, "behavior_scripts.inc.c", "data/behavior_data.c");
        paste(Home::BehaviorCode, "behavior_code.inc.c", "src/game/obj_behaviors_2.c");
        outputs_.push_back({folder_ + "README.txt", readMe()});
        if (reading_.isHacker)
            diagnostics_.warning({level_.project.files[0]},
                                 "only C is exported: HackerSM64's bytes differ from the original game's, "
                                 "and depend on its configuration");
        else
            writeBinaries();
        return std::move(outputs_);
    }

private:
    bool isInCheckout(FileId file) const {
        const auto& root = level_.project.root;
        return !root.empty() && file.path().starts_with(root + "/");
    }

    bool isInLevelFolder(FileId file) const { return file.path().starts_with(sourceFolder_ + "/"); }

    /// The level's folder keeps its shape, so that the files' own `#include`s still hold.
    std::string pathOf(const ScannedFile& source, FileId file) const {
        auto path =
            isInLevelFolder(file) ? relativePath(file.path(), sourceFolder_) : std::string(file.name());
        // The game's build compiles every plain `.c` file of a level on its own.
        const bool isPasted = file == source.file && homeOf(source) != Home::LevelScript;
        if (isPasted && !toLower(path).ends_with(".inc.c"))
            path.insert(path.size() - 2, ".inc");
        return folder_ + path;
    }

    void copySource(const ScannedFile& source) {
        const auto home = homeOf(source);
        for (const auto& entry : source.texts) {
            const auto file = entry.first;
            // The checkout has its own headers and behaviours already.
            if ((isInCheckout(file) && !isInLevelFolder(file)) || !copied_.insert(file).second)
                continue;
            auto text = *texts_.at(file);
            text.erase(0, byteOrderMarkLength(text));
            const auto path = pathOf(source, file);
            // C has no escapes in the name of a header.
            if (path.find_first_of("\"\\\r\n") != std::string::npos || path.find("??") != std::string::npos)
                diagnostics_.error({file},
                                   "an #include cannot name '{}'; take the quote, backslash, line break or "
                                   "question marks out of its name",
                                   path);
            if (file == source.file && home == Home::LevelScript)
                text = withHeaders(std::move(text));
            else if (file == source.file)
                pasted_[home] += includeLine(path);
            else if (equalsIgnoringCase(file.name(), "fields.h"))
                fieldHeaders_ += includeLine(path);
            if (std::ranges::find(outputs_, path, &Output::name) != outputs_.end())
                diagnostics_.error({file}, "another source would also be exported as '{}'; rename one", path);
            outputs_.push_back({path, std::move(text)});
        }
    }

    std::string withHeaders(std::string text) const {
        std::string headers;
        for (const auto* header :
             {"sm64.h", "behavior_data.h", "model_ids.h", "seq_ids.h", "dialog_ids.h", "segment_symbols.h",
              "level_commands.h", "game/level_update.h", "levels/scripts.h"})
            if (text.find(fmt::format("\"{}\"", header)) == std::string::npos)
                headers += includeLine(header);
        if (text.find("declarations.h\"") == std::string::npos)
            headers += includeLine(folder_ + "declarations.h");
        if (text.find("<ultra64.h>") == std::string::npos)
            headers.insert(0, "#include <ultra64.h>\n");
        const auto last = text.rfind("\n#include", text.find("LevelScript"));
        const auto lineEnd = last == std::string::npos ? last : text.find('\n', last + 1);
        if (const auto first = text.find('\n');
            first != std::string::npos && text.substr(0, first).ends_with('\r'))
            headers = joinList(splitList(headers, '\n'), "\r\n") + (headers.empty() ? "" : "\r\n");
        return text.insert(lineEnd == std::string::npos ? 0 : lineEnd + 1, headers);
    }

    /// Only what another file might use, since a type of the user's own would not be known in the header.
    bool isUsedElsewhere(const std::string& name, FileId home) const {
        return std::ranges::any_of(texts_, [&](const auto& entry) {
            return entry.first != home && entry.second && entry.second->find(name) != std::string::npos;
        });
    }

    std::string declarations() const {
        // With no level script, the name is a file's.
        auto guard = fmt::format("LEVEL_{}_DECLARATIONS_H", level_.name);
        std::ranges::replace_if(
            guard, [](char letter) { return !isIdentifier(std::string{'_', letter}); }, '_');
        auto text = fmt::format("#ifndef {0}\n#define {0}\n\n#include \"types.h\"\n\n", guard);
        for (const auto& global : compiled_.program->globals) {
            const bool isTable = compiled_.arrayAt(global.address) != nullptr;
            if (global.key == global.name && copied_.contains(global.span.file) &&
                (isTable || isUsedElsewhere(global.name, global.span.file)))
                text += fmt::format("extern {};\n", declarationOf(*global.type, global.name));
        }
        for (const auto& function : compiled_.program->functions)
            if (function.key == function.name && function.length != 0 &&
                copied_.contains(function.span.file) && isUsedElsewhere(function.name, function.span.file))
                text += declarationOf(*function.type, function.name) + ";\n";
        for (const auto& name : areaGeoLayouts())
            text += fmt::format("extern const GeoLayout {}[];\n", name);
        return text + "\n#endif\n";
    }

    std::set<std::string> areaGeoLayouts() const {
        std::set<std::string> names;
        for (const auto* array : reading_.layout.arrays)
            for (const auto& command : array->commands)
                if ((command.name == "AREA" || command.name == "LOAD_MODEL_FROM_GEO") &&
                    !command.arguments[1].value && !command.arguments[1].name.empty())
                    names.insert(command.arguments[1].name);
        return names;
    }

    void paste(Home home, const std::string& name, std::string_view into) {
        if (!pasted_.contains(home))
            return;
        const auto headers = home == Home::LevelData
                                 ? includeLine("surface_terrains.h") + includeLine("level_misc_macros.h") +
                                       includeLine("macro_presets.h") + includeLine("special_presets.h") +
                                       includeLine("dialog_ids.h")
                                 : fieldHeaders_;
        outputs_.push_back(
            {folder_ + name, includeLine(folder_ + "declarations.h") + headers + pasted_[home]});
        steps_ += fmt::format("At the end of {}:\n    {}\n", into, includeLine(folder_ + name));
    }

    std::string readMe() const {
        return fmt::format("Copy the folder 'levels' over the checkout's, then add these lines.\nLeave one "
                           "out if the checkout already includes the files that it brings.\n\n{}"
                           "The level's geo layouts, models and textures are not exported: keep those that "
                           "it has, or make\nthem with a tool such as Fast64.\n",
                           steps_);
    }

    void writeBinaries() {
        auto table = csvLine(std::array<std::string, 4>{"file", "offset", "symbol", "addend"});
        for (const auto* global : tablesOf(compiled_)) {
            const auto* type = global->type;
            const bool isHitbox = type->record && type->record->tag == "ObjectHitbox";
            if (!compiled_.arrayAt(global->address) && !isHitbox)
                continue;
            auto blob = blobOf(*global, compiled_, diagnostics_);
            auto name = global->name + ".bin";
            for (int copy = 2; std::ranges::find(outputs_, "bin/" + name, &Output::name) != outputs_.end();
                 ++copy)
                name = fmt::format("{}.{}.bin", global->name, copy);
            for (const auto& use : blob.addresses)
                table +=
                    csvLine(std::array{name, std::to_string(use.offset), std::string(nameInKey(use.target)),
                                       std::to_string(static_cast<std::int32_t>(use.addend))});
            outputs_.push_back({"bin/" + name, std::move(blob.bytes)});
        }
        outputs_.push_back({"bin/addresses.csv", table});
    }

    const Level& level_;
    const Reading& reading_;
    const Compiled& compiled_;
    std::map<FileId, Bytes> texts_;
    Diagnostics& diagnostics_;
    std::string folder_;
    std::string sourceFolder_;
    std::set<FileId> copied_;
    std::map<Home, std::string> pasted_;
    std::string fieldHeaders_;
    std::string steps_;
    std::vector<Output> outputs_;
};

} // namespace

std::vector<Output> exportSources(const Level& level, Diagnostics& diagnostics) {
    const auto& reading = readingOf(level);
    checkValues(reading.layout, reading.isHacker, Severity::Warning, diagnostics);
    auto texts = sourcesWithMeshes(reading, diagnostics);
    texts.insert(reading.texts.begin(), reading.texts.end());
    const LoggedReader disk;
    const auto compiled =
        compileForConsole(level.project, SourceReader(disk, texts), diagnostics, reading.scanned);
    return compiled ? Exporter(level, *compiled, std::move(texts), diagnostics).run() : std::vector<Output>();
}

} // namespace diorama::sm64
