#include "plugins/sm64/runtime/stock.h"

#include "plugins/sm64/source/tables.h"

#include <set>

namespace diorama::sm64 {
namespace {

std::string_view listOfStock(std::string_view name) {
    const auto table = resourceText("behaviors.csv");
    const auto row = table.substr(table.find(fmt::format("\n{},", name)) + name.size() + 2);
    return row.substr(0, row.find_first_of("\r\n"));
}

/// Each name in a command that may be a behaviour's, its preset's included.
std::vector<std::string> namesIn(const Command& command) {
    std::vector<std::string> names;
    const bool isMacro = command.name.starts_with("MACRO_OBJECT");
    if ((isMacro || command.name.starts_with("SPECIAL_OBJECT")) && !command.arguments.empty()) {
        const auto number = command.arguments[0].value.value_or(-1);
        if (const auto* preset = findPreset(isMacro ? macroPresets() : specialPresets(), number))
            names.push_back(preset->behavior);
    }
    for (const auto& argument : command.arguments)
        if (!argument.value)
            names.push_back(argument.name);
    return names;
}

} // namespace

FileId placeholderFile() {
    static const FileId file(":/sm64/generated/placeholders.c");
    return file;
}

std::string writePlaceholders(const ScannedFiles& scanned, Diagnostics& diagnostics) {
    std::set<std::string> defined;
    std::string text = "const void *const dioramaStockScripts[] = {\n";
    for (const auto& file : scanned)
        for (const auto& array : file->arrays)
            if (defined.insert(array.name).second && file->file.isBuiltIn() && !array.isStatic)
                text += fmt::format("    {},\n", array.name);
    text += "};\n";

    const auto standIn = [&](const std::string& name, Span use) {
        if (!isStockBehavior(name) || !defined.insert(name).second)
            return;
        diagnostics.warning(
            use,
            "the preview does not have the game's '{}', so its objects do nothing; to play it, "
            "add its script and its functions to the level's files",
            name);
        text += fmt::format("const BehaviorScript {}[] = {{ BEGIN({}), OR_INT(oFlags, 1), BREAK() }};\n",
                            name, listOfStock(name));
    };
    for (const auto& file : scanned)
        for (const auto& array : file->arrays)
            for (const auto& command : array.commands)
                for (const auto& name : namesIn(command))
                    standIn(name, command.span);
    return text;
}

} // namespace diorama::sm64
