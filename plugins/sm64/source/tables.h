// The game's facts, read once from `resources/sm64`.
#pragma once

#include "core/level/schema.h"

#include <string_view>

namespace diorama::sm64 {

/// The bytes of `resources/sm64/NAME`.
std::string_view resourceText(std::string_view name);

std::optional<std::int64_t> findConstant(std::string_view name);
/// In the order of the header, so the usual name of a value comes first.
std::vector<NamedValue> constantsStartingWith(std::string_view prefix);
/// The first such name, or else the number.
std::string constantName(std::string_view prefix, std::int64_t value);

struct ObjectField {
    std::string name;
    /// "S32", "F32" and so on, as in `OBJECT_FIELD_S32`.
    std::string kind;
    int slot = 0;
};

const std::vector<ObjectField>& objectFields();

struct Preset {
    std::string name;
    int value = 0;
    /// Empty if it creates nothing.
    std::string behavior;
    int model = 0;
    int param = 0;
    /// For a special object, what follows its position: 0 nothing, 1 and 4 a yaw, 2 a yaw and a parameter,
    /// 3 three numbers.
    int layout = 0;

    int extraValues() const { return layout == 4 ? 1 : layout; }
};

const std::vector<Preset>& macroPresets();
const std::vector<Preset>& specialPresets();
const Preset* findPreset(const std::vector<Preset>& presets, std::int64_t value);
const Preset* findPreset(const std::vector<Preset>& presets, std::string_view name);

/// The game's shared level scripts, and a model that each loads; with no name, those that every level has.
std::vector<std::pair<std::string, std::int64_t>> sharedModelNumbers();

/// Whether the game has a behaviour of this name.
bool isStockBehavior(std::string_view name);

} // namespace diorama::sm64
