#pragma once

#include <string>

namespace diorama {

/// Where this user's Diorama keeps what it can work out again. It may not exist yet. Empty if there is no
/// such place.
std::string cacheFolder();

} // namespace diorama
