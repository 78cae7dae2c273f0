// Tabs, history, exporting, recovery, new types and the hitbox panel.
#include <QTest>

#include "editor/look/theme.h"
#include "editor/panels/hitbox_canvas.h"
#include "editor/panels/hitbox_panel.h"
#include "editor/window/long_work.h"
#include "gui/any_engine.h"

#include <QCheckBox>
#include <QDropEvent>
#include <QKeySequenceEdit>
#include <QMimeData>
#include <QPlainTextEdit>
#include <QProgressDialog>
#include <QPushButton>
#include <QRadioButton>
#include <QTabBar>
#include <QTextBrowser>
#include <QTextDocumentFragment>

#include <thread>

using namespace diorama;
using test::addEngineRows;
using test::AnyEngine;
using test::contents;

namespace {

void replaceOnDisk(const std::string& path, const std::string& from, const std::string& to) {
    auto text = contents(path);
    test::put(path, text.replace(text.find(from), from.size(), to));
}

std::string output(const AnyEngine& app) {
    return app.find<QPlainTextEdit>("output")->toPlainText().toStdString();
}

void makeType(AnyEngine& app, const QString& name, int kind) {
    app.onDialog([&](QDialog& dialog) {
        dialog.findChild<QLineEdit*>()->setText(name);
        dialog.findChildren<QRadioButton*>().at(kind)->click();
        app.picture("new-type", &dialog);
        dialog.accept();
        app.asked << dialog.findChild<QLabel*>("reason")->text();
        if (dialog.isVisible())
            dialog.reject();
    });
    app.command("newType");
    app.activate();
    app.settle();
}

} // namespace

class ShellTest : public QObject {
    Q_OBJECT

public:
    static void initMain() { editor::prepareApplication(); }

private Q_SLOTS:
    void levelsOpenInTabsAndEachKeepsItsOwnHistory() {
        AnyEngine app("opensnes");
        app.picture("start");
        for (const auto* engine : builtInEngines())
            QVERIFY(app.shown<QToolButton>("starter " + QString::fromStdString(engine->describe().id)));
        QVERIFY(app.start());
        app.goTo(1);
        app.key(Qt::Key_Left);
        app.key(Qt::Key_Delete);

        Diagnostics diagnostics;
        QVERIFY(writeStarter(findEngine(builtInEngines(), "srb2")->describe(), "zone", diagnostics));
        QMimeData folder;
        folder.setUrls({QUrl::fromLocalFile(QDir("zone").absolutePath())});
        QDragEnterEvent enter({9, 9}, Qt::CopyAction, &folder, {}, {});
        QDropEvent drop({9, 9}, Qt::CopyAction, &folder, {}, {});
        QVERIFY(QApplication::sendEvent(app.window.get(), &enter) &&
                QApplication::sendEvent(app.window.get(), &drop));
        QVERIFY(app.waitFor([&] { return app.description().id == "srb2"; }) && app.settle());
        auto* tabs = app.shown<QTabBar>("levels");
        QCOMPARE(tabs->tabText(0), "level* · OpenSNES");
        QVERIFY(!app.action("undo").isEnabled() && !app.action("showTiles").isEnabled());
        app.picture("tabs");

        QVERIFY(app.start());
        QVERIFY(tabs->count() == 2 && tabs->currentIndex() == 0);
        app.reveal("History");
        auto* history = app.shown<QListWidget>("history");
        QCOMPARE(history->item(2)->text(), "Delete Beetle");
        app.click(app.rowOf(history, 0));
        QVERIFY(!app.window->isWindowModified());
        app.click(app.rowOf(history, 1));
        QCOMPARE(app.placement(1).position.x, 151);

        app.key(Qt::Key_Tab, Qt::ControlModifier);
        QVERIFY(app.description().id == "srb2");
        app.answer("Cancel");
        QVERIFY(!app.window->close() && app.description().id == "opensnes");
        app.answer("Discard");
        QVERIFY(app.command("close") && app.command("close") && !app.window->level());
        QVERIFY(app.waitFor([&] { return app.shown<QToolButton>("starter sm64"); }));
        QVERIFY(std::ranges::any_of(app.window->findChildren<QToolButton*>(), [](const QToolButton* button) {
            return button->isVisible() && button->text().endsWith("game/level.diorama");
        }));
    }

    void keysLayoutAndThemeAreRemembered() {
        AnyEngine app("opensnes");
        QVERIFY(app.start());
        app.onDialog([&](QDialog& dialog) {
            app.picture("shortcuts", &dialog);
            dialog.findChild<QKeySequenceEdit*>("keys selectAll")->setKeySequence(Qt::Key_J);
            dialog.accept();
        });
        app.key(Qt::Key_P, Qt::ControlModifier | Qt::ShiftModifier);
        QVERIFY(app.pick("keyboard short") &&
                app.waitFor([&] { return app.action("selectAll").shortcut() == Qt::Key_J; }));
        app.command("themeLight");
        app.reveal("Problems");
        app.command("showOutliner");
        QVERIFY(app.window->close());

        app.window = std::make_unique<editor::MainWindow>(builtInEngines());
        app.window->show();
        QVERIFY(app.start());
        QVERIFY(&editor::theme() == &editor::lightTheme());
        QVERIFY(app.shown<QDockWidget>("Problems") && !app.shown<QDockWidget>("Outliner"));
        app.key(Qt::Key_J);
        QCOMPARE(app.level().selection().size(), app.count());
        app.picture("light");
        app.command("resetLayout");
        QVERIFY(app.waitFor(
            [&] { return app.shown<QDockWidget>("Outliner") && !app.shown<QDockWidget>("Problems"); }));
        QVERIFY(app.viewport().width() >= app.window->width() / 2);
        app.key(Qt::Key_F1);
        VERIFY_CONTAINS(app.shown<QTextBrowser>("manual")->toPlainText().toStdString(), "The editor");
    }

    void exportAndRunShowsWhatItWroteAndWhatWasPrinted_data() { addEngineRows(); }
    void exportAndRunShowsWhatItWroteAndWhatWasPrinted() {
        QFETCH(QString, engine);
        AnyEngine app(engine);
        QVERIFY(app.start());
        app.onDialog([&](QDialog& dialog) {
            dialog.findChild<QLineEdit*>("export folder")->setText("out $(here)");
            dialog.findChild<QLineEdit*>("export command")
                ->setText("ls \"$DIORAMA_EXPORT\" && echo built && exit 3");
            app.picture("export-settings", &dialog);
            dialog.accept();
        });
        app.key(Qt::Key_R, Qt::ControlModifier);
        QVERIFY(app.waitFor([&] { return app.note().ends_with("status 3"); }));
        const auto written = test::filesIn("game/out $(here)");
        QVERIFY(!written.isEmpty() && app.shown<QPlainTextEdit>("output"));
        VERIFY_CONTAINS(output(app), fmt::format("{} bytes  {}", written.first().size(),
                                                 written.firstKey().section('/', 2).toStdString()));
        VERIFY_CONTAINS(output(app), "\nbuilt\n");
        app.picture("output");
        QVERIFY(QDir("game/out $(here)").removeRecursively() && app.activate());
        app.key(Qt::Key_E, Qt::ControlModifier);
        QCOMPARE(test::filesIn("game/out $(here)"), written);
    }

    void aCommandFromALevelFileRunsOnlyOnceApproved() {
        AnyEngine app("opensnes");
        replaceOnDisk("game/level.diorama", "</diorama>",
                      "<export path='out'/><run command='echo 1 >> ran'/></diorama>");
        QVERIFY(app.start());
        // Looking at the settings is no approval.
        app.answer("OK");
        app.command("exportSettings");
        app.answer("Cancel");
        app.command("exportAndRun");
        VERIFY_CONTAINS(app.asked.join("").toStdString(), "echo 1 >> ran");
        COMPARE_TEXT(output(app), "");
        app.answer("Approve");
        app.command("exportAndRun");
        QVERIFY(app.waitFor([] { return contents("game/ran") == "1\n"; }));
        app.command("exportAndRun");
        QVERIFY(app.waitFor([] { return contents("game/ran") == "1\n1\n"; }));
        QCOMPARE(app.asked.size(), 2);

        replaceOnDisk("game/level.diorama", "echo 1 >> ran", "sleep 100");
        QVERIFY(app.waitFor([&] { return app.level().workspace().project().runCommand == "sleep 100"; }));
        app.answer("Approve");
        app.command("exportAndRun");
        QCOMPARE(app.asked.size(), 3);
        app.shown<QPushButton>("stop command")->click();
        QVERIFY(!app.shown<QPushButton>("stop command"));
    }

    void longWorkShowsProgressAndCanBeCancelled() {
        AnyEngine app("opensnes");
        app.onDialog([&](QDialog& dialog) {
            app.asked << static_cast<QProgressDialog&>(dialog).labelText();
            dialog.findChild<QPushButton*>()->click();
        });
        const auto wasStopped = std::make_shared<std::atomic_bool>();
        QVERIFY(!editor::runLongWork(app.window.get(), "Waiting…", [wasStopped](const std::stop_token& stop) {
            while (!stop.stop_requested())
                std::this_thread::sleep_for(std::chrono::milliseconds(5));
            *wasStopped = true;
        }));
        QCOMPARE(app.asked, QStringList{"Waiting…"});
        QVERIFY(app.waitFor([&] { return wasStopped->load(); }));

        QVERIFY(app.start());
        app.preview().step(5'000'000);
        QVERIFY(app.waitFor([&] { return app.shown<QWidget>("progress"); }));
        app.picture("progress");
        app.click(app.middleOf(app.shown<QWidget>("progress")->findChild<QToolButton*>()));
        QVERIFY(app.waitFor([&] { return !app.shown<QWidget>("progress") && !app.preview().isBusy(); }));
    }

    void unsavedWorkIsOfferedBackAfterACrash_data() { addEngineRows(); }
    void unsavedWorkIsOfferedBackAfterACrash() {
        QFETCH(QString, engine);
        AnyEngine app(engine);
        QVERIFY(app.start());
        const auto original = test::filesIn("game");
        const auto actor = app.actor();
        app.goTo(actor);
        app.setField("x", "77");
        const QString kept = "settings/Diorama/recovery/";
        const auto copies = [&] { return QDir(kept).entryList({"*.unsaved"}); };
        QVERIFY(app.waitFor([&] { return !copies().isEmpty(); }));
        app.window->offerRecovery();
        QVERIFY(app.asked.isEmpty());

        // What a crash would leave: the copy, and nobody holding its lock.
        QVERIFY(QFile::copy(kept + copies().front(), kept + "crashed.unsaved"));
        app.window = std::make_unique<editor::MainWindow>(builtInEngines());
        app.window->show();
        app.answer("Recover");
        app.window->offerRecovery();
        QVERIFY(app.window->level() && app.window->isWindowModified());
        QCOMPARE(app.placement(actor).position.x, 77);
        QCOMPARE(test::filesIn("game"), original);
        QVERIFY(app.command("save") && app.waitFor([&] { return copies().isEmpty(); }));
    }

    void aMissingHeaderOrPictureCanBeLocated() {
        AnyEngine app("opensnes");
        QVERIFY(QDir().mkdir("sdk") && QFile::rename("game/game.h", "sdk/game.h"));
        QVERIFY(QFile::rename("game/res/tiles.png", "sdk/tiles.png") && app.start());
        for (int missing = 0; missing < 2; ++missing) {
            const auto* locate = app.shown<QPushButton>("locate");
            QVERIFY2(locate, qPrintable(app.problems()));
            app.picture("missing");
            const auto* window = &app.level();
            const bool isHeader = app.wordsIn(locate->parentWidget()).starts_with("game.h");
            app.answer(isHeader ? "sdk" : "sdk/tiles.png");
            app.click(app.middleOf(locate));
            QVERIFY(app.waitFor([&] {
                return !isHeader ||
                       (app.window->level() &&
                        (&app.level() != window || !app.level().level().project.includePaths.empty()));
            }));
            QVERIFY(app.activate() && app.settle());
        }
        QCOMPARE(app.problems(), "");
        QVERIFY(!app.shown<QPushButton>("locate") && app.level().terrain()->layers[0].atlas.image);
    }

    void aLevelIsBuiltFromNothing_data() { addEngineRows(); }
    void aLevelIsBuiltFromNothing() {
        QFETCH(QString, engine);
        AnyEngine app(engine);
        QVERIFY(QDir().mkdir("mine"));
        app.answer("mine");
        app.key(Qt::Key_N, Qt::ControlModifier);
        QVERIFY(app.pick(
            QString::fromStdString(findEngine(builtInEngines(), engine.toStdString())->describe().title) +
            " empty"));
        QVERIFY(app.waitFor([&] { return app.window->level(); }) && app.activate() && app.settle());
        QCOMPARE(app.problems(), "");
        // Galaxy's ground and its gravity are placed too.
        QCOMPARE(app.count(), engine == "galaxy" ? 6U : engine == "papermario" ? 0U : 1U);
        app.picture("empty");
        const auto empty = test::filesIn("mine");

        for (int kind = 0; const auto* name : {"Spiky Crab", "Berry", "Lift", "Nest"}) {
            const auto steps = app.level().workspace().history().doneCount();
            makeType(app, name, kind++);
            QCOMPARE(app.asked.last(), "");
            QCOMPARE(app.level().workspace().history().doneCount(), steps + 1);
            QCOMPARE(app.level().selection().size(), 1U);
            const auto* type =
                app.level().findType(app.level().level().find(app.level().selection()[0])->type);
            QVERIFY2(type && app.problems().isEmpty(),
                     qPrintable(app.problems() + QString::fromStdString(app.note())));
            QVERIFY(app.script().isVisible() && app.script().file() == type->span.file);
            editor::nudgeSelection(app.level(), {app.description().personHeight * (kind - 2.5), 0, 0});
            QVERIFY(app.settle());
        }
        app.picture("built");
        makeType(app, "Berry", 0);
        QVERIFY(!app.asked.last().isEmpty());
        app.preview().step(120);
        QVERIFY(app.waitFor([&] { return app.frame() == 120; }));
        QCOMPARE(app.problems(), "");
        app.picture("played");
        QVERIFY(app.command("stop") && app.command("save"));
        app.level().travelTo(0);
        QVERIFY(app.command("save"));
        QCOMPARE(test::filesIn("mine"), empty);
    }

    void theHitboxPanelEditsTheType_data() { addEngineRows(); }
    void theHitboxPanelEditsTheType() {
        QFETCH(QString, engine);
        AnyEngine app(engine);
        QVERIFY(app.start());
        const auto actor = app.actor();
        app.goTo(actor);
        app.reveal("Hitbox");
        auto* canvas = app.shown<editor::HitboxCanvas>();
        const auto grips = canvas->grips();
        const auto grip = std::ranges::find_if(grips, [](const auto& each) {
            return each.handle().axis == 0 && each.handle().high && !each.isLocked();
        });
        QVERIFY(grip != grips.end());
        const auto width = [&] {
            return std::ranges::find(app.level().lookOf(app.placement(actor)).shapes, grip->shape.name,
                                     &Shape::name)
                ->bounds.size()
                .x;
        };
        const double before = width();
        app.drag(canvas->mapTo(app.window.get(), grip->pointIn(canvas->camera()).toPoint()), {24, 0});
        QVERIFY(app.settle() && width() > before);
        QCOMPARE(app.level().workspace().history().doneCount(), 1U);
        app.picture("hitbox");
    }

    void theHitboxPanelSaysWhatIsSharedOrComputed() {
        AnyEngine app("opensnes");
        replaceOnDisk("game/game.h", "extern u16 frameCount;", "#define BODY 12\nextern u16 frameCount;");
        replaceOnDisk("game/beetle.c", "width = 12", "width = BODY");
        replaceOnDisk("game/burr.c",
                      "objWorkspace.height =", "objWorkspace.width = BODY;\nobjWorkspace.height =");
        replaceOnDisk("game/beetle.c", "height = 10", "height = type + 9");
        QVERIFY(app.start());
        app.goTo(1);
        app.reveal("Hitbox");
        const auto words = app.wordsIn(app.shown<editor::HitboxPanel>());
        const auto header = contents("game/game.h");
        const auto line = lineColumnAt(header, static_cast<std::uint32_t>(header.find("#define BODY"))).line;
        VERIFY_CONTAINS(words, fmt::format("Shared with Burr, at game.h line {}:\n#define BODY 12", line));
        VERIFY_CONTAINS(words, "Computed, at beetle.c line 15:\nobjWorkspace.height = type + 9;");
        QVERIFY(app.shown<QLineEdit>("field hitbox height")->isReadOnly());
        app.picture("hitbox-shared");
        app.setField("hitbox width", "14");
        VERIFY_CONTAINS(app.text("game/game.h"), "#define BODY 14");
    }

    void aProblemOffersItsFix() {
        AnyEngine app("opensnes");
        QVERIFY(app.start());
        app.goTo(1);
        app.setField("minx", "160");
        QVERIFY(app.settle() && !app.problems().isEmpty());
        app.reveal("Problems");
        app.picture("fix");
        app.click(app.middleOf(app.shown<QToolButton>("fix")));
        QVERIFY(app.waitFor([&] { return app.problems().isEmpty(); }));
        QCOMPARE(app.level().workspace().history().doneCount(), 2U);
    }

    void aToolTipShowsMarkupAsText() {
        AnyEngine app("galaxy");
        replaceOnDisk("game/TwinMoonGalaxy/ObjInfo.csv", "\nScuttler,", "\n<b>Scuttler</b>,");
        QVERIFY(app.start());
        const auto* list = app.find<QTreeView>("outliner")->model();
        const auto row = list->match(list->index(0, 0), Qt::DisplayRole, "<b>Scuttler</b>").value(0);
        QVERIFY(row.isValid());
        const auto tip = row.data(Qt::ToolTipRole).toString();
        const auto shown =
            Qt::mightBeRichText(tip) ? QTextDocumentFragment::fromHtml(tip).toPlainText() : tip;
        VERIFY_CONTAINS(shown.toStdString(), "<b>Scuttler</b>");
    }
};

QTEST_MAIN(ShellTest)
#include "shell_test.moc"
