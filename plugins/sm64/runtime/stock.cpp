#include "plugins/sm64/runtime/stock.h"

#include "plugins/sm64/files/layout.h"

#include <set>

namespace diorama::sm64 {
namespace {

std::string_view listOfStock(std::string_view name) {
    const auto table = resourceText("behaviors.csv");
    const auto row = table.substr(table.find(fmt::format("\n{},", name)) + name.size() + 2);
    return row.substr(0, row.find_first_of("\r\n"));
}

std::string placeholder(std::string_view name) {
    // With no player there would be no play.
    if (name == "bhvMario")
        return "void bhv_mario_update(void);\nconst BehaviorScript bhvMario[] = { BEGIN(OBJ_LIST_PLAYER), "
               "SET_HITBOX(37, 160), "
               "SET_INT(oIntangibleTimer, 0), BEGIN_LOOP(), CALL_NATIVE(bhv_mario_update), END_LOOP() };\n";
    return fmt::format("const BehaviorScript {}[] = {{ BEGIN({}), OR_INT(oFlags, 1), BREAK() }};\n", name,
                       isStockBehavior(name) ? listOfStock(name) : "OBJ_LIST_DEFAULT");
}

/// Each name in a command that may be a behaviour's, its preset's included.
std::vector<std::string> namesIn(const Command& command, const Facts& facts) {
    std::vector<std::string> names;
    if (const auto* preset = presetOf(command, facts))
        names.push_back(preset->behavior);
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
        text += placeholder(name);
    };
    for (const auto& file : scanned)
        for (const auto& array : file->arrays)
            for (const auto& command : array.commands)
                for (const auto& name : namesIn(command, *file->facts))
                    standIn(name, command.span);
    return text;
}

std::string writeCheckoutRoots(const Layout& layout,
                               const std::map<std::string, c::Gap, std::less<>>& missing) {
    std::set<std::string> names{"bhvMario"};
    for (const auto& entry : layout.entries)
        if (entry.preset && !entry.preset->behavior.empty())
            names.insert(entry.preset->behavior);
    std::string text;
    for (const auto& [name, gap] : missing)
        text += placeholder(name);
    text += "const u32 dioramaScripts[] = {\n";
    for (const auto& name : names)
        text += fmt::format("    (u32) __builtin_external({}),\n", name);
    return text + "};\n";
}

} // namespace diorama::sm64
