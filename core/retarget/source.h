#pragma once

#include "core/document/workspace.h"

namespace diorama::retarget {

struct KnownType {
    std::string key;
    std::string title;
    std::string category;
    /// How many the level places.
    std::size_t count = 0;
};

/// The level that is retargeted. It holds nothing that changes, so any thread may read it.
struct Source {
    const Description* description = nullptr;
    std::shared_ptr<const Level> level;
    std::vector<KnownType> types;
};

Source sourceOf(const Description& description, std::shared_ptr<const Level> level, const Survey& survey);

/// Empty if the level does not play.
Survey surveyOf(const Workspace& workspace);

/// Not a collision shape, nor a part of something else.
bool isObject(const Placement& placement);

/// Those that are placed, in the level's order, then the survey's others that can be.
std::vector<KnownType> knownTypes(const Level& level, const Survey& survey);
/// By its key, or else by its key or title in any letter case. Null if there is none.
const KnownType* findType(std::span<const KnownType> types, std::string_view name);
/// "Beetle (1)", or only the key where the title says no more.
std::string labelOf(std::span<const KnownType> types, std::string_view key);

} // namespace diorama::retarget
