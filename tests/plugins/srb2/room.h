// A square room, 2048 across and 512 high, with Things and an add-on given as text.
#pragma once

#include "core/base/readers.h"
#include "core/level/values.h"
#include "core/play/session.h"
#include "plugins/srb2/engine.h"

namespace diorama::test {

struct Room {
    /// The first is on line 2 of the map.
    std::string things;
    /// Further keys of the first wall.
    std::string wallKeys;
    /// Further blocks, after the room's own four vertices, sides and lines and its sector.
    std::string geometry;
    std::string scriptName = "objects.soc";
    LoadOptions options;

    MemoryReader files;
    Observer observer;
    std::optional<Level> level;
    std::optional<Session> session;

    void add(int type, int x, int y, std::string_view keys = "") {
        things += fmt::format("thing {{ type = {}; x = {}; y = {}; {} }}\n", type, x, y, keys);
    }

    std::shared_ptr<const Runtime> load(const std::string& script) {
        const FileId map("room/TEXTMAP");
        if (const auto old = files.read(map); !old || *old != mapText())
            files.put(map.path(), mapText());
        const Project project{.engine = "srb2", .files = {files.put("room/" + scriptName, script), map}};
        level = srb2::engine().read(project, files, level ? &*level : nullptr, observer.diagnostics);
        options.previous = session ? session->runtime().get() : nullptr;
        return level ? srb2::engine().load(*level, files, options, observer.diagnostics) : nullptr;
    }
    /// What went wrong, or nothing.
    std::string play(const std::string& script = "", int frames = 1) {
        session.reset();
        if (const auto runtime = load(script)) {
            session.emplace(runtime);
            step(frames);
        }
        return report();
    }
    /// Holding the button of this name, if any.
    void step(int frames = 1, std::string_view button = "") {
        Input input;
        const auto& buttons = srb2::engine().describe().buttons;
        for (std::size_t index = 0; index < buttons.size(); ++index)
            input.buttons |= std::uint32_t{buttons[index].name == button} << index;
        while (frames-- > 0)
            session->step(input, observer);
    }
    std::string report() { return describe(std::exchange(observer.diagnostics, {}), files); }

    /// As a trace prints it; empty for an object that is not there.
    std::string field(ObjectId object, std::string_view name) const {
        return formatValue(session->runtime()->field(session->arena(), object, name));
    }
    double units(ObjectId object, std::string_view name) const {
        return std::stod(field(object, name)) / 65536;
    }
    int count(std::string_view typePrefix) const {
        int total = 0;
        for (const auto object : session->runtime()->objects(session->arena()))
            total += field(object, "type").starts_with(typePrefix);
        return total;
    }
    Frame frame() const { return session->runtime()->frame(session->arena()); }

private:
    std::string mapText() const {
        auto text = "namespace = \"srb2\";\n" + things +
                    "vertex { x = -1024; y = -1024; } vertex { x = -1024; y = 1024; }\n"
                    "vertex { x = 1024; y = 1024; } vertex { x = 1024; y = -1024; }\n"
                    "sector { heightfloor = 0; heightceiling = 512; }\n";
        for (int side = 0; side < 4; ++side)
            text += fmt::format(
                "sidedef {{ sector = 0; }} linedef {{ v1 = {0}; v2 = {1}; sidefront = {0}; {2} }}\n", side,
                (side + 1) % 4, side == 0 ? wallKeys : "");
        return text + geometry;
    }
};

} // namespace diorama::test
