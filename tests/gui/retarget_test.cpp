#include <QTest>

#include "editor/look/theme.h"
#include "gui/driver.h"

#include <QComboBox>
#include <QDoubleSpinBox>
#include <QPushButton>

namespace diorama::test {

class RetargetTest : public QObject {
    Q_OBJECT

    /// Finds the command by its name, and lets `drive` use the dialog, which it must close.
    static bool useDialog(Driver& user, const std::function<void(QDialog&)>& drive) {
        bool isDone = false;
        QTimer timer;
        connect(&timer, &QTimer::timeout, &timer, [&] {
            auto* dialog = user.find<QDialog>("retarget");
            if (!dialog || !dialog->isVisible() || status(*dialog).isEmpty())
                return;
            timer.stop();
            drive(*dialog);
            if (dialog->isVisible())
                dialog->reject();
            isDone = true;
        });
        timer.start(20);
        user.key(Qt::Key_P, Qt::ControlModifier | Qt::ShiftModifier);
        return pick("another engine") && Driver::waitFor([&] { return isDone; });
    }

    static bool pick(const QString& words) {
        if (!Driver::waitFor([] { return QApplication::activePopupWidget() != nullptr; }))
            return false;
        auto* popup = QApplication::activePopupWidget();
        QTest::keyClicks(popup->findChild<QLineEdit*>(), words);
        picture("picker", *popup);
        QTest::keyClick(popup->findChild<QLineEdit*>(), Qt::Key_Return);
        return true;
    }

    static QString status(const QDialog& dialog) { return dialog.findChild<QLabel*>("status")->text(); }

    static bool says(const QDialog& dialog, const QString& words) {
        return Driver::waitFor([&] { return status(dialog).contains(words); });
    }

    static QString rowsOf(const QDialog& dialog, const QString& name) {
        QString text;
        for (QTreeWidgetItemIterator row(dialog.findChild<QTreeWidget*>(name)); *row; ++row)
            text += (*row)->text(0) + '|' + (*row)->text(1) + '|' + (*row)->text(2) + '\n';
        return text;
    }

    static QPushButton* button(const QDialog& dialog, const QString& text) {
        const auto buttons = dialog.findChildren<QPushButton*>();
        return *std::ranges::find(buttons, text, &QPushButton::text);
    }

    static void clickCell(const QDialog& dialog, int row, int column) {
        auto* rules = dialog.findChild<QTreeWidget*>("type rules");
        QTest::mouseClick(rules->viewport(), Qt::LeftButton, {},
                          rules->visualRect(rules->model()->index(row, column)).center());
    }

    static void typeFields(const QDialog& dialog, int row, const QString& text) {
        clickCell(dialog, row, 3);
        auto* field = dialog.findChild<QTreeWidget*>("type rules")->findChildren<QLineEdit*>().last();
        QTest::keyClicks(field, text);
        QTest::keyClick(field, Qt::Key_Return);
    }

    /// Runs `fill` on the dialog that opens over this one.
    static void answerOver(QDialog& dialog, const std::function<void(QDialog&)>& fill) {
        auto* timer = new QTimer(&dialog);
        connect(timer, &QTimer::timeout, timer, [=, &dialog] {
            auto* top = QApplication::activeModalWidget();
            if (top == &dialog || !(qobject_cast<QFileDialog*>(top) || qobject_cast<QMessageBox*>(top)))
                return;
            timer->stop();
            fill(*qobject_cast<QDialog*>(top));
        });
        timer->start(20);
    }

    static void chooseFile(QDialog& dialog, const QString& buttonText, const QString& path) {
        answerOver(dialog, [=](QDialog& files) {
            files.findChild<QLineEdit*>()->setText(QDir(path).absolutePath());
            files.accept();
        });
        button(dialog, buttonText)->click();
    }

    static void picture(const QString& name, QWidget& widget) {
        if (const auto folder = qEnvironmentVariable("DIORAMA_PICTURES"); !folder.isEmpty()) {
            QTest::qWait(100);
            widget.grab().save(QString("%1/retarget-%2.png").arg(folder, name));
        }
    }

public:
    static void initMain() { editor::prepareApplication(); }

private Q_SLOTS:
    void mapsTypesAndOpensTheResult() {
        Driver user({1280, 720});
        editor::applyTheme(editor::ThemeChoice::Dark);
        QVERIFY(user.open("game/level.diorama"));
        const auto saved = contents("game/res/level.tmj");
        QVERIFY(user.level().apply("Delete", Edit{.removes = {user.placement(5).id}}) && user.settle());

        QVERIFY(useDialog(user, [&](QDialog& dialog) {
            QTest::keyClicks(dialog.findChild<QComboBox*>("engine"), "Sonic");
            QVERIFY(says(dialog, "15 of 19 objects go from OpenSNES to Sonic"));
            VERIFY_CONTAINS(rowsOf(dialog, "type rules").toStdString(),
                            "Beetle|2|Left out ▾\nBurr|2|Left out ▾\nGem|10|Ring");
            VERIFY_CONTAINS(rowsOf(dialog, "losses").toStdString(), "Beetle (1): not mapped|2");

            clickCell(dialog, 1, 2);
            QVERIFY(pick("prowl") && says(dialog, "17 of 19"));
            QVERIFY(!rowsOf(dialog, "losses").contains("Beetle (1)"));
            VERIFY_CONTAINS(rowsOf(dialog, "losses").toStdString(), "minx|2");
            typeFields(dialog, 1, "hp=1");
            QVERIFY(says(dialog, "no field 'hp'") && !button(dialog, "Export")->isEnabled());
            picture("error", dialog);
            typeFields(dialog, 1, "angle=180");
            dialog.findChild<QDoubleSpinBox*>("scale")->setValue(2);
            QTest::keyClick(dialog.findChild<QComboBox*>("view"), Qt::Key_Down);
            QTest::keyClicks(dialog.findChild<QLineEdit*>("offset x"), "-400");
            QVERIFY(says(dialog, "Scale 2; top view; turn 0; offset -400,"));
            picture("dark", dialog);

            chooseFile(dialog, "Save Type Map…", "mine.csv");
            VERIFY_CONTAINS(contents("mine.csv"), "type,1,3200,angle=180,Beetle becomes Prowler\n");
            auto* rules = dialog.findChild<QTreeWidget*>("type rules");
            rules->setCurrentItem(rules->topLevelItem(1), 0);
            QTest::keyClick(rules, Qt::Key_Return);
            QVERIFY(dialog.isVisible() && pick("left out") && says(dialog, "15 of 19"));
            chooseFile(dialog, "Load Type Map…", "mine.csv");
            QVERIFY(says(dialog, "17 of 19"));
            button(dialog, "Export and Open")->click();
        }));
        QVERIFY(Driver::waitFor([&] { return user.level().description().id == "srb2"; }));
        QCOMPARE(user.count(), 17U);
        const auto& prowler = user.placement(user.firstOf("3200"));
        QCOMPARE(prowler.position.x, 152 * 2 - 400.0);
        QCOMPARE(prowler.rotation.z, 180.0);
        QVERIFY(QFile::exists("game-srb2/addon.pk3"));
        COMPARE_TEXT(contents("game-srb2/opensnes-to-srb2.csv"), contents("mine.csv"));
        COMPARE_TEXT(contents("game/res/level.tmj"), saved);
    }

    void takesUpTheFoldersMapAndSparesWork() {
        Driver user({1280, 720}, "sm64");
        editor::applyTheme(editor::ThemeChoice::Light);
        QVERIFY(user.open("game/level.diorama"));
        const std::string map = "from;to\nbhvHillsTree;Lantern\nbhvYellowCoin;Gem\n";
        put("game-opensnes/sm64-to-opensnes.csv", map);
        put("game-opensnes/level.o16", "mine");
        QVERIFY(useDialog(user, [&](QDialog& dialog) {
            QVERIFY(says(dialog, "21 of 33 objects go from Super Mario 64 to OpenSNES"));
            VERIFY_CONTAINS(rowsOf(dialog, "losses").toStdString(), "Height is lost, seen from above");
            picture("light", dialog);
            QString refusal;
            answerOver(dialog, [&](QDialog& box) {
                for (const auto* label : box.findChildren<QLabel*>())
                    refusal += label->text();
                box.accept();
            });
            button(dialog, "Export")->click();
            VERIFY_CONTAINS(refusal.toStdString(), "may be your work");
            QVERIFY(dialog.isVisible() && contents("game-opensnes/level.o16") == "mine");
            QFile::remove("game-opensnes/level.o16");
            button(dialog, "Export")->click();
        }));
        // Five words for each object and the player's start, and one to end the table.
        QCOMPARE(contents("game-opensnes/level.o16").size(), 22U * 10 + 2);
        COMPARE_TEXT(contents("game-opensnes/sm64-to-opensnes.csv"), map);
        COMPARE_TEXT(user.level().description().id, "sm64");
    }
};

} // namespace diorama::test

QTEST_MAIN(diorama::test::RetargetTest)
#include "retarget_test.moc"
