// What an OpenSNES game has beside its map and its C: assembly, a Makefile, tables and pictures.
#include "core/base/byte_order.h"
#include "core/c/vm/call.h"
#include "exporters/bmp/bmp.h"
#include "exporters/snes/tables.h"
#include "exporters/wla/included_data.h"
#include "fuzz/levels.h"
#include "fuzz/targets/parts.h"
#include "plugins/opensnes/assembly/processor.h"
#include "plugins/opensnes/engine.h"
#include "plugins/opensnes/files/makefile.h"
#include "plugins/opensnes/runtime/load.h"
#include "plugins/opensnes/video/video.h"

#include <zlib.h>

namespace diorama::fuzz {
namespace {

/// One bank of RAM, seen everywhere, and little patience.
class PlainBus : public opensnes::Bus {
public:
    std::uint8_t read(std::uint32_t address) override { return ram_[address % ram_.size()]; }
    void write(std::uint32_t address, std::uint8_t byte) override { ram_[address % ram_.size()] = byte; }
    std::optional<wla::Number> find(std::string_view name) override {
        return name.size() > 16 ? std::nullopt
                                : std::optional(wla::Number{static_cast<std::uint32_t>(name.size()), true});
    }
    void beginStatement(std::size_t) override {
        if (++steps_ > 300)
            throw c::Fault("it runs too long");
    }

private:
    std::array<std::uint8_t, 0x2000> ram_{};
    int steps_ = 0;
};

/// Compiling the game that calls it takes a hundred times as long, so only an input that asks gets that.
constexpr std::string_view asksForGame = "; called from C\n";

bool runsInGame(FileId assembly, Files& files) {
    const auto game =
        files.put("main.c", "void WaitForVBlank(void); int own[4]; long probe(char, int*);\n"
                            "int main(void) { for (;;) { probe(1, own); WaitForVBlank(); } }\n");
    Observer observer;
    const Level level{.project = {.files = {game, assembly}}, .scripts = {game}};
    const auto runtime = opensnes::loadRuntime(level, {}, files, {}, observer.diagnostics);
    if (!explained(runtime != nullptr, observer.diagnostics, files))
        return false;
    Arena arena(32 << 20);
    runtime->start(arena);
    return explained(runtime->step(arena, {}, observer) != Stop::Fault, observer.diagnostics, files);
}

bool runsAsAssembly(std::string_view input) {
    Files files;
    const auto file = putParts(files, input, {"a.asm", "b"});
    Diagnostics diagnostics;
    wla::readIncludedData(file, files, diagnostics);
    const auto listing = wla::readListing(std::array{file}, files);
    if (!explained(!diagnostics.hasErrors(), diagnostics, files))
        return false;
    try {
        PlainBus bus;
        opensnes::runRoutine(listing, 0, "\x01\x02\x03", 0x7E, bus);
    } catch (const c::Fault& fault) {
        require(*fault.what() != '\0', "a fault names its cause");
        return false;
    }
    return !input.starts_with(asksForGame) || runsInGame(file, files);
}

std::vector<std::string> assemblySeeds() {
    const std::string data = R"(.include "b"
.ramsection "r" bank $7E
buffer dsb SIZE * 2
count dw
.ends
steps: .db 1, %10, <$0304, -1
.dw (SIZE << 2) | 1
art: .incbin "b" /* a */ ; b
)" + nextPart + ".define SIZE 4\n";
    return {R"(.macro twice
 asl \1
 rol \1
.endm
probe: php
 sep #$20
 lda.b 4,s
 twice a
 rep #$30
 ldx #3
- clc
 adc.l steps,x
 dex
 bpl -
 jsr _inner
 bra +
_inner: sta [tcc__r0],y
 lda (2,s),y
 rts
+ plp
 rtl
)" + data,
            std::string(asksForGame) + R"(probe: lda #steps
 sta.l $4302
 lda #:steps
 sta.l $4304
 lda #SIZE
 sta.l $4305
 lda #buffer
 sta.l $2181
 lda #$8000
 sta.l $4300
 lda #1
 sta.l $420B
 lda mapwidth
 sta own
 lda #main
 sta objfctupd+4
 rtl
)" + data};
}

const Listed assembly({"wla",
                       runsAsAssembly,
                       assemblySeeds,
                       {"sbc ",        "eor ",  "cmp ", "cpx ",  "bit ", "tsb ",          "trb ",
                        "lsr ",        "ror ",  "inc ", "stz ",  "xba",  "tcs",           "tsx",
                        "txy",         "pha",   "ply",  "plb",   "pea ", "pei ",          "sed",
                        "bvc ",        "jsl ",  "jmp ", ".equ ", ">>",   "metatilesprop", "mapadrrowlut",
                        "maptile_L1d", "$2180", "$7F"}});

std::string bitmap(bool hasRuns) {
    std::string bytes = "BM";
    for (const std::uint32_t number :
         {0U, 0U, 62U, 40U, 2U, 2U, 0x80001U, hasRuns ? 1U : 0U, 0U, 0U, 0U, 2U, 0U, 0U, 0xFFU})
        appendNumber<std::uint32_t>(bytes, number, std::endian::little);
    return bytes + (hasRuns ? std::string("\2\1\0\0\0\3\1\0\1\0\0\2\1\0\0\1", 16) : std::string(8, '\1'));
}

/// Otherwise libpng would refuse almost every change.
std::string withRightChecksums(std::string png) {
    for (std::size_t at = 8; at + 12 <= png.size();) {
        const std::size_t length = numberAt<std::uint32_t>(png, at, std::endian::big);
        if (length > png.size() - at - 12)
            break;
        const auto sum = crc32_z(0, reinterpret_cast<const Bytef*>(&png[at + 4]), length + 4);
        putNumber<std::uint32_t>(png, at + 8 + length, static_cast<std::uint32_t>(sum), std::endian::big);
        at += length + 12;
    }
    return png;
}

/// The input's first byte chooses which of these it stands in for.
const std::vector<std::pair<std::string, std::string>>& gameFiles() {
    static const std::vector<std::pair<std::string, std::string>> all{
        {"a.o16", snes::writeObjects(std::array{snes::ObjectRow{1, 2, 3, 0, 9}, snes::ObjectRow{4, 5, 6}})},
        {"a.m16", snes::writeTileMap({2, 2, {0, 1, 2, 0x4002}})},
        {"a.b16", snes::writeWords(snes::Words{0, 0xFF00, 0x20})},
        {"a.t16", snes::writeWords(snes::Words{0, 1, 2})},
        {"a.csv", "x,y,type,minx\n1,-2,0x3,\n"},
        {"a.bmp", bitmap(true)},
        {"a.png", resource("opensnes/starter/res/sprites.png")},
        {"Makefile",
         "S ?= 16\nCSRC := a.c \\\n $(wildcard *.c)\nifeq ($(S),16)\nCFLAGS += -DA=\"1\" -I ${S}\nelse ifdef "
         "B\nendif\n"
         "SOUNDBANK_SRC = a.it # b\n%.pic: %.bmp\n\t$(GFX4SNES) -s $(S) -u 4 -b\n\ttmx2snes a.tmj a.map\n"}};
    return all;
}

void buildPicture(const Files& files) {
    std::vector<FileId> read;
    for (const auto* path : {"/fuzzed/a.pic", "/fuzzed/a.pal"})
        require(opensnes::buildGraphics(FileId(path), files, read).has_value(),
                "graphics are built, or stood in for");
}

bool readsAsMakefile(std::string text) {
    // These two look at folders on the disk, and must stay in one that does not exist.
    if (text.find("wild") != std::string::npos || text.find("snes_rules") != std::string::npos) {
        std::erase(text, '/');
        std::erase(text, '.');
    }
    Files files;
    files.put("a.bmp", bitmap(false));
    Diagnostics diagnostics;
    opensnes::readMakefile(files.put("Makefile", text), files, diagnostics);
    buildPicture(files);
    return explained(!diagnostics.hasErrors(), diagnostics, files);
}

bool readsAsPicture(const std::string& name, const std::string& bytes) {
    Files files;
    const auto file = files.put(name, bytes);
    Diagnostics diagnostics;
    const auto picture = name == "a.bmp" ? decodeIndexedBmp(bytes) : decodePng(bytes, file, diagnostics);
    if (!picture)
        return name != "a.bmp" && explained(false, diagnostics, files);
    const auto pixels = static_cast<std::size_t>(picture->image.width) * picture->image.height;
    require(std::max(picture->indices.size(), picture->image.pixels.size()) == pixels,
            "a picture has all its pixels");
    if (constexpr std::size_t quick = 1 << 14; pixels <= quick)
        buildPicture(files);
    return true;
}

bool readsAsObjectCsv(std::string_view text) {
    Files files;
    Diagnostics diagnostics;
    const auto rows = snes::readObjectCsv(files.put("a.csv", text), files, diagnostics);
    if (!explained(rows.has_value(), diagnostics, files))
        return false;
    require(snes::readObjects(files.put("a.o16", snes::writeObjects(*rows)), files, diagnostics) == rows &&
                snes::readObjectCsv(files.put("b.csv", snes::writeObjectCsv(*rows)), files, diagnostics) ==
                    rows,
            "objects that we write read back");
    return true;
}

bool readsAsGameFile(std::string_view input) {
    if (input.empty())
        return false;
    const auto& name = gameFiles()[static_cast<unsigned char>(input[0]) % gameFiles().size()].first;
    const std::string bytes(input.substr(1));
    if (name == "Makefile")
        return readsAsMakefile(bytes);
    if (name == "a.bmp" || name == "a.png")
        return readsAsPicture(name, name == "a.png" ? withRightChecksums(bytes) : bytes);
    if (name == "a.csv")
        return readsAsObjectCsv(bytes);
    Files files;
    OpenRequest request;
    for (const auto& [table, usual] : gameFiles())
        if (table.ends_with("16"))
            request.paths.push_back(files.put(table, table == name ? bytes : usual).path());
    return exerciseLevel(opensnes::engine(), request, files);
}

std::vector<std::string> gameSeeds() {
    std::vector<std::string> seeds;
    for (const auto& [name, bytes] : gameFiles())
        seeds.push_back(static_cast<char>(seeds.size()) + bytes);
    return seeds;
}

const Listed project({"snes_project",
                      readsAsGameFile,
                      gameSeeds,
                      {"include snes_rules\n", "ASMSRC", "AUDIOFILES", "ifneq ", "ifndef ", "export ", "!=",
                       "$(shell a)", "SPRITE_SIZE", "gfxconv", " -o 256", " -m", "tRNS", "zTXt", "iCCP"}});

} // namespace
} // namespace diorama::fuzz
