// Pokes, events and budgets, in each of the real engines.
#include <QTest>

#include "app/cli/cli.h"
#include "app/real_levels.h"
#include "core/base/text_file.h"
#include "core/level/values.h"
#include "core/play/budget_peaks.h"
#include "plugins/sm64/little_game.h"

#include <glm/geometric.hpp>

#include <cmath>
#include <set>
#include <sstream>

using namespace diorama;
using namespace diorama::test;

namespace {

/// Of each starter level.
const std::map<std::string, std::string> enemies{{"opensnes", "1"},
                                                 {"sm64", "bhvHillsBeetle"},
                                                 {"srb2", "3200"},
                                                 {"galaxy", "Scuttler"},
                                                 {"papermario", "glade_NpcSettings_Beetle"}};

LiveObject enemyIn(const Play& play, const QString& engine) {
    return play
        .find([&](const LiveObject& object) { return object.type == enemies.at(engine.toStdString()); })
        .value();
}

} // namespace

class LiveTest : public QObject {
    Q_OBJECT

    std::filesystem::path tests_ = std::filesystem::current_path();
    std::optional<Scratch> scratch_;
    std::string out_;
    std::string err_;

    int run(const std::vector<std::string>& words) {
        std::ostringstream out;
        std::ostringstream err;
        const int status = cli::run(words, builtInEngines(), out, err);
        out_ = out.str();
        err_ = err.str();
        return status;
    }

private Q_SLOTS:
    void init() { scratch_.emplace(); }
    void cleanup() { scratch_.reset(); }

    void aMovedObjectGoesOnFromThere_data() { addEngineRows(); }
    void aMovedObjectGoesOnFromThere() {
        QFETCH(QString, id);
        const auto workspace = openStarter(id.toStdString());
        const auto& engine = workspace->engine().describe();
        Play play(*workspace);
        play.step(30);
        for (const auto& object : {enemyIn(play, id), play.player()}) {
            const auto goal =
                play.player().position + strides(engine, object.type == enemyIn(play, id).type ? 4 : -1, 0.3);
            COMPARE_TEXT(play.poke({Poke::Kind::Move, object.id, goal}), "");
            QVERIFY(glm::distance(play.withId(object.id).value().position, goal) < 1);
            play.step(4);
            const auto after = play.withId(object.id).value().position;
            QVERIFY(after != goal && glm::distance(after, goal) < engine.personHeight * 0.7);
        }
        const auto before = play.arena.snapshot();
        VERIFY_CONTAINS(play.poke({Poke::Kind::Move, 9999, {}}),
                        "warning: cannot move object 9999: there is no such live object");
        VERIFY_CONTAINS(play.poke({Poke::Kind::Move, play.player().id, {std::nan(""), 0, 0}}),
                        "its x must be from");
        VERIFY_CONTAINS(play.poke({Poke::Kind::Spawn, 0, {}, "Nothing"}),
                        "warning: cannot drop in an object of type Nothing");
        QVERIFY(play.arena.snapshot() == before);
    }

    void everyPlaceableTypeCanBeDroppedIn_data() { addEngineRows(); }
    void everyPlaceableTypeCanBeDroppedIn() {
        QFETCH(QString, id);
        const auto workspace = openStarter(id.toStdString());
        Play play(*workspace);
        play.step(10);
        const auto before = play.arena.snapshot();
        const auto count = play.frame().objects.size();
        const auto place = play.player().position + strides(workspace->engine().describe(), 4, 0.5);
        int dropped = 0;
        for (const auto& type : play.survey().types) {
            if (!type.placeable || type.key == "waterBox")
                continue;
            play.arena.restore(before);
            if (const auto warning = play.poke({Poke::Kind::Spawn, 0, place, type.key});
                warning.find("cannot drop") != std::string::npos) {
                // Starts, gravity, areas and rails are no objects.
                QVERIFY2(type.span.file.isBuiltIn() || !type.span.file, warning.c_str());
                QVERIFY2(warning.find("single-player") != std::string::npos ||
                             warning.find("instead") != std::string::npos,
                         warning.c_str());
                QVERIFY(play.arena.snapshot() == before);
                continue;
            }
            ++dropped;
            if (type.key == enemies.at(id.toStdString())) {
                QCOMPARE(play.frame().objects.size(), count + 1);
                const auto made = play.find([&](const LiveObject& object) {
                                          return object.type == type.key && !object.placement;
                                      })
                                      .value();
                QVERIFY(glm::distance(made.position, place) < 1 && !made.spawner && !made.list.empty());
                play.step(20);
                QVERIFY(play.withId(made.id).value().position != made.position);
            }
            play.step(2);
        }
        QVERIFY(dropped >= 6);
    }

    void storedFieldsCanBeSet_data() { addEngineRows(); }
    void storedFieldsCanBeSet() {
        QFETCH(QString, id);
        const auto workspace = openStarter(id.toStdString());
        Play play(*workspace);
        play.step(10);
        const auto enemy = enemyIn(play, id).id;
        const auto before = play.arena.snapshot();
        const std::set<std::string> derived{"handle", "slot", "behavior", "nerve", "mName", "kind", "npcID"};
        for (const auto& name : play.runtime->fieldNames()) {
            if (derived.contains(name) || play.runtime->field(play.arena, enemy, name) == Value())
                continue;
            const Value value =
                name == "angle"
                    ? Value(90.0)
                    : std::int64_t{numberOf(play.runtime->field(play.arena, enemy, name)) == 1 ? 0 : 1};
            for (const Value& unfit : {Value(1e60), Value("text"), Value()})
                VERIFY_CONTAINS(play.poke({Poke::Kind::Set, enemy, {}, name, unfit}), "it must be a");
            QVERIFY(play.arena.snapshot() == before);
            COMPARE_TEXT(play.poke({Poke::Kind::Set, enemy, {}, name, value}), "");
            QVERIFY2(numberOf(play.runtime->field(play.arena, enemy, name)) == numberOf(value), name.c_str());
            play.arena.restore(before);
        }
        VERIFY_CONTAINS(play.poke({Poke::Kind::Set, enemy, {}, "nothing", std::int64_t{1}}),
                        "stores no such number");
        if (id == "galaxy" || id == "srb2") {
            const auto* state = id == "galaxy" ? "Stunned" : "S_PROWLER_PAIN";
            COMPARE_TEXT(play.poke({Poke::Kind::Set, enemy, {}, id == "galaxy" ? "nerve" : "state", state}),
                         "");
            play.step();
            COMPARE_TEXT(play.withId(enemy)->state, state);
        }
    }

    void aTouchIsToldOnceAndChangesNothing_data() { addEngineRows(); }
    void aTouchIsToldOnceAndChangesNothing() {
        QFETCH(QString, id);
        const auto workspace = openStarter(id.toStdString());
        Play heard(*workspace);
        Play unheard(*workspace);
        unheard.observer.onEvent = nullptr;
        for (auto* play : {&heard, &unheard}) {
            play->step(30);
            play->events.clear();
            COMPARE_TEXT(play->poke({Poke::Kind::Move, enemyIn(*play, id).id, play->player().position}), "");
            play->step(3);
        }
        QVERIFY(heard.arena.snapshot() == unheard.arena.snapshot());
        const auto player = heard.player().id;
        const auto enemy = enemyIn(heard, id).id;
        const auto count = [&](Event::Kind kind) {
            return std::ranges::count_if(heard.events, [&](const Event& event) {
                return event.kind == kind &&
                       ((event.from == enemy && event.to == player) ||
                        (kind == Event::Kind::Contact && event.from == player && event.to == enemy));
            });
        };
        QCOMPARE(count(Event::Kind::Contact), 1);
        // On the SNES, harm between objects is the game's own business.
        QCOMPARE(count(Event::Kind::Hit), id == "opensnes" ? 0 : 1);
        if (id == "galaxy") {
            QCOMPARE(count(Event::Kind::Message), 2);
            QVERIFY(std::ranges::count(heard.events, "ACTMES_ENEMY_ATTACK, refused", &Event::text) == 1);
        }
    }

    void spikesHitOnTheSnes() {
        const auto workspace = openStarter("opensnes");
        const auto terrain = workspace->level()->terrain;
        const auto& surfaces = terrain->collision.surfaces;
        const auto spike = static_cast<std::uint16_t>(std::ranges::find(surfaces, "T_SPIKE", &Surface::name) -
                                                      surfaces.begin() + 1);
        Edit edit;
        for (int tile = 0; const auto surface : terrain->layers[0].surfaceOfTile)
            edit.tileSurfaces.push_back({0, tile++, surface == 0 ? surface : spike});
        change(*workspace, edit);
        Play play(*workspace);
        play.step(20);
        QCOMPARE(std::ranges::count_if(play.events,
                                       [&](const Event& event) {
                                           return event.kind == Event::Kind::Hit &&
                                                  event.to == play.player().id;
                                       }),
                 1);
    }

    void waterIsDroppedInUntilThereIsNoRoom() {
        const auto workspace = openStarter("sm64");
        Play play(*workspace);
        for (int box = 1; box < 20; ++box)
            COMPARE_TEXT(play.poke({Poke::Kind::Spawn, 0, {}, "waterBox"}), "");
        VERIFY_CONTAINS(play.poke({Poke::Kind::Spawn, 0, {}, "waterBox"}), "the game holds 20 water boxes");
    }

    void peaksBlameTheFirstAncestor() {
        BudgetPeaks peaks;
        peaks.add({.objects = {{.id = 0, .placement = 7, .type = "nest"}, {.id = 1, .type = "other"}},
                   .poolSize = 4,
                   .budgets = {{"time", 9, 8}}},
                  1);
        peaks.add(
            {.objects = {{.id = 1}, {.id = 2, .spawner = 0}}, .poolSize = 4, .budgets = {{"time", 9, 8}}}, 2);
        peaks.add({.objects = {{.id = 3, .spawner = 1}, {.id = 4, .spawner = 2}, {.id = 5, .spawner = 4}},
                   .poolSize = 4},
                  3);
        peaks.add({.objects = {{.id = 3}}, .poolSize = 4}, 4);
        QCOMPARE(peaks.peaks().size(), 2U);
        QVERIFY(peaks.peaks()[0].budget.used == 3 && peaks.peaks()[0].frame == 3 &&
                !peaks.peaks()[0].isOverrun());
        QVERIFY(peaks.peaks()[1].frame == 1 && peaks.peaks()[1].isOverrun());
        QVERIFY(peaks.spawner()->type == "nest" && peaks.spawner()->placement == 7U &&
                peaks.spawner()->descendants == 2);
    }

    void checkPrintsBudgets_data() { addEngineRows(); }
    void checkPrintsBudgets() {
        QFETCH(QString, id);
        openStarter(id.toStdString());
        QCOMPARE(run({"check", "level.diorama"}), 0);
        COMPARE_TEXT(out_ + err_, "");
        QCOMPARE(run({"check", "level.diorama", "--budgets", "--frames", "120"}), 0);
        COMPARE_TEXT(err_, "");
        QVERIFY(out_.starts_with("budget,peak,limit,unit,frame,spawner,index,spawned\npool,"));
        const std::map<QString, std::string> expected{{"opensnes", ",43361,cycles,"},
                                                      {"sm64", ",bhvCoinFormation,20,5\n"},
                                                      {"srb2", "state slots,6,"},
                                                      {"galaxy", "actors made,"},
                                                      {"papermario", "entities,9,30,"}};
        VERIFY_CONTAINS(out_, expected.at(id));
        QCOMPARE(run({"check", "level.diorama", "--frames", "1"}), 2);
    }

    void plainCheckWarnsOfAnOverrun() {
        const auto workspace = openStarter("opensnes");
        const auto start = workspace->level()->placements[0].position;
        std::vector<std::string> edit{"edit", "level.diorama"};
        for (std::size_t index = 1; index < workspace->level()->placements.size(); ++index)
            edit.insert(edit.end(), {"--remove", std::to_string(index)});
        for (int gem = 0; gem < 49; ++gem)
            edit.insert(edit.end(), {"--add", fmt::format("gem@{},{}", start.x + 40, start.y - 24)});
        QCOMPARE(run(edit), 0);
        QCOMPARE(run({"check", "level.diorama"}), 0);
        VERIFY_CONTAINS(err_,
                        "warning: the budget 'object updates' is overrun in frame 1: 43500 of 43361 cycles");
    }

    void listsAndTriesACheckout() {
        copyLittleGame(tests_);
        QCOMPARE(run({"levels", "game"}), 0);
        COMPARE_TEXT(out_, "name,path,description\nmeadow,game/levels/meadow,LEVEL_MEADOW\n");
        QCOMPARE(run({"coverage", "--root", "game", "bhvHopper", "bhvSinger"}), 0);
        VERIFY_CONTAINS(out_, "name,runs,reason\nbhvHopper,yes,\nbhvSinger,no,");
        VERIFY_CONTAINS(out_, "call of 'compose_a_song', which nobody defines");
        COMPARE_TEXT(err_, "1 of 2 run\n");
        QCOMPARE(run({"list", "game"}), 1);
        VERIFY_CONTAINS(err_, "name one, such as 'game/levels/meadow'");
        QCOMPARE(run({"coverage", "--root", "game/levels"}), 1);
        VERIFY_CONTAINS(err_, "this folder is not the top of a checkout");
    }
};

QTEST_GUILESS_MAIN(LiveTest)
#include "live_test.moc"
