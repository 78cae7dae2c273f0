// A level's C tables, its models, and the console's bytes.
#include "core/base/system/process.h"
#include "core/base/text_file.h"
#include "core/c/checkout/definition_index.h"
#include "fuzz/levels.h"
#include "plugins/sm64/engine.h"
#include "plugins/sm64/models/geo_layout.h"
#include "plugins/sm64/source/commands.h"

#include <fstream>

namespace diorama::fuzz {
namespace {

/// What comes before the first form feed, and what comes after it.
std::pair<std::string_view, std::string_view> halvesOf(std::string_view input) {
    const auto mark = std::min(input.find('\f'), input.size());
    return {input.substr(0, mark), input.substr(std::min(mark + 1, input.size()))};
}

bool readsAsLevel(std::string_view input) {
    Files files;
    const auto [level, behaviors] = halvesOf(input);
    return exerciseLevel(
        sm64::engine(),
        {.paths = {files.put("script.c", level).path(), files.put("data.c", behaviors).path()},
         .engine = "sm64"},
        files, 3);
}

/// An array with each command of its kind.
std::string everyCommand(sm64::ArrayKind kind, std::string text) {
    for (const auto& form : sm64::commandForms(kind))
        text += fmt::format("{}({}),\n", form.name,
                            joinList(std::vector<std::string>(form.operands.size(), "1")));
    return text + "};\n";
}

std::vector<std::string> levelSeeds() {
    const std::string behaviors = "\f"
                                  R"(const BehaviorScript part[] = { ADD_INT(oTimer, 2), RETURN() };
const BehaviorScript bhvWarpA[] = { BEGIN(OBJ_LIST_LEVEL), SET_HITBOX(5, 6), CALL(part),
BEGIN_REPEAT(2), SET_FLOAT(oPosY, 1), END_REPEAT(), DROP_TO_FLOOR(), 0x0A000000, GOTO(bhvWarpA + 1) };
)";
    return {
        everyCommand(sm64::ArrayKind::LevelScript, "LevelScript e[] = {") +
            everyCommand(sm64::ArrayKind::BehaviorScript, "\f BehaviorScript b[] = {"),
        R"(#define X (4 << 2)
enum { N = 10 };
static const LevelScript a[] = { OBJECT(0, X + 1, -2, 0x3, 0, 90, 0, BPARAM2(N), bhvWarpA), RETURN() };
const LevelScript level_a_entry[] = { AREA(1, geo), JUMP_LINK(a),
OBJECT_WITH_ACTS(0, 1, 2, 3, 0, 0, 0, 0, bhvWarpA, ACT_2), WARP_NODE(N, LEVEL_BOB, 1, N, 0),
END_AREA(), MARIO_POS(1, 0, 0, 0, 9), EXIT() };
)" + behaviors,
        R"(const Collision c[] = { COL_INIT(), COL_VERTEX_INIT(3), COL_VERTEX(-99, 0, -99), COL_VERTEX(0, 0, 99),
COL_VERTEX(99, 0, -99), COL_TRI_INIT(SURFACE_BURNING, 1), COL_TRI(0, 1, 2), COL_TRI_STOP(), COL_SPECIAL_INIT(1),
SPECIAL_OBJECT_WITH_YAW(special_null_start, 1, 0, 2, 64), COL_WATER_BOX_INIT(1), COL_WATER_BOX(0, 1, 2, 3, 4, 5), COL_END() };
const MacroObject m[] = { MACRO_OBJECT(macro_yellow_coin_1, 45, 7, 8, 9), MACRO_OBJECT_END() };
const LevelScript e[] = { AREA(1, geo), TERRAIN(c), MACRO_OBJECTS(m), END_AREA(), EXIT() };
)"};
}

const Listed source({"sm64_source",
                     readsAsLevel,
                     levelSeeds,
                     {"COL_TRI_SPECIAL(", "_WITH_BHV_PARAM", "_AND_PARAM", "Trajectory", "(s16)"}});

/// Whether the geo layout `root` draws anything. Models come straight from the disk.
bool readsAsModel(std::string_view input) {
    static const TemporaryFolder folder;
    const FileId file(folder.path() + "/geo.c");
    std::ofstream(file.path(), std::ios::binary) << input;
    sm64::ModelFiles files(std::make_shared<c::DefinitionIndex>(std::vector<c::DefinitionIndex::File>{
                               {file, "", c::outlineDefinitions(input)}}),
                           folder.path(), {});
    sm64::DisplayLists lists(files);
    sm64::Textures textures(files);
    const auto models =
        sm64::modelsOf(sm64::readGeoLayout("root", file, files, lists), {{1, 2, 3, 4}, 1}, textures);
    for (const auto& model : models)
        require(std::isfinite(glm::length(model.mesh->bounds.size())), "a model has a size");
    return !models.empty();
}

const Listed
    models({"sm64_models",
            readsAsModel,
            [] {
                return std::vector<std::string>{R"(Lights1 l = gdSPDefLights1(0, 0, 0, 0, 200, 0, 40, 40, 40);
Texture t[] = { 0x1234, 0x5678 };
Vtx v[] = { {{{0, 0, 0}, 0, {0, 0}, {0, 0, 127, 255}}}, {{{9, 0, 0}, 0, {32, 0}, {1, 2, 3, 4}}} };
Gfx a[] = { gsSPLight(&l.l, 1), gsDPSetCombineMode(G_CC_MODULATERGBA, G_CC_DECALRGBA),
gsDPSetTextureImage(0, 2, 1, t), gsDPLoadBlock(7), gsDPSetTile(0, 2, 0, 0, 0, 0, 2, 1, 0, 1, 1, 0),
gsDPSetTileSize(0, 0, 0, 4, 4), gsSPEndDisplayList() };
Gfx b[] = { gsSPDisplayList(a), gsSPVertex(v + 0, 2, 0), gsSP1Triangle(0, 1, 2, 0) };
GeoLayout g[] = { GEO_BILLBOARD_WITH_PARAMS_AND_DL(LAYER_ALPHA, 0, 8, 0, b), GEO_RETURN() };
GeoLayout root[] = { GEO_SCALE(0, 32768), GEO_OPEN_NODE(), GEO_ANIMATED_PART(1, 0, 0, 0, b),
GEO_SWITCH_CASE(2, geo_switch_anim_state), GEO_OPEN_NODE(), GEO_BRANCH(1, g), GEO_CLOSE_NODE(), GEO_END() };
)"};
            },
            {"gsSPBranchList(", "gsSP2Triangles(", "gsSPSetGeometryMode(", "G_TEXTURE_GEN", "gsSPSetLights1(",
             "gsSPLightColor(", "gsSPTexture(", "gsDPSetCombineLERP(", "TEXEL0_ALPHA", "gsDPSetEnvColor(",
             "gsDPLoadTLUT_pal16(", "gsDPLoadTextureBlock(", "_4b", "GEO_TRANSLATE_ROTATE(", "GEO_ROTATE_Y(",
             "GEO_RENDER_RANGE(", "GEO_DISPLAY_LIST(", "GEO_ASM(", "\n#include \"a.inc.c\"\n"}});

/// The symbols come first.
bool readsAsBytecode(std::string_view input) {
    Files files;
    const auto [symbols, bytes] = halvesOf(input);
    const AssembleOptions options{files.put("symbols.txt", symbols), 0x13000000};
    Diagnostics diagnostics;
    const auto text =
        sm64::engine().disassemble({.files = {files.put("a.bin", bytes)}}, options, files, diagnostics);
    if (!explained(text.has_value(), diagnostics, files))
        return false;
    const auto again =
        sm64::engine().assemble({.files = {files.put("a.c", *text)}}, options, files, diagnostics);
    // A symbol may have a name that C has a use for.
    if (explained(again.has_value(), diagnostics, files) && symbols.empty())
        require(again->starts_with(bytes) && again->size() < bytes.size() + 4,
                "the source gives the same bytes");
    require(again || !symbols.empty(), "what is disassembled assembles");
    return true;
}

std::string halves(std::initializer_list<int> numbers) {
    std::string bytes = "\f";
    for (const int number : numbers)
        bytes += {static_cast<char>(number >> 8), static_cast<char>(number)};
    return bytes;
}

const Listed binary({"sm64_binary", readsAsBytecode, [] {
                         const auto behavior =
                             halves({6, 0, 0x1101, 1, 0x0800, 0, 0x0C00, 0, 0x8030, 0, 0x0400, 0, 0x1300, 4});
                         return std::vector{
                             behavior, "loop = 0x80300000; /* a */ b = 0x13000000 // c\n" + behavior,
                             halves({0x1F08, 0x0100, 0x0E00, 0, 0x2004, 0, 0x0608, 0, 0x1300, 0, 0x0204, 0}),
                             halves({0x40, 1, 1, 2, 3,    0, 1, 0, 0, 0, 0x41, 0x43, 1,   0,
                                     1,    2, 3, 4, 0x44, 1, 0, 1, 2, 3, 4,    5,    0x42}),
                             halves({0x41F, 1, 2, 3, 9, 30, 0, 1, 2, 3, -1, 0})};
                     }});

} // namespace
} // namespace diorama::fuzz
