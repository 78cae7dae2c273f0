#include "plugins/srb2/types/new_type.h"

#include "core/document/new_type.h"
#include "plugins/srb2/definitions/write.h"
#include "plugins/srb2/files/contents.h"
#include "plugins/srb2/files/reading.h"

#include <algorithm>

namespace diorama::srb2 {
namespace {

/// Clear of the game's own, and low enough for a binary map.
constexpr std::int32_t firstThingNumber = 3201;
constexpr std::int32_t lastThingNumber = 4095;

std::optional<std::int32_t> freeThingNumber(const Reading& reading) {
    for (auto number = firstThingNumber; number <= lastThingNumber; ++number)
        if (!reading.definitions->typeOfThing(number) &&
            std::ranges::count(reading.map->things, number, &Thing::type) == 0)
            return number;
    return std::nullopt;
}

/// No file, with an error, if there is no place.
Script homeOf(const Level& level, const FileReader& files, Patches& patches, Diagnostics& diagnostics) {
    const auto& reading = readingOf(level);
    const auto& scripts = reading.contents->scripts;
    for (const auto language : {Language::Soc, Language::Lua})
        for (auto script = scripts.rbegin(); script != scripts.rend(); ++script)
            if (script->bytes && script->language == language &&
                (language == Language::Soc || script->file == reading.definitions->openEnd))
                return *script;
    for (auto package = reading.contents->packages.rbegin(); package != reading.contents->packages.rend();
         ++package)
        if (const auto file = package->newSoc())
            return {file};
    return {addSourceFile(level.project, "objects", ".soc", files, patches, diagnostics)};
}

} // namespace

std::optional<NewType> writeNewType(const Level& level, const Survey& survey, TypeTemplate kind,
                                    std::string_view typed, const FileReader& files,
                                    Diagnostics& diagnostics) {
    const auto name = typeNameFrom(typed, diagnostics);
    if (!name || !isFree(*name, {}, level, survey, files, diagnostics))
        return std::nullopt;
    const auto& reading = readingOf(level);
    const auto number = freeThingNumber(reading);
    if (!number) {
        diagnostics.error({}, "every MapThingNum from {} to {} is taken", firstThingNumber, lastThingNumber);
        return std::nullopt;
    }
    NewType type{.key = std::to_string(*number)};
    const auto soc = std::make_shared<const std::string>(
        fillTemplate("srb2", fmt::format("{}.soc", templateName(kind)), *name, {{"number", type.key}}));
    // Loading it finds a name that is taken, or slots that have run out.
    auto after = *reading.definitions;
    Diagnostics clashes;
    loadSoc(after, {.file = FileId(":/srb2/templates/new.soc"), .bytes = soc}, clashes);
    if (!clashes.all().empty()) {
        const auto& reason = clashes.all().front().message;
        diagnostics.error({}, "the name '{}' is taken, or has no room: {}", name->title,
                          reason.substr(0, reason.find(';')));
        return std::nullopt;
    }
    const auto home = homeOf(level, files, type.patches, diagnostics);
    if (!home.file)
        return std::nullopt;
    type.patches.push_back(
        appendLines(home.file,
                    home.language == Language::Soc
                        ? *soc
                        : writeDefinitions(*reading.definitions, after, Language::Lua, diagnostics),
                    files));
    return type;
}

} // namespace diorama::srb2
