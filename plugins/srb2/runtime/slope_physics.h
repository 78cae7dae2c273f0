// What standing on a slope does to momentum.
#pragma once

#include "plugins/srb2/runtime/game.h"

namespace diorama::srb2 {

/// Turns a move on level ground into one along the slope, and back.
Point ontoSlope(const Slope& slope, const Point& move);
Point offSlope(const Slope& slope, const Point& move);

/// It keeps the turned momentum. Nothing happens if it stands on none.
void leaveSlope(const Game& game, Mobj& object);
/// For one that comes down on a slope, which may be `none`: part of its fall becomes speed downhill.
void landOnSlope(const Game& game, Mobj& object, std::int32_t slope);
/// Pulls the player, or something that rolls, downhill.
void rollDownhill(const Game& game, Mobj& object, Fixed gravity);

/// One move by momentum.
class Stride {
public:
    /// Before the move. An object that has risen off its slope leaves it now.
    Stride(const Game& game, Mobj& object);

    const Point& offset() const { return offset_; }
    /// After it: the object flies off where the ground has dropped or bent away.
    void follow() const;
    /// Instead of that: slides along the wall, and up it if a steep slope leads there.
    void slideOn(Game& game) const;

private:
    const Game& game_;
    Mobj& object_;
    Point offset_;
    std::int32_t slope_ = none;
    /// Where the ground would be if it went on as it was; 0 in the air.
    Fixed expectedZ_ = 0;
};

} // namespace diorama::srb2
