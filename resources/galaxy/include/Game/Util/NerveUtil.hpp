#include <diorama/engine.hpp>
