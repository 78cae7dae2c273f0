#include "core/c/library/natives.h"

namespace diorama::c::library {

LibraryState& stateOf(Machine& machine) {
    static_assert(sizeof(LibraryState) <= sizeof(MachineState::library));
    return *std::launder(reinterpret_cast<LibraryState*>(machine.state().library.data()));
}

void setErrno(Call& call, ErrorNumber error) {
    // The variable is linked only if the program looks at it.
    const auto* variable = call.machine().program().findGlobal("errno");
    if (variable && variable->size == call.model().intBytes)
        writeInteger(call, variable->address, static_cast<std::uint64_t>(error), variable->size);
}

void writeInteger(Call& call, Address address, std::uint64_t value, std::uint32_t bytes) {
    call.memory().writeBytes(address, {reinterpret_cast<const char*>(&value), bytes});
}

void writeString(Call& call, Address address, std::string_view text) {
    call.chargeForBytes(text.size());
    call.memory().writeBytes(address, text);
    call.memory().write(address + static_cast<Size>(text.size()), '\0');
}

Address allocate(Call& call, Size size) {
    const auto block = call.machine().heap().allocate(size);
    if (block == 0)
        setErrno(call, ErrorNumber::NoMemory);
    return block;
}

} // namespace diorama::c::library
