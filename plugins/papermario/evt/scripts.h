// EVT scripts: starting and ending them, and their variables.
#pragma once

#include "plugins/papermario/runtime/registry.h"

namespace diorama::papermario {

constexpr std::uint8_t groupNotBattle = 0xEF;

/// It first runs on the next frame, or with `evt_flag::runImmediately` at the end of this frame's scripts.
Evt& startScript(Host& host, Address code, std::uint8_t priority, std::uint8_t group, std::uint8_t flags = 0);
/// Null once it has ended.
Evt* findScript(Host& host, std::int32_t id);
/// With its children.
void killScript(Host& host, Evt& script);
void killScript(Host& host, std::int32_t id);
/// Those of the script, of its children, or of all scripts, whose group shares a bit with `group`.
void pauseScript(Host& host, std::int32_t id, bool paused, std::uint8_t group = groupNotBattle);
void pauseGroup(Host& host, std::uint8_t group, bool paused, const Evt* except = nullptr);

/// `word` is a number or names a variable. Without a script there are no local ones.
std::int32_t readVariable(Host& host, Evt* script, std::int32_t word);
float readFloatVariable(Host& host, Evt* script, std::int32_t word);
/// These return what it held.
std::int32_t writeVariable(Host& host, Evt* script, std::int32_t word, std::int32_t value);
float writeFloatVariable(Host& host, Evt* script, std::int32_t word, float value);

/// Whether a trigger waits for A at this collider, or entity.
bool hasPressTrigger(const Host& host, std::int32_t collider);

} // namespace diorama::papermario
