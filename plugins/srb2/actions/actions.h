#pragma once

#include <string_view>
#include <vector>

namespace diorama::srb2 {

/// Whether the preview runs this stock action. `name` has its `A_`, in any case.
bool actionRuns(std::string_view name);
/// As the game spells them.
std::vector<std::string_view> runningActions();

} // namespace diorama::srb2
