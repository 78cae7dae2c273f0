#pragma once

#include "core/engine.h"

#include <QString>

class QKeyEvent;

namespace diorama::editor {

/// The bit of the button that a key stands for, or 0. Letters go by their place on the keyboard.
std::uint32_t buttonFor(const QKeyEvent& event, std::span<const Button> buttons);

/// "Arrows", "X is A" and so on.
std::vector<std::string> padLegend(std::span<const Button> buttons);

} // namespace diorama::editor
