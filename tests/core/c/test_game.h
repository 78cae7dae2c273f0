#pragma once

#include "core/base/readers.h"
#include "core/c/library/standard_library.h"
#include "core/c/vm/call.h"

namespace diorama::c {

/// One source on a machine of its own, with the natives of a tiny engine: `waitFrame()` suspends,
/// and `beginSetup()` and `endSetup()` switch the phase.
class TestGame {
public:
    explicit TestGame(const std::string& source, Natives natives = {}, MachineOptions machine = {true},
                      std::string name = "game.c")
        : fileName(std::move(name)) {
        options.natives = std::move(natives);
        options.natives["waitFrame"] = [](Call& call) { call.suspend(); };
        options.natives["beginSetup"] = [](Call& call) { call.machine().beginSetup(); };
        options.natives["endSetup"] = [](Call& call) { call.machine().endSetup(); };
        options.memory = {
            .globalBytes = 8192, .heapBytes = 4096, .stackBytes = 4096, .romBytes = 4096, .maxCallDepth = 64};
        options.requireFunctions = false;
        options.factoryBases = {"Actor"};
        addStandardLibrary(options);
        program = build(source);
        offset = Machine::create(*program, arena, machine);
    }

    /// Compiles against the current program, if there is one.
    std::shared_ptr<const Program> build(const std::string& source) {
        options.previous = program.get();
        Diagnostics diagnostics;
        const auto file =
            files.put(fileName, "void waitFrame(void), beginSetup(void), endSetup(void);\n" + source);
        auto built = compile({file}, files, options, diagnostics);
        if (!built)
            throw std::runtime_error(describe(diagnostics, files));
        return built;
    }

    Machine machine() { return {*program, arena, offset}; }
    FunctionId function(std::string_view name) const { return program->findFunction(name).value(); }
    Outcome start(const RunSettings& settings = {}) {
        return machine().start(function("main"), {}, settings);
    }
    Outcome call(std::string_view name) { return machine().call(function(name)); }

    Address addressOf(std::string_view name) const {
        const auto* global = program->findGlobal(name);
        if (!global)
            throw std::runtime_error(fmt::format("no global '{}'", name));
        return global->address;
    }
    template <class T = std::int32_t>
    T valueOf(std::string_view name, Address displacement = 0) const {
        return MemoryView(*program, arena, offset).peek<T>(addressOf(name) + displacement);
    }

    std::string textOf(Span span) const {
        return span.file ? files.read(span.file)->substr(span.offset, span.length) : "";
    }
    /// Counted in the source as it was given.
    std::uint32_t lineOf(Span span) const {
        return lineColumnAt(*files.read(span.file), span.offset).line - 1;
    }

    /// "unset", "computed", "computed on line N", or the literal as it is written.
    std::string originOf(std::string_view name, Storage storage = Storage::Int32,
                         Address displacement = 0) const {
        const auto origin =
            MemoryView(*program, arena, offset).originAt(addressOf(name) + displacement, storage);
        if (origin.kind == Origin::Kind::Literal)
            return textOf(program->literals.at(origin.literal - 1).spelling);
        if (origin.kind == Origin::Kind::Unset)
            return "unset";
        return origin.span.file ? fmt::format("computed on line {}", lineOf(origin.span)) : "computed";
    }

    std::string fileName;
    MemoryReader files;
    CompileOptions options;
    std::shared_ptr<const Program> program;
    Arena arena{1 << 22};
    Arena::Offset offset = 0;
};

} // namespace diorama::c
