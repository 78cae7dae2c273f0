// Levels of the five real engines, opened in the working folder and played.
#pragma once

#include "app/engines.h"
#include "core/base/readers.h"
#include "core/document/manifest.h"
#include "core/document/starter.h"
#include "core/document/workspace.h"
#include "core/level/edit_builders.h"
#include "support/testing.h"
#include "support/tiled_text.h"

#include <algorithm>
#include <filesystem>

namespace diorama::test {

/// Where a test program starts, before a `Scratch` moves it.
inline const auto testsFolder = std::filesystem::current_path();

/// Ends the test, from anywhere, with what was reported.
inline void requireClean(Diagnostics& diagnostics, const FileReader& files) {
    if (diagnostics.hasErrors())
        throw std::runtime_error(describe(diagnostics, files));
}

inline const Engine& engineNamed(std::string_view id) {
    return **std::ranges::find_if(builtInEngines(),
                                  [&](const Engine* engine) { return engine->describe().id == id; });
}

inline std::unique_ptr<Workspace> openFiles(std::vector<std::string> paths) {
    Diagnostics diagnostics;
    auto workspace = Workspace::open({std::move(paths)}, builtInEngines(), Reach::Related, diagnostics);
    requireClean(diagnostics, DiskReader());
    return workspace;
}

inline std::unique_ptr<Workspace> openStarter(std::string_view engine) {
    Diagnostics diagnostics;
    return openFiles({writeStarter(engineNamed(engine).describe(), ".", diagnostics).value().path()});
}

template <class Change>
auto change(Workspace& workspace, const Change& editOrPatches) {
    Diagnostics diagnostics;
    auto result = workspace.apply("Change", editOrPatches, diagnostics);
    diagnostics.append(workspace.readDiagnostics());
    requireClean(diagnostics, workspace.documents());
    return result;
}

inline PlacementId place(Workspace& workspace, const std::string& type, const Vec3& position) {
    return change(workspace, addEdit(*workspace.level(), type, position)).value().at(0);
}

inline void addBlock(Workspace& workspace, const Block& block) {
    std::vector<std::optional<Block>> blocks(workspace.project().blocks.begin(),
                                             workspace.project().blocks.end());
    blocks.emplace_back(block);
    change(workspace, patchBlocks(workspace.project(), blocks, workspace.documents()));
}

/// With the stand-in player, as in the editor.
class Play {
public:
    explicit Play(const Workspace& workspace, const Runtime* previous = nullptr) : workspace_(workspace) {
        runtime = workspace.engine().load(*workspace.level(), workspace.documents(),
                                          {.trackOrigins = true, .standInPlayer = true, .previous = previous},
                                          observer.diagnostics);
        requireClean(observer.diagnostics, workspace.documents());
        observer.onEvent = [this](const Event& event) { events.push_back(event); };
        runtime->start(arena);
    }

    Survey survey() {
        Observer own;
        auto found = runtime->survey(own);
        requireClean(own.diagnostics, workspace_.documents());
        return found;
    }

    void step(int frames = 1, std::uint32_t buttons = 0) {
        while (frames-- > 0) {
            runtime->step(arena, {buttons}, observer);
            requireClean(observer.diagnostics, workspace_.documents());
        }
    }

    /// Gives the warning, if there was one.
    std::string poke(const Poke& poke) {
        Observer own;
        runtime->poke(arena, poke, own);
        return describe(own.diagnostics, workspace_.documents());
    }

    Frame frame() const { return runtime->frame(arena); }

    template <class Test>
    std::optional<LiveObject> find(Test test) const {
        const auto objects = frame().objects;
        const auto found = std::ranges::find_if(objects, test);
        return found == objects.end() ? std::nullopt : std::optional(*found);
    }
    std::optional<LiveObject> withId(ObjectId id) const {
        return find([&](const LiveObject& object) { return object.id == id; });
    }
    std::optional<LiveObject> placed(PlacementId id) const {
        return find([&](const LiveObject& object) { return object.placement == id; });
    }
    LiveObject player() const {
        return find([&](const LiveObject& object) {
                   return object.type == workspace_.engine().describe().playerType ||
                          object.type == "MT_PLAYER";
               })
            .value();
    }

    std::shared_ptr<const Runtime> runtime;
    Arena arena;
    Observer observer;
    std::vector<Event> events;

private:
    const Workspace& workspace_;
};

/// In the engine's axes, for a person's height: so far along x, and so far up.
inline Vec3 strides(const Description& engine, double along, double up) {
    Vec3 offset{along * engine.personHeight, 0, 0};
    offset[engine.verticalAxis] = up * engine.personHeight * (engine.verticalPointsUp ? 1 : -1);
    return offset;
}

inline void addEngineRows() {
    QTest::addColumn<QString>("id");
    for (const auto* engine : builtInEngines())
        QTest::newRow(engine->describe().id.c_str()) << QString::fromStdString(engine->describe().id);
}

inline std::string withCrLf(std::string_view text) {
    std::string result;
    for (const char letter : text)
        result += letter == '\n' ? "\r\n" : std::string(1, letter);
    return result;
}

inline void putManifest(std::string_view engine, std::initializer_list<std::string_view> files) {
    auto text = fmt::format("<diorama version=\"1\" engine=\"{}\">\n", engine);
    for (const auto file : files)
        text += fmt::format("    <file path=\"{}\"/>\n", file);
    put("level.diorama", withCrLf(text + "</diorama>\n"));
}

/// As unlike the starter as a level can be: no behaviours or none in its style, CRLF, and a block for ground.
inline std::unique_ptr<Workspace> openBareLevel(std::string_view engine) {
    if (engine == "opensnes") {
        for (const std::string name :
             {"actors.h", "data.asm", "guard.c", "hero.c", "main.c", "res/level.tmj"})
            put(name, withCrLf(contents((testsFolder / "conformance/opensnes/small-game" / name).string())));
        // It has no pictures, so it gets one tile for sprites of the plain kind.
        put("main.c", replaced(replaced(contents("main.c"), "oamDynamicDraw(sprite);", ""), "setScreenOn();",
                               "static u8 ink[32] = { 255, 0, 255, 0, 255 };\r\ndmaCopyVram(ink, 0, "
                               "32);\r\ndmaCopyCGram(ink, 128, 8);\r\nsetScreenOn();"));
        putManifest(engine, {"res/level.tmj", "data.asm", "main.c", "hero.c", "guard.c"});
    } else if (engine == "srb2") {
        put("TEXTMAP", *DiskReader().read(FileId(":/srb2/starter/TEXTMAP")));
        put("own.lua", withCrLf("freeslot('MT_OWN', 'MT_OTHER')\nmobjinfo[MT_OWN].doomednum = "
                                "3200\nmobjinfo[MT_OTHER].doomednum = 3190"));
        putManifest(engine, {"own.lua", "TEXTMAP"});
    } else if (engine == "sm64") {
        put("script.c",
            withCrLf("const LevelScript level_wf_entry[] = {\n    INIT_LEVEL(),\n    MARIO(MODEL_MARIO, "
                     "0x00000001, bhvMario),\n    AREA(1, wf_geo),\n    END_AREA(),\n    AREA(2, wf_geo),\n  "
                     "  END_AREA(),\n    MARIO_POS(1, 0, 0, 0, 0),\n    EXIT(),\n};\n"));
        putManifest(engine, {"script.c"});
    } else if (engine == "galaxy") {
        const std::string columns = "pos_x:Float:0.0,pos_y:Float:0.0,pos_z:Float:0.0";
        put("Bare/StartInfo.csv", withCrLf("name:String:0,MarioNo:Int:0," + columns + "\nMario,0,0,0,0\n"));
        put("Bare/PlanetObjInfo.csv",
            withCrLf("name:String:0,l_id:Int:0," + columns + "\nGlobalPlaneGravity,0,0,0,0\n"));
        putManifest(engine, {"Bare"});
    } else {
        put("main.c", withCrLf("#include \"common.h\"\n\nEvtScript Main = {\n    Return\n    "
                               "End\n};\n\nEntryList Entrances = { { 0.0, 0.0, 0.0, 90.0 } };\n\nMapSettings "
                               "Settings = { .main = &Main, .entryList = &Entrances, .entryCount = 1 };"));
        putManifest(engine, {"main.c"});
    }
    auto workspace = openFiles({"level.diorama"});
    if (const auto& description = workspace->engine().describe(); description.unitsPerMetre != 0) {
        addBlock(*workspace, {.position = strides(description, 0, -1),
                              .size = Vec3(30, 1, 30) * description.personHeight});
        Diagnostics diagnostics;
        workspace->save(diagnostics);
    }
    return workspace;
}

} // namespace diorama::test
