#include "plugins/opensnes/checks/checks.h"

#include "core/base/text.h"
#include "plugins/opensnes/export/export.h"

#include <algorithm>

namespace diorama::opensnes {

void checkLevel(const Level& level, const Survey* survey, Diagnostics& diagnostics) {
    checkExportable(level, diagnostics);
    checkScenery(level, diagnostics);
    checkObjects(level, survey, diagnostics);
    checkForConverter(level, diagnostics);
}

bool isMisspelling(std::string_view written, std::string_view wanted) {
    if (written == wanted)
        return false;
    auto left = toLower(written);
    auto right = toLower(wanted);
    std::erase_if(
        left, [](char letter) { return std::string_view(" _-.").find(letter) != std::string_view::npos; });
    while (!left.empty() && !right.empty() && left.back() == right.back()) {
        left.pop_back();
        right.pop_back();
    }
    const auto common = std::ranges::mismatch(left, right).in1 - left.begin();
    left.erase(0, common);
    right.erase(0, common);
    const bool swapped = left.size() == 2 && right == std::string{left[1], left[0]};
    return swapped || (left.size() <= 1 && right.size() <= 1);
}

} // namespace diorama::opensnes
