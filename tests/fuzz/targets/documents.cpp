// The formats that are Diorama's own, and CSV.
#include "core/base/csv.h"
#include "core/document/manifest.h"
#include "core/play/replay.h"
#include "fuzz/levels.h"
#include "plugins/opensnes/engine.h"

namespace diorama::fuzz {
namespace {

const Engine& anyEngine() {
    return opensnes::engine();
}

bool readsAsManifest(std::string_view input) {
    Files files;
    for (const auto* name : {"a.c", "b.obj"})
        files.put(name, "");
    const auto file = files.put("level.diorama", input);
    Diagnostics diagnostics;
    const auto project = readManifest(file, files, diagnostics);
    if (!explained(project.has_value(), diagnostics, files))
        return false;
    require(blockSpans(*project, files).size() == project->blocks.size(), "each block has its element");
    patchRunCommand(*project, "make", files);
    patchMeshes(*project, {}, files);
    const auto text = manifestText(*project, file);
    files.put(file, text);
    const auto again = readManifest(file, files, diagnostics);
    require(again && manifestText(*again, file) == text, "a manifest that we write reads back");
    return true;
}

const Listed manifest({"manifest",
                       readsAsManifest,
                       [] {
                           return std::vector<std::string>{R"(<?xml version="1.0" encoding="UTF-8"?>
<diorama version="1" engine="sm64"><!-- a -->
<file path="a.c"/><map name="MAP01"/><include path="i"/><define value="A=&quot;1&#33;"/><export path="out"/>
<mesh path="b.obj" role="model" type="t" scale="2.5" up="z"/><mesh path="b.obj" area="2"></mesh>
<block shape="ramp" at="0 1 2" size="3 4 5" yaw="90" area="1"/><run command="make &amp;&amp; run"/>
</diorama>)"};
                       },
                       {"<root path=\"", "<![CDATA[", "]]>", "<!DOCTYPE ", "&#x", "sphere", "collision"}});

bool readsAsReplay(std::string_view input) {
    Files files;
    files.put("a.c", "");
    const auto file = files.put("run.replay", input);
    const std::array engines{&anyEngine()};
    Diagnostics diagnostics;
    const auto replay = readReplay(file, files, engines, diagnostics);
    if (!explained(replay.has_value(), diagnostics, files))
        return false;
    const auto& buttons = anyEngine().describe().buttons;
    const auto text = replayText(*replay, file, buttons);
    files.put(file, text);
    const auto again = readReplay(file, files, engines, diagnostics);
    require(again && replayText(*again, file, buttons) == text, "a replay that we write reads back");
    return true;
}

const Listed replay({"replay",
                     readsAsReplay,
                     [] {
                         return std::vector<std::string>{R"(diorama replay 2
engine opensnes
file a.c
include "a \"b\""
define A=1
map one
seed 7
act 1
area 2
player stand-in
frames 180
pad 10 RIGHT+A # jump
puppet 3 1 2.5
puppet 9 off
move 4 object 1 2 3 4
spawn 5 gem 1 2 3
set 6 object 1 xvel -3
placement 0 gem 1 2 3
checksum a.c 0x811c9dc5
at 120 object 0 x >= 99
always object 0 inside 0 0 0 9 9 9
by 150 placement 0 dead
always pool < 40
)"};
                     },
                     {"root", "alive", "!=", "state.name", "\\n"}});

bool readsAsCsv(std::string_view input) {
    Files files;
    const auto file = files.put("input.csv", input);
    Diagnostics diagnostics;
    InputTrack track;
    const bool isPad = readPadFile(file, files, anyEngine().describe().buttons, track, diagnostics);
    const bool isPlayer = readPlayerFile(file, files, track, diagnostics);
    return explained(isPad || isPlayer, diagnostics, files);
}

const Listed csv({"csv",
                  readsAsCsv,
                  [] {
                      return std::vector<std::string>{"frame,buttons\n1,RIGHT+A\n\n9,\"B\"\n",
                                                      "A title\r\nframe;x;y;z\r\n1;2,5;3;4\r\n;;;\r\n"};
                  },
                  {"sep=", "\t", "\"\"", "'="}});

} // namespace
} // namespace diorama::fuzz
