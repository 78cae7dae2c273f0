// The short cuts that keep a large level quick must agree with the long way.
#include <QTest>

#include "core/level/edit_builders.h"
#include "core/level/turn_edits.h"
#include "editor/model/drafter.h"
#include "editor/viewport/frustum.h"
#include "editor/viewport/space_scene.h"
#include "gui/any_engine.h"

#include <random>

using namespace diorama;
using namespace diorama::editor;
using test::AnyEngine;

namespace {

/// The pixels of a flat view, or else how many corners of meshes are in it.
QByteArray pictureOf(const OpenLevel& open, std::span<const Item> items, const Camera& camera) {
    if (camera.isFlat()) {
        QImage image(camera.size.toSize(), QImage::Format_RGB32);
        image.fill(Qt::black);
        QPainter painter(&image);
        ScenePainter scene(painter, camera);
        for (const auto& item : items) {
            scene.body(item, 1);
            for (const auto shapes : {item.fieldShapes, item.typeShapes})
                for (const auto& shape : shapes)
                    scene.shape(shape, item.boundsOf(shape), false);
        }
        return {reinterpret_cast<const char*>(image.constBits()), image.sizeInBytes()};
    }
    const auto list = drawListOf(open, items, camera, {});
    const auto clip = camera.clipMatrix();
    qsizetype count = 0;
    for (const auto& [key, instances] : list.batches())
        for (const auto& instance : instances)
            for (const auto& vertex : std::get<SharedMesh>(key)->vertices)
                if (const auto at = clip * (instance.transform * glm::vec4(vertex.position, 1));
                    std::abs(at.x) < at.w && std::abs(at.y) < at.w)
                    ++count;
    return QByteArray::number(count);
}

Selection pickedFrom(const OpenLevel& open, std::span<const Item> items, const Camera& camera,
                     const QPointF& point) {
    Selection picked;
    for (const auto* item : itemsAt(open, items, camera, point))
        picked.push_back(item->placement.value_or(0));
    return picked;
}

/// Copies of the actor, clear of it, until the files no longer follow each step of a drag.
bool makeLarge(const AnyEngine& app) {
    const auto& actor = app.placement(app.actor());
    std::vector<Vec3> positions;
    for (std::size_t index = 0; index < Drafter::mostFollowedAtOnce; ++index)
        positions.push_back(actor.position + Vec3(20 * app.description().personHeight + index, 0, 0));
    addObjects(app.level(), std::string(actor.type), positions);
    app.level().select({});
    return app.settle() && app.count() > Drafter::mostFollowedAtOnce;
}

} // namespace

class LargeLevelTest : public QObject {
    Q_OBJECT

public:
    static void initMain() { prepareApplication(); }

private Q_SLOTS:
    void theTreeFindsWhatASearchWould() {
        std::mt19937 random(1);
        const auto box = [&] {
            const Vec3 low(random() % 100, random() % 100, random() % 3);
            return Bounds{low, low + Vec3(random() % 20)};
        };
        for (std::vector<Bounds> boxes; boxes.size() < 200; boxes.push_back(box())) {
            const auto meets = [wanted = box()](const Bounds& other) {
                return glm::all(
                    glm::lessThanEqual(glm::max(wanted.low, other.low), glm::min(wanted.high, other.high)));
            };
            std::vector<std::size_t> found;
            for (std::size_t index = 0; index < boxes.size(); ++index)
                if (meets(boxes[index]))
                    found.push_back(index);
            QCOMPARE(BoxTree(boxes).passing(meets), found);
        }
        const std::array odd{Bounds{}, Bounds{Vec3(NAN), Vec3(NAN)}};
        QCOMPARE(BoxTree(odd).passing([](const Bounds&) { return false; }), std::vector<std::size_t>{1});
    }

    void nothingInViewOrUnderThePointerIsLeftOut_data() { test::addEngineRows(); }
    void nothingInViewOrUnderThePointerIsLeftOut() {
        QFETCH(QString, engine);
        AnyEngine app(engine);
        QVERIFY(app.start());
        const auto& open = app.level();
        std::mt19937 random(1);
        const auto within = [&](double most) { return std::uniform_real_distribution(-most, most)(random); };
        std::size_t leftOut = 0, picked = 0;
        for (const bool plays : {false, true}) {
            if (plays) {
                app.preview().step(2);
                QVERIFY(app.waitFor([&] { return app.frame() == 2; }));
            }
            const auto all = sceneItems(open);
            for (std::size_t view = 0; view < 40; ++view) {
                const auto middle = all[view % all.size()].worldBody().centre();
                const double person = app.description().personHeight;
                auto camera = app.viewport().camera();
                camera.size = {200, 150};
                camera.centre = middle + Vec3(within(2), within(2), camera.isFlat() ? 0 : within(2)) * person;
                camera.zoom = camera.isFlat() ? 3 : 50 / person;
                camera.yaw = within(180);
                camera.pitch = within(90);
                if (!camera.isFlat() && view % 4 == 0)
                    camera.projection = Projection::Orthographic;
                const auto some = sceneItems(open, showsInView(camera));
                QVERIFY(pictureOf(open, some, camera) == pictureOf(open, all, camera));
                const auto point = camera.toView(middle) + QPointF(within(20), within(20));
                const auto wanted = pickedFrom(open, all, camera, point);
                QCOMPARE(pickedFrom(open, sceneItems(open, showsAt(camera, point)), camera, point), wanted);
                leftOut += all.size() - some.size();
                picked += wanted.size();
            }
        }
        QVERIFY(leftOut > 0 && picked > 0);
    }

    void aDraftIsWhatTheFilesThenSay_data() { test::addEngineRows({"opensnes", "sm64", "srb2", "galaxy"}); }
    void aDraftIsWhatTheFilesThenSay() {
        QFETCH(QString, engine);
        AnyEngine app(engine);
        QVERIFY(app.start());
        const auto id = app.placement(app.actor()).id;
        QVERIFY(makeLarge(app));
        auto& open = app.level();
        const auto& description = app.description();
        open.select({id});
        const std::array<std::function<Edit(const Level&)>, 3> edits{
            [&](const Level& level) { return moveEdit(level, {id}, {8, 0, 0}); },
            [&](const Level& level) {
                return turnEdit(description, level, {id}, description.verticalAxis, 30);
            },
            [&](const Level& level) { return scaleEdit(description, level, {id}, Vec3(2)); }};
        for (const auto& editOf : edits) {
            const auto before = open.workspace().level();
            QVERIFY(Drafter(open, "Step").update(editOf));
            QCOMPARE(open.workspace().level(), before);
            const auto draft = *open.find(id);
            open.commitGesture();
            QCOMPARE(open.workspace().level() != before, !editOf(*before).sets.empty());
            const auto& written = *open.level().find(id);
            QVERIFY(glm::distance(draft.position, written.position) < 1e-3);
            QVERIFY(glm::distance(draft.rotation, written.rotation) < 1e-2);
            QVERIFY(glm::distance(draft.scale, written.scale) < 1e-3);
            QVERIFY(std::ranges::equal(draft.fields, written.fields, {}, &Field::value, &Field::value));
        }
    }

    void aDragShowsAtOnceAndIsWrittenAsItRests() {
        AnyEngine app("opensnes", {1680, 960});
        QVERIFY(app.start() && makeLarge(app));
        const auto actor = app.actor();
        app.goTo(actor);
        const auto steps = app.level().workspace().history().doneCount();
        const auto x = app.placement(actor).position.x;
        const auto from = app.objectAt(actor);
        // Straight to the viewport, or the event loop would run, and a slow machine would seem to rest.
        const auto moveBy = [&](double units) {
            const auto point = app.viewport().mapFrom(app.window.get(), from + app.units(units, 0));
            QMouseEvent event(QEvent::MouseMove, point, point, Qt::NoButton, Qt::LeftButton,
                              Qt::ControlModifier);
            QApplication::sendEvent(&app.viewport(), &event);
        };
        app.mouse(QTest::MousePress, from);
        moveBy(16);
        QCOMPARE(app.objectAt(actor), from + app.units(16, 0));
        QCOMPARE(app.find<QLineEdit>("field x")->text(), QString::number(x + 16));
        QCOMPARE(app.placement(actor).position.x, x);
        QVERIFY(app.waitFor([&] { return app.placement(actor).position.x == x + 16; }));
        moveBy(32);
        app.key(Qt::Key_Escape);
        app.mouse(QTest::MouseRelease, from);
        QCOMPARE(app.objectAt(actor), from);
        QCOMPARE(app.find<QLineEdit>("field x")->text(), QString::number(x));
        QCOMPARE(app.level().workspace().history().doneCount(), steps);

        app.drag(from, app.units(24, 0), Qt::ControlModifier);
        QCOMPARE(app.placement(actor).position.x, x + 24);
        QCOMPARE(app.level().workspace().history().doneCount(), steps + 1);
    }

    void aHandleShowsTheSizeThatTheSurveyThenFinds_data() { test::addEngineRows({"opensnes", "srb2"}); }
    void aHandleShowsTheSizeThatTheSurveyThenFinds() {
        QFETCH(QString, engine);
        AnyEngine app(engine);
        QVERIFY(app.start() && makeLarge(app));
        auto& open = app.level();
        const auto actor = app.placement(app.actor());
        open.select({actor.id});
        const auto hitbox = [&] {
            return *std::ranges::find(open.lookOf(actor).shapes, ShapeRole::Hitbox, &Shape::role);
        };
        const auto before = hitbox();
        QVERIFY(Drafter(open, "Resize").resize({actor.type, actor.id}, before, before.handles.front(), 2));
        const auto draft = hitbox().bounds;
        QVERIFY(draft != before.bounds);
        open.commitGesture();
        // An engine may refuse to run so many.
        Edit thinning;
        for (const auto& copy : open.level().placements)
            if (copy.type == actor.type && copy.id != actor.id)
                thinning.removes.push_back(copy.id);
        QVERIFY(open.apply("Delete", thinning));
        QVERIFY(app.settle() && open.draft().looks.empty());
        QCOMPARE(hitbox().bounds, draft);
    }
};

QTEST_MAIN(LargeLevelTest)
#include "large_level_test.moc"
