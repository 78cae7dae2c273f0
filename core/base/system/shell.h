#pragma once

namespace diorama {

#ifndef _WIN32
/// Called in a child before it starts, so that `stopProcessTree` reaches all that the child starts.
void leadProcessTree();
#endif

/// Has a QProcess run a line as the user's own terminal would. It is a template because `core` has no Qt.
template <class QtProcess, class QtString>
void startInShell(QtProcess& process, const QtString& line) {
#ifdef _WIN32
    // cmd.exe does not read quotes as other programs do. With /s it takes off the outer pair, and no more.
    process.setProgram("cmd.exe");
    process.setNativeArguments("/d /s /c \"" + line + "\"");
#else
    process.setProgram("/bin/sh");
    process.setArguments({"-c", line});
    process.setChildProcessModifier(leadProcessTree);
#endif
    process.start();
}

} // namespace diorama
