// All that the preview knows of the game. Each of the game's own header names leads here, and an inline
// function costs a compile almost nothing until it is used.
#pragma once

#include "types.hpp"
#include "constants.hpp"
#include "vectors.hpp"
#include "matrices.hpp"
#include "preview.hpp"
#include "maths.hpp"
#include "tables.hpp"
#include "nerves.hpp"
#include "actor.hpp"
#include "connections.hpp"
#include "steps.hpp"
#include "sensors.hpp"
#include "messages.hpp"
#include "switches.hpp"
#include "rails.hpp"
#include "collision.hpp"
#include "player.hpp"
#include "models.hpp"
#include "movement.hpp"
#include "logged.hpp"
