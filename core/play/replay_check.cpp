#include "core/play/replay_check.h"

#include "core/base/numbers.h"
#include "core/base/text_file.h"
#include "core/level/values.h"
#include "core/play/trace.h"

#include <algorithm>

namespace diorama {
namespace {

using Test = Expectation::Test;
using When = Expectation::When;

std::partial_ordering compare(const Value& actual, const std::string& expected) {
    const auto text = formatExactly(actual);
    if (text == expected)
        return std::partial_ordering::equivalent;
    if (const auto left = parseInteger(text), right = parseInteger(expected); left && right)
        return *left <=> *right;
    const auto left = parseReal(text);
    const auto right = parseReal(expected);
    if (!left || !right)
        return std::partial_ordering::unordered;
    // The 0.1 of a replay means the float nearest to it, where the engine keeps a float.
    if (const auto* single = std::get_if<float>(&actual))
        return *single <=> static_cast<float>(*right);
    return *left <=> *right;
}

bool passes(Test test, std::partial_ordering order) {
    switch (test) {
    case Test::Equal: return std::is_eq(order);
    case Test::NotEqual: return std::is_neq(order);
    case Test::Less: return std::is_lt(order);
    case Test::AtMost: return std::is_lteq(order);
    case Test::Greater: return std::is_gt(order);
    default: return std::is_gteq(order);
    }
}

struct Census {
    std::vector<ObjectId> live;
    /// Ids count up, so every id below this has existed.
    std::uint64_t created = 0;
};

/// What is the case instead; empty if the expectation holds.
std::optional<std::string> contradiction(const Expectation& expectation, const Session& session,
                                         const Census& census) {
    const auto id = expectation.object;
    if (id >= census.created)
        return fmt::format("there has been no object {} yet", id);
    const bool alive = std::ranges::binary_search(census.live, id);
    if (alive == (expectation.test == Test::Dead))
        return fmt::format("object {} is {}", id, alive ? "alive" : "dead");
    if (expectation.test >= Test::Alive)
        return std::nullopt;
    const auto actual = session.runtime()->field(session.arena(), id, expectation.field);
    if (passes(expectation.test, compare(actual, expectation.value)))
        return std::nullopt;
    return fmt::format("{} is {}", expectation.field, formatExactly(actual));
}

/// True once the expectation has passed or failed for good.
bool settle(const Expectation& expectation, std::uint32_t frame, const Session& session, const Census& census,
            Diagnostics& diagnostics) {
    if (expectation.when == When::At && frame != expectation.frame)
        return false;
    const auto instead = contradiction(expectation, session, census);
    if (!instead)
        return expectation.when != When::Always;
    if (expectation.when == When::By && frame < expectation.frame)
        return false;
    diagnostics.error(expectation.span, "frame {}: expected '{}', but {}", frame,
                      expectationText(expectation), *instead);
    return true;
}

bool checkFieldsExist(const Replay& replay, const Runtime& runtime, Diagnostics& diagnostics) {
    const auto errorsBefore = diagnostics.errorCount();
    for (const auto& expectation : replay.expectations)
        if (expectation.test < Test::Alive && !isTraceable(runtime, expectation.field))
            diagnostics.error(expectation.span, "there is no field '{}'; the fields are {}",
                              expectation.field, joinList(traceableFields(runtime)));
    return diagnostics.errorCount() == errorsBefore;
}

} // namespace

bool checkReplay(const Replay& replay, std::shared_ptr<const Runtime> runtime, Diagnostics& diagnostics) {
    if (!checkFieldsExist(replay, *runtime, diagnostics))
        return false;
    const auto errorsBefore = diagnostics.errorCount();
    Session session(std::move(runtime), 0);
    Census census;
    auto pending = replay.expectations;
    for (std::uint32_t frame = 1; frame <= replay.frames; ++frame) {
        Observer observer;
        const auto stop = session.step(replay.input.at(frame), observer);
        diagnostics.append(observer.diagnostics);
        if (stop == Stop::Fault) {
            diagnostics.error({}, "the replay stopped in frame {} of {}", frame, replay.frames);
            return false;
        }
        census.live = session.runtime()->objects(session.arena());
        if (!census.live.empty())
            census.created = std::max(census.created, std::uint64_t{census.live.back()} + 1);
        std::erase_if(pending,
                      [&](const auto& each) { return settle(each, frame, session, census, diagnostics); });
    }
    return diagnostics.errorCount() == errorsBefore;
}

std::vector<Expectation> expectPresentState(const Session& session, std::uint32_t frame,
                                            std::span<const std::string> fields) {
    const auto& runtime = *session.runtime();
    std::vector<Expectation> expectations;
    for (const auto object : runtime.objects(session.arena()))
        for (const auto& field : fields)
            expectations.push_back({When::At, frame, object, Test::Equal, field,
                                    formatExactly(runtime.field(session.arena(), object, field))});
    return expectations;
}

} // namespace diorama
