// SOC, UDMF, and what WADs and PK3s hold.
#include "core/base/text_file.h"
#include "exporters/doom/picture.h"
#include "exporters/wad/little_endian.h"
#include "exporters/wad/wad.h"
#include "exporters/zip/zip_archive.h"
#include "fuzz/levels.h"
#include "plugins/srb2/engine.h"

#include <cstdlib>

namespace diorama::fuzz {
namespace {

using namespace std::string_literals;

constexpr std::string_view room = R"(namespace = "srb2";
thing { x = 0; y = -200; type = 1; }
thing { x = 64.000; y = 0; height = 8; type = 3200; angle = 90; id = 4; flip = true; }
vertex { x = -256; y = -256; } vertex { x = -256; y = 256; } vertex { x = 256; y = 0; zfloor = 8; }
linedef { v1 = 0; v2 = 1; sidefront = 0; } linedef { v1 = 1; v2 = 2; sidefront = 0; }
linedef { v1 = 2; v2 = 0; sidefront = 0; }
sidedef { sector = 0; texturemiddle = "WALL"; }
sector { heightceiling = 256; texturefloor = "FLAT"; id = 1; }
)";

std::string words(std::initializer_list<int> numbers) {
    std::string bytes;
    for (const int number : numbers)
        bytes += wad::numberBytes(number, 2);
    return bytes;
}

/// With one node, so that an export has no need of the node builder.
std::string wadOfTextMap(std::string_view text) {
    return wad::write(std::vector<wad::Lump>{{"MAP01"},
                                             {"TEXTMAP", std::string(text)},
                                             {"ZNODES", "XGLN" + words({0, 0, 0, 0, 0, 0, 0, 0, 1, 0})},
                                             {"ENDMAP"}});
}

bool readsAsSoc(std::string_view input) {
    Files files;
    const auto soc = files.put("a.soc", input);
    const auto map = files.put("map.wad", wadOfTextMap(room));
    const auto& engine = srb2::engine();
    if (!exerciseLevel(engine, {.paths = {map.path(), soc.path()}}, files, 4))
        return false;
    Diagnostics diagnostics;
    const auto level = engine.read({.files = {soc}}, files, nullptr, diagnostics);
    engine.patch(*level, {.attributes = {{"MT_RING", "flags", std::int64_t{6}}, {"3200", "radius", 5.0}}},
                 files, diagnostics);
    const auto written = engine.convert(soc, soc, {}, files, diagnostics);
    files.put(soc, written.value());
    diagnostics = {};
    require(engine.convert(soc, soc, {}, files, diagnostics) && !diagnostics.hasErrors(),
            "SOC that we write reads back");
    return true;
}

/// Between them they run every stock action, since those are what a state's numbers reach.
std::vector<std::string> socSeeds() {
    constexpr std::size_t statesInSeed = 16;
    std::vector seeds{resource("srb2/starter/objects.soc"),
                      "Freeslot\nSPR_AAAA\nsfx_a\nSKINCOLOR_A\n\nSkincolor A\nRamp = 1,-(3<<2)/2\n"s};
    const auto actions = splitList(resource("srb2/tables/actions.csv"), '\n');
    for (std::size_t index = 0; index + 1 < actions.size(); ++index) {
        const auto state = index % statesInSeed + 100;
        if (index % statesInSeed == 0)
            seeds.emplace_back("Object 200\nMapThingNum = 3200\nSpawnState = 99\nFlags = MF_ENEMY\n\nState "
                               "99\nDuration = 3\nNext = 100\n");
        seeds.back() +=
            fmt::format("\nState {}\nAction = {}\nDuration = 0\nVar1 = 107\nVar2 = 1\nNext = {}\n", state,
                        splitList(actions[index + 1], ',')[0], state + 1);
    }
    return seeds;
}

const Listed soc({"soc",
                  readsAsSoc,
                  socSeeds,
                  {"PageText", "Clear", "MAINCFG", "FF_ANIMATE", "FF_GLOBALANIM", "FF_RANDOMANIM",
                   "MF_MISSILE", "MF_PUSHABLE", "MF_RUNSPAWNFUNC", "Damage = ", "Mass = ", "PainChance = ",
                   "ReactionTime = ", "RaiseState = ", "MissileState = ", "MeleeState = "}});

bool readsAsUdmf(std::string_view input) {
    Files files;
    return exerciseLevel(srb2::engine(), {.paths = {files.put("map.wad", wadOfTextMap(input)).path()}}, files,
                         2);
}

const Listed udmf({"udmf",
                   readsAsUdmf,
                   [] {
                       return std::vector{std::string(room),
                                          std::string(room) + R"(/* a slope, and a 3D floor */
vertex { x = 0; y = 0; } vertex { x = 0; y = 64; } vertex { x = 64; y = 0; }
linedef { v1 = 3; v2 = 4; sidefront = 1; sideback = 0; special = 700; arg0 = 1; }
linedef { v1 = 4; v2 = 5; sidefront = 1; sideback = 0; special = 100; arg0 = 1; arg1 = 128; }
linedef { v1 = 5; v2 = 3; sidefront = 1; sideback = 0; special = 704; arg0 = 2; arg1 = 4; arg2 = 4; arg3 = 4; }
sidedef { sector = 1; offsetx_mid = 1.5; }
sector { heightfloor = 32; heightceiling = 64; moreids = "2 3"; ceilingplane_a = 0; ceilingplane_b = 0.1;
ceilingplane_c = -1; ceilingplane_d = 64; }
thing { type = 750; id = 4; } thing { type = 750; id = 4; x = 9; } thing { type = 750; id = 4; y = 9; height = 3; }
thing // a row
{
type = 610; arg0 = 2; stringarg0 = "MT_RING"; scale = 2.0; mobjscale = 0.5;
}
)"};
                   },
                   {"special = 720;", "special = 259;", "type = 100;", "type = 502;", "type = 611;",
                    "type = 753;", "type = 1713;", "absolutez = true;",
                    "gravity = ", "friction = ", "rotationfloor = ", "F_SKY1", "midsolid", "pitch = "}});

/// While this lasts, an export finds no node builder: it is another's program, and may take minutes.
class NoPrograms {
public:
    NoPrograms() { setenv("PATH", "/dev/null", 1); }
    NoPrograms(const NoPrograms&) = delete;
    NoPrograms& operator=(const NoPrograms&) = delete;
    ~NoPrograms() { setenv("PATH", former_.c_str(), 1); }

private:
    std::string former_ = std::getenv("PATH") ? std::getenv("PATH") : "";
};

/// A checksum would hide every change to a member, so an input may list them: a name, a line feed, the bytes
/// and "|~|".
std::optional<std::string> zipOfListed(std::string_view input) {
    std::vector<zip::Member> members;
    for (std::size_t at = 0; at < input.size() && members.size() < 20;) {
        const auto part = input.substr(at, input.find("|~|", at) - at);
        const auto name = part.substr(0, part.find('\n'));
        members.push_back({std::string(name), std::make_shared<std::string>(
                                                  part.substr(std::min(name.size() + 1, part.size())))});
        at += part.size() + 3;
    }
    Diagnostics unheard;
    return members.empty() ? std::nullopt : zip::write(members, unheard);
}

void tryMembers(FileId file, ArchiveOpener opener, const Files& files) {
    Diagnostics diagnostics;
    const auto archive = openArchive(file, opener, files, diagnostics);
    if (!explained(archive != nullptr, diagnostics, files) || archive->members().empty())
        return;
    const auto& names = archive->members();
    for (const auto& name : std::span(names).last(std::min<std::size_t>(names.size(), 4)))
        if (const auto bytes = archive->read(name, diagnostics);
            explained(bytes != nullptr, diagnostics, files))
            explained(doom::decodeFlat(*bytes, {}, file, diagnostics).has_value(), diagnostics, files);
    const auto& changed = names[names.size() / 2];
    const auto saved = archive->with({{changed, std::make_shared<std::string>("changed")}}, diagnostics);
    if (!explained(saved.has_value(), diagnostics, files) || opener != wad::open)
        return;
    const auto again = wad::open(file, *saved, diagnostics);
    require(again && again->members() == names, "a WAD that we save has the same lumps");
    for (const auto& name : names)
        require(*again->read(name, diagnostics) ==
                    (name == changed ? "changed" : *archive->read(name, diagnostics)),
                "a save changes one lump");
}

bool readsAsArchive(std::string_view input) {
    const NoPrograms noPrograms;
    const bool isWad = input.substr(0, 4).ends_with("WAD");
    const auto bytes =
        isWad || input.starts_with("PK") ? std::optional(std::string(input)) : zipOfListed(input);
    Files files;
    const auto file = files.put(isWad ? "a.wad" : "a.pk3", bytes.value_or(""));
    tryMembers(file, isWad ? wad::open : zip::open, files);
    return exerciseLevel(srb2::engine(), {.paths = {file.path()}}, files, 1);
}

std::vector<std::string> archiveSeeds() {
    const auto picture = words({1, 2, 0, 1, 12, 0}) + "\0\2\0\x60\x61\0\xFF"s;
    const auto textures = "Texture \"WALL\", 4, 2 { Patch P, -1, 0 { FlipX } Patch P, 1, 0 } // a\n"s;
    const auto side = words({0, 0}) + std::string(16, '\0') + "WALL\0\0\0\0"s;
    const auto sector = words({0, 256}) + "FLAT\0\0\0\0F_SKY1\0\0"s;
    std::vector<wad::Lump> lumps{
        {"MAP01"},
        {"THINGS", words({0, 0, 0, 1, 0, 9, 9, 90, 300, 0x18, 1, 1, 0, 750, 0})},
        {"LINEDEFS", words({0, 1, 1, 100, 2, 0, -1, 1, 2, 4, 700, 0, 0, 1, 2, 0, 1, 0, 0, 0, -1})},
        {"SIDEDEFS", side + words({0}) + side + words({1})},
        {"VERTEXES", words({-256, -256, -256, 256, 256, 0})},
        {"SECTORS", sector + words({255, 0, 0}) + sector + words({99, 0, 2})},
        {"NODES", "1"}};
    const auto listed = "Maps/MAP01.wad\n" + wad::write(lumps) +
                        "|~|SOC/a\nObject MT_RING\nSpeed = 1\n|~|TEXTURES.txt\n" + textures +
                        "|~|Sprites/RINGA1A5.lmp\n" + picture + "|~|Flats/FLAT\nabcd|~|P\n" + picture;
    lumps.insert(lumps.end(), {{"MAINCFG", "Clear ALL\n"},
                               {"TEXTURES", textures},
                               {"S_START"},
                               {"RINGA0", picture},
                               {"S_END"},
                               {"F_START"},
                               {"FLAT", "abcd"},
                               {"F_END"},
                               {"P", picture}});
    return {wad::write(lumps), listed, zipOfListed("SOC/\n|~|SOC/a\nClear ALL\n|~|b\n").value()};
}

const Listed archives({"wad",
                       readsAsArchive,
                       archiveSeeds,
                       {"TEXTMAP", "ENDMAP", "PLAYPAL", "TX_START", "Textures/", "Lua/", "Init.lua", "../",
                        "\x89PNG", "grAb", "PK\6\6", "PK\6\7"}});

} // namespace
} // namespace diorama::fuzz
