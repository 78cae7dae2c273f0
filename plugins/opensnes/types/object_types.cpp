#include "plugins/opensnes/types/object_types.h"

#include "core/base/characters.h"
#include "core/base/text.h"
#include "core/base/words.h"
#include "core/c/preprocess/blank_out.h"

#include <algorithm>

namespace diorama::opensnes {
namespace {

struct Registration {
    TypeCallbacks callbacks;
    /// The macro or enumerator that names its number.
    std::string constant;
    Span call;
};

std::map<int, Registration> findRegistrations(const Build& build, const World& world) {
    std::map<int, Registration> found;
    for (const auto& call : build.program->watchedCalls) {
        const auto& arguments = call.arguments;
        const auto address = [&](int index) {
            return static_cast<c::Address>(arguments[index].value.value_or(0));
        };
        if (arguments.size() == 4 && arguments[0].value && *arguments[0].value < typeCount)
            found.try_emplace(
                static_cast<int>(*arguments[0].value),
                Registration{{true, address(1), address(2), address(3)}, arguments[0].constant, call.span});
    }
    for (int type = 0; type < typeCount; ++type)
        if (world.types[type].registered)
            found[type].callbacks = world.types[type];
    return found;
}

/// "TYPE_BIG_BAT", "bigBatInit" and "init_big_bat" all give "Big bat".
std::string titleFrom(std::string_view identifier) {
    std::string words = " ";
    for (std::size_t at = 0; at < identifier.size(); ++at) {
        const bool startsWord = at > 0 && isUpper(identifier[at]) && identifier[at - 1] >= 'a';
        words += startsWord ? " " : "";
        words += identifier[at] == '_' ? ' ' : identifier[at];
    }
    words = toLower(words) + " ";
    for (const std::string_view noise : {" type ", " obj ", " object ", " id ", " init ", "init "})
        if (const auto at = words.find(noise); at != std::string::npos)
            words.erase(at, noise.size() - 1);
    return capitalised(trim(words));
}

Field callbackField(const char* name, const c::Function* function) {
    return {name, function ? function->name : "", function ? function->span : Span()};
}

ObjectType describeType(const Build& build, int number, const Registration& registration) {
    const auto* init = build.functionAt(registration.callbacks.init);
    const auto* update = build.functionAt(registration.callbacks.update);
    const auto* named = init ? init : update;
    ObjectType type{.key = std::to_string(number),
                    .title = titleFrom(registration.constant),
                    .category = init ? "Objects" : "Spawned by code",
                    .trust = Trust::Recorded,
                    .span = named ? named->span : registration.call,
                    .fields = {callbackField("name", init),
                               {"type", std::int64_t{number}, registration.call},
                               callbackField("update", update),
                               callbackField("refresh", build.functionAt(registration.callbacks.refresh))}};
    if (const auto* gap = gapIn(build, registration.callbacks)) {
        type.whyNotRunning = gap->message;
        type.whereStopped = gap->error;
    }
    type.placeable = init != nullptr;
    if (type.title.empty() && init)
        type.title = titleFrom(init->name);
    if (type.title.empty())
        type.title = fmt::format("Type {}", number);
    if (named)
        type.help = c::commentAbove(build.textOf(named->span.file), named->span.offset);
    return type;
}

} // namespace

std::vector<ObjectType> describeTypes(const Build& build, const World& world) {
    std::vector<ObjectType> types;
    std::map<std::string, int> titleCounts;
    for (const auto& [number, registration] : findRegistrations(build, world))
        ++titleCounts[types.emplace_back(describeType(build, number, registration)).title];
    for (auto& type : types)
        if (titleCounts[type.title] > 1)
            type.title += fmt::format(" ({})", type.key);
    return types;
}

const c::Gap* gapIn(const Build& build, const TypeCallbacks& callbacks) {
    for (const auto callback : {callbacks.init, callbacks.update, callbacks.refresh})
        if (const auto* gap = c::gapAt(*build.program, callback))
            return gap;
    return nullptr;
}

bool registersOnlyConstants(const Build& build) {
    return std::ranges::all_of(build.program->watchedCalls, [](const c::WatchedCall& call) {
        return !call.arguments.empty() && call.arguments[0].value;
    });
}

} // namespace diorama::opensnes
