#pragma once

namespace diorama::editor {

/// Makes the program's one context current. False, and the first time a warning, if there is no OpenGL 3.3.
/// The first call loads the driver, which can take longer than all the rest of the start.
bool useOpenGl();

} // namespace diorama::editor
