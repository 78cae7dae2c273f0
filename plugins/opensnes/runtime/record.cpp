#include "plugins/opensnes/runtime/record.h"

#include <algorithm>
#include <cstddef>
#include <cstring>

namespace diorama::opensnes {

std::int64_t RecordField::valueIn(const Record& record) const {
    std::int64_t value = 0;
    std::memcpy(&value, reinterpret_cast<const std::byte*>(&record) + offset, size);
    return isSigned ? asSigned(static_cast<int>(value)) : value;
}

#define FIELD(name)                                                                                          \
    RecordField {                                                                                            \
        #name, offsetof(Record, name), sizeof(Record::name), std::is_signed_v<decltype(Record::name)>        \
    }

std::span<const RecordField> recordFields() {
    static constexpr std::array fields{
        FIELD(prev),      FIELD(next),       FIELD(type),      FIELD(nID),       FIELD(sprnum),
        FIELD(sprid3216), FIELD(sprblk3216), FIELD(sprflip),   FIELD(sprpal),    FIELD(sprframe),
        FIELD(xpos),      FIELD(ypos),       FIELD(xofs),      FIELD(yofs),      FIELD(width),
        FIELD(height),    FIELD(xmin),       FIELD(xmax),      FIELD(xvel),      FIELD(yvel),
        FIELD(tilestand), FIELD(tileabove),  FIELD(tilesprop), FIELD(tilebprop), FIELD(action),
        FIELD(status),    FIELD(tempo),      FIELD(count),     FIELD(dir),       FIELD(parentID),
        FIELD(hitpoints), FIELD(sprrefresh), FIELD(onscreen),  FIELD(objnotused)};
    return fields;
}

const RecordField* findRecordField(std::string_view name) {
    const auto fields = recordFields();
    const auto found = std::ranges::find(fields, name, &RecordField::name);
    return found == fields.end() ? nullptr : &*found;
}

} // namespace diorama::opensnes
