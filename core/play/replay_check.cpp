#include "core/play/replay_check.h"

#include "core/base/numbers.h"
#include "core/base/text_file.h"
#include "core/level/values.h"
#include "core/play/trace.h"

#include <glm/common.hpp>

#include <algorithm>
#include <set>

namespace diorama {
namespace {

using Subject = Expectation::Subject;
using Test = Expectation::Test;
using When = Expectation::When;

/// Every engine has one, though no trace does.
constexpr std::string_view stateField = "state.name";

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

std::string pointText(const Vec3& point) {
    return fmt::format("{:g} {:g} {:g}", point.x, point.y, point.z);
}

/// Follows a run, and says of each frame where it differs from an expectation.
class Witness {
public:
    Witness(const Session& session, const Level* level) : session_(session), level_(level) {}

    void look() {
        frame_.reset();
        live_ = session_.runtime()->objects(session_.arena());
        if (!live_.empty())
            created_ = std::max(created_, std::uint64_t{live_.back()} + 1);
    }

    /// Empty until it has existed. An engine may make a placement's object again, as it comes back in range.
    std::optional<ObjectId> objectOf(const Expectation& expectation) {
        if (expectation.subject == Subject::Object)
            return expectation.object < created_ ? std::optional(expectation.object) : std::nullopt;
        auto& known = placed_[expectation.object];
        if (!known || !isAlive(*known))
            if (const auto found = std::ranges::find(
                    frame().objects, level_->placements[expectation.object].id, &LiveObject::placement);
                found != frame().objects.end())
                known = found->id;
        return known;
    }

    bool isAlive(ObjectId id) const { return std::ranges::binary_search(live_, id); }

    /// What is the case instead; empty if the expectation holds.
    std::optional<std::string> contradiction(const Expectation& expectation) {
        if (expectation.subject == Subject::Pool)
            return unlessHolds(expectation, "the pool", static_cast<std::int64_t>(live_.size()));
        const auto id = objectOf(expectation);
        const auto name = subjectText(expectation);
        if (!id)
            return expectation.subject == Subject::Object ? fmt::format("there has been no {} yet", name)
                                                          : fmt::format("{} has made no object yet", name);
        if (isAlive(*id) == (expectation.test == Test::Dead))
            return fmt::format("{} is {}", name, isAlive(*id) ? "alive" : "dead");
        if (expectation.test == Test::Inside)
            return unlessInside(expectation.box, *id);
        if (expectation.test >= Test::Alive)
            return std::nullopt;
        return unlessHolds(expectation, expectation.field, field(*id, expectation.field));
    }

private:
    const Frame& frame() {
        if (!frame_)
            frame_ = session_.runtime()->frame(session_.arena());
        return *frame_;
    }

    Value field(ObjectId id, std::string_view name) {
        if (name != stateField)
            return session_.runtime()->field(session_.arena(), id, name);
        const auto object = std::ranges::find(frame().objects, id, &LiveObject::id);
        return object == frame().objects.end() ? std::string() : object->state;
    }

    static std::optional<std::string> unlessHolds(const Expectation& expectation, std::string_view name,
                                                  const Value& actual) {
        if (passes(expectation.test, compare(actual, expectation.value)))
            return std::nullopt;
        return fmt::format("{} is {}", name, formatExactly(actual));
    }

    std::optional<std::string> unlessInside(const Bounds& box, ObjectId id) {
        // In the level's units, which a trace's fields need not be.
        const auto object = std::ranges::find(frame().objects, id, &LiveObject::id);
        if (object == frame().objects.end())
            return "it is nowhere in the level";
        const auto& position = object->position;
        const bool isInside = glm::clamp(position, box.low, box.high) == position;
        return isInside ? std::nullopt : std::optional("it is at " + pointText(position));
    }

    const Session& session_;
    const Level* level_;
    std::optional<Frame> frame_;
    std::vector<ObjectId> live_;
    /// Ids count up, so every id below this has existed.
    std::uint64_t created_ = 0;
    std::map<std::uint32_t, std::optional<ObjectId>> placed_;
};

/// True once the expectation has passed or failed for good.
bool settle(const Expectation& expectation, std::uint32_t frame, std::uint32_t last, Witness& witness,
            Diagnostics& diagnostics) {
    const auto id = expectation.subject == Subject::Pool ? std::nullopt : witness.objectOf(expectation);
    if (expectation.when == When::At && frame != expectation.frame)
        return false;
    // What is not there has not left its box; but what never was there has not been tested.
    if (expectation.when == When::Always && expectation.test == Test::Inside &&
        (id ? !witness.isAlive(*id) : frame != last))
        return false;
    const auto instead = witness.contradiction(expectation);
    if (!instead)
        return expectation.when != When::Always;
    if (expectation.when == When::By && frame < expectation.frame)
        return false;
    diagnostics.error(expectation.span, "frame {}: expected '{}', but {}", frame,
                      expectationText(expectation), *instead);
    return true;
}

bool checkSubjects(const Replay& replay, const Runtime& runtime, const Level* level,
                   Diagnostics& diagnostics) {
    const auto errorsBefore = diagnostics.errorCount();
    const auto count = level ? level->placements.size() : 0;
    for (const auto& was : replay.placements) {
        if (was.index >= count)
            diagnostics.error(
                was.span,
                "placement {} was a {} when this was recorded, but the level now has only {} placements",
                was.index, was.type, count);
        else if (const auto& now = level->placements[was.index]; now.type != was.type)
            diagnostics
                .error(was.span, "placement {} was a {} when this was recorded, but is now a {}", was.index,
                       was.type, now.type)
                .notes.push_back({now.span, "it is placed here"});
    }
    if (diagnostics.errorCount() != errorsBefore)
        return false;
    for (const auto& expectation : replay.expectations) {
        if (expectation.subject == Subject::Placement && expectation.object >= count)
            diagnostics.error(expectation.span, "there is no placement {}: the level has {}",
                              expectation.object, count);
        if (expectation.subject != Subject::Pool && expectation.test < Test::Alive &&
            expectation.field != stateField && !isTraceable(runtime, expectation.field))
            diagnostics.error(expectation.span, "there is no field '{}'; the fields are {}",
                              expectation.field, joinList(traceableFields(runtime)));
    }
    return diagnostics.errorCount() == errorsBefore;
}

/// FNV-1a, blind to the line ends that a checkout may change.
std::uint32_t checksumOf(std::string_view bytes) {
    std::uint32_t sum = 0x811C9DC5;
    for (const unsigned char byte : bytes.substr(byteOrderMarkLength(bytes)))
        if (byte != '\r')
            sum = (sum ^ byte) * 0x01000193;
    return sum;
}

void reportChanges(const Replay& replay, const Level& level, const FileReader& files,
                   Diagnostics& diagnostics) {
    for (const auto& was : replay.placements)
        if (const auto* now = was.index < level.placements.size() ? &level.placements[was.index] : nullptr;
            now && now->type == was.type && pointText(now->position) != pointText(was.position))
            diagnostics.warning(was.span, "placement {} was at {} when this was recorded, and is now at {}",
                                was.index, pointText(was.position), pointText(now->position));
    for (const auto& was : replay.checksums)
        if (const auto bytes = files.read(was.file); !bytes || checksumOf(*bytes) != was.sum)
            diagnostics.warning(was.span, "'{}' has {} since this was recorded", was.file.name(),
                                bytes ? "changed" : "gone");
}

} // namespace

ReplayResult checkReplay(const Replay& replay, std::shared_ptr<const Runtime> runtime,
                         Diagnostics& diagnostics, const Level* level, const std::stop_token& stop) {
    ReplayResult result;
    if (!checkSubjects(replay, *runtime, level, diagnostics))
        return result;
    const auto errorsBefore = diagnostics.errorCount();
    Session session(std::move(runtime), 0);
    Witness witness(session, level);
    auto pending = replay.expectations;
    for (std::uint32_t frame = 1; frame <= replay.frames; ++frame) {
        Observer observer{.stop = stop};
        const auto end = session.step(inputAt(replay, frame), observer);
        diagnostics.append(observer.diagnostics);
        if (end == Stop::Fault || stop.stop_requested()) {
            diagnostics.error({}, "the replay stopped in frame {} of {}", frame, replay.frames);
            result.badFrame = result.badFrame.value_or(frame);
            return result;
        }
        witness.look();
        std::erase_if(pending, [&](const Expectation& each) {
            const bool isSettled = settle(each, frame, replay.frames, witness, diagnostics);
            if (!result.badFrame && diagnostics.errorCount() != errorsBefore) {
                result.badFrame = frame;
                if (each.subject == Subject::Placement)
                    result.placement = level->placements[each.object].id;
            }
            return isSettled;
        });
    }
    result.passed = diagnostics.errorCount() == errorsBefore;
    return result;
}

LoadOptions loadOptionsOf(const Replay& replay, const Description& description) {
    return {.seed = replay.seed,
            .act = replay.act,
            .area = replay.area,
            // As the editor loads it, so that fields and pokes have the units that were recorded.
            .trackOrigins = replay.hasStandIn,
            .standInPlayer = replay.hasStandIn || needsStandIn(replay.input, description.buttons)};
}

ReplayResult runReplay(const Replay& replay, const Engine& engine, const Level& level,
                       const FileReader& files, Diagnostics& diagnostics, const std::stop_token& stop) {
    auto options = loadOptionsOf(replay, engine.describe());
    options.stop = stop;
    auto runtime = engine.load(level, files, options, diagnostics);
    const auto result = runtime && !diagnostics.hasErrors()
                            ? checkReplay(replay, std::move(runtime), diagnostics, &level, stop)
                            : ReplayResult();
    if (!result)
        reportChanges(replay, level, files, diagnostics);
    return result;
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

std::vector<Checksum> checksumsOf(std::span<const FileId> sources, const FileReader& files) {
    std::set<FileId> seen;
    std::vector<Checksum> sums;
    for (const auto file : sources)
        if (const auto bytes = files.read(file); bytes && !file.isBuiltIn() && seen.insert(file).second)
            sums.push_back({file, checksumOf(*bytes)});
    return sums;
}

} // namespace diorama
