// An actor's fields by name: its nerve and step, and any data member by its path.
#include "core/c/vm/objects.h"
#include "plugins/galaxy/runtime/sight.h"

#include <cstring>

namespace diorama::galaxy {
namespace {

constexpr std::size_t mostOwnNames = 32;

std::optional<c::DataMember> findScalar(const c::Record& type, std::string_view path) {
    const auto member = c::findDataMember(type, path);
    return member && member->type->isScalar() ? member : std::nullopt;
}

void addOwnNames(const c::Record& type, std::vector<std::string>& names) {
    if (!type.span.file || type.span.file.isBuiltIn())
        return;
    if (type.base)
        addOwnNames(*type.base, names);
    for (const auto& member : type.members)
        for (const auto* suffix : {"", ".x", ".y", ".z"})
            if (const auto path = member.name + suffix;
                !path.starts_with('{') && findScalar(type, path) && std::ranges::count(names, path) == 0)
                names.push_back(path);
}

} // namespace

Value Sight::memberOf(Address object, std::string_view path) const {
    const auto* type = classOf(object);
    const auto member = type ? findScalar(*type, path) : std::nullopt;
    if (!member)
        return {};
    const auto address = object + member->offset;
    const auto& kind = *member->type;
    if (kind.isFloating())
        return kind.isWide() ? Value(memory_.peek<double>(address)) : Value(memory_.peek<float>(address));
    if (kind.isPointer() && kind.base->isPlainChar) {
        const auto text = memory_.peek<Address>(address);
        return text == 0 ? Value() : Value(std::string(memory_.peekString(text)));
    }
    const auto shift = member->bits ? member->bits->bitShift : 0;
    const auto width = member->bits ? *member->bits->bitWidth : kind.size() * 8;
    const auto bytes = memory_.peekBytes(address, (shift + width + 7) / 8);
    std::uint64_t bits = 0;
    std::memcpy(&bits, bytes.data(), bytes.size());
    bits <<= 64 - width - shift;
    return kind.isSigned ? static_cast<std::int64_t>(bits) >> (64 - width)
                         : static_cast<std::int64_t>(bits >> (64 - width));
}

Value Sight::field(ObjectId object, std::string_view name) const try {
    if (std::uint64_t{object} + unnumberedActors >= world_.actors.count)
        return {};
    const auto address = world_.actors.items[object + unnumberedActors].address;
    const auto& actor = memory_.view(address);
    if (name == "type")
        return liveActor(object + unnumberedActors).type;
    if (name == "x" || name == "y" || name == "z")
        return actor.position[name[0] - 'x'];
    if (name != "nerve" && name != "step")
        return memberOf(address.address, name);
    if (!actor.spine)
        return {};
    return name == "nerve" ? Value(nerveOf(actor)) : Value(std::int64_t{memory_.view(actor.spine).step});
} catch (const c::Fault&) {
    return {};
}

std::vector<std::string> fieldNamesOf(const Build& build) {
    std::vector<std::string> names{"nerve", "step", "mName", "mFlag.mIsClipped"};
    for (const auto* vector : {"mPosition", "mRotation", "mVelocity", "mGravity"})
        for (const auto axis : {'x', 'y', 'z'})
            names.push_back(fmt::format("{}.{}", vector, axis));
    const auto most = names.size() + mostOwnNames;
    for (const auto* type : build.classes)
        addOwnNames(*type, names);
    names.resize(std::min(names.size(), most));
    return names;
}

bool hasField(const Build& build, std::string_view name) {
    return name == "nerve" || name == "step" ||
           std::ranges::any_of(build.program->classes, [&](const auto& entry) {
               return c::derivesFrom(*entry.second, "LiveActor") && findScalar(*entry.second, name);
           });
}

} // namespace diorama::galaxy
