#pragma once

#include "core/geometry/tile_grid.h"
#include "core/level/shape.h"

#include <QColor>
#include <QFont>

namespace diorama::editor {

/// Every colour of the window.
struct Theme {
    QColor window, panel, field, raised, line;
    QColor text, faintText, quietIcon, accent, selected;
    QColor error, warning, playing;
    QColor keyword, typeName, number, quoted, comment, directive;
    /// Around the level.
    QColor canvas, sky;
};

/// What is drawn over a level's art, which no theme changes.
namespace ink {
inline constexpr QColor selection{255, 255, 255};
inline constexpr QColor shade{12, 14, 20, 215};
inline constexpr std::array axes{QColor(255, 107, 107), QColor(110, 220, 120), QColor(105, 165, 255)};
inline constexpr QColor path{255, 170, 80};
inline constexpr QColor link{255, 120, 220};
inline constexpr QColor force{140, 220, 255};
QColor of(ShapeRole role);
QColor of(PlanLineKind kind);
QColor of(SurfaceKind kind);
/// The same for a type every time.
QColor ofType(std::string_view type);
} // namespace ink

enum class ThemeChoice : std::uint8_t { System, Dark, Light };

const Theme& theme();
const Theme& darkTheme();
const Theme& lightTheme();
ThemeChoice savedThemeChoice();
/// Restyles the application, and remembers the choice.
void applyTheme(ThemeChoice choice);

QFont codeFont();

} // namespace diorama::editor
