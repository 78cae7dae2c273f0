#pragma once

#include "core/c/debug/debug_info.h"
#include "core/c/syntax/type.h"
#include "core/c/vm/machine.h"
#include "core/play/debugger_pause.h"

namespace diorama::c {

/// A variable, a part of one, or a number that was computed.
struct Datum {
    const Type* type = nullptr;
    /// With none, it is in `bits`.
    std::optional<Address> address;
    std::uint64_t bits = 0;
    const Member* bitField = nullptr;
    /// Owns `type` where the program has only the class's record.
    std::shared_ptr<const Type> madeType;
};

/// Reads the variables of a machine in a stopped world. Copies share that world.
class Inspector {
public:
    /// `machine` runs the world that `world` is a copy of.
    Inspector(std::shared_ptr<const StoppedWorld> world, Machine& machine);

    StackFrame frameAt(const Cursor& cursor) const;
    /// A watch as the code in `file` would mean it, with the locals at `cursor` if there is one.
    Variable evaluate(std::string_view watch, FileId file, std::optional<Cursor> cursor = {}) const;
    Variable show(std::string name, const Datum& datum) const;

    // These throw a `Fault` if memory cannot be read.
    /// A scalar's bits, extended to 64 as its type says; a float's become a double's.
    std::uint64_t load(const Datum& datum) const;
    /// What a pointer points to, as the class that it was constructed as; or an array's first element.
    Datum target(const Datum& pointer) const;

private:
    using NamedData = std::vector<std::pair<std::string, Datum>>;

    MemoryView memory() const { return {*program_, world_->arena, machine_}; }
    /// The innermost last.
    NamedData localsAt(const Cursor& cursor) const;
    std::optional<Datum> findGlobal(std::string_view name, FileId file) const;
    NamedData partsOf(const Datum& datum) const;
    std::string textOf(const Datum& datum, bool isNested) const;
    std::string pointerText(const Datum& pointer) const;
    std::string aggregateText(const Datum& datum) const;

    std::shared_ptr<const StoppedWorld> world_;
    const Program* program_;
    Arena::Offset machine_;
};

/// Of a struct, a union or a class with its bases. Empty if it has no such member.
std::optional<Datum> memberOf(const Datum& record, std::string_view name);

} // namespace diorama::c
