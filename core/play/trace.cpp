#include "core/play/trace.h"

#include "core/base/csv.h"
#include "core/base/lists.h"
#include "core/level/values.h"

#include <algorithm>

namespace diorama {
namespace {

constexpr std::array commonFields = {typeField, axisFields[0], axisFields[1], axisFields[2]};

} // namespace

std::string traceHeader(std::span<const std::string> fields) {
    std::vector<std::string> cells = {"frame", "id"};
    cells.insert(cells.end(), fields.begin(), fields.end());
    return csvLine(cells);
}

std::string traceRows(const Session& session, std::uint32_t frame, std::span<const std::string> fields) {
    const auto& runtime = *session.runtime();
    std::string text;
    for (const auto object : runtime.objects(session.arena())) {
        std::vector<std::string> cells = {std::to_string(frame), std::to_string(object)};
        for (const auto& field : fields)
            cells.push_back(formatValue(runtime.field(session.arena(), object, field)));
        text += csvLine(cells);
    }
    return text;
}

std::vector<std::string> traceableFields(const Runtime& runtime) {
    auto names = runtime.fieldNames();
    for (const auto name : commonFields)
        addOnce(names, name);
    return names;
}

bool isTraceable(const Runtime& runtime, std::string_view field) {
    return runtime.hasField(field) || std::ranges::find(commonFields, field) != commonFields.end();
}

} // namespace diorama
