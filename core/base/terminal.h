#pragma once

namespace diorama {

/// Whether a person is watching standard error, so that a line there can be rewritten.
bool isErrorStreamTerminal();

} // namespace diorama
