#include "core/base/system/terminal.h"

#include <unistd.h>

namespace diorama {

// They are so already.
PlainStreams::PlainStreams() = default;
PlainStreams::~PlainStreams() = default;

bool isErrorStreamTerminal() {
    return isatty(STDERR_FILENO) != 0;
}

} // namespace diorama
