// bench_crowd LEVEL TYPE COUNT SECONDS ROUNDS [X Y Z]: what a frame costs as `diorama-cli run` plays it, in a
// level that has COUNT busy objects of a type. The player is held at X, Y, Z.
#include "bench/playable.h"
#include "bench/stopwatch.h"
#include "core/play/session.h"

#include <algorithm>
#include <limits>
#include <numeric>
#include <utility>

using namespace diorama;
using namespace diorama::bench;

namespace {

/// Follows the crowd from second to second, and fails if any of it drops out or idles.
class Census {
public:
    Census(std::string type, std::size_t count) : type_(std::move(type)), count_(count) {}

    void take(const Session& session) {
        std::size_t active = 0;
        for (const auto& object : session.runtime()->frame(session.arena()).objects) {
            if (object.type != type_ || !object.active)
                continue;
            ++active;
            auto& member = members_.try_emplace(object.id, object.position).first->second;
            member.secondsOfMoving += std::exchange(member.position, object.position) != object.position;
        }
        if (active != count_ || members_.size() != count_)
            fail(fmt::format("in frame {}, {} objects of type {} are active, of {} so far, and not {}",
                             session.frame(), active, type_, members_.size(), count_));
    }

    /// An enemy may wait, or be hemmed in, now and then.
    void requireMovement(int seconds) const {
        std::size_t total = 0;
        for (const auto& [id, member] : members_) {
            if (member.secondsOfMoving == 0)
                fail(fmt::format("object {} never moved from {}, {}, {}", id, member.position.x,
                                 member.position.y, member.position.z));
            total += member.secondsOfMoving;
        }
        if (const auto percent = 100 * total / (count_ * static_cast<std::size_t>(seconds)); percent < 90)
            fail(fmt::format("the objects moved in only {}% of their seconds", percent));
    }

private:
    struct Member {
        Vec3 position;
        std::size_t secondsOfMoving = 0;
    };

    std::string type_;
    std::size_t count_;
    std::map<ObjectId, Member> members_;
};

void play(Session& session, const Input& input, std::uint32_t frames) {
    while (frames-- > 0)
        if (Observer observer;
            session.step(input, observer) != Stop::EndOfFrame || !observer.diagnostics.all().empty())
            fail(fmt::format("frame {} went wrong", session.frame()), observer.diagnostics);
}

} // namespace

int main(int count, char** arguments) {
    if (count != 6 && count != 9)
        fail("usage: bench_crowd LEVEL TYPE COUNT SECONDS ROUNDS [X Y Z]");
    const auto level = loadLevel(arguments[1], {});
    const int seconds = std::stoi(arguments[4]);
    Input input;
    if (count == 9)
        input.puppet = Vec3(std::stod(arguments[6]), std::stod(arguments[7]), std::stod(arguments[8]));
    // Every round plays the same frames, so each second's least counts.
    std::vector<double> costs(static_cast<std::size_t>(seconds), std::numeric_limits<double>::infinity());
    for (int round = std::stoi(arguments[5]); round > 0; --round) {
        Session session(level.runtime, 0);
        Census census(arguments[2], std::stoul(arguments[3]));
        // The first second sets the level up.
        play(session, input, level.framesIn(1));
        census.take(session);
        for (auto& cost : costs) {
            cost = std::min(cost, cpuSecondsOf([&] { play(session, input, level.framesIn(1)); }));
            census.take(session);
        }
        census.requireMovement(seconds);
    }
    report("frame", std::accumulate(costs.begin(), costs.end(), 0.0) / level.framesIn(seconds));
    report("console", 1 / level.description.framesPerSecond);
}
