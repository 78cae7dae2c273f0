#include "plugins/sm64/source/facts.h"

#include "core/base/text_file.h"
#include "core/c/preprocess/blank_out.h"
#include "plugins/sm64/source/evaluate.h"
#include "plugins/sm64/source/headers.h"
#include "plugins/sm64/source/token_lists.h"

#include <algorithm>
#include <set>

namespace diorama::sm64 {
namespace {

using c::Tok;

/// Where the constants of level scripts, level data and behaviour scripts are. Older checkouts and
/// HackerSM64 keep the presets under other names.
constexpr std::array constantHeaders{"sm64.h",
                                     "object_constants.h",
                                     "behavior_data.h",
                                     "model_ids.h",
                                     "dialog_ids.h",
                                     "seq_ids.h",
                                     "course_table.h",
                                     "level_table.h",
                                     "level_commands.h",
                                     "surface_terrains.h",
                                     "segment_names.h",
                                     "macro_preset_names.h",
                                     "special_preset_names.h",
                                     "macro_presets.h",
                                     "special_presets.h",
                                     "macro_presets.inc.c",
                                     "special_presets.inc.c",
                                     "game/interaction.h",
                                     "game/level_update.h",
                                     "game/object_list_processor.h"};

constexpr std::string_view constantMark = "diorama_constant";
constexpr std::string_view levelMark = "diorama_level";
constexpr std::string_view everyForce = "ALL_SURFACES_HAVE_FORCE";

/// The names of the macros that take no arguments.
void addMacroNames(std::string_view text, std::vector<std::string>& names) {
    constexpr std::string_view directive = "#define ";
    for (auto at = text.find(directive); at != text.npos; at = text.find(directive, at + 1)) {
        const auto line = c::blankOutCommentsAndStrings(text.substr(at, text.find('\n', at) - at));
        const auto start = line.find_first_not_of(" \t", directive.size());
        const auto end = line.find_first_of(" \t(", start);
        if (end != line.npos && line[end] != '(')
            names.push_back(line.substr(start, end - start));
    }
}

class FactsReader {
public:
    FactsReader(const Project& project, const FileReader& files)
        : facts_(std::make_shared<Facts>()), files_(facts_->files, files),
          options_(checkoutPreprocessing(project)) {
        facts_->root = project.root;
        options_.requireHeaders = false;
    }

    std::shared_ptr<const Facts> read() {
        std::string source = "#define OBJECT_FIELDS_INDEX_DIRECTLY\n";
        for (const auto* header : constantHeaders)
            source += fmt::format("#if __has_include(\"{0}\")\n#include \"{0}\"\n#endif\n", header);
        // The first pass only finds the headers, whose macros the second asks for one by one.
        std::vector<std::string> names;
        for (const auto file : preprocess(source).files)
            if (isOfGame(file))
                addMacroNames(*files_.read(file), names);
        for (const auto& name : names)
            source += fmt::format("#ifdef {1}\n{0}(\"{1}\", {1});\n#endif\n", constantMark, name);
        source += fmt::format(
            "#undef DEFINE_LEVEL\n#undef STUB_LEVEL\n#define STUB_LEVEL(...)\n"
            "#define DEFINE_LEVEL(title, level, course, folder, ...) {}(#folder, level, course);\n"
            "#include \"levels/level_defines.h\"\n",
            levelMark);
        source += fmt::format("#ifdef {1}\n{0}(\"{1}\", 1);\n#endif\n", constantMark, everyForce);
        const auto stream = preprocess(source);
        readConstants(stream.tokens);
        for (const auto& constant : facts_->constants)
            facts_->constantsByName.emplace(constant.name, constant.value);
        facts_->everyTriangleHasForce = facts_->constantsByName.contains(everyForce);
        for (const auto& table : initialisedIn(stream.tokens))
            if (table.mentions("MacroPreset"))
                readMacroPresets(table.value);
            else if (table.mentions("SpecialPreset"))
                readSpecialPresets(table.value);
        if (facts_->macroPresets.empty())
            facts_->macroPresets = macroPresets();
        if (facts_->specialPresets.empty())
            facts_->specialPresets = specialPresets();
        readSharedModels();
        return facts_;
    }

private:
    /// The console's own headers have thousands of macros that no level names.
    static bool isOfGame(FileId file) {
        return file && !file.isBuiltIn() && !file.folder().ends_with("/PR") &&
               !file.folder().ends_with("/libc");
    }

    c::TokenStream preprocess(const std::string& source) const {
        const FileId file(":/sm64/generated/facts.c");
        Diagnostics unheard;
        return c::preprocess(file, MadeFiles(files_, file, std::string(source)), options_, unheard);
    }

    int valueOf(Tokens tokens) const { return static_cast<int>(evaluate(tokens, enumerators_).value_or(0)); }

    static std::string unquoted(Tokens tokens) {
        return tokens.empty() || tokens[0].kind != Tok::String
                   ? std::string()
                   : std::string(tokens[0].text.substr(1, tokens[0].text.size() - 2));
    }

    void readConstants(Tokens tokens) {
        for (std::size_t at = 0; at + 2 < tokens.size(); ++at) {
            const auto& token = tokens[at];
            if (token.text == constantMark || token.text == levelMark) {
                const auto arguments = itemOf(tokens.subspan(at)).arguments;
                if (token.text == levelMark && arguments.size() == 3)
                    facts_->levels.push_back({unquoted(arguments[0]), std::string(firstNameIn(arguments[1])),
                                              valueOf(arguments[1]), valueOf(arguments[2])});
                else if (arguments.size() == 2)
                    addMacro(unquoted(arguments[0]), arguments[1]);
            } else if (const auto open = at + (tokens[at + 1].kind == Tok::LeftBrace ? 1 : 2);
                       token.kind == Tok::Enum && tokens[open].kind == Tok::LeftBrace) {
                const auto body = tokens.subspan(open + 1, closingOf(tokens, open) - open - 1);
                for (const auto name : readEnumerators(body, enumerators_))
                    if (isOfGame(token.site.file))
                        facts_->constants.push_back({std::string(name), enumerators_[name]});
            }
        }
    }

    void addMacro(std::string name, Tokens body) {
        const bool isWhole = std::ranges::none_of(body, [](const c::Token& token) {
            return token.kind == Tok::Number && token.text.find('.') != token.text.npos;
        });
        if (const auto value = evaluate(body, enumerators_); value && isWhole && named_.insert(name).second)
            facts_->constants.push_back({std::move(name), *value});
    }

    std::string presetName(std::string_view prefix, int value) const {
        const auto found = std::ranges::find_if(facts_->constants, [&](const NamedValue& constant) {
            return constant.value == value && constant.name.starts_with(prefix);
        });
        return found == facts_->constants.end() ? std::to_string(value) : found->name;
    }

    void readMacroPresets(Tokens rows) {
        for (int number = 0; const auto& row : itemsOf(rows)) {
            if (const auto& cells = row.arguments; cells.size() >= 3)
                facts_->macroPresets.push_back({presetName("macro_", number), number,
                                                std::string(firstNameIn(cells[0])), valueOf(cells[1]),
                                                valueOf(cells[2])});
            ++number;
        }
    }

    void readSpecialPresets(Tokens rows) {
        for (const auto& row : itemsOf(rows))
            if (const auto& cells = row.arguments; cells.size() >= 5)
                facts_->specialPresets.push_back({presetName("special_", valueOf(cells[0])),
                                                  valueOf(cells[0]), std::string(firstNameIn(cells[4])),
                                                  valueOf(cells[3]), valueOf(cells[2]), valueOf(cells[1])});
    }

    /// With no headers, so that the commands stay as they are written.
    void readSharedModels() {
        auto options = options_;
        options.includePaths.clear();
        options.prelude = {FileId(facts_->root + "/include/config.h")};
        Diagnostics unheard;
        const auto stream =
            c::preprocess(FileId(facts_->root + "/levels/scripts.c"), files_, options, unheard);
        for (const auto& script : initialisedIn(stream.tokens)) {
            const auto name = script.name->text == "level_main_scripts_entry" ? "" : script.name->text;
            for (const auto& [command, arguments] : itemsOf(script.value))
                if (command.starts_with("LOAD_MODEL_FROM_") && arguments.size() >= 2)
                    facts_->sharedModels[std::string(name)].push_back(
                        {facts_->constant(firstNameIn(arguments[0])).value_or(valueOf(arguments[0])),
                         std::string(firstNameIn(arguments[1])),
                         std::string(arguments.size() > 2 ? firstNameIn(arguments[2]) : "")});
        }
    }

    std::shared_ptr<Facts> facts_;
    c::SourceSet::Recorder files_;
    c::PreprocessOptions options_;
    Enumerators enumerators_;
    std::set<std::string> named_;
};

std::shared_ptr<const Facts> originalFacts() {
    auto facts = std::make_shared<Facts>();
    facts->macroPresets = macroPresets();
    facts->specialPresets = specialPresets();
    for (const auto& [script, model] : sharedModelNumbers())
        facts->sharedModels[script].push_back({model});
    return facts;
}

} // namespace

std::optional<std::int64_t> Facts::constant(std::string_view name) const {
    const auto found = constantsByName.find(name);
    return found != constantsByName.end() ? found->second : findConstant(name);
}

std::vector<NamedValue> Facts::constantsFrom(std::string_view prefix) const {
    std::vector<NamedValue> found;
    for (const auto& each : constants)
        if (each.name.starts_with(prefix))
            found.push_back(each);
    return found.empty() ? constantsStartingWith(prefix) : found;
}

bool isCheckout(std::string_view root, const FileReader& files) {
    return !root.empty() && files.read(FileId(fmt::format("{}/include/level_commands.h", root))) &&
           files.read(FileId(fmt::format("{}/data/behavior_data.c", root)));
}

std::shared_ptr<const Facts> factsOf(const Project& project, const FileReader& files) {
    static const auto original = originalFacts();
    if (!isCheckout(project.root, files))
        return original;
    static std::mutex mutex;
    static std::map<std::string, std::shared_ptr<const Facts>> remembered;
    const std::scoped_lock lock(mutex);
    auto& facts = remembered[fmt::format("{}\n{}\n\n{}", project.root, joinList(project.defines, "\n"),
                                         joinList(project.includePaths, "\n"))];
    if (!facts || !facts->files.isUnchangedIn(files))
        facts = FactsReader(project, files).read();
    return facts;
}

} // namespace diorama::sm64
