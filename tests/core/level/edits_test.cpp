#include "core/level/clipboard.h"
#include "core/level/edit_builders.h"
#include "core/level/validate.h"
#include "core/level/values.h"
#include "support/testing.h"
#include "support/toy_engine.h"

using namespace diorama;
using namespace diorama::test;

namespace {

std::string parsed(std::string_view text, const FieldSchema& schema,
                   const Value& current = std::int64_t{100}) {
    const auto value = parseValue(text, schema, current);
    return value ? formatValue(*value, schema) : value.error();
}

std::string summary(const Edit& edit) {
    std::string text;
    for (const auto& set : edit.sets)
        text += fmt::format("{}.{}={} ", set.placement, set.field, formatValue(set.value));
    for (const auto& add : edit.adds) {
        text += add.copyOf ? fmt::format("copy {}: ", *add.copyOf) : "new: ";
        for (const auto& field : add.fields)
            text += fmt::format("{}={} ", field.name, formatValue(field.value));
    }
    return text;
}

} // namespace

/// Values, validation, and the builders of edits.
class EditsTest : public QObject {
    Q_OBJECT

    const Level level_ = toyLevel("7 hero 10 20\n5 walker 50 30 left=4 colour=red,\"ish\"\n");

    std::string refusal(const Edit& edit) const {
        Diagnostics out;
        return validate(level_, edit, out) ? "accepted" : out.all().front().message;
    }

private Q_SLOTS:
    void integers() {
        const FieldSchema schema{.minimum = -200, .maximum = 200};
        const std::pair<const char*, const char*> cases[] = {{"3*16+8", "56"},
                                                             {" (1 + 2) * -3", "-9"},
                                                             {"0x1e-1", "29"},
                                                             {"7/2", "3"},
                                                             {"-16", "-16"},
                                                             {"+=16", "116"},
                                                             {"-=2+3", "95"},
                                                             {"*=1.5", "150"},
                                                             {"/=3", "33"},
                                                             {"201", "it must be from -200 to 200"},
                                                             {"1e30", "it must be from -200 to 200"},
                                                             {"1.5", "it must be a whole number"},
                                                             {"1/0", "it divides by zero"},
                                                             {"(1", "a ')' is missing"},
                                                             {"1 2", "'2' was not expected"},
                                                             {"1+", "a number is missing"},
                                                             {"ten", "'ten' is not a number"},
                                                             {"", "it needs a value"}};
        for (const auto& [text, expected] : cases)
            COMPARE_TEXT(parsed(text, schema), expected);
        COMPARE_TEXT(parsed("+=1", schema, {}), "there is no number to start from");
        COMPARE_TEXT(parsed(std::string(100'000, '('), schema), "it is nested too deeply");
    }

    void reals() {
        const FieldSchema schema{.kind = FieldKind::Real};
        COMPARE_TEXT(parsed("7/2", schema), "3.5");
        COMPARE_TEXT(parsed("25e-2*2", schema), "0.5");
        COMPARE_TEXT(parsed("1e308*10", schema), "the result is too large");
        COMPARE_TEXT(formatValue(0.1F) + ' ' + formatValue(1.0 / 3), "0.100000001 0.333333333");
    }

    void namesAndTypes() {
        FieldSchema schema{.kind = FieldKind::Flags, .maximum = 255, .names = {{"SOLID", 1}, {"HOT", 4}}};
        COMPARE_TEXT(parsed("hot | Solid|0x40", schema), "SOLID|HOT|0x40");
        COMPARE_TEXT(parsed("cold", schema), "'cold' is not a number or one of SOLID, HOT");
        schema.kind = FieldKind::Choice;
        COMPARE_TEXT(parsed("4", schema) + parsed("5", schema), "HOT5");
        const FieldSchema numbered{.kind = FieldKind::Type, .maximum = 63};
        QVERIFY(parseValue("0x10", numbered) == Value(std::string("16")));
        COMPARE_TEXT(parsed("64", numbered), "it must be from 0 to 63");
        COMPARE_TEXT(parsed(" += 1", {.kind = FieldKind::Text}), " += 1");
    }

    void validationNamesTheObjectAndField() {
        const Value one = std::int64_t{1};
        COMPARE_TEXT(refusal({.sets = {{5, "x", std::int64_t{1001}}}}),
                     "cannot set x of object 1 (type walker) to '1001': it must be from 0 to 1000");
        COMPARE_TEXT(refusal({.sets = {{5, "colour", std::string("blue")}, {5, "left", {}}}}), "accepted");
        VERIFY_CONTAINS(refusal({.sets = {{7, "colour", std::string("blue")}}}),
                        "the fields are type, x, y, left");
        VERIFY_CONTAINS(refusal({.sets = {{5, "colour", one}}}), "must be text");
        VERIFY_CONTAINS(refusal({.sets = {{5, "x", 1.5}}}), "whole number");
        VERIFY_CONTAINS(refusal({.sets = {{5, "x", {}}}}), "needs a value");
        VERIFY_CONTAINS(refusal({.sets = {{5, "x", one}, {5, "x", one}}}), "sets it already");
        VERIFY_CONTAINS(refusal({.sets = {{5, "x", one}}, .removes = {5}}), "removes it");
        VERIFY_CONTAINS(refusal({.removes = {6}}), "no object with the id 6");
        VERIFY_CONTAINS(refusal({.adds = {{std::nullopt, {{"x", one}}}}}), "has no type");
        VERIFY_CONTAINS(refusal(addEdit(level_, "hero", {-1, 0, 0})), "whose x is '-1'");
        VERIFY_CONTAINS(refusal({.overrides = {{"hero", {"width", 300, 0, 255}}}}), "width of type hero");
    }

    void movingCarriesOnlyWhatTheFileSets() {
        COMPARE_TEXT(summary(moveEdit(level_, {5, 7}, {2.6, 0.2, 9})), "7.x=13 5.x=53 5.left=7 ");
        COMPARE_TEXT(summary(moveEdit(level_, {5}, {0, 1, 0})), "5.y=31 ");
        COMPARE_TEXT(summary(moveEdit(level_, {5}, {-10, 0, 0})), "5.x=40 5.left=0 ");
    }

    void aCarriedFieldSaysWhenItStops() {
        Diagnostics said;
        QVERIFY(validate(level_, moveEdit(level_, {5}, {-4, 0, 0}), said));
        COMPARE_TEXT(takeReport(said), "");
        for (const auto& edit :
             {moveEdit(level_, {5}, {-10, 0, 0}), duplicateEdit(level_, {5}, {-10, 0, 0})}) {
            QVERIFY(validate(level_, edit, said));
            VERIFY_CONTAINS(takeReport(said), "left of object 1 (type walker) stops at 0");
        }
    }

    void addingAndDuplicating() {
        COMPARE_TEXT(summary(addEdit(level_, "hero", {20.4, 7, 0})), "new: type=hero x=20 y=7 left=12 ");
        COMPARE_TEXT(summary(addEdit(level_, "hero", {3, 7, 0})), "new: type=hero x=3 y=7 left=0 ");
        COMPARE_TEXT(summary(duplicateEdit(level_, {5, 7}, {8, 0, 0})), "copy 7: x=18 copy 5: x=58 left=12 ");
    }

    void theClipboardWorksBetweenLevels() {
        const auto text = copyText(level_, {5, 7});
        COMPARE_TEXT(text, "type,x,y,left,colour\nhero,10,20,,\nwalker,50,30,4,\"red,\"\"ish\"\"\"\n");
        const auto other = toyLevel("");
        Diagnostics out;
        const auto moved = pasteEdit(other, text, Vec3(110, 21, 0), out).value();
        COMPARE_TEXT(summary(moved),
                     "new: type=hero x=110 y=21 new: type=walker x=150 y=31 left=104 colour=red,\"ish\" ");
        QVERIFY(validate(other, moved, out));
        COMPARE_TEXT(summary(pasteEdit(other, "Type\tX\tY\r\nhero\t1\t2\r\n", {}, out).value()),
                     "new: type=hero x=1 y=2 ");
        QVERIFY(!pasteEdit(other, "int main() {}", {}, out) &&
                !pasteEdit(other, "type,x,y\nhero,far,1", {}, out));
        VERIFY_CONTAINS(takeReport(out),
                        "holds no objects\ndiorama: error: cannot paste an object whose x is 'far'");
    }
};

QTEST_GUILESS_MAIN(EditsTest)
#include "edits_test.moc"
