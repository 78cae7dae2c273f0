// Breakpoints, steps, variables and traps, in the real window.
#include <QTest>

#include "editor/debug/debugging.h"
#include "gui/script_driver.h"

#include <QCheckBox>
#include <QTabBar>
#include <QTabWidget>

using namespace diorama;
using editor::PlayMode;

namespace {

class DebugDriver : public test::ScriptDriver {
public:
    using ScriptDriver::ScriptDriver;

    editor::Debugging& debugging() const { return editor::Debugging::of(level()); }
    /// Does something that should lead to a new stop.
    bool stopsAfter(const std::function<void()>& act) const {
        const auto before = debugging().pause();
        act();
        const bool stops = waitFor([&] {
            return debugging().pause() && debugging().pause() != before && shown<QLabel>("debugStatus");
        });
        QTest::qWait(20);
        return stops;
    }
    bool stopsAfter(Qt::Key pressed, Qt::KeyboardModifiers modifiers = {}) const {
        return stopsAfter([&] { key(pressed, modifiers); });
    }
    std::string stoppedLine() const {
        return script()
            .document()
            ->findBlockByNumber(script().stoppedLine() - 1)
            .text()
            .trimmed()
            .toStdString();
    }
    std::string status() const { return shown<QLabel>("debugStatus")->text().toStdString(); }
    std::string breakpoints() const {
        QStringList rows;
        for (const auto* row : find<QListWidget>("breakpoints")->findItems("", Qt::MatchContains))
            rows << row->text();
        return rows.join(", ").toStdString();
    }
    QTreeWidgetItem* variable(const QString& name) const {
        return find<QTreeWidget>("variables")
            ->findItems(name, Qt::MatchExactly | Qt::MatchRecursive)
            .value(0);
    }
    QString valueOf(const QString& name) const {
        return variable(name) ? variable(name)->text(1) : "(missing)";
    }
    void enter(const QString& field, const QString& words) const {
        click(middleOf(shown<QLineEdit>(field)));
        type(words.toStdString());
        key(Qt::Key_Return);
    }
    void showBreakpoints() const {
        const auto* tabs = shown<QTabWidget>("debugLists")->tabBar();
        click(tabs->mapTo(window.get(), tabs->tabRect(1).center()));
    }
    void clickMargin() const {
        click({middleOf(script().findChild<QWidget*>("margin")).x(), atCursor().y()});
    }
    void insertOnDisk(const QString& file, const QString& line, const QString& code) const {
        auto bytes = test::contents("game/" + file.toStdString());
        test::put("game/" + file.toStdString(),
                  bytes.insert(bytes.find(line.toStdString()), code.toStdString()));
    }
};

void addPlaceColumns() {
    QTest::addColumn<QString>("engine");
    QTest::addColumn<QString>("file");
    QTest::addColumn<QString>("line");
}

QTestData& addPlace(const char* engine, const char* file, const char* line) {
    return QTest::newRow(engine) << engine << file << line;
}

} // namespace

class DebuggingTest : public QObject {
    Q_OBJECT

public:
    static void initMain() { editor::prepareApplication(); }

private Q_SLOTS:
    void stopsStepsAndShowsVariables_data() {
        addPlaceColumns();
        // The lines after F11, F10 and Shift+F11.
        QTest::addColumn<QStringList>("steps");
        QTest::addColumn<QStringList>("watch");
        // A variable to open, and one of its parts.
        QTest::addColumn<QStringList>("parts");
        addPlace("opensnes", "beetle.c", "actorPatrol(BEETLE_SPEED);")
            << QStringList{"if (actorX() <=", "else if (actorX()", "actorFall(slot);"}
            << QStringList{"objWorkspace.width", "12"} << QStringList{"objWorkspace", "yofs", "6"};
        addPlace("sm64", "behavior_data.c", "CALL_NATIVE(bhv_hills_beetle_loop)")
            << QStringList{"cur_obj_update_floor", "cur_obj_call_action_function", "END_LOOP()"}
            << QStringList{"o->oHealth", "1"} << QStringList{"o", "hurtboxRadius", "65"};
        addPlace("galaxy", "actors/Scuttler.cpp", "walk(mHeading, sW")
            << QStringList{"MR::turnDirectionDegree", "MR::addVelocityMove", "if (MR::isNearPlayer"}
            << QStringList{"acceleration", "0.25"} << QStringList{"this", "mScale", "{1, 1, 1}"};
        addPlace("papermario", "main.c", "ExecWait(N(EVS_MakeEntities))")
            << QStringList{"Call(MakeEntity", "Call(", "Call(N(BringPartner))"}
            << QStringList{"MF_GateOpen", "0"} << QStringList{"script", "timeScale", "1"};
        addPlace("srb2", "objects.soc", "State S_PROWLER_RUN1")
            << QStringList{"State S_PROWLER_RUN2", "State S_PROWLER_RUN1", "State S_PROWLER_RUN2"}
            << QStringList{"actor.health", "2"} << QStringList{"info", "Speed", "6"};
    }
    void stopsStepsAndShowsVariables() {
        QFETCH(QString, engine);
        QFETCH(QString, file);
        QFETCH(QString, line);
        QFETCH(QStringList, steps);
        QFETCH(QStringList, watch);
        QFETCH(QStringList, parts);
        DebugDriver app(engine);
        QVERIFY(app.start());
        QVERIFY(app.goToText(file, line));
        app.clickMargin();
        VERIFY_CONTAINS(app.breakpoints(),
                        fmt::format(" line {}", app.script().textCursor().blockNumber() + 1));
        QVERIFY(!app.action("stepOver").isEnabled());
        QVERIFY(app.stopsAfter(Qt::Key_F5));
        QCOMPARE(app.preview().mode(), PlayMode::Paused);
        VERIFY_CONTAINS(app.stoppedLine(), line.toStdString());
        VERIFY_CONTAINS(app.status(), "Breakpoint");
        if (const auto& object = app.debugging().pause()->object)
            VERIFY_CONTAINS(app.status(), app.level().titleOf(object->type).toStdString());
        // Keys that were held for the game must not reach the text.
        QVERIFY(!app.script().hasFocus());
        app.key(Qt::Key_F9);
        COMPARE_TEXT(app.breakpoints(), "");

        QVERIFY(app.stopsAfter(Qt::Key_F11));
        VERIFY_CONTAINS(app.stoppedLine(), steps[0].toStdString());
        app.enter("newWatch", watch[0]);
        app.enter("newWatch", parts[0]);
        QCOMPARE(app.valueOf(watch[0]), watch[1]);
        auto* variables = app.shown<QTreeWidget>("variables");
        variables->setFocus();
        variables->setCurrentItem(app.variable(parts[0]));
        app.key(Qt::Key_Right);
        QCOMPARE(app.valueOf(parts[1]), parts[2]);
        app.picture("stopped");
        QVERIFY(app.stopsAfter(Qt::Key_F10));
        VERIFY_CONTAINS(app.stoppedLine(), steps[1].toStdString());
        QCOMPARE(app.valueOf(parts[1]), parts[2]);
        if (const auto* stack = app.shown<QTreeWidget>("callStack"); engine != "srb2") {
            app.click(app.rowOf(stack, 1));
            VERIFY_CONTAINS(app.stoppedLine(), line.toStdString());
        }
        QVERIFY(app.stopsAfter(Qt::Key_F11, Qt::ShiftModifier));
        VERIFY_CONTAINS(app.stoppedLine(), steps[2].toStdString());

        const auto parkedIn = app.debugging().pause()->frame;
        int starts = 0;
        connect(&app.preview(), &editor::Preview::started, this, [&] { ++starts; });
        app.key(Qt::Key_F5);
        QVERIFY(app.waitFor([&] { return app.frame() > parkedIn + 3; }));
        QCOMPARE(starts, 0);
        QCOMPARE(app.script().stoppedLine(), 0);
        QVERIFY(!app.level().workspace().isUnsaved());
    }

    void breakpointsFollowEditsAndLast_data() {
        addPlaceColumns();
        addPlace("opensnes", "beetle.c", "actorFall(slot);");
        addPlace("sm64", "behaviors/beetle.inc.c", "cur_obj_move_standard");
        addPlace("galaxy", "actors/Scuttler.cpp", "MR::reboundVelocity");
        addPlace("papermario", "entity.c", "if (evt_get_variable");
        addPlace("srb2", "objects.soc", "State S_PROWLER_RUN2");
    }
    void breakpointsFollowEditsAndLast() {
        QFETCH(QString, engine);
        QFETCH(QString, file);
        QFETCH(QString, line);
        DebugDriver app(engine);
        QVERIFY(app.start());
        QVERIFY(app.goToText(file, line));
        const int number = app.script().textCursor().blockNumber() + 1;
        const auto row = [&](int moved) {
            return fmt::format("{} line {}", app.fileShown().toStdString(), number + moved);
        };
        app.key(Qt::Key_F9);
        QVERIFY(app.stopsAfter(Qt::Key_F5));

        // An edit lets the parked frame finish, and the run stays paused.
        QVERIFY(app.goToText(file, ""));
        app.key(Qt::Key_Return);
        app.key(Qt::Key_Return);
        COMPARE_TEXT(app.breakpoints(), row(2));
        QVERIFY(app.settle());
        QVERIFY(!app.debugging().pause());
        QCOMPARE(app.preview().mode(), PlayMode::Paused);
        QVERIFY(app.stopsAfter(Qt::Key_F5));
        VERIFY_CONTAINS(app.stoppedLine(), line.toStdString());

        app.key(Qt::Key_F8);
        QCOMPARE(app.preview().mode(), PlayMode::Stopped);
        QCOMPARE(app.script().stoppedLine(), 0);
        QVERIFY(app.stopsAfter(Qt::Key_F5));
        QVERIFY(app.command("save"));

        // It closes while it is parked, and the file changes before it opens again.
        app.window = std::make_unique<editor::MainWindow>(builtInEngines());
        app.window->show();
        app.insertOnDisk(file, "", "\n");
        QVERIFY(app.start());
        QVERIFY(app.stopsAfter(Qt::Key_F5));
        COMPARE_TEXT(app.breakpoints(), row(3));
        VERIFY_CONTAINS(app.stoppedLine(), line.toStdString());
    }

    void breaksOnAFieldOfTheSelectedObject_data() {
        addPlaceColumns();
        QTest::addColumn<QString>("field");
        QTest::addColumn<QString>("change");
        addPlace("opensnes", "beetle.c", "actorFall(slot);") << "tempo" << "objWorkspace.tempo += 2;";
        addPlace("sm64", "behaviors/beetle.inc.c", "cur_obj_move_standard")
            << "oHealth" << "o->oHealth += 2;";
        addPlace("galaxy", "actors/Scuttler.cpp", "MR::reboundVelocity") << "mScale.x" << "mScale.x += 0.5f;";
        addPlace("papermario", "npc.c", "Call(BasicAI_Main")
            << "npcVar1" << "Loop(0) Add(LVar0, 1) Call(SetSelfVar, 1, LVar0) Wait(1) EndLoop";
        addPlace("srb2", "objects.soc", "State S_PROWLER_RUN2") << "state" << "";
    }
    void breaksOnAFieldOfTheSelectedObject() {
        QFETCH(QString, engine);
        QFETCH(QString, file);
        QFETCH(QString, line);
        QFETCH(QString, field);
        QFETCH(QString, change);
        DebugDriver app(engine);
        app.insertOnDisk(file, line, change + '\n');
        QVERIFY(app.start());
        QVERIFY(app.goToText(file, change.isEmpty() ? line : change));
        app.key(Qt::Key_F9);
        QVERIFY(app.stopsAfter(Qt::Key_F5));
        const auto object = app.debugging().pause()->object.value();

        // Another object's code is never on that line.
        const auto& all = app.level().level().placements;
        app.level().select(
            {std::ranges::find_if(all, [&](const Placement& each) { return each.type != object.type; })->id});
        app.showBreakpoints();
        app.click(app.shown<QCheckBox>("onlySelected")->mapTo(app.window.get(), QPoint(8, 8)));
        QVERIFY(app.debugging().isOnlySelected());
        const auto frame = app.debugging().pause()->frame;
        app.key(Qt::Key_F5);
        QVERIFY(app.waitFor([&] { return app.frame() > frame + 6; }));
        QVERIFY(app.stopsAfter([&] { app.level().select({object.placement.value()}); }));
        QCOMPARE(app.debugging().pause()->object->id, object.id);

        QVERIFY(app.command("clearBreakpoints"));
        app.showBreakpoints();
        app.enter("fieldBreak", "noSuchField");
        VERIFY_CONTAINS(app.note(), "no field 'noSuchField'");
        app.key(Qt::Key_A, Qt::ControlModifier);
        app.type(field.toStdString());
        app.key(Qt::Key_Return);
        VERIFY_CONTAINS(app.breakpoints(), field.toStdString() + " of ");
        QVERIFY(app.stopsAfter(Qt::Key_F5));
        VERIFY_CONTAINS(app.status(), field.toStdString() + " changed from ");
        COMPARE_TEXT(app.stoppedLine(), (change.isEmpty() ? line : change).toStdString());
        app.showBreakpoints();
        app.picture("field");
        app.click(app.rowOf(app.shown<QListWidget>("breakpoints"), 0));
        app.key(Qt::Key_Delete);
        COMPARE_TEXT(app.breakpoints(), "");
        QVERIFY(!app.level().workspace().isUnsaved());
    }

    void opensATrapAtItsLine_data() {
        addPlaceColumns();
        QTest::addColumn<QString>("code");
        QTest::addColumn<QStringList>("local");
        const QString divides =
            "{ static int turns; int some = 7;\nif (++turns == 30) some /= turns - 30; }\n";
        addPlace("opensnes", "beetle.c", "actorFall(slot);") << divides << QStringList{"some", "7"};
        addPlace("sm64", "behaviors/beetle.inc.c", "cur_obj_move_standard")
            << divides << QStringList{"some", "7"};
        addPlace("galaxy", "actors/Scuttler.cpp", "MR::reboundVelocity")
            << divides << QStringList{"some", "7"};
        addPlace("papermario", "main.c", "Call(N(Bring") << "Wait(5) Set(LVar1, 7)\nDiv(LVar1, LVar9)\n"
                                                         << QStringList{"LVar1", "7"};
        addPlace("srb2", "objects.soc", "Level 1") << "\nState S_PROWLER_RUN2\nAction = A_RandomState\nVar1 "
                                                      "= S_PROWLER_RUN2\nVar2 = S_PROWLER_RUN2\n\n"
                                                   << QStringList{"Duration", "2"};
    }
    void opensATrapAtItsLine() {
        QFETCH(QString, engine);
        QFETCH(QString, file);
        QFETCH(QString, line);
        QFETCH(QString, code);
        QFETCH(QStringList, local);
        DebugDriver app(engine);
        app.insertOnDisk(file, line, code);
        QVERIFY(app.start());
        QVERIFY(app.stopsAfter(Qt::Key_F5));
        const auto frame = app.frame();
        for (const bool isAgain : {false, true}) {
            VERIFY_CONTAINS(app.status(), "Trap: ");
            COMPARE_TEXT(app.stoppedLine(), code.section('\n', 1, 1).toStdString());
            QCOMPARE(app.valueOf(local[0]), local[1]);
            QVERIFY(!app.shown<QTreeWidget>("callStack")->visibleRegion().isEmpty());
            QVERIFY(!app.action("stepOver").isEnabled());
            if (isAgain)
                break;
            app.picture("trap");
            app.preview().seek(frame - 3);
            QVERIFY(app.waitFor([&] { return app.frame() == frame - 3; }));
            QCOMPARE(app.preview().moment()->length, frame);
            QCOMPARE(app.script().stoppedLine(), 0);
            // Another frame with the debugger makes it forget the trap, which a seek then reaches without it.
            app.preview().step(1);
            QVERIFY(app.waitFor([&] { return app.frame() == frame - 2; }));
            app.preview().seek(frame);
            QVERIFY(app.waitFor([&] { return app.frame() == frame && app.button("Show the Call Stack"); }));
            QVERIFY(app.stopsAfter([&] { app.button("Show the Call Stack")->click(); }));
        }
        QCOMPARE(app.frame(), frame);
    }
};

QTEST_MAIN(DebuggingTest)
#include "debugging_test.moc"
