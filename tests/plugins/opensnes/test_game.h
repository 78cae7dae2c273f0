// A small game, given as C text and a picture of its map.
#pragma once

#include "core/base/readers.h"
#include "core/play/session.h"
#include "plugins/opensnes/runtime/load.h"

#include <array>

namespace diorama::test {

class TestGame {
public:
    /// A character for each cell: `#` solid, `H` ladder, `f` fire, `^` spikes, `=` plate, `/` slope,
    /// `?` attribute 26, `!` a tile that the tileset lacks.
    std::vector<std::string> map{"        ", "        ", "        ", "        ", "########"};
    std::vector<std::array<int, 5>> table;
    MemoryReader files;
    FileId source{"game/main.c"};
    Observer observer;
    std::optional<Session> session;

    /// `setUp` runs once the map is loaded and the pool is ready; then each frame runs `frame`.
    static std::string program(const std::string& functions, const std::string& setUp,
                               const std::string& frame = "objUpdateAll();") {
        return "#include <snes.h>\n#include <snes/object.h>\n"
               "extern u8 cells[], attributes[], table[];\n#define W objWorkspace\n" +
               functions + "\nint main(void) { mapLoad(cells, 0, attributes); objInitEngine();\n" + setUp +
               "\nfor (;;) { " + frame + " WaitForVBlank(); } }\n";
    }

    std::shared_ptr<const Runtime> load(const std::string& text) {
        Level level{.scripts = {files.put(source.path(), text)}};
        level.project.files = {source,
                               files.put("game/data.asm", "cells: \n.incbin \"a.m16\"\nattributes:\n"
                                                          ".incbin \"a.b16\"\ntable:\n.incbin \"a.o16\"\n")};
        for (std::size_t row = 0; row < table.size(); ++row)
            level.placements.push_back({.id = 100 + row});
        const LoadOptions options{.trackOrigins = true,
                                  .previous = session ? session->runtime().get() : nullptr};
        return opensnes::loadRuntime(level, tables(), files, options, observer.diagnostics);
    }

    /// What went wrong, or nothing.
    std::string play(const std::string& text, int frames = 1) {
        session.reset();
        if (const auto runtime = load(text)) {
            session.emplace(runtime);
            step(frames);
        }
        return report();
    }
    void step(int frames = 1, const Input& input = {}) {
        while (frames-- > 0)
            session->step(input, observer);
    }
    std::string report() { return describe(std::exchange(observer.diagnostics, {}), files); }

    /// -1 for an object that is not alive.
    std::int64_t field(ObjectId object, std::string_view name) const {
        const auto value = session ? session->runtime()->field(session->arena(), object, name) : Value();
        return std::holds_alternative<std::int64_t>(value) ? std::get<std::int64_t>(value) : -1;
    }
    Frame frame() const { return session->runtime()->frame(session->arena()); }

private:
    static void append(std::string& bytes, std::size_t word) {
        bytes += {static_cast<char>(word), static_cast<char>(word >> 8)};
    }

    std::vector<Output> tables() const {
        std::vector<Output> all{{"a.m16"}, {"a.b16"}, {"a.o16"}};
        for (const auto word : {map[0].size() * 8, map.size() * 8, map[0].size() * map.size() * 2})
            append(all[0].bytes, word);
        for (const auto& row : map)
            for (const char cell : row)
                append(all[0].bytes, std::string_view(" #Hf^=/?!").find(cell));
        for (const int attribute : {0, 0xFF00, 1, 2, 4, 8, 0x20, 0x26})
            append(all[1].bytes, attribute);
        for (const auto& entry : table)
            for (const int word : entry)
                append(all[2].bytes, word);
        append(all[2].bytes, 0xFFFF);
        return all;
    }
};

} // namespace diorama::test
