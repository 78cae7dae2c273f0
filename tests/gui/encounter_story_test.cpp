// A map's own C files: from placing an enemy to meeting it and exporting the tables.
#include <QTest>

#include "core/level/values.h"
#include "gui/driver.h"

using namespace diorama;
using test::contents;
using test::Driver;

class EncounterStoryTest : public QObject {
    Q_OBJECT

public:
    static void initMain() { editor::prepareApplication(); }

private Q_SLOTS:
    void placeDrawTerritoryScriptBeChasedResizeAndExport() {
        Driver app({1680, 960}, "papermario");
        QVERIFY(app.open("game"));
        QCOMPARE(app.problems(), "");
        const auto selected = [&] { return *app.level().level().find(app.level().selection().at(0)); };
        app.viewport().setCamera({.projection = editor::Projection::Orthographic,
                                  .centre = {-280, 0, 60},
                                  .zoom = 2,
                                  .pitch = 90});

        // An entity, and an enemy near where the player comes in.
        QVERIFY(app.place("BrickBlock", app.at(Vec3(-350, 0, -40))));
        VERIFY_CONTAINS(app.text("game/entity.c"),
                        "Ref(Entity_BrickBlock), -350, 0, -40, 0, MAKE_ENTITY_END)");
        QVERIFY(app.place("Beetle", app.at(Vec3(-290, 0, 70))));
        COMPARE_TEXT(selected().type, "glade_NpcSettings_Beetle");
        QCOMPARE(selected().position, Vec3(-290, 0, 70));
        const auto enemy =
            static_cast<std::size_t>(app.level().level().find(selected().id) - &app.placement(0));

        // Draw its territory: a smaller wander area, somewhere else.
        app.key(Qt::Key_T);
        const auto wanderSize = [&] {
            return numberOf(fieldValue(selected(), "territory.wander.wanderSize.x")).value();
        };
        app.drag(app.handle(ShapeRole::Area, 0, true), app.units(30 - wanderSize(), 0));
        QCOMPARE(wanderSize(), 30);
        app.drag(app.at(selected().position), app.units(-20, -15));
        VERIFY_CONTAINS(app.text("game/npc.c"), "Pos = { -310, 0, 55 },");
        QCOMPARE(selected().position, Vec3(-290, 0, 70));

        // Its script now has it call out before it wanders.
        Q_EMIT app.level().sourceRequested({FileId("game/npc.c")});
        QVERIFY(app.retype("Call(BasicAI_Main", "Call(PlaySoundAtNpc, NPC_SELF, 77, 0) Call(BasicAI_Main"));
        QVERIFY(app.settle());
        QCOMPARE(app.problems(), "");
        QStringList events;
        connect(&app.preview(), &editor::Preview::eventsHappened, this, [&](const auto& logged) {
            for (const auto& entry : logged)
                events << QString::fromStdString(entry.event.text);
        });
        bool hasChased = false;
        connect(&app.preview(), &editor::Preview::momentChanged, this,
                [&] { hasChased = hasChased || app.live(enemy).state == "chase"; });

        // It spots the player, and gives chase until they meet.
        app.key(Qt::Key_F5);
        QVERIFY(app.waitFor([&] { return app.find<QWidget>("prompt")->isVisible(); }));
        QVERIFY(hasChased);
        QVERIFY2(!events.filter("PlaySoundAtNpc").isEmpty(), qPrintable(events.join('\n')));

        // Resize its cylinder as the map plays.
        app.key(Qt::Key_Escape);
        app.key(Qt::Key_F);
        app.key(Qt::Key_M);
        app.drag(app.handle(ShapeRole::Hitbox, 0, true), app.units(6, 0));
        QCOMPARE(app.preview().mode(), editor::PlayMode::Playing);
        QVERIFY(app.waitFor([&] { return app.live(enemy).shapes[0].bounds.size().x == 36; }));
        VERIFY_CONTAINS(app.text("game/npc.c"), ".height = 22,\n    .radius = 36,");

        app.click(app.middleOf(app.find<QAbstractButton>("answer Won")));
        QVERIFY(app.waitFor(
            [&] { return !app.live(enemy).placement && !app.find<QWidget>("prompt")->isVisible(); }));

        app.key(Qt::Key_F8);
        QVERIFY(QDir().mkdir("out"));
        app.answer("out");
        app.key(Qt::Key_E, Qt::ControlModifier);
        VERIFY_CONTAINS(contents("out/npc.c"), ".radius = 36,");
        VERIFY_CONTAINS(contents("out/entity.c"), "-350, 0, -40");
        const auto settings = QByteArray::fromStdString(contents("out/tables/glade_NpcSettings_Beetle.bin"));
        QCOMPARE(settings.mid(4, 4).toHex(), "00160024");
    }
};

QTEST_MAIN(EncounterStoryTest)
#include "encounter_story_test.moc"
