#include "core/base/system/terminal.h"

#include "core/base/system/windows/win32.h"

#include <cstdio>

#include <fcntl.h>
#include <io.h>

namespace diorama {
namespace {

/// The console outlives the program, so it gets this back.
UINT formerCodePage = 0;

} // namespace

PlainStreams::PlainStreams() {
    for (auto* stream : {stdin, stdout, stderr})
        _setmode(_fileno(stream), _O_BINARY);
    formerCodePage = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
}

PlainStreams::~PlainStreams() {
    std::fflush(nullptr);
    SetConsoleOutputCP(formerCodePage);
}

// A line is rewritten by escape sequences, which a console prints as they are until it is asked not to.
bool isErrorStreamTerminal() {
    auto* console = GetStdHandle(STD_ERROR_HANDLE);
    DWORD mode = 0;
    return GetConsoleMode(console, &mode) &&
           SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

} // namespace diorama
