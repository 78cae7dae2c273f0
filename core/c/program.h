#pragma once

#include "core/base/span.h"
#include "core/c/bytecode.h"
#include "core/c/data_model.h"

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <vector>

namespace diorama::c {

class Call;
struct DebugInfo;
struct Record;
struct Type;

/// An engine or library function written in C++. Its state belongs in the arena, never in the closure.
using Native = std::function<void(Call&)>;
/// By `Function::key`. A name that holds `::` also serves all the overloads that have no entry of their own.
using Natives = std::map<std::string, Native, std::less<>>;

using FunctionId = std::uint32_t;

/// 0 for none, otherwise 1 + an index into `Program::literals`.
using LiteralId = std::uint32_t;

/// One use of a number written in the source, whose value reaches a register or a global as it is.
struct Literal {
    /// The number itself, with its minus sign; it may stand in a `#define` or an `enum`.
    Span spelling;
    Span site;
    /// The macro or enumerator that names it, or empty.
    std::string constant;
    /// After the casts that the compiler applied, and any minus sign that stands apart from it.
    double value = 0;
};

/// The literals of one function or global, in the order in which it uses them.
struct LiteralRange {
    LiteralId first = 1;
    std::uint32_t count = 0;
};

/// How a store laid a value down.
enum class Storage : std::uint8_t { Int8, Int16, Int32, Float32 };

/// Arguments take a register each from 0: first the address for a struct result, then the parameters
/// (a struct as its address), then for `...` the address of the other arguments, each promoted and
/// starting at a multiple of 8 bytes. A `va_list` is that address.
struct Function {
    std::string name;
    /// Unique in the program, and the same after an edit: a static's includes its file. In C++ it lists the
    /// parameters, with typedefs resolved: "Actor::hit(const Sensor*,unsigned long) const".
    std::string key;
    Span span;
    const Type* type = nullptr;
    /// Its instructions in `Program::code`. With none and no `native`, nobody defines it.
    std::uint32_t entry = 0;
    std::uint32_t length = 0;
    Native native;
    std::uint32_t registers = 0;
    /// Guest stack for the locals that need an address; a multiple of 8.
    std::uint32_t frameBytes = 0;
    LiteralRange literals;
};

/// A variable, string or host data block with a fixed address.
struct Global {
    std::string name;
    std::string key;
    Span span;
    const Type* type = nullptr;
    Address address = 0;
    std::uint32_t size = 0;
    /// Differs if its type is laid out differently.
    std::uint64_t layout = 0;
    /// Its first bytes; the rest start as zero.
    std::string initial;
    struct Seed {
        std::uint32_t offset;
        Storage storage;
    };
    /// Where each of `literals` stands in `initial`.
    std::vector<Seed> seeds;
    LiteralRange literals;
};

/// A direct call of a function named in `CompileOptions::watchedCalls`.
struct WatchedCall {
    std::string callee;
    Span span;
    struct Argument {
        /// Empty unless constant. A function's address counts as constant.
        std::optional<std::int64_t> value;
        /// The macro or enumerator that was written, if any.
        std::string constant;
    };
    std::vector<Argument> arguments;
};

/// Linked code and its initial data. Never changes, so any number of machines may run it.
struct Program {
    /// Functions have addresses of their own, outside every memory map.
    static constexpr Address firstFunctionAddress = 0xF0000000;

    DataModel model;
    MemoryMap memory;
    std::vector<Instruction> code;
    /// The source of each instruction.
    std::vector<Span> spans;
    /// By instruction: a `Trap`'s message, or the name of the array that an index check guards.
    std::map<std::uint32_t, std::string> notes;
    /// Compiled against an earlier program, a function keeps its id and a global of the same size its
    /// address.
    std::vector<Function> functions;
    std::vector<Global> globals;
    std::vector<Literal> literals;
    /// By file and name, a hash of each struct's and union's layout.
    std::map<std::string, std::uint64_t> recordLayouts;
    /// By tag or typedef name.
    std::map<std::string, const Type*, std::less<>> namedTypes;
    /// C++ classes, by `Record::linkName` and by the address of their virtual functions. See "vm/objects.h".
    std::map<std::string, const Record*, std::less<>> classes;
    std::map<Address, const Record*> classesByTable;
    /// They construct C++'s static objects, and must run before anything else.
    std::vector<FunctionId> initialisers;
    std::vector<WatchedCall> watchedCalls;
    /// Every use of each number that a macro or an enumerator names, by the file and offset where its digits
    /// end.
    std::map<std::pair<FileId, std::uint32_t>, std::set<Span>> constantUses;
    /// Every source and header that was read.
    std::vector<FileId> files;
    /// Null unless the compiler made it.
    std::shared_ptr<const DebugInfo> debugInfo;
    /// Owns the types.
    std::shared_ptr<const void> storage;

    static Address addressOf(FunctionId function) { return firstFunctionAddress + function * 4; }
    std::optional<FunctionId> functionAt(Address address) const;
    /// By name; one with external linkage wins over a static one.
    std::optional<FunctionId> findFunction(std::string_view name) const;
    const Global* findGlobal(std::string_view name) const;
    const Global* globalAt(Address address) const;
};

} // namespace diorama::c
