#pragma once

#include "core/engine.h"

#include <QString>

class QKeyEvent;

namespace diorama::editor {

/// As `Button::key` spells it. Letters go by their place on the keyboard.
QString nameOf(const QKeyEvent& event);
/// The bit of the button that a key stands for, or 0.
std::uint32_t buttonFor(const QKeyEvent& event, std::span<const Button> buttons);

/// "Arrows", "X is A" and so on.
std::vector<std::string> padLegend(std::span<const Button> buttons);

} // namespace diorama::editor
