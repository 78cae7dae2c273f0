#pragma once

#include "core/c/data_model.h"

#include <string>

namespace diorama::c::pp {

/// One definition a line, each as it would follow `#define`.
std::string predefinedMacros(const DataModel& model);

} // namespace diorama::c::pp
