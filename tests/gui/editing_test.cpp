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

    std::unique_ptr<Driver> app_;

    Value field(std::size_t index, std::string_view name) const {
        return app_->placement(index).find(name)->value;
    }
    static Value number(int value) { return std::int64_t{value}; }
    void undo() const { app_->key(Qt::Key_Z, Qt::ControlModifier); }

public:
    static void initMain() { editor::prepareApplication(); }

private Q_SLOTS:
    void init() {
        app_ = std::make_unique<Driver>();
        QVERIFY(app_->open());
    }
    void cleanup() { app_.reset(); }

    void clicksAndBoxesSelect() {
        const auto& selection = app_->level().selection();
        app_->click(app_->objectAt(beetle));
        app_->click(app_->objectAt(burr), Qt::ShiftModifier);
        QCOMPARE(selection, (Selection{app_->placement(beetle).id, app_->placement(burr).id}));
        app_->click(app_->objectAt(beetle), Qt::ControlModifier);
        QCOMPARE(selection, Selection{app_->placement(burr).id});
        app_->click(app_->at(60, 40));
        QVERIFY(selection.empty());
        app_->drag(app_->at(6, 110), app_->units(50, 30));
        QCOMPARE(selection, (Selection{app_->placement(firstGem).id, app_->placement(firstGem + 1).id}));
        QCOMPARE(app_->find<QTreeView>("outliner")->selectionModel()->selectedRows().size(), 2);
        QVERIFY(!app_->level().workspace().isUnsaved());
    }

    void aMoveSnapsCarriesTheRangeAndIsOneStep() {
        app_->drag(app_->objectAt(beetle), app_->units(-19, 2));
        QCOMPARE(app_->placement(beetle).position, Vec3(136, 192, 0));
        QCOMPARE(field(beetle, "minx"), number(104));
        app_->drag(app_->objectAt(beetle), app_->units(3, -5), Qt::ControlModifier);
        QCOMPARE(app_->placement(beetle).position, Vec3(139, 187, 0));
        undo();
        undo();
        QVERIFY(!app_->window->isWindowModified());
        app_->key(Qt::Key_Y, Qt::ControlModifier);
        QCOMPARE(app_->placement(beetle).position.x, 136);
    }

    void aShakyClickOrACancelledDragMovesNothing() {
        app_->drag(app_->objectAt(beetle), {2, 2}, Qt::ControlModifier);
        const auto from = app_->objectAt(beetle);
        app_->mouse(QTest::MousePress, from);
        app_->mouse(QTest::MouseMove, from + app_->units(0, -32));
        QCOMPARE(app_->placement(beetle).position.y, 160);
        app_->key(Qt::Key_Escape);
        app_->mouse(QTest::MouseRelease, from + app_->units(0, -32));
        QVERIFY(!app_->level().workspace().isUnsaved());
        QVERIFY(!app_->level().workspace().history().canUndo());
    }

    void theMoveToolsArrowsHoldToAnAxis() {
        app_->click(app_->objectAt(burr));
        app_->key(Qt::Key_W);
        app_->drag(app_->objectAt(burr) + QPoint(0, 40), app_->units(32, 16));
        QCOMPARE(app_->placement(burr).position, Vec3(136, 128, 0));
    }

    void duplicatesNudgesDropsAndDeletes() {
        const auto before = app_->count();
        app_->click(app_->objectAt(burr));
        app_->key(Qt::Key_D, Qt::ControlModifier);
        app_->key(Qt::Key_Left);
        app_->key(Qt::Key_Up, Qt::ShiftModifier);
        QCOMPARE(app_->placement(before).position, Vec3(151, 104, 0));
        undo();
        QCOMPARE(app_->placement(before).position, Vec3(152, 112, 0));
        app_->key(Qt::Key_End);
        QCOMPARE(app_->placement(before).position.y, 132);
        app_->key(Qt::Key_Delete);
        QCOMPARE(app_->count(), before);
        undo();
        QCOMPARE(app_->level().selection(), Selection{app_->placement(before).id});
    }

    void pastesAtThePointer() {
        app_->click(app_->objectAt(burr));
        app_->key(Qt::Key_C, Qt::ControlModifier);
        app_->mouse(QTest::MouseMove, app_->at(66, 42));
        app_->key(Qt::Key_V, Qt::ControlModifier);
        QCOMPARE(app_->placement(app_->count() - 1).position, Vec3(64, 40, 0));
    }

    void aTypeDroppedFromThePaletteIsPlaced() {
        QMimeData content;
        content.setData(editor::typeMimeType, "3");
        const auto point = app_->viewport().camera().toView(Vec3(72, 48, 0)).toPoint();
        QDragEnterEvent enter(point, Qt::CopyAction, &content, Qt::LeftButton, {});
        QDropEvent drop(point, Qt::CopyAction, &content, Qt::LeftButton, {});
        QApplication::sendEvent(&app_->viewport(), &enter);
        QApplication::sendEvent(&app_->viewport(), &drop);
        COMPARE_TEXT(app_->placement(app_->count() - 1).type, "3");
        QCOMPARE(app_->placement(app_->count() - 1).position, Vec3(64, 40, 0));
    }

    void handlesEditRangesAndHitboxesWhileStopped() {
        app_->click(app_->objectAt(beetle));
        app_->drag(app_->handle(ShapeRole::Range, 0, true), app_->units(15, 0));
        QCOMPARE(field(beetle, "maxx"), number(184));
        app_->drag(app_->handle(ShapeRole::Hitbox, 0, false), app_->units(-5, 0));
        VERIFY_CONTAINS(app_->text("game/beetle.c"), "xofs = -3;");
        VERIFY_CONTAINS(app_->script().toPlainText().toStdString(), "width = 17;");
        QVERIFY(app_->settle());
        QCOMPARE(app_->level().lookOf(app_->placement(beetle + 1)).shapes[0].bounds.size().x, 17);
        undo();
        QVERIFY(!app_->level().workspace().documents().isUnsaved(FileId("game/beetle.c")));
    }

    void aComputedNumberLocksItsHandleAndAMissingOneIsWritten() {
        app_->click(app_->objectAt(beetle));
        QVERIFY(app_->retype("width = 12", "width = type * 12"));
        QVERIFY(app_->retype("objWorkspace.yofs = 6;", " "));
        QVERIFY(app_->settle());
        const auto source = app_->text("game/beetle.c");
        app_->drag(app_->handle(ShapeRole::Hitbox, 0, true), app_->units(5, 0));
        COMPARE_TEXT(app_->text("game/beetle.c"), source);
        app_->click(app_->handle(ShapeRole::Hitbox, 0, true));
        QCOMPARE(app_->script().textCursor().blockNumber() + 1, 14);
        app_->drag(app_->handle(ShapeRole::Hitbox, 1, false), app_->units(0, 3));
        VERIFY_CONTAINS(app_->text("game/beetle.c"), "height = 7;\n    objWorkspace.yofs = 3;\n");
    }

    void theInspectorTakesArithmeticAndKeepsABadValue() {
        app_->click(app_->objectAt(beetle));
        app_->setField("x", "0x80 + 2");
        QCOMPARE(app_->placement(beetle).position.x, 130);
        app_->setField("width", "+=3");
        VERIFY_CONTAINS(app_->text("game/beetle.c"), "width = 15;");
        app_->setField("y", "70000");
        QCOMPARE(app_->placement(beetle).position.y, 192);
        QCOMPARE(app_->find<QLineEdit>("field y")->text(), "70000");
        QVERIFY(app_->find<QLineEdit>("field y")->property("invalid").toBool());
        app_->key(Qt::Key_Escape);
        QCOMPARE(app_->find<QLineEdit>("field y")->text(), "192");
        app_->drag(app_->middleOf(app_->find<QLabel>("label y")), {-20, 0});
        QCOMPARE(app_->placement(beetle).position.y, 187);
        app_->setField("type", "burr");
        COMPARE_TEXT(app_->placement(beetle).type, "2");
    }

    void theInspectorEditsSeveralAtOnce() {
        app_->click(app_->objectAt(beetle));
        app_->click(app_->objectAt(burr), Qt::ShiftModifier);
        QCOMPARE(app_->find<QLineEdit>("field x")->text(), "");
        QCOMPARE(app_->find<QLineEdit>("field maxx")->text(), "168");
        app_->setField("y", "-=8");
        QCOMPARE(app_->placement(beetle).position.y, 184);
        QCOMPARE(app_->placement(burr).position.y, 104);
        undo();
        QVERIFY(!app_->level().workspace().isUnsaved());
    }

    void theOutlinerFiltersHidesAndLocks() {
        const auto* list = app_->find<QTreeView>("outliner");
        app_->key(Qt::Key_F, Qt::ControlModifier);
        app_->type("maxx=168");
        QCOMPARE(list->model()->rowCount(), 2);
        app_->click(app_->rowOf(list, 1));
        QCOMPARE(app_->level().selection(), Selection{app_->placement(burr).id});
        app_->click(app_->rowOf(list, 0, 2));
        app_->click(app_->rowOf(list, 1, 3));
        for (const auto index : {beetle, burr}) {
            app_->click(app_->objectAt(index));
            QVERIFY(app_->level().selection().empty());
        }
    }

    void aProblemLeadsToItsObject() {
        app_->click(app_->objectAt(beetle));
        app_->setField("minx", "160");
        QVERIFY(app_->settle());
        VERIFY_CONTAINS(app_->problems().toStdString(), "patrol");
        app_->click(app_->objectAt(burr));
        QTest::qWait(10);
        app_->click(app_->middleOf(app_->find<QLineEdit>("field y")));
        app_->type("+1");
        app_->key(Qt::Key_F4);
        QCOMPARE(app_->level().selection(), Selection{app_->placement(beetle).id});
        // What was being typed went to the object that it was typed for.
        QCOMPARE(app_->placement(burr).position.y, 113);
        QCOMPARE(app_->placement(beetle).position.y, 192);
    }

    void theWheelZoomsAboutThePointerAndTheRightButtonPans() {
        const auto& camera = app_->viewport().camera();
        const auto anchor = app_->at(100, 100);
        const double zoom = camera.zoom;
        QWheelEvent wheel(camera.toView(Vec3(100, 100, 0)), {}, {}, {0, 120}, {}, {}, Qt::NoScrollPhase,
                          false);
        QApplication::sendEvent(&app_->viewport(), &wheel);
        QCOMPARE(camera.zoom, zoom + 1);
        QCOMPARE(app_->at(100, 100), anchor);
        app_->drag(anchor, {30, -20}, {}, Qt::RightButton);
        QCOMPARE(app_->at(100, 100), anchor + QPoint(30, -20));
    }

    void stepsBothWaysAndStopRestoresTheView() {
        const auto before = app_->viewport().camera();
        for (int press = 0; press < 9; ++press)
            app_->key(Qt::Key_Period);
        QVERIFY(app_->waitFor([&] { return app_->frame() == 9; }));
        const auto ninth = app_->live(burr).position;
        app_->key(Qt::Key_Period);
        app_->key(Qt::Key_Period);
        QVERIFY(app_->waitFor([&] { return app_->frame() == 11; }));
        QVERIFY(app_->live(burr).position != ninth);
        app_->key(Qt::Key_Comma);
        app_->key(Qt::Key_Comma);
        QVERIFY(app_->waitFor([&] { return app_->frame() == 9; }));
        QCOMPARE(app_->live(burr).position, ninth);
        app_->drag(app_->at(60, 60), {90, 0}, {}, Qt::MiddleButton);
        app_->key(Qt::Key_F8);
        QCOMPARE(app_->viewport().camera().centre, before.centre);
    }

    void anObjectPlacedInPlayJoinsTheRun() {
        app_->key(Qt::Key_F5);
        QVERIFY(app_->waitFor([&] { return app_->frame() > 5; }));
        app_->key(Qt::Key_F7);
        app_->click(app_->rowOf(app_->find<QListWidget>("palette"), 3));
        app_->click(app_->at(72, 88));
        QVERIFY(app_->waitFor([&] { return app_->live(app_->count() - 1).position == Vec3(64, 80, 0); }));
        QVERIFY(app_->frame() > 5);
    }

    void playsFromThePointer() {
        app_->mouse(QTest::MouseMove, app_->at(24, 142));
        app_->key(Qt::Key_F5, Qt::ControlModifier);
        QVERIFY(app_->waitFor([&] { return app_->frame() > 10; }));
        QCOMPARE(app_->live(0).position, Vec3(16, 136, 0));
    }

    void commandsAreFoundByName() {
        app_->key(Qt::Key_P, Qt::ControlModifier | Qt::ShiftModifier);
        auto* search = app_->find<QWidget>("picker")->findChild<QLineEdit*>();
        QTest::keyClicks(search, "sel all");
        QTest::keyClick(search, Qt::Key_Return);
        QVERIFY(app_->waitFor([&] { return app_->level().selection().size() == app_->count(); }));
    }

    void aSmallWindowGivesTheViewportHalf() {
        app_->window->resize(1280, 720);
        QTRY_VERIFY(app_->viewport().height() < 720 && app_->viewport().width() >= 640);
        app_.reset();
        app_ = std::make_unique<Driver>(QSize(1280, 720));
        QVERIFY(app_->open());
        QCOMPARE(app_->window->size(), QSize(1280, 720));
        QVERIFY(app_->viewport().width() >= 640);
        for (const auto* button : app_->window->findChildren<QToolButton*>())
            if (button->isVisible() && button->text().isEmpty())
                QVERIFY2(!button->toolTip().isEmpty(), button->parent()->metaObject()->className());
    }
};

QTEST_MAIN(EditingTest)
#include "editing_test.moc"
