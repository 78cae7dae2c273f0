// The only file that includes CLI11, which is slow to compile. It includes little of ours, so it seldom has
// to be.
#include "app/cli/arguments.h"

#include "core/base/numbers.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

namespace diorama::cli {
namespace {

constexpr std::int64_t largest32 = 0xFFFFFFFF;
constexpr std::int64_t largestInt = 0x7FFFFFFF;

CLI::Option* addText(CLI::App& command, const char* name, const char* shape, std::string& target,
                     const char* help) {
    const auto refuseEmpty = [](const std::string& text) {
        return std::string(text.empty() ? "it cannot be empty" : "");
    };
    return command.add_option(name, target, help)->type_name(shape)->check(refuseEmpty);
}

CLI::Option* addChoice(CLI::App& command, const char* name, const char* one, const char* other,
                       std::string& target, const char* help) {
    const auto refuseOthers = [=](const std::string& text) {
        return text == one || text == other
                   ? std::string()
                   : std::string("expected ") + one + " or " + other + ", not '" + text + "'";
    };
    return command.add_option(name, target, help)
        ->type_name(std::string(one) + '|' + other)
        ->check(refuseOthers);
}

/// One value each time, or it would swallow the files that follow it.
void addRepeated(CLI::App& command, const char* name, const char* shape, std::vector<std::string>& target,
                 const char* help) {
    command.add_option(name, target, help)->type_name(shape)->allow_extra_args(false);
}

/// CLI11's own numbers would read 010 as 8.
CLI::Option* addNumber(CLI::App& command, const char* name, std::optional<std::int64_t>& target,
                       std::int64_t minimum, std::int64_t maximum, const char* help) {
    const auto store = [=, &target](const std::string& text) {
        target = parseInteger(text);
        if (!target || *target < minimum || *target > maximum)
            throw CLI::ValidationError(name, "expected a whole number from " + std::to_string(minimum) +
                                                 " to " + std::to_string(maximum) + ", not '" + text + "'");
    };
    return command.add_option_function<std::string>(name, store, help)->type_name("N");
}

void addFiles(CLI::App& command, Arguments& into, const char* help) {
    command.add_option("FILE", into.files, help)->type_name("")->required();
}

void addCompilerOptions(CLI::App& command, Arguments& into) {
    addRepeated(command, "-I", "DIR", into.includePaths, "Look here for included files");
    addRepeated(command, "-D", "NAME[=VALUE]", into.defines, "Define a macro");
}

CLI::App& addLevelCommand(CLI::App& app, Arguments& into, const char* name, const char* help) {
    auto& command = *app.add_subcommand(name, help);
    addFiles(command, into, "A .diorama level or the engine's own files, in any mix");
    addText(command, "--engine", "E", into.engine, "The engine, where the files do not tell");
    addCompilerOptions(command, into);
    addText(command, "--root", "DIR", into.root,
            "Your checkout or game folder; by default, found above the first file");
    addText(command, "--map", "NAME", into.map,
            "The map, where the files hold several; by default, the first");
    return command;
}

void addLevelCommands(CLI::App& app, Arguments& into, std::int64_t mostFrames) {
    auto& create = *app.add_subcommand("new", "Write an engine's starter level");
    addText(create, "--engine", "E", into.engine, "The engine")->required();
    addText(create, "DIR", "", into.output, "Where level.diorama and its sources go")->required();

    auto& adopt = addLevelCommand(app, into, "import", "Write a .diorama level for an engine's own files");
    addText(adopt, "-o,--output", "OUT.diorama", into.output, "The level to write")->required();

    auto& list = addLevelCommand(app, into, "list", "Print the placed objects as CSV");
    addText(list, "--fields", "a,b", into.fields, "The columns after index");
    list.add_flag("--all", into.all, "Placements of other kinds too, such as a starting point");
    auto& types = addLevelCommand(app, into, "types", "Print the object types as CSV");
    addText(types, "--fields", "a,b", into.fields, "The columns after name");

    auto& edit = addLevelCommand(app, into, "edit", "Change placed objects, in place");
    addRepeated(edit, "--set", "INDEX.FIELD=VALUE", into.sets, "Set a field; += -= *= are relative");
    addRepeated(edit, "--add", "TYPE@X,Y[,Z]", into.adds,
                "Add an object after the others; TYPE is a key or a title");
    addRepeated(edit, "--remove", "INDEX", into.removes, "Remove an object");
    addRepeated(edit, "--set-type", "TYPE.ATTRIBUTE=VALUE", into.attributes, "Set an attribute of a type");
    edit.footer("Every INDEX is as `list` printed it before the command.");

    auto& check = addLevelCommand(app, into, "check", "Report what would go wrong in the game");
    auto* budgets = check.add_flag("--budgets", into.budgets,
                                   "Play, and print each budget's peak against its limit as CSV");
    addNumber(check, "--frames", into.frames, 1, mostFrames,
              "How many frames --budgets plays; by default, 600")
        ->needs(budgets);
    addChoice(check, "--format", "text", "json", into.format,
              "With json, problems and budgets go to standard output as one JSON object");
}

void addPlayCommands(CLI::App& app, Arguments& into, std::int64_t mostFrames) {
    auto& run = addLevelCommand(app, into, "run", "Play without a window, and print a trace as CSV");
    addNumber(run, "--frames", into.frames, 0, mostFrames, "How many frames to play")->required();
    addText(run, "--player", "F", into.playerFile, "CSV of frame,x,y,z that makes the player a puppet");
    addText(run, "--pad", "F", into.padFile, "CSV of frame,buttons");
    addNumber(run, "--seed", into.seed, 0, largest32, "The random seed");
    addNumber(run, "--every", into.every, 1, largest32, "Print only the frames that this divides");
    addNumber(run, "--act", into.act, 0, largestInt, "The act or scenario, where the engine has them");
    addNumber(run, "--area", into.area, 0, largestInt, "The area, where the engine has areas");
    addText(run, "--trace", "a,b", into.fields, "The columns after frame and id");
    addText(run, "--record", "OUT.replay", into.recordFile,
            "Save the input, and expect the last frame's trace");

    auto& test = *app.add_subcommand("test", "Replay recorded play, and check its expectations");
    addFiles(test, into, ".replay files, or folders of them");
    addText(test, "--junit", "OUT.xml", into.junitFile, "Also write the results as JUnit XML, passed or not");
}

void addExportCommand(CLI::App& app, Arguments& into) {
    auto& write = addLevelCommand(app, into, "export", "Write the files that the game is built with");
    addText(write, "-o,--output", "DIR", into.output, "The folder to write to")->required();
    addText(write, "--depfile", "OUT.d", into.dependencyFile,
            "Also write a rule for make or ninja that lists every file that was read");
    addText(write, "--stamp", "OUT", into.stampFile,
            "Rewrite this file at every export, and make it the target of that rule");
    write.add_flag("--watch", into.watch, "Export again whenever a file that was read changes, until Ctrl+C");
    auto* to = addText(write, "--to", "E", into.targetEngine,
                       "Retarget the placed objects to this engine, and list what does not carry over");
    addText(write, "--types", "MAP.csv", into.typeMapFile,
            "The type map; by default, the one in DIR, which the first export writes")
        ->needs(to);
    addText(write, "--into", "LEVEL", into.targetLevel,
            "Add the objects to a copy of this level; by default, to the engine's starter")
        ->needs(to);
    addChoice(write, "--view", "side", "top", into.view,
              "Whether a level in two dimensions is seen from the side or from above")
        ->needs(to);
    write.footer("A file in DIR whose bytes would not change is not touched.");
}

void addTmx2snesCommand(CLI::App& app, Arguments& into) {
    auto& tool =
        *app.add_subcommand("tmx2snes", "Convert a Tiled map as the SNES SDKs' tool of this name does");
    addText(tool, "MAP", "", into.tiledMap, "The Tiled map: .tmj, .json or .tmx")->required();
    addText(tool, "TILES", "", into.tileNumbers, "The tileset's .map file, from gfx4snes")->required();
    tool.add_flag("-q", into.quiet, "Print only problems");
    tool.set_version_flag("-v", "diorama-cli " DIORAMA_VERSION, "Print the version and exit");
    tool.footer("Writes LAYER.m16, MAP.b16, MAP.t16 and MAP.o16 beside MAP. Wrong usage exits with 1.");
}

/// That tool looks only at an option's first letter, so a Makefile may say -quiet.
void shortenTmx2snesOptions(std::vector<std::string>& words) {
    for (auto& word : words)
        if (word.starts_with("-q") || word.starts_with("-v") || word.starts_with("-h"))
            word.resize(2);
}

void addOutputCommands(CLI::App& app, Arguments& into) {
    auto& assemble = addLevelCommand(app, into, "assemble", "Turn scripts and tables into console bytes");
    addText(assemble, "--symbols", "F", into.symbolsFile, "Lines of name = 0xADDRESS;")->required();
    addNumber(assemble, "--base", into.base, 0, largest32, "The address of the first byte")->required();
    addText(assemble, "-o,--output", "OUT.bin", into.output, "The file to write")->required();

    auto& disassemble = addLevelCommand(app, into, "disassemble", "Turn console bytes back into source");
    addText(disassemble, "--symbols", "F", into.symbolsFile, "Lines of name = 0xADDRESS;");
    addNumber(disassemble, "--base", into.base, 0, largest32, "The address of the first byte");
    addText(disassemble, "-o,--output", "OUT", into.output, "The file to write; by default, standard output");

    auto& convert = *app.add_subcommand("convert", "Turn one table or archive into another form");
    const auto store = [&into](const std::string& path) { into.files = {path}; };
    convert.add_option_function<std::string>("IN", store, "The file to read")->type_name("")->required();
    addText(convert, "OUT", "", into.output,
            "The file to write; its extension chooses the form, and none unpacks into a folder")
        ->required();
    convert.add_flag("--little-endian", into.littleEndian, "Write the Switch's byte order, not the Wii's");
    addText(convert, "--engine", "E", into.engine, "The engine, where the files do not tell");
}

void addCheckoutCommands(CLI::App& app, Arguments& into) {
    auto& levels = *app.add_subcommand("levels", "Print the levels of a checkout as CSV");
    addText(levels, "DIR,--root", "", into.root, "The top of your checkout")->required();
    addText(levels, "--engine", "E", into.engine, "The engine, where the files do not tell");

    auto& coverage =
        *app.add_subcommand("coverage", "Play all that a checkout places, and print what runs as CSV");
    coverage.add_option("NAME", into.files, "Try only these behaviours, maps or classes")->type_name("");
    addText(coverage, "--root", "DIR", into.root, "The top of your checkout")->required();
    addText(coverage, "--engine", "E", into.engine, "The engine, where the files do not tell");
    addCompilerOptions(coverage, into);
}

void addExecCommand(CLI::App& app, Arguments& into) {
    auto& exec = *app.add_subcommand("exec", "Run a C or C++ program's main() in the interpreter");
    addFiles(exec, into, "The program's sources");
    addCompilerOptions(exec, into);
    addNumber(exec, "--max-steps", into.maxSteps, 1, INT64_MAX, "Stop after this many loop turns and calls");
    exec.footer("Exits with the program's own status, or with 1 if it does not compile or is stopped.");
}

} // namespace

std::variant<Arguments, int> parseArguments(std::vector<std::string> words, std::int64_t mostFrames,
                                            std::ostream& out, std::ostream& err) {
    Arguments arguments;
    CLI::App app("Edits, plays and exports game levels without a window.", "diorama-cli");
    app.set_version_flag("--version", "diorama-cli " DIORAMA_VERSION);
    app.require_subcommand(0, 1);
    addLevelCommands(app, arguments, mostFrames);
    addPlayCommands(app, arguments, mostFrames);
    addExportCommand(app, arguments);
    addTmx2snesCommand(app, arguments);
    addOutputCommands(app, arguments);
    addCheckoutCommands(app, arguments);
    addExecCommand(app, arguments);
    app.footer("Exit status: 0 success, 1 errors in the input or a failed expectation, 2 wrong usage.");

    const auto first = words.empty() ? "" : words.front();
    const bool isTmx2snes = first == "tmx2snes";
    if (isTmx2snes)
        shortenTmx2snesOptions(words);
    // CLI11 takes its words from the back.
    std::reverse(words.begin(), words.end());
    try {
        app.parse(words);
    } catch (const CLI::Success& answer) {
        return app.exit(answer, out, err);
    } catch (const CLI::ParseError& error) {
        const bool known = !app.get_subcommands().empty();
        const auto cause =
            known || first.starts_with('-') ? error.what() : "there is no command '" + first + "'";
        err << "diorama: error: " << cause << "\nTry 'diorama-cli " << (known ? first + " " : "")
            << "--help'.\n";
        return isTmx2snes ? exitBadInput : exitBadUsage;
    }
    if (app.get_subcommands().empty()) {
        err << app.help();
        return exitBadUsage;
    }
    arguments.command = app.get_subcommands().front()->get_name();
    return arguments;
}

} // namespace diorama::cli
