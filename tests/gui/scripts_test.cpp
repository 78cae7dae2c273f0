// Completion, help, definitions, find and replace, and the state graph.
#include <QTest>

#include "editor/script/code_context.h"
#include "editor/script/graph_view.h"
#include "gui/script_driver.h"

#include <QScrollBar>
#include <QTextDocumentFragment>
#include <QWheelEvent>

#include <random>

using namespace diorama;
using test::ScriptDriver;

namespace {

QStringList completions(const ScriptDriver& app) {
    QStringList names;
    if (const auto* list = app.shown<QListWidget>("completions"))
        for (int row = 0; row < list->count(); ++row)
            names << list->item(row)->text();
    return names;
}

bool offersFirst(const ScriptDriver& app, const QString& name) {
    return app.waitFor([&] { return completions(app).value(0) == name; });
}

/// With the part in bold between stars.
std::string tip(const ScriptDriver& app, const QString& name = "codeTip") {
    const auto* label = app.shown<QLabel>(name);
    auto markup = label ? label->text() : QString();
    return QTextDocumentFragment::fromHtml(markup.replace(QRegularExpression("</?b( [^>]*)?>"), "*"))
        .toPlainText()
        .toStdString();
}

/// A script of each engine, and a line in it before which a statement may stand.
void addScriptColumns() {
    QTest::addColumn<QString>("engine");
    QTest::addColumn<QString>("file");
    QTest::addColumn<QString>("line");
}

QTestData& addScript(const QString& engine) {
    static const QMap<QString, QStringList> scripts{
        {"opensnes", {"beetle.c", "actorDraw(FRAME_BEETLE_WALK +"}},
        {"sm64", {"behaviors/beetle.inc.c", "cur_obj_move_standard"}},
        {"galaxy", {"actors/Scuttler.cpp", "MR::turnDirectionDegree"}},
        {"papermario", {"main.c", "switch_to_partner"}},
        {"srb2", {"objects.soc", "Var1 = 4"}}};
    return QTest::newRow(qPrintable(engine)) << engine << scripts[engine][0] << scripts[engine][1];
}

std::size_t placementWithStates(const ScriptDriver& app) {
    const auto& open = app.level();
    for (std::size_t index = 0; index < app.count(); ++index) {
        const auto* type = open.findType(app.placement(index).type);
        if (!type || !type->span.file || type->span.file.isBuiltIn() || !open.isPresent(app.placement(index)))
            continue;
        const auto graph = open.workspace().engine().stateGraph(open.level(), *type, *open.files());
        if (graph.states.size() >= 2 && !graph.transitions.empty())
            return index;
    }
    return app.count();
}

} // namespace

class ScriptsTest : public QObject {
    Q_OBJECT

public:
    static void initMain() { editor::prepareApplication(); }

private Q_SLOTS:
    void completesAndExplains_data() {
        addScriptColumns();
        // What is typed, then the name that it should complete to.
        QTest::addColumn<QStringList>("completed");
        QTest::addColumn<QString>("call");
        QTest::addColumn<QString>("signature");
        addScript("opensnes") << QStringList{"objCollidMapW",
                                             "objCollidMapWithSlopes",
                                             "objWorkspace.hitp",
                                             "hitpoints",
                                             "player->bou",
                                             "bounce",
                                             "slo",
                                             "slot",
                                             "STOMP_B",
                                             "STOMP_BOUNCE"}
                              << "objNew(1, f(2, 3), " << "u16 objNew(u8 type, u16 x, *u16 y*)";
        addScript("sm64")
            << QStringList{"o->oForwardV",    "oForwardVel",        "gMarioObject->header.gfx.sca",
                           "scale",           "BEETLE_CH",          "BEETLE_CHARGE",
                           "hills_beetle_pa", "hills_beetle_patrol"}
            << "max(1, " << "#define max(a, *b*)";
        addScript("galaxy") << QStringList{"MR::isNearPlay", "isNearPlayer", "mHead",           "mHeading",
                                           "mPosi",          "mPosition",    "rToward.normali", "normalize",
                                           "this->exeSt",    "exeStunned",   "turnDeg",         "turnDegrees"}
                            << "walk(mFront, "
                            << "void walk(const TVec3f& rToward, *f32 acceleration*, f32 turnDegrees)";
        addScript("papermario") << QStringList{"script->varTab", "varTable",  "MF_Ga",
                                               "MF_GateOpen",    "AddStarPi", "AddStarPieces"}
                                << "IfEq(LVar0, " << "#define IfEq(a, *b*)";
        addScript("srb2") << QStringList{"dur",
                                         "Duration",
                                         "Next = PROWLER_PA",
                                         "S_PROWLER_PAIN",
                                         "Action = A_ZTh",
                                         "A_ZThrust",
                                         "Var2 = MF_SHOO",
                                         "MF_SHOOTABLE",
                                         "Var2 = sfx_dmp",
                                         "sfx_dmpain"}
                          << "" << "";
    }
    void completesAndExplains() {
        QFETCH(QString, engine);
        QFETCH(QString, file);
        QFETCH(QString, line);
        QFETCH(QStringList, completed);
        QFETCH(QString, call);
        QFETCH(QString, signature);
        ScriptDriver app(engine);
        QVERIFY(app.start());
        QVERIFY(app.goToText(file, line));
        // From here on the script does not compile.
        app.type("?");
        app.key(Qt::Key_Return);
        app.key(Qt::Key_Return);
        app.key(Qt::Key_Up);
        QVERIFY(app.settle());
        QVERIFY(!app.script().problemsOn(app.script().textCursor().blockNumber()).isEmpty() ||
                !app.script().problemsOn(app.script().textCursor().blockNumber() + 2).isEmpty());
        for (qsizetype at = 0; at < completed.size(); at += 2) {
            app.type(completed[at].toStdString());
            QVERIFY2(offersFirst(app, completed[at + 1]),
                     qPrintable(completed[at] + ": " + completions(app).join(' ')));
            VERIFY_CONTAINS(tip(app, "completionDetail"), completed[at + 1].toStdString());
            if (at == 0)
                app.picture("completion");
            app.key(at % 4 == 0 ? Qt::Key_Return : Qt::Key_Tab);
            QCOMPARE(app.lineShown(),
                     QString(completed[at]).remove(QRegularExpression("\\w+$")) + completed[at + 1]);
            QVERIFY(completions(app).isEmpty());
            for (auto left = app.lineShown().size(); left > 0; --left)
                QTest::keyClick(&app.script(), Qt::Key_Backspace);
        }
        app.key(Qt::Key_Space, Qt::ControlModifier);
        QVERIFY(completions(app).size() >= 7);
        app.picture("all-completions");
        app.key(Qt::Key_Escape);
        QVERIFY(completions(app).isEmpty() && app.script().hasFocus());
        QCOMPARE(app.lineShown(), "");
        if (call.isEmpty())
            return;
        app.type(call.toStdString());
        VERIFY_CONTAINS(tip(app), signature.toStdString());
        app.picture("signature");
        app.type("0); // objNew");
        COMPARE_TEXT(tip(app), "");
        QVERIFY(completions(app).isEmpty());
    }

    void completesLua() {
        ScriptDriver app("srb2");
        test::put("game/more.lua", "local tallness = 48\nfreeslot(\"MT_TOTEM\")\n");
        app.window->open({{"game/TEXTMAP", "game/objects.soc", "game/more.lua"}});
        QVERIFY(app.activate() && app.settle());
        QVERIFY(app.goToText("more.lua", "TOTEM\")\n", true));
        for (const auto& [typed, name] : {std::pair("mobji", "mobjinfo"),
                                          {"[MT_TOT", "MT_TOTEM"},
                                          {"].hei", "height"},
                                          {" = tall", "tallness"},
                                          {" addHo", "addHook"},
                                          {"(nil, function(mo) P_Insta", "P_InstaThrust"},
                                          {"(mo.spawnp", "spawnpoint"},
                                          {".stringa", "stringargs"},
                                          {" .. string.gs", "gsub"}}) {
            app.type(typed);
            QVERIFY2(offersFirst(app, name), name);
            app.key(Qt::Key_Tab);
        }
        QCOMPARE(app.lineShown(), "mobjinfo[MT_TOTEM].height = tallness addHook(nil, function(mo) "
                                  "P_InstaThrust(mo.spawnpoint.stringargs .. string.gsub");
    }

    void aLuaHookIsEditedWhileItPlays() {
        ScriptDriver app("srb2");
        QVERIFY(app.open("game/level.diorama"));
        const auto wasp = app.level().level().placements.size() - 1;
        app.key(Qt::Key_F5);
        QVERIFY(app.waitFor([&] { return app.frame() > 2; }));
        QVERIFY(app.live(wasp).position.z < 250);
        QVERIFY(app.goToText("wasp.lua", "*sin(2*turn)"));
        app.type("*FU*9+0");
        QVERIFY(app.waitFor([&] { return app.live(wasp).position.z > 300; }));
        QVERIFY(app.settle());
        QCOMPARE(app.problems(), "");
    }

    void goesToDefinitions_data() {
        addScriptColumns();
        // The file and the line that each name leads to.
        QTest::addColumn<QStringList>("names");
        QTest::addColumn<QString>("help");
        addScript("opensnes")
            << QStringList{"actorPatrol(B",     "actor.c",  "void actorPatrol(s16 speed) {",
                           "player);",          "beetle.c", "Player *player = playerTouching(slot);",
                           "objWorkspace.xofs", "object.h", "extern t_objs objWorkspace;"}
            << "The object that was loaded last";
        addScript("sm64") << QStringList{"BEETLE_SIGHT) {", "beetle.inc.c", "#define BEETLE_SIGHT",
                                         "oVelY",           "fields.h",     "#define oVelY"}
                          << "#define oVelY";
        addScript("galaxy") << QStringList{"walk(mHeading", "Scuttler.cpp", "void Scuttler::walk(",
                                           "mScale.y",      "actor.hpp",    "mScale"}
                            << "TVec3f mScale";
        addScript("papermario")
            << QStringList{"EVS_MakeEntities", "entity.c",     "EvtScript N(EVS_MakeEntities)",
                           "ExecWait",         "evt_macros.h", "#define ExecWait"}
            << "#define ExecWait(";
        addScript("srb2") << QStringList{"S_PROWLER_HOP\nPain", "objects.soc", "State S_PROWLER_HOP"}
                          << "Runs A_ZThrust. Lasts 17 tics";
    }
    void goesToDefinitions() {
        QFETCH(QString, engine);
        QFETCH(QString, file);
        QFETCH(QStringList, names);
        QFETCH(QString, help);
        ScriptDriver app(engine);
        QVERIFY(app.start());
        // The symbols are then of an older text, whose lines have moved.
        QVERIFY(app.goToText(file, ""));
        app.type("?");
        app.key(Qt::Key_Return);
        QVERIFY(app.settle());
        for (qsizetype at = 0; at < names.size(); at += 3) {
            for (const bool usesMouse : {false, true}) {
                QVERIFY(app.goToText(file, names[at]));
                usesMouse ? app.click(app.atCursor(), Qt::ControlModifier) : app.key(Qt::Key_F12);
                QVERIFY2(app.waitFor([&] {
                    return app.fileShown() == names[at + 1] && app.lineShown().contains(names[at + 2]);
                }),
                         qPrintable(app.fileShown() + ": " + app.lineShown()));
                QCOMPARE(app.script().isReadOnly(), app.script().file().isBuiltIn());
            }
        }
        QVERIFY(app.goToText(file, names[names.size() - 3]));
        app.key(Qt::Key_F1);
        QVERIFY(app.waitFor([&] { return !tip(app).empty(); }));
        VERIFY_CONTAINS(tip(app), help.toStdString());
        QVERIFY(!app.find<QWidget>("manual"));
        app.picture("help");

        app.goTo(app.actor());
        app.key(Qt::Key_F12);
        QVERIFY(app.script().hasFocus());
        QCOMPARE(app.script().file(), app.level().findType(app.placement(app.actor()).type)->span.file);
    }

    void findsAndReplaces_data() {
        addScriptColumns();
        for (const auto* engine : {"opensnes", "sm64", "galaxy", "papermario", "srb2"})
            addScript(engine);
    }
    void findsAndReplaces() {
        QFETCH(QString, engine);
        QFETCH(QString, file);
        ScriptDriver app(engine);
        const auto path = "game/" + file.toStdString();
        const std::string comment = engine == "srb2" ? "#" : "//";
        const auto withWords = [&](const std::string& first, const std::string& last,
                                   const std::string& rest) {
            return comment + " " + first + " caf\xE9\r\n" + comment + " Quux quuxes\n" + comment + " " +
                   last + "\r\n" + rest;
        };
        const auto rest = test::contents(path);
        test::put(path, withWords("quux", "quux", rest));
        QVERIFY(app.start());
        QVERIFY(app.goToText(file, "quux"));
        app.key(Qt::Key_F, Qt::ControlModifier);
        const auto count = [&] { return app.shown<QLabel>("matchCount")->text(); };
        QCOMPARE(app.shown<QLineEdit>("findText")->text(), "quux");
        QCOMPARE(count(), "4 found");
        app.key(Qt::Key_Return);
        app.key(Qt::Key_F3);
        QCOMPARE(count(), "2 of 4");
        QCOMPARE(app.script().textCursor().selectedText(), "Quux");
        app.key(Qt::Key_Return, Qt::ShiftModifier);
        app.click(app.middleOf(app.button("Previous match")));
        QCOMPARE(count(), "4 of 4");
        app.click(app.middleOf(app.button("Whole words")));
        QCOMPARE(count(), "3 of 3");
        app.click(app.middleOf(app.button("Match case")));
        QCOMPARE(count(), "2 of 2");
        app.key(Qt::Key_Escape);
        QVERIFY(app.script().hasFocus() && !app.shown<QLineEdit>("findText"));

        app.key(Qt::Key_H, Qt::ControlModifier);
        app.key(Qt::Key_Tab);
        app.type("a quux b");
        app.picture("replace");
        app.click(app.middleOf(app.button("Replace All")));
        QCOMPARE(QByteArray::fromStdString(app.text(path)),
                 QByteArray::fromStdString(withWords("a quux b", "a quux b", rest)));
        QVERIFY(app.command("undo"));
        QVERIFY(!app.level().workspace().isUnsaved());
        app.click(app.middleOf(app.button("Next match")));
        const bool isOnFirst = count() == "1 of 2";
        app.click(app.middleOf(app.button("Replace")));
        QCOMPARE(count(), isOnFirst ? "2 of 2" : "1 of 2");
        QVERIFY(app.command("save"));
        QVERIFY(test::contents(path) ==
                (isOnFirst ? withWords("a quux b", "quux", rest) : withWords("quux", "a quux b", rest)));
    }

    void keepsItsPlaceWhenTheFileChangesOutside_data() { findsAndReplaces_data(); }
    void keepsItsPlaceWhenTheFileChangesOutside() {
        QFETCH(QString, engine);
        QFETCH(QString, file);
        QFETCH(QString, line);
        ScriptDriver app(engine);
        const auto path = "game/" + file.toStdString();
        const std::string gap(60, '\n'), comment = engine == "srb2" ? "# new\n" : "// new\n";
        test::put(path, gap + test::contents(path) + gap);
        QVERIFY(app.start());
        QVERIFY(app.goToText(file, line, true));
        const auto shown = app.lineShown();
        const auto place = app.script().cursorRect();
        QVERIFY(app.script().verticalScrollBar()->value() > 0);
        test::put(path, comment + comment + test::contents(path) + comment);
        QVERIFY(app.waitFor([&] { return app.script().toPlainText().contains("new\n"); }));
        QCOMPARE(app.lineShown(), shown);
        QCOMPARE(app.script().cursorRect().topLeft(), place.topLeft());
    }

    void readsLocalsFromUnfinishedCode() {
        const auto namesAt = [](const std::string& code) {
            const auto context = editor::Code(code, editor::Language::C).contextAt(code.size());
            auto names = context.owner + ":";
            for (const auto& local : context.locals)
                names += " " + local.type + " " + local.name;
            return names;
        };
        COMPARE_TEXT(namesAt("int old(int a) { int b; }\nvoid f(struct Object *obj, unsigned n) { s16 x = "
                             "g(p * q, r), *y; "),
                     ": Object obj unsigned n s16 x s16 y");
        COMPARE_TEXT(namesAt("void A::f() { for (int i = 0; i < 2; i++) { int j; } /* int k; */ if (z) { "
                             "const TVec3<f32>& v = w; return u; "),
                     "A: TVec3 v");
        COMPARE_TEXT(namesAt("class B : public C { int m; void f(int a) { for (u8 i = 0; i < a; i++) { "),
                     "B: int a u8 i");
        COMPARE_TEXT(namesAt("}}) ;{ ("), ":");
    }

    void drawsGraphsWithoutOverlaps() {
        std::mt19937 random(7);
        for (std::size_t count = 2; count <= 40; count += count < 8 ? 1 : 8) {
            StateGraph graph;
            for (std::size_t state = 0; state < count; ++state) {
                graph.states.push_back({std::string(3 + random() % 12, 'a') + std::to_string(state),
                                        {},
                                        random() % 2 ? "detail" : ""});
                graph.transitions.push_back({state - std::min<std::size_t>(state, 1 + random() % 4), state});
                if (random() % 2 == 0)
                    graph.transitions.push_back({state, random() % 3 == 0 ? 0 : random() % (state + 1)});
            }
            for (const auto& size : {QSize(1200, 500), QSize(400, 900)}) {
                editor::GraphView view({});
                view.resize(size);
                view.setGraph(graph);
                view.fit();
                if (const auto folder = qEnvironmentVariable("DIORAMA_PICTURES"); !folder.isEmpty())
                    view.grab().save(QString("%1/graph-%2-%3.png").arg(folder).arg(count).arg(size.width()));
                for (std::size_t state = 0; state < count; ++state) {
                    const auto box = view.boxOf(state);
                    QVERIFY(QRectF(view.rect()).contains(box));
                    for (std::size_t other = 0; other < state; ++other)
                        QVERIFY(!box.intersects(view.boxOf(other)));
                    for (std::size_t way = 0; way < graph.transitions.size(); ++way) {
                        const auto arrow = view.arrowOf(way);
                        QCOMPARE(box.adjusted(-0.5, -0.5, 0.5, 0.5).contains(arrow.currentPosition()),
                                 graph.transitions[way].to == state);
                        QVERIFY(!QPainterPathStroker(QPen(Qt::black, 0.1))
                                     .createStroke(arrow)
                                     .intersects(box.adjusted(0.5, 0.5, -0.5, -0.5)));
                    }
                }
            }
        }
    }

    void showsTheStatesOfTheSelectedType_data() { test::addEngineRows(); }
    void showsTheStatesOfTheSelectedType() {
        QFETCH(QString, engine);
        ScriptDriver app(engine);
        QVERIFY(app.start());
        QVERIFY(app.command("showStates"));
        VERIFY_CONTAINS(app.shown<QLabel>("noGraph")->text().toStdString(), "Select an object");
        const auto index = placementWithStates(app);
        QVERIFY(index < app.count());
        app.goTo(index);
        QVERIFY(app.waitFor([&] { return app.shown<editor::GraphView>() != nullptr; }));
        auto& view = *app.shown<editor::GraphView>();
        app.click(app.middleOf(app.button("Show the whole graph")));
        const auto graph = view.graph();
        QCOMPARE(app.shown<QLabel>("graphNote") != nullptr, !graph.note.empty());
        const auto inWindow = [&](const QPointF& point) {
            return view.mapTo(app.window.get(), point.toPoint());
        };
        const auto isAt = [&](Span span) {
            return app.script().file() == span.file &&
                   app.script().spanAt(app.script().textCursor().position()).offset == span.offset;
        };
        const auto isWritten = [](const auto& part) { return bool(part.span.file); };
        if (const auto state = std::ranges::find_if(graph.states, isWritten); state != graph.states.end()) {
            app.click(inWindow(view.boxOf(state - graph.states.begin()).center()));
            QVERIFY(isAt(state->span));
        }
        if (const auto way = std::ranges::find_if(graph.transitions, isWritten);
            way != graph.transitions.end()) {
            app.click(inWindow(view.arrowOf(way - graph.transitions.begin()).pointAtPercent(0.3)));
            QVERIFY(isAt(way->span));
        }

        const auto box = view.boxOf(0);
        app.drag(inWindow(box.center()), {40, 10});
        QCOMPARE(view.boxOf(0).toRect().size(), box.toRect().size());
        QCOMPARE((view.boxOf(0).center() - box.center()).toPoint(), QPoint(40, 10));
        QWheelEvent wheel(box.center(), {}, {}, {0, 120}, Qt::NoButton, {}, Qt::NoScrollPhase, false);
        QApplication::sendEvent(&view, &wheel);
        QVERIFY(view.boxOf(0).width() > box.width() * 1.1);
        view.fit();

        QVERIFY(view.lit().empty());
        app.key(Qt::Key_F5);
        QVERIFY(app.waitFor([&] { return !app.live(index).state.empty(); }));
        QVERIFY(view.lit() == std::set{app.live(index).state});
        QVERIFY(std::ranges::count(graph.states, app.live(index).state, &StateGraph::State::name) == 1);
        app.picture("states");
        app.key(Qt::Key_F8);
        QVERIFY(view.lit().empty());
    }
};

QTEST_MAIN(ScriptsTest)
#include "scripts_test.moc"
