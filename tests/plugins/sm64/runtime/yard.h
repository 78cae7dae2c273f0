// A small level, given as C text.
#pragma once

#include "core/base/readers.h"
#include "core/level/values.h"
#include "core/play/session.h"
#include "plugins/sm64/engine.h"
#include "support/swap_runtime.h"

namespace diorama::test {

/// Object 0 is the last of `objects`, since the game creates them in reverse.
struct Yard {
    std::string objects = "OBJECT(MODEL_NONE, 500, 0, 0, 0, 0, 0, 0, bhvThing),";
    std::string macroObjects;
    std::string specialObjects;
    std::string functions;
    /// Goes before the level's entry script, and inside it after area 1.
    std::string levelTables, moreAreas;
    LoadOptions options{.trackOrigins = true};

    MemoryReader files;
    FileId scripts{"yard/behavior_data.c"};
    FileId code{"yard/thing.inc.c"};
    Observer observer;
    std::optional<Level> level;
    std::optional<Session> session;

    /// The commands of `bhvThing`, which start on line 2.
    static std::string thing(const std::string& commands) {
        return "const BehaviorScript bhvThing[] = {\n" + commands + "\n};\n";
    }

    std::shared_ptr<const Runtime> load(const std::string& scriptText) {
        const Project project{
            .engine = "sm64",
            .files = {files.put("yard/script.c", levelScript()), files.put("yard/collision.inc.c", tables()),
                      files.put(scripts.path(), scriptText), files.put(code.path(), functions)}};
        level = sm64::engine().read(project, files, nullptr, observer.diagnostics);
        options.previous = session ? session->runtime().get() : nullptr;
        return level ? sm64::engine().load(*level, files, options, observer.diagnostics) : nullptr;
    }

    /// What went wrong, or nothing.
    std::string play(const std::string& scriptText, int frames = 1) {
        session.reset();
        if (const auto runtime = load(scriptText)) {
            session.emplace(runtime);
            step(frames);
        }
        return report();
    }
    /// `Cancelled` if it does not load.
    SwapResult change(const std::string& scriptText) {
        const auto runtime = load(scriptText);
        return swapRuntime(*session, runtime, observer);
    }
    void step(int frames = 1, const Input& input = {}) {
        while (frames-- > 0)
            session->step(input, observer);
    }
    std::string report() { return describe(std::exchange(observer.diagnostics, {}), files); }

    /// As a trace prints it; empty for an object that is not alive.
    std::string field(ObjectId object, std::string_view name) const {
        return formatValue(session->runtime()->field(session->arena(), object, name));
    }
    Frame frame() const { return session->runtime()->frame(session->arena()); }
    Survey survey() { return session->runtime()->survey(observer); }
    std::string textAt(Span span) const { return files.read(span.file)->substr(span.offset, span.length); }

private:
    /// `objects` start on line 3, unless there are `levelTables`.
    std::string levelScript() const {
        return levelTables + "const LevelScript level_yard_entry[] = {\n" +
               "MARIO(MODEL_MARIO, 1, bhvMario), AREA(1, yard_geo),\n" + objects +
               "\nTERRAIN(yard_collision), MACRO_OBJECTS(yard_macros), END_AREA(),\n" + moreAreas +
               "MARIO_POS(1, 0, 0, 0, 0), CALL(0, lvl_init_or_update), EXIT(),\n};\n";
    }
    std::string tables() const {
        return "const MacroObject yard_macros[] = {\n" + macroObjects + "\nMACRO_OBJECT_END(), };\n" +
               "const Collision yard_collision[] = { COL_INIT(), COL_VERTEX_INIT(4),\n"
               "COL_VERTEX(-4000, 0, -4000), COL_VERTEX(-4000, 0, 4000), COL_VERTEX(4000, 0, 4000),\n"
               "COL_VERTEX(4000, 0, -4000), COL_TRI_INIT(SURFACE_DEFAULT, 2), COL_TRI(0, 1, 2),\n"
               "COL_TRI(0, 2, 3), COL_TRI_STOP(),\n" +
               specialObjects + "\nCOL_END(), };\n";
    }
};

} // namespace diorama::test
