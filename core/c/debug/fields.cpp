#include "core/c/debug/fields.h"

#include "core/c/syntax/type.h"
#include "core/level/number_text.h"

namespace diorama {

StoredNumber storedAs(const c::Type& type) {
    using Kind = StoredNumber::Kind;
    return {type.isFloating() ? Kind::Real : type.isSigned ? Kind::Signed : Kind::Unsigned, type.size()};
}

Origin draggableOrigin(const c::Program& program, const c::Literal& literal, double factor) {
    Origin origin{Origin::Kind::Literal, literal.spelling, factor, literal.constant};
    const auto uses = program.constantUses.find({literal.spelling.file, literal.spelling.end()});
    if (uses != program.constantUses.end())
        origin.uses.assign(uses->second.begin(), uses->second.end());
    return origin;
}

Origin originIfUnchanged(const c::Program& program, const c::Literal& literal, std::string_view written,
                         double held) {
    const auto number = readNumberText(written);
    if (!number || static_cast<float>(*number) != static_cast<float>(held))
        return {Origin::Kind::Computed, literal.site};
    return draggableOrigin(program, literal);
}

} // namespace diorama
