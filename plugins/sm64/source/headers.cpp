#include "plugins/sm64/source/headers.h"

#include "core/base/folders.h"
#include "core/base/text.h"
#include "core/base/text_file.h"
#include "plugins/sm64/source/commands.h"
#include "plugins/sm64/source/tables.h"

#include <algorithm>

namespace diorama::sm64 {
namespace {

constexpr std::string_view builtInFolder = ":/sm64/include";
/// Searched last, so that a header of the user's own in one of the game's folders is still found.
constexpr std::string_view lastResort = ":/sm64/absent";

constexpr c::DataModel consoleModel{.maxAlignment = 8, .longDoubleBytes = 8};

std::vector<std::string> definesOf(const Project& project) {
    auto defines = project.defines;
    if (std::ranges::none_of(defines, [](const auto& name) { return name.starts_with("VERSION_"); }))
        defines.emplace_back("VERSION_US");
    return defines;
}

constexpr std::string_view aliasesPrefix = ":/sm64/include/diorama/aliases=";

Bytes aliasesIn(const Bytes& header) {
    std::string aliases;
    for (const auto& line : splitList(header ? *header : "", '\n'))
        if (line.starts_with("#define bhv"))
            aliases += line.substr(0, line.find('/')) + '\n';
    return std::make_shared<const std::string>(std::move(aliases));
}

/// These two take a name in lower case, with forward slashes.
bool isGameHeader(std::string_view written) {
    static const auto names = splitList(toLower(resourceText("game_headers.txt")), '\n');
    if (written.starts_with("include/") || written.starts_with("src/"))
        written.remove_prefix(written.find('/') + 1);
    const bool isOfAssets = written.starts_with("actors/") || written.starts_with("pr/") ||
                            (written.starts_with("levels/") && written.ends_with("/header.h"));
    return (isOfAssets && written.ends_with(".h")) || std::ranges::find(names, written) != names.end();
}

bool isInGameFolder(std::string_view written) {
    return written.ends_with(".h") &&
           std::ranges::any_of(std::array{"game/", "engine/", "audio/", "menu/", "levels/", "src/"},
                               [&](const char* folder) { return written.starts_with(folder); });
}

} // namespace

c::PreprocessOptions preprocessOptions(const Project& project) {
    c::PreprocessOptions options{.model = consoleModel};
    options.includePaths.emplace_back(builtInFolder);
    options.includePaths.insert(options.includePaths.end(), project.includePaths.begin(),
                                project.includePaths.end());
    if (!project.root.empty())
        for (const auto* folder : {"/include", "/src", ""})
            options.includePaths.push_back(project.root + folder);
    options.includePaths.emplace_back(lastResort);
    options.defines = definesOf(project);
    return options;
}

c::PreprocessOptions checkoutPreprocessing(const Project& project) {
    c::PreprocessOptions options{.model = consoleModel, .includePaths = project.includePaths};
    // HackerSM64 keeps the console's headers in `n64`.
    for (const auto* folder : {"/include", "/src", "", "/include/n64", "/include/hvqm"})
        options.includePaths.push_back(project.root + folder);
    options.defines = {"NON_MATCHING", "AVOID_UB", "NO_SEGMENTED_MEMORY", "_LANGUAGE_C"};
    // The microcode changes only display lists, but the headers want one.
    if (isFolder(FileId(project.root + "/include/n64")))
        options.defines.insert(options.defines.end(),
                               {"F3DEX_GBI_2", "F3DEX_GBI_SHARED", "EEP", "EEP4K", "_FINALROM"});
    else
        options.defines.emplace_back("F3D_OLD");
    std::ranges::copy(definesOf(project), std::back_inserter(options.defines));
    return options;
}

FileId behaviorAliases(const std::string& root) {
    return FileId(fmt::format("{}{}/include/behavior_data.h", aliasesPrefix, root));
}

Bytes SourceReader::read(FileId file) const {
    static const std::map<FileId, Bytes> generated{
        {FileId(":/sm64/include/diorama/provided.h"), std::make_shared<std::string>()},
        {FileId(":/sm64/include/diorama/level_commands.h"),
         std::make_shared<std::string>(commandMacros(ArrayKind::LevelScript))},
        {FileId(":/sm64/include/diorama/behavior_commands.h"),
         std::make_shared<std::string>(commandMacros(ArrayKind::BehaviorScript))}};
    if (file.path().starts_with(aliasesPrefix))
        return aliasesIn(MadeFiles::read(FileId(file.path().substr(aliasesPrefix.size()))));
    const auto found = generated.find(file);
    return found != generated.end() ? found->second : MadeFiles::read(file);
}

FileId SourceReader::find(std::string_view folder, std::string_view written) const {
    auto name = toLower(written);
    std::ranges::replace(name, '\\', '/');
    if ((folder == builtInFolder && isGameHeader(name)) || (folder == lastResort && isInGameFolder(name)))
        return FileId(":/sm64/include/diorama/provided.h");
    return MadeFiles::find(folder, written);
}

} // namespace diorama::sm64
