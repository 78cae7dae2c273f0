// From a live cylinder back to its numbers, and from changed numbers to live cylinders.
#include <QTest>

#include "core/document/resize.h"
#include "plugins/sm64/runtime/yard.h"
#include "support/testing.h"

using namespace diorama;
using test::SwapResult;
using test::Yard;

class HitboxTest : public QObject {
    Q_OBJECT

    Yard yard_;

    enum Face : std::uint8_t { East, West, South, North, Top, Bottom };

    static std::string script(const std::string& setUp) {
        return Yard::thing("    BEGIN(OBJ_LIST_LEVEL),\n" + setUp +
                           "    BEGIN_LOOP(), ADD_INT(oOpacity, 1), END_LOOP(),");
    }
    static std::string withHitbox(const std::string& members) {
        return "struct ObjectHitbox box = { INTERACT_DAMAGE, " + members + " };\n" +
               "void start(void) { obj_set_hitbox(o, &box); }";
    }
    Shape shape(std::size_t index = 0) const { return yard_.frame().objects.at(0).shapes.at(index); }

    /// The text of `file` after the drag, or else what stood in the way.
    std::string drag(FileId file, Face face, double distance, std::size_t shapeIndex = 0) {
        const auto cylinder = shape(shapeIndex);
        const auto& handle = cylinder.handles.at(face);
        if (const auto* locked = lockedDimension(cylinder, handle))
            return "locked: " + locked->name;
        auto patches =
            dimensionPatches(sm64::engine(), *yard_.level, yard_.files, {"bhvThing"},
                             movedDimensions(cylinder, handle, allowedDistance(cylinder, handle, distance)),
                             yard_.observer.diagnostics);
        if (!patches)
            return yard_.report();
        auto text = *yard_.files.read(file);
        std::ranges::sort(*patches, std::greater(), &Patch::span);
        for (const auto& patch : *patches)
            text.replace(patch.span.offset, patch.span.length, patch.text);
        return text;
    }

private Q_SLOTS:
    void init() { yard_ = Yard(); }

    void handlesRewriteTheCommandsNumbers() {
        COMPARE_TEXT(
            yard_.play("#define TALL 0x40\n" +
                       script("SET_HITBOX_WITH_OFFSET(/*Radius*/ 30, TALL, -5), SET_HURTBOX(20, 10 * 2),")),
            "");
        QCOMPARE(shape().bounds, (Bounds{{-30, 5, -30}, {30, 69, 30}}));
        VERIFY_CONTAINS(drag(yard_.scripts, West, -12), "(/*Radius*/ 42, TALL, -5)");
        VERIFY_CONTAINS(drag(yard_.scripts, Top, 16), "#define TALL 0x50\n");
        VERIFY_CONTAINS(drag(yard_.scripts, Bottom, -8), "TALL, 3)");
        VERIFY_CONTAINS(drag(yard_.scripts, South, 5, 1), "SET_HURTBOX(25, ");
        COMPARE_TEXT(drag(yard_.scripts, Top, 5, 1), "locked: hurtboxHeight");
    }

    void handlesRewriteTheInitialiserThroughTheScale() {
        yard_.functions = withHitbox("10, 1, 1, 0, 40, 60, 0, 0");
        COMPARE_TEXT(yard_.play(script("SET_HITBOX(1, 2), SCALE(0, 200), CALL_NATIVE(start),")), "");
        QCOMPARE(shape().bounds, (Bounds{{-80, -20, -80}, {80, 100, 80}}));
        VERIFY_CONTAINS(drag(yard_.code, East, 20), "10, 1, 1, 0, 50, 60,");
        // The offset is an unsigned byte.
        VERIFY_CONTAINS(drag(yard_.code, Bottom, 50), " 0, 1, 1, 0, 40, 50,");
    }

    void theLastStoreWins() {
        yard_.functions = "void start(void) { o->hitboxRadius = 75.0f; o->hitboxHeight *= 2; }";
        COMPARE_TEXT(yard_.play(script("SET_HITBOX(75, 40), CALL_NATIVE(start),")), "");
        VERIFY_CONTAINS(drag(yard_.code, East, 5), "o->hitboxRadius = 80.0f;");
        COMPARE_TEXT(drag(yard_.code, Top, 5), "locked: hitboxHeight");
    }

    void aDefaultGetsACommand() {
        COMPARE_TEXT(yard_.play(script("")), "");
        COMPARE_TEXT(drag(yard_.scripts, East, 10),
                     script("    SET_HITBOX(/*Radius*/ 60, /*Height*/ 100),\n"));
        COMPARE_TEXT(yard_.play(drag(yard_.scripts, Bottom, -20)), "");
        QCOMPARE(shape().bounds, (Bounds{{-50, -20, -50}, {50, 100, 50}}));

        COMPARE_TEXT(
            yard_.play("const BehaviorScript bhvThing[] = {\r\n\tBEGIN(4), // list\r\n\tBREAK()\r\n};"), "");
        VERIFY_CONTAINS(drag(yard_.scripts, Top, 1),
                        "// list\r\n\tSET_HITBOX(/*Radius*/ 50, /*Height*/ 101),\r\n\tBREAK");
        COMPARE_TEXT(yard_.play(Yard::thing("BEGIN(4), BREAK()")), "");
        VERIFY_CONTAINS(drag(yard_.scripts, Top, 1),
                        "BEGIN(4), SET_HITBOX(/*Radius*/ 50, /*Height*/ 101), BREAK");
    }

    void aPlainCommandGainsAnOffset() {
        COMPARE_TEXT(yard_.play(script("SET_HITBOX(30, 95),")), "");
        COMPARE_TEXT(drag(yard_.scripts, Bottom, -15), script("SET_HITBOX_WITH_OFFSET(30, 110, 15),"));
    }

    void aChangedOperandReachesEveryLiveObjectWithNoReplay() {
        yard_.objects += yard_.objects;
        COMPARE_TEXT(yard_.play(script("SET_HITBOX(30, 40), SET_HURTBOX(5, 6),"), 10), "");
        QCOMPARE(yard_.change(script("SET_HITBOX(300, 40), SET_HURTBOX(5, 7),")), SwapResult::Adopted);
        COMPARE_TEXT(yard_.field(0, "hitboxRadius") + " " + yard_.field(1, "hurtboxHeight"), "300 7");
        yard_.step();
        COMPARE_TEXT(yard_.field(0, "oOpacity"), "11");
        VERIFY_CONTAINS(drag(yard_.scripts, East, 1), "SET_HITBOX(301, 40)");
    }

    void aChangedInitialiserDoesToo() {
        const auto text = script("SCALE(0, 150), CALL_NATIVE(start),");
        yard_.functions = withHitbox("0, 1, 1, 0, 40, 60, 0, 0");
        COMPARE_TEXT(yard_.play(text, 10), "");
        yard_.functions = withHitbox("2, 1, 1, 0, 100, 60, 0, 0");
        QCOMPARE(yard_.change(text), SwapResult::Adopted);
        COMPARE_TEXT(yard_.field(0, "hitboxRadius") + " " + yard_.field(0, "hitboxDownOffset"), "150 3");
        VERIFY_CONTAINS(drag(yard_.code, East, 3), " 102, 60,");
    }

    void whatWasReadOnlyOnceIsReplayed() {
        yard_.functions = withHitbox("0, 1, 1, 0, 40, 60, 0, 0");
        COMPARE_TEXT(yard_.play(script("CALL_NATIVE(start), SET_INTERACT_SUBTYPE(4),"), 10), "");
        const auto text = script("CALL_NATIVE(start), SET_INTERACT_SUBTYPE(8),");
        QCOMPARE(yard_.change(text), SwapResult::Replayed);
        COMPARE_TEXT(yard_.field(0, "oInteractionSubtype"), "8");

        yard_.functions = withHitbox("0, 3, 1, 0, 40, 60, 0, 0");
        QCOMPARE(yard_.change(text), SwapResult::Replayed);
        COMPARE_TEXT(yard_.field(0, "oDamageOrCoinValue"), "3");

        yard_.objects = "OBJECT(MODEL_NONE, 600, 0, 0, 0, 0, 0, 0, bhvThing),";
        QCOMPARE(yard_.change(text), SwapResult::Replayed);
        COMPARE_TEXT(yard_.field(0, "x") + " " + yard_.field(0, "oOpacity"), "600 10");
    }

    void aLoopsNewBodyTakesOverButAnInitsIsReplayed() {
        const auto text =
            Yard::thing("BEGIN(4), CALL_NATIVE(start), BEGIN_LOOP(), CALL_NATIVE(think), END_LOOP(),");
        const auto code = [](const std::string& start, const std::string& think) {
            return "void start(void) { " + start + " } void think(void) { " + think + " }";
        };
        yard_.functions = code("", "o->oOpacity++;");
        COMPARE_TEXT(yard_.play(text, 5), "");
        yard_.functions = code("", "o->oOpacity *= 10;");
        QCOMPARE(yard_.change(text), SwapResult::Adopted);
        yard_.step();
        COMPARE_TEXT(yard_.field(0, "oOpacity"), "50");
        yard_.functions = code("o->oOpacity = 2;", "o->oOpacity *= 10;");
        QCOMPARE(yard_.change(text), SwapResult::Replayed);
        COMPARE_TEXT(yard_.field(0, "oOpacity"), "2000000");
    }
};

QTEST_GUILESS_MAIN(HitboxTest)
#include "hitbox_test.moc"
