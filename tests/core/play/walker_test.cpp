#include <QTest>

#include "core/play/follow_camera.h"

#include <glm/geometric.hpp>

using namespace diorama;

namespace {

/// A floor through the origin, with a wall, a ceiling and an edge that tests move into reach.
struct Room : Surroundings {
    Vec3 up{0, 1, 0};
    Vec3 normal{0, 1, 0};
    double wallZ = 1e9, edgeZ = 1e9, ceiling = 1e9;

    std::optional<Floor> floor(const Vec3& feet) const override {
        if (feet.z > edgeZ)
            return {};
        return Floor{glm::dot(feet, normal) / glm::dot(up, normal), normal};
    }
    std::optional<double> headroom(const Vec3& feet) const override { return ceiling - glm::dot(feet, up); }
    Vec3 outsideWalls(const Vec3& feet) const override { return {feet.x, feet.y, std::min(feet.z, wallZ)}; }
};

struct Walk {
    Room room;
    Walker walker;
    double peak = 0;
    int pounds = 0;

    void hold(const WalkerInput& input, int frames) {
        walker.up = room.up;
        while (frames-- > 0) {
            pounds += walker.step(input, room, {}).pounded;
            peak = std::max(peak, glm::dot(walker.position, room.up));
        }
    }
};

const WalkerInput forwards{{0, 0, 1}};
const WalkerInput jump{.jump = true};

} // namespace

class WalkerTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void runsAndStops() {
        Walk walk;
        walk.hold({{1, 0, 0}}, 20);
        QCOMPARE(walk.walker.velocity.x, 32.0);
        QCOMPARE(walk.walker.facing.x, 1.0);
        walk.hold({}, 6);
        QCOMPARE(glm::length(walk.walker.velocity), 0.0);
    }

    void aHeldJumpGoesHigherAndHappensOnce() {
        Walk held, tapped;
        held.hold({}, 1);
        held.hold(jump, 60);
        QVERIFY(held.peak > 300 && held.walker.isOnGround());
        tapped.hold({}, 1);
        tapped.hold(jump, 2);
        tapped.hold({}, 30);
        QVERIFY(tapped.peak > 50 && tapped.peak < 200);
    }

    void jumpsJustAfterAnEdgeButNotLater() {
        for (const auto late : {1, 8}) {
            Walk walk;
            walk.room.edgeZ = 100;
            walk.hold({}, 1);
            while (walk.walker.isOnGround())
                walk.hold(forwards, 1);
            walk.hold(forwards, late);
            walk.hold(jump, 1);
            QCOMPARE(walk.walker.rise() > 0, late == 1);
        }
    }

    void wallsAndCeilingsStopIt() {
        Walk walk;
        walk.room.wallZ = 100;
        walk.room.ceiling = 260;
        walk.hold(forwards, 20);
        walk.hold(jump, 30);
        QCOMPARE(walk.walker.position.z, 100.0);
        QVERIFY(walk.peak > 80 && walk.peak <= 100);
    }

    void climbsGentleSlopesOnly() {
        Walk gentle, steep;
        gentle.room.normal = glm::normalize(Vec3{0, 2, -1});
        steep.room.normal = glm::normalize(Vec3{0, 1, -3});
        gentle.hold(forwards, 30);
        steep.hold(forwards, 30);
        QVERIFY(gentle.walker.isOnGround() && gentle.walker.position.y > 300);
        QVERIFY(steep.walker.position.y < 0);
    }

    void poundsStraightDown() {
        Walk walk;
        walk.hold(forwards, 10);
        walk.hold({{0, 0, 1}, true}, 8);
        const auto z = walk.walker.position.z;
        walk.hold({.pound = true}, 20);
        QCOMPARE(walk.pounds, 1);
        QCOMPARE(walk.walker.position.z, z);
    }

    void gravityMayPointAnywhere() {
        Walk walk;
        walk.room.up = walk.room.normal = {-1, 0, 0};
        walk.hold(forwards, 10);
        walk.hold(jump, 40);
        QVERIFY(walk.peak > 300 && walk.walker.isOnGround());
        QVERIFY(std::abs(walk.walker.position.x) < 1e-6 && walk.walker.position.z > 100);
    }

    void theStickIsRelativeToTheCamera() {
        Walk walk;
        FollowCamera camera;
        camera.placeBehind(walk.walker, {});
        QVERIFY(camera.viewpoint({}).eye.z < 0);
        QCOMPARE(camera.direction({1, 0}).x, -1.0);
        for (int frame = 0; frame < 17; ++frame)
            camera.follow(walk.walker, 1, walk.room, {});
        QVERIFY(camera.direction({0, 1}).x > 0.99);
    }
};

QTEST_GUILESS_MAIN(WalkerTest)
#include "walker_test.moc"
