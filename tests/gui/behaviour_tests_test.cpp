// Behaviour tests, and changing a run by hand.
#include <QTest>

#include "gui/any_engine.h"

#include <QInputDialog>
#include <QTextBlock>

#include <glm/geometric.hpp>

using namespace diorama;
using test::addEngineRows;
using test::AnyEngine;
using test::contents;

namespace {

bool pauseAt(const AnyEngine& app, std::uint32_t frame) {
    app.preview().step(static_cast<int>(frame - app.frame()));
    return app.waitFor([&] { return app.frame() == frame && !app.preview().isBusy(); });
}

/// Once they have all run.
std::string verdicts(const AnyEngine& app) {
    QString text;
    app.waitFor([&] {
        text.clear();
        for (QTreeWidgetItemIterator row(app.find<QTreeWidget>("tests")); *row; ++row)
            text += (*row)->text(0) + ": " + (*row)->text(1).trimmed() + '\n';
        return !text.contains("Running");
    });
    return text.toStdString();
}

void nameTheTest(const AnyEngine& app, const QString& name) {
    app.onDialog([=](QDialog& dialog) {
        static_cast<QInputDialog&>(dialog).setTextValue(name);
        dialog.accept();
    });
}

} // namespace

class BehaviourTestsTest : public QObject {
    Q_OBJECT

public:
    static void initMain() { editor::prepareApplication(); }

private Q_SLOTS:
    void expectationsAreAddedByPointing_data() { addEngineRows(); }
    void expectationsAreAddedByPointing() {
        QFETCH(QString, engine);
        AnyEngine app(engine);
        QVERIFY(app.start() && app.command("runTests"));
        QVERIFY2(verdicts(app).find("Passed") != std::string::npos &&
                     verdicts(app).find("Failed") == std::string::npos,
                 verdicts(app).c_str());
        const auto actor = app.actor();
        app.goTo(actor);
        QVERIFY(pauseAt(app, 30));
        nameTheTest(app, "It is / there");
        app.key(Qt::Key_K, Qt::ControlModifier);
        QVERIFY(app.pick("is alive") && app.waitFor([&] { return app.window->isWindowModified(); }) &&
                app.activate());
        VERIFY_CONTAINS(verdicts(app), "It is there: Passed");

        app.goTo(actor);
        app.key(Qt::Key_K, Qt::ControlModifier);
        QVERIFY(app.pick("never leaves"));
        app.drag(app.inView(0.9, 0.9), {12, 12});
        const std::string file = "game/tests/it-is-there.replay";
        QVERIFY(app.waitFor([&] { return app.text(file).find("inside") != std::string::npos; }));
        VERIFY_CONTAINS(verdicts(app), "It is there: Failed in frame ");
        VERIFY_CONTAINS(app.text(file),
                        fmt::format("at 30 placement {0} alive\nalways placement {0} inside ", actor));
        app.picture("tests");
        app.command("undo");

        app.answer("OK");
        app.key(Qt::Key_K, Qt::ControlModifier);
        QVERIFY(app.pick("pool stays"));
        QVERIFY(app.waitFor([&] { return app.text(file).find("always pool < ") != std::string::npos; }));
        VERIFY_CONTAINS(verdicts(app), "It is there: Passed");
    }

    void aBrokenBehaviourFailsAndOpensAtItsFirstBadFrame() {
        AnyEngine app("opensnes");
        QVERIFY(app.start());
        app.append("game/beetle.c", "\n");
        QVERIFY(app.retype("actorPatrol(BEETLE_SPEED)", "objWorkspace.xvel = 0x100") &&
                app.command("runTests"));
        const auto text = QString::fromStdString(verdicts(app));
        VERIFY_CONTAINS(text.toStdString(), "'beetle.c' has changed since this was recorded");
        auto* rows = app.find<QTreeWidget>("tests");
        auto* failed = rows->findItems("Failed in frame", Qt::MatchStartsWith, 1).at(0);
        const auto frame = failed->text(1).trimmed().section(' ', -1).toUInt();
        QVERIFY(frame > 1);
        app.click(app.rowOf(rows, rows->indexOfTopLevelItem(failed)));
        QVERIFY(app.waitFor(
            [&] { return app.frame() == frame && app.preview().mode() == editor::PlayMode::Paused; }));
        QVERIFY(app.script().textCursor().block().text().contains("placement"));
        QCOMPARE(app.level().selection().size(), 1U);
        app.picture("failure");
    }

    void objectsAreCarriedAndDroppedInForOneRun_data() { addEngineRows(); }
    void objectsAreCarriedAndDroppedInForOneRun() {
        QFETCH(QString, engine);
        AnyEngine app(engine);
        QVERIFY(app.start());
        const auto actor = app.actor();
        QVERIFY(pauseAt(app, 5));
        app.goTo(actor);
        QVERIFY(app.command("thisRun"));
        const auto before = app.live(actor);
        const auto items = sceneItems(app.level());
        app.drag(app.at(std::ranges::find(items, before.id, &editor::Item::live)->worldBody().centre()),
                 {-70, 0});
        QVERIFY(app.waitFor(
            [&] { return app.live(actor).position != before.position && !app.preview().isBusy(); }));

        const auto alike = [&] {
            return std::ranges::count(app.preview().moment()->frame.objects, before.type, &LiveObject::type);
        };
        const auto count = alike();
        app.pickType(app.placement(actor).type);
        app.click(app.inView(0.7, 0.6));
        QVERIFY2(app.waitFor([&] { return alike() == count + 1; }), qPrintable(app.problems()));
        app.picture("carried");

        QVERIFY(app.waitFor([&] { return app.shown<QLineEdit>("live x"); }));
        const int x = static_cast<int>(before.position.x) + 3;
        app.click(app.middleOf(app.shown<QLineEdit>("live x")));
        app.key(Qt::Key_A, Qt::ControlModifier);
        app.type(std::to_string(x));
        app.key(Qt::Key_Return);
        QVERIFY(app.waitFor([&] { return app.live(actor).position.x == x; }));
        QVERIFY(!app.window->isWindowModified());

        // What was done by hand is input, so a test made of this run sees the same world.
        QVERIFY(pauseAt(app, 12));
        nameTheTest(app, "By hand");
        app.command("expect");
        QVERIFY(app.pick("is just here") && app.waitFor([&] { return app.window->isWindowModified(); }));
        VERIFY_CONTAINS(contents("game/tests/by-hand.replay"), "\nspawn 6 ");
        VERIFY_CONTAINS(verdicts(app), "By hand: Passed");
        QVERIFY(app.command("stop") && !app.action("thisRun").isChecked());
    }
};

QTEST_MAIN(BehaviourTestsTest)
#include "behaviour_tests_test.moc"
