// What the debugger saw when it stopped. It has a copy of the world, so any thread may look at it, at any
// later time.
#pragma once

#include "core/play/runtime.h"

namespace diorama {

struct StoppedWorld {
    std::shared_ptr<const Runtime> runtime;
    Arena arena;
};

struct Variable {
    std::string name;
    std::string value;
    std::string type;
    /// Its members, its elements or what it points to. Null if it has none.
    std::function<std::vector<Variable>()> parts;
    /// Then `value` says why there is none.
    bool isError = false;
};

/// A function, script or state that is running, or that waits for the one before it in the stack.
struct StackFrame {
    std::string name;
    /// No file, or a built-in one, for the engine's own code.
    Span span;
    std::vector<Variable> locals;
    /// Gives the value of a watch. May be null.
    std::function<Variable(std::string_view)> evaluate;

    bool isUsers() const { return span.file && !span.file.isBuiltIn(); }
};

struct Pause {
    enum class Reason : std::uint8_t { Breakpoint, Step, FieldChanged, Trap };

    Reason reason = Reason::Breakpoint;
    /// What changed, or what went wrong.
    std::string message;
    std::uint32_t frame = 0;
    /// The line that runs next, or that made the change or the trap. No file if the engine did.
    Span span;
    /// What the spans refer to.
    std::shared_ptr<const FileReader> files;
    /// The innermost first.
    std::vector<StackFrame> stack;
    /// Whose code is running; for a change by the engine, whose field it is.
    std::optional<LiveObject> object;
    std::shared_ptr<const StoppedWorld> world;

    /// The innermost frame in a user's file, or else 0.
    std::size_t usersLevel() const;
    std::vector<Variable> objectFields() const;
    /// A local of `stack[level]`, a field of the object, or an expression in that frame's language.
    Variable evaluate(std::size_t level, std::string_view watch) const;
};

} // namespace diorama
