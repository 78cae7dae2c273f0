#include "plugins/sm64/runtime/trace_fields.h"

#include "core/base/text.h"
#include "core/c/preprocess/blank_out.h"
#include "core/c/syntax/type.h"
#include "core/level/number_text.h"
#include "plugins/sm64/runtime/structs.h"
#include "plugins/sm64/source/tables.h"

#include <fmt/core.h>

namespace diorama::sm64 {
namespace {

using Kind = TraceField::Kind;

Kind kindOf(const c::Type& type) {
    if (type.isPointer())
        return type.base->record && type.base->record->tag == "Object" ? Kind::Object : Kind::Pointer;
    return type.isFloating() ? Kind::Float : type.isSigned ? Kind::Signed : Kind::Unsigned;
}

/// Splits off the word, or the one other character, that `line` starts with.
std::string_view takeToken(std::string_view& line) {
    constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";
    line = trim(line);
    const auto token = line.substr(0, std::max<std::size_t>(line.find_first_not_of(letters), 1));
    line.remove_prefix(token.size());
    return token;
}

/// From what follows the name in `#define oName OBJECT_FIELD_S16(0x1B, 1)`.
std::optional<TraceField> readSlot(std::string_view body) {
    constexpr std::string_view prefix = "OBJECT_FIELD_";
    const auto macro = takeToken(body);
    if (!macro.starts_with(prefix) || takeToken(body) != "(")
        return std::nullopt;
    const auto view = macro.substr(prefix.size());
    const auto slot = readNumberText(takeToken(body));
    const bool isHalf = view == "S16";
    const auto half = isHalf && takeToken(body) == "," ? readNumberText(takeToken(body)) : 0;
    if (!slot || *slot >= rawDataSlots || !half || *half > 1 || takeToken(body) != ")")
        return std::nullopt;
    const auto kind = view == "U32"             ? Kind::Unsigned
                      : view == "F32"           ? Kind::Float
                      : view == "OBJ"           ? Kind::Object
                      : view == "S32" || isHalf ? Kind::Signed
                                                : Kind::Pointer;
    return TraceField{rawDataOffset + static_cast<std::uint32_t>(*slot * 4 + *half * 2), isHalf ? 2U : 4U,
                      kind};
}

} // namespace

void TraceFields::addMembers(const c::Type& object) {
    addScalars("", object, 0);
    addDefinitions(resourceText("include/diorama/fields.h"));
    ownNames_.clear();
}

void TraceFields::addScalars(const std::string& path, const c::Type& type, std::uint32_t offset) {
    if (type.is(c::TypeKind::Record)) {
        for (const auto& member : type.record->members)
            addScalars(path.empty() || member.name.empty() ? path + member.name : path + "." + member.name,
                       *member.type, offset + member.offset);
    } else if (type.is(c::TypeKind::Array)) {
        for (std::uint32_t index = 0; index < type.count.value_or(0); ++index)
            addScalars(fmt::format("{}[{}]", path, index), *type.base, offset + index * type.base->size());
    } else {
        fields_[path] = {offset, type.size(), kindOf(type)};
    }
}

void TraceFields::addDefinitions(std::string_view text) {
    if (text.find("OBJECT_FIELD_") == std::string_view::npos)
        return;
    const auto code = c::blankOutCommentsAndStrings(text);
    for (auto at = code.find('#'); at != std::string::npos; at = code.find('#', at + 1)) {
        auto line = std::string_view(code).substr(at + 1, code.find('\n', at) - at - 1);
        if (takeToken(line) != "define")
            continue;
        const std::string name(takeToken(line));
        const auto* same = name.starts_with('o') ? find(trim(line)) : nullptr;
        const auto field = same ? *same : readSlot(line);
        if (field && fields_.insert_or_assign(name, *field).second)
            ownNames_.push_back(name);
    }
}

const TraceField* TraceFields::find(std::string_view name) const {
    const auto found = fields_.find(name);
    return found == fields_.end() ? nullptr : &found->second;
}

} // namespace diorama::sm64
