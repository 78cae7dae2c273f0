#include "app/cli/dependencies.h"

#include "core/base/folders.h"
#include "core/document/manifest.h"

#include <algorithm>

namespace diorama::cli {
namespace {

/// No escape for these is understood by both tools.
constexpr std::string_view unwritable = "=;|%\\\t\r\n";

std::vector<FileId> namedFolders(std::span<const std::string> named) {
    std::vector<FileId> paths;
    for (const auto& path : named) {
        const auto file = paths.emplace_back(path);
        Diagnostics unheard;
        if (const auto manifest = file.extension() == manifestExtension
                                      ? readManifest(file, DiskReader(), unheard)
                                      : std::nullopt)
            paths.insert(paths.end(), manifest->files.begin(), manifest->files.end());
    }
    std::erase_if(paths, [](FileId path) { return !isFolder(path); });
    return paths;
}

/// What cannot be written becomes the wildcard `?`. With it `make` finds the file, and `ninja`, which does
/// not, exports every time: neither misses a change.
std::string escaped(std::string_view path) {
    std::string text = path.starts_with('~') ? "./" : "";
    for (const char letter : path) {
        if (letter == ' ' || letter == '#' || letter == ':')
            text += '\\';
        else if (letter == '$')
            text += '$';
        text += unwritable.find(letter) == std::string_view::npos ? letter : '?';
    }
    // To `make`, "name(part)" is a member of an archive, and "name&:" begins a grouped rule.
    if (text.ends_with(')') || text.ends_with('&') || text.ends_with(':'))
        text.replace(text.size() - (text.ends_with(':') ? 2 : 1), 2, "?");
    return text;
}

} // namespace

Dependencies dependenciesOf(const ReadLog& log, std::span<const std::string> named,
                            const std::set<FileId>& written) {
    Dependencies dependencies{log.files()};
    for (auto& [file, state] : dependencies.files)
        if (written.contains(file))
            state = stateOf(file);
    for (const auto top : namedFolders(named)) {
        dependencies.folders.insert(top);
        const auto prefix = top.path() + '/';
        for (const auto& [file, state] : dependencies.files)
            for (FileId folder(file.folder()); state.exists && folder.path().starts_with(prefix);
                 folder = FileId(folder.folder()))
                dependencies.folders.insert(folder);
    }
    return dependencies;
}

bool canBeTarget(std::string_view path) {
    return escaped(path).find('?') == std::string::npos;
}

std::string dependencyFileText(std::string_view target, const Dependencies& dependencies,
                               const std::set<FileId>& written) {
    auto folders = dependencies.folders;
    folders.erase(FileId("."));
    for (const auto file : written)
        folders.erase(FileId(file.folder()));
    std::set<std::string> names;
    for (const auto folder : folders)
        names.insert(escaped(folder.displayPath()));
    for (const auto& [file, state] : dependencies.files)
        if (state.exists || written.contains(file))
            names.insert(escaped(file.displayPath()));
    auto text = escaped(target) + ':';
    for (const auto& name : names)
        text += " \\\n " + name;
    text += '\n';
    // With a rule of its own, a file that is deleted causes an export, not an error.
    for (const auto& name : names)
        text += name + ":\n";
    return text;
}

} // namespace diorama::cli
