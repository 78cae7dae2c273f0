#pragma once

#include "core/engine.h"

#include <QString>

class QKeyEvent;

namespace diorama::editor {

/// As `Button::key` spells it. Letters, digits and signs go by their place on the keyboard.
QString nameOf(const QKeyEvent& event);
/// The bit of the button that a key is bound to, or 0.
std::uint32_t buttonFor(const QKeyEvent& event, const Description& description);

struct LegendEntry {
    std::string key;
    std::string meaning;
};

std::vector<LegendEntry> padLegend(const Description& description);

} // namespace diorama::editor
