// The viewport and the panels, while stopped and in play.
#include <QTest>

#include "gui/driver.h"

#include <QMimeData>
#include <QToolButton>

using namespace diorama;
using test::Driver;

namespace {

// Rows of the starter level.
constexpr std::size_t beetle = 1;
constexpr std::size_t burr = 3;
constexpr std::size_t firstGem = 5;

} // namespace

class EditingTest : public QObject {
    Q_OBJECT

    std::unique_ptr<Driver> app;

    Value field(std::size_t index, std::string_view name) const {
        return app->placement(index).find(name)->value;
    }
    static Value number(int value) { return std::int64_t{value}; }
    void undo() const { app->key(Qt::Key_Z, Qt::ControlModifier); }

public:
    static void initMain() { editor::prepareApplication(); }

private Q_SLOTS:
    void init() {
        app = std::make_unique<Driver>();
        QVERIFY(app->open());
    }
    void cleanup() { app.reset(); }

    void clicksAndBoxesSelect() {
        const auto& selection = app->level().selection();
        app->click(app->objectAt(beetle));
        app->click(app->objectAt(burr), Qt::ShiftModifier);
        QCOMPARE(selection, (Selection{app->placement(beetle).id, app->placement(burr).id}));
        app->click(app->objectAt(beetle), Qt::ControlModifier);
        QCOMPARE(selection, Selection{app->placement(burr).id});
        app->click(app->at(60, 40));
        QVERIFY(selection.empty());
        app->drag(app->at(6, 110), app->units(50, 30));
        QCOMPARE(selection, (Selection{app->placement(firstGem).id, app->placement(firstGem + 1).id}));
        QCOMPARE(app->find<QTreeView>("outliner")->selectionModel()->selectedRows().size(), 2);
        QVERIFY(!app->level().workspace().isUnsaved());
    }

    void aMoveSnapsCarriesTheRangeAndIsOneStep() {
        app->drag(app->objectAt(beetle), app->units(-19, 2));
        QCOMPARE(app->placement(beetle).position, Vec3(136, 192, 0));
        QCOMPARE(field(beetle, "minx"), number(104));
        app->drag(app->objectAt(beetle), app->units(3, -5), Qt::ControlModifier);
        QCOMPARE(app->placement(beetle).position, Vec3(139, 187, 0));
        undo();
        undo();
        QVERIFY(!app->window->isWindowModified());
        app->key(Qt::Key_Y, Qt::ControlModifier);
        QCOMPARE(app->placement(beetle).position.x, 136);
    }

    void aShakyClickOrACancelledDragMovesNothing() {
        app->drag(app->objectAt(beetle), {2, 2}, Qt::ControlModifier);
        const auto from = app->objectAt(beetle);
        app->mouse(QTest::MousePress, from);
        app->mouse(QTest::MouseMove, from + app->units(0, -32));
        QCOMPARE(app->placement(beetle).position.y, 160);
        app->key(Qt::Key_Escape);
        app->mouse(QTest::MouseRelease, from + app->units(0, -32));
        QVERIFY(!app->level().workspace().isUnsaved());
        QVERIFY(!app->level().workspace().history().canUndo());
    }

    void theMoveToolsArrowsHoldToAnAxis() {
        app->click(app->objectAt(burr));
        app->key(Qt::Key_W);
        app->drag(app->objectAt(burr) + QPoint(0, 40), app->units(32, 16));
        QCOMPARE(app->placement(burr).position, Vec3(136, 128, 0));
    }

    void duplicatesNudgesDropsAndDeletes() {
        const auto before = app->count();
        app->click(app->objectAt(burr));
        app->key(Qt::Key_D, Qt::ControlModifier);
        app->key(Qt::Key_Left);
        app->key(Qt::Key_Up, Qt::ShiftModifier);
        QCOMPARE(app->placement(before).position, Vec3(151, 104, 0));
        undo();
        QCOMPARE(app->placement(before).position, Vec3(152, 112, 0));
        app->key(Qt::Key_End);
        QCOMPARE(app->placement(before).position.y, 132);
        app->key(Qt::Key_Delete);
        QCOMPARE(app->count(), before);
        undo();
        QCOMPARE(app->level().selection(), Selection{app->placement(before).id});
    }

    void pastesAtThePointer() {
        app->click(app->objectAt(burr));
        app->key(Qt::Key_C, Qt::ControlModifier);
        app->mouse(QTest::MouseMove, app->at(66, 42));
        app->key(Qt::Key_V, Qt::ControlModifier);
        QCOMPARE(app->placement(app->count() - 1).position, Vec3(64, 40, 0));
    }

    void aTypeDroppedFromThePaletteIsPlaced() {
        QMimeData content;
        content.setData(editor::typeMimeType, "3");
        const auto point = app->viewport().camera().toView(Vec3(72, 48, 0)).toPoint();
        QDragEnterEvent enter(point, Qt::CopyAction, &content, Qt::LeftButton, {});
        QDropEvent drop(point, Qt::CopyAction, &content, Qt::LeftButton, {});
        QApplication::sendEvent(&app->viewport(), &enter);
        QApplication::sendEvent(&app->viewport(), &drop);
        COMPARE_TEXT(app->placement(app->count() - 1).type, "3");
        QCOMPARE(app->placement(app->count() - 1).position, Vec3(64, 40, 0));
    }

    void handlesEditRangesAndHitboxesWhileStopped() {
        app->click(app->objectAt(beetle));
        app->drag(app->handle(ShapeRole::Range, 0, true), app->units(15, 0));
        QCOMPARE(field(beetle, "maxx"), number(184));
        app->drag(app->handle(ShapeRole::Hitbox, 0, false), app->units(-5, 0));
        VERIFY_CONTAINS(app->text("game/beetle.c"), "xofs = -3;");
        VERIFY_CONTAINS(app->script().toPlainText().toStdString(), "width = 17;");
        QVERIFY(app->settle());
        QCOMPARE(app->level().lookOf(app->placement(beetle + 1)).shapes[0].bounds.size().x, 17);
        undo();
        QVERIFY(!app->level().workspace().documents().isUnsaved(FileId("game/beetle.c")));
    }

    void aComputedNumberLocksItsHandleAndAMissingOneIsWritten() {
        app->click(app->objectAt(beetle));
        QVERIFY(app->retype("width = 12", "width = type * 12"));
        QVERIFY(app->retype("objWorkspace.yofs = 6;", " "));
        QVERIFY(app->settle());
        const auto source = app->text("game/beetle.c");
        app->drag(app->handle(ShapeRole::Hitbox, 0, true), app->units(5, 0));
        COMPARE_TEXT(app->text("game/beetle.c"), source);
        app->click(app->handle(ShapeRole::Hitbox, 0, true));
        QCOMPARE(app->script().textCursor().blockNumber() + 1, 14);
        app->drag(app->handle(ShapeRole::Hitbox, 1, false), app->units(0, 3));
        VERIFY_CONTAINS(app->text("game/beetle.c"), "height = 7;\n    objWorkspace.yofs = 3;\n");
    }

    void theInspectorTakesArithmeticAndKeepsABadValue() {
        app->click(app->objectAt(beetle));
        app->setField("x", "0x80 + 2");
        QCOMPARE(app->placement(beetle).position.x, 130);
        app->setField("width", "+=3");
        VERIFY_CONTAINS(app->text("game/beetle.c"), "width = 15;");
        app->setField("y", "70000");
        QCOMPARE(app->placement(beetle).position.y, 192);
        QCOMPARE(app->find<QLineEdit>("field y")->text(), "70000");
        QVERIFY(app->find<QLineEdit>("field y")->property("invalid").toBool());
        app->key(Qt::Key_Escape);
        QCOMPARE(app->find<QLineEdit>("field y")->text(), "192");
        app->drag(app->middleOf(app->find<QLabel>("label y")), {-20, 0});
        QCOMPARE(app->placement(beetle).position.y, 187);
        app->setField("type", "burr");
        COMPARE_TEXT(app->placement(beetle).type, "2");
    }

    void theInspectorEditsSeveralAtOnce() {
        app->click(app->objectAt(beetle));
        app->click(app->objectAt(burr), Qt::ShiftModifier);
        QCOMPARE(app->find<QLineEdit>("field x")->text(), "");
        QCOMPARE(app->find<QLineEdit>("field maxx")->text(), "168");
        app->setField("y", "-=8");
        QCOMPARE(app->placement(beetle).position.y, 184);
        QCOMPARE(app->placement(burr).position.y, 104);
        undo();
        QVERIFY(!app->level().workspace().isUnsaved());
    }

    void theOutlinerFiltersHidesAndLocks() {
        const auto* list = app->find<QTreeView>("outliner");
        app->key(Qt::Key_F, Qt::ControlModifier);
        app->type("maxx=168");
        QCOMPARE(list->model()->rowCount(), 2);
        app->click(app->rowOf(list, 1));
        QCOMPARE(app->level().selection(), Selection{app->placement(burr).id});
        app->click(app->rowOf(list, 0, 2));
        app->click(app->rowOf(list, 1, 3));
        for (const auto index : {beetle, burr}) {
            app->click(app->objectAt(index));
            QVERIFY(app->level().selection().empty());
        }
    }

    void aProblemLeadsToItsObject() {
        app->click(app->objectAt(beetle));
        app->setField("minx", "160");
        QVERIFY(app->settle());
        VERIFY_CONTAINS(app->problems().toStdString(), "patrol");
        app->click(app->objectAt(burr));
        QTest::qWait(10);
        app->click(app->middleOf(app->find<QLineEdit>("field y")));
        app->type("+1");
        app->key(Qt::Key_F4);
        QCOMPARE(app->level().selection(), Selection{app->placement(beetle).id});
        // What was being typed went to the object that it was typed for.
        QCOMPARE(app->placement(burr).position.y, 113);
        QCOMPARE(app->placement(beetle).position.y, 192);
    }

    void theWheelZoomsAboutThePointerAndTheRightButtonPans() {
        const auto& camera = app->viewport().camera();
        const auto anchor = app->at(100, 100);
        const double zoom = camera.zoom;
        QWheelEvent wheel(camera.toView(Vec3(100, 100, 0)), {}, {}, {0, 120}, {}, {}, Qt::NoScrollPhase,
                          false);
        QApplication::sendEvent(&app->viewport(), &wheel);
        QCOMPARE(camera.zoom, zoom + 1);
        QCOMPARE(app->at(100, 100), anchor);
        app->drag(anchor, {30, -20}, {}, Qt::RightButton);
        QCOMPARE(app->at(100, 100), anchor + QPoint(30, -20));
    }

    void stepsBothWaysAndStopRestoresTheView() {
        const auto before = app->viewport().camera();
        for (int press = 0; press < 9; ++press)
            app->key(Qt::Key_Period);
        QVERIFY(app->waitFor([&] { return app->frame() == 9; }));
        const auto ninth = app->live(burr).position;
        app->key(Qt::Key_Period);
        app->key(Qt::Key_Period);
        QVERIFY(app->waitFor([&] { return app->frame() == 11; }));
        QVERIFY(app->live(burr).position != ninth);
        app->key(Qt::Key_Comma);
        app->key(Qt::Key_Comma);
        QVERIFY(app->waitFor([&] { return app->frame() == 9; }));
        QCOMPARE(app->live(burr).position, ninth);
        app->drag(app->at(60, 60), {90, 0}, {}, Qt::MiddleButton);
        app->key(Qt::Key_F8);
        QCOMPARE(app->viewport().camera().centre, before.centre);
    }

    void anObjectPlacedInPlayJoinsTheRun() {
        app->key(Qt::Key_F5);
        QVERIFY(app->waitFor([&] { return app->frame() > 5; }));
        app->key(Qt::Key_F7);
        app->click(app->rowOf(app->find<QListWidget>("palette"), 3));
        app->click(app->at(72, 88));
        QVERIFY(app->waitFor([&] { return app->live(app->count() - 1).position == Vec3(64, 80, 0); }));
        QVERIFY(app->frame() > 5);
    }

    void playsFromThePointer() {
        app->mouse(QTest::MouseMove, app->at(24, 142));
        app->key(Qt::Key_F5, Qt::ControlModifier);
        QVERIFY(app->waitFor([&] { return app->frame() > 10; }));
        QCOMPARE(app->live(0).position, Vec3(16, 136, 0));
    }

    void commandsAreFoundByName() {
        app->key(Qt::Key_P, Qt::ControlModifier | Qt::ShiftModifier);
        auto* search = app->find<QWidget>("picker")->findChild<QLineEdit*>();
        QTest::keyClicks(search, "sel all");
        QTest::keyClick(search, Qt::Key_Return);
        QVERIFY(app->waitFor([&] { return app->level().selection().size() == app->count(); }));
    }

    void aSmallWindowGivesTheViewportHalf() {
        app->window->resize(1280, 720);
        QTRY_VERIFY(app->viewport().height() < 720 && app->viewport().width() >= 640);
        app.reset();
        app = std::make_unique<Driver>(QSize(1280, 720));
        QVERIFY(app->open());
        QCOMPARE(app->window->size(), QSize(1280, 720));
        QVERIFY(app->viewport().width() >= 640);
        for (const auto* button : app->window->findChildren<QToolButton*>())
            if (button->isVisible() && button->text().isEmpty())
                QVERIFY2(!button->toolTip().isEmpty(), button->parent()->metaObject()->className());
    }
};

QTEST_MAIN(EditingTest)
#include "editing_test.moc"
