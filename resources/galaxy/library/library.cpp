// The engine's own guest code, as one unit so that each compile reads its headers only once more.
#include <diorama/engine.hpp>

#include "actors.inc"
#include "directors.inc"
#include "nerves.inc"
#include "sensors.inc"
#include "stock.inc"
