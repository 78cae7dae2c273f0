// An add-on in an archive: from defining an enemy in SOC to saving the PK3.
#include <QTest>

#include "core/base/readers.h"
#include "core/level/values.h"
#include "editor/model/qt_text.h"
#include "exporters/wad/wad.h"
#include "exporters/zip/zip_archive.h"
#include "gui/driver.h"

#include <QCheckBox>
#include <QComboBox>

#include <glm/geometric.hpp>

using namespace diorama;
using test::Driver;

class AddOnStoryTest : public QObject {
    Q_OBJECT

    static std::string member(const std::string& name) {
        const auto bytes = DiskReader().read(FileId("addon.pk3").member(name, zip::open));
        return bytes ? *bytes : "(missing)";
    }

    static std::string lump(const std::string& name) {
        const auto map = FileId("addon.pk3").member("Maps/MAP01.wad", zip::open);
        const auto bytes = DiskReader().read(map.member("MAP01/" + name, wad::open));
        return bytes ? *bytes : "(missing)";
    }

    static bool packStarter() {
        Diagnostics diagnostics;
        const auto starter =
            Workspace::open({{"game/level.diorama"}}, builtInEngines(), Reach::Related, diagnostics);
        return starter && starter->exportTo(".", diagnostics);
    }

    static std::string status(const Driver& app, std::string_view name) {
        const auto& lines = app.preview().moment()->frame.status;
        const auto line = std::ranges::find(lines, name, &Field::name);
        return line == lines.end() ? "" : formatValue(line->value);
    }

public:
    static void initMain() { editor::prepareApplication(); }

private Q_SLOTS:
    void defineAnEnemyPlaceItBeChasedResizeItAndSave() {
        Driver app({1680, 960}, "srb2");
        QVERIFY(packStarter() && app.open("addon.pk3"));
        QCOMPARE(app.problems(), "");
        const auto nodes = lump("ZNODES");
        const auto things = lump("TEXTMAP");
        QVERIFY(nodes.starts_with('X') || nodes.starts_with('Z'));

        // Define it, in the SOC inside the archive.
        Q_EMIT app.level().sourceRequested({app.level().level().scripts.back()});
        app.click(app.middleOf(&app.script()));
        app.key(Qt::Key_End, Qt::ControlModifier);
        app.type("\r\rFreeslot\rMT_HOUND\rS_HOUND_WAIT\rS_HOUND_RUN\r\r"
                 "Object MT_HOUND\rMapThingNum = 3300\rSpawnState = S_HOUND_WAIT\rSeeState = S_HOUND_RUN\r"
                 "SpawnHealth = 1\rSpeed = 8\rRadius = 20*FRACUNIT\rHeight = 40*FRACUNIT\r"
                 "Flags = MF_ENEMY|MF_SPECIAL|MF_SHOOTABLE\r\r"
                 "State S_HOUND_WAIT\rDuration = 1\rAction = A_Look\rVar1 = 1\rNext = S_HOUND_WAIT\r\r"
                 "State S_HOUND_RUN\rDuration = 1\rAction = A_Chase\rNext = S_HOUND_RUN\r");
        QVERIFY(app.settle());
        QCOMPARE(app.problems(), "");

        // Take the starter's own enemies away, and place it in the map view.
        Selection others;
        for (const auto& placement : app.level().level().placements)
            if (placement.type == "3200" || placement.type == "100")
                others.push_back(placement.id);
        app.level().select(others);
        app.viewport().setFocus();
        app.key(Qt::Key_Delete);
        app.key(Qt::Key_M);
        QVERIFY(app.viewport().camera().isPlan() && app.viewport().camera().right().x > 0.99);
        QVERIFY(app.settle());
        QVERIFY(app.place("Hound", app.at(Vec3(-192, -160, 0))));
        const auto hound = app.firstOf("3300");
        QCOMPARE(app.placement(hound).position, Vec3(-192, -160, 0));

        // It runs at the player, and knocks the player back.
        const auto player = app.firstOf("1");
        const auto start = app.placement(player).position;
        app.key(Qt::Key_F5);
        QVERIFY(app.waitFor([&] { return app.live(hound).state == "S_HOUND_RUN"; }));
        VERIFY_CONTAINS(status(app, "player"), "approximate");
        QVERIFY(app.waitFor(
            [&] { return app.frame() > 0 && glm::distance(app.live(player).position, start) > 8; }));
        QVERIFY(glm::distance(app.live(hound).position, start) < 100);

        // Take its handle while it is held still, and drag its radius as it plays.
        app.key(Qt::Key_F7);
        QVERIFY(app.waitFor([&] { return app.preview().mode() == editor::PlayMode::Paused; }));
        QTest::qWait(200);
        app.key(Qt::Key_Escape);
        app.key(Qt::Key_F);
        app.key(Qt::Key_M);
        app.key(Qt::Key_T);
        const auto paused = app.frame();
        const auto handle = app.handle(ShapeRole::Hitbox, 0, true);
        const auto wider = handle + app.units(12, 0);
        app.mouse(QTest::MouseMove, handle);
        app.mouse(QTest::MousePress, handle);
        app.preview().setPaused(false);
        QVERIFY(app.waitFor([&] { return app.frame() > paused; }));
        app.mouse(QTest::MouseMove, wider);
        QVERIFY(app.waitFor([&] { return app.live(hound).shapes[0].bounds.high.x == 32; }));
        app.mouse(QTest::MouseRelease, wider);
        QCOMPARE(app.preview().mode(), editor::PlayMode::Playing);

        app.key(Qt::Key_F8);
        app.key(Qt::Key_S, Qt::ControlModifier);
        VERIFY_CONTAINS(member("SOC/objects.soc"), "Speed = 8\nRadius = 32*FRACUNIT\nHeight = 40*FRACUNIT\n");
        VERIFY_CONTAINS(lump("TEXTMAP"), "3300");
        VERIFY_CONTAINS(lump("TEXTMAP"), things.substr(things.find("vertex")));
        QVERIFY(lump("ZNODES") == nodes && !app.window->isWindowModified());
    }

    void theTypeInspectorPatchesWhatSetEachAttribute() {
        Driver app({1680, 960}, "srb2");
        QVERIFY(app.open("game/level.diorama"));
        const auto soc = [&] { return app.settle() ? app.text("game/objects.soc") : ""; };
        const auto pick = [&](std::string_view words) {
            auto* picker = QApplication::activePopupWidget();
            QVERIFY(picker);
            QTest::keyClicks(picker->focusWidget(), editor::toQt(words));
            QTest::keyClick(picker->focusWidget(), Qt::Key_Return);
            QTest::qWait(20);
            QVERIFY(app.activate());
        };
        const auto type = [&](const QString& name, const QString& text) {
            auto* field = app.find<QLineEdit>("field " + name);
            field->selectAll();
            QTest::keyClicks(field, text);
            QTest::keyClick(field, Qt::Key_Return);
        };
        app.level().select({app.placement(app.firstOf("3200")).id});
        QCOMPARE(app.find<QLineEdit>("field radius")->text(), "24");
        type("radius", "+=6");
        VERIFY_CONTAINS(soc(), "Radius = 30*FRACUNIT\n");
        app.find<QCheckBox>("flag MF_NOGRAVITY")->click();
        app.find<QCheckBox>("flag MF_SPECIAL")->click();
        VERIFY_CONTAINS(soc(), "Flags = MF_ENEMY|MF_SHOOTABLE|MF_NOGRAVITY\n");
        app.window->findChild<QAction*>("pick painstate")->trigger();
        pick("prowler hop");
        VERIFY_CONTAINS(soc(), "PainState = S_PROWLER_HOP\n");
        app.window->findChild<QAction*>("pick seesound")->trigger();
        pick("sfx_thok");
        VERIFY_CONTAINS(soc(), "SeeSound = sfx_thok\n");

        // A stock type that no Thing places gets a block of its own.
        app.key(Qt::Key_T, Qt::ControlModifier);
        pick("MT_JETTBULLET");
        type("height", "12");
        VERIFY_CONTAINS(soc(), "Object MT_JETTBULLET\nHeight = 12*FRACUNIT\n");
    }

    void eachMapOfAnArchiveCanBeChosenAndKeepsItsEdits() {
        Driver app({1680, 960}, "srb2");
        const auto map = test::contents("game/TEXTMAP");
        test::put("two.wad", wad::write(std::vector<wad::Lump>{
                                 {"MAP01"},
                                 {"TEXTMAP", map},
                                 {"ENDMAP"},
                                 {"MAP02"},
                                 {"TEXTMAP", map + "thing { type = 300; x = 8; y = 8; }\n"},
                                 {"ENDMAP"}}));
        QVERIFY(app.open("two.wad"));
        const auto count = app.count();
        const auto choose = [&](Qt::Key key) { QTest::keyClick(app.find<QComboBox>("selector map"), key); };
        app.level().select({app.placement(1).id});
        app.key(Qt::Key_Delete);
        choose(Qt::Key_Down);
        QCOMPARE(app.count(), count + 1);
        choose(Qt::Key_Up);
        QCOMPARE(app.count(), count - 1);
        app.key(Qt::Key_F5);
        QVERIFY(app.waitFor([&] { return app.frame() > 2; }));
    }
};

QTEST_MAIN(AddOnStoryTest)
#include "add_on_story_test.moc"
