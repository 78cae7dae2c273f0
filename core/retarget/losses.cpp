#include "core/retarget/losses.h"

#include "core/base/text_file.h"
#include "core/base/words.h"
#include "core/level/values.h"

#include <algorithm>

namespace diorama::retarget {
namespace {

bool isConverted(const Description& description, std::string_view field) {
    return field == typeField || std::ranges::count(axisFields, field) != 0 ||
           std::ranges::count(description.rotationFields, field) != 0 ||
           std::ranges::count(description.scaleFields, field) != 0;
}

bool isDefault(const Value& value, const FieldSchema* schema) {
    const auto fallback = schema ? schema->fallback : Value();
    if (const auto number = numberOf(value))
        return *number == numberOf(fallback).value_or(0);
    return formatValue(value).empty() || formatValue(value) == formatValue(fallback);
}

std::string namesOf(std::span<const FileId> files) {
    std::vector<std::string> names;
    for (const auto file : files)
        if (std::ranges::count(names, file.name()) == 0)
            names.emplace_back(file.name());
    return joinList(names);
}

void reportGround(const Level& level, Report& report) {
    const auto add = [&](std::string text) { report.add(Topic::Level, std::move(text)); };
    if (const auto& terrain = level.terrain; terrain && !terrain->layers.empty())
        add(fmt::format("the tile map: {}, with its collision", counted(terrain->layers.size(), "layer")));
    else if (terrain && (terrain->collisionMesh || !terrain->scenery.empty()))
        add("the ground: its collision and scenery");
    std::vector<FileId> meshes;
    for (const auto& mesh : level.project.meshes)
        meshes.push_back(mesh.file);
    if (!meshes.empty())
        add("meshes: " + namesOf(meshes));
    if (!level.project.blocks.empty())
        add(counted(level.project.blocks.size(), "collision shape"));
}

} // namespace

void reportFields(const Source& source, std::size_t index, Report& report) {
    for (const auto& field : source.level->placements[index].fields)
        if (!isConverted(*source.description, field.name) &&
            !isDefault(field.value, source.level->findSchema(field.name)))
            report.add(Topic::Fields, field.name.substr(0, field.name.find('.')), index);
}

void reportLevelParts(const Source& source, Report& report) {
    const auto& level = *source.level;
    const auto add = [&](std::string text) { report.add(Topic::Level, std::move(text)); };
    reportGround(level, report);
    if (!level.paths.empty())
        add(counted(level.paths.size(), "path"));
    for (std::size_t index = 0; index < level.placements.size(); ++index)
        if (level.placements[index].isDetail)
            report.add(Topic::Level, labelOf(source.types, level.placements[index].type), index);
    if (!level.links.empty())
        add(counted(level.links.size(), "link") + " between objects");
    add(level.scripts.empty() ? "how each type looks and behaves"
                              : "how each type looks and behaves: " + namesOf(level.scripts));
    for (std::size_t which = 0; which < level.selectors.size(); ++which) {
        const auto& selector = level.selectors[which];
        const auto every = static_cast<std::uint32_t>((std::uint64_t{1} << selector.choices.size()) - 1);
        for (std::size_t index = 0; index < level.placements.size(); ++index)
            if (const auto& presence = level.placements[index].presence;
                which < presence.size() && (presence[which] & every) != every)
                report.add(Topic::Level,
                           fmt::format("which {} an object is in: all are placed together", selector.name),
                           index);
    }
    if (level.maps.size() > 1)
        add(counted(level.maps.size() - 1, "other map") + " of these files");
}

void reportChecks(const Target& target, Report& report) {
    const auto& level = *target.workspace().level();
    for (const auto& [name, used, limit, unit] : level.budgets)
        if (limit != 0 && used > limit)
            report.add(Topic::Result,
                       fmt::format("the budget '{}' is overrun: {} of {} {}", name, used, limit, unit));
    Diagnostics found;
    target.workspace().engine().check(level, nullptr, found);
    reportMessages(found, target, report);
}

void reportMessages(const Diagnostics& messages, const Target& target, Report& report) {
    const auto shapeOf = [](std::string text) {
        std::erase_if(text, [](char letter) {
            return (letter >= '0' && letter <= '9') || letter == '-' || letter == '.';
        });
        return text;
    };
    std::map<std::string, std::size_t> counts;
    for (const auto& message : messages.all())
        ++counts[shapeOf(message.message)];
    for (const auto& message : messages.all())
        if (const auto count = std::exchange(counts[shapeOf(message.message)], 0); count != 0)
            report.add(Topic::Result, (message.severity == Severity::Error ? "error: " : "") +
                                          lastingText(message.message, target) +
                                          (count > 1 ? fmt::format(" (and {} like it)", count - 1) : ""));
}

std::string lastingText(std::string message, const Target& target) {
    const FileId folder(target.temporaryFolder());
    if (folder)
        for (const auto& path : {folder.displayPath(), folder.path()})
            for (auto at = message.find(path); at != std::string::npos; at = message.find(path, at))
                message.replace(at, path.size(), "level");
    return message;
}

} // namespace diorama::retarget
