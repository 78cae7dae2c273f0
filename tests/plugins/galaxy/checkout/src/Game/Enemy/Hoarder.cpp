#include "Game/Enemy/Garden.hpp"

f32 weighHoard();
static f32 sWeight = weighHoard();

void Hoarder::control() { mPosition.y = sWeight; }
