// Playing stages: what the recorded cases in conformance/galaxy do not cover.
#include <QTest>

#include "core/base/readers.h"
#include "core/base/resources.h"
#include "core/c/compiler.h"
#include "core/c/vm/objects.h"
#include "core/document/resize.h"
#include "core/document/workspace.h"
#include "core/level/values.h"
#include "exporters/rarc/rarc.h"
#include "plugins/galaxy/engine.h"
#include "plugins/galaxy/runtime/game.h"
#include "support/testing.h"

#include <cmath>
#include <numbers>

using namespace diorama;
using test::put;

namespace {

const std::string columns =
    "name:String,pos_x:Float,pos_y:Float,pos_z:Float,dir_x:Float,dir_y:Float,dir_z:Float,"
    "SW_A:Int:-1,CommonPath_ID:Short:-1,Obj_arg0:Int:-1,SW_DEAD:Int:-1\n";
const std::string pointColumns =
    "id:Short,point_arg0:Int,pnt0_x:Float,pnt0_y:Float,pnt0_z:Float,pnt1_x:Float,pnt1_y:Float,pnt1_z:Float,"
    "pnt2_x:Float,pnt2_y:Float,pnt2_z:Float\n";
const std::string straightRail = pointColumns + "0,-1,0,0,0,0,0,0,0,0,0\n1,7,600,0,0,600,0,0,600,0,0\n";
const std::string railList = "l_id:Int,closed:String\n0,OPEN\n";
constexpr double planetRadius = 1000;

std::string kclOf(const std::vector<Triangle>& triangles) {
    Mesh mesh;
    for (const auto& corners : triangles)
        addTriangle(mesh, corners, {});
    Diagnostics none;
    return kcl::write(mesh, {}, none).value();
}

std::string square(double half) {
    const Vec3 a(-half, 0, -half), b(-half, 0, half), c(half, 0, half), d(half, 0, -half);
    return kclOf({{a, b, c}, {a, c, d}});
}

std::string planet() {
    constexpr int bands = 16;
    const auto at = [](int band, int slice) {
        const double down = std::numbers::pi * band / bands, round = std::numbers::pi * slice / bands;
        return Vec3(std::sin(down) * std::sin(round), std::cos(down), std::sin(down) * std::cos(round)) *
               planetRadius;
    };
    std::vector<Triangle> triangles;
    for (int band = 0; band < bands; ++band) {
        for (int slice = 0; slice < 2 * bands; ++slice) {
            if (band != bands - 1)
                triangles.push_back({at(band, slice), at(band + 1, slice), at(band + 1, slice + 1)});
            if (band != 0)
                triangles.push_back({at(band, slice), at(band + 1, slice + 1), at(band, slice + 1)});
        }
    }
    return kclOf(triangles);
}

Bytes binary(const std::string& csv) {
    Diagnostics none;
    const auto table = jmap::readTable(FileId("t.csv"), std::make_shared<const std::string>(csv), {}, none);
    return std::make_shared<const std::string>(jmap::binaryOf(*table, std::endian::big, none).value());
}

std::string actor(const std::string& init, const std::string& control = "") {
    return "#include <Game/Util.hpp>\nstruct Bad : LiveActor { Bad(const char* n) : LiveActor(n) {}\n"
           "void init(const JMapInfoIter& row) { MR::connectToSceneEnemy(this); appear();\n" +
           init + "}\nvoid control() {\n" + control + "} };\n";
}

std::uint32_t button(std::string_view name) {
    const auto& buttons = galaxy::engine().describe().buttons;
    return 1U << (std::ranges::find(buttons, name, &Button::name) - buttons.begin());
}

} // namespace

#define VERIFY_NEAR(actual, expected, within)                                                                \
    QVERIFY2(std::abs((actual) - (expected)) <= (within), std::to_string(actual).c_str())

class RuntimeTest : public QObject {
    Q_OBJECT

    const std::string probeSource_ = test::contents("plugins/galaxy/actors/Probe.cpp");
    std::unique_ptr<test::Scratch> scratch_;
    std::unique_ptr<Workspace> workspace_;
    std::shared_ptr<const Runtime> runtime_;
    std::unique_ptr<Arena> arena_;
    Observer observer_;
    LoadOptions options_;
    std::string events_;

    void addStarterActors() {
        for (const std::string name : {"RailPlatform.cpp", "Scuttler.cpp", "StarSwitch.cpp"})
            put("stage/" + name, *DiskReader().read(FileId(":/galaxy/starter/actors/" + name)));
        put("stage/RailPlatform.kcl", square(200));
    }
    /// The player starts at the origin, on a floor there.
    void writeFlatStage(const std::string& objects) {
        put("stage/Floor.kcl", square(3000));
        put("stage/ObjInfo.csv", columns + objects + "Floor,0,0,0,0,0,0,,,,\n");
        put("stage/Probe.cpp", probeSource_);
        put("stage/CommonPathInfo.csv", railList);
        put("stage/CommonPathPointInfo.0.csv", straightRail);
    }
    void writePlanet(const std::string& objects) {
        put("stage/Planet.kcl", planet());
        put("stage/ObjInfo.csv", columns + objects + "Planet,0,0,0,0,0,0,,,,\n");
        put("stage/PlanetObjInfo.csv", columns + "GlobalPointGravity,0,0,0,0,0,0,,,,\n");
        put("stage/StartInfo.csv", columns + "Mario,0,1100,0,0,0,0,,,,\n");
    }
    std::shared_ptr<const Runtime> load() {
        options_.previous = runtime_.get();
        return galaxy::engine().load(*workspace_->level(), workspace_->documents(), options_,
                                     observer_.diagnostics);
    }
    bool start(const std::string& path = "stage") {
        const auto* engine = &galaxy::engine();
        workspace_ = Workspace::open({{path}}, {&engine, 1}, Reach::Related, observer_.diagnostics);
        runtime_ = workspace_ ? load() : nullptr;
        arena_ = std::make_unique<Arena>();
        if (runtime_)
            runtime_->start(*arena_);
        return runtime_ != nullptr;
    }
    bool play(int frames, std::uint32_t buttons = 0, std::optional<Vec3> puppet = {}) {
        for (int frame = 0; frame < frames; ++frame)
            if (runtime_->step(*arena_, {buttons, frame == 0 ? puppet : std::nullopt}, observer_) !=
                Stop::EndOfFrame)
                return false;
        return true;
    }
    std::string report() { return test::takeReport(observer_.diagnostics); }
    LiveObject find(std::string_view type) const {
        const auto frame = runtime_->frame(*arena_);
        const auto found = std::ranges::find(frame.objects, type, &LiveObject::type);
        return found == frame.objects.end() ? LiveObject() : *found;
    }
    std::string field(ObjectId id, std::string_view name) const {
        return formatValue(runtime_->field(*arena_, id, name));
    }
    double number(ObjectId id, std::string_view name) const { return std::stod(field(id, name)); }
    std::string status(std::string_view name) const {
        for (const auto& line : runtime_->frame(*arena_).status)
            if (line.name == name)
                return formatValue(line.value);
        return "";
    }
    std::string textAt(Span span) const {
        return workspace_->documents().read(span.file)->substr(span.offset, span.length);
    }

private Q_SLOTS:
    void init() {
        scratch_.reset();
        scratch_ = std::make_unique<test::Scratch>();
        runtime_.reset();
        events_.clear();
        observer_ = {.onEvent = [this](const Event& event) { events_ += event.text + '\n'; }};
        options_ = {.trackOrigins = true, .standInPlayer = true};
    }
    void cleanupTestCase() { scratch_.reset(); }

    /// As built-in files, their inline functions would be read only when used.
    void everyHeaderFunctionCompiles() {
        for (const auto& resource : resources())
            if (const std::string name(resource.name); name.starts_with("galaxy/include/diorama/"))
                put(name, *DiskReader().read(FileId(":/" + name)));
        const auto source = put("galaxy/include/all.cpp", "#include \"diorama/engine.hpp\"\n");
        c::compile({source}, DiskReader(), {}, observer_.diagnostics);
        COMPARE_TEXT(report(), "");
    }

    void theHostSeesTheGuestsLayouts() {
        namespace guest = galaxy::guest;
        writeFlatStage("");
        QVERIFY2(start(), report().c_str());
        const auto& program = *dynamic_cast<const galaxy::Game&>(*runtime_).build().program;
        const auto offset = [&](const char* type, const char* path) {
            return std::size_t{c::findDataMember(*c::findClass(program, type), path).value().offset};
        };
        QCOMPARE(offset("LiveActor", "mFlag"), 0x68U);
        QCOMPARE(offset("LiveActor", "mFlag.mIsClipped"), offsetof(guest::Actor, isClipped));
        QCOMPARE(offset("LiveActor", "mPreviewGroup"), offsetof(guest::Actor, group));
        QCOMPARE(offset("HitSensor", "mFollowedMtx"), offsetof(guest::Sensor, followedMatrix));
        QCOMPARE(offset("HitSensorKeeper", "mTaken"), offsetof(guest::SensorKeeper, taken));
        QCOMPARE(offset("Binder", "mGroundMtx"), offsetof(guest::Binder, groundPlace));
        QCOMPARE(offset("RailRider", "mIsClosed"), offsetof(guest::RailRider, isClosed));
        QCOMPARE(offset("Preview::Player", "isHurt"), offsetof(guest::Player, isHurt));
        std::string order;
        for (const auto& signature : c::findClass(program, "LiveActor")->virtualFunctions)
            order += signature.substr(0, signature.find('(')) + ' ';
        COMPARE_TEXT(order, "~ init initAfterPlacement movement draw calcAnim calcViewAndEntry appear "
                            "makeActorAppeared kill makeActorDead receiveMessage getBaseMtx getTakingMtx "
                            "startClipped endClipped control calcAndSetBaseMtx updateHitSensor attackSensor "
                            "receiveMsgPush receiveMsgPlayerAttack receiveMsgEnemyAttack receiveMsgTake "
                            "receiveMsgTaken receiveMsgThrow receiveMsgApart receiveOtherMsg ");
    }

    void raysAnimationsListenersAndTheLog() {
        writeFlatStage("Probe,500,300,40,0,0,0,3,0,0,\nBlinker,0,0,0,0,0,0,3,,,\n");
        QVERIFY2(start() && play(40), report().c_str());
        COMPARE_TEXT(field(0, "mHitsOwnGround") + field(0, "mHitsUpward") + field(0, "mFlagArgument"), "101");
        VERIFY_NEAR(number(0, "mHit.y"), 0, 1e-3);
        COMPARE_TEXT(field(0, "mHit.x") + ' ' + field(0, "mNormal.y") + ' ' + field(0, "mAbsent"),
                     "500 1 -1");
        COMPARE_TEXT(field(0, "mOns") + field(0, "mOffs") + ' ' + field(0, "mPointArgument"), "11 7");
        COMPARE_TEXT(find("Probe").state + ' ' + field(0, "mDanced") + ' ' + field(0, "mEased"), "Rest 30 5");
        COMPARE_TEXT(events_, "Probe: startBck Dance\nProbe: emitEffect Sparkle\n");
        VERIFY_CONTAINS(status("Animations"), "approximate");
        VERIFY_CONTAINS(status("Player"), "approximate");
    }

    void anUprightMatrixTakesFromTheOldOneWhatItsVectorsLack() {
        writeFlatStage("Bad,1,2,3,0,0,0,,,,\n");
        put("stage/Bad.cpp",
            actor("MR::initDefaultPos(this, row); initModelManagerWithAnm(\"Bad\", 0, false);",
                  "TVec3f down[] = {TVec3f(2, 0, 0), TVec3f(0.0f), TVec3f(0, 0, -1)};\n"
                  "TVec3f front[] = {TVec3f(0.0f), TVec3f(1, 0, 0), TVec3f(0, 0, 5)};\n"
                  "for (int at = 0; at < 3; at++) { TPos3f m;\n"
                  "MR::calcMtxFromGravityAndZAxis(&m, this, down[at], front[at]);\n"
                  "for (int c = 1; c < 4; c++)\n"
                  "printf(\"%d %d %d\", int(m.mMtx[0][c]), int(m.mMtx[1][c]), int(m.mMtx[2][c])); }")
                .insert(0, "#include <cstdio>\n"));
        QVERIFY2(start() && play(1), report().c_str());
        VERIFY_CONTAINS(events_, "-1 0 0\n0 0 1\n1 2 3\n0 1 0\n1 0 0\n1 2 3\n0 0 1\n0 -1 0\n1 2 3\n");
    }

    void zonesAndScenarios() {
        const auto write = [](const std::string& path,
                              const std::vector<std::pair<std::string, Bytes>>& members) {
            put("game/StageData/" + path, rarc::create(members, std::endian::big));
        };
        put("game/SystemData/ObjNameTable.arc", "x");
        write("Big/BigScenario.arc",
              {{"BigScenario/ScenarioData.bcsv", binary("ScenarioNo:Int,Big:Int,Moon:Int\n1,0,0\n2,1,0\n")},
               {"BigScenario/ZoneList.bcsv", binary("ZoneName:String\nBig\nMoon\n")}});
        write("Big/BigMap.arc",
              {{"Stage/jmp/Placement/Common/ObjInfo",
                binary(columns + "Blinker,0,0,0,0,0,0,3,,,\nBlinker,0,0,0,0,0,0,1003,,,\n")},
               {"Stage/jmp/Placement/LayerA/StageObjInfo", binary(columns + "Moon,1000,0,0,0,90,0,,,,\n")}});
        write("Moon/MoonMap.arc",
              {{"Stage/jmp/Placement/Common/ObjInfo",
                binary(columns + "Probe,0,0,100,0,0,0,3,0,,\nProbe,0,0,0,0,0,0,1003,,,\n")},
               {"Stage/jmp/Path/CommonPathInfo", binary(railList)},
               {"Stage/jmp/Path/CommonPathPointInfo.0", binary(straightRail)}});
        put("game/StageData/Big/Probe.cpp", probeSource_);
        QVERIFY2(start("game/StageData/Big"), report().c_str());
        QCOMPARE(runtime_->objects(*arena_).size(), 2U);
        options_.act = 2;
        QVERIFY2(start("game/StageData/Big") && play(5), report().c_str());
        VERIFY_NEAR(number(2, "x"), 1100, 0.01);
        VERIFY_NEAR(number(2, "mFront.x"), 1, 1e-3);
        VERIFY_NEAR(number(2, "mPoint.z"), -600, 0.01);
        // Switch 3 is each zone's own, and 1003 the galaxy's.
        COMPARE_TEXT(field(2, "mOns") + field(3, "mOns"), "01");
        options_.act = 3;
        QVERIFY(!start("game/StageData/Big"));
        VERIFY_CONTAINS(report(), "there is no scenario 3");
    }

    void theStandInWalksRoundAPlanet() {
        writePlanet("");
        QVERIFY2(start() && play(30), report().c_str());
        double lowest = planetRadius;
        for (int frame = 0; frame < 500; ++frame) {
            QVERIFY(play(1, button("UP")));
            const auto player = find("Mario");
            COMPARE_TEXT(player.state, "standing");
            VERIFY_NEAR(glm::length(player.position), planetRadius, 15);
            QVERIFY(glm::dot(*runtime_->frame(*arena_).viewpoint->up, glm::normalize(player.position)) >
                    0.99);
            lowest = std::min(lowest, player.position.y);
        }
        QVERIFY(lowest < -980 && find("Mario").position.y > 900);
        QVERIFY(play(20, 0, Vec3(0, -1200, 0)) && play(80) && play(22, button("A")));
        VERIFY_NEAR(find("Mario").position.y, -1290, 30);
        QVERIFY(play(60));
        COMPARE_TEXT(find("Mario").state, "standing");
    }

    void anEnemyChasesHurtsAndIsBeaten() {
        addStarterActors();
        writePlanet("Scuttler,0,920,420,0,180,0,,,,5\n");
        QVERIFY2(start() && play(10), report().c_str());
        COMPARE_TEXT(find("Scuttler").state, "Notice");
        for (int frame = 0; frame < 300 && find("Mario").state != "hurt"; ++frame)
            QVERIFY(play(1));
        COMPARE_TEXT(find("Scuttler").state + status("Health"), "Chase2");
        QVERIFY(play(60) && play(24, button("SPIN")));
        COMPARE_TEXT(find("Scuttler").state, "Stunned");
        QVERIFY(play(60));
        const auto enemy = find("Scuttler");
        VERIFY_NEAR(glm::length(enemy.position), planetRadius, 20);
        QVERIFY(glm::dot(rotationOf(enemy.rotation, {0, 1, 2})[1], glm::normalize(enemy.position)) > 0.99);
        QVERIFY(play(25, 0, enemy.position * 1.3));
        COMPARE_TEXT(find("Scuttler").state + status("Health"), "Flattened2");
        QVERIFY(play(50));
        COMPARE_TEXT(find("Scuttler").type, "");
    }

    void aSwitchStartsAPlatformThatCarriesItsRiders() {
        addStarterActors();
        writeFlatStage(
            "RailPlatform,0,0,0,0,0,0,1,0,,\nStarSwitch,0,200,-900,0,0,0,1,,,\nCrate,0,250,150,0,0,0,,,,\n");
        put("stage/CommonPathPointInfo.0.csv",
            pointColumns + "0,-1,0,200,0,0,200,0,0,200,0\n1,-1,600,400,0,600,400,0,600,400,0\n");
        QVERIFY2(start() && play(150), report().c_str());
        COMPARE_TEXT(find("RailPlatform").state, "Rest");
        QVERIFY(play(20, 0, Vec3(0, 450, -900)));
        COMPARE_TEXT(find("StarSwitch").state, "Pressed");
        QVERIFY(play(170, 0, find("RailPlatform").position + Vec3(0, 10, -100)));
        QCOMPARE(find("RailPlatform").position, Vec3(600, 400, 0));
        VERIFY_NEAR(glm::distance(find("Mario").position, Vec3(600, 400, -100)), 0, 5);
        VERIFY_NEAR(glm::distance(find("Crate").position, Vec3(600, 400, 150)), 0, 20);
    }

    void theStandInTakesAndThrows() {
        writeFlatStage("Crate,0,0,120,0,0,0,,,,\n");
        QVERIFY2(start() && play(5) && play(5, button("TAKE")), report().c_str());
        COMPARE_TEXT(field(0, "mIsTaken"), "1");
        VERIFY_NEAR(number(0, "mBaseHeight"), 160, 1);
        QVERIFY(play(20, button("SPIN")));
        COMPARE_TEXT(field(0, "mIsTaken"), "0");
        // Map objects move before the player, so it first flies in the frame after the throw.
        VERIFY_NEAR(number(0, "z"), 19 * 20, 1);
    }

    void rewindingRepeatsAFuture() {
        addStarterActors();
        writePlanet("Scuttler,0,700,800,0,0,0,,,,\nScuttler,900,500,0,0,0,0,,,,\n");
        QVERIFY2(start() && play(20), report().c_str());
        const auto before = arena_->snapshot();
        const auto future = [&] { return play(60, button("UP")) && play(40, button("A") | button("SPIN")); };
        QVERIFY(future());
        const auto after = arena_->snapshot();
        QVERIFY(!(after == before));
        arena_ = std::make_unique<Arena>();
        arena_->restore(before);
        runtime_.reset();
        runtime_ = load();
        QVERIFY(future());
        QVERIFY(arena_->snapshot() == after);
    }

    void aDraggedRadiusReachesTheRunningWorld() {
        addStarterActors();
        writePlanet("Scuttler,0,-1010,0,180,0,0,,,,\n");
        QVERIFY2(start() && play(10), report().c_str());
        const auto shapes = find("Scuttler").shapes;
        QCOMPARE(shapes.size(), 2U);
        COMPARE_TEXT(shapes[0].name + ' ' + shapes[1].name, "Sensor body Binder");
        COMPARE_TEXT(textAt(shapes[0].dimensions[0].origin.span), "70.0f");
        COMPARE_TEXT(textAt(shapes[0].dimensions[2].origin.span), "55.0f");
        QVERIFY(shapes[1].dimensions[0].origin.span != shapes[1].dimensions[1].origin.span);
        const auto step = field(1, "step");
        for (const auto& [origin, text] : {std::pair(shapes[0].dimensions[0].origin, "95.0f"),
                                           std::pair(shapes[0].dimensions[2].origin, "65.0f"),
                                           std::pair(shapes[1].dimensions[0].origin, "40.0f")}) {
            QCOMPARE(origin.kind, Origin::Kind::Literal);
            QVERIFY(workspace_->apply("Resize", Patches{{origin.span, text}}, observer_.diagnostics));
            const auto next = load();
            QVERIFY2(next && next->adopt(*arena_, *runtime_), report().c_str());
            runtime_ = next;
        }
        QCOMPARE(find("Scuttler").shapes[0].bounds.high, Vec3(95, 160, 95));
        QCOMPARE(find("Scuttler").shapes[1].dimensions[0].value, 40.0);
        COMPARE_TEXT(field(1, "step"), step);
        QVERIFY(play(1));

        const auto row = workspace_->level()->find(*find("Scuttler").placement)->find("x")->span;
        QVERIFY(workspace_->apply("Move", Patches{{row, "5"}}, observer_.diagnostics));
        QVERIFY(!load()->adopt(*arena_, *runtime_));
    }

    void theSurveyKnowsClassesShapesAndForces() {
        addStarterActors();
        writePlanet("Scuttler,0,1000,0,0,0,0,,,,\nGhost,0,0,0,0,0,0,,,,\n");
        QVERIFY(start());
        VERIFY_CONTAINS(report(), "ObjInfo.csv:3:1: warning: no class is named 'Ghost'");
        const auto survey = runtime_->survey(observer_);
        COMPARE_TEXT(report(), "");
        COMPARE_TEXT(textAt(survey.findType("Scuttler")->span), "Scuttler");
        const auto& shapes = survey.looks.at(*find("Scuttler").placement).shapes;
        QVERIFY(shapes.size() == 3 && shapes[2].role == ShapeRole::Activation);
        QCOMPARE(survey.findType("StarSwitch")->look.shapes.at(0).dimensions.at(0).value, 80.0);
        QCOMPARE(survey.findType("RailPlatform")->look.models.size(), 1U);
        const auto& arrows = survey.forces.at(*find("GlobalPointGravity").placement);
        QCOMPARE(arrows.size(), 26U);
        for (const auto& arrow : arrows)
            QVERIFY(glm::dot(glm::normalize(arrow.to - arrow.from), glm::normalize(arrow.from)) < -0.999);
    }

    void mistakesStopOnTheirLine_data() {
        QTest::addColumn<QString>("init");
        QTest::addColumn<QString>("control");
        QTest::addColumn<QString>("expected");
        QTest::newRow("sensors")
            << "initHitSensor(1); MR::addBodyMessageSensorEnemy(this); "
               "MR::addHitSensorEye(this, \"eye\", 1, 5, TVec3f(0));"
            << "" << "4:60: error: more sensors are added than declared: 'eye' needs initHitSensor(2)";
        QTest::newRow("no room") << "MR::addBodyMessageSensorEnemy(this);" << ""
                                 << "4:5: error: there is no room";
        QTest::newRow("no rail") << "initRailRider(row);" << "" << "4:1: error: this object needs a rail";
        QTest::newRow("no collision") << "MR::initCollisionParts(this, \"X\", 0, 0);" << ""
                                      << "4:5: error: there is no collision named 'X'";
        QTest::newRow("actors") << "for (;;) new LiveActor(0);" << ""
                                << "4:10: error: there are more than 2560 actors";
        QTest::newRow("group") << "initHitSensor(20); for (;;) MR::addHitSensor(this, 0, ATYPE_PLAYER, 1, 1, "
                                  "{})->validateBySystem();"
                               << "" << "4:80: error: more than 16 sensors of the group Player";
        QTest::newRow("no spine") << "" << "setNerve(nullptr);" << "6:1: error: there are no nerves yet";
        QTest::newRow("no switch") << "" << "MR::onSwitchB(this);"
                                   << "6:5: error: this actor has no such switch";
        QTest::newRow("null") << "" << "getSensor(\"body\")->validate();"
                              << "6:20: error: write through a null pointer";
        QTest::newRow("endless") << "" << "while (true) {}" << "6:1: error: endless loop";
        QTest::newRow("deleted") << "" << "delete this;" << "2:8: error: the scene still holds this object";
        QTest::newRow("spoilt") << "" << "mBinder = (Binder*)5; MR::onBind(this);" << "2:8: error: ";
        QTest::newRow("overwritten") << "" << "*(int*)this = 0;"
                                     << "ObjInfo.csv:2:1: error: something has written over";
    }

    void mistakesStopOnTheirLine() {
        QFETCH(QString, init);
        QFETCH(QString, control);
        QFETCH(QString, expected);
        put("stage/ObjInfo.csv", columns + "Bad,0,0,0,0,0,0,,,,\n");
        put("stage/Bad.cpp", actor(init.toStdString(), control.toStdString()));
        QVERIFY(!start() || !play(2));
        VERIFY_CONTAINS(report(), expected.toStdString());
        if (runtime_)
            QCOMPARE(runtime_->frame(*arena_).objects.size(), 2U);
    }
};

QTEST_GUILESS_MAIN(RuntimeTest)
#include "runtime_test.moc"
