// What the parts of the script system share with each other and with the frame loop.
#pragma once

#include "plugins/papermario/evt/scripts.h"

namespace diorama::papermario {

struct ScriptState {
    struct Turn {
        std::int32_t slot, id;
    };
    std::int32_t lastId;
    std::int32_t isUpdating;
    std::uint32_t turnCount;
    std::array<Turn, 1024> turns;

    std::array<std::int32_t, 16> mapVars;
    std::array<std::int32_t, 3> mapFlags;
    std::array<std::int32_t, 8> areaFlags;
    std::array<std::int32_t, 64> gameFlags;
    std::array<std::int8_t, 16> areaBytes;
    std::array<std::int8_t, 512> gameBytes;
};

inline ScriptState& scriptState(Host& host) {
    return host.arena.at<ScriptState>(host.world.scripts);
}

constexpr std::uint8_t groupInteract = 0x01, groupBattle = 0x10;

/// A word below this is an address.
constexpr std::int32_t addressLimit = -270'000'000;
constexpr std::int32_t areaFlagZero = -110'000'000, gameFlagZero = -130'000'000;

/// A stored word as a float read gives it.
float wordAsFloat(std::int32_t word);

struct Command {
    Op op;
    Address start, arguments, next;
};
Command commandAt(Host& host, Address address);

/// Starts a script with its parent's variables, owner, group and arrays.
Evt& startFrom(Host& host, const Evt& parent, Address code, std::uint8_t priority, std::uint8_t flags);
/// From its first line, with its variables as they are.
void restartScript(Host& host, Evt& script, Address code);
/// Runs it until it yields. `budget` counts commands down.
Status stepScript(Host& host, Evt& script, std::int32_t& budget);

void bindTrigger(Args& args, bool isPadlock);
void updateTriggers(Host& host);
void updateScripts(Host& host);

} // namespace diorama::papermario
