#include <QTest>

#include "gui/driver.h"
#include "plugins/sm64/little_game.h"

namespace diorama::test {

class CheckoutTest : public QObject {
    Q_OBJECT

public:
    static void initMain() { editor::prepareApplication(); }

private Q_SLOTS:
    void opensALevelAndMendsABrokenBehaviour() {
        const auto tests = std::filesystem::current_path();
        const Scratch scratch;
        Driver user({1280, 720}, "sm64");
        std::filesystem::remove_all("game");
        copyLittleGame(tests);
        const std::string roller = "game/src/game/behaviors/roller.inc.c";
        put(roller, "void bhv_roller_loop(void) { o->oPosZ += sStrode; }\n");

        QVERIFY(user.window->open({{"game"}}));
        auto* picker = user.find<QWidget>("picker");
        QVERIFY(picker && !user.window->level());
        QCOMPARE(picker->findChild<QTreeWidget*>()->topLevelItem(0)->text(1), "LEVEL_MEADOW");
        QTest::keyClick(picker->findChild<QLineEdit*>(), Qt::Key_Return);
        QVERIFY(Driver::waitFor([&] { return user.window->level() != nullptr; }));
        QVERIFY(user.activate() && user.settle());
        VERIFY_CONTAINS(user.problems().toStdString(), "'sStrode' is not declared");

        const auto index = user.firstOf("bhvRoller");
        user.level().select({user.placement(index).id});
        const auto labelWith = [&](const QString& words) {
            const auto labels = user.window->findChildren<QLabel*>();
            const auto found = std::ranges::find_if(labels, [&](const QLabel* label) {
                return label->isVisible() && label->text().contains(words);
            });
            return found == labels.end() ? nullptr : *found;
        };
        QVERIFY(Driver::waitFor([&] { return labelWith("Does not run: 'bhv_roller_loop'") != nullptr; }));
        Q_EMIT labelWith("Show what stops it")->linkActivated("#");
        auto& script = user.script();
        script.moveCursor(QTextCursor::Start);
        QVERIFY(script.find("sStrode"));
        script.insertPlainText("sStride");
        QVERIFY(Driver::waitFor([&] { return user.level().findType("bhvRoller")->whyNotRunning.empty(); }));
        user.preview().step(10);
        QVERIFY(Driver::waitFor([&] { return user.frame() == 10; }));
        QCOMPARE(user.live(index).position.z, 30.0);
    }
};

} // namespace diorama::test

QTEST_MAIN(diorama::test::CheckoutTest)
#include "checkout_test.moc"
