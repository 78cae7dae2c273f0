// The constants and tables that a level is read with: its checkout's, or else the original game's.
#pragma once

#include "core/c/debug/source_set.h"
#include "core/document/project.h"
#include "plugins/sm64/source/tables.h"

#include <unordered_map>

namespace diorama::sm64 {

/// What `LOAD_MODEL_FROM_GEO` or `LOAD_MODEL_FROM_DL` gives a model's number.
struct ModelLoad {
    std::int64_t number = 0;
    /// Of the geo layout or the display list. Empty where there is no checkout to say.
    std::string source;
    /// For a display list, such as "LAYER_ALPHA".
    std::string layer;

    bool operator==(const ModelLoad&) const = default;
};

struct LevelRow {
    /// Below `levels/`.
    std::string folder;
    std::string constant;
    int number = 0;
    int course = 0;
};

struct Facts {
    /// Empty for the original game's.
    std::string root;
    /// The checkout's, in the order of its headers. Fields count as their slots.
    std::vector<NamedValue> constants;
    std::unordered_map<std::string_view, std::int64_t> constantsByName;
    std::vector<Preset> macroPresets;
    std::vector<Preset> specialPresets;
    std::vector<LevelRow> levels;
    /// By shared level script; with no name, what every level has.
    std::map<std::string, std::vector<ModelLoad>, std::less<>> sharedModels;
    /// With this setting of HackerSM64's, `COL_TRI` writes a fourth value.
    bool everyTriangleHasForce = false;
    /// All that they were read from.
    c::SourceSet files;

    bool isOfCheckout() const { return !root.empty(); }
    /// These two fall back on the original game's.
    std::optional<std::int64_t> constant(std::string_view name) const;
    std::vector<NamedValue> constantsFrom(std::string_view prefix) const;
};

/// Whether this folder holds the game's sources, and not only its headers.
bool isCheckout(std::string_view root, const FileReader& files);

/// The same object for as long as the checkout's headers stay as they are.
std::shared_ptr<const Facts> factsOf(const Project& project, const FileReader& files);

} // namespace diorama::sm64
