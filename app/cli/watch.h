#pragma once

#include "app/cli/dependencies.h"

#include <functional>

namespace diorama::cli {

/// Does `work`, and again whenever something that it depends on changes, until Ctrl+C or a request to
/// terminate. Work that has begun is finished first.
void watch(const std::function<Dependencies()>& work);

} // namespace diorama::cli
