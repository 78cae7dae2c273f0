// Time travel on each engine's starter level.
#include <QTest>

#include "app/engines.h"
#include "core/document/starter.h"
#include "core/document/workspace.h"
#include "core/play/forecast.h"
#include "core/play/live_run.h"
#include "support/testing.h"
#include "support/toy_engine.h"

#include <glm/geometric.hpp>

#include <algorithm>
#include <random>

using namespace diorama;
using namespace diorama::test;

namespace {

/// Holds buttons for a while, as a player does, and now and then pokes.
class Monkey {
public:
    Monkey(unsigned seed, const Description& description) : random_(seed), description_(description) {}

    std::uint32_t below(std::size_t limit) { return static_cast<std::uint32_t>(random_() % limit); }

    Input input(const Session& session, std::uint32_t framesPerPoke) {
        if (below(12) == 0)
            held_ = random_() & random_() & ((1U << description_.buttons.size()) - 1);
        Input input{held_};
        if (below(framesPerPoke) != 0)
            return input;
        const auto objects = session.runtime()->frame(session.arena()).objects;
        if (objects.empty())
            return input;
        const auto& object = objects[below(objects.size())];
        const auto beside = object.position + Vec3(description_.personHeight, 0, 0);
        const std::array<Poke, 3> pokes{
            Poke{Poke::Kind::Move, object.id, beside}, Poke{Poke::Kind::Spawn, 0, beside, object.type},
            Poke{Poke::Kind::Set, object.id, {}, "x", static_cast<std::int64_t>(beside.x)}};
        input.pokes = {pokes[below(pokes.size())]};
        return input;
    }

private:
    std::mt19937 random_;
    const Description& description_;
    std::uint32_t held_ = 0;
};

std::size_t hashOf(const Session& session) {
    const auto& arena = session.arena();
    return std::hash<std::string_view>()({reinterpret_cast<const char*>(arena.data()), arena.used()});
}

std::string storyOf(const Hindsight& hindsight) {
    std::string story;
    for (std::size_t index = 0; index < hindsight.marks.size(); ++index) {
        const auto& mark = hindsight.marks[index];
        story += fmt::format("{} {} #{}{}\n", mark.frame,
                             std::array{"spawn", "death", "hit", "state"}[static_cast<int>(mark.kind)],
                             mark.subject.id, mark.text);
    }
    return story;
}

std::string everythingIn(const Hindsight& hindsight) {
    auto all = storyOf(hindsight);
    for (std::size_t index = 0; index < hindsight.events.size(); ++index)
        all += fmt::format("{} {}\n", hindsight.events[index].frame, hindsight.events[index].event.text);
    for (const auto& peak : hindsight.peaks.budgets)
        all += fmt::format("{} {} at {}\n", peak.budget.name, peak.budget.used, peak.frame);
    return all;
}

Compiled toy(const std::string& rules) {
    return {toyRuntime("1 hero 0 0\n2 walker 100 0\n", rules)};
}

} // namespace

class TimelineTest : public QObject {
    Q_OBJECT

    struct Starter {
        std::unique_ptr<Workspace> workspace;
        std::shared_ptr<const Runtime> runtime;

        const Description& description() const { return workspace->engine().describe(); }
    };

    Scratch scratch_;
    std::map<std::string, Starter> starters_;
    Observer observer_;

    const Starter& starter() {
        const std::string id = QTest::currentDataTag();
        auto& starter = starters_[id];
        if (starter.runtime)
            return starter;
        Diagnostics diagnostics;
        const auto manifest = writeStarter(findEngine(builtInEngines(), id)->describe(), id, diagnostics);
        starter.workspace =
            Workspace::open({{manifest->path()}}, builtInEngines(), Reach::Related, diagnostics);
        starter.runtime = starter.workspace->engine().load(
            *starter.workspace->level(), *starter.workspace->documents().snapshot(),
            {.trackOrigins = true, .standInPlayer = true}, diagnostics);
        return starter;
    }
    static void addEngines() {
        QTest::addColumn<int>("unused");
        for (const auto* engine : builtInEngines())
            QTest::newRow(engine->describe().id.c_str()) << 0;
    }
    void play(Timeline& timeline, int frames, std::uint32_t buttons = 0) {
        while (frames-- > 0)
            timeline.play({buttons}, observer_);
    }

private Q_SLOTS:
    void rewindingChangesNoByte_data() { addEngines(); }
    void rewindingChangesNoByte() {
        const auto& [workspace, runtime] = starter();
        constexpr std::uint32_t frames = 400;
        Monkey monkey(1, starter().description());
        Session straight(runtime, 0);
        std::vector<std::size_t> hashes{hashOf(straight)};
        while (straight.frame() < frames) {
            QVERIFY2(straight.step(monkey.input(straight, 25), observer_) == Stop::EndOfFrame,
                     takeReport(observer_.diagnostics).c_str());
            hashes.push_back(hashOf(straight));
        }
        const auto inputs = straight.recording();
        QVERIFY(std::ranges::count_if(inputs, [](const Input& input) { return !input.pokes.empty(); }) > 5);

        // Few snapshots, so that they are thinned too. The other session goes its own way in between.
        Session rewound(runtime, 4);
        Session other(runtime);
        while (rewound.frame() < frames) {
            rewound.step(inputs[rewound.frame()], observer_);
            if (rewound.frame() % 4 == 0)
                other.step(monkey.input(other, 10), observer_);
            if (monkey.below(60) == 0 && other.frame() < frames)
                QVERIFY(
                    rewound.seek(rewound.frame() - monkey.below(std::min(rewound.frame(), 80U)), observer_));
            QCOMPARE(hashOf(rewound), hashes[rewound.frame()]);
        }
        for (int jump = 0; jump < 6; ++jump) {
            const auto frame = monkey.below(frames + 1);
            QVERIFY(rewound.seek(frame, observer_) && rewound.frame() == frame);
            QCOMPARE(hashOf(rewound), hashes[frame]);
        }
        QVERIFY(rewound.seek(frames, observer_) && rewound.arena().snapshot() == straight.arena().snapshot());
    }

    void sessionsOnTwoThreadsDoNotMeet_data() { addEngines(); }
    void sessionsOnTwoThreadsDoNotMeet() {
        const auto& own = starter();
        const auto endOf = [&](unsigned seed) {
            Monkey monkey(seed, own.description());
            Session session(own.runtime);
            Observer observer;
            for (int frame = 0; frame < 200; ++frame)
                session.step(monkey.input(session, 10), observer);
            return hashOf(session);
        };
        const std::array alone{endOf(2), endOf(3)};
        QVERIFY(alone[0] != alone[1]);
        std::size_t beside = 0;
        std::jthread thread([&] { beside = endOf(3); });
        QCOMPARE(endOf(2), alone[0]);
        thread.join();
        QCOMPARE(beside, alone[1]);
    }

    void aTakenOverRunTellsTheStoryOfItsInput_data() { addEngines(); }
    void aTakenOverRunTellsTheStoryOfItsInput() {
        Monkey monkey(4, starter().description());
        Timeline wandering({starter().runtime}, {}, 30);
        for (int turn = 0; turn < 3; ++turn) {
            QVERIFY(wandering.seek(wandering.length() * 2 / 3, {}));
            for (int frame = 0; frame < 150; ++frame)
                wandering.play(monkey.input(wandering.session(), 15), observer_);
        }
        const auto inputs = wandering.session().recording();
        Timeline direct({starter().runtime}, {inputs.begin(), inputs.end()}, 30);
        QVERIFY(direct.seek(direct.length(), {}));
        QVERIFY(!direct.hindsight({}).peaks.budgets.empty());
        COMPARE_TEXT(everythingIn(wandering.hindsight({})), everythingIn(direct.hindsight({})));
    }

    void aForecastIsWhatPlayDoes_data() { addEngines(); }
    void aForecastIsWhatPlayDoes() {
        const auto& own = starter();
        Session session(own.runtime, 0);
        while (session.frame() < 10)
            session.step({}, observer_);
        const auto start = own.runtime->frame(session.arena());
        while (session.frame() < 101)
            session.step({}, observer_);
        int moving = 0;
        for (const auto& object : own.runtime->frame(session.arena()).objects) {
            const auto before = std::ranges::find(start.objects, object.id, &LiveObject::id);
            if (!object.placement || before == start.objects.end() || before->position == object.position ||
                ++moving > 2)
                continue;
            const auto made =
                forecast({own.runtime}, own.description(), *own.workspace->level()->find(*object.placement),
                         [] { return false; });
            const auto trail = std::ranges::find_if(
                made->trails, [&](const Trail& one) { return one.owner.id == object.id; });
            QVERIFY(trail != made->trails.end() && !made->playerAt);
            QVERIFY(trail->route.at(101 - trail->firstFrame) ==
                    object.position + (object.shapes.empty() ? Vec3() : object.shapes[0].bounds.centre()));
        }
        QVERIFY(moving > 0);
        QVERIFY(!forecast({own.runtime}, own.description(), own.workspace->level()->placements[0],
                          [] { return true; }));
    }

    void aPlayerLedFarAwayArrivesAwake_data() { addEngines(); }
    void aPlayerLedFarAwayArrivesAwake() {
        const auto& own = starter();
        const auto& level = *own.workspace->level();
        const auto sign = playerSignOf(level, own.description());
        LiveRun first(own.description(), {own.runtime, {}, sign}, {});
        for (int frame = 0; frame < 5; ++frame)
            first.play(0, observer_);
        const auto start = first.moment({});
        QVERIFY(start.watched && start.watched == sign.in(start.frame)->id);
        const auto distanceFromStart = [&](const Placement& placement) {
            return glm::distance(placement.position, sign.in(start.frame)->position);
        };
        const auto goal = std::ranges::max(level.placements, {}, distanceFromStart).position;

        LiveRun led(own.description(), {own.runtime, {}, sign}, {.playerStart = goal});
        const auto& session = led.timeline().session();
        while (session.frame() < 12 && (session.frame() == 0 || session.recording().back().puppet != goal))
            led.play(0, observer_);
        const auto end = led.moment({});
        QVERIFY(sign.in(end.frame)->active);
        QVERIFY(glm::distance(sign.in(end.frame)->position, goal) < own.description().personHeight);
    }

    void changingThePastKeepsMarksRightAndComparesWithTheEditsStart() {
        Timeline timeline(toy("speed 1\nkill 80"), {}, 10);
        play(timeline, 100);
        QVERIFY(timeline.seek(20, {}));
        QVERIFY(!timeline.rewrite(toy("speed 9"), false, [] { return true; }));
        COMPARE_TEXT(storyOf(timeline.hindsight({})), "80 death #1\n");

        const auto heroAtTheEnd = [&] {
            const auto trail = timeline.hindsight({.placement = 1}).trails.at(0);
            return fmt::format("{}: {} was {}", trail.firstFrame + trail.route.size() - 1,
                               trail.route.back()->x, trail.former.at(trail.route.size() - 1)->x);
        };
        QVERIFY(timeline.rewrite(toy("speed 2\nkill 70"), false, {}));
        QVERIFY(timeline.rewrite(toy("speed 3\nkill 60"), true, {}));
        QVERIFY(timeline.frame() == 20 && timeline.length() == 100 && !timeline.isCharted());
        COMPARE_TEXT(heroAtTheEnd(), "30: 90 was 30");
        QVERIFY(timeline.seek(65, {}) && timeline.chart(100, {}));
        COMPARE_TEXT(heroAtTheEnd(), "75: 225 was 75");
        COMPARE_TEXT(storyOf(timeline.hindsight({})), "60 death #1\n");
        QCOMPARE(timeline.hindsight({}).events.size(), 100U);

        QVERIFY(timeline.rewrite(toy("speed 4"), false, {}));
        COMPARE_TEXT(heroAtTheEnd(), "75: 300 was 225");
        play(timeline, 1);
        QVERIFY(timeline.length() == 66 && !timeline.hindsight({}).compares);
        QCOMPARE(timeline.hindsight({}).events.size(), 66U);
    }

    void goingBackBeforeAnAdoptionTellsTheNewStory() {
        Timeline timeline(toy("speed 1\nkill 5"), {}, 10);
        play(timeline, 20);
        QVERIFY(timeline.adopt(toy("speed 1\nkill 8")));
        play(timeline, 5);
        QVERIFY(timeline.seek(22, {}) && !timeline.adopt(toy("speed 2")));
        COMPARE_TEXT(storyOf(timeline.hindsight({})), "5 death #1\n");
        QVERIFY(timeline.seek(10, {}));
        COMPARE_TEXT(storyOf(timeline.hindsight({})), "8 death #1\n");
    }

    void aPokeInThePastKeepsTheInputAfterIt() {
        Timeline timeline(toy(""), {}, 10);
        play(timeline, 200, 2);
        QVERIFY(timeline.seek(50, {}));
        for (const double x : {7, 8, 9})
            timeline.poke({Poke::Kind::Move, 0, {x, 0, 0}});
        QCOMPARE(timeline.hindsight({}).recording[50].pokes.size(), 1U);
        QVERIFY(timeline.seek(200, {}));
        const auto& session = timeline.session();
        QVERIFY(session.runtime()->field(session.arena(), 0, "x") == Value(std::int64_t{9 + 1500}));
        QVERIFY(timeline.hindsight({}).trails.at(0).former.back()->x == 2000);
    }

    void snapshotsStayWithinTheirBytes() {
        // All of two megabytes change between any two snapshots, so they can share nothing.
        Session session(toy("speed 1\nchurn 2000000").runtime);
        while (session.frame() < 4000)
            session.step({}, observer_);
        QVERIFY(session.snapshotCount() > 20 && session.snapshotCount() < 4000 / 60);
        QVERIFY(session.snapshotBytes() <= std::size_t{64} << 20);
    }
};

QTEST_GUILESS_MAIN(TimelineTest)
#include "timeline_test.moc"
