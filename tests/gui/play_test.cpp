// Play mode in the real window.
#include <QTest>

#include "core/level/values.h"
#include "core/play/forecast.h"
#include "core/play/input_track.h"
#include "editor/look/theme.h"
#include "editor/play/time_strip.h"
#include "editor/viewport/trails.h"
#include "gui/driver.h"

#include <QAction>
#include <QCheckBox>
#include <QComboBox>
#include <QPushButton>
#include <QSignalSpy>

#define SDL_MAIN_HANDLED
#include <SDL2/SDL.h>
#include <glm/geometric.hpp>

#include <algorithm>

using namespace diorama;
using editor::PlayMode;

namespace {

/// In the SNES starter, whose objects are numbered as they are placed.
enum Placed : std::uint8_t { Fox = 0, Beetle = 1, FarBeetle = 2, Burr = 3 };

class Player : public test::Driver {
public:
    using Driver::Driver;

    bool start() {
        editor::applyTheme(editor::ThemeChoice::Dark);
        return open("game/level.diorama");
    }
    void photograph(const QString& name) const { picture(name, QApplication::activeWindow()); }
    const Moment& moment() const { return *preview().moment(); }
    const Hindsight& hindsight() const { return *moment().hindsight; }
    bool rest() const {
        return waitFor([this] { return !preview().isBusy(); });
    }
    bool reaches(std::uint32_t number) const {
        return waitFor([&] { return frame() == number && !preview().isBusy(); });
    }
    void command(const QString& id) const { window->findChild<QAction*>(id)->trigger(); }

    /// Paused at `frame` of a run in which each row's buttons are held from its frame on.
    bool load(const std::map<std::uint32_t, std::string>& rows, std::uint32_t length,
              std::uint32_t frame) const {
        InputTrack track;
        for (const auto& [first, buttons] : rows)
            track.pad[first] = parseButtons(buttons, level().description().buttons).value();
        std::vector<Input> inputs;
        while (inputs.size() < length)
            inputs.push_back(track.at(static_cast<std::uint32_t>(inputs.size() + 1)));
        preview().playRecording(inputs, frame);
        return reaches(frame);
    }
    /// The fox takes a gem, and jumps over the beetle.
    bool loadJump(std::uint32_t frame) const {
        return load({{2, "RIGHT"}, {55, "RIGHT+B"}, {75, "RIGHT"}, {125, ""}}, 300, frame);
    }

    editor::TimeStrip& strip() const { return *find<editor::TimeStrip>(); }
    QPoint onStrip(std::uint32_t frame, TimeMark::Kind kind = TimeMark::Kind::State) const {
        return strip().mapTo(window.get(), strip().pointOf(frame, kind));
    }
    bool showTimeline() const {
        command("showTimeline");
        return waitFor([this] { return strip().isVisible() && strip().width() > 400; });
    }
    std::optional<TimeMark> firstMark(TimeMark::Kind kind) const {
        for (std::size_t index = 0; index < hindsight().marks.size(); ++index)
            if (hindsight().marks[index].kind == kind)
                return hindsight().marks[index];
        return std::nullopt;
    }
    /// Empty if the placement's object has none.
    Trail trailOf(std::size_t index) const {
        for (const auto& trail : hindsight().trails)
            if (trail.owner.placement == placement(index).id)
                return trail;
        return {};
    }
    std::size_t pixelsOf(const QColor& colour) const {
        const auto image = viewport().grab().toImage().convertToFormat(QImage::Format_RGB32);
        const auto* first = reinterpret_cast<const QRgb*>(image.constBits());
        return std::count(first, first + image.sizeInBytes() / 4, colour.rgb());
    }

    QRectF part(const std::string& name) const {
        viewport().grab();
        for (const auto* child : viewport().children())
            if (const auto* overlay = dynamic_cast<const editor::Overlay*>(child))
                return overlay->placeOf(name);
        return {};
    }
    bool shows(const std::string& name) const {
        return waitFor([&] { return !part(name).isEmpty(); });
    }
    bool clickPart(const std::string& name) const {
        if (!shows(name))
            return false;
        click(at(part(name).center()));
        return true;
    }
    Value watched(const std::string& name) const {
        const auto found = std::ranges::find(moment().watchedFields, name, &Field::name);
        return found == moment().watchedFields.end() ? Value() : found->value;
    }
    std::uint32_t lastButtons() const {
        return preview().moment() ? hindsight().recording[moment().length - 1].buttons : 0;
    }
    std::uint32_t button(std::string_view name) const {
        return parseButtons(name, level().description().buttons).value();
    }
};

class VirtualPad {
public:
    VirtualPad() {
        SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
        SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
        SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
        index_ = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                           SDL_CONTROLLER_BUTTON_MAX, 0);
        stick_ = SDL_JoystickOpen(index_);
        for (const auto trigger : {SDL_CONTROLLER_AXIS_TRIGGERLEFT, SDL_CONTROLLER_AXIS_TRIGGERRIGHT})
            lean(trigger, SDL_JOYSTICK_AXIS_MIN);
    }
    ~VirtualPad() {
        SDL_JoystickClose(stick_);
        SDL_JoystickDetachVirtual(index_);
        SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
    }
    VirtualPad(const VirtualPad&) = delete;
    VirtualPad& operator=(const VirtualPad&) = delete;

    void hold(SDL_GameControllerButton button, bool isDown) {
        SDL_JoystickSetVirtualButton(stick_, button, isDown);
    }
    void lean(SDL_GameControllerAxis axis, Sint16 value) { SDL_JoystickSetVirtualAxis(stick_, axis, value); }

private:
    int index_ = 0;
    SDL_Joystick* stick_ = nullptr;
};

struct PaintCounter : QObject {
    explicit PaintCounter(QWidget& widget) { widget.installEventFilter(this); }
    bool eventFilter(QObject*, QEvent* event) override {
        count += event->type() == QEvent::Paint ? 1 : 0;
        return false;
    }

    int count = 0;
};

} // namespace

class PlayTest : public QObject {
    Q_OBJECT

public:
    static void initMain() { editor::prepareApplication(); }

private Q_SLOTS:

    void theTimelineScrubsReplaysAndIsTakenOver() {
        Player app({1280, 720});
        QVERIFY(app.start() && app.loadJump(300) && app.showTimeline());
        const auto end = app.live(Fox).position;

        app.drag(app.onStrip(250), app.onStrip(20) - app.onStrip(250));
        QVERIFY(app.waitFor([&] { return app.frame() >= 19 && app.frame() <= 21; }) && app.rest());
        QVERIFY(app.live(Fox).position.x < end.x && app.moment().length == 300);

        const auto gem = app.firstMark(TimeMark::Kind::Death).value();
        VERIFY_CONTAINS(app.strip().captionsAt(app.strip().pointOf(gem.frame, gem.kind)).toStdString(),
                        fmt::format("Frame {}: Gem #7 is gone", gem.frame));
        app.click(app.onStrip(gem.frame, gem.kind) + QPoint(3, 0));
        QVERIFY(app.reaches(gem.frame) && !app.live(7).placement);
        app.key(Qt::Key_Comma);
        QVERIFY(app.reaches(gem.frame - 1) && app.live(7).placement);
        app.key(Qt::Key_Period);
        QVERIFY(app.reaches(gem.frame) && app.moment().length == 300);

        const auto stride = [&] { return app.onStrip(gem.frame + 100).x() - app.onStrip(gem.frame).x(); };
        const int before = stride();
        app.click(app.middleOf(app.find<QAbstractButton>("timeline zoom-in")));
        QVERIFY(std::abs(stride() - 2 * before) <= 2);

        for (int notch = 0; notch < 4; ++notch)
            app.key(Qt::Key_Period, Qt::ControlModifier);
        QCOMPARE(app.find<QComboBox>("speed")->currentText(), QString("8×"));
        app.click(app.middleOf(app.find<QAbstractButton>("timeline replay")));
        QVERIFY(app.waitFor([&] { return app.frame() == 300 && app.preview().mode() == PlayMode::Paused; }));
        QCOMPARE(app.live(Fox).position, end);

        // Before the gem, and now the fox stands still. Only a limit from above can be set on a speed.
        app.preview().seek(5);
        app.preview().setSpeed(0.125);
        QVERIFY(app.reaches(5));
        QElapsedTimer clock;
        clock.start();
        app.click(app.middleOf(app.find<QAbstractButton>("timeline takeOver")));
        QVERIFY(app.waitFor([&] { return app.frame() >= 10; }));
        QVERIFY(app.frame() <= 7 + clock.elapsed() * 61 / 8000);
        QVERIFY(app.moment().length == app.frame() && !app.firstMark(TimeMark::Kind::Death));
    }

    void draggingAHitboxChangesThePast() {
        Player app({1280, 720});
        QVERIFY(app.start());
        app.command("showScripts");
        app.level().select({app.placement(Beetle).id});
        // The fox jumps over the beetle, and will bounce off one that is taller.
        QVERIFY(app.load({{2, "RIGHT"}, {46, "RIGHT+B"}, {66, "RIGHT"}, {125, ""}}, 300, 96) &&
                app.showTimeline());
        app.viewport().setFocus();
        app.key(Qt::Key_T);
        app.viewport().zoomBy(1);
        app.preview().seek(96);
        QVERIFY(app.rest());
        const auto fox = app.live(Fox).position;
        QCOMPARE(app.pixelsOf(editor::Trails::formerInk), 0U);

        const auto grip = app.handle(ShapeRole::Hitbox, 1, false);
        app.mouse(QTest::MouseMove, grip);
        app.mouse(QTest::MousePress, grip);
        for (int up = 0; up <= 24; up += app.takesPictures() ? 2 : 12) {
            app.mouse(QTest::MouseMove, grip - app.units(0, up));
            QVERIFY(app.rest());
            app.picture(QString("change-the-past-%1").arg(100 + up));
        }
        QCOMPARE(app.live(Beetle).shapes[0].bounds.size().y, 34);
        QVERIFY(app.frame() == 96 && app.live(Fox).position != fox);
        const auto trail = app.trailOf(Fox);
        QVERIFY(!trail.former.empty());
        const auto present = 96 - trail.firstFrame;
        QCOMPARE(*trail.former[present] - *trail.route[present], fox - app.live(Fox).position);
        QVERIFY(app.pixelsOf(editor::Trails::formerInk) > 20 &&
                app.pixelsOf(editor::Trails::presentInk) > 20);
        app.mouse(QTest::MouseRelease, grip - app.units(0, 24));

        app.preview().seek(280);
        QVERIFY(app.reaches(280) && app.hindsight().trails.at(0).firstFrame == 100);
        app.key(Qt::Key_Z, Qt::ControlModifier);
        app.preview().seek(96);
        QVERIFY(app.reaches(96));
        QCOMPARE(app.live(Fox).position, fox);
    }

    void aNumberOrAPlacementChangesThePast() {
        Player app;
        QVERIFY(app.start() && app.loadJump(40));
        const auto burr = app.live(Burr).position;
        const auto gemTaken = app.firstMark(TimeMark::Kind::Death).value().frame;

        // The running world could have taken this speed over, and the burr would then be where it was.
        Q_EMIT app.level().sourceRequested({FileId("game/burr.c")});
        QVERIFY(app.retype("0x00A0", "0x0020") && app.rest());
        QVERIFY(app.frame() == 40 && app.live(Burr).position.x != burr.x);
        const auto trail = app.trailOf(Burr);
        QCOMPARE(*trail.former.at(40 - trail.firstFrame) - *trail.route.at(40 - trail.firstFrame),
                 burr - app.live(Burr).position);

        const auto spawnPoint = app.objectAt(Fox);
        app.drag(spawnPoint, app.units(16, 0));
        QVERIFY(app.rest() && !app.trailOf(Fox).former.empty() && app.trailOf(Burr).former.empty());
        QVERIFY(app.firstMark(TimeMark::Kind::Death).value().frame < gemTaken);
    }

    void aLongRunDoesNotHoldTheEditorUp() {
        Player app;
        QVERIFY(app.start());
        // Hours of play, which no test could wait for.
        constexpr std::uint32_t length = 500'000;
        app.preview().playRecording(std::vector<Input>(length), 30);
        QVERIFY(app.waitFor([&] { return app.frame() == 30 && app.hindsight().known > 60; }));
        app.preview().seek(length);
        QVERIFY(app.preview().isBusy());
        app.preview().cancelWork();
        QVERIFY(app.reaches(30) && app.hindsight().known < length);

        // An edit shows as soon as the frames around the present are played again.
        const auto burr = app.live(Burr).position;
        Q_EMIT app.level().sourceRequested({FileId("game/burr.c")});
        QVERIFY(app.retype("0x00A0", "0x0020"));
        QVERIFY(app.waitFor([&] { return app.preview().isUpToDate() && app.live(Burr).position != burr; }));
        QVERIFY(app.frame() == 30 && app.preview().isBusy());
        app.key(Qt::Key_F8);
        QVERIFY(app.rest());
    }

    void aSelectedObjectShowsItsFuture() {
        Player app;
        QVERIFY(app.start());
        const auto& trails = *app.viewport().findChild<editor::Trails*>();
        const auto heightOfRoute = [&] {
            return trails.forecasts().empty() ? 0 : trails.forecasts()[0].trails.at(0).route.back()->y;
        };
        QCOMPARE(app.pixelsOf(editor::Trails::presentInk), 0U);
        app.click(app.objectAt(Burr));
        QVERIFY(app.waitFor([&] { return heightOfRoute() != 0; }));
        QVERIFY(app.pixelsOf(editor::Trails::presentInk) > 50);
        VERIFY_CONTAINS(trails.caption().toStdString(), "if the player stands still");

        app.photograph("future");
        const auto height = heightOfRoute();
        const auto from = app.objectAt(Burr);
        app.mouse(QTest::MousePress, from);
        app.mouse(QTest::MouseMove, from + app.units(0, 24));
        QVERIFY(app.waitFor([&] { return heightOfRoute() == height + 24; }));
        app.mouse(QTest::MouseRelease, from + app.units(0, 24));

        app.level().select({app.placement(FarBeetle).id});
        QVERIFY(app.waitFor([&] { return trails.caption().contains("near enough to wake it"); }));
        QCOMPARE(app.preview().mode(), PlayMode::Stopped);

        app.photograph("far");
        PaintCounter paints(app.viewport());
        app.viewport().redraw();
        QVERIFY(app.waitFor([&] { return paints.count > 0; }));
        QVERIFY(app.waitFor([&] {
            paints.count = 0;
            QTest::qWait(600);
            return paints.count == 0;
        }));
    }

    void playsFromThePointerAndSimulates_data() {
        QTest::addColumn<QString>("engine");
        for (const auto* engine : builtInEngines())
            QTest::newRow(engine->describe().id.c_str()) << QString::fromStdString(engine->describe().id);
    }
    void playsFromThePointerAndSimulates() {
        QFETCH(QString, engine);
        Player app({1280, 720}, engine.toStdString());
        QVERIFY(app.start());
        const auto& description = app.level().description();
        const auto player = [&] {
            const auto* found = playerSignOf(app.level().level(), description).in(app.moment().frame);
            return found ? found->position : Vec3(NAN);
        };
        app.key(Qt::Key_F6);
        QVERIFY(app.waitFor([&] { return app.frame() > 5; }) && app.preview().isSimulating());
        const auto start = player();
        app.key(Qt::Key_F8);

        app.mouse(QTest::MouseMove, app.middleOf(&app.viewport()) + QPoint(60, 20));
        const auto here =
            app.viewport().landingPlaceFor(description.playerType, app.viewport().pointerInLevel());
        QVERIFY(glm::distance(here, start) > description.personHeight);
        app.key(Qt::Key_F5, Qt::ControlModifier);
        QVERIFY(app.waitFor([&] { return app.frame() > 5; }) && !app.preview().isSimulating());

        // The keys fit, and the overlay leaves most of the view free.
        const QRectF view = app.viewport().rect();
        QVERIFY(app.shows("key Arrows") && app.shows("key Esc") && view.contains(app.part("keys")));
        QVERIFY(app.part("key Esc").top() - app.part("key Arrows").top() < 2 * app.part("key Esc").height());
        QVERIFY(app.part("run").width() * app.part("run").height() < 640.0 * 500 / 5);
        const auto status = app.moment().frame.status;
        const auto showsStandIn = [&](const Field& line) {
            return formatValue(line.value).find("stand-in") != std::string::npos &&
                   app.shows("status " + line.name);
        };
        QCOMPARE(std::ranges::any_of(status, showsStandIn), description.dimensions == 3);

        app.photograph("keys-" + engine);
        const auto inputs = app.preview().recording();
        const auto placed = std::ranges::find(inputs, std::optional(here), &Input::puppet);
        QVERIFY(placed != inputs.end());
        const auto frame = static_cast<std::uint32_t>(placed - inputs.begin() + 1);
        app.preview().seek(frame);
        QVERIFY(app.reaches(frame) && glm::distance(player(), here) < description.personHeight / 4);

        app.key(Qt::Key_F6);
        app.preview().movePuppet(here);
        QVERIFY(app.waitFor([&] {
            return app.moment().puppet == here &&
                   glm::distance(player(), here) < description.personHeight / 4;
        }));
    }

    void keysAndAGamepadCanBeRebound() {
        Player app;
        VirtualPad pad;
        QVERIFY(app.start());
        app.command("controls");
        auto* dialog = app.find<QDialog>("bindings");
        dialog->activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(dialog));
        auto* key = app.find<QPushButton>("key for Left");
        QTest::mouseClick(key, Qt::LeftButton);
        QTest::keyClick(key, Qt::Key_F5);
        QTest::keyClick(key, Qt::Key_A);
        QCOMPARE(key->text(), "A");
        QCOMPARE(app.find<QPushButton>("key for Y")->text(), "Left");
        auto* control = app.find<QPushButton>("control for B");
        QTest::mouseClick(control, Qt::LeftButton);
        pad.lean(SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_JOYSTICK_AXIS_MAX);
        QVERIFY(app.waitFor([&] { return control->text() == "Right trigger"; }));
        app.photograph("controls");
        QTest::keyClick(dialog, Qt::Key_Escape);
        QVERIFY(app.activate());

        app.key(Qt::Key_F5);
        const auto holds = [&](std::string_view names) {
            return app.waitFor([&] { return app.lastButtons() == app.button(names); });
        };
        QVERIFY(holds("B"));
        pad.lean(SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_JOYSTICK_AXIS_MIN);
        pad.lean(SDL_CONTROLLER_AXIS_LEFTY, 30000);
        pad.hold(SDL_CONTROLLER_BUTTON_X, true);
        QVERIFY(holds("DOWN+X"));

        // The key in the place of a US keyboard's A, which on a French one is Q.
        QKeyEvent press(QEvent::KeyPress, Qt::Key_Q, {}, 38, 0, 0, "q");
        QApplication::sendEvent(&app.viewport(), &press);
        QVERIFY(holds("DOWN+X+LEFT"));
        QVERIFY(app.shows("key Up Down A Right"));
    }

    void theOverlaySelectsEditsAndPlots() {
        Player app({1280, 720});
        QVERIFY(app.start() && app.loadJump(200));
        QVERIFY(app.clickPart("Pool") && app.clickPart("list " + app.live(Burr).list) &&
                app.clickPart("object 3"));
        QCOMPARE(app.level().selection(), Selection{app.placement(Burr).id});
        QVERIFY(app.clickPart("Pool") && app.clickPart("Fields"));
        QVERIFY(QSettings().value("overlay/Fields").toBool() && !QSettings().value("overlay/Pool").toBool());
        QVERIFY(app.waitFor([&] { return app.moment().watched == 3U; }));

        // Its letters are the keys of tools, and of the game.
        QVERIFY(app.clickPart("filter"));
        app.type("wid");
        QVERIFY(app.shows("field width") && app.part("field x").isEmpty());
        QVERIFY(app.clickPart("field width"));
        app.type("wide");
        app.key(Qt::Key_Return);
        QVERIFY(app.shows("refusal") && app.clickPart("field width"));
        app.type("*=3");
        app.key(Qt::Key_Return);
        QVERIFY(app.waitFor([&] { return app.watched("width") == Value(std::int64_t{24}); }));
        QVERIFY(app.frame() == 200 && !app.level().workspace().isUnsaved());

        app.preview().seek(210);
        QVERIFY(app.reaches(210) && app.clickPart("name width") && app.shows("plot width"));
        app.photograph("plot");
        const auto values = app.hindsight().plots.at(0).values;
        QVERIFY(std::ranges::count(values, 24) == 10 && std::ranges::count(values, 8) > 190);
        app.preview().seek(199);
        QVERIFY(app.reaches(199) && app.watched("width") == Value(std::int64_t{8}));

        QVERIFY(app.clickPart("Fields") && app.clickPart("Budgets") && app.clickPart("pool peak"));
        app.photograph("budgets");
        const auto peak = app.hindsight().peaks.budgets.at(0);
        QVERIFY(app.reaches(peak.frame));
        QCOMPARE(peak.budget.used, std::ssize(app.moment().frame.objects));

        // Playing on takes the keys back from a field that was being typed in.
        QVERIFY(app.clickPart("Fields") && app.clickPart("filter"));
        app.key(Qt::Key_F5);
        QVERIFY(app.hold(Qt::Key_Left, [&] { return app.lastButtons() == app.button("LEFT"); }));
    }

    void eventsAreListedOnceAndContactsOnRequest() {
        Player app;
        auto gem = test::contents("game/gem.c");
        test::put("game/gem.c",
                  "#include <snes/snesmod.h>\n" +
                      gem.insert(gem.find("gemsCollected++"), "snesmodPlayEffect(0, 127, 128, 4), "));
        QVERIFY(app.start() && app.loadJump(300));
        app.command("showEvents");
        const auto* rows = app.find<QTreeView>("events")->model();
        const auto listed = [&] {
            QString text;
            for (int row = 0; row < rows->rowCount(); ++row)
                text += rows->index(row, 0).data().toString() + rows->index(row, 1).data().toString() + '\n';
            return text;
        };
        QVERIFY(app.waitFor([&] { return listed().contains("PlayEffect"); }));
        const auto once = listed();
        app.preview().seek(1);
        QVERIFY(app.reaches(1) && app.waitFor([&] { return !listed().contains("PlayEffect"); }));
        app.preview().step(299);
        QVERIFY(app.reaches(300) && app.waitFor([&] { return listed().contains("PlayEffect"); }));
        QCOMPARE(listed(), once);

        const int withoutContacts = rows->rowCount();
        app.click(app.middleOf(app.find<QCheckBox>("events/Contacts")));
        QVERIFY(rows->rowCount() > withoutContacts);
        VERIFY_CONTAINS(listed().toStdString(), "Gem #7");
        QVERIFY(app.clickPart("Contacts") && app.clickPart("Log") && app.shows("logged 0"));
        app.photograph("events");
        QVERIFY(app.clickPart("contact 0") && app.waitFor([&] { return app.frame() < 300; }));
    }
};

QTEST_MAIN(PlayTest)
#include "play_test.moc"
