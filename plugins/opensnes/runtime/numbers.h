// The object and map modules' limits and named values.
#pragma once

#include <array>
#include <cstdint>

namespace diorama::opensnes {

constexpr int poolSize = 80;
constexpr int typeCount = 64;
constexpr int tileSize = 8;

constexpr std::uint16_t tileLadder = 0x01;
constexpr std::uint16_t tileFire = 0x02;
constexpr std::uint16_t tileSpike = 0x04;
constexpr std::uint16_t tilePlate = 0x08;
constexpr std::uint16_t tileFirstSlope = 0x20;
constexpr std::uint16_t tileSolid = 0xFF00;

/// The bits of `action` that spikes and fire set.
constexpr std::uint16_t actionDie = 0x4000;
constexpr std::uint16_t actionBurn = 0x8000;

constexpr bool isSolid(std::uint16_t attribute) {
    return attribute > 0xFF;
}

/// From `tileFirstSlope` on: how far below a cell's top each column's surface lies.
constexpr std::array<std::array<std::uint8_t, tileSize>, 6> slopeDepths{{
    {7, 6, 5, 4, 3, 2, 1, 0},
    {0, 1, 2, 3, 4, 5, 6, 7},
    {7, 7, 6, 6, 5, 5, 4, 4},
    {4, 4, 5, 5, 6, 6, 7, 7},
    {3, 3, 2, 2, 1, 1, 0, 0},
    {0, 0, 1, 1, 2, 2, 3, 3},
}};

/// The parts of a map cell.
constexpr std::uint16_t cellTile = 0x03FF;
constexpr std::uint16_t cellFlipX = 0x4000;
constexpr std::uint16_t cellFlipY = 0x8000;

} // namespace diorama::opensnes
