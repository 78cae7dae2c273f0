#pragma once

namespace diorama {

/// For a program that compiles again and again: memory comes from the system in large steps, and some that is
/// freed is kept. Call it first, before any thread starts.
void keepFreedMemory();

} // namespace diorama
