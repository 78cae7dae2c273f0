#include "core/c/program.h"

namespace diorama::c {
namespace {

template <class Symbol>
const Symbol* findByName(const std::vector<Symbol>& symbols, std::string_view name) {
    const Symbol* found = nullptr;
    for (const auto& symbol : symbols)
        if (symbol.key == name || (!found && symbol.name == name))
            found = &symbol;
    return found;
}

} // namespace

std::optional<FunctionId> Program::functionAt(Address address) const {
    const auto offset = address - firstFunctionAddress;
    if (offset % 4 != 0 || offset / 4 >= functions.size())
        return std::nullopt;
    return offset / 4;
}

std::optional<FunctionId> Program::findFunction(std::string_view name) const {
    const auto* function = findByName(functions, name);
    if (!function)
        return std::nullopt;
    return static_cast<FunctionId>(function - functions.data());
}

const Global* Program::findGlobal(std::string_view name) const {
    return findByName(globals, name);
}

const Global* Program::globalAt(Address address) const {
    for (const auto& global : globals)
        if (address - global.address < global.size)
            return &global;
    return nullptr;
}

} // namespace diorama::c
