// Small add-ons for the tests to open.
#pragma once

#include "core/document/workspace.h"
#include "exporters/wad/little_endian.h"
#include "exporters/wad/wad.h"
#include "exporters/zip/zip_archive.h"
#include "plugins/srb2/engine.h"
#include "plugins/srb2/files/reading.h"
#include "support/testing.h"

namespace diorama::srb2::fixture {

using Files = std::vector<std::pair<std::string, std::string>>;

inline std::string zipOf(const Files& files) {
    std::vector<zip::Member> members;
    for (const auto& [name, bytes] : files)
        members.push_back({name, std::make_shared<const std::string>(bytes)});
    Diagnostics unheard;
    return zip::write(members, unheard).value();
}

inline std::string wadOf(const Files& files) {
    std::vector<wad::Lump> lumps;
    for (const auto& [name, bytes] : files)
        lumps.push_back({name, bytes});
    return wad::write(lumps);
}

inline std::string memberOf(const std::string& bytes, ArchiveOpener opener, std::string_view name) {
    Diagnostics unheard;
    const auto archive = opener({}, bytes, unheard);
    const auto member = archive ? archive->read(name, unheard) : nullptr;
    return member ? *member : "(missing)";
}

inline std::string words(std::initializer_list<int> numbers) {
    std::string bytes;
    for (const int number : numbers)
        bytes += wad::numberBytes(number, 2);
    return bytes;
}

/// A room from -512 to 512, with a step 64 high from 128 to 256.
inline std::string textMap(const std::string& things) {
    auto text = "namespace = \"srb2\";\n" + things;
    for (const auto& [low, high] : {std::pair(-512, 512), std::pair(128, 256)})
        for (const auto& [x, y] : {std::pair(low, low), {low, high}, {high, high}, {high, low}})
            text += fmt::format("vertex {{ x = {}; y = {}; }}\n", x, y);
    for (int corner = 0; corner < 4; ++corner) {
        text += fmt::format("linedef {{ v1 = {}; v2 = {}; sidefront = 0; }}\n", corner, (corner + 1) % 4);
        text += fmt::format("linedef {{ v1 = {}; v2 = {}; sidefront = 1; sideback = 0; twosided = true; }}\n",
                            4 + corner, 4 + (corner + 1) % 4);
    }
    return text + "sidedef { sector = 0; texturemiddle = \"WALL\"; offsetx = 1; }\nsidedef { sector = 1; }\n"
                  "sector { heightceiling = 256; texturefloor = \"FLAT\"; floorplane_d = 0.5; }\n"
                  "sector { heightfloor = 64; heightceiling = 256; texturefloor = \"FLAT\"; }\n";
}

/// One square room, from -512 to 512.
inline Files binaryMap(const std::string& name, const std::string& things) {
    std::string lines;
    for (int corner = 0; corner < 4; ++corner)
        lines += words({corner, (corner + 1) % 4, 1, 0, 0, 0, -1});
    return {{name, ""},
            {"THINGS", things},
            {"LINEDEFS", lines},
            {"SIDEDEFS", std::string(30, '\0')},
            {"VERTEXES", words({-512, -512, -512, 512, 512, 512, 512, -512})},
            {"SECTORS", words({0, 256}) + std::string(22, '\0')}};
}

/// Writes the files to a scratch folder, and opens them in order.
struct AddOn {
    explicit AddOn(const Files& files, const Files& game = {}) {
        OpenRequest request{.root = game.empty() ? "" : "game"};
        for (const auto& [name, bytes] : game)
            test::put("game/" + name, bytes);
        for (const auto& [name, bytes] : files) {
            test::put(name, bytes);
            request.paths.push_back(name);
        }
        open(request);
    }

    void open(const OpenRequest& request) {
        const Engine* const only = &engine();
        workspace = Workspace::open(request, {&only, 1}, Reach::Named, diagnostics);
    }
    const Level& level() const { return *workspace->level(); }
    const Reading& reading() const { return readingOf(level()); }
    const TypeInfo& type(std::string_view name) const {
        return reading().definitions->type(reading().definitions->typeNames.find(name).value());
    }
    bool save(const Edit& edit) {
        return workspace->apply("Edit", edit, diagnostics) && workspace->save(diagnostics);
    }
    std::string report() { return test::takeReport(diagnostics); }
    std::string check() {
        if (workspace)
            engine().check(level(), nullptr, diagnostics);
        return report();
    }

    test::Scratch scratch;
    Diagnostics diagnostics;
    std::unique_ptr<Workspace> workspace;
};

} // namespace diorama::srb2::fixture
