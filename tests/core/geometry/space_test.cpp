#include <QTest>

#include "core/geometry/ray.h"
#include "core/geometry/rotation.h"
#include "core/geometry/sphere_list.h"

#include <glm/geometric.hpp>

#include <random>

using namespace diorama;

class SpaceTest : public QObject {
    Q_OBJECT

    static bool near(const Vec3& left, const Vec3& right) { return glm::distance(left, right) < 1e-5; }
    static bool near(const Matrix3& left, const Matrix3& right) {
        return near(left[0], right[0]) && near(left[1], right[1]) && near(left[2], right[2]);
    }

private Q_SLOTS:
    void aSphereListVisitsAllThatMeetInOrder() {
        std::mt19937 random(1);
        SphereList list;
        std::vector<std::pair<Vec3, double>> spheres;
        while (spheres.size() < 100) {
            const auto& [centre, radius] =
                spheres.emplace_back(Vec3(random() % 400, random() % 400, random() % 400), random() % 90);
            list.add(centre, static_cast<float>(radius));
        }
        for (std::size_t own = 0; own < spheres.size(); ++own) {
            const auto first = own / 2, end = 99 - own / 3;
            std::vector<std::size_t> visited;
            list.forEachNear(own, first, end, [&](std::size_t other) { visited.push_back(other); });
            QVERIFY(std::ranges::is_sorted(visited));
            for (std::size_t other = 0; other < spheres.size(); ++other) {
                const auto gap = glm::distance(spheres[own].first, spheres[other].first) -
                                 spheres[own].second - spheres[other].second;
                if (gap <= 0 || gap > 2)
                    QCOMPARE(std::ranges::count(visited, other), gap <= 0 && other >= first && other < end);
            }
        }
    }

    void theOrderOfTurnsMatters() {
        QVERIFY(near(rotationOf({90, 90, 0}, {2, 0, 1}) * unitAxis(2), {0, -1, 0}));
        QVERIFY(near(rotationOf({90, 90, 0}, {1, 0, 2}) * unitAxis(2), {1, 0, 0}));
    }

    void anglesComeBackInEveryOrder() {
        RotationOrder order{0, 1, 2};
        do {
            for (const Vec3 angles :
                 {Vec3(10, 20, 30), Vec3(170, -120, 100), Vec3(90, 40, -90), Vec3(25, 90, 90)}) {
                const auto rotation = rotationOf(angles, order);
                QVERIFY(near(anglesOf(rotation, order, angles), angles));
                QVERIFY(near(rotationOf(anglesOf(rotation, order, {}), order), rotation));
                for (int axis = 0; axis < 3; ++axis)
                    QVERIFY(near(turnAbout(gimbalAxis(angles, order, axis), 7) * rotation,
                                 rotationOf(angles + unitAxis(axis) * 7.0, order)));
            }
        } while (std::ranges::next_permutation(order).found);
    }

    void aRayTakesTheNearestFront() {
        Mesh floors;
        for (const double y : {0, 50})
            addTriangle(floors, {Vec3(0, y, 0), Vec3(0, y, 10), Vec3(10, y, 0)}, {});
        QCOMPARE((Ray{{1, 80, 1}, {0, -1, 0}}.toMesh(floors)), 30);
        QCOMPARE((Ray{{5, 20, 5}, {0, -2, 0}}.toMesh(floors)), 10);
        QVERIFY(!(Ray{{1, -9, 1}, {0, 1, 0}}.toMesh(floors)));
        QVERIFY(!(Ray{{6, 80, 6}, {0, -1, 0}}.toMesh(floors)));
    }

    void aRayFindsItsPlaceAlongALine() {
        const Ray line{{2, 0, 0}, unitAxis(0)};
        QCOMPARE((Ray{{7, 3, 9}, {0, 0, -1}}.closestAlong(line)), 5);
        QVERIFY(!(Ray{{0, 1, 0}, unitAxis(0)}.closestAlong(line)));
    }
};

QTEST_GUILESS_MAIN(SpaceTest)
#include "space_test.moc"
