#include "core/c/vm/objects.h"

#include "core/c/syntax/semantics.h"

#include <charconv>

namespace diorama::c {
namespace {

std::optional<DataMember> findNamed(const Record& type, std::string_view name, std::uint32_t offset) {
    const auto path = name.empty() ? std::vector<const Member*>{} : findMember(type, name);
    if (path.empty())
        return type.base ? findNamed(*type.base, name, offset + type.baseOffset) : std::nullopt;
    for (const auto* step : path)
        offset += step->offset;
    return DataMember{offset, path.back()->type, path.back()->bitWidth ? path.back() : nullptr};
}

/// Takes "[index]" from the front of `path`.
std::optional<DataMember> findElement(const DataMember& array, std::string_view& path) {
    std::uint32_t index = 0;
    const auto [end, error] = std::from_chars(path.data() + 1, path.data() + path.size(), index);
    path.remove_prefix(static_cast<std::size_t>(end - path.data()));
    if (error != std::errc() || !path.starts_with(']') || index >= array.type->count.value_or(0))
        return std::nullopt;
    path.remove_prefix(1);
    return DataMember{array.offset + index * array.type->base->size(), array.type->base};
}

std::string_view takeName(std::string_view& path) {
    const auto name = path.substr(0, path.find_first_of(".["));
    path.remove_prefix(name.size());
    return name;
}

} // namespace

Outcome constructStatics(Machine& machine, const RunSettings& settings) {
    for (const auto function : machine.program().initialisers)
        if (auto outcome = machine.call(function, {}, settings); outcome.kind != Outcome::Kind::Returned)
            return outcome;
    return {};
}

const Record* findClass(const Program& program, std::string_view name) {
    if (const auto exact = program.classes.find(name); exact != program.classes.end())
        return exact->second;
    for (const auto& [linkName, type] : program.classes)
        if (type->tag == name && !name.empty())
            return type;
    return nullptr;
}

bool derivesFrom(const Record& derived, std::string_view baseLinkName) {
    return derived.linkName == baseLinkName || (derived.base && derivesFrom(*derived.base, baseLinkName));
}

std::optional<FunctionId> findFactory(const Program& program, const Record& type) {
    const auto id = program.findFunction("new " + type.linkName);
    // An earlier program's functions keep their ids, but have no code.
    return id && program.functions[*id].length != 0 ? id : std::nullopt;
}

const Record* dynamicClassOf(const Program& program, const MemoryView& memory, Address object) {
    if (!memory.canRead(object, sizeof(Address)))
        return nullptr;
    const auto found = program.classesByTable.find(memory.peek<Address>(object));
    return found == program.classesByTable.end() ? nullptr : found->second;
}

std::optional<std::uint32_t> findVirtual(const Record& type, std::string_view name) {
    for (std::uint32_t slot = 0; slot < type.virtualFunctions.size(); ++slot) {
        const std::string_view signature = type.virtualFunctions[slot];
        if (signature == name || signature.substr(0, signature.find('(')) == name)
            return slot;
    }
    return std::nullopt;
}

Address virtualFunction(const MemoryView& memory, Address object, std::uint32_t slot) {
    return memory.peek<Address>(memory.peek<Address>(object) + slot * static_cast<Address>(sizeof(Address)));
}

std::optional<DataMember> findDataMember(const Record& type, std::string_view path) {
    auto found = findNamed(type, takeName(path), 0);
    while (found && !path.empty()) {
        if (path.starts_with('[')) {
            found = findElement(*found, path);
        } else if (path.starts_with('.') && found->type->record) {
            path.remove_prefix(1);
            found = findNamed(*found->type->record, takeName(path), found->offset);
        } else {
            return std::nullopt;
        }
    }
    return found;
}

} // namespace diorama::c
