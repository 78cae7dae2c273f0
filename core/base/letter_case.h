#pragma once

#include <string>
#include <string_view>

namespace diorama {

/// An absolute, normal path as the disk spells it. From the first part that is on the disk in no letter case,
/// it stays as it is.
std::string respeltAsOnDisk(std::string_view path);

} // namespace diorama
