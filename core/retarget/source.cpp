#include "core/retarget/source.h"

#include "core/base/text.h"
#include "core/document/blocking.h"

#include <algorithm>

namespace diorama::retarget {

Source sourceOf(const Description& description, std::shared_ptr<const Level> level, const Survey& survey) {
    auto types = knownTypes(*level, survey);
    return {&description, std::move(level), std::move(types)};
}

Survey surveyOf(const Workspace& workspace) {
    const auto& level = *workspace.level();
    Observer quiet;
    const auto runtime = canPlay(workspace.engine(), level)
                             ? workspace.engine().load(level, workspace.documents(), {.standInPlayer = true},
                                                       quiet.diagnostics)
                             : nullptr;
    return runtime ? runtime->survey(quiet) : Survey();
}

bool isObject(const Placement& placement) {
    return !placement.isDetail && !isBlockType(placement.type);
}

std::vector<KnownType> knownTypes(const Level& level, const Survey& survey) {
    std::vector<KnownType> types;
    std::map<std::string_view, std::size_t> places;
    const auto entryOf = [&](const std::string& key) -> KnownType& {
        const auto [place, isNew] = places.try_emplace(key, types.size());
        return isNew ? types.emplace_back(KnownType{key, key}) : types[place->second];
    };
    for (const auto& placement : level.placements)
        if (isObject(placement))
            ++entryOf(placement.type).count;
    for (const auto& type : survey.types) {
        if (!type.placeable && !places.contains(type.key))
            continue;
        auto& entry = entryOf(type.key);
        entry.title = type.title;
        entry.category = type.category;
    }
    return types;
}

const KnownType* findType(std::span<const KnownType> types, std::string_view name) {
    auto found = std::ranges::find(types, name, &KnownType::key);
    if (found == types.end())
        found = std::ranges::find_if(types, [&](const KnownType& type) {
            return equalsIgnoringCase(type.key, name) || equalsIgnoringCase(type.title, name);
        });
    return found == types.end() ? nullptr : &*found;
}

std::string labelOf(std::span<const KnownType> types, std::string_view key) {
    const auto type = std::ranges::find(types, key, &KnownType::key);
    if (type == types.end())
        return std::string(key);
    return type->title.find(key) != std::string::npos ? type->title
                                                      : fmt::format("{} ({})", type->title, key);
}

} // namespace diorama::retarget
