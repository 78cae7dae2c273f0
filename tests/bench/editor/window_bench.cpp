// bench_window ENGINE COUNT FOLDER: the real window on a starter level that is filled up to COUNT placements.
// Whatever the count, they stand as far apart, and the camera sees the same ones.
#include "app/engines.h"
#include "bench/stopwatch.h"
#include "core/document/starter.h"
#include "editor/model/ground.h"
#include "editor/model/object_edits.h"
#include "editor/viewport/viewport.h"
#include "editor/window/main_window.h"

#include <QApplication>
#include <QMouseEvent>
#include <QPaintEngine>
#include <QTest>

#include <glm/common.hpp>

#include <random>

namespace diorama::bench {
namespace {

using namespace editor;

constexpr int rounds = 7;

void require(bool holds, std::string_view what) {
    if (holds)
        return;
    fmt::print(stderr, "bench_window: {}\n", what);
    std::_Exit(1);
}

/// The window's own: what it sets off on other threads, such as a forecast, keeps nobody waiting.
double threadSecondsOf(auto&& work) {
    timespec start{}, end{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &start);
    work();
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &end);
    return static_cast<double>(end.tv_sec - start.tv_sec) +
           static_cast<double>(end.tv_nsec - start.tv_nsec) / 1e9;
}

/// Takes what a painter gives it, and draws nothing.
class Counter : public QPaintDevice {
public:
    explicit Counter(const QWidget& like) : like_(like.size(), QImage::Format_RGB32) {}

    QPaintEngine* paintEngine() const override { return &engine_; }
    std::size_t calls() const { return engine_.calls; }

protected:
    int metric(PaintDeviceMetric which) const override { return qt_paint_device_metric(&like_, which); }

private:
    struct Engine : QPaintEngine {
        Engine() : QPaintEngine(AllFeatures) {}

        bool begin(QPaintDevice*) override { return true; }
        bool end() override { return true; }
        Type type() const override { return User; }
        void updateState(const QPaintEngineState&) override {}
        void drawPath(const QPainterPath&) override { ++calls; }
        void drawPolygon(const QPointF*, int, PolygonDrawMode) override { ++calls; }
        void drawTextItem(const QPointF&, const QTextItem&) override { ++calls; }
        void drawPixmap(const QRectF&, const QPixmap&, const QRectF&) override { ++calls; }
        void drawImage(const QRectF&, const QImage&, const QRectF&, Qt::ImageConversionFlags) override {
            ++calls;
        }
        using QPaintEngine::drawPolygon;

        std::size_t calls = 0;
    };

    QImage like_;
    mutable Engine engine_;
};

class Crowd {
public:
    Crowd(const Engine& engine, std::size_t count, const std::string& folder) {
        Diagnostics diagnostics;
        require(writeStarter(engine.describe(), folder, diagnostics).has_value() &&
                    window_.load({{folder + "/level.diorama"}}, diagnostics),
                "the starter level does not open");
        window_.resize(1680, 960);
        window_.show();
        window_.setUpdatesEnabled(false);
        settle();
        fill(count);
        look();
    }

    void hover() {
        constexpr int across = 16;
        report("hover", cpuSecondsOf([&] {
                            for (int step = 0; step < across * across; ++step)
                                send(QEvent::MouseMove,
                                     {(step % across + 0.5) * view().width() / across,
                                      (step / across % across + 0.5) * view().height() / across});
                        }) / (across * across));
    }

    void frame() {
        constexpr int frames = 20;
        Counter device(view());
        std::size_t meshes = 0;
        const auto render = [&](const DrawList& list) {
            for (const auto& [key, instances] : list.batches())
                meshes += instances.size();
        };
        send(QEvent::MouseMove, targets_.front().point);
        report("frame", cpuSecondsOf([&] {
                            for (int frame = 0; frame < frames; ++frame) {
                                QPainter painter(&device);
                                view().paint(painter, render);
                            }
                        }) / frames);
        require((view().camera().isFlat() ? device.calls() : meshes) >= frames * targets_.size(),
                "the objects in view are not drawn");
    }

    void pick() {
        report("pick", threadSecondsOf([&] {
                           for (const auto& target : targets_)
                               require(picks(target), "a click does not select the object under it");
                       }) / static_cast<double>(targets_.size()));
    }

    /// Back and forth, so far each time that the object moves.
    void drag(bool checksEachStep) {
        constexpr int steps = 12;
        const auto& [id, from] = targets_.front();
        open().select({});
        send(QEvent::MouseButtonPress, from);
        const auto start = shownAt(id);
        const auto move = [&](int step) { send(QEvent::MouseMove, from + QPointF(40 + step % 4 * 50, 0)); };
        move(0);
        double seconds = 0;
        for (int step = 1; step <= steps; ++step) {
            const auto before = checksEachStep ? shownAt(id) : Vec3();
            seconds += threadSecondsOf([&] { move(step); });
            require(!checksEachStep || shownAt(id) != before, "a step of the drag does not show");
        }
        const auto end = shownAt(id);
        send(QEvent::MouseButtonRelease, from + QPointF(40, 0));
        require(end != start && open().level().find(id)->position == end,
                "the object is not where the drag showed it");
        open().undo();
        require(open().level().find(id)->position == start, "the drag is not one undo step");
        settle();
        report("drag", seconds / steps);
    }

    std::size_t countInView() const { return inView().size(); }

private:
    struct Target {
        PlacementId id = 0;
        QPointF point;
    };

    OpenLevel& open() const { return *window_.level(); }
    Viewport& view() const { return *window_.viewport(); }

    void settle() const {
        require(QTest::qWaitFor([this] { return open().preview().isUpToDate(); }, 120'000),
                "the preview does not settle");
    }

    /// With all that it leaves for the event loop, such as layouts.
    void send(QEvent::Type type, const QPointF& point) {
        isDown_ = type == QEvent::MouseMove ? isDown_ : type == QEvent::MouseButtonPress;
        QMouseEvent event(type, point, view().mapToGlobal(point),
                          type == QEvent::MouseMove ? Qt::NoButton : Qt::LeftButton,
                          isDown_ ? Qt::LeftButton : Qt::NoButton, {});
        QApplication::sendEvent(&view(), &event);
        QApplication::sendPostedEvents();
        QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    }

    bool picks(const Target& target) {
        send(QEvent::MouseButtonPress, target.point);
        send(QEvent::MouseButtonRelease, target.point);
        return open().selection() == Selection{target.id};
    }

    Vec3 shownAt(PlacementId id) const {
        const auto items = sceneItems(open());
        return std::ranges::find(items, id, &Item::placement)->position;
    }

    /// Row by row.
    std::vector<Target> inView() const {
        std::vector<Target> found;
        for (const auto& item : sceneItems(open()))
            if (const auto point = view().camera().toView(item.worldBody().centre());
                QRectF(view().rect()).contains(point))
                found.push_back({*item.placement, point});
        std::ranges::sort(found, [](const Target& one, const Target& other) {
            return std::pair(one.point.y(), one.point.x()) < std::pair(other.point.y(), other.point.x());
        });
        return found;
    }

    /// The cells of a square, ring by ring from its middle; in two dimensions, from the map's corner.
    std::vector<Vec2> cells(std::size_t count) const {
        const int side = static_cast<int>(std::ceil(std::sqrt(static_cast<double>(count))));
        const double first = open().description().dimensions == 2 ? 0.5 : (1 - side) / 2.0;
        std::vector<Vec2> all;
        for (int row = 0; row < side; ++row)
            for (int column = 0; column < side; ++column)
                all.emplace_back(first + column, first + row);
        const auto ring = [](const Vec2& cell) { return std::max(std::abs(cell.x), std::abs(cell.y)); };
        std::ranges::stable_sort(all,
                                 [&](const Vec2& one, const Vec2& other) { return ring(one) < ring(other); });
        all.resize(count);
        return all;
    }

    Vec3 placeOf(const Vec2& cell) const {
        const auto& description = open().description();
        if (description.dimensions == 2)
            return {cell * spacing(), 0};
        const int vertical = description.verticalAxis;
        const auto place =
            start_ +
            (unitAxis((vertical + 1) % 3) * cell.x + unitAxis((vertical + 2) % 3) * cell.y) * spacing();
        return glm::round(groundBelow(open(), place + unitAxis(vertical) * spacing()).value_or(place));
    }

    double spacing() const { return 2 * open().description().personHeight; }

    /// The player stays. The starter's other types take turns, in a file order that is not that of the cells.
    void fill(std::size_t count) {
        std::set<std::string> known;
        Edit clearing;
        for (const auto& placement : open().level().placements) {
            if (placement.type == open().description().playerType) {
                start_ = placement.position;
                continue;
            }
            clearing.removes.push_back(placement.id);
            if (const auto* type = open().findType(placement.type); type && type->placeable)
                known.insert(placement.type);
        }
        require(open().apply("Clear", clearing), "the starter level cannot be cleared");
        const std::vector types(known.begin(), known.end());
        Edit filling;
        for (const auto& cell : cells(count - open().level().placements.size()))
            filling.adds.push_back(
                addingEdit(open(), types[filling.adds.size() % types.size()], std::array{placeOf(cell)})
                    .adds.front());
        std::ranges::shuffle(filling.adds, std::mt19937(1));
        require(open().apply("Fill", filling) && open().level().placements.size() == count,
                "the level cannot be filled");
        open().select({});
        settle();
    }

    /// At what even the smallest level fills, so in three dimensions down, with no horizon.
    void look() {
        auto camera = view().camera();
        camera.size = view().size();
        if (camera.isFlat()) {
            camera.zoom = 4;
            camera.centre = placeOf({4.5, 4.5});
        } else {
            camera.centre = start_;
            camera.yaw = 0;
            camera.pitch = 65;
            camera.setDistance(5.5 * spacing());
        }
        view().setCamera(camera);
        constexpr std::size_t wanted = 6;
        for (const auto& target : inView()) {
            if (targets_.size() == wanted)
                break;
            open().select({});
            if (target.point.x() < view().width() - 200 && !isOnCornerAxes(camera, target.point) &&
                picks(target))
                targets_.push_back(target);
        }
        require(targets_.size() == wanted, "too few objects can be picked");
        open().select({});
    }

    MainWindow window_{builtInEngines()};
    Vec3 start_{};
    std::vector<Target> targets_;
    bool isDown_ = false;
};

} // namespace
} // namespace diorama::bench

int main(int argc, char** argv) {
    using namespace diorama;
    editor::prepareApplication();
    const QApplication application(argc, argv);
    const auto* engine = argc == 4 ? findEngine(builtInEngines(), argv[1]) : nullptr;
    bench::require(engine != nullptr, "usage: bench_window ENGINE COUNT FOLDER");
    bench::Crowd crowd(*engine, std::stoul(argv[2]), argv[3]);
    // Not a time, but the row compares it between levels.
    bench::report("in view", static_cast<double>(crowd.countInView()));
    for (int round = 0; round < bench::rounds; ++round) {
        crowd.hover();
        crowd.frame();
    }
    for (int round = 0; round < 2; ++round)
        crowd.pick();
    for (int round = 0; round < 2; ++round)
        crowd.drag(round == 0);
}
