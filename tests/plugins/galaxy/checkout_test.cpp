// The actors of a small decompilation, which is in checkout/.
#include <QTest>

#include "core/base/readers.h"
#include "core/checkouts.h"
#include "core/document/workspace.h"
#include "core/level/values.h"
#include "core/play/session.h"
#include "plugins/galaxy/checkout/policy.h"
#include "plugins/galaxy/engine.h"
#include "support/testing.h"

#include <filesystem>

using namespace diorama;
using namespace diorama::test;

namespace {

std::unique_ptr<Workspace> open(const OpenRequest& request, Diagnostics& diagnostics) {
    const auto* engine = &galaxy::engine();
    return Workspace::open(request, Engines(&engine, 1), Reach::Related, diagnostics);
}

struct Played {
    Observer observer;
    std::unique_ptr<Workspace> workspace;
    std::optional<Session> session;

    Played(const OpenRequest& request, int frames) : workspace(open(request, observer.diagnostics)) {
        if (const auto runtime =
                workspace ? galaxy::engine().load(*workspace->level(), DiskReader(), {}, observer.diagnostics)
                          : nullptr)
            session.emplace(runtime);
        while (session && frames-- > 0)
            session->step({}, observer);
    }

    /// The type and x of each object but the player, in brackets if it does not act.
    std::string objects() const {
        std::string text;
        for (const auto& object :
             session ? session->runtime()->frame(session->arena()).objects : std::vector<LiveObject>())
            if (object.placement)
                text += fmt::format(fmt::runtime(object.active ? "{} {} " : "[{} {}] "), object.type,
                                    object.position.x);
        return text;
    }
    std::string field(ObjectId object, std::string_view name) const {
        return formatValue(session->runtime()->field(session->arena(), object, name));
    }
};

} // namespace

class CheckoutTest : public QObject {
    Q_OBJECT

    const std::filesystem::path fixture_ = std::filesystem::absolute("plugins/galaxy/checkout");
    QTemporaryDir cache_;
    std::optional<Scratch> scratch_;

private Q_SLOTS:
    void initTestCase() { qputenv("XDG_CACHE_HOME", cache_.path().toLocal8Bit()); }
    void init() {
        scratch_.emplace();
        std::filesystem::copy(fixture_, "game", std::filesystem::copy_options::recursive);
    }
    void cleanup() { scratch_.reset(); }

    void coverageNamesWhatStopsEachClass() {
        Diagnostics diagnostics;
        std::string rows;
        for (const auto& [name, reason] : galaxy::engine().checkouts()->coverage(
                 {.root = FileId("game").path()}, {}, DiskReader(), {}, diagnostics))
            rows += fmt::format("{}: {}\n", name, reason.empty() ? "runs" : reason);
        COMPARE_TEXT(takeReport(diagnostics), "");
        COMPARE_TEXT(
            rows,
            "Crawler: runs\n"
            "Director: 'MR::zoomCamera' is part of the game's cameras, which the preview does not run\n"
            "Hoarder: the static objects of Hoarder.cpp cannot be constructed: the checkout has not written "
            "'weighHoard'\n"
            "Husk: its 'init' puts nothing into the scene\n"
            "Latecomer: the checkout has not written 'unwritten'\n"
            "MR::createFastCrawler: runs\n"
            "Sketch: the checkout has not written 'Sketch::receiveMsgPush'\n"
            "Typo: 'Typo::control' does not compile: game/src/Game/Enemy/Crawler.cpp:15:24: 'mPositon' is "
            "not "
            "declared\n");
    }

    void aTemplatesMemberIsFoundAmongTheReplacements() {
        COMPARE_TEXT(std::string(galaxy::replacementFor("JGeometry::TQuat4::setEuler").name()),
                     "quaternions.cpp");
        QVERIFY(!galaxy::replacementFor("setEuler"));
    }

    void whatStopsCostsNoOtherObject() {
        Played game({{"game/stages/Yard"}}, 10);
        // A stride is the three scales and the height.
        COMPARE_TEXT(game.objects(), "Snail 30 FastSnail 400 [Typo 100] [Latecomer 200] [Hoarder 300] ");
        QCOMPARE(game.session->state(), Stop::EndOfFrame);
        // The scene's object outlives the actor that made it, and the message has the preview's number.
        COMPARE_TEXT(game.field(3, "mNumber"), "4");
        COMPARE_TEXT(game.field(1, "mMessage"), "41");
        QVERIFY(!game.observer.diagnostics.hasErrors());
        VERIFY_CONTAINS(
            takeReport(game.observer.diagnostics),
            "ObjInfo.csv:4:1: warning: 'Latecomer' does not run: the checkout has not written 'unwritten'");

        const auto survey = game.session->runtime()->survey(game.observer);
        COMPARE_TEXT(survey.findType("Snail")->whyNotRunning, "");
        VERIFY_CONTAINS(survey.findType("Typo")->whyNotRunning, "'mPositon' is not declared");
        COMPARE_TEXT(std::string(survey.findType("Typo")->whereStopped.file.name()), "Crawler.cpp");
        VERIFY_CONTAINS(survey.findType("Latecomer")->whyNotRunning, "'unwritten'");
        COMPARE_TEXT(survey.findType("Slug")->category, "Checkout: Enemy");
        QVERIFY(!survey.findType("Ghost") && !survey.findType("PondCube"));
    }

    void aStageElsewhereNamesItsCheckout() {
        put("mine/ObjInfo.csv", "name:String:0,pos_x:Float:0.0,pos_y:Float:0.0,pos_z:Float:0.0\nSlug,0,0,"
                                "0\nRacer,0,0,0\nDud,7,0,0\n");
        const std::string start = "#include \"Game/Enemy/Garden.hpp\"\n";
        put("mine/Racer.cpp",
            start + "struct Racer : Crawler { Racer(const char* n) : Crawler(n) { mHaste = 2; } };");
        put("mine/Dud.cpp",
            start + "struct Dud : Crawler { Dud(const char* n) : Crawler(n) { mHaste = ; } };");
        Played game({.paths = {"mine"}, .root = FileId("game").path()}, 2);
        COMPARE_TEXT(game.objects(), "Slug 6 Racer 12 [Dud 7] ");
        VERIFY_CONTAINS(takeReport(game.observer.diagnostics),
                        "'Dud' does not run: 'Dud::Dud' does not compile: mine/Dud.cpp:2");
    }

    void itsFolderListsStagesOrSaysWhereTheyAre() {
        const auto levels = galaxy::engine().checkouts()->levels(FileId("game"), DiskReader());
        QCOMPARE(levels.size(), 1U);
        COMPARE_TEXT(levels[0].name, "stages/Yard");
        std::filesystem::remove_all("game/stages");
        Diagnostics diagnostics;
        QVERIFY(!open({{"game"}}, diagnostics));
        VERIFY_CONTAINS(takeReport(diagnostics), "open a stage with `--root game`");
    }
};

QTEST_GUILESS_MAIN(CheckoutTest)
#include "checkout_test.moc"
