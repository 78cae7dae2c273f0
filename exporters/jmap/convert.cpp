#include "exporters/jmap/convert.h"

#include "exporters/jmap/forms.h"

namespace diorama::jmap {

Conversion convertToCsv(FileId file, const Bytes& bytes, const Names& names) {
    Conversion conversion;
    Table table{file, bytes};
    std::optional<CsvWriter> made;
    const auto writer = [&]() -> auto& {
        return made ? *made : made.emplace(table.columns, 2 * bytes->size());
    };
    if (readRows(table, names, [&](const Row& row, auto) { writer().add(row); }, conversion.errors)) {
        conversion.bytes = std::move(writer()).text();
        conversion.warnings = std::move(table.warnings);
    }
    return conversion;
}

Conversion convertToBinary(FileId file, const Bytes& bytes, const Names& names, std::endian order) {
    Conversion conversion;
    Table table{file, bytes};
    std::optional<BinaryWriter> made;
    const auto writer = [&]() -> auto& {
        return made ? *made : made.emplace(table.columns, order, bytes->size());
    };
    if (readRows(
            table, names, [&](const Row& row, auto cells) { writer().add(row, cells); }, conversion.errors)) {
        conversion.bytes = std::move(writer()).bytes(conversion.errors);
        conversion.warnings = std::move(table.warnings);
    }
    return conversion;
}

} // namespace diorama::jmap
