#pragma once

#include "core/level/level.h"
#include "editor/model/qt_text.h"

namespace diorama::editor {

/// For a type that has a `whyNotRunning`.
inline QString notRunningText(const ObjectType& type) {
    return "Does not run: " + toQt(type.whyNotRunning) + '.';
}

} // namespace diorama::editor
