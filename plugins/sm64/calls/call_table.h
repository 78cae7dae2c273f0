// Turns plain C++ functions into natives.
#pragma once

#include "core/c/compiler.h"
#include "plugins/sm64/calls/access.h"

#include <tuple>

namespace diorama::sm64 {

/// Hands a native's arguments out by type. `Host&` and `c::Call&` take none. A reference or a pointer is
/// a guest pointer, checked; only a pointer may be null.
class Arguments {
public:
    Arguments(c::Call& call, bool startsWithCurrent)
        : call_(call), host_(call.host<Host>()), startsWithCurrent_(startsWithCurrent) {}

    template <class T>
    T next() {
        using Plain = std::remove_reference_t<std::remove_pointer_t<T>>;
        if constexpr (std::is_same_v<T, Host&>) {
            return host_;
        } else if constexpr (std::is_same_v<T, c::Call&>) {
            return call_;
        } else if constexpr (std::is_pointer_v<T>) {
            const auto address = call_.arg<c::Address>(index_++);
            return address != 0 ? &at<Plain>(address) : nullptr;
        } else if constexpr (std::is_reference_v<T>) {
            if constexpr (std::is_same_v<const Plain, const Object>)
                if (std::exchange(startsWithCurrent_, false))
                    return at<Plain>(host_.ram.currentObject.address);
            return at<Plain>(call_.arg<c::Address>(index_++));
        } else {
            return call_.arg<T>(index_++);
        }
    }

    template <class T>
    void give(T&& result) {
        using Plain = std::remove_cvref_t<T>;
        if constexpr (std::is_pointer_v<Plain>)
            call_.setResult(result ? host_.pointerTo(*result).address : 0);
        else if constexpr (std::is_lvalue_reference_v<T>)
            call_.setResult(host_.pointerTo(result).address);
        else
            call_.setResult(result);
    }

private:
    /// Set-up may compute with any of it, so an edit to a number in it needs a replay.
    template <class T>
    T& at(c::Address address) {
        const GuestPtr<std::remove_const_t<T>> pointer{address};
        host_.memory.consume(address, sizeof(T));
        if constexpr (std::is_const_v<T>)
            return host_.memory.view(pointer);
        else
            return host_.memory.edit(pointer);
    }

    c::Call& call_;
    Host& host_;
    bool startsWithCurrent_;
    std::size_t index_ = 0;
};

/// Takes functions, and lambdas that capture nothing. Their parameters must agree with diorama/functions.h.
class CallTable {
public:
    explicit CallTable(c::Natives& natives) : natives_(natives) {}

    void add(const char* name, auto function) { put(name, +function, false); }
    /// The first `Object&` is `gCurrentObject`, not an argument.
    void current(const char* name, auto function) { put(name, +function, true); }
    /// As `obj_NAME`, and for the current object as `cur_obj_NAME`.
    void both(const std::string& name, auto function) {
        put(("obj_" + name).c_str(), +function, false);
        put(("cur_obj_" + name).c_str(), +function, true);
    }
    void addNative(const char* name, c::Native native);

private:
    template <class Result, class... Parameters>
    void put(const char* name, Result (*function)(Parameters...), bool startsWithCurrent) {
        addNative(name, [function, startsWithCurrent](c::Call& call) {
            Arguments arguments(call, startsWithCurrent);
            // Braces evaluate from left to right.
            const std::tuple<Parameters...> values{arguments.next<Parameters>()...};
            if constexpr (std::is_void_v<Result>)
                std::apply(function, values);
            else
                arguments.give(std::apply(function, values));
        });
    }

    c::Natives& natives_;
};

void addAnimationCalls(CallTable& table);
void addCoinCalls(CallTable& table);
void addCombatCalls(CallTable& table);
void addEventCalls(CallTable& table);
void addMarioCalls(CallTable& table);
void addMathsCalls(CallTable& table);
void addObjectCalls(CallTable& table);
void addParticleCalls(CallTable& table);
void addPhysicsCalls(CallTable& table);
void addSpawnCalls(CallTable& table);
void addSteeringCalls(CallTable& table);
void addSurfaceCalls(CallTable& table);

} // namespace diorama::sm64
