#include "plugins/papermario/runtime/registry.h"

#include "core/c/checkout/gaps.h"
#include "plugins/papermario/evt/scripts.h"

namespace diorama::papermario {

std::int32_t Args::word(int index) const {
    return host.memory.peek<std::int32_t>(script.ptrReadPos + 4 * index);
}

std::int32_t Args::integer(int index) const {
    return readVariable(host, &script, word(index));
}

float Args::real(int index) const {
    return readFloatVariable(host, &script, word(index));
}

Address Args::required(int index) const {
    if (const auto* gap = c::gapAt(host.build.program(), address(index)))
        throw c::Fault(gap->message);
    if (const auto found = address(index))
        return found;
    if (const auto* written = host.build.compiled.pointerAt(script.ptrReadPos + 4 * index))
        host.fail("'{}' is not defined in any source file, and the preview does not have it",
                  written->target);
    host.fail("argument {} is null, but must be an address", index + 1);
}

Vec3f Args::point(int first) const {
    return {static_cast<float>(integer(first)), static_cast<float>(integer(first + 1)),
            static_cast<float>(integer(first + 2))};
}

void Args::set(int index, std::int32_t value) {
    writeVariable(host, &script, word(index), value);
}

void Args::setReal(int index, float value) {
    writeFloatVariable(host, &script, word(index), value);
}

void Registry::callable(const std::string& name, Callable body) {
    function(name, [body](Host& host, GuestPtr<Evt> script, std::int32_t isFirst) {
        Args args(host, host.at(script), isFirst != 0);
        return body(args);
    });
    callables[name] = std::move(body);
}

void Registry::action(const std::string& name, std::function<void(Args&)> body) {
    callable(name, [body = std::move(body)](Args& args) {
        body(args);
        return Status::Done;
    });
}

void Registry::add(const std::string& name, Body body) {
    options.natives[name] = [body = std::move(body)](c::Call& call) {
        struct Scope {
            Host& host;
            c::Call* outer;
            ~Scope() { host.native = outer; }
        };
        auto& host = call.host<Host>();
        const Scope scope{host, std::exchange(host.native, &call)};
        body(host, call);
    };
}

} // namespace diorama::papermario
