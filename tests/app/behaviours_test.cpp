// New types from templates, and state graphs, in each of the real engines.
#include <QTest>

#include "app/real_levels.h"
#include "core/base/text_file.h"

#include <glm/geometric.hpp>

#include <set>

using namespace diorama;
using namespace diorama::test;

namespace {

constexpr std::array kindNames{"walker", "pickup", "platform", "spawner"};

std::optional<NewType> newType(const Workspace& workspace, TypeTemplate kind, std::string_view name,
                               Diagnostics& diagnostics) {
    return workspace.engine().newType(*workspace.level(), Play(workspace).survey(), kind, name,
                                      workspace.documents(), diagnostics);
}

/// "A>B" for each transition, sorted, after the first state.
std::string waysOf(const StateGraph& graph) {
    std::set<std::string> ways;
    for (const auto& way : graph.transitions)
        ways.insert(graph.states[way.from].name + ">" + graph.states[way.to].name);
    return (graph.states.empty() ? "" : graph.states[0].name + ": ") +
           joinList(std::vector(ways.begin(), ways.end()), " ");
}

StateGraph graphOf(const Workspace& workspace, std::string_view key) {
    const auto survey = Play(workspace).survey();
    return workspace.engine().stateGraph(*workspace.level(), *survey.findType(key), workspace.documents());
}

void walkerPatrols(Play& play, PlacementId id, double person) {
    const auto home = play.placed(id).value().position;
    double farthest = 0;
    double cameBack = 0;
    std::set<std::string> states;
    for (int frame = 0; frame < 400; frame += 4) {
        play.step(4);
        const auto walker = play.placed(id).value();
        const double away = glm::distance(walker.position, home);
        farthest = std::max(farthest, away);
        cameBack = std::max(cameBack, farthest - away);
        states.insert(walker.state);
    }
    QVERIFY2(farthest > person && farthest < 8 * person && cameBack > person,
             fmt::format("{} {}", farthest, cameBack).c_str());
    QVERIFY(states.size() > 1);
}

void pickupIsCollected(Play& play, PlacementId id) {
    play.step(40);
    COMPARE_TEXT(play.poke({Poke::Kind::Move, play.player().id, play.placed(id).value().position}), "");
    play.step(80);
    QVERIFY(!play.placed(id));
}

void platformCarries(Play& play, PlacementId id, const Description& engine) {
    COMPARE_TEXT(play.poke({Poke::Kind::Move, play.player().id,
                            play.placed(id).value().position +
                                strides(engine, 0.1, engine.dimensions == 2 ? 1.1 : 0.4)}),
                 "");
    play.step(20);
    const auto rider = play.player().position;
    const auto platform = play.placed(id).value().position;
    play.step(35);
    const auto moved = play.placed(id).value().position - platform;
    const auto carried = play.player().position - rider;
    // SRB2 carries a rider once for each cell of the blockmap that he is in.
    const double slip = engine.personHeight / (engine.id == "srb2" ? 3 : 8);
    QVERIFY(std::abs((moved - carried)[engine.verticalAxis]) < engine.personHeight / 8);
    QVERIFY2(glm::length(moved) > engine.personHeight / 2 && glm::distance(moved, carried) < slip,
             fmt::format("it moved {} {} {}, and its rider {} {} {}", moved.x, moved.y, moved.z, carried.x,
                         carried.y, carried.z)
                 .c_str());
}

void spawnerStaysWithinBounds(Play& play, PlacementId id) {
    const auto spawner = play.placed(id).value().id;
    std::set<std::ptrdiff_t> counts;
    for (int frame = 0; frame < 480; frame += 5) {
        play.step(5);
        counts.insert(std::ranges::count(play.frame().objects, std::optional(spawner), &LiveObject::spawner));
    }
    QVERIFY(*counts.rbegin() >= 1 && *counts.rbegin() <= 3);
    QVERIFY(counts.size() > 1);
}

} // namespace

class BehavioursTest : public QObject {
    Q_OBJECT

    std::optional<Scratch> scratch_;

private Q_SLOTS:
    void init() { scratch_.emplace(); }
    void cleanup() { scratch_.reset(); }

    void eachTemplateDoesItsJob_data() {
        QTest::addColumn<QString>("id");
        QTest::addColumn<bool>("isStarter");
        for (const auto* engine : builtInEngines())
            for (const bool isStarter : {true, false})
                QTest::addRow("%s %s", engine->describe().id.c_str(), isStarter ? "starter" : "bare")
                    << QString::fromStdString(engine->describe().id) << isStarter;
    }

    void eachTemplateDoesItsJob() {
        QFETCH(QString, id);
        QFETCH(bool, isStarter);
        const auto workspace = isStarter ? openStarter(id.toStdString()) : openBareLevel(id.toStdString());
        const auto& engine = workspace->engine().describe();
        const auto filesBefore = listing();
        Play opening(*workspace);
        opening.step(60);
        const auto start = opening.player().position;
        Survey survey = opening.survey();

        // All four in one level, to show that they do not get in each other's way.
        std::vector<std::string> keys;
        for (std::size_t kind = 0; kind < kindNames.size(); ++kind) {
            Diagnostics diagnostics;
            const auto type = workspace->engine().newType(
                *workspace->level(), survey, static_cast<TypeTemplate>(kind),
                fmt::format(" Zoe's \"{}\" */", kindNames[kind]), workspace->documents(), diagnostics);
            COMPARE_TEXT(takeReport(diagnostics), "");
            change(*workspace, type.value().patches);
            keys.push_back(type->key);
            survey = Play(*workspace).survey();
        }
        Diagnostics problems;
        workspace->engine().check(*workspace->level(), &survey, problems);
        QVERIFY(!workspace->engine().exportLevel(*workspace->level(), problems).empty());
        requireClean(problems, workspace->documents());
        for (const auto file : workspace->documents().unsaved())
            if (const auto text = *workspace->documents().read(file);
                !isStarter && std::filesystem::exists(file.path()))
                QCOMPARE(std::ranges::count(text, '\n'), std::ranges::count(text, '\r'));

        for (std::size_t kind = 0; kind < kindNames.size(); ++kind) {
            qInfo("%s", kindNames[kind]);
            const auto* type = survey.findType(keys[kind]);
            QVERIFY(type && type->placeable);
            const auto& look = type->look;
            QVERIFY(!look.sprites.empty() || !look.models.empty() || !look.billboards.empty());
            const auto box = std::ranges::find(look.shapes, ShapeRole::Hitbox, &Shape::role);
            QVERIFY(box != look.shapes.end() && !box->handles.empty());
            QVERIFY(box->dimensions[box->handles[0].changes[0].dimension].origin.kind !=
                    Origin::Kind::Computed);

            constexpr std::array heights{0.1, 0.0, 2.0, 0.0};
            const auto placed =
                place(*workspace, keys[kind], start + strides(engine, kind == 0 ? 4 : 3, heights[kind]));
            Play play(*workspace);
            play.step(6);
            switch (static_cast<TypeTemplate>(kind)) {
            case TypeTemplate::Walker: walkerPatrols(play, placed, engine.personHeight); break;
            case TypeTemplate::Pickup: pickupIsCollected(play, placed); break;
            case TypeTemplate::Platform: platformCarries(play, placed, engine); break;
            case TypeTemplate::Spawner: spawnerStaysWithinBounds(play, placed); break;
            }
            if (const auto graph =
                    workspace->engine().stateGraph(*workspace->level(), *type, workspace->documents());
                kind == 0)
                QVERIFY(graph.transitions.size() >= 2 &&
                        std::ranges::count(graph.states, play.placed(placed)->state,
                                           &StateGraph::State::name) == 1);
            workspace->undo();
        }

        for (std::size_t kind = 0; kind < kindNames.size(); ++kind)
            workspace->undo();
        Diagnostics diagnostics;
        QVERIFY(!workspace->isUnsaved() && !workspace->isStale() && workspace->save(diagnostics));
        COMPARE_TEXT(listing(), filesBefore);
    }

    void badNamesAreRefused_data() { addEngineRows(); }
    void badNamesAreRefused() {
        QFETCH(QString, id);
        const auto workspace = openStarter(id.toStdString());
        Diagnostics diagnostics;
        change(*workspace, newType(*workspace, TypeTemplate::Walker, "Big bat", diagnostics).value().patches);
        const auto survey = Play(*workspace).survey();
        for (const auto& [name, reason] : {std::pair{"big_bat", "is taken"},
                                           {"BigBat", "is taken"},
                                           {"", "cannot name"},
                                           {"7 up", "cannot name"},
                                           {"\xE8\x9D\x99", "cannot name"}}) {
            QVERIFY(!workspace->engine().newType(*workspace->level(), survey, TypeTemplate::Pickup, name,
                                                 workspace->documents(), diagnostics));
            VERIFY_CONTAINS(takeReport(diagnostics), reason);
        }
    }

    void aLevelWithNoPlaceForSourceSaysSo() {
        openBareLevel("galaxy");
        Diagnostics diagnostics;
        QVERIFY(!newType(*openFiles({"Bare"}), TypeTemplate::Walker, "Bat", diagnostics));
        VERIFY_CONTAINS(takeReport(diagnostics), "has no .cpp file");
    }

    void starterGraphs_data() {
        QTest::addColumn<QString>("id");
        QTest::addColumn<QString>("type");
        QTest::addColumn<QString>("ways");
        QTest::newRow("actions")
            << "sm64" << "bhvHillsBeetle"
            << "BEETLE_PATROL: BEETLE_CHARGE>BEETLE_FLATTENED BEETLE_CHARGE>BEETLE_PATROL "
               "BEETLE_PATROL>BEETLE_CHARGE BEETLE_PATROL>BEETLE_FLATTENED";
        QTest::newRow("nerves") << "galaxy" << "Scuttler"
                                << "Wander: Chase>Flattened Chase>Stunned Chase>Wander Flattened>Stunned "
                                   "Notice>Chase Notice>Flattened Notice>Stunned Stunned>Flattened "
                                   "Stunned>Wander Wander>Flattened Wander>Notice Wander>Stunned";
        QTest::newRow("stock AI") << "papermario" << "glade_NpcSettings_Sentry"
                                  << "guard: alert>chase chase>lost guard>alert lost>return return>alert "
                                     "return>guard stunned>return";
        QTest::newRow("entity") << "papermario" << "glade_Entity_Gate"
                                << "glade_gate_wait: glade_gate_wait>glade_gate_sink";
    }

    void starterGraphs() {
        QFETCH(QString, id);
        QFETCH(QString, type);
        QFETCH(QString, ways);
        COMPARE_TEXT(waysOf(graphOf(*openStarter(id.toStdString()), type.toStdString())), ways.toStdString());
    }

    void srb2GraphsFollowNextAndActions() {
        const auto ways = waysOf(graphOf(*openStarter("srb2"), "3200"));
        QVERIFY(ways.starts_with("S_PROWLER_WAIT: "));
        for (const auto* way : {"S_PROWLER_WAIT>S_PROWLER_HOP", "S_PROWLER_HOP>S_PROWLER_RUN1",
                                "S_PROWLER_RUN2>S_PROWLER_WAIT", "S_PROWLER_PAIN>S_PROWLER_WAIT"})
            VERIFY_CONTAINS(ways, way);
        QVERIFY(ways.find("S_PROWLER_HOP>S_PROWLER_WAIT") == std::string::npos);
    }

    void liveStatesAreThoseOfTheGraph_data() { addEngineRows(); }
    void liveStatesAreThoseOfTheGraph() {
        QFETCH(QString, id);
        const auto workspace = openStarter(id.toStdString());
        Play play(*workspace);
        std::map<std::string, std::set<std::string>> seen;
        for (int frame = 0; frame < 150; frame += 3) {
            play.step(3, frame > 60 ? 1 << 3 : 0);
            // Enemies change their state when the player comes near.
            if (const auto enemy = frame == 30 ? play.find([](const LiveObject& object) {
                    return object.state == "BEETLE_PATROL" || object.state == "Wander";
                })
                                               : std::nullopt)
                play.poke({Poke::Kind::Move, play.player().id,
                           enemy->position + strides(workspace->engine().describe(), 1.5, 1)});
            for (const auto& object : play.frame().objects)
                if (!object.state.empty())
                    seen[object.type].insert(object.state);
        }
        std::size_t most = 0;
        for (const auto& type : play.survey().types) {
            const auto graph =
                workspace->engine().stateGraph(*workspace->level(), type, workspace->documents());
            QVERIFY2(!graph.states.empty() || !graph.note.empty(), type.key.c_str());
            if (graph.states.empty() || type.key == "MT_PLAYER")
                continue;
            most = std::max(most, seen[type.key].size());
            for (const auto& state : seen[type.key])
                QVERIFY2(std::ranges::count(graph.states, state, &StateGraph::State::name) == 1,
                         (type.key + " " + state).c_str());
        }
        QVERIFY(most > 1);
    }

    void cIsFollowedWithoutGuessing_data() {
        QTest::addColumn<QString>("body");
        QTest::addColumn<QString>("ways");
        QTest::addColumn<QString>("note");
        QTest::newRow("steps") << "switch (o->oAction) { case A: if (o->oTimer) o->oAction++; break; case B: "
                                  "o->oAction += 1; break; case C: break; }"
                               << "A: A>B B>C" << "";
        QTest::newRow("falls through")
            << "switch (o->oAction) { case A: case B: o->oAction = C; break; default: o->oAction = A; }"
            << "A: A>C B>C C>A" << "";
        QTest::newRow("guards")
            << "if (o->oAction == C || o->oAction == B) return; o->oAction = o->oTimer ? B : C;"
            << "action 0: action 0>B action 0>C" << "";
        QTest::newRow("else") << "if (o->oAction != A && o->oTimer) { o->oAction = A; } else if (o->oAction "
                                 "== B) cur_obj_change_action(C);"
                              << "A: B>A B>C C>A" << "";
        QTest::newRow("helper") << "if (o->oAction == A) become(C);" << "A: A>C" << "";
        QTest::newRow("computed") << "if (o->oAction == B) o->oAction = o->oTimer % 3;"
                                  << "action 0: " << "loop computes its next action, with o->oTimer % 3";
        QTest::newRow("others") << "/* o->oAction = C; */ o->parentObj->oAction = C;\n#if 0\no->oAction = "
                                   "C;\n#endif\nif (o->oAction == A) o->oAction = B;"
                                << "A: A>B" << "";
    }

    void cIsFollowedWithoutGuessing() {
        QFETCH(QString, body);
        QFETCH(QString, ways);
        QFETCH(QString, note);
        put("data.c", "const BehaviorScript bhvOwn[] = { BEGIN(OBJ_LIST_LEVEL), BEGIN_LOOP(), "
                      "CALL_NATIVE(loop), END_LOOP() };\n");
        put("own.h", "#define A 0\nenum { B = A + 1, C };\n");
        const auto code =
            "#include \"own.h\"\nstatic void become(s32 next) { o->oAction = next; }\nvoid loop(void) {\n" +
            body.toStdString() + "\n}\n";
        put("code.c", code);
        const auto workspace = openFiles({"data.c", "code.c"});
        const auto graph =
            workspace->engine().stateGraph(*workspace->level(), {.key = "bhvOwn"}, workspace->documents());
        COMPARE_TEXT(waysOf(graph), ways.toStdString());
        COMPARE_TEXT(graph.note.substr(0, note.isEmpty() ? SIZE_MAX : note.size()), note.toStdString());

        // A source is broken at each key press.
        for (std::size_t length = 0; length < code.size(); ++length) {
            MemoryReader cut;
            cut.put("code.c", code.substr(0, length));
            for (const auto& state :
                 workspace->engine().stateGraph(*workspace->level(), {.key = "bhvOwn"}, cut).states)
                QVERIFY(state.span.end() <= length);
        }
    }
};

QTEST_GUILESS_MAIN(BehavioursTest)
#include "behaviours_test.moc"
