// The 3D viewport's camera and gizmos, and the panels that go with them.
#include <QTest>

#include "editor/look/theme.h"
#include "gui/driver.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDockWidget>

#include <glm/geometric.hpp>

using namespace diorama;
using editor::GizmoPart;
using editor::Projection;
using test::Driver;

namespace {

/// No engine stores a scale yet, so this one pretends that a parameter byte is one.
class ScalingEngine : public Engine {
public:
    ScalingEngine() { description_.scaleFields.fill("bhvParam2"); }

    const Description& describe() const override { return description_; }
    bool recognises(FileId path, const FileReader& files) const override {
        return real_.recognises(path, files);
    }
    Project locate(Project named, Reach reach, const FileReader& files, Diagnostics& out) const override {
        return real_.locate(std::move(named), reach, files, out);
    }
    std::optional<Level> read(const Project& project, const FileReader& files, const Level* previous,
                              Diagnostics& out) const override {
        return real_.read(project, files, previous, out);
    }
    Patches patch(const Level& level, const Edit& edit, const FileReader& files,
                  Diagnostics& out) const override {
        return real_.patch(level, edit, files, out);
    }
    void check(const Level&, const Survey*, Diagnostics&) const override {}
    std::vector<Output> exportLevel(const Level&, Diagnostics&) const override { return {}; }
    std::shared_ptr<const Runtime> load(const Level&, const FileReader&, const LoadOptions&,
                                        Diagnostics&) const override {
        return nullptr;
    }

private:
    const Engine& real_ = *findEngine(builtInEngines(), "sm64");
    Description description_ = real_.describe();
};

} // namespace

class SpaceEditingTest : public QObject {
    Q_OBJECT

    std::unique_ptr<Driver> app_;

    const editor::Camera& camera() const { return app_->viewport().camera(); }
    std::size_t focusOn(std::string_view type) const {
        const auto index = app_->firstOf(type);
        app_->level().select({app_->placement(index).id});
        app_->key(Qt::Key_F);
        return index;
    }
    GizmoPart part(editor::Tool tool, GizmoPart::Kind kind, int axis) const {
        for (const auto& found :
             gizmoParts(app_->level(), sceneItems(app_->level()), camera(), {.tool = tool}))
            if (found.isSame({kind, axis}))
                return found;
        return {.outline = QPolygonF(48)};
    }
    void dragBetween(const Vec3& from, const Vec3& to, const QPoint& grip) const {
        app_->drag(grip, app_->at(to) - app_->at(from));
    }
    QImage picture() const { return app_->viewport().grab().toImage(); }

public:
    static void initMain() { editor::prepareApplication(); }

private Q_SLOTS:
    void init() {
        app_ = std::make_unique<Driver>(QSize(1680, 960), "sm64");
        QVERIFY(app_->open("game/level.diorama"));
    }
    void cleanup() { app_.reset(); }

    void picksAnObjectAndSlidesItOverTheGround() {
        const auto crate = app_->firstOf("bhvHillsCrate");
        app_->click(app_->objectAt(crate));
        QCOMPARE(app_->level().selection(), Selection{app_->placement(crate).id});
        app_->key(Qt::Key_7, Qt::KeypadModifier);
        app_->key(Qt::Key_Home);
        const auto hill = app_->placement(app_->firstOf("bhvHillsTree")).position;
        dragBetween(app_->placement(crate).position, hill, app_->objectAt(crate));
        const auto landed = app_->placement(crate).position;
        QCOMPARE(Vec2(landed.x, landed.z), Vec2(hill.x, hill.z));
        QVERIFY(std::abs(landed.y - hill.y) < 30);
    }

    void theWaterAndTheLevelsOwnModelNamesAreOnOffer() {
        const auto* palette = app_->find<QListWidget>("palette");
        QCOMPARE(palette->findItems("Water box", Qt::MatchExactly).size(), 1);
        Q_EMIT app_->level().placingRequested("bhvHillsBeetle");
        app_->click(app_->at(Vec3(0, 0, 1500)));
        VERIFY_CONTAINS(app_->text("game/script.c"), "OBJECT(MODEL_HILLS_BEETLE, 0, ");
    }

    void aBoxSelects() {
        const auto crate = app_->firstOf("bhvHillsCrate");
        app_->drag(app_->objectAt(crate) - QPoint(45, 45), {90, 90});
        QCOMPARE(app_->level().selection(), Selection{app_->placement(crate).id});
    }

    void anArrowLiftsAndEndDrops() {
        const auto crate = focusOn("bhvHillsCrate");
        const auto start = app_->placement(crate).position;
        app_->key(Qt::Key_W);
        const auto arrow = part(editor::Tool::Move, GizmoPart::Kind::Arrow, 1);
        dragBetween(start, start + Vec3(0, 200, 0), app_->at(arrow.outline.front()));
        QCOMPARE(app_->placement(crate).position, start + Vec3(0, 200, 0));
        app_->key(Qt::Key_PageUp);
        QCOMPARE(app_->placement(crate).position.y, start.y + 201);
        app_->key(Qt::Key_End);
        QVERIFY(std::abs(app_->placement(crate).position.y - start.y) < 10);
    }

    void aRingTurnsOneAngleInSteps() {
        const auto crate = focusOn("bhvHillsCrate");
        app_->key(Qt::Key_E);
        const auto ring = part(editor::Tool::Rotate, GizmoPart::Kind::Ring, 1).outline;
        app_->drag(app_->at(ring[4]), app_->at(ring[16]) - app_->at(ring[4]));
        QCOMPARE(app_->placement(crate).rotation, Vec3(0, 110, 0));
        VERIFY_CONTAINS(app_->text("game/script.c"), "-450, 0, 1900, 0, 110, 0,");
    }

    void severalTurnAboutTheirCentre() {
        const auto crate = app_->firstOf("bhvHillsCrate");
        const auto beetle = app_->firstOf("bhvHillsBeetle");
        const auto before = app_->placement(beetle).position;
        app_->level().select({app_->placement(crate).id, app_->placement(beetle).id});
        app_->key(Qt::Key_F);
        app_->key(Qt::Key_7, Qt::KeypadModifier);
        app_->key(Qt::Key_E);
        const auto ring = part(editor::Tool::Rotate, GizmoPart::Kind::Ring, 1).outline;
        app_->drag(app_->at(ring[6]), app_->at(ring[30]) - app_->at(ring[6]));
        QCOMPARE(app_->placement(crate).position, Vec3(before.x, 0, before.z));
        QCOMPARE(app_->placement(crate).rotation, Vec3(0, -160, 0));
    }

    void scalingIsOfferedOnlyWhereItCanBeStored() {
        QVERIFY(!app_->window->findChild<QAction*>("scaleTool")->isEnabled());
        const ScalingEngine engine;
        const std::array<const Engine*, 1> engines{&engine};
        app_.reset();
        app_ = std::make_unique<Driver>(QSize(1680, 960), "sm64", engines);
        QVERIFY(app_->open("game/level.diorama"));
        const auto beetle = focusOn("bhvHillsBeetle");
        app_->key(Qt::Key_R);
        app_->drag(app_->at(app_->placement(beetle).position), {72, 0});
        const auto scale = app_->placement(beetle).find("bhvParam2")->value;
        app_.reset();
        QCOMPARE(scale, Value(std::int64_t{10}));
    }

    void orbitsAboutThePointUnderThePointer() {
        const auto spot = app_->placement(app_->firstOf("bhvMario")).position;
        const auto before = camera();
        const auto point = app_->at(spot);
        app_->mouse(QTest::MousePress, point, Qt::AltModifier);
        app_->mouse(QTest::MouseMove, point + QPoint(100, 20), Qt::AltModifier);
        app_->mouse(QTest::MouseRelease, point + QPoint(100, 20), Qt::AltModifier);
        QVERIFY(camera().yaw != before.yaw && camera().pitch > before.pitch);
        QVERIFY((app_->at(spot) - point).manhattanLength() <= 3);
    }

    void looksAndFliesWhileTheRightButtonIsHeld() {
        const auto eye = camera().eye();
        const auto point = app_->middleOf(&app_->viewport());
        app_->mouse(QTest::MousePress, point, {}, Qt::RightButton);
        app_->mouse(QTest::MouseMove, point + QPoint(40, 0));
        QVERIFY(glm::distance(camera().eye(), eye) < 1e-6);
        QTest::keyPress(app_->window->windowHandle(), Qt::Key_W);
        QVERIFY(app_->waitFor([&] { return glm::dot(camera().eye() - eye, camera().forward()) > 100; }));
        app_->mouse(QTest::MouseRelease, point + QPoint(40, 0), {}, Qt::RightButton);
        QVERIFY(app_->window->findChild<QAction*>("selectTool")->isChecked());
    }

    void theCornerAxesGiveASideView() {
        const auto axes = cornerAxes(camera());
        app_->click(app_->at(std::ranges::find(axes, 0, &GizmoPart::axis)->outline.back()));
        QCOMPARE(camera().projection, Projection::Orthographic);
        QVERIFY(glm::distance(camera().forward(), Vec3(-1, 0, 0)) < 1e-9);
        app_->key(Qt::Key_5, Qt::KeypadModifier);
        QCOMPARE(camera().projection, Projection::Perspective);
    }

    void theActFiltersTheViewAndTheRun() {
        const auto late = app_->firstOf("bhvHillsBeetle") + 2;
        QVERIFY(!app_->level().isPresent(app_->placement(late)));
        QTest::keyClick(app_->find<QComboBox>("selector act"), Qt::Key_Down);
        QVERIFY(app_->level().isPresent(app_->placement(late)));
        app_->key(Qt::Key_F5);
        QVERIFY(app_->waitFor([&] { return app_->live(late).placement.has_value(); }));

        app_->level().select({app_->placement(late).id});
        QTest::qWait(10);
        const auto boxes = app_->find<QDockWidget>("Inspector")->findChildren<QCheckBox*>();
        QCOMPARE(boxes.size(), 6);
        QVERIFY(!boxes[0]->isChecked() && boxes[1]->isChecked());
        boxes[1]->click();
        QCOMPARE(app_->placement(late).find("acts")->value, Value(std::int64_t{4}));
        QVERIFY(app_->waitFor([&] { return !app_->live(late).placement; }));
    }

    void aPlainObjectKeepsTheSixthActWhenItLosesAnother() {
        const auto crate = focusOn("bhvHillsCrate");
        QTest::qWait(10);
        QVERIFY(app_->find<QCheckBox>("flag ACT_6")->isChecked());
        app_->find<QCheckBox>("flag ACT_2")->click();
        QCOMPARE(app_->placement(crate).find("acts")->value, Value(std::int64_t{0x3D}));
        QCOMPARE(app_->find<QLineEdit>("field bhvParam")->text(), "0x00000000");
    }

    void anInitialisersRadiusHasAHandle() {
        const auto beetle = focusOn("bhvHillsBeetle");
        const auto before = app_->level().lookOf(app_->placement(beetle)).shapes.at(0).bounds;
        const auto edge = app_->placement(beetle).position + Vec3(before.high.x, before.centre().y, 0);
        dragBetween(edge, edge + Vec3(60, 0, 0), app_->handle(ShapeRole::Hitbox, 0, true));
        QCOMPARE(app_->level().workspace().documents().unsaved(),
                 std::vector{FileId("game/behaviors/beetle.inc.c")});
        QVERIFY(app_->settle());
        const auto after = app_->level().lookOf(app_->placement(beetle)).shapes.at(0).bounds;
        QVERIFY(std::abs(after.high.x - before.high.x - 60) <= 3);
        QCOMPARE(after.low.z, -after.high.x);
    }

    void drawsAChangedMeshWithItsTexture() {
        const auto before = picture();
        test::put("game/meshes/red.ppm", std::string("P6 1 1 255\n\xFF\0\0", 14));
        test::put("game/meshes/red.mtl", "newmtl red\nKd 1 1 1\nmap_Kd red.ppm\n");
        test::put("game/meshes/hills.obj",
                  "mtllib red.mtl\nusemtl red\nvt 0 0\n"
                  "v -90 0 -90\nv -90 0 90\nv 90 0 90\nv 90 0 -90\nf 1/1 2/1 3/1 4/1\n");
        const QPoint low(20, before.height() - 20);
        QVERIFY(app_->waitFor([&] { return picture().pixelColor(low).green() == 0; }));
        QVERIFY(picture().pixelColor(low).red() > 200);
        app_->key(Qt::Key_C);
        QVERIFY(picture() != before);
    }

    void aScreenshotHasTheHandles() {
        focusOn("bhvHillsBeetle");
        const auto grip = app_->handle(ShapeRole::Hitbox, 1, true);
        QCOMPARE(app_->window->grab().toImage().pixelColor(grip), editor::ink::of(ShapeRole::Hitbox));
    }

    void aClosedPanelGivesItsRoomToTheViewport() {
        auto* scripts = app_->find<QDockWidget>("Scripts");
        const int both = app_->viewport().width() + scripts->width();
        scripts->close();
        QVERIFY(app_->waitFor([&] { return app_->viewport().width() >= both; }));
    }

    void aBrokenMeshIsNotImported() {
        test::put("cut.obj", "v 0 0 0\nv 1 0 0\nf 1 2");
        app_->answer("cut.obj", {"Import", "OK"});
        app_->key(Qt::Key_I, Qt::ControlModifier);
        VERIFY_CONTAINS(app_->asked.join("").toStdString(), "cut.obj line 3: ");
        QVERIFY(!app_->level().workspace().isUnsaved());
    }
};

QTEST_MAIN(SpaceEditingTest)
#include "space_editing_test.moc"
