#include "plugins/sm64/engine.h"

#include "plugins/sm64/checkout/checkouts.h"
#include "plugins/sm64/checks/checks.h"
#include "plugins/sm64/export/assemble.h"
#include "plugins/sm64/export/disassemble.h"
#include "plugins/sm64/export/export.h"
#include "plugins/sm64/files/locate.h"
#include "plugins/sm64/files/patch.h"
#include "plugins/sm64/files/placements.h"
#include "plugins/sm64/files/warps.h"
#include "plugins/sm64/runtime/game.h"
#include "plugins/sm64/runtime/load.h"
#include "plugins/sm64/source/headers.h"
#include "plugins/sm64/types/actions.h"
#include "plugins/sm64/types/new_type.h"
#include "plugins/sm64/types/override.h"

namespace diorama::sm64 {
namespace {

class SuperMario64 : public Engine {
public:
    const Description& describe() const override { return description_; }

    bool recognises(FileId path, const FileReader& files) const override { return isOurs(path, files); }

    Project locate(Project named, Reach reach, const FileReader& files,
                   Diagnostics& diagnostics) const override {
        return locateProject(std::move(named), reach, files, diagnostics);
    }

    const Checkouts* checkouts() const override { return &decompilations(); }

    std::optional<Level> read(const Project& project, const FileReader& files, const Level* previous,
                              Diagnostics& diagnostics) const override {
        return readLevel(project, files, previous, diagnostics);
    }

    Patches patch(const Level& level, const Edit& edit, const FileReader& files,
                  Diagnostics& diagnostics) const override {
        auto renumbered = edit;
        const auto nodes = addWarpNodes(level, renumbered, diagnostics);
        auto patches = patchPlacements(level, renumbered, diagnostics);
        patches.insert(patches.end(), nodes.begin(), nodes.end());
        for (auto& patch : patchOverride(edit.overrides, files, diagnostics))
            patches.push_back(std::move(patch));
        return patches;
    }

    void check(const Level& level, const Survey*, Diagnostics& diagnostics) const override {
        checkLevel(level, diagnostics);
    }

    std::vector<Output> exportLevel(const Level& level, Diagnostics& diagnostics) const override {
        return exportSources(level, diagnostics);
    }

    std::shared_ptr<const Runtime> load(const Level& level, const FileReader& files,
                                        const LoadOptions& options, Diagnostics& diagnostics) const override {
        return loadGame(level, files, options, OnTrap::StopPlay, diagnostics);
    }

    std::optional<NewType> newType(const Level& level, const Survey& survey, TypeTemplate kind,
                                   std::string_view name, const FileReader& files,
                                   Diagnostics& diagnostics) const override {
        return writeNewType(level, survey, kind, name, files, diagnostics);
    }

    StateGraph stateGraph(const Level& level, const ObjectType& type,
                          const FileReader& files) const override {
        return stateGraphOf(level, type, files);
    }

    std::optional<Edit> linkEdit(const Level& level, const Placement& from, std::string_view /*field*/,
                                 const Placement& to, Diagnostics& diagnostics) const override {
        return linkWarps(level, from, to, diagnostics);
    }

    std::optional<std::string> assemble(const Project& project, const AssembleOptions& options,
                                        const FileReader& files, Diagnostics& diagnostics) const override {
        return assembleProject(project, options, files, diagnostics);
    }

    std::optional<std::string> disassemble(const Project& project, const AssembleOptions& options,
                                           const FileReader& files, Diagnostics& diagnostics) const override {
        return disassembleProject(project, options, files, diagnostics);
    }

private:
    Description description_{
        .id = "sm64",
        .title = "Super Mario 64",
        .dimensions = 3,
        .verticalPointsUp = true,
        .gridSize = 50,
        .framesPerSecond = 30,
        // The first four are the stick.
        .buttons = {{"UP", "Up"},
                    {"DOWN", "Down"},
                    {"LEFT", "Left"},
                    {"RIGHT", "Right"},
                    {"A", "X"},
                    {"B", "C"},
                    {"Z", "Z"},
                    {"C_LEFT", "A"},
                    {"C_RIGHT", "D"}},
        .playerType = std::string(startType),
        .extensions = {".c"},
        .starterFolder = "sm64/starter",
        .listFields = {"type", "x", "y", "z", "angleX", "angleY", "angleZ", "model", "bhvParam", "acts"},
        .typeFields = {"name", "objList"},
        .rotationFields = {"angleX", "angleY", "angleZ"},
        .rotationOrder = {2, 0, 1},
        .personHeight = 160,
        .unitsPerMetre = 100,
    };
};

} // namespace

const Engine& engine() {
    static const SuperMario64 instance;
    return instance;
}

} // namespace diorama::sm64
