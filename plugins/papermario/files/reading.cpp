#include "plugins/papermario/files/reading.h"

namespace diorama::papermario {

std::shared_ptr<const Reading> readingOf(const Level& level) {
    return std::any_cast<std::shared_ptr<const Reading>>(level.native);
}

std::optional<Billboard> billboardFor(const Reading&, std::string_view, double) {
    return std::nullopt;
}

} // namespace diorama::papermario
