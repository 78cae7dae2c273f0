// The part of a save that changes as a stage is played. Each run starts with a new one.
#include "Game/System/GameDataFunction.hpp"

namespace {
s32 sStarBits;
s32 sStarBitsAtLastLife;
} // namespace

s32 GameDataFunction::getStarPieceNum() {
    return sStarBits;
}
void GameDataFunction::addStarPiece(int count) {
    sStarBits = MR::clamp(sStarBits + count, 0, 999);
}
s32 GameDataFunction::getLast1upStarPieceNum() {
    return sStarBitsAtLastLife;
}
void GameDataFunction::setLast1upStarPieceNum(int count) {
    sStarBitsAtLastLife = count;
}
