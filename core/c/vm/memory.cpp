#include "core/c/vm/memory.h"

#include "core/c/checkout/gaps.h"
#include "core/c/vm/setup_marks.h"

#include <fmt/core.h>

#include <algorithm>

namespace diorama::c {

std::string describeBadAccess(const Program& program, Address address, Access access) {
    // A member or an element of a null pointer is a small address.
    constexpr Address nullPageBytes = 0x1000;
    const auto& map = program.memory;
    const bool isRead = access == Access::Read;
    if (address < std::min(nullPageBytes, map.base))
        return fmt::format("{} through a null pointer", isRead ? "read" : "write");
    if (!isRead && address - map.romStart() < map.romBytes) {
        const auto* global = program.globalAt(address);
        if (global && !global->name.empty())
            return fmt::format("write to '{}', which is read-only", global->name);
        return fmt::format("write to address 0x{:08X}, which is read-only", address);
    }
    if (const auto* gap = address < Program::firstFunctionAddress ? gapAt(program, address) : nullptr)
        return gap->message;
    const auto* verb = isRead ? "read from" : "write to";
    if (address - map.base < map.end() - map.base)
        return fmt::format("{} address 0x{:08X} runs past the end of memory", verb, address);
    return fmt::format("{} address 0x{:08X}, which is outside memory", verb, address);
}

// Only `Memory`, which is given a mutable arena, writes through these pointers.
MemoryView::MemoryView(const Program& program, const Arena& arena, Arena::Offset machine)
    : program_(&program), state_(&arena.at<MachineState>(machine)),
      bytes_(const_cast<std::byte*>(arena.data() + state_->memory)),
      shadow_(state_->shadow != 0 ? const_cast<Cell*>(&arena.at<Cell>(state_->shadow)) : nullptr),
      base_(program.memory.base), readable_(program.memory.end() - base_),
      writable_(program.memory.romStart() - base_) {}

std::uint32_t MemoryView::refuse(Address address, std::uint32_t size, Access access) const {
    if (size != 0)
        throw Fault(describeBadAccess(*program_, address, access));
    return 0;
}

void MemoryView::refuseMisaligned(Address address, std::uint32_t alignment) {
    throw Fault(fmt::format("address 0x{:08X} is not aligned to {} bytes", address, alignment));
}

std::string_view MemoryView::peekString(Address address, std::uint32_t limit) const {
    if (limit == 0)
        return "";
    const auto room = readable_ - offsetOf(address, 1, Access::Read);
    const auto text = peekBytes(address, std::min(room, limit));
    const auto length = text.find('\0');
    if (length == std::string_view::npos && limit > room)
        throw Fault(fmt::format("the string at address 0x{:08X} runs past the end of memory", address));
    return text.substr(0, length);
}

Origin MemoryView::originAt(Address address, Storage storage) const {
    const auto width = widthOf(storage);
    if (!shadow_ || !canRead(address, width))
        return {};
    const std::span cells(shadow_ + (address - base_), width);
    if (cell::isWholeLiteral(cells.data(), width) && cell::storageOf(cells[0]) == storage) {
        const auto id = cell::idOf(cells[0]);
        std::uint32_t bits = 0;
        std::memcpy(&bits, bytes_ + (address - base_), width);
        if (id - 1 < program_->literals.size() && bits == bitsOf(program_->literals[id - 1].value, storage))
            return {Origin::Kind::Literal, id, program_->literals[id - 1].spelling};
    }
    for (const auto byte : cells)
        if (cell::isComputed(byte) && cell::instructionOf(byte) < program_->spans.size())
            return {Origin::Kind::Computed, 0, program_->spans[cell::instructionOf(byte)]};
    const bool written = std::ranges::any_of(cells, [](Cell byte) { return byte != 0; });
    return {written ? Origin::Kind::Computed : Origin::Kind::Unset};
}

Memory::Memory(const Program& program, Arena& arena, Arena::Offset machine)
    : MemoryView(program, arena, machine), arena_(&arena) {}

std::string_view Memory::readBytes(Address address, std::uint32_t size) {
    consume(address, size);
    return peekBytes(address, size);
}

std::string_view Memory::readString(Address address, std::uint32_t limit) {
    const auto text = peekString(address, limit);
    const auto length = static_cast<std::uint32_t>(text.size());
    consume(address, std::min(length + 1, limit));
    return text;
}

void Memory::writeBytes(Address address, std::string_view bytes) {
    const auto size = static_cast<std::uint32_t>(bytes.size());
    if (size == 0)
        return;
    std::memmove(bytes_ + offsetOf(address, size, Access::Write), bytes.data(), size);
    markWritten(address, size);
}

void Memory::fill(Address address, std::uint32_t size, std::uint8_t byte) {
    std::memset(bytes_ + offsetOf(address, size, Access::Write), byte, size);
    markWritten(address, size);
}

void Memory::clear(Address address, std::uint32_t size) {
    const auto offset = offsetOf(address, size, Access::Write);
    std::memset(bytes_ + offset, 0, size);
    if (shadow_)
        fillShadow(offset, size, 0);
}

void Memory::copy(Address to, Address from, std::uint32_t size) {
    const auto source = offsetOf(from, size, Access::Read);
    const auto target = offsetOf(to, size, Access::Write);
    std::memmove(bytes_ + target, bytes_ + source, size);
    if (shadow_)
        std::memmove(shadow_ + target, shadow_ + source, size * sizeof(Cell));
}

void Memory::exchange(Address left, Address right, std::uint32_t size) {
    const auto first = offsetOf(left, size, Access::Write);
    const auto second = offsetOf(right, size, Access::Write);
    std::swap_ranges(bytes_ + first, bytes_ + first + size, bytes_ + second);
    if (shadow_)
        std::swap_ranges(shadow_ + first, shadow_ + first + size, shadow_ + second);
}

Value Memory::load(Address address, Storage storage) const {
    constexpr std::array forms{Form::U8, Form::U16, Form::Int32, Form::Float32};
    const auto width = widthOf(storage);
    const auto offset = offsetOf(address, width, Access::Read);
    std::uint32_t bits = 0;
    std::memcpy(&bits, bytes_ + offset, width);
    if (!shadow_ || !cell::isWholeLiteral(shadow_ + offset, width))
        return {bits};
    return withOrigin(bits, cell::idOf(shadow_[offset]), forms[static_cast<std::size_t>(storage)]);
}

void Memory::store(Address address, Storage storage, Value value) {
    const auto offset = offsetOf(address, widthOf(storage), Access::Write);
    std::memcpy(bytes_ + offset, &value.bits, widthOf(storage));
    if (shadow_)
        cell::recordStore(shadow_ + offset, storage, literalOf(value), writer());
}

void Memory::initialise(const Global& global) {
    const auto offset = offsetOf(global.address, global.size, Access::Read);
    std::memcpy(bytes_ + offset, global.initial.data(),
                std::min<std::size_t>(global.initial.size(), global.size));
    if (!shadow_)
        return;
    auto literal = global.literals.first;
    for (const auto& seed : global.seeds)
        cell::recordStore(shadow_ + offset + seed.offset, seed.storage, literal++, noInstruction);
}

void Memory::fillShadow(std::uint32_t offset, std::uint32_t size, Cell value) {
    std::fill_n(shadow_ + offset, size, value);
}

void Memory::consumeCells(std::uint32_t offset, std::uint32_t size) {
    for (const auto byte : std::span(shadow_ + offset, size))
        if (cell::isLiteral(byte))
            markConsumed(cell::idOf(byte));
}

void Memory::markConsumed(LiteralId literal) {
    if (literal != 0 && literal <= program_->literals.size())
        SetupMarks(*program_, *arena_, *state_).consumed[literal] = 1;
}

} // namespace diorama::c
