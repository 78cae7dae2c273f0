// C++ classes and objects as the host sees them.
#pragma once

#include "core/c/syntax/type.h"
#include "core/c/vm/machine.h"

namespace diorama::c {

/// Constructs the static objects. Run it once on a new machine, as set-up.
Outcome constructStatics(Machine& machine, const RunSettings& settings = {});

/// By its name with its namespaces, or failing that, without them. Null if there is none.
const Record* findClass(const Program& program, std::string_view name);
/// A class counts as derived from itself.
bool derivesFrom(const Record& derived, std::string_view baseLinkName);

/// A function that makes one with `new` and returns its address. It takes what the first constructor of its
/// base in `CompileOptions::factoryBases` takes. Empty if the class is abstract, or if no constructor of it
/// takes those arguments or none.
std::optional<FunctionId> findFactory(const Program& program, const Record& type);

/// The class that an object with virtual functions was constructed as. Null if it is no such object.
const Record* dynamicClassOf(const Program& program, const MemoryView& memory, Address object);

/// By name, or by its entry in `Record::virtualFunctions`. Every derived class has it in the same slot.
std::optional<std::uint32_t> findVirtual(const Record& type, std::string_view name);
/// For `Machine::callAddress`, with the object as the first argument. Throws a `Fault` if it is unreadable.
Address virtualFunction(const MemoryView& memory, Address object, std::uint32_t slot);

struct DataMember {
    std::uint32_t offset = 0;
    const Type* type = nullptr;
    /// Set for a bit-field.
    const Member* bits = nullptr;
};

/// By a path such as "mPosition.x" or "mTimers[2]", private or not, in the class or its bases.
std::optional<DataMember> findDataMember(const Record& type, std::string_view path);

} // namespace diorama::c
