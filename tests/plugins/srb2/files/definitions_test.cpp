#include <QTest>

#include "add_on.h"
#include "core/base/readers.h"
#include "core/document/resize.h"
#include "plugins/srb2/lua/parser.h"
#include "plugins/srb2/types/object_types.h"

#include <algorithm>
#include <set>

using namespace diorama;
using namespace diorama::srb2;
using namespace diorama::srb2::fixture;

namespace {

std::string shapeOf(const lua::Expression& expression) {
    using Kind = lua::Expression::Kind;
    if (expression.operands.empty())
        return expression.kind == Kind::Target ? fmt::format("${}", expression.number + 1) : expression.text;
    const bool operates = expression.kind == Kind::Unary || expression.kind == Kind::Binary;
    auto text = "(" + (operates ? std::string(spellingOf(expression.op)) : expression.text);
    for (const auto& operand : expression.operands)
        text += ' ' + shapeOf(operand);
    return text + ')';
}

/// The last value of the last statement, or the error.
std::string parsed(const std::string& text) {
    const auto tree = lua::parse(text, {});
    return tree ? tree->back().values.empty() ? "" : shapeOf(tree->back().values.back())
                : fmt::format("{}: {}", tree.error().span.offset, tree.error().message);
}

const std::string start = "thing { type = 1; }\n";

} // namespace

class DefinitionsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void parsesTheDialect() {
        const Files cases = {
            {"return 1+2<<3|4", "(| (+ 1 (<< 2 3)) 4)"},
            {"return -2^3^4 ^^ !a", "(^^ (- (^ 2 (^ 3 4))) (~ a))"},
            {"return a != b or c and d .. e .. f", "(or (~= a b) (and c (.. d (.. e f))))"},
            {"a, b.c = $2, $:up() + $1", "(+ (up $2) $1)"},
            {"return \"a \\$x + 1\\ b\"", "(.. a  (.. (+ x 1)  b))"},
            {"return '\\x41\\x4243\\u00e9\\065' /* c */ // d", "ABC\xC3\xA9"
                                                               "A"},
            {"return [==[\r\nx]]]==] --[[ c ]]", "x]]"},
            {"for i = 1, 2 while a if b break 2 else continue end end end return 7", "7"},
            {"local f = do return end repeat until f", "f"},
            {"return 0.5", "7: '0.5' is not a whole number; for a fraction write FRACUNIT/2"},
            {"local a = $", "10: this '$' has no target: it belongs on the right of an assignment"},
            {"while a break 2 end", "8: there is no loop for this 'break'"},
            {"if a then", "0: this 'if' has no 'end'"},
            {"a += 1", "2: expected '=', not '+'"},
            {"return " + std::string(5000, '('), "206: this is nested too deeply"},
        };
        for (const auto& [text, expected] : cases)
            COMPARE_TEXT(parsed(text), expected);
    }

    void warnsOfTheFaultAndOnlyThen() {
        struct Case {
            std::string file, faulty, sound, message;
        };
        const std::string type = "Freeslot\nMT_A\nS_A\nS_B\n\nState S_A\nDuration = 1\n\nObject MT_A\n";
        const std::vector<Case> cases = {
            {"a.soc", type + "MapThingNum = 100", type + "MapThingNum = 3001",
             "a.soc:10:15: warning: MapThingNum 100 is used by both MT_BLUECRAWLA and MT_A"},
            {"a.soc", type + "MapThingNum = 4096", type + "MapThingNum = 4095",
             "10:15: warning: a binary map cannot place MT_A"},
            {"a.soc", type + "Speed = 2 * 3", type + "Speed = 2*3 # six",
             "10:9: warning: the value ends at its first space"},
            {"a.soc", type + "SpawnState = S_B", type + "SpawnState = S_A",
             "MT_A starts in S_B, whose Duration is 0"},
            {"a.soc", type + "\nState S_B\nNext = S_B", type + "\nState S_B\nNext = S_A",
             "11:1: warning: S_B leads back to itself"},
            {"a.soc", type + "SeeState = S_C", type + "SeeState = s_b",
             "10:12: warning: S_C is not in the game, and no freeslot"},
            {"a.soc", type + "Radius = 24", type + "Radius = 24*FU",
             "10:10: warning: the radius of MT_A is 24/65536"},
            {"a.soc", type + "Flags = MF_NONE", type + "Flags = 0",
             "10:9: warning: MF_NONE is not a known constant"},
            {"a.soc", type + "Speed=3", type + "Speed 3", "10:1: warning: the game ends the block"},
            {"a.soc", "Levle 1\n", "Character\nPlayerText = a\n\nb#\n\nLevel 1\nAct = 1\n",
             "1:1: warning: the game ignores"},
            {"a.lua", "mobjinfo[MT_A] = {}", "freeslot('MT_A') mobjinfo[MT_A] = {}",
             "1:10: warning: MT_A is not in the game"},
            {"a.lua", "local a = 1\nlocal b = }", "local a = 1", "a.lua:2:11: warning: syntax error"},
            {"a.lua", "\naddHook('NetVars', do end)", "addHook('MobjThinker', do end)",
             "2:1: warning: the preview does not run the NetVars hook"},
            {"a.lua", "function Go() end", "function A_Go() end",
             "1:10: warning: the game refuses a new global"},
            {"a.lua", "for i = 1, {} do end", "for i = 1, 2 do end",
             "1:9: warning: this 'for' counts with a table"},
        };
        const auto map = wadOf(binaryMap("MAP01", words({0, 0, 0, 1, 0})));
        for (const auto& own : cases) {
            {
                AddOn faulty({{own.file, own.faulty}, {"m.wad", map}});
                QVERIFY(!faulty.diagnostics.hasErrors());
                VERIFY_CONTAINS(faulty.check(), own.message);
            }
            COMPARE_TEXT(AddOn({{own.file, own.sound}, {"m.wad", map}}).check(), "");
        }
        COMPARE_TEXT(
            AddOn(Files{{"a.soc", type + "MapThingNum = 4096"}, {"TEXTMAP", textMap(start)}}).check(), "");
    }

    void loadsWhatInitAsksFor() {
        AddOn addOn(Files{{"a.pk3", zipOf({{"Init.lua", "rawset(_G, 'N', dofile('b.lua'))"},
                                           {"Lua/a.lua", "mobjinfo[MT_RING].mass = 1"},
                                           {"Lua/b.lua", "return 7"}})},
                          {"c.lua", "local ring = mobjinfo[MT_RING] ring.speed = N ring.speed = $ * 2"}});
        COMPARE_TEXT(addOn.report(), "");
        QCOMPARE(addOn.type("MT_RING").speed, 14);
        QCOMPARE(addOn.type("MT_RING").mass, 100);
    }

    void setsAnAttributeInItsOwnStyle() {
        struct Case {
            std::string file, before, attribute;
            Value value;
            std::string after;
        };
        const auto integer = [](std::int64_t value) { return Value(value); };
        const std::string ring = "mobjinfo[MT_RING]";
        const std::vector<Case> cases = {
            {"a.soc", "Object RING\r\nRadius = fu*24 # r\r\n", "radius", 30.0,
             "Object RING\r\nRadius = fu*30 # r\r\n"},
            {"a.soc", "Object RING\nRadius = 24 * FRACUNIT", "radius", 24.5,
             "Object RING\nRadius = 49*FRACUNIT/2"},
            {"a.soc", "Object RING\nseestate s_null", "seestate", integer(1),
             "Object RING\nseestate s_unknown"},
            {"a.soc", "Object RING\nFlags = MF_ENEMY|MF_SOLID", "flags", integer(0x400001),
             "Object RING\nFlags = MF_ENEMY|MF_SPECIAL"},
            {"a.soc", "Object RING\r\nMass = 1\r\n\r\nLevel 1", "speed", 2.0,
             "Object RING\r\nMass = 1\r\nSpeed = 2*FRACUNIT\r\n\r\nLevel 1"},
            {"a.soc", "Level 1", "mass", integer(3), "Level 1\n\nObject MT_RING\nMass = 3\n"},
            {"a.lua", ring + " = {300, S_NULL, 1}", "spawnhealth", integer(5), ring + " = {300, S_NULL, 5}"},
            {"a.lua", ring + " = {300}", "mass", integer(5), ring + " = {300, mass = 5}"},
            {"a.lua", ring + " = {\n  300 -- n\n}", "mass", integer(5),
             ring + " = {\n  300, -- n\n  mass = 5,\n}"},
            {"a.lua", ring + " = {300, mass = 1} " + ring + ".mass = 0x0A", "mass", integer(11),
             ring + " = {300, mass = 1} " + ring + ".mass = 0x0B"},
            {"a.lua", ring + ".speed = 1 -- s\n", "mass", integer(5),
             ring + ".speed = 1 -- s\n" + ring + ".mass = 5\n"},
            {"a.lua", "local F = 2 " + ring + ".flags = F", "flags", integer(3),
             "local F = 2 " + ring + ".flags = F|MF_SPECIAL"},
            {"a.lua", ring + ".damage = MT_THOK", "damage", integer(1), ring + ".damage = MT_UNKNOWN"},
            {"a.lua", "local t = {300, mass = 1} t.mass = 2 " + ring + " = t", "mass", integer(3),
             "local t = {300, mass = 1} t.mass = 3 " + ring + " = t"},
            // Text in a loop or a function may stand for other values too.
            {"a.lua", ring + " = {300, mass = 1} for i = 1, 2 do " + ring + ".mass = i end\n", "mass",
             integer(3),
             ring + " = {300, mass = 1} for i = 1, 2 do " + ring + ".mass = i end\n\n" + ring +
                 ".mass = 3\n"},
        };
        for (const auto& own : cases) {
            AddOn addOn({{own.file, own.before}});
            QVERIFY2(addOn.save({.attributes = {{"300", own.attribute, own.value}}}), addOn.report().c_str());
            COMPARE_TEXT(test::contents(own.file), own.after);
        }
        AddOn addOn(Files{{"a.soc", "Level 1"}});
        QVERIFY(!addOn.save({.attributes = {{"300", "radius", 40000.0}}}));
        VERIFY_CONTAINS(addOn.report(), "it must be from 0 to 32767");
    }

    void givesAnArchiveItsFirstDefinitions() {
        const auto map = wadOf(binaryMap("MAP01", ""));
        for (const auto& file :
             Files{{"a.wad", map}, {"a.pk3", zipOf({{"SOC/", ""}, {"Maps/MAP01.wad", map}})}}) {
            AddOn addOn({file});
            QVERIFY(addOn.save({.attributes = {{"100", "radius", 40.0}}}));
            QCOMPARE(addOn.type("MT_BLUECRAWLA").radius, 40 * fracunit);
            addOn.open({{file.first}});
            COMPARE_TEXT(addOn.report(), "");
            QCOMPARE(addOn.type("MT_BLUECRAWLA").radius, 40 * fracunit);
        }
    }

    void dragsTheCollisionBox() {
        AddOn addOn(Files{{"a.soc", "Object BLUECRAWLA\nRadius = 24*FRACUNIT\n"}});
        for (const auto handle : {0, 4}) {
            const auto box = collisionBox(*addOn.reading().definitions, 6);
            QCOMPARE(box.dimensions[0].origin.kind, Origin::Kind::Literal);
            const auto patches =
                dimensionPatches(engine(), addOn.level(), addOn.workspace->documents(), {.type = "100"},
                                 movedDimensions(box, box.handles[handle], 8), addOn.diagnostics);
            QVERIFY(patches && addOn.workspace->apply("Drag", *patches, addOn.diagnostics));
        }
        QVERIFY(addOn.workspace->save(addOn.diagnostics));
        COMPARE_TEXT(test::contents("a.soc"),
                     "Object BLUECRAWLA\nRadius = 32*FRACUNIT\nHeight = 40*FRACUNIT\n");
    }

    void describesEveryType() {
        AddOn addOn(
            Files{{"a.lua", "freeslot('MT_A') mobjinfo[MT_A] = {\n--$Name Ant\n3001, speed = FU/2}"}});
        const Survey survey{objectTypes(addOn.reading())};
        std::set<std::string> titles;
        for (const auto& type : survey.types)
            QVERIFY2(titles.insert(type.title).second, type.title.c_str());
        const auto& ant = *survey.findType("3001");
        COMPARE_TEXT(ant.title, "Ant");
        QCOMPARE(ant.attributes.size(), 24U);
        QVERIFY(std::ranges::count(ant.attributes, Value(0.5), &Attribute::value) == 1);
        QVERIFY(survey.findType("1")->placeable && !survey.findType("MT_THOK")->placeable);
        QCOMPARE(survey.findType("604")->look.parts.size(), 8U);
    }

    void convertsBothWays() {
        const test::Scratch scratch;
        Diagnostics diagnostics;
        const auto convert = [&](const std::string& from, const std::string& text, const char* to) {
            return engine().convert(test::put(from, text), FileId(to), {}, DiskReader(), diagnostics).value();
        };
        const std::string soc = "Freeslot\nMT_A\nS_A\n\nObject MT_RING\nMass = MT_A\n\n"
                                "Object MT_A\nSpawnHealth = 0\nRadius = (1+2)*FRACUNIT\n\n"
                                "State S_A\nDuration = 3\nAction = A_Look\nNext = S_A\n";
        const auto lua = convert("a.soc", soc + "\nLevel 1\nAct = 2\n", "a.lua");
        COMPARE_TEXT(test::takeReport(diagnostics),
                     "a.soc:17:1: warning: the block 'Level 1' does not carry over\n");
        COMPARE_TEXT(convert("b.lua", lua, "b.soc"), soc);
        COMPARE_TEXT(
            convert("c.lua", "local N = MT_THOK + 1\nmobjinfo[MT_RING].mass = N * 2\nprint(N)", "c.soc"),
            "Object MT_RING\nMass = (MT_THOK+1)*2\n");
        COMPARE_TEXT(test::takeReport(diagnostics),
                     "c.lua:3:1: warning: this call of print does not carry over\n");
    }
};

QTEST_APPLESS_MAIN(DefinitionsTest)
#include "definitions_test.moc"
