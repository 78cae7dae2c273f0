// What becomes what when a level goes to another engine. docs/file-formats.md has the file.
#pragma once

#include "core/base/diagnostics.h"

#include <array>

namespace diorama::retarget {

/// How a level in two dimensions lies in three.
enum class View : std::uint8_t { Side, Top };

inline constexpr double smallestScale = 0.0001;
inline constexpr double largestScale = 10000;
inline constexpr double largestOffset = 1e7;

struct TypeRule {
    std::string from;
    /// Empty to leave its objects out.
    std::string to;
    /// "NAME=VALUE; NAME=VALUE", for each new object.
    std::string fields;
    std::string note;
    /// Its row, if it came from a file.
    Span span;
};

/// A setting that is empty is worked out from the two levels.
struct TypeMap {
    std::string fromEngine;
    std::string toEngine;
    Span enginesSpan;
    /// The target's units in one of the source's.
    std::optional<double> scale;
    std::optional<View> view;
    /// In degrees, anticlockwise from above.
    double turn = 0;
    /// In the target's axes and units; added last.
    std::array<std::optional<double>, 3> offset;
    std::vector<TypeRule> rules;

    const TypeRule* find(std::string_view from) const;
};

std::optional<View> viewNamed(std::string_view name);
std::string_view nameOf(View view);

std::optional<TypeMap> readTypeMap(FileId file, const FileReader& files, Diagnostics& diagnostics);
std::string typeMapText(const TypeMap& map);

} // namespace diorama::retarget
