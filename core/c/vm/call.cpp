#include "core/c/vm/call.h"

#include "core/c/vm/runner.h"
#include "core/c/vm/traps.h"

namespace diorama::c {

void Call::exit(std::int32_t status) const {
    throw Unwind{{Outcome::Kind::Exited, Value::of(status)}};
}

Value Call::invoke(FunctionId function, std::initializer_list<Value> arguments) {
    chargeForBytes(bytesPerStep);
    auto outcome = runner_.call(function, {arguments.begin(), arguments.size()});
    if (outcome.kind != Outcome::Kind::Returned)
        throw Unwind{std::move(outcome)};
    return outcome.value;
}

Value Call::invokeAddress(Address function, std::initializer_list<Value> arguments) {
    const auto id = machine_.program().functionAt(function);
    if (!id)
        throw Fault(describeBadFunctionPointer(function));
    return invoke(*id, arguments);
}

void Call::chargeForBytes(std::size_t bytes) {
    runner_.chargeForBytes(bytes);
}

const RunSettings& Call::settings() const {
    return runner_.settings();
}

Span Call::span() const {
    return userSpan(machine_);
}

} // namespace diorama::c
