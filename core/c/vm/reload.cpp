#include "core/c/vm/reload.h"

#include "core/c/vm/memory.h"
#include "core/c/vm/program_diff.h"
#include "core/c/vm/setup_marks.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <set>

namespace diorama::c {
namespace {

constexpr Cell unknownCell = cell::computed(noInstruction);

/// Works out everything first, and changes the arena only if nothing stands in the way.
class Reloader {
public:
    Reloader(const Program& running, const Program& next, Arena& arena, Arena::Offset machine)
        : running_(running), next_(next), arena_(arena), machine_(machine),
          state_(arena.at<MachineState>(machine)), diff_(diffPrograms(running, next)) {}

    ReloadResult run() {
        auto reason = findObstacle();
        if (!reason.empty())
            return {true, std::move(reason)};
        if (state_.shadow != 0) {
            // First, because only this can fail.
            moveSetupMarks();
            moveRegisters();
            moveShadow();
            pokeFields();
        }
        moveCursors();
        for (const auto* global : diff_.newGlobals)
            initialise(*global);
        return {.pokedFields = static_cast<std::uint32_t>(fields_.size()) + pokedRegisters_};
    }

private:
    /// A live field that still holds the old value of a changed literal.
    struct Field {
        std::uint32_t offset;
        Storage storage;
        LiteralId literal;
    };

    std::string findObstacle() {
        if (!diff_.obstacle.empty())
            return diff_.obstacle;
        if (state_.hostCalls != 0)
            return "the program is running";
        if (state_.shadow == 0)
            return diff_.reshaped.empty() && diff_.changedLiterals.empty()
                       ? ""
                       : "this run does not track what its set-up did";
        const SetupMarks marks(running_, arena_, state_);
        for (const auto id : diff_.reshaped)
            if (auto reason = obstacleInFunction(running_.functions[id], marks); !reason.empty())
                return reason;
        if (!diff_.changedLiterals.empty())
            findHolders();
        for (const auto& [id, change] : diff_.changedLiterals)
            if (auto reason = obstacleInLiteral(id, change, marks); !reason.empty())
                return reason;
        return {};
    }

    std::string obstacleInFunction(const Function& function, const SetupMarks& marks) {
        if (std::ranges::count(marks.ran.subspan(function.entry, function.length), 1) != 0)
            return fmt::format("'{}' changed, and it ran during set-up", function.name);
        const auto isInside = [&](const Cursor& cursor) {
            return cursor.instruction - function.entry < function.length;
        };
        if (isInside(state_.cursor) || std::ranges::any_of(callers(), isInside))
            return fmt::format("'{}' changed, and it is waiting for the next frame", function.name);
        return {};
    }

    std::string obstacleInLiteral(LiteralId id, const ProgramDiff::ChangedLiteral& change,
                                  const SetupMarks& marks) const {
        if (marks.consumed[id] != 0)
            return fmt::format("set-up computed with the number {}", change.before);
        // A global gets its value before anything runs, which is set-up too.
        const bool inSetup =
            change.instructions.empty() ||
            std::ranges::any_of(change.instructions, [&](auto at) { return marks.ran[at] != 0; });
        if (inSetup && !held_.contains(id))
            return fmt::format("set-up used the number {}, and no field holds it now", change.before);
        return {};
    }

    /// Most of the memory map has never been written, and is passed over a block at a time.
    void forEachWritten(const auto& visit) {
        static constexpr std::array<Cell, 256> unwritten{};
        const auto cells = shadow();
        for (std::size_t start = 0; start < cells.size(); start += unwritten.size()) {
            const auto block = cells.subspan(start, std::min(unwritten.size(), cells.size() - start));
            if (std::memcmp(block.data(), unwritten.data(), block.size_bytes()) != 0)
                for (std::size_t at = 0; at < block.size(); ++at)
                    visit(block[at], static_cast<std::uint32_t>(start + at));
        }
    }

    void findHolders() {
        const auto& map = running_.memory;
        forEachWritten([&](Cell byte, std::uint32_t offset) {
            const auto address = map.base + offset;
            const bool isDeadStack = address >= map.stackStart() && address < state_.cursor.stack;
            if (cell::isLiteral(byte) && !isDeadStack)
                considerField({offset, cell::storageOf(byte), cell::idOf(byte)});
        });
        for (const auto value : liveRegisters())
            if (pokedBits(value))
                held_.insert(literalOf(value));
    }

    void considerField(const Field& field) {
        const auto* change = changeOf(field.literal);
        const auto width = widthOf(field.storage);
        if (!change || field.offset + width > shadow().size() ||
            !cell::isWholeLiteral(&shadow()[field.offset], width))
            return;
        const auto bits = bitsOf(change->before, field.storage);
        if (std::memcmp(memory() + field.offset, &bits, width) == 0) {
            fields_.push_back(field);
            held_.insert(field.literal);
        }
    }

    /// What a register should hold from now on, if it holds the old value of a changed literal.
    std::optional<std::uint32_t> pokedBits(Value value) const {
        const auto* change = changeOf(literalOf(value));
        if (!change)
            return std::nullopt;
        auto before = bitsOf(change->before, formOf(value));
        auto after = bitsOf(change->after, formOf(value));
        if (formOf(value) == Form::AsWritten && !change->instructions.empty()) {
            const auto instruction = change->instructions.front();
            before = static_cast<std::uint32_t>(running_.code[instruction].imm);
            after = static_cast<std::uint32_t>(next_.code[diff_.instructions[instruction]].imm);
        }
        return value.as<std::uint32_t>() == before ? std::optional(after) : std::nullopt;
    }

    void moveSetupMarks() {
        const auto* first = &arena_.at<std::uint8_t>(state_.setupMarks);
        std::vector bytes(first, first + SetupMarks::bytesFor(running_));
        const SetupMarks old(running_, bytes.data());
        SetupMarks::reserve(next_, arena_, state_);
        std::memset(arena_.data() + state_.setupMarks, 0, state_.setupMarksCapacity);
        const SetupMarks now(next_, arena_, state_);
        for (std::size_t instruction = 0; instruction < old.ran.size(); ++instruction)
            if (diff_.instructions[instruction] != noInstruction)
                now.ran[diff_.instructions[instruction]] = old.ran[instruction];
        for (LiteralId id = 1; id < old.consumed.size(); ++id)
            if (diff_.literals[id] != 0)
                now.consumed[diff_.literals[id]] = old.consumed[id];
    }

    void moveRegisters() {
        for (auto& value : liveRegisters()) {
            const auto id = literalOf(value);
            if (id == 0)
                continue;
            const auto poked = pokedBits(value);
            const auto bits = poked.value_or(value.as<std::uint32_t>());
            const auto newId = poked || !changeOf(id) ? newLiteral(id) : 0;
            value = newId != 0 ? withOrigin(bits, newId, formOf(value)) : Value{bits};
            pokedRegisters_ += poked ? 1 : 0;
        }
    }

    /// Ends every origin in a changed literal; `pokeFields` then restores those that are live.
    void moveShadow() {
        forEachWritten([&](Cell& byte, std::uint32_t) {
            if (cell::isComputed(byte)) {
                byte = cell::computed(newInstruction(cell::instructionOf(byte)));
            } else if (cell::isLiteral(byte)) {
                const auto id = changeOf(cell::idOf(byte)) ? 0 : newLiteral(cell::idOf(byte));
                byte = id != 0 ? (byte & ~literalIdMask) | id : unknownCell;
            }
        });
    }

    void pokeFields() {
        for (const auto& field : fields_) {
            const auto bits = bitsOf(changeOf(field.literal)->after, field.storage);
            std::memcpy(memory() + field.offset, &bits, widthOf(field.storage));
            cell::recordStore(&shadow()[field.offset], field.storage, newLiteral(field.literal),
                              noInstruction);
        }
    }

    void moveCursors() {
        for (auto& cursor : callers())
            cursor.instruction = newInstruction(cursor.instruction);
        state_.cursor.instruction = newInstruction(state_.cursor.instruction);
    }

    /// Its place may have belonged to a global of an earlier program.
    void initialise(const Global& global) {
        const auto offset = global.address - next_.memory.base;
        std::memset(memory() + offset, 0, global.size);
        if (state_.shadow != 0)
            std::ranges::fill(shadow().subspan(offset, global.size), 0);
        Memory(next_, arena_, machine_).initialise(global);
    }

    const ProgramDiff::ChangedLiteral* changeOf(LiteralId id) const {
        const auto change = diff_.changedLiterals.find(id);
        return change != diff_.changedLiterals.end() ? &change->second : nullptr;
    }
    LiteralId newLiteral(LiteralId id) const { return id < diff_.literals.size() ? diff_.literals[id] : 0; }
    std::uint32_t newInstruction(std::uint32_t old) const {
        return old < diff_.instructions.size() ? diff_.instructions[old] : noInstruction;
    }

    std::byte* memory() { return arena_.data() + state_.memory; }
    std::span<Cell> shadow() {
        return {&arena_.at<Cell>(state_.shadow), running_.memory.end() - running_.memory.base};
    }
    std::span<Cursor> callers() { return {&arena_.at<Cursor>(state_.callers), state_.depth}; }
    /// Up to the result of the native that suspended the run.
    std::span<Value> liveRegisters() {
        if (!state_.suspended)
            return {};
        return {&arena_.at<Value>(state_.registers),
                state_.cursor.window + running_.code[state_.cursor.instruction].a + 1};
    }

    const Program& running_;
    const Program& next_;
    Arena& arena_;
    Arena::Offset machine_;
    MachineState& state_;
    const ProgramDiff diff_;
    std::vector<Field> fields_;
    /// The changed literals that a live field or register holds.
    std::set<LiteralId> held_;
    std::uint32_t pokedRegisters_ = 0;
};

} // namespace

ReloadResult reload(const Program& running, const Program& next, Arena& arena, Arena::Offset machine) {
    return Reloader(running, next, arena, machine).run();
}

} // namespace diorama::c
