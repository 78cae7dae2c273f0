#include "core/base/terminal.h"

#include <unistd.h>

namespace diorama {

bool isErrorStreamTerminal() {
    return isatty(STDERR_FILENO) != 0;
}

} // namespace diorama
