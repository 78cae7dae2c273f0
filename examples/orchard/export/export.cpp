#include "examples/orchard/export/export.h"

#include "core/level/added_fields.h"
#include "examples/orchard/checks/checks.h"

#include <set>

namespace diorama::orchard {

std::vector<Output> exportTable(const Level& level, Diagnostics& diagnostics) {
    if (!checkCount(level, diagnostics))
        return {};
    std::set<std::string> declared;
    std::string types, rows;
    for (const auto& placement : level.placements) {
        if (declared.insert(placement.type).second)
            types += fmt::format("extern const Type {};\n", placement.type);
        rows += fmt::format("    {{&{}, {}, {}, {}}},\n", placement.type, placement.position.x,
                            placement.position.y, integerField(placement, "speed", 0));
    }
    return {{level.name + ".inc", fmt::format("{}const Row level[] = {{\n{}    {{0}},\n}};\n", types, rows)}};
}

} // namespace diorama::orchard
