#pragma once

#include "core/engine.h"

#include <iosfwd>

namespace diorama::cli {

/// All of `diorama-cli`. `arguments` leaves out the program's name. Gives the exit status.
int run(const std::vector<std::string>& arguments, Engines engines, std::ostream& out, std::ostream& err);

} // namespace diorama::cli
