// How the host gives callables and functions to the guest.
#pragma once

#include "plugins/papermario/runtime/world.h"

#include <utility>

namespace diorama::papermario {

/// One call of a callable. Its arguments count from 0, after the callable itself.
class Args {
public:
    Args(Host& running, Evt& caller, bool first) : host(running), script(caller), isFirst(first) {}

    Host& host;
    Evt& script;
    /// False when it is called again after `Status::Block`.
    bool isFirst;

    int count() const { return script.curArgc; }
    /// As written.
    std::int32_t word(int index) const;
    /// These look variables up.
    std::int32_t integer(int index) const;
    float real(int index) const;
    Address address(int index) const { return static_cast<Address>(integer(index)); }
    /// Like `address`, but a fault that names it if it is null, as when nothing defines it.
    Address required(int index) const;
    /// Three integers.
    Vec3f point(int first) const;
    void set(int index, std::int32_t value);
    void setReal(int index, float value);
};

struct Registry {
    /// For library sources and fixed symbols too.
    c::CompileOptions options;
    std::map<std::string, Callable, std::less<>> callables;

    /// Scripts can call it, and so can C.
    void callable(const std::string& name, Callable body);
    /// A callable that is done at once.
    void action(const std::string& name, std::function<void(Args&)> body);

    /// A C function, written as `Result(Host&, Parameters...)` with numbers and `GuestPtr`s.
    template <class Function>
    void function(const std::string& name, Function body) {
        add(name, adapt(body, static_cast<decltype(std::function{body})*>(nullptr)));
    }

private:
    using Body = std::function<void(Host&, c::Call&)>;

    void add(const std::string& name, Body body);

    template <class Function, class Result, class... Parameters>
    static Body adapt(Function body, std::function<Result(Host&, Parameters...)>*) {
        return [body](Host& host, c::Call& call) {
            [&]<std::size_t... index>(std::index_sequence<index...>) {
                if constexpr (std::is_void_v<Result>)
                    body(host, call.arg<Parameters>(index)...);
                else
                    call.setResult(body(host, call.arg<Parameters>(index)...));
            }(std::index_sequence_for<Parameters...>{});
        };
    }
};

} // namespace diorama::papermario
