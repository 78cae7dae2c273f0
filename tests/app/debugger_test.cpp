// The debugger and the symbols of all five engines, on their starter levels, without a window.
#include <QTest>

#include "app/engines.h"
#include "core/base/follow_lines.h"
#include "core/base/readers.h"
#include "core/base/text.h"
#include "core/base/text_file.h"
#include "core/document/open_project.h"
#include "core/document/starter.h"
#include "core/play/debugger.h"
#include "core/play/debugger_pause.h"
#include "core/play/session.h"
#include "support/testing.h"

namespace diorama {
namespace {

using SharedPause = std::shared_ptr<const Pause>;

class Bench {
public:
    explicit Bench(const QString& engineName)
        : engine_(*findEngine(builtInEngines(), engineName.toStdString())) {
        Diagnostics diagnostics;
        manifest_ = writeStarter(engine_.describe(), "game", diagnostics).value();
        // It answers on the playing thread, so the frame never really waits.
        debugger.setListener([this] {
            if (!debugger.isParked())
                return;
            pauses.push_back(debugger.pause());
            if (const auto step = onPause ? onPause() : std::nullopt)
                debugger.aim(*step);
            debugger.resume();
        });
    }

    void replace(const QString& file, std::string_view old, std::string_view text) {
        auto bytes = *files->read(fileOf(file));
        files->put(fileOf(file).path(), bytes.replace(bytes.find(old), old.size(), text));
    }
    Breakpoint breakpointAt(const QString& file, const QString& code) const {
        const auto text = files->read(fileOf(file));
        const auto offset = text->find(code.toStdString());
        if (offset == std::string::npos)
            throw std::runtime_error("no such line: " + code.toStdString());
        return {fileOf(file), lineColumnAt(*text, static_cast<std::uint32_t>(offset)).line, text};
    }

    const std::shared_ptr<const Runtime>& runtime() {
        if (runtime_)
            return runtime_;
        Diagnostics diagnostics;
        const auto opened =
            openProject({{manifest_.path()}}, builtInEngines(), Reach::Related, *files, diagnostics);
        const auto level = engine_.read(opened.value().project, *files, nullptr, diagnostics);
        runtime_ =
            engine_.load(level.value(), *files, {.trackOrigins = true, .standInPlayer = true}, diagnostics);
        if (!runtime_)
            throw std::runtime_error(describe(diagnostics, *files));
        return runtime_;
    }
    /// Until it has stopped this many times.
    void play(std::uint32_t frames, std::size_t mostPauses = SIZE_MAX) {
        if (!session)
            session.emplace(runtime());
        for (; frames > 0 && pauses.size() < mostPauses && session->state() == Stop::EndOfFrame; --frames) {
            Observer observer{.debugger = &debugger};
            debugger.beginFrame(session->frame() + 1, {runtime(), &session->arena(), files});
            session->step({}, observer);
            debugger.endFrame(observer.diagnostics);
        }
    }

    std::string lineAt(Span span) const {
        if (!span.file)
            return "(the engine)";
        const auto text = files->read(span.file);
        const auto line = lineSpans(span.file, *text).at(lineColumnAt(*text, span.offset).line - 1);
        return std::string(trim(text->substr(line.offset, line.length)));
    }

    std::shared_ptr<MemoryReader> files = std::make_shared<MemoryReader>();
    Debugger debugger;
    std::optional<Session> session;
    std::vector<SharedPause> pauses;
    std::function<std::optional<DebugStep>()> onPause;

private:
    static FileId fileOf(const QString& name) { return FileId("game/" + name.toStdString()); }

    test::Scratch scratch_;
    const Engine& engine_;
    FileId manifest_;
    std::shared_ptr<const Runtime> runtime_;
};

std::string usersStack(const Pause& pause) {
    std::vector<std::string> names;
    for (const auto& frame : pause.stack)
        if (frame.isUsers())
            names.push_back(frame.name);
    return joinList(names, " < ");
}

std::string listed(const std::vector<Variable>& variables) {
    std::vector<std::string> parts;
    for (const auto& variable : variables)
        parts.push_back(variable.name + "=" + variable.value);
    return joinList(parts, " ");
}

void addPlaceColumns() {
    QTest::addColumn<QString>("engine");
    QTest::addColumn<QString>("file");
    QTest::addColumn<QString>("line");
}

QTestData& addPlace(const char* engine, const char* file, const char* line) {
    return QTest::addRow("%s: %s", engine, line) << engine << file << line;
}

} // namespace

class DebuggerTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void stepsFromABreakpoint_data() {
        addPlaceColumns();
        QTest::addColumn<QStringList>("steps");
        QTest::addColumn<QString>("lastStack");
        addPlace("opensnes", "beetle.c", "actorPatrol(BEETLE_SPEED);")
            << QStringList{"into if (actorX() <=", "into return objWorkspace.xpos[1]",
                           "out else if (actorX()", "out actorFall(slot);",
                           "over if (objWorkspace.xvel == 0)"}
            << "beetleUpdate < main";
        addPlace("sm64", "behavior_data.c", "CALL_NATIVE(bhv_hills_beetle_init)")
            << QStringList{"over BEGIN_LOOP()",
                           "over CALL_NATIVE(bhv_hills_beetle_loop)",
                           "into cur_obj_update_floor_and_walls();",
                           "out END_LOOP()",
                           "over CALL_NATIVE(bhv_hills_beetle_loop)",
                           "into cur_obj_update_floor",
                           "over cur_obj_call_action_function",
                           "into o->oForwardVel = 5.0f;"}
            << "hills_beetle_patrol < bhv_hills_beetle_loop < bhvHillsBeetle: CALL_NATIVE";
        addPlace("galaxy", "actors/Scuttler.cpp", "walk(mHeading, sWanderPush")
            << QStringList{"into MR::turnDirectionDegree", "into MR::addVelocityMoveToDirection(this, mFront",
                           "out if (MR::isNearPlayer(this, sSight))"}
            << "Scuttler::exeWander < Wander::execute";
        addPlace("papermario", "main.c", "EvtScript N(EVS_Main)")
            << QStringList{"over ExecWait(N(EVS_MakeEntities))", "into Call(MakeEntity",
                           "out Call(N(BringPartner))", "into switch_to_partner",
                           "over return ApiStatus_DONE2"}
            << "glade_BringPartner < glade_EVS_Main";
        addPlace("srb2", "objects.soc", "Action = A_Look")
            << QStringList{"into State S_PROWLER_HOP"} << "S_PROWLER_HOP: A_ZThrust < S_PROWLER_WAIT: A_Look";
        addPlace("srb2", "objects.soc", "State S_PROWLER_WAIT")
            << QStringList{"over State S_PROWLER_RUN1", "over State S_PROWLER_RUN2"}
            << "S_PROWLER_RUN2: A_Chase";
        addPlace("srb2", "wasp.lua", "if wasp.diving then")
            << QStringList{"over circle(wasp)", "into local turn", "out local prey"} << "MobjThinker";
    }
    void stepsFromABreakpoint() {
        QFETCH(QString, engine);
        QFETCH(QString, file);
        QFETCH(QString, line);
        QFETCH(QStringList, steps);
        QFETCH(QString, lastStack);
        Bench bench(engine);
        bench.debugger.configure({{bench.breakpointAt(file, line)}});
        bench.onPause = [&]() -> std::optional<DebugStep> {
            bench.debugger.configure({});
            const auto word = steps.value(std::ssize(bench.pauses) - 1).section(' ', 0, 0);
            if (word.isEmpty())
                return std::nullopt;
            return word == "into" ? DebugStep::Into : word == "out" ? DebugStep::Out : DebugStep::Over;
        };
        bench.play(40, steps.size() + 1);
        QCOMPARE(std::ssize(bench.pauses), steps.size() + 1);
        QCOMPARE(bench.pauses[0]->reason, Pause::Reason::Breakpoint);
        for (qsizetype at = 0; at < steps.size(); ++at) {
            const auto& pause = *bench.pauses[at + 1];
            VERIFY_CONTAINS(bench.lineAt(pause.span), steps[at].section(' ', 1).toStdString());
            QCOMPARE(pause.object.has_value(), engine != "papermario");
            QCOMPARE(pause.object.value_or(LiveObject()).id,
                     bench.pauses[0]->object.value_or(LiveObject()).id);
        }
        COMPARE_TEXT(usersStack(*bench.pauses.back()), lastStack.toStdString());
    }

    void showsVariables_data() {
        addPlaceColumns();
        QTest::addColumn<QStringList>("watches");
        addPlace("opensnes", "beetle.c", "actorSetPatrol(minx, maxx);")
            << QStringList{"objWorkspace.width = 12",
                           "height = 10",
                           "BEETLE_SPEED + 1 = 145",
                           "objWorkspace.xpos[0] = 0",
                           "objWorkspace.xpos[3] = index 3 is outside an array of 3",
                           "nothing = there is no variable 'nothing' here",
                           "objWorkspace. = the expression is not complete",
                           "1 / 0 = division by zero"};
        addPlace("sm64", "behaviors/beetle.inc.c", "if (cur_obj_lateral_dist_to_home()")
            << QStringList{"o->oForwardVel = 5",
                           "o->oHealth = 1",
                           "sHillsBeetleHitbox.radius = 85",
                           "o->behavior = &bhvHillsBeetle",
                           "sHillsBeetleActions[BEETLE_CHARGE] = hills_beetle_charge",
                           "o->prevObj->oPosX = the pointer is null"};
        addPlace("sm64", "behavior_data.c", "ADD_INT(oFaceAngleRoll, 0x100)")
            << QStringList{"oFaceAngleRoll = 0", "o->oTimer = 0"};
        addPlace("galaxy", "actors/Scuttler.cpp", "MR::turnDirectionDegree(") << QStringList{
            "acceleration = 0.25", "turnDegrees * 2 = 4", "mScale = {1, 1, 1}", "this->mScale.y = 1"};
        addPlace("papermario", "main.c", "Call(N(BringPartner))")
            << QStringList{"LVar3 = 7",
                           "LVar4 = 1.5",
                           "LocalVar(4) = 1.5",
                           "MF_ChestOpened = 1",
                           "MF_GateOpen = 0",
                           "LocalFlags = 1 set",
                           "MapFlag(900) = there is no MapFlag(900); they count from 0 to 95"};
        addPlace("srb2", "objects.soc", "State S_PROWLER_WAIT")
            << QStringList{"Duration = 5",   "Next = S_PROWLER_WAIT", "health = 2",
                           "info.Speed = 6", "actor.health = 2",      "TICRATE = 35"};
        addPlace("srb2", "wasp.lua", "wasp.momx =")
            << QStringList{"turn = 0", "wasp.diving = 0", "wasp.post.x = 92274688", "wasp.health = 1"};
    }
    void showsVariables() {
        QFETCH(QString, engine);
        QFETCH(QString, file);
        QFETCH(QString, line);
        QFETCH(QStringList, watches);
        Bench bench(engine);
        if (engine == "papermario")
            bench.replace(
                file, "Call(N(Bring",
                "Set(LVar3, 7) SetF(LVar4, Float(1.5))\nSet(LFlag2, 1) Set(MF_ChestOpened, 1)\nCall(N(Bring");
        bench.debugger.configure({{bench.breakpointAt(file, line)}});
        bench.play(20, 1);
        QVERIFY(!bench.pauses.empty());
        // The world has gone on, and the pause must not have.
        bench.play(3);
        for (const auto& watch : watches) {
            const auto value = bench.pauses[0]->evaluate(0, watch.section(" = ", 0, 0).toStdString());
            COMPARE_TEXT(value.name + " = " + value.value, watch.toStdString());
        }
    }

    void followsScopesAndLoops() {
        Bench bench("opensnes");
        bench.replace("beetle.c", "void beetleUpdate(u16 slot) {",
                      "struct Node { s8 tilt : 3; const char *name; struct Node *next; };\n"
                      "static int walk(struct Node *node) {\n"
                      "    int sum = -2;\n"
                      "    for (int i = 0; i < 2; i++) {\n"
                      "        // a comment\n"
                      "        if (i == 0)\n"
                      "            sum += 10;\n"
                      "        else\n"
                      "            sum += node->tilt;\n"
                      "    }\n"
                      "    while (sum > 3) sum--;\n"
                      "    return sum;\n"
                      "}\n"
                      "void beetleUpdate(u16 slot) {\n"
                      "    struct Node last = {1, 0, 0}, first = {-3, \"first\", &last};\n"
                      "    walk(&first);\n");
        bench.debugger.configure({{bench.breakpointAt("beetle.c", "// a comment")}});
        bench.onPause = [&] {
            bench.debugger.configure({});
            return bench.pauses.size() < 10 ? std::optional(DebugStep::Over) : std::nullopt;
        };
        bench.play(20, 1);
        std::string seen;
        for (const auto& pause : bench.pauses) {
            auto locals = pause->stack[0].locals;
            locals.erase(locals.begin());
            seen += fmt::format("{:.8}: {}\n", bench.lineAt(pause->span), listed(locals));
        }
        COMPARE_TEXT(
            seen,
            "if (i ==: sum=-2 i=0\nsum += 1: sum=-2 i=0\nfor (int: sum=8 i=0\nif (i ==: sum=8 i=1\n"
            "sum += n: sum=8 i=1\nfor (int: sum=5 i=1\nwhile (s: sum=5\nwhile (s: sum=5\nwhile (s: sum=4\n"
            "return s: sum=3\n");
        const auto node = bench.pauses[0]->stack[0].locals[0].parts();
        VERIFY_CONTAINS(listed(node), "tilt=-3 name=\"first\" next=0x");
        COMPARE_TEXT(listed(node[2].parts()), "tilt=1 name=null next=null");
        COMPARE_TEXT(bench.pauses[0]->evaluate(1, "first.next->tilt").value, "1");
    }

    void stopsWhereAFieldChanges_data() {
        addPlaceColumns();
        QTest::addColumn<QString>("field");
        QTest::addColumn<QString>("before");
        QTest::addColumn<QString>("change");
        addPlace("opensnes", "beetle.c", "actorFall(slot);") << "tempo" << "" << "objWorkspace.tempo += 2;";
        addPlace("sm64", "behaviors/beetle.inc.c", "cur_obj_move_standard")
            << "oHealth" << "" << "o->oHealth += 2;";
        addPlace("sm64", "behavior_data.c", "CALL_NATIVE(bhv_hills_beetle_loop)")
            << "oHealth" << "" << "ADD_INT(oHealth, 2),";
        addPlace("galaxy", "actors/Scuttler.cpp", "walk(mHeading, sW")
            << "mScale.x" << "" << "mScale.scale(2.0f);";
        addPlace("papermario", "npc.c", "Call(BasicAI_Main") << "npcVar1" << "Wait(3)\n"
                                                             << "Call(SetSelfVar, 1, 2)";
        addPlace("srb2", "objects.soc", "SpriteFrame = B") << "tics" << "" << "";
    }
    void stopsWhereAFieldChanges() {
        QFETCH(QString, engine);
        QFETCH(QString, file);
        QFETCH(QString, line);
        QFETCH(QString, field);
        QFETCH(QString, before);
        QFETCH(QString, change);
        Bench bench(engine);
        if (!change.isEmpty())
            bench.replace(file, line.toStdString(), (before + change + '\n' + line).toStdString());
        bench.debugger.configure({{bench.breakpointAt(file, before.isEmpty() ? line : before)}});
        bench.play(40, 1);
        const auto object = bench.pauses.at(0)->object.value().id;
        bench.pauses.clear();
        bench.debugger.configure({.fieldBreaks = {{{object}, field.toStdString()}}});
        bench.play(8, change.isEmpty() ? 3 : 1);
        // A state's clock also runs down in the engine's own code.
        if (change.isEmpty()) {
            COMPARE_TEXT(bench.lineAt(bench.pauses.at(0)->span), "(the engine)");
            COMPARE_TEXT(bench.pauses[0]->message, "tics changed from 2 to 1");
            std::erase_if(bench.pauses, [](const SharedPause& pause) { return !pause->span.file; });
        }
        const auto& pause = *bench.pauses.at(0);
        QCOMPARE(pause.reason, Pause::Reason::FieldChanged);
        QCOMPARE(pause.object.value().id, object);
        COMPARE_TEXT(bench.lineAt(pause.span),
                     change.isEmpty() ? "State S_PROWLER_RUN2" : change.toStdString());
        VERIFY_CONTAINS(pause.message, " to " + pause.evaluate(0, field.toStdString()).value);
    }

    void leavesTheWorldAsItWas_data() {
        addPlaceColumns();
        addPlace("opensnes", "beetle.c", "actorFall(slot);");
        addPlace("sm64", "behaviors/beetle.inc.c", "cur_obj_move_standard");
        addPlace("galaxy", "actors/Scuttler.cpp", "walk(mHeading, sW");
        addPlace("papermario", "main.c", "Call(MakeNpcs");
        addPlace("srb2", "objects.soc", "Action = A_Look");
    }
    void leavesTheWorldAsItWas() {
        QFETCH(QString, engine);
        QFETCH(QString, file);
        QFETCH(QString, line);
        constexpr std::uint32_t frames = 30;
        Bench bench(engine);
        bench.debugger.configure({{bench.breakpointAt(file, line)}});
        bench.onPause = [&]() -> std::optional<DebugStep> {
            const auto& pause = *bench.pauses.back();
            pause.objectFields();
            for (const auto& local : pause.stack.empty() ? std::vector<Variable>() : pause.stack[0].locals)
                if (local.parts)
                    local.parts();
            // Something is still watched, so that every instruction is.
            if (bench.pauses.size() == 20)
                bench.debugger.configure(
                    {.breakpoints = {{FileId("game/none.c"), 1}}, .fieldBreaks = {{{1}, "type"}}});
            return bench.pauses.size() < 20
                       ? std::optional(static_cast<DebugStep>(bench.pauses.size() / 2 % 3))
                       : std::nullopt;
        };
        bench.play(frames);
        QVERIFY(bench.pauses.size() >= 4);
        Session plain(bench.runtime());
        for (Observer observer; plain.frame() < frames;)
            QCOMPARE(plain.step({}, observer), Stop::EndOfFrame);
        QVERIFY(plain.arena().snapshot() == bench.session->arena().snapshot());
    }

    void stopsOnlyInTheChosenObject() {
        Bench bench("sm64");
        const auto breakpoint = bench.breakpointAt("behaviors/beetle.inc.c", "cur_obj_move_standard");
        bench.debugger.configure({{breakpoint}});
        bench.play(1);
        QVERIFY(bench.pauses.size() >= 2);
        const auto last = bench.pauses.back()->object.value();
        for (const auto& target :
             {DebugTarget{.object = last.id}, DebugTarget{.placement = last.placement}}) {
            bench.pauses.clear();
            bench.debugger.configure({.breakpoints = {breakpoint}, .only = target});
            bench.play(1);
            QCOMPARE(bench.pauses.size(), 1U);
            QCOMPARE(bench.pauses[0]->object.value().id, last.id);
        }
    }

    void keepsTheStackOfATrap_data() {
        addPlaceColumns();
        QTest::addColumn<QString>("before");
        QTest::addColumn<QString>("fault");
        QTest::addColumn<QString>("watch");
        const QString local = "{ int none = 0, some = 7;\n";
        addPlace("opensnes", "beetle.c", "actorFall(slot);") << local << "some /= none; }" << "some";
        addPlace("sm64", "behaviors/beetle.inc.c", "o->oForwardVel = 5")
            << local << "some /= none; }" << "some";
        addPlace("sm64", "behavior_data.c", "ADD_INT(oFaceAngleRoll")
            << "SET_INT(oHealth, 7),\n"
            << "ANIMATE_TEXTURE(oHealth, 0)," << "oHealth";
        addPlace("galaxy", "actors/Scuttler.cpp", "walk(mHeading, sW")
            << local << "some /= none; }" << "some";
        addPlace("papermario", "main.c", "Call(N(Bring") << "Set(LVar1, 7)\n"
                                                         << "Div(LVar1, LVar9)" << "LVar1";
        addPlace("srb2", "objects.soc", "Action = A_Look") << "" << "State S_PROWLER_WAIT" << "Duration";
    }
    void keepsTheStackOfATrap() {
        QFETCH(QString, engine);
        QFETCH(QString, file);
        QFETCH(QString, line);
        QFETCH(QString, before);
        QFETCH(QString, fault);
        QFETCH(QString, watch);
        Bench bench(engine);
        if (before.isEmpty())
            bench.replace(file, "Action = A_Look\nVar1 = (640<<16)+1",
                          "Action = A_RandomState\nVar1 = S_PROWLER_WAIT\nVar2 = S_PROWLER_WAIT");
        else
            bench.replace(file, line.toStdString(), (before + fault + '\n' + line).toStdString());
        bench.play(20);
        QCOMPARE(bench.session->state(), Stop::Fault);
        QVERIFY(bench.pauses.empty());
        const auto trap = bench.debugger.pause();
        QVERIFY(trap);
        QCOMPARE(trap->reason, Pause::Reason::Trap);
        QCOMPARE(trap->frame, bench.session->frame());
        COMPARE_TEXT(bench.lineAt(trap->span), fault.toStdString());
        COMPARE_TEXT(bench.lineAt(trap->stack.at(trap->usersLevel()).span), fault.toStdString());
        COMPARE_TEXT(trap->evaluate(trap->usersLevel(), watch.toStdString()).value,
                     before.isEmpty() ? "5" : "7");
    }

    void findsABreakpointInOlderCode() {
        Bench bench("opensnes");
        auto breakpoint = bench.breakpointAt("beetle.c", "actorFall(slot);");
        breakpoint.text =
            std::make_shared<const std::string>("this does\nnot compile\n" + *breakpoint.text + "}");
        breakpoint.line += 2;
        bench.debugger.configure({{breakpoint}});
        bench.play(20, 1);
        COMPARE_TEXT(bench.lineAt(bench.pauses.at(0)->span), "actorFall(slot);");
    }

    void followsLines() {
        const std::string text = "a\nb\nc\nd\ne\n";
        QCOMPARE(followLine(text, 3, "a\r\nb\r\n  c\r\nd\r\ne"), 3U);
        QCOMPARE(followLine(text, 3, "x\na\nb\nc\nd\ny\n"), 4U);
        QCOMPARE(followLine(text, 3, "x\na\nb\nchanged\nd\ny\n"), 4U);
        QCOMPARE(followLine(text, 3, "a\nb\nd\ne\n"), 3U);
        QCOMPARE(followLine(text, 3, "b\nd\nz\n"), 2U);
        QCOMPARE(followLine(text, 5, "a\nb\n"), 2U);
        QCOMPARE(followLine(text, 2, "a\nb\nnew\nc\nd\ne\n"), 2U);
        QCOMPARE(followLine(text, 4, ""), 1U);
    }

    void listsSymbols_data() {
        QTest::addColumn<QString>("engine");
        QTest::addColumn<QStringList>("expected");
        // Owner, name, declaration, and the file of its definition.
        QTest::newRow("opensnes") << "opensnes"
                                  << QStringList{"|objNew|u16 objNew(u8 type, u16 x, u16 y)|object.h",
                                                 "|OB_MAX|#define OB_MAX 80|object.h",
                                                 "|actorPatrol|void actorPatrol(s16 speed)|actor.c"};
        QTest::newRow("sm64")
            << "sm64"
            << QStringList{"|random_f32_around_zero|f32 random_f32_around_zero(f32)|functions.h",
                           "|SET_INT|#define SET_INT(field, value)|behavior_commands.h",
                           "Object|oPosX|#define oPosX OBJECT_FIELD_F32(0x06)|fields.h",
                           "Object|oKoopaAgility|#define oKoopaAgility OBJECT_FIELD_F32(0x1B)|fields.h",
                           "|BEETLE_CHARGE|BEETLE_CHARGE|beetle.inc.c"};
        QTest::newRow("galaxy")
            << "galaxy"
            << QStringList{"Scuttler|exeChase|void exeChase()|Scuttler.cpp", "TVec3|y|T y|vectors.hpp",
                           "MR|startBlowHitSound|void startBlowHitSound(const LiveActor* a)|logged.hpp",
                           "|sSight|const f32 sSight = 600.0f|Scuttler.cpp"};
        QTest::newRow("papermario")
            << "papermario"
            << QStringList{"|AddCoin|ApiStatus AddCoin(Evt* script, bool isInitialCall)|callables.h",
                           "|EVS_Main|EvtScript glade_EVS_Main|main.c", "Evt|curArgc|u8 curArgc|structs.h"};
        QTest::newRow("srb2") << "srb2"
                              << QStringList{"|S_PROWLER_HOP|state S_PROWLER_HOP|objects.soc",
                                             "|sfx_pop|sound sfx_pop|",
                                             "|MF_SOLID|MF_SOLID = 2|",
                                             "State|Next|Next = state|",
                                             "|A_Chase|A_Chase(actor, var1, var2)|",
                                             "|MT_RING|object type MT_RING|"};
    }
    void listsSymbols() {
        QFETCH(QString, engine);
        QFETCH(QStringList, expected);
        Bench bench(engine);
        const auto symbols = bench.runtime()->symbols();
        for (const auto& line : expected) {
            std::vector<std::string> found;
            for (const auto& symbol : symbols)
                if (symbol.owner == line.section('|', 0, 0).toStdString() &&
                    symbol.name == line.section('|', 1, 1).toStdString())
                    found.push_back(fmt::format("{}|{}|{}|{}", symbol.owner, symbol.name, symbol.declaration,
                                                symbol.span.file.name()));
            COMPARE_TEXT(joinList(found), line.toStdString());
        }
    }
};

} // namespace diorama

QTEST_GUILESS_MAIN(diorama::DebuggerTest)
#include "debugger_test.moc"
