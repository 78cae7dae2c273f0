// A map's C, its collision, and the console's bytes.
#include "fuzz/levels.h"
#include "plugins/papermario/engine.h"

namespace diorama::fuzz {
namespace {

/// The first byte tells a Star Rod file and an OBJ file from C.
bool readsAsMap(std::string_view input) {
    Files files;
    const auto* name = input.starts_with('<') ? "map.xml" : input.starts_with('o') ? "hit.obj" : "";
    const auto file =
        *name ? files.put(name, input)
              : files.put("map.c", "#include \"common.h\"\n#define NAMESPACE m\n" + std::string(input));
    return exerciseLevel(papermario::engine(), {.paths = {file.path()}, .engine = "papermario"}, files, 3);
}

std::vector<std::string> mapSeeds() {
    const std::string settings = "Return End };\nMapSettings N(settings) = { .main = &Main };\n";
    const std::string batch =
        R"(<TriangleBatch><VertexTable><Vertex xyz="0,0,0"/><Vertex xyz="0,9,0.5"/></VertexTable>
<TriangleList><Triangle ijk="0,1,1" doubleSided="true"/></TriangleList></TriangleBatch>)";
    return {
        R"(MobileAISettings S = { .moveSpeed = 1.5f, .moveTime = 4, .alertRadius = 70 };
EvtScript Ai = { Call(BasicAI_Main, Ref(S)) Return End };
NpcSettings N(NpcSettings_A) = { .height = 22, .radius = 24, .ai = &Ai };
NpcData D[] = { { .id = 0, .pos = { NPC_DISPOSE_LOCATION }, .settings = &N(NpcSettings_A),
.territory = { .patrol = { .numPoints = 2, .points = { { 4, 0, 5 }, { 9 } } } } },
{ 1, &N(NpcSettings_A), { 1, 2, 3 }, .territory.wander.wanderSize = { 40 } } };
NpcGroupList L = { NPC_GROUP(D, 1), {} };
EvtScript Main = { Call(MakeNpcs, false, Ref(L))
)" + settings,
        R"(EntityScript E = { es_SetCallback(nullptr, 1) es_Label(1) es_SetFlags(2) es_End };
EntityBlueprint B = { .updateEntityScript = E, .aabbSize = { 8, 8, 9 } };
EvtScript Main = {
Call(MakeEntity, Ref(B), 4, 0, -6, 90, MAKE_ENTITY_END)
Call(MakeEntity, Ref(Entity_YellowBlock), -5, 60, LVar0, 0, 1, MAKE_ENTITY_END)
Call(AssignBlockFlag, GameFlag(7))
)" + settings,
        R"(s32 T[] = { 1, 2 };
EvtScript Main = { Label(1) Loop(2) Add(LVar0, 3) MulF(MapVar(1), Float(1.5)) EndLoop UseBuf(Ref(T)) BufRead1(LVar1)
Switch(LVar0) CaseRange(1, 9) Thread Wait(1) EndThread CaseDefault EndSwitch IfLt(LVar0, 3) Goto(1) Else Wait(1) EndIf
)" + settings,
        R"(<?xml version="1.0"?><Map><!-- a --><ModelTree><Node id="1"><Node id="0"/></Node></ModelTree><Models>
<Model><MapObject name="a&amp;" id="1"/><TransformMatrix m="1,0,0,5,0,1,0,0,0,0,1,0,0,0,0,1"/></Model>
<Model><MapObject id="0"/><ShapeMesh texture="t"><DisplayList>)" +
            batch + R"(</DisplayList></ShapeMesh></Model></Models>
<Colliders><Collider flags="100" surface="3"><MapObject name="b" id="0"/><HitMesh>)" +
            batch + "</HitMesh></Collider></Colliders></Map>",
        "o floor\nv 0 0 0\nv 0 0 9 # a\nv 9 0.5 9\nv 9 0 0\nf 1 2 3 -1\n"};
}

const Listed source({"papermario_source",
                     readsAsMap,
                     mapSeeds,
                     {" Exec(Main) ",
                      " ExecWait(Ai) ",
                      " Jump(Main) ",
                      " ChildThread ",
                      " EndChildThread ",
                      " BreakLoop ",
                      " Div(LVar0, -1) ",
                      " Mod(",
                      " SetTimescale(",
                      " MallocArray(2, LVar0) ",
                      "ArrayVar(",
                      " KillThread(1) ",
                      " BindTrigger(Ref(Main), 1, 0, 1, 0) ",
                      " WaitSecs(",
                      " SuspendGroup(1) ",
                      "es_Goto(1) ",
                      "es_Jump(E) ",
                      "GuardAISettings",
                      "NpcGroup",
                      "typedef ",
                      "static ",
                      "[9] = ",
                      "#define ",
                      "<![CDATA[",
                      "&#x"}});

bool readsAsBytecode(std::string_view input) {
    Files files;
    const AssembleOptions options{
        files.put("symbols.txt", "BasicAI_Main = 0x80100000;\nown_NpcSettings = 0x80240100;"), 0x80240000};
    const auto& engine = papermario::engine();
    Diagnostics diagnostics;
    const auto text = engine.disassemble({.files = {files.put("a.bin", input)}}, options, files, diagnostics);
    if (!explained(text.has_value(), diagnostics, files))
        return false;
    const auto again = engine.assemble({.files = {files.put("a.c", *text)}}, options, files, diagnostics);
    require(again == input, "the source gives the same bytes:\n" + describe(diagnostics, files) + *text);
    return true;
}

std::vector<std::string> bytecodeSeeds() {
    std::vector<std::string> seeds;
    for (const auto* text : {"EvtScript A = { Loop(2) SetF(LVar0, Float(1.5)) IfEq(MapFlag(1), 0) Wait(1) "
                             "EndIf EndLoop Return End };"
                             "EvtScript B = { Exec(A) Call(BasicAI_Main, Ref(A), Ref(\"text\")) End }; "
                             "MobileAISettings S = { 1.5f };",
                             "EntityScript E = { es_SetCallback(nullptr, 1) es_Jump(E) es_End };"
                             "EntityBlueprint B = { .updateEntityScript = E, .entityType = 3 };",
                             "NpcSettings S = { .height = 2 }; NpcData D = { .settings = &S, .pos = { 1 } };"
                             "NpcGroupList L = { NPC_GROUP(D, 1, 2), {} };"}) {
        Files files;
        Diagnostics diagnostics;
        const auto bytes = papermario::engine().assemble(
            {.files = {files.put("a.c", std::string("#include \"common.h\"\n") + text)}},
            {files.put("symbols.txt", "BasicAI_Main = 0x80100000;"), 0x80240000}, files, diagnostics);
        require(bytes.has_value(), describe(diagnostics, files));
        seeds.push_back(*bytes);
    }
    return seeds;
}

const Listed
    binary({"papermario_binary", readsAsBytecode, bytecodeSeeds, {{"\x80\x24\0", 3}, {"\x80\x10\0\0", 4}}});

} // namespace
} // namespace diorama::fuzz
