#pragma once

#include "core/c/vm/machine.h"

#include <utility>

namespace diorama::c {

class Runner;

/// A result of C type `int`, whose width depends on the data model.
/// An `int` argument needs no such care: read it as `std::int32_t`.
struct GuestInt {
    std::int64_t value = 0;
};

/// One call of a native. Failing, here or in `memory()`, throws, and stops the program at the call.
class Call {
public:
    Call(Runner& runner, Machine& machine, const Value* arguments)
        : runner_(runner), machine_(machine), arguments_(arguments) {}

    /// A number, an enum or a `GuestPtr`. As a `Value` it keeps its origin and is not consumed: pass that to
    /// `Memory::store`, and the editor can trace the field back to the argument.
    template <class T>
    T arg(std::size_t index) {
        if (index >= maxNativeArguments)
            fail("a built-in function can take at most {} arguments", maxNativeArguments);
        if constexpr (std::is_same_v<T, Value>) {
            return arguments_[index];
        } else {
            if constexpr (sizeof(T) < 8)
                memory().consume(arguments_[index]);
            return arguments_[index].as<T>();
        }
    }
    std::string_view stringArg(std::size_t index) { return memory().readString(arg<Address>(index)); }

    template <class T>
    void setResult(T value) {
        result_ = Value::of(value);
    }
    void setResult(Value value) { result_ = value; }
    void setResult(GuestInt number) {
        if (model().intBytes == 2)
            setResult(static_cast<std::int16_t>(number.value));
        else
            setResult(static_cast<std::int32_t>(number.value));
    }
    Value result() const { return result_; }

    template <class... Args>
    [[noreturn]] void fail(fmt::format_string<Args...> text, Args&&... args) const {
        throw Fault(fmt::vformat(text, fmt::make_format_args(args...)));
    }
    /// Ends the run once this native returns. `Machine::resume` goes on after the call.
    void suspend() { suspends_ = true; }
    bool suspends() const { return suspends_; }
    [[noreturn]] void exit(std::int32_t status) const;

    /// Calls back into C. If that does not return, neither does this.
    Value invoke(FunctionId function, std::initializer_list<Value> arguments = {});
    Value invokeAddress(Address function, std::initializer_list<Value> arguments = {});
    /// Counts work on this many bytes against the run's steps, so that an endless loop around it ends soon.
    void chargeForBytes(std::size_t bytes);

    Machine& machine() { return machine_; }
    Memory& memory() { return machine_.memory(); }
    const DataModel& model() const { return machine_.program().model; }
    const RunSettings& settings() const;
    /// The call, or the nearest one in a user's file that led to it.
    Span span() const;
    template <class T>
    T& host() const {
        const auto* pointer = std::any_cast<T*>(&settings().host);
        if (!pointer || !*pointer)
            fail("this function is not available here");
        return **pointer;
    }

private:
    Runner& runner_;
    Machine& machine_;
    const Value* arguments_;
    Value result_;
    bool suspends_ = false;
};

namespace detail {

template <class Result, class... Args, std::size_t... index>
void callWithArguments(const auto& function, Call& call, std::index_sequence<index...>) {
    if constexpr (std::is_void_v<Result>)
        function(call, call.arg<Args>(index)...);
    else
        call.setResult(function(call, call.arg<Args>(index)...));
}

/// Never called: it only takes a signature apart.
template <class Result, class... Args>
auto adapterFor(const std::function<Result(Call&, Args...)>&) {
    return [](const auto& function, Call& call) {
        callWithArguments<Result, Args...>(function, call, std::index_sequence_for<Args...>{});
    };
}

} // namespace detail

/// Makes a native of a function such as `std::uint16_t(Call&, std::uint8_t type, GuestPtr<Object> object)`.
template <class Callable>
Native bind(Callable function) {
    using Adapter = decltype(detail::adapterFor(std::function{function}));
    return [function](Call& call) { Adapter{}(function, call); };
}

} // namespace diorama::c
