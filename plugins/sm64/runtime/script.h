// Runs behaviour scripts from their bytecode.
#pragma once

#include "plugins/sm64/runtime/world.h"

namespace diorama::sm64 {

/// Of the C and the commands of all objects together.
constexpr std::uint64_t mostStepsInAFrame = 50'000'000;

/// Runs the current object's script until it yields. Throws a `Halt`.
void runScript(Host& host, const c::RunSettings& settings);

} // namespace diorama::sm64
