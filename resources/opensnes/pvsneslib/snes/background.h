#include <snes.h>
