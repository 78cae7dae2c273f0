#include "plugins/srb2/engine.h"

#include "plugins/srb2/checks/checks.h"
#include "plugins/srb2/export/export.h"
#include "plugins/srb2/files/links.h"
#include "plugins/srb2/files/locate.h"
#include "plugins/srb2/files/patch.h"
#include "plugins/srb2/files/read.h"
#include "plugins/srb2/runtime/load.h"
#include "plugins/srb2/types/new_type.h"
#include "plugins/srb2/types/states.h"

#include <algorithm>

namespace diorama::srb2 {
namespace {

class SonicRoboBlast2 : public Engine {
public:
    const Description& describe() const override { return description_; }

    bool recognises(FileId path, const FileReader&) const override { return isOurs(path); }

    Project locate(Project named, Reach reach, const FileReader&, Diagnostics& diagnostics) const override {
        return locateProject(std::move(named), reach, diagnostics);
    }

    std::optional<Level> read(const Project& project, const FileReader& files, const Level* previous,
                              Diagnostics& diagnostics) const override {
        return readLevel(project, files, previous, diagnostics);
    }

    Patches patch(const Level& level, const Edit& edit, const FileReader& files,
                  Diagnostics& diagnostics) const override {
        auto patches = edit.adds.empty() ? patchThings(level, edit, diagnostics)
                                         : patchThings(level, withCopiesLinked(level, edit), diagnostics);
        std::ranges::move(patchTypes(level, edit, files, diagnostics), std::back_inserter(patches));
        return patches;
    }

    void check(const Level& level, const Survey*, Diagnostics& diagnostics) const override {
        checkLevel(level, diagnostics);
    }

    std::vector<Output> exportLevel(const Level& level, Diagnostics& diagnostics) const override {
        return exportAddOn(level, diagnostics);
    }

    std::shared_ptr<const Runtime> load(const Level& level, const FileReader& files,
                                        const LoadOptions& options, Diagnostics& diagnostics) const override {
        return loadRuntime(level, files, options, diagnostics);
    }

    std::optional<NewType> newType(const Level& level, const Survey& survey, TypeTemplate kind,
                                   std::string_view name, const FileReader& files,
                                   Diagnostics& diagnostics) const override {
        return writeNewType(level, survey, kind, name, files, diagnostics);
    }

    StateGraph stateGraph(const Level& level, const ObjectType& type, const FileReader&) const override {
        return stateGraphOf(level, type);
    }

    std::optional<Edit> linkEdit(const Level& level, const Placement& from, std::string_view /*field*/,
                                 const Placement& to, Diagnostics& diagnostics) const override {
        return linkByTag(level, from, to, diagnostics);
    }

    std::optional<std::string> convert(FileId from, FileId to, const ConvertOptions&, const FileReader& files,
                                       Diagnostics& diagnostics) const override {
        return convertScript(from, to, files, diagnostics);
    }

private:
    Description description_{
        .id = "srb2",
        .title = "Sonic Robo Blast 2",
        .dimensions = 3,
        .verticalAxis = 2,
        .verticalPointsUp = true,
        .gridSize = 32,
        .framesPerSecond = 35,
        .buttons = buttons(),
        .playerType = "1",
        .extensions = {".pk3", ".wad", ".soc", ".lua", "textmap"},
        .starterFolder = "srb2/starter",
        .listFields = {"type", "x", "y", "z", "angle", "flags"},
        .typeFields = {"name", "number", "doomednum", "spawnhealth", "speed", "radius", "height", "flags"},
        .rotationFields = {"", "", "angle"},
        .personHeight = 48,
        .forward = {1, 0, 0},
        .playsWithoutScripts = true,
    };
};

} // namespace

const Engine& engine() {
    static const SonicRoboBlast2 instance;
    return instance;
}

} // namespace diorama::srb2
